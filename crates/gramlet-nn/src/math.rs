//! Element-wise steps, on the widest SIMD that the processor has.

use std::hint::black_box;

use rten_simd::{Isa, SimdOp, SimdUnaryOp};
use rten_vecmath as vecmath;

use crate::config::Activation;

/// Runs `work` where the compiler may use the processor's own instruction set. The closure must
/// be `#[inline(always)]`, or it is compiled for the baseline.
#[inline(always)]
pub(crate) fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    struct Work<F>(F);
    impl<R, F: FnOnce() -> R> SimdOp for Work<F> {
        type Output = R;

        #[inline(always)]
        fn eval<I: Isa>(self, _: I) -> R {
            (self.0)()
        }
    }
    Work(work).dispatch()
}

#[inline(always)]
pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    // Float addition may not be reordered, so the lanes are spelled out.
    let ((a_lanes, a_rest), (b_lanes, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a_lanes.iter().zip(b_lanes) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }

    let rest: f32 = a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum();
    sums.iter().sum::<f32>() + rest
}

/// `target += factor * source`
#[inline(always)]
pub(crate) fn add_scaled(target: &mut [f32], factor: f32, source: &[f32]) {
    for (target, source) in target.iter_mut().zip(source) {
        *target += factor * source;
    }
}

/// How many channels [`stir`] mixes together.
pub(crate) const STIRRED: usize = 32;

/// Mixes channels by a Hadamard transform, which spreads a lone peak over many. Stirring two rows
/// multiplies their dot product by [`STIRRED`].
#[inline(always)]
pub(crate) fn stir(row: &mut [f32]) {
    #[inline(always)]
    fn butterflies<const DISTANCE: usize>(block: &mut [[f32; 8]; STIRRED]) {
        for pair in block.chunks_exact_mut(2 * DISTANCE) {
            // If it may look across the shortest pairs, the compiler gathers their lanes one by one.
            let pair = if DISTANCE == 1 { black_box(pair) } else { pair };
            let (low, high) = pair[..2 * DISTANCE].split_at_mut(DISTANCE);
            for (a, b) in low
                .as_flattened_mut()
                .iter_mut()
                .zip(high.as_flattened_mut())
            {
                (*a, *b) = (*a + *b, *a - *b);
            }
        }
    }
    // Only channels in the same SIMD lane are mixed, so that no shuffle is needed.
    let (blocks, rest) = row.as_chunks_mut::<{ 8 * STIRRED }>();
    for block in blocks {
        let block: &mut [[f32; 8]; STIRRED] = bytemuck::cast_mut(block);
        butterflies::<1>(block);
        butterflies::<2>(block);
        butterflies::<4>(block);
        butterflies::<8>(block);
        butterflies::<16>(block);
    }
    rest.iter_mut()
        .for_each(|value| *value *= (STIRRED as f32).sqrt());
}

/// Applies the GELU activation in place.
pub fn gelu(values: &mut [f32]) {
    vecmath::Gelu {}.map_mut(values);
}

/// Turns scores into probabilities in place.
pub fn softmax(values: &mut [f32]) {
    vecmath::Softmax::new_mut(values).dispatch();
}

pub(crate) fn activate(activation: Activation, values: &mut [f32]) {
    match activation {
        Activation::Gelu => gelu(values),
        Activation::TanhGelu => vecmath::ApproxGelu {}.map_mut(values),
        Activation::Relu => values.iter_mut().for_each(|value| *value = value.max(0.0)),
    }
}

pub(crate) fn min_max(values: &[f32]) -> (f32, f32) {
    vecmath::MinMax::new(values).dispatch()
}

pub(crate) fn log_sum_exp(values: &[f32]) -> f32 {
    let (_, max) = min_max(values);
    // `SumExpSub` would do this in one pass, but is not inlined, and takes several times as long.
    let mut terms: Vec<f32> = values.iter().map(|value| value - max).collect();
    vecmath::Exp {}.map_mut(&mut terms);
    max + vecmath::Sum::new(&terms).dispatch().ln()
}

pub(crate) fn log_add_exp(a: f32, b: f32) -> f32 {
    a.max(b) + (-(a - b).abs()).exp().ln_1p()
}

/// Layer normalisation.
pub(crate) struct Norm {
    pub scale: Vec<f32>,
    pub shift: Vec<f32>,
    pub epsilon: f32,
}

impl Norm {
    pub fn apply(&self, rows: &mut [f32]) {
        let width = self.scale.len();
        for row in rows.chunks_exact_mut(width) {
            let mean = vecmath::Sum::new(row).dispatch() / width as f32;
            let variance = vecmath::SumSquareSub::new(row, mean).dispatch() / width as f32;
            let options = vecmath::NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + self.epsilon).sqrt().recip(),
                element_scale: Some(&self.scale),
                bias: 0.0,
                element_bias: Some(&self.shift),
            };
            vecmath::Normalize::new_mut(row, options).dispatch();
        }
    }
}
