//! Cuts text into a model's subwords.

use std::ops::Range;

use tokenizers::models::bpe::BPE;
use tokenizers::{
    DecoderWrapper, NormalizerWrapper, PostProcessorWrapper, PreTokenizerWrapper, Tokenizer,
    TokenizerImpl,
};

use crate::config::{Config, Family};

/// A piece of a text, as a model knows it.
#[derive(Clone, Debug)]
pub struct Subword {
    /// Its number in the model's vocabulary.
    pub id: u32,
    /// Its bytes in the text, which may take in the space before it.
    pub span: Range<usize>,
}

/// Naming the kind of model spares the parser a tree of the whole vocabulary, and half its time.
type Merging = TokenizerImpl<
    BPE,
    NormalizerWrapper,
    PreTokenizerWrapper,
    PostProcessorWrapper,
    DecoderWrapper,
>;

pub(crate) struct Subwords {
    tokenizer: Tokenizer,
    start: u32,
    /// A masked model's closing marker and mask.
    end_and_mask: Option<(u32, u32)>,
    capacity: usize,
}

impl Subwords {
    pub fn new(json: &[u8], config: &Config) -> Result<Self, String> {
        let describe = |error: tokenizers::Error| format!("tokenizer.json: {error}");
        let parsed = match config.family {
            Family::Bert => Tokenizer::from_bytes(json),
            _ => Merging::from_bytes(json).map(Tokenizer::from),
        };
        let mut tokenizer = parsed.map_err(describe)?;
        tokenizer
            .with_truncation(None)
            .map_err(describe)?
            .with_padding(None);
        // A writer's "[MASK]" is text like any other.
        tokenizer.set_encode_special_tokens(true);
        // Characters that no vocabulary has, so that a missing unknown token shows now.
        tokenizer
            .encode_fast("\u{10FFFD} \u{13000}", false)
            .map_err(describe)?;
        let added = tokenizer
            .get_added_tokens_decoder()
            .into_keys()
            .map(|id| id as usize + 1);
        if added
            .chain([tokenizer.get_vocab_size(false)])
            .any(|size| size > config.vocabulary)
        {
            return Err("tokenizer.json has more tokens than the model".into());
        }

        let id = |token| {
            tokenizer
                .token_to_id(token)
                .ok_or(format!("tokenizer.json lacks {token}"))
        };
        let (start, end_and_mask) = match config.family {
            Family::Gpt2 => (id("<|endoftext|>")?, None),
            // GPT-1 has no marker, and reads a sentence as following another.
            Family::Gpt1 => (id(".</w>")?, None),
            Family::Bert => (id("[CLS]")?, Some((id("[SEP]")?, id("[MASK]")?))),
            Family::Roberta => (id("<s>")?, Some((id("</s>")?, id("<mask>")?))),
        };
        let capacity = config.window() - 1 - usize::from(end_and_mask.is_some());
        Ok(Self {
            tokenizer,
            start,
            end_and_mask,
            capacity,
        })
    }

    pub fn ids(&self, text: &str) -> Vec<u32> {
        let encoding = self.tokenizer.encode_fast(text, false);
        encoding
            .expect("the tokenizer took unknown characters when it was loaded")
            .get_ids()
            .to_vec()
    }

    pub fn split(&self, text: &str) -> Vec<Subword> {
        let encoding = self.tokenizer.encode(text, false);
        let encoding = encoding.expect("the tokenizer took unknown characters when it was loaded");
        let pieces = encoding.get_ids().iter().zip(encoding.get_offsets());
        pieces
            .map(|(&id, &(start, end))| Subword {
                id,
                span: start..end,
            })
            .collect()
    }

    pub fn text(&self, id: u32) -> Option<String> {
        Some(self.tokenizer.decode(&[id], true).ok()?.trim().to_owned())
    }

    /// The most tokens that fit in the model's window beside the markers.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    pub fn start(&self) -> u32 {
        self.start
    }

    pub fn mask(&self) -> Option<u32> {
        self.end_and_mask.map(|(_, mask)| mask)
    }

    /// `tokens` between the markers that the model expects.
    pub fn marked(&self, tokens: &[u32]) -> Vec<u32> {
        let end = self.end_and_mask.map(|(end, _)| end);
        [self.start]
            .into_iter()
            .chain(tokens.iter().copied())
            .chain(end)
            .collect()
    }
}
