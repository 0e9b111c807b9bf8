//! Learns how words are mistyped from TOEFL-Spell, and how English words are built from letters.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use gramlet_lexicon::tables::{COST_UNIT, EDGE, LETTERS, Slip, cell, letter};

use crate::files;

/// TOEFL-Spell's misspellings and their corrections.
pub fn read(data: &Path) -> Result<Vec<(String, String)>> {
    let text = files::read(&data.join("lexicon/toefl-spell.tsv"))?;
    let rows =
        text.lines()
            .skip(1)
            .filter_map(|line| match line.split('\t').collect::<Vec<_>>()[..] {
                [typed, "M", meant] => Some((typed.to_owned(), meant.trim().to_owned())),
                _ => None,
            });
    Ok(rows.collect())
}

/// Whether the misspellings of this word, about a fifth of all, are kept out of training for tuning.
pub fn is_held_out(meant: &str) -> bool {
    meant.to_lowercase().bytes().map(usize::from).sum::<usize>() % 5 == 0
}

/// The cost of each slip: how seldom it was made where it could have been.
pub fn slip_costs(misspellings: &[(String, String)]) -> Vec<u8> {
    // Each distinct misspelling counts once, so that the essays' topics do not dominate.
    let lower = misspellings
        .iter()
        .map(|(typed, meant)| (typed.to_lowercase(), meant.to_lowercase()));
    let distinct: BTreeSet<_> = lower
        .filter(|(_, meant)| !is_held_out(meant) && !meant.contains(' '))
        .collect();
    let cells = || {
        let slips = [Slip::Replace, Slip::Omit, Slip::Add, Slip::Swap].into_iter();
        slips.flat_map(|slip| alphabet().flat_map(move |a| alphabet().map(move |b| (slip, a, b))))
    };
    let mut made = vec![0.0_f32; cells().count()];
    let mut seen = [[0.0_f32; LETTERS]; LETTERS];
    for (typed, meant) in &distinct {
        let meant = letters(meant);
        for pair in meant.windows(2) {
            seen[usize::from(pair[0])][usize::from(pair[1])] += 1.0;
        }
        for (slip, a, b) in align(&letters(typed), &meant) {
            made[cell([slip as u8, a, b])] += 1.0;
        }
    }
    let count = |(slip, a, b): (Slip, u8, u8)| made[cell([slip as u8, a, b])];
    let chances = |(slip, a, b): (Slip, u8, u8)| match slip {
        Slip::Omit | Slip::Swap => seen[usize::from(a)][usize::from(b)],
        Slip::Replace | Slip::Add => seen[usize::from(a)].iter().sum(),
    };
    let cost = |this| {
        // A slip's rate is drawn towards that of its kind, as if 2 more had been seen at that rate.
        let kin = || cells().filter(|&other| kind(other) == kind(this));
        let usual = (kin().map(count).sum::<f32>() + 0.5) / (kin().map(chances).sum::<f32>() + 1.0);
        let weight = (2.0 / usual).min(5000.0);
        to_cost((count(this) + usual * weight) / (chances(this) + weight))
    };
    cells().map(cost).collect()
}

/// Slips of one kind are about equally common: doubling any letter, or hitting any neighbouring key.
fn kind((slip, a, b): (Slip, u8, u8)) -> (Slip, bool, bool, bool, Option<u8>) {
    let is_vowel = |index| b"aeiouy".map(letter).contains(&index);
    match slip {
        _ if a == b => (slip, true, false, false, None),
        Slip::Replace => (
            slip,
            false,
            is_vowel(a) && is_vowel(b),
            are_neighbours(a, b),
            None,
        ),
        Slip::Swap => (
            slip,
            false,
            is_vowel(a) && is_vowel(b),
            a == EDGE || b == EDGE,
            None,
        ),
        Slip::Omit | Slip::Add => (slip, false, a == EDGE, false, Some(b)),
    }
}

fn are_neighbours(a: u8, b: u8) -> bool {
    let place = |key| {
        let mut rows = ["qwertyuiop", "asdfghjkl", "zxcvbnm"]
            .into_iter()
            .enumerate();
        rows.find_map(|(row, keys)| {
            Some((
                row,
                2 * keys.bytes().position(|byte| letter(byte) == key)? + row,
            ))
        })
    };
    place(a)
        .zip(place(b))
        .is_some_and(|(a, b)| a.0.abs_diff(b.0) <= 1 && a.1.abs_diff(b.1) <= 2)
}

/// The fewest slips that turn `meant` into `typed`, or none if they are too far apart to tell.
fn align(typed: &[u8], meant: &[u8]) -> Vec<(Slip, u8, u8)> {
    let mut best = vec![vec![Vec::new(); typed.len()]; meant.len()];
    for (i, j) in (0..meant.len())
        .flat_map(|i| (0..typed.len()).map(move |j| (i, j)))
        .skip(1)
    {
        // The order breaks ties, so that of a doubled letter it is the second that is left out or added.
        let is_swap = i > 1 && j > 1 && meant[i] == typed[j - 1] && meant[i - 1] == typed[j];
        let steps = [
            (i > 0).then(|| (i - 1, j, Some((Slip::Omit, meant[i - 1], meant[i])))),
            (j > 0).then(|| (i, j - 1, Some((Slip::Add, typed[j - 1], typed[j])))),
            is_swap.then(|| (i - 2, j - 2, Some((Slip::Swap, meant[i - 1], meant[i])))),
            (i > 0 && j > 0).then(|| {
                (
                    i - 1,
                    j - 1,
                    (meant[i] != typed[j]).then_some((Slip::Replace, meant[i], typed[j])),
                )
            }),
        ];
        let paths = steps
            .into_iter()
            .flatten()
            .map(|(i, j, slip)| best[i][j].iter().copied().chain(slip).collect());
        best[i][j] = paths.min_by_key(Vec::len).unwrap_or_default();
    }
    let slips = best.pop().and_then(|mut row| row.pop());
    slips.filter(|slips| slips.len() <= 3).unwrap_or_default()
}

/// The cost of each letter after each two in these words, backing off to the one before.
pub fn letter_costs<'a>(words: impl Iterator<Item = &'a str>) -> Vec<u8> {
    let mut triples = vec![0.0_f32; LETTERS.pow(3)];
    let mut pairs = [[0.1_f32; LETTERS]; LETTERS];
    for word in words {
        for triple in [&[EDGE], &letters(word)[..], &[EDGE]].concat().windows(3) {
            triples[cell([triple[0], triple[1], triple[2]])] += 1.0;
            pairs[usize::from(triple[1])][usize::from(triple[2])] += 1.0;
        }
    }
    const BACK_OFF: f32 = 50.0;
    let rows = triples.chunks(LETTERS).zip(pairs.iter().cycle());
    let costs = rows.flat_map(|(triples, pairs)| {
        let (all_triples, all_pairs): (f32, f32) = (triples.iter().sum(), pairs.iter().sum());
        let share =
            move |(triple, pair)| (triple + BACK_OFF * pair / all_pairs) / (all_triples + BACK_OFF);
        triples
            .iter()
            .copied()
            .zip(pairs.iter().copied())
            .map(share)
            .map(to_cost)
    });
    costs.collect()
}

fn alphabet() -> std::ops::Range<u8> {
    0..LETTERS as u8
}

fn letters(word: &str) -> Vec<u8> {
    std::iter::once(EDGE)
        .chain(word.bytes().map(letter))
        .collect()
}

fn to_cost(probability: f32) -> u8 {
    (-probability.ln() / COST_UNIT).round() as u8
}
