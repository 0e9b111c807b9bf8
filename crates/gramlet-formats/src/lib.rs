//! Finds the prose in a file, and writes corrections back without touching anything else.
//!
//! [`parse`] turns text into a [`Document`]. [`File`] does the same for bytes as they were saved,
//! and turns edits back into bytes. Nothing here opens a file or knows any grammar.
//!
//! ```
//! use gramlet_formats::{Change, File, Format, Options};
//! use gramlet_text::Edit;
//!
//! let file = File::read(b"\xEF\xBB\xBFA apple.\r\n", Format::Text, &Options::default())?;
//! assert_eq!(file.document().blocks()[0].prose(), "A apple.");
//!
//! let edit = Edit { span: 0..1, text: "An".into() };
//! let saved = file.write(&[Change { edit, comment: "Use “an” before a vowel sound.".into() }])?;
//! assert_eq!(saved, b"\xEF\xBB\xBFAn apple.\r\n");
//! # Ok::<(), gramlet_formats::Error>(())
//! ```

mod code;
mod encoding;
mod error;
mod file;
mod format;
mod html;
mod inline;
mod latex;
mod lines;
mod markdown;
mod options;
mod prose;
mod word;

use gramlet_text::Document;

pub use encoding::{Encoding, Saved, decode};
pub use error::Error;
pub use file::{Change, File};
pub use format::{Format, Language, is_lock_file, may_be_code};
pub use options::{EnvironmentRole, LatexOptions, MacroRole, Options};

/// How deep Markdown blocks, LaTeX groups and Word elements may nest. It bounds the stack that a parse needs.
pub const MAX_NESTING: usize = 100;

/// How many lines, and how many blocks, a file may have. However short, each takes memory.
pub const MAX_PARTS: usize = 500_000;

/// Finds the prose in text that is already decoded, such as an editor's buffer.
pub fn parse(text: &str, format: Format, options: &Options) -> Result<Document, Error> {
    format.check_size(text.len() as u64)?;
    if ['\n', '\r']
        .iter()
        .any(|&end| text.matches(end).count() > MAX_PARTS)
    {
        return Err(Error::TooLong);
    }
    match format {
        Format::Word => Err(Error::NotText),
        Format::Text => Ok(Document::plain(text)),
        Format::Markdown | Format::Mdx => markdown::parse(text, format == Format::Mdx),
        Format::Latex => latex::parse(text, &options.latex),
        Format::Html => html::parse(text),
        Format::Code(language) => code::parse(text, language),
    }
}
