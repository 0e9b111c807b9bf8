//! `gramlet.toml`.

use crate::support::{NONE, Project, WRONG};

const RULES: &str = r#"
format = 1
category = "usage"

[[rule]]
id = "no-fruit"
message = "Name no fruit."
match = "[$fruit]"
levels.fruit = ["plums", "pears"]
level = 1
replace = ["things"]
wrong = { "I like plums." = "I like things." }
right = ["I like things."]
"#;

#[test]
fn the_nearest_file_decides_and_flags_win() {
    let project = Project::new();
    for name in ["a.txt", "gb/deep/a.txt"] {
        project.write(name, "I like the colour.\n\nI like the color.\n");
    }
    project.write("gramlet.toml", "dialect = 'us'");
    project.write(
        "gb/gramlet.toml",
        "\u{FEFF}# Ours.\r\nformat = 1\r\ndialect = 'gb'\r\n",
    );
    assert_eq!(project.places(""), ["a.txt:1", "gb/deep/a.txt:3"]);
    assert_eq!(
        project.places("gb/deep/../../a.txt"),
        ["gb/deep/../../a.txt:1"]
    );
    assert_eq!(project.places("--dialect any"), NONE);
}

#[test]
fn rules_and_levels_differ_by_path() {
    let project = Project::new();
    for name in ["a.txt", "wide/a.txt", "wide/off.txt", "wide/on.txt"] {
        project.write(name, "I like plums.\n\nI like pears.\n");
    }
    project.write(
        "house.toml",
        format!("\u{FEFF}{}", RULES.replace('\n', "\r\n")),
    );
    let settings = "rule-files = ['house.toml']\n\
        [[override]]\npaths = ['wide/']\nlevels.no-fruit = 2\n\
        [[override]]\npaths = ['o*.txt']\ndisable = ['usage']\n\
        [[override]]\npaths = ['on.txt']\nenable = ['no-fruit']\n";
    project.write("gramlet.toml", settings);
    let expected = [
        "a.txt:1",
        "wide/a.txt:1",
        "wide/a.txt:3",
        "wide/on.txt:1",
        "wide/on.txt:3",
    ];
    assert_eq!(project.places(""), expected);
}

#[test]
fn a_least_confidence_hides_findings() {
    let project = Project::new();
    project
        .write("a.txt", WRONG)
        .write("gramlet.toml", "min-confidence = 1");
    assert_eq!(project.places(""), NONE);
    assert_eq!(project.places("--min-confidence 0.1"), ["a.txt:1"]);
    project
        .run("check --min-confidence 80")
        .expect(2)
        .says("from 0 to 1");
}

#[test]
fn latex_macros_can_be_declared() {
    let project = Project::new();
    project.write("a.tex", "All is well.\\mine{She ate a apple.}\n");
    project.write("gramlet.toml", "[latex.macros]\nmine = 'aside'");
    assert_eq!(project.places(""), ["a.tex:1"]);
    project.write("gramlet.toml", "[latex.macros]\nmine = 'ignore'");
    assert_eq!(project.places(""), NONE);
}

#[test]
fn a_mistake_is_named_with_its_line_and_nothing_is_changed() {
    let project = Project::new();
    project.write("a.txt", WRONG);
    for (settings, line, cause) in [
        ("dialekt = 'gb'", 1, "unknown field `dialekt`"),
        ("dialect = 'uk'", 1, "expected one of"),
        (
            "disable = [\n'mispelling']",
            2,
            "did you mean “misspelling”",
        ),
        (
            "[[override]]\npaths = []\nengine = 'rules'",
            3,
            "unknown field `engine`",
        ),
        ("[[override]]\nenable = []", 1, "missing field `paths`"),
        ("[levels]\nnone = 1", 2, "none"),
        ("word-lists = ['gone.txt']", 1, "gone.txt"),
        ("min-confidence = 2.0", 1, "from 0 to 1"),
        ("model = 'gpt9'", 1, "neither a known model"),
        ("exclude = ['a{']", 1, "a{"),
        ("format = 2", 1, "format 1"),
        ("words = [", 1, "]"),
    ] {
        project.write("gramlet.toml", format!("# Ours.\n{settings}"));
        let outcome = project.run("fix --engine rules .").expect(2);
        outcome
            .says(&format!("gramlet.toml:{}: ", line + 1))
            .says(cause);
        assert_eq!(project.read("a.txt"), WRONG);
    }
}
