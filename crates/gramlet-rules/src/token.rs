//! A tagged sentence, prepared for matching.

use std::hash::BuildHasher;
use std::ops::Range;

use gramlet_lexicon::{NounPhrase, Sentence, Tag, Word, analyses};
use gramlet_text::{Span, TokenKind};
use rustc_hash::FxBuildHasher;

/// A word, lemma, tag or name as a 64-bit hash, so that rules share no table of strings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(u64);

impl Key {
    pub(crate) const START: Self = Self(u64::MAX);
    pub(crate) const END: Self = Self(u64::MAX - 1);

    pub(crate) fn of(text: &str) -> Self {
        Self(FxBuildHasher.hash_one(text))
    }

    pub(crate) fn lemma(lemma: &str) -> Self {
        Self(!Self::of(lemma).0)
    }

    pub(crate) fn tag(tag: Tag) -> Self {
        Self(tag as u64)
    }

    /// One of 64 bits, for a set of keys that fits a register but may seem to hold others too.
    pub(crate) fn bit(self) -> u64 {
        1 << (self.0 % 64)
    }
}

/// A word or mark, or one of the two boundaries of the sentence.
pub(crate) struct Token<'a> {
    /// `None` at a boundary.
    pub(crate) word: Option<&'a Word<'a>>,
    pub(crate) form: Key,
    /// Every lemma that the word could have: the tagger's choice may be the error's victim.
    pub(crate) lemmas: Vec<Key>,
    /// The white space before it.
    pub(crate) gap: &'a str,
    /// The noun phrase that starts here.
    pub(crate) phrase: Option<Phrase>,
}

/// A noun phrase, as positions among the tokens.
#[derive(Clone, Copy)]
pub(crate) struct Phrase {
    /// The determiner, or else the first word.
    pub(crate) opener: usize,
    pub(crate) head: usize,
    pub(crate) end: usize,
}

impl Token<'_> {
    fn boundary(form: Key) -> Self {
        Self {
            word: None,
            form,
            lemmas: Vec::new(),
            gap: "",
            phrase: None,
        }
    }

    /// The word, unless it is a stand-in or the like, about which nothing is known.
    pub(crate) fn readable(&self) -> Option<&Word<'_>> {
        self.word.filter(|word| word.kind != TokenKind::Opaque)
    }

    /// Everything that the index may list a pattern under.
    pub(crate) fn keys(&self) -> impl Iterator<Item = Key> {
        let tag = self.readable().map(|word| Key::tag(word.tag));
        self.lemmas.iter().copied().chain(tag).chain([self.form])
    }
}

/// A sentence's words between two boundaries, so the first word is at position 1.
pub(crate) struct Tokens<'a> {
    pub(crate) text: &'a str,
    pub(crate) all: Vec<Token<'a>>,
}

impl<'a> Tokens<'a> {
    pub(crate) fn new(sentence: &'a Sentence<'a>) -> Self {
        let mut all = Vec::with_capacity(sentence.words.len() + 2);
        all.push(Token::boundary(Key::START));
        let mut previous_end = None;
        for word in &sentence.words {
            all.push(Token {
                word: Some(word),
                form: Key::of(&word.lower),
                lemmas: lemmas(word),
                gap: &sentence.text[previous_end.unwrap_or(word.span.start)..word.span.start],
                phrase: None,
            });
            previous_end = Some(word.span.end);
        }
        all.push(Token::boundary(Key::END));

        for NounPhrase {
            words,
            head,
            determiner,
            ..
        } in sentence.noun_phrases()
        {
            all[words.start + 1].phrase = Some(Phrase {
                opener: determiner.unwrap_or(words.start) + 1,
                head: head + 1,
                end: words.end + 1,
            });
        }
        Self {
            text: sentence.text,
            all,
        }
    }

    pub(crate) fn word(&self, position: usize) -> Option<&'a Word<'a>> {
        self.all.get(position)?.word
    }

    /// The positions without the boundaries.
    pub(crate) fn clip(&self, range: Range<usize>) -> Range<usize> {
        range.start.max(1)..range.end.min(self.all.len() - 1)
    }

    /// The bytes that these words cover; `None` if there are none.
    pub(crate) fn span(&self, range: Range<usize>) -> Option<Span> {
        let range = Some(self.clip(range)).filter(|range| !range.is_empty())?;
        Some(self.word(range.start)?.span.start..self.word(range.end - 1)?.span.end)
    }
}

fn lemmas(word: &Word) -> Vec<Key> {
    if word.kind != TokenKind::Word {
        return Vec::new();
    }
    let mut lemmas = vec![Key::lemma(&word.lemma)];
    // Only the context can tell what “'s” or “'d” stands for.
    if !word.lower.starts_with('\'') {
        for analysis in analyses(&word.lower) {
            let key = Key::lemma(&analysis.lemma);
            if !lemmas.contains(&key) {
                lemmas.push(key);
            }
        }
    }
    lemmas
}
