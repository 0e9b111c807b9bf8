//! The one transformer that every family runs on.

use std::ops::Range;

use rayon::prelude::*;

use crate::Error;
use crate::attention::Memory;
use crate::batch::Batch;
use crate::config::Config;
use crate::layer::Layer;
use crate::math::{Norm, add_scaled};
use crate::weights::{NormName, Table, TableName, Weights};

pub(crate) struct Embedding {
    pub tokens: Table,
    positions: Table,
    first_position: usize,
    norm: Option<Norm>,
    width: usize,
}

impl Embedding {
    pub fn norm_name(config: &Config) -> Option<NormName> {
        (!config.is_causal()).then_some(NormName::Embedding)
    }

    pub fn load(weights: &dyn Weights) -> Result<Self, Error> {
        let config = weights.config();
        Ok(Self {
            tokens: weights.table(TableName::Tokens)?,
            positions: weights.table(TableName::Positions)?,
            first_position: config.first_position(),
            norm: Self::norm_name(config)
                .map(|name| weights.norm(name))
                .transpose()?,
            width: config.width,
        })
    }

    pub fn embed(&self, batch: &Batch) -> Vec<f32> {
        let mut states = vec![0.0; batch.len() * self.width];
        let mut position = vec![0.0; self.width];
        let rows = batch.tokens().zip(batch.positions());
        for ((token, place), state) in rows.zip(states.chunks_exact_mut(self.width)) {
            self.tokens.copy_row(token as usize, state);
            self.positions
                .copy_row(self.first_position + place, &mut position);
            add_scaled(state, 1.0, &position);
        }
        if let Some(norm) = &self.norm {
            norm.apply(&mut states);
        }
        states
    }
}

pub(crate) struct Transformer {
    pub embedding: Embedding,
    pub layers: Vec<Layer>,
    pub width: usize,
}

impl Transformer {
    /// Loads the embeddings and the first `depth` layers.
    pub fn load(weights: &dyn Weights, depth: usize) -> Result<Self, Error> {
        let (embedding, layers) = rayon::join(
            || Embedding::load(weights),
            || {
                (0..depth)
                    .into_par_iter()
                    .map(|index| Layer::load(weights, index))
                    .collect::<Result<_, _>>()
            },
        );
        Ok(Self {
            embedding: embedding?,
            layers: layers?,
            width: weights.config().width,
        })
    }

    /// Takes whole sequences through some of the layers.
    pub fn advance(&self, states: &mut [f32], batch: &Batch, layers: Range<usize>) {
        let mut memory = Memory::default();
        for layer in &self.layers[layers] {
            memory.clear();
            layer.apply(states, batch, &mut memory, |_, _, _| {});
        }
    }
}
