//! `gramlet check`: its output formats, its exit status, and bad input.

use std::io::{BufRead, BufReader};

use crate::support::{Project, RIGHT, WRONG};

#[test]
fn a_finding_is_drawn_under_its_line() {
    let project = Project::new();
    project.write("a.txt", "All is well.\n\nWe recieved it.\n");
    let outcome = project
        .run("check --engine rules a.txt")
        .expect(1)
        .says("1 finding");
    let drawing = outcome.stdout();
    assert!(drawing.contains("--> a.txt:3:4\n"), "{drawing}");
    assert!(
        drawing.contains("3 | We recieved it.\n  |    ^^^^^^^^ Write “received”"),
        "{drawing}"
    );
}

#[test]
fn a_long_line_is_trimmed_and_keeps_its_column() {
    let filler = "All is well. ".repeat(300);
    let text = format!("{filler}We recieved it. {filler}");
    let drawing = Project::new()
        .pipe("check --engine rules -", text)
        .expect(1)
        .stdout();
    assert!(drawing.contains("<stdin>:1:3904"), "{drawing}");
    assert!(
        drawing.lines().all(|line| line.chars().count() < 120),
        "{drawing}"
    );
}

#[test]
fn json_counts_code_points_in_the_file_as_saved() {
    let project = Project::new();
    project.write(
        "a.txt",
        "\u{FEFF}All is well.\r\n\r\nZoë 🙂 recieved it.\r\n",
    );
    let findings = project
        .run("check --engine rules --output-format json a.txt")
        .expect(1)
        .json();
    let [finding] = &findings[..] else {
        panic!("{findings:?}")
    };
    let place = ["line", "column", "end_line", "end_column"].map(|key| finding[key].as_u64());
    assert_eq!(place, [3, 7, 3, 15].map(Some));
    assert_eq!(finding["text"], "recieved");
    assert_eq!(finding["replacements"][0], "received");
    assert_eq!(finding["category"], "spelling");
    assert_eq!(finding["safe"], false);
}

#[test]
fn sarif_and_the_summary_cover_every_file() {
    let project = Project::new();
    project.write("a b.txt", WRONG).write("c.txt", WRONG);
    let sarif = project
        .run("check --engine rules --output-format sarif")
        .expect(1)
        .json();
    let run = &sarif[0]["runs"][0];
    assert_eq!(run["results"].as_array().unwrap().len(), 2);
    let result = &run["results"][0];
    assert_eq!(result["ruleId"], run["tool"]["driver"]["rules"][0]["id"]);
    assert_eq!(
        result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "a%20b.txt"
    );

    let summary = project
        .run("check --engine rules --output-format summary")
        .expect(1)
        .stdout();
    let row: Vec<&str> = summary.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!(row, ["2", "2", result["ruleId"].as_str().unwrap()]);
}

#[test]
fn each_bad_file_is_named_with_its_cause_and_the_run_goes_on() {
    let project = Project::new();
    project
        .write("binary.txt", b"\x7fELF\0\0")
        .write("latin.txt", b"One.\nCaf\xe9.\n");
    project.write("paper.pdf", "%PDF").write("good.txt", WRONG);
    let huge = std::fs::File::create(project.path("huge.txt")).unwrap();
    huge.set_len(100 << 20).unwrap();
    let outcome = project
        .run("check --engine rules missing.txt binary.txt latin.txt paper.pdf huge.txt good.txt")
        .expect(2)
        .says("error: missing.txt: ")
        .says("binary.txt: this is binary data")
        .says("latin.txt: line 2 is not valid UTF-8")
        .says("paper.pdf: cannot read PDF")
        .says("huge.txt: larger than the limit");
    assert!(outcome.stdout().contains("good.txt:1:"));
    project
        .run("check --engine rules --encoding latin1 latin.txt")
        .says("Checked 1 file");
}

#[test]
fn a_sentence_in_place_of_a_file_gets_the_way_to_check_it() {
    let project = Project::new();
    let outcome = project.finish(project.command("check").arg(WRONG.trim()), b"");
    outcome.expect(2).says("pipe it in");
}

#[test]
fn nothing_to_check_is_no_error_and_needs_no_model() {
    let project = Project::new();
    project.run("check").expect(0).says("no files to check");
    project
        .write("empty.txt", "")
        .run("check empty.txt")
        .expect(0)
        .says("empty.txt: it is empty");
    assert_eq!(project.pipe("correct", "\n\n").expect(0).stdout(), "\n\n");
    assert_eq!(project.pipe("score", "").expect(0).stdout(), "");
    project
        .write("a.txt", RIGHT)
        .run("check --engine rules")
        .expect(0)
        .says("nothing found");
}

#[test]
fn the_name_of_standard_input_picks_its_format() {
    let (project, text) = (Project::new(), "```\nShe ate a apple.\n```\n");
    project.pipe("check --engine rules -", text).expect(1);
    project
        .pipe("check --engine rules --stdin-filename a.md -", text)
        .expect(0);
}

#[cfg(unix)]
#[test]
fn control_characters_neither_steer_nor_forge() {
    let project = Project::new();
    let text = "\x1b[2J \u{9b}2J \u{202e} ##[error]x She ate a apple. \x07\n";
    project
        .write("a\x1b[31m\n::error::x,y.txt", text)
        .write("b\n::error::\x1b.txt", b"\0");
    for format in ["text", "json", "github", "sarif"] {
        let outcome = project.run(&format!("check --engine rules --output-format {format}"));
        let printed = outcome.stdout() + &outcome.stderr();
        assert!(
            printed.contains("x,y.txt") || printed.contains("x%2Cy.txt"),
            "{printed}"
        );
        assert!(
            !printed.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']),
            "{printed:?}"
        );
        assert!(!printed.contains("##["), "{printed}");
        assert!(
            printed
                .lines()
                .all(|line| !line.trim().starts_with("::error")),
            "{printed}"
        );
    }
}

#[test]
fn an_annotation_has_its_place() {
    let project = Project::new();
    project.write("100%,a.txt", "We recieved it.\n");
    let annotation = project
        .run("check --engine rules --output-format github")
        .expect(1)
        .stdout();
    let start = "::warning file=100%25%2Ca.txt,line=1,endLine=1,col=4,endColumn=11,title=";
    assert!(annotation.starts_with(start), "{annotation}");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let project = Project::new();
    project.write("a.txt", WRONG.repeat(8000));
    for (arguments, status) in [("check", 1), ("correct", 0), ("fix --diff", 0)] {
        let mut child = project
            .command(&format!("{arguments} --engine rules a.txt"))
            .spawn()
            .unwrap();
        BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), output.stderr),
            (Some(status), Vec::new())
        );
    }
}

#[test]
fn help_lists_the_writers_commands_first_and_completions_know_them() {
    let project = Project::new();
    let help = project.run("--help").expect(0).stdout();
    let commands = ["check", "fix", "models", "correct", "score", "fill", "eval"];
    assert!(
        commands
            .map(|name| help.find(&format!("\n  {name} ")).unwrap())
            .is_sorted()
    );
    assert!(
        project
            .run("completions bash")
            .expect(0)
            .stdout()
            .contains("--write-baseline")
    );
}
