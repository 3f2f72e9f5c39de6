//! The clocks and states of the gates at which it is worth searching from a node of a level that moves.
//!
//! One is enough for each move: the proof finds all the others at which it works.

use std::collections::{BTreeMap, BTreeSet};

use super::take_offs::surroundings;
use crate::nav::{Node, Terrain};
use crate::sim::{Bounds, Drive, GateSet, Layer, LevelState, Side, Time, Vec2, World, common_period};

/// The most situations for one node, and the most clocks among them.
const MOST: usize = 80;
const MOST_CLOCKS: usize = 32;
/// How many of them have both a gate switched and a clock other than the first.
const GATED_CLOCKS: usize = 16;
/// Every choice of this many gates is tried.
const MOST_GATES: usize = 3;
/// How many clocks are looked at, at most, and over how many laps of the slowest layer.
const LOOKS: u64 = 8000;
const LAPS: u64 = 8;
/// A mover is somewhere else when it has gone this share of a jump, along or up.
const CELL: f64 = 0.4;
/// A shape that blinks is looked at this many jumps' time after the take-off.
const MOMENTS: [f64; 4] = [0.0, 0.4, 1.0, 1.8];
/// Evenly spread clocks are at least this many ticks apart.
const LEAST_PITCH: u64 = 4;

/// Which clocks to search at.
#[derive(Clone, Copy, Debug)]
pub(super) enum Clocks {
    /// The first clock is the only one, so only the gates change.
    First,
    /// The clocks at which the level looks different to a body that makes one jump.
    Distinct,
    /// Clocks all through a period, for moves that are too long to tell which clocks matter.
    Even,
}

#[derive(Debug)]
pub(super) struct Situations {
    clocks: Clocks,
    /// For each part whose way simple moves have crossed, by its index: around the feet as they did.
    passed: BTreeMap<u32, Bounds>,
    /// The layers of those, as they were when `waiting` was filled.
    near: Vec<Near>,
    done: Vec<LevelState>,
    /// The next one last.
    waiting: Vec<LevelState>,
}

#[derive(Clone, Copy, Debug)]
struct Near {
    layer: Layer,
    drive: Drive,
    /// The bounds of its shapes as they are drawn, and of the bodies that came near them.
    drawn: Bounds,
    met: Bounds,
}

impl Situations {
    /// Begins with the first situation.
    pub fn new(terrain: &Terrain, node: &Node, clocks: Clocks) -> (Self, LevelState) {
        let cycle = node.ground().layer.cycle;
        let clock =
            cycle.map_or(0, |cycle| (-i64::from(cycle.phase)).rem_euclid(cycle.period().into()) as u64);
        let first = LevelState::new(clock, node.ground().gates_with_rider(terrain.world.start().open));
        (
            Self {
                clocks,
                passed: BTreeMap::new(),
                near: Vec::new(),
                done: vec![first.clone()],
                waiting: Vec::new(),
            },
            first,
        )
    }

    /// Notes that a body has had its feet at `feet`, and returns whether that is in the way of anything that changes.
    #[inline]
    pub fn pass(&mut self, world: &World, feet: Vec2) -> bool {
        let (slack, mut is_near) = (world.profile().width / 2.0, false);
        world.visit_changing(Bounds::at(world.flip(feet)).grown(slack, slack), |_, block| {
            let met = self.passed.entry(block.rules).or_insert(Bounds::EMPTY);
            *met = met.including(feet);
            is_near = true;
        });
        is_near
    }

    /// Whether a body that falls from `feet` has left behind all that the clock changes.
    #[inline]
    pub fn is_past(&self, world: &World, feet: Vec2) -> bool {
        self.near.iter().all(|near| world.flip_bounds(near.met).max.y < world.flip(feet).y)
    }

    pub fn is_at_first_clock(&self, state: &LevelState) -> bool {
        state.clock == self.done[0].clock
    }

    pub fn next(&mut self, terrain: &Terrain, node: &Node) -> Option<LevelState> {
        let (world, parts) = (&terrain.world, &terrain.world.parts);
        let size = world.profile().width.max(world.profile().height);
        let mut near: Vec<Near> = Vec::new();
        for (&part, met) in &self.passed {
            let (layer, drive) = (parts[part].layer, parts[part].drive());
            let found = Near { layer, drive, drawn: parts[part].bounds, met: met.grown(size, size) };
            match near.iter_mut().find(|known| (known.layer, known.drive) == (layer, drive)) {
                Some(known) => {
                    *known = Near {
                        drawn: known.drawn.union(found.drawn),
                        met: known.met.union(found.met),
                        ..found
                    }
                }
                None => near.push(found),
            }
        }
        if near.len() > self.near.len() {
            self.near = near;
            self.waiting = self.all(terrain, node);
            self.waiting.retain(|state| !self.done.contains(state));
            self.waiting.reverse();
        }
        let next = self.waiting.pop().filter(|_| self.done.len() < MOST)?;
        self.done.push(next.clone());
        Some(next)
    }

    fn all(&self, terrain: &Terrain, node: &Node) -> Vec<LevelState> {
        let first = &self.done[0];
        let gates = self.near.iter().fold(GateSet::NONE, |gates, near| gates | near.layer.needs().gates());
        let of_lift = |near: &Near| if let Drive::Gate(gate) = near.drive { Some(gate) } else { None };
        let (driving, free) =
            (GateSet::from_iter(self.near.iter().filter_map(of_lift)), !node.ground().needs.gates());
        let variants = first.open.variants((gates | driving) & free, MOST_GATES);
        let (clocks, running) = (self.clocks_with(terrain, node, first.open), first.open | (driving & free));
        let mut all = Vec::from_iter(variants.iter().map(|&open| LevelState::new(first.clock, open)));
        all.extend(clocks.iter().map(|&clock| LevelState::new(clock, first.open)));
        if running != first.open {
            all.extend(
                self.clocks_with(terrain, node, running)
                    .into_iter()
                    .map(|clock| LevelState::new(clock, running)),
            );
        }
        // Few moves need both a gate switched and their moment, so those states get only some of the clocks.
        let pitch = (variants.len() - 1) * clocks.len() / GATED_CLOCKS + 1;
        for (index, &open) in variants.iter().enumerate().skip(1) {
            all.extend(
                clocks.iter().skip(index % pitch).step_by(pitch).map(|&clock| LevelState::new(clock, open)),
            );
        }
        all
    }

    /// The clocks to search at while the gates of `open` are open.
    fn clocks_with(&self, terrain: &Terrain, node: &Node, open: GateSet) -> Vec<u64> {
        let timed =
            Vec::from_iter(self.near.iter().filter(|near| near.layer.is_timed() && near.drive.runs(&open)));
        let periods = timed.iter().map(|near| terrain.world.parts.period(near.layer));
        let (period, longest) = (periods.clone().fold(1, common_period), periods.max().unwrap_or(1));
        match self.clocks {
            Clocks::First => vec![self.done[0].clock],
            Clocks::Distinct => distinct_clocks(terrain, node, &timed, period.min(LAPS * longest)),
            Clocks::Even => {
                (0..period).step_by(period.div_ceil(MOST_CLOCKS as u64).max(LEAST_PITCH) as usize).collect()
            }
        }
    }
}

/// The clocks within `span` at which one of the `timed` layers is as at no earlier one, and then those at which they are so
/// together.
fn distinct_clocks(terrain: &Terrain, node: &Node, timed: &[&Near], span: u64) -> Vec<u64> {
    let around = surroundings(terrain, node);
    let (mut singly, mut jointly) = (BTreeSet::new(), BTreeSet::new());
    let (mut new, mut new_together) = (Vec::new(), Vec::new());
    for clock in (0..span).step_by((span / LOOKS + 1) as usize) {
        if node.ground().layer.cycle.is_some_and(|cycle| !cycle.is_on(clock)) {
            continue;
        }
        let looks = Vec::from_iter(timed.iter().map(|&&near| look(terrain, (node, around), near, clock)));
        let known = singly.len();
        singly.extend(looks.iter().copied().enumerate());
        let is_new_together = jointly.insert(looks);
        if singly.len() > known {
            new.push(clock);
        } else if is_new_together {
            new_together.push(clock);
        }
    }
    let thinned = |clocks: Vec<u64>, most: usize| {
        let count = clocks.len().min(most);
        (0..count).map(move |index| clocks[index * clocks.len() / count])
    };
    let room = MOST_CLOCKS.saturating_sub(new.len()).min(MOST_CLOCKS / 4);
    thinned(new, MOST_CLOCKS).chain(thinned(new_together, room)).collect()
}

/// Roughly how a layer is for a body that leaves `node` at `clock`. `around` has the node's surroundings.
fn look(
    terrain: &Terrain,
    (node, around): (&Node, Bounds),
    Near { layer, drawn, met, .. }: Near,
    clock: u64,
) -> [i64; 5] {
    let (parts, profile) = (&terrain.world.parts, terrain.profile());
    let jump_ticks = profile.jump_distance() / terrain.gait().stride();
    let is_on =
        |moment: &f64| layer.cycle.is_some_and(|cycle| cycle.is_on(clock + (moment * jump_ticks) as u64));
    let blinks = MOMENTS.iter().fold(0, |bits, moment| bits << 1 | i64::from(is_on(moment)));
    // A mover that the body rides is looked at as it leaves, and any other as it would be met.
    let own = terrain.shift(node, Time::in_step(clock));
    let then = if layer.motion == node.motion() { clock } else { clock + jump_ticks as u64 };
    let offset = parts.offset(layer.motion, then);
    let in_reach = if node.motion().is_some() { around.shifted(own) } else { met };
    if !drawn.shifted(offset).overlaps(&in_reach) {
        return [i64::MAX; 5];
    }
    let relative = if layer.motion == node.motion() { offset } else { offset - own };
    let cell = |px: f64, jump: f64| (px / (CELL * jump.max(profile.height))).round() as i64;
    let heading = parts.offset(layer.motion, then + 1) - offset;
    let [across, down] = [heading.x, heading.y].map(|px| Side::of(px).map_or(0, |side| side.sign() as i64));
    [cell(relative.x, profile.jump_distance()), cell(relative.y, profile.jump_height()), across, down, blinks]
}
