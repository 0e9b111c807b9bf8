//! The jargon and names of a project.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use gramlet_lexicon::{Dialect, is_word};
use gramlet_text::{Document, written_words};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::WordList;
use crate::spelling::is_slip;
use crate::word_list::{headword, without_possessive};

/// An unknown word that is used this often is taken to be meant.
const RECURRING: usize = 3;

/// The words of some documents that no dialect has, with how often each is used.
///
/// A check accepts the words that recur within a document by itself. To accept those that recur
/// across documents, add [`accepted`](Self::accepted) to the [`Settings`](crate::Settings).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Vocabulary(BTreeMap<String, UnknownWord>);

/// A word that no dialect has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnknownWord {
    /// The word, with the fewest capitals that it was written with.
    pub word: String,
    /// How often it is used, in any case.
    pub count: usize,
    /// Whether a document that uses it also has it outside the prose: in code, or in an address.
    pub is_in_code: bool,
}

impl UnknownWord {
    /// Whether it is plainly a slip for a common word, as "recieve" is.
    pub fn is_slip(&self) -> bool {
        is_slip(&self.word)
    }
}

impl Vocabulary {
    /// Counts the unknown words of a document.
    pub fn of(document: &Document) -> Self {
        // Counting comes first, so that each distinct word is looked up once.
        let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
        for chunk in document
            .blocks()
            .iter()
            .flat_map(|block| block.prose().split(' '))
        {
            *counts
                .entry(chunk.trim_end_matches([',', ';', ':']))
                .or_default() += 1;
        }
        let mut vocabulary = Self::default();
        for (chunk, count) in counts {
            let compounds = written_words(chunk)
                .into_iter()
                .map(|span| without_possessive(&chunk[span]));
            for word in compounds.flat_map(|compound| compound.split('-')) {
                let is_lettered = word.chars().all(|c| c.is_alphabetic() || "'’".contains(c));
                if is_lettered && word.len() > 1 && !is_word(word, Dialect::Any) {
                    vocabulary.add(UnknownWord {
                        word: word.to_owned(),
                        count,
                        is_in_code: false,
                    });
                }
            }
        }
        vocabulary.note_code(document.source());
        vocabulary
    }

    /// Marks the words that `source` has more often than its prose.
    fn note_code(&mut self, source: &str) {
        if self.0.is_empty() {
            return;
        }
        let mut unseen: FxHashMap<&str, usize> = self
            .0
            .iter()
            .map(|(word, unknown)| (word.as_str(), unknown.count))
            .collect();
        let mut in_code = Vec::new();
        let mut lowercase = String::new();
        for word in source.split(|c: char| !c.is_alphabetic()) {
            word.clone_into(&mut lowercase);
            lowercase.make_ascii_lowercase();
            match unseen.get_mut(lowercase.as_str()) {
                Some(0) => in_code.extend(
                    unseen
                        .remove_entry(lowercase.as_str())
                        .map(|(word, _)| word.to_owned()),
                ),
                Some(count) => *count -= 1,
                None => {}
            }
        }
        for word in in_code {
            self.0
                .entry(word)
                .and_modify(|unknown| unknown.is_in_code = true);
        }
    }

    /// The counts of both.
    pub fn merged(mut self, mut other: Self) -> Self {
        if self.0.len() < other.0.len() {
            std::mem::swap(&mut self, &mut other);
        }
        other.0.into_values().for_each(|unknown| self.add(unknown));
        self
    }

    /// The counts of the words that are not in `list`.
    pub fn without(mut self, list: &WordList) -> Self {
        self.0.retain(|word, _| !list.contains(word));
        self
    }

    fn add(&mut self, unknown: UnknownWord) {
        let entry = self.0.entry(headword(&unknown.word).into_owned());
        let known = entry.or_insert(UnknownWord {
            word: String::new(),
            count: 0,
            is_in_code: false,
        });
        known.count += unknown.count;
        known.is_in_code |= unknown.is_in_code;
        // Small letters sort after capitals.
        if unknown.word > known.word {
            known.word = unknown.word;
        }
    }

    /// The words that are used at least three times or are also in code, less habitual slips.
    pub fn accepted(&self) -> impl Iterator<Item = &str> {
        let recurring = self
            .0
            .values()
            .filter(|unknown| unknown.count >= RECURRING || unknown.is_in_code);
        recurring
            .filter(|unknown| !unknown.is_slip())
            .map(|unknown| unknown.word.as_str())
    }

    /// Every unknown word, the most used first.
    pub fn by_frequency(&self) -> Vec<&UnknownWord> {
        let mut words: Vec<_> = self.0.values().collect();
        words.sort_by_key(|unknown| Reverse(unknown.count));
        words
    }
}
