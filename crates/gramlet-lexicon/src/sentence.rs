//! A sentence's words, with their tags and lemmas.

use std::borrow::Cow;

use gramlet_text::{Span, Token, TokenKind, folded, tokenize};

use crate::inflection::analysis_tags;
use crate::tagger::{Cues, SeenTags, Tagger};
use crate::{Tag, TagSet, analyses};

/// A sentence that has been tokenised and tagged.
#[derive(Clone, Debug)]
pub struct Sentence<'a> {
    /// The text as it was given.
    pub text: &'a str,
    /// Its tokens, punctuation included.
    pub words: Vec<Word<'a>>,
}

/// A token and what is known of it.
#[derive(Clone, Debug)]
pub struct Word<'a> {
    /// Where it is in the sentence's text.
    pub span: Span,
    /// The token as written.
    pub text: &'a str,
    /// The token in lowercase, with straight apostrophes.
    pub lower: Cow<'a, str>,
    /// What the tokeniser took it for.
    pub kind: TokenKind,
    /// Its likeliest tag here. An opaque token is a noun.
    pub tag: Tag,
    /// Every tag that it can have, `tag` included. In faulty text the likeliest may be wrong.
    pub possible: TagSet,
    /// Its dictionary form under `tag`, in lowercase: "sit" for "sat", "not" for "n't".
    pub lemma: Cow<'a, str>,
}

impl<'a> Sentence<'a> {
    /// Tokenises and tags one sentence.
    ///
    /// ```
    /// use gramlet_lexicon::{Sentence, Tag};
    ///
    /// let sentence = Sentence::analyse("The cats sat.");
    /// assert_eq!((sentence.words[2].tag, &*sentence.words[2].lemma), (Tag::VBD, "sit"));
    /// ```
    pub fn analyse(text: &'a str) -> Self {
        let tagger = Tagger::embedded();
        let untagged = |token| Word::untagged(text, token, &tagger.seen);
        let mut words: Vec<_> = tokenize(text).into_iter().map(untagged).collect();
        let cues: Vec<_> = words.iter().map(Word::cues).collect();
        for (word, tag) in words.iter_mut().zip(tagger.tag(&cues)) {
            word.tag = if word.kind == TokenKind::Opaque {
                Tag::NN
            } else {
                tag
            };
            word.possible.insert(word.tag);
        }
        for at in 0..words.len() {
            if let Some(lemma) = lemma(&words[at], &words[at + 1..]) {
                words[at].lemma = lemma;
            }
        }
        Self { text, words }
    }
}

impl<'a> Word<'a> {
    /// A token of `sentence` before tagging: a noun that is its own lemma. The tagger's trainer
    /// starts here too.
    pub fn untagged(sentence: &'a str, token: Token, seen: &SeenTags) -> Self {
        let text = &sentence[token.span.clone()];
        let lower = folded(text);
        let possible = match token.kind {
            TokenKind::Opaque => TagSet::EMPTY,
            _ => seen.possible(in_treebank(&lower), tags_in_lexicon(&lower)),
        };
        let (span, kind, lemma) = (token.span, token.kind, lower.clone());
        Self {
            span,
            text,
            lower,
            kind,
            tag: Tag::NN,
            possible,
            lemma,
        }
    }

    /// What the tagger sees of an [untagged](Self::untagged) word.
    pub fn cues(&self) -> Cues {
        Cues::new(
            self.text,
            in_treebank(&self.lower),
            self.kind,
            self.possible,
        )
    }
}

/// The treebank splits "cannot", so the tagger has to meet it as a modal that it knows.
fn in_treebank(lowercase: &str) -> &str {
    if lowercase == "cannot" {
        "could"
    } else {
        lowercase
    }
}

fn tags_in_lexicon(lowercase: &str) -> TagSet {
    let tags = |word| analysis_tags(word).collect::<TagSet>();
    match (tags(lowercase), lowercase.rsplit_once('-')) {
        // A compound is what its last part is, or an adjective: "co-workers", "long-term".
        (TagSet::EMPTY, Some((_, last))) => tags(last) | Tag::JJ.into(),
        (whole, _) => whole,
    }
}

/// The word's lemma, unless that is the word itself.
fn lemma(word: &Word, following: &[Word]) -> Option<Cow<'static, str>> {
    let next_verb = || following.iter().take(4).find(|next| !next.tag.is_adverb());
    let in_full = match (&*word.lower, word.tag) {
        ("n't", _) => "not",
        ("'m" | "'re" | "ai", Tag::VBP | Tag::VBZ) => "be",
        ("'ve", _) | ("'d", Tag::VBD) => "have",
        ("'s", Tag::VBZ) if next_verb().is_some_and(follows_only_has) => "have",
        ("'s", Tag::VBZ) => "be",
        ("'d", _) => "would",
        ("'ll", _) | ("wo", Tag::MD) => "will",
        ("ca" | "cannot", Tag::MD) => "can",
        ("sha", Tag::MD) => "shall",
        _ => return inflection_of(word),
    };
    Some(Cow::Borrowed(in_full))
}

/// "It's been" is "it has been", while "it's closed" is more often "it is closed".
fn follows_only_has(participle: &Word) -> bool {
    matches!(
        &*participle.lower,
        "been" | "got" | "had" | "become" | "come"
    )
}

fn inflection_of(word: &Word) -> Option<Cow<'static, str>> {
    use Tag::*;
    // The tagger may pick the wrong tag of a class, so the class's other tags come second.
    let class = match word.tag {
        NNS => NNS.into(),
        JJR | JJS | RBR | RBS => TagSet::of(&[JJR, JJS, RBR, RBS]),
        tag if tag.is_verb() => TagSet::VERBS,
        _ => return None,
    };
    let readings = analyses(&word.lower).filter(|reading| class.contains(reading.tag));
    let reading = readings.min_by_key(|reading| reading.tag != word.tag)?;
    Some(reading.lemma.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn joined(text: &str, part: impl Fn(&Word) -> String) -> String {
        let parts: Vec<_> = Sentence::analyse(text).words.iter().map(part).collect();
        parts.join(" ")
    }

    fn tags(text: &str) -> String {
        joined(text, |word| word.tag.to_string())
    }

    #[test]
    fn context_decides_the_tag() {
        assert_eq!(
            tags("We can book a room in the book."),
            "PRP MD VB DT NN IN DT NN ."
        );
    }

    #[test]
    fn curly_punctuation_is_tagged_like_straight() {
        assert_eq!(
            tags("“It isn’t John’s fault,” she said."),
            tags("\"It isn't John's fault,\" she said.")
        );
    }

    #[test]
    fn hyphenated_words_and_stand_ins_are_tagged_whole() {
        assert_eq!(
            tags("A long-term plan needs \u{FFFC}."),
            "DT JJ NN VBZ NN ."
        );
    }

    #[test]
    fn an_error_keeps_the_tag_of_its_form() {
        assert_eq!(tags("She work in a bank."), "PRP VBP IN DT NN .");
        assert_eq!(tags("They works in bank."), "PRP VBZ IN NN .");
        assert_eq!(tags("He can stole it."), "PRP MD VBD PRP .");
    }

    #[test]
    fn possible_tags_include_those_not_chosen() {
        let sentence = Sentence::analyse("A walk");
        assert!(sentence.words[1].possible.contains(Tag::VB));
        assert!(!sentence.words[0].possible.contains(Tag::NNS));
    }

    #[test]
    fn lemmas_follow_the_tag() {
        let lemmas = |text| joined(text, |word| word.lemma.to_string());
        assert_eq!(lemmas("She leaves the leaves."), "she leave the leaf .");
        assert_eq!(
            lemmas("He won’t say it's been stolen."),
            "he will not say it have be steal ."
        );
    }

    #[test]
    fn an_empty_sentence_has_no_words() {
        assert!(Sentence::analyse("").noun_phrases().is_empty());
    }
}
