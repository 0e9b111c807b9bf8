//! Finds the few places in a sentence where each pattern could start.
//!
//! Each pattern is listed under the words, lemmas or tags of its anchor: the rarest token that
//! every match of it contains. The next rarest is its witness: a place is tried only if that is
//! there too.

use std::cmp::Ordering;
use std::ops::RangeInclusive;
use std::sync::Arc;

use gramlet_text::folded;
use rustc_hash::FxHashMap;

use crate::pattern::{LONGEST_MATCH, Node, Pattern, Test};
use crate::rule::Rule;
use crate::token::{Key, Tokens};

/// Roughly the share of running text that one tag covers.
const TAG_FREQUENCY: f32 = 0.04;

/// A witness that allows this many starts for each token rules out too few to pay its way.
const USELESS_WITNESS: f32 = 1.0;

/// One of a rule's patterns, and where to try it. They sort in the order of precedence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Candidate {
    pub(crate) rule: usize,
    pub(crate) variant: usize,
    pub(crate) start: usize,
}

struct Entry {
    rule: usize,
    variant: usize,
    /// How many tokens may come before the anchor.
    offsets: RangeInclusive<usize>,
}

/// Places in a sentence, as a bit for each position modulo 64.
type Starts = u64;

#[derive(Default)]
pub(crate) struct Index {
    entries: Vec<Entry>,
    anchored: FxHashMap<Key, Vec<usize>>,
    /// The entries to try at every token.
    unanchored: Vec<usize>,
    /// The entries that a key is a witness for, with their starts if it stood at position 0.
    witnessed: FxHashMap<Key, Vec<(usize, Starts)>>,
    /// Where each entry may start before a witness is seen: nowhere, unless it needs none.
    unwitnessed: Vec<Starts>,
}

impl Index {
    pub(crate) fn new(rules: &[Arc<Rule>]) -> Self {
        let mut index = Self::default();
        for (rule, each) in rules.iter().enumerate() {
            for (variant, each) in each.variants.iter().enumerate() {
                index.add(rule, variant, &each.program.pattern);
            }
        }
        index
    }

    fn add(&mut self, rule: usize, variant: usize, pattern: &Pattern) {
        let entry = self.entries.len();
        let mut anchors = Anchor::all(pattern);
        anchors.sort_by(Anchor::by_cost);
        let offsets = match anchors.first() {
            Some(anchor) => {
                anchor.for_each_key(|key| self.anchored.entry(key).or_default().push(entry));
                anchor.offsets()
            }
            None => {
                self.unanchored.push(entry);
                0..=0
            }
        };
        self.entries.push(Entry {
            rule,
            variant,
            offsets,
        });

        let witness = anchors.get(1).filter(|each| each.cost() < USELESS_WITNESS);
        if let Some(witness) = witness {
            let starts =
                (witness.offsets()).fold(0, |all, by| all | start_bit(0).rotate_right(by as u32));
            witness
                .for_each_key(|key| self.witnessed.entry(key).or_default().push((entry, starts)));
        }
        self.unwitnessed.push(witness.map_or(Starts::MAX, |_| 0));
    }

    pub(crate) fn candidates(&self, tokens: &Tokens) -> Vec<Candidate> {
        let mut allowed = self.unwitnessed.clone();
        for (position, token) in tokens.all.iter().enumerate() {
            for witnessed in token.keys().filter_map(|key| self.witnessed.get(&key)) {
                for &(entry, starts) in witnessed {
                    allowed[entry] |= starts.rotate_left(position as u32);
                }
            }
        }

        let mut candidates = Vec::new();
        for (position, token) in tokens.all.iter().enumerate() {
            let anchored = token.keys().filter_map(|key| self.anchored.get(&key));
            for &entry in anchored.chain([&self.unanchored]).flatten() {
                if allowed[entry] == 0 {
                    continue;
                }
                let Entry {
                    rule,
                    variant,
                    ref offsets,
                } = self.entries[entry];
                let starts = offsets.clone().map_while(|by| position.checked_sub(by));
                let starts = starts.filter(|&start| allowed[entry] & start_bit(start) != 0);
                candidates.extend(starts.map(|start| Candidate {
                    rule,
                    variant,
                    start,
                }));
            }
        }
        candidates.sort_unstable();
        candidates.dedup();
        candidates
    }
}

fn start_bit(position: usize) -> Starts {
    1 << (position % Starts::BITS as usize)
}

/// Every match has a token that passes one of `tests`, at a known distance from its start.
struct Anchor<'a> {
    tests: Vec<&'a Test>,
    frequency: f32,
    nearest: usize,
    farthest: usize,
}

impl<'a> Anchor<'a> {
    /// Anchors that every match of the pattern has, all of them at once.
    fn all(pattern: &'a Pattern) -> Vec<Self> {
        match &pattern.node {
            Node::Token(test) => Vec::from_iter(Self::of_test(test, 0)),
            Node::NounPhrase { opener, head } => {
                let tests = [opener, head].into_iter().flatten();
                let farthest = pattern.width.1 - 1;
                tests
                    .filter_map(|test| Self::of_test(test, farthest))
                    .collect()
            }
            Node::Sequence(parts) => {
                let (mut anchors, mut before) = (Vec::new(), (0, 0));
                for part in parts.iter() {
                    anchors.extend(Self::all(part).into_iter().map(|anchor| Self {
                        nearest: anchor.nearest + before.0,
                        farthest: (anchor.farthest + before.1).min(LONGEST_MATCH),
                        ..anchor
                    }));
                    before = (before.0 + part.width.0, before.1 + part.width.1);
                }
                anchors
            }
            Node::Choice(options) => {
                let cheapest = |option| Self::all(option).into_iter().min_by(Self::by_cost);
                let anchors: Option<Vec<_>> = options.iter().map(cheapest).collect();
                Vec::from_iter(anchors.into_iter().flatten().reduce(Self::union))
            }
            Node::Repeat { least: 0, .. } => Vec::new(),
            Node::Repeat { body, .. } | Node::Capture(_, body) => Self::all(body),
        }
    }

    fn of_test(test: &'a Test, farthest: usize) -> Option<Self> {
        Some(Self {
            frequency: frequency(test)?,
            tests: vec![test],
            nearest: 0,
            farthest,
        })
    }

    fn union(mut self, other: Self) -> Self {
        self.tests.extend(other.tests);
        self.frequency += other.frequency;
        self.nearest = self.nearest.min(other.nearest);
        self.farthest = self.farthest.max(other.farthest);
        self
    }

    fn offsets(&self) -> RangeInclusive<usize> {
        self.nearest..=self.farthest
    }

    /// Roughly how many starts it allows for each token of a text.
    fn cost(&self) -> f32 {
        self.frequency * (self.farthest.saturating_sub(self.nearest) + 1) as f32
    }

    fn by_cost(&self, other: &Self) -> Ordering {
        self.cost().total_cmp(&other.cost())
    }

    fn for_each_key(&self, mut visit: impl FnMut(Key)) {
        for test in &self.tests {
            for_each_key(test, &mut visit);
        }
    }
}

/// Roughly the share of tokens with one of the test's keys; `None` if a token with no particular
/// key can pass it.
fn frequency(test: &Test) -> Option<f32> {
    match test {
        Test::Words(words) => Some(words.frequency),
        Test::Exact(_) => Some(0.005),
        Test::Tagged(tags) => Some(tags.iter().count() as f32 * TAG_FREQUENCY),
        Test::Or(any) => any.iter().map(|test| frequency(test)).sum(),
        Test::And(all) => rarest(all).map(|(_, frequency)| frequency),
        _ => None,
    }
}

fn rarest(tests: &[Arc<Test>]) -> Option<(&Test, f32)> {
    let keyed = tests.iter().filter_map(|t| Some((&**t, frequency(t)?)));
    keyed.min_by(|a, b| a.1.total_cmp(&b.1))
}

/// Visits the keys of a test that has a [`frequency`].
fn for_each_key(test: &Test, visit: &mut impl FnMut(Key)) {
    match test {
        Test::Words(words) => words.keys.iter().copied().for_each(visit),
        Test::Exact(text) => visit(Key::of(&folded(text))),
        Test::Tagged(tags) => tags.iter().map(Key::tag).for_each(visit),
        Test::Or(any) => any.iter().for_each(|test| for_each_key(test, visit)),
        Test::And(all) => {
            if let Some((test, _)) = rarest(all) {
                for_each_key(test, visit);
            }
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use gramlet_lexicon::Sentence;

    use super::*;
    use crate::RuleSet;
    use crate::pattern::Matcher;

    #[test]
    fn every_place_where_a_pattern_matches_is_a_candidate() {
        let set = RuleSet::builtin();
        let (index, mut matches) = (Index::new(&set.rules), 0);
        for (rule, each) in set.rules().enumerate() {
            // Together the examples run past the 64 positions that `Starts` tells apart.
            let text = Vec::from_iter(each.spec.wrong.keys().map(String::as_str)).join(" ");
            let sentence = Sentence::analyse(&text);
            let tokens = Tokens::new(&sentence);
            let candidates = index.candidates(&tokens);
            let mut matcher = Matcher::new(&tokens);
            for (variant, pattern) in each.variants.iter().enumerate() {
                for start in 0..tokens.all.len() {
                    if matcher.find(&pattern.program, start).is_some() {
                        matches += 1;
                        let place = Candidate {
                            rule,
                            variant,
                            start,
                        };
                        assert!(candidates.contains(&place), "{} at {start}", each.id);
                    }
                }
            }
        }
        assert!(matches > set.rules.len());
    }
}
