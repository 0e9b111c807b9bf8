//! A masked model's lower layers, used for the states that they give each subword.

use std::path::Path;

use crate::Error;
use crate::batch::Batch;
use crate::prepared::Prepared;
use crate::subwords::{Subword, Subwords};
use crate::transformer::Transformer;
use crate::weights::Weights;

/// Gives every subword of a text a vector that reflects its context.
pub struct Encoder {
    subwords: Subwords,
    transformer: Transformer,
    fingerprint: Vec<u8>,
}

impl Encoder {
    /// Opens the first `depth` layers of a file that [`prepare`](crate::prepare) wrote.
    pub fn open(prepared: &Path, depth: usize) -> Result<Self, Error> {
        let weights = Prepared::open(prepared)?;
        if weights.config().is_causal() || weights.config().layers < depth {
            return Err(Error::unusable(
                prepared,
                format!("it is not an encoder of {depth} layers"),
            ));
        }
        let (subwords, transformer) =
            rayon::join(|| weights.subwords(), || Transformer::load(&weights, depth));
        Ok(Self {
            subwords: subwords?,
            transformer: transformer?,
            fingerprint: weights.fingerprint(),
        })
    }

    /// Tells this encoder from others, for a cache's key.
    pub fn fingerprint(&self) -> &[u8] {
        &self.fingerprint
    }

    /// The length of a state.
    pub fn width(&self) -> usize {
        self.transformer.width
    }

    /// The most subwords in one sequence.
    pub fn capacity(&self) -> usize {
        self.subwords.capacity()
    }

    /// Cuts a text into subwords.
    pub fn split(&self, text: &str) -> Vec<Subword> {
        self.subwords.split(text)
    }

    /// Embeds sequences of subwords, none longer than [`capacity`](Self::capacity).
    pub fn start<'a>(&self, sequences: impl IntoIterator<Item = &'a [u32]>) -> Encoding<'_> {
        let mut encoding = Encoding {
            transformer: &self.transformer,
            sequences: sequences
                .into_iter()
                .map(|ids| self.subwords.marked(ids))
                .collect(),
            states: Vec::new(),
            depth: 0,
        };
        encoding.states = self.transformer.embedding.embed(&encoding.batch());
        encoding
    }
}

/// Sequences on their way up through the layers.
pub struct Encoding<'a> {
    transformer: &'a Transformer,
    sequences: Vec<Vec<u32>>,
    states: Vec<f32>,
    depth: usize,
}

impl Encoding<'_> {
    fn batch(&self) -> Batch {
        let mut batch = Batch::default();
        self.sequences
            .iter()
            .for_each(|sequence| batch.push_sequence(sequence, false));
        batch
    }

    /// Goes on until `depth` layers are done.
    pub fn advance(&mut self, depth: usize) {
        let batch = self.batch();
        self.transformer
            .advance(&mut self.states, &batch, self.depth..depth);
        self.depth = depth;
    }

    /// Each sequence's states: a row for the start marker, each subword, and the end marker.
    pub fn states(&self) -> impl Iterator<Item = &[f32]> {
        let mut rest = self.states.as_slice();
        self.sequences.iter().map(move |sequence| {
            let (states, later) = rest.split_at(sequence.len() * self.transformer.width);
            rest = later;
            states
        })
    }

    /// Drops the sequences whose entry in `keep` is false.
    pub fn retain(&mut self, keep: &[bool]) {
        let kept: Vec<&[f32]> = self
            .states()
            .zip(keep)
            .filter(|(_, keep)| **keep)
            .map(|(states, _)| states)
            .collect();
        self.states = kept.concat();
        let mut keep = keep.iter();
        self.sequences.retain(|_| keep.next() == Some(&true));
    }
}
