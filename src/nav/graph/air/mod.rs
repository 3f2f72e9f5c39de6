//! Flyers. They need no nodes and no edges: they go straight from corner to corner of all that their box fits.
//!
//! A follower and a pilot fly by the same rules, which meet no shapes. They read the mesh, the zones and the profile's
//! numbers.

mod mesh;
mod timing;
mod tree;
mod view;
mod zone;

pub(crate) use mesh::{Corner, SLACK};
pub(crate) use view::View;
pub(crate) use zone::{Zone, ZoneId, ZoneKind};

use crate::sim::{
    Block, BlockKind, Bounds, Grid, Layer, LevelState, MAX_COORDINATE, Rng, Trapezoid, Vec2, Wings, World,
    free_space,
};
use mesh::Mesh;

/// A flyer keeps this far from danger, in px, and this many of its shortest moves besides.
const CLEARANCE: f64 = 1.0;
const CLEARANCE_NUDGES: f64 = 1.5;
/// A way through the sweep of a hazard that moves or blinks counts this many times its length.
const RISKY: f64 = 4.0;

/// All that a level's shapes decide for a flyer.
#[derive(Debug)]
pub(crate) struct Airspace {
    pub mesh: Mesh,
    pub zones: Vec<Zone>,
    /// A grid of the zones, each with all the places that it gets to.
    grid: Grid,
    /// Whether any zone has a say in which path is best.
    pub has_extra_costs: bool,
    /// How far it keeps from danger, in px.
    pub clearance: f64,
}

impl Airspace {
    pub fn new(world: &World) -> Self {
        let (profile, wings) = (world.profile(), world.wings());
        let size = profile.width.max(profile.height);
        let clearance = clearance(world, &wings);
        let (mut walls, mut zones) = (Vec::new(), Vec::new());
        let mut add = |block: Block, kind: ZoneKind, layer: Layer| {
            let block = if kind == ZoneKind::Danger { block.grown(clearance) } else { block };
            let is_fixed = layer.gate.is_none() && !layer.is_timed();
            if is_fixed && !matches!(kind, ZoneKind::Costly(_)) {
                walls.extend(block.trapezoids());
            }
            if !is_fixed || kind != ZoneKind::Solid {
                zones.push(Zone::new(ZoneId::after(&zones), world, &block, kind, layer));
            }
            if layer.is_timed() && kind == ZoneKind::Danger {
                let sweep = Block::of_box(
                    world.parts.swept(layer.motion, block.bounds).grown(size / 2.0, size / 2.0),
                );
                zones.push(Zone::new(
                    ZoneId::after(&zones),
                    world,
                    &sweep,
                    ZoneKind::Costly(RISKY),
                    Layer { gate: layer.gate, ..Layer::FIXED },
                ));
            }
        };
        for block in world.blocks() {
            let kind = if block.kind == BlockKind::Hazard { ZoneKind::Danger } else { ZoneKind::Solid };
            add(*block, kind, world.parts[block.rules].layer);
        }
        for &(block, cost) in world.areas.blocks() {
            add(
                block,
                if cost.is_finite() { ZoneKind::Costly(cost) } else { ZoneKind::Danger },
                Layer::FIXED,
            );
        }
        let rooms =
            world.rooms.boxes().iter().copied().reduce(Bounds::union).map(|all| all.grown(size, size));
        for outside in rooms
            .into_iter()
            .flat_map(|all| free_space(world.rooms.boxes().iter().map(|&room| Trapezoid::rect(room)), all))
        {
            add(Block::of_box(outside.bounds()), ZoneKind::Danger, Layer::FIXED);
        }

        let everywhere = Bounds::at(Vec2::ZERO).grown(1.05 * MAX_COORDINATE, 1.05 * MAX_COORDINATE);
        let within = [rooms, world.areas.extent].into_iter().flatten().fold(everywhere, Bounds::overlap);
        let around = walls
            .iter()
            .map(Trapezoid::bounds)
            .chain(zones.iter().map(|zone| zone.swept))
            .reduce(Bounds::union);
        let extra_costs = || zones.iter().filter(|zone| zone.has_a_say());
        let (cells, extent) = (free_space(walls, within), around.unwrap_or(Bounds::at(Vec2::ZERO)));
        let mesh = Mesh::new(cells, extent, size, extra_costs().flat_map(Zone::corners));
        Self {
            mesh,
            grid: Grid::new(&Vec::from_iter(zones.iter().map(|zone| zone.swept)), 4.0 * size),
            has_extra_costs: extra_costs().next().is_some(),
            zones,
            clearance,
        }
    }

    pub fn zone(&self, id: ZoneId) -> &Zone {
        &self.zones[id.index()]
    }

    /// The zones that may ever overlap `region`, in order.
    pub fn zones_in(&self, region: Bounds) -> impl Iterator<Item = &Zone> {
        let near = if self.grid.may_touch(&region) { self.grid.near(&region) } else { Vec::new() };
        near.into_iter().map(|index| &self.zones[index]).filter(move |zone| zone.swept.overlaps(&region))
    }

    fn barriers_in(&self, region: Bounds, state: &LevelState) -> impl Iterator<Item = &Zone> {
        self.zones_in(if self.has_extra_costs { region } else { Bounds::EMPTY })
            .filter(|zone| zone.bars(state))
    }

    /// The place nearest to `point` where a flyer fits; none if it fits nowhere.
    pub fn nearest(&self, point: Vec2, state: &LevelState) -> Option<Vec2> {
        point.is_finite().then(|| self.nearest_in(point, None, state))?
    }

    /// The same in one region of the mesh, if that is given.
    pub fn nearest_in(&self, point: Vec2, region: Option<u32>, state: &LevelState) -> Option<Vec2> {
        let point = self.mesh.nearest(point, region)?;
        let barrier_at = |point: Vec2| {
            self.barriers_in(Bounds::at(point), state).find(|zone| zone.distance(point).0 < -SLACK)
        };
        let Some(barrier) = barrier_at(point) else { return Some(point) };
        let exits = self.barriers_in(barrier.bounds, state).flat_map(|zone| zone.ways_out(point));
        let free = exits.filter(|&exit| barrier_at(exit).is_none() && self.mesh.sees(point, exit));
        Some(free.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(point))
    }

    /// Whether a flyer can go straight from one place to the other as the gates are.
    pub fn is_free(&self, from: Vec2, to: Vec2, state: &LevelState) -> bool {
        self.mesh.sees(from, to) && self.first_barrier(from, to, state).is_none()
    }

    /// The first barrier between two places, with the share of the way at which it is met.
    pub fn first_barrier(&self, from: Vec2, to: Vec2, state: &LevelState) -> Option<(f64, &Zone)> {
        let met = self
            .barriers_in(Bounds::between(from, to), state)
            .filter_map(|zone| Some((zone.crossing(from, to)?.0, zone)));
        met.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The place nearest to a random point of `within`; none if that is no place to hover at.
    pub fn random_spot(&self, within: Bounds, rng: &mut Rng, state: &LevelState) -> Option<Vec2> {
        let point =
            Vec2::new(rng.between(within.min.x, within.max.x), rng.between(within.min.y, within.max.y));
        self.nearest(point, state)
            .filter(|&spot| self.is_safe(spot, self.mesh.size, state) && self.is_free(spot, spot, state))
    }

    /// Whether a flyer could hover at `point` for as long as the gates stay as they are, with `room` px to spare.
    pub fn is_safe(&self, point: Vec2, room: f64, state: &LevelState) -> bool {
        let mut near = self.zones_in(Bounds::at(point).grown(room, room));
        !near.any(|zone| zone.layer.is_timed() && zone.is_switched_on(state))
    }
}

/// With a margin, it has that share of its braking distance too.
fn clearance(world: &World, wings: &Wings) -> f64 {
    let braking = wings.coasting(Vec2::new(wings.top_speed, 0.0)).x + wings.stride();
    CLEARANCE * world.profile().fineness()
        + CLEARANCE_NUDGES * wings.nudge()
        + world.profile().margin * braking
}
