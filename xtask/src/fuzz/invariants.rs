//! What must hold of any input. A parser may refuse one, but not misread it.

use anyhow::{Result, ensure};
use gramlet_check::{Checker, Control, Finding, Fixes, Settings};
use gramlet_eval::{Joined, evaluate, parse_m2};
use gramlet_formats::{Format, Options};
use gramlet_lexicon::Sentence;
use gramlet_rules::{RuleSet, Scope};
use gramlet_text::{Document, Edit, Span, apply_edits, sentences, tokenize};

/// The samples' prose holds this word, which is changed through the source map into the other.
/// No format gives either a meaning.
const OLD_WORD: &str = "lantern";
const NEW_WORD: &str = "pattern";

/// What an input is read as.
#[derive(Clone, Copy, Debug)]
pub enum Target {
    Document(Format),
    M2,
    RuleFile,
}

impl Target {
    pub fn verify(self, input: &str) -> Result<()> {
        match self {
            Self::Document(format) => document(input, format),
            Self::M2 => m2(input),
            Self::RuleFile => rule_file(input),
        }
    }
}

fn document(source: &str, format: Format) -> Result<()> {
    let parse = |text: &str| gramlet_formats::parse(text, format, &Options::default()).ok();
    let Some(document) = parse(source) else {
        return Ok(());
    };
    let prose = |document: &Document| -> Vec<String> {
        document
            .blocks()
            .iter()
            .map(|block| block.prose().to_owned())
            .collect()
    };
    for (index, block) in document.blocks().iter().enumerate() {
        let mut last_start = 0;
        for token in tokens(block.prose())? {
            let span = document.locate(block, token.clone());
            ensure!(
                source.get(span.clone()).is_some(),
                "a token lies at {span:?}"
            );
            ensure!(
                last_start <= span.start,
                "tokens are out of order in the source"
            );
            last_start = span.start;
            if block.prose()[token.clone()] != *OLD_WORD {
                continue;
            }
            for (edit, letters) in edits_of_word(block.prose(), token) {
                let Some(written) = document.rewrite(block, &edit) else {
                    continue;
                };
                let mut expected = prose(&document);
                expected[index] = apply_edits(block.prose(), &[edit]);
                let reread = parse(&apply_edits(source, &[written])).as_ref().map(prose);
                // In these formats the words themselves decide what is taken for prose. So it is
                // enough that the edit reads as a change of those letters alone does.
                let place = document.locate(block, letters.span.clone());
                let is_as_retyped = || {
                    let retyped = apply_edits(source, &[Edit::new(place.clone(), &letters.text)]);
                    matches!(format, Format::Code(_) | Format::Latex)
                        && source[place] == block.prose()[letters.span]
                        && reread == parse(&retyped).as_ref().map(prose)
                };
                ensure!(
                    reread.as_ref() == Some(&expected) || is_as_retyped(),
                    "an edit gives {reread:?}, not {expected:?}"
                );
            }
        }
    }

    let (checker, settings) = (Checker::rules(), Settings::default());
    for finding in checker.check(&document, &settings) {
        ensure_is_text(source, &finding.span)?;
        ensure!(
            !finding.safe || finding.replacements.len() == 1,
            "{finding:?} cannot be safe"
        );
    }
    let documents = [(&document, &settings)];
    for fixed in checker.fix_all(
        &documents,
        Fixes::All,
        |_, text| parse(text),
        &Control::default(),
    )? {
        let edits: Vec<Edit> = fixed.applied.iter().filter_map(Finding::edit).collect();
        ensure!(
            apply_edits(source, &edits) == fixed.text,
            "fixing changed more than its edits"
        );
    }
    Ok(())
}

/// A replacement, an insertion, and the deletion of the word before, as rules make them. Each
/// comes with the same change to one word's letters, which leaves the spaces as they are.
fn edits_of_word(prose: &str, word: Span) -> Vec<(Edit, Edit)> {
    let in_place = |text: &str| (Edit::new(word.clone(), text), Edit::new(word.clone(), text));
    let mut edits = vec![in_place(NEW_WORD)];
    if prose[..word.start].ends_with(" the ") {
        let article = word.start - "the ".len()..word.start - 1;
        edits.push(in_place(&format!("old {OLD_WORD}")));
        edits.push((
            Edit::new(article.start..word.end, OLD_WORD),
            Edit::new(article, ""),
        ));
    }
    edits
}

/// The tokens of all sentences, which must hold all of the prose but its spaces.
fn tokens(prose: &str) -> Result<Vec<Span>> {
    ensure!(
        prose.split_whitespace().eq(prose.split(' ')),
        "{prose:?} has stray white space"
    );
    let mut spans = Vec::new();
    for sentence in sentences(prose) {
        let tokens = tokenize(&prose[sentence.clone()]).into_iter();
        spans.extend(
            tokens.map(|token| sentence.start + token.span.start..sentence.start + token.span.end),
        );
    }
    let kept: String = spans.iter().map(|span| &prose[span.clone()]).collect();
    ensure!(
        kept == prose.replace(' ', ""),
        "the tokens of {prose:?} are {kept:?}"
    );
    Ok(spans)
}

fn ensure_is_text(text: &str, span: &Span) -> Result<()> {
    let found = text.get(span.clone());
    ensure!(
        found.is_some_and(|found| !found.is_empty()),
        "{span:?} is no text of {text:?}"
    );
    Ok(())
}

fn m2(input: &str) -> Result<()> {
    let Ok(gold) = parse_m2(input) else {
        return Ok(());
    };
    let mut sources: Vec<String> = Vec::new();
    for sentence in &gold {
        let line = Joined::new(&sentence.source).corrected(&[]);
        ensure!(
            line.split_whitespace()
                .eq(sentence.source.split_whitespace()),
            "joining gives {line:?}"
        );
        sources.push(line);
    }
    ensure!(
        evaluate(&gold, &sources)?.counts.proposed == 0,
        "unchanged sentences have edits"
    );

    // Each sentence is now scored against another, and the edits found must lead to it.
    sources.reverse();
    let outcomes = evaluate(&gold, &sources)?.outcomes;
    for ((sentence, hypothesis), outcome) in gold.iter().zip(&sources).zip(outcomes) {
        let mut words: Vec<&str> = sentence.source.split_whitespace().collect();
        for edit in outcome.unmatched.iter().rev() {
            words.splice(edit.tokens.clone(), edit.correction.split_whitespace());
        }
        ensure!(
            !outcome.matched.is_empty() || words.join(" ") == *hypothesis,
            "the edits give {words:?}"
        );
    }
    Ok(())
}

fn rule_file(input: &str) -> Result<()> {
    let mut rules = RuleSet::default();
    if let Err(error) = rules.add_file("fuzz.toml", input) {
        ensure!(
            rules.rules().next().is_none(),
            "a refused file left rules behind"
        );
        let lines = input.matches(['\n', '\r']).count() + 1;
        ensure!((1..=lines).contains(&error.line), "no such line: {error}");
        return Ok(());
    }
    for example in rules.rules().flat_map(|rule| rule.examples()) {
        for found in rules.check(&Sentence::analyse(example.text), &Scope::default()) {
            ensure_is_text(example.text, &found.span)?;
            let old = &example.text[found.span];
            ensure!(
                found.replacements.iter().all(|new| new != old),
                "a replacement changes nothing"
            );
        }
    }
    Ok(())
}
