//! The limit on how much of one sentence the models read.
//!
//! Text without sentence ends, such as a transcript or a list of words, looks wrong to them
//! everywhere, and a megabyte of it would take a quarter of an hour.

use gramlet_text::tokenize;

use crate::job::Job;
use crate::{Category, Finding, Kind};

pub(crate) const ENDLESS_SENTENCE: Kind = Kind {
    id: "endless-sentence",
    category: Category::Punctuation,
    summary: "A sentence of over 1,000 words and marks, the rest of which the models do not read.",
};

const MOST_TOKENS: usize = 1000;

/// Follows the pieces that a block's sentences are cut into.
#[derive(Default)]
pub(crate) struct Length {
    tokens: usize,
}

impl Length {
    /// Takes in the next piece, and tells whether its sentence is now past the limit.
    pub fn passes_limit(&mut self, piece: &str, follows_cut: bool, is_cut: bool) -> bool {
        if !follows_cut {
            self.tokens = 0;
        }
        if follows_cut || is_cut || piece.len() > MOST_TOKENS {
            self.tokens += tokenize(piece).len();
        }
        self.tokens > MOST_TOKENS
    }
}

/// The finding that marks where the models stop, on the first token of `job`.
pub(crate) fn note(job: &Job) -> Finding {
    let first = tokenize(job.text).swap_remove(0).span;
    ENDLESS_SENTENCE.finding(
        first,
        "This sentence has no end within 1,000 words. From here to its end, only rules and spelling check it.",
        0.9,
    )
}
