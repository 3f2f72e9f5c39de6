//! Tiled and LDtk maps to shapes.
//!
//! Each format is read into one [`Map`] of things with traits. Rules, given or guessed, choose the
//! things that count, and tiles are merged into outlines.

mod convert;
mod files;
mod frame;
mod guess;
mod ldtk;
mod map;
mod merge;
mod tiled;
mod vocabulary;

#[cfg(test)]
mod tests;

use std::path::Path;

pub(crate) use convert::convert;
pub(crate) use files::resolve;
pub(crate) use frame::Frame;
pub(crate) use guess::guess;
pub(crate) use map::{Map, Stamp};

use crate::formats::Error;
use files::Files;

/// Of the files that are maps.
pub(crate) const MAP_EXTENSIONS: [&str; 4] = ["tmx", "tmj", "json", "ldtk"];

pub(crate) fn is_map(path: &Path) -> bool {
    path.extension().is_some_and(|own| MAP_EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

impl Map {
    /// `level` picks one level of an LDtk project. What the file holds decides its format, not its name.
    pub fn load(path: &Path, level: Option<&str>) -> Result<Self, Error> {
        let mut files = Files::default();
        let text = files.read(path)?;
        let mut map = match level {
            _ if ldtk::is_project(&text) => ldtk::read(path, &text, level, &mut files),
            Some(_) => Err(Error::new("--level is for LDtk projects; a Tiled map is one level")),
            None => tiled::read(path, &text, &mut files),
        }
        .map_err(|error| files.conflict.take().unwrap_or(error).in_file(path))?;
        (map.files, map.hash) = files.finish();
        Ok(map)
    }
}
