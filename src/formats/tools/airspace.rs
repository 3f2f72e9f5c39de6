//! Writes a flyer's airspace for an export.

use crate::formats::airspace::{AirspaceEntry, CellEntry, ZoneEntry};
use crate::nav::{Airspace, Zone, ZoneKind};
use crate::sim::{GateUse, World};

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

impl ZoneEntry {
    fn new(world: &World, zone: &Zone) -> Self {
        let gate = zone.layer.gate.map(|(gate, is_negated)| GateUse {
            name: world.gates()[usize::from(gate.0)].name.clone(),
            is_negated,
        });
        Self {
            outline: zone.outline.clone(),
            danger: zone.kind == ZoneKind::Danger,
            cost: if let ZoneKind::Costly(cost) = zone.kind { Some(cost) } else { None },
            moves_with: zone.layer.motion.and(zone.part).map(|id| world.parts.first_shape(id)),
            gate: gate.map(|gate| gate.to_string()),
            cycle: zone.layer.cycle,
        }
    }
}
