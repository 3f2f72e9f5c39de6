//! What no output may replace: the files that a level is made from, and any file of another kind.

use std::path::{Path, PathBuf};

use super::layout::check_name;
use super::paths::is_same_file;
use super::{Document, resolve};
use crate::formats::Error;
use crate::import::Map;

impl Document {
    /// Refuses `path` if, however it is spelled, the level is made from it.
    pub fn check_output(&self, path: &Path) -> Result<(), Error> {
        match self.inputs().into_iter().find(|(input, _)| is_same_file(input, path)) {
            Some((_, what)) => Err(not_overwritten(path, what)),
            None => check_name(path),
        }
    }

    /// Each with what it is. They need not exist.
    fn inputs(&self) -> Vec<(PathBuf, &'static str)> {
        let mut inputs = Vec::new();
        if let Some(layout) = self.store.as_ref().map(|store| &store.layout) {
            inputs.push((layout.level.clone(), "the level itself"));
            let places = [&layout.recordings].into_iter().chain(&layout.elsewhere);
            inputs.extend(places.map(|place| (place.clone(), "the place for the level's edges")));
        }
        // The level on disk may still name what an unsaved edit has taken out.
        let mut maps = Vec::new();
        for level in [&self.content.level, &self.saved.level] {
            let file = |relative: &String| resolve(self.folder(), relative);
            let profiles = level.profiles.iter().filter_map(|entry| entry.file.as_ref());
            inputs.extend(profiles.map(|path| (file(path), "one of the level's profiles")));
            inputs.extend(
                level.background.iter().map(|picture| (file(&picture.path), "the level's background")),
            );
            maps.extend(level.source.iter().map(|source| (file(&source.path), source.level.as_deref())));
        }
        maps.dedup();
        for (map, level) in maps {
            let parts = Map::parts(&map, level);
            inputs.push((map, "the map that the level is imported from"));
            inputs.extend(parts.into_iter().map(|part| (part, "a part of the level's map")));
        }
        inputs
    }
}

pub(crate) fn not_overwritten(path: &Path, what: &str) -> Error {
    Error::new(format!("is {what}, and is not overwritten; choose another name")).in_file(path)
}

/// Refuses `path` unless nothing is there, or an earlier output that `is_one` knows by its bytes. `kind` is as in "an export".
pub(crate) fn check_replaceable(
    path: &Path,
    kind: &str,
    is_one: impl FnOnce(&[u8]) -> bool,
) -> Result<(), Error> {
    if !path.is_file() {
        return Ok(());
    }
    let bytes = std::fs::read(path).map_err(|error| Error::io(path, "read", &error))?;
    if bytes.trim_ascii().is_empty() || is_one(&bytes) {
        return Ok(());
    }
    let cause = format!(
        "is not {kind} that hopgraph made, and is not overwritten; choose another name, or delete it first"
    );
    Err(Error::new(cause).in_file(path))
}
