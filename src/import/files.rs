//! Reads the files that make up a map, and keeps track of them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::formats::{Error, conflict_marker, read_text_up_to};
use crate::sim::StableHash;

/// For all the files of a map together, in bytes. Parsed, they take many times as much.
const MAX_BYTES: u64 = 48 << 20;

#[derive(Default)]
pub(super) struct Files {
    paths: Vec<PathBuf>,
    /// Every file that the map names, images too, whether or not it is drawn or could be read.
    pub named: BTreeSet<PathBuf>,
    hash: StableHash,
    bytes: u64,
    /// If the map fails to load, this is the likeliest reason.
    pub conflict: Option<Error>,
}

impl Files {
    pub fn read(&mut self, path: &Path) -> Result<String, Error> {
        self.named.insert(path.to_owned());
        let text = read_text_up_to(path, MAX_BYTES)?;
        self.bytes += text.len() as u64;
        if self.bytes > MAX_BYTES {
            return Err(Error::new(format!(
                "takes the map's files past the limit of {} MiB",
                MAX_BYTES >> 20
            ))
            .in_file(path));
        }
        if self.conflict.is_none() {
            self.conflict = conflict_marker(&text).map(|error| error.in_file(path));
        }
        self.paths.push(path.to_owned());
        self.hash.bytes(text.as_bytes());
        Ok(text)
    }

    /// Notes that the file `from` names `relative`, unless that is empty.
    pub fn name(&mut self, from: &Path, relative: &str) {
        if !relative.is_empty() {
            self.named.insert(beside(from, relative));
        }
    }

    /// The files, and a hash of their text.
    pub fn finish(self) -> (Vec<PathBuf>, String) {
        (self.paths, self.hash.hex())
    }
}

/// A path as a file in `folder` has it, with either kind of slash.
pub(crate) fn resolve(folder: &Path, relative: &str) -> PathBuf {
    folder.join(relative.replace('\\', "/"))
}

/// A path as the file `from` has it.
pub(super) fn beside(from: &Path, relative: &str) -> PathBuf {
    resolve(from.parent().unwrap_or(Path::new("")), relative)
}
