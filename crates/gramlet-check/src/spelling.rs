//! Proposals for words that the lexicon does not know.

use gramlet_lexicon::{Context, Dialect, Fault, frequency, misspelling};
use gramlet_rules::Category;
use gramlet_text::written_words;

use crate::Kind;
use crate::job::Job;
use crate::proposal::{Proposal, Source};

/// The kind of finding that an unknown word gets.
pub const SPELLING: Kind = Kind {
    id: "misspelling",
    category: Category::Spelling,
    summary: "A word that is not in the dictionary, and is close to one that is.",
};

pub(crate) const UNCAPITALIZED_NAME: Kind = Kind {
    id: "uncapitalized-name",
    category: Category::Capitalization,
    summary: "A word that the dictionary has only with a capital letter.",
};

/// A less likely slip is proposed all the same, since a judge may know better, but is not
/// reported as it is.
pub(crate) const LEAST_CHANCE: f32 = 0.5;

const MOST_SUGGESTIONS: usize = 5;

/// A suggestion that is this many nats less likely than the best is not worth showing.
const WIDEST_MARGIN: f32 = 5.0;

/// A word that recurs is still a slip if it has this chance of being one, and what was meant
/// has this Zipf frequency.
const PLAIN_SLIP: f32 = 0.8;
const COMMON_WORD: f32 = 3.5;

/// A proposal for each word of `text` that may be misspelled. None is safe.
pub(crate) fn misspellings(text: &str, job: &Job) -> Vec<Proposal> {
    let mut proposals = Vec::new();
    for span in written_words(text) {
        let word = &text[span.clone()];
        if job.accepted.contains(word) {
            continue;
        }
        let context = Context::around(text, &span);
        let Some(mut found) = misspelling(word, job.settings.dialect, context) else {
            continue;
        };
        let keeps_accepted = |new: &str| {
            let mut accepted = word.split('-').filter(|part| job.accepted.contains(part));
            accepted.all(|part| new.split('-').any(|kept| kept == part))
        };
        found
            .suggestions
            .retain(|suggestion| keeps_accepted(&suggestion.word));
        let Some(best) = found.suggestions.first() else {
            continue;
        };
        let least_score = best.score - WIDEST_MARGIN;
        let kind = if found.fault == Fault::Capital {
            UNCAPITALIZED_NAME
        } else {
            SPELLING
        };
        let mut finding = kind.finding(span, message(word, &best.word, found.fault), found.chance);
        let likely = found
            .suggestions
            .into_iter()
            .filter(|each| each.score >= least_score);
        let priors;
        (finding.replacements, priors) = likely
            .take(MOST_SUGGESTIONS)
            .map(|each| (each.word, each.score))
            .unzip();
        // A model has no opinion on capitals or on the writer's dialect.
        let is_for_judge = !matches!(found.fault, Fault::Capital | Fault::Dialect);
        proposals.push(Proposal {
            finding,
            source: Source::Spelling,
            priors: if is_for_judge { priors } else { Vec::new() },
        });
    }
    proposals
}

fn message(word: &str, best: &str, fault: Fault) -> String {
    match fault {
        Fault::Letters => format!("“{word}” is not in the dictionary."),
        Fault::Capital => format!("“{best}” is written with a capital letter."),
        Fault::Inflection => {
            format!("There is no form “{word}”: this word does not take that ending.")
        }
        Fault::RunTogether => format!("“{best}” is written as separate words."),
        Fault::Dialect => format!("“{word}” is the spelling of another variety of English."),
    }
}

/// Whether an unknown word is plainly a slip for a common one, however often it is made.
pub(crate) fn is_slip(word: &str) -> bool {
    misspelling(word, Dialect::Any, Context::default()).is_some_and(|found| {
        let is_common = |meant: &str| {
            meant
                .split([' ', '-'])
                .all(|part| frequency(part) >= COMMON_WORD)
        };
        found.chance >= PLAIN_SLIP
            && found
                .suggestions
                .first()
                .is_some_and(|best| is_common(&best.word))
    })
}
