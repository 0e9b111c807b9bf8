//! Checking, away from the thread that answers the editor.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use crossbeam_channel::{Sender, unbounded};
use gen_lsp_types::Uri;
use gramlet_check::{Checker, Control, Finding, MemoryCache, Settings};
use gramlet_formats::Format;

use super::server::Event;
use crate::config::Config;

/// Once typing has overtaken a check, the models wait for this long a pause in it.
const PAUSE: Duration = Duration::from_millis(120);

/// A document at one moment, with all that is needed to check it.
pub(super) struct Snapshot {
    pub uri: Uri,
    pub text: String,
    pub format: Format,
    pub config: Arc<Config>,
    pub settings: Settings,
    pub taken: Instant,
    /// Set once the text or the settings have changed, or the document is closed.
    pub is_stale: AtomicBool,
}

/// Which of a snapshot's two checks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Rules,
    Models,
}

/// A thread that checks snapshots in turn, skips stale ones, and remembers sentences.
pub(super) struct Worker(Sender<(Arc<Snapshot>, Checker)>);

impl Worker {
    /// Each check ends in [`Event::Checked`].
    pub fn start(stage: Stage, events: Sender<Event>) -> Result<Self> {
        let (sender, tasks) = unbounded::<(Arc<Snapshot>, Checker)>();
        // With threads of their own (0 is one a core), the rules never queue behind the models.
        let threads = if stage == Stage::Rules { 1 } else { 0 };
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()?;
        thread::spawn(move || {
            let cache = MemoryCache::default();
            let mut was_overtaken = false;
            for (snapshot, checker) in tasks {
                if stage == Stage::Models && was_overtaken {
                    thread::sleep(PAUSE.saturating_sub(snapshot.taken.elapsed()));
                }
                let is_stale = || snapshot.is_stale.load(Ordering::Relaxed);
                let outcome =
                    (!is_stale()).then(|| pool.install(|| snapshot.check(&checker, &cache)));
                was_overtaken = is_stale();
                if let Some(outcome) = outcome {
                    events.send(Event::Checked(snapshot, stage, outcome)).ok();
                }
            }
        });
        Ok(Self(sender))
    }

    pub fn check(&self, snapshot: Arc<Snapshot>, checker: Checker) -> Result<()> {
        let sent = self.0.send((snapshot, checker));
        sent.map_err(|_| anyhow::anyhow!("the checker has stopped; restart the server"))
    }
}

impl Snapshot {
    fn check(&self, checker: &Checker, cache: &MemoryCache) -> Result<Vec<Finding>> {
        let document =
            gramlet_formats::parse(&self.text, self.format, self.config.format_options())?;
        let control = Control {
            cancel: Some(&self.is_stale),
            cache: Some(cache),
            progress: None,
        };
        Ok(checker
            .check_all(&[(&document, &self.settings)], &control)?
            .into_iter()
            .flatten()
            .collect())
    }
}
