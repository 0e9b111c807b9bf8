//! Asks the language model about candidates and spelling suggestions.

use gramlet_nn::{Alternative, Comparison, LanguageModel};
use gramlet_text::{Edit, apply_edits};
use rayon::prelude::*;

use super::candidate::Candidate;
use super::plain::Plain;
use crate::proposal::{Proposal, Review};

/// Suggestions after these keep their order unjudged.
const JUDGED_SUGGESTIONS: usize = 4;
/// So do those that the speller puts this many nats behind its first, which context seldom makes up.
const WIDEST_PRIOR_GAP: f32 = 4.0;
/// A suggestion that gains less is not read to the end.
const LEAST_SPELLING_GAIN: f32 = -3.0;
/// How much a gain counts beside the speller's own score, in ranking suggestions.
const RANKING_WEIGHT: f32 = 0.6;
/// Mending a real slip nearly always gains more than this, while replacing a rare word that the
/// model knows does not. The difference, within these bounds, adds to the slip's log-odds.
const USUAL_SPELLING_GAIN: f32 = 5.0;
const SPELLING_EVIDENCE: (f32, f32) = (-8.0, 4.0);
const SPELLING_EVIDENCE_WEIGHT: f32 = 0.4;

/// Fills in each candidate's gain and drops those that cannot reach what they `need`. Reorders
/// spelling suggestions by their context, and weighs whether each word is a slip at all.
pub fn weigh(
    model: &LanguageModel,
    batch: &mut [Review],
    candidates: &mut [Vec<Candidate>],
    need: impl Fn(&Candidate) -> f32 + Sync,
) {
    let comparison = |(review, candidates): (&Review, &Vec<Candidate>)| {
        let text = review.sentence.text;
        let alternative = |edit: Edit, needs| Alternative {
            text: Plain::new(&apply_edits(text, &[edit])).text,
            needs,
        };
        let changes = candidates
            .iter()
            .map(|candidate| alternative(candidate.edit.clone(), need(candidate)));
        let respellings = review.proposals.iter().flat_map(|proposal| {
            let finding = &proposal.finding;
            let words = finding
                .replacements
                .iter()
                .take(judged_suggestions(proposal));
            words
                .map(|word| alternative(Edit::new(finding.span.clone(), word), LEAST_SPELLING_GAIN))
        });
        let alternatives: Vec<_> = changes.chain(respellings).collect();
        let original = if alternatives.is_empty() {
            String::new()
        } else {
            Plain::new(text).text
        };
        Comparison {
            original,
            alternatives,
        }
    };
    let comparisons: Vec<Comparison> = batch.par_iter().zip(&*candidates).map(comparison).collect();
    for ((review, candidates), gains) in batch
        .iter_mut()
        .zip(candidates)
        .zip(model.gains(&comparisons))
    {
        let mut gains = gains.into_iter();
        candidates.retain_mut(|candidate| {
            gains
                .next()
                .flatten()
                .map(|gain| candidate.gain = gain)
                .is_some()
        });
        for proposal in &mut review.proposals {
            let count = judged_suggestions(proposal);
            if count == 0 {
                continue;
            }
            let gains = gains
                .by_ref()
                .take(count)
                .map(|gain| gain.unwrap_or(LEAST_SPELLING_GAIN));
            respell(proposal, &gains.collect::<Vec<_>>());
        }
    }
}

/// How many of a proposal's first replacements the model is asked about.
fn judged_suggestions(Proposal { priors, .. }: &Proposal) -> usize {
    let is_close = |prior: &&f32| priors[0] - **prior <= WIDEST_PRIOR_GAP;
    priors
        .iter()
        .take(JUDGED_SUGGESTIONS)
        .take_while(is_close)
        .count()
}

fn respell(proposal: &mut Proposal, gains: &[f32]) {
    let finding = &mut proposal.finding;
    let mut ranked: Vec<_> = finding
        .replacements
        .drain(..gains.len())
        .zip(gains.iter().zip(&proposal.priors))
        .collect();
    let score = |(gain, prior): (&f32, &f32)| prior + RANKING_WEIGHT * gain;
    ranked.sort_by(|a, b| score(b.1).total_cmp(&score(a.1)));
    let (best, (best_gain, _)) = &ranked[0];
    // Any rare name gains by giving way to a common one.
    let most = if best.starts_with(char::is_uppercase) {
        0.0
    } else {
        SPELLING_EVIDENCE.1
    };
    let evidence = (*best_gain - USUAL_SPELLING_GAIN).clamp(SPELLING_EVIDENCE.0, most);
    finding.confidence =
        logistic(log_odds(finding.confidence) + SPELLING_EVIDENCE_WEIGHT * evidence);
    finding
        .replacements
        .splice(..0, ranked.into_iter().map(|(word, _)| word));
}

pub fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

pub fn log_odds(probability: f32) -> f32 {
    (probability / (1.0 - probability)).ln()
}
