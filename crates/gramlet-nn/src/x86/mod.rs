//! The int8 product on x86-64.
//!
//! The vectors run across rows of input, so the weights are read from their file as they lie. A
//! general kernel must first copy them all into an order of its own.

mod tiles;

use std::arch::x86_64::__m512i;
use std::array::from_fn;

use rayon::prelude::*;

use crate::linear::Finish;
use crate::quantised::SPAN;

/// A tile of the result is this many rows by this many outputs, and lives in registers.
const TILE: usize = 8;
/// The outputs that one thread takes at a time, so that even a few rows keep every core busy.
const SHARE: usize = 24 * TILE;

/// One span of a row's inputs, or of an output's weights.
type Span = [u8; SPAN];
/// One span of inputs for a tile's rows: a few inputs of every row, then the next few.
type RowSpan = [__m512i; SPAN / 8];
/// For each of a tile's rows, its sum for each output.
type TileSums = [[i32; TILE]; TILE];
/// The sums of a tile's rows for a share of the outputs.
type ShareSums = [[[i32; TILE]; SHARE / TILE]; TILE];

/// The weights of a tile's outputs.
#[derive(Clone, Copy)]
struct Panel<'a> {
    weights: &'a [Span],
    /// With each span, `step` more bytes from `ahead` on are fetched into the cache.
    ahead: *const i8,
    step: usize,
}

#[derive(Clone, Copy, Debug)]
enum Instructions {
    Avx512Vnni,
    AvxVnni,
    Avx2,
}

/// Having one proves that the processor has its instructions.
#[derive(Debug)]
pub(crate) struct X86 {
    instructions: Instructions,
    inputs: usize,
}

impl X86 {
    /// The kernels that can run here on rows of `inputs`, fastest first. All give the same sums.
    pub fn available(inputs: usize) -> impl Iterator<Item = Self> {
        let detected = [
            is_x86_feature_detected!("avx512vnni").then_some(Instructions::Avx512Vnni),
            is_x86_feature_detected!("avxvnni").then_some(Instructions::AvxVnni),
            is_x86_feature_detected!("avx2").then_some(Instructions::Avx2),
        ];
        let usable = detected
            .into_iter()
            .flatten()
            .filter(move |_| inputs.is_multiple_of(SPAN));
        usable.map(move |instructions| Self {
            instructions,
            inputs,
        })
    }

    /// About the fewest rows that keep the kernel busy while the next weights arrive.
    pub fn best_rows(&self) -> usize {
        match self.instructions {
            Instructions::Avx512Vnni | Instructions::AvxVnni => 6 * TILE,
            Instructions::Avx2 => 4 * TILE,
        }
    }

    /// Multiplies rows of `bytes` by `weights`, which have a row for each output. `finish` turns
    /// the sums into `result` while they are still in the cache.
    pub fn multiply(&self, bytes: &[u8], weights: &[u8], result: &mut [f32], finish: impl Finish) {
        if bytes.is_empty() {
            return;
        }
        let (depth, outputs) = (self.inputs / SPAN, weights.len() / self.inputs);
        let rows = match self.instructions {
            Instructions::Avx512Vnni => interleaved::<8>(bytes, depth),
            Instructions::AvxVnni | Instructions::Avx2 => interleaved::<4>(bytes, depth),
        };
        let mut shares = Vec::from_iter((0..outputs.div_ceil(SHARE)).map(|_| Vec::new()));
        for row in result.chunks_exact_mut(outputs) {
            for (share, part) in shares.iter_mut().zip(row.chunks_mut(SHARE)) {
                share.push(part);
            }
        }
        let weights = weights.as_chunks().0.par_chunks(SHARE * depth);
        let room = || vec![[[[0; TILE]; SHARE / TILE]; TILE]; rows.len() / depth];
        weights
            .zip(shares)
            .enumerate()
            .for_each_init(room, |sums, (share, (weights, parts))| {
                self.multiply_share(&rows, weights, sums);
                for (row, (part, sums)) in parts.into_iter().zip(sums.as_flattened()).enumerate() {
                    finish(row, share * SHARE, sums.as_flattened(), part);
                }
            });
    }

    fn multiply_share(&self, rows: &[RowSpan], weights: &[Span], sums: &mut [ShareSums]) {
        let depth = self.inputs / SPAN;
        let together = match self.instructions {
            Instructions::Avx512Vnni => 3,
            Instructions::AvxVnni | Instructions::Avx2 => 1,
        };
        // Each turn fetches its part of the next panel, so that none waits for memory.
        let step = (TILE * SPAN).div_ceil(sums.len().div_ceil(together));
        for (number, weights) in weights.chunks(TILE * depth).enumerate() {
            let mut panel = Panel {
                weights,
                ahead: weights.as_ptr_range().end.cast(),
                step,
            };
            for (rows, sums) in rows.chunks(together * depth).zip(sums.chunks_mut(together)) {
                // SAFETY: `std::arch` demands that the processor has the instructions, which
                // `available` has checked.
                #[allow(unsafe_code)]
                let tiles: &[TileSums] = unsafe {
                    match (self.instructions, sums.len()) {
                        (Instructions::Avx512Vnni, 3) => &tiles::avx512_vnni::<3>(rows, panel),
                        (Instructions::Avx512Vnni, 2) => &tiles::avx512_vnni::<2>(rows, panel),
                        (Instructions::Avx512Vnni, _) => &tiles::avx512_vnni::<1>(rows, panel),
                        (Instructions::AvxVnni, _) => &[tiles::avx_vnni(rows, panel)],
                        (Instructions::Avx2, _) => &[tiles::avx2(rows, panel)],
                    }
                };
                for (row, totals) in sums.as_flattened_mut().iter_mut().zip(tiles.as_flattened()) {
                    row[number] = *totals;
                }
                panel.ahead = panel.ahead.wrapping_add(step * depth);
            }
        }
    }
}

/// Lays each tile's rows side by side, `RUN` inputs at a time.
fn interleaved<const RUN: usize>(bytes: &[u8], depth: usize) -> Vec<RowSpan> {
    let tiles = bytes.as_chunks::<SPAN>().0.chunks(TILE * depth);
    let mut spans = Vec::with_capacity(tiles.len() * depth);
    for tile in tiles {
        let rows: [_; TILE] = rows_of(tile, depth);
        spans.extend((0..depth).map(|span| -> RowSpan {
            let mut laid = [0; TILE * SPAN];
            for (place, run) in laid.as_chunks_mut::<RUN>().0.iter_mut().enumerate() {
                *run = rows[place % TILE][span].as_chunks().0[place / TILE];
            }
            bytemuck::cast(laid)
        }));
    }
    spans
}

/// A matrix's rows. Where there are too few, the last stands in for the rest.
#[inline(always)]
fn rows_of<T, const ROWS: usize>(matrix: &[T], width: usize) -> [&[T]; ROWS] {
    from_fn(|row| &matrix[(row * width).min(matrix.len() - width)..][..width])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::linear::tests::{as_floats, plain_product};
    use crate::quantised::Quantised;
    use crate::weights::Tensor;

    #[test]
    fn each_kernel_is_exact_for_any_number_of_the_worst_rows() {
        let (inputs, outputs) = (64, SHARE + 21);
        let mut random = fastrand::Rng::with_seed(2);
        let mut draw = |count| (0..count).map(|_| random.f32() - 0.3).collect::<Vec<_>>();
        let tensor = Tensor {
            shape: vec![outputs, inputs],
            values: draw(outputs * inputs),
        };
        let weights = Quantised::new(&tensor, &draw(outputs), &draw(9 * inputs)).weights;
        // For each output, the rows that drive its sums farthest up and down.
        let extreme = |is_up| {
            weights
                .iter()
                .map(move |&weight| 255 * u8::from((weight > 0) == is_up))
        };
        let bytes: Vec<u8> = extreme(true).chain(extreme(false)).collect();
        let expected = plain_product(&bytes, &weights, inputs);

        let kernels = Vec::from_iter(X86::available(inputs));
        assert_eq!(kernels.is_empty(), !is_x86_feature_detected!("avx2"));
        for kernel in kernels {
            for rows in (0..=4 * TILE).chain([2 * outputs]) {
                let mut result = vec![0.0; rows * outputs];
                kernel.multiply(
                    &bytes[..rows * inputs],
                    bytemuck::cast_slice(&weights),
                    &mut result,
                    as_floats,
                );
                assert_eq!(result, expected[..result.len()], "{kernel:?}, {rows} rows");
            }
        }
    }
}
