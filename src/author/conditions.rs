//! Finds when an edge of a level that moves can be taken: with which gates, and at which phases.

use std::collections::BTreeSet;

use crate::nav::{Edge, EdgeConditions, Node, Place, Replay, TakeOffWindow, Terrain, Timing, rules_near};
use crate::sim::{Bounds, Drive, GateSet, LAST_TICK, LevelState, Needs, Vec2, common_period};

/// The longest period that a timing covers: twenty minutes at 60 ticks a second. Between safe nodes, it is so many
/// laps of the slowest part.
const LONGEST_PERIOD: u64 = 72_000;
const MOST_LAPS: u64 = 6;
/// Of a longer one, only the mean wait is used. That is taken from so many laps, with so many tries in each.
const SAMPLE: (u64, u64) = (7, 8);
/// Of a period beyond the longest, so many ticks are searched for a clock that works, at this many times the least pitch.
const SEARCHED: (u64, u64) = (7200, 6);
/// Phases are tried this many ticks apart for each 60 of the tick rate, or further if there would be more than so many.
const PITCH: u64 = 4;
const MOST_SAMPLES: u64 = 1500;
/// Every choice of this many gates is tried. An edge near more needs the rest as they were.
const MOST_GATES: usize = 4;

/// The shapes with rules of their own that could have a say in a move.
pub(super) struct Vicinity {
    pub is_empty: bool,
    gates: GateSet,
    /// The gates that would bring on something with a timing of its own.
    fixed_gates: GateSet,
    /// The gates that run lifts, and the longest period of those lifts.
    driving: (GateSet, u64),
    /// What runs the shapes that move or blink. Parts with different drives do not keep in step.
    drives: BTreeSet<Drive>,
    /// After this many ticks, all of the shapes are as they were.
    period: u64,
    /// The longest period of any one of them.
    lap: u64,
    /// How many ticks apart phases are tried at least.
    least_pitch: u64,
}

impl Vicinity {
    /// `path` has the feet of a body that took off from `from` in `state`, for one of the nodes `to`.
    pub fn new<'a>(
        terrain: &Terrain,
        from: &'a Node,
        to: impl Iterator<Item = &'a Node>,
        path: &[Vec2],
        state: &LevelState,
    ) -> Self {
        let parts = &terrain.world.parts;
        let least_pitch = PITCH * u64::from(terrain.world.tick_rate() / 60).max(1);
        let mut vicinity = Self {
            is_empty: true,
            gates: GateSet::NONE,
            fixed_gates: GateSet::NONE,
            driving: (GateSet::NONE, 1),
            drives: BTreeSet::new(),
            period: 1,
            lap: 1,
            least_pitch,
        };
        for node in to.chain([from]) {
            vicinity.is_empty &= node.is_plain();
            vicinity.gates = vicinity.gates | node.ground().needs.gates();
            vicinity.repeats_after(parts.period(node.ground().layer), node.ground().drive(), state);
        }
        for rules in rules_near(terrain, from, path, state.time()) {
            let layer = rules.layer;
            vicinity.is_empty = false;
            vicinity.gates = vicinity.gates | layer.needs().gates();
            if layer.needs().are_met(state.open) {
                vicinity.repeats_after(parts.period(layer), rules.drive(), state);
            } else if layer.is_timed() {
                vicinity.fixed_gates = vicinity.fixed_gates | layer.needs().gates();
            }
        }
        vicinity
    }

    /// Takes in a shape that is there, and that repeats after `period` ticks of running.
    fn repeats_after(&mut self, period: u64, drive: Drive, state: &LevelState) {
        if let Drive::Gate(gate) = drive {
            self.gates = self.gates.with(gate, true);
            self.driving = (self.driving.0.with(gate, true), self.driving.1.max(period));
        }
        if period > 1 && drive.runs(&state.open) {
            (self.period, self.lap) = (common_period(self.period, period), self.lap.max(period));
            self.drives.insert(drive);
        }
    }

    /// Whether anything in it depends on the clock or a gate.
    pub fn varies(&self) -> bool {
        self.period > 1 || !self.gates.is_empty()
    }

    /// Other ways that the level could be than `state`, the likeliest first, keeping what `from` needs.
    pub fn other_states(&self, from: &Node, state: &LevelState) -> impl Iterator<Item = LevelState> {
        let clock = state.clock;
        let variants = state.open.variants(self.gates & !from.ground().needs.gates(), MOST_GATES);
        let later = match self.period {
            ..=LONGEST_PERIOD => (0..self.period).step_by(self.pitch()),
            _ => (0..SEARCHED.0).step_by((SEARCHED.1 * self.least_pitch) as usize),
        };
        let states = later.flat_map(move |ticks| variants.clone().into_iter().map(move |open| (ticks, open)));
        states.skip(1).map(move |(ticks, open)| LevelState::new(clock + ticks, open))
    }

    /// Whether an edge between `ends` gets only a sample of its timing. Before a pilot leaves safe ground, it goes by the
    /// windows of all the edges on to the next, so those keep theirs where they can.
    fn is_sampled(&self, ends: [&Node; 2]) -> bool {
        self.period > LONGEST_PERIOD
            || self.drives.len() > 1
            || (ends.iter().all(|node| node.is_safe()) && self.period > MOST_LAPS * self.lap)
    }

    fn pitch(&self) -> usize {
        self.least_pitch.max(self.period / MOST_SAMPLES) as usize
    }
}

/// `bounds`, with all the places to which a move within them may be carried or pushed at another clock.
pub(super) fn at_any_clock(terrain: &Terrain, bounds: Bounds) -> Bounds {
    let (parts, profile) = (&terrain.world.parts, terrain.profile());
    let around = bounds.grown(profile.width, profile.height);
    let near = parts.iter().filter(|rules| parts.swept(rules.layer.motion, rules.bounds).overlaps(&around));
    let ways = near.filter_map(|rules| Some(parts.motion(rules.layer.motion?).range().size()));
    ways.fold(bounds, |all, way| all.union(bounds.grown(way.x, way.y)))
}

/// Whether `edge`, whose feet follow `path`, works for `ticks` in a row round the clock that it was proven at.
pub(super) fn has_window(terrain: &Terrain, edge: &Edge, path: &[Vec2], ticks: u64) -> bool {
    let ([from, to], state) = ([edge.from, edge.to].map(|end| terrain.node(end.node)), edge.proven_in());
    let vicinity = Vicinity::new(terrain, from, [to].into_iter(), path, &state);
    let Vicinity { period, least_pitch, .. } = vicinity;
    let own = Attempt { terrain, replay: Replay::of(edge), from: edge.from, speed: edge.start_speed };
    let attempts = Vec::from_iter([own].into_iter().chain(own.beside(&edge.take_off_window)));
    let lands = |&clock: &u64| attempts.iter().all(|attempt| attempt.lands(&state.at(clock)));
    let steps = || (1..=ticks / least_pitch).map(|step| step * least_pitch);
    let after = steps().map(|later| state.clock + later).take_while(lands).count();
    // A period that is too long to go round leaves the clocks since the level began.
    let earlier = |ticks: u64| match period {
        ..=LAST_TICK => Some(state.clock + period - ticks % period),
        _ => state.clock.checked_sub(ticks),
    };
    let before = steps().map_while(earlier).take_while(lands).count();
    // Each end may lie almost a pitch beyond the last phase that was tried. A timing tells later, unless it is a sample.
    let unsure = if vicinity.is_sampled([from, to]) { 1 } else { 2 * least_pitch };
    (before + after) as u64 * least_pitch + unsure > ticks
}

/// Buttons, from a take-off.
#[derive(Clone, Copy)]
pub(super) struct Attempt<'a> {
    pub terrain: &'a Terrain,
    pub replay: Replay<'a>,
    pub from: Place,
    pub speed: f64,
}

impl Attempt<'_> {
    pub fn lands(&self, state: &LevelState) -> bool {
        let Self { terrain, replay, from, speed } = *self;
        let body = terrain.world.stand(terrain.position(from, state.time()), speed, state);
        terrain.is_there(terrain.node(from.node), state)
            && body.is_some_and(|body| replay.trial(terrain, body, state).is_some())
    }

    /// The conditions of the edge, which has to land in `state`. With no take-off window, they have no timing.
    pub fn conditions(
        &self,
        vicinity: &Vicinity,
        take_off_window: Option<&TakeOffWindow>,
        state: &LevelState,
    ) -> EdgeConditions {
        let (terrain, world) = (self.terrain, &self.terrain.world);
        let open = terrain.node(self.from.node).ground().gates_with_rider(state.open & vicinity.gates);
        let state = LevelState::new(state.clock % vicinity.period, open);
        let needs = self.needs(vicinity, &state);
        let is_still = terrain.node(self.from.node).motion().is_none();
        // A body stops a little short of where it means to.
        let reach = world.arms_length() - world.profile().width / 4.0;
        let beside = world.gates_beside(self.from.position, reach).filter(|_| is_still).map(|(gate, _)| gate);
        let timing = take_off_window.and_then(|window| self.timing(&self.beside(window), vicinity, &state));
        EdgeConditions::new(&state, needs, beside.collect(), timing)
    }

    /// It needs each gate as it is in `state`, but for those that can be switched in every combination. The gate of
    /// a lift has to make no difference wherever that lift is.
    fn needs(&self, vicinity: &Vicinity, state: &LevelState) -> Needs {
        let mut free = GateSet::NONE;
        for gate in (vicinity.gates & !vicinity.fixed_gates).iter() {
            let more = free.with(gate, true);
            let lands = |open: GateSet| {
                let lap = if (open & more & vicinity.driving.0).is_empty() { 1 } else { vicinity.driving.1 };
                let mut clocks = (state.clock..state.clock + lap).step_by(vicinity.pitch());
                clocks.all(|clock| self.lands(&LevelState::new(clock, open)))
            };
            if more.iter().count() <= MOST_GATES
                && state.open.variants(more, MOST_GATES).into_iter().all(lands)
            {
                free = more;
            }
        }
        Needs::keeping(vicinity.gates & !free, state.open)
    }

    /// With a margin, the same from where in its window a pilot may take off instead.
    fn beside(&self, take_off_window: &TakeOffWindow) -> Vec<Self> {
        let (profile, node) = (self.terrain.profile(), self.terrain.node(self.from.node));
        let spread = profile.width / 4.0 + profile.ledge_inset + self.terrain.gait().stride();
        let columns = [-spread, spread]
            .map(|by| (take_off_window.aim + by).clamp(take_off_window.ends[0], take_off_window.ends[1]));
        let is_other = |x: &f64| profile.has_margin() && (x - self.from.position.x).abs() > spread / 4.0;
        columns.into_iter().filter(is_other).map(|x| Self { from: node.place_at(x), ..*self }).collect()
    }

    /// Returns none if it lands at every phase, as do the attempts `beside` it.
    fn timing(&self, beside: &[Self], vicinity: &Vicinity, state: &LevelState) -> Option<Timing> {
        let is_sample =
            vicinity.is_sampled([self.replay.from, self.replay.to].map(|id| self.terrain.node(id)));
        let period = if is_sample { LONGEST_PERIOD.min(SAMPLE.0 * vicinity.lap) } else { vicinity.period };
        let pitch = if is_sample { period.div_ceil(SAMPLE.0 * SAMPLE.1) as usize } else { vicinity.pitch() };
        // Counted from the proven take-off, which a whole period later works again.
        let lands = |ticks: u64| {
            let then = state.at(state.clock + ticks);
            ticks.is_multiple_of(period)
                || (self.lands(&then) && beside.iter().all(|other| other.lands(&then)))
        };
        let (mut changes, mut last) = (Vec::new(), (0, true));
        for ticks in (0..period).step_by(pitch).skip(1).chain([period]) {
            let works = lands(ticks);
            if works != last.1 {
                let (mut before, mut after) = (last.0, ticks);
                while !is_sample && after - before > 1 {
                    let middle = before.midpoint(after);
                    if lands(middle) == works { after = middle } else { before = middle }
                }
                changes.push(after);
            }
            last = (ticks, works);
        }
        // The changes take turns, from one that ends a window.
        let phase = |ticks: &u64| ((state.clock + ticks) % period) as u32;
        let ends = changes.iter().step_by(2).cycle().skip(1).map(phase);
        let mut windows = Vec::new();
        for (start, end) in changes.iter().skip(1).step_by(2).map(phase).zip(ends) {
            if start < end {
                windows.push((start, end));
            } else {
                windows.push((start, period as u32));
                windows.extend((end > 0).then_some((0, end)));
            }
        }
        windows.sort_unstable();
        (!windows.is_empty()).then_some(Timing { period: period as u32, windows, is_sample })
    }
}
