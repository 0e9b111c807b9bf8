//! The form of a rule file, and the definitions and maps that its rules share.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use gramlet_lexicon::Dialect;
use gramlet_text::folded;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess};
use toml::Spanned;

use crate::pattern::{self, Pattern, Words};
use crate::replace::Map;
use crate::{Category, RuleError};

/// The version of the rule language that this program reads.
const FORMAT: u32 = 1;

static COMMON: LazyLock<RuleFile> = LazyLock::new(|| {
    let parsed = RuleFile::parse_under(None, "common.toml", include_str!("../common.toml"));
    parsed.expect("the tests load the common definitions").0
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FileSpec {
    format: Spanned<u32>,
    category: Option<Category>,
    #[serde(default)]
    define: BTreeMap<String, Spanned<String>>,
    #[serde(default)]
    maps: BTreeMap<String, Map>,
    #[serde(default)]
    rule: Vec<RuleSpec>,
}

/// A rule as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RuleSpec {
    pub(crate) id: Spanned<String>,
    pub(crate) category: Option<Category>,
    pub(crate) point: Option<u8>,
    pub(crate) message: Spanned<String>,
    pub(crate) summary: Option<String>,
    #[serde(rename = "match")]
    pub(crate) matches: Option<Spanned<Strings>>,
    pub(crate) replace: Option<Spanned<Strings>>,
    pub(crate) unless: Option<Spanned<Strings>>,
    #[serde(default)]
    pub(crate) when: Vec<Condition>,
    #[serde(default)]
    pub(crate) patterns: Vec<VariantSpec>,
    #[serde(default)]
    pub(crate) levels: BTreeMap<String, Vec<Spanned<String>>>,
    pub(crate) level: Option<usize>,
    #[serde(default)]
    pub(crate) dialects: Vec<Dialect>,
    #[serde(default)]
    pub(crate) safe: bool,
    pub(crate) confidence: Option<Spanned<f32>>,
    pub(crate) enabled: Option<bool>,
    pub(crate) wrong: BTreeMap<String, Spanned<String>>,
    pub(crate) right: Vec<Spanned<String>>,
}

/// An entry of a rule's `patterns`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct VariantSpec {
    #[serde(rename = "match")]
    pub(crate) matches: Spanned<Strings>,
    pub(crate) replace: Option<Spanned<Strings>>,
    pub(crate) unless: Option<Spanned<Strings>>,
    #[serde(default)]
    pub(crate) when: Vec<Condition>,
    pub(crate) message: Option<Spanned<String>>,
    pub(crate) from_level: Option<usize>,
}

/// Something that must be true of the whole sentence.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Condition {
    Question,
    Statement,
    FullSentence,
    Paragraph,
}

/// A string, or a list of them. `#[serde(untagged)]` would lose their places in the file.
pub(crate) enum Strings {
    One(String),
    Many(Vec<Spanned<String>>),
}

/// A string and the bytes of the file that it was written at.
pub(crate) type Located<'a> = (&'a str, Range<usize>);

pub(crate) fn located(string: &Spanned<String>) -> Located<'_> {
    (string.get_ref(), string.span())
}

pub(crate) fn each_located(strings: Option<&Spanned<Strings>>) -> Vec<Located<'_>> {
    match strings.map(|strings| (strings.get_ref(), strings.span())) {
        None => Vec::new(),
        Some((Strings::One(one), span)) => vec![(one, span)],
        Some((Strings::Many(many), _)) => many.iter().map(located).collect(),
    }
}

impl<'de> Deserialize<'de> for Strings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Strings;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a string or a list of strings")
            }

            fn visit_str<E: de::Error>(self, one: &str) -> Result<Strings, E> {
                Ok(Strings::One(one.to_owned()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, many: A) -> Result<Strings, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(many)).map(Strings::Many)
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}

/// What the rules of one file share.
pub(crate) struct RuleFile {
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) category: Option<Category>,
    definitions: FxHashMap<String, Pattern>,
    maps: FxHashMap<String, Arc<Map>>,
    common: Option<&'static RuleFile>,
}

impl RuleFile {
    pub(crate) fn parse(name: &str, text: &str) -> Result<(Self, Vec<RuleSpec>), RuleError> {
        Self::parse_under(Some(&COMMON), name, text)
    }

    fn parse_under(
        common: Option<&'static RuleFile>,
        name: &str,
        text: &str,
    ) -> Result<(Self, Vec<RuleSpec>), RuleError> {
        let mut file = Self {
            name: name.to_owned(),
            text: text.to_owned(),
            category: None,
            definitions: FxHashMap::default(),
            maps: FxHashMap::default(),
            common,
        };
        let spec: FileSpec = toml::from_str(text)
            .map_err(|error| file.error(error.span().unwrap_or(0..0), error.message()))?;
        if *spec.format.get_ref() != FORMAT {
            let cause = format!("this version of gramlet reads only `format = {FORMAT}`");
            return Err(file.error(spec.format.span(), cause));
        }
        file.category = spec.category;

        for (name, map) in spec.maps {
            let entries = map.into_iter();
            let map: Map = entries
                .map(|(key, value)| (folded(&key).into(), value))
                .collect();
            let mut keys = Words::default();
            map.keys().for_each(|key| keys.add_form(key));
            let keys = Pattern::token(keys.finish());
            file.definitions.insert(name.clone(), keys);
            file.maps.insert(name, Arc::new(map));
        }

        // In the order written, so that no definition can refer to itself.
        let mut definitions: Vec<_> = spec.define.into_iter().collect();
        definitions.sort_by_key(|(_, text)| text.span().start);
        for (name, text) in definitions {
            let pattern = pattern::parse(text.get_ref(), &|name| file.definition(name))
                .map_err(|cause| file.error(text.span(), cause))?;
            file.definitions.insert(name, pattern);
        }
        Ok((file, spec.rule))
    }

    pub(crate) fn definition(&self, name: &str) -> Option<Pattern> {
        let own = self.definitions.get(name).cloned();
        own.or_else(|| self.common?.definition(name))
    }

    pub(crate) fn map(&self, name: &str) -> Option<Arc<Map>> {
        let own = self.maps.get(name).cloned();
        own.or_else(|| self.common?.map(name))
    }

    /// The line, from 1, that these bytes start on.
    pub(crate) fn line(&self, span: Range<usize>) -> usize {
        let before = self.text.bytes().take(span.start);
        before.filter(|&byte| byte == b'\n').count() + 1
    }

    pub(crate) fn error(&self, span: Range<usize>, cause: impl Into<String>) -> RuleError {
        RuleError {
            file: self.name.clone(),
            line: self.line(span),
            cause: cause.into(),
        }
    }
}
