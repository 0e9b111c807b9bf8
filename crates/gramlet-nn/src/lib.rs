//! Transformer inference on the CPU.
//!
//! One implementation runs GPT-2, GPT-1, BERT and RoBERTa. [`prepare`] turns a checkpoint into a
//! file of int8 weights, which [`LanguageModel`] and [`Encoder`] open.
//!
//! A sequence's result never depends on what it is batched with, nor on the number of threads:
//! activations are scaled a row at a time, and attention stays within a sequence.

mod attention;
mod batch;
mod checkpoint;
mod config;
mod encoder;
mod error;
mod gains;
mod language_model;
mod layer;
mod linear;
mod masked;
mod math;
mod output;
mod prefix_tree;
mod prepare;
mod prepared;
mod quantised;
mod subwords;
mod transformer;
mod weights;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use checkpoint::read_tensors;
pub use config::Family;
pub use encoder::{Encoder, Encoding};
pub use error::Error;
pub use gains::{Alternative, Comparison};
pub use language_model::{LanguageModel, groups};
pub use linear::{Linear, Scratch};
pub use math::{gelu, softmax};
pub use prepare::prepare;
pub use prepared::PREPARED_FORMAT;
pub use subwords::Subword;
pub use weights::Tensor;
