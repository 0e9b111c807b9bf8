//! Decides whether a word is a slip, or a name, an abbreviation or jargon.

use gramlet_text::capitalize;

use super::{
    Candidate, Context, Fault, LONGEST_WORD, Suggestion, candidates, coinage, log_probability,
    log_sum, mistakes, suggestions, with_capitals_of,
};
use crate::words::{entry, straighten};
use crate::{Dialect, frequency, is_word};

/// A dictionary word rarer than this, such as "wether", may well be a slip for a common one.
pub(super) const DOUBTFUL: f32 = 1.0;

/// The log-probability that a word of ordinary writing is misspelled.
const SLIP_RATE: f32 = -3.5;

/// How many nats likelier a word is to be meant when its capitals suggest a name or an acronym.
const AT_SENTENCE_START: f32 = 3.0;
const INSIDE_SENTENCE: f32 = 7.0;
const BESIDE_ANOTHER_NAME: f32 = 4.0;
/// The same for the second half of a Latin name: "Plasmodium malariae", "B. subtilis".
const AFTER_A_GENUS: f32 = 10.0;

/// The error model knows only misspelled words, and so overrates far misses: what a slip costs
/// beyond the usual for the word's length counts this much extra against there being one at all.
const USUAL_COST_PER_LETTER: f32 = 0.8;
const FAR_MISS_WEIGHT: f32 = 0.7;
/// A letter before a whole word makes a name in a program ("mtime") more often than a slip.
const LETTER_IN_FRONT: f32 = 5.0;
/// Science coins nouns in -in from verbs ("cyclin"), and they look like an -ing form cut short.
const WITHOUT_ITS_G: f32 = 2.0;

/// Corrections that are this many nats less likely than the word as it stands are not looked for.
const HOPELESS: f32 = 3.0;

/// The evidence comes from rough models, so its log-odds are scaled to match the observed rates.
const CALIBRATION: f32 = 0.75;

/// A word that may be misspelled.
#[derive(Clone, Debug, PartialEq)]
pub struct Misspelling {
    /// The chance that it is a slip, calibrated for text where half of the unknown words are.
    pub chance: f32,
    /// What is wrong, if the first suggestion is right.
    pub fault: Fault,
    /// What may have been meant, best first; never empty.
    pub suggestions: Vec<Suggestion>,
}

/// Whether a word on its own is more likely a slip than not. See [`misspelling`].
pub fn is_misspelled(word: &str, dialect: Dialect) -> bool {
    misspelling(word, dialect, Context::default()).is_some_and(|found| found.chance >= 0.5)
}

/// Judges a whole word, with its hyphens and any ending such as "n't" or "'s".
///
/// `None` means that it is a word, an identifier or an acronym, or that it is like no word at all.
/// Names, jargon and regular derivations get a low chance.
pub fn misspelling(word: &str, dialect: Dialect, context: Context<'_>) -> Option<Misspelling> {
    if is_sound(word, dialect) || word.len() > 2 * LONGEST_WORD {
        return None;
    }
    if word.contains('-') {
        return in_compound(word, dialect, context);
    }
    if let Some((stem, ending)) = word.rsplit_once(['\'', '’'])
        && ["s", "d", "ll", "m", "re", "ve", "ed", ""].contains(&ending.to_lowercase().as_str())
    {
        let found = misspelling(
            stem,
            dialect,
            Context {
                after: "",
                ..context
            },
        );
        return found.map(|found| found.within("", &word[stem.len()..]));
    }
    let typed = straighten(word);
    let drops_its_g = typed.ends_with("in") && context.after.starts_with(['\'', '’']);
    if drops_its_g || !is_prose(&typed) {
        return None;
    }
    if is_word(&typed, Dialect::Any) && !is_word(&typed, dialect) {
        return in_other_dialect(&typed, dialect, context);
    }
    let meant = log_meant(&typed, context);
    let mut found = candidates(&typed, dialect, context, meant - SLIP_RATE - HOPELESS);
    if is_in_personal_name(&typed, context) {
        found.retain(|candidate| !is_mostly_name(&candidate.word));
    }
    let fault = found.first()?.fault;
    let evidence = found.iter().map(|candidate| evidence(&typed, candidate));
    let odds = SLIP_RATE + log_sum(evidence) - meant;
    let chance = 1.0 / (1.0 + (-odds * CALIBRATION).exp());
    Some(Misspelling {
        chance,
        fault,
        suggestions: suggestions(word, &found),
    })
}

impl Misspelling {
    /// The same for a longer word, of which the misspelled one is a part.
    fn within(mut self, before: &str, after: &str) -> Self {
        for suggestion in &mut self.suggestions {
            suggestion.word = [before, &suggestion.word, after].concat();
        }
        self
    }
}

/// A candidate's score as evidence that there is a slip.
fn evidence(typed: &str, candidate: &Candidate) -> f32 {
    let excess = candidate.cost - USUAL_COST_PER_LETTER * typed.len().max(6) as f32;
    let is_prefixed =
        typed.get(1..) == Some(&candidate.word) && !candidate.word.starts_with(&typed[..1]);
    let lacks_g = typed.ends_with("in") && candidate.word.strip_suffix('g') == Some(typed);
    candidate.score()
        - excess.max(0.0) * FAR_MISS_WEIGHT
        - if is_prefixed { LETTER_IN_FRONT } else { 0.0 }
        - if lacks_g { WITHOUT_ITS_G } else { 0.0 }
}

/// The quick answer for nearly every word of a text.
fn is_sound(word: &str, dialect: Dialect) -> bool {
    match entry(word) {
        Some(entry) if entry.zipf >= DOUBTFUL && entry.dialects.allow(dialect) => true,
        _ => word.starts_with(char::is_uppercase) && is_word(word, dialect),
    }
}

/// Whether this has the look of an English word, unlike "x", "NaCl", "THD", "größe" or "n't".
fn is_prose(word: &str) -> bool {
    let has_inner_capital = word.bytes().skip(1).any(|byte| byte.is_ascii_uppercase());
    let is_shouted = word.len() > 5 && !word.contains(char::is_lowercase);
    // Developers write "json" and "api" in lower case.
    let is_acronym = || {
        word.len() > 2
            && entry(&word.to_uppercase()).is_some_and(|entry| word.len() > 3 || entry.zipf >= 3.5)
    };
    word.len() > 1
        && word
            .bytes()
            .all(|byte| byte.is_ascii_alphabetic() || byte == b'\'')
        && !word.starts_with('\'')
        && word != "n't"
        && if has_inner_capital {
            is_shouted
        } else {
            !is_acronym()
        }
}

fn starts_sentence(context: Context<'_>) -> bool {
    !context
        .before
        .contains(|c: char| c.is_alphanumeric() || ",;(&".contains(c))
}

/// Whether a capitalised word stands beside a person's name or an unknown one. People spell their
/// names in their own way, so "Alexandre Duval" is no slip for "Alexander Duval".
fn is_in_personal_name(typed: &str, context: Context<'_>) -> bool {
    let is_capitalised =
        |word: &str| word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase);
    let is_personal = |word: &str| {
        is_capitalised(word)
            && word.chars().all(char::is_alphabetic)
            && entry(word).map_or_else(
                || frequency(word) == 0.0,
                |entry| entry.personal && is_mostly_name(word),
            )
    };
    let mut after = context.after.split(|c: char| !c.is_alphabetic());
    is_capitalised(typed) && (is_personal(context.before) || after.next().is_some_and(is_personal))
}

/// Whether a capitalised word is more often a name than a common word: "John", but not "Will".
fn is_mostly_name(word: &str) -> bool {
    entry(word).is_some_and(|name| name.zipf > frequency(&word.to_lowercase()))
}

fn is_species(word: &str, before: &str) -> bool {
    let is_initial = before.len() == 2 && before.ends_with('.');
    let is_rare_word = before.ends_with(char::is_alphabetic) && frequency(before) < 4.0;
    let is_genus = before.starts_with(char::is_uppercase) && (is_initial || is_rare_word);
    is_genus
        && ["a", "ae", "ans", "ens", "i", "is", "um", "us"]
            .iter()
            .any(|end| word.ends_with(end))
}

/// The log-probability that the writer meant exactly this.
fn log_meant(typed: &str, context: Context<'_>) -> f32 {
    let lower = typed.to_lowercase();
    let is_name =
        |word: &str| word.starts_with(char::is_uppercase) && frequency(&word.to_lowercase()) < 5.5;
    let mut benefit = match typed.bytes().filter(u8::is_ascii_uppercase).count() {
        0 if is_species(typed, context.before) => AFTER_A_GENUS,
        0 => 0.0,
        1 if starts_sentence(context) => AT_SENTENCE_START,
        _ => INSIDE_SENTENCE,
    };
    if benefit > 0.0 && (is_name(context.before) || is_name(context.after)) {
        benefit += BESIDE_ANOTHER_NAME;
    }
    let as_word = entry(typed).map(|entry| log_probability(entry.zipf));
    let is_rare_name = benefit > 0.0 && coinage::is_obscure(&capitalize(&lower));
    let as_name = is_rare_name.then(|| log_probability(DOUBTFUL) + benefit);
    // A capital that only starts the sentence says nothing for a derivation.
    let as_formed = coinage::log_formed(&lower) + (benefit - AT_SENTENCE_START).max(0.0);
    let as_invented = coinage::log_invented(&lower) + benefit;
    log_sum(
        [as_formed, as_invented]
            .into_iter()
            .chain(as_word)
            .chain(as_name),
    )
}

/// The likeliest slip among the parts of a hyphenated word.
fn in_compound(word: &str, dialect: Dialect, context: Context<'_>) -> Option<Misspelling> {
    let mut start = 0;
    let parts = word.split('-').filter_map(|part| {
        let (before, after) = (&word[..start], &word[start + part.len()..]);
        start += part.len() + 1;
        // Short parts and those in -o are combining forms: "socio-economic", "Sino-Soviet".
        let combines =
            !after.is_empty() && (part.ends_with('o') || coinage::is_prefix(&part.to_lowercase()));
        if combines || part.len() < 4 {
            return None;
        }
        let context = Context {
            before: if before.is_empty() {
                context.before
            } else {
                before
            },
            after: "",
        };
        // "broad-leafed" and "linux-headers" have parts that would be wrong alone.
        let found = misspelling(part, dialect, context)
            .filter(|found| matches!(found.fault, Fault::Letters | Fault::Dialect))?;
        Some(found.within(before, after))
    });
    parts.max_by(|a, b| a.chance.total_cmp(&b.chance))
}

fn in_other_dialect(typed: &str, dialect: Dialect, context: Context<'_>) -> Option<Misspelling> {
    // Names keep their spelling: "Pearl Harbor", "the Labour Party".
    let is_name = typed.starts_with(char::is_uppercase)
        && (!starts_sentence(context) || context.after.starts_with(char::is_uppercase));
    let word = mistakes::respelled(&typed.to_lowercase(), dialect).filter(|_| !is_name)?;
    let suggestion = Suggestion {
        word: with_capitals_of(typed, &word),
        score: 0.0,
    };
    Some(Misspelling {
        chance: 0.95,
        fault: Fault::Dialect,
        suggestions: vec![suggestion],
    })
}
