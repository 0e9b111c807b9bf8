//! What the tagger sees of a word and its neighbours, as hashes.
//!
//! The hashes are stored in the weights, so any change here needs `cargo xtask pos-train`.

use gramlet_text::TokenKind;

use crate::{Tag, TagSet};

/// The hash of one observation, such as "the next word is *the*".
pub type Feature = u64;

/// How many features decide each tag.
const FEATURES_PER_WORD: usize = 35;

/// What can be told of a word without its neighbours.
#[derive(Clone, Copy, Default)]
pub struct Cues {
    word: u64,
    shape: u64,
    possible: u64,
    /// The last one to four characters.
    suffixes: [u64; 4],
    /// The first one and three characters.
    prefixes: [u64; 2],
    is_auxiliary: bool,
}

impl Cues {
    /// Describes a token. `possible` comes from [`SeenTags::possible`](super::SeenTags::possible).
    pub fn new(text: &str, lowercase: &str, kind: TokenKind, possible: TagSet) -> Self {
        // The treebank is nearly all ASCII.
        let word = match lowercase {
            "“" | "”" | "„" | "«" | "»" => "\"",
            "‘" => "'",
            "—" | "–" => "--",
            "…" => "...",
            other => other,
        };
        Self {
            word: hash(word.chars()),
            shape: mix(
                shape(if word == lowercase { text } else { word }),
                kind as u64,
            ),
            possible: possible.bits(),
            suffixes: [1, 2, 3, 4].map(|length| hash(word.chars().rev().take(length))),
            prefixes: [1, 3].map(|length| hash(word.chars().take(length))),
            is_auxiliary: is_auxiliary(word),
        }
    }

    /// The forms that a known verb is not. In faulty text the context calls for them: "can stole".
    pub(super) fn wrong_forms(&self) -> TagSet {
        if TagSet::from_bits(self.possible).intersects(TagSet::VERBS) {
            TagSet::from_bits(TagSet::VERBS.bits() & !self.possible)
        } else {
            TagSet::EMPTY
        }
    }
}

/// A sentence, and what has been decided of the words before the current one.
pub struct Context<'a> {
    words: &'a [Cues],
    position: usize,
    /// The tags of the previous word and of the one before it.
    tags: [u64; 2],
    /// The clause's latest verb, which tells "has it *closed*" from "and it *closed*".
    last_verb: u64,
}

impl<'a> Context<'a> {
    /// Starts at the first word.
    pub fn new(words: &'a [Cues]) -> Self {
        Self {
            words,
            position: 0,
            tags: [u64::MAX; 2],
            last_verb: 0,
        }
    }

    /// The features of the current word.
    pub fn features(&self) -> [Feature; FEATURES_PER_WORD] {
        let [before2, before, this, next, next2] = [-2, -1, 0, 1, 2].map(|by| self.word(by));
        let [tag, tag2] = self.tags;
        let mut features = [
            this.word,
            this.suffixes[0],
            this.suffixes[1],
            this.suffixes[2],
            this.suffixes[3],
            this.prefixes[0],
            this.prefixes[1],
            this.possible,
            mix(this.shape, u64::from(self.position == 0)),
            mix(this.shape, this.possible),
            mix(this.shape, this.word),
            mix(this.suffixes[1], this.possible),
            tag,
            mix(tag, tag2),
            mix(tag, this.word),
            mix(tag, this.possible),
            mix(tag, this.shape),
            mix(tag, next.possible),
            mix(mix(self.last_verb, tag), this.possible),
            mix(self.last_verb, this.suffixes[1]),
            before2.word,
            before.word,
            before.suffixes[2],
            next.word,
            next.suffixes[2],
            next.possible,
            next2.word,
            mix(next.possible, next2.possible),
            mix(before.word, this.word),
            mix(before.word, this.possible),
            mix(this.word, next.word),
            mix(this.word, next.possible),
            mix(this.possible, next.word),
            mix(this.possible, next.possible),
            mix(mix(before.shape, this.shape), next.shape),
        ];
        for (template, feature) in (1..).zip(&mut features) {
            *feature = mix(*feature, template);
        }
        features
    }

    /// Settles the current word's tag and moves to the next word.
    pub fn advance(&mut self, tag: Tag) {
        let word = self.word(0);
        if tag.is_verb() || matches!(tag, Tag::MD | Tag::TO) {
            self.last_verb = if word.is_auxiliary {
                word.word
            } else {
                tag as u64
            };
        } else if matches!(tag, Tag::WDT | Tag::WP | Tag::WRB | Tag::Colon | Tag::Stop) {
            self.last_verb = 0;
        }
        self.tags = [tag as u64, self.tags[0]];
        self.position += 1;
    }

    fn word(&self, offset: isize) -> Cues {
        let position = self.position.checked_add_signed(offset);
        position
            .and_then(|at| self.words.get(at))
            .copied()
            .unwrap_or_default()
    }
}

fn is_auxiliary(word: &str) -> bool {
    matches!(
        word,
        "do" | "does"
            | "did"
            | "have"
            | "has"
            | "had"
            | "am"
            | "is"
            | "are"
            | "was"
            | "were"
            | "be"
    )
}

/// Hashes the runs of capitals, small letters and digits: "B-52s" is like "F-16s".
fn shape(text: &str) -> u64 {
    let classes = text.chars().map(|c| match c {
        _ if c.is_uppercase() => 'X',
        _ if c.is_alphabetic() => 'x',
        _ if c.is_numeric() => '0',
        '’' => '\'',
        _ => c,
    });
    let mut previous = None;
    let runs = classes.filter(|&class| previous.replace(class) != Some(class));
    mix(hash(runs.take(5)), u64::from(text.len() == 1))
}

/// Hashes characters, with all digits alike.
fn hash(chars: impl Iterator<Item = char>) -> u64 {
    chars.fold(1, |hash, c| {
        mix(hash, u64::from(if c.is_ascii_digit() { '0' } else { c }))
    })
}

/// Combines two hashes. Library hashers differ between versions and platforms; this must not.
fn mix(first: u64, second: u64) -> u64 {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    let mixed = (first.wrapping_mul(ODD).rotate_left(31) ^ second).wrapping_mul(ODD);
    mixed ^ (mixed >> 29)
}
