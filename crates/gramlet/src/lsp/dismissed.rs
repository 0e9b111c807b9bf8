//! Single findings that the user has chosen not to see again.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gramlet_check::{Finding, Span};
use sha2::{Digest, Sha256};

use crate::landmark::Landmark;

/// A finding's neighbours are sought in its line, within this many bytes.
const REACH: usize = 100;

/// The keys of dismissed findings, kept one to a line in a file that holds none of their text.
pub(super) struct Dismissed {
    folder: PathBuf,
    keys: HashSet<String>,
}

impl Dismissed {
    const FILE_NAME: &str = "ignored-findings";

    pub fn load(folder: &Path) -> Self {
        let text = fs::read_to_string(folder.join(Self::FILE_NAME)).unwrap_or_default();
        Self {
            folder: folder.to_owned(),
            keys: text.lines().map(str::to_owned).collect(),
        }
    }

    pub fn contains(&self, text: &str, finding: &Finding) -> bool {
        !self.keys.is_empty() && self.keys.contains(&key(text, finding))
    }

    pub fn add(&mut self, key: &str) -> Result<()> {
        ensure!(
            key.bytes().all(|byte| byte.is_ascii_hexdigit()),
            "that is not the key of a finding"
        );
        let path = self.folder.join(Self::FILE_NAME);
        // One appended write, since the servers of several editors may share the file.
        fs::create_dir_all(&self.folder)
            .and_then(|()| File::options().create(true).append(true).open(&path))
            .and_then(|mut file| file.write_all(format!("{key}\n").as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))?;
        self.keys.insert(key.to_owned());
        Ok(())
    }
}

/// A hash of the finding's landmark, so that it holds when the text around it moves or the file is
/// renamed.
pub(super) fn key(text: &str, finding: &Finding) -> String {
    let Span { start, end } = finding.span;
    let before = &text[text.ceil_char_boundary(start.saturating_sub(REACH))..start];
    let after = &text[end..text.floor_char_boundary(end + REACH)];
    let before = before.rsplit(['\n', '\r']).next().map_or(0, str::len);
    let after = after.find(['\n', '\r']).unwrap_or(after.len());
    let Landmark {
        rule,
        before,
        text,
        after,
    } = Landmark::of(text, finding, start - before..end + after);
    let digest = Sha256::digest([rule, before, text, after].join("\n"));
    crate::store::hex(&digest[..12])
}
