//! Reads WordNet's database files.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use gramlet_lexicon::Tag::{self, *};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::files;

/// WordNet's one-word lemmas.
pub struct WordNet {
    /// How many senses each lowercase lemma has under the tag of its base form.
    pub senses: BTreeMap<(Tag, String), usize>,
    /// The irregular plurals of each noun.
    pub irregular_plurals: FxHashMap<String, Vec<String>>,
    /// The names of places, languages, days and so on, and their plurals.
    pub impersonal_names: FxHashSet<String>,
}

impl WordNet {
    /// Reads the `data.*` files, which unlike the indexes keep the capitals of names.
    pub fn read(folder: &Path) -> Result<Self> {
        let mut senses = BTreeMap::new();
        let mut impersonal_names = FxHashSet::default();
        for (tag, name) in [
            (NN, "data.noun"),
            (VB, "data.verb"),
            (JJ, "data.adj"),
            (RB, "data.adv"),
        ] {
            for synset in synsets(&files::read(&folder.join(name))?)?.values() {
                for &word in &synset.lemmas {
                    let word = word.split_once('(').map_or(word, |(word, _position)| word);
                    if word.chars().all(char::is_lowercase) {
                        *senses.entry((tag, word.to_owned())).or_default() += 1;
                    } else if !synset.is_person {
                        impersonal_names.extend([word.to_owned(), format!("{word}s")]);
                    }
                }
            }
        }
        let mut irregular_plurals = FxHashMap::<_, Vec<_>>::default();
        for line in files::read(&folder.join("noun.exc"))?.lines() {
            let Some((plural, singulars)) = line.split_once(' ') else {
                continue;
            };
            for singular in singulars.split(' ').filter(|&singular| singular != plural) {
                irregular_plurals
                    .entry(singular.to_owned())
                    .or_default()
                    .push(plural.to_owned());
            }
        }
        Ok(Self {
            senses,
            irregular_plurals,
            impersonal_names,
        })
    }

    /// Every lemma.
    pub fn lemmas(&self) -> impl Iterator<Item = &str> {
        self.senses.keys().map(|(_, lemma)| lemma.as_str())
    }
}

/// A line of a `data.*` file.
pub struct Synset<'a> {
    pub lemmas: Vec<&'a str>,
    /// The offsets of the synsets above it.
    pub hypernyms: Vec<&'a str>,
    is_person: bool,
}

/// The synsets of a `data.*` file, by their offsets.
pub fn synsets(file: &str) -> Result<BTreeMap<&str, Synset<'_>>> {
    records(file)
        .map(|fields| synset(&fields).context("a malformed synset"))
        .collect()
}

/// The fields of each line after the licence, whose lines are indented.
pub fn records(file: &str) -> impl Iterator<Item = Vec<&str>> {
    let lines = file.lines().filter(|line| !line.starts_with(' '));
    lines.map(|line| {
        line.split_whitespace()
            .take_while(|&field| field != "|")
            .collect()
    })
}

/// Reads `offset topic type word_count (word id)… pointer_count (symbol offset type words)…`.
fn synset<'a>(fields: &[&'a str]) -> Option<(&'a str, Synset<'a>)> {
    const PEOPLE: &str = "18";
    let (&[offset, topic, _, word_count], rest) = fields.split_first_chunk()?;
    let (words, rest) = rest.split_at_checked(2 * usize::from_str_radix(word_count, 16).ok()?)?;
    let (pointer_count, pointers) = rest.split_first()?;
    let pointers = pointers.chunks_exact(4).take(pointer_count.parse().ok()?);
    let hypernyms = pointers.filter(|pointer| matches!(pointer[0], "@" | "@i"));
    let synset = Synset {
        lemmas: words.iter().step_by(2).copied().collect(),
        hypernyms: hypernyms.map(|pointer| pointer[1]).collect(),
        is_person: topic == PEOPLE,
    };
    Some((offset, synset))
}
