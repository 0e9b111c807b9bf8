//! Documents, sentences, tokens and edits with exact source positions.
//!
//! A [`Document`] owns a source text and the [`Block`]s of prose found in it. Prose is split
//! into [`sentences`] and those into [tokens](tokenize). An [`Edit`] of the prose is carried
//! back to the source by [`Document::rewrite`].
//!
//! ```
//! use gramlet_text::{Document, Edit, apply_edits};
//!
//! let document = Document::plain("The cat\r\n  sit down.");
//! let block = &document.blocks()[0];
//! assert_eq!(block.prose(), "The cat sit down.");
//!
//! let edit = document.rewrite(block, &Edit::new(4..11, "cat sits")).unwrap();
//! assert_eq!(apply_edits(document.source(), &[edit]), "The cat\r\n  sits down.");
//! ```

mod abbreviations;
mod builder;
mod case;
mod document;
mod edit;
mod lines;
mod opaque;
mod plain;
mod rewrite;
mod sentences;
mod tokens;

pub use builder::DocumentBuilder;
pub use case::{capitalize, folded, match_case};
pub use document::{Block, BlockKind, Document, Escape, Region};
pub use edit::{Edit, apply_edits};
pub use lines::{LineIndex, Position, Unit};
pub use plain::ends_with_linking_word;
pub use sentences::{ends_sentence, sentences};
pub use tokens::{Token, TokenKind, is_clitic, tokenize, written_words};

/// A range of UTF-8 bytes.
pub type Span = std::ops::Range<usize>;

/// Stands in prose for inline code, maths or a citation, and acts as one opaque word.
pub const STAND_IN: char = '\u{FFFC}';

/// The spans of the runs of characters between white space.
pub fn chunks(text: &str) -> impl Iterator<Item = Span> {
    text.split_whitespace().map(move |chunk| {
        let start = chunk.as_ptr().addr() - text.as_ptr().addr();
        start..start + chunk.len()
    })
}
