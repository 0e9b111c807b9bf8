//! Words that the writer accepts.

use std::borrow::Cow;
use std::sync::Arc;

use gramlet_text::folded;
use rustc_hash::FxHashSet;

/// Accepted words, in any case and with either apostrophe. Cloning is cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WordList(Arc<FxHashSet<String>>);

impl WordList {
    /// Whether the list has this word, or the word of which it is the possessive.
    pub fn contains(&self, word: &str) -> bool {
        !self.is_empty() && self.0.contains(&*headword(word))
    }

    /// Whether the list has no word.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<S: AsRef<str>> Extend<S> for WordList {
    fn extend<I: IntoIterator<Item = S>>(&mut self, words: I) {
        for word in words {
            Arc::make_mut(&mut self.0).insert(headword(word.as_ref()).into_owned());
        }
    }
}

impl<S: AsRef<str>> FromIterator<S> for WordList {
    fn from_iter<I: IntoIterator<Item = S>>(words: I) -> Self {
        let mut list = Self::default();
        list.extend(words);
        list
    }
}

/// The form under which a word is listed and counted.
pub(crate) fn headword(word: &str) -> Cow<'_, str> {
    folded(without_possessive(word))
}

pub(crate) fn without_possessive(word: &str) -> &str {
    word.strip_suffix("'s")
        .or(word.strip_suffix("’s"))
        .unwrap_or(word)
}
