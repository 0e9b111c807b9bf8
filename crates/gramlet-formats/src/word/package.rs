//! The zip archive around a Word document, and the parts in it that hold text.

use std::fmt::Display;
use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use super::attribute;
use crate::Error;

/// The most XML that is unpacked from one file.
const MAX_UNPACKED: u64 = 64 << 20;
/// The most tags and attributes in that XML. Each takes about a hundred bytes in a tree.
const MAX_XML_ITEMS: usize = 4_000_000;
/// How both an old .doc file and a password-protected .docx begin.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

/// One XML file of the archive.
#[derive(Debug)]
pub(super) struct Part {
    pub name: String,
    pub xml: String,
}

impl Part {
    pub fn tree(&self) -> Result<roxmltree::Document<'_>, Error> {
        roxmltree::Document::parse(&self.xml).map_err(damaged)
    }
}

/// A Word file, with the parts that are read or changed unpacked.
#[derive(Debug)]
pub(super) struct Package {
    bytes: Vec<u8>,
    /// The body first, then notes, headers and footers.
    pub stories: Vec<Part>,
    pub styles: Option<Part>,
    pub comments: Option<Part>,
    /// The body's list of the other parts.
    pub relationships: Part,
    pub content_types: Part,
    /// What the types of relationships begin with, in this file's flavour of the standard.
    pub relationship_base: String,
}

const NO_RELATIONSHIPS: &str =
    r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>"#;

impl Package {
    pub fn open(bytes: &[u8]) -> Result<Package, Error> {
        if bytes.starts_with(COMPOUND_FILE) {
            return Err(Error::Unreadable {
                kind: "password-protected or Word 97 files",
                advice: "save it as .docx without a password",
            });
        }
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| match bytes {
            [] => damaged("it is empty"),
            _ => damaged("it is cut short, or of another kind"),
        })?;
        let mut unpacker = Unpacker {
            archive,
            bytes_left: MAX_UNPACKED,
            items_left: MAX_XML_ITEMS,
        };
        let content_types = unpacker.require("[Content_Types].xml")?;
        let (relationship_base, body) = targets(&unpacker.require("_rels/.rels")?, "")?
            .into_iter()
            .find_map(|(kind, name)| Some((kind.strip_suffix("officeDocument")?.to_owned(), name)))
            .ok_or_else(|| damaged("it has no main part"))?;

        let (folder, file) = split_name(&body);
        let name = format!("{folder}_rels/{file}.rels");
        let relationships = unpacker.part(&name)?.unwrap_or(Part {
            name,
            xml: NO_RELATIONSHIPS.into(),
        });
        let mut related = targets(&relationships, folder)?;
        related.sort_by(|a, b| a.1.cmp(&b.1));
        related.dedup_by(|a, b| a.1 == b.1);
        let mut stories = vec![unpacker.require(&body)?];
        let mut parts_of = |wanted: &str| -> Result<Vec<Part>, Error> {
            let wanted = format!("{relationship_base}{wanted}");
            let names = related
                .iter()
                .filter(|(kind, name)| *kind == wanted && *name != body);
            names
                .filter_map(|(_, name)| unpacker.part(name).transpose())
                .collect()
        };
        for kind in ["footnotes", "endnotes", "header", "footer"] {
            stories.extend(parts_of(kind)?);
        }
        Ok(Package {
            styles: parts_of("styles")?.pop(),
            comments: parts_of("comments")?.pop(),
            bytes: bytes.to_vec(),
            stories,
            relationships,
            content_types,
            relationship_base,
        })
    }

    /// The tree of each story.
    pub fn trees(&self) -> Result<Vec<roxmltree::Document<'_>>, Error> {
        self.stories.iter().map(Part::tree).collect()
    }

    /// The archive with `parts` replaced or added. The others are copied without being unpacked.
    pub fn save(&self, mut parts: Vec<(String, String)>) -> Result<Vec<u8>, Error> {
        if parts.is_empty() {
            return Ok(self.bytes.clone());
        }
        let mut archive = ZipArchive::new(Cursor::new(&self.bytes[..])).map_err(damaged)?;
        // Entries that share their data would each be copied in full.
        if archive.has_overlapping_files().map_err(damaged)? {
            return Err(damaged("its parts overlap"));
        }
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(damaged)?;
            match parts
                .iter()
                .position(|(name, _)| name.as_bytes() == entry.name_raw())
            {
                Some(found) => add_part(&mut writer, parts.remove(found))?,
                None => writer.raw_copy_file(entry).map_err(damaged)?,
            }
        }
        parts
            .into_iter()
            .try_for_each(|part| add_part(&mut writer, part))?;
        Ok(writer.finish().map_err(damaged)?.into_inner())
    }
}

fn add_part(
    writer: &mut ZipWriter<Cursor<Vec<u8>>>,
    (name, xml): (String, String),
) -> Result<(), Error> {
    let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
    writer.start_file(name, options).map_err(damaged)?;
    writer.write_all(xml.as_bytes()).map_err(damaged)
}

struct Unpacker<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    bytes_left: u64,
    items_left: usize,
}

impl Unpacker<'_> {
    fn part(&mut self, name: &str) -> Result<Option<Part>, Error> {
        let Some(index) = self.archive.index_for_name(name) else {
            return Ok(None);
        };
        let entry = self.archive.by_index(index).map_err(damaged)?;
        let size = entry.size();
        let too_large = Error::UnpacksTooLarge {
            limit: MAX_UNPACKED,
        };
        self.bytes_left = self.bytes_left.checked_sub(size).ok_or(too_large)?;
        let mut xml = String::new();
        // Reading one byte past the declared size reaches the checksum, or shows the size to be false.
        entry
            .take(size + 1)
            .read_to_string(&mut xml)
            .map_err(|error| damaged(format!("{name:?}: {error}")))?;
        if xml.len() as u64 != size {
            return Err(damaged(format!("{name:?} is not of its stated size")));
        }
        let items = xml
            .bytes()
            .filter(|byte| matches!(byte, b'<' | b'='))
            .count();
        self.items_left = self
            .items_left
            .checked_sub(items)
            .ok_or(Error::TooTangled)?;
        Ok(Some(Part {
            name: name.to_owned(),
            xml,
        }))
    }

    fn require(&mut self, name: &str) -> Result<Part, Error> {
        self.part(name)?
            .ok_or_else(|| damaged(format!("{name:?} is missing")))
    }
}

/// The type and the part's name of each relationship of a part in `folder`.
fn targets(relationships: &Part, folder: &str) -> Result<Vec<(String, String)>, Error> {
    let tree = relationships.tree()?;
    let targets = tree.root_element().children().filter_map(|node| {
        let target = attribute(node, "Target")?.trim_start_matches("./");
        let name = target
            .strip_prefix('/')
            .map_or_else(|| [folder, target].concat(), str::to_owned);
        Some((attribute(node, "Type")?.to_owned(), name))
    });
    Ok(targets.collect())
}

/// A part's folder, with its slash, and its file name.
pub(super) fn split_name(name: &str) -> (&str, &str) {
    name.split_at(name.rfind('/').map_or(0, |slash| slash + 1))
}

pub(super) fn damaged(cause: impl Display) -> Error {
    Error::BadWordFile(cause.to_string())
}
