//! The parser of patterns. From loose to tight: ` | `, spaces, `name:`, repeats, `|`, `&`, `!`.

use std::sync::Arc;

use gramlet_lexicon::{Synset, WordClass};
use gramlet_text::{TokenKind, is_clitic, tokenize};

use super::token_test::{Glob, tags_named};
use super::{FLAGGED, Node, Pattern, Test, Words, total_size};
use crate::token::Key;

const DEEPEST_NESTING: usize = 32;

type Result<T> = std::result::Result<T, String>;

/// Parses a pattern, asking `definition` for the meaning of each `$name`.
pub(crate) fn parse(text: &str, definition: &dyn Fn(&str) -> Option<Pattern>) -> Result<Pattern> {
    let mut parser = Parser {
        rest: text,
        definition,
        depth: 0,
        compared: Vec::new(),
    };
    let pattern = parser.alternatives()?;
    if !parser.rest.is_empty() {
        return Err(parser.expected("the end of the pattern"));
    }
    let mut compared = parser.compared.into_iter();
    match compared.find(|name| !pattern.captures(Key::of(name))) {
        Some(name) => Err(format!("“={name}” names no capture")),
        None => Ok(pattern),
    }
}

struct Parser<'a> {
    rest: &'a str,
    definition: &'a dyn Fn(&str) -> Option<Pattern>,
    depth: usize,
    /// The captures that `=name` refers to.
    compared: Vec<&'a str>,
}

impl<'a> Parser<'a> {
    fn alternatives(&mut self) -> Result<Pattern> {
        let mut options = vec![self.sequence()?];
        while self.eat("|") {
            if !self.rest.starts_with(char::is_whitespace) {
                return Err(self.expected("a space on both sides of “|”, or on neither"));
            }
            options.push(self.sequence()?);
        }
        Pattern::choice(options)
    }

    fn sequence(&mut self) -> Result<Pattern> {
        let mut parts = Vec::new();
        self.skip_spaces();
        loop {
            parts.push(self.element()?);
            let spaced = self.skip_spaces();
            if self.rest.is_empty() || self.rest.starts_with([')', ']']) {
                break;
            } else if !spaced {
                return Err(self.expected("a space"));
            } else if self.rest.starts_with('|') {
                break;
            }
        }
        Pattern::sequence(parts)
    }

    fn element(&mut self) -> Result<Pattern> {
        if self.eat("...") {
            let word = Pattern::token(Test::Kind(TokenKind::Punctuation));
            let word = conjunction(vec![Pattern::token(Test::Any), negation(word)?])?;
            return word.repeat(0, self.number()?, false);
        }
        let before = self.rest;
        let name = self.take(is_name_character);
        if name.is_empty() || !self.eat(":") {
            self.rest = before;
            return self.repeated();
        }
        if name == FLAGGED || name == "a" {
            return Err(format!("a capture cannot be named “{name}”"));
        }
        self.nested(Self::element)?.capture(name)
    }

    fn repeated(&mut self) -> Result<Pattern> {
        let body = self.either()?;
        if self.eat("?") {
            return body.repeat(0, 1, true);
        }
        if !self.eat("{") {
            return Ok(body);
        }
        let least = self.number()?;
        let most = if self.eat(",") { self.number()? } else { least };
        self.require("}")?;
        body.repeat(least, most, !self.eat("?"))
    }

    /// `a|b|c`, with its plain words gathered into one list.
    fn either(&mut self) -> Result<Pattern> {
        let mut words = Words::default();
        let mut options = Vec::new();
        loop {
            let before = self.rest;
            let listed = (words.keys.len(), words.frequency);
            if !self.words(&mut words)? || self.rest.starts_with('&') {
                words.keys.truncate(listed.0);
                words.frequency = listed.1;
                self.rest = before;
                options.push(self.both()?);
            }
            if !self.eat("|") {
                break;
            }
        }
        if !words.keys.is_empty() {
            options.insert(0, Pattern::token(words.finish()));
        }
        Pattern::choice(options)
    }

    fn both(&mut self) -> Result<Pattern> {
        let mut parts = vec![self.atom()?];
        while self.eat("&") {
            parts.push(self.atom()?);
        }
        conjunction(parts)
    }

    fn atom(&mut self) -> Result<Pattern> {
        let mut words = Words::default();
        if self.words(&mut words)? {
            Ok(Pattern::token(words.finish()))
        } else if self.eat("!") {
            negation(self.nested(Self::atom)?)
        } else if self.eat("(") {
            let body = self.nested(Self::alternatives)?;
            self.require(")").map(|()| body)
        } else if self.eat("[") {
            let body = self.nested(Self::alternatives)?;
            self.require("]")?;
            body.capture(FLAGGED)
        } else if self.eat("$") {
            let name = self.take(is_name_character);
            (self.definition)(name).ok_or_else(|| format!("“${name}” is not defined before this"))
        } else if self.eat("NP") {
            self.nested(Self::noun_phrase)
        } else {
            self.test().map(Pattern::token)
        }
    }

    /// Reads a word, a mark, a boundary or `<lemmas>` into `words`, if one is next.
    fn words(&mut self, words: &mut Words) -> Result<bool> {
        let before = self.rest;
        if self.eat("<") {
            for lemma in self.until('>')?.split('|').map(str::trim) {
                if lemma.is_empty() || !lemma.chars().all(is_word_character) {
                    return Err(format!("“{lemma}” is not one lemma in lower case"));
                }
                words.add_lemma(lemma);
            }
        } else if self.eat("^") {
            words.add_boundary(Key::START);
        } else if self.eat("$") && !self.rest.starts_with(is_name_character) {
            words.add_boundary(Key::END);
        } else {
            self.rest = before;
            let form = if self.rest.starts_with([',', ';', ':']) {
                self.advance(1)
            } else {
                self.take(is_word_character)
            };
            if form.is_empty() || self.rest.starts_with(['*', '#']) {
                self.rest = before;
                return Ok(false);
            }
            if form.rfind('\'').is_some_and(|at| at > 0)
                && let [_, clitic, ..] = &tokenize(form)[..]
                && is_clitic(&form[clitic.span.clone()])
            {
                let (host, clitic) = form.split_at(clitic.span.start);
                return Err(format!("“{form}” is two words: write “{host} {clitic}”"));
            }
            words.add_form(form);
        }
        Ok(true)
    }

    fn test(&mut self) -> Result<Test> {
        if self.eat("_") {
            Ok(Test::Any)
        } else if self.eat("`") {
            self.until('`').map(|text| Test::Exact(text.to_owned()))
        } else if self.eat("=") {
            let name = self.take(is_name_character);
            self.compared.push(name);
            Ok(Test::SameAs(Key::of(name)))
        } else if self.eat("@@") {
            self.synset().map(Test::AnySense)
        } else if self.eat("@") {
            self.synset().map(Test::UsualSense)
        } else if self.eat("%") {
            let name = self.take(is_word_character);
            let class = WordClass::named(name).map(Test::Class);
            class.ok_or_else(|| format!("there is no word class “{name}”"))
        } else if self.eat("~") {
            let name = self.capitalised_name();
            let tags = tags_named(name).map(Test::CanBe);
            tags.ok_or_else(|| format!("“~{name}” names no tag"))
        } else if self.rest.starts_with(char::is_uppercase) {
            let name = self.capitalised_name();
            Test::named(name).ok_or_else(|| {
                format!("“{name}” is no tag or test; write a word in lower case or in backquotes")
            })
        } else {
            match self.take(|c| is_word_character(c) || c == '*' || c == '#') {
                "" => Err(self.expected("a word or a test")),
                text => Glob::new(text).map(Test::Glob),
            }
        }
    }

    fn noun_phrase(&mut self) -> Result<Pattern> {
        let (mut opener, mut head, mut size) = (None, None, 1);
        let mut more = self.eat("(");
        while more {
            self.skip_spaces();
            let part = if self.eat("det=") {
                &mut opener
            } else if self.eat("head=") {
                &mut head
            } else {
                return Err(self.expected("“head=” or “det=”"));
            };
            let test = self.either()?;
            size += test.size;
            *part = Some(one_word(&test, "NP(…)")?);
            more = self.eat(",");
            if !more {
                self.require(")")?;
            }
        }
        Pattern::new(Node::NounPhrase { opener, head }, size)
    }

    fn synset(&mut self) -> Result<Synset> {
        let name = self.take(|c| is_word_character(c) || c == '_');
        Synset::named(name).ok_or_else(|| format!("WordNet has no synset “{name}”"))
    }

    fn capitalised_name(&mut self) -> &'a str {
        self.take(|c| c.is_alphabetic() || c == '$')
    }

    fn number(&mut self) -> Result<usize> {
        let digits = self.take(|c| c.is_ascii_digit());
        digits.parse().map_err(|_| self.expected("a small number"))
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Result<Pattern>) -> Result<Pattern> {
        if self.depth == DEEPEST_NESTING {
            return Err(format!("the pattern nests over {DEEPEST_NESTING} deep"));
        }
        self.depth += 1;
        let pattern = parse(self);
        self.depth -= 1;
        pattern
    }

    fn until(&mut self, close: char) -> Result<&'a str> {
        let inside = self.take(|c| c != close);
        self.require(close.encode_utf8(&mut [0; 4]))?;
        Ok(inside)
    }

    fn require(&mut self, text: &str) -> Result<()> {
        if self.eat(text) {
            return Ok(());
        }
        Err(self.expected(&format!("“{text}”")))
    }

    fn expected(&self, what: &str) -> String {
        match self.rest.chars().take(20).collect::<String>().as_str() {
            "" => format!("expected {what} at the end of the pattern"),
            found => format!("expected {what} at “{found}”"),
        }
    }

    fn skip_spaces(&mut self) -> bool {
        !self.take(char::is_whitespace).is_empty()
    }

    fn eat(&mut self, text: &str) -> bool {
        let rest = self.rest.strip_prefix(text);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn take(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.advance(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()))
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        taken
    }
}

fn is_name_character(c: char) -> bool {
    c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_'
}

fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() && !c.is_uppercase() || matches!(c, '\'' | '-' | '.')
}

fn one_word(pattern: &Pattern, operator: &str) -> Result<Arc<Test>> {
    let test = pattern.as_test();
    test.ok_or_else(|| format!("“{operator}” takes tests of one word, not sequences or captures"))
}

fn negation(pattern: Pattern) -> Result<Pattern> {
    let test = Test::Not(one_word(&pattern, "!")?);
    Pattern::new(Node::Token(Arc::new(test)), pattern.size + 1)
}

fn conjunction(mut parts: Vec<Pattern>) -> Result<Pattern> {
    if parts.len() == 1 {
        return Ok(parts.remove(0));
    }
    let tests = parts.iter().map(|part| one_word(part, "&"));
    let test = Test::And(tests.collect::<Result<_>>()?);
    Pattern::new(Node::Token(Arc::new(test)), total_size(&parts))
}
