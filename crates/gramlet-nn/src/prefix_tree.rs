//! Runs a left-to-right model over many sequences, computing each shared prefix once.

use std::iter::successors;

use rustc_hash::FxHashMap;

use crate::attention::Memory;
use crate::batch::{BATCH_ROWS, Batch};
use crate::language_model::LanguageModel;
use crate::output::Prediction;

/// A prefix in the tree. It is also its last token's row in every layer's memory.
pub(crate) type Prefix = u32;

/// The prefix that holds only the start marker.
const ROOT: Prefix = 0;

pub(crate) struct PrefixTree<'a> {
    model: &'a LanguageModel,
    /// Each prefix's parent and last token.
    nodes: Vec<(Option<Prefix>, u32)>,
    children: FxHashMap<(Prefix, u32), Prefix>,
    /// The last layer's state of each prefix that has been run, in the order they were added.
    states: Vec<f32>,
    memories: Vec<Memory>,
    /// The output layer is run only for these. Most prefixes merely lead up to an edit.
    asked: Vec<Prefix>,
    predictions: FxHashMap<Prefix, Prediction>,
}

impl<'a> PrefixTree<'a> {
    pub fn new(model: &'a LanguageModel) -> Self {
        Self {
            model,
            nodes: vec![(None, model.subwords.start())],
            children: FxHashMap::default(),
            states: Vec::new(),
            memories: vec![Memory::default(); model.transformer.layers.len()],
            asked: Vec::new(),
            predictions: FxHashMap::default(),
        }
    }

    /// Asks what follows the start marker and `tokens`, and returns the prefix that they make.
    pub fn ask(&mut self, tokens: &[u32]) -> Prefix {
        let prefix = tokens.iter().fold(ROOT, |parent, &token| {
            *self.children.entry((parent, token)).or_insert_with(|| {
                self.nodes.push((Some(parent), token));
                (self.nodes.len() - 1) as Prefix
            })
        });
        self.asked.push(prefix);
        prefix
    }

    /// Answers all that was asked since the last run.
    pub fn run(&mut self) {
        let transformer = &self.model.transformer;
        let width = transformer.width;
        while self.states.len() < self.nodes.len() * width {
            let mut batch = Batch::default();
            let pending = self.states.len() / width..self.nodes.len();
            let rows = pending.len().div_ceil(pending.len().div_ceil(BATCH_ROWS));
            for node in pending.take(rows) {
                let path = successors(Some(node as Prefix), |&node| self.nodes[node as usize].0);
                batch.push_continuation(self.nodes[node].1, path);
            }
            let mut states = transformer.embedding.embed(&batch);
            for (layer, memory) in transformer.layers.iter().zip(&mut self.memories) {
                layer.apply(&mut states, &batch, memory, |_, _, _| {});
            }
            self.states.extend(states);
        }

        let mut asked = std::mem::take(&mut self.asked);
        asked.retain(|prefix| !self.predictions.contains_key(prefix));
        asked.sort_unstable();
        asked.dedup();
        for prefixes in asked.chunks(BATCH_ROWS) {
            let state = |&prefix: &Prefix| &self.states[prefix as usize * width..][..width];
            let predicted = self
                .model
                .predict(Vec::from_iter(prefixes.iter().map(state)).concat());
            self.predictions
                .extend(prefixes.iter().copied().zip(predicted));
        }
    }

    /// What follows a prefix that was asked about before the last run.
    pub fn prediction(&self, prefix: Prefix) -> &Prediction {
        &self.predictions[&prefix]
    }
}
