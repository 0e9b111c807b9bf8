//! Adds to the settings files, and leaves every other byte of them as the user wrote it.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gramlet_formats::{Encoding, decode};

use super::load::{is_switch, listed_words};
use super::schema::{List, Schema, items};
use super::{Config, FILE_NAME};
use crate::files;

impl Config {
    /// Accepts a word from now on: adds it to the first word list, or else to `words`. Returns the
    /// file that was changed or created; load the settings again to see the change.
    pub fn add_word(&self, word: &str) -> Result<PathBuf> {
        let plain = !word.is_empty() && !word.contains(char::is_control);
        ensure!(plain, "“{word}” cannot be added to a word list");
        let Some(list) = self.word_lists.first().cloned() else {
            return self.add_to_array("words", |schema| &schema.words, word);
        };
        update(&list, |text| {
            Ok(match listed_words(text).any(|listed| listed == word) {
                true => text.to_owned(),
                false => [text, &line_after(text, word, line_end(text))].concat(),
            })
        })?;
        Ok(list)
    }

    /// Turns a rule or a category off from now on. Returns the file that was changed or created.
    pub fn disable_rule(&self, id: &str) -> Result<PathBuf> {
        ensure!(is_switch(&self.base.rules, id), "there is no rule “{id}”");
        self.add_to_array("disable", |schema| &schema.disable, id)
    }

    fn add_to_array(&self, key: &str, array: fn(&Schema) -> &List, value: &str) -> Result<PathBuf> {
        let path = self.root.join(FILE_NAME);
        update(&path, |text| {
            let changed = with_value(text, key, array(&toml::from_str(text)?), value);
            toml::from_str::<Schema>(&changed)?;
            Ok(changed)
        })?;
        Ok(path)
    }
}

/// Rewrites a text file, which is taken as empty if it does not exist.
fn update(path: &Path, change: impl FnOnce(&str) -> Result<String>) -> Result<()> {
    let attempt = || match fs::read(path) {
        Ok(old) => {
            let (text, saved) = decode(&old, Encoding::default())?;
            files::replace(path, &old, &saved.encode(&change(&text)?)?)
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Ok(files::write_atomically(path, change("")?.as_bytes())?)
        }
        Err(error) => Err(error.into()),
    };
    attempt().with_context(|| format!("cannot change {}", path.display()))
}

/// The TOML text with `value` at the end of the top-level array `key`, which is `array` now.
fn with_value(text: &str, key: &str, array: &List, value: &str) -> String {
    if items(array).iter().any(|item| item.get_ref() == value) {
        return text.to_owned();
    }
    let value = toml::Value::from(value);
    let newline = line_end(text);
    let (at, insertion) = match (array, items(array).last()) {
        (Some(array), None) => (array.span().start + 1, value.to_string()),
        (Some(_), Some(last)) => {
            let before = text[..last.span().start]
                .rsplit('\n')
                .next()
                .unwrap_or_default();
            let gap = if before.trim().is_empty() {
                &[newline, before].concat()
            } else {
                " "
            };
            (last.span().end, format!(",{gap}{value}"))
        }
        (None, _) => {
            let at = end_of_top_level(text);
            let setting = format!("{key} = [{value}]");
            (at, line_after(&text[..at], &setting, newline))
        }
    };
    [&text[..at], &insertion, &text[at..]].concat()
}

/// The end of the last line that holds a setting above the first table.
fn end_of_top_level(text: &str) -> usize {
    let (mut offset, mut end) = (0, 0);
    for line in text
        .split_inclusive('\n')
        .take_while(|line| !line.trim().starts_with('['))
    {
        offset += line.len();
        if !line.trim().is_empty() && !line.trim().starts_with('#') {
            end = offset;
        }
    }
    end
}

/// What puts `line` on a line of its own after `before`.
fn line_after(before: &str, line: &str, newline: &str) -> String {
    let is_open = !before.is_empty() && !before.ends_with('\n');
    [if is_open { newline } else { "" }, line, newline].concat()
}

fn line_end(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Overrides;

    #[test]
    fn additions_create_the_file_at_the_root_of_the_repository() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join(".git")).unwrap();
        let path = root.path().join("docs/unsaved.md");
        let config = || Config::nearest(&path).unwrap();
        config().add_word("a\"b").unwrap();
        config().disable_rule("misspelling").unwrap();
        assert!(config().disable_rule("no-such-rule").is_err());
        assert!(root.path().join(FILE_NAME).exists());
        let settings = config().settings_for(&path, &Overrides::default());
        assert!(settings.words.contains("a\"b") && settings.disabled.contains("misspelling"));
    }

    #[test]
    fn a_word_is_added_in_the_style_of_the_file() {
        for (before, after) in [
            ("", "words = [\"new\"]\n"),
            ("words = []", "words = [\"new\"]"),
            ("words = [\"new\"]", "words = [\"new\"]"),
            ("words = ['a'] # ours\n", "words = ['a', \"new\"] # ours\n"),
            (
                "words = [\r\n  'a',\r\n]\r\n",
                "words = [\r\n  'a',\r\n  \"new\",\r\n]\r\n",
            ),
            ("dialect = 'gb'", "dialect = 'gb'\nwords = [\"new\"]\n"),
            (
                "format = 1\n\n# Old.\n[[override]]\npaths = []\nwords = ['b']\n",
                "format = 1\nwords = [\"new\"]\n\n# Old.\n[[override]]\npaths = []\nwords = ['b']\n",
            ),
        ] {
            let schema: Schema = toml::from_str(before).unwrap();
            assert_eq!(with_value(before, "words", &schema.words, "new"), after);
        }
    }
}
