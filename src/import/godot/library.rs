//! A scene's file, and all the files that it needs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::project::{Project, is_text_resource};
use super::syntax::{Section, parse};
use super::value::Value;
use crate::formats::Error;
use crate::import::files::Files;

/// The newest format that is known: that of Godot 4.3 and later.
const NEWEST_FORMAT: f64 = 4.0;
const MAX_FILES: usize = 5000;
/// The ends of the names of the resources that bear on collision, and of those that only bear on art.
const NEEDED: [&str; 6] = ["TileSet", "Source", "Shape2D", "Animation", "AnimationLibrary", "Curve2D"];
const DRAWN: [&str; 2] = ["Texture", "Texture2D"];

pub(super) struct File {
    pub path: PathBuf,
    pub text: String,
    pub is_godot_4: bool,
    pub is_scene: bool,
    /// By their ids.
    pub externals: BTreeMap<String, PathBuf>,
    pub internals: BTreeMap<String, Section>,
    /// What a `.tres` holds, with its type among its attributes.
    pub resource: Option<Section>,
    pub nodes: Vec<Section>,
    /// Of signals to methods.
    pub connections: Vec<Section>,
}

/// Each file, or why it cannot be read.
#[derive(Default)]
pub(super) struct Library(BTreeMap<PathBuf, Result<File, String>>);

impl Library {
    /// Adds the scene at `path`, which holds `text`. A file that is damaged is an error at once, and one that is
    /// missing only when it is used.
    pub fn load(
        &mut self,
        path: &Path,
        text: String,
        project: &Project,
        files: &mut Files,
    ) -> Result<(), Error> {
        let mut pending = Vec::new();
        self.0.insert(path.to_owned(), Ok(File::new(path, text, project, &mut pending, files)?));
        while let Some((path, is_needed)) = pending.pop() {
            if self.0.contains_key(&path) {
                continue;
            }
            if self.0.len() >= MAX_FILES {
                return Err(Error::new(format!("the scene needs more files than the limit of {MAX_FILES}")));
            }
            let file = if !path.is_file() {
                Err(format!("{} is missing", path.display()))
            } else if !is_text_resource(&path) {
                Err(format!("{} is binary; save it as .tscn or .tres", path.display()))
            } else {
                let text = if is_needed { files.read(&path) } else { files.read_aside(&path) }?;
                Ok(File::new(&path, text, project, &mut pending, files)?)
            };
            self.0.insert(path, file);
        }
        Ok(())
    }

    pub fn get(&self, path: &Path) -> Result<&File, String> {
        self.0
            .get(path)
            .ok_or_else(|| format!("{} is of a type that is not read", path.display()))?
            .as_ref()
            .map_err(String::clone)
    }
}

impl File {
    /// Adds the files that it names to `pending`, each with whether it bears on collision.
    fn new(
        path: &Path,
        text: String,
        project: &Project,
        pending: &mut Vec<(PathBuf, bool)>,
        files: &mut Files,
    ) -> Result<Self, Error> {
        let fail = |cause: String| Error::new(cause).at(1, 1).in_file(path);
        let mut sections = parse(&text).map_err(|error| error.in_file(path))?.into_iter().skip(1);
        let heading = sections.next().filter(|first| first.tag == "gd_scene" || first.tag == "gd_resource");
        let heading = heading.ok_or_else(|| fail("is not a Godot scene or resource".into()))?;
        let format = heading.attributes.get("format").and_then(Value::number).unwrap_or(1.0);
        if !(2.0..=NEWEST_FORMAT).contains(&format) {
            return Err(fail(format!(
                "has format {format}; formats 2 to {NEWEST_FORMAT}, of Godot 3 and 4, are read"
            )));
        }
        let (mut externals, mut internals, mut resource, mut nodes) =
            (Vec::new(), BTreeMap::new(), None, Vec::new());
        let mut connections = Vec::new();
        for mut section in sections {
            match section.tag.as_str() {
                "ext_resource" => externals.push(section),
                "sub_resource" => _ = internals.insert(section.id(), section),
                "node" => nodes.push(section),
                "connection" => connections.push(section),
                "resource" => {
                    section.attributes.clone_from(&heading.attributes);
                    resource = Some(section);
                }
                _ => {}
            }
        }
        // A scene that only a script's variable holds is no part of the level.
        let tiles = internals.values().chain(&resource).flat_map(|section| &section.properties);
        let tiles = tiles.filter(|(key, _)| key.starts_with("scenes/")).map(|(_, (_, value))| value);
        let placed = nodes.iter().filter_map(|node| node.attributes.get("instance")).chain(tiles);
        let placed = BTreeSet::from_iter(
            placed.filter_map(|value| if let Value::External(id) = value { Some(id.clone()) } else { None }),
        );
        let locate = |section: Section| {
            let own =
                project.locate(path, section.attribute("path").unwrap_or_default(), section.attribute("uid"));
            let is_among = |ends: &[&str]| {
                ends.iter()
                    .any(|end| section.attribute("type").is_some_and(|thing_kind| thing_kind.ends_with(end)))
            };
            let is_needed = placed.contains(&section.id()) || is_among(&NEEDED);
            if is_needed || (is_among(&DRAWN) && is_text_resource(&own)) {
                pending.push((own.clone(), is_needed));
            }
            files.named.insert(own.clone());
            (section.id(), own)
        };
        let externals = externals.into_iter().map(locate).collect();
        let is_scene = heading.tag == "gd_scene";
        Ok(Self {
            path: path.to_owned(),
            text,
            is_godot_4: format >= 3.0,
            is_scene,
            externals,
            internals,
            resource,
            nodes,
            connections,
        })
    }

    pub fn error(&self, offset: usize, cause: impl Into<String>) -> Error {
        Error::new(cause).at_offset(&self.text, offset).in_file(&self.path)
    }
}
