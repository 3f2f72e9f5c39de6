//! Where one body can wait in a level, and where the things are that change.

use rustc_hash::FxHashMap;

use crate::author::flight_range;
use crate::formats::Level;
use crate::nav::{Node, NodeId, Terrain};
use crate::sim::{Bounds, Drive, GateId, GateSet, Grid, ItemKind, PROBE, PartId, StableHash, Vec2};

/// It comes from where the floor is, so bodies of one size agree on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct FloorId(u64);

impl FloorId {
    /// Stands for the level's start, which may be on no floor.
    pub const START: Self = Self(0);
}

/// A stretch of a node on which the player can wait, and walk from end to end without changing anything.
#[derive(Debug)]
pub(super) struct Floor {
    pub id: FloorId,
    /// It has the id of the whole node.
    pub node: Node,
}

/// One side of a door that a switch opens for a while.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Doorstep {
    door: usize,
    side: usize,
}

#[derive(Debug)]
pub(super) struct Layout {
    /// For each node, its floors from left to right.
    floors: Vec<Vec<Floor>>,
    by_id: FxHashMap<FloorId, (NodeId, usize)>,
    /// For each shape with a rule, the index of its rules and the bounds of all the places that it gets to.
    changing: Vec<(u32, Bounds)>,
    changing_grid: Grid,
    /// Each part that moves or blinks, with the bounds from which one move may get to it.
    timed: Vec<(PartId, Bounds)>,
    timed_grid: Grid,
    /// The gates that a switch opens for a while.
    pub timed_gates: GateSet,
    timed_doors: Vec<Bounds>,
    /// Those gates and the ridden lifts' own, each with the bounds of all that it works.
    pub countdowns: Vec<(GateId, Bounds)>,
}

impl Layout {
    pub fn new(terrain: &Terrain, level: &Level) -> Self {
        let (world, parts) = (&terrain.world, &terrain.world.parts);
        let triggers = &world.switches.triggers;
        let timed_gates: GateSet =
            triggers.iter().filter(|it| it.for_ticks.is_some()).map(|it| it.gate).collect();
        let items = level.items.iter().filter(|item| item.kind() != ItemKind::Coin).map(|item| item.bounds());
        let boxes = Vec::from_iter(items.chain(triggers.iter().map(|trigger| trigger.bounds)));
        let grid = Grid::new(&boxes, 64.0);
        let exits = Vec::from_iter(level.items.iter().filter(|item| item.exit).map(|item| item.bounds()));
        let floors = Vec::from_iter(terrain.nodes.iter().map(|node| {
            let line = parts.swept(node.motion(), node.bounds());
            let room = world.body_bounds(line.min).union(world.body_bounds(line.max));
            let near = grid.near(&room).into_iter().map(|index| boxes[index]).filter(|it| it.overlaps(&room));
            let mut floors = floors_of(terrain, node, &Vec::from_iter(near), timed_gates);
            let middle =
                |floor: &Floor| world.body_bounds(floor.node.point_at(floor.node.bounds().centre().x));
            floors.retain(|floor| !exits.iter().any(|exit| exit.is_entered_by(middle(floor))));
            floors
        }));
        let by_id = floors.iter().flat_map(|of_node| {
            of_node.iter().enumerate().map(|(index, floor)| (floor.id, (floor.node.id(), index)))
        });

        let changing = Vec::from_iter(
            (1..).zip(parts.iter()).map(|(index, it)| (index, parts.swept(it.layer.motion, it.bounds))),
        );
        let (mut timed, mut countdowns) = (Vec::new(), Vec::new());
        let reach = Vec2::new(flight_range(terrain), world.greatest_rise() + world.profile().height);
        for &(index, way) in &changing {
            let rules = &parts[index];
            if let Some(part) = rules.part {
                include(&mut timed, part, way.grown(reach.x, reach.y));
            }
            for gate in rules.layer.gate.map(|(gate, _)| gate).into_iter().chain(rules.drive().gate()) {
                if timed_gates.has(gate) || rules.drive() == Drive::Rider(gate) {
                    include(&mut countdowns, gate, way);
                }
            }
        }
        for link in &level.links {
            let gate = link.gate.as_ref().and_then(|used| world.gate(&used.name));
            if let Some(gate) = gate.filter(|&gate| timed_gates.has(gate)) {
                include(&mut countdowns, gate, Bounds::between(link.from, link.to));
            }
        }
        Self {
            by_id: by_id.collect(),
            floors,
            changing_grid: Grid::new(&Vec::from_iter(changing.iter().map(|it| it.1)), 64.0),
            changing,
            timed_grid: Grid::new(&Vec::from_iter(timed.iter().map(|it| it.1)), 128.0),
            timed,
            timed_gates,
            timed_doors: parts
                .iter()
                .filter(|it| it.layer.gate.is_some_and(|(gate, _)| timed_gates.has(gate)))
                .map(|it| it.bounds)
                .collect(),
            countdowns,
        }
    }

    pub fn floor(&self, id: FloorId) -> Option<&Floor> {
        self.by_id.get(&id).map(|&(node, index)| &self.floors[node.index()][index])
    }

    pub fn floors_of(&self, node: NodeId) -> &[Floor] {
        &self.floors[node.index()]
    }

    /// The floor of `node` in the column `x`, as that is drawn.
    #[inline]
    pub fn floor_at(&self, node: NodeId, x: f64) -> Option<&Floor> {
        self.floors_of(node).iter().find(|floor| {
            (floor.node.bounds().min.x - PROBE..=floor.node.bounds().max.x + PROBE).contains(&x)
        })
    }

    /// Calls `visit` with the rules' index of each shape with a rule that may ever be in `region`.
    #[inline]
    pub fn visit_changing(&self, region: Bounds, mut visit: impl FnMut(u32)) {
        if !self.changing.is_empty() && self.changing_grid.may_touch(&region) {
            self.changing_grid.visit(&region, |index| {
                if self.changing[index].1.overlaps(&region) {
                    visit(self.changing[index].0);
                }
            });
        }
    }

    /// The one that `body` is on, if it is just clear of a door.
    pub fn doorstep(&self, body: Bounds) -> Option<Doorstep> {
        let around = body.grown(body.size().x, body.size().y);
        self.timed_doors.iter().enumerate().filter(|(_, it)| it.overlaps(&around)).find_map(|(door, it)| {
            let gaps =
                [it.min.x - body.max.x, body.min.x - it.max.x, it.min.y - body.max.y, body.min.y - it.max.y];
            Some(Doorstep { door, side: gaps.iter().position(|&gap| gap > 0.0)? })
        })
    }

    /// The parts that move or blink within one move of `feet`.
    #[inline]
    pub fn timed_near(&self, feet: Vec2) -> impl Iterator<Item = PartId> {
        let near = self.timed_grid.at(feet).iter().filter_map(|&index| self.timed.get(index as usize));
        near.filter(move |(_, reach)| reach.contains(feet)).map(|&(part, _)| part)
    }
}

fn include<K: PartialEq>(all: &mut Vec<(K, Bounds)>, key: K, bounds: Bounds) {
    match all.iter_mut().find(|entry| entry.0 == key) {
        Some(entry) => entry.1 = entry.1.union(bounds),
        None => all.push((key, bounds)),
    }
}

/// `node`, cut wherever a body on it starts or stops touching one of `boxes`.
fn floors_of(terrain: &Terrain, node: &Node, boxes: &[Bounds], timed_gates: GateSet) -> Vec<Floor> {
    let stops_by_itself = match node.ground().drive() {
        Drive::Always => false,
        Drive::Gate(gate) => timed_gates.has(gate),
        Drive::Rider(_) => true,
    };
    if !node.is_safe() || stops_by_itself || (node.motion().is_some() && !boxes.is_empty()) {
        return Vec::new();
    }
    let (left, right) = (node.bounds().min.x, node.bounds().max.x);
    let mut cuts = vec![left, right];
    for zone in boxes.iter().map(|&it| feet_touching(terrain, it)) {
        let is_in = |x: &f64| zone.grown(1e-6, 1e-6).contains(node.point_at(*x));
        let crossings = node.line().windows(2).flat_map(|ends| {
            let at = |y: f64| ends[0].x + (ends[1].x - ends[0].x) * (y - ends[0].y) / (ends[1].y - ends[0].y);
            [zone.min.y, zone.max.y].map(at).into_iter().filter(|x| (ends[0].x..=ends[1].x).contains(x))
        });
        cuts.extend(
            crossings.chain([zone.min.x, zone.max.x]).filter(|x| (left..=right).contains(x)).filter(is_in),
        );
    }
    cuts.sort_by(f64::total_cmp);
    let floor = |ends: &[f64]| {
        let mut piece = node.trimmed(ends[0], ends[1])?;
        piece.id = node.id();
        let mut hash = StableHash::default();
        for &point in piece.line() {
            hash.point(point);
        }
        hash.bytes(format!("{:?}", (!node.is_plain()).then(|| node.ground())).as_bytes());
        Some(Floor { id: FloorId(hash.finish().max(1)), node: piece })
    };
    cuts.windows(2).filter_map(floor).collect()
}

/// Where the feet are of a body that touches `mark`.
pub(super) fn feet_touching(terrain: &Terrain, mark: Bounds) -> Bounds {
    let body = terrain.world.body_bounds(Vec2::ZERO);
    Bounds { min: mark.min - body.max, max: mark.max - body.min }
}
