//! Findings, as people and programs read them.

mod github;
mod sarif;
mod text;

use std::collections::BTreeMap;
use std::io::{self, Write};

use clap::ValueEnum;
use gramlet_check::Finding;
use gramlet_rules::Category;
use gramlet_text::{LineIndex, Unit};
use serde::Serialize;

use crate::terminal::Output;
pub use text::draw;

/// The forms that findings are printed in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum OutputFormat {
    /// Each finding drawn under its line
    Text,
    /// One JSON object a line
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// The number of findings of each rule
    Summary,
}

/// A text that was checked, with its name.
#[derive(Debug)]
pub struct Page<'a> {
    path: &'a str,
    source: &'a str,
    lines: LineIndex<'a>,
}

/// A finding with its place, as the JSON output has it. Lines and columns count from 1, columns
/// in code points, and the end is exclusive.
#[derive(Debug, Serialize)]
pub struct Record<'a> {
    path: &'a str,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    text: &'a str,
    rule: &'a str,
    category: Category,
    message: &'a str,
    replacements: &'a [String],
    confidence: f64,
    safe: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    point: Option<u8>,
}

impl<'a> Page<'a> {
    /// Indexes the source of a document.
    pub fn new(path: &'a str, source: &'a str) -> Self {
        Page {
            path,
            source,
            lines: LineIndex::new(source),
        }
    }

    /// Places one of the document's findings.
    pub fn record(&self, finding: &'a Finding) -> Record<'a> {
        let start = self.lines.position(finding.span.start, Unit::CodePoint);
        let end = self.lines.position(finding.span.end, Unit::CodePoint);
        Record {
            path: self.path,
            line: start.line + 1,
            column: start.column + 1,
            end_line: end.line + 1,
            end_column: end.column + 1,
            text: &self.source[finding.span.clone()],
            rule: &finding.rule,
            category: finding.category,
            message: &finding.message,
            replacements: &finding.replacements,
            confidence: (f64::from(finding.confidence) * 1000.0).round() / 1000.0,
            safe: finding.safe,
            point: finding.point,
        }
    }
}

impl Record<'_> {
    /// What to write instead, as a short sentence without its full stop.
    fn advice(&self) -> Option<String> {
        const MOST: usize = 3;
        let options = self
            .replacements
            .iter()
            .take(MOST)
            .map(|text| match text.as_str() {
                "" => "nothing".to_owned(),
                text => format!(
                    "“{}”",
                    text.split(['\r', '\n'])
                        .filter(|line| !line.is_empty())
                        .collect::<Vec<_>>()
                        .join(" ")
                ),
            });
        match self.replacements {
            [] => None,
            [only] if only.is_empty() => Some("Remove this".to_owned()),
            _ => Some(format!(
                "Write {}",
                options.collect::<Vec<_>>().join(" or ")
            )),
        }
    }

    /// The message and the advice, for a reader who sees no drawing.
    fn full_message(&self) -> String {
        let advice = self.advice().map(|advice| format!(" {advice}."));
        [self.message, &advice.unwrap_or_default()].concat()
    }
}

/// Prints findings as they come, in one of the formats.
#[derive(Debug)]
pub struct Reporter {
    format: OutputFormat,
    out: Output,
    by_rule: BTreeMap<String, Tally>,
    sarif: sarif::Log,
}

/// How many findings there were.
#[derive(Debug, Clone, Copy, Default)]
pub struct Tally {
    /// All of them.
    pub findings: usize,
    /// Those that `fix` applies.
    pub safe: usize,
}

impl Reporter {
    /// A reporter on standard output.
    pub fn new(format: OutputFormat) -> Reporter {
        Reporter {
            format,
            out: Output::new(),
            by_rule: BTreeMap::new(),
            sarif: Default::default(),
        }
    }

    /// Prints the findings of one text.
    pub fn report(&mut self, page: &Page<'_>, findings: &[Finding]) -> io::Result<()> {
        let colour = self.out.has_colour();
        for finding in findings {
            let record = page.record(finding);
            let tally = self.by_rule.entry(record.rule.to_owned()).or_default();
            tally.findings += 1;
            tally.safe += usize::from(record.safe);
            match self.format {
                OutputFormat::Text => writeln!(self.out, "{}\n", draw(page, finding, colour))?,
                OutputFormat::Json => self.out.write_json(&record)?,
                OutputFormat::Github => writeln!(self.out, "{}", github::annotation(&record))?,
                OutputFormat::Sarif => self.sarif.add(&record),
                OutputFormat::Summary => {}
            }
        }
        self.out.flush()
    }

    /// Prints what had to wait for the last text. `complete` says that every file could be read.
    pub fn finish(&mut self, complete: bool) -> io::Result<()> {
        match self.format {
            OutputFormat::Sarif => self.out.write_json(&self.sarif.finish(complete))?,
            OutputFormat::Summary if !self.by_rule.is_empty() => {
                let mut rules: Vec<_> = self.by_rule.iter().collect();
                rules.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.findings));
                writeln!(self.out, "findings   safe  rule")?;
                for (rule, Tally { findings, safe }) in rules {
                    writeln!(self.out, "{findings:>8} {safe:>6}  {rule}")?;
                }
            }
            _ => {}
        }
        self.out.flush()
    }

    /// The findings so far.
    pub fn total(&self) -> Tally {
        Tally {
            findings: self.by_rule.values().map(|tally| tally.findings).sum(),
            safe: self.by_rule.values().map(|tally| tally.safe).sum(),
        }
    }
}
