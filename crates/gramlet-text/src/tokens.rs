//! Splitting a sentence into tokens.

use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

use crate::abbreviations::{abbreviation, is_dotted};
use crate::opaque::{code_in, is_opaque_word};
use crate::{STAND_IN, Span, chunks};

/// A longer run of characters without white space is not prose, and is one opaque token.
const LONGEST_CHUNK: usize = 200;

const APOSTROPHES: [char; 2] = ['\'', '’'];

/// What a token is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TokenKind {
    /// A word, an abbreviation with its full stops, or a clitic such as "n't".
    Word,
    /// "3", "1,000.5", "19:30", "2nd", "1990s".
    Number,
    /// A punctuation mark, or a sign such as "$" or "%". A run of full stops or of hyphens is
    /// one token.
    Punctuation,
    /// A stand-in, an address, a path, an identifier, an emoji, or a word in another script.
    Opaque,
}

/// A token of a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// Where it is in the sentence.
    pub span: Span,
    /// What it is made of.
    pub kind: TokenKind,
}

/// Splits a sentence much as the Penn Treebank does: do|n't, ca|n't, John|'s, dogs|'.
///
/// "cannot" and "well-known" are one token each. Every character but white space is in exactly
/// one token.
pub fn tokenize(sentence: &str) -> Vec<Token> {
    let tokens = Vec::with_capacity(sentence.len().min(1000) / 4);
    let mut scanner = Scanner { sentence, tokens };
    for chunk in chunks(sentence) {
        scanner.chunk(chunk);
    }
    scanner.tokens
}

/// The words of `text` as a writer sees them, with their clitics.
pub fn written_words(text: &str) -> Vec<Span> {
    let mut words: Vec<Span> = Vec::new();
    for token in tokenize(text)
        .into_iter()
        .filter(|token| token.kind == TokenKind::Word)
    {
        if !is_clitic(&text[token.span.clone()]) {
            words.push(token.span);
        } else if let Some(word) = words.last_mut().filter(|word| word.end == token.span.start) {
            word.end = token.span.end;
        }
    }
    words
}

/// Whether `token` is an ending that [`tokenize`] splits from its word: "n't", "'s", "'ll".
pub fn is_clitic(token: &str) -> bool {
    clitic_start(token) == Some(0)
}

fn clitic_start(word: &str) -> Option<usize> {
    let (stem, ending) = word.rsplit_once(APOSTROPHES)?;
    let ends = |text: &str| ending.eq_ignore_ascii_case(text);
    if ends("t") && stem.ends_with(['n', 'N']) {
        return Some(stem.len() - 1);
    }
    ["s", "m", "d", "re", "ve", "ll"]
        .into_iter()
        .any(ends)
        .then_some(stem.len())
}

struct Scanner<'a> {
    sentence: &'a str,
    tokens: Vec<Token>,
}

impl Scanner<'_> {
    fn push(&mut self, span: Span, kind: TokenKind) {
        self.tokens.push(Token { span, kind });
    }

    fn chunk(&mut self, chunk: Span) {
        let text = &self.sentence[chunk.clone()];
        if text.len() > LONGEST_CHUNK {
            self.push(chunk, TokenKind::Opaque);
        } else if text.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            self.push(chunk, kind_of(text));
        } else if let Some(code) = code_in(text) {
            let code = chunk.start + code.start..chunk.start + code.end;
            self.prose(chunk.start..code.start);
            self.push(code.clone(), TokenKind::Opaque);
            self.prose(code.end..chunk.end);
        } else {
            self.prose(chunk);
        }
    }

    fn prose(&mut self, mut span: Span) {
        while let Some(first) = self.sentence[span.clone()].chars().next() {
            span.start = if first.is_alphanumeric() || first == STAND_IN {
                self.word(span.clone())
            } else {
                self.mark(span.clone(), first)
            };
        }
    }

    /// Takes the word at the start of `span`, and returns its end.
    fn word(&mut self, span: Span) -> usize {
        let text = &self.sentence[span.clone()];
        let dotted = text.find(|c: char| !c.is_ascii_alphabetic() && c != '.');
        let dotted = text[..dotted.unwrap_or(text.len())].trim_end_matches('.');
        let word = if is_dotted(dotted) {
            dotted
        } else {
            &text[..word_length(text)]
        };
        let end = span.start + word.len();
        if self.owns_full_stop(word, end) {
            self.push(span.start..end + 1, TokenKind::Word);
            return end + 1;
        }
        self.word_and_clitics(span.start..end);
        end
    }

    fn owns_full_stop(&self, word: &str, end: usize) -> bool {
        self.sentence[end..].strip_prefix('.').is_some_and(|after| {
            // "Plan B." and "Max." end their sentence; "etc." and "U.S." keep their stop.
            let is_last = !after.contains(|c: char| c.is_alphanumeric() || c == STAND_IN);
            let keeps_stop = !is_last || word.contains('.') || word == "etc";
            keeps_stop && !after.starts_with("..") && abbreviation(word, after).is_some()
        })
    }

    fn word_and_clitics(&mut self, span: Span) {
        let word = &self.sentence[span.clone()];
        match clitic_start(word) {
            Some(length) if length > 0 => {
                self.word_and_clitics(span.start..span.start + length);
                self.push(span.start + length..span.end, TokenKind::Word);
            }
            _ => self.push(span, kind_of(word)),
        }
    }

    /// Takes the punctuation or symbol at the start of `span`, and returns its end.
    fn mark(&mut self, span: Span, first: char) -> usize {
        let text = &self.sentence[span.clone()];
        let length = match first {
            '.' | '-' => text.len() - text.trim_start_matches(first).len(),
            _ => text.graphemes(true).next().map_or(text.len(), str::len),
        };
        let is_punctuation = first.is_ascii_punctuation()
            || matches!(first, '¡'..='¿' | '‐'..='⁞' | '₠'..='₿' | '×' | '÷' | '−');
        let kind = if is_punctuation {
            TokenKind::Punctuation
        } else {
            TokenKind::Opaque
        };
        self.push(span.start..span.start + length, kind);
        span.start + length
    }
}

/// The length of the letters and digits at the start of `text`, with the marks that join them.
fn word_length(text: &str) -> usize {
    let is_part =
        |c: char| c.is_alphanumeric() || c == STAND_IN || c == '\u{AD}' || is_combining_mark(c);
    let mut previous = ' ';
    for (at, c) in text.char_indices() {
        let rest = &text[at + c.len_utf8()..];
        let joins = match c {
            '\'' | '’' | '-' | '‐' | '‑' => rest.starts_with(is_part),
            '_' => rest.trim_start_matches('_').starts_with(is_part),
            '.' | ',' | ':' | '/' => previous.is_numeric() && rest.starts_with(char::is_numeric),
            '&' => previous.is_uppercase() && rest.starts_with(char::is_uppercase),
            _ => is_part(c),
        };
        if !joins {
            return at;
        }
        previous = c;
    }
    text.len()
}

fn kind_of(word: &str) -> TokenKind {
    let ending = word.trim_start_matches(|c: char| c.is_numeric() || ".,:/-".contains(c));
    if ending.len() < word.len() && matches!(ending, "" | "s" | "st" | "nd" | "rd" | "th") {
        TokenKind::Number
    } else if is_opaque_word(word) {
        TokenKind::Opaque
    } else {
        TokenKind::Word
    }
}
