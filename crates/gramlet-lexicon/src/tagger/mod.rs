//! The part-of-speech tagger: a linear model that tags from left to right.
//!
//! Most callers want [`Sentence::analyse`](crate::Sentence::analyse). This module is public for
//! the trainer, which must see a sentence exactly as the tagger does.

mod features;
mod weights;

use std::sync::LazyLock;

pub use features::{Context, Cues, Feature};
pub use weights::{Row, Weights};

use crate::{Tag, TagSet};

/// How many tags the tagger chooses from.
pub const TAG_COUNT: usize = Tag::ALL.len();

/// The tags of function words. A dictionary's rare readings of these ("a" as a noun) mislead.
const FUNCTION_TAGS: TagSet = {
    use Tag::*;
    TagSet::of(&[
        CC, CD, DT, EX, IN, MD, POS, PRP, PRPS, TO, WDT, WP, WPS, WRB,
    ])
};

/// The tags that frequent words have in the treebank.
pub struct SeenTags<'a>(fst::Map<&'a [u8]>);

impl<'a> SeenTags<'a> {
    /// Opens a map from lowercase words to [`TagSet::bits`].
    pub fn new(bytes: &'a [u8]) -> Result<Self, fst::Error> {
        fst::Map::new(bytes).map(Self)
    }

    /// The tags that a word may have, given those of its readings in the lexicon.
    pub fn possible(&self, lowercase: &str, in_lexicon: TagSet) -> TagSet {
        let seen = TagSet::from_bits(self.0.get(lowercase).unwrap_or(0));
        if seen.intersects(FUNCTION_TAGS) {
            seen
        } else {
            seen | in_lexicon
        }
    }
}

/// A trained model.
pub struct Tagger<'a> {
    /// What the treebank says of frequent words.
    pub seen: SeenTags<'a>,
    /// The weight of each feature for each tag.
    pub weights: Weights<'a>,
}

impl Tagger<'_> {
    /// The model that is embedded in this crate.
    pub fn embedded() -> &'static Tagger<'static> {
        static EMBEDDED: LazyLock<Tagger> = LazyLock::new(|| Tagger {
            seen: SeenTags::new(include_bytes!("../../data/tagger/words.fst"))
                .expect("the embedded table is valid"),
            weights: Weights::new(include_bytes!("../../data/tagger/weights.bin")),
        });
        &EMBEDDED
    }

    /// The likeliest tag of each word of a sentence.
    pub fn tag(&self, words: &[Cues]) -> impl Iterator<Item = Tag> {
        let mut context = Context::new(words);
        words.iter().map(move |word| {
            let tag = self.weights.best(&context.features(), word.wrong_forms());
            context.advance(tag);
            tag
        })
    }
}
