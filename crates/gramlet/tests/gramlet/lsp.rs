//! The language server, spoken to as an editor does.

use std::io::BufReader;
use std::process::{Child, ChildStdin};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};

use crate::support::{Project, RIGHT, WRONG};

/// Only a server that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

struct Editor {
    server: Child,
    input: ChildStdin,
    output: Receiver<Message>,
    /// Notifications that came while something else was awaited.
    unread: Vec<Notification>,
}

impl Editor {
    fn start(project: &Project, arguments: &str) -> Editor {
        let mut server = project
            .command(&format!("lsp {arguments}"))
            .spawn()
            .unwrap();
        let mut reader = BufReader::new(server.stdout.take().unwrap());
        let (sender, output) = channel();
        thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut reader) {
                sender.send(message).ok();
            }
        });
        let input = server.stdin.take().unwrap();
        let mut editor = Editor {
            server,
            input,
            output,
            unread: Vec::new(),
        };
        editor
            .ask(
                "initialize",
                json!({ "capabilities": {}, "rootUri": uri(project, "") }),
            )
            .unwrap();
        editor.notify("initialized", json!({}));
        editor
    }

    fn with_rules(project: &Project) -> Editor {
        Editor::start(project, "--engine rules")
    }

    fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params))
            .write(&mut self.input)
            .unwrap();
    }

    fn ask(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        Message::from(Request::new(1.into(), method.into(), params))
            .write(&mut self.input)
            .unwrap();
        loop {
            match self.output.recv_timeout(PATIENCE).unwrap() {
                Message::Response(response) => return response.response_result,
                Message::Notification(notification) => self.unread.push(notification),
                Message::Request(request) => panic!("unexpected {request:?}"),
            }
        }
    }

    /// The next notification of this method that `wanted` accepts.
    fn next(&mut self, method: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let found = self
                .unread
                .iter()
                .position(|each| each.method == method && wanted(&each.params));
            if let Some(index) = found {
                return self.unread.remove(index).params;
            }
            if let Message::Notification(notification) = self.output.recv_timeout(PATIENCE).unwrap()
            {
                self.unread.push(notification);
            }
        }
    }

    /// The next diagnostics of a document, as `line:start-end`.
    fn places(&mut self, uri: &str) -> Vec<String> {
        places(&self.next("textDocument/publishDiagnostics", |params| {
            params["uri"] == uri
        }))
    }

    fn message(&mut self) -> String {
        self.next("window/showMessage", |_| true)["message"].to_string()
    }

    fn open(&mut self, uri: &str, language: &str, text: &str) -> Vec<String> {
        let document = json!({ "uri": uri, "languageId": language, "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        self.places(uri)
    }

    fn change(&mut self, uri: &str, version: i32, change: Value) {
        let document = json!({ "uri": uri, "version": version });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [change] }),
        );
    }

    /// The code action for the first line whose title starts so.
    fn action(&mut self, uri: &str, title: &str) -> Value {
        let context = json!({ "diagnostics": [] });
        let params = json!({ "textDocument": { "uri": uri }, "range": range(0, 0, 999), "context": context });
        let actions = self.ask("textDocument/codeAction", params).unwrap();
        let has_title = |action: &&Value| action["title"].as_str().unwrap().starts_with(title);
        actions
            .as_array()
            .unwrap()
            .iter()
            .find(has_title)
            .expect(title)
            .clone()
    }

    fn run(&mut self, uri: &str, title: &str) {
        let action = self.action(uri, title);
        self.ask("workspace/executeCommand", action["command"].clone())
            .unwrap();
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.server.kill().ok();
        self.server.wait().ok();
    }
}

fn uri(project: &Project, name: &str) -> String {
    url::Url::from_file_path(project.path(name)).unwrap().into()
}

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

fn places(params: &Value) -> Vec<String> {
    let place = |diagnostic: &Value| {
        let (start, end) = (&diagnostic["range"]["start"], &diagnostic["range"]["end"]);
        format!(
            "{}:{}-{}",
            start["line"], start["character"], end["character"]
        )
    };
    params["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .map(place)
        .collect()
}

#[test]
fn diagnostics_follow_edits_in_utf16() {
    let project = Project::new();
    let (mut editor, file) = (Editor::with_rules(&project), uri(&project, "my notes.md"));
    assert_eq!(
        editor.open(
            &file,
            "markdown",
            "`a apple`\r\n\r\n😀 She ate a *apple*.\r\n"
        ),
        ["2:11-12"]
    );
    editor.change(&file, 2, json!({ "range": range(2, 3, 6), "text": "They" }));
    assert_eq!(editor.places(&file), ["2:12-13"]);
    editor.change(&file, 3, json!({ "text": RIGHT }));
    assert!(editor.places(&file).is_empty());
}

#[test]
fn actions_are_for_the_latest_text() {
    let project = Project::new();
    let (mut editor, file) = (Editor::with_rules(&project), uri(&project, "a.txt"));
    editor.open(&file, "plaintext", RIGHT);
    for version in 2..30 {
        editor.change(
            &file,
            version,
            json!({ "text": format!("Day {version} was long. {WRONG}") }),
        );
    }
    editor.change(
        &file,
        30,
        json!({ "text": format!("{WRONG}We recieve it.\n{WRONG}") }),
    );
    let fix = |line| json!({ "range": range(line, 8, 9), "newText": "an" });
    assert_eq!(
        editor.action(&file, "Replace with “an”")["edit"]["changes"][&file],
        json!([fix(0)])
    );
    assert_eq!(
        editor.action(&file, "Apply all safe")["edit"]["changes"][&file],
        json!([fix(0), fix(2)])
    );
}

#[test]
fn documents_are_kept_apart_and_need_no_file() {
    let project = Project::new();
    project.write("gramlet.toml", "exclude = ['old']\nwords = ['recieve']\n");
    let mut editor = Editor::with_rules(&project);
    let code = uri(&project, "a.rs");
    assert_eq!(
        editor.open(&code, "rust", "// She ate a apple.\nfn a() {}\n"),
        ["0:11-12"]
    );
    assert_eq!(
        editor.open("untitled:1", "latex", "% a apple\nWe recieve a apple.\n"),
        ["1:11-12"]
    );
    assert!(
        editor
            .open(&uri(&project, "old/a.txt"), "plaintext", WRONG)
            .is_empty()
    );
    editor.notify(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": code } }),
    );
    assert!(editor.places(&code).is_empty());
}

#[test]
fn added_words_ignores_and_disabled_rules_last() {
    let project = Project::new();
    let file = uri(&project, "a.txt");
    let text = "She ate a apple, and we recieve it.\nHe saw a owl.\n";
    let mut editor = Editor::with_rules(&project);
    assert_eq!(editor.open(&file, "plaintext", text).len(), 3);
    editor.run(&file, "Ignore this");
    assert_eq!(editor.places(&file), ["0:24-31", "1:7-8"]);
    editor.run(&file, "Add “recieve”");
    assert_eq!(editor.places(&file), ["1:7-8"]);
    assert!(project.read("gramlet.toml").contains("recieve"));

    let mut editor = Editor::with_rules(&project);
    assert_eq!(
        editor.open(&file, "plaintext", &format!("It is a egg.\n{text}")),
        ["0:6-7", "2:7-8"]
    );
    editor.run(&file, "Turn off");
    assert!(editor.places(&file).is_empty());
    assert!(project.read("gramlet.toml").contains("disable"));
}

#[test]
fn a_word_is_added_as_it_reads_without_its_markup() {
    let project = Project::new();
    let (mut editor, file) = (Editor::with_rules(&project), uri(&project, "a.html"));
    assert_eq!(editor.open(&file, "html", "We re&shy;cieve it.").len(), 1);
    editor.run(&file, "Add “recieve”");
    assert!(editor.places(&file).is_empty());
}

#[test]
fn settings_are_reloaded_and_broken_ones_reported() {
    let project = Project::new();
    project
        .write("gramlet.toml", "dialekt = 'us'\n")
        .write("words.txt", "");
    let (mut editor, file) = (Editor::with_rules(&project), uri(&project, "docs/a.txt"));
    assert_eq!(
        editor.open(&file, "plaintext", "We recieve the colour.\n"),
        ["0:3-10"]
    );
    assert!(editor.message().contains("dialekt"));

    let await_places = |editor: &mut Editor, expected: &[&str]| {
        editor.next("textDocument/publishDiagnostics", |params| {
            places(params) == expected
        });
    };
    project.write(
        "gramlet.toml",
        "dialect = 'us'\nword-lists = ['words.txt']\n",
    );
    await_places(&mut editor, &["0:3-10", "0:15-21"]);
    project.write("words.txt", "recieve\n");
    await_places(&mut editor, &["0:15-21"]);
}

#[test]
fn missing_models_are_named_and_the_rules_go_on() {
    let project = Project::new();
    let (mut editor, file) = (Editor::start(&project, ""), uri(&project, "a.txt"));
    assert_eq!(editor.open(&file, "plaintext", WRONG), ["0:8-9"]);
    assert!(editor.message().contains("the rules alone"));
    editor.change(&file, 2, json!({ "text": RIGHT }));
    assert!(editor.places(&file).is_empty());
}

#[test]
fn bad_messages_are_refused_and_the_server_goes_on() {
    let project = Project::new();
    let (mut editor, file) = (Editor::with_rules(&project), uri(&project, "a.md"));
    assert_eq!(
        editor
            .ask("textDocument/hover", json!({}))
            .unwrap_err()
            .code,
        -32601
    );
    assert_eq!(
        editor
            .ask("textDocument/codeAction", json!({}))
            .unwrap_err()
            .code,
        -32602
    );
    editor.change("untitled:never-opened", 2, json!({ "text": WRONG }));

    assert!(
        editor
            .open(&file, "markdown", &format!("{} {WRONG}", ">".repeat(500)))
            .is_empty()
    );
    assert!(editor.message().contains("cannot check"));
    editor.change(
        &file,
        2,
        json!({ "range": range(0, 9999, 0), "text": WRONG }),
    );
    assert_eq!(editor.places(&file), ["0:8-9"]);

    editor.ask("shutdown", Value::Null).unwrap();
    editor.notify("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn without_an_editor_the_server_says_what_it_is_for() {
    Project::new().run("lsp").expect(2).says("for an editor");
}
