//! Reads a settings file, and the word lists and rule files that it names.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use gramlet_check::Settings;
use gramlet_formats::Options;
use gramlet_rules::{Category, RuleSet};
use gramlet_text::{LineIndex, Span};
use ignore::gitignore::GitignoreBuilder;
use toml::Spanned;

use super::schema::{FORMAT, List, Schema, Section, items};
use super::{Config, Layer, Patterns, verify_confidence};
use crate::files;
use crate::store::Model;

pub(super) fn load(file: &Path) -> Result<Config> {
    let text = files::read_text(file)?;
    let loader = Loader {
        file,
        root: file.parent().unwrap_or(file),
        text: &text,
    };
    let schema: Schema = toml::from_str(&text)
        .map_err(|error| loader.error(error.span().unwrap_or_default(), error.message()))?;
    if let Some(format) = schema
        .format
        .as_ref()
        .filter(|format| *format.get_ref() != FORMAT)
    {
        let message = format!("this gramlet reads format {FORMAT}; the file may need a newer one");
        return Err(loader.error(format.span(), message));
    }

    let mut base = Settings::default();
    base.learn_words = schema.learn_words.unwrap_or(base.learn_words);
    for name in items(&schema.rule_files) {
        let rules = loader.read(name)?;
        Arc::make_mut(&mut base.rules).add_file(name.get_ref(), &rules)?;
    }
    let top = loader.layer(&schema.top(), &base.rules)?;
    top.apply(&mut base);
    let overrides = schema.overrides.iter().map(|section| {
        Ok((
            loader.patterns(&section.paths)?,
            loader.layer(section, &base.rules)?,
        ))
    });
    let model = schema.model.as_ref().map(|name| {
        Model::resolve(name.get_ref(), loader.root).map_err(|why| loader.error(name.span(), why))
    });
    Ok(Config {
        root: loader.root.to_owned(),
        file: Some(file.to_owned()),
        engine: schema.engine,
        model: model.transpose()?,
        exclude: loader.patterns(items(&schema.exclude))?,
        word_lists: top.word_lists,
        rule_files: items(&schema.rule_files)
            .iter()
            .map(|name| loader.path(name))
            .collect(),
        overrides: overrides.collect::<Result<_>>()?,
        format_options: Options {
            latex: schema.latex,
            ..Options::default()
        },
        base,
        derived: Default::default(),
    })
}

/// Whether `id` is something that can be turned on and off.
pub(super) fn is_switch(rules: &RuleSet, id: &str) -> bool {
    switches(rules).any(|switch| switch == id)
}

/// The message for an `id` that is no rule or category, with a guess at what was meant.
pub fn unknown_switch(rules: &RuleSet, id: &str) -> String {
    let known: Vec<&str> = switches(rules).collect();
    let hint = match similar::get_close_matches(id, &known, 1, 0.7)[..] {
        [close] => format!("did you mean “{close}”?"),
        _ => "`gramlet rules` lists them".to_owned(),
    };
    format!("there is no rule or category “{id}”; {hint}")
}

fn switches(rules: &RuleSet) -> impl Iterator<Item = &str> {
    let categories = Category::ALL
        .into_iter()
        .map(|category| -> &str { category.name() });
    let kinds = gramlet_check::kinds().map(|kind| -> &str { kind.id });
    categories
        .chain(kinds)
        .chain(rules.rules().map(|rule| &*rule.id))
}

struct Loader<'a> {
    file: &'a Path,
    root: &'a Path,
    text: &'a str,
}

impl Loader<'_> {
    /// An error that names its line.
    fn error(&self, span: Span, message: impl Display) -> anyhow::Error {
        let line = LineIndex::new(self.text).line(span.start) + 1;
        anyhow!("{}:{line}: {message}", self.file.display())
    }

    fn path(&self, name: &Spanned<String>) -> PathBuf {
        files::resolve(&self.root.join(name.get_ref()))
    }

    fn read(&self, name: &Spanned<String>) -> Result<String> {
        files::read_text(&self.path(name))
            .map_err(|error| self.error(name.span(), format_args!("{error:#}")))
    }

    fn patterns(&self, patterns: &[Spanned<String>]) -> Result<Patterns> {
        let mut builder = GitignoreBuilder::new(self.root);
        for pattern in patterns {
            // To Git, a leading `./` matches nothing.
            let anchored = pattern
                .get_ref()
                .strip_prefix("./")
                .map(|rest| format!("/{rest}"));
            builder
                .add_line(None, anchored.as_ref().unwrap_or(pattern.get_ref()))
                .map_err(|error| self.error(pattern.span(), error))?;
        }
        Ok(Patterns(Some(builder.build()?)))
    }

    fn layer(&self, section: &Section, rules: &RuleSet) -> Result<Layer> {
        let mut words: Vec<_> = items(&section.words)
            .iter()
            .map(Spanned::to_string)
            .collect();
        for name in items(&section.word_lists) {
            words.extend(listed_words(&self.read(name)?).map(str::to_owned));
        }
        let min_confidence = section.min_confidence.as_ref().map(|value| {
            verify_confidence(*value.get_ref()).map_err(|why| self.error(value.span(), why))
        });
        let mut levels = Vec::new();
        let mut trial = None;
        for (id, &level) in &section.levels {
            let trial = trial.get_or_insert_with(|| rules.clone());
            trial
                .set_level(id.get_ref(), level)
                .map_err(|why| self.error(id.span(), why))?;
            levels.push((id.to_string(), level));
        }
        Ok(Layer {
            dialect: section.dialect,
            min_confidence: min_confidence.transpose()?,
            enable: self.switches(&section.enable, rules)?,
            disable: self.switches(&section.disable, rules)?,
            words,
            word_lists: items(&section.word_lists)
                .iter()
                .map(|name| self.path(name))
                .collect(),
            levels,
        })
    }

    fn switches(&self, ids: &List, rules: &RuleSet) -> Result<Vec<String>> {
        let verified = items(ids).iter().map(|id| {
            if is_switch(rules, id.get_ref()) {
                return Ok(id.to_string());
            }
            Err(self.error(id.span(), unknown_switch(rules, id.get_ref())))
        });
        verified.collect()
    }
}

/// The words of a word list: one on each line, where `#` after a space starts a comment.
pub(super) fn listed_words(list: &str) -> impl Iterator<Item = &str> {
    let lines = list.split(['\r', '\n']);
    lines.flat_map(|line| {
        line.split_whitespace()
            .take_while(|word| !word.starts_with('#'))
    })
}
