//! Checking a batch of sentences, over and over while their first suggestions change them.

use rayon::prelude::*;

use crate::compose::Draft;
use crate::job::Job;
use crate::proposal::Review;
use crate::{Cancelled, Category, Control, Finding, foreign};

/// Errors seldom hide each other more deeply than this.
const MOST_PASSES: usize = 4;

/// The step in which a model has its say.
pub(crate) trait Judge: Send + Sync {
    /// Differs between judges that could give different findings. It is part of the cache's key.
    fn fingerprint(&self) -> &str;

    /// Whether its findings depend on a job's polish.
    fn heeds_polish(&self) -> bool;

    /// Adds, rescores, rewrites or drops proposals. What it does to one sentence must not depend
    /// on the others in the batch.
    fn review(&self, batch: &mut [Review]);
}

/// The findings of each job, in its sentence's own positions.
pub(crate) fn check_batch(
    jobs: &[&Job],
    judge: Option<&dyn Judge>,
    control: &Control,
) -> Result<Vec<Vec<Finding>>, Cancelled> {
    let passages: Vec<_> = jobs
        .par_iter()
        .map(|job| foreign::passage(job.text, job))
        .collect();
    let mut drafts: Vec<Draft> = jobs.iter().map(|job| Draft::new(job.text)).collect();
    let mut open: Vec<usize> = (0..jobs.len()).collect();
    open.retain(|&index| passages[index] != Some(0..jobs[index].text.len()));
    open.sort_by_key(|&index| jobs[index].is_past_limit);
    for _ in 0..MOST_PASSES {
        if open.is_empty() {
            break;
        }
        control.go_on()?;
        let review =
            |&index: &usize| Review::new(jobs[index], drafts[index].text(), drafts[index].places());
        let mut reviews: Vec<Review> = open.par_iter().map(review).collect();
        if let Some(judge) = judge {
            let within_limit = reviews.partition_point(|review| !review.job.is_past_limit);
            judge.review(&mut reviews[..within_limit]);
        }
        let resolved: Vec<_> = reviews.into_par_iter().map(Review::resolve).collect();
        let mut changed = Vec::new();
        for (index, mut findings) in open.into_iter().zip(resolved) {
            let draft = &mut drafts[index];
            if draft
                .findings()
                .iter()
                .any(|earlier| !earlier.safe && earlier.edit().is_some())
            {
                findings.iter_mut().for_each(|finding| finding.safe = false);
            }
            if draft.apply(findings, depends) {
                changed.push(index);
            }
        }
        open = changed;
    }

    let with_note = |(draft, passage): (Draft, Option<_>)| {
        let mut findings = draft.into_findings();
        findings.extend(passage.map(foreign::note));
        findings
    };
    Ok(drafts.into_iter().zip(passages).map(with_note).collect())
}

/// Whether a finding that only showed after `earlier` was applied most likely needs it, with the
/// text `between` them. A respelling only uncovers its neighbours' errors, and a safe fix is not
/// given up for the sake of an unsafe one.
fn depends(earlier: &Finding, later: &Finding, between: &str) -> bool {
    between.trim().is_empty()
        && earlier.category != Category::Spelling
        && (later.safe || !earlier.safe)
}

#[cfg(test)]
mod tests {
    use gramlet_text::Document;

    use super::*;
    use crate::endless::ENDLESS_SENTENCE;
    use crate::neural::kinds::WORD_CHOICE;
    use crate::proposal::{Proposal, Source};
    use crate::{Checker, SPELLING, Settings, job};

    /// Drops what others propose, and turns the first "one" into "two".
    struct Counter;

    impl Judge for Counter {
        fn fingerprint(&self) -> &str {
            "counter"
        }

        fn heeds_polish(&self) -> bool {
            false
        }

        fn review(&self, batch: &mut [Review]) {
            for review in batch {
                let one = review.sentence.words.iter().find(|word| word.text == "one");
                let proposal = one.map(|word| {
                    let mut finding = WORD_CHOICE.finding(word.span.clone(), "Count on.", 0.5);
                    finding.replacements.push("two".into());
                    Proposal {
                        finding,
                        source: Source::Model,
                        priors: Vec::new(),
                    }
                });
                review.proposals = proposal.into_iter().collect();
            }
        }
    }

    #[test]
    fn a_judge_reads_the_start_of_an_endless_sentence_and_a_note_says_where_it_stops() {
        let piece = |number| format!("one {number} {}", "and so on and on ".repeat(20));
        let endless: String = (0..50).map(piece).collect();
        let text = format!("{endless}we recieve it. Then one more.");
        let found = |checker: Checker, settings: &Settings| -> Vec<(String, usize)> {
            let findings = checker.check(&Document::plain(&text), settings).into_iter();
            findings
                .map(|finding| (finding.rule, finding.span.start))
                .collect()
        };
        let findings = found(Checker::with_judge(Counter), &Settings::default());
        let [judged @ .., note, slip, next] = &findings[..] else {
            panic!("{findings:?}")
        };
        assert!(judged.len() > 3 && judged.iter().all(|(rule, _)| rule == WORD_CHOICE.id));
        assert_eq!(note.0, ENDLESS_SENTENCE.id);
        assert!((600..=1000).contains(&text[..note.1].split(' ').count()));
        assert_eq!(*slip, (SPELLING.id.into(), endless.len() + "we ".len()));
        assert_eq!(
            *next,
            (WORD_CHOICE.id.into(), text.len() - "one more.".len())
        );

        let mut muted = Settings::default();
        muted.disabled.insert(ENDLESS_SENTENCE.id.into());
        assert!(!found(Checker::with_judge(Counter), &muted).contains(note));
        assert!(!found(Checker::rules(), &Settings::default()).contains(note));
    }

    #[test]
    fn a_judge_has_its_say_in_each_of_a_few_passes() {
        let document = Document::plain("Recieve one one one one one.");
        let settings = Settings::default();
        let jobs = job::jobs(&document, &settings, Some(Counter.fingerprint()));
        let found = check_batch(&[&jobs[0]], Some(&Counter), &Control::default()).unwrap();
        assert_eq!(found[0].len(), 1);
        assert_eq!(found[0][0].replacements[0], "two two two two");
    }
}
