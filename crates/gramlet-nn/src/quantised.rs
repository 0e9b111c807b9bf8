//! Turns a layer's weights into int8.

use crate::math::{STIRRED, dot, stir};
use crate::weights::Tensor;

/// A kernel may add up, in 16 bits, the products of every other pair within this many inputs.
pub(crate) const SPAN: usize = 16;
/// The most that the positive weights among those may come to, or the negative ones. Times the
/// largest input, 255, it still fits, with room for rounding each of the eight weights up.
const WEIGHT_LIMIT: f32 = 124.0;

/// What turns floats into the int8 product's operands and back.
pub(crate) struct Scales {
    /// Subtracted from each input channel.
    pub centre: Vec<f32>,
    /// Multiplies each centred input channel, so that no outlier sets a whole row's step.
    pub balance: Vec<f32>,
    /// The weights' step, for each output.
    pub steps: Vec<f32>,
    /// The sum of each output's weights, by which a row's zero point is taken out again.
    pub sums: Vec<f32>,
}

/// A layer in int8, ready to be stored.
pub(crate) struct Quantised {
    /// A row for each output.
    pub weights: Vec<i8>,
    pub scales: Scales,
    pub bias: Vec<f32>,
}

impl Quantised {
    /// Quantises `weights` (a row for each output) for inputs like the rows of `samples`.
    ///
    /// A few input channels of these models are a hundred times the size of the rest. Each
    /// channel is therefore centred, and its spread is shared evenly with its weights. Stirring
    /// both sides then flattens the peaks that are left.
    pub fn new(weights: &Tensor, bias: &[f32], samples: &[f32]) -> Self {
        let (outputs, inputs) = (weights.shape[0], weights.shape[1]);
        let centre = column_means(samples, inputs, |_, value| value);
        let spread = softened_roots(column_means(samples, inputs, |channel, value| {
            (value - centre[channel]).powi(2)
        }));
        let weight_spread = softened_roots(column_means(&weights.values, inputs, |_, weight| {
            weight * weight
        }));
        let balance: Vec<f32> = weight_spread
            .iter()
            .zip(&spread)
            .map(|(weight, input)| (weight / input).sqrt())
            .collect();

        let mut quantised = Vec::with_capacity(inputs * outputs);
        let mut steps = Vec::with_capacity(outputs);
        let mut shifted_bias = Vec::with_capacity(outputs);
        for (output, row) in weights.values.chunks_exact(inputs).enumerate() {
            let mut balanced: Vec<f32> = row
                .iter()
                .zip(&balance)
                .map(|(weight, balance)| weight / balance)
                .collect();
            stir(&mut balanced);
            let step = peak(&balanced) / WEIGHT_LIMIT;
            quantised.extend(balanced.iter().map(|weight| (weight / step).round() as i8));
            steps.push(step / STIRRED as f32);
            shifted_bias.push(bias[output] + dot(row, &centre));
        }
        let sum = |row: &[i8]| row.iter().copied().map(f32::from).sum();
        let sums = quantised.chunks_exact(inputs).map(sum).collect();
        Self {
            weights: quantised,
            scales: Scales {
                centre,
                balance,
                steps,
                sums,
            },
            bias: shifted_bias,
        }
    }
}

pub(crate) fn column_means(
    rows: &[f32],
    width: usize,
    term: impl Fn(usize, f32) -> f32,
) -> Vec<f32> {
    let share = width as f32 / rows.len() as f32;
    let mut means = vec![0.0; width];
    for row in rows.chunks_exact(width) {
        for (column, (mean, &value)) in means.iter_mut().zip(row).enumerate() {
            *mean += term(column, value) * share;
        }
    }
    means
}

/// Square roots, drawn toward the median: a channel that the samples left quiet may not stay so.
fn softened_roots(variances: Vec<f32>) -> Vec<f32> {
    let mut sorted = variances.clone();
    sorted.sort_by(f32::total_cmp);
    let floor = 0.5 * sorted[sorted.len() / 2] + f32::EPSILON;
    variances
        .into_iter()
        .map(|variance| (variance + floor).sqrt())
        .collect()
}

/// The largest sum of like-signed weights that a kernel keeps in 16 bits.
fn peak(weights: &[f32]) -> f32 {
    let span_peak = |span: &[f32]| {
        let mut sums = [[0.0; 2]; 2];
        for (place, weight) in span.iter().enumerate() {
            sums[place / 2 % 2][usize::from(*weight > 0.0)] += weight.abs();
        }
        sums.into_iter().flatten()
    };
    weights
        .chunks(SPAN)
        .flat_map(span_peak)
        .fold(f32::EPSILON, f32::max)
}
