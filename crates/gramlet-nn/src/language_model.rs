//! Scores sentences, whichever way the model reads them.

use std::path::Path;

use rayon::prelude::*;

use crate::Error;
use crate::batch::BATCH_ROWS;
use crate::checkpoint::Checkpoint;
use crate::config::Family;
use crate::masked::MaskedInputs;
use crate::output::{Output, Prediction};
use crate::prefix_tree::PrefixTree;
use crate::prepared::Prepared;
use crate::subwords::Subwords;
use crate::transformer::Transformer;
use crate::weights::Weights;

/// A vocabulary made by merging pairs lists its tokens roughly by frequency, and this many of them
/// hold nearly all the probability.
const COMMON_TOKENS: usize = 12_288;

/// A pretrained model that says how likely a text is.
pub struct LanguageModel {
    pub(crate) subwords: Subwords,
    pub(crate) transformer: Transformer,
    output: Output,
    family: Family,
    fingerprint: Vec<u8>,
}

impl LanguageModel {
    /// Opens a file that [`prepare`](crate::prepare) wrote, for the int8 path.
    pub fn open(prepared: &Path) -> Result<Self, Error> {
        let weights = Prepared::open(prepared)?;
        Self::load(&weights, weights.config().vocabulary, weights.fingerprint())
    }

    /// Opens a prepared file for [`gains`](Self::gains). A left-to-right model then weighs each
    /// token against the common tokens alone. That saves a quarter of the work, and the error
    /// mostly cancels between two wordings.
    pub fn open_for_comparing(prepared: &Path) -> Result<Self, Error> {
        let weights = Prepared::open(prepared)?;
        let config = weights.config();
        let tokens = if config.is_causal() {
            COMMON_TOKENS
        } else {
            config.vocabulary
        };
        Self::load(
            &weights,
            tokens,
            [b"common".to_vec(), weights.fingerprint()].concat(),
        )
    }

    /// Opens a checkpoint's folder, for the f32 path.
    pub fn exact(folder: &Path) -> Result<Self, Error> {
        let weights = Checkpoint::open(folder)?;
        Self::load(
            &weights,
            weights.config().vocabulary,
            folder.as_os_str().as_encoded_bytes().to_vec(),
        )
    }

    fn load(weights: &dyn Weights, tokens: usize, fingerprint: Vec<u8>) -> Result<Self, Error> {
        let (subwords, (transformer, output)) = rayon::join(
            || weights.subwords(),
            || {
                rayon::join(
                    || Transformer::load(weights, weights.config().layers),
                    || Output::load(weights, tokens),
                )
            },
        );
        Ok(Self {
            subwords: subwords?,
            transformer: transformer?,
            output: output?,
            family: weights.config().family,
            fingerprint,
        })
    }

    /// Tells this model from others, for a cache's key.
    pub fn fingerprint(&self) -> &[u8] {
        &self.fingerprint
    }

    /// Its architecture.
    pub fn family(&self) -> Family {
        self.family
    }

    /// Each sentence's natural log-probability, summed over its tokens. A masked model masks each
    /// in turn. A sentence longer than the model's window is scored in overlapping windows.
    pub fn score(&self, sentences: &[&str]) -> Vec<f32> {
        let sentences: Vec<Vec<u32>> = sentences
            .par_iter()
            .map(|text| self.subwords.ids(text))
            .collect();
        // A long sentence is dealt out in pieces, so that memory stays bounded.
        let pieces: Vec<(usize, std::ops::Range<usize>)> = sentences
            .iter()
            .enumerate()
            .flat_map(|(index, tokens)| {
                let step = self.subwords.capacity();
                (0..tokens.len())
                    .step_by(step)
                    .map(move |start| (index, start..tokens.len().min(start + step)))
            })
            .collect();
        let sums: Vec<f32> = groups(&pieces, |(_, places)| places.len(), BATCH_ROWS)
            .into_par_iter()
            .flat_map_iter(|group| {
                let mut reader = Reader::new(self, self.subwords.capacity());
                let questions: Vec<Vec<Question>> = group
                    .iter()
                    .map(|(index, places)| {
                        places
                            .clone()
                            .map(|place| reader.ask(&sentences[*index], place))
                            .collect()
                    })
                    .collect();
                reader.run();
                questions.into_iter().map(move |questions| {
                    questions
                        .into_iter()
                        .map(|question| reader.answer(question))
                        .sum()
                })
            })
            .collect();
        let mut scores = vec![0.0; sentences.len()];
        for ((index, _), sum) in pieces.iter().zip(sums) {
            scores[*index] += sum;
        }
        scores
    }

    /// Ranks `words` for the blank between `before` and `after`, by the whole sentence's score.
    pub fn fill(&self, before: &str, after: &str, words: &[String]) -> Vec<(String, f32)> {
        let sentences: Vec<String> = words
            .iter()
            .map(|word| format!("{before}{word}{after}"))
            .collect();
        let scores = self.score(&sentences.iter().map(String::as_str).collect::<Vec<_>>());
        let mut ranked: Vec<(String, f32)> = words.iter().cloned().zip(scores).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked
    }

    /// The `count` one-token words that the model first thinks of for a blank, to give to
    /// [`fill`](Self::fill). A left-to-right model does not see `after` here, so ask for plenty.
    pub fn guesses(&self, before: &str, after: &str, count: usize) -> Vec<String> {
        let mut tokens = self.subwords.ids(before.trim_end());
        let place = tokens.len();
        tokens.push(self.subwords.start());
        tokens.extend(self.subwords.ids(after));
        let mut reader = Reader::new(self, self.subwords.capacity());
        let question = reader.ask(&tokens, place);
        reader.run();
        let space = if place == 0 { "" } else { " " };
        let ranking = self.output.ranking(
            reader.prediction(question),
            &self.transformer.embedding.tokens,
        );
        ranking
            .into_iter()
            .filter_map(|token| Some((token, self.subwords.text(token)?)))
            .filter(|(_, word)| !word.is_empty() && word.chars().all(char::is_alphabetic))
            .filter(|(token, word)| self.subwords.ids(&format!("{space}{word}")) == [*token])
            .map(|(_, word)| word)
            .take(count)
            .collect()
    }

    pub(crate) fn predict(&self, states: Vec<f32>) -> Vec<Prediction> {
        self.output
            .predict(states, &self.transformer.embedding.tokens)
    }
}

/// Cuts `items` into runs whose sizes add up to about `limit`.
pub fn groups<T>(items: &[T], size: impl Fn(&T) -> usize, limit: usize) -> Vec<&[T]> {
    let mut filled = 0;
    let is_full = |item: &T| {
        filled += size(item);
        let full = filled >= limit;
        if full {
            filled = 0;
        }
        full
    };
    items.split_inclusive(is_full).collect()
}

/// How likely one token of a sequence is.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    context: u32,
    token: u32,
}

/// Gathers questions, and answers them in batches.
pub(crate) struct Reader<'a> {
    model: &'a LanguageModel,
    window: usize,
    contexts: Contexts<'a>,
}

enum Contexts<'a> {
    Causal(Box<PrefixTree<'a>>),
    Masked(MaskedInputs<'a>),
}

impl<'a> Reader<'a> {
    /// A reader that shows the model at most `window` tokens at once.
    pub fn new(model: &'a LanguageModel, window: usize) -> Self {
        let contexts = match model.subwords.mask() {
            Some(mask) => Contexts::Masked(MaskedInputs::new(model, mask)),
            None => Contexts::Causal(Box::new(PrefixTree::new(model))),
        };
        Self {
            model,
            window: window.min(model.subwords.capacity()),
            contexts,
        }
    }

    pub fn ask(&mut self, tokens: &[u32], place: usize) -> Question {
        let half = self.window / 2;
        let context = match &mut self.contexts {
            Contexts::Causal(tree) => {
                // The window moves half its length at a time, so that neighbours share a prefix.
                let start = (place + 1)
                    .saturating_sub(self.window)
                    .next_multiple_of(half);
                tree.ask(&tokens[start..place])
            }
            Contexts::Masked(inputs) => {
                let start = place
                    .saturating_sub(half)
                    .min(tokens.len().saturating_sub(self.window));
                inputs.add(
                    &tokens[start..tokens.len().min(start + self.window)],
                    place - start,
                )
            }
        };
        Question {
            context,
            token: tokens[place],
        }
    }

    pub fn run(&mut self) {
        match &mut self.contexts {
            Contexts::Causal(tree) => tree.run(),
            Contexts::Masked(inputs) => inputs.run(),
        }
    }

    fn prediction(&self, question: Question) -> &Prediction {
        match &self.contexts {
            Contexts::Causal(tree) => tree.prediction(question.context),
            Contexts::Masked(inputs) => inputs.prediction(question.context),
        }
    }

    /// The log-probability that was asked for before the last run.
    pub fn answer(&self, question: Question) -> f32 {
        let tokens = &self.model.transformer.embedding.tokens;
        self.model
            .output
            .log_probability(self.prediction(question), question.token, tokens)
    }
}
