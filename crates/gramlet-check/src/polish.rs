//! How polished a document is, which sets how much evidence a model's finding needs there.
//!
//! The same doubtful article is most likely an error in an essay that has many others, and most
//! likely the author's choice in a textbook. So a sample of each document is checked first, as if
//! it were rough, and its clear errors are counted.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::job::Job;
use crate::{Category, Finding};

/// About 1,300 words: enough that a polished text is hardly ever taken for a rough one.
const SAMPLE_SENTENCES: usize = 64;
/// A sample that has no clear error in this many words is cut short there. Of texts that are only
/// just rough, one in fifty starts so.
const GLANCE_WORDS: usize = 500;
/// The confidence from which a finding counts as a clear error.
const CLEAR: f32 = 0.6;
/// Added to every count, so that a few words with no error prove little.
const PRIOR_ERRORS: f32 = 0.75;
const PRIOR_WORDS: f32 = 100.0;
/// Clear errors a word. Learners' essays have 10 to 20 in 1,000 words, and edited prose one.
const ROUGH_RATE: f32 = 0.008;
const FAIR_RATE: f32 = 0.0045;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Polish {
    Rough,
    Fair,
    Polished,
}

/// Some sentences from all over a document. They are picked by their hashes, so that an edit
/// changes at most one of them.
pub(crate) fn sample<'a, 'b>(jobs: &'a [Job<'b>]) -> Vec<&'a Job<'b>> {
    let mut sample: Vec<&Job> = jobs.iter().filter(|job| !job.is_past_limit).collect();
    sample.sort_by_cached_key(|job| FxBuildHasher.hash_one(job.text));
    sample.dedup_by_key(|job| job.text);
    sample.truncate(SAMPLE_SENTENCES);
    sample
}

/// The start of a sample, which is all that most polished documents need to show.
pub(crate) fn glance<'s, 'a, 'b>(sample: &'s [&'a Job<'b>]) -> &'s [&'a Job<'b>] {
    let mut seen = 0;
    let is_wanted = |job: &&&Job| {
        let is_short_of_it = seen < GLANCE_WORDS;
        seen += words(job.text);
        is_short_of_it
    };
    &sample[..sample.iter().take_while(is_wanted).count()]
}

/// Whether a finding counts against a document. Unknown words and loose typography say little
/// about a writer's grammar.
pub(crate) fn is_clear(finding: &Finding) -> bool {
    finding.confidence >= CLEAR && matches!(finding.category, Category::Grammar | Category::Usage)
}

fn words(text: &str) -> usize {
    text.split(' ').count()
}

impl Polish {
    /// Judges a document by its sample's sentences and their findings.
    pub fn of<'a>(sample: impl Iterator<Item = (&'a str, &'a [Finding])>) -> Self {
        let (mut errors, mut length) = (PRIOR_ERRORS, PRIOR_WORDS);
        for (text, findings) in sample {
            errors += findings.iter().filter(|finding| is_clear(finding)).count() as f32;
            length += words(text) as f32;
        }
        match errors / length {
            ROUGH_RATE.. => Self::Rough,
            FAIR_RATE.. => Self::Fair,
            _ => Self::Polished,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::jobs;
    use crate::neural::kinds::VERB_FORM;
    use crate::{Document, Settings};

    #[test]
    fn a_glance_is_the_start_of_the_sample_up_to_its_length() {
        let settings = Settings::default();
        for (sentences, expected) in [(3, 3), (200, GLANCE_WORDS / 10)] {
            let sentence = |number| format!("On day {number} we all went down to the sea. ");
            let document = Document::plain(String::from_iter((0..sentences).map(sentence)));
            let jobs = jobs(&document, &settings, None);
            assert_eq!(glance(&sample(&jobs)).len(), expected);
        }
    }

    #[test]
    fn clear_errors_and_length_decide() {
        for (sentences, faulty, confidence, expected) in [
            (1, 0, 0.9, Polish::Fair),
            (1, 1, 0.9, Polish::Rough),
            (20, 1, 0.9, Polish::Fair),
            (60, 1, 0.9, Polish::Polished),
            (60, 20, 0.9, Polish::Rough),
            (60, 20, 0.5, Polish::Polished),
        ] {
            let error = [VERB_FORM.finding(0..3, "", confidence)];
            let sentence = |number| {
                (
                    "one two three four five six seven eight nine ten",
                    &error[..usize::from(number < faulty)],
                )
            };
            assert_eq!(Polish::of((0..sentences).map(sentence)), expected);
        }
    }
}
