//! A damaged Word file gets an answer or a clear error, and a copy that is written can be read.

use std::cell::Cell;
use std::io::Cursor;

use gramlet_formats::{Change, Error, File, Format, Options};
use gramlet_text::{Edit, apply_edits, chunks};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use zip::ZipArchive;

use crate::docx::{build, paragraphs, part, zip};
use crate::fixes::runner;

fn sound_file() -> Vec<u8> {
    let text_box = format!("<w:txbxContent>{}</w:txbxContent>", paragraphs("{A egg.}"));
    let body = format!(
        r#"{{He go to }}<w:ins w:id="1" w:author="Ann"><w:r><w:rPr><w:b/></w:rPr>‹a ca›<w:softHyphen/>‹fé›</w:r></w:ins><w:r><w:footnoteReference w:id="2"/></w:r><w:hyperlink>{{ now &amp; then}}</w:hyperlink>¶<w:pPr><w:pStyle w:val="a"/></w:pPr>{{So }}<m:oMath/><w:r><w:fldChar w:fldCharType="begin"/><w:instrText>PAGE</w:instrText><w:fldChar w:fldCharType="separate"/>‹3›<w:fldChar w:fldCharType="end"/></w:r><w:r><w:pict>{text_box}</w:pict></w:r>"#
    );
    let note = paragraphs("{It go.}");
    let note = format!(r#"<w:footnote w:id="2">{note}</w:footnote>"#);
    let style = r#"<w:style w:styleId="a"><w:name w:val="Quote"/></w:style>"#;
    let others = [("footnotes", &*note), ("styles", style), ("comments", "")];
    build(&paragraphs(&body), &others)
}

/// Changes every word that can be changed, and tells whether the file could be read and written.
fn is_corrected(bytes: &[u8]) -> bool {
    let read = |bytes: &[u8]| File::read(bytes, Format::Word, &Options::default());
    let correct = || {
        let file = read(bytes)?;
        let document = file.document();
        let mut edits = Vec::new();
        for block in document.blocks() {
            let words = chunks(block.prose()).map(|word| Edit::new(word, "new"));
            edits.extend(words.filter_map(|edit| document.rewrite(block, &edit)));
        }
        let changes = edits.iter().map(|edit| Change {
            edit: edit.clone(),
            comment: "Why.".into(),
        });
        let copy = file.write(&changes.collect::<Vec<_>>())?;
        assert_eq!(
            read(&copy).unwrap().document().source(),
            apply_edits(document.source(), &edits)
        );
        Ok(())
    };
    match correct() {
        Ok(()) => true,
        Err(Error::BadWordFile(_) | Error::UnpacksTooLarge { .. }) => false,
        Err(error) => panic!("the message does not name the cause: {error}"),
    }
}

/// Asserts that some of the damaged files are corrected, and some refused.
fn try_all(files: impl Strategy<Value = Vec<u8>>) {
    const CASES: u32 = 1000;
    let corrected = Cell::new(0);
    let check = |bytes: Vec<u8>| {
        corrected.set(corrected.get() + u32::from(is_corrected(&bytes)));
        Ok(())
    };
    runner(CASES).run(&files, check).unwrap();
    let corrected = corrected.get();
    assert!((CASES / 10..CASES).contains(&corrected), "{corrected}");
}

#[test]
fn damage_to_the_archive() {
    let sound = sound_file();
    try_all(vec(any::<(Index, u8)>(), 1..4).prop_map(|blows| {
        let mut bytes = sound.clone();
        for (place, byte) in blows {
            *place.get_mut(&mut bytes) = byte;
        }
        bytes
    }));
}

#[test]
fn damage_to_the_xml() {
    let sound = sound_file();
    let archive = ZipArchive::new(Cursor::new(&sound)).unwrap();
    let names = archive.file_names().map(|name| name.unwrap().to_string());
    let parts: Vec<_> = names
        .map(|name| (name.clone(), part(&sound, &name)))
        .collect();
    try_all(vec(any::<([Index; 3], bool)>(), 1..5).prop_map(|blows| {
        let mut parts = parts.clone();
        for ([which, from, to], is_cut) in blows {
            // Half the blows fall on the body.
            let index = which.index(2 * parts.len());
            let index = if index < parts.len() { index } else { 2 };
            let xml = &mut parts[index].1;
            let Ok(tree) = roxmltree::Document::parse(xml) else {
                continue;
            };
            // Whole nodes are dropped or copied elsewhere, so that most files get past the parser.
            let nodes: Vec<_> = tree.descendants().map(|node| node.range()).collect();
            let (from, to) = (from.get(&nodes).clone(), to.get(&nodes).start);
            match is_cut {
                true => xml.replace_range(from, ""),
                false => xml.insert_str(to, &xml.clone()[from]),
            }
        }
        zip(parts)
    }));
}
