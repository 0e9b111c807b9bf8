//! The prepared file: a model's parts end to end, then an index of them, then the index's length.
//!
//! Every part has a checksum, which is verified when the part is loaded.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use memmap2::Mmap;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::config::Config;
use crate::linear::Linear;
use crate::math::Norm;
use crate::quantised::{Quantised, Scales};
use crate::subwords::Subwords;
use crate::weights::{LinearName, NormName, Table, TableName, Weights, key, map};

/// Changes whenever prepared files must be made again. A store puts it in the file's name.
pub const PREPARED_FORMAT: u32 = 5;

/// Parts start at multiples of this, so that a mapped part can be read as numbers in place.
const ALIGNMENT: usize = 64;
pub(crate) const CONFIG: &str = "config.json";
pub(crate) const TOKENIZER: &str = "tokenizer.json";
pub(crate) const OUTPUT_BIAS: &str = "output-bias";
pub(crate) const COMMON_ROW: &str = "common-row";

#[derive(Serialize, Deserialize)]
struct Index {
    format: u32,
    parts: BTreeMap<String, Part>,
}

#[derive(Serialize, Deserialize)]
struct Part {
    bytes: Range<usize>,
    checksum: u32,
}

pub(crate) struct Writer<'a> {
    path: &'a Path,
    file: BufWriter<File>,
    written: usize,
    index: Index,
}

impl<'a> Writer<'a> {
    pub fn create(path: &'a Path) -> Result<Self, Error> {
        let file = BufWriter::new(File::create(path).map_err(Error::io(path))?);
        let index = Index {
            format: PREPARED_FORMAT,
            parts: BTreeMap::new(),
        };
        Ok(Self {
            path,
            file,
            written: 0,
            index,
        })
    }

    pub fn part<T: bytemuck::NoUninit>(&mut self, name: &str, values: &[T]) -> Result<(), Error> {
        let bytes: &[u8] = bytemuck::cast_slice(values);
        let padding = &[0; ALIGNMENT][..bytes.len().next_multiple_of(ALIGNMENT) - bytes.len()];
        let part = Part {
            bytes: self.written..self.written + bytes.len(),
            checksum: crc32fast::hash(bytes),
        };
        self.index.parts.insert(name.to_owned(), part);
        self.written += bytes.len() + padding.len();
        self.file
            .write_all(bytes)
            .and_then(|()| self.file.write_all(padding))
            .map_err(Error::io(self.path))
    }

    pub fn linear(&mut self, name: LinearName, layer: Quantised) -> Result<(), Error> {
        let Scales {
            centre,
            balance,
            steps,
            sums,
        } = layer.scales;
        self.part(&key("weights", name), &layer.weights)?;
        self.part(
            &key("scales", name),
            &[centre, balance, steps, sums, layer.bias].concat(),
        )
    }

    pub fn norm(&mut self, name: NormName, norm: Norm) -> Result<(), Error> {
        self.part(&key("norm", name), &[norm.scale, norm.shift].concat())
    }

    pub fn finish(mut self) -> Result<(), Error> {
        let mut tail = serde_json::to_vec(&self.index).expect("the index has only string keys");
        tail.extend((tail.len() as u32).to_le_bytes());
        self.file
            .write_all(&tail)
            .and_then(|()| self.file.flush())
            .and_then(|()| self.file.get_ref().sync_all())
            .map_err(Error::io(self.path))
    }
}

/// A prepared file's parts, by name.
struct Parts {
    path: PathBuf,
    file: File,
    index: Index,
}

impl Parts {
    fn open(path: &Path) -> Result<Self, Error> {
        let file = File::open(path).map_err(Error::io(path))?;
        let length = file.metadata().map_err(Error::io(path))?.len() as usize;
        let whole = map(&file, 0..length).map_err(Error::io(path))?;
        let index = whole
            .split_last_chunk()
            .and_then(|(rest, length)| {
                rest.split_at_checked(
                    rest.len()
                        .checked_sub(u32::from_le_bytes(*length) as usize)?,
                )
            })
            .and_then(|(_, json)| serde_json::from_slice::<Index>(json).ok())
            .filter(|index| index.parts.values().all(|part| part.bytes.end <= length))
            .ok_or_else(|| Error::damaged(path, "its index cannot be read"))?;
        if index.format != PREPARED_FORMAT {
            let reason = "another version of gramlet prepared it; prepare it again";
            return Err(Error::unusable(path, reason));
        }
        Ok(Self {
            path: path.to_owned(),
            file,
            index,
        })
    }

    fn get(&self, name: &str) -> Result<Mmap, Error> {
        let damaged = || Error::damaged(&self.path, format!("{name} is not as it was written"));
        let part = self.index.parts.get(name).ok_or_else(damaged)?;
        let bytes = map(&self.file, part.bytes.clone()).map_err(Error::io(&self.path))?;
        if crc32fast::hash(&bytes) != part.checksum {
            return Err(damaged());
        }
        Ok(bytes)
    }

    /// A part to keep. Verifying reads every page, while a second mapping holds only those that a
    /// text needs.
    fn lasting(&self, name: &str) -> Result<Mmap, Error> {
        self.get(name)?;
        map(&self.file, self.index.parts[name].bytes.clone()).map_err(Error::io(&self.path))
    }

    /// A part that is several vectors of the given lengths, end to end.
    fn vectors<const N: usize>(
        &self,
        name: &str,
        lengths: [usize; N],
    ) -> Result<[Vec<f32>; N], Error> {
        let bytes = self.get(name)?;
        let mut values = bytemuck::cast_slice::<u8, f32>(&bytes).iter().copied();
        Ok(lengths.map(|length| values.by_ref().take(length).collect()))
    }
}

pub(crate) struct Prepared {
    parts: Parts,
    config: Config,
}

impl Prepared {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let parts = Parts::open(path)?;
        let config =
            Config::parse(&parts.get(CONFIG)?).map_err(|reason| Error::damaged(path, reason))?;
        Ok(Self { parts, config })
    }

    /// Tells these weights from any others.
    pub fn fingerprint(&self) -> Vec<u8> {
        self.parts
            .index
            .parts
            .values()
            .flat_map(|part| part.checksum.to_le_bytes())
            .collect()
    }
}

impl Weights for Prepared {
    fn config(&self) -> &Config {
        &self.config
    }

    fn subwords(&self) -> Result<Subwords, Error> {
        Subwords::new(&self.parts.get(TOKENIZER)?, &self.config)
            .map_err(|reason| Error::damaged(&self.parts.path, reason))
    }

    fn linear(&self, name: LinearName) -> Result<Linear, Error> {
        let [outputs, inputs] = name.shape(&self.config);
        let [centre, balance, steps, sums, bias] = self.parts.vectors(
            &key("scales", name),
            [inputs, inputs, outputs, outputs, outputs],
        )?;
        let weights = self.parts.lasting(&key("weights", name))?;
        Ok(Linear::int8(
            Box::new(weights),
            Scales {
                centre,
                balance,
                steps,
                sums,
            },
            bias,
        ))
    }

    fn norm(&self, name: NormName) -> Result<Norm, Error> {
        let [scale, shift] = self
            .parts
            .vectors(&key("norm", name), [self.config.width; 2])?;
        Ok(Norm {
            scale,
            shift,
            epsilon: self.config.epsilon,
        })
    }

    fn table(&self, name: TableName) -> Result<Table, Error> {
        self.parts.lasting(&key("table", name)).map(Table::Half)
    }

    fn common_row(&self) -> Result<Vec<f32>, Error> {
        let [row] = self.parts.vectors(COMMON_ROW, [self.config.width])?;
        Ok(row)
    }

    fn output_bias(&self) -> Result<Vec<f32>, Error> {
        let [bias] = self.parts.vectors(OUTPUT_BIAS, [self.config.vocabulary])?;
        Ok(bias)
    }
}
