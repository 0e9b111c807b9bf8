//! Paths, and writing files so that nothing is lost.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use atomic_write_file::AtomicWriteFile;

/// The most bytes that [`read_text`] takes.
const LARGEST_TEXT: u64 = 128 << 20;

/// The absolute path with the links and `..` among its folders resolved. The file need not exist,
/// and if it is a link itself it stays one.
pub fn resolve(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = absolute
        .ancestors()
        .filter(|folder| folder.is_dir())
        .find_map(|folder| {
            let mut resolved = fs::canonicalize(folder).ok()?;
            resolved.extend(absolute.strip_prefix(folder).ok()?);
            Some(resolved)
        });
    resolved.unwrap_or(absolute)
}

/// The way from the folder `base` to `path`, both [resolved](resolve), with `/` on every system.
pub fn relative(path: &Path, base: &Path) -> String {
    let shared = path
        .components()
        .zip(base.components())
        .take_while(|(a, b)| a == b)
        .count();
    let up = base.components().skip(shared).map(|_| Component::ParentDir);
    let steps = up.chain(path.components().skip(shared));
    steps
        .map(|step| step.as_os_str().to_string_lossy())
        .collect::<Vec<_>>()
        .join("/")
}

/// The root of the Git repository that the [resolved](resolve) `path` lies in.
pub fn repository_root(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// Reads a file that steers gramlet: settings, a word list, rules, a baseline or annotations.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_TEXT + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        bytes.len() as u64 <= LARGEST_TEXT,
        "{} is larger than the limit of {} MiB",
        path.display(),
        LARGEST_TEXT >> 20
    );
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(
        !malformed,
        "{} is not valid {}; save it as UTF-8",
        path.display(),
        encoding.name()
    );
    Ok(text.into_owned())
}

/// Writes all of the file or none of it. A file that exists keeps its mode and, where the system
/// allows it, its owner; a symbolic link stays a link.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    stage(
        &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()),
        bytes,
    )?
    .commit()
}

fn stage(path: &Path, bytes: &[u8]) -> io::Result<AtomicWriteFile> {
    let mut staged = AtomicWriteFile::open(path)?;
    staged.write_all(bytes)?;
    Ok(staged)
}

/// Opens a user's file, unless it is not to be changed.
pub fn open_for_writing(path: &Path) -> Result<File> {
    ensure!(
        !fs::metadata(path)?.permissions().readonly(),
        "the file is read-only"
    );
    let file = File::options().write(true).open(path);
    file.context("the file may not be written")
}

/// Replaces a user's file, provided that it may be written and still holds `old`.
pub fn replace(path: &Path, old: &[u8], new: &[u8]) -> Result<()> {
    let path = &fs::canonicalize(path)?;
    // Renaming over a file needs only the right to change its folder, so ask for the file's too.
    let file = open_for_writing(path)?;
    let staged = stage(path, new).context("cannot write in the file's folder")?;
    let now = fs::read(path)?;
    // It may just have been corrected under another of its names.
    if now == new {
        return Ok(());
    }
    ensure!(
        now == old,
        "the file has changed since it was read; run again"
    );
    if can_take_place(&staged, &file).unwrap_or(false) {
        drop(file);
        Ok(staged.commit()?)
    } else {
        staged.discard()?;
        overwrite(file, path, new)
    }
}

/// Refuses a name that is taken.
pub fn ensure_absent(path: &Path) -> Result<()> {
    ensure!(
        path.symlink_metadata().is_err(),
        "{} exists already; move or delete it first",
        path.display()
    );
    Ok(())
}

/// Writes a new file beside `original`, no more open to others than that is. Overwrites nothing.
pub fn create_beside(original: &Path, path: &Path, bytes: &[u8]) -> Result<()> {
    ensure_absent(path)?;
    let copy = spare_copy(path, bytes)?;
    let permissions = fs::metadata(original)?.permissions();
    if !permissions.readonly() {
        copy.as_file().set_permissions(permissions)?;
    }
    copy.persist_noclobber(path)?;
    Ok(())
}

/// Writes into the file itself. A complete copy lies beside it until the write has succeeded.
fn overwrite(mut file: File, path: &Path, bytes: &[u8]) -> Result<()> {
    let copy = spare_copy(path, bytes)?;
    let mut write = || {
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        file.sync_all()
    };
    if let Err(error) = write() {
        let (_, kept) = copy.keep()?;
        bail!(
            "writing failed ({error}); the whole text is in {}",
            kept.display()
        );
    }
    Ok(())
}

/// A temporary file in the folder of `path`, with `bytes` safely on disk.
fn spare_copy(path: &Path, bytes: &[u8]) -> Result<tempfile::NamedTempFile> {
    let write = || -> io::Result<_> {
        let mut copy = tempfile::Builder::new()
            .prefix(".gramlet-")
            .tempfile_in(path.parent().unwrap_or(path))?;
        copy.write_all(bytes)?;
        copy.as_file().sync_all()?;
        Ok(copy)
    };
    write().context("cannot write in the file's folder")
}

/// Gives `new` the extended attributes of `old`, which on Linux include its access control list.
/// Tells whether renaming it over `old` would then keep those and the owner, and leave no hard link
/// behind.
#[cfg(unix)]
fn can_take_place(new: &File, old: &File) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    use xattr::FileExt;

    // A file system without attributes refuses to list them.
    let names = |file: &File| file.list_xattr().into_iter().flatten();
    for name in names(old) {
        let value = old.get_xattr(&name)?;
        if value != new.get_xattr(&name)? {
            new.set_xattr(&name, &value.unwrap_or_default())?;
        }
    }
    // A new file may inherit a list from its folder that the old one did without.
    let has_no_more = names(new).count() == names(old).count();
    let (new, old) = (new.metadata()?, old.metadata()?);
    Ok(has_no_more && old.nlink() == 1 && (new.uid(), new.gid()) == (old.uid(), old.gid()))
}

#[cfg(not(unix))]
fn can_take_place(_: &File, _: &File) -> io::Result<bool> {
    Ok(true)
}
