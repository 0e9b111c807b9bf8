//! The real models against PyTorch. They are fetched into the user's store on the first run.
//!
//! `training/pytorch_scores.py` wrote the figures in `pytorch/`, for the sentences in `pairs.txt`:
//! a wrong one and its correction in turn.

use std::path::Path;

use gramlet::engine::open_int8;
use gramlet::store::{BERT, GPT1, GPT2, Model, ROBERTA, Release, Store};
use gramlet_nn::{Alternative, Comparison, Error, LanguageModel};

pub fn open<T>(release: &'static Release, open: impl Fn(&Path) -> Result<T, Error>) -> T {
    open_int8(
        &Store::open(false).unwrap(),
        &Model::Named(release),
        open,
        &|_| {},
    )
    .unwrap()
}

fn reference(table: &str) -> (Vec<f32>, Vec<&str>) {
    let rows = table.lines().map(|line| line.split_once('\t').unwrap());
    rows.map(|(score, sentence)| (score.parse::<f32>().unwrap(), sentence))
        .unzip()
}

fn gains(scores: &[f32]) -> impl Iterator<Item = f32> {
    scores.chunks(2).map(|pair| pair[1] - pair[0])
}

fn mean_error(found: impl Iterator<Item = f32>, expected: &[f32]) -> f32 {
    let errors = found.zip(gains(expected)).map(|(a, b)| (a - b).abs());
    errors.sum::<f32>() / (expected.len() / 2) as f32
}

fn agrees_with_pytorch(release: &'static Release, table: &str, most_gain_error: f32) {
    let (expected, sentences) = reference(table);
    let folder = Store::open(false)
        .unwrap()
        .checkpoint(&Model::Named(release), &|_| {})
        .unwrap();
    let exact = LanguageModel::exact(&folder).unwrap().score(&sentences);
    for ((found, expected), sentence) in exact.iter().zip(&expected).zip(&sentences) {
        assert!(
            (found - expected).abs() < 0.01,
            "{sentence}: {found} against {expected}"
        );
    }

    let int8 = open(release, LanguageModel::open);
    let scores = int8.score(&sentences);
    let error = mean_error(gains(&scores), &expected);
    let largest = exact
        .iter()
        .zip(&expected)
        .map(|(a, b)| (a - b).abs())
        .fold(0.0, f32::max);
    println!(
        "{}: f32 within {largest:.4}, mean error in an int8 gain {error:.2}",
        release.name
    );
    assert!(error <= most_gain_error);
    assert_eq!(
        int8.score(&sentences[7..8]),
        scores[7..8],
        "batching changed a score"
    );
}

#[test]
fn gpt2_agrees_with_pytorch() {
    agrees_with_pytorch(&GPT2, include_str!("pytorch/gpt2.tsv"), 0.3);
}

#[test]
fn gpt1_agrees_with_pytorch() {
    agrees_with_pytorch(&GPT1, include_str!("pytorch/gpt1.tsv"), 0.4);
}

#[test]
fn bert_agrees_with_pytorch() {
    agrees_with_pytorch(&BERT, include_str!("pytorch/bert.tsv"), 0.6);
}

#[test]
fn roberta_agrees_with_pytorch() {
    agrees_with_pytorch(&ROBERTA, include_str!("pytorch/roberta.tsv"), 0.6);
}

#[test]
fn gains_near_the_edit_stand_for_those_of_whole_sentences() {
    let (expected, sentences) = reference(include_str!("pytorch/gpt2.tsv"));
    let model = open(&GPT2, LanguageModel::open_for_comparing);
    let gains_needing = |needs| {
        let compare = |pair: &[&str]| Comparison {
            original: pair[0].into(),
            alternatives: vec![Alternative {
                text: pair[1].into(),
                needs,
            }],
        };
        model
            .gains(&sentences.chunks(2).map(compare).collect::<Vec<_>>())
            .concat()
    };
    assert!(
        mean_error(
            gains_needing(f32::MIN).into_iter().map(Option::unwrap),
            &expected
        ) < 0.5
    );
    for (found, expected) in gains_needing(2.0).into_iter().zip(gains(&expected)) {
        assert!(
            found.is_some() || expected < 3.0,
            "a gain of {expected} was given up"
        );
        assert!(
            found.is_none() || expected > -10.0,
            "a hopeless wording was read to the end"
        );
    }
}

#[test]
fn a_gain_does_not_depend_on_how_many_are_read_together() {
    let (_, sentences) = reference(include_str!("pytorch/gpt2.tsv"));
    let model = open(&GPT2, LanguageModel::open_for_comparing);
    let compare = |pair: &[&str]| Comparison {
        original: pair[0].into(),
        alternatives: vec![Alternative {
            text: pair[1].into(),
            needs: 4.0,
        }],
    };
    let all: Vec<_> = sentences.chunks(2).map(compare).collect();
    let alone: Vec<_> = all.chunks(1).flat_map(|one| model.gains(one)).collect();
    assert_eq!(model.gains(&all), alone);
    assert!(alone.contains(&vec![None]) && alone.iter().any(|gains| gains[0].is_some()));
}

#[test]
fn gpt1_ranks_the_cat_on_the_mat() {
    let model = open(&GPT1, LanguageModel::open);
    let scores = model.score(&[
        "The cat sat on the mat.",
        "The cat sit on the mat.",
        "On the mat the cat sat.",
        "On cat mat the the sat.",
    ]);
    assert!(
        scores[1..3]
            .iter()
            .all(|score| scores[0] > *score && *score > scores[3]),
        "{scores:?}"
    );
    assert_eq!(
        model.fill("The cat sat on the ", ".", &["Roomba".into(), "mat".into()])[0].0,
        "mat"
    );
    assert!(
        model
            .guesses("The cat sat on the ", ".", 10)
            .contains(&"floor".to_owned())
    );
}

#[test]
fn a_sentence_longer_than_the_window_is_scored_to_its_end() {
    let model = open(&GPT1, LanguageModel::open);
    let long = "one more word, ".repeat(140);
    let scores = model.score(&[
        &format!("{long}one more word"),
        &format!("{long}one more xqzt"),
        "",
    ]);
    assert!(scores[0] > scores[1] + 10.0, "{scores:?}");
    assert_eq!(scores[2], 0.0);
}

#[test]
fn a_file_that_another_version_prepared_is_not_called_damaged() {
    let index = br#"{"format":1,"parts":{}}"#;
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(
        &file,
        [&index[..], &(index.len() as u32).to_le_bytes()].concat(),
    )
    .unwrap();
    let error = LanguageModel::open(file.path()).err().unwrap().to_string();
    assert!(error.ends_with("prepare it again"), "{error}");
}

#[test]
fn a_damaged_prepared_file_is_noticed() {
    let mut bytes = open(&GPT1, |path| Ok(std::fs::read(path).unwrap()));
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    let copy = tempfile::NamedTempFile::new().unwrap();
    for length in [bytes.len(), middle] {
        std::fs::write(&copy, &bytes[..length]).unwrap();
        assert!(matches!(
            LanguageModel::open(copy.path()),
            Err(Error::Damaged { .. })
        ));
    }
}
