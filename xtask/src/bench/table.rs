//! Markdown tables, printed a row at a time, since a row may take minutes.

use std::borrow::Borrow;
use std::time::Duration;

/// A table, as far as it has been printed.
#[derive(Default)]
pub struct Table {
    /// Its lines.
    pub markdown: String,
    /// The limits that gramlet promises, and that a row breaks.
    pub misses: Vec<String>,
}

impl Table {
    /// Starts a table with these columns.
    pub fn new(titles: &[impl Borrow<str>]) -> Self {
        let mut table = Self::default();
        table.row(titles);
        table.row(&vec!["---"; titles.len()]);
        table
    }

    /// Adds a row.
    pub fn row(&mut self, cells: &[impl Borrow<str>]) {
        let line = format!("| {} |\n", cells.join(" | "));
        print!("{line}");
        self.markdown += &line;
    }
}

/// A time, to about three figures.
pub fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 1.0.. => format!("{} s", number(seconds)),
        seconds => format!("{} ms", number(seconds * 1e3)),
    }
}

/// A number, with decimals only where they are among its first three figures.
pub fn number(value: f64) -> String {
    match value {
        100.0.. => format!("{value:.0}"),
        10.0.. => format!("{value:.1}"),
        _ => format!("{value:.2}"),
    }
}
