//! The README's table: accuracy and speed beside the peers.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use gramlet_check::Edit;

use super::interfaces::Library;
use super::peers::Entrant;
use super::table::{self, Table};
use super::{Bench, process};
use crate::evaluation::corpus::{Corpus, ESSAY_SENTENCES, TEST_SETS, figures};

/// Makes the table.
pub fn measure(bench: &Bench) -> Result<Table> {
    let race = bench.book_race()?;
    let mut table = Table::new(&["", "CoNLL-2014", "FCE", "words a second", "memory, MiB"]);
    for (entrant, run) in &race.runs {
        let mut cells = vec![entrant.title()];
        for name in TEST_SETS {
            let corpus = Corpus::read(&bench.args.data, name, None)?;
            let evaluation = match entrant {
                Entrant::Own(engine) => {
                    let findings =
                        corpus.check(&Library::load(*engine)?.checker, ESSAY_SENTENCES)?;
                    corpus.evaluate(&findings, |_| true)?
                }
                Entrant::Peer(_, program) => {
                    corpus.evaluate_edits(&peer_edits(bench, program, &corpus)?)?
                }
            };
            cells.push(figures(evaluation.scores()));
        }
        cells.extend([race.rate(run), table::number(run.mebibytes)]);
        table.row(&cells);
    }
    Ok(table)
}

/// Each sentence's first suggestions from a peer, which gets a paragraph for each.
fn peer_edits(bench: &Bench, program: &Path, corpus: &Corpus) -> Result<Vec<Vec<Edit>>> {
    let (text, sentences) = Corpus::paragraphs(&corpus.joined);
    let file = bench.write("corpus.txt", &text)?;
    let run = process::run(Command::new(program).arg(file))?.succeeded()?;
    let edits = suggestions(&run.output, &text)?;
    let own = |sentence: &std::ops::Range<usize>| {
        let mut free = sentence.start;
        let inside = edits.iter().filter(|edit| {
            let fits = free <= edit.span.start && edit.span.end <= sentence.end;
            free = if fits { edit.span.end } else { free };
            fits
        });
        let moved = |Edit { span, text }: &Edit| {
            Edit::new(span.start - sentence.start..span.end - sentence.start, text)
        };
        inside.map(moved).collect()
    };
    Ok(sentences.iter().map(own).collect())
}

/// Reads a runner's lines: a rule, a start and an end in characters, and any suggestion.
fn suggestions(output: &str, text: &str) -> Result<Vec<Edit>> {
    let offsets: Vec<usize> = text
        .char_indices()
        .map(|(at, _)| at)
        .chain([text.len()])
        .collect();
    let offset = |cell: &str| offsets.get(cell.parse::<usize>().ok()?).copied();
    let mut edits = Vec::new();
    for line in output.lines() {
        if let [_, start, end, suggestion] = Vec::from_iter(line.splitn(4, '\t'))[..] {
            let (start, end) = offset(start)
                .zip(offset(end))
                .with_context(|| format!("cannot read {line:?}"))?;
            edits.push(Edit::new(start..end, suggestion));
        }
    }
    edits.sort_by_key(|edit| edit.span.start);
    Ok(edits)
}

#[cfg(test)]
mod tests {
    use gramlet_check::apply_edits;

    use super::*;

    #[test]
    fn a_runner_counts_characters_and_may_suggest_nothing_or_a_deletion() {
        let text = "Café the the go";
        let edits = suggestions("VERB\t13\t15\tgoes\nSTYLE\t0\t4\nTWICE\t5\t9\t\n", text).unwrap();
        assert_eq!(apply_edits(text, &edits), "Café the goes");
        assert!(suggestions("FAR\t1\t99\tx", text).is_err());
    }
}
