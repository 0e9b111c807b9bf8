//! The edit tagger: one pass over a sentence says what to keep, delete, replace or insert.
//!
//! A frozen encoder gives each word its states. Most sentences are right, so a gate reads the
//! states of a low layer and lets only doubtful sentences go on to the upper layers and the head.

mod action;
mod derivation;
mod head;
mod window;

use std::path::Path;

use gramlet_nn::{Encoder, Encoding, read_tensors, softmax};
use rayon::prelude::*;
use serde::Deserialize;

pub use self::action::Action;
use self::head::Head;
pub use self::window::Window;
use super::plain::Plain;

static WEIGHTS: &[u8] = include_bytes!("../../../data/tagger.safetensors");
static LAYOUT: &str = include_str!("../../../data/tagger.json");

/// Enough subwords to keep the kernels busy, even after the gate.
const BATCH_SUBWORDS: usize = 360;
/// Less likely actions are never worth judging.
const LEAST_PROBABILITY: f32 = 0.03;

/// What `training/` wrote beside the weights.
#[derive(Deserialize)]
struct Layout {
    /// The encoder's layers that the head reads. The gate reads the first.
    layers: Vec<usize>,
    /// The labels of the head's two groups of outputs, each starting with "keep".
    change: Vec<String>,
    insert: Vec<String>,
}

/// Something that the tagger would do to a unit, or insert before it.
#[derive(Clone, Debug)]
pub struct Tagging<'a> {
    /// The unit's number in its sentence.
    pub unit: usize,
    /// Whether it concerns the gap before the unit.
    pub is_insertion: bool,
    /// What to do.
    pub action: &'a Action,
    /// The chance of this action.
    pub probability: f32,
    /// The chance that nothing needs doing here.
    pub keep: f32,
}

/// What the tagger makes of a sentence.
#[derive(Clone)]
pub struct Tagged<'a> {
    /// The gate's log-odds that its most doubtful word is wrong.
    pub doubt: f32,
    pub taggings: Vec<Tagging<'a>>,
}

/// A pretrained encoder with gramlet's own head.
pub struct EditTagger {
    encoder: Encoder,
    layers: Vec<usize>,
    gate: Head,
    head: Head,
    changes: Vec<Action>,
    insertions: Vec<Action>,
}

impl EditTagger {
    /// Opens the prepared file of the encoder that the head was trained on.
    pub fn open(encoder: &Path) -> Result<Self, gramlet_nn::Error> {
        const EMBEDDED: &str = "the embedded tagger is as training wrote it";
        let layout: Layout = serde_json::from_str(LAYOUT).expect(EMBEDDED);
        let actions = |labels: &[String]| {
            labels
                .iter()
                .map(|label| label.parse().expect(EMBEDDED))
                .collect()
        };
        let depth = *layout.layers.last().expect(EMBEDDED);
        let (encoder, (gate, head)) = rayon::join(
            || Encoder::open(encoder, depth),
            || {
                let tensors = read_tensors(WEIGHTS).expect(EMBEDDED);
                (Head::new(&tensors, "gate"), Head::new(&tensors, "head"))
            },
        );
        Ok(Self {
            encoder: encoder?,
            gate,
            head,
            changes: actions(&layout.change),
            insertions: actions(&layout.insert),
            layers: layout.layers,
        })
    }

    /// Tells this tagger from others, for the cache's key.
    pub(crate) fn fingerprint(&self) -> Vec<u8> {
        // Training changes every weight, so a sample of them will do.
        let sample = WEIGHTS.iter().step_by(1009).copied();
        self.encoder
            .fingerprint()
            .iter()
            .copied()
            .chain(sample)
            .collect()
    }

    /// The likely actions for each sentence whose doubt reaches its gate.
    pub(crate) fn tag(&self, sentences: &[Plain], gates: &[f32]) -> Vec<Tagged<'_>> {
        let cover = |(sentence, plain)| {
            Window::cover(plain, &self.encoder)
                .into_iter()
                .map(move |window| Piece { sentence, window })
        };
        let pieces: Vec<Piece> = sentences
            .par_iter()
            .enumerate()
            .flat_map_iter(cover)
            .collect();
        let batches =
            gramlet_nn::groups(&pieces, |piece| piece.window.subwords.len(), BATCH_SUBWORDS);
        let found: Vec<_> = batches
            .into_par_iter()
            .flat_map_iter(|batch| self.tag_batch(batch, gates))
            .collect();
        let mut all = vec![
            Tagged {
                doubt: f32::MIN,
                taggings: Vec::new()
            };
            sentences.len()
        ];
        for (piece, tagged) in pieces.iter().zip(found) {
            let whole = &mut all[piece.sentence];
            whole.doubt = whole.doubt.max(tagged.doubt);
            whole.taggings.extend(tagged.taggings);
        }
        all
    }

    fn tag_batch(&self, batch: &[Piece], gates: &[f32]) -> Vec<Tagged<'_>> {
        let pieces: Vec<&Piece> = batch.iter().collect();
        let mut encoding = self
            .encoder
            .start(pieces.iter().map(|piece| piece.window.subwords.as_slice()));
        let low = self.pooled(&mut encoding, self.layers[0], &pieces);
        let scores = self
            .gate
            .scores(&low, pieces.iter().map(|piece| piece.window.units()));
        let mut doubts = scores
            .as_chunks()
            .0
            .iter()
            .map(|[right, wrong]| wrong - right);
        let untagged = |piece: &Piece| Tagged {
            doubt: doubts
                .by_ref()
                .take(piece.window.units())
                .fold(f32::MIN, f32::max),
            taggings: Vec::new(),
        };
        let mut found: Vec<Tagged> = batch.iter().map(untagged).collect();
        let doubtful: Vec<bool> = batch
            .iter()
            .zip(&found)
            .map(|(piece, tagged)| tagged.doubt >= gates[piece.sentence])
            .collect();
        encoding.retain(&doubtful);
        let kept: Vec<usize> = (0..batch.len()).filter(|&index| doubtful[index]).collect();
        let pieces: Vec<&Piece> = kept.iter().map(|&index| &batch[index]).collect();
        if pieces.is_empty() {
            return found;
        }

        let by_layer: Vec<Vec<f32>> = self
            .layers
            .iter()
            .map(|&layer| self.pooled(&mut encoding, layer, &pieces))
            .collect();
        let states = side_by_side(&by_layer, self.encoder.width());
        let mut scores = self
            .head
            .scores(&states, pieces.iter().map(|piece| piece.window.units()));
        let mut rows = scores.chunks_exact_mut(self.head.outputs());
        for index in kept {
            let (window, tagged) = (&batch[index].window, &mut found[index]);
            for (unit, row) in (window.first..).zip(rows.by_ref().take(window.units())) {
                if window.owned.contains(&unit) {
                    tagged.taggings.extend(self.taggings(unit, row));
                }
            }
        }
        found
    }

    /// Each unit's state at a layer.
    fn pooled(&self, encoding: &mut Encoding, layer: usize, pieces: &[&Piece]) -> Vec<f32> {
        encoding.advance(layer);
        let mut pooled = Vec::new();
        for (piece, states) in pieces.iter().zip(encoding.states()) {
            piece.window.pool(states, self.encoder.width(), &mut pooled);
        }
        pooled
    }

    fn taggings<'a>(
        &'a self,
        unit: usize,
        scores: &mut [f32],
    ) -> impl Iterator<Item = Tagging<'a>> {
        let (changes, insertions) = scores.split_at_mut(self.changes.len());
        [
            (false, &self.changes, changes),
            (true, &self.insertions, insertions),
        ]
        .into_iter()
        .flat_map(move |(is_insertion, actions, scores)| {
            softmax(scores);
            let keep = scores[0];
            let likely = actions
                .iter()
                .zip(&*scores)
                .skip(1)
                .filter(|(_, probability)| **probability >= LEAST_PROBABILITY);
            likely.map(move |(action, &probability)| Tagging {
                unit,
                is_insertion,
                action,
                probability,
                keep,
            })
        })
    }
}

/// A window, and the sentence that it is of.
struct Piece {
    sentence: usize,
    window: Window,
}

/// Joins tables of rows of `width` into one whose rows hold theirs in turn.
pub fn side_by_side(tables: &[Vec<f32>], width: usize) -> Vec<f32> {
    let mut joined = Vec::with_capacity(tables.iter().map(Vec::len).sum());
    for start in (0..tables[0].len()).step_by(width) {
        tables
            .iter()
            .for_each(|table| joined.extend_from_slice(&table[start..start + width]));
    }
    joined
}
