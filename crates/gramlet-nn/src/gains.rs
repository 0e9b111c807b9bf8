//! How much likelier a sentence becomes with an edit.
//!
//! An edit changes the probability of its own tokens, and less and less that of the tokens near
//! it. So an alternative is read a token at a time from the edit on, beside the original, and is
//! dropped once what is left to read could hardly lift it to the gain that it needs.

use std::cell::LazyCell;

use rayon::prelude::*;

use crate::language_model::{LanguageModel, Question, Reader, groups};

/// The most that unread neighbours are trusted to add to a gain, in nats, by how many neighbours
/// have been read. Its length is the number of neighbours that a left-to-right model reads.
const CAUSAL_HOPE: [f32; 4] = [12.0, 5.0, 3.0, 2.0];
/// A masked model has seen both sides of the edit already.
const MASKED_HOPE: [f32; 2] = [4.0, 3.0];
/// The most tokens that the model sees at once.
const CAUSAL_WINDOW: usize = 64;
const MASKED_WINDOW: usize = 24;
/// Bounds the keys and values that one thread holds.
const GROUP_SIZE: usize = 400;

/// With so few alternatives left, a step costs no less than fetching the weights. They are then
/// read to their ends in one step, which changes no gain.
const FEW_TRIALS: usize = 8;

/// A sentence, and other wordings of it that each differ in one place.
pub struct Comparison {
    /// The sentence as it is.
    pub original: String,
    /// The wordings to weigh against it.
    pub alternatives: Vec<Alternative>,
}

/// Another wording of a sentence.
pub struct Alternative {
    /// The whole sentence.
    pub text: String,
    /// The least gain that is of any use.
    pub needs: f32,
}

impl LanguageModel {
    /// For each alternative, its log-probability minus the original's, near the edit. `None`
    /// stands for an alternative that was given up before the end.
    pub fn gains(&self, comparisons: &[Comparison]) -> Vec<Vec<Option<f32>>> {
        let size = |comparison: &Comparison| match comparison.alternatives.len() {
            0 => 0,
            count => comparison.original.len() / 4 + count,
        };
        groups(comparisons, size, GROUP_SIZE)
            .into_par_iter()
            .flat_map_iter(|group| self.race(group))
            .collect()
    }

    fn race(&self, comparisons: &[Comparison]) -> Vec<Vec<Option<f32>>> {
        let masked = self.subwords.mask().is_some();
        let mut reader = Reader::new(self, if masked { MASKED_WINDOW } else { CAUSAL_WINDOW });
        let mut trials: Vec<Vec<Trial>> = Vec::new();
        for comparison in comparisons {
            let original = LazyCell::new(|| self.subwords.ids(&comparison.original));
            let start = |alternative: &Alternative| {
                Trial::new(
                    &original,
                    self.subwords.ids(&alternative.text),
                    alternative.needs,
                    masked,
                    &mut reader,
                )
            };
            trials.push(comparison.alternatives.iter().map(start).collect());
        }
        let mut running: Vec<&mut Trial> = trials.iter_mut().flatten().collect();
        loop {
            running.retain(|trial| trial.is_running());
            let step = match running.len() {
                0 => break,
                1..=FEW_TRIALS if !masked => usize::MAX,
                _ => 1,
            };
            running
                .iter_mut()
                .for_each(|trial| trial.ask(step, &mut reader));
            reader.run();
            running.iter_mut().for_each(|trial| trial.advance(&reader));
        }
        trials
            .into_iter()
            .map(|trials| trials.into_iter().map(|trial| trial.gain).collect())
            .collect()
    }
}

/// One alternative on its way through the model.
struct Trial {
    tokens: Vec<u32>,
    /// The places to read in `tokens`: the changed ones, then their neighbours.
    places: Vec<usize>,
    changed: usize,
    /// The original's tokens that the edit removes.
    removed: Vec<Question>,
    /// The neighbours as they stand in the original.
    neighbours: Vec<Question>,
    hope: &'static [f32],
    needs: f32,
    read: usize,
    waiting: Vec<Question>,
    /// The gain so far, or `None` once given up.
    gain: Option<f32>,
}

impl Trial {
    fn new(
        original: &[u32],
        tokens: Vec<u32>,
        needs: f32,
        masked: bool,
        reader: &mut Reader,
    ) -> Self {
        let before = original
            .iter()
            .zip(&tokens)
            .take_while(|(a, b)| a == b)
            .count();
        let tails = original[before..]
            .iter()
            .rev()
            .zip(tokens[before..].iter().rev());
        let after = tails.take_while(|(a, b)| a == b).count();
        let (old_end, new_end) = (original.len() - after, tokens.len() - after);

        let hope: &[f32] = if masked { &MASKED_HOPE } else { &CAUSAL_HOPE };
        let following = (0..after).map(|distance| (old_end + distance, new_end + distance));
        let neighbours: Vec<(usize, usize)> = if masked {
            following
                .take(1)
                .chain(before.checked_sub(1).map(|place| (place, place)))
                .collect()
        } else {
            following.take(hope.len()).collect()
        };
        let places: Vec<usize> = (before..new_end)
            .chain(neighbours.iter().map(|&(_, new)| new))
            .collect();
        Self {
            changed: new_end - before,
            removed: (before..old_end)
                .map(|place| reader.ask(original, place))
                .collect(),
            neighbours: neighbours
                .iter()
                .map(|&(old, _)| reader.ask(original, old))
                .collect(),
            waiting: Vec::new(),
            // With nothing to read, the edit only cuts the sentence short, which proves nothing.
            gain: (!places.is_empty()).then_some(0.0),
            tokens,
            places,
            hope,
            needs,
            read: 0,
        }
    }

    fn is_running(&self) -> bool {
        self.gain.is_some() && self.read < self.places.len()
    }

    /// Asks about the next `count` places.
    fn ask(&mut self, count: usize, reader: &mut Reader) {
        let places = self.places[self.read..].iter().take(count);
        self.waiting = places
            .map(|&place| reader.ask(&self.tokens, place))
            .collect();
    }

    /// Reads the answers, for as long as there is hope.
    fn advance(&mut self, reader: &Reader) {
        for question in std::mem::take(&mut self.waiting) {
            let Some(mut gain) = self.gain else { return };
            if self.read == 0 {
                gain -= self
                    .removed
                    .iter()
                    .map(|&removed| reader.answer(removed))
                    .sum::<f32>();
            }
            gain += reader.answer(question);
            if let Some(neighbour) = self.read.checked_sub(self.changed) {
                gain -= reader.answer(self.neighbours[neighbour]);
            }
            self.read += 1;
            let is_hopeless = self.is_running() && gain + self.prospect(reader) < self.needs;
            self.gain = (!is_hopeless).then_some(gain);
        }
    }

    /// An edit can win back only what the unread neighbours cost in the original, and less of it
    /// the farther away they are.
    fn prospect(&self, reader: &Reader) -> f32 {
        let next = self.read.saturating_sub(self.changed);
        let unread = self.neighbours[next..].iter().rev();
        let recoverable = unread.fold(0.0, |farther, &neighbour| {
            0.3 * farther - reader.answer(neighbour)
        });
        recoverable.min(self.hope[next])
    }
}
