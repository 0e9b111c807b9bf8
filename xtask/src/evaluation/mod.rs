//! Measures the engines on annotated corpora and on edited prose.

pub mod accuracy;
pub mod corpus;
pub mod language_models;

use std::path::Path;

use anyhow::{Context, Result};
use gramlet::engine::open_int8;
use gramlet::store::{Model, Progress, Store};

/// Opens a model from the user's store, which fetches it if need be.
pub fn open<T>(model: &Model, open: impl Fn(&Path) -> Result<T, gramlet_nn::Error>) -> Result<T> {
    let note = |progress: Progress| {
        if let Progress::Note(note) = progress {
            eprintln!("{note}");
        }
    };
    open_int8(&Store::open(false)?, model, open, &note)
}

/// Replaces what lies between `<!-- NAME -->` and the next `<!-- end -->` in a page, which is named from
/// the repository's root.
pub fn rewrite_table(page: &str, name: &str, table: &str) -> Result<()> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(page);
    let text = std::fs::read_to_string(&path).with_context(|| page.to_owned())?;
    let (opening, closing) = (format!("<!-- {name} -->\n"), "<!-- end -->");
    let parts = text
        .split_once(&opening)
        .and_then(|(before, rest)| Some((before, rest.split_once(closing)?.1)));
    let (before, after) = parts.with_context(|| format!("{page} has no table {name}"))?;
    Ok(std::fs::write(
        path,
        [before, &opening, table, closing, after].concat(),
    )?)
}
