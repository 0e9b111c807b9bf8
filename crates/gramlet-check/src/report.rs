//! From the findings of sentences to those of a document's source.

use gramlet_text::{Block, Document, Edit, Region};
use rustc_hash::FxHashMap;

use crate::endless::{self, ENDLESS_SENTENCE};
use crate::foreign::FOREIGN_LANGUAGE;
use crate::ignore::Ignored;
use crate::job::Job;
use crate::quotes::quotations;
use crate::span_set::{SpanSet, overlap};
use crate::{Finding, Key, Settings};

/// A sentence with fewer words is too short for its language to be told.
const FEWEST_TELLING_WORDS: usize = 6;

/// The findings of a document, in the order of its source. `found` has those of each job.
pub(crate) fn report(
    document: &Document,
    settings: &Settings,
    jobs: &[Job],
    found: &FxHashMap<Key, Vec<Finding>>,
) -> Vec<Finding> {
    let is_note = |finding: &Finding| finding.rule == FOREIGN_LANGUAGE.id;
    let is_foreign = |job: &Job| {
        found[&job.key]
            .iter()
            .any(|finding| is_note(finding) && finding.span.len() == job.text.len())
    };
    let is_short = |job: &Job| job.text.split(' ').nth(FEWEST_TELLING_WORDS - 1).is_none();

    let notes_limit = settings.is_on(ENDLESS_SENTENCE.id, ENDLESS_SENTENCE.category, true);

    let mut findings = Vec::new();
    let mut in_foreign_passage = false;
    for jobs in jobs.chunk_by(|a, b| a.block == b.block) {
        let block = &document.blocks()[jobs[0].block];
        let has_foreign = jobs.iter().any(is_foreign);
        let (mut quoted, mut was_past_limit) = (None, false);
        for job in jobs {
            // A passage's first sentence carries its one note.
            if in_foreign_passage && (is_foreign(job) || (has_foreign && is_short(job))) {
                continue;
            }
            in_foreign_passage = is_foreign(job);
            let is_limit = job.is_past_limit && !was_past_limit && notes_limit;
            was_past_limit = job.is_past_limit;
            let note = is_limit.then(|| endless::note(job));
            let is_apart =
                |finding: &&Finding| note.iter().all(|note| !overlap(&note.span, &finding.span));
            for finding in note.iter().chain(found[&job.key].iter().filter(is_apart)) {
                let span = job.span.start + finding.span.start..job.span.start + finding.span.end;
                let safe = finding.safe
                    && !quoted
                        .get_or_insert_with(|| quotations(block.prose()))
                        .overlaps(&span);
                findings.push(in_source(
                    document,
                    block,
                    Finding {
                        span,
                        safe,
                        ..finding.clone()
                    },
                ));
            }
        }
    }

    let set_off = SpanSet::new(document.regions(Region::Quotation).collect());
    for finding in &mut findings {
        finding.safe &= !set_off.overlaps(&finding.span);
    }
    let ignored = Ignored::read(document);
    findings.retain(|finding| {
        let is_unwanted =
            is_note(finding) && !settings.is_on(&finding.rule, finding.category, true);
        finding.confidence >= settings.min_confidence && !is_unwanted && !ignored.covers(finding)
    });
    findings.sort_by_key(|finding| finding.span.start);
    findings
}

/// Moves a finding from a block's prose to the source. If markup is in the way of its best
/// replacement, it has none, so that a worse one is never taken for the best.
fn in_source(document: &Document, block: &Block, mut finding: Finding) -> Finding {
    let rewrite = |text| document.rewrite(block, &Edit::new(finding.span.clone(), text));
    let mut edits = finding.replacements.iter().map(rewrite).peekable();
    let is_possible = edits.peek().is_some_and(Option::is_some);
    let edits: Vec<Edit> = edits.flatten().filter(|_| is_possible).collect();
    finding.span = document.locate(block, finding.span);
    finding.set_edits(document.source(), &edits);
    // A tab between words parts the cells of a table.
    let mut lines = document.source()[finding.span.clone()].lines();
    let joins_cells = lines.any(|line| line.trim().contains('\t'));
    finding.safe &= finding.replacements.len() == 1 && !joins_cells;
    finding
}
