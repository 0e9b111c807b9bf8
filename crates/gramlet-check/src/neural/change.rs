//! A change of a few words, as a proposer offers it.

use std::ops::Range;

use gramlet_lexicon::{Sentence, Tag, Word, indefinite_article};
use gramlet_text::{Edit, folded};

use crate::splice::replace_words;

/// Why a proposer thought of a change, where the words alone do not show it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motive {
    Plain,
    Inflection(Tag),
    Derivation(Tag),
    Respelling,
    Order,
}

/// Lowercase `text` in place of some of a sentence's words. Either may be empty.
#[derive(Clone, Debug)]
pub struct Change {
    pub words: Range<usize>,
    pub text: String,
    pub motive: Motive,
}

impl Change {
    pub fn new(words: Range<usize>, text: impl Into<String>) -> Self {
        Self {
            words,
            text: text.into(),
            motive: Motive::Plain,
        }
    }

    /// What it replaces, in lowercase.
    pub fn old(&self, sentence: &Sentence) -> String {
        let words = &sentence.words[self.words.clone()];
        let span = words
            .first()
            .zip(words.last())
            .map(|(first, last)| first.span.start..last.span.end);
        folded(&sentence.text[span.unwrap_or_default()]).into()
    }

    /// The same change, with "a" or "an" to suit the word that follows.
    pub fn with_fitting_article(mut self, sentence: &Sentence) -> Self {
        if self.text == "a"
            && let Some(article) = self
                .next(sentence)
                .and_then(|next| indefinite_article(next.text))
        {
            self.text = article.to_owned();
        }
        self
    }

    pub fn previous<'s>(&self, sentence: &'s Sentence) -> Option<&'s Word<'s>> {
        sentence.words[..self.words.start].last()
    }

    pub fn next<'s>(&self, sentence: &'s Sentence) -> Option<&'s Word<'s>> {
        sentence.words.get(self.words.end)
    }

    /// The edit of the sentence's text. It takes in an "a" or "an" that would no longer fit.
    pub fn edit(&self, sentence: &Sentence) -> Edit {
        let first = self
            .text
            .split(' ')
            .find(|word| !word.is_empty())
            .or(self.next(sentence).map(|next| next.text));
        let stale = self
            .previous(sentence)
            .filter(|previous| matches!(&*previous.lower, "a" | "an"));
        match stale.zip(first.and_then(indefinite_article)) {
            Some((previous, article)) if previous.lower != article => {
                let text = format!("{article} {}", self.text);
                replace_words(
                    sentence,
                    self.words.start - 1..self.words.end,
                    text.trim_end(),
                )
            }
            _ => replace_words(sentence, self.words.clone(), &self.text),
        }
    }
}
