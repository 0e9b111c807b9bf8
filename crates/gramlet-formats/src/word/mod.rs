//! Word documents. Reading yields a line of text for each paragraph and remembers the XML element
//! that each stretch came from; writing splices tracked changes into that XML and copies the rest.

mod comments;
mod hunks;
mod package;
mod read;
mod revise;

use std::time::SystemTime;

use gramlet_text::{Document, Edit, Span};
use roxmltree::{Node, NodeId};

use crate::{Change, Error};
use package::{Package, Part};
use revise::{Ids, Reviser};

/// A stretch of the source that one child of a run holds, and that may be changed.
#[derive(Debug)]
struct Piece {
    span: Span,
    /// An index into [`Package::stories`].
    story: usize,
    node: NodeId,
    /// Word allows no comment in a text box or a header. Comments on any text outside the body's
    /// own paragraphs go on this run of the body instead.
    comment_on: Option<NodeId>,
}

/// What is needed to save a Word document with changes.
#[derive(Debug)]
pub(crate) struct WordFile {
    package: Package,
    /// In the order of the source.
    pieces: Vec<Piece>,
}

impl WordFile {
    /// Reads the body, then text boxes, notes, headers and footers.
    pub(crate) fn read(bytes: &[u8]) -> Result<(Document, WordFile), Error> {
        let package = Package::open(bytes)?;
        let (document, pieces) = read::read(&package)?;
        Ok((document, WordFile { package, pieces }))
    }

    /// The document with `changes`, which are sorted and apart, as tracked changes.
    pub(crate) fn write(&self, source: &str, changes: &[&Change]) -> Result<Vec<u8>, Error> {
        let stories = &self.package.stories;
        let trees = self.package.trees()?;
        let old_comments = self.package.comments.as_ref().map(Part::tree).transpose()?;
        let mut ids = Ids::after(trees.iter().chain(&old_comments));
        let mut revisers: Vec<Reviser> = trees.iter().map(Reviser::new).collect();
        let mut notes = Vec::new();

        for change in changes {
            let Edit { span, text } = &change.edit;
            let old = &source[span.clone()];
            // A change that has no run to go in, such as a full stop after an equation that ends
            // its paragraph, is left to its comment.
            let hunks = match old == text {
                true => hunks::place(span.clone(), "", &self.pieces),
                false => hunks::split(source, &change.edit, &self.pieces),
            };
            let hunks = hunks.unwrap_or_default();
            let changed = hunks.iter().filter(|_| old != text);
            let piece = hunks
                .first()
                .map(|hunk| hunk.piece)
                .or_else(|| self.piece_near(span.end));
            let piece = piece.ok_or(Error::BadChange)?;
            let (id, reviser) = (ids.next(), &mut revisers[piece.story]);
            if let (None, Some(first), Some(last)) = (piece.comment_on, hunks.first(), hunks.last())
            {
                reviser.start_comment(first, id);
                changed.for_each(|hunk| reviser.change(hunk));
                reviser.end_comment(last, id);
                notes.push((id, change.comment.clone()));
            } else {
                changed.for_each(|hunk| reviser.change(hunk));
                let own_run = || Some(trees[piece.story].get_node(piece.node)?.parent()?.id());
                let run = piece
                    .comment_on
                    .or_else(|| own_run().filter(|_| piece.story == 0));
                if let Some(run) = run {
                    revisers[0].comment_on_run(run, id);
                    let note = match old == text {
                        true => format!("“{old}”: {}", change.comment),
                        false => format!("“{old}” → “{text}”: {}", change.comment),
                    };
                    notes.push((id, note));
                }
            }
        }

        let mut parts = Vec::new();
        for (part, reviser) in stories.iter().zip(revisers) {
            parts.extend(reviser.finish(&mut ids).map(|xml| (part.name.clone(), xml)));
        }
        if !notes.is_empty() {
            let namespace = trees[0]
                .root_element()
                .tag_name()
                .namespace()
                .unwrap_or_default();
            parts.extend(comments::add(&self.package, namespace, &notes)?);
        }
        self.package.save(parts)
    }

    /// The last piece that starts before `position`, or else the first.
    fn piece_near(&self, position: usize) -> Option<&Piece> {
        let after = self
            .pieces
            .partition_point(|piece| piece.span.start < position);
        self.pieces.get(after.saturating_sub(1))
    }
}

/// The attributes that say who made a change or a comment, and when.
fn signature() -> String {
    let now = humantime::format_rfc3339_seconds(SystemTime::now());
    format!(r#"w:author="gramlet" w:date="{now}""#)
}

/// An element's name without its prefix, which differs between the two flavours of the standard.
fn name<'a>(node: Node<'_, 'a>) -> &'a str {
    node.tag_name().name()
}

fn child<'a, 'i>(node: Node<'a, 'i>, wanted: &str) -> Option<Node<'a, 'i>> {
    node.children().find(|child| name(*child) == wanted)
}

fn attribute<'a>(node: Node<'a, '_>, wanted: &str) -> Option<&'a str> {
    node.attributes()
        .find(|attribute| attribute.name() == wanted)
        .map(|found| found.value())
}

/// `text` as XML character data, less the characters that XML forbids.
fn escape_xml(text: &str) -> String {
    let allowed = |c: &char| matches!(c, '\t' | '\n' | '\r' | ' '..='\u{FFFD}' | '\u{10000}'..);
    crate::html::escape(&text.chars().filter(allowed).collect::<String>())
}
