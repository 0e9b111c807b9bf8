//! Each engine beside other checkers, from a cold process.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use gramlet::engine::Engine;

use super::process::Run;
use super::prose::words;
use super::table::{self, Table};
use super::{Bench, Size, name};

/// Each peer, and the program that bench/peers.sh makes for it.
const PEERS: [(&str, &str); 2] = [("LanguageTool", "languagetool"), ("Harper", "harper")];

/// A checker in the comparison.
#[derive(Clone)]
pub enum Entrant {
    Own(Engine),
    Peer(&'static str, PathBuf),
}

impl Entrant {
    pub fn title(&self) -> String {
        match self {
            Self::Own(engine) => format!("gramlet `{}`", name(engine)),
            Self::Peer(title, _) => title.to_string(),
        }
    }
}

/// The peers that are in `folder`.
pub fn installed(folder: Option<&Path>) -> Vec<Entrant> {
    let find = |(peer, program)| {
        let program = folder
            .map(|folder| folder.join(program))
            .filter(|program| program.exists());
        if program.is_none() {
            eprintln!("{peer} is left out: run bench/peers.sh, and pass its folder as --peers");
        }
        Some(Entrant::Peer(peer, program?))
    };
    PEERS.into_iter().filter_map(find).collect()
}

/// How every checker did on one text.
pub struct Race {
    pub words: usize,
    pub runs: Vec<(Entrant, Run)>,
}

impl Race {
    pub fn run(bench: &Bench, size: Size) -> Result<Self> {
        let text = bench.text(&bench.clean, size)?;
        let file = bench.write("peers.txt", &text)?;
        let engines = bench
            .args
            .engine
            .iter()
            .filter(|&&engine| bench.wants(size, Some(engine)));
        let mut runs = Vec::new();
        for entrant in engines
            .copied()
            .map(Entrant::Own)
            .chain(bench.peers.clone())
        {
            let run = match &entrant {
                Entrant::Own(engine) => {
                    bench.median_run(&bench.check(*engine, "peers.txt", &text)?)?
                }
                Entrant::Peer(_, program) => bench.median_run(Command::new(program).arg(&file))?,
            };
            runs.push((entrant, run));
        }
        Ok(Self {
            words: words(&text),
            runs,
        })
    }

    /// A run's words a second, as a cell.
    pub fn rate(&self, run: &Run) -> String {
        table::number(self.words as f64 / run.time.as_secs_f64())
    }

    fn add_rows(&self, table: &mut Table) {
        let peers = || {
            self.runs
                .iter()
                .filter(|(entrant, _)| matches!(entrant, Entrant::Peer(..)))
        };
        for (entrant, run) in &self.runs {
            let mut cells = vec![
                self.words.to_string(),
                entrant.title(),
                table::time(run.time),
                self.rate(run),
                table::number(run.mebibytes),
                run.findings().to_string(),
            ];
            cells.extend(
                peers().map(|(_, peer)| table::number(peer.time.div_duration_f64(run.time))),
            );
            table.row(&cells);
        }
    }
}

/// Makes the table.
pub fn measure(bench: &Bench) -> Result<Table> {
    let titles = [
        "words", "checker", "time", "words/s", "peak MiB", "findings",
    ]
    .map(String::from);
    let ratios = bench.peers.iter().map(|peer| format!("× {}", peer.title()));
    let mut table = Table::new(&Vec::from_iter(titles.into_iter().chain(ratios)));
    if bench.wants(Size::Book, None) {
        bench.book_race()?.add_rows(&mut table);
    }
    if bench.wants(Size::Page, None) {
        Race::run(bench, Size::Page)?.add_rows(&mut table);
    }
    Ok(table)
}
