//! The project that a scene is in: its settings, and where its files are.

use std::cell::OnceCell;
use std::collections::{BTreeMap, VecDeque};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::gdscript::class_name;
use super::syntax::{Section, parse};
use super::value::Value;
use crate::formats::Error;
use crate::import::files::{Files, beside, folders_above, resolve};

pub(super) const SETTINGS: &str = "project.godot";
/// The default gravity of Godot 4, in px/s². That of Godot 3 is so low that games set their own.
const USUAL_GRAVITY: f64 = 980.0;
/// How many files and folders a search looks at.
const MOST_SEARCHED: usize = 50_000;

pub(super) struct Project {
    /// What `res://` stands for; none if no folder above the scene has the settings.
    root: Option<PathBuf>,
    above: Vec<PathBuf>,
    settings: Vec<Section>,
    /// Its scenes and resources in text, and its scripts.
    listing: OnceCell<Vec<PathBuf>>,
    uids: OnceCell<BTreeMap<String, PathBuf>>,
    classes: OnceCell<BTreeMap<String, PathBuf>>,
}

impl Project {
    pub fn of(scene: &Path, files: &mut Files) -> Result<Self, Error> {
        let above = folders_above(scene);
        let root = above.iter().find(|folder| folder.join(SETTINGS).is_file()).cloned();
        let mut settings = Vec::new();
        if let Some(path) = root.as_ref().map(|root| root.join(SETTINGS)) {
            settings = parse(&files.read_aside(&path)?).map_err(|error| error.in_file(&path))?;
        }
        Ok(Self {
            root,
            above,
            settings,
            listing: OnceCell::new(),
            uids: OnceCell::new(),
            classes: OnceCell::new(),
        })
    }

    pub fn has_settings(&self) -> bool {
        self.root.is_some()
    }

    fn setting(&self, section: &str, key: &str) -> Option<&Value> {
        let sections = self.settings.iter().filter(|own| own.tag == section);
        sections.filter_map(|own| own.properties.get(key)).map(|(_, value)| value).next_back()
    }

    /// The project's gravity, downward, in px/s².
    pub fn gravity(&self, is_godot_4: bool) -> Option<f64> {
        let stated = self.setting("physics", "2d/default_gravity").and_then(Value::number);
        let way = self
            .setting("physics", "2d/default_gravity_vector")
            .and_then(Value::vector)
            .map_or(1.0, |way| way.y);
        Some(stated.or((is_godot_4 && self.has_settings()).then_some(USUAL_GRAVITY))? * way)
            .filter(|&gravity| gravity != 0.0)
    }

    pub fn tick_rate(&self) -> Option<u32> {
        let keys = ["common/physics_ticks_per_second", "common/physics_fps"];
        keys.iter().find_map(|key| self.setting("physics", key)?.number()).map(|rate| rate as u32)
    }

    /// The name of a physics layer, from 1.
    pub fn layer_name(&self, number: u32) -> Option<&str> {
        self.setting("layer_names", &format!("2d_physics/layer_{number}"))?.text()
    }

    /// The name of each autoload, with its script or its scene.
    pub fn autoloads(&self) -> Vec<(&str, PathBuf)> {
        let Some(settings) = self.root.as_ref().map(|root| root.join(SETTINGS)) else { return Vec::new() };
        let listed = self.settings.iter().filter(|own| own.tag == "autoload").flat_map(|own| &own.properties);
        // A star marks one that scripts may call by its name.
        let written =
            listed.filter_map(|(name, (_, value))| Some((name, value.text()?.trim_start_matches('*'))));
        written.map(|(name, path)| (name.as_str(), self.locate(&settings, path, None))).collect()
    }

    /// The file that `from` names. As in Godot, its `uid` comes before its path, which may be in another letter case.
    pub fn locate(&self, from: &Path, written: &str, uid: Option<&str>) -> PathBuf {
        let path = match (written.strip_prefix("res://"), &self.root) {
            (None, _) => beside(from, written),
            (Some(relative), Some(root)) => resolve(root, relative),
            (Some(relative), None) => {
                let mut places = self.above.iter().map(|folder| resolve(folder, relative));
                places.find(|path| path.is_file()).unwrap_or(beside(from, relative))
            }
        };
        let uid = uid.or(written.starts_with("uid://").then_some(written));
        // The project is searched only if the file at the path is not the one.
        let is_elsewhere =
            |&uid: &&str| (uid == written || is_listed(&path)) && uid_of(&path).as_deref() != Some(uid);
        if let Some(moved) = uid.filter(is_elsewhere).and_then(|uid| self.uids().get(uid)) {
            return moved.clone();
        }
        if path.is_file() || !is_text_resource(&path) {
            return path;
        }
        self.listing()
            .iter()
            .find(|known| known.as_os_str().eq_ignore_ascii_case(&path))
            .cloned()
            .unwrap_or(path)
    }

    /// The scene that is called `player`, nearest the root.
    pub fn player_scene(&self) -> Option<&PathBuf> {
        self.listing()
            .iter()
            .find(|path| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("player.tscn")))
    }

    /// The script that has `name` for its `class_name`.
    pub fn script_of_class(&self, name: &str) -> Option<&PathBuf> {
        let with_class = |path: &PathBuf| {
            let mut head = Vec::new();
            std::fs::File::open(path).and_then(|file| file.take(2000).read_to_end(&mut head)).ok()?;
            Some((class_name(&String::from_utf8_lossy(&head))?.into(), path.clone()))
        };
        let scripts = || self.listing().iter().rev().filter(|path| is_script(path));
        self.classes.get_or_init(|| scripts().filter_map(with_class).collect()).get(name)
    }

    fn listing(&self) -> &[PathBuf] {
        self.listing.get_or_init(|| {
            let (mut found, mut folders, mut left) =
                (Vec::new(), VecDeque::from_iter(self.root.clone()), MOST_SEARCHED);
            while let Some(folder) = folders.pop_front() {
                let mut entries =
                    Vec::from_iter(std::fs::read_dir(folder).into_iter().flatten().flatten().take(left));
                entries.sort_by_key(std::fs::DirEntry::file_name);
                left -= entries.len();
                for entry in
                    entries.into_iter().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
                {
                    match entry.file_type() {
                        Ok(kind) if kind.is_dir() && !entry.path().join(".gdignore").exists() => {
                            folders.push_back(entry.path())
                        }
                        Ok(kind) if kind.is_file() && is_listed(&entry.path()) => found.push(entry.path()),
                        _ => {}
                    }
                }
            }
            found
        })
    }

    /// Of files that share a uid, the one nearest the root.
    fn uids(&self) -> &BTreeMap<String, PathBuf> {
        let with_uid = |path: &PathBuf| Some((uid_of(path)?, path.clone()));
        self.uids.get_or_init(|| self.listing().iter().rev().filter_map(with_uid).collect())
    }
}

/// A scene or a resource has its uid in its heading, and a script in a file beside it.
fn uid_of(path: &Path) -> Option<String> {
    let first_line = |path: &Path| {
        let file = path.is_file().then(|| std::fs::File::open(path).ok())??;
        BufReader::new(file.take(1000)).lines().next()?.ok()
    };
    if is_script(path) {
        return Some(first_line(&path.with_extension("gd.uid"))?.trim().into());
    }
    Some(parse(&first_line(path)?).ok()?.last()?.attribute("uid")?.into())
}

fn is_listed(path: &Path) -> bool {
    is_text_resource(path) || is_script(path)
}

pub(super) fn is_text_resource(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "tscn" || extension == "tres")
}

fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "gd")
}
