//! Each engine through the command line, the library, HTTP and LSP.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use gramlet::engine::{Engine, EngineArgs};
use gramlet_check::{Cache, Checker, Control, Settings};
use gramlet_text::Document;
use serde_json::Value;

use super::lsp::Editor;
use super::prose::{Prose, words};
use super::table::{self, Table};
use super::{Bench, Size, name};
use crate::server::{Server, post};

/// Checked before the clock runs, so that what a process does only once is not timed.
pub const WARM_UP: &str = "This sentense wake the checker.";

/// Makes the table.
pub fn measure(bench: &Bench) -> Result<Table> {
    let faulty = Prose::faulty(&bench.args.data)?;
    let mut table = Table::new(&[
        "engine",
        "text",
        "words",
        "command line",
        "library",
        "HTTP",
        "LSP",
        "findings",
    ]);
    for &engine in &bench.args.engine {
        let library = Library::load(engine)?;
        let mut serve = bench.command("serve", engine);
        let server = Server::start(serve.args(["--max-text-length=10000000", "--timeout=180"]))?;
        ask(&server, WARM_UP)?;

        let sizes = Size::value_variants().iter();
        for size in sizes.filter(|&&size| bench.wants(size, Some(engine))) {
            for (quality, prose) in [("clean", &bench.clean), ("faulty", &faulty)] {
                let text = bench.text(prose, *size)?;
                let run = bench.median_run(&bench.check(engine, "interfaces.txt", &text)?)?;
                let outcomes = [
                    (run.time, run.findings()),
                    bench.median(|| timed(|| library.check(&text, None)))?,
                    bench.median(|| timed(|| ask(&server, &text)))?,
                    // The language server always remembers sentences, so each repeat has a new one.
                    bench.median(|| {
                        let mut editor = Editor::start(bench, engine)?;
                        timed(|| editor.check(&text))
                    })?,
                ];
                let mut cells = vec![name(&engine), format!("{quality} {}", name(size))];
                cells.push(words(&text).to_string());
                cells.extend(outcomes.map(|(time, _)| table::time(time)));
                let mut findings = outcomes.map(|(_, count)| count.to_string()).to_vec();
                if findings.iter().all(|count| *count == findings[0]) {
                    findings.truncate(1);
                }
                cells.push(findings.join(" / "));
                table.row(&cells);
            }
        }
    }
    Ok(table)
}

/// The time that `work` takes, and its result.
pub fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(Duration, T)> {
    let start = Instant::now();
    let result = work()?;
    Ok((start.elapsed(), result))
}

/// The checker, as a program that embeds it has it.
pub struct Library {
    pub checker: Checker,
    settings: Settings,
}

impl Library {
    /// Loads an engine, and warms it up.
    pub fn load(engine: Engine) -> Result<Self> {
        let args = EngineArgs {
            engine: Some(engine),
            ..EngineArgs::default()
        };
        let library = Self {
            checker: args.load(&|_| {})?,
            settings: Settings::default(),
        };
        library.check(WARM_UP, None)?;
        Ok(library)
    }

    /// The number of findings in a text.
    pub fn check(&self, text: &str, cache: Option<&dyn Cache>) -> Result<usize> {
        let control = Control {
            cache,
            ..Control::default()
        };
        let documents = [(&Document::plain(text), &self.settings)];
        Ok(self.checker.check_all(&documents, &control)?[0].len())
    }
}

/// The number of findings that the server reports for a text.
fn ask(server: &Server, text: &str) -> Result<usize> {
    let text: String = form_urlencoded::byte_serialize(text.as_bytes()).collect();
    let reply = server.ask(&post(&format!("language=en&text={text}")))?;
    ensure!(reply.status == 200, "the server said: {}", reply.body);
    let body: Value = serde_json::from_str(&reply.body)?;
    Ok(body["matches"].as_array().context("no matches")?.len())
}
