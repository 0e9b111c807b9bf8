//! Tells whether a file that the store made is still as it was made.
//!
//! A seal is a small file beside it, with its hash and its stamp (size and time of change). While
//! the stamp holds, the file is not read, so a start stays quick.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use sha2::{Digest, Sha256};

/// Records the file as sound.
pub(super) fn seal(path: &Path) -> io::Result<()> {
    write_seal(path, &sha256_of(path)?)
}

/// Withdraws the record.
pub(super) fn unseal(path: &Path) -> io::Result<()> {
    fs::write(seal_path(path), "")
}

/// Whether the file exists and is what [`seal`] recorded.
pub(super) fn is_intact(path: &Path) -> bool {
    let Ok(seal) = fs::read_to_string(seal_path(path)) else {
        return false;
    };
    let Some((hash, sealed_stamp)) = seal.split_once(' ') else {
        return false;
    };
    if stamp(path).is_ok_and(|stamp| stamp == sealed_stamp) {
        return true;
    }
    // A copy, such as one from a CI cache, has a new time and the same bytes.
    let same = sha256_of(path).is_ok_and(|now| now == hash);
    if same {
        // In a read-only store this fails, and the next start hashes again.
        write_seal(path, hash).ok();
    }
    same
}

/// A file's size and time of change.
pub(super) fn stamp(path: &Path) -> io::Result<String> {
    let metadata = fs::metadata(path)?;
    let changed = metadata
        .modified()?
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default();
    Ok(format!("{} {}", metadata.len(), changed.as_nanos()))
}

/// A file's SHA-256 in hexadecimal.
pub(super) fn sha256_of(path: &Path) -> io::Result<String> {
    let mut reader = BufReader::with_capacity(1 << 20, File::open(path)?);
    let mut hasher = Sha256::new();
    loop {
        let chunk = reader.fill_buf()?;
        if chunk.is_empty() {
            return Ok(hex(&hasher.finalize()));
        }
        hasher.update(chunk);
        let length = chunk.len();
        reader.consume(length);
    }
}

/// A short name that differs whenever `bytes` do.
pub(super) fn short_hash(bytes: &[u8]) -> String {
    hex(&Sha256::digest(bytes)[..8])
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn write_seal(path: &Path, hash: &str) -> io::Result<()> {
    crate::files::write_atomically(
        &seal_path(path),
        format!("{hash} {}", stamp(path)?).as_bytes(),
    )
}

fn seal_path(path: &Path) -> PathBuf {
    path.with_added_extension("seal")
}
