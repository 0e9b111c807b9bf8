//! The int8 product for x86 processors that have AVX2 but no dot-product instruction.
//!
//! There, a general kernel spends one multiplication on the products and a second on widening
//! their 16-bit sums. Our weights are bounded so that four such sums can be added before they are
//! widened (see `quantised.rs`), which saves three multiplications in eight.
//!
//! The vectors run across rows of input, so the weights are read from their file as they lie.

use std::arch::x86_64::*;
use std::array::from_fn;

use rayon::prelude::*;

use crate::linear::Finish;
use crate::quantised::SPAN;

/// A tile of the result is this many rows by this many outputs, and lives in registers.
const TILE: usize = 8;
/// The outputs that one thread takes at a time, so that even a few rows keep every core busy.
const SHARE: usize = 24 * TILE;

/// One span of inputs for a tile's rows: four vectors, each with four inputs of every row.
type RowSpan = [__m256i; SPAN / 4];
/// One span of a row's inputs, or of an output's weights.
type Fours = [[u8; 4]; SPAN / 4];

/// The sums of a tile's rows for a share of the outputs.
type ShareSums = [[[i32; TILE]; SHARE / TILE]; TILE];

/// Having one proves that the processor has AVX2.
pub(crate) struct Avx2 {
    inputs: usize,
}

impl Avx2 {
    /// The kernel for rows of `inputs`, if it can run on them here.
    pub fn new(inputs: usize) -> Option<Self> {
        (is_x86_feature_detected!("avx2") && inputs.is_multiple_of(SPAN)).then_some(Self { inputs })
    }

    /// Multiplies rows of `bytes` by `weights`, which have a row for each output. `finish` turns
    /// the sums into `result` while they are still in the cache.
    pub fn multiply(&self, bytes: &[u8], weights: &[u8], result: &mut [f32], finish: impl Finish) {
        if bytes.is_empty() {
            return;
        }
        let (depth, outputs) = (self.inputs / SPAN, weights.len() / self.inputs);
        let rows = self.interleaved(bytes);
        let mut shares = Vec::from_iter((0..outputs.div_ceil(SHARE)).map(|_| Vec::new()));
        for row in result.chunks_exact_mut(outputs) {
            for (share, part) in shares.iter_mut().zip(row.chunks_mut(SHARE)) {
                share.push(part);
            }
        }
        let weights = bytemuck::cast_slice(weights).par_chunks(SHARE * depth);
        let room = || vec![[[[0; TILE]; SHARE / TILE]; TILE]; rows.len() / depth];
        weights
            .zip(shares)
            .enumerate()
            .for_each_init(room, |sums, (share, (weights, parts))| {
                // SAFETY: `std::arch` demands that the processor has AVX2, which `new` has checked.
                #[allow(unsafe_code)]
                unsafe {
                    multiply_share(&rows, weights, sums);
                }
                for (row, (part, sums)) in parts.into_iter().zip(sums.as_flattened()).enumerate() {
                    finish(row, share * SHARE, sums.as_flattened(), part);
                }
            });
    }

    fn interleaved(&self, bytes: &[u8]) -> Vec<RowSpan> {
        let depth = self.inputs / SPAN;
        let mut spans = Vec::with_capacity(bytes.len().div_ceil(TILE * self.inputs) * depth);
        for tile in bytes.chunks(TILE * self.inputs) {
            let rows: [&[Fours]; TILE] = rows_of(bytemuck::cast_slice(tile), depth);
            let span =
                |span: usize| from_fn(|four| bytemuck::cast(rows.map(|row| row[span][four])));
            spans.extend((0..depth).map(span));
        }
        spans
    }
}

/// A tile's rows. Where there are too few, the last stands in for the rest.
#[inline(always)]
fn rows_of<T>(tile: &[T], width: usize) -> [&[T]; TILE] {
    from_fn(|row| &tile[(row * width).min(tile.len() - width)..][..width])
}

#[target_feature(enable = "avx2")]
fn multiply_share(rows: &[RowSpan], weights: &[Fours], sums: &mut [ShareSums]) {
    let depth = rows.len() / sums.len();
    for (number, panel) in weights.chunks(TILE * depth).enumerate() {
        // Each tile fetches its part of the next panel, so that none waits for memory.
        let mut ahead = panel.as_ptr_range().end.cast::<i8>();
        let step = (TILE * SPAN).div_ceil(sums.len());
        for (rows, sums) in rows.chunks_exact(depth).zip(&mut *sums) {
            for (row, totals) in sums
                .iter_mut()
                .zip(transposed(tile(rows, panel, ahead, step)))
            {
                row[number] = bytemuck::cast(totals);
            }
            ahead = ahead.wrapping_add(step * depth);
        }
    }
}

/// For each of a panel's outputs, its total in every row. With each span it fetches `step` more
/// bytes from `ahead` into the cache.
#[target_feature(enable = "avx2")]
#[inline]
fn tile(rows: &[RowSpan], panel: &[Fours], ahead: *const i8, step: usize) -> [__m256i; TILE] {
    let outputs = rows_of(panel, rows.len());
    let ones = _mm256_set1_epi16(1);
    let mut totals = [_mm256_setzero_si256(); TILE];
    for span in 0..rows.len() {
        _mm_prefetch::<_MM_HINT_T1>(ahead.wrapping_add(span * step));
        for (total, weights) in totals.iter_mut().zip(outputs) {
            let pairs = |four: usize| {
                let weights = i32::from_ne_bytes(weights[span][four]);
                _mm256_maddubs_epi16(rows[span][four], _mm256_set1_epi32(weights))
            };
            let narrow = _mm256_add_epi16(
                _mm256_add_epi16(pairs(0), pairs(1)),
                _mm256_add_epi16(pairs(2), pairs(3)),
            );
            *total = _mm256_add_epi32(*total, _mm256_madd_epi16(narrow, ones));
        }
    }
    totals
}

/// Turns a tile's rows into columns: first its quarters, then within each.
#[target_feature(enable = "avx2")]
#[inline]
fn transposed(tile: [__m256i; TILE]) -> [__m256i; TILE] {
    let mut tile = tile;
    for half in 0..TILE / 2 {
        let (a, b) = (tile[half], tile[half + TILE / 2]);
        tile[half] = _mm256_permute2x128_si256::<0x20>(a, b);
        tile[half + TILE / 2] = _mm256_permute2x128_si256::<0x31>(a, b);
    }
    for four in tile.as_chunks_mut::<4>().0 {
        for _ in 0..2 {
            let [a, b, c, d] = *four;
            *four = [
                _mm256_unpacklo_epi32(a, c),
                _mm256_unpackhi_epi32(a, c),
                _mm256_unpacklo_epi32(b, d),
                _mm256_unpackhi_epi32(b, d),
            ];
        }
    }
    tile
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::quantised::Quantised;
    use crate::weights::Tensor;

    #[test]
    fn the_product_is_exact_even_on_the_worst_rows() {
        let (inputs, outputs) = (64, SHARE + 21);
        let mut random = fastrand::Rng::with_seed(2);
        let mut draw = |count| (0..count).map(|_| random.f32() - 0.3).collect::<Vec<_>>();
        let tensor = Tensor {
            shape: vec![outputs, inputs],
            values: draw(outputs * inputs),
        };
        let weights = Quantised::new(&tensor, &draw(outputs), &draw(9 * inputs)).weights;
        let Some(kernel) = Avx2::new(inputs) else {
            return assert!(!is_x86_feature_detected!("avx2"));
        };
        // For each output, the rows that drive its sums farthest up and down.
        let extreme = |is_up| {
            weights
                .iter()
                .map(move |&weight| 255 * u8::from((weight > 0) == is_up))
        };
        let bytes: Vec<u8> = extreme(true).chain(extreme(false)).collect();

        let mut result = vec![0.0; 2 * outputs * outputs];
        kernel.multiply(
            &bytes,
            bytemuck::cast_slice(&weights),
            &mut result,
            crate::linear::tests::as_floats,
        );
        for (cell, found) in result.into_iter().enumerate() {
            let row = &bytes[cell / outputs * inputs..][..inputs];
            let terms = row.iter().zip(&weights[cell % outputs * inputs..]);
            let products = terms.map(|(&byte, &weight)| i32::from(byte) * i32::from(weight));
            assert_eq!(found, products.sum::<i32>() as f32);
        }
    }
}
