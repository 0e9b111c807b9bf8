//! Adds comments to a Word document, and the part for them if it has none.

use std::fmt::Write;

use super::package::{Package, Part, split_name};
use super::{attribute, escape_xml, signature};
use crate::Error;

const CONTENT_TYPE: &str =
    "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml";

/// The names and new contents of the parts that change when `notes` are added, by id.
pub(super) fn add(
    package: &Package,
    namespace: &str,
    notes: &[(u64, String)],
) -> Result<Vec<(String, String)>, Error> {
    let (mut comments, signature) = (String::new(), signature());
    for (id, note) in notes {
        let _ = write!(
            comments,
            "<w:comment xmlns:w=\"{namespace}\" w:id=\"{id}\" {signature} w:initials=\"g\"><w:p>\
             <w:r><w:annotationRef/></w:r><w:r><w:t xml:space=\"preserve\">{}</w:t></w:r>\
             </w:p></w:comment>",
            escape_xml(note)
        );
    }
    if let Some(part) = &package.comments {
        return Ok(vec![(part.name.clone(), append(part, &comments)?)]);
    }

    let name = format!("{}comments.xml", split_name(&package.stories[0].name).0);
    let xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n\
         <w:comments xmlns:w=\"{namespace}\">{comments}</w:comments>"
    );
    let kind = format!("{}comments", package.relationship_base);
    let registrations = [
        (
            &package.relationships,
            "Relationship",
            ("Type", kind),
            r#"Id="rIdGramletComments" Target="comments.xml""#.to_owned(),
        ),
        (
            &package.content_types,
            "Override",
            ("PartName", format!("/{name}")),
            format!(r#"ContentType="{CONTENT_TYPE}""#),
        ),
    ];
    let mut parts = vec![(name, xml)];
    for (part, element, (key, value), rest) in registrations {
        // A tool that strips comments may leave their entry behind, and Word rejects a second one.
        let tree = part.tree()?;
        let root = tree.root_element();
        if !root
            .children()
            .any(|entry| attribute(entry, key) == Some(&value))
        {
            let prefix = root
                .tag_name()
                .namespace()
                .and_then(|uri| root.lookup_prefix(uri));
            let prefix = prefix
                .map(|prefix| format!("{prefix}:"))
                .unwrap_or_default();
            let entry = format!(
                r#"<{prefix}{element} {key}="{}" {rest}/>"#,
                escape_xml(&value)
            );
            parts.push((part.name.clone(), append(part, &entry)?));
        }
    }
    Ok(parts)
}

/// The part's XML with `content` at the end of its root element.
fn append(part: &Part, content: &str) -> Result<String, Error> {
    let (xml, root) = (&part.xml, part.tree()?.root_element().range());
    let (before, after) = xml.split_at(root.end);
    Ok(match before.strip_suffix("/>") {
        Some(open) => {
            let tag = open[root.start + 1..]
                .split_whitespace()
                .next()
                .unwrap_or_default();
            format!("{open}>{content}</{tag}>{after}")
        }
        None => {
            let (inside, close) = xml.split_at(before.rfind('<').unwrap_or(root.start));
            [inside, content, close].concat()
        }
    })
}
