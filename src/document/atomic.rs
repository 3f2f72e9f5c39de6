//! Writing files so that each is always wholly old or wholly new.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::store::folder_of;
use crate::formats::Error;

/// Files that are all written out beside their targets before any target is replaced, so that a
/// full disk or a read-only folder leaves every one as it was.
#[derive(Default)]
pub(crate) struct Batch(Vec<(NamedTempFile, PathBuf)>);

impl Batch {
    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        // Through a link, it is the file at the far end that is replaced.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let file = stage(&target, bytes).map_err(|error| Error::io(path, "write", &error))?;
        self.0.push((file, target));
        Ok(())
    }

    pub fn commit(self) -> Result<(), Error> {
        self.0.into_iter().try_for_each(|(file, target)| {
            file.persist(&target).map(drop).map_err(|e| Error::io(&target, "replace", &e.error))
        })
    }
}

pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let mut batch = Batch::default();
    batch.add(path, bytes)?;
    batch.commit()
}

fn stage(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let old = fs::metadata(target).ok();
    match &old {
        Some(old) if !old.is_file() => return Err(io::Error::other("it is not a file")),
        Some(old) if old.permissions().readonly() => return Err(io::Error::other("the file is read-only")),
        _ => {}
    }
    fs::create_dir_all(folder_of(target))?;
    let open = |path: &Path| fs::OpenOptions::new().write(true).create_new(true).open(path);
    let mut file =
        tempfile::Builder::new().prefix(".hopgraph-").suffix(".tmp").make_in(folder_of(target), open)?;
    file.as_file_mut().write_all(bytes)?;
    old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
    file.as_file().sync_all()?;
    Ok(file)
}
