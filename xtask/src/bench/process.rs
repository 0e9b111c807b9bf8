//! Running a checker once, from a cold process.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// How a process went.
pub struct Run {
    /// From its start to its end.
    pub time: Duration,
    /// Its peak resident memory.
    pub mebibytes: f64,
    /// What it printed.
    pub output: String,
    /// Its exit status, which is above 128 if a signal ended it.
    pub status: Option<i32>,
    /// What it wrote to standard error.
    pub complaint: String,
}

impl Run {
    /// Each checker prints a line for a finding.
    pub fn findings(&self) -> usize {
        self.output.lines().count()
    }

    /// Whether the check was completed. gramlet exits with 1 if it found something.
    pub fn is_answer(&self) -> bool {
        self.status == Some(0) || (self.status == Some(1) && self.findings() > 0)
    }

    /// Itself, if the check was completed.
    pub fn succeeded(self) -> Result<Self> {
        ensure!(self.is_answer(), "the checker failed: {}", self.complaint);
        Ok(self)
    }
}

/// Runs a command to its end.
pub fn run(command: &Command) -> Result<Run> {
    // A direct child's peak would start from this process's memory, models and all.
    let mut timed = under(&["time", "--quiet", "--format=\n%M"], command);
    let start = Instant::now();
    let output = timed.output().context("cannot run GNU time")?;
    let time = start.elapsed();
    let errors = String::from_utf8_lossy(&output.stderr);
    let (complaint, kibibytes) = errors.trim_end().rsplit_once('\n').unwrap_or_default();
    let kibibytes: f64 = (kibibytes.parse()).with_context(|| format!("GNU time said: {errors}"))?;
    Ok(Run {
        time,
        mebibytes: kibibytes / 1024.0,
        output: String::from_utf8_lossy(&output.stdout).into_owned(),
        status: output.status.code(),
        complaint: complaint.trim().to_owned(),
    })
}

/// The command as the last arguments of `wrapper`, a program that runs others.
pub fn under(wrapper: &[&str], command: &Command) -> Command {
    let mut wrapped = Command::new(wrapper[0]);
    wrapped.args(&wrapper[1..]);
    wrapped.arg(command.get_program()).args(command.get_args());
    if let Some(folder) = command.get_current_dir() {
        wrapped.current_dir(folder);
    }
    wrapped
}
