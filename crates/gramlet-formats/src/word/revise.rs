//! Splices tracked changes and comment anchors into the XML of one story.

use std::collections::BTreeMap;
use std::fmt::Write;

use gramlet_text::{Edit, Span, apply_edits};
use roxmltree::{Document as Tree, Node, NodeId};

use super::hunks::Hunk;
use super::read::run_text;
use super::{attribute, escape_xml, name, signature};

/// Numbers for revisions and comments that nothing in the document has yet.
pub(super) struct Ids(u64);

impl Ids {
    pub fn after<'a, 'i: 'a>(trees: impl Iterator<Item = &'a Tree<'i>>) -> Ids {
        let annotations = trees
            .flat_map(Tree::descendants)
            .filter(|node| is_annotation(*node));
        let ids = annotations.filter_map(|node| attribute(node, "id")?.parse::<u32>().ok());
        Ids(ids.max().map_or(0, u64::from))
    }

    pub fn next(&mut self) -> u64 {
        self.0 += 1;
        self.0
    }
}

/// Whether the element's id is from the series that revisions, comments and bookmarks share.
/// Drawings have ids too, which are often close to the largest that Word accepts.
fn is_annotation(node: Node) -> bool {
    node.attributes()
        .any(|attribute| attribute.name() == "id" && attribute.namespace().is_some())
}

/// Something to write at a position in a piece's text.
enum Mark<'a> {
    Delete { end: usize },
    Insert(&'a str),
    CommentStart(u64),
    CommentEnd(u64),
}

/// Collects the changes to one story.
pub(super) struct Reviser<'a> {
    tree: &'a Tree<'a>,
    /// By the piece's node, with positions that never decrease.
    marks: BTreeMap<u32, Vec<(usize, Mark<'a>)>>,
    whole_run_comments: Vec<(NodeId, u64)>,
}

impl<'a> Reviser<'a> {
    pub fn new(tree: &'a Tree<'a>) -> Self {
        Reviser {
            tree,
            marks: BTreeMap::new(),
            whole_run_comments: Vec::new(),
        }
    }

    pub fn change(&mut self, hunk: &Hunk<'a>) {
        if !hunk.deleted.is_empty() {
            self.mark(
                hunk,
                hunk.deleted.start,
                Mark::Delete {
                    end: hunk.deleted.end,
                },
            );
        }
        if !hunk.inserted.is_empty() {
            self.mark(hunk, hunk.deleted.end, Mark::Insert(hunk.inserted));
        }
    }

    pub fn start_comment(&mut self, before: &Hunk, id: u64) {
        self.mark(before, before.deleted.start, Mark::CommentStart(id));
    }

    pub fn end_comment(&mut self, after: &Hunk, id: u64) {
        self.mark(after, after.deleted.end, Mark::CommentEnd(id));
    }

    pub fn comment_on_run(&mut self, run: NodeId, id: u64) {
        self.whole_run_comments.push((run, id));
    }

    fn mark(&mut self, hunk: &Hunk, position: usize, mark: Mark<'a>) {
        self.marks
            .entry(hunk.piece.node.get())
            .or_default()
            .push((position, mark));
    }

    /// The story's new XML, if it has any change.
    pub fn finish(self, ids: &mut Ids) -> Option<String> {
        let root = self.tree.root_element();
        let namespace = root.tag_name().namespace().unwrap_or_default();
        let declaration = match root.lookup_namespace_uri(Some("w")) {
            Some(bound) if bound == namespace => String::new(),
            _ => format!(r#" xmlns:w="{namespace}""#),
        };
        let mut splices = Vec::new();
        for &(run, id) in &self.whole_run_comments {
            let run = self.tree.get_node(run)?;
            // Outside an earlier insertion, whose own tags another splice may replace.
            let Span { start, end } = insertion_around(run).unwrap_or(run).range();
            splices.push(Edit {
                span: start..start,
                text: comment_start(&declaration, id),
            });
            splices.push(Edit {
                span: end..end,
                text: comment_end(&declaration, id),
            });
        }
        // What one splice has closed stays closed if the next one starts right there, in the same
        // containers. They differ where one earlier revision lies inside another.
        let mut last: Option<Splice> = None;
        for (&node, marks) in &self.marks {
            let mut splice = Splice::around(self.tree.get_node(NodeId::new(node))?, &declaration)?;
            if let Some(mut last) = last.take() {
                if last.edit.span.end == splice.edit.span.start && last.final_depth == splice.depth
                {
                    last.final_depth = last.final_depth.min(last.depth);
                    splice.depth = last.final_depth;
                }
                splices.push(last.finish(ids));
            }
            splice.write(marks, ids);
            last = Some(splice);
        }
        splices.extend(last.map(|last| last.finish(ids)));
        splices.sort_by_key(|splice| (splice.span.start, splice.span.end));
        (!splices.is_empty()).then(|| apply_edits(self.tree.input_text(), &splices))
    }
}

fn comment_start(declaration: &str, id: u64) -> String {
    format!(r#"<w:commentRangeStart{declaration} w:id="{id}"/>"#)
}

fn comment_end(declaration: &str, id: u64) -> String {
    format!(
        r#"<w:commentRangeEnd{declaration} w:id="{id}"/><w:r{declaration}><w:commentReference w:id="{id}"/></w:r>"#
    )
}

/// The earlier tracked insertion that a run belongs to.
fn insertion_around<'a>(run: Node<'a, 'a>) -> Option<Node<'a, 'a>> {
    run.parent()
        .filter(|parent| matches!(name(*parent), "ins" | "moveTo"))
}

/// An element that must be closed and opened again to put something between its children.
struct Container<'a> {
    /// The start tag, with a run's properties.
    opening: Span,
    closing: Span,
    node: Node<'a, 'a>,
    /// Whether `opening` stands in the output, so that a copy needs new ids.
    written: bool,
}

impl<'a> Container<'a> {
    fn of(node: Node<'a, 'a>) -> Option<Self> {
        let content_start = match node.first_element_child() {
            Some(properties) if name(properties) == "rPr" => properties.range().end,
            _ => node.first_child()?.range().start,
        };
        let Span { start, end } = node.range();
        let closing = node.document().input_text()[..end].rfind('<')?..end;
        Some(Container {
            opening: start..content_start,
            closing,
            node,
            written: true,
        })
    }

    fn open(&mut self, ids: &mut Ids) -> String {
        let opening = &self.node.document().input_text()[self.opening.clone()];
        if !std::mem::replace(&mut self.written, true) {
            return opening.to_owned();
        }
        let inside = self
            .node
            .descendants()
            .take_while(|node| node.range().start < self.opening.end);
        let old_ids = inside
            .flat_map(|node| node.attributes())
            .filter(|attribute| attribute.name() == "id");
        let renumbered = old_ids.map(|id| {
            let Span { start, end } = id.range_value();
            Edit {
                span: start - self.opening.start..end - self.opening.start,
                text: ids.next().to_string(),
            }
        });
        apply_edits(opening, &renumbered.collect::<Vec<_>>())
    }

    fn close(&self) -> &'a str {
        &self.node.document().input_text()[self.closing.clone()]
    }
}

/// Rewrites one child of a run.
struct Splice<'a> {
    node: Node<'a, 'a>,
    /// Outermost first: an earlier insertion, if any, and the run.
    containers: Vec<Container<'a>>,
    /// How many of them are open in the output, and must be at its end.
    depth: usize,
    final_depth: usize,
    edit: Edit,
    declaration: &'a str,
}

impl<'a> Splice<'a> {
    fn around(node: Node<'a, 'a>, declaration: &'a str) -> Option<Self> {
        let run = node.parent()?;
        let containers = insertion_around(run)
            .into_iter()
            .chain([run])
            .map(Container::of);
        let mut containers = containers.collect::<Option<Vec<_>>>()?;
        // Take in the tags that touch the node, so that no empty run or revision is left.
        let (mut span, mut depth, mut final_depth) =
            (node.range(), containers.len(), containers.len());
        for (index, container) in containers.iter_mut().enumerate().rev() {
            if container.opening.end == span.start {
                (span.start, depth, container.written) = (container.opening.start, index, false);
            }
            if container.closing.start == span.end {
                (span.end, final_depth) = (container.closing.end, index);
            }
        }
        let edit = Edit {
            span,
            text: String::new(),
        };
        Some(Splice {
            node,
            containers,
            depth,
            final_depth,
            edit,
            declaration,
        })
    }

    fn write(&mut self, marks: &[(usize, Mark)], ids: &mut Ids) {
        let text = run_text(self.node).unwrap_or_default();
        let mut position = 0;
        for (at, mark) in marks {
            self.keep(ids, &text[position..*at]);
            position = *at;
            match *mark {
                Mark::Delete { end } => {
                    // A deletion may lie inside someone's insertion; another insertion may not.
                    self.revision(
                        ids,
                        self.containers.len() - 1,
                        "del",
                        &self.content("delText", &text[position..end]),
                    );
                    position = end;
                }
                Mark::Insert(inserted) => {
                    self.revision(ids, 0, "ins", &self.text_element("t", inserted))
                }
                Mark::CommentStart(id) => self.put(ids, 0, &comment_start(self.declaration, id)),
                Mark::CommentEnd(id) => self.put(ids, 0, &comment_end(self.declaration, id)),
            }
        }
        self.keep(ids, &text[position..]);
    }

    fn finish(mut self, ids: &mut Ids) -> Edit {
        self.put(ids, self.final_depth, "");
        self.edit
    }

    fn keep(&mut self, ids: &mut Ids, text: &str) {
        if !text.is_empty() {
            self.put(ids, self.containers.len(), &self.content("t", text));
        }
    }

    /// Part of the node's text as an element. A node such as a soft hyphen is one character.
    fn content(&self, element: &str, text: &str) -> String {
        match name(self.node) {
            "t" => self.text_element(element, text),
            _ => self.node.document().input_text()[self.node.range()].to_owned(),
        }
    }

    fn text_element(&self, element: &str, text: &str) -> String {
        format!(
            r#"<w:{element}{} xml:space="preserve">{}</w:{element}>"#,
            self.declaration,
            escape_xml(text)
        )
    }

    /// Writes `content` in a copy of the run, inside a revision of this `kind`.
    fn revision(&mut self, ids: &mut Ids, depth: usize, kind: &str, content: &str) {
        let id = ids.next();
        self.put(
            ids,
            depth,
            &format!(
                r#"<w:{kind}{} w:id="{id}" {}>"#,
                self.declaration,
                signature()
            ),
        );
        if let Some(run) = self.containers.last_mut() {
            let _ = write!(
                self.edit.text,
                "{}{content}{}</w:{kind}>",
                run.open(ids),
                run.close()
            );
        }
    }

    /// Writes `xml` with exactly `depth` containers open.
    fn put(&mut self, ids: &mut Ids, depth: usize, xml: &str) {
        while self.depth > depth {
            self.depth -= 1;
            self.edit.text.push_str(self.containers[self.depth].close());
        }
        while self.depth < depth {
            self.edit
                .text
                .push_str(&self.containers[self.depth].open(ids));
            self.depth += 1;
        }
        self.edit.text.push_str(xml);
    }
}
