//! An English grammar checker that runs on the writer's own machine.
//!
//! A [`Checker`] takes a [`Document`] and gives [`Finding`]s, each with its place in the source
//! and its replacements. Checking does no I/O. For Markdown, LaTeX and other formats, get the
//! document from `gramlet-formats`.
//!
//! ```
//! use gramlet_check::{Checker, Document, Finding, Settings, apply_edits};
//!
//! let document = Document::plain("We recieved your letter.");
//! let findings = Checker::rules().check(&document, &Settings::default());
//! assert_eq!(&document.source()[findings[0].span.clone()], "recieved");
//!
//! let edits: Vec<_> = findings.iter().filter_map(Finding::edit).collect();
//! assert_eq!(apply_edits(document.source(), &edits), "We received your letter.");
//! ```
//!
//! The default engine needs two models: folders with the files of `FacebookAI/roberta-base` and
//! `openai-community/gpt2` from the model hub. Prepare each once, and keep the checker.
//! A later version may ask you to prepare them again.
//!
//! ```no_run
//! use std::path::Path;
//!
//! use gramlet_check::{Checker, Document, EditTagger, LanguageModel, Settings, prepare};
//!
//! let (encoder, judge) = (Path::new("roberta.int8"), Path::new("gpt2.int8"));
//! prepare(Path::new("roberta-base"), encoder)?;
//! prepare(Path::new("gpt2"), judge)?;
//!
//! let judge = LanguageModel::open_for_comparing(judge)?;
//! let checker = Checker::hybrid(EditTagger::open(encoder)?, Some(judge));
//! for finding in checker.check(&Document::plain("She opened door."), &Settings::default()) {
//!     println!("{}: {:?}", finding.message, finding.replacements);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # The way a text goes
//!
//! 1. `job`: each sentence becomes a job, which holds all that its findings depend on.
//! 2. `checker`: equal jobs are done once, cached ones not at all, and the rest in batches.
//!    A sample goes first, and shows the document's `polish`.
//! 3. `passes`: rules and spelling propose, a judge reviews, overlaps are resolved, and sentences
//!    that changed are checked again. `compose` carries later findings back to the original.
//! 4. `report`: findings move from their sentence to the source, less those that are ignored.

mod cache;
mod checker;
mod compose;
mod endless;
mod finding;
mod fix;
mod foreign;
mod ignore;
mod job;
mod neural;
mod passes;
mod polish;
mod proposal;
mod quotes;
mod report;
mod settings;
mod span_set;
mod spelling;
mod splice;
mod vocabulary;
mod word_list;

pub use cache::{Cache, Key, MemoryCache};
pub use checker::{Cancelled, Checker, Control};
pub use finding::{Finding, Kind, kinds};
pub use fix::{Fixed, Fixes};
pub use gramlet_lexicon::Dialect;
pub use gramlet_nn::{LanguageModel, prepare};
pub use gramlet_rules::{Category, RuleSet};
pub use gramlet_text::{Document, Edit, Span, apply_edits};
pub use neural::{EditTagger, confidence_of_surplus, training, usual_margin};
pub use settings::Settings;
pub use spelling::SPELLING;

pub use vocabulary::{UnknownWord, Vocabulary};
pub use word_list::WordList;
