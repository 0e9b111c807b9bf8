//! Turns the choice of an engine into a [`Checker`], with the models that it needs.

use std::path::{Path, PathBuf};

use anyhow::Result;

use clap::{Args, ValueEnum};
use gramlet_check::{Checker, EditTagger, LanguageModel, usual_margin};
use serde::Deserialize;

use crate::config::Config;
use crate::store::{Model, Progress, ROBERTA, Recipe, Store};

/// The model that the edit tagger was trained on.
pub const ENCODER: Model = Model::Named(&ROBERTA);

/// A choice of what proposes corrections and what judges them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Engine {
    /// Rules, spelling and a neural edit tagger, judged by a language model: the most accurate
    #[default]
    Hybrid,
    /// Rules and spelling alone: the quickest, and it needs no model
    Rules,
    /// A language model alone, which tries each word's alternatives: slow, and for research
    Lm,
}

/// The flags that choose an engine.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Args)]
#[command(next_help_heading = "Engine")]
pub struct EngineArgs {
    /// What finds the errors
    #[arg(long)]
    pub engine: Option<Engine>,
    /// The language model, if the engine uses one.
    #[command(flatten)]
    pub model: ModelArgs,
}

/// The flags that choose a language model.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Args)]
pub struct ModelArgs {
    /// The language model: gpt2 (the default), gpt1, bert, or a checkpoint's folder
    #[arg(long, value_name = "NAME|FOLDER")]
    pub model: Option<Model>,
    /// Whether a missing model is an error, rather than downloaded.
    #[arg(from_global)]
    pub offline: bool,
}

impl EngineArgs {
    /// These flags, with the settings file's choices where there is no flag.
    pub fn or_config(&self, config: &Config) -> EngineArgs {
        let mut args = self.clone();
        args.engine = args.engine.or(config.engine());
        args.model.model = args.model.model.or_else(|| config.model().cloned());
        args
    }

    /// Builds the checker. Models are fetched and prepared first, if need be.
    pub fn load(&self, progress: &dyn Fn(Progress<'_>)) -> Result<Checker> {
        let store = || Store::open(self.model.offline);
        let model = self.model.model.clone().unwrap_or_default();
        Ok(match self.engine.unwrap_or_default() {
            Engine::Rules => Checker::rules(),
            Engine::Hybrid => load_hybrid(&store()?, &model, progress)?,
            Engine::Lm => {
                let model = open_int8(
                    &store()?,
                    &model,
                    LanguageModel::open_for_comparing,
                    progress,
                )?;
                let margin = usual_margin(model.family());
                Checker::language_model(model, margin)
            }
        })
    }
}

fn load_hybrid(store: &Store, model: &Model, progress: &dyn Fn(Progress<'_>)) -> Result<Checker> {
    store.foretell(&[&ENCODER, model], progress)?;
    let files = (
        int8_file(store, &ENCODER, progress)?,
        int8_file(store, model, progress)?,
    );
    let (open_tagger, open_judge) = (EditTagger::open, LanguageModel::open_for_comparing);
    let (tagger, judge) = rayon::join(|| open_tagger(&files.0), || open_judge(&files.1));
    // Opening them one by one also mends a damaged file.
    let tagger = tagger.or_else(|_| open_int8(store, &ENCODER, open_tagger, progress))?;
    let judge = judge.or_else(|_| open_int8(store, model, open_judge, progress))?;
    Ok(Checker::hybrid(tagger, Some(judge)))
}

/// The models that the default engine needs, which a bare `models pull` fetches.
pub fn default_models() -> Vec<Model> {
    vec![ENCODER, Model::default()]
}

/// Opens the model's file of int8 weights, which is fetched and prepared first if need be.
pub fn open_int8<T>(
    store: &Store,
    model: &Model,
    open: impl Fn(&Path) -> Result<T, gramlet_nn::Error>,
    progress: &dyn Fn(Progress<'_>),
) -> Result<T> {
    let file = int8_file(store, model, progress)?;
    match open(&file) {
        Err(gramlet_nn::Error::Damaged { .. }) => {
            store.distrust(&file)?;
            Ok(open(&int8_file(store, model, progress)?)?)
        }
        opened => Ok(opened?),
    }
}

fn int8_file(store: &Store, model: &Model, progress: &dyn Fn(Progress<'_>)) -> Result<PathBuf> {
    let make = |checkpoint: &Path, file: &Path| Ok(gramlet_nn::prepare(checkpoint, file)?);
    let version = gramlet_nn::PREPARED_FORMAT.to_string();
    let recipe = Recipe {
        name: "int8",
        version: &version,
        make: &make,
    };
    store.prepared(model, recipe, progress)
}
