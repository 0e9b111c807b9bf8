//! The same prose in every format, at one length and at ten times that.

use std::io::{Cursor, Write};

use anyhow::Result;
use gramlet::engine::Engine;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::prose::words;
use super::table::{self, Table};
use super::{Bench, name};

/// Ten times the input may take this many times the time.
const WORST_RATIO: f64 = 12.0;

const WORDS_A_LINE: usize = 12;

/// How prose is laid out in a format.
struct Layout {
    extension: &'static str,
    /// The file, with `@` for its paragraphs.
    file: &'static str,
    /// A paragraph, with `^` for its first word and `@` for the rest.
    paragraph: &'static str,
    line_break: &'static str,
    escape: fn(&str) -> String,
}

const fn layout(
    extension: &'static str,
    file: &'static str,
    paragraph: &'static str,
    line_break: &'static str,
    escape: fn(&str) -> String,
) -> Layout {
    Layout {
        extension,
        file,
        paragraph,
        line_break,
        escape,
    }
}

const WORD_FILE: &str = r#"<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>@</w:body></w:document>"#;
const WORD_PARAGRAPH: &str = r#"<w:p><w:r><w:rPr><w:i/></w:rPr><w:t>^</w:t></w:r><w:r><w:t xml:space="preserve"> @</w:t></w:r></w:p>"#;
const WORD_RELATIONSHIPS: &str = r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="rId1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>"#;
const WORD_TYPES: &str = r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>"#;

#[rustfmt::skip]
const LAYOUTS: &[Layout] = &[
    layout("txt", "@", "^ @\n\n", "\n", str::to_owned),
    layout("md", "# Title\n\n@", "*^* @\n\n", "\n", str::to_owned),
    layout("mdx", "import Note from './note'\n\n@", "*^* @\n\n<Note />\n\n", "\n", str::to_owned),
    layout("tex", "\\documentclass{book}\n\\begin{document}\n@\\end{document}\n", "\\emph{^} @\n\n", "\n", escape_latex),
    layout("html", "<!doctype html>\n<body>\n@</body>\n", "<p><em>^</em> @</p>\n", "\n", escape_xml),
    layout("docx", WORD_FILE, WORD_PARAGRAPH, " ", escape_xml),
    layout("c", "@", "/* ^ @ */\nint next(int n) { return n + 1; }\n\n", "\n * ", str::to_owned),
    layout("cpp", "@", "// ^ @\nint next(int n) { return n + 1; }\n\n", "\n// ", str::to_owned),
    layout("go", "package main\n\n@", "// ^ @\nfunc next(n int) int { return n + 1 }\n\n", "\n// ", str::to_owned),
    layout("java", "class Main {\n@}\n", "/** ^ @ */\nint next(int n) { return n + 1; }\n\n", "\n * ", str::to_owned),
    layout("js", "@", "// ^ @\nfunction next(n) { return n + 1; }\n\n", "\n// ", str::to_owned),
    layout("py", "@", "def step(n):\n    \"\"\"^ @\n    \"\"\"\n    return n + 1\n\n", "\n    ", str::to_owned),
    layout("rb", "@", "# ^ @\ndef step(n) = n + 1\n\n", "\n# ", str::to_owned),
    layout("rs", "@", "/// ^ @\nfn next(n: u32) -> u32 { n + 1 }\n\n", "\n/// ", str::to_owned),
    layout("sh", "@", "# ^ @\nn=$((n + 1))\n\n", "\n# ", str::to_owned),
    layout("ts", "@", "/** ^ @ */\nfunction next(n: number) { return n + 1; }\n\n", "\n * ", str::to_owned),
    layout("tsx", "@", "// ^ @\nconst next = <b>{n + 1}</b>;\n\n", "\n// ", str::to_owned),
];

/// The file extension of each format.
pub fn extensions() -> clap::builder::PossibleValuesParser {
    LAYOUTS.iter().map(|layout| layout.extension).into()
}

/// Makes the table.
pub fn measure(bench: &Bench) -> Result<Table> {
    let chosen = &bench.args.format;
    let is_chosen =
        |layout: &&Layout| chosen.is_empty() || chosen.iter().any(|each| each == layout.extension);
    let mut table = Table::new(&[
        "engine",
        "format",
        "words",
        "time",
        "time for ×10",
        "ratio",
        "peak MiB",
        "findings",
    ]);
    for &engine in &bench.args.engine {
        let length = bench.args.format_words.unwrap_or(match engine {
            Engine::Rules => 25_000,
            Engine::Hybrid => 500,
            Engine::Lm => 50,
        });
        let short = bench.clean.opening(length)?;
        let long = bench.clean.opening(10 * words(&short))?;
        for layout in LAYOUTS.iter().filter(is_chosen) {
            let file = format!("formats.{}", layout.extension);
            let run = |text| bench.median_run(&bench.check(engine, &file, layout.bytes(text)?)?);
            let (small, large) = (run(&short)?, run(&long)?);
            let ratio = large.time.div_duration_f64(small.time);
            if ratio > WORST_RATIO {
                table
                    .misses
                    .push(format!("{} is not linear in {file}", name(&engine)));
            }
            table.row(&[
                name(&engine),
                layout.extension.to_owned(),
                words(&short).to_string(),
                table::time(small.time),
                table::time(large.time),
                table::number(ratio),
                table::number(large.mebibytes),
                large.findings().to_string(),
            ]);
        }
    }
    Ok(table)
}

impl Layout {
    /// The file that holds `text`, which has a blank line between paragraphs.
    fn bytes(&self, text: &str) -> Result<Vec<u8>> {
        let (before, after) = self.paragraph.split_once('@').expect("a layout has text");
        let mut paragraphs = String::new();
        for paragraph in (self.escape)(text).split("\n\n") {
            if let [first, rest @ ..] = &paragraph.split_whitespace().collect::<Vec<_>>()[..] {
                let lines: Vec<_> = rest
                    .chunks(WORDS_A_LINE)
                    .map(|line| line.join(" "))
                    .collect();
                paragraphs.extend([
                    &before.replace('^', first),
                    &lines.join(self.line_break),
                    after,
                ]);
            }
        }
        let contents = self.file.replace('@', &paragraphs);
        match self.extension {
            "docx" => word_package(&contents),
            _ => Ok(contents.into_bytes()),
        }
    }
}

fn word_package(document: &str) -> Result<Vec<u8>> {
    let mut package = ZipWriter::new(Cursor::new(Vec::new()));
    for (part, contents) in [
        ("[Content_Types].xml", WORD_TYPES),
        ("_rels/.rels", WORD_RELATIONSHIPS),
        ("word/document.xml", document),
    ] {
        package.start_file(part, SimpleFileOptions::default())?;
        package.write_all(contents.as_bytes())?;
    }
    Ok(package.finish()?.into_inner())
}

fn escape_xml(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

fn escape_latex(text: &str) -> String {
    let escape = |text: String, special: char| text.replace(special, &format!("\\{special}"));
    "&%$#_{}".chars().fold(text.to_owned(), escape)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use gramlet_formats::{File, Format, Options};

    use super::*;

    #[test]
    fn every_layout_holds_the_whole_prose() {
        let paragraph = "Salt & pepper cost 5% more this year than they did in either of the two years before it.";
        for layout in LAYOUTS {
            let name = format!("a.{}", layout.extension);
            let format = Format::from_path(Path::new(&name)).unwrap().unwrap();
            let bytes = layout.bytes(&[paragraph; 2].join("\n\n")).unwrap();
            let file = File::read(&bytes, format, &Options::default()).unwrap();
            let blocks = file.document().blocks().iter();
            let whole = blocks.filter(|block| block.prose() == paragraph);
            assert_eq!(whole.count(), 2, "{name}");
        }
    }
}
