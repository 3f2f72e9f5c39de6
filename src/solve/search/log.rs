//! All that a search has seen.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::cells::Cells;
use crate::sim::{Events, GateSet, Input, PartId, Vec2};
use crate::solve::holding::{End, Outcome, Site};
use crate::solve::player::Player;

/// A step feels its way this far beyond the body and its step height, in px.
const FEELERS: f64 = 2.0;
/// A body that would rise for less than this many seconds is at about its highest.
const NEAR_APEX: f64 = 0.05;
/// How many arrivals are kept of each outcome.
const ARRIVALS: usize = 9;

/// A tick of a branch, counted from rest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    pub branch: u32,
    pub ticks: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub cursor: Cursor,
    pub changes: u16,
    pub feet: Vec2,
}

#[derive(Debug, Default)]
pub(in crate::solve) struct Log {
    pub ticks: usize,
    /// The tick on which it last found a new place or outcome.
    pub(super) last_news: usize,
    pub(super) outcomes: Vec<(Outcome, Vec<Arrival>)>,
    by_outcome: FxHashMap<Outcome, usize>,
    /// The highest that the feet have been in each cell, and when.
    pub trail: Vec<Vec2>,
    pub(super) trail_cursors: Vec<Cursor>,
    by_cell: FxHashMap<(i64, i64), usize>,
    /// The items and switches that were touched.
    pub marks: BTreeSet<usize>,
    last_mark: Option<usize>,
    /// The shapes with a rule that a body came near, by the index of their rules: as a list, and for each index.
    near: Vec<(u32, Option<PartId>)>,
    is_near: Vec<bool>,
    /// Whether the branch that is being played has come near one that moves or blinks.
    pub(super) has_met_part: bool,
}

impl Log {
    pub(super) fn new(site: Site) -> Self {
        Self { is_near: vec![false; site.terrain().world.parts.iter().count() + 1], ..Self::default() }
    }

    #[inline]
    pub(super) fn touch(&mut self, mark: usize) {
        if self.last_mark.replace(mark) != Some(mark) {
            self.marks.insert(mark);
        }
    }

    /// Plays a tick, which `cursor` is the end of, and notes what the player meets.
    #[inline]
    pub(super) fn play(
        &mut self,
        site: Site,
        cells: &Cells,
        player: &mut Player,
        input: Input,
        cursor: Cursor,
    ) -> Events {
        let before = player.body.position;
        let events = player.step(site.game, input, |mark| self.touch(mark));
        self.ticks += 1;
        let (kit, feet) = (&player.inventory.kit, player.body.position);
        let world = &kit.terrain.world;
        let reach =
            if input == Input::FORCE { world.arms_length() } else { world.profile().step_height } + FEELERS;
        kit.layout().visit_changing(
            world.body_bounds(before).union(world.body_bounds(feet)).grown(reach, reach),
            |rules| {
                let part = world.parts[rules].part;
                self.has_met_part |= part.is_some();
                if !std::mem::replace(&mut self.is_near[rules as usize], true) {
                    self.near.push((rules, part));
                }
            },
        );
        let cell = cells.cell(feet);
        let is_highest = (feet.y - before.y) * world.down() < 0.0
            && player.body.velocity.y * world.down() > -world.profile().gravity.abs() * NEAR_APEX;
        if is_highest || cell != cells.cell(before) || self.trail.is_empty() {
            let index = *self.by_cell.entry(cell).or_insert(self.trail.len());
            if index == self.trail.len() {
                self.trail.push(feet);
                self.trail_cursors.push(cursor);
            } else if (feet.y - self.trail[index].y) * world.down() < 0.0 {
                (self.trail[index], self.trail_cursors[index]) = (feet, cursor);
            }
        }
        events
    }

    pub(super) fn arrive(&mut self, site: Site, player: &Player, end: End, cursor: Cursor, changes: u16) {
        let facts = if end == End::Death { Vec::new() } else { site.holding.changes(site.game, player) };
        if [End::Floor(site.floor_id), End::Hover(None)].contains(&end) && facts.is_empty() {
            return;
        }
        let outcome = Outcome { end, changes: facts };
        let index = *self.by_outcome.entry(outcome.clone()).or_insert(self.outcomes.len());
        if index == self.outcomes.len() {
            self.outcomes.push((outcome, Vec::new()));
            self.last_news = self.ticks;
        }
        let (arrivals, arrival) =
            (&mut self.outcomes[index].1, Arrival { cursor, changes, feet: player.body.position });
        let place = arrivals.partition_point(|other| other.changes <= changes);
        if place < ARRIVALS {
            arrivals.insert(place, arrival);
            arrivals.truncate(ARRIVALS);
        }
    }

    pub fn has_hit(&self, target: End) -> bool {
        self.outcomes.iter().any(|(outcome, _)| outcome.end == target)
    }

    /// The parts that move or blink which it came near.
    pub fn parts(&self) -> impl Iterator<Item = PartId> + Clone {
        self.near.iter().filter_map(|&(_, part)| part)
    }

    /// The gates whose state had a say, and the shapes that may crumble for good which had one.
    pub fn influences(&self, site: Site) -> (GateSet, Vec<u32>) {
        let world = &site.terrain().world;
        let rules = || self.near.iter().map(|&(index, _)| &world.parts[index]);
        let of_shapes =
            rules().flat_map(|it| it.layer.gate.map(|(gate, _)| gate).into_iter().chain(it.drive().gate()));
        let switches = self.marks.iter().filter_map(|mark| mark.checked_sub(site.game.level.items.len()));
        let of_switches = switches.filter_map(|index| Some(world.switches.triggers.get(index)?.gate));
        let home = site.floor().map(|floor| floor.node.id());
        let links = site.holding.kit.links.iter().filter(|link| Some(link.from.node) == home);
        let gates = links
            .fold(of_shapes.chain(of_switches).collect(), |all: GateSet, link| all | link.needs().gates());
        (gates, rules().filter(|it| it.crumble.is_some_and(|it| it.back == 0)).map(|it| it.shape).collect())
    }
}
