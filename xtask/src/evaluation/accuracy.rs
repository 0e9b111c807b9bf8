//! Accuracy on learners' text and quietness on edited prose, for one engine.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use gramlet::engine::ENCODER;
use gramlet::store::Model;
use gramlet_check::{Category, Checker, Document, EditTagger, Finding, LanguageModel, Settings};

use super::corpus::{Corpus, ESSAY_SENTENCES, figures};
use super::open;

/// How much of the text a listed finding shows on each side, in characters.
const CONTEXT: usize = 60;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Parts {
    /// Rules and spelling
    Rules,
    /// Those and the edit tagger
    Tagger,
    /// Those and the judge: the default engine
    Judge,
}

impl Parts {
    pub fn checker(self) -> Result<Checker> {
        let tagger = || open(&ENCODER, EditTagger::open);
        Ok(match self {
            Self::Rules => Checker::rules(),
            Self::Tagger => Checker::hybrid(tagger()?, None),
            Self::Judge => Checker::hybrid(
                tagger()?,
                Some(open(&Model::default(), LanguageModel::open_for_comparing)?),
            ),
        })
    }
}

#[derive(clap::Args)]
pub struct Args {
    /// The data folder
    #[arg(long)]
    data: PathBuf,
    /// How much of the hybrid engine to use
    #[arg(long, default_value = "judge")]
    parts: Parts,
    /// Annotated corpora in the data folder's gec/, such as fce-dev
    #[arg(long, value_delimiter = ',')]
    corpora: Vec<String>,
    /// How many of a corpus's sentences make a document. With 1 it is checked as by `correct`
    #[arg(long, default_value_t = ESSAY_SENTENCES)]
    together: NonZeroUsize,
    /// Use only this many sentences of each corpus, spread evenly over it
    #[arg(long)]
    sentences: Option<usize>,
    /// Files of edited prose, relative to the data folder
    #[arg(long, value_delimiter = ',')]
    prose: Vec<PathBuf>,
    /// Check only about this many words of each file, in paragraphs spread evenly over it
    #[arg(long)]
    words: Option<usize>,
    /// Break the results down by kind and confidence, and list each finding
    #[arg(long)]
    study: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let checker = args.parts.checker()?;
    for name in &args.corpora {
        let corpus = Corpus::read(&args.data, name, args.sentences)?;
        let findings = corpus.check(&checker, args.together)?;
        println!(
            "{name}: P / R / F0.5 {}",
            figures(corpus.evaluate(&findings, |_| true)?.scores())
        );
        if args.study {
            study(&corpus, &findings)?;
        }
    }
    for path in &args.prose {
        let text = std::fs::read_to_string(args.data.join(path))
            .with_context(|| path.display().to_string())?;
        let document = Document::plain(sample(&text, args.words));
        let findings = checker.check(&document, &Settings::default());
        let words = document.source().split_whitespace().count();
        let rate = |per: f32, counts: fn(&&Finding) -> bool| {
            per * findings.iter().filter(counts).count() as f32 / words as f32
        };
        println!(
            "{}: {words} words; per 1,000: {:.2} grammar, {:.2} spelling; per 10,000: {:.2} safe",
            path.display(),
            rate(1e3, |finding| finding.category != Category::Spelling),
            rate(1e3, |finding| finding.category == Category::Spelling),
            rate(1e4, |finding| finding.safe),
        );
        for finding in findings.iter().filter(|_| args.study) {
            list("prose", document.source(), finding);
        }
    }
    Ok(())
}

/// Every nth line of `text`, as paragraphs, to make about `words` words.
pub fn sample(text: &str, words: Option<usize>) -> String {
    let step = words.map_or(1, |words| {
        (text.split_whitespace().count() / words.max(1)).max(1)
    });
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines
        .step_by(step)
        .flat_map(|line| [line, "\n\n"])
        .collect()
}

fn study(corpus: &Corpus, findings: &[Vec<Finding>]) -> Result<()> {
    let mut tallies: BTreeMap<String, (usize, usize)> = BTreeMap::new();
    let mut count = |group: String, is_right: bool| {
        let (right, all) = tallies.entry(group).or_default();
        *right += usize::from(is_right);
        *all += 1;
    };
    for (sentence, findings) in findings.iter().enumerate() {
        for finding in findings {
            let agrees = corpus.agrees(sentence, finding)?;
            list(
                if agrees { "agreed" } else { "differs" },
                corpus.joined[sentence].text(),
                finding,
            );
            count(format!("found {}", finding.rule), agrees);
            count(format!("confidence near {:.1}", finding.confidence), agrees);
            count(format!("safe {}", finding.safe), agrees);
        }
    }
    for outcome in corpus.evaluate(findings, |_| true)?.outcomes {
        outcome
            .matched
            .iter()
            .for_each(|edit| count(format!("annotated {}", edit.kind), true));
        outcome
            .missed
            .iter()
            .for_each(|edit| count(format!("annotated {}", edit.kind), false));
    }
    for (group, (right, all)) in tallies {
        println!("total\t{group}\t{right} of {all}");
    }
    Ok(())
}

fn list(verdict: &str, text: &str, finding: &Finding) {
    let Finding {
        span,
        rule,
        confidence,
        ..
    } = finding;
    let before = &text[text.floor_char_boundary(span.start.saturating_sub(CONTEXT))..span.start];
    let after = &text[span.end..text.floor_char_boundary(span.end + CONTEXT)];
    let (old, new) = (
        &text[span.clone()],
        finding.replacements.first().map_or("?", String::as_str),
    );
    let safety = if finding.safe { " safe" } else { "" };
    let shown = format!("{before}{{{old}>{new}}}{after}").replace('\n', " ");
    println!("{verdict}\t{rule} {confidence:.2}{safety}\t{shown}");
}
