//! The parts of a model, by names that all families share.

use std::fs::File;
use std::ops::Range;
use std::{fmt, io};

use half::f16;
use half::slice::HalfFloatSliceExt;
use memmap2::{Mmap, MmapOptions};

use crate::Error;
use crate::config::Config;
use crate::linear::Linear;
use crate::math::Norm;
use crate::subwords::Subwords;

/// The output layer is cut into slices of this many tokens.
pub(crate) const OUTPUT_SLICE: usize = 4096;

/// An array of numbers, last axis innermost.
pub struct Tensor {
    /// The length of each axis.
    pub shape: Vec<usize>,
    /// The numbers.
    pub values: Vec<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum LinearName {
    QueryKeyValue(usize),
    AttentionOutput(usize),
    Expand(usize),
    Contract(usize),
    /// A masked model's step between its last layer and its output layer.
    Transform,
    /// A slice of the output layer.
    Output(usize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum NormName {
    Embedding,
    Attention(usize),
    FeedForward(usize),
    Final,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum TableName {
    Tokens,
    Positions,
    /// The output layer's rows, where they differ from the tokens'.
    Output,
}

/// A stable name for a part in a prepared file.
pub(crate) fn key(kind: &str, name: impl fmt::Debug) -> String {
    format!("{kind}.{name:?}")
}

impl LinearName {
    /// Outputs and inputs.
    pub fn shape(self, config: &Config) -> [usize; 2] {
        let width = config.width;
        match self {
            Self::QueryKeyValue(_) => [3 * width, width],
            Self::AttentionOutput(_) | Self::Transform => [width, width],
            Self::Expand(_) => [config.inner_width(), width],
            Self::Contract(_) => [width, config.inner_width()],
            Self::Output(slice) => [output_tokens(slice, config).len(), width],
        }
    }
}

pub(crate) fn output_slices(config: &Config) -> Range<usize> {
    0..config.vocabulary.div_ceil(OUTPUT_SLICE)
}

pub(crate) fn output_tokens(slice: usize, config: &Config) -> Range<usize> {
    slice * OUTPUT_SLICE..config.vocabulary.min((slice + 1) * OUTPUT_SLICE)
}

/// Where a model's parts come from: a checkpoint, or a prepared file.
pub(crate) trait Weights: Sync {
    fn config(&self) -> &Config;
    fn subwords(&self) -> Result<Subwords, Error>;
    fn linear(&self, name: LinearName) -> Result<Linear, Error>;
    fn norm(&self, name: NormName) -> Result<Norm, Error>;
    fn table(&self, name: TableName) -> Result<Table, Error>;
    /// What the output layer adds to each token's score.
    fn output_bias(&self) -> Result<Vec<f32>, Error>;
    /// What was taken out of every row of the output layer's slices.
    fn common_row(&self) -> Result<Vec<f32>, Error>;
}

/// Embeddings, a row for each token or position.
pub(crate) enum Table {
    Float(Vec<f32>),
    Half(Mmap),
}

impl Table {
    pub fn copy_row(&self, index: usize, row: &mut [f32]) {
        let range = index * row.len()..(index + 1) * row.len();
        match self {
            Self::Float(values) => row.copy_from_slice(&values[range]),
            Self::Half(bytes) => {
                bytemuck::cast_slice::<u8, f16>(bytes)[range].convert_to_f32_slice(row)
            }
        }
    }
}

/// Maps a part of a file, so that its pages are given back as soon as that part is done with.
pub(crate) fn map(file: &File, range: Range<usize>) -> io::Result<Mmap> {
    let mut options = MmapOptions::new();
    options.offset(range.start as u64).len(range.len());
    // SAFETY: memmap2 demands that nobody changes the file while it is mapped. Model files are
    // replaced by renaming, never rewritten.
    #[allow(unsafe_code)]
    unsafe {
        options.map(file)
    }
}
