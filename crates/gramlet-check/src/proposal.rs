//! Findings that have yet to be judged, and the choice among those that overlap.

use gramlet_lexicon::Sentence;
use gramlet_rules::{Category, Scope};
use gramlet_text::Span;

use crate::job::Job;
use crate::span_set::overlap;
use crate::{Finding, foreign, spelling};

/// A change alters what a language model makes of the words within about this many bytes.
const REACH: usize = 24;

/// Who made a proposal. Where proposals overlap, the earlier source wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    Rule,
    Spelling,
    Model,
}

/// A finding in a sentence's own positions. Its confidence is its source's prior.
#[derive(Clone, Debug)]
pub(crate) struct Proposal {
    pub finding: Finding,
    pub source: Source,
    /// The log-probability of each replacement, if the source wants them judged.
    pub priors: Vec<f32>,
}

impl Proposal {
    /// Whether it is to be reported, unless another overlaps it.
    pub fn stands(&self, job: &Job) -> bool {
        let Self {
            finding, source, ..
        } = self;
        (*source == Source::Rule || job.settings.is_on(&finding.rule, finding.category, true))
            && (*source != Source::Spelling || finding.confidence >= spelling::LEAST_CHANCE)
    }
}

/// A sentence as it stands in one pass, and what is proposed for it.
pub(crate) struct Review<'a> {
    pub job: &'a Job<'a>,
    /// The job's text, with the first suggestions of earlier passes applied.
    pub sentence: Sentence<'a>,
    /// Where in it those suggestions lie.
    changed: Vec<Span>,
    pub proposals: Vec<Proposal>,
}

impl<'a> Review<'a> {
    /// Analyses `text`, and collects the proposals of spelling and of the rules that are on.
    pub fn new(job: &'a Job<'a>, text: &'a str, changed: Vec<Span>) -> Self {
        let sentence = Sentence::analyse(text);
        let settings = job.settings;
        let scope = Scope {
            kind: job.kind,
            dialect: settings.dialect,
        };
        let mut proposals = Vec::new();
        for found in settings.rules.check(&sentence, &scope) {
            let rule = found.rule;
            if settings.is_on(&rule.id, rule.category, rule.enabled) {
                let finding = Finding {
                    span: found.span,
                    rule: rule.id.clone(),
                    category: rule.category,
                    message: found.message,
                    replacements: found.replacements,
                    confidence: rule.confidence,
                    safe: rule.safe,
                    point: rule.point,
                };
                proposals.push(Proposal {
                    finding,
                    source: Source::Rule,
                    priors: Vec::new(),
                });
            }
        }
        proposals.extend(spelling::misspellings(text, job));
        Self {
            job,
            sentence,
            changed,
            proposals,
        }
    }

    /// Whether `span` reads otherwise than it did in the first pass, if this is a later one.
    pub fn is_fresh(&self, span: &Span) -> bool {
        let around = span.start.saturating_sub(REACH)..span.end + REACH;
        self.changed.is_empty() || self.changed.iter().any(|change| overlap(change, &around))
    }

    /// The proposals that stand, in order and without overlap.
    ///
    /// Of two that overlap, the earlier [`Source`] wins, then the one with a replacement, then
    /// the more confident, then the one further left.
    pub fn resolve(self) -> Vec<Finding> {
        let Self {
            job,
            sentence,
            mut proposals,
            ..
        } = self;
        let foreign = (!proposals.is_empty())
            .then(|| foreign::passage(sentence.text, job))
            .flatten();
        proposals.retain(|proposal| {
            let finding = &proposal.finding;
            let respells_accepted = finding.category == Category::Spelling
                && job.accepted.contains(&sentence.text[finding.span.clone()]);
            proposal.stands(job)
                && !respells_accepted
                && !foreign
                    .as_ref()
                    .is_some_and(|passage| overlap(passage, &finding.span))
        });
        proposals.sort_by(|a, b| {
            let rank = |each: &Proposal| (each.source, each.finding.replacements.is_empty());
            (rank(a).cmp(&rank(b)))
                .then(b.finding.confidence.total_cmp(&a.finding.confidence))
                .then(a.finding.span.start.cmp(&b.finding.span.start))
        });

        let mut findings: Vec<Finding> = Vec::new();
        for Proposal { mut finding, .. } in proposals {
            let is_taken = |span: &Span| findings.iter().any(|kept| overlap(&kept.span, span));
            if !is_taken(&finding.span) {
                finding.safe &= finding.replacements.len() == 1;
                findings.push(finding);
            }
        }
        findings.sort_by_key(|finding| finding.span.start);
        findings
    }
}
