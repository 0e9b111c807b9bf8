//! The innermost loop of the int8 product, for each set of instructions.

use std::arch::x86_64::*;

use super::{Panel, RowSpan, TILE, TileSums, rows_of};
use crate::quantised::SPAN;

/// With no dot-product instruction, a general kernel spends one multiplication on the products and
/// a second on widening their 16-bit sums. Our weights are bounded so that four such sums can be
/// added before they are widened (see `quantised.rs`), which saves three multiplications in eight.
#[target_feature(enable = "avx2")]
pub(super) fn avx2(rows: &[RowSpan], panel: Panel) -> TileSums {
    let outputs: [_; TILE] = rows_of(panel.weights, rows.len());
    let ones = _mm256_set1_epi16(1);
    let mut totals = [_mm256_setzero_si256(); TILE];
    for span in 0..rows.len() {
        fetch(panel, span);
        let rows: [__m256i; SPAN / 4] = bytemuck::cast(rows[span]);
        for (total, weights) in totals.iter_mut().zip(outputs) {
            let pairs = |four: usize| {
                let weights = i32::from_ne_bytes(weights[span].as_chunks().0[four]);
                _mm256_maddubs_epi16(rows[four], _mm256_set1_epi32(weights))
            };
            let narrow = _mm256_add_epi16(
                _mm256_add_epi16(pairs(0), pairs(1)),
                _mm256_add_epi16(pairs(2), pairs(3)),
            );
            *total = _mm256_add_epi32(*total, _mm256_madd_epi16(narrow, ones));
        }
    }
    transposed(totals)
}

#[target_feature(enable = "avxvnni")]
pub(super) fn avx_vnni(rows: &[RowSpan], panel: Panel) -> TileSums {
    let outputs: [_; TILE] = rows_of(panel.weights, rows.len());
    let mut totals = [_mm256_setzero_si256(); TILE];
    for span in 0..rows.len() {
        fetch(panel, span);
        let rows: [__m256i; SPAN / 4] = bytemuck::cast(rows[span]);
        for (four, rows) in rows.into_iter().enumerate() {
            for (total, weights) in totals.iter_mut().zip(outputs) {
                let weights = i32::from_ne_bytes(weights[span].as_chunks().0[four]);
                *total = _mm256_dpbusd_avx_epi32(*total, rows, _mm256_set1_epi32(weights));
            }
        }
    }
    transposed(totals)
}

/// There are registers for several tiles, which share each load of the weights. A row has two
/// lanes of a vector, which are added at the end.
#[target_feature(enable = "avx512vnni")]
pub(super) fn avx512_vnni<const TILES: usize>(rows: &[RowSpan], panel: Panel) -> [TileSums; TILES] {
    let depth = rows.len() / TILES;
    let tiles: [_; TILES] = rows_of(rows, depth);
    let outputs: [_; TILE] = rows_of(panel.weights, depth);
    let mut totals = [[_mm512_setzero_si512(); TILE]; TILES];
    for span in 0..depth {
        fetch(panel, span);
        for eight in 0..SPAN / 8 {
            for (output, weights) in outputs.iter().enumerate() {
                let weights = i64::from_ne_bytes(weights[span].as_chunks().0[eight]);
                let weights = _mm512_set1_epi64(weights);
                for (totals, rows) in totals.iter_mut().zip(tiles) {
                    totals[output] =
                        _mm512_dpbusd_epi32(totals[output], rows[span][eight], weights);
                }
            }
        }
    }
    // A closure that borrowed `totals` would keep them out of the registers.
    let mut sums = [TileSums::default(); TILES];
    for tile in 0..TILES {
        let mut added = [_mm256_setzero_si256(); TILE];
        for (added, lanes) in added.iter_mut().zip(totals[tile]) {
            *added = _mm512_cvtepi64_epi32(_mm512_add_epi32(lanes, _mm512_srli_epi64::<32>(lanes)));
        }
        sums[tile] = transposed(added);
    }
    sums
}

/// Brings a span's part of the next panel into the cache.
#[target_feature(enable = "sse")]
#[inline]
fn fetch(panel: Panel, span: usize) {
    _mm_prefetch::<_MM_HINT_T1>(panel.ahead.wrapping_add(span * panel.step));
}

/// Turns each output's totals into each row's: first the tile's quarters, then within each.
#[target_feature(enable = "avx2")]
#[inline]
fn transposed(mut tile: [__m256i; TILE]) -> TileSums {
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
    bytemuck::cast(tile)
}
