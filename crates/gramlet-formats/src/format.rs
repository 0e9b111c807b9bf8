//! The formats, and how a file name or an editor picks one.

use std::path::Path;

use crate::Error;

/// A kind of file that can be checked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Format {
    /// Plain text.
    Text,
    /// Markdown, with the common extensions and template tags.
    Markdown,
    /// Markdown with JSX, imports and expressions.
    Mdx,
    /// LaTeX.
    Latex,
    /// HTML.
    Html,
    /// The comments and docstrings of a program.
    Code(Language),
    /// A Word document (`.docx`).
    Word,
}

/// A programming language whose comments can be checked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Language {
    /// C.
    C,
    /// C++.
    Cpp,
    /// Go.
    Go,
    /// Java.
    Java,
    /// JavaScript, with JSX.
    JavaScript,
    /// Python.
    Python,
    /// Ruby.
    Ruby,
    /// Rust.
    Rust,
    /// Bash and its relatives.
    Shell,
    /// TypeScript with JSX.
    Tsx,
    /// TypeScript.
    TypeScript,
}

/// Each format with its file extensions and its editors' language identifiers.
#[rustfmt::skip]
const NAMES: &[(Format, &[&str], &[&str])] = &[
    (Format::Text, &["txt", "text"], &["plaintext", "text"]),
    (Format::Markdown, &["md", "markdown", "mdown", "mkd", "qmd", "rmd"], &["markdown", "quarto", "rmd"]),
    (Format::Mdx, &["mdx"], &["mdx", "markdown.mdx"]),
    (Format::Latex, &["tex", "ltx", "latex", "rnw"], &["latex", "tex", "plaintex", "rsweave", "rnoweb"]),
    (Format::Html, &["html", "htm", "xhtml"], &["html", "xhtml"]),
    (Format::Word, &["docx"], &[]),
    (Format::Code(Language::C), &["c"], &["c"]),
    // A header may be in either language, and the C++ grammar reads both.
    (Format::Code(Language::Cpp), &["cpp", "cc", "cxx", "h", "hh", "hpp", "hxx"], &["cpp"]),
    (Format::Code(Language::Go), &["go"], &["go"]),
    (Format::Code(Language::Java), &["java"], &["java"]),
    (Format::Code(Language::JavaScript), &["js", "jsx", "mjs", "cjs"], &["javascript", "javascriptreact"]),
    (Format::Code(Language::Python), &["py", "pyi"], &["python"]),
    (Format::Code(Language::Ruby), &["rb", "rake"], &["ruby"]),
    (Format::Code(Language::Rust), &["rs"], &["rust"]),
    (Format::Code(Language::Shell), &["sh", "bash", "zsh"], &["shellscript", "sh", "bash", "zsh"]),
    (Format::Code(Language::Tsx), &["tsx"], &["typescriptreact"]),
    (Format::Code(Language::TypeScript), &["ts", "mts", "cts"], &["typescript"]),
];

/// Documents that people will try, and that have no reader: extensions, kind, advice.
#[rustfmt::skip]
const UNREADABLE: &[(&[&str], &str, &str)] = &[
    (&["pdf"], "PDF files", "check the document that it was made from, or export its text"),
    (&["doc", "dot", "docm", "dotx"], "this kind of Word file", "save it as .docx"),
    (&["rtf"], "RTF files", "save it as .docx"),
    (&["odt", "fodt"], "OpenDocument files", "save it as .docx"),
    (&["pages"], "Pages files", "export it as .docx"),
    (&["ppt", "pptx", "odp"], "presentations", "export its text"),
    (&["xls", "xlsx", "ods"], "spreadsheets", "export its text"),
    (&["epub"], "EPUB books", "unzip it and check its HTML files"),
    (&["ipynb"], "Jupyter notebooks", "export it as Markdown"),
];

/// Files for programs, whose names would let them pass for plain text.
#[rustfmt::skip]
const TOOL_FILES: &[&str] = &[
    "CMakeCache.txt", "CMakeLists.txt", "conanfile.txt", "requirements.txt", "robots.txt",
    "Containerfile", "Dockerfile", "Gemfile", "GNUmakefile", "Jenkinsfile", "Justfile", "Makefile", "Rakefile",
];

impl Format {
    /// The format that a file's extension names: `None` if it is unknown, and an error for a
    /// well-known kind of document, such as PDF, that cannot be read.
    pub fn from_path(path: &Path) -> Result<Option<Format>, Error> {
        let extension = path.extension().unwrap_or_default();
        let listed = |names: &[&str]| {
            names
                .iter()
                .any(|name| extension.eq_ignore_ascii_case(name))
        };
        match UNREADABLE.iter().find(|(names, ..)| listed(names)) {
            Some(&(_, kind, advice)) => Err(Error::Unreadable { kind, advice }),
            None if is_tool_file(path) => Ok(None),
            None => Ok(NAMES
                .iter()
                .find(|(_, names, _)| listed(names))
                .map(|entry| entry.0)),
        }
    }

    /// The format of an editor's language identifier, such as `markdown` or `shellscript`.
    pub fn from_language_id(id: &str) -> Option<Format> {
        NAMES
            .iter()
            .find(|(.., ids)| ids.contains(&id))
            .map(|entry| entry.0)
    }

    /// The largest file that is read in this format, in bytes.
    pub fn max_size(self) -> u64 {
        let mebibytes = match self {
            // Most of a large Word file is pictures, which are never unpacked.
            Format::Word => 128,
            // A syntax tree takes many times the memory of its source.
            Format::Code(_) => 4,
            Format::Markdown | Format::Mdx | Format::Latex => 8,
            Format::Text | Format::Html => 16,
        };
        mebibytes << 20
    }

    /// Refuses a size past [`max_size`](Self::max_size), so that a caller need not read the file.
    pub fn check_size(self, bytes: u64) -> Result<(), Error> {
        let limit = self.max_size();
        if bytes > limit {
            Err(Error::TooLarge { limit })
        } else {
            Ok(())
        }
    }
}

/// Whether a file may hold code or data, which a correction would break if it were read as plain
/// text. One without an extension is taken for prose, unless it is a script or a well-known tool's.
pub fn may_be_code(path: &Path, bytes: &[u8]) -> bool {
    Format::from_path(path) == Ok(None)
        && (path.extension().is_some() || is_tool_file(path) || bytes.starts_with(b"#!"))
}

fn is_tool_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    TOOL_FILES
        .iter()
        .any(|tool| name.eq_ignore_ascii_case(tool))
}

/// Whether this is the lock file that Word keeps beside an open document (`~$essay.docx`).
pub fn is_lock_file(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"~$"))
}
