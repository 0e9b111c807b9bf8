//! Bytes to text, and back to the same bytes.

use std::str::FromStr;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use gramlet_text::LineIndex;

use crate::Error;

/// A text encoding, parsed from a name such as `utf-16le` or `latin1`. The default is UTF-8.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Encoding(UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        encoding_rs::Encoding::for_label_no_replacement(name.as_bytes())
            .map(Encoding)
            .ok_or_else(|| Error::UnknownEncoding(name.to_owned()))
    }
}

impl From<Encoding> for &'static encoding_rs::Encoding {
    fn from(encoding: Encoding) -> Self {
        encoding.0
    }
}

/// How a text file was saved.
#[derive(Debug)]
pub struct Saved {
    encoding: &'static encoding_rs::Encoding,
    has_mark: bool,
    /// Some East Asian encodings have two spellings of a character, and would write the other.
    round_trips: bool,
}

/// Decodes a file. A byte-order mark wins over `encoding`, and is not part of the text.
pub fn decode(bytes: &[u8], encoding: Encoding) -> Result<(String, Saved), Error> {
    let (text, encoding, malformed) = encoding.0.decode(bytes);
    if text.contains('\0') {
        return Err(Error::Binary);
    }
    if malformed {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        let line = LineIndex::new(&text).line(offset) + 1;
        return Err(Error::Undecodable {
            encoding: encoding.name(),
            line,
        });
    }
    let has_mark = encoding_rs::Encoding::for_bom(bytes).is_some();
    let mut saved = Saved {
        encoding,
        has_mark,
        round_trips: true,
    };
    saved.round_trips = encoding == UTF_8 || saved.encode(&text).is_ok_and(|again| again == bytes);
    Ok((text.into_owned(), saved))
}

impl Saved {
    /// Encodes `text` the way that the file was saved.
    pub fn encode(&self, text: &str) -> Result<Vec<u8>, Error> {
        let text = [if self.has_mark { "\u{FEFF}" } else { "" }, text].concat();
        if self.encoding == UTF_16LE {
            return Ok(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        }
        if self.encoding == UTF_16BE {
            return Ok(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        let (bytes, _, unmappable) = self.encoding.encode(&text);
        if unmappable || !self.round_trips {
            return Err(Error::Unencodable {
                encoding: self.encoding.name(),
            });
        }
        Ok(bytes.into_owned())
    }
}
