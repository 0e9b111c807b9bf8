//! Turns a checkpoint into a prepared file, a layer at a time so that it takes little memory.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;

use half::f16;
use half::vec::HalfFloatVecExt;
use rayon::prelude::*;

use crate::Error;
use crate::attention::Memory;
use crate::batch::Batch;
use crate::checkpoint::Checkpoint;
use crate::layer::Layer;
use crate::math::add_scaled;
use crate::output::Readout;
use crate::prepared::{COMMON_ROW, CONFIG, OUTPUT_BIAS, TOKENIZER, Writer};
use crate::quantised::Quantised;
use crate::transformer::Embedding;
use crate::weights::{LinearName, NormName, TableName, Weights, key, output_slices};

/// Varied sentences, on which the usual size of every channel is measured.
const CALIBRATION_TEXT: &str = include_str!("calibration.txt");

const UNPOISONED: &str = "a panic while sampling ends the preparation";

/// Writes the checkpoint in `folder` to `destination` with int8 weights.
///
/// An open model reads from its file, and an interrupted call leaves one that fails to open. So to
/// replace a file, write to a temporary name and rename.
pub fn prepare(folder: &Path, destination: &Path) -> Result<(), Error> {
    let checkpoint = Checkpoint::open(folder)?;
    let config = checkpoint.config();
    let subwords = checkpoint.subwords()?;
    let mut batch = Batch::default();
    for line in CALIBRATION_TEXT.lines() {
        let mut tokens = subwords.ids(line);
        tokens.truncate(subwords.capacity());
        batch.push_sequence(&subwords.marked(&tokens), config.is_causal());
    }
    let mut states = Embedding::load(&checkpoint)?.embed(&batch);

    let mut writer = Writer::create(destination)?;
    copy_unquantised(&checkpoint, &mut writer)?;

    let mut samples = Samples {
        batch: &batch,
        inputs: Mutex::default(),
    };
    for index in 0..config.layers {
        let layer = Layer::load(&checkpoint, index)?;
        layer.apply(
            &mut states,
            &batch,
            &mut Memory::default(),
            |name, first_row, input| samples.keep(name, first_row, input),
        );
        samples.quantise(&checkpoint, &mut writer, None)?;
    }
    Readout::load(&checkpoint)?.apply(&mut states, |name, input| samples.keep(name, 0, input));
    samples.quantise(&checkpoint, &mut writer, None)?;
    for slice in output_slices(config) {
        samples.keep(LinearName::Output(slice), 0, &states);
    }
    // What all tokens' rows share moves their scores together by tens of nats, and would take up
    // most of the few bits.
    let common_row = checkpoint.output_mean()?;
    writer.part(COMMON_ROW, &common_row)?;
    samples.quantise(&checkpoint, &mut writer, Some(&common_row))?;
    writer.finish()
}

fn copy_unquantised(checkpoint: &Checkpoint, writer: &mut Writer) -> Result<(), Error> {
    let config = checkpoint.config();
    for name in [CONFIG, TOKENIZER] {
        writer.part(name, &checkpoint.file(name)?)?;
    }
    writer.part(OUTPUT_BIAS, &checkpoint.output_bias()?)?;
    let untied = (!config.tied).then_some(TableName::Output);
    for name in [TableName::Tokens, TableName::Positions]
        .into_iter()
        .chain(untied)
    {
        writer.part(
            &key("table", name),
            &Vec::<f16>::from_f32_slice(&checkpoint.table_values(name)?),
        )?;
    }
    let layer_norms = (0..config.layers)
        .flat_map(|layer| [NormName::Attention(layer), NormName::FeedForward(layer)]);
    for name in layer_norms
        .chain(Embedding::norm_name(config))
        .chain(Readout::norm_name(config))
    {
        writer.norm(name, checkpoint.norm(name)?)?;
    }
    Ok(())
}

/// What some layers were given while the calibration text went through them.
struct Samples<'a> {
    batch: &'a Batch,
    /// Each layer's blocks of rows, by their first row.
    inputs: Mutex<BTreeMap<LinearName, BTreeMap<usize, Vec<f32>>>>,
}

impl Samples<'_> {
    fn keep(&self, name: LinearName, first_row: usize, input: &[f32]) {
        let mut inputs = self.inputs.lock().expect(UNPOISONED);
        inputs
            .entry(name)
            .or_default()
            .insert(first_row, input.to_vec());
    }

    /// A sequence's first row is left out: its values are huge, and like no other row's.
    fn later_rows(&self, blocks: BTreeMap<usize, Vec<f32>>) -> Vec<f32> {
        let input: Vec<f32> = blocks.into_values().flatten().collect();
        let rows = input
            .chunks_exact(input.len() / self.batch.len())
            .zip(self.batch.positions());
        let later_rows = rows
            .filter(|(_, position)| *position > 0)
            .flat_map(|(row, _)| row);
        later_rows.copied().collect()
    }

    /// Writes the layers seen so far, with `common_row` taken out of every output's weights.
    fn quantise(
        &mut self,
        checkpoint: &Checkpoint,
        writer: &mut Writer,
        common_row: Option<&[f32]>,
    ) -> Result<(), Error> {
        let inputs = std::mem::take(self.inputs.get_mut().expect(UNPOISONED));
        let layers: Result<Vec<_>, Error> = inputs
            .into_par_iter()
            .map(|(name, blocks)| {
                let samples = self.later_rows(blocks);
                let (mut weights, bias) = checkpoint.linear_values(name)?;
                if let Some(common) = common_row {
                    weights
                        .values
                        .chunks_exact_mut(common.len())
                        .for_each(|row| add_scaled(row, -1.0, common));
                }
                Ok((name, Quantised::new(&weights, &bias, &samples)))
            })
            .collect();
        layers?
            .into_iter()
            .try_for_each(|(name, layer)| writer.linear(name, layer))
    }
}
