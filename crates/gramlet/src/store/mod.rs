//! The model store: fetches checkpoints once, and keeps the files that are prepared from them.
//!
//! Each model has a folder under `models/`. Whoever changes a folder holds its lock, and a file
//! gets its final name only when it is complete, so a reader needs no lock and no right to write.

mod catalogue;
mod download;
mod seal;

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use indicatif::DecimalBytes;

use catalogue::CHECKPOINT_FILES;
pub use catalogue::{BERT, CATALOGUE, GPT1, GPT2, Model, PinnedFile, ROBERTA, Release};
pub use download::Hub;
pub(crate) use seal::hex;

/// What the store tells the user while it works.
#[derive(Debug, Clone, Copy)]
pub enum Progress<'a> {
    /// A sentence worth showing.
    Note(&'a str),
    /// How far the current file has come.
    Downloaded {
        /// The bytes that are on disk.
        done: u64,
        /// The file's size.
        total: u64,
    },
}

/// A way to turn a checkpoint into a file that loads quickly.
#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    /// What it makes, as a word for file names.
    pub name: &'a str,
    /// Anything that changes whenever the file would.
    pub version: &'a str,
    /// Reads the checkpoint's folder and writes the file.
    pub make: &'a (dyn Fn(&Path, &Path) -> Result<()> + 'a),
}

/// The folder that `GRAMLET_HOME` names for all that gramlet keeps.
pub(crate) fn chosen_home() -> Option<PathBuf> {
    let home = std::env::var_os("GRAMLET_HOME").filter(|home| !home.is_empty());
    home.map(PathBuf::from)
}

/// The folder for models and the cache: `GRAMLET_HOME`, or else the platform's cache folder.
pub fn home() -> Result<PathBuf> {
    if let Some(home) = chosen_home() {
        return Ok(home);
    }
    let platform = etcetera::base_strategy::choose_native_strategy()
        .context("there is no home folder; set GRAMLET_HOME to a folder for the models")?;
    Ok(platform.cache_dir().join("gramlet"))
}

/// The models on this machine.
#[derive(Debug, Clone)]
pub struct Store {
    root: PathBuf,
    hub: Option<Hub>,
}

impl Store {
    /// The user's store. If `offline`, a missing model is an error.
    pub fn open(offline: bool) -> Result<Store> {
        Ok(Store::new(
            home()?.join("models"),
            (!offline).then(Hub::from_env),
        ))
    }

    /// A store in `root` that fetches from `hub`, if there is one.
    pub fn new(root: PathBuf, hub: Option<Hub>) -> Store {
        Store { root, hub }
    }

    /// The folder that holds all the models.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The folder with the model's checkpoint, fetched if need be, and verified.
    pub fn checkpoint(&self, model: &Model, progress: &dyn Fn(Progress<'_>)) -> Result<PathBuf> {
        let folder = self.folder(model)?;
        let _lock = match model {
            Model::Named(release) if unsound_files(release, &folder).is_empty() => {
                return Ok(folder);
            }
            Model::Named(_) => Some(self.lock(&folder, progress)?),
            Model::Folder(_) => None,
        };
        self.fetch(model, progress)
    }

    /// The file that `recipe` makes from the model. It is made when it is missing, damaged, or
    /// older than the recipe or the user's checkpoint.
    pub fn prepared(
        &self,
        model: &Model,
        recipe: Recipe<'_>,
        progress: &dyn Fn(Progress<'_>),
    ) -> Result<PathBuf> {
        let folder = self.folder(model)?;
        let inputs = format!("{} {}", recipe.version, identity(model)?);
        let path = folder.join(format!(
            "{}-{}",
            recipe.name,
            seal::short_hash(inputs.as_bytes())
        ));
        if seal::is_intact(&path) {
            return Ok(path);
        }
        let _lock = self.lock(&folder, progress)?;
        if seal::is_intact(&path) {
            return Ok(path);
        }
        if path.exists() {
            progress(Progress::Note(&format!(
                "the prepared file of {model} is damaged"
            )));
        }
        let checkpoint = self.fetch(model, progress)?;
        progress(Progress::Note(&format!(
            "preparing {model}, which is done once"
        )));
        make(recipe, &checkpoint, &folder, &path)
            .with_context(|| format!("cannot prepare {model} in {}", folder.display()))?;
        Ok(path)
    }

    /// Speaks of all the missing models at once, if there are several: says what they come to, or
    /// names them in the error if they may not be downloaded.
    pub fn foretell(&self, models: &[&Model], progress: &dyn Fn(Progress<'_>)) -> Result<()> {
        let missing = models.iter().filter_map(|model| match model {
            Model::Named(release) if !self.has(release) => Some((release.name, release.size())),
            _ => None,
        });
        let (names, sizes): (Vec<_>, Vec<_>) = missing.unzip();
        if names.len() < 2 {
            return Ok(());
        }
        self.hub(&names, "are not downloaded")?;
        let (count, size) = (names.len(), DecimalBytes(sizes.iter().sum()));
        progress(Progress::Note(&format!(
            "{count} models, {size} in all, are downloaded once (`--engine rules` needs none)"
        )));
        Ok(())
    }

    /// Marks a [prepared](Self::prepared) file as damaged, so that it is made again.
    pub fn distrust(&self, file: &Path) -> Result<()> {
        seal::unseal(file).with_context(|| format!("{} is damaged; delete it", file.display()))
    }

    /// Whether all of the release's files are here.
    pub fn has(&self, release: &Release) -> bool {
        release
            .files
            .iter()
            .all(|file| self.root.join(release.name).join(file.name).is_file())
    }

    /// The bytes that the model takes up in the store.
    pub fn disk_usage(&self, model: &Model) -> Result<u64> {
        Ok(disk_usage(&self.folder(model)?))
    }

    /// Deletes what the store holds of the model, and returns the bytes freed. A user's own
    /// folder is never touched.
    pub fn remove(&self, model: &Model, progress: &dyn Fn(Progress<'_>)) -> Result<u64> {
        self.remove_folder(&self.folder(model)?, progress)
    }

    /// Deletes every model, and all that was prepared from users' folders.
    pub fn remove_all(&self, progress: &dyn Fn(Progress<'_>)) -> Result<u64> {
        let entries = fs::read_dir(&self.root).into_iter().flatten().flatten();
        // `GRAMLET_HOME` may be a folder that holds other things; ours each have a lock file.
        let ours = |folder: &PathBuf| folder.with_added_extension("lock").exists();
        let folders = entries.map(|entry| entry.path()).filter(ours);
        folders
            .map(|folder| self.remove_folder(&folder, progress))
            .sum()
    }

    fn remove_folder(&self, folder: &Path, progress: &dyn Fn(Progress<'_>)) -> Result<u64> {
        if !folder.exists() {
            return Ok(0);
        }
        let _lock = self.lock(folder, progress)?;
        let freed = disk_usage(folder);
        fs::remove_dir_all(folder)
            .with_context(|| format!("cannot remove {}", folder.display()))?;
        Ok(freed)
    }

    /// The model's folder in the store.
    fn folder(&self, model: &Model) -> Result<PathBuf> {
        Ok(self.root.join(match model {
            Model::Named(release) => release.name.to_owned(),
            Model::Folder(folder) => {
                let folder = fs::canonicalize(folder).with_context(|| model.to_string())?;
                format!(
                    "folder-{}",
                    seal::short_hash(folder.as_os_str().as_encoded_bytes())
                )
            }
        }))
    }

    /// Makes the model's folder and waits for the right to change it. The system drops the lock
    /// with the file, even if the process is killed.
    fn lock(&self, folder: &Path, progress: &dyn Fn(Progress<'_>)) -> Result<File> {
        let acquire = || -> io::Result<File> {
            fs::create_dir_all(&self.root)?;
            let lock = File::options()
                .create(true)
                .read(true)
                .append(true)
                .open(folder.with_added_extension("lock"))?;
            match lock.try_lock() {
                Err(TryLockError::WouldBlock) => {
                    progress(Progress::Note(
                        "waiting for another run that is fetching this model",
                    ));
                    lock.lock()?;
                }
                outcome => outcome?,
            }
            fs::create_dir_all(folder)?;
            Ok(lock)
        };
        acquire().with_context(|| {
            let root = self.root.display();
            format!("cannot write to the model store {root} (GRAMLET_HOME can name another folder)")
        })
    }

    /// The hub, or else the error that these models are in this state and cannot be fetched.
    fn hub(&self, names: &[&str], state: &str) -> Result<&Hub> {
        self.hub.as_ref().with_context(|| {
            format!(
                "{} {state}, and gramlet is told to stay offline; \
                 run `gramlet models pull {}` with a network, or use `--engine rules`",
                names.join(" and "),
                names.join(" ")
            )
        })
    }

    /// Completes the checkpoint and returns its folder. The caller holds the lock.
    fn fetch(&self, model: &Model, progress: &dyn Fn(Progress<'_>)) -> Result<PathBuf> {
        let release = match model {
            Model::Named(release) => release,
            Model::Folder(folder) => return identity(model).map(|_| folder.clone()),
        };
        let folder = self.folder(model)?;
        let wanted = unsound_files(release, &folder);
        if wanted.is_empty() {
            return Ok(folder);
        }
        let damaged = wanted.iter().any(|file| folder.join(file.name).exists());
        let state = if damaged {
            "is damaged"
        } else {
            "is not downloaded"
        };
        let hub = self.hub(&[release.name], state)?;
        if damaged {
            progress(Progress::Note(&format!(
                "the stored copy of {model} is damaged"
            )));
        }
        let left = wanted
            .iter()
            .map(|file| file.size - download::resumable(&folder, file))
            .sum();
        let (size, host, place) = (DecimalBytes(left), hub.host(), folder.display());
        progress(Progress::Note(&format!(
            "downloading {model} ({size}) from {host} to {place}"
        )));
        for file in wanted {
            hub.download(release, file, &folder, progress)
                .with_context(|| {
                    format!("cannot download {model} from {host} (`--engine rules` needs no model)")
                })?;
        }
        Ok(folder)
    }
}

fn disk_usage(folder: &Path) -> u64 {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter_map(|entry| entry.metadata().ok())
        .map(|file| file.len())
        .sum()
}

/// The release's files that are missing from `folder`, or are not the pinned ones.
fn unsound_files<'a>(release: &'a Release, folder: &Path) -> Vec<&'a PinnedFile> {
    let sound = |file: &PinnedFile| {
        seal::sha256_of(&folder.join(file.name)).is_ok_and(|hash| hash == file.sha256)
    };
    release.files.iter().filter(|file| !sound(file)).collect()
}

/// Text that changes whenever the model's checkpoint does.
fn identity(model: &Model) -> Result<String> {
    let folder = match model {
        Model::Named(release) => return Ok(release.revision.to_owned()),
        Model::Folder(folder) => folder,
    };
    let [config, tokenizer, whole] = CHECKPOINT_FILES.map(|name| folder.join(name));
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    // The weights may be in shards, under any names.
    let mut weights: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    weights.retain(|path| path.extension() == whole.extension());
    weights.sort();
    if weights.is_empty() {
        weights.push(whole);
    }
    let stamp = |path: PathBuf| -> Result<String> {
        let (folder, name) = (
            folder.display(),
            path.file_name().unwrap_or_default().display(),
        );
        let stamp = seal::stamp(&path)
            .with_context(|| format!("the model folder {folder} needs the file {name}"))?;
        Ok(stamp + " ")
    };
    [config, tokenizer]
        .into_iter()
        .chain(weights)
        .map(stamp)
        .collect()
}

/// Replaces all that the recipe has made in `folder` by a new, sealed file at `path`.
fn make(recipe: Recipe<'_>, checkpoint: &Path, folder: &Path, path: &Path) -> Result<()> {
    let prefix = format!("{}-", recipe.name);
    for entry in fs::read_dir(folder)?.flatten() {
        if entry
            .file_name()
            .as_encoded_bytes()
            .starts_with(prefix.as_bytes())
        {
            // Windows keeps a file that another run has mapped; it goes the next time.
            fs::remove_file(entry.path()).ok();
        }
    }
    let partial = tempfile::TempPath::try_from_path(path.with_added_extension("part"))?;
    (recipe.make)(checkpoint, &partial)?;
    File::options().append(true).open(&partial)?.sync_all()?;
    partial.persist(path)?;
    Ok(seal::seal(path)?)
}
