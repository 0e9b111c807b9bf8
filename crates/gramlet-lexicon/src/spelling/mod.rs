//! Spelling, as a noisy channel: a word is worth suggesting in so far as it is common and is easily
//! mistyped as what was written. The sum over all such words, set against the chance that the writer
//! meant a word that we lack, says whether there is a slip at all.

mod channel;
mod coinage;
mod mistakes;
mod pairs;
mod search;
mod verdict;

use std::f32::consts::LN_10;

use gramlet_text::{Span, capitalize};
pub use verdict::{Misspelling, is_misspelled, misspelling};

use crate::Dialect;
use crate::words::straighten;

/// No longer word is corrected, which bounds the time that one can take.
const LONGEST_WORD: usize = 32;
/// Each use of a rare word is more likely to be misspelled, so frequency counts for less than in full.
const FREQUENCY_WEIGHT: f32 = 0.75;
/// How far the neighbouring words are trusted, as their counts are small.
const CONTEXT_WEIGHT: f32 = 0.6;

/// A word that may have been meant.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    /// The word or words, with the capitals and the kind of apostrophe of what was typed.
    pub word: String,
    /// Its log-probability among the candidates.
    pub score: f32,
}

/// What is wrong with a word, going by its best correction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Wrong letters, or a missing apostrophe.
    Letters,
    /// A name without its capital: "english".
    Capital,
    /// A regular ending on a word that does not take it: "goed", "informations".
    Inflection,
    /// Two words as one: "alot".
    RunTogether,
    /// Right, but in another dialect.
    Dialect,
}

/// What stands beside a word, up to the next white space. The default is a word that stands alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context<'a> {
    /// What comes before it, or "" at the start of a sentence.
    pub before: &'a str,
    /// What comes after it, or "" at the end.
    pub after: &'a str,
}

impl<'a> Context<'a> {
    /// The context of the word at `span` of a sentence.
    pub fn around(sentence: &'a str, span: &Span) -> Self {
        let before = sentence[..span.start].split_whitespace().next_back();
        let after = sentence[span.end..].split_whitespace().next();
        Self {
            before: before.unwrap_or_default(),
            after: after.unwrap_or_default(),
        }
    }
}

/// At most `most` words that may have been meant by `word`, best first. A known word has them too.
pub fn suggest(word: &str, dialect: Dialect, most: usize) -> Vec<Suggestion> {
    let mut found = suggestions(
        word,
        &candidates(
            &straighten(word),
            dialect,
            Context::default(),
            f32::NEG_INFINITY,
        ),
    );
    found.truncate(most);
    found
}

#[derive(Clone, Debug, PartialEq)]
struct Candidate {
    word: String,
    /// The weighted log-probability that a writer wants it here.
    prior: f32,
    /// The cost in nats of mistyping it so, given that it is mistyped.
    cost: f32,
    fault: Fault,
}

impl Candidate {
    fn new(word: &str, zipf: f32, cost: f32) -> Self {
        Self {
            word: word.to_owned(),
            prior: log_prior(zipf),
            cost,
            fault: Fault::Letters,
        }
    }

    fn score(&self) -> f32 {
        self.prior - self.cost
    }
}

/// All that may have been meant, best first, each word once and with the typed word's capitals. Words
/// that would score under `floor` are not looked for.
fn candidates(typed: &str, dialect: Dialect, context: Context<'_>, floor: f32) -> Vec<Candidate> {
    if typed.is_empty() || typed.len() > LONGEST_WORD {
        return Vec::new();
    }
    let lower = typed.to_lowercase();
    let mut found = search::neighbours(typed, dialect, floor);
    found.extend(mistakes::splits(&lower));
    if crate::frequency(&lower) < verdict::DOUBTFUL {
        found.extend(mistakes::irregular_forms(&lower, dialect));
    }
    for candidate in &mut found {
        let (first, last) = candidate
            .word
            .split_once(' ')
            .unwrap_or((&candidate.word, &candidate.word));
        let fit = pairs::attraction(context.before, first) + pairs::attraction(last, context.after);
        candidate.prior += fit * CONTEXT_WEIGHT;
        candidate.word = with_capitals_of(typed, &candidate.word);
        if candidate.word.eq_ignore_ascii_case(typed) {
            candidate.fault = Fault::Capital;
        }
    }
    found.sort_by(|a, b| b.score().total_cmp(&a.score()));
    let mut seen = rustc_hash::FxHashSet::from_iter([typed.to_owned()]);
    found.retain(|candidate| seen.insert(candidate.word.clone()));
    found
}

fn suggestions(typed: &str, candidates: &[Candidate]) -> Vec<Suggestion> {
    let total = log_sum(candidates.iter().map(Candidate::score));
    let apostrophe = if typed.contains('’') { "’" } else { "'" };
    let suggestion = |candidate: &Candidate| Suggestion {
        word: candidate.word.replace('\'', apostrophe),
        score: candidate.score() - total,
    };
    candidates.iter().map(suggestion).collect()
}

/// Adds the typed word's capitals, and keeps those that a name has of its own.
fn with_capitals_of(typed: &str, word: &str) -> String {
    if typed.len() > 1 && !typed.contains(char::is_lowercase) {
        word.to_uppercase()
    } else if typed.starts_with(char::is_uppercase) && !word.contains(char::is_uppercase) {
        capitalize(word)
    } else {
        word.to_owned()
    }
}

/// The natural log-probability of a word with this Zipf frequency.
fn log_probability(zipf: f32) -> f32 {
    (zipf - 9.0) * LN_10
}

/// The same, drawn towards that of a middling word by [`FREQUENCY_WEIGHT`].
fn log_prior(zipf: f32) -> f32 {
    const MIDDLING: f32 = 4.5;
    log_probability(MIDDLING + (zipf - MIDDLING) * FREQUENCY_WEIGHT)
}

/// Adds probabilities that are given as logarithms.
fn log_sum(terms: impl IntoIterator<Item = f32>) -> f32 {
    terms
        .into_iter()
        .map(|term| f64::from(term).exp())
        .sum::<f64>()
        .ln() as f32
}

#[cfg(test)]
mod tests;
