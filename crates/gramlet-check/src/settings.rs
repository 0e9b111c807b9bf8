//! What a writer can choose.

use std::collections::BTreeSet;
use std::sync::Arc;

use gramlet_lexicon::Dialect;
use gramlet_rules::{Category, RuleSet};

use crate::WordList;

/// How a document is checked.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The variety of English that it is held to.
    pub dialect: Dialect,
    /// The rules to apply.
    pub rules: Arc<RuleSet>,
    /// Ids and categories to leave out. An id counts for more than a category.
    pub disabled: BTreeSet<String>,
    /// Ids and categories to check even if they are off by default.
    pub enabled: BTreeSet<String>,
    /// Words that are spelled right.
    pub words: WordList,
    /// Whether unknown words that recur in a document are accepted too.
    pub learn_words: bool,
    /// Findings with less confidence are left out.
    pub min_confidence: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            dialect: Dialect::default(),
            rules: Arc::new(RuleSet::builtin()),
            disabled: BTreeSet::new(),
            enabled: BTreeSet::new(),
            words: WordList::default(),
            learn_words: true,
            min_confidence: 0.0,
        }
    }
}

impl Settings {
    /// Whether the rule or kind with this id and category is checked.
    pub fn is_on(&self, id: &str, category: Category, by_default: bool) -> bool {
        let choice = |name: &str| match self.disabled.contains(name) {
            true => Some(false),
            false => self.enabled.contains(name).then_some(true),
        };
        choice(id)
            .or_else(|| choice(category.name()))
            .unwrap_or(by_default)
    }
}
