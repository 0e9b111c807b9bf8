//! `gramlet fix`: applies corrections.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use gramlet_check::{Finding, Fixes};
use gramlet_formats::{Change, Format, may_be_code};
use gramlet_text::{Edit, apply_edits};

use super::interactive::Reviewer;
use super::run::{Checked, CheckerArgs, Goal, check_each};
use super::sources::{InputArgs, STDIN, Source, Sources};
use super::walk::COPY_EXTENSION;
use super::{Status, diff};
use crate::changes::{change, suggestions};
use crate::files;
use crate::terminal::{self, Output, count, printable};

#[derive(Debug, Args)]
#[command(
    after_help = "A Word file is never changed: the corrections of a.docx go into a.gramlet.docx, as tracked changes."
)]
pub struct FixArgs {
    /// Files and folders, such as `.`; `-` reads standard input and writes standard output
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Apply the best suggestion of every finding, and not only the safe ones
    #[arg(long)]
    all: bool,
    /// Print the corrections as a patch, and change no file
    #[arg(long)]
    diff: bool,
    /// Ask about each finding
    #[arg(long, short, conflicts_with_all = ["all", "stdin_filename"])]
    interactive: bool,
    #[command(flatten)]
    checker: CheckerArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: &FixArgs) -> Result<Status> {
    ensure!(
        !args.paths.is_empty() || args.input.stdin_filename.is_some(),
        "name what to correct: a file, `.` for this folder, or `-` for standard input"
    );
    ensure!(
        !args.interactive || args.paths.iter().all(|path| path != STDIN),
        "--interactive reads your answers from standard input, so the text must be in a file"
    );
    let goal = match args {
        FixArgs {
            interactive: true, ..
        } => Goal::Report,
        FixArgs { all: true, .. } => Goal::Fix(Fixes::All),
        _ => Goal::Fix(Fixes::Safe),
    };
    let Sources { list, mut failures } = args.input.sources(&args.paths)?;
    let mut reviewer = args.interactive.then(Reviewer::default);
    let mut out = Output::new();
    let (mut fixes, mut files) = (0, 0);
    let unread = check_each(&list, &args.input, &args.checker, goal, |checked| {
        let name = &checked.source.name;
        match correct(&checked, args, reviewer.as_mut(), &mut out) {
            Ok(made) => (fixes, files) = (fixes + made, files + 1),
            Err(error) if terminal::is_closed_pipe(&error) => return Err(error),
            Err(error) => {
                terminal::error(&error.context(format!("{name} was not corrected")));
                failures += 1;
            }
        }
        let has_quit = reviewer.as_ref().is_some_and(Reviewer::has_quit);
        Ok(if has_quit {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    })?;
    if files > 0 && !list.iter().all(Source::is_stream) {
        terminal::say(summary(fixes, args.diff, goal));
    }
    Ok(Status::after(failures + unread))
}

/// Corrects one text, and counts the corrections.
fn correct(
    checked: &Checked<'_>,
    args: &FixArgs,
    reviewer: Option<&mut Reviewer>,
    out: &mut Output,
) -> Result<usize> {
    let source = checked.source;
    let will_save = !args.diff && !source.is_stream() && !checked.findings.is_empty();
    let changes = match reviewer {
        Some(reviewer) => {
            // A refusal after the questions would throw the answers away.
            match source.format {
                _ if !will_save => {}
                Format::Word => files::ensure_absent(&copy_of(&source.path))?,
                _ => drop(files::open_for_writing(&source.path)?),
            }
            reviewer.review(checked)?
        }
        None => {
            ensure!(
                !will_save || !may_be_code(&source.path, &checked.bytes),
                "its format is unknown, and a correction could break code or data; \
                 use --interactive or --diff"
            );
            chosen_changes(checked, args.all)
        }
    };
    deliver(checked, &changes, args.diff, out)?;
    let text = checked.file.document().source();
    let is_correction = |Change { edit, .. }: &&Change| text[edit.span.clone()] != edit.text;
    Ok(changes.iter().filter(is_correction).count())
}

/// Where a Word file's corrections go.
fn copy_of(path: &Path) -> PathBuf {
    path.with_extension(COPY_EXTENSION)
}

/// The changes that are made without asking.
fn chosen_changes(checked: &Checked<'_>, all: bool) -> Vec<Change> {
    let findings = checked.findings.iter();
    if checked.source.format != Format::Word {
        return findings.filter_map(|finding| change(finding, 0)).collect();
    }
    let wanted: Vec<Finding> = findings
        .filter(|finding| all || finding.safe)
        .cloned()
        .collect();
    suggestions(checked.file.document().source(), &wanted)
}

/// Puts the corrected text where it belongs.
fn deliver(checked: &Checked<'_>, changes: &[Change], diff: bool, out: &mut Output) -> Result<()> {
    let Checked {
        source,
        bytes,
        file,
        ..
    } = checked;
    if changes.is_empty() && (diff || !source.is_stream()) {
        return Ok(());
    }
    let corrected = if changes.is_empty() {
        bytes.to_vec()
    } else {
        file.write(changes)?
    };
    if diff {
        let here = files::resolve(Path::new("."));
        let name = files::relative(&source.path, &here);
        // No patch fits a Word file or UTF-16, so for those the changes to the text are shown.
        if source.format == Format::Word || bytes.contains(&0) {
            let text = file.document().source();
            let edits: Vec<Edit> = changes.iter().map(|change| change.edit.clone()).collect();
            diff::print(
                out,
                &name,
                text.as_bytes(),
                apply_edits(text, &edits).as_bytes(),
            )?;
        } else {
            diff::print(out, &name, bytes, &corrected)?;
        }
    } else if source.is_stream() {
        out.write_text(&corrected)?;
        out.flush()?;
    } else if source.format == Format::Word {
        files::create_beside(&source.path, &copy_of(&source.path), &corrected)?;
        terminal::say(printable(&format!(
            "Wrote {}: {}, as tracked changes and comments",
            copy_of(Path::new(&source.name)).display(),
            count(changes.len(), "suggestion")
        )));
    } else {
        files::replace(&source.path, bytes, &corrected)?;
        let made = count(changes.len(), "correction");
        terminal::say(printable(&format!("Fixed {}: {made}", source.name)));
    }
    Ok(())
}

fn summary(fixes: usize, diff: bool, goal: Goal) -> String {
    let noun = if goal == Goal::Fix(Fixes::Safe) {
        "safe correction"
    } else {
        "correction"
    };
    let done = match (fixes, diff) {
        (0, _) => format!("No {noun}s to make."),
        (_, true) => format!("{} to make.", count(fixes, noun)),
        (_, false) => format!("Made {}.", count(fixes, noun)),
    };
    match goal {
        Goal::Fix(Fixes::Safe) => {
            done + " `gramlet fix --interactive` goes through any other findings."
        }
        _ => done,
    }
}
