//! What each token takes from the tokens that it sees.

use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp, SimdUnaryOp};
use rten_vecmath::Exp;

/// Vectors that are summed side by side, so that no addition waits for the last.
const UNROLL: usize = 4;

/// One layer's keys and values. Each head has its own rows, of a token's key and then its value,
/// so that a sentence's worth stays in the nearest cache.
#[derive(Clone, Default)]
pub(crate) struct Memory(Vec<Vec<f32>>);

impl Memory {
    /// Adds the tokens whose rows in `projected` are a query, a key and a value of `width`.
    pub fn extend(&mut self, projected: &[f32], width: usize, heads: usize) {
        let head_width = width / heads;
        self.0.resize_with(heads, Vec::new);
        for (start, rows) in (0..).step_by(head_width).zip(&mut self.0) {
            rows.reserve(projected.len() / 3 * 2 / heads);
            for row in projected.chunks_exact(3 * width) {
                rows.extend_from_slice(&row[width + start..][..head_width]);
                rows.extend_from_slice(&row[2 * width + start..][..head_width]);
            }
        }
    }

    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(Vec::clear);
    }
}

/// Attention for some rows, in every head.
pub(crate) struct Attention<'a> {
    /// Each row starts with its query.
    pub projected: &'a [f32],
    pub memory: &'a Memory,
    /// For each row, the tokens in `memory` that it attends to.
    pub seen: &'a [&'a [u32]],
    pub scale: f32,
    pub result: &'a mut [f32],
}

impl SimdOp for Attention<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let width = self.result.len() / self.seen.len();
        let head_width = width / self.memory.0.len();
        let mut weights = Vec::new();
        for (start, memory) in (0..).step_by(head_width).zip(&self.memory.0) {
            for (row, seen) in self.seen.iter().enumerate() {
                let query = &self.projected[3 * width * row + start..][..head_width];
                let result = &mut self.result[width * row + start..][..head_width];
                let total = weigh(isa, query, memory, seen, self.scale, &mut weights);
                blend(isa, &memory[head_width..], seen, &weights, total, result);
            }
        }
    }
}

/// Fills `weights` with a weight for each token seen, and returns their sum.
#[inline(always)]
fn weigh<I: Isa>(
    isa: I,
    query: &[f32],
    keys: &[f32],
    seen: &[u32],
    scale: f32,
    weights: &mut Vec<f32>,
) -> f32 {
    let ops = isa.f32();
    let (width, step) = (query.len(), UNROLL * ops.len());
    weights.clear();
    weights.resize(seen.len().next_multiple_of(ops.len()), f32::NEG_INFINITY);
    let mut most = f32::MIN;
    for (weight, &token) in weights.iter_mut().zip(seen) {
        let key = &keys[2 * width * token as usize..][..width];
        let mut sums = [ops.zero(); UNROLL];
        for (query, key) in query.chunks_exact(step).zip(key.chunks_exact(step)) {
            let (query, key) = (ops.load_many::<UNROLL>(query), ops.load_many::<UNROLL>(key));
            for vector in 0..UNROLL {
                sums[vector] = ops.mul_add(query[vector], key[vector], sums[vector]);
            }
        }
        let sum = ops.sum(ops.add(ops.add(sums[0], sums[1]), ops.add(sums[2], sums[3])));
        let rest = width - width % step..width;
        *weight = rest.fold(sum, |sum, at| sum + query[at] * key[at]) * scale;
        if *weight > most {
            most = *weight;
        }
    }
    // `Softmax` would do this, but its search for the most is not inlined, and is slow.
    let mut total = ops.zero();
    for weights in weights.chunks_exact_mut(ops.len()) {
        let raised = Exp::apply(isa, ops.sub(ops.load(weights), ops.splat(most)));
        ops.store(raised, weights);
        total = ops.add(total, raised);
    }
    ops.sum(total)
}

/// Sets `result` to the weighted mean of the values seen.
#[inline(always)]
fn blend<I: Isa>(
    isa: I,
    values: &[f32],
    seen: &[u32],
    weights: &[f32],
    total: f32,
    result: &mut [f32],
) {
    let ops = isa.f32();
    let (width, step, share) = (result.len(), UNROLL * ops.len(), total.recip());
    let value = |token: u32, at: usize| &values[2 * width * token as usize + at..];
    for (start, result) in (0..).step_by(step).zip(result.chunks_exact_mut(step)) {
        let mut sums = [ops.zero(); UNROLL];
        for (&weight, &token) in weights.iter().zip(seen) {
            let value = ops.load_many::<UNROLL>(value(token, start));
            for vector in 0..UNROLL {
                sums[vector] = ops.mul_add(ops.splat(weight), value[vector], sums[vector]);
            }
        }
        for (sum, result) in sums.into_iter().zip(result.chunks_exact_mut(ops.len())) {
            ops.store(ops.mul(sum, ops.splat(share)), result);
        }
    }
    for (at, result) in result.iter_mut().enumerate().skip(width - width % step) {
        let terms = weights.iter().zip(seen);
        *result = share
            * terms
                .map(|(weight, &token)| weight * value(token, at)[0])
                .sum::<f32>();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_head_takes_the_softmax_mean_of_what_it_sees() {
        // A head that is no multiple of any vector's length.
        let (heads, head_width, tokens, scale) = (2, 70, 11, 0.3);
        let width = heads * head_width;
        let mut random = fastrand::Rng::with_seed(3);
        let projected = Vec::from_iter((0..3 * width * tokens).map(|_| 2.0 * random.f32() - 1.0));
        let mut memory = Memory::default();
        memory.extend(&projected, width, heads);
        let all = Vec::from_iter(0..tokens as u32);
        let seen = Vec::from_iter((0..tokens).map(|row| &all[..=row]));
        let mut result = vec![0.0; width * tokens];
        Attention {
            projected: &projected,
            memory: &memory,
            seen: &seen,
            scale,
            result: &mut result,
        }
        .dispatch();

        let cell = |row: usize, part: usize, at: usize| projected[(3 * row + part) * width + at];
        for (index, found) in result.into_iter().enumerate() {
            let (row, at) = (index / width, index % width);
            let head = || (at - at % head_width..).take(head_width);
            let score = |token| {
                head()
                    .map(|at| cell(row, 0, at) * cell(token, 1, at))
                    .sum::<f32>()
            };
            let weight = |token| (scale * score(token)).exp();
            let sum: f32 = (0..=row)
                .map(|token| weight(token) * cell(token, 2, at))
                .sum();
            let expected = sum / (0..=row).map(weight).sum::<f32>();
            assert!(
                (found - expected).abs() < 1e-4,
                "{found} against {expected}"
            );
        }
    }
}
