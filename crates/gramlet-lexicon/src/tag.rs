//! Penn Treebank part-of-speech tags.

use std::fmt;
use std::ops::BitOr;
use std::str::FromStr;

macro_rules! tags {
    ($($variant:ident $name:literal $meaning:literal,)*) => {
        /// A Penn Treebank part-of-speech tag, with the English Web Treebank's additions.
        #[allow(clippy::upper_case_acronyms)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum Tag {
            $(#[doc = $meaning] $variant,)*
        }

        impl Tag {
            /// Every tag, so that `Tag::ALL[tag as usize] == tag`. The embedded tables rely on
            /// this order.
            pub const ALL: &[Tag] = &[$(Tag::$variant,)*];

            /// The tag as the treebank writes it, such as `PRP$`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Tag::$variant => $name,)*
                }
            }
        }
    };
}

tags! {
    CC "CC" "A coordinating conjunction: and.",
    CD "CD" "A number: two.",
    DT "DT" "A determiner: the.",
    EX "EX" "Existential “there”.",
    FW "FW" "A foreign word.",
    IN "IN" "A preposition or subordinating conjunction: of, because.",
    JJ "JJ" "An adjective: big.",
    JJR "JJR" "A comparative adjective: bigger.",
    JJS "JJS" "A superlative adjective: biggest.",
    LS "LS" "A list marker.",
    MD "MD" "A modal verb: can.",
    NN "NN" "A singular or mass noun: cat.",
    NNS "NNS" "A plural noun: cats.",
    NNP "NNP" "A singular proper noun: Spain.",
    NNPS "NNPS" "A plural proper noun: Alps.",
    PDT "PDT" "A predeterminer: “all” in “all the cats”.",
    POS "POS" "The possessive ending: 's.",
    PRP "PRP" "A personal pronoun: she.",
    PRPS "PRP$" "A possessive determiner: her.",
    RB "RB" "An adverb: quickly.",
    RBR "RBR" "A comparative adverb: sooner.",
    RBS "RBS" "A superlative adverb: soonest.",
    RP "RP" "A particle: “up” in “give up”.",
    SYM "SYM" "A symbol.",
    TO "TO" "The infinitive's “to”.",
    UH "UH" "An interjection: oh.",
    VB "VB" "A verb's base form: take.",
    VBD "VBD" "A past tense: took.",
    VBG "VBG" "An -ing form: taking.",
    VBN "VBN" "A past participle: taken.",
    VBP "VBP" "A present tense other than the third person singular: take, are.",
    VBZ "VBZ" "A present tense in the third person singular: takes.",
    WDT "WDT" "A wh-determiner: which.",
    WP "WP" "A wh-pronoun: who.",
    WPS "WP$" "The possessive “whose”.",
    WRB "WRB" "A wh-adverb: when.",
    ADD "ADD" "A web or email address.",
    AFX "AFX" "An affix written on its own.",
    GW "GW" "Part of a word that was wrongly split.",
    HYPH "HYPH" "A hyphen.",
    NFP "NFP" "Decorative punctuation or an emoticon.",
    XX "XX" "Something unintelligible.",
    Comma "," "A comma.",
    Stop "." "A full stop, question mark or exclamation mark.",
    Colon ":" "A colon, semicolon or dash.",
    Currency "$" "A currency sign.",
    OpenQuote "``" "An opening quotation mark.",
    CloseQuote "''" "A closing quotation mark.",
    OpenBracket "-LRB-" "An opening bracket.",
    CloseBracket "-RRB-" "A closing bracket.",
}

impl Tag {
    /// Whether this is a common or proper noun.
    pub const fn is_noun(self) -> bool {
        TagSet::NOUNS.contains(self)
    }

    /// Whether this is a form of a verb other than a modal.
    pub const fn is_verb(self) -> bool {
        TagSet::VERBS.contains(self)
    }

    /// Whether this is an adjective of any degree.
    pub const fn is_adjective(self) -> bool {
        TagSet::ADJECTIVES.contains(self)
    }

    /// Whether this is an adverb of any degree.
    pub const fn is_adverb(self) -> bool {
        TagSet::ADVERBS.contains(self)
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The error for a name that is no Penn tag.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("“{0}” is not a Penn Treebank tag")]
pub struct UnknownTag(String);

impl FromStr for Tag {
    type Err = UnknownTag;

    fn from_str(name: &str) -> Result<Self, UnknownTag> {
        let found = Tag::ALL.iter().find(|tag| tag.name() == name);
        found.copied().ok_or_else(|| UnknownTag(name.to_owned()))
    }
}

/// A set of tags, one bit each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TagSet(u64);

impl TagSet {
    /// No tags.
    pub const EMPTY: Self = Self(0);
    /// Common and proper nouns.
    pub const NOUNS: Self = Self::of(&[Tag::NN, Tag::NNS, Tag::NNP, Tag::NNPS]);
    /// All forms of verbs, without the modals.
    pub const VERBS: Self = Self::of(&[Tag::VB, Tag::VBD, Tag::VBG, Tag::VBN, Tag::VBP, Tag::VBZ]);
    /// Adjectives of any degree.
    pub const ADJECTIVES: Self = Self::of(&[Tag::JJ, Tag::JJR, Tag::JJS]);
    /// Adverbs of any degree.
    pub const ADVERBS: Self = Self::of(&[Tag::RB, Tag::RBR, Tag::RBS]);

    /// The set of the given tags.
    pub const fn of(mut tags: &[Tag]) -> Self {
        let mut set = Self::EMPTY;
        while let [first, rest @ ..] = tags {
            set.insert(*first);
            tags = rest;
        }
        set
    }

    /// The set that [`bits`](Self::bits) stored.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The set as a number, for storing in a table.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// Adds a tag.
    pub const fn insert(&mut self, tag: Tag) {
        self.0 |= 1 << tag as u8;
    }

    /// Whether the tag is in the set.
    pub const fn contains(self, tag: Tag) -> bool {
        self.0 & (1 << tag as u8) != 0
    }

    /// Whether the sets share a tag.
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether the set has no tag.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The tags, in the order of [`Tag::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Tag> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let tag = Tag::ALL.get(rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(*tag)
        })
    }
}

impl From<Tag> for TagSet {
    fn from(tag: Tag) -> Self {
        Self::of(&[tag])
    }
}

impl FromIterator<Tag> for TagSet {
    fn from_iter<I: IntoIterator<Item = Tag>>(tags: I) -> Self {
        tags.into_iter()
            .fold(Self::EMPTY, |set, tag| set | tag.into())
    }
}

impl BitOr for TagSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl fmt::Debug for TagSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tag_parses_from_its_name() {
        for &tag in Tag::ALL {
            assert_eq!(tag.to_string().parse(), Ok(tag));
        }
        assert!("Noun".parse::<Tag>().is_err());
    }

    #[test]
    fn a_set_holds_every_tag() {
        assert_eq!(TagSet::of(Tag::ALL).iter().collect::<Vec<_>>(), Tag::ALL);
        assert!(!TagSet::NOUNS.intersects(TagSet::VERBS));
    }
}
