//! Builds Word files, and reads them back without the code under test.

use std::io::{Cursor, Read, Write};

use roxmltree::{Document, Node};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

pub const NAMESPACE: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
const RELATIONSHIP: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// A file with this body, and with other parts by kind and content.
pub fn build(body: &str, others: &[(&str, &str)]) -> Vec<u8> {
    let root = |name: &str, content: &str| {
        format!(
            r#"<?xml version="1.0"?><w:{name} xmlns:w="{NAMESPACE}" xmlns:m="m" xmlns:mc="mc">{content}</w:{name}>"#
        )
    };
    let list = |entries: String| format!("<Relationships>{entries}</Relationships>");
    let entry = |kind: &str, target: &str| {
        format!(r#"<Relationship Id="{kind}" Type="{RELATIONSHIP}/{kind}" Target="{target}.xml"/>"#)
    };
    let mut parts = vec![
        ("[Content_Types].xml".to_owned(), "<Types/>".to_owned()),
        (
            "_rels/.rels".to_owned(),
            list(entry("officeDocument", "/word/document")),
        ),
        (
            "word/document.xml".to_owned(),
            root("document", &format!("<w:body>{body}</w:body>")),
        ),
        (
            "word/_rels/document.xml.rels".to_owned(),
            list(others.iter().map(|(kind, _)| entry(kind, kind)).collect()),
        ),
    ];
    parts.extend(
        others
            .iter()
            .map(|(kind, content)| (format!("word/{kind}.xml"), root(kind, content))),
    );
    zip(parts)
}

/// An archive of parts, by name and content.
pub fn zip(parts: Vec<(String, String)>) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        writer
            .start_file(
                name,
                SimpleFileOptions::default().compression_level(Some(1)),
            )
            .unwrap();
        writer.write_all(content.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// XML for short: `{text}` is a run with that text, and `¶` divides paragraphs.
pub fn paragraphs(short: &str) -> String {
    let xml = short
        .replace('{', "<w:r>‹")
        .replace('}', "›</w:r>")
        .replace('¶', "</w:p><w:p>");
    format!("<w:p>{xml}</w:p>")
        .replace('‹', r#"<w:t xml:space="preserve">"#)
        .replace('›', "</w:t>")
}

pub fn part(file: &[u8], name: &str) -> String {
    let mut xml = String::new();
    ZipArchive::new(Cursor::new(file))
        .unwrap()
        .by_name(name)
        .unwrap()
        .read_to_string(&mut xml)
        .unwrap();
    xml
}

fn is_ours(node: Node, name: &str) -> bool {
    node.has_tag_name(name) && node.attribute((NAMESPACE, "author")) == Some("gramlet")
}

/// A part's text, with our changes as `[-old-]` and `[+new+]` and comments' ranges in `«»`.
pub fn marked_up(xml: &str) -> String {
    let tree = Document::parse(xml).unwrap();
    let pieces = tree.descendants().map(|node| {
        match (node.tag_name().name(), node.text().unwrap_or_default()) {
            ("delText", text) if node.ancestors().any(|node| is_ours(node, "del")) => {
                format!("[-{text}-]")
            }
            ("t", text) if node.ancestors().any(|node| is_ours(node, "ins")) => {
                format!("[+{text}+]")
            }
            ("t", text) => text.to_owned(),
            ("commentRangeStart", _) => "«".to_owned(),
            ("commentRangeEnd", _) => "»".to_owned(),
            _ => String::new(),
        }
    });
    pieces.collect()
}

/// What is left when our changes are rejected and comments removed: each character and each
/// other empty element, with its formatting and all the elements and authors around it.
pub fn rejected(xml: &str) -> Vec<String> {
    let tree = Document::parse(xml).unwrap();
    let mut atoms = Vec::new();
    for node in tree
        .descendants()
        .filter(|node| node.is_element() && node.first_element_child().is_none())
    {
        let name = node.tag_name().name();
        if name.starts_with("comment")
            || node
                .ancestors()
                .any(|node| is_ours(node, "ins") || node.has_tag_name("rPr"))
        {
            continue;
        }
        let around = node
            .ancestors()
            .skip(1)
            .filter(|node| !is_ours(*node, "del"))
            .map(|node| {
                let properties = node
                    .children()
                    .filter(|child| child.has_tag_name("rPr"))
                    .flat_map(|child| child.descendants());
                let properties: Vec<_> = properties
                    .map(|property| property.tag_name().name())
                    .collect();
                format!(
                    "{}{:?}{properties:?}",
                    node.tag_name().name(),
                    node.attribute((NAMESPACE, "author"))
                )
            });
        let around: String = around.collect();
        match node.text() {
            Some(text) => atoms.extend(text.chars().map(|c| format!("{c} in {around}"))),
            None => atoms.push(format!("{name} in {around}")),
        }
    }
    atoms
}

/// Asserts what Word demands of revisions: distinct ids, and no insertion in another.
pub fn assert_valid(xml: &str) {
    let tree = Document::parse(xml).unwrap();
    let mut ids = std::collections::HashSet::new();
    for node in tree
        .descendants()
        .filter(|node| node.has_attribute((NAMESPACE, "author")))
    {
        assert!(
            ids.insert(node.attribute((NAMESPACE, "id")).unwrap()),
            "{xml}"
        );
        assert!(
            !node.has_tag_name("ins")
                || !node
                    .ancestors()
                    .skip(1)
                    .any(|node| node.has_tag_name("ins")),
            "{xml}"
        );
        assert!(
            !node.has_tag_name("del") || !node.descendants().any(|node| node.has_tag_name("t")),
            "{xml}"
        );
    }
}
