//! Trains and scores the part-of-speech tagger.

mod perceptron;
mod treebank;
mod variants;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use fastrand::Rng;
use gramlet_lexicon::tagger::{Context, Cues, SeenTags, TAG_COUNT, Tagger, Weights};
use gramlet_lexicon::{Tag, TagSet, Word};
use gramlet_text::{Token, TokenKind, folded, tokenize};

use crate::files::write_table;
use perceptron::Perceptron;
use treebank::Tagged;

const EPOCHS: usize = 12;
const KEPT_FEATURES: usize = 60_000;
/// The share of features hidden at each step, so that none is relied on alone.
const DROPOUT: f32 = 0.15;
/// Rarer words are left to the lexicon, so that training sees words as unknown too.
const FREQUENT: u32 = 6;

#[derive(clap::Args)]
pub struct Args {
    /// The data folder, which holds UD English EWT in pos/
    data: PathBuf,
}

/// Trains on the treebank's training part, and writes the tables that the lexicon embeds.
pub fn train(args: &Args) -> Result<()> {
    let mut sentences = treebank::read(&args.data, "train")?;
    let seen_bytes = seen_tags(&sentences)?;
    let seen = SeenTags::new(&seen_bytes)?;
    let mut rng = Rng::with_seed(1);
    let mut perceptron = Perceptron::default();
    for _ in 0..EPOCHS {
        rng.shuffle(&mut sentences);
        for sentence in &sentences {
            let mut sentence = if rng.bool() {
                variants::join_hyphenated(sentence)
            } else {
                sentence.clone()
            };
            if rng.u8(..3) == 0 {
                sentence = variants::with_errors(&sentence, &mut rng);
            }
            let cues = cues(&sentence, &seen);
            let mut context = Context::new(&cues);
            for word in &sentence {
                let mut features = context.features().to_vec();
                features.retain(|_| rng.f32() >= DROPOUT);
                context.advance(perceptron.learn(&features, word.tag));
            }
        }
    }
    let weight_bytes = Weights::pack(&perceptron.rows(KEPT_FEATURES));
    write_table("tagger/words.fst", &seen_bytes)?;
    write_table("tagger/weights.bin", &weight_bytes)?;
    report(
        &Tagger {
            seen,
            weights: Weights::new(&weight_bytes),
        },
        &args.data,
        "dev",
    )
}

/// Prints the embedded tagger's accuracy on the treebank's dev and test parts.
pub fn score(args: &Args) -> Result<()> {
    report(Tagger::embedded(), &args.data, "dev")?;
    report(Tagger::embedded(), &args.data, "test")
}

fn report(tagger: &Tagger, data: &Path, part: &str) -> Result<()> {
    let clean = treebank::read(data, part)?;
    let mut rng = Rng::with_seed(2);
    let faulty = clean
        .iter()
        .map(|sentence| variants::with_errors(sentence, &mut rng))
        .collect();
    for (name, sentences) in [("as it is", clean), ("with made errors", faulty)] {
        let (mut right, mut total) = (0, 0);
        for sentence in &sentences {
            let cues = cues(sentence, &tagger.seen);
            right += tagger
                .tag(&cues)
                .zip(sentence)
                .filter(|(tag, word)| *tag == word.tag)
                .count();
            total += sentence.len();
        }
        let percent = 100.0 * right as f64 / total as f64;
        println!("EWT {part}, {name}: {percent:.2}% of {total} tags");
    }
    Ok(())
}

/// What the tagger would see of these words, had gramlet's tokeniser found them.
fn cues(sentence: &[Tagged], seen: &SeenTags) -> Vec<Cues> {
    let describe = |word: &Tagged| {
        let kind = tokenize(&word.text)
            .first()
            .map_or(TokenKind::Word, |token| token.kind);
        let token = Token {
            span: 0..word.text.len(),
            kind,
        };
        Word::untagged(&word.text, token, seen).cues()
    };
    sentence.iter().map(describe).collect()
}

/// The table of frequent words' tags, without those that are rare enough to be slips.
fn seen_tags(sentences: &[Vec<Tagged>]) -> Result<Vec<u8>> {
    let mut counts = BTreeMap::new();
    for word in sentences.iter().flatten() {
        let lowercase = folded(&word.text).into_owned();
        counts.entry(lowercase).or_insert([0; TAG_COUNT])[word.tag as usize] += 1;
    }
    let entries = counts.into_iter().filter_map(|(word, counts)| {
        let total: u32 = counts.iter().sum();
        let is_usual = |tag: &Tag| counts[*tag as usize] >= (total / 100).max(2);
        let mut tags: TagSet = Tag::ALL.iter().copied().filter(is_usual).collect();
        if tags.contains(Tag::VBP) && !["am", "are", "'m", "'re"].contains(&word.as_str()) {
            tags.insert(Tag::VB);
        }
        (total >= FREQUENT).then_some((word, tags.bits()))
    });
    Ok(fst::Map::from_iter(entries)?.into_fst().into_inner())
}
