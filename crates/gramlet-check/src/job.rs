//! A document's sentences, each with all that its findings depend on.

use gramlet_text::{BlockKind, Document, Span, ends_sentence, sentences};
use sha2::{Digest, Sha256};

use crate::endless::Length;
use crate::polish::Polish;
use crate::{Key, Settings, Vocabulary, WordList};

/// A sentence to check.
pub(crate) struct Job<'a> {
    pub text: &'a str,
    pub kind: BlockKind,
    /// Its `words` must not be read: only those in `accepted` are part of the key.
    pub settings: &'a Settings,
    /// The sentence's words that are listed or recur. A new word in the list thus leaves the
    /// other sentences in the cache.
    pub accepted: WordList,
    /// That of its document. All start as rough.
    pub polish: Polish,
    /// Whether it lies past the limit on what the models read of one sentence.
    pub is_past_limit: bool,
    pub key: Key,
    /// The index of its block.
    pub block: usize,
    /// Where it is in that block's prose.
    pub span: Span,
}

impl Job<'_> {
    pub fn set_polish(&mut self, polish: Polish) {
        if polish != self.polish {
            self.polish = polish;
            self.key = Sha256::new()
                .chain_update(self.key)
                .chain_update([polish as u8])
                .finalize()
                .into();
        }
    }
}

/// The sentences of `document`, in order. `models` identifies the checker's, if it has any.
pub(crate) fn jobs<'a>(
    document: &'a Document,
    settings: &'a Settings,
    models: Option<&str>,
) -> Vec<Job<'a>> {
    let Settings {
        dialect,
        rules,
        disabled,
        enabled,
        words,
        learn_words,
        min_confidence: _,
    } = settings;
    let vocabulary = if *learn_words {
        Vocabulary::of(document)
    } else {
        Vocabulary::default()
    };
    let recurring: WordList = vocabulary.accepted().collect();
    let (version, rules) = (env!("CARGO_PKG_VERSION"), rules.fingerprint());
    let context = (version, models, dialect, rules, disabled, enabled);
    let context = Sha256::digest(format!("{context:?}"));
    let accepted_in = |text: &'a str| {
        // Rougher and quicker than tokens: what is accepted inside an address does no harm.
        let text = if words.is_empty() && recurring.is_empty() {
            ""
        } else {
            text
        };
        let runs = text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '\'' | '’' | '-'));
        let whole = runs.map(|run| run.trim_matches(['\'', '’', '-']));
        let with_parts =
            whole.flat_map(|word| word.split('-').chain(word.contains('-').then_some(word)));
        with_parts.filter(|word| words.contains(word) || recurring.contains(word))
    };

    let mut jobs = Vec::new();
    for (index, block) in document.blocks().iter().enumerate() {
        let (mut follows_cut, mut length) = (false, Length::default());
        for span in sentences(block.prose()) {
            let text = &block.prose()[span.clone()];
            // The pieces of an endless sentence need neither capital nor full stop.
            let is_cut = span.end < block.prose().len() && !ends_sentence(text);
            let kind = if is_cut || follows_cut {
                BlockKind::Fragment
            } else {
                block.kind()
            };
            let is_past_limit = models.is_some() && length.passes_limit(text, follows_cut, is_cut);
            follows_cut = is_cut;

            let mut key = Sha256::new()
                .chain_update(context)
                .chain_update([kind as u8, is_past_limit.into()]);
            key.update(text);
            let accepted = accepted_in(text).inspect(|word| {
                key.update("\n");
                key.update(word);
            });
            let accepted = accepted.collect();
            let key = key.finalize().into();
            jobs.push(Job {
                text,
                kind,
                settings,
                accepted,
                polish: Polish::Rough,
                is_past_limit,
                key,
                block: index,
                span,
            });
        }
    }
    jobs
}
