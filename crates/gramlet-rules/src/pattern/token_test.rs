//! Tests of a single token.

use std::sync::Arc;

use gramlet_lexicon::{Dialect, Synset, Tag, TagSet, Word, WordClass, indefinite_article, is_word};
use gramlet_text::TokenKind;

use super::Captures;
use crate::token::{Key, Token, Tokens};

pub(crate) enum Test {
    /// Any token but the boundaries.
    Any,
    /// One of some forms, lemmas or boundaries.
    Words(Words),
    Exact(String),
    Glob(Glob),
    Tagged(TagSet),
    CanBe(TagSet),
    UsualSense(Synset),
    AnySense(Synset),
    Class(WordClass),
    Kind(TokenKind),
    Shape(fn(&Word) -> bool),
    Gap(fn(&str) -> bool),
    SameAs(Key),
    Not(Arc<Test>),
    And(Vec<Arc<Test>>),
    Or(Vec<Arc<Test>>),
}

impl Test {
    /// The test that a capitalised name stands for.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "Word" => Self::Kind(TokenKind::Word),
            "Number" => Self::Kind(TokenKind::Number),
            "Punctuation" => Self::Kind(TokenKind::Punctuation),
            "Opaque" => Self::Kind(TokenKind::Opaque),
            "Lower" => Self::Shape(|word| {
                word.kind == TokenKind::Word && !word.text.contains(char::is_uppercase)
            }),
            "Capitalized" => Self::Shape(|word| word.text.starts_with(char::is_uppercase)),
            "AllCaps" => Self::Shape(|word| is_all_caps(word.text)),
            "Known" => Self::Shape(|word| is_word(word.text, Dialect::Any)),
            "VowelSound" => Self::Shape(|word| indefinite_article(word.text) == Some("an")),
            "ConsonantSound" => Self::Shape(|word| indefinite_article(word.text) == Some("a")),
            "Joined" => Self::Gap(str::is_empty),
            "Spaced" => Self::Gap(|gap| !gap.is_empty()),
            _ => Self::Tagged(tags_named(name)?),
        })
    }

    pub(crate) fn holds(&self, position: usize, tokens: &Tokens, captures: &Captures) -> bool {
        let token = &tokens.all[position];
        let word_is = |test: &dyn Fn(&Word) -> bool| token.readable().is_some_and(test);
        match self {
            Self::Any => token.word.is_some(),
            Self::Words(words) => words.contains(token),
            Self::Exact(text) => token.word.is_some_and(|word| word.text == text),
            Self::Glob(glob) => word_is(&|word| glob.matches(&word.lower)),
            Self::Tagged(tags) => word_is(&|word| tags.contains(word.tag)),
            Self::CanBe(tags) => word_is(&|word| tags.intersects(word.possible)),
            Self::UsualSense(synset) => word_is(&|word| synset.covers_usual_sense(word)),
            Self::AnySense(synset) => word_is(&|word| synset.covers_any_sense(word)),
            Self::Class(class) => word_is(&|word| class.contains(&word.lemma)),
            Self::Kind(kind) => token.word.is_some_and(|word| word.kind == *kind),
            Self::Shape(test) => word_is(test),
            Self::Gap(test) => token.word.is_some() && test(token.gap),
            Self::SameAs(name) => {
                let captured = captures.get(*name).and_then(Iterator::last);
                token.readable().is_some()
                    && captured.is_some_and(|last| tokens.all[last].form == token.form)
            }
            Self::Not(test) => !test.holds(position, tokens, captures),
            Self::And(all) => all.iter().all(|t| t.holds(position, tokens, captures)),
            Self::Or(any) => any.iter().any(|t| t.holds(position, tokens, captures)),
        }
    }
}

/// The tags that a Penn tag or the name of a class of tags stands for.
pub(crate) fn tags_named(name: &str) -> Option<TagSet> {
    Some(match name {
        "Noun" => TagSet::of(&[Tag::NN, Tag::NNS]),
        "Name" => TagSet::of(&[Tag::NNP, Tag::NNPS]),
        "Verb" => TagSet::VERBS,
        "Adjective" => TagSet::ADJECTIVES,
        "Adverb" => TagSet::ADVERBS,
        _ => name.parse::<Tag>().ok()?.into(),
    })
}

/// Whether the text has two letters or more, all of them capitals.
pub(crate) fn is_all_caps(text: &str) -> bool {
    !text.contains(char::is_lowercase) && text.matches(char::is_uppercase).nth(1).is_some()
}

/// A list of forms and lemmas, which costs one search however long it is.
#[derive(Default)]
pub(crate) struct Words {
    /// Sorted by [`Words::finish`].
    pub(crate) keys: Vec<Key>,
    /// Roughly the share of running text that these words make up.
    pub(crate) frequency: f32,
    has_lemmas: bool,
    /// The [`Key::bit`] of every key, which spares most words the search.
    bits: u64,
}

impl Words {
    pub(crate) fn add_form(&mut self, form: &str) {
        self.keys.push(Key::of(form));
        self.frequency += guess_frequency(form);
    }

    pub(crate) fn add_lemma(&mut self, lemma: &str) {
        self.keys.push(Key::lemma(lemma));
        self.frequency += 3.0 * guess_frequency(lemma);
        self.has_lemmas = true;
    }

    pub(crate) fn add_boundary(&mut self, boundary: Key) {
        self.keys.push(boundary);
        self.frequency += 0.05;
    }

    pub(crate) fn finish(mut self) -> Test {
        self.keys.sort_unstable();
        self.bits = self.keys.iter().fold(0, |bits, key| bits | key.bit());
        Test::Words(self)
    }

    fn contains(&self, token: &Token) -> bool {
        let listed = |key: &Key| self.bits & key.bit() != 0 && self.keys.binary_search(key).is_ok();
        listed(&token.form) || self.has_lemmas && token.lemmas.iter().any(listed)
    }
}

/// Short words are frequent. The index needs no more, and asking the lexicon would slow loading.
fn guess_frequency(word: &str) -> f32 {
    match word {
        "the" | "," | "." => 0.05,
        "a" | "of" | "to" | "and" | "in" | "that" => 0.02,
        _ => 0.04 / 3f32.powi(word.len().clamp(2, 6) as i32),
    }
}

/// A word with wildcards: `#` for a digit, and one `*` for any run of characters.
pub(crate) struct Glob {
    start: String,
    /// What follows the `*`, if there is one.
    end: Option<String>,
}

impl Glob {
    pub(crate) fn new(text: &str) -> Result<Self, String> {
        let (start, end) = match text.split_once('*') {
            Some((_, end)) if end.contains('*') => {
                return Err(format!("“{text}” has more than one “*”"));
            }
            Some((start, end)) => (start, Some(end.to_owned())),
            None => (text, None),
        };
        let start = start.to_owned();
        Ok(Self { start, end })
    }

    fn matches(&self, word: &str) -> bool {
        let fits = |wanted: char, found: Option<char>| {
            found.is_some_and(|found| found == wanted || wanted == '#' && found.is_ascii_digit())
        };
        let mut rest = word.chars();
        self.start.chars().all(|wanted| fits(wanted, rest.next()))
            && match &self.end {
                Some(end) => end.chars().rev().all(|c| fits(c, rest.next_back())),
                None => rest.next().is_none(),
            }
    }
}
