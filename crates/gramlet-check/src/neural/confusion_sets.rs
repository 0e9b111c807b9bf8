//! The `lm` engine's proposer: every word is offered its alternatives (Bryant and Briscoe 2018).

use gramlet_lexicon::{Tag, other_forms};
use gramlet_text::is_clitic;

use super::candidate::Candidate;
use super::change::Change;
use super::closed_classes::ARTICLES;
use crate::proposal::Review;

const PREPOSITIONS: &[&str] = &[
    "about", "at", "by", "for", "from", "in", "of", "on", "to", "with",
];

pub fn propose(review: &Review) -> Vec<Candidate> {
    let words = &review.sentence.words;

    let mut candidates = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let is_contracted = words[index..]
            .iter()
            .take(2)
            .any(|word| is_clitic(word.text));
        if !review.is_fresh(&word.span) || is_contracted {
            continue;
        }
        let alternatives: Vec<String> = match &*word.lower {
            "the" => vec![String::new(), "a".into()],
            lower if ARTICLES.contains(&lower) => vec![String::new(), "the".into()],
            lower if PREPOSITIONS.contains(&lower) => PREPOSITIONS
                .iter()
                .chain(&[""])
                .map(|&other| other.into())
                .collect(),
            _ if matches!(word.tag, Tag::IN | Tag::DT | Tag::MD | Tag::PRP | Tag::CC) => Vec::new(),
            lower => other_forms(lower, review.job.settings.dialect),
        };
        let changes = alternatives
            .into_iter()
            .map(|text| Change::new(index..index + 1, text));
        candidates.extend(changes.filter_map(|change| Candidate::new(review, change, 0.0)));
    }
    candidates
}
