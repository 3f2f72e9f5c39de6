//! Keeps two hopgraphs from reading and writing the same files at once.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use same_file::Handle;

use super::atomic::create_folder;
use super::paths::{folder_of, real};
use crate::formats::Error;

const NAME: &str = ".hopgraph.lock";

/// A save takes a second or two at most, so a holder that takes this long has been stopped.
const PATIENCE: Duration = Duration::from_secs(20);
const PAUSE: Duration = Duration::from_millis(5);

/// A lock on a folder. The system lets go of it if the process dies.
pub(super) struct Lock {
    path: PathBuf,
    _file: Handle,
}

impl Lock {
    /// Locks the folders of `files`, in an order that every process shares.
    pub fn folders_of<'a>(files: impl IntoIterator<Item = &'a Path>) -> Result<Vec<Self>, Error> {
        let folders: BTreeSet<PathBuf> =
            files.into_iter().map(|file| folder_of(&real(file)).to_owned()).collect();
        let lock = |folder: &PathBuf| {
            Self::wait_for(folder).map_err(|error| Error::io(folder, "write here", &error))
        };
        folders.iter().map(lock).collect()
    }

    fn wait_for(folder: &Path) -> io::Result<Self> {
        create_folder(folder)?;
        let (path, start) = (folder.join(NAME), Instant::now());
        while start.elapsed() < PATIENCE {
            match Self::try_at(&path) {
                Ok(Some(lock)) => return Ok(lock),
                Ok(None) => {}
                // Windows says this of a file that its last holder is just removing.
                Err(error) if cfg!(windows) && error.kind() == ErrorKind::PermissionDenied => {}
                Err(error) => return Err(error),
            }
            std::thread::sleep(PAUSE);
        }
        Err(io::Error::other(format!(
            "another hopgraph has held {NAME} for {PATIENCE:?}; end it, and try again"
        )))
    }

    fn try_at(path: &Path) -> io::Result<Option<Self>> {
        // One that another user left behind can only be read, which will do.
        let file = File::options().read(true).append(true).create(true).open(path);
        let file = file.or_else(|error| File::open(path).map_err(|_| error))?;
        // Where the file system has no locks, a save still looks at the files just before it replaces them.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Ok(None);
        }
        // The last holder removes the file, so this one may have been locked too late.
        let file = Handle::from_file(file)?;
        let is_current = Handle::from_path(path).is_ok_and(|current| current == file);
        Ok(is_current.then(|| Self { path: path.to_owned(), _file: file }))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that stays does no harm.
        let _ = fs::remove_file(&self.path);
    }
}
