//! The neural step of a pass: propose, judge, select.

use gramlet_nn::LanguageModel;
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::calibration::Calibration;
use super::candidate::Candidate;
use super::judge::{logistic, weigh};
use super::plain::Plain;
use super::select::{select, yield_to_rules};
use super::tagger::EditTagger;
use super::{confusion_sets, taggings};
use crate::passes::Judge;
use crate::polish::Polish;
use crate::proposal::{Review, Source};

/// A change with lower log-odds from the tagger is judged again in a later pass only if the words
/// near it have changed.
const EVEN_ODDS: f32 = 0.0;

pub struct Engine {
    /// Without one, the confusion sets propose, and the rules are not asked.
    tagger: Option<EditTagger>,
    model: Option<LanguageModel>,
    calibration: Calibration,
    fingerprint: String,
}

impl Engine {
    pub fn new(
        tagger: Option<EditTagger>,
        model: Option<LanguageModel>,
        calibration: Calibration,
    ) -> Self {
        let parts = (
            tagger.as_ref().map(EditTagger::fingerprint),
            model.as_ref().map(LanguageModel::fingerprint),
            &calibration,
        );
        let fingerprint = format!("{:?}", Sha256::digest(format!("{parts:?}")));
        Self {
            tagger,
            model,
            calibration,
            fingerprint,
        }
    }

    fn propose(&self, batch: &mut [Review]) -> Vec<Vec<Candidate>> {
        let Some(tagger) = &self.tagger else {
            for review in &mut *batch {
                review
                    .proposals
                    .retain(|proposal| proposal.source != Source::Rule);
            }
            return batch.par_iter().map(confusion_sets::propose).collect();
        };
        tagged(tagger, batch, |polish| self.calibration.gate(polish))
            .into_iter()
            .map(|(_, candidates)| candidates)
            .collect()
    }
}

/// For each sentence, the gate's doubt and, if that reaches its `gate`, the tagger's candidates.
pub fn tagged(
    tagger: &EditTagger,
    batch: &[Review],
    gate: impl Fn(Polish) -> f32,
) -> Vec<(f32, Vec<Candidate>)> {
    let plains: Vec<Plain> = batch
        .par_iter()
        .map(|review| Plain::new(review.sentence.text))
        .collect();
    let gates: Vec<f32> = batch.iter().map(|review| gate(review.job.polish)).collect();
    let tagged = tagger.tag(&plains, &gates);
    let sentences = batch.par_iter().zip(&plains).zip(tagged);
    sentences
        .map(|((review, plain), tagged)| {
            (
                tagged.doubt,
                taggings::propose(review, plain, &tagged.taggings),
            )
        })
        .collect()
}

impl Judge for Engine {
    fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    fn heeds_polish(&self) -> bool {
        self.tagger.is_some()
    }

    fn review(&self, batch: &mut [Review]) {
        let calibration = &self.calibration;
        let mut candidates = self.propose(batch);
        for (review, candidates) in batch.iter().zip(&mut candidates) {
            let is_open =
                |each: &Candidate| each.log_odds >= EVEN_ODDS || review.is_fresh(&each.edit.span);
            candidates.retain(|each| calibration.has_hope(each) && is_open(each));
            yield_to_rules(review, candidates);
        }
        match &self.model {
            Some(model) => weigh(model, batch, &mut candidates, |candidate| {
                calibration.needs(candidate)
            }),
            None => candidates
                .iter_mut()
                .flatten()
                .for_each(|each| each.gain = calibration.usual_gain),
        }
        for (review, candidates) in batch.iter_mut().zip(candidates) {
            let scored = candidates
                .into_iter()
                .map(|candidate| (calibration.log_odds(&candidate), candidate));
            let reported = scored.filter(|(log_odds, _)| *log_odds >= calibration.report);
            let confident = reported.map(|(log_odds, candidate)| (candidate, logistic(log_odds)));
            select(review, confident.collect(), logistic(calibration.safe));
        }
    }
}
