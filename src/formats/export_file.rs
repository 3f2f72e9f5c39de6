//! An export as it is written. Unknown keys are ignored, so that later releases can add some.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::airspace::AirspaceEntry;
use super::text::{from_json, from_ron};
use super::version::{Format, check_physics};
use super::{Error, lenient};
use crate::behaviour::PlaytestSetup;
use crate::nav::{BakeStyle, EdgeId, EdgeKind, NodeId, Origin, Timing};
use crate::sim::{Crumble, Cycle, Gate, Kind, Motion, Profile, Room, Switch, Vec2};

/// All that a game needs from a level. Distances are in px, with y down.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Export")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ExportFile {
    /// The version of this format.
    pub version: u32,
    /// The version of the physics under which `inputs` replay.
    pub physics: u32,
    /// A hash of the shapes, profiles and edges that this was made from.
    pub source_hash: String,
    /// The number of ticks in a second.
    pub tick_rate: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Vec2>,
    /// The rooms that a body's centre stays in or above. With none, there is no limit.
    #[serde(default, deserialize_with = "lenient::rule", skip_serializing_if = "Vec::is_empty")]
    pub bounds: Vec<Room>,
    #[serde(default, deserialize_with = "lenient::rule", skip_serializing_if = "Vec::is_empty")]
    pub gates: Vec<Gate>,
    #[serde(default, deserialize_with = "lenient::rule", skip_serializing_if = "Vec::is_empty")]
    pub switches: Vec<Switch>,
    pub shapes: Vec<ShapeEntry>,
    /// One for each profile.
    pub graphs: Vec<GraphEntry>,
    /// Spawners, patrol points, areas and objectives, if the level has any.
    #[serde(
        default,
        deserialize_with = "lenient::playtest",
        skip_serializing_if = "PlaytestSetup::is_default"
    )]
    pub playtest: PlaytestSetup,
}

/// Has exactly one of `rect`, `polygon` and `line`.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ShapeEntry {
    #[serde(with = "KindName")]
    pub kind: Kind,
    /// Left, top, width and height.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rect: Option<(f64, f64, f64, f64)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub polygon: Option<Vec<Vec2>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<Vec2>>,
    /// The name, which is written only for an area, or a shape that has one of the keys below.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, deserialize_with = "lenient::rule", skip_serializing_if = "Option::is_none")]
    pub motion: Option<Motion>,
    /// It is there while this gate is shut; with `!` before the name, while it is open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gate: Option<String>,
    #[serde(default, deserialize_with = "lenient::rule", skip_serializing_if = "Option::is_none")]
    pub cycle: Option<Cycle>,
    #[serde(default, deserialize_with = "lenient::rule", skip_serializing_if = "Option::is_none")]
    pub crumble: Option<Crumble>,
    /// The velocity that it gives, in px/s.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spring: Option<Vec2>,
    /// Multiplies acceleration and braking on it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grip: Option<f64>,
    /// Adds to the speed over it, in px/s.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub belt: Option<f64>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Kind", rename_all = "snake_case")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
enum KindName {
    Solid,
    OneWay,
    Ladder,
    Hazard,
    Area,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct GraphEntry {
    #[serde(deserialize_with = "lenient::profile")]
    pub profile: Profile,
    pub nodes: Vec<NodeEntry>,
    pub edges: Vec<EdgeEntry>,
    /// The airspace of a flyer, which has no nodes or edges. Only an export with paths has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub airspace: Option<AirspaceEntry>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bake: Option<BakeEntry>,
}

/// What a drill, or a bake after a change in play, has to keep to.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct BakeEntry {
    pub style: BakeStyle,
    /// The kinds of move that no baked edge makes.
    pub without: BTreeSet<EdgeKind>,
    /// The take-off and the landing of each edge that was deleted or disabled.
    pub ruled_out: Vec<(Vec2, Vec2)>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct NodeEntry {
    pub id: NodeId,
    /// The line that the centre of the feet follows, from left to right.
    pub points: Vec<Vec2>,
    /// Whether a wall stops the body at the left and at the right end. It is for a game that uses the data alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub walls: Option<(bool, bool)>,
    /// The index of a shape whose `motion` it has. Its points are then as that is drawn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves_with: Option<u32>,
    #[serde(default, deserialize_with = "lenient::rule", skip_serializing_if = "Option::is_none")]
    pub cycle: Option<Cycle>,
    /// The indices of the crumbling shapes that it is on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub crumbles: Vec<u32>,
    /// It is there, and clear, while these gates are open and those are shut.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub open: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shut: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grip: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub belt: Option<f64>,
    /// How many times the time on it counts, where an area makes that more than once.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
    /// Whether something may hit a rider anywhere on it, or take it off.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub swept: bool,
}

/// When an edge can be taken, in a level that moves. Gates go by their names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename = "TermsEntry")]
pub(crate) struct ConditionsEntry {
    /// The clock at the take-off that `path` and `to` are of.
    pub tick: u64,
    /// The gates that were open then.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub proven_open: Vec<String>,
    /// It needs these gates open and those shut.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub open: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shut: Vec<String>,
    /// The gates that it needs open and that can be forced from its take-off.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forces: Vec<String>,
    /// Without it, any clock will do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timing: Option<Timing>,
    /// With a `path`: the ticks after which the body stands, as runs from a tick up to the first that is not one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stands: Vec<(u32, u32)>,
    /// With a `path`: the ticks in which a spring throws it. The first tick is 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub springs: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct PlaceEntry {
    pub node: NodeId,
    /// The horizontal distance from the node's first point.
    pub offset: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct EdgeEntry {
    pub id: EdgeId,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub kind: EdgeKind,
    pub origin: Origin,
    /// Whether it works with less than the profile's margin to spare. Its `cost` allows for that.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub tight: bool,
    pub from: PlaceEntry,
    pub to: PlaceEntry,
    /// The velocity at the take-off, in px/s.
    pub start_velocity: Vec2,
    pub ticks: u32,
    /// The cost in ticks: `ticks`, the time that the run-up loses, and any extra from areas or the designer.
    pub cost: f64,
    /// The buttons as runs, as in "30 R, 12 RJ, 5 -".
    pub inputs: String,
    /// The run-up from rest: the ticks to hold the direction of `start_velocity`, then the ticks to let go.
    pub run_up: (u32, u32),
    /// Take-off offsets: the leftmost that works, one that is proven, and the rightmost.
    pub window: (f64, f64, f64),
    /// The feet after each tick. A link always has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<Vec<Vec2>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub terms: Option<ConditionsEntry>,
    /// With a `path`: what the body holds, from a tick up to the first after which it does not.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub holds: Vec<(u32, u32, HoldName)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) enum HoldName {
    Wall,
    Ceiling,
    Ledge,
}

impl ExportFile {
    pub fn read(text: &str) -> Result<Self, Error> {
        let is_json = text.trim_start().starts_with('{');
        let file: Self =
            if is_json { from_json(text, Format::EXPORT)? } else { from_ron(text, Format::EXPORT)? };
        Format::EXPORT.check(text, file.version)?;
        check_physics(text, file.physics)?;
        Ok(file)
    }
}
