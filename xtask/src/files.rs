//! Reading and writing files, with errors that name them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

pub fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Writes a table that the lexicon embeds. `name` is its path in that crate's `data/`.
pub fn write_table(name: &str, bytes: &[u8]) -> Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/gramlet-lexicon/data");
    println!("{name}: {} bytes", bytes.len());
    fs::write(folder.join(name), bytes).with_context(|| format!("cannot write {name}"))
}

/// Writes a finite-state table from rows in the order of their keys.
pub fn write_fst(
    name: &str,
    rows: impl IntoIterator<Item = (impl AsRef<[u8]>, u64)>,
) -> Result<()> {
    write_table(name, fst::Map::from_iter(rows)?.as_fst().as_bytes())
}
