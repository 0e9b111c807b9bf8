//! Tries rule files as they are on disk, so that editing one needs no rebuild.

mod reference;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gramlet_eval::{GoldSentence, Joined, evaluate, parse_m2};
use gramlet_lexicon::{Dialect, Sentence};
use gramlet_rules::{Match, Rule, RuleSet, Scope, describe};
use gramlet_text::Edit;

use crate::files::read;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    /// The folder of rule files
    #[arg(long, global = true, default_value = "crates/gramlet-rules/rules")]
    folder: PathBuf,
    /// Only these rules or files. A rule that is off by default runs only if named here
    #[arg(long, global = true, value_delimiter = ',')]
    only: Vec<String>,
    #[arg(long, global = true, default_value = "any")]
    dialect: Dialect,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Run the rules' examples
    Test,
    /// Show how sentences are tagged, and what the rules make of them
    Explain { sentences: Vec<String> },
    /// Print each hit in files with a sentence or paragraph a line, or in M2 files
    Hits { files: Vec<PathBuf> },
    /// Score a table of usage points, wrong sentences and their right twins
    Score { table: PathBuf },
    /// Write docs/rules.md
    Reference,
}

pub fn run(args: &Args) -> Result<()> {
    let rules = load(args)?;
    let is_on = |rule: &Rule| rule.enabled || args.only.contains(&rule.id);
    let trial = Trial {
        rules: rules.filtered(is_on),
        scope: Scope {
            dialect: args.dialect,
            ..Scope::default()
        },
    };
    match &args.action {
        Action::Test => {
            let failures = rules.test();
            for failure in &failures {
                println!("{failure}\n    {}", failure.tags());
            }
            ensure!(failures.is_empty(), "{} examples failed", failures.len());
            println!("the examples of {} rules pass", rules.rules().count());
        }
        Action::Explain { sentences } => sentences.iter().for_each(|text| trial.explain(text)),
        Action::Hits { files } => files.iter().try_for_each(|file| trial.hits(file))?,
        Action::Reference => fs::write(reference::PATH, reference::page(&rules))?,
        Action::Score { table } => trial.score(&read(table)?)?,
    }
    Ok(())
}

fn load(args: &Args) -> Result<RuleSet> {
    let entries = fs::read_dir(&args.folder).with_context(|| args.folder.display().to_string())?;
    let mut names = BTreeSet::new();
    for entry in entries {
        names.insert(entry?.file_name().to_string_lossy().into_owned());
    }
    let mut rules = RuleSet::default();
    for name in names.iter().filter(|name| name.ends_with(".toml")) {
        rules.add_file(name, &read(&args.folder.join(name))?)?;
    }
    let is_named = |rule: &Rule, name: &String| rule.id == *name || rule.file_name() == name;
    for name in &args.only {
        let exists = rules.rules().any(|rule| is_named(rule, name));
        ensure!(exists, "no rule or file of rules is named “{name}”");
    }
    Ok(rules
        .filtered(|rule| args.only.is_empty() || args.only.iter().any(|name| is_named(rule, name))))
}

struct Trial {
    rules: RuleSet,
    scope: Scope,
}

impl Trial {
    fn explain(&self, text: &str) {
        println!("{}", describe(&Sentence::analyse(text)));
        for hit in self.rules.check_text(text, &self.scope) {
            let excerpt = hit.excerpt(text);
            println!("    {}: {excerpt}\n        {}", hit.rule.id, hit.message);
        }
    }

    fn hits(&self, file: &Path) -> Result<()> {
        let text = read(file)?;
        let mut lines = Vec::new();
        let mut verdicts = BTreeMap::<_, usize>::new();
        let mut words = 0;
        let mut try_text = |text: &str, gold: Option<(&GoldSentence, &Joined)>| -> Result<()> {
            words += text.split_whitespace().count();
            for hit in self.rules.check_text(text, &self.scope) {
                let verdict = gold.map_or(Ok("hit"), |(gold, joined)| judge(&hit, gold, joined))?;
                *verdicts.entry(verdict).or_default() += 1;
                lines.push(format!("{}\t{verdict}\t{}", hit.rule.id, hit.excerpt(text)));
            }
            Ok(())
        };
        if file.extension().is_some_and(|extension| extension == "m2") {
            for gold in parse_m2(&text)? {
                let joined = Joined::new(&gold.source);
                try_text(joined.text(), Some((&gold, &joined)))?;
            }
        } else {
            text.lines().try_for_each(|line| try_text(line, None))?;
        }
        lines.sort();
        lines.iter().for_each(|line| println!("{line}"));
        println!("# {}: {verdicts:?} in {words} words", file.display());
        Ok(())
    }

    fn score(&self, table: &str) -> Result<()> {
        let (mut rows, mut found, mut exact, mut twins) = (0, 0, 0, 0);
        for line in table
            .lines()
            .filter(|line| line.starts_with(char::is_numeric))
        {
            let [point, wrong, right] = line.split('\t').collect::<Vec<_>>()[..] else {
                bail!("expected a point, a wrong and a right sentence: {line}");
            };
            rows += 1;
            let corrected = self.rules.correct(wrong, &self.scope);
            if self.rules.check_text(wrong, &self.scope).is_empty() {
                println!("{point}\tmissed\t{}", describe(&Sentence::analyse(wrong)));
            } else if corrected == right {
                (found, exact) = (found + 1, exact + 1);
            } else {
                found += 1;
                println!("{point}\tinexact\t{corrected}\tnot\t{right}");
            }
            if let Some(hit) = self.rules.check_text(right, &self.scope).first() {
                twins += 1;
                println!("{point}\ttwin\t{}\t{}", hit.rule.id, hit.excerpt(right));
            }
        }
        println!("# of {rows}: {found} found, {exact} corrected exactly, {twins} twins flagged");
        Ok(())
    }
}

/// Whether an annotator made the same edit, another one in that place, or none.
fn judge(hit: &Match, gold: &GoldSentence, joined: &Joined) -> Result<&'static str> {
    let replacement = hit.replacements.first().map_or("?", String::as_str);
    let hypothesis = joined.corrected(&[Edit::new(hit.span.clone(), replacement)]);
    let evaluation = evaluate(std::slice::from_ref(gold), &[hypothesis])?;
    let edits = evaluation.outcomes.iter().flat_map(|each| &each.unmatched);
    let Some(place) = edits.map(|edit| &edit.tokens).next() else {
        return Ok("same");
    };
    let mut gold_edits = gold.annotators.values().flatten();
    let touches = gold_edits.any(|e| e.tokens.start <= place.end && place.start <= e.tokens.end);
    Ok(if touches { "other" } else { "none" })
}
