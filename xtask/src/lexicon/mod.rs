//! `cargo xtask lexicon`: compiles the word tables that `gramlet-lexicon` embeds.

mod corpus;
mod lists;
mod paradigms;
mod regular;
pub mod senses;
mod slips;
mod vocabulary;
mod wordnet;
pub mod yardsticks;

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use anyhow::Result;
use gramlet_lexicon::Tag;
use gramlet_lexicon::tables::{Entry, Rewrite, sound};

use crate::files::{write_fst, write_table};
use paradigms::Paradigm;
use vocabulary::Vocabulary;

/// Where the sources are.
#[derive(clap::Args)]
pub struct Args {
    /// The data folder, with `clean-text/` and `lexicon/toefl-spell.tsv`
    data: PathBuf,
    /// SCOWL's word lists (Debian's `scowl`)
    #[arg(long, default_value = "/usr/share/dict/scowl")]
    scowl: PathBuf,
    /// WordNet's database (Debian's `wordnet-base`)
    #[arg(long, default_value = "/usr/share/wordnet")]
    wordnet: PathBuf,
}

/// Writes every table into the lexicon's crate.
pub fn run(args: &Args) -> Result<()> {
    let wordnet = wordnet::WordNet::read(&args.wordnet)?;
    let mut vocabulary = Vocabulary::from_scowl(&args.scowl)?;
    vocabulary.add_modern_words();
    let counts = corpus::count(&args.data.join("clean-text"))?;
    vocabulary.add_obscure(wordnet.lemmas());
    vocabulary.add_plurals(&wordnet.irregular_plurals);
    vocabulary.learn(&counts);
    vocabulary.count(&counts);
    let paradigms = paradigms::build(&wordnet, &vocabulary);

    write_fst(
        "words/words.fst",
        vocabulary
            .entries(&counts, &wordnet.impersonal_names)
            .map(|(word, entry)| (word, entry.pack())),
    )?;
    write_fst(
        "words/obscure.fst",
        vocabulary.obscure().map(|word| (word, 0)),
    )?;
    write_inflections(&paradigms)?;
    write_spelling(&vocabulary, &counts)?;
    write_table(
        "words/slips.bin",
        &slips::slip_costs(&slips::read(&args.data)?),
    )
}

/// Writes the tables that find words by their sound, rank them in context, and judge new words.
fn write_spelling(vocabulary: &Vocabulary, counts: &corpus::Counts) -> Result<()> {
    const FEWEST_PAIR_USES: u32 = 5;
    let is_familiar = |word: &&str| vocabulary.size(word) <= 40 || vocabulary.uses(word) > 1;
    let sounds = vocabulary
        .words()
        .filter(is_familiar)
        .map(|word| (format!("{} {word}", sound(word)), 0));
    write_fst("words/sounds.fst", sounds.collect::<BTreeMap<_, _>>())?;

    let pairs = counts
        .pairs
        .iter()
        .filter(|&(_, &uses)| uses >= FEWEST_PAIR_USES)
        .map(|(pair, &uses)| {
            let entry = Entry {
                zipf: counts.zipf(uses as f32),
                ..Entry::default()
            };
            (pair, entry.pack())
        });
    write_fst("words/pairs.fst", pairs.collect::<BTreeMap<_, _>>())?;
    write_table(
        "words/letters.bin",
        &slips::letter_costs(vocabulary.words().chain(vocabulary.obscure())),
    )
}

/// Writes both directions, lemma to forms and form to lemmas, over one pool of rewrites.
fn write_inflections(paradigms: &[Paradigm]) -> Result<()> {
    type Links<'a> = BTreeMap<&'a str, Vec<(&'a str, Tag)>>;
    let (mut forms, mut lemmas) = (Links::new(), Links::new());
    for paradigm in paradigms {
        for (tag, form) in &paradigm.forms {
            forms.entry(&paradigm.lemma).or_default().push((form, *tag));
            lemmas
                .entry(form)
                .or_default()
                .push((&paradigm.lemma, *tag));
        }
    }
    let mut pool = Vec::new();
    let mut offsets = HashMap::new();
    for (name, links) in [
        ("words/inflections.fst", forms),
        ("words/analyses.fst", lemmas),
    ] {
        let rows = links.into_iter().map(|(from, targets)| {
            let list = targets
                .iter()
                .map(|&(to, tag)| Rewrite::between(from, to, tag));
            let offset = offsets
                .entry(Rewrite::pack(list))
                .or_insert_with_key(|bytes| {
                    pool.extend_from_slice(bytes);
                    pool.len() - bytes.len()
                });
            (from, *offset as u64)
        });
        write_fst(name, rows)?;
    }
    write_table("words/rewrites.bin", &pool)
}
