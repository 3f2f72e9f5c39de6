//! What a flyer minds besides the walls that never change.

use serde::{Deserialize, Serialize};

use super::mesh::{Corner, SLACK};
use crate::sim::{Block, Bounds, GateId, Layer, LevelState, PartId, Vec2, World};

/// A convex part of the level, as the feet meet it and as it is drawn.
#[derive(Clone, Debug)]
pub(crate) struct Zone {
    pub id: ZoneId,
    /// The corners, clockwise.
    pub outline: Vec<Vec2>,
    /// For each side, its outward unit normal, and its distance from the origin along that.
    sides: Vec<(Vec2, f64)>,
    pub bounds: Bounds,
    /// The bounds of all the places that the zone gets to.
    pub swept: Bounds,
    pub kind: ZoneKind,
    pub layer: Layer,
    /// The part whose clock it moves or blinks by.
    pub part: Option<PartId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ZoneKind {
    Solid,
    /// A hazard, a closed area or what is out of bounds, with the clearance that is kept from it.
    Danger,
    /// A way through it counts this many times its length.
    Costly(f64),
}

/// The place of a zone in the list of its airspace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct ZoneId(u32);

impl ZoneId {
    pub(super) fn after(zones: &[Zone]) -> Self {
        Self(zones.len() as u32)
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Zone {
    pub fn new(id: ZoneId, world: &World, block: &Block, kind: ZoneKind, layer: Layer) -> Self {
        let parts =
            block.border().map(|(ends, _)| ends).into_iter().filter(|[from, to]| from.distance(*to) > SLACK);
        let side = |[from, to]: [Vec2; 2]| {
            let out = Vec2::new(to.y - from.y, from.x - to.x).unit();
            (from, (out, out.dot(from)))
        };
        let (outline, sides) = parts.map(side).unzip();
        Self {
            id,
            outline,
            sides,
            bounds: block.bounds,
            swept: world.parts.swept(layer.motion, block.bounds),
            kind,
            layer,
            part: world.parts[block.rules].part.filter(|_| layer.is_timed()),
        }
    }

    /// Whether it may decide which path is best, and is not part of the mesh.
    pub fn has_a_say(&self) -> bool {
        matches!(self.kind, ZoneKind::Costly(_)) || (self.layer.gate.is_some() && !self.layer.is_timed())
    }

    /// Whether a path has to go round it as the gates are now. What goes by the clock is dodged on the way instead.
    #[inline]
    pub fn bars(&self, state: &LevelState) -> bool {
        !self.layer.is_timed()
            && self.layer.gate.is_some()
            && self.is_switched_on(state)
            && !matches!(self.kind, ZoneKind::Costly(_))
    }

    #[inline]
    pub fn is_switched_on(&self, state: &LevelState) -> bool {
        self.layer.gate.is_none_or(|(gate, while_open)| state.is_open(gate) == while_open)
    }

    /// The gate by which a flyer could get it out of the way.
    pub fn gate_to_force(&self, world: &World) -> Option<GateId> {
        self.gate().filter(|&gate| world.forcible().has(gate))
    }

    /// The same by way of a switch.
    pub fn gate_to_switch(&self, world: &World) -> Option<GateId> {
        self.gate().filter(|&gate| world.switches.gates.has(gate))
    }

    /// The gate that takes it away when that opens.
    fn gate(&self) -> Option<GateId> {
        self.layer.gate.filter(|&(_, while_open)| !while_open).map(|(gate, _)| gate)
    }

    /// How far `point` is past the side that it is furthest past, which is negative inside, and the way out of that side.
    #[inline]
    pub fn distance(&self, point: Vec2) -> (f64, Vec2) {
        let distances = self.sides.iter().map(|&(out, offset)| (out.dot(point) - offset, out));
        distances
            .fold((f64::NEG_INFINITY, Vec2::ZERO), |most, next| if next.0 > most.0 { next } else { most })
    }

    /// The nearest way to the line of a side that faces the way that it has `moved`, if `point` is less than `depth`
    /// px behind that.
    pub fn shove(&self, point: Vec2, moved: Vec2, depth: f64) -> Option<Vec2> {
        let leading = self.sides.iter().filter(|(out, _)| out.dot(moved) > SLACK);
        let depths = leading.map(|&(out, offset)| (offset - out.dot(point), out));
        let (least, out) = depths.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (least <= depth).then(|| out * least)
    }

    /// The point on the line of each side that is nearest to `point`.
    pub fn ways_out(&self, point: Vec2) -> impl Iterator<Item = Vec2> + '_ {
        self.sides.iter().map(move |&(out, offset)| point + out * (offset - out.dot(point)))
    }

    /// The shares of the way from `from` to `to` at which it goes in and comes out; none if it only touches.
    #[inline]
    pub fn crossing(&self, from: Vec2, to: Vec2) -> Option<(f64, f64)> {
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        for &(out, offset) in &self.sides {
            let [first, last] = [from, to].map(|end| out.dot(end) - offset);
            if first.min(last) >= -SLACK {
                return None;
            } else if first > 0.0 {
                enter = enter.max(first / (first - last));
            } else if last > 0.0 {
                leave = leave.min(first / (first - last));
            }
        }
        let is_deep = || self.distance(from + (to - from) * enter.midpoint(leave)).0 < -SLACK;
        (enter < leave && is_deep()).then_some((enter, leave))
    }

    /// The shares of the way from `from` to `to` between which it is nearer than `gap` px.
    pub fn near_crossing(&self, from: Vec2, to: Vec2, gap: f64) -> Option<(f64, f64)> {
        within(self.sides.iter().map(|&(out, offset)| (out.dot(from) - offset, out.dot(to) - offset)), gap)
    }

    /// The same for the box round all the places that it gets to.
    pub fn sweep_crossing(&self, from: Vec2, to: Vec2, gap: f64) -> Option<(f64, f64)> {
        let Bounds { min, max } = self.swept;
        let past = |point: Vec2| [min.x - point.x, point.x - max.x, min.y - point.y, point.y - max.y];
        within(past(from).into_iter().zip(past(to)), gap)
    }

    /// The shares of its own way, from one of `shifts` to the other, between which it may be nearer than `gap` px to the
    /// line between `ends`.
    #[inline]
    pub(super) fn passing(&self, shifts: [Vec2; 2], ends: [Vec2; 2], gap: f64) -> Option<(f64, f64)> {
        let side = |&(out, offset): &(Vec2, f64)| {
            let past = out.dot(ends[0]).min(out.dot(ends[1])) - offset;
            (past - out.dot(shifts[0]), past - out.dot(shifts[1]))
        };
        within(self.sides.iter().map(side), gap)
    }

    pub fn corners(&self) -> impl Iterator<Item = Corner> + '_ {
        let count = self.outline.len();
        (0..count).map(move |index| {
            let at = self.outline[index];
            Corner::new(
                at,
                [index + count - 1, index + 1].map(|other| (self.outline[other % count] - at).unit()),
            )
        })
    }
}

/// The shares of a straight way between which it is less than `gap` px past every side. Each side gives how far past it
/// the two ends are.
#[inline]
fn within(sides: impl Iterator<Item = (f64, f64)>, gap: f64) -> Option<(f64, f64)> {
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for (first, last) in sides.map(|(first, last)| (first - gap, last - gap)) {
        if first >= 0.0 && last >= 0.0 {
            return None;
        } else if first > 0.0 {
            enter = enter.max(first / (first - last));
        } else if last > 0.0 {
            leave = leave.min(first / (first - last));
        }
    }
    (enter < leave).then_some((enter, leave))
}
