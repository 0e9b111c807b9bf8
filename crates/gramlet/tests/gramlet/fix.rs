//! `gramlet fix`: what it changes, and all that it must not.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use crate::support::{NONE, Project, RIGHT, WRONG};

const FIX: &str = "fix --engine rules";

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn make_read_only(project: &Project, name: &str) {
    let mut permissions = project.path(name).metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(project.path(name), permissions).unwrap();
}

#[test]
fn only_safe_fixes_are_made_unless_all_are_asked_for() {
    let project = Project::new();
    project.write("a.txt", "We recieved a apple.\n");
    project.run(FIX).expect(2).says("name what to correct");
    project
        .run(&format!("{FIX} a.txt ./a.txt ."))
        .expect(0)
        .says("Fixed a.txt: 1 correction");
    assert_eq!(project.read("a.txt"), "We recieved an apple.\n");
    project.run(&format!("{FIX} --all a.txt")).expect(0);
    assert_eq!(project.read("a.txt"), "We received an apple.\n");
}

#[test]
fn a_file_is_saved_as_it_was() {
    let text = "\u{FEFF}All is well.  \r\n\r\nZoe\u{308} ate a apple.";
    let fixed = text.replace("a apple", "an apple");
    let project = Project::new();
    project
        .write("a.txt", text)
        .write("b.txt", utf16(text))
        .run(&format!("{FIX} ."))
        .expect(0);
    assert_eq!(project.read("a.txt"), fixed);
    assert_eq!(fs::read(project.path("b.txt")).unwrap(), utf16(&fixed));
}

#[test]
fn standard_input_goes_to_standard_output_changed_or_not() {
    let project = Project::new();
    for text in [WRONG, RIGHT] {
        let outcome = project.pipe(&format!("{FIX} -"), text).expect(0);
        assert_eq!(
            (outcome.stdout(), outcome.stderr()),
            (RIGHT.to_owned(), String::new())
        );
    }
}

#[cfg(unix)]
#[test]
fn modes_and_links_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Project::new();
    project
        .write("target.txt", WRONG)
        .write("hard.txt", "It is an banana.\n");
    fs::set_permissions(project.path("target.txt"), PermissionsExt::from_mode(0o750)).unwrap();
    symlink("target.txt", project.path("link.txt")).unwrap();
    fs::hard_link(project.path("hard.txt"), project.path("twin.txt")).unwrap();
    project
        .run(&format!("{FIX} --no-cache link.txt hard.txt twin.txt"))
        .expect(0);

    assert!(project.path("link.txt").is_symlink());
    assert_eq!(project.read("target.txt"), RIGHT);
    let mode = project
        .path("target.txt")
        .metadata()
        .unwrap()
        .permissions()
        .mode();
    assert_eq!(mode & 0o777, 0o750);
    assert_eq!(project.read("twin.txt"), "It is a banana.\n");
    assert_eq!(
        fs::read_dir(project.path("")).unwrap().count(),
        4,
        "nothing is left behind"
    );
}

#[test]
fn a_read_only_file_is_refused_and_the_run_goes_on() {
    let project = Project::new();
    project.write("a.txt", WRONG).write("b.txt", WRONG);
    make_read_only(&project, "a.txt");
    project
        .run(&format!("{FIX} ."))
        .expect(2)
        .says("a.txt was not corrected: the file is read-only");
    assert_eq!(
        [project.read("a.txt"), project.read("b.txt")],
        [WRONG, RIGHT]
    );
}

#[test]
fn a_file_that_changed_since_it_was_read_is_left_alone() {
    let project = Project::new();
    project.write("a.txt", WRONG);
    let mut child = project
        .command(&format!("{FIX} --interactive a.txt"))
        .spawn()
        .unwrap();
    let mut said = BufReader::new(child.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap);
    said.find(|line| line.contains("a apple")).unwrap();
    project.write("a.txt", "She ate a orange.\n");
    child.stdin.take().unwrap().write_all(b"y\n").unwrap();
    assert!(said.any(|line| line.contains("has changed since it was read")));
    assert_eq!(child.wait().unwrap().code(), Some(2));
    assert_eq!(project.read("a.txt"), "She ate a orange.\n");
}

#[test]
fn a_diff_changes_nothing_and_fits_the_bytes() {
    let (project, text) = (Project::new(), "All is well.\r\nShe ate a apple.");
    project.write("my notes/a.txt", text);
    let patch = project.run(&format!("{FIX} --diff .")).expect(0).stdout();
    let expected = "--- a/my notes/a.txt\t\n+++ b/my notes/a.txt\t\n@@ -1,2 +1,2 @@\n All is well.\r\n\
        -She ate a apple.\n\\ No newline at end of file\n\
        +She ate an apple.\n\\ No newline at end of file\n";
    assert_eq!(patch, expected);
    assert_eq!(project.read("my notes/a.txt"), text);
}

#[test]
fn each_answer_does_what_it_says() {
    let project = Project::new();
    let text =
        "She ate a apple.\nHe ate a orange.\nWe recieved it.\nThey recieved it.\nIt is a egg.\n";
    project.write("a.txt", text).write("b.txt", WRONG);
    // Nonsense is asked again, and the added word is not asked about twice.
    project
        .pipe(&format!("{FIX} -i ."), "what\ny\nn\na\nq\n")
        .expect(0);
    assert_eq!(project.read("a.txt"), text.replace("a apple", "an apple"));
    assert_eq!(project.read("b.txt"), WRONG);
    assert_eq!(project.read("gramlet.toml"), "words = [\"recieved\"]\n");
}

#[test]
fn a_word_is_added_to_the_word_list_as_it_reads() {
    let project = Project::new();
    project.write("gramlet.toml", "word-lists = ['words.txt']");
    project.write("a.txt", "We rec\u{AD}ieved it.\n");
    // In Windows PowerShell, `gramlet words > words.txt` writes UTF-16.
    for encode in [|text: &str| text.into(), utf16] {
        project.write("words.txt", encode("\u{FEFF}one\r\ntwo"));
        project.pipe(&format!("{FIX} -i a.txt"), "a\n").expect(0);
        assert_eq!(
            fs::read(project.path("words.txt")).unwrap(),
            encode("\u{FEFF}one\r\ntwo\r\nrecieved\r\n")
        );
        assert_eq!(project.places(""), NONE);
    }
}

#[test]
fn a_word_file_gets_a_copy_that_is_never_overwritten() {
    let (project, original) = (Project::new(), include_bytes!("essay.docx"));
    project.write("a.docx", original).write("~$a.docx", "lock");
    project
        .run(&format!("{FIX} ."))
        .expect(0)
        .says("Wrote a.gramlet.docx");
    assert_eq!(fs::read(project.path("a.docx")).unwrap(), original);
    assert_eq!(project.places(""), ["a.docx:2"]);
    assert_eq!(project.places("a.gramlet.docx"), NONE);

    project.write("a.gramlet.docx", "my own edits");
    project
        .run(&format!("{FIX} a.docx"))
        .expect(2)
        .says("a.gramlet.docx exists already");
    assert_eq!(project.read("a.gramlet.docx"), "my own edits");
}

#[test]
fn a_quotation_is_not_corrected_unseen() {
    let project = Project::new();
    let quoted = "He ate a orange.";
    let files = [
        ("a.txt", format!("> {quoted}")),
        (
            "a.md",
            format!("> {quoted}\n\nShe said <q>{quoted}</q>\n\n> [!NOTE]\n> {WRONG}"),
        ),
        (
            "a.html",
            format!("<blockquote><p>{quoted}</p></blockquote><p><q>{quoted}</q></p>"),
        ),
        (
            "a.tex",
            format!("\\begin{{quote}}{quoted}\\end{{quote}}\n\\enquote{{{quoted}}}"),
        ),
    ];
    for (name, text) in &files {
        project.write(name, format!("{text}\n\n{WRONG}"));
    }
    project.run(&format!("{FIX} .")).expect(0);
    for (name, text) in &files {
        let expected = format!("{}\n\n{RIGHT}", text.replace(WRONG, RIGHT));
        assert_eq!(project.read(name), expected);
    }
    project.run(&format!("{FIX} --all .")).expect(0);
    for (name, _) in files {
        assert!(!project.read(name).contains(quoted), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn extended_attributes_are_kept() {
    let project = Project::new();
    let path = project.write("a.txt", WRONG).path("a.txt");
    if let Err(error) = xattr::set(&path, "user.colour", b"red") {
        return eprintln!("skipped, as this file system has no attributes: {error}");
    }
    project.run(&format!("{FIX} a.txt")).expect(0);
    assert_eq!(project.read("a.txt"), RIGHT);
    assert_eq!(xattr::get(&path, "user.colour").unwrap().unwrap(), b"red");
}

#[test]
fn what_may_be_code_or_data_is_not_changed_unseen() {
    let project = Project::new();
    let script = format!("#!/bin/sh\n\n{WRONG}");
    let files = [
        ("a.csv", WRONG),
        ("CMakeLists.txt", WRONG),
        ("Makefile", WRONG),
        ("run", &script),
    ];
    for (name, text) in files {
        project.write(name, text);
        project.run(&format!("{FIX} .")).expect(0);
        for flag in ["", "--all"] {
            let outcome = project.run(&format!("{FIX} {flag} {name}"));
            outcome.expect(2).says("could break code or data");
        }
        assert_eq!(project.read(name), text);
        let patch = project.run(&format!("{FIX} --diff {name}")).expect(0);
        assert!(patch.stdout().contains(RIGHT), "{name}");
    }
    project.pipe(&format!("{FIX} -i a.csv"), "y\n").expect(0);
    project.write("letter", WRONG);
    project.run(&format!("{FIX} letter a.csv")).expect(0);
    assert_eq!([project.read("a.csv"), project.read("letter")], [RIGHT; 2]);
}

#[test]
fn nothing_is_asked_about_a_file_that_cannot_be_saved() {
    let project = Project::new();
    project.write("a.txt", WRONG).write("b.gramlet.docx", "");
    project.write("b.docx", include_bytes!("essay.docx"));
    make_read_only(&project, "a.txt");
    let outcome = project.pipe(&format!("{FIX} -i ."), "y\ny\n").expect(2);
    let said = outcome.says("read-only").says("exists already").stderr();
    assert_eq!(said.lines().count(), 2, "{said}");
}
