//! Patterns over tokens: their syntax tree, parser, compiler and matcher.

mod matcher;
mod parse;
mod program;
mod token_test;

use std::sync::Arc;

pub(crate) use matcher::{Captures, Matcher};
pub(crate) use parse::parse;
pub(crate) use program::Program;
pub(crate) use token_test::{Test, Words, is_all_caps};

use crate::token::Key;

/// The most tokens in a match, so that the positions tried fit the bits of a `u64`.
pub(crate) const LONGEST_MATCH: usize = 63;

/// The most tests and choices in a pattern, with its definitions and repeats written out.
const LARGEST_PATTERN: usize = 2000;

/// The name of the capture that `[…]` makes.
pub(crate) const FLAGGED: &str = "flagged";

/// A parsed pattern. Clones share their parts, so using a definition copies nothing.
#[derive(Clone)]
pub(crate) struct Pattern {
    pub(crate) node: Node,
    /// Bounds both the compiled program and the work at each token.
    size: usize,
    /// The fewest and the most tokens that a match can cover.
    pub(crate) width: (usize, usize),
}

#[derive(Clone)]
pub(crate) enum Node {
    Token(Arc<Test>),
    NounPhrase {
        opener: Option<Arc<Test>>,
        head: Option<Arc<Test>>,
    },
    Sequence(Arc<[Pattern]>),
    Choice(Arc<[Pattern]>),
    Repeat {
        body: Arc<Pattern>,
        least: usize,
        most: usize,
        greedy: bool,
    },
    Capture(Key, Arc<Pattern>),
}

impl Pattern {
    fn new(node: Node, size: usize) -> Result<Self, String> {
        if size > LARGEST_PATTERN {
            return Err(format!(
                "the pattern has over {LARGEST_PATTERN} parts once its definitions and repeats \
                 are written out"
            ));
        }
        let width = node.width();
        Ok(Self { node, size, width })
    }

    pub(crate) fn token(test: Test) -> Self {
        Self {
            node: Node::Token(Arc::new(test)),
            size: 1,
            width: (1, 1),
        }
    }

    /// The test, if the pattern is a plain test of one token.
    fn as_test(&self) -> Option<Arc<Test>> {
        match &self.node {
            Node::Token(test) => Some(Arc::clone(test)),
            _ => None,
        }
    }

    fn sequence(mut parts: Vec<Self>) -> Result<Self, String> {
        if parts.len() == 1 {
            return Ok(parts.remove(0));
        }
        let size = total_size(&parts);
        Self::new(Node::Sequence(parts.into()), size)
    }

    /// Any of the options, the earlier preferred. Tests of one token stay a test of one token.
    pub(crate) fn choice(mut options: Vec<Self>) -> Result<Self, String> {
        if options.len() == 1 {
            return Ok(options.remove(0));
        }
        let size = total_size(&options);
        let node = match options.iter().map(Self::as_test).collect() {
            Some(tests) => Node::Token(Arc::new(Test::Or(tests))),
            None => Node::Choice(options.into()),
        };
        Self::new(node, size)
    }

    fn repeat(self, least: usize, most: usize, greedy: bool) -> Result<Self, String> {
        if least > most || most == 0 || most > LONGEST_MATCH {
            return Err(format!(
                "a repeat needs an upper bound from 1 to {LONGEST_MATCH}, not below its lower one"
            ));
        }
        let size = (self.size + 1) * most;
        let body = Arc::new(self);
        let node = Node::Repeat {
            body,
            least,
            most,
            greedy,
        };
        Self::new(node, size)
    }

    fn capture(self, name: &str) -> Result<Self, String> {
        let size = self.size + 2;
        Self::new(Node::Capture(Key::of(name), Arc::new(self)), size)
    }

    /// Whether the pattern has a capture of this name.
    fn captures(&self, name: Key) -> bool {
        match &self.node {
            Node::Token(_) | Node::NounPhrase { .. } => false,
            Node::Sequence(parts) | Node::Choice(parts) => parts.iter().any(|p| p.captures(name)),
            Node::Repeat { body, .. } => body.captures(name),
            Node::Capture(own, body) => *own == name || body.captures(name),
        }
    }
}

impl Node {
    fn width(&self) -> (usize, usize) {
        let (least, most) = match self {
            Self::Token(_) => (1, 1),
            Self::NounPhrase { .. } => (1, matcher::LONGEST_PHRASE),
            Self::Sequence(parts) => parts.iter().fold((0, 0), |sum, part| {
                (sum.0 + part.width.0, sum.1 + part.width.1)
            }),
            Self::Choice(options) => options.iter().fold((usize::MAX, 0), |all, option| {
                (all.0.min(option.width.0), all.1.max(option.width.1))
            }),
            Self::Repeat {
                body, least, most, ..
            } => (body.width.0 * least, body.width.1 * most),
            Self::Capture(_, body) => body.width,
        };
        (least.min(LONGEST_MATCH), most.min(LONGEST_MATCH))
    }
}

fn total_size(parts: &[Pattern]) -> usize {
    parts.iter().map(|part| part.size).sum::<usize>() + 1
}
