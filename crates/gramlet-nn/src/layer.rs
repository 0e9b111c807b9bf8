//! One layer of a transformer.

use std::cell::Cell;

use rayon::prelude::*;
use rten_simd::SimdOp;

use crate::Error;
use crate::attention::{Attention, Memory};
use crate::batch::Batch;
use crate::config::Activation;
use crate::linear::{Linear, Scratch, room};
use crate::math::{Norm, activate, add_scaled};
use crate::weights::{LinearName, NormName, Weights};

/// Kernels work on multiples of this many rows.
const ROW_STEP: usize = 8;

/// Buffers that a thread keeps, since fresh ones cost a page fault for every 1,000 numbers.
#[derive(Default)]
struct Workspace {
    scratch: Scratch,
    input: Vec<f32>,
    wide: Vec<f32>,
    output: Vec<f32>,
}

thread_local! {
    // Each is taken out while in use, since a thread that waits for another starts other work.
    static WORKSPACE: Cell<Workspace> = Cell::default();
    static PROJECTED: Cell<Vec<f32>> = Cell::default();
}

pub(crate) struct Layer {
    index: usize,
    query_key_value: Linear,
    attention_output: Linear,
    attention_norm: Norm,
    expand: Linear,
    contract: Linear,
    feed_forward_norm: Norm,
    normalises_first: bool,
    activation: Activation,
    attention_scale: f32,
    width: usize,
    heads: usize,
}

impl Layer {
    pub fn load(weights: &dyn Weights, index: usize) -> Result<Self, Error> {
        let config = weights.config();
        Ok(Self {
            index,
            query_key_value: weights.linear(LinearName::QueryKeyValue(index))?,
            attention_output: weights.linear(LinearName::AttentionOutput(index))?,
            attention_norm: weights.norm(NormName::Attention(index))?,
            expand: weights.linear(LinearName::Expand(index))?,
            contract: weights.linear(LinearName::Contract(index))?,
            feed_forward_norm: weights.norm(NormName::FeedForward(index))?,
            normalises_first: config.normalises_first(),
            activation: config.activation(),
            attention_scale: config.attention_scale(index),
            width: config.width,
            heads: config.heads,
        })
    }

    /// Advances `states` by this layer, and appends the rows' keys and values to `memory`.
    /// `observe` is shown each matrix product's input, in blocks, with a block's first row.
    pub fn apply(
        &self,
        states: &mut [f32],
        batch: &Batch,
        memory: &mut Memory,
        observe: impl Fn(LinearName, usize, &[f32]) + Sync,
    ) {
        // A block goes through the steps as one, so that its buffers stay in the cache.
        let blocks = batch.len().div_ceil(self.expand.best_rows()).max(1);
        let rows = batch
            .len()
            .div_ceil(blocks)
            .max(1)
            .next_multiple_of(ROW_STEP);
        let size = rows * self.width;

        let mut buffer = PROJECTED.take();
        let projected = room(&mut buffer, 3 * states.len());
        let blocks = states
            .par_chunks(size)
            .zip(projected.par_chunks_mut(3 * size));
        blocks.enumerate().for_each(|(block, (states, projected))| {
            self.project(states, projected, |name, input| {
                observe(name, block * rows, input)
            });
        });
        memory.extend(projected, self.width, self.heads);

        let seen = batch.seen();
        let blocks = (
            states.par_chunks_mut(size),
            projected.par_chunks(3 * size),
            seen.par_chunks(rows),
        );
        blocks
            .into_par_iter()
            .enumerate()
            .for_each(|(block, (states, projected, seen))| {
                self.update(states, projected, seen, memory, |name, input| {
                    observe(name, block * rows, input)
                });
            });
        PROJECTED.set(buffer);
    }

    /// Gives each row its query, key and value.
    fn project(&self, states: &[f32], projected: &mut [f32], observe: impl Fn(LinearName, &[f32])) {
        let mut space = WORKSPACE.take();
        let normalised = self.enter(&self.attention_norm, states, &mut space.input);
        observe(LinearName::QueryKeyValue(self.index), normalised);
        self.query_key_value
            .apply_into(normalised, projected, &mut space.scratch);
        WORKSPACE.set(space);
    }

    /// Attends, and feeds forward.
    fn update(
        &self,
        states: &mut [f32],
        projected: &[f32],
        seen: &[&[u32]],
        memory: &Memory,
        observe: impl Fn(LinearName, &[f32]),
    ) {
        let mut space = WORKSPACE.take();
        let Workspace {
            scratch,
            input,
            wide,
            output,
        } = &mut space;

        let (result, scale) = (room(input, states.len()), self.attention_scale);
        Attention {
            projected,
            memory,
            seen,
            scale,
            result,
        }
        .dispatch();
        observe(LinearName::AttentionOutput(self.index), result);
        let attended = self.attention_output.apply(result, output, scratch);
        self.leave(&self.attention_norm, states, attended);

        let normalised = self.enter(&self.feed_forward_norm, states, input);
        observe(LinearName::Expand(self.index), normalised);
        let expanded = self.expand.apply(normalised, wide, scratch);
        activate(self.activation, expanded);
        observe(LinearName::Contract(self.index), expanded);
        let contracted = self.contract.apply(expanded, output, scratch);
        self.leave(&self.feed_forward_norm, states, contracted);
        WORKSPACE.set(space);
    }

    fn enter<'a>(&self, norm: &Norm, states: &'a [f32], buffer: &'a mut Vec<f32>) -> &'a [f32] {
        if !self.normalises_first {
            return states;
        }
        let normalised = room(buffer, states.len());
        normalised.copy_from_slice(states);
        norm.apply(normalised);
        normalised
    }

    fn leave(&self, norm: &Norm, states: &mut [f32], update: &[f32]) {
        add_scaled(states, 1.0, update);
        if !self.normalises_first {
            norm.apply(states);
        }
    }
}
