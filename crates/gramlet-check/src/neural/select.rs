//! Chooses the candidates that can stand together in one pass.
//!
//! Two changes often mend one fault ("this dogs": "these", or "dog"), and must not both be made.
//! Only the likelier stands. If the other was right too, the next pass finds it again.

use std::ops::Range;

use super::candidate::Candidate;
use super::kinds::{AGREEMENT, MISSING_ARTICLE, NOUN_NUMBER, WRONG_DETERMINER};
use crate::Category;
use crate::proposal::{Proposal, Review, Source};
use crate::span_set::overlap;

/// Changes with fewer words between them are rivals.
const NEAR: usize = 2;
/// Number reaches from a determiner to its noun and on to the verb.
const NEAR_IN_NUMBER: usize = 10;
/// Another way to mend the same words is offered if it is at least this share as likely.
const RUNNER_UP: f32 = 0.7;

/// The words that a change touches.
struct Place {
    words: Range<usize>,
    is_about_number: bool,
}

impl Place {
    fn of(candidate: &Candidate) -> Self {
        let is_about_number = [AGREEMENT, NOUN_NUMBER, WRONG_DETERMINER].contains(&candidate.kind)
            || (candidate.kind == MISSING_ARTICLE && candidate.change.text != "the");
        Self {
            words: candidate.change.words.clone(),
            is_about_number,
        }
    }

    fn rivals(&self, other: &Self) -> bool {
        let (start, end) = (
            self.words.start.max(other.words.start),
            self.words.end.min(other.words.end),
        );
        let in_number = self.is_about_number && other.is_about_number;
        start.saturating_sub(end) < if in_number { NEAR_IN_NUMBER } else { NEAR }
    }
}

/// The places of the changes from `sources`, which are made whatever a model says.
fn taken(review: &Review, sources: &[Source]) -> Vec<Place> {
    let words = &review.sentence.words;
    let is_made = |proposal: &&Proposal| {
        sources.contains(&proposal.source)
            && proposal.stands(review.job)
            && !proposal.finding.replacements.is_empty()
    };
    let place = |Proposal { finding, .. }: &Proposal| Place {
        words: words.partition_point(|word| word.span.end <= finding.span.start)
            ..words.partition_point(|word| word.span.start < finding.span.end),
        is_about_number: finding.category == Category::Grammar,
    };
    review.proposals.iter().filter(is_made).map(place).collect()
}

/// Drops the candidates that would give way to a rule, so that they need no judging.
pub fn yield_to_rules(review: &Review, candidates: &mut Vec<Candidate>) {
    let taken = taken(review, &[Source::Rule]);
    candidates.retain(|candidate| {
        !taken
            .iter()
            .any(|other| other.rivals(&Place::of(candidate)))
    });
}

/// Adds the best of `candidates`, each with its confidence, to the review's proposals.
pub fn select(review: &mut Review, mut candidates: Vec<(Candidate, f32)>, safe_from: f32) {
    candidates.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut taken = taken(review, &[Source::Rule, Source::Spelling]);
    for (candidate, confidence) in &candidates {
        let place = Place::of(candidate);
        if taken.iter().any(|other| other.rivals(&place)) {
            continue;
        }
        let close = candidates.iter().filter(|(other, its)| {
            overlap(&other.edit.span, &candidate.edit.span) && *its >= confidence * RUNNER_UP
        });
        let edits: Vec<_> = close
            .filter(|(other, _)| other.change.words == place.words)
            .map(|(other, _)| other.edit.clone())
            .collect();
        let mut finding =
            candidate
                .kind
                .finding(candidate.edit.span.clone(), &candidate.message, *confidence);
        finding.set_edits(review.sentence.text, &edits);
        // Nobody but the writer can say whether "the hoses leaks" is about one hose.
        let is_unrivalled = candidates.iter().all(|(other, its)| {
            std::ptr::eq(other, candidate)
                || !place.rivals(&Place::of(other))
                || *its < confidence * RUNNER_UP
        });
        finding.safe = *confidence >= safe_from && is_unrivalled;
        review.proposals.push(Proposal {
            finding,
            source: Source::Model,
            priors: Vec::new(),
        });
        taken.push(place);
    }
}
