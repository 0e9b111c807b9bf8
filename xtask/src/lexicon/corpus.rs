//! Counts the words of the open clean text.

use std::path::Path;

use anyhow::Result;
use rustc_hash::FxHashMap;

use crate::files;

/// `openstax/sociology.txt` and `onestop/` are left out, as false alarms are reported on them.
const TEXTS: [&str; 10] = [
    "common_voice/sentences.txt",
    "oanc/911report.txt",
    "oanc/government.txt",
    "oanc/oup_nonfiction.txt",
    "oanc/plos.txt",
    "oanc/travel_guides.txt",
    "openstax/biology-concepts.txt",
    "openstax/economics.txt",
    "openstax/psychology.txt",
    "sotu/sotu_1945_on.txt",
];

/// How often one spelling was seen.
#[derive(Clone, Copy, Default)]
pub struct Uses {
    /// After a lowercase word, where a capital marks a name.
    pub inside: u32,
    /// Anywhere else, such as at the start of a sentence or in a title.
    pub elsewhere: u32,
}

/// What the texts have.
#[derive(Default)]
pub struct Counts {
    /// The uses of each spelling.
    pub words: FxHashMap<String, Uses>,
    /// The uses of each two words in a row, in lower case with a space between.
    pub pairs: FxHashMap<String, u32>,
    /// How many words there are in all.
    pub total: u32,
}

/// Counts the texts under `folder`.
pub fn count(folder: &Path) -> Result<Counts> {
    let mut counts = Counts::default();
    for name in TEXTS {
        for line in files::read(&folder.join(name))?.replace('’', "'").lines() {
            let mut before = "";
            for chunk in line.split([' ', '-', '—', '–']) {
                counts.add(before, chunk);
                before = chunk;
            }
        }
    }
    Ok(counts)
}

impl Counts {
    /// Counts the word in a run of text between spaces, given the run before it.
    fn add(&mut self, before: &str, chunk: &str) {
        let is_word =
            |text: &str| !text.is_empty() && text.chars().all(|c| c.is_alphabetic() || c == '\'');
        let word = chunk.trim_matches(|c: char| !c.is_alphanumeric());
        if !is_word(word) {
            return;
        }
        self.total += 1;
        let uses = self.words.entry(word.to_owned()).or_default();
        if before.starts_with(char::is_lowercase) && before.ends_with(char::is_lowercase) {
            uses.inside += 1;
        } else {
            uses.elsewhere += 1;
        }
        if is_word(before) {
            *self
                .pairs
                .entry(format!("{before} {word}").to_lowercase())
                .or_default() += 1;
        }
    }

    /// So many uses as a frequency on the Zipf scale.
    pub fn zipf(&self, uses: f32) -> f32 {
        (uses / self.total as f32 * 1e9).log10()
    }
}
