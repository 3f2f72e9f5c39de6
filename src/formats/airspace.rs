//! Where a flyer can be, as an export has it for a runtime that does not work that out from the shapes.

use serde::{Deserialize, Serialize};

use super::lenient;
#[cfg(feature = "tools")]
use crate::nav::{Airspace, Nature, Zone};
use crate::sim::{Cycle, Vec2};
#[cfg(feature = "tools")]
use crate::sim::{GateUse, World};

/// Every position is that of the centre of the feet.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct AirspaceEntry {
    /// How far from a hazard, a closed area or the bounds the cells and the zones end, in px.
    clearance: f64,
    /// Two corners of the box around all that is in the way.
    extent: (Vec2, Vec2),
    /// They cover all that nothing which is always there takes up.
    cells: Vec<CellEntry>,
    /// Each is a point that a shortest path may bend round, and the way out from what it is a corner of. The length
    /// of that is the cosine of half the corner's angle.
    corners: Vec<(Vec2, Vec2)>,
    zones: Vec<ZoneEntry>,
}

/// A trapezoid with upright sides.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct CellEntry {
    /// Of each pair, the left comes first.
    x: [f64; 2],
    top: [f64; 2],
    bottom: [f64; 2],
    /// The indices of the cells that it opens into.
    doors: [Vec<u32>; 2],
    /// The indices of the corners that are in it.
    corners: Vec<u32>,
    /// The same for all the cells that lead to each other.
    region: u32,
}

/// A convex part of the level that hurts, costs more, or is not always in the way.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ZoneEntry {
    /// Clockwise, as it is drawn.
    outline: Vec<Vec2>,
    /// Without this or a `cost`, it is solid.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    danger: bool,
    /// How many times its length a way through it counts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cost: Option<f64>,
    /// The index of a shape whose `motion` it has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    moves_with: Option<u32>,
    /// As a shape's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    gate: Option<String>,
    #[serde(default, deserialize_with = "lenient::rule", skip_serializing_if = "Option::is_none")]
    cycle: Option<Cycle>,
}

#[cfg(feature = "tools")]
impl AirspaceEntry {
    pub fn new(world: &World, airspace: &Airspace) -> Self {
        let mesh = &airspace.mesh;
        let cells = mesh.cells.iter().map(|cell| CellEntry {
            x: [cell.shape.left, cell.shape.right],
            top: cell.shape.top,
            bottom: cell.shape.bottom,
            doors: cell.doors.clone(),
            corners: cell.corners.clone(),
            region: cell.region,
        });
        Self {
            clearance: airspace.clearance,
            extent: (mesh.extent.min, mesh.extent.max),
            cells: cells.collect(),
            corners: mesh.corners.iter().map(|corner| (corner.at, corner.out)).collect(),
            zones: airspace.zones.iter().map(|zone| ZoneEntry::new(world, zone)).collect(),
        }
    }
}

#[cfg(feature = "tools")]
impl ZoneEntry {
    fn new(world: &World, zone: &Zone) -> Self {
        let gate = zone.layer.gate.map(|(gate, is_negated)| GateUse {
            name: world.gates()[usize::from(gate.0)].name.clone(),
            is_negated,
        });
        Self {
            outline: zone.outline.clone(),
            danger: zone.nature == Nature::Danger,
            cost: if let Nature::Costly(cost) = zone.nature { Some(cost) } else { None },
            moves_with: zone.layer.motion.and(zone.part).map(|id| world.parts.part(id).first_shape),
            gate: gate.map(|gate| gate.to_string()),
            cycle: zone.layer.cycle,
        }
    }
}
