//! Shapes and levels that a game makes as it runs. They are JSON with the keys of an export, and an unknown key is an error.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Error;
use super::export::shape;
use super::export_file::ShapeEntry;
use super::gates;
use super::text::json_error;
use crate::sim::{Crumble, Cycle, Gate, Motion, Room, Shape, Switch};

pub(crate) struct GeneratedLevel {
    pub tick_rate: u32,
    pub rooms: Vec<Room>,
    pub gates: Vec<Gate>,
    pub switches: Vec<Switch>,
    pub shapes: Vec<Shape>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a level")]
struct LevelEntry {
    tick_rate: u32,
    #[serde(default)]
    bounds: Vec<Room>,
    #[serde(default)]
    gates: Vec<Gate>,
    #[serde(default)]
    switches: Vec<Switch>,
    shapes: Vec<StrictShape>,
}

#[derive(Deserialize)]
#[serde(expecting = "a shape")]
struct StrictShape {
    /// An export's reader passes over an unknown key within these.
    motion: Option<Motion>,
    cycle: Option<Cycle>,
    crumble: Option<Crumble>,
    #[serde(flatten)]
    entry: ShapeEntry,
    #[serde(flatten)]
    unknown: BTreeMap<String, IgnoredAny>,
}

impl StrictShape {
    fn shape(self) -> Result<Shape, String> {
        let Self { motion, cycle, crumble, entry, unknown } = self;
        match unknown.keys().next() {
            Some(key) => Err(format!("there is no key `{key}`")),
            None => shape(ShapeEntry { motion, cycle, crumble, ..entry }),
        }
    }
}

impl GeneratedLevel {
    pub fn read(text: &str) -> Result<Self, Error> {
        let LevelEntry { tick_rate, bounds, gates, switches, shapes } =
            serde_json::from_str(text).map_err(|error| json_error(&error))?;
        let shape = |(index, entry): (usize, StrictShape)| {
            entry.shape().map_err(|cause| Error::new(format!("shape {index}: {cause}")))
        };
        let shapes: Vec<Shape> = shapes.into_iter().enumerate().map(shape).collect::<Result<_, _>>()?;
        Room::check_all(&bounds).map_err(Error::new)?;
        match gates::first_unknown(&gates, &shapes, switches.iter().map(|it| &it.gate), []) {
            Some((_, cause)) => Err(Error::new(cause)),
            None => Ok(Self { tick_rate, rooms: bounds, gates, switches, shapes }),
        }
    }
}

/// Reads a shape as an export has it in JSON, with any of its rules.
///
/// ```
/// let door: hopgraph::Shape = r#"{"kind": "solid", "rect": [300, 256, 16, 64], "gate": "red"}"#.parse()?;
/// # Ok::<(), hopgraph::Error>(())
/// ```
impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let entry: StrictShape = serde_json::from_str(text).map_err(|error| json_error(&error))?;
        entry.shape().map_err(|cause| Error::new(format!("the shape: {cause}")))
    }
}
