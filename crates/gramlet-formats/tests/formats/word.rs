use gramlet_formats::{Change, Error, File, Format, Options};
use gramlet_text::{Edit, Region};

use crate::docx::{assert_valid, build, marked_up, paragraphs, part, rejected};
use crate::{change, outline};

const BODY: &str = "word/document.xml";

fn read(bytes: &[u8]) -> File {
    File::read(bytes, Format::Word, &Options::default()).unwrap()
}

fn field(instruction: &str, result: &str) -> String {
    let mark = |kind: &str| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
    let instruction = format!("<w:r><w:instrText> {instruction} </w:instrText></w:r>");
    [
        mark("begin"),
        instruction,
        mark("separate"),
        format!("{{{result}}}"),
        mark("end"),
    ]
    .concat()
}

/// The file after the changes, which rejecting must undo.
fn revise(original: &[u8], changes: &[(&str, &str)]) -> Vec<u8> {
    let file = read(original);
    let changes: Vec<_> = changes
        .iter()
        .map(|(old, new)| change(file.document(), old, new).unwrap())
        .collect();
    let revised = file.write(&changes).unwrap();
    assert_valid(&part(&revised, BODY));
    assert_eq!(
        rejected(&part(&revised, BODY)),
        rejected(&part(original, BODY))
    );
    revised
}

#[test]
fn prose_is_what_the_reader_sees() {
    let cited = field("ADDIN ZOTERO_ITEM", "(Doe 2020)");
    let (link, figure) = (
        field("HYPERLINK \"a\"", "this page"),
        field("REF f1", "Fig. 1"),
    );
    let cases = [
        (
            "{A bi}<w:proofErr/>{g d}<w:bookmarkStart/>{ay.}¶¶{R&amp;D won.}",
            "A big day. ¶ R&D won.",
        ),
        (
            &format!("{{See }}{link}{{ and }}{figure}{{ now }}{cited}{{.}}"),
            "See this page and ▢ now.",
        ),
        (
            "{Let }<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath><w:hyperlink>{ be so.}</w:hyperlink>",
            "Let ▢ be so.",
        ),
        (
            "{It }<w:del><w:r><w:delText>was</w:delText></w:r></w:del><w:ins>{is}</w:ins>{ so.}",
            "It is so.",
        ),
        (
            "<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{It is }¶{so.}",
            "It is so.",
        ),
        (
            r#"{It is}<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr>‹1,2›</w:r><w:r><w:rPr><w:vanish/></w:rPr>‹x›</w:r>{ so.}"#,
            "It is so.",
        ),
        (
            "<w:r>‹Com›<w:softHyphen/>‹mit e›<w:noBreakHyphen/>‹mail›<w:br/>‹next line›</w:r>",
            "~Commit e-mail ¶ ~next line",
        ),
        (
            "<w:sdt><w:sdtContent>{Hi }</w:sdtContent></w:sdt><w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{Nme}</w:sdtContent></w:sdt>{.}",
            "Hi ▢.",
        ),
        (
            r#"<w:pPr><w:pStyle w:val="Kop1"/></w:pPr>{Why?}¶<w:pPr><w:numPr/></w:pPr>{a hat.}"#,
            "~Why? ¶ ~a hat.",
        ),
    ];
    let styles = r#"<w:style w:styleId="Kop1"><w:name w:val="heading 1"/></w:style>"#;
    for (short, expected) in cases {
        assert_eq!(
            outline(read(&build(&paragraphs(short), &[("styles", styles)])).document()),
            expected
        );
    }
}

#[test]
fn the_source_has_a_line_for_each_paragraph() {
    let table = format!(
        "<w:tbl><w:tr><w:tc>{}</w:tc></w:tr></w:tbl>",
        paragraphs("{a cell.}")
    );
    let file = read(&build(
        &(paragraphs("{One}<w:r><w:tab/></w:r>{two}¶") + &table),
        &[],
    ));
    assert_eq!(file.document().source(), "One\ttwo\n\na cell.\n");
    assert_eq!(outline(file.document()), "~One ¶ ~two ¶ ~a cell.");
}

#[test]
fn changes_are_whole_words_with_a_comment_each() {
    let original = build(
        &paragraphs("{He g}<w:r><w:rPr><w:b/></w:rPr>‹o to the the shop &amp; eat.›</w:r>"),
        &[],
    );
    let revised = revise(
        &original,
        &[
            ("He go", "He goes"),
            ("the the", "the"),
            ("shop & eat", "shop, & eats"),
        ],
    );
    assert_eq!(
        marked_up(&part(&revised, BODY)),
        "He «[-g-][-o-][+goes+]» to the«[- the-]» shop«[+,+] & [-eat-][+eats+]»."
    );
    assert_eq!(
        marked_up(&part(&revised, "word/comments.xml")),
        "Say <He goes>.Say <the>.Say <shop, & eats>."
    );
    assert!(part(&revised, "[Content_Types].xml").contains(r#"PartName="/word/comments.xml""#));
    assert!(part(&revised, "word/_rels/document.xml.rels").contains(r#"Target="comments.xml""#));
    assert_eq!(
        outline(read(&revised).document()),
        "He goes to the shop, & eats."
    );
}

#[test]
fn earlier_revisions_and_comments_are_kept() {
    let body = r#"<w:ins w:id="7" w:author="Ann"><w:r><w:rPr><w:i/><w:rPrChange w:id="8" w:author="Ann"/></w:rPr>‹It go well.›</w:r></w:ins>"#;
    let comment = format!(
        r#"<w:comment w:id="9" w:author="Ann">{}</w:comment>"#,
        paragraphs("{Good. }")
    );
    let revised = revise(
        &build(&paragraphs(body), &[("comments", &comment)]),
        &[("go", "goes")],
    );
    assert_eq!(
        marked_up(&part(&revised, BODY)),
        "It «[-go-][+goes+]» well."
    );
    let comments = part(&revised, "word/comments.xml");
    assert_eq!(marked_up(&comments), "Good. Say <goes>.");
    assert!(comments.contains(&comment) && comments.contains(r#"w:id="10""#));
}

#[test]
fn earlier_revisions_may_lie_inside_each_other() {
    let body = r#"<w:moveTo w:id="1" w:author="Ann">{It }<w:ins w:id="2" w:author="Ann">{g}</w:ins>{o well.}</w:moveTo>"#;
    let revised = revise(&build(&paragraphs(body), &[]), &[("It go", "They went")]);
    assert_eq!(outline(read(&revised).document()), "They went well.");
}

#[test]
fn a_change_in_a_note_or_a_text_box_has_its_comment_in_the_body() {
    let text_box = format!("<w:txbxContent>{}</w:txbxContent>", paragraphs("{A egg.}"));
    let body = format!(
        r#"{{One}}<w:r><w:footnoteReference w:id="2"/></w:r>{{ two}}<w:r><mc:AlternateContent><mc:Choice>{text_box}</mc:Choice><mc:Fallback>{text_box}</mc:Fallback></mc:AlternateContent></w:r>{{.}}"#
    );
    let note = format!(
        r#"<w:footnote w:id="2">{}</w:footnote>"#,
        paragraphs("{It go.}")
    );
    let original = build(&paragraphs(&body), &[("footnotes", &note)]);
    assert_eq!(
        read(&original).document().source(),
        "One two.\nA egg.\nIt go.\n"
    );
    let revised = revise(&original, &[("A egg", "An egg"), ("go", "goes")]);
    assert_eq!(
        marked_up(&part(&revised, BODY)),
        "One«» two«[-A-][+An+] egg.A egg.»."
    );
    assert_eq!(
        marked_up(&part(&revised, "word/footnotes.xml")),
        "It [-go-][+goes+]."
    );
    assert!(part(&revised, "word/comments.xml").contains("“go” → “goes”: Say"));
}

#[test]
fn a_change_with_no_run_to_go_in_is_a_comment() {
    let revised = revise(
        &build(&paragraphs("{So }<m:oMath/>"), &[]),
        &[("\u{FFFC}", "\u{FFFC}.")],
    );
    assert_eq!(marked_up(&part(&revised, BODY)), "«So »");
    assert!(part(&revised, "word/comments.xml").contains("→"));
}

#[test]
fn a_comment_may_stand_alone_and_all_is_dated() {
    let original = build(&paragraphs("{It is very }{unique and go on.}"), &[]);
    let revised = revise(&original, &[("very unique", "very unique"), ("go", "goes")]);
    let (body, comments) = (part(&revised, BODY), part(&revised, "word/comments.xml"));
    assert_eq!(
        marked_up(&body),
        "It is «very unique» and «[-go-][+goes+]» on."
    );
    assert_eq!(marked_up(&comments), "Say <very unique>.Say <goes>.");
    for xml in [body, comments] {
        assert_eq!(xml.matches(r#"w:author="gramlet" w:date="2"#).count(), 2);
    }
}

#[test]
fn a_paragraph_in_a_quoting_style_is_a_quotation() {
    let body = r#"{Mine.}¶<w:pPr><w:pStyle w:val="Quote"/></w:pPr>{Hers.}¶{Mine.}"#;
    let file = read(&build(&paragraphs(body), &[]));
    let quoted = file.document().regions(Region::Quotation);
    let quoted: Vec<_> = quoted.map(|span| &file.document().source()[span]).collect();
    assert_eq!(quoted, ["Hers."]);
}

#[test]
fn no_change_gives_the_same_bytes_and_a_field_cannot_be_changed() {
    let original = build(&paragraphs(&field("PAGE", "12")), &[]);
    assert_eq!(read(&original).write(&[]).unwrap(), original);
    let change = Change {
        edit: Edit::new(0..2, "13"),
        comment: String::new(),
    };
    assert_eq!(read(&original).write(&[change]), Err(Error::BadChange));
}

#[test]
fn what_is_not_a_word_document_is_named() {
    let message = |bytes: &[u8]| {
        File::read(bytes, Format::Word, &Options::default())
            .unwrap_err()
            .to_string()
    };
    let whole = build(&paragraphs("{Text.}"), &[]);
    for bytes in [
        &b""[..],
        b"Plain text.",
        &whole[..whole.len() / 2],
        &build("<w:p>", &[]),
    ] {
        assert!(message(bytes).starts_with("not a readable Word document"));
    }
    assert!(message(b"").contains("it is empty"));
    assert!(message(b"\xD0\xCF\x11\xE0\xA1\xB1").contains("password"));
}
