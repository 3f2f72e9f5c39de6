//! A search over buttons from one node.
//!
//! A branch holds one set of buttons until it lands, and every few ticks forks into others. Branches
//! are taken in order of how many changes of buttons led to them, so simple motions come first. What
//! keeps the search small is that it forks only from a coarse state that it has not forked from before.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::take_offs::TakeOff;
use crate::author::launch::longest_run_up;
use crate::nav::{MAX_EDGE_TICKS, Node, NodeId, Place, Terrain};
use crate::sim::{Body, Bounds, Input, Runs, Side, Stance, Vec2};

/// How many coarse cells a full jump spans, along and up.
const CELLS: Vec2 = Vec2::new(6.0, 4.0);

/// How many forks a full jump passes.
const FORKS: f64 = 13.0;

/// For how many full jumps' time in the air a branch still forks.
const FORKING_JUMPS: f64 = 6.0;

/// A search from one node ends after this many branches or ticks, whatever is left.
const MAX_BRANCHES: usize = 200_000;
const MAX_TICKS: usize = 30_000_000;

/// Everything that a search from one node found.
pub(super) struct Exploration {
    pub take_offs: Vec<TakeOff>,
    pub landings: Vec<Landing>,
    /// Around every place that the feet were.
    pub seen: Bounds,
    branches: Vec<Branch>,
}

/// An arrival on another node, slow enough to stop there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    pub end: Cursor,
    pub to: Place,
    pub take_off: usize,
    pub changes: u16,
}

/// A tick of a branch, counted from the take-off.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    branch: u32,
    pub ticks: u32,
}

#[derive(Clone, Copy)]
struct Branch {
    /// Where it forked from; none for a take-off.
    parent: Option<Cursor>,
    body: Body,
    /// Its first tick may differ from the rest, to tap a button or to let go of one first.
    buttons: [Input; 2],
    take_off: u32,
    changes: u16,
    /// Ticks so far that were not spent on a ladder.
    air_ticks: u32,
}

impl Exploration {
    /// The buttons from the take-off to `end`.
    pub fn inputs(&self, end: Cursor) -> Runs {
        let mut inputs = vec![Input::NONE; end.ticks as usize];
        let mut cursor = Some(end);
        while let Some(Cursor { branch, ticks }) = cursor {
            let branch = &self.branches[branch as usize];
            let first = branch.parent.map_or(0, |parent| parent.ticks) as usize;
            inputs[first..ticks as usize].fill(branch.buttons[1]);
            inputs[first] = branch.buttons[0];
            cursor = branch.parent;
        }
        inputs.into()
    }

    pub fn take_off_of(&self, cursor: Cursor) -> &TakeOff {
        &self.take_offs[self.branches[cursor.branch as usize].take_off as usize]
    }
}

/// `watch` is shown the body after every tick.
pub(super) fn explore(
    terrain: &Terrain,
    node: &Node,
    take_offs: Vec<TakeOff>,
    mut watch: impl FnMut(&Body, Cursor),
) -> Exploration {
    let (profile, gait) = (terrain.profile(), terrain.gait());
    let jump_ticks =
        (profile.jump_distance() / gait.stride()).max(f64::from(terrain.world.tick_rate()) / 4.0);
    let trunk = |(index, take_off): (usize, &TakeOff)| {
        // Jump stays held for height. Dash, and Down + Jump, are taps.
        let then = if take_off.input == Input::DOWN | Input::JUMP {
            Input::NONE
        } else {
            take_off.input.with(Input::DASH, false)
        };
        let body = terrain.body_at(node.place_at(take_off.position.x), take_off.speed);
        Branch {
            parent: None,
            body,
            buttons: [take_off.input, then],
            take_off: index as u32,
            changes: 0,
            air_ticks: 0,
        }
    };
    let mut search = Search {
        terrain,
        home: node.id(),
        cells_per_px: Vec2::new(
            CELLS.x / (jump_ticks * gait.stride()),
            CELLS.y / profile.jump_height().max(profile.height),
        ),
        interval: (jump_ticks / FORKS).round().max(1.0) as u32,
        forking_ticks: (jump_ticks * (FORKING_JUMPS + f64::from(profile.air_jumps))) as u32,
        visited: FxHashMap::default(),
        found: Exploration {
            branches: take_offs.iter().enumerate().map(trunk).collect(),
            take_offs,
            landings: Vec::new(),
            seen: Bounds::EMPTY,
        },
    };
    let (mut next, mut ticks) = (0, 0);
    while next < search.found.branches.len() && ticks < MAX_TICKS {
        search.follow(next as u32, &mut |body, cursor| {
            ticks += 1;
            watch(body, cursor);
        });
        next += 1;
    }
    search.found
}

struct Search<'a> {
    terrain: &'a Terrain,
    home: NodeId,
    cells_per_px: Vec2,
    /// Ticks between forks.
    interval: u32,
    forking_ticks: u32,
    visited: FxHashMap<u64, Visit>,
    found: Exploration,
}

/// The best that has been in a coarse state.
#[derive(Clone, Copy)]
struct Visit {
    /// The `y` that it could rise to, in the profile's frame.
    peak: f64,
    branch: u32,
}

impl Search<'_> {
    fn follow(&mut self, index: u32, watch: &mut impl FnMut(&Body, Cursor)) {
        let (world, branch) = (&self.terrain.world, self.found.branches[index as usize]);
        let Branch { mut body, mut air_ticks, buttons, .. } = branch;
        let first = branch.parent.map_or(0, |parent| parent.ticks);
        let is_extreme = self.found.take_offs[branch.take_off as usize].is_extreme;
        let is_fine = is_extreme && branch.changes == 0;
        // A coyote jump from a brink goes further than any other, by less than a cell.
        let is_spared = branch.changes == 0 || (is_extreme && branch.changes == 1 && body.timers.coyote > 0);
        let mut has_left = branch.parent.is_some();
        let (mut low, mut high) = (body.position, body.position);
        for ticks in first + 1..=MAX_EDGE_TICKS as u32 {
            let (before, cursor) = (body, Cursor { branch: index, ticks });
            let events = world.step(&mut body, buttons[usize::from(ticks > first + 1)]);
            watch(&body, cursor);
            let feet = body.position;
            low = Vec2::new(
                if feet.x < low.x { feet.x } else { low.x },
                if feet.y < low.y { feet.y } else { low.y },
            );
            high = Vec2::new(
                if feet.x > high.x { feet.x } else { high.x },
                if feet.y > high.y { feet.y } else { high.y },
            );
            air_ticks += u32::from(body.stance != Stance::Ladder);
            has_left |= !body.on_ground();
            if body.is_dead() || (body.stance != Stance::Air && feet == before.position && ticks > first + 1)
            {
                if world.is_lost(feet) {
                    // Anything built lower down would be met.
                    (low.y, high.y) = if world.down() > 0.0 { (low.y, f64::MAX) } else { (f64::MIN, high.y) };
                }
                break;
            }
            if body.on_ground() {
                match self.terrain.node_under(&body) {
                    Some(node) if node == self.home && !has_left && ticks < 12 * self.interval => continue,
                    Some(node) if node == self.home => break,
                    Some(node) if !self.arrive(&body, node, cursor, &branch, events.landed || !has_left) => {
                        break;
                    }
                    _ => has_left = true,
                }
            }

            // The last chance of a coyote jump, the top of a rise, the end of a dash and the first
            // touch of a wall or the ground are where the best moves start, whatever the interval.
            let turned = before.velocity.y * world.down() < 0.0 && body.velocity.y * world.down() >= 0.0;
            let coyote = body.timers.coyote;
            let is_special = coyote == 1
                || turned
                || events.landed
                || (before.is_dashing() && !body.is_dashing())
                || (events.hit_wall && before.velocity.x != 0.0);
            let is_due =
                (ticks - first) % self.interval == 0 || (body.on_ground() || (coyote > 0 && is_fine));
            if !(is_due || is_special) || body.is_dashing() || air_ticks > self.forking_ticks {
                continue;
            }
            match self.visit(&body, index) {
                Novelty::New => self.fork(&branch, body, cursor, air_ticks),
                _ if is_fine || (is_special && branch.changes < 2 && self.has_moves(&body)) => {
                    self.fork(&branch, body, cursor, air_ticks)
                }
                Novelty::Beaten if !is_spared => break,
                Novelty::Beaten | Novelty::Own => {}
            }
        }
        self.found.seen = self.found.seen.union(Bounds { min: low, max: high });
    }

    /// Notes a body on another node. True if it is worth going on from there without stopping,
    /// because it cannot stop or because it is faster than any run-up on that node.
    fn arrive(&mut self, body: &Body, node: NodeId, end: Cursor, branch: &Branch, is_new: bool) -> bool {
        let stops = self.terrain.has_landed(body, node);
        if stops && is_new {
            let to = Place { node, position: body.position };
            self.found.landings.push(Landing {
                end,
                to,
                take_off: branch.take_off as usize,
                changes: branch.changes,
            });
        }
        let (gait, length) = (self.terrain.gait(), self.terrain.node(node).length());
        let speed = body.velocity.x.abs();
        !stops
            || (length < speed * speed / gait.push / gait.top_speed * gait.stride()
                && speed > longest_run_up(gait, Side::Right, length).end.speed + gait.push)
    }

    /// Whether a press of Jump or Dash would do something.
    fn has_moves(&self, body: &Body) -> bool {
        self.can_jump(body) || self.can_dash(body)
    }

    fn can_jump(&self, body: &Body) -> bool {
        body.stance != Stance::Air
            || body.timers.coyote > 0
            || body.air_jumps_used < self.terrain.profile().air_jumps
            || self.terrain.world.can_wall_jump(body)
    }

    fn can_dash(&self, body: &Body) -> bool {
        let profile = self.terrain.profile();
        profile.dash_speed > 0.0
            && body.stance == Stance::Air
            && body.air_dashes_used < profile.air_dashes
            && body.timers.dash_cooldown == 0
    }

    fn visit(&mut self, body: &Body, branch: u32) -> Novelty {
        let (profile, world) = (self.terrain.profile(), &self.terrain.world);
        let (feet, velocity) = (world.flip(body.position), world.flip(body.velocity));
        let cell = |value: f64| (value + 1e6) as u64;
        let speed_class = |speed: f64, unit: f64| ((speed / unit).clamp(-2.0, 2.0) + 2.5) as u64;
        let rise = if velocity.y < 0.0 { velocity.y } else { 0.0 };
        let parts = [
            (cell(feet.x * self.cells_per_px.x), 20),
            (cell(feet.y * self.cells_per_px.y), 20),
            (speed_class(velocity.x, profile.run_speed * 0.7), 3),
            (speed_class(velocity.y, profile.jump_speed.max(1.0) * 0.6), 3),
            (body.stance as u64, 2),
            (body.held.side().map_or(2, |side| side as u64), 2),
            (u64::from(body.can_cut && rise < 0.0), 1),
            (u64::from(body.timers.coyote > 0 || world.can_wall_jump(body)), 1),
            (u64::from(world.touches_ladder(body.position)), 1),
            (u64::from(body.air_jumps_used), 4),
            (u64::from(body.air_dashes_used), 3),
        ];
        let key = parts.into_iter().fold(0, |key: u64, (part, bits)| key << bits | part & ((1 << bits) - 1));
        // Falling, what counts is the height alone.
        let visit = Visit { peak: feet.y - rise * rise / (2.0 * profile.gravity.abs()), branch };
        let can_rise = rise < 0.0 || body.air_jumps_used < profile.air_jumps;
        match self.visited.entry(key) {
            Entry::Occupied(known) if known.get().branch == branch => Novelty::Own,
            Entry::Occupied(known)
                if !can_rise || visit.peak > known.get().peak - 0.25 / self.cells_per_px.y =>
            {
                Novelty::Beaten
            }
            entry => {
                entry.insert_entry(visit);
                Novelty::New
            }
        }
    }

    fn fork(&mut self, from: &Branch, body: Body, at: Cursor, air_ticks: u32) {
        if self.found.branches.len() >= MAX_BRANCHES {
            return;
        }
        let world = &self.terrain.world;
        let (held, jump, dash) = (body.held, self.can_jump(&body), self.can_dash(&body));
        let is_rising = body.can_cut && body.velocity.y * world.down() < 0.0;
        let mut add = |first: Input, then: Input| {
            if [first, then] != [from.buttons[1]; 2] {
                let changes = from.changes + 1;
                self.found.branches.push(Branch {
                    parent: Some(at),
                    body,
                    buttons: [first, then],
                    changes,
                    air_ticks,
                    ..*from
                });
            }
        };
        let on_ladder = body.stance == Stance::Ladder;
        for side in [None, Some(Side::Left), Some(Side::Right)] {
            let way = Input::toward(side);
            // Once the rise is over, Jump is left as it is, which saves a change.
            let steady = way.with(Input::JUMP, held.has(Input::JUMP) && !on_ladder);
            if body.stance == Stance::Air || side.is_some() {
                add(steady, steady);
            }
            if is_rising && side == held.side() && self.terrain.profile().jump_cut < 1.0 {
                add(way, way);
            }
            if jump {
                add(way.with(Input::JUMP, !held.has(Input::JUMP)), way | Input::JUMP);
            }
            if dash && side.is_some() {
                add(way | Input::DASH, way);
            }
        }
        if body.timers.regrab == 0
            && world.touches_ladder(body.position)
            && !(on_ladder && held.vertical() != 0.0)
        {
            [Input::UP, Input::DOWN].into_iter().for_each(|input| add(input, input));
        }
    }
}

#[derive(Clone, Copy)]
enum Novelty {
    New,
    /// This branch has been in the same coarse state.
    Own,
    /// Another has, and was no worse.
    Beaten,
}
