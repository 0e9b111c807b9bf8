//! Checks a text file with Harper's default rules for American English.
//!
//! It prints a line for each finding: rule, start and end in characters, any first suggestion.

use std::error::Error;
use std::io::{BufWriter, Write};

use harper_core::linting::LintGroup;
use harper_core::spell::FstDictionary;
use harper_core::{Dialect, Document, Span, remove_overlaps_map};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: harper FILE")?;
    let document = Document::new_plain_english_curated(&std::fs::read_to_string(path)?);
    let mut linter = LintGroup::new_curated(FstDictionary::curated(), Dialect::American);
    let mut lints_by_rule = linter.organized_lints(&document);
    remove_overlaps_map(&mut lints_by_rule);

    let mut out = BufWriter::new(std::io::stdout().lock());
    for (rule, lints) in &lints_by_rule {
        for lint in lints {
            write!(out, "{rule}\t{}\t{}", lint.span.start, lint.span.end)?;
            if let Some(best) = lint.suggestions.first() {
                let mut text = document.get_span_content(&lint.span).to_vec();
                best.apply(Span::new(0, text.len()), &mut text);
                write!(out, "\t{}", String::from_iter(text).replace('\n', " "))?;
            }
            writeln!(out)?;
        }
    }
    Ok(out.flush()?)
}
