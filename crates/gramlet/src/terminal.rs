//! What reaches the user's terminal: results, notes and progress, with users' text made harmless.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::store::Progress;

/// Work that ends sooner than this shows no progress bar.
const QUICK: Duration = Duration::from_millis(500);

/// Whether a character can move the cursor, start an escape sequence or reorder a line.
pub fn steers(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// The text as one line that cannot steer a terminal, or pass for a command in a CI log.
pub fn printable(text: &str) -> String {
    // GitHub's runner obeys `##[` anywhere in a line.
    text.chars()
        .map(visible)
        .collect::<String>()
        .replace("##[", "## [")
}

fn visible(character: char) -> char {
    match character {
        '\t' => ' ',
        // Unicode has a picture for each ASCII control, such as ␛.
        '\0'..' ' => char::from_u32(0x2400 + u32::from(character)).unwrap_or(' '),
        _ if steers(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

/// A number with its noun: “1 file”, “2 files”.
pub fn count(number: usize, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// Writes a line of ours to standard error. If that is closed, there is nobody left to tell.
pub fn say(line: impl Display) {
    writeln!(anstream::stderr(), "{line}").ok();
}

/// Tells the user something on standard error.
pub fn note(message: impl Display) {
    labelled("note", AnsiColor::Cyan.on_default().bold(), message);
}

/// Reports an error and its causes on standard error.
pub fn error(error: &anyhow::Error) {
    labelled(
        "error",
        AnsiColor::Red.on_default().bold(),
        format_args!("{error:#}"),
    );
}

fn labelled(label: &str, style: Style, message: impl Display) {
    say(format_args!(
        "{style}{label}:{style:#} {}",
        printable(&message.to_string())
    ));
}

/// Standard output, buffered. Flush it at the end, to learn of a full disk.
#[derive(Debug)]
pub struct Output {
    out: BufWriter<Stdout>,
    is_terminal: bool,
}

impl Output {
    /// Opens standard output.
    pub fn new() -> Output {
        Output {
            out: BufWriter::new(io::stdout()),
            is_terminal: io::stdout().is_terminal(),
        }
    }

    /// Whether colours are wanted, by the terminal, `NO_COLOR` and `CLICOLOR_FORCE`.
    pub fn has_colour(&self) -> bool {
        AutoStream::auto(io::stdout()).current_choice() != ColorChoice::Never
    }

    /// Writes the user's own text: byte for byte into a pipe or a file, and with its control
    /// characters shown as symbols on a terminal.
    pub fn write_text(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut bytes = Cow::Borrowed(bytes);
        if self.is_terminal {
            let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
            let shown = text.chars().map(|c| {
                if matches!(c, '\n' | '\t') {
                    c
                } else {
                    visible(c)
                }
            });
            bytes = shown.collect::<String>().into_bytes().into();
        }
        self.write_all(&bytes)
    }

    /// Writes a value as a line of JSON, with every character that [`steers`] escaped.
    pub fn write_json(&mut self, value: &impl serde::Serialize) -> io::Result<()> {
        let json = serde_json::to_string(value)?;
        let mut written = 0;
        for (offset, character) in json
            .char_indices()
            .filter(|&(_, character)| steers(character))
        {
            write!(
                self,
                "{}\\u{:04x}",
                &json[written..offset],
                u32::from(character)
            )?;
            written = offset + character.len_utf8();
        }
        writeln!(self, "{}", &json[written..])
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).map_err(unwritable)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush().map_err(unwritable)
    }
}

fn unwritable(error: io::Error) -> io::Error {
    io::Error::new(
        error.kind(),
        format!("cannot write to standard output: {error}"),
    )
}

/// Whether the error is only that the reader of our output has gone, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// A progress bar on standard error. It shows only on a terminal, and only once work drags on.
#[derive(Debug, Clone)]
pub struct Meter {
    bar: ProgressBar,
    wanted: bool,
}

impl Meter {
    /// A bar toward `total`, if that is known, in the form of an `indicatif` template.
    pub fn new(total: Option<u64>, template: &str) -> Meter {
        let style = ProgressStyle::with_template(template).expect("our templates are valid");
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
        Meter {
            bar,
            wanted: io::stderr().is_terminal(),
        }
    }

    /// A bar that never shows.
    pub fn hidden() -> Meter {
        Meter {
            bar: ProgressBar::hidden(),
            wanted: false,
        }
    }

    /// Counts more work as done.
    pub fn advance(&self, amount: u64) {
        // Loading a model, before any work is done, says nothing of the time that is left.
        if self.bar.position() == 0 {
            self.bar.reset();
        }
        if self.wanted && self.bar.is_hidden() && self.bar.elapsed() > QUICK {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(amount);
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

/// Shows the model store's notes and downloads on standard error.
pub fn model_progress() -> impl Fn(Progress<'_>) {
    const TEMPLATE: &str =
        "{wide_bar} {decimal_bytes} of {decimal_total_bytes}, {decimal_bytes_per_sec}, {eta} left";
    let current = std::cell::RefCell::new(None::<Meter>);
    move |progress| match progress {
        Progress::Note(message) => {
            current.take();
            note(message);
        }
        Progress::Downloaded { done, total } if done == total => drop(current.take()),
        Progress::Downloaded { done, total } => {
            let mut current = current.borrow_mut();
            let meter = current.get_or_insert_with(|| {
                let meter = Meter::new(Some(total), TEMPLATE);
                // What an earlier run fetched must not count toward the speed.
                meter.bar.set_position(done);
                meter.bar.reset_eta();
                meter
            });
            meter.advance(done.saturating_sub(meter.bar.position()));
        }
    }
}
