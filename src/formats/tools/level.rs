//! A level file.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::gates::CheckedGate;
use super::items::{self, CheckedItem};
use super::links::{self, CheckedLink, PlacedLink};
use super::meant::{self, Meant};
use super::notes::{self, CheckedNote, NodeNote};
use super::retype::{Lineage, retype};
use super::rooms::{self, CheckedRoom};
use super::shapes::{self, CheckedShape, write_shapes};
use super::switches::{self, CheckedSwitch};
use super::writing::pair;
use crate::behaviour::PlaytestSetup;
use crate::formats::gates::{self};
use crate::formats::keys::{error_at_key, find_key};
use crate::formats::limits::{MAX_SEGMENTS, check_size, check_tick_rate};
use crate::formats::profile::profile_keys;
use crate::formats::profile::{self, Checked};
use crate::formats::text::{from_ron, quoted};
use crate::formats::version::{FIRST_VERSION, Format};
use crate::formats::{Error, ImportMark, Rule, Source, built_in_profile};
use crate::nav::BakeSettings;
use crate::sim::{
    Bounds, Gate, Item, Kind, PARAMETERS, Parts, Profile, Room, Shape, ShapeId, Switch, Vec2, World,
};

const MAX_PROFILES: usize = 64;

/// A level's shapes and settings. Its edges are [`Recordings`](crate::formats::Recordings).
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Level {
    /// Where play starts. With none, play starts on the longest node.
    pub start: Option<Vec2>,
    pub tick_rate: u32,
    /// The profiles. There is at least one, and their names are distinct.
    pub profiles: Vec<LevelProfile>,
    pub background: Option<Background>,
    pub source: Option<Source>,
    pub playtest: PlaytestSetup,
    pub bake: BakeSettings,
    /// The `bounds`. With none, there is no limit.
    pub rooms: Vec<Room>,
    pub gates: Vec<Gate>,
    pub switches: Vec<Switch>,
    pub items: Vec<Item>,
    pub meant: Vec<Meant>,
    pub links: Vec<PlacedLink>,
    pub nodes: Vec<NodeNote>,
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LevelProfile {
    pub profile: Profile,
    /// The file that it is shared through, relative to the level.
    pub file: Option<String>,
}

/// A picture to trace over.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Background {
    /// Relative to the level.
    pub path: String,
    /// Where its top left corner is.
    #[serde(default)]
    pub at: Vec2,
    /// Level pixels for each of its own.
    #[serde(default = "one")]
    pub scale: f64,
}

fn one() -> f64 {
    1.0
}

impl From<Profile> for LevelProfile {
    fn from(profile: Profile) -> Self {
        Self { profile, file: None }
    }
}

impl Default for Level {
    fn default() -> Self {
        Self {
            start: None,
            tick_rate: 60,
            profiles: vec![Profile::default().into()],
            background: None,
            source: None,
            playtest: PlaytestSetup::default(),
            bake: BakeSettings::default(),
            rooms: Vec::new(),
            gates: Vec::new(),
            switches: Vec::new(),
            items: Vec::new(),
            meant: Vec::new(),
            links: Vec::new(),
            nodes: Vec::new(),
            shapes: Vec::new(),
        }
    }
}

impl Level {
    /// `load_profile` reads a shared profile, given its path as the level has it.
    pub fn read(
        text: &str,
        mut load_profile: impl FnMut(&str) -> Result<Profile, Error>,
    ) -> Result<Self, Error> {
        // Counting brackets is much quicker than parsing.
        if text.bytes().filter(|&byte| byte == b'(').count() > 2 * MAX_SEGMENTS {
            return Err(error_at_key(
                text,
                "shapes",
                format!("the shapes pass the limit of {MAX_SEGMENTS} segments"),
            ));
        }
        let file: LevelFile = from_ron(text, Format::LEVEL)?;
        Format::LEVEL.check(text, file.version)?;
        let mut level = Self {
            start: file.start,
            background: file.background,
            source: file.source,
            playtest: file.playtest,
            bake: file.bake,
            rooms: file.bounds.into_iter().map(|room| room.0).collect(),
            gates: file.gates.into_iter().map(|gate| gate.0).collect(),
            switches: file.switches.into_iter().map(|switch| switch.0).collect(),
            items: file.items.into_iter().map(|item| item.0).collect(),
            meant: file.meant,
            links: file.links.into_iter().map(|link| link.0).collect(),
            nodes: file.nodes.into_iter().map(|note| note.0).collect(),
            ..Self::default()
        };
        if let Some(source) = &mut level.source {
            source.made = file.last_import;
        }
        level.tick_rate = file.tick_rate.unwrap_or(level.tick_rate);
        level.shapes = file.shapes.into_iter().map(|shape| shape.0).collect();
        let resolve = |entry| match entry {
            ProfileEntry::BuiltIn(name) => built_in_profile(&name).map(LevelProfile::from).ok_or_else(|| {
                let cause = profile::unknown_built_in(&name);
                Error::new(cause).at_offset(text, text.find(&quoted(&name)).unwrap_or(0))
            }),
            ProfileEntry::File(path) => Ok(LevelProfile { profile: load_profile(&path)?, file: Some(path) }),
            ProfileEntry::Own(checked) => Ok(checked.0.into()),
        };
        if let Some(entries) = file.profiles {
            level.profiles =
                entries.into_iter().take(MAX_PROFILES + 1).map(resolve).collect::<Result<_, _>>()?;
        }
        if level.version() > file.version {
            let later = PARAMETERS
                .iter()
                .filter(|parameter| parameter.since > file.version)
                .map(|parameter| parameter.key);
            let later_shape = level.shapes.iter().find(|shape| shapes::version(shape) > file.version);
            let in_shape = later_shape.map(|shape| match shape.kind {
                _ if shape.properties.starts().is_some() => "starts",
                Kind::Area => "kind: Area",
                _ => shape.properties.first_rule().unwrap_or("name"),
            });
            let key = later
                .chain(profile::AREA_KEYS.into_iter().filter(|_| file.version < 2))
                .chain(["bake", "bounds", "gates", "links", "nodes"].into_iter().filter(|_| file.version < 2))
                .chain(["switches", "items", "meant", "last_import"])
                .find(|key| find_key(text, key).next().is_some());
            let key = match (in_shape, key, level.rules().find(|rule| rule.version() > file.version)) {
                (Some(key), ..) => format!("a shape's `{key}`"),
                (_, _, Some(rule)) => format!("the rule {}", quoted(&rule.text())),
                (_, Some(key), _) => format!("`{key}`"),
                (_, None, _) => "a built-in profile that climbs or flies".into(),
            };
            return Err(error_at_key(
                text,
                "version",
                format!("{key} needs `version: {}` here", level.version()),
            ));
        }
        if let Some(source) = level.source.as_mut().filter(|source| source.made.is_none()) {
            source.made = ImportMark::read_comment(text, &source.hash);
        }
        level.playtest.check().map_err(|(slot, cause)| crate::formats::error_at_marker(text, slot, cause))?;
        if let Some((written, cause)) = level.unknown_gate() {
            return Err(gates::error_at_use(text, &written, cause));
        }
        level.check_settings().map_err(|(key, cause)| error_at_key(text, key, cause))?;
        level.check_size().map_err(|cause| error_at_key(text, "shapes", cause))?;
        Ok(level)
    }

    /// Whether `text` is meant as a level, however damaged, and not as a profile, an export or a game's own data.
    pub fn is_meant(text: &str) -> bool {
        let has = |key| find_key(text, key).next().is_some();
        let signs = ["version", "shapes", "profiles", "start", "tick_rate"]
            .into_iter()
            .filter(|key| has(key))
            .count();
        let has_shapes =
            ["Rect(x:", "Polygon(points:", "Line(points:"].iter().any(|shape| text.contains(shape));
        !has("source_hash") && (signs >= 2 || has_shapes || !text.contains('('))
    }

    /// Reads a level with no look at its shared profiles, each of which is `runner` under its file's name.
    pub fn read_alone(text: &str) -> Result<Self, Error> {
        Self::read(text, |path| Ok(Profile { name: path.into(), ..Profile::default() }))
    }

    /// Says which key is wrong and why, of all but each shape's and profile's own numbers.
    pub fn check_settings(&self) -> Result<(), (&'static str, String)> {
        check_tick_rate(self.tick_rate).map_err(|cause| ("tick_rate", cause))?;
        self.start.map_or(Ok(()), Vec2::check).map_err(|cause| ("start", cause))?;
        self.source
            .iter()
            .filter_map(|source| source.start)
            .try_for_each(Vec2::check)
            .map_err(|cause| ("source", cause))?;
        self.playtest.check().map_err(|(_, cause)| ("playtest", cause))?;
        Room::check_all(&self.rooms).map_err(|cause| ("bounds", cause))?;
        gates::check(&self.gates).map_err(|cause| ("gates", cause))?;
        gates::check_switches(&self.switches).map_err(|cause| ("switches", cause))?;
        items::check(&self.items).map_err(|cause| ("items", cause))?;
        meant::check(&self.meant).map_err(|cause| ("meant", cause))?;
        gates::check_lifts(&self.gates, &self.shapes).map_err(|cause| ("starts", cause))?;
        if let Some((_, cause)) = self.unknown_gate() {
            return Err(("gate", cause));
        }
        links::check(&self.links).map_err(|cause| ("links", cause))?;
        self.nodes.iter().try_for_each(NodeNote::check).map_err(|cause| ("nodes", cause))?;
        if let Some(background) = &self.background {
            background.at.check().map_err(|cause| ("background", cause))?;
            if !(0.001..=1000.0).contains(&background.scale) {
                return Err((
                    "scale",
                    format!("`scale` is {}, but must be from 0.001 to 1000", background.scale),
                ));
            }
        }
        if !(1..=MAX_PROFILES).contains(&self.profiles.len()) {
            return Err(("profiles", format!("a level needs from 1 to {MAX_PROFILES} profiles")));
        }
        let names: Vec<&str> = self.profiles().map(|profile| profile.name.as_str()).collect();
        match names.iter().enumerate().find(|(index, name)| names[..*index].contains(name)) {
            Some((_, name)) => Err((
                "profiles",
                format!(
                    "two profiles are called \"{name}\"; edges tell them apart by name, and one with no `name` is runner"
                ),
            )),
            None => Ok(()),
        }
    }

    fn unknown_gate(&self) -> Option<(String, String)> {
        let of_links = self.links.iter().filter_map(|link| link.gate.as_ref());
        gates::first_unknown(&self.gates, &self.shapes, self.opened_gates(), of_links)
    }

    /// Says why the shapes are too many or too crowded. In a large level it takes a few milliseconds.
    pub fn check_size(&self) -> Result<(), String> {
        check_size(&self.shapes, self.profiles())
    }

    /// The lowest that can hold it.
    fn version(&self) -> u32 {
        let own = self.profiles.iter().filter(|entry| entry.file.is_none());
        let shapes = self.shapes.iter().map(shapes::version);
        own.map(|entry| entry.profile.version())
            .chain(shapes)
            .chain(self.rules().map(Rule::version))
            .chain(self.bake.write().map(|_| 2))
            .chain(self.rooms.first().map(|_| 2))
            .chain(self.gates.first().map(|_| 2))
            .chain(self.links.first().map(|_| 2))
            .chain(self.nodes.first().map(|_| 2))
            .chain(self.switches.first().map(|_| 3))
            .chain(self.items.first().map(|_| 3))
            .chain(self.meant.first().map(|_| 3))
            .chain(self.last_import().map(|_| 3))
            .fold(FIRST_VERSION, u32::max)
    }

    fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.source.iter().flat_map(|source| &source.rules)
    }

    pub fn last_import(&self) -> Option<&ImportMark> {
        self.source.as_ref()?.made.as_ref()
    }

    pub fn write(&self) -> String {
        let mut text = format!("(\n    version: {},\n", self.version());
        if let Some(start) = self.start {
            text += &format!("    start: {},\n", pair(start));
        }
        text += &format!("    tick_rate: {},\n    profiles: [\n", self.tick_rate);
        for LevelProfile { profile, file } in &self.profiles {
            text += &match file {
                Some(path) => format!("        File({}),\n", quoted(path)),
                None if built_in_profile(&profile.name).as_ref() == Some(profile) => {
                    format!("        BuiltIn({}),\n", quoted(&profile.name))
                }
                None => {
                    format!("        Own((\n{}        )),\n", profile_keys(profile, "            "))
                }
            };
        }
        text += "    ],\n";
        if let Some(settings) = self.bake.write() {
            text += &format!("    bake: {settings},\n");
        }
        if let Some(Background { path, at, scale }) = &self.background {
            text +=
                &format!("    background: (path: {}, at: {}, scale: {scale}),\n", quoted(path), pair(*at));
        }
        if let Some(source) = &self.source {
            let keys: String = source.keys().iter().map(|key| format!("        {key},\n")).collect();
            text += &format!("    source: (\n{keys}    ),\n");
        }
        text + &super::setup::write(&self.playtest)
            + &rooms::write(&self.rooms)
            + &super::gates::write(&self.gates)
            + &switches::write(&self.switches)
            + &items::write(&self.items)
            + &meant::write(&self.meant)
            + &links::write(&self.links)
            + &notes::write(&self.nodes)
            + "    shapes: [\n"
            + &write_shapes(&self.shapes, "        ")
            + "    ],\n"
            + &self.last_import().map(ImportMark::write).unwrap_or_default()
            + ")\n"
    }

    /// The file `typed`, which holds the shapes of `old`, changed to hold this level. Comments follow shapes by their ids.
    pub fn write_over(&self, typed: &str, old: &Self) -> String {
        let places: BTreeMap<ShapeId, usize> = old.shapes.iter().map(|shape| shape.id).zip(0..).collect();
        let origins: Vec<Option<usize>> =
            self.shapes.iter().map(|shape| places.get(&shape.id).copied()).collect();
        let (typed, new) = (ImportMark::without_comment(typed), self.write());
        let rewritten = |text: &str| Self::read_alone(text).map(|level| level.write()).unwrap_or_default();
        let lineage = Some(Lineage { key: "shapes", origins: &origins });
        retype(&typed, &rewritten(&typed), &new, lineage, |text| rewritten(text) == new)
    }

    pub fn profiles(&self) -> impl Iterator<Item = &Profile> {
        self.profiles.iter().map(|entry| &entry.profile)
    }

    /// The paths of every other file that it names.
    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let shared = self.profiles.iter_mut().filter_map(|entry| entry.file.as_mut());
        shared
            .chain(self.background.as_mut().map(|background| &mut background.path))
            .chain(self.source.as_mut().map(|source| &mut source.path))
    }

    /// The shapes with these ids, in the level's order.
    pub fn shapes_among<'a>(&'a self, ids: &'a BTreeSet<ShapeId>) -> impl Iterator<Item = &'a Shape> {
        self.shapes.iter().filter(|shape| ids.contains(&shape.id)).take(ids.len())
    }

    pub fn world(&self, profile: &Profile) -> World {
        World::new(&self.shapes, &self.gates, profile, self.tick_rate)
            .within(&self.rooms)
            .with_switches(&self.switches)
    }

    /// What its shapes do, numbered as in any of its worlds.
    pub fn parts(&self) -> Parts {
        Parts::new(&Vec::from_iter(&self.shapes), &self.gates)
    }

    /// The name of the gate of each door, lift and link.
    pub fn worked_gates(&self) -> impl Iterator<Item = &String> {
        let of_links = self.links.iter().filter_map(|link| Some(&link.gate.as_ref()?.name));
        self.shapes.iter().flat_map(|shape| shape.properties.gate_names()).chain(of_links)
    }

    /// The name of the gate of each switch and key.
    pub fn opened_gates(&self) -> impl Iterator<Item = &String> {
        let of_keys = self.items.iter().filter_map(|item| item.opens.as_ref());
        self.switches.iter().map(|switch| &switch.gate).chain(of_keys)
    }

    /// How many of its shapes follow a map.
    pub fn imported_count(&self) -> usize {
        self.shapes.iter().filter(|shape| shape.imported).count()
    }

    /// The bounds of all the shapes.
    pub fn extent(&self) -> Bounds {
        self.shapes.iter().fold(Bounds::EMPTY, |all, shape| all.union(shape.swept()))
    }
}

#[derive(Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
struct LevelFile {
    version: u32,
    start: Option<Vec2>,
    tick_rate: Option<u32>,
    profiles: Option<Vec<ProfileEntry>>,
    background: Option<Background>,
    source: Option<Source>,
    #[serde(default)]
    playtest: PlaytestSetup,
    #[serde(default)]
    bake: BakeSettings,
    #[serde(default)]
    bounds: Vec<CheckedRoom>,
    #[serde(default)]
    gates: Vec<CheckedGate>,
    #[serde(default)]
    switches: Vec<CheckedSwitch>,
    #[serde(default)]
    items: Vec<CheckedItem>,
    #[serde(default)]
    meant: Vec<Meant>,
    #[serde(default)]
    links: Vec<CheckedLink>,
    #[serde(default)]
    nodes: Vec<CheckedNote>,
    shapes: Vec<CheckedShape>,
    last_import: Option<ImportMark>,
}

#[derive(Deserialize)]
enum ProfileEntry {
    BuiltIn(String),
    File(String),
    Own(Box<Checked>),
}
