//! Where a flyer can be, as an export has it for a runtime that does not work that out from the shapes.

use serde::{Deserialize, Serialize};

use super::lenient;
use crate::sim::{Cycle, Vec2};

/// Every position is that of the centre of the feet.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct AirspaceEntry {
    /// How far from a hazard, a closed area or the bounds the cells and the zones end, in px.
    pub clearance: f64,
    /// Two corners of the box around all that is in the way.
    pub extent: (Vec2, Vec2),
    /// They cover all that nothing which is always there takes up.
    pub cells: Vec<CellEntry>,
    /// Each is a point that a shortest path may bend round, and the way out from what it is a corner of. The length
    /// of that is the cosine of half the corner's angle.
    pub corners: Vec<(Vec2, Vec2)>,
    pub zones: Vec<ZoneEntry>,
}

/// A trapezoid with upright sides.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct CellEntry {
    /// Of each pair, the left comes first.
    pub x: [f64; 2],
    pub top: [f64; 2],
    pub bottom: [f64; 2],
    /// The indices of the cells that it opens into.
    pub doors: [Vec<u32>; 2],
    /// The indices of the corners that are in it.
    pub corners: Vec<u32>,
    /// The same for all the cells that lead to each other.
    pub region: u32,
}

/// A convex part of the level that hurts, costs more, or is not always in the way.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ZoneEntry {
    /// Clockwise, as it is drawn.
    pub outline: Vec<Vec2>,
    /// Without this or a `cost`, it is solid.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub danger: bool,
    /// How many times its length a way through it counts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
    /// The index of a shape whose `motion` it has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves_with: Option<u32>,
    /// The gate that it depends on, written as a shape's is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gate: Option<String>,
    #[serde(default, deserialize_with = "lenient::rule", skip_serializing_if = "Option::is_none")]
    pub cycle: Option<Cycle>,
}
