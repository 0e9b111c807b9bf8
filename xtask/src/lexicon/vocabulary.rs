//! The list of words and names, with their dialects and frequencies.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use gramlet_lexicon::Dialect;
use gramlet_lexicon::tables::{Dialects, Entry};
use rustc_hash::{FxHashMap, FxHashSet};

use super::corpus::Counts;
use super::lists::{MODERN, UNWANTED};
use super::regular;
use crate::files;

/// SCOWL's sizes run from 10, the commonest words, to 95. Up to this one they are dictionary words.
const LARGEST_SIZE: u8 = 70;
/// This size holds both rare technical terms and word-game oddities that look like slips.
const OBSCURE_SIZE: u8 = 80;
/// The size that our own words count as.
const MODERN_SIZE: u8 = 40;
/// An unlisted word that the clean text uses this often is probably meant.
const ATTESTED: u32 = 3;

struct Word {
    size: u8,
    dialects: Dialects,
    uses: u32,
    is_noun: bool,
}

/// All that is known of each spelling.
#[derive(Default)]
pub struct Vocabulary {
    words: BTreeMap<String, Word>,
    obscure: BTreeSet<String>,
}

impl Vocabulary {
    /// Reads SCOWL's files, which have names like `british_z-words.35`.
    pub fn from_scowl(folder: &Path) -> Result<Self> {
        let mut this = Self::default();
        let mut possessors = Vec::new();
        for file in
            fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
        {
            let path = file?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let [variety, .., size] = name.split(['-', '.']).collect::<Vec<_>>()[..] else {
                continue;
            };
            let size: u8 = size
                .parse()
                .with_context(|| format!("{name} is not SCOWL's"))?;
            if size > OBSCURE_SIZE {
                continue;
            }
            // Rare abbreviations are so short that they would hide slips.
            let largest = if name.contains("abbreviations") {
                60
            } else {
                LARGEST_SIZE
            };
            let dialects = dialects_of(variety).filter(|_| size <= largest);
            for word in files::read(&path)?.lines() {
                match (word.strip_suffix("'s"), dialects) {
                    (Some(noun), Some(_)) => possessors.push(noun.to_owned()),
                    (Some(_), None) => {}
                    (None, Some(dialects)) => {
                        this.add(word, size, dialects);
                        this.add(&without_accents(word), size, dialects);
                    }
                    (None, None) => this.add_obscure([word]),
                }
            }
        }
        for noun in possessors {
            this.words
                .entry(noun)
                .and_modify(|word| word.is_noun = true);
        }
        for word in UNWANTED.words("not words") {
            this.words.remove(word);
            this.obscure.remove(word);
        }
        Ok(this)
    }

    fn add(&mut self, spelling: &str, size: u8, dialects: Dialects) {
        let new = Word {
            size,
            dialects,
            uses: 0,
            is_noun: false,
        };
        let word = self.words.entry(spelling.to_owned()).or_insert(new);
        word.size = word.size.min(size);
        word.dialects = word.dialects.with(dialects);
    }

    /// Adds our own list, with its regular inflections.
    pub fn add_modern_words(&mut self) {
        let mut words: Vec<String> = Vec::new();
        for section in [
            "nouns",
            "verbs",
            "verbs that double",
            "adjectives",
            "adverbs",
            "other",
        ] {
            words.extend(MODERN.words(section).map(str::to_owned));
        }
        let singulars = MODERN
            .words("nouns")
            .filter(|noun| !noun.ends_with('s') || noun.ends_with("ss"));
        words.extend(singulars.map(regular::with_s));
        for verb in MODERN.words("verbs") {
            words.push(regular::with_s(verb));
            words.extend(["ed", "ing"].map(|ending| regular::with_ending(verb, ending)));
        }
        for verb in MODERN.words("verbs that double") {
            words.push(regular::with_s(verb));
            words.extend(
                ["ed", "ing"]
                    .iter()
                    .filter_map(|ending| regular::doubled(verb, ending)),
            );
        }
        let ise = Dialects::of(Dialect::Gb).with(Dialects::of(Dialect::Au));
        for word in words {
            // SCOWL knows best where its own words are right.
            let dialects = self
                .words
                .get(&word)
                .map_or(Dialects::ALL, |known| known.dialects);
            self.add(&word, MODERN_SIZE, dialects);
            if let Some(at) = word
                .rfind("iz")
                .filter(|&at| at > 3 && !word.contains("siz"))
            {
                self.add(
                    &format!("{}is{}", &word[..at], &word[at + 2..]),
                    MODERN_SIZE,
                    ise,
                );
            }
        }
    }

    /// Adds words that may be right, but are too rare to suggest or to take on trust.
    pub fn add_obscure<'a>(&mut self, words: impl IntoIterator<Item = &'a str>) {
        self.obscure.extend(words.into_iter().map(str::to_owned));
    }

    /// Takes in irregular plurals such as "foci", which SCOWL has only as obscure words or variants.
    pub fn add_plurals(&mut self, plurals: &FxHashMap<String, Vec<String>>) {
        for (singular, plurals) in plurals {
            for plural in plurals {
                if self.size(singular) <= 50 && self.obscure.contains(plural) && !self.has(plural) {
                    self.add(plural, 60, Dialects::ALL);
                }
            }
        }
    }

    /// Learns the words that recur in the clean text, which are mostly technical terms and names. The text
    /// has recurring faults too, so one counts as a word only if some dictionary also has it.
    pub fn learn(&mut self, counts: &Counts) {
        let unwanted: FxHashSet<_> = UNWANTED.words("not words").collect();
        let is_new = |word: &str| {
            !self.has(word) && !self.has(&word.to_lowercase()) && !unwanted.contains(word)
        };
        let recurring = counts
            .words
            .iter()
            .filter(|(word, uses)| uses.inside >= ATTESTED && is_new(word));
        for (word, _) in recurring.collect::<Vec<_>>() {
            let is_term = word.len() > 4 && word.bytes().all(|byte| byte.is_ascii_lowercase());
            if is_term && self.obscure.contains(word) && !self.has(&gramlet_text::capitalize(word))
            {
                self.add(word, LARGEST_SIZE, Dialects::ALL);
            } else {
                self.add_obscure([word.as_str()]);
            }
        }
    }

    /// Credits each word with its uses in the clean text.
    pub fn count(&mut self, counts: &Counts) {
        for (spelling, uses) in &counts.words {
            let lower = spelling.to_lowercase();
            // "English" at the start of a sentence is the name, as "english" is so rare.
            let is_name = self.has(spelling) && self.size(&lower) > self.size(spelling).max(50);
            let inside = if self.has(spelling) { spelling } else { &lower };
            let elsewhere = if is_name || spelling.starts_with("I'") || spelling == "I" {
                spelling
            } else {
                &lower
            };
            for (spelling, uses) in [(inside, uses.inside), (elsewhere, uses.elsewhere)] {
                if let Some(word) = self.words.get_mut(spelling) {
                    word.uses += uses;
                }
            }
        }
    }

    /// Whether this exact spelling is a word.
    pub fn has(&self, spelling: &str) -> bool {
        self.words.contains_key(spelling)
    }

    /// The smallest of SCOWL's sizes that has the word.
    pub fn size(&self, spelling: &str) -> u8 {
        self.words.get(spelling).map_or(u8::MAX, |word| word.size)
    }

    /// How often the clean text uses the word.
    pub fn uses(&self, spelling: &str) -> u32 {
        self.words.get(spelling).map_or(0, |word| word.uses)
    }

    /// Whether SCOWL gives the word a possessive.
    pub fn is_noun(&self, spelling: &str) -> bool {
        self.words.get(spelling).is_some_and(|word| word.is_noun)
    }

    /// The words in order.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words.keys().map(String::as_str)
    }

    /// The words in order, each with what the table says about it.
    pub fn entries(
        &self,
        counts: &Counts,
        impersonal_names: &FxHashSet<String>,
    ) -> impl Iterator<Item = (&str, Entry)> {
        let offensive: FxHashSet<_> = UNWANTED.words("never suggested").collect();
        let modern: FxHashSet<_> = MODERN.words("other").collect();
        self.words.iter().map(move |(spelling, word)| {
            let entry = Entry {
                zipf: counts.zipf(word.uses as f32 + expected_uses(word.size)),
                dialects: word.dialects,
                offensive: offensive.contains(spelling.as_str()),
                personal: spelling.starts_with(char::is_uppercase)
                    && !impersonal_names.contains(spelling)
                    && !modern.contains(spelling.as_str()),
            };
            (spelling.as_str(), entry)
        })
    }

    /// The obscure words in order.
    pub fn obscure(&self) -> impl Iterator<Item = &str> {
        self.obscure
            .iter()
            .map(String::as_str)
            .filter(|word| !self.has(word) && !word.ends_with("'s"))
    }
}

/// The uses added to a word's count, so that SCOWL ranks the words that the clean text lacks.
fn expected_uses(size: u8) -> f32 {
    match size {
        ..=10 => 10.0,
        11..=20 => 3.0,
        21..=40 => 0.6,
        41..=50 => 0.2,
        51..=60 => 0.1,
        _ => 0.02,
    }
}

/// Where one of SCOWL's varieties is right. Its second and third variants are right nowhere.
fn dialects_of(variety: &str) -> Option<Dialects> {
    let dialect = match variety {
        "english" | "special" => Dialect::Any,
        "american" | "variant_1" => Dialect::Us,
        "british" | "british_z" | "british_variant_1" => Dialect::Gb,
        "canadian" | "canadian_variant_1" => Dialect::Ca,
        "australian" | "australian_variant_1" => Dialect::Au,
        _ => return None,
    };
    Some(Dialects::of(dialect))
}

/// English writers may leave accents out: "cafe", "naive".
fn without_accents(word: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    word.nfd()
        .filter(|&c| !unicode_normalization::char::is_combining_mark(c))
        .collect()
}
