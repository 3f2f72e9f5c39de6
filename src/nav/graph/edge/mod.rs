//! A proven way from one node to another.

mod conditions;
mod kind;
mod link;
mod replay;
mod take_off;
mod timing;
mod vicinity;

pub(crate) use conditions::{Condition, EdgeConditions};
pub(crate) use link::PATH_PARTS;
pub(crate) use replay::{Replay, overtime};
pub(crate) use take_off::{RunUp, TakeOffWindow};
pub(crate) use timing::Timing;
pub(crate) use vicinity::rules_near;

pub use kind::EdgeKind;

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::node::Place;
use super::terrain::Terrain;
use crate::sim::{
    Body, Drive, Events, GateId, GateSet, LevelState, Needs, Runs, Time, Vec2, World, common_period,
};

/// The longest edge: five minutes at 60 ticks a second.
pub(crate) const MAX_EDGE_TICKS: usize = 18_000;

/// A lift that is started this many ticks late still counts as in step.
const MOST_LATE: u64 = 6;

/// An edge's number in its level. It stays the same through edits and is never given to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct EdgeId(pub u32);

impl fmt::Display for EdgeId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Who made an edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Origin {
    /// A designer played or edited it.
    #[default]
    Recorded,
    /// The bake found it.
    Baked,
}

/// A jump, fall or climb: a start state, and the buttons held on each tick until the landing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    /// The edge's number in its level.
    pub id: EdgeId,
    /// The kind of move that the edge is.
    pub kind: EdgeKind,
    /// Whether a designer or the bake made the edge.
    pub origin: Origin,
    /// What the designer calls it; often empty.
    pub name: String,
    /// The last place on the ground.
    pub from: Place,
    /// The place where the edge lands.
    pub to: Place,
    /// The speed along the ground at `from`, in px/s; negative is leftward.
    pub start_speed: f64,
    /// The buttons of each tick.
    pub inputs: Runs,
    /// The edge's cost in ticks: its length, the time that its run-up loses, and any extra from areas or the designer.
    /// Waiting is not in it.
    pub cost: f64,
    /// Whether it works with less than the profile's margin to spare. It is there because nothing safer connects.
    pub is_tight: bool,
    pub(crate) take_off_window: TakeOffWindow,
    /// For a link, the feet after each tick.
    pub(crate) link_path: Option<Arc<[Vec2]>>,
    pub(crate) conditions: EdgeConditions,
}

impl Edge {
    /// Whether the edge can be taken only while `gate` is open.
    pub fn needs_open(&self, gate: GateId) -> bool {
        self.needs().open.has(gate)
    }

    /// The level as it was when the edge was proven.
    pub(crate) fn proven_in(&self) -> LevelState {
        self.conditions.proven_in()
    }

    pub(crate) fn needs(&self) -> Needs {
        self.conditions.needs()
    }

    #[inline]
    pub(crate) fn timing(&self) -> Option<&Timing> {
        self.conditions.timing()
    }

    /// The clock that its timing goes by at `time`, which is that of its parts.
    #[inline]
    pub(crate) fn clock(&self, time: Time) -> u64 {
        self.conditions.clock(time).unwrap_or(time.clock)
    }

    /// The windows for a take-off about `time`, if it has any and they can be trusted.
    #[inline]
    pub(crate) fn windows(&self, time: Time) -> Option<&Timing> {
        self.timing().filter(|_| !self.conditions.needs_trials(time))
    }

    /// What a body that is ready at `time` can count on waiting, in ticks: for a lift to come back, and for a window.
    pub(crate) fn expected_wait(&self, terrain: &Terrain, time: Time) -> f64 {
        let [from, to] = [self.from, self.to].map(|end| terrain.node(end.node).ground());
        let is_boarding = matches!(to.drive(), Drive::Rider(_)) && to.part != from.part;
        let away = Some(time.runs_for(to.part)).filter(|&ticks| is_boarding && ticks < u64::MAX).unwrap_or(0);
        away as f64 + self.timing().map_or(0.0, |timing| timing.expected_wait(self.clock(time.after(away))))
    }

    /// The ticks that it takes to meet its conditions, by forcing gates; infinite if it cannot be taken in `state`.
    #[inline]
    pub(crate) fn delay(&self, terrain: &Terrain, state: &LevelState) -> f64 {
        self.delay_with(terrain, state, &state.open)
    }

    /// The same if the gates of `open` were the open ones.
    pub(crate) fn delay_with(&self, terrain: &Terrain, state: &LevelState, open: &GateSet) -> f64 {
        let ground = |end: Place| terrain.node(end.node).ground();
        // A body that is on the node has had its gates opened.
        let is_open =
            |gate| open.has(gate) || (ground(self.from).needs.open & terrain.world.forcible()).has(gate);
        let delay = |condition: &Condition| match *condition {
            Condition::Trial { .. }
                if state.lost().any(|shape| ground(self.to).crumbles.contains(&shape)) =>
            {
                f64::INFINITY
            }
            Condition::Trial { .. } if self.conditions.clock(state.time()).is_none() => f64::INFINITY,
            Condition::Support(support) if state.lost().any(|shape| shape == support) => f64::INFINITY,
            Condition::GateShut(gate) if is_open(gate) => f64::INFINITY,
            Condition::Boards(part, motion)
                if !part.drive.runs(open) && !terrain.is_at_its_start(part, motion, state.time()) =>
            {
                f64::INFINITY
            }
            Condition::GateOpen { gate, can_force: false } if !is_open(gate) => f64::INFINITY,
            Condition::GateOpen { gate, .. } if !is_open(gate) => f64::from(terrain.world.force_ticks(gate)),
            _ => 0.0,
        };
        self.conditions.iter().map(delay).fold(0.0, |sum, ticks| sum + ticks)
    }

    /// Whether it waits for nothing but gates to shut, which they will while a body stands at its take-off.
    pub(crate) fn awaits_shutting(&self, world: &World, state: &LevelState) -> bool {
        let (unmet, mut is_held) = (self.needs().unmet(state.open), false);
        world
            .switches
            .visit_touched(world.body_bounds(self.from.position), |it| is_held |= unmet.shut.has(it.gate));
        unmet.open.is_empty()
            && !unmet.shut.is_empty()
            && (unmet.shut & state.lasting_gates()).is_empty()
            && !is_held
    }

    /// For how many ticks from `take_off` a body puts off this edge onto a ridden lift, so that the lift keeps in step with
    /// what the `next` edge lands on. That edge was proven so.
    pub(crate) fn ticks_out_of_step(&self, next: &Self, terrain: &Terrain, take_off: Time) -> u64 {
        let [from, lift, other] = [self.from, self.to, next.to].map(|end| terrain.node(end.node));
        let (Some(own), Some(theirs)) = (lift.ground().part, other.ground().part) else { return 0 };
        let is_boarding = matches!(own.drive, Drive::Rider(_)) && from.ground().part != Some(own);
        let runs_by_itself = !matches!(theirs.drive, Drive::Rider(_)) && take_off.runs_for(Some(theirs)) > 0;
        if !(is_boarding && runs_by_itself && from.is_safe() && lift.is_safe()) {
            return 0;
        }
        let [ours, others] = [own, theirs].map(|part| u64::from(part.period));
        let beat = ours * others / common_period(ours, others);
        let late = take_off.after(self.inputs.len() as u64).clock_of(Some(theirs)) % beat;
        if late <= MOST_LATE { 0 } else { beat - late }
    }

    /// The crumbling shapes that have to be there for it: its supports, and those of the node that it lands on.
    pub(crate) fn crumbling_ahead<'a>(&'a self, terrain: &'a Terrain) -> impl Iterator<Item = u32> + 'a {
        self.conditions.supports().chain(terrain.node(self.to.node).ground().crumbles.iter().copied())
    }

    /// The gate that a body at `feet` has to force next, if this edge needs one opened.
    pub(crate) fn gate_to_force(&self, world: &World, feet: Vec2, state: &LevelState) -> Option<GateId> {
        let needed = self.conditions.shut_gate(state)?;
        if self.kind == EdgeKind::Link { Some(needed) } else { world.gate_to_force(feet, state) }
    }

    /// What a search that does not know the clock charges for it, in ticks.
    pub(crate) fn cost_with_wait(&self) -> f64 {
        self.cost + self.timing().map_or(0.0, Timing::mean_wait)
    }

    /// The body after each tick, as it was proven.
    pub(crate) fn bodies<'a>(&'a self, terrain: &'a Terrain) -> impl Iterator<Item = Body> + 'a {
        self.ticks(terrain).map(|(body, _)| body)
    }

    /// The same, with what happened in each.
    pub(crate) fn ticks<'a>(&'a self, terrain: &'a Terrain) -> impl Iterator<Item = (Body, Events)> + 'a {
        let mut state = self.proven_in();
        let mut body = terrain.body_at(self.from, self.start_speed, &state);
        self.inputs.iter().enumerate().map(move |(tick, &input)| {
            let mut events = Events::default();
            match self.carried(terrain, tick, &state) {
                Some(carried) => body = carried,
                None => events = terrain.world.step_in(&mut body, input, &mut state),
            }
            state.advance();
            (body, events)
        })
    }

    /// The position at the take-off and after each tick.
    pub(crate) fn path_from_take_off(&self, terrain: &Terrain) -> Vec<Vec2> {
        [vec![terrain.position(self.from, self.proven_in().time())], self.path(terrain)].concat()
    }

    /// The position after each tick.
    pub(crate) fn path(&self, terrain: &Terrain) -> Vec<Vec2> {
        self.bodies(terrain).map(|body| body.position).collect()
    }
}
