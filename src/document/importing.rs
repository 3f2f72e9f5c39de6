//! Bringing a map into a level, and keeping the two in step.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::identity::counterparts;
use super::{Content, Document, Edit, relative_to, resolve};
use crate::formats::{Error, Level, Rule, Source};
use crate::import::{Map, convert, guess};
use crate::nav::Terrain;
use crate::sim::{Properties, Shape};

/// A map that has been read, with where it is.
#[derive(Debug)]
pub(crate) struct Link {
    pub path: PathBuf,
    pub level: Option<String>,
    pub map: Map,
}

impl Link {
    pub fn load(path: &Path, level: Option<&str>) -> Result<Self, Error> {
        Ok(Self { map: Map::load(path, level)?, path: path.to_owned(), level: level.map(String::from) })
    }

    /// The map that `document` was imported from, as it is now.
    pub fn of(document: &Document) -> Option<Result<Self, Error>> {
        let source = document.level().source.as_ref()?;
        Some(Self::load(&resolve(document.folder(), &source.path), source.level.as_deref()))
    }

    /// Says why `document` is not as its map now is.
    pub fn change_since_import(document: &Document) -> Option<String> {
        match Self::of(document)? {
            Ok(link) if link.map.hash == document.level().source.as_ref()?.hash => None,
            Ok(link) => Some(format!(
                "the source {} has changed since it was imported: import it again",
                link.path.display()
            )),
            Err(error) => Some(format!("the source cannot be read: {error}")),
        }
    }

    /// An empty level with a profile to suit the map.
    pub fn blank(&self) -> Content {
        Content {
            level: Level { profiles: vec![self.map.profile().into()], ..Level::default() }.into(),
            ..Content::default()
        }
    }

    /// Guessed rules, and a warning if they are a poor guess.
    pub fn guess(&self) -> (Vec<Rule>, Option<String>) {
        guess(&self.map)
    }

    /// The edit that puts the map's shapes in place of those imported before, and the warnings.
    pub fn import(&self, document: &Document, mut rules: Vec<Rule>) -> Result<(Edit, Vec<String>), Error> {
        rules.sort_by_key(|rule| rule.effect);
        let mut imported =
            convert(&self.map, &rules).map_err(|cause| Error::new(cause).in_file(&self.path))?;
        let old = document.level();
        imported.warnings.extend(carry_properties(old, &mut imported.shapes));
        let drawn = old.shapes.iter().filter(|shape| !shape.imported).cloned();
        let shapes: Vec<Shape> = imported.shapes.into_iter().chain(drawn).collect();
        let mut level = Level { shapes, ..old.clone() };
        level.check_size().map_err(|cause| Error::new(cause).in_file(&self.path))?;
        let start = self.map.start(&Terrain::new(&level.shapes, &old.profiles[0].profile, old.tick_rate));
        if old.start == old.source.as_ref().and_then(|source| source.start) {
            level.start = start;
        }
        // A level with no file yet has no folder to be relative to.
        let path = match document.path() {
            Some(_) => relative_to(document.folder(), &self.path),
            None => {
                std::path::absolute(&self.path).unwrap_or(self.path.clone()).to_string_lossy().into_owned()
            }
        };
        level.source =
            Some(Source { path, level: self.level.clone(), hash: self.map.hash.clone(), start, rules });
        Ok((
            Edit::Replace("Import", Content { level: level.into(), ..document.content().clone() }),
            imported.warnings,
        ))
    }
}

/// Gives `shapes` the ids and properties that they had after the last import into `level`. Returns a
/// warning for each named shape that is gone.
fn carry_properties(level: &Level, shapes: &mut [Shape]) -> Vec<String> {
    let before: Vec<&Shape> = level.shapes.iter().filter(|shape| shape.imported).collect();
    let mut kept = BTreeSet::new();
    for (old, shape) in counterparts(&before, shapes).into_iter().zip(shapes) {
        if let Some(old) = old {
            shape.id = old.id;
            shape.properties = old.properties.clone();
            kept.insert(old.id);
        }
    }
    let gone = before.iter().filter(|old| !kept.contains(&old.id) && old.properties != Properties::default());
    let title = |old: &Shape| match old.properties.first_rule().filter(|_| old.properties.name.is_empty()) {
        Some(key) => {
            format!("the shape with a `{key}` at ({:.0}, {:.0})", old.bounds().min.x, old.bounds().min.y)
        }
        None => format!("the shape called \"{}\"", old.properties.name),
    };
    gone.map(|old| format!("{} is no longer in the map", title(old))).collect()
}
