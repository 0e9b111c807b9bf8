//! What each format finds to check, and what it writes back.

mod code;
mod damage;
mod docx;
mod fixes;
mod html;
mod latex;
mod limits;
mod markdown;
mod saved;
mod word;

use gramlet_formats::{Change, File, Format, Options, parse};
use gramlet_text::{BlockKind, Document, Edit, STAND_IN};

/// A document's blocks, joined by ` ¶ `. A fragment begins with `~`, and a stand-in is `▢`.
fn outline(document: &Document) -> String {
    let blocks = document.blocks().iter().map(|block| {
        let mark = if block.kind() == BlockKind::Fragment {
            "~"
        } else {
            ""
        };
        format!("{mark}{}", block.prose().replace(STAND_IN, "▢"))
    });
    blocks.collect::<Vec<_>>().join(" ¶ ")
}

/// Asserts the outline of each source, with each kind of line end.
#[track_caller]
fn assert_prose(format: Format, cases: &[(&str, &str)]) {
    let mut wrong = Vec::new();
    for (source, expected) in cases {
        for line_end in ["\n", "\r\n", "\r"] {
            let source = source.replace('\n', line_end);
            let found = outline(&parse(&source, format, &Options::default()).unwrap());
            if found != *expected {
                wrong.push(format!(
                    "source   {source:?}\nfound    {found}\nexpected {expected}\n"
                ));
                break;
            }
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

/// The change that turns the first `old` in the prose into `new`, if the format allows it.
fn change(document: &Document, old: &str, new: &str) -> Option<Change> {
    let mut blocks = document.blocks().iter();
    let (block, start) = blocks
        .find_map(|block| Some((block, block.prose().find(old)?)))
        .unwrap();
    let edit = document.rewrite(block, &Edit::new(start..start + old.len(), new))?;
    Some(Change {
        edit,
        comment: format!("Say <{new}>."),
    })
}

/// `source` after that change.
fn fixed(format: Format, source: &str, old: &str, new: &str) -> Option<String> {
    let file = File::read(source.as_bytes(), format, &Options::default()).unwrap();
    let change = change(file.document(), old, new)?;
    Some(String::from_utf8(file.write(&[change]).unwrap()).unwrap())
}
