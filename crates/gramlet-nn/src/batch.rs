//! The tokens that go through a transformer together.

use std::ops::Range;

/// Enough rows to keep the kernels busy.
pub(crate) const BATCH_ROWS: usize = 240;

/// Tokens from any number of sequences, a row each, with no padding.
#[derive(Default)]
pub(crate) struct Batch {
    rows: Vec<Row>,
    /// Lists of rows in a layer's memory, end to end.
    visible: Vec<u32>,
}

struct Row {
    token: u32,
    position: usize,
    /// The part of `Batch::visible` that lists what this row attends to.
    sees: Range<usize>,
}

impl Batch {
    /// Adds a whole sequence, for a memory that starts empty.
    pub fn push_sequence(&mut self, tokens: &[u32], causal: bool) {
        let (first_row, start) = (self.rows.len(), self.visible.len());
        self.visible
            .extend((first_row..first_row + tokens.len()).map(|row| row as u32));
        for (position, &token) in tokens.iter().enumerate() {
            let seen = if causal { position + 1 } else { tokens.len() };
            self.rows.push(Row {
                token,
                position,
                sees: start..start + seen,
            });
        }
    }

    /// Adds a token that attends to `path`: its own row in memory, and those of its prefix.
    pub fn push_continuation(&mut self, token: u32, path: impl Iterator<Item = u32>) {
        let start = self.visible.len();
        self.visible.extend(path);
        let sees = start..self.visible.len();
        self.rows.push(Row {
            token,
            position: sees.len() - 1,
            sees,
        });
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn tokens(&self) -> impl Iterator<Item = u32> {
        self.rows.iter().map(|row| row.token)
    }

    /// For each row, those that it attends to.
    pub fn seen(&self) -> Vec<&[u32]> {
        let seen = |row: &Row| &self.visible[row.sees.clone()];
        self.rows.iter().map(seen).collect()
    }

    pub fn positions(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().map(|row| row.position)
    }
}
