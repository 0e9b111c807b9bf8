//! Checking documents: each distinct sentence once, in batches.

use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use gramlet_nn::groups;
use gramlet_text::Document;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::job::{Job, jobs};
use crate::passes::{Judge, check_batch};
use crate::polish::{Polish, glance, is_clear, sample};
use crate::report::report;
use crate::{Cache, Finding, Key, Settings};

/// A batch holds about this many bytes of sentences. It bounds memory and the wait for a cancel.
const BATCH_BYTES: usize = 8 << 10;

/// Finds errors in documents. It can be shared between threads, and cloning it is cheap.
#[derive(Clone)]
pub struct Checker {
    judge: Option<Arc<dyn Judge>>,
}

/// Ways to watch, stop and speed up a check. None of them changes a finding.
#[derive(Clone, Copy, Default)]
pub struct Control<'a> {
    /// Set it to stop the check. What is done by then is in the cache.
    pub cancel: Option<&'a AtomicBool>,
    /// Where to look for sentences that were checked before.
    pub cache: Option<&'a dyn Cache>,
    /// Told how many more bytes of source are done. The calls add up to the sources' length.
    pub progress: Option<&'a (dyn Fn(usize) + Sync)>,
}

/// The check was stopped through [`Control::cancel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the check was cancelled")]
pub struct Cancelled;

impl Control<'_> {
    pub(crate) fn go_on(&self) -> Result<(), Cancelled> {
        match self.cancel {
            Some(cancel) if cancel.load(Ordering::Relaxed) => Err(Cancelled),
            _ => Ok(()),
        }
    }

    fn recall(&self, job: &Job) -> Option<Vec<Finding>> {
        let findings: Vec<Finding> = serde_json::from_slice(&self.cache?.get(&job.key)?).ok()?;
        let fits = |finding: &Finding| job.text.get(finding.span.clone()).is_some();
        findings.iter().all(fits).then_some(findings)
    }

    fn remember(&self, job: &Job, findings: &[Finding]) {
        if let Some(cache) = self.cache
            && let Ok(mut value) = serde_json::to_vec(findings)
        {
            value.shrink_to_fit();
            cache.put(job.key, value);
        }
    }
}

impl Checker {
    /// The checker that uses rules and spelling alone, and needs no model.
    pub fn rules() -> Self {
        Self { judge: None }
    }

    pub(crate) fn with_judge(judge: impl Judge + 'static) -> Self {
        Self {
            judge: Some(Arc::new(judge)),
        }
    }

    /// The findings of one document, in the order of its source.
    pub fn check(&self, document: &Document, settings: &Settings) -> Vec<Finding> {
        let all = self.check_all(&[(document, settings)], &Control::default());
        all.into_iter().flatten().flatten().collect()
    }

    /// The findings of each document. This is quicker than checking them one by one, and gives
    /// the same findings.
    pub fn check_all(
        &self,
        documents: &[(&Document, &Settings)],
        control: &Control,
    ) -> Result<Vec<Vec<Finding>>, Cancelled> {
        control.go_on()?;
        let models = self.judge.as_deref().map(Judge::fingerprint);
        let mut jobs: Vec<Vec<Job>> = documents
            .par_iter()
            .map(|(document, settings)| jobs(document, settings, models))
            .collect();

        let source_bytes = documents
            .iter()
            .map(|(document, _)| document.source().len())
            .sum();
        let mut run = Run {
            judge: self.judge.as_deref(),
            control,
            found: FxHashMap::default(),
            untold: AtomicUsize::new(source_bytes),
        };
        // From outside the pool, each of a model's many small parallel steps would wait for it to wake.
        rayon::scope(|_| {
            if run.judge.is_some_and(Judge::heeds_polish) {
                run.find_polish(&mut jobs)?;
            }
            run.check(jobs.iter().flatten())
        })?;
        run.tell(source_bytes);

        let documents = documents.par_iter().zip(&jobs);
        Ok(documents
            .map(|((document, settings), jobs)| report(document, settings, jobs, &run.found))
            .collect())
    }
}

/// One call's work.
struct Run<'a> {
    judge: Option<&'a dyn Judge>,
    control: &'a Control<'a>,
    found: FxHashMap<Key, Vec<Finding>>,
    /// The bytes of source that progress has yet to be told of.
    untold: AtomicUsize,
}

impl Run<'_> {
    /// Checks a sample of each document, and gives its sentences the polish that this shows.
    fn find_polish(&mut self, documents: &mut [Vec<Job>]) -> Result<(), Cancelled> {
        let mut samples: Vec<Vec<&Job>> = documents.iter().map(|jobs| sample(jobs)).collect();
        self.check(samples.iter().flat_map(|sample| glance(sample)).copied())?;
        for sample in &mut samples {
            let glance = glance(sample);
            if !glance
                .iter()
                .flat_map(|job| &self.found[&job.key])
                .any(is_clear)
            {
                sample.truncate(glance.len());
            }
        }
        self.check(samples.iter().flatten().copied())?;
        let polish = |sample: &Vec<&Job>| {
            Polish::of(
                sample
                    .iter()
                    .map(|job| (job.text, &self.found[&job.key][..])),
            )
        };
        let polishes: Vec<Polish> = samples.iter().map(polish).collect();
        for (jobs, polish) in documents.iter_mut().zip(polishes) {
            // Where nothing was found on little evidence, nothing would be on more.
            let is_settled = |job: &Job| self.found.get(&job.key).is_some_and(Vec::is_empty);
            jobs.iter_mut()
                .filter(|job| !is_settled(job))
                .for_each(|job| job.set_polish(polish));
        }
        Ok(())
    }

    /// Checks those of `jobs` that are neither done nor in the cache.
    fn check<'a>(&mut self, jobs: impl Iterator<Item = &'a Job<'a>>) -> Result<(), Cancelled> {
        let (mut pending, mut recalled_bytes) = (Vec::new(), 0);
        for job in jobs {
            if let Entry::Vacant(entry) = self.found.entry(job.key) {
                let recalled = self.control.recall(job);
                match recalled {
                    Some(_) => recalled_bytes += job.text.len(),
                    None => pending.push(job),
                }
                entry.insert(recalled.unwrap_or_default());
            }
        }
        self.tell(recalled_bytes);
        let check = |batch: &[&Job]| {
            let findings = check_batch(batch, self.judge, self.control)?;
            batch
                .iter()
                .zip(&findings)
                .for_each(|(job, findings)| self.control.remember(job, findings));
            self.tell(batch.iter().map(|job| job.text.len()).sum());
            Ok(findings)
        };
        let batches = groups(&pending, |job| job.text.len(), BATCH_BYTES).into_par_iter();
        let findings: Vec<_> = batches
            .with_max_len(1)
            .map(check)
            .collect::<Result<_, _>>()?;
        self.found.extend(
            pending
                .iter()
                .map(|job| job.key)
                .zip(findings.into_iter().flatten()),
        );
        Ok(())
    }

    fn tell(&self, bytes: usize) {
        let take = |untold: usize| Some(untold.saturating_sub(bytes));
        if let (Ok(untold), Some(progress)) = (
            self.untold
                .fetch_update(Ordering::Relaxed, Ordering::Relaxed, take),
            self.control.progress,
        ) {
            progress(bytes.min(untold));
        }
    }
}
