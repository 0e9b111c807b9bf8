//! Runs a masked model over many sequences, computing each distinct one once.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::batch::{BATCH_ROWS, Batch};
use crate::language_model::LanguageModel;
use crate::output::Prediction;

pub(crate) struct MaskedInputs<'a> {
    model: &'a LanguageModel,
    mask: u32,
    numbers: FxHashMap<Vec<u32>, u32>,
    /// Sequences that have not been run, and the place of the mask in each.
    pending: Vec<(Vec<u32>, usize)>,
    predictions: Vec<Prediction>,
}

impl<'a> MaskedInputs<'a> {
    pub fn new(model: &'a LanguageModel, mask: u32) -> Self {
        Self {
            model,
            mask,
            numbers: FxHashMap::default(),
            pending: Vec::new(),
            predictions: Vec::new(),
        }
    }

    /// Adds `tokens` with the one at `place` masked, and returns that input's number.
    pub fn add(&mut self, tokens: &[u32], place: usize) -> u32 {
        let mut sequence = self.model.subwords.marked(tokens);
        sequence[place + 1] = self.mask;
        let next = self.numbers.len() as u32;
        *self.numbers.entry(sequence).or_insert_with_key(|sequence| {
            self.pending.push((sequence.clone(), place + 1));
            next
        })
    }

    /// Runs the model on all that was added since the last run.
    pub fn run(&mut self) {
        let transformer = &self.model.transformer;
        let longest = self
            .pending
            .iter()
            .map(|(sequence, _)| sequence.len())
            .max()
            .unwrap_or(1);
        let masked_states: Vec<f32> = self
            .pending
            .par_chunks(BATCH_ROWS.div_ceil(longest))
            .flat_map_iter(|inputs| {
                let (mut batch, mut masked_rows) = (Batch::default(), Vec::new());
                for (sequence, place) in inputs {
                    masked_rows.push(batch.len() + place);
                    batch.push_sequence(sequence, false);
                }
                let mut states = transformer.embedding.embed(&batch);
                transformer.advance(&mut states, &batch, 0..transformer.layers.len());
                let width = transformer.width;
                masked_rows
                    .into_iter()
                    .flat_map(move |row| states[row * width..][..width].to_vec())
            })
            .collect();
        self.pending.clear();
        self.predictions.extend(self.model.predict(masked_states));
    }

    /// What belongs under the mask of an input that has been run.
    pub fn prediction(&self, input: u32) -> &Prediction {
        &self.predictions[input as usize]
    }
}
