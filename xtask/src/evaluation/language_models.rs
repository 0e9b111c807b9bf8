//! The docs' table of the `lm` engine: each model's margin is chosen on development data, and
//! then used on the test sets.

use std::fmt::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use gramlet::store::{BERT, GPT1, GPT2, Model, Release};
use gramlet_check::{Category, Checker, Finding, LanguageModel, confidence_of_surplus};
use gramlet_eval::Counts;

use super::corpus::{Corpus, TEST_SETS, figures};
use super::{open, rewrite_table};

const DEVELOPMENT: [&str; 2] = ["conll2013-dev", "fce-dev"];

/// Margins are tried from a model's least in steps of half a nat.
const MARGIN_STEPS: u8 = 12;

struct Plan {
    name: &'static str,
    release: &'static Release,
    least_margin: f32,
    /// How many sentences of each corpus are used.
    development: usize,
    test: Option<usize>,
}

const PLANS: [Plan; 3] = [
    Plan {
        name: "GPT-2",
        release: &GPT2,
        least_margin: 2.0,
        development: 300,
        test: None,
    },
    Plan {
        name: "GPT-1",
        release: &GPT1,
        least_margin: 2.5,
        development: 150,
        test: None,
    },
    Plan {
        name: "BERT",
        release: &BERT,
        least_margin: 3.0,
        development: 30,
        test: Some(60),
    },
];

#[derive(clap::Args)]
pub struct Args {
    /// The data folder
    #[arg(long)]
    data: PathBuf,
    /// Where each model's row is kept, so that a run can resume. Empty it to measure afresh
    #[arg(long, default_value = "target/language-models")]
    rows: PathBuf,
    /// Measure only this model, and leave the docs as they are
    #[arg(long)]
    only: Option<String>,
    /// Stop after choosing the margins
    #[arg(long)]
    margins: bool,
}

pub fn run(args: &Args) -> Result<()> {
    std::fs::create_dir_all(&args.rows)?;
    let mut table = "| model | margin | CoNLL-2014 | FCE test |\n|---|---|---|---|\n".to_owned();
    for plan in PLANS.iter().filter(|plan| {
        args.only
            .as_ref()
            .is_none_or(|name| name == plan.release.name)
    }) {
        let kept = args.rows.join(plan.release.name);
        if args.margins {
            plan.best_margin(&args.data)?;
        } else {
            if !kept.exists() {
                std::fs::write(&kept, plan.row(&args.data)?)?;
            }
            table += &std::fs::read_to_string(kept)?;
        }
    }
    print!("{table}");
    if args.only.is_none() && !args.margins {
        rewrite_table("docs/evaluation.md", "language-models", &table)?;
    }
    Ok(())
}

impl Plan {
    fn checker(&self, margin: f32) -> Result<Checker> {
        let model = open(
            &Model::Named(self.release),
            LanguageModel::open_for_comparing,
        )?;
        Ok(Checker::language_model(model, margin))
    }

    /// One run at the least margin serves for all, since a finding's confidence tells its gain.
    fn best_margin(&self, data: &Path) -> Result<f32> {
        let checker = self.checker(self.least_margin)?;
        let mut runs = Vec::new();
        for name in DEVELOPMENT {
            let corpus = Corpus::read(data, name, Some(self.development))?;
            runs.push((corpus.check(&checker, NonZeroUsize::MIN)?, corpus));
        }
        let mut best = (f64::MIN, self.least_margin);
        for surplus in (0..MARGIN_STEPS).map(|step| f32::from(step) / 2.0) {
            let passes = |finding: &Finding| {
                finding.category == Category::Spelling
                    || finding.confidence >= confidence_of_surplus(surplus)
            };
            let mut total = Counts::default();
            for (findings, corpus) in &runs {
                total = total + corpus.evaluate(findings, passes)?.counts;
            }
            let margin = self.least_margin + surplus;
            eprintln!(
                "{}, margin {margin}: {}",
                self.name,
                figures(total.scores())
            );
            if total.scores().f05 > best.0 {
                best = (total.scores().f05, margin);
            }
        }
        Ok(best.1)
    }

    fn row(&self, data: &Path) -> Result<String> {
        let margin = self.best_margin(data)?;
        let checker = self.checker(margin)?;
        let sample = self
            .test
            .map(|count| format!(" ({count} sentences of each)"))
            .unwrap_or_default();
        let mut row = format!("| {}{sample} | {margin} |", self.name);
        for name in TEST_SETS {
            let (corpus, start) = (Corpus::read(data, name, self.test)?, Instant::now());
            let scores = figures(
                corpus
                    .evaluate(&corpus.check(&checker, NonZeroUsize::MIN)?, |_| true)?
                    .scores(),
            );
            eprintln!("{}, {name}: {scores} in {:.0?}", self.name, start.elapsed());
            write!(row, " {scores} |")?;
        }
        Ok(row + "\n")
    }
}
