//! `cargo xtask lexicon-score`: measures the embedded tables against lists that played no part in
//! making them.

use std::path::{Path, PathBuf};

use anyhow::Result;
use gramlet_lexicon::Tag::*;
use gramlet_lexicon::{
    Context, Dialect, analyses, frequency, inflect, is_word, misspelling, suggest,
};
use gramlet_text::{sentences, written_words};

use super::slips;
use crate::files;

/// What to measure.
#[derive(clap::Args)]
pub struct Args {
    /// The data folder
    data: PathBuf,
    /// Edited texts, a paragraph a line, on which to count false alarms
    edited: Vec<PathBuf>,
    /// Print each miss and false alarm too, except on Wikipedia's list, which is not for tuning
    #[arg(long)]
    misses: bool,
}

/// A count of cases and of those that passed.
#[derive(Default)]
struct Tally {
    passed: usize,
    cases: usize,
}

impl Tally {
    fn add(&mut self, passed: bool) {
        self.passed += usize::from(passed);
        self.cases += 1;
    }

    fn print(&self, what: &str) {
        let percent = 100.0 * self.passed as f64 / self.cases as f64;
        println!("{what}: {percent:.1}% ({} of {})", self.passed, self.cases);
    }
}

/// Prints the figures of docs/lexicon.md.
pub fn run(args: &Args) -> Result<()> {
    inflections(args)?;
    let wikipedia = files::read(&args.data.join("lexicon/wikipedia-common-misspellings.txt"))?;
    let wikipedia: Vec<_> = wikipedia
        .lines()
        .filter_map(|line| line.split_once("->"))
        .collect();
    corrections("Wikipedia's misspellings", &wikipedia, false);
    let toefl = slips::read(&args.data)?;
    let held_out = toefl.iter().filter(|(_, meant)| slips::is_held_out(meant));
    let held_out: Vec<_> = held_out
        .map(|(typed, meant)| (typed.as_str(), meant.as_str()))
        .collect();
    let slip_chances = corrections("TOEFL-Spell, held out", &held_out, args.misses);
    let mut meant_chances = Vec::new();
    for path in &args.edited {
        meant_chances.extend(false_alarms(path, args.misses)?);
    }
    if !meant_chances.is_empty() {
        calibration(&slip_chances, &meant_chances);
    }
    Ok(())
}

/// Scores misspellings against their corrections, of which commas may part several. Returns the
/// chance given to each.
fn corrections(name: &str, cases: &[(&str, &str)], show_misses: bool) -> Vec<f32> {
    let [mut first, mut five, mut flagged] = <[Tally; 3]>::default();
    let mut chances = Vec::new();
    for &(typed, meant) in cases {
        let found = suggest(typed, Dialect::Any, 5);
        let is_meant = |word: &str| {
            meant
                .split(',')
                .any(|meant| meant.trim().eq_ignore_ascii_case(word))
        };
        let rank = found
            .iter()
            .position(|suggestion| is_meant(&suggestion.word));
        let chance = misspelling(typed, Dialect::Any, Context::default()).map(|found| found.chance);
        first.add(rank == Some(0));
        five.add(rank.is_some());
        flagged.add(chance >= Some(0.5));
        chances.push(chance.unwrap_or_default());
        if show_misses && (rank != Some(0) || chance < Some(0.5)) {
            let best = found.first().map_or("", |suggestion| &suggestion.word);
            println!(
                "{typed}: {best} for {meant}, chance {:.2}",
                chance.unwrap_or_default()
            );
        }
    }
    first.print(&format!("{name}: first suggestion right"));
    five.print(&format!("{name}: right among five"));
    flagged.print(&format!("{name}: flagged"));
    chances
}

/// Counts the words of edited text that are more likely slips than not. Returns the chance given to
/// each unknown word.
fn false_alarms(path: &Path, show: bool) -> Result<Vec<f32>> {
    let (mut words, mut chances) = (0, Vec::new());
    for line in files::read(path)?.lines() {
        for sentence in sentences(line).into_iter().map(|span| &line[span]) {
            for span in written_words(sentence) {
                words += 1;
                let context = Context::around(sentence, &span);
                let word = &sentence[span];
                let Some(found) = misspelling(word, Dialect::Any, context) else {
                    chances.extend((!is_word(word, Dialect::Any)).then_some(0.0));
                    continue;
                };
                chances.push(found.chance);
                if show && found.chance >= 0.5 {
                    let Context { before, after } = context;
                    println!(
                        "{before} [{word}] {after}: {} {:.2}",
                        found.suggestions[0].word, found.chance
                    );
                }
            }
        }
    }
    let flagged = chances.iter().filter(|&&chance| chance >= 0.5).count();
    let rate = 1000.0 * flagged as f64 / f64::from(words);
    println!(
        "{}: {rate:.2} flagged per 1,000 words ({flagged} of {} unknown)",
        path.display(),
        chances.len()
    );
    Ok(chances)
}

/// Prints the share of slips at each chance, with the slips and the meant words weighted equally.
fn calibration(slips: &[f32], meant: &[f32]) {
    for band in [0.0..0.1, 0.1..0.3, 0.3..0.5, 0.5..0.7, 0.7..0.9, 0.9..1.001] {
        let share = |all: &[f32]| {
            all.iter().filter(|chance| band.contains(*chance)).count() as f32 / all.len() as f32
        };
        let percent = 100.0 * share(slips) / (share(slips) + share(meant));
        println!(
            "chance {:.1} to {:.1}: {percent:.0}% slips",
            band.start, band.end
        );
    }
}

/// Compares with AGID, whose lines read `dream V: dreamed, dreamt 1 | dreaming | dreams`.
fn inflections(args: &Args) -> Result<()> {
    /// AGID inflects every word as far as it can; only forms in real use are asked for.
    const IN_USE: f32 = 2.5;
    let (mut analysed, mut agreed) = (Tally::default(), Tally::default());
    for line in files::read(&args.data.join("lexicon/agid-infl.txt"))?.lines() {
        let Some((head, slots)) = line.split_once(": ") else {
            continue;
        };
        let Some((lemma, class)) = head.split_once(' ') else {
            continue;
        };
        let slots: Vec<&str> = slots.split(" | ").collect();
        let tags: &[_] = match (class, slots.len()) {
            ("N", 1) => &[NNS],
            ("A", 2) => &[JJR, JJS],
            ("V", 3) => &[VBD, VBG, VBZ],
            ("V", 4) => &[VBD, VBN, VBG, VBZ],
            _ => continue,
        };
        if lemma.contains(char::is_uppercase) {
            continue;
        }
        for (&tag, slot) in tags.iter().zip(slots) {
            let forms: Vec<&str> = slot
                .split(", ")
                .filter_map(|form| form.split([' ', '~', '<', '!', '?']).next())
                .collect();
            let ours = inflect(lemma, tag, Dialect::Any);
            if let Some(ours) = &ours {
                agreed.add(forms.contains(&ours.as_str()));
            }
            let is_asked = frequency(forms[0]) >= IN_USE && frequency(lemma) >= IN_USE;
            if is_asked {
                analysed
                    .add(analyses(forms[0]).any(|found| found.lemma == lemma && found.tag == tag));
            }
            if args.misses
                && ours
                    .as_deref()
                    .map_or(is_asked, |ours| !forms.contains(&ours))
            {
                println!(
                    "{lemma} {tag}: {} for {}",
                    ours.unwrap_or_default(),
                    forms[0]
                );
            }
        }
    }
    agreed.print("inflections that AGID agrees with");
    analysed.print("AGID's forms in use that are analysed");
    Ok(())
}
