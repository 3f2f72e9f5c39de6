//! Writing files so that each is always wholly old or wholly new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::paths::{folder_of, real};
use crate::formats::Error;

/// Windows cannot replace a file while anything reads it, such as another hopgraph or a virus scanner.
const RETRIES: u32 = if cfg!(windows) { 100 } else { 0 };
const RETRY_PAUSE: Duration = Duration::from_millis(20);

/// How the name of a file that is being written starts and ends.
const STAGED: (&str, &str) = (".hopgraph-", ".tmp");

/// Files that are all written out beside their targets before any target is replaced, so that a
/// full disk or a read-only folder leaves every one as it was.
#[derive(Default)]
pub(super) struct Batch(Vec<Staged>);

struct Staged {
    file: NamedTempFile,
    /// As the user knows it.
    path: PathBuf,
    /// Through a link, it is the file at the far end that is replaced.
    target: PathBuf,
}

impl Batch {
    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        let target = real(path);
        let file = stage(&target, bytes).map_err(|error| Error::io(path, "write", &error))?;
        self.0.push(Staged { file, path: path.to_owned(), target });
        Ok(())
    }

    /// An error says which files were replaced before it.
    pub fn commit(self) -> Result<(), Error> {
        let mut changed: Vec<String> = Vec::new();
        for Staged { file, path, target } in self.0 {
            if let Err(cause) = replace(file, &target) {
                let error = Error::io(&path, "replace", &cause);
                return Err(match &changed[..] {
                    [] => Error::new(format!("{error}. No file was changed")),
                    _ => Error::new(format!(
                        "{error}. Already changed: {}. The rest are as they were",
                        changed.join(", ")
                    )),
                });
            }
            sync_folder(folder_of(&target));
            changed.push(path.display().to_string());
        }
        Ok(())
    }
}

/// Replaces the file at `path` whole or not at all.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let mut batch = Batch::default();
    batch.add(path, bytes)?;
    batch.commit()
}

fn replace(mut file: NamedTempFile, target: &Path) -> io::Result<()> {
    let mut retries = RETRIES;
    while let Err(failure) = file.persist(target) {
        if retries == 0 || failure.error.kind() != io::ErrorKind::PermissionDenied {
            return Err(failure.error);
        }
        retries -= 1;
        file = failure.file;
        std::thread::sleep(RETRY_PAUSE);
    }
    Ok(())
}

pub(super) fn create_folder(folder: &Path) -> io::Result<()> {
    let new: Vec<&Path> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
    fs::create_dir_all(folder)?;
    for folder in new {
        sync_folder(folder_of(folder));
    }
    Ok(())
}

/// Makes a new name in `folder` outlast a power cut. Windows and some file systems cannot, and the file
/// is whole either way.
fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

fn stage(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let old = match fs::metadata(target) {
        Ok(old) if !old.is_file() => return Err(io::Error::other("it is not a file")),
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("the file is read-only")),
        Ok(old) => Some(old),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    create_folder(folder_of(target))?;
    sweep(folder_of(target));
    let mut file = tempfile::Builder::new()
        .prefix(STAGED.0)
        .suffix(STAGED.1)
        .make_in(folder_of(target), create_locked)?;
    file.as_file_mut().write_all(bytes)?;
    old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// The lock tells [`sweep`] that the writer is alive.
fn create_locked(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    // Where the file system has no locks, nothing is swept either.
    let _ = file.lock();
    // If it was swept before it was locked, this error makes the caller try another name.
    if path.exists() { Ok(file) } else { Err(io::ErrorKind::AlreadyExists.into()) }
}

/// Removes what saves that were killed have left in `folder`.
fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_staged = |name: &str| name.starts_with(STAGED.0) && name.ends_with(STAGED.1);
        if entry.file_name().to_str().is_some_and(is_staged)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            // One that stays does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
}
