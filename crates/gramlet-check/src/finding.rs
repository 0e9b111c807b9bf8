//! What a check finds.

use gramlet_rules::Category;
use gramlet_text::{Edit, Span};
use serde::{Deserialize, Serialize};

use crate::endless::ENDLESS_SENTENCE;
use crate::foreign::FOREIGN_LANGUAGE;
use crate::spelling::{SPELLING, UNCAPITALIZED_NAME};

/// A likely error, and what to do about it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// The bytes of the source that it is about. Never empty.
    pub span: Span,
    /// The id of its rule or [`Kind`], by which it can be switched off.
    pub rule: String,
    /// The broad kind of the error.
    pub category: Category,
    /// The reason, in plain words.
    pub message: String,
    /// Source text for the span, best first. Each works alone. There may be none.
    pub replacements: Vec<String>,
    /// The chance that it is right, from 0 to 1.
    pub confidence: f32,
    /// Whether its one replacement may be applied unseen.
    pub safe: bool,
    /// The usage point that it covers.
    pub point: Option<u8>,
}

impl Finding {
    /// The edit that takes the first replacement.
    pub fn edit(&self) -> Option<Edit> {
        let text = self.replacements.first()?;
        Some(Edit::new(self.span.clone(), text))
    }

    /// Makes `edits` of `text` the replacements, over a span wide enough for all of them.
    pub(crate) fn set_edits(&mut self, text: &str, edits: &[Edit]) {
        for edit in edits {
            self.span = self.span.start.min(edit.span.start)..self.span.end.max(edit.span.end);
        }
        self.replacements.clear();
        for edit in edits {
            let replacement = edit.widened(text, self.span.clone()).text;
            if replacement != text[self.span.clone()] && !self.replacements.contains(&replacement) {
                self.replacements.push(replacement);
            }
        }
    }
}

/// A kind of finding that no rule makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    /// Its stable name, used as a rule's id is.
    pub id: &'static str,
    /// The broad kind of error.
    pub category: Category,
    /// What it checks, in general words.
    pub summary: &'static str,
}

impl Kind {
    /// An unsafe finding of this kind, as yet without replacements.
    pub(crate) fn finding(
        &self,
        span: Span,
        message: impl Into<String>,
        confidence: f32,
    ) -> Finding {
        Finding {
            span,
            rule: self.id.to_owned(),
            category: self.category,
            message: message.into(),
            replacements: Vec::new(),
            confidence,
            safe: false,
            point: None,
        }
    }
}

/// Every kind of finding that no rule makes.
pub fn kinds() -> impl Iterator<Item = Kind> {
    [
        SPELLING,
        UNCAPITALIZED_NAME,
        FOREIGN_LANGUAGE,
        ENDLESS_SENTENCE,
    ]
    .into_iter()
    .chain(crate::neural::kinds::ALL)
}
