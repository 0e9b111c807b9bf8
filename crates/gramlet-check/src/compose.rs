//! Carrying the findings of a corrected text back to the original.

use std::borrow::Cow;
use std::mem;

use gramlet_text::{Edit, Span, apply_edits};

use crate::Finding;

/// Whether two findings that do not overlap must be one: the earlier, the later, and the text
/// between them.
type Depends = fn(&Finding, &Finding, &str) -> bool;

/// A text under correction.
#[derive(Clone)]
pub(crate) struct Draft<'a> {
    original: &'a str,
    /// In the original's positions, in order and without overlap.
    findings: Vec<Finding>,
    /// The original with each finding's first replacement.
    text: Cow<'a, str>,
}

/// A finding, and where it lies in the draft's present text.
struct Placed {
    finding: Finding,
    span: Span,
    is_new: bool,
}

impl<'a> Draft<'a> {
    pub fn new(original: &'a str) -> Self {
        Self {
            original,
            findings: Vec::new(),
            text: Cow::Borrowed(original),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Where each finding lies in the present text.
    pub fn places(&self) -> Vec<Span> {
        let (mut last_end, mut original_end) = (0, 0);
        let place = |finding: &Finding| {
            let start = last_end + finding.span.start - original_end;
            let length = finding
                .replacements
                .first()
                .map_or(finding.span.len(), String::len);
            (last_end, original_end) = (start + length, finding.span.end);
            start..last_end
        };
        self.findings.iter().map(place).collect()
    }

    pub fn into_findings(self) -> Vec<Finding> {
        self.findings
    }

    /// Takes in findings of the present text, which must not overlap each other, and tells
    /// whether the text changed. One that overlaps or depends on an earlier one merges with it.
    pub fn apply(&mut self, later: Vec<Finding>, depends: Depends) -> bool {
        if later.is_empty() {
            return false;
        }
        // Past `last_end` in the present text lies the same as past `original_end`.
        let (mut last_end, mut original_end) = (0, 0);
        for group in self.groups(later, depends) {
            let end = group
                .iter()
                .map(|placed| placed.span.end)
                .max()
                .unwrap_or_default();
            let span = group[0].span.start..end;
            let start = original_end + span.start - last_end;
            let earlier = || group.iter().filter(|placed| !placed.is_new);
            let written: usize = earlier().map(|placed| placed.span.len()).sum();
            let replaced: usize = earlier().map(|placed| placed.finding.span.len()).sum();
            (last_end, original_end) = (span.end, start + span.len() - written + replaced);

            if let [Placed { finding, .. }] = &group[..] {
                self.findings.push(Finding {
                    span: start..original_end,
                    ..finding.clone()
                });
            } else if let Some(merged) = self.merge(&group, span, start..original_end) {
                self.findings.push(merged);
            } else {
                self.findings
                    .extend(earlier().map(|placed| placed.finding.clone()));
            }
        }
        let edits: Vec<Edit> = self.findings.iter().filter_map(Finding::edit).collect();
        let text = Cow::Owned(apply_edits(self.original, &edits));
        mem::replace(&mut self.text, text) != self.text
    }

    /// Takes the earlier findings out, and sorts them and the later ones into those that
    /// belong together.
    fn groups(&mut self, later: Vec<Finding>, depends: Depends) -> Vec<Vec<Placed>> {
        let earlier = self.places().into_iter().zip(mem::take(&mut self.findings));
        let mut all: Vec<Placed> = earlier
            .map(|(span, finding)| Placed {
                finding,
                span,
                is_new: false,
            })
            .collect();
        all.extend(later.into_iter().map(|finding| Placed {
            span: finding.span.clone(),
            finding,
            is_new: true,
        }));
        all.sort_by_key(|placed| (placed.span.start, placed.span.end));

        let mut groups: Vec<Vec<Placed>> = Vec::new();
        let mut end = 0;
        for next in all {
            let joins = |last: &Placed| {
                let (old, new) = if next.is_new {
                    (last, &next)
                } else {
                    (&next, last)
                };
                next.span.start < end
                    || (last.is_new != next.is_new
                        && !old.finding.replacements.is_empty()
                        && !new.finding.replacements.is_empty()
                        && depends(&old.finding, &new.finding, &self.text[end..next.span.start]))
            };
            let group = groups
                .last_mut()
                .filter(|group| group.last().is_some_and(joins));
            end = end.max(next.span.end);
            match group {
                Some(group) => group.push(next),
                None => groups.push(vec![next]),
            }
        }
        groups
    }

    /// One finding for a group that covers `span` of the present text and `original_span` of the
    /// original. `None` if one of them has no replacement, or if the later undo the earlier.
    fn merge(&self, group: &[Placed], span: Span, original_span: Span) -> Option<Finding> {
        let (later, earlier): (Vec<&Placed>, Vec<&Placed>) =
            group.iter().partition(|placed| placed.is_new);
        let rewritten = |edits: &[(&Placed, &String)]| {
            let edits = edits.iter().map(|(placed, text)| {
                Edit::new(
                    placed.span.start - span.start..placed.span.end - span.start,
                    *text,
                )
            });
            let text = apply_edits(&self.text[span.clone()], &edits.collect::<Vec<_>>());
            Edit::new(original_span.clone(), text)
        };
        if group
            .iter()
            .any(|placed| placed.finding.replacements.is_empty())
        {
            return None;
        }
        let firsts: Vec<_> = later
            .iter()
            .map(|placed| (*placed, &placed.finding.replacements[0]))
            .collect();
        let mut edits = vec![rewritten(&firsts)];
        if edits[0].text == self.original[original_span.clone()] {
            return None;
        }
        // A second choice of the earlier finding comes without the later, which may not suit it.
        for side in [&later, &earlier] {
            if let [only] = side[..] {
                let others = only.finding.replacements[1..].iter();
                edits.extend(others.map(|text| rewritten(&[(only, text)])));
            }
        }

        let mut merged = Finding {
            span: original_span.clone(),
            ..earlier.first()?.finding.clone()
        };
        merged.set_edits(self.original, &edits);
        for Placed { finding, .. } in group {
            if !merged.message.contains(&finding.message) {
                merged.message = format!("{} {}", merged.message, finding.message);
            }
            merged.confidence = merged.confidence.min(finding.confidence);
            merged.safe &= finding.safe;
            merged.point = merged.point.or(finding.point);
        }
        Some(merged)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::spelling::SPELLING;

    /// Findings over `text`, each from a gap, a length and a replacement.
    fn findings(text: &str, shapes: &[(usize, usize, String)]) -> Vec<Finding> {
        let mut end = 0;
        let findings = shapes.iter().map(|(gap, length, replacement)| {
            end += gap + length;
            let replacements = vec![replacement.clone()];
            Finding {
                replacements,
                ..SPELLING.finding(end - length..end, "", 1.0)
            }
        });
        findings
            .filter(|finding| finding.span.end <= text.len())
            .collect()
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn composed_findings_do_what_the_passes_did(
            passes in prop::collection::vec(prop::collection::vec((0..3usize, 1..4usize, "[A-Z]{0,4}"), 0..5), 1..4),
        ) {
            let mut draft = Draft::new("abcdefghijklmnop");
            for shapes in passes {
                let later = findings(draft.text(), &shapes);
                let edits: Vec<_> = later.iter().filter_map(Finding::edit).collect();
                let expected = apply_edits(draft.text(), &edits);
                draft.apply(later, |_, _, between| between.is_empty());
                prop_assert_eq!(draft.text(), expected);
                prop_assert!(draft.findings().iter().all(|finding| !finding.span.is_empty()));
                prop_assert!(draft.findings().is_sorted_by(|a, b| a.span.end <= b.span.start));
            }
        }
    }
}
