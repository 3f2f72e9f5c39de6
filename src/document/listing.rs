//! Finding the levels in a folder, and those that are made from a map.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::copies::is_copy;
use super::layout::{Layout, check_name};
use super::paths::{folder_of, real};
use super::{is_same_file, resolve};
use crate::formats::{Error, Level, ShapeMark, read_text};
use crate::sim::Shape;

/// What tools fill with copies and other projects' files.
const SKIPPED: [&str; 2] = ["target", "node_modules"];

/// The extensions that only maps have. Most of a game's scenes and JSON files are no levels.
const MAPS: [&str; 3] = ["tmx", "tmj", "ldtk"];

/// In order, from all the folders in it but hidden ones. A damaged level is listed too. Having none is an error.
pub(crate) fn levels_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let [levels, _] = levels_and_maps_in(folder)?;
    if levels.is_empty() { Err(Error::new("has no levels in it").in_file(folder)) } else { Ok(levels) }
}

/// The same, with the Tiled and LDtk maps.
pub(crate) fn levels_and_maps_in(folder: &Path) -> Result<[Vec<PathBuf>; 2], Error> {
    let (mut levels, mut all_maps, mut pending) = (Vec::new(), Vec::new(), vec![folder.to_owned()]);
    while let Some(next) = pending.pop() {
        let Listing { folders, files, maps } =
            Listing::of(&next).map_err(|error| Error::io(&next, "list", &error))?;
        all_maps.extend(maps);
        pending.extend(folders);
        levels.extend(files.into_iter().filter(|file| is_level(file)));
    }
    levels.sort_by_cached_key(|level| (level.is_symlink(), level.clone()));
    let mut seen = BTreeSet::new();
    levels.retain(|level| seen.insert(real(level)));
    levels.sort();
    all_maps.sort();
    Ok([levels, all_maps])
}

/// The levels that are imported from `map`: those among `recent` first, and then those near it.
pub(crate) fn levels_made_from(map: &Path, recent: &[PathBuf]) -> Vec<PathBuf> {
    let levels = imported_levels(map, recent).filter(|(_, _, source)| is_same_file(source, map));
    levels.map(|(path, ..)| path).collect()
}

/// The level near `map` that seems to be made from it under another name. That level's own map is gone from the same
/// folder, and had most of the `shapes` that this one gives.
pub(crate) fn level_of_former_name(map: &Path, shapes: &[Shape]) -> Option<PathBuf> {
    let outlines = BTreeSet::from_iter(shapes.iter().map(|shape| ShapeMark::new(shape).outline));
    let is_like = |level: &Level| {
        let shared = level.shapes.iter().filter(|shape| outlines.contains(&ShapeMark::new(shape).outline));
        2 * shared.count() > shapes.len()
    };
    let is_gone = |source: &Path| !source.exists() && is_same_file(folder_of(source), folder_of(&real(map)));
    imported_levels(map, &[])
        .find(|(_, level, source)| is_gone(source) && is_like(level))
        .map(|(path, ..)| path)
}

/// Each imported level among `recent`, in the folder of `map`, in the one above it, and in the folders that are directly in
/// either. It comes with its file and its map's.
fn imported_levels(map: &Path, recent: &[PathBuf]) -> impl Iterator<Item = (PathBuf, Level, PathBuf)> {
    let (own, mut near) = (folder_of(&real(map)).to_owned(), Vec::new());
    for folder in own.ancestors().take(2) {
        let Listing { folders, files, .. } = Listing::of(folder).unwrap_or_default();
        near.extend(files);
        near.extend(folders.iter().flat_map(|inner| Listing::of(inner).unwrap_or_default().files));
    }
    near.sort_by_key(|level| level.file_stem() != map.file_stem());
    let mut seen = BTreeSet::new();
    let read = |path: PathBuf| {
        let level = read_text(&path).and_then(|text| Level::read_alone(&text)).ok()?;
        let source = resolve(&Layout::find(&path).folder, &level.source.as_ref()?.path);
        Some((path, level, source))
    };
    recent.iter().cloned().chain(near).filter(move |path| seen.insert(real(path))).filter_map(read)
}

/// The folders directly in `folder` that may hold levels.
pub(super) fn folders_in(folder: &Path) -> Vec<PathBuf> {
    Listing::of(folder).unwrap_or_default().folders
}

/// What one folder has that may be a level or hold some, in order.
#[derive(Default)]
struct Listing {
    folders: Vec<PathBuf>,
    files: Vec<PathBuf>,
    maps: Vec<PathBuf>,
}

impl Listing {
    fn of(folder: &Path) -> io::Result<Self> {
        let mut listing = Self::default();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            if name.starts_with('.') || SKIPPED.contains(&name.as_str()) {
                continue;
            }
            if entry.file_type()?.is_dir() {
                listing.folders.push(path);
            } else if is_named_like_a_level(&path) {
                listing.files.push(path);
            } else if path
                .extension()
                .is_some_and(|own| MAPS.iter().any(|known| own.eq_ignore_ascii_case(known)))
            {
                listing.maps.push(path);
            }
        }
        listing.folders.sort();
        listing.files.sort();
        Ok(listing)
    }
}

fn is_named_like_a_level(path: &Path) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case("ron"))
        && check_name(path).is_ok()
        && !is_copy(path)
}

fn is_level(path: &Path) -> bool {
    read_text(path).ok().is_none_or(|text| Level::is_meant(&text)) || Layout::find(path).recordings.exists()
}
