//! Compiles WordNet's nouns and verbs into the tables that `gramlet_lexicon::Synset` reads.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::wordnet::{records, synsets};
use crate::files;

/// Lemmas whose first sense in WordNet is not their usual one today, and the sense that is.
const USUAL_SENSES: &str = include_str!("../../data/usual-senses.txt");

#[derive(clap::Args)]
pub struct Args {
    /// WordNet 3.0's database files
    #[arg(default_value = "/usr/share/wordnet")]
    wordnet: PathBuf,
}

#[derive(Default)]
struct Tables {
    lemmas: BTreeMap<String, u64>,
    lists: Vec<usize>,
}

/// Writes `lemmas.fst` and `lists.bin` into the lexicon's data folder.
pub fn run(args: &Args) -> Result<()> {
    let read = |name: String| files::read(&args.wordnet.join(name));
    let mut tables = Tables::default();
    for (letter, part) in [('n', "noun"), ('v', "verb")] {
        tables.add(
            letter,
            &read(format!("data.{part}"))?,
            &read(format!("index.{part}"))?,
        )?;
    }
    for line in USUAL_SENSES
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        tables
            .set_usual(line)
            .with_context(|| format!("no such sense: {line}"))?;
    }
    let bytes = tables
        .lists
        .iter()
        .flat_map(|number| number.to_le_bytes().into_iter().take(3));
    files::write_table("senses/lists.bin", &Vec::from_iter(bytes))?;
    files::write_fst("senses/lemmas.fst", tables.lemmas)
}

impl Tables {
    /// Adds one part of speech from its data file and its index file.
    fn add(&mut self, letter: char, data: &str, index: &str) -> Result<()> {
        let entries = synsets(data)?;
        let mut positions = FxHashMap::default();
        let mut next = self.lists.len();
        for (offset, entry) in &entries {
            positions.insert(*offset, next);
            next += 1 + entry.hypernyms.len();
        }
        for entry in entries.values() {
            self.push(
                entry
                    .hypernyms
                    .iter()
                    .map(|offset| positions[offset])
                    .collect(),
            );
        }
        let hypernyms: FxHashSet<_> = entries
            .values()
            .flat_map(|entry| &entry.hypernyms)
            .collect();
        for fields in records(index) {
            let (lemma, count) = (fields[0], fields[2].parse::<usize>()?);
            let senses = &fields[fields.len() - count..];
            // A phrase is never one token, so it is only of use as the name of a wide sense.
            if lemma.contains('_') && !senses.iter().any(|sense| hypernyms.contains(sense)) {
                continue;
            }
            let (common, proper): (Vec<&str>, _) = senses
                .iter()
                .partition(|sense| entries[*sense].lemmas.contains(&lemma));
            let mut add_lemma = |letter: char, usual: &str, senses: &[&str]| {
                let all = std::iter::once(&usual)
                    .chain(senses)
                    .map(|sense| positions[sense]);
                let position = self.push(all.collect());
                self.lemmas
                    .insert(format!("{lemma}.{letter}"), position as u64);
            };
            add_lemma(letter, common.first().unwrap_or(&senses[0]), senses);
            if let Some(usual) = proper.first().filter(|_| letter == 'n') {
                add_lemma('p', usual, &proper);
            }
        }
        Ok(())
    }

    fn push(&mut self, list: Vec<usize>) -> usize {
        let position = self.lists.len();
        self.lists.push(list.len());
        self.lists.extend(list);
        position
    }

    /// Applies a line such as `printer.n.03`.
    fn set_usual(&mut self, line: &str) -> Option<()> {
        let (key, number) = line.split_whitespace().next()?.rsplit_once('.')?;
        let position = *self.lemmas.get(key)? as usize;
        let senses = &self.lists[position + 1..][..self.lists[position]];
        self.lists[position + 1] = *senses.get(number.parse::<usize>().ok()?)?;
        Some(())
    }
}
