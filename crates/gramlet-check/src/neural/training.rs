//! The edit tagger's view of text, for the tools that train and calibrate it.

use gramlet_nn::LanguageModel;
use gramlet_text::{Document, Edit};

use super::engine::tagged;
use super::judge::weigh;
pub use super::plain::{Plain, Unit};
use super::tagger::EditTagger;
pub use super::tagger::{Action, Window, side_by_side};
use crate::Settings;
use crate::job::jobs;
use crate::proposal::Review;

/// A candidate with all that is known of it, before any threshold.
pub struct Trial {
    /// The edit of the document's first block.
    pub edit: Edit,
    /// Its kind's id.
    pub kind: &'static str,
    /// The gate's log-odds that its sentence has an error.
    pub doubt: f32,
    /// The tagger's log-odds.
    pub log_odds: f32,
    /// The judge's gain.
    pub gain: f32,
    /// Whether a rule or the speller already has a finding there.
    pub is_covered: bool,
}

/// The first pass's candidates for each document, down to the tagger's `least_log_odds`.
pub fn trials(
    tagger: &EditTagger,
    judge: &LanguageModel,
    documents: &[Document],
    least_log_odds: f32,
) -> Vec<Vec<Trial>> {
    /// A candidate that gains less is never worth reporting.
    const LEAST_GAIN: f32 = -2.0;
    let settings = Settings::default();
    let jobs: Vec<_> = documents
        .iter()
        .map(|document| jobs(document, &settings, None))
        .collect();
    let mut reviews: Vec<Review> = jobs
        .iter()
        .flatten()
        .map(|job| Review::new(job, job.text, Vec::new()))
        .collect();
    let (doubts, mut candidates): (Vec<_>, Vec<_>) =
        tagged(tagger, &reviews, |_| f32::MIN).into_iter().unzip();
    candidates
        .iter_mut()
        .for_each(|candidates| candidates.retain(|each| each.log_odds >= least_log_odds));
    weigh(judge, &mut reviews, &mut candidates, |_| LEAST_GAIN);

    let mut sentences = reviews.iter().zip(doubts).zip(candidates);
    let of_document = |jobs: &Vec<_>| {
        let mut trials = Vec::new();
        for ((review, doubt), candidates) in sentences.by_ref().take(jobs.len()) {
            let start = review.job.span.start;
            for candidate in candidates {
                let Edit { span, text } = candidate.edit;
                let mut standing = review
                    .proposals
                    .iter()
                    .filter(|proposal| proposal.stands(review.job));
                trials.push(Trial {
                    is_covered: standing
                        .any(|proposal| crate::span_set::overlap(&proposal.finding.span, &span)),
                    edit: Edit::new(start + span.start..start + span.end, text),
                    kind: candidate.kind.id,
                    doubt,
                    log_odds: candidate.log_odds,
                    gain: candidate.gain,
                });
            }
        }
        trials
    };
    jobs.iter().map(of_document).collect()
}
