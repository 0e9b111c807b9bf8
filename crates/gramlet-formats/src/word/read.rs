//! Turns the XML of a Word document into lines of text, and finds the prose in them.

use std::collections::{HashMap, VecDeque};

use gramlet_text::{BlockKind, Document, Region, STAND_IN, Span};
use roxmltree::{Node, NodeId};

use super::package::{Package, Part, damaged};
use super::{Piece, attribute, child, name};
use crate::prose::Prose;
use crate::{Error, Format, MAX_NESTING};

/// Parts of the names of styles whose text is not the writer's prose.
const OPAQUE_STYLES: &[&str] = &[
    "code",
    "verbatim",
    "preformatted",
    "source text",
    "bibliography",
    "toc ",
    "placeholder",
];
/// Parts of the names of paragraph styles whose text need not be sentences.
const FRAGMENT_STYLES: &[&str] = &[
    "heading", "title", "caption", "list", "note", "header", "footer",
];

/// Parts of the names of paragraph styles for someone else's words.
const QUOTING_STYLES: &[&str] = &["quot", "block text"];

/// What a stretch of the text is to the prose.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Text,
    Word,
    /// A citation, or something raised above the line.
    Note,
    LineBreak,
    Paragraph(BlockKind),
    /// A paragraph that other stretches have covered already.
    Quotation,
}

/// What holds for all inside an element.
#[derive(Clone, Copy)]
struct Context {
    story: usize,
    depth: usize,
    kind: BlockKind,
    is_opaque: bool,
    comment_on: Option<NodeId>,
}

impl Context {
    fn deeper(self) -> Result<Context, Error> {
        let depth = self.depth + 1;
        if depth > MAX_NESTING {
            return Err(Error::TooDeep);
        }
        Ok(Context { depth, ..self })
    }
}

#[derive(Default)]
struct Reader<'a> {
    /// Lowercase names by style id. The ids are translated, and the names are not.
    styles: HashMap<&'a str, String>,
    source: String,
    stretches: Vec<(Role, Span)>,
    pieces: Vec<Piece>,
    /// The instruction of each open field, and whether its result has begun.
    fields: Vec<(String, bool)>,
    /// Whether the last paragraph's end is a tracked deletion.
    joins_next: bool,
    text_boxes: VecDeque<(Node<'a, 'a>, Context)>,
    /// The run of the body that refers to each note, by the reference's name and id.
    note_runs: HashMap<(String, &'a str), NodeId>,
    first_run: Option<NodeId>,
}

pub(super) fn read(package: &Package) -> Result<(Document, Vec<Piece>), Error> {
    let trees = package.trees()?;
    let styles = package.styles.as_ref().map(Part::tree).transpose()?;
    if name(trees[0].root_element()) != "document" {
        return Err(damaged("it is another kind of Office file"));
    }
    let styles = styles
        .iter()
        .flat_map(|tree| tree.root_element().children());
    let styles = styles.filter_map(|style| {
        Some((
            attribute(style, "styleId")?,
            value(style, "name")?.to_lowercase(),
        ))
    });
    let mut reader = Reader {
        styles: styles.collect(),
        ..Reader::default()
    };
    for (story, tree) in trees.iter().enumerate() {
        let kind = if story == 0 {
            BlockKind::Paragraph
        } else {
            BlockKind::Fragment
        };
        let context = Context {
            story,
            depth: 0,
            kind,
            is_opaque: false,
            comment_on: reader.first_run,
        };
        reader.text_boxes.push_back((tree.root_element(), context));
        while let Some((node, context)) = reader.text_boxes.pop_front() {
            reader.fields.clear();
            reader.children(node, context)?;
        }
    }
    Format::Text.check_size(reader.source.len() as u64)?;

    let source = &reader.source;
    let mut prose = Prose::new(source, str::to_owned);
    for (role, span) in reader.stretches {
        match role {
            Role::Text => prose.text(span),
            Role::Word if source[span.clone()].starts_with(['(', '[']) => prose.citation(span),
            Role::Word => prose.stand_in(span),
            Role::Note => prose.citation(span),
            Role::Quotation => prose.mark(Region::Quotation, span),
            Role::LineBreak => prose.interrupt(),
            Role::Paragraph(kind) => prose.begin(kind),
        }
    }
    Ok((prose.finish()?, reader.pieces))
}

impl<'a> Reader<'a> {
    fn children(&mut self, parent: Node<'a, 'a>, context: Context) -> Result<(), Error> {
        let context = context.deeper()?;
        for node in parent.children().filter(Node::is_element) {
            let mut context = context;
            match name(node) {
                // A fallback repeats its alternative for older programs.
                "del" | "moveFrom" | "Fallback" | "pPr" | "sdtPr" | "tblPr" => continue,
                "p" => self.paragraph(node, context)?,
                "r" => self.run(node, context)?,
                "oMath" => self.push_object(Role::Word),
                "oMathPara" => self.push_object(Role::LineBreak),
                // Separators are notes too.
                "footnote" | "endnote"
                    if attribute(node, "type").is_some_and(|kind| kind != "normal") =>
                {
                    continue;
                }
                container => {
                    match container {
                        "footnote" | "endnote" => {
                            let key = (
                                format!("{container}Reference"),
                                attribute(node, "id").unwrap_or_default(),
                            );
                            context.comment_on =
                                self.note_runs.get(&key).copied().or(context.comment_on);
                        }
                        "tc" => context.kind = BlockKind::Fragment,
                        "fldSimple" => {
                            context.is_opaque |=
                                !is_link(attribute(node, "instr").unwrap_or_default())
                        }
                        "sdt" => context.is_opaque |= is_generated(node),
                        _ => {}
                    }
                    self.children(node, context)?;
                }
            }
        }
        Ok(())
    }

    fn paragraph(&mut self, node: Node<'a, 'a>, mut context: Context) -> Result<(), Error> {
        let properties = child(node, "pPr");
        let has = |property| properties.and_then(|properties| child(properties, property));
        context.is_opaque |= self.has_style(properties, "pStyle", OPAQUE_STYLES);
        let is_fragment = has("numPr").or(has("outlineLvl")).is_some()
            || self.has_style(properties, "pStyle", FRAGMENT_STYLES);
        if has("numPr").is_some() && !self.joins_next {
            self.push(Role::LineBreak, "");
        }
        if !self.joins_next {
            self.push(
                Role::Paragraph(if is_fragment {
                    BlockKind::Fragment
                } else {
                    context.kind
                }),
                "",
            );
        }
        let start = self.source.len();
        self.children(node, context)?;
        if self.has_style(properties, "pStyle", QUOTING_STYLES) {
            self.stretches
                .push((Role::Quotation, start..self.source.len()));
        }
        self.source.push('\n');
        self.joins_next =
            has("rPr").is_some_and(|mark| child(mark, "del").or(child(mark, "moveFrom")).is_some());
        Ok(())
    }

    fn run(&mut self, run: Node<'a, 'a>, context: Context) -> Result<(), Error> {
        let properties = child(run, "rPr");
        let is_on = |property| {
            let element = properties.and_then(|properties| child(properties, property));
            element.is_some_and(|element| {
                !matches!(attribute(element, "val"), Some("0" | "false" | "off"))
            })
        };
        let is_hidden = is_on("vanish");
        let role = match properties.and_then(|properties| value(properties, "vertAlign")) {
            Some("superscript") => Role::Note,
            Some("subscript") => Role::Word,
            _ if context.is_opaque
                || is_on("strike")
                || self.has_style(properties, "rStyle", OPAQUE_STYLES) =>
            {
                Role::Word
            }
            _ => Role::Text,
        };
        let anchor = context.comment_on.unwrap_or(run.id());
        self.first_run = self.first_run.or((context.story == 0).then_some(anchor));

        for node in run.children() {
            let shows = !is_hidden && self.fields.iter().all(|(_, has_result)| *has_result);
            match (name(node), run_text(node)) {
                ("fldChar" | "instrText", _) => self.field(node)?,
                _ if !shows => {}
                (_, Some(text))
                    if role == Role::Text
                        && self
                            .fields
                            .iter()
                            .all(|(instruction, _)| is_link(instruction)) =>
                {
                    let start = self.source.len();
                    self.push(Role::Text, text);
                    let span = start..self.source.len();
                    self.pieces.push(Piece {
                        span,
                        story: context.story,
                        node: node.id(),
                        comment_on: context.comment_on,
                    });
                }
                (_, Some(text)) => {
                    self.push(if role == Role::Text { Role::Word } else { role }, text)
                }
                ("tab" | "ptab", _) => self.push(Role::LineBreak, "\t"),
                ("br" | "cr", _) => self.push(Role::LineBreak, " "),
                ("sym" | "object" | "ruby", _) => self.push_object(Role::Word),
                (reference @ ("footnoteReference" | "endnoteReference"), _)
                    if context.story == 0 =>
                {
                    self.note_runs.insert(
                        (
                            reference.to_owned(),
                            attribute(node, "id").unwrap_or_default(),
                        ),
                        anchor,
                    );
                }
                ("drawing" | "pict" | "AlternateContent", _) => {
                    if child(node, "inline").is_some() {
                        self.push_object(Role::Word);
                    }
                    let comment_on = context
                        .comment_on
                        .or((context.story == 0).then_some(anchor));
                    self.find_text_boxes(
                        node,
                        Context {
                            kind: BlockKind::Fragment,
                            comment_on,
                            ..context
                        },
                    )?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn field(&mut self, node: Node) -> Result<(), Error> {
        match (attribute(node, "fldCharType"), self.fields.last_mut()) {
            (Some("begin"), _) => self.fields.push((String::new(), false)),
            (Some("separate"), Some((_, has_result))) => *has_result = true,
            (Some("end"), _) => drop(self.fields.pop()),
            (None, Some((instruction, _))) if instruction.len() < 64 => {
                instruction.push_str(node.text().unwrap_or_default().trim())
            }
            _ => {}
        }
        if self.fields.len() > MAX_NESTING {
            Err(Error::TooDeep)
        } else {
            Ok(())
        }
    }

    /// Text boxes are read after their story, so that its paragraphs keep their numbers.
    fn find_text_boxes(&mut self, parent: Node<'a, 'a>, context: Context) -> Result<(), Error> {
        let context = context.deeper()?;
        for node in parent.children() {
            match name(node) {
                "Fallback" => {}
                "txbxContent" => self.text_boxes.push_back((node, context)),
                _ => self.find_text_boxes(node, context)?,
            }
        }
        Ok(())
    }

    fn has_style(&self, properties: Option<Node>, property: &str, wanted: &[&str]) -> bool {
        let Some(id) = properties.and_then(|properties| value(properties, property)) else {
            return false;
        };
        let style = self
            .styles
            .get(id)
            .cloned()
            .unwrap_or_else(|| id.to_lowercase());
        wanted.iter().any(|part| style.contains(part))
    }

    /// Adds something that has no text, such as an equation or a picture.
    fn push_object(&mut self, role: Role) {
        self.push(role, STAND_IN.encode_utf8(&mut [0; 4]));
    }

    /// Adds to the text. Neighbouring stretches of one role are one, however runs divide them.
    fn push(&mut self, role: Role, text: &str) {
        let start = self.source.len();
        self.source.push_str(&text.replace(['\n', '\r'], " "));
        match self.stretches.last_mut() {
            Some((last, span)) if *last == role && span.end == start => {
                span.end = self.source.len()
            }
            _ => self.stretches.push((role, start..self.source.len())),
        }
    }
}

/// The text that a child of a run stands for, if it is of a kind that can be changed.
pub(super) fn run_text<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    match name(node) {
        "t" => node.text(),
        "softHyphen" => Some("\u{AD}"),
        "noBreakHyphen" => Some("-"),
        _ => None,
    }
}

fn value<'a>(properties: Node<'a, '_>, property: &str) -> Option<&'a str> {
    attribute(child(properties, property)?, "val")
}

/// A link's text is the writer's. Word computes the result of any other field.
fn is_link(instruction: &str) -> bool {
    instruction.trim_start().starts_with("HYPERLINK")
}

/// Whether a content control shows a prompt, or text that Word or an add-in will write again.
fn is_generated(control: Node) -> bool {
    child(control, "sdtPr")
        .into_iter()
        .flat_map(|properties| properties.children())
        .any(|property| match name(property) {
            "showingPlcHdr" | "dataBinding" | "citation" | "bibliography" | "dropDownList"
            | "date" | "checkbox" => true,
            "tag" => attribute(property, "val")
                .is_some_and(|tag| tag.to_lowercase().contains("citation")),
            _ => false,
        })
}
