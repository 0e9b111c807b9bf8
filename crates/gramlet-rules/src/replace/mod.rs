//! Turns a match into replacements and a message.

mod contractions;
mod forms;
mod splice;
mod template;

use std::ops::Range;

use gramlet_lexicon::{Dialect, Tag, Word, is_word};
use gramlet_text::{STAND_IN, capitalize, folded, match_case};

pub(crate) use template::{Map, Template};
use template::{Part, Source, Step};

use crate::Category;
use crate::pattern::{Captures, is_all_caps};
use crate::token::{Key, Tokens};

/// A match in its sentence.
pub(crate) struct Site<'a> {
    pub(crate) tokens: &'a Tokens<'a>,
    pub(crate) captures: Captures,
    pub(crate) flagged: Range<usize>,
    pub(crate) dialect: Dialect,
    pub(crate) category: Category,
}

/// A word or mark of a replacement.
#[derive(Clone, Default)]
struct Piece<'a> {
    text: String,
    /// The white space before it.
    gap: &'a str,
    /// The token that it is an unchanged copy of.
    copy_of: Option<usize>,
    /// Whether it is still to become “a” or “an”.
    is_article: bool,
}

impl Piece<'_> {
    fn words(text: &str) -> Vec<Self> {
        let piece = |word: &str| Self {
            text: word.to_owned(),
            gap: " ",
            ..Self::default()
        };
        text.split_whitespace().map(piece).collect()
    }

    fn lower(&self) -> String {
        folded(&self.text).into_owned()
    }

    fn set(&mut self, text: &str) {
        text.clone_into(&mut self.text);
        self.copy_of = None;
    }
}

fn join(pieces: &[Piece]) -> String {
    let parts = pieces.iter().flat_map(|piece| [piece.gap, &piece.text]);
    parts.skip(1).collect()
}

impl<'a> Site<'a> {
    /// The message, unless a step in it fails.
    pub(crate) fn message(&self, template: &Template) -> Option<String> {
        let pieces = self.expand(template)?;
        Some(join(&pieces).replace(STAND_IN, "…"))
    }

    fn expand(&self, template: &Template) -> Option<Vec<Piece<'a>>> {
        let mut pieces = Vec::new();
        let mut gap = "";
        for part in &template.parts {
            let mut more = match part {
                Part::Text(text) => {
                    if text.starts_with(char::is_whitespace) {
                        gap = " ";
                    }
                    Piece::words(text)
                }
                Part::Article => vec![Piece {
                    text: "a".to_owned(),
                    is_article: true,
                    ..Piece::default()
                }],
                Part::Value(source, steps) => self.value(source, steps)?,
            };
            if let Some(first) = more.first_mut() {
                first.gap = std::mem::take(&mut gap);
            }
            if matches!(part, Part::Text(text) if text.ends_with(char::is_whitespace)) {
                gap = " ";
            }
            pieces.append(&mut more);
        }
        Some(pieces)
    }

    fn value(&self, source: &Source, steps: &[Step]) -> Option<Vec<Piece<'a>>> {
        let mut pieces = match source {
            Source::Capture(name) => self.captured(*name).map(|at| self.copy(at)).collect(),
            Source::Lemma(lemma) => Piece::words(lemma),
        };
        // The lemma and tag that an earlier step chose, which the form alone may not show.
        let mut reading = None;
        for step in steps {
            let Some(first) = pieces.first_mut() else {
                break;
            };
            match step {
                Step::Inflect(tag) => reading = Some(self.inflect(&mut pieces, *tag)?),
                Step::Like(model) => reading = Some(self.inflect_like(&mut pieces, *model)?),
                Step::Agree(subject) => self.agree(first, reading.take(), *subject)?,
                Step::Lemma => {
                    let lemma = self.lemma(first)?;
                    first.set(&lemma);
                }
                Step::Map(map) => {
                    pieces = Piece::words(map.get(&*folded(&join(&pieces)))?);
                    reading = None;
                }
                Step::Lower => {
                    for piece in &mut pieces {
                        piece.text = piece.text.to_lowercase();
                    }
                }
                Step::Capitalize => first.text = capitalize(&first.text),
            }
        }
        Some(pieces)
    }

    fn captured(&self, name: Key) -> Range<usize> {
        let range = self.captures.get(name);
        range.map_or(0..0, |range| self.tokens.clip(range))
    }

    /// A token as written.
    fn verbatim(&self, position: usize) -> Piece<'a> {
        let token = &self.tokens.all[position];
        Piece {
            text: token.word.map_or("", |word| word.text).to_owned(),
            gap: token.gap,
            copy_of: Some(position),
            is_article: false,
        }
    }

    /// A token without any capital that it owes to its place, which it may be about to leave.
    fn copy(&self, position: usize) -> Piece<'a> {
        let mut piece = self.verbatim(position);
        if self.keeps_case()
            && (position == self.flagged.start || self.opens_sentence(position))
            && self.tokens.word(position).is_some_and(borrows_capital)
        {
            piece.text = piece.text.to_lowercase();
        }
        piece
    }

    /// Gives a piece another form of its word, in the same case.
    fn reform(piece: &mut Piece, form: &str) {
        if piece.lower() != form {
            piece.set(&match_case(&piece.text, form));
        }
    }

    fn original(&self, piece: &Piece) -> Option<&'a Word<'a>> {
        self.tokens.word(piece.copy_of?)
    }

    fn opens_sentence(&self, position: usize) -> bool {
        let before = self.tokens.word(position - 1);
        before.is_none_or(|word| word.tag == Tag::OpenQuote || position == 2 && word.text == "(")
    }

    fn keeps_case(&self) -> bool {
        self.category != Category::Capitalization
    }
}

/// Whether the word would be in lower case elsewhere.
fn borrows_capital(word: &Word) -> bool {
    word.text != "I"
        && !matches!(word.tag, Tag::NNP | Tag::NNPS)
        && !is_all_caps(word.text)
        && word.text.starts_with(char::is_uppercase)
        && (is_word(&word.lower, Dialect::Any) || contractions::stem(&word.lower).is_some())
}
