//! From the last layer's states to the probabilities of tokens.

use rayon::prelude::*;

use crate::Error;
use crate::config::{Activation, Config, Family};
use crate::linear::{Linear, Scratch};
use crate::math::{Norm, activate, dot, log_add_exp, log_sum_exp, min_max, vectorised};
use crate::weights::{
    LinearName, NormName, OUTPUT_SLICE, Table, TableName, Weights, output_slices,
};

/// A token with this log-probability is scored again from its own row.
const LIKELY: f32 = -4.0;

/// The steps between the last layer and the output layer.
pub(crate) struct Readout {
    transform: Option<(Linear, Activation)>,
    norm: Option<Norm>,
}

impl Readout {
    pub fn norm_name(config: &Config) -> Option<NormName> {
        (config.family != Family::Gpt1).then_some(NormName::Final)
    }

    pub fn load(weights: &dyn Weights) -> Result<Self, Error> {
        let config = weights.config();
        let transform = (!config.is_causal())
            .then(|| weights.linear(LinearName::Transform))
            .transpose()?;
        Ok(Self {
            transform: transform.map(|linear| (linear, config.activation())),
            norm: Self::norm_name(config)
                .map(|name| weights.norm(name))
                .transpose()?,
        })
    }

    pub fn apply(&self, states: &mut Vec<f32>, mut observe: impl FnMut(LinearName, &[f32])) {
        if let Some((linear, activation)) = &self.transform {
            observe(LinearName::Transform, states);
            let input = std::mem::take(states);
            activate(
                *activation,
                linear.apply(&input, states, &mut Scratch::default()),
            );
        }
        if let Some(norm) = &self.norm {
            norm.apply(states);
        }
    }
}

/// What a model expects at one place.
pub(crate) struct Prediction {
    state: Vec<f32>,
    /// The log of the sum of every token's exponentiated score.
    normaliser: f32,
}

/// The output layer. Its int8 product only weighs the vocabulary as a whole: the likeliest tokens
/// and any token that is asked for are scored again from their own rows, which keeps the error
/// small.
pub(crate) struct Output {
    readout: Readout,
    slices: Vec<Linear>,
    untied_rows: Option<Table>,
    bias: Vec<f32>,
    common_row: Vec<f32>,
    width: usize,
}

impl Output {
    /// Loads enough of the layer to cover the first `tokens` of the vocabulary.
    pub fn load(weights: &dyn Weights, tokens: usize) -> Result<Self, Error> {
        let config = weights.config();
        let slices = output_slices(config)
            .into_par_iter()
            .take(tokens.div_ceil(OUTPUT_SLICE));
        Ok(Self {
            readout: Readout::load(weights)?,
            slices: slices
                .map(|slice| weights.linear(LinearName::Output(slice)))
                .collect::<Result<_, _>>()?,
            untied_rows: (!config.tied)
                .then(|| weights.table(TableName::Output))
                .transpose()?,
            bias: weights.output_bias()?,
            common_row: weights.common_row()?,
            width: config.width,
        })
    }

    pub fn predict(&self, mut states: Vec<f32>, tokens: &Table) -> Vec<Prediction> {
        self.readout.apply(&mut states, |_, _| {});
        let mut predictions: Vec<Prediction> = states
            .chunks_exact(self.width)
            .map(|state| Prediction {
                state: state.to_vec(),
                normaliser: f32::NEG_INFINITY,
            })
            .collect();
        let (mut buffer, mut scratch) = (Vec::new(), Scratch::default());
        for (index, slice) in self.slices.iter().enumerate() {
            let scores = slice.apply(&states, &mut buffer, &mut scratch);
            for (scores, prediction) in scores
                .chunks_exact_mut(slice.outputs())
                .zip(&mut predictions)
            {
                self.add_slice(prediction, index * OUTPUT_SLICE, scores, tokens);
            }
        }
        predictions
    }

    /// Adds the tokens from `first` on to a prediction's normaliser.
    fn add_slice(
        &self,
        prediction: &mut Prediction,
        first: usize,
        scores: &mut [f32],
        tokens: &Table,
    ) {
        let common = vectorised(
            #[inline(always)]
            || dot(&prediction.state, &self.common_row),
        );
        let mut total = log_sum_exp(scores);
        let least = log_add_exp(prediction.normaliser - common, total) + LIKELY;
        if min_max(scores).1 >= least {
            for (token, score) in (first..)
                .zip(&mut *scores)
                .filter(|(_, score)| **score >= least)
            {
                *score = self.score(prediction, token as u32, tokens) - common;
            }
            total = log_sum_exp(scores);
        }
        prediction.normaliser = log_add_exp(prediction.normaliser, total + common);
    }

    fn score(&self, prediction: &Prediction, token: u32, tokens: &Table) -> f32 {
        let mut row = vec![0.0; self.width];
        self.untied_rows
            .as_ref()
            .unwrap_or(tokens)
            .copy_row(token as usize, &mut row);
        vectorised(
            #[inline(always)]
            || dot(&prediction.state, &row),
        ) + self.bias[token as usize]
    }

    pub fn log_probability(&self, prediction: &Prediction, token: u32, tokens: &Table) -> f32 {
        let score = self.score(prediction, token, tokens);
        if (token as usize) < self.slices.len() * OUTPUT_SLICE {
            (score - prediction.normaliser).min(0.0)
        } else {
            score - log_add_exp(prediction.normaliser, score)
        }
    }

    /// Every token, likeliest first.
    pub fn ranking(&self, prediction: &Prediction, tokens: &Table) -> Vec<u32> {
        let mut scored: Vec<(f32, u32)> = (0..self.bias.len() as u32)
            .map(|token| (self.score(prediction, token, tokens), token))
            .collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.into_iter().map(|(_, token)| token).collect()
    }
}
