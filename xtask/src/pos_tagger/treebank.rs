//! Reads tagged sentences from a CoNLL-U file.

use std::path::Path;

use anyhow::{Context, Result};
use gramlet_lexicon::Tag;

/// A word of the treebank.
#[derive(Clone)]
pub struct Tagged {
    pub text: String,
    pub tag: Tag,
    /// Whether the next word follows without a space.
    pub joins_next: bool,
    /// The index of the word that this one depends on, unless it is the root.
    pub head: Option<usize>,
    /// Whether it is an adjective or a noun that modifies a noun.
    pub modifies_noun: bool,
}

/// Reads one part (`train`, `dev` or `test`) of UD English EWT from the data folder.
pub fn read(data: &Path, part: &str) -> Result<Vec<Vec<Tagged>>> {
    let path = data.join(format!("pos/en_ewt-ud-{part}.conllu"));
    let text = crate::files::read(&path)?;
    let sentences = text.trim_end().split("\n\n");
    sentences
        .map(|lines| lines.lines().filter_map(word).collect())
        .collect::<Result<_>>()
        .with_context(|| format!("{} is malformed", path.display()))
}

/// The word on a line. Comments, multiword ranges and empty nodes have none.
fn word(line: &str) -> Option<Result<Tagged>> {
    let fields: Vec<_> = line.split('\t').collect();
    let [id, text, _, _, tag, _, head, relation, _, notes] = fields[..] else {
        return None;
    };
    id.parse::<usize>().ok()?;
    let parse = || {
        Ok(Tagged {
            text: text.to_owned(),
            tag: tag.parse()?,
            joins_next: notes.contains("SpaceAfter=No"),
            head: head.parse::<usize>()?.checked_sub(1),
            modifies_noun: matches!(relation, "amod" | "compound"),
        })
    };
    Some(parse())
}
