//! An annotated corpus, checked as users meet the checker: as ordinary text.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};
use gramlet_check::{Checker, Control, Document, Edit, Finding, Settings, Span};
use gramlet_eval::{Evaluation, GoldSentence, Joined, Scores, evaluate, parse_m2};

/// The corpora that are for reporting.
pub const TEST_SETS: [&str; 2] = ["conll2014-test", "fce-test"];
/// The corpora do not mark where an essay ends, so this many sentences stand for one.
pub const ESSAY_SENTENCES: NonZeroUsize = NonZeroUsize::new(25).unwrap();

pub struct Corpus {
    pub gold: Vec<GoldSentence>,
    pub joined: Vec<Joined>,
}

impl Corpus {
    /// Reads `gec/NAME.m2`, and keeps `sample` sentences spread evenly over it, or all.
    pub fn read(data: &Path, name: &str, sample: Option<usize>) -> Result<Self> {
        let path = data.join("gec").join(name).with_extension("m2");
        let text = std::fs::read_to_string(&path).with_context(|| path.display().to_string())?;
        let mut gold = parse_m2(&text)?;
        if let Some(count) = sample.filter(|count| *count < gold.len()) {
            gold = (0..count)
                .map(|number| gold[number * gold.len() / count].clone())
                .collect();
        }
        let joined = gold
            .iter()
            .map(|sentence| Joined::new(&sentence.source))
            .collect();
        Ok(Self { gold, joined })
    }

    /// A text with a paragraph for each sentence, and where each lies in it.
    pub fn paragraphs(sentences: &[Joined]) -> (String, Vec<Span>) {
        let (mut text, mut spans) = (String::new(), Vec::new());
        for joined in sentences {
            spans.push(text.len()..text.len() + joined.text().len());
            text.extend([joined.text(), "\n\n"]);
        }
        (text, spans)
    }

    /// Each sentence's findings, in its own positions. Each `together` sentences make a document.
    pub fn check(&self, checker: &Checker, together: NonZeroUsize) -> Result<Vec<Vec<Finding>>> {
        let settings = Settings::default();
        let essays = self.joined.chunks(together.get()).map(Self::paragraphs);
        let (documents, spans): (Vec<_>, Vec<_>) = essays
            .map(|(text, spans)| (Document::plain(text), spans))
            .unzip();
        let documents: Vec<_> = documents
            .iter()
            .map(|document| (document, &settings))
            .collect();
        let mut by_sentence = Vec::new();
        for (spans, findings) in spans
            .iter()
            .zip(checker.check_all(&documents, &Control::default())?)
        {
            for span in spans {
                let own = findings
                    .iter()
                    .filter(|finding| span.contains(&finding.span.start));
                let moved = |finding: &Finding| Finding {
                    span: finding.span.start - span.start..finding.span.end - span.start,
                    ..finding.clone()
                };
                by_sentence.push(own.map(moved).collect());
            }
        }
        Ok(by_sentence)
    }

    /// The result of taking the first suggestion of each finding that is `wanted`.
    pub fn evaluate(
        &self,
        findings: &[Vec<Finding>],
        wanted: impl Fn(&Finding) -> bool,
    ) -> Result<Evaluation<'_>> {
        let edits = |findings: &Vec<Finding>| {
            let wanted = findings.iter().filter(|finding| wanted(finding));
            wanted.filter_map(Finding::edit).collect()
        };
        self.evaluate_edits(&Vec::from_iter(findings.iter().map(edits)))
    }

    /// The result of making each sentence's edits.
    pub fn evaluate_edits(&self, edits: &[Vec<Edit>]) -> Result<Evaluation<'_>> {
        let sentences = self.joined.iter().zip(edits);
        let hypotheses: Vec<String> = sentences
            .map(|(joined, edits)| joined.corrected(edits))
            .collect();
        Ok(evaluate(&self.gold, &hypotheses)?)
    }

    /// Whether an annotator made all that this one finding suggests.
    pub fn agrees(&self, sentence: usize, finding: &Finding) -> Result<bool> {
        let hypothesis = self.joined[sentence].corrected(finding.edit().as_slice());
        let counts = evaluate(&self.gold[sentence..=sentence], &[hypothesis])?.counts;
        Ok(counts.correct > 0 && counts.correct == counts.proposed)
    }
}

pub fn figures(scores: Scores) -> String {
    format!(
        "{:.1} / {:.1} / {:.1}",
        scores.precision, scores.recall, scores.f05
    )
}
