//! Times gramlet, beside other checkers where they are installed. docs/speed.md has the method.

mod extremes;
mod formats;
mod interfaces;
mod kernel;
mod lsp;
mod peak;
mod peers;
mod process;
mod prose;
mod recheck;
mod summary;
mod table;

use std::cell::OnceCell;
use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use gramlet::engine::Engine;
use tempfile::TempDir;

use crate::evaluation::rewrite_table;
use peers::{Entrant, Race};
use prose::Prose;

const PAGE_WORDS: usize = 1_000;

/// The flags of `xtask bench`.
#[derive(clap::Args)]
pub struct Args {
    /// The data folder
    data: PathBuf,
    /// A release build of the gramlet binary
    #[arg(long, env = "GRAMLET", default_value = "target/release/gramlet")]
    gramlet: PathBuf,
    /// The folder that bench/peers.sh filled
    #[arg(long, value_name = "FOLDER")]
    peers: Option<PathBuf>,
    /// The tables to print
    #[arg(long, value_delimiter = ',', default_values = ["peers", "summary", "interfaces", "formats", "recheck", "kernel", "extremes"])]
    table: Vec<Topic>,
    /// The engines to time
    #[arg(long, value_delimiter = ',', default_values = ["hybrid", "rules", "lm"])]
    engine: Vec<Engine>,
    /// The texts for `peers` and `interfaces` [default: all, but no book for lm]
    #[arg(long, value_delimiter = ',')]
    size: Vec<Size>,
    /// The file extensions for `formats` [default: all]
    #[arg(long, value_delimiter = ',', value_parser = formats::extensions())]
    format: Vec<String>,
    /// How often each time is taken; the median is shown
    #[arg(long, value_name = "N", default_value = "3")]
    repeats: NonZeroUsize,
    /// The length of the book
    #[arg(long, value_name = "N", default_value_t = 30_000)]
    book_words: usize,
    /// The smaller length in `formats` [default: 25000 for rules, 500 for hybrid, 50 for lm]
    #[arg(long, value_name = "N")]
    format_words: Option<usize>,
    /// Edited prose with a paragraph a line, relative to the data folder
    #[arg(
        long,
        value_name = "FILE",
        default_value = "clean-text/openstax/sociology.txt"
    )]
    clean: PathBuf,
    /// Also put the tables into docs/speed.md and the README
    #[arg(long)]
    write_docs: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Topic {
    /// Each engine beside LanguageTool and Harper, from a cold process
    Peers,
    /// The same on the book, with the accuracy of each on the test sets
    Summary,
    /// The command line, the library, LSP and HTTP
    Interfaces,
    /// Each format, at one length and at ten times that
    Formats,
    /// A check after a one-word edit, against the first check
    Recheck,
    /// The encoder's share of the processor's int8 peak
    Kernel,
    /// Absurd input under a cap on memory
    Extremes,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Size {
    Sentence,
    Page,
    Book,
}

/// What every table works with.
struct Bench<'a> {
    args: &'a Args,
    gramlet: PathBuf,
    clean: Prose,
    /// Where files are written and gramlet is run, away from any settings file.
    folder: TempDir,
    peers: Vec<Entrant>,
    book_race: OnceCell<Race>,
}

/// Prints the tables. It fails if any has a row that breaks a limit which gramlet promises.
pub fn run(args: &Args) -> Result<()> {
    let missing = || format!("cannot find {}: build it first", args.gramlet.display());
    let bench = Bench {
        args,
        gramlet: fs::canonicalize(&args.gramlet).with_context(missing)?,
        clean: Prose::edited(&args.data.join(&args.clean))?,
        folder: TempDir::new()?,
        peers: peers::installed(args.peers.as_deref()),
        book_race: OnceCell::new(),
    };
    // Models are fetched, prepared and read from the disk before any clock runs.
    for &engine in &args.engine {
        process::run(&bench.check(engine, "warm-up.txt", interfaces::WARM_UP)?)?.succeeded()?;
    }
    let mut misses = Vec::new();
    for topic in &args.table {
        println!("## {}\n", name(topic));
        let table = match topic {
            Topic::Peers => peers::measure(&bench)?,
            Topic::Summary => summary::measure(&bench)?,
            Topic::Interfaces => interfaces::measure(&bench)?,
            Topic::Formats => formats::measure(&bench)?,
            Topic::Recheck => recheck::measure(&bench)?,
            Topic::Kernel => kernel::measure(&bench)?,
            Topic::Extremes => extremes::measure(&bench)?,
        };
        if args.write_docs {
            let page = match topic {
                Topic::Summary => "README.md",
                _ => "docs/speed.md",
            };
            rewrite_table(page, &name(topic), &table.markdown)?;
        }
        misses.extend(table.misses);
        println!();
    }
    ensure!(misses.is_empty(), "{}", misses.join("; "));
    Ok(())
}

impl Bench<'_> {
    /// Whether this size is to be timed, with this engine or else with a peer.
    fn wants(&self, size: Size, engine: Option<Engine>) -> bool {
        match self.args.size.as_slice() {
            [] => size != Size::Book || engine != Some(Engine::Lm),
            sizes => sizes.contains(&size),
        }
    }

    /// It is run once, so that the tables which show it agree.
    fn book_race(&self) -> Result<&Race> {
        if let Some(race) = self.book_race.get() {
            return Ok(race);
        }
        let race = Race::run(self, Size::Book)?;
        Ok(self.book_race.get_or_init(|| race))
    }

    fn text(&self, prose: &Prose, size: Size) -> Result<String> {
        match size {
            Size::Sentence => prose.sentence(),
            Size::Page => prose.opening(PAGE_WORDS),
            Size::Book => prose.opening(self.args.book_words),
        }
    }

    fn write(&self, file: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.folder.path().join(file);
        fs::write(&path, contents)?;
        Ok(path)
    }

    /// Writes a file, and gives the command that checks it and prints a line for each finding.
    fn check(&self, engine: Engine, file: &str, contents: impl AsRef<[u8]>) -> Result<Command> {
        let mut command = self.command("check", engine);
        command.args(["--no-cache", "--output-format=json"]);
        command.arg(self.write(file, contents)?);
        Ok(command)
    }

    fn command(&self, verb: &str, engine: Engine) -> Command {
        let mut command = Command::new(&self.gramlet);
        command.args([verb, "--engine", &name(&engine)]);
        command.current_dir(&self.folder);
        command
    }

    /// Takes a measurement as often as was asked, and keeps the one with the median time.
    fn median<T>(
        &self,
        mut measure: impl FnMut() -> Result<(Duration, T)>,
    ) -> Result<(Duration, T)> {
        let repeats = self.args.repeats.get();
        let mut all = (0..repeats)
            .map(|_| measure())
            .collect::<Result<Vec<_>>>()?;
        all.sort_by_key(|(time, _)| *time);
        Ok(all.swap_remove(repeats / 2))
    }

    /// The median run of a command that must succeed.
    fn median_run(&self, command: &Command) -> Result<process::Run> {
        let measure = || {
            process::run(command)?
                .succeeded()
                .map(|run| (run.time, run))
        };
        Ok(self.median(measure)?.1)
    }
}

/// A value as it is written on the command line.
fn name(value: &impl ValueEnum) -> String {
    let value = value.to_possible_value().expect("no value is hidden");
    value.get_name().to_owned()
}
