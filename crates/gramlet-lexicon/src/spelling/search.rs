//! Finds the words that look or sound like a typed one.

use std::sync::{Mutex, PoisonError};

use fst::raw::{Node, Output};
use fst::{IntoStreamer, Streamer};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::channel::Alignment;
use super::{Candidate, log_prior};
use crate::Dialect;
use crate::tables::{Entry, Table, embedded_fst, sound};
use crate::words::{WORDS, entry};

static SOUNDS: Table = embedded_fst!("sounds.fst");

/// The slips in a word's first letters may cost this many nats, and a little more with each further
/// letter. Worse starts, of which there are thousands, are found only by their sound.
const FIRST_ALLOWANCE: f32 = 7.5;
const ALLOWANCE_PER_LETTER: f32 = 0.7;
/// Words that are this many nats less likely than the best are not looked for.
const BEAM: f32 = 6.0;
/// Slips that keep the sound come together, so what they cost beyond the first is discounted.
const FIRST_SLIP: f32 = 3.0;
const SOUND_DISCOUNT: f32 = 0.7;

/// The typed word, the dialect and the bits of the floor.
type Question = (String, Dialect, u32);

/// A search costs as much as all the rules on a long sentence, and is asked for again each time that
/// a name recurs or a corrected sentence is checked once more.
static RECENT: Mutex<FxHashMap<Question, Vec<Candidate>>> =
    Mutex::new(FxHashMap::with_hasher(FxBuildHasher));
const MOST_RECENT: usize = 2048;

/// The dialect's words, in their own case, that may have been meant by `typed`, and that score
/// at least `floor`.
pub(super) fn neighbours(typed: &str, dialect: Dialect, floor: f32) -> Vec<Candidate> {
    let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    let question = (typed.to_owned(), dialect, floor.to_bits());
    if let Some(found) = recent().get(&question) {
        return found.clone();
    }
    let found = search(typed, dialect, floor);
    let mut recent = recent();
    if recent.len() >= MOST_RECENT {
        recent.clear();
    }
    recent.insert(question, found.clone());
    found
}

fn search(typed: &str, dialect: Dialect, floor: f32) -> Vec<Candidate> {
    let mut search = Search {
        typed,
        dialect,
        alignment: Alignment::new(typed),
        prefix: Vec::new(),
        found: Vec::new(),
        floor,
    };
    search.by_sound();
    search.by_letters(WORDS.root(), Output::zero());
    search.found
}

struct Search<'a> {
    typed: &'a str,
    dialect: Dialect,
    alignment: Alignment,
    prefix: Vec<u8>,
    found: Vec<Candidate>,
    floor: f32,
}

impl Search<'_> {
    fn by_sound(&mut self) {
        let key = sound(self.typed);
        let mut alike = SOUNDS
            .range()
            .gt(format!("{key} "))
            .lt(format!("{key}!"))
            .into_stream();
        while let Some((row, _)) = alike.next() {
            let word = String::from_utf8_lossy(&row[key.len() + 1..]);
            if word.len().abs_diff(self.typed.len()) <= 3
                && let Some(entry) = entry(&word)
            {
                let cost = self.alignment.cost_for(&word);
                self.offer(
                    &word,
                    entry,
                    cost.min(FIRST_SLIP + (cost - FIRST_SLIP) * SOUND_DISCOUNT),
                );
            }
        }
    }

    /// Walks the words under a node, leaving a branch once even its commonest word could not compete.
    fn by_letters(&mut self, node: Node<'_>, output: Output) {
        let depth = self.prefix.len();
        if node.is_final() && self.alignment.total() <= allowance(self.typed.len()) {
            let word = String::from_utf8_lossy(&self.prefix).into_owned();
            self.offer(
                &word,
                Entry::unpack(output.cat(node.final_output()).value()),
                self.alignment.total(),
            );
        }
        // The branch that follows the typed word goes first: a good early find prunes the rest.
        let next = self
            .typed
            .as_bytes()
            .get(depth)
            .and_then(|byte| node.find_input(byte.to_ascii_lowercase()));
        let outlook = self.alignment.outlook();
        for index in next
            .into_iter()
            .chain((0..node.len()).filter(|&index| Some(index) != next))
        {
            let step = node.transition(index);
            let output = output.cat(step.out);
            let budget =
                (log_prior(Entry::unpack(output.value()).zipf) - self.floor).min(allowance(depth));
            if outlook(step.inp) > budget {
                continue;
            }
            if self.alignment.push(step.inp) <= budget {
                self.prefix.push(step.inp);
                self.by_letters(WORDS.node(step.addr), output);
                self.prefix.pop();
            }
            self.alignment.pop();
        }
    }

    fn offer(&mut self, word: &str, entry: Entry, cost: f32) {
        let cost = cost + name_cost(self.typed, word, entry);
        let score = log_prior(entry.zipf) - cost;
        if score < self.floor || entry.offensive || !entry.dialects.allow(self.dialect) {
            return;
        }
        if word != self.typed && word != self.typed.to_lowercase() {
            self.floor = self.floor.max(score - BEAM);
            self.found.push(Candidate::new(word, entry.zipf, cost));
        }
    }
}

fn allowance(letters: usize) -> f32 {
    FIRST_ALLOWANCE + ALLOWANCE_PER_LETTER * letters as f32
}

/// The cost in nats of meaning a name: it has capitals that the typed word lacks, or it is a person's,
/// and "Hoffmann" is seldom a slip for "Hoffman".
fn name_cost(typed: &str, meant: &str, entry: Entry) -> f32 {
    let lacks_first =
        typed.starts_with(char::is_lowercase) && meant.starts_with(char::is_uppercase);
    let lacks_later =
        meant.chars().skip(1).any(char::is_uppercase) && typed.contains(char::is_lowercase);
    if typed.eq_ignore_ascii_case(meant) {
        1.5
    } else if lacks_later || entry.personal {
        6.0
    } else if lacks_first {
        3.0
    } else {
        0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_remembered_search_answers_only_the_same_question() {
        let questions = [
            ("colur", Dialect::Us, -30.0),
            ("colur", Dialect::Gb, -30.0),
            ("colur", Dialect::Gb, 0.0),
            ("colar", Dialect::Gb, -30.0),
        ];
        for &(typed, dialect, floor) in questions.iter().chain(&questions) {
            assert_eq!(
                neighbours(typed, dialect, floor),
                search(typed, dialect, floor)
            );
        }
    }
}
