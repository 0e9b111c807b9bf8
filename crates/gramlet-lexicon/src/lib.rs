//! English words: their spellings, inflections, senses and parts of speech.
//!
//! Everything here reads tables that are embedded in the crate and need no parsing at start-up.

mod article;
mod classes;
mod dialect;
mod inflection;
mod noun_phrase;
mod recent;
mod senses;
mod sentence;
mod spelling;
pub mod tables;
mod tag;
pub mod tagger;
mod words;

pub use article::indefinite_article;
pub use classes::WordClass;
pub use dialect::{Dialect, UnknownDialect};
pub use inflection::{Analysis, analyses, inflect, other_forms};
pub use noun_phrase::NounPhrase;
pub use senses::Synset;
pub use sentence::{Sentence, Word};
pub use spelling::{Context, Fault, Misspelling, Suggestion, is_misspelled, misspelling, suggest};
pub use tag::{Tag, TagSet, UnknownTag};
pub use words::{frequency, is_word};
