//! Turns the paths on the command line into the list of texts to read.

use std::borrow::{Borrow, Cow};
use std::collections::HashSet;
use std::fs;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::Args;
use gramlet_formats::{Encoding, File, Format, Options, is_lock_file};
use gramlet_text::Document;

use super::walk::{self, is_corrected_copy};
use crate::config::{Config, Configs};
use crate::{files, terminal};

/// The path that stands for standard input.
pub const STDIN: &str = "-";
/// What standard input is called in the output.
pub const STDIN_NAME: &str = "<stdin>";

/// Files are checked together until they come to this many bytes. It keeps every core busy,
/// bounds memory, and lets results appear as the run goes.
const BATCH_BYTES: u64 = 512 << 10;

/// The flags that say how to find and read files.
#[derive(Debug, Args)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// The name to give standard input, which picks its format and its settings
    #[arg(long, value_name = "NAME")]
    pub stdin_filename: Option<PathBuf>,
    /// The encoding of files that have no byte-order mark, such as windows-1252 [default: utf-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Skip a named file too if it is excluded or of an unknown format, as a commit hook should
    #[arg(long)]
    force_exclude: bool,
}

/// A text to check.
pub struct Source {
    /// The path as the user would write it.
    pub name: String,
    /// The [resolved](files::resolve) path.
    pub path: PathBuf,
    pub format: Format,
    pub config: Arc<Config>,
    pub size: u64,
    /// The bytes of standard input or a pipe, which can be read only once.
    stream: Option<Vec<u8>>,
    encoding: Encoding,
}

/// The texts of a run, in the order of the output.
#[derive(Default)]
pub struct Sources {
    pub list: Vec<Source>,
    /// How many paths were reported as unreadable.
    pub failures: usize,
}

impl Source {
    /// Whether it is no file that could be written back.
    pub fn is_stream(&self) -> bool {
        self.stream.is_some()
    }

    /// A rough bound on the bytes of its text.
    pub fn weight(&self) -> u64 {
        // A Word file's size says little of what it unpacks to.
        if self.format == Format::Word {
            self.size.max(128 << 10)
        } else {
            self.size
        }
    }

    /// Its bytes, and the prose in them.
    pub fn read(&self) -> Result<(Cow<'_, [u8]>, File)> {
        let bytes = self.bytes()?;
        let file = File::read(&bytes, self.format, &self.options())?;
        Ok((bytes, file))
    }

    /// Its bytes, unless they are too many for its format.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        if let Some(bytes) = &self.stream {
            return Ok(bytes.into());
        }
        self.format.check_size(self.size)?;
        Ok(read_within_limit(fs::File::open(&self.path)?, self.format)?.into())
    }

    /// How its bytes are to be read.
    pub fn options(&self) -> Options {
        Options {
            encoding: self.encoding,
            ..self.config.format_options().clone()
        }
    }

    /// The prose in its corrected text.
    pub fn reparse(&self, text: &str) -> Option<Document> {
        gramlet_formats::parse(text, self.format, self.config.format_options()).ok()
    }
}

impl InputArgs {
    /// Finds the texts under `paths`; none means this folder. A path that cannot be read is
    /// reported and counted, but faulty settings end the run.
    pub fn sources(&self, paths: &[PathBuf]) -> Result<Sources> {
        let default = PathBuf::from(if self.stdin_filename.is_some() {
            STDIN
        } else {
            "."
        });
        let paths = if paths.is_empty() {
            std::slice::from_ref(&default)
        } else {
            paths
        };
        let configs = Configs::default();
        let mut sources = Sources::default();
        let mut seen = HashSet::new();
        let mut add = |outcome: Result<Option<Source>>| match outcome {
            Ok(Some(source)) if source.is_stream() => sources.list.push(source),
            Ok(Some(source)) => {
                if seen.insert(fs::canonicalize(&source.path).unwrap_or(source.path.clone())) {
                    sources.list.push(source);
                }
            }
            Ok(None) => {}
            Err(error) => {
                terminal::error(&error);
                sources.failures += 1;
            }
        };
        for path in paths {
            if path != STDIN && path.is_dir() {
                let found = walk::files(path, &configs, usize::MAX)?.unwrap_or_default();
                if found.is_empty() {
                    terminal::note(format_args!(
                        "{} has no files to check: none is of a known format and not excluded",
                        path.display()
                    ));
                }
                found
                    .into_iter()
                    .for_each(|file| add(file.map(|file| Some(self.found(file)))));
            } else {
                let name = match path == STDIN {
                    true => self
                        .stdin_filename
                        .as_deref()
                        .unwrap_or(Path::new(STDIN_NAME)),
                    false => path,
                };
                let config = configs.nearest(&files::resolve(name))?;
                add(self
                    .named(name, path == STDIN, config)
                    .context(name.display().to_string()));
            }
        }
        Ok(sources)
    }

    /// A file that a walk has found.
    pub fn found(&self, file: walk::Found) -> Source {
        let walk::Found {
            name,
            path,
            format,
            config,
            size,
        } = file;
        let name = name
            .strip_prefix(".")
            .unwrap_or(&name)
            .display()
            .to_string();
        let encoding = self.encoding.unwrap_or_default();
        Source {
            name,
            path,
            format,
            config,
            size,
            stream: None,
            encoding,
        }
    }

    /// A file that the user has named. If its format is unknown, it is taken for plain text.
    fn named(&self, name: &Path, is_stdin: bool, config: Arc<Config>) -> Result<Option<Source>> {
        let path = files::resolve(name);
        let format = Format::from_path(name);
        if self.force_exclude && !is_stdin {
            let known = matches!(format, Ok(Some(_))) && !is_corrected_copy(name);
            if !known || config.excludes(&path, false) {
                return Ok(None);
            }
        }
        if is_lock_file(name) && !is_stdin {
            terminal::note(format_args!(
                "{}: skipped, as it is Word's lock file",
                name.display()
            ));
            return Ok(None);
        }
        ensure!(
            is_stdin || name.exists() || !is_sentence(name),
            "there is no such file; to check a sentence, pipe it in and name `-` as the file"
        );
        let metadata = (!is_stdin).then(|| fs::metadata(name)).transpose()?;
        let format = format?.unwrap_or(Format::Text);
        let (size, stream) = match metadata {
            Some(file) if file.is_file() => (file.len(), None),
            other => {
                let bytes = match other {
                    Some(_) => read_within_limit(fs::File::open(name)?, format)?,
                    None => read_stdin(format)?,
                };
                (bytes.len() as u64, Some(bytes))
            }
        };
        if size == 0 && !self.force_exclude && format != Format::Word {
            terminal::note(format_args!(
                "{}: it is empty; nothing to check",
                name.display()
            ));
        }
        let (name, encoding) = (
            name.display().to_string(),
            self.encoding.unwrap_or_default(),
        );
        Ok(Some(Source {
            name,
            path,
            format,
            config,
            size,
            stream,
            encoding,
        }))
    }
}

/// Runs of sources that share their settings file and are small enough to hold at once. A Word
/// file is always alone.
pub fn batches<S: Borrow<Source>>(sources: &[S]) -> Vec<&[S]> {
    let mut batches = Vec::new();
    for mut rest in sources.chunk_by(|a, b| a.borrow().config.file() == b.borrow().config.file()) {
        while !rest.is_empty() {
            let mut size = 0;
            let fitting = rest.iter().take_while(|&source| {
                size += match source.borrow() {
                    // However small, it may unpack to as much as is allowed.
                    word if word.format == Format::Word => BATCH_BYTES + 1,
                    text => text.size,
                };
                size <= BATCH_BYTES
            });
            let (batch, after) = rest.split_at(fitting.count().max(1));
            batches.push(batch);
            rest = after;
        }
    }
    batches
}

/// Whether an argument is more like the text to check than like its file's name.
fn is_sentence(argument: &Path) -> bool {
    let argument = argument.to_string_lossy();
    argument.contains(' ') && argument.ends_with(['.', '?', '!'])
}

fn read_stdin(format: Format) -> Result<Vec<u8>> {
    if io::stdin().is_terminal() {
        terminal::note("reading standard input: type or paste the text, and end with Ctrl-D");
    }
    read_within_limit(io::stdin(), format)
}

/// Reads no further than is needed to know that the input is too large.
fn read_within_limit(input: impl Read, format: Format) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(format.max_size() + 1).read_to_end(&mut bytes)?;
    format.check_size(bytes.len() as u64)?;
    Ok(bytes)
}
