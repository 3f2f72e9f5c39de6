//! The level's clock and gates as the window has them, in either mode.

use crate::formats::Level;
use crate::sim::{
    Bounds, Drive, Gate, GateId, GateSet, LevelState, Motion, Parts, ShapeRules, Trigger, common_period,
};

/// The scrubber spans the time in which everything repeats, unless that is over this many times the longest period.
const MOST_PERIODS: u64 = 4;

#[derive(Default)]
pub struct Clock {
    pub state: LevelState,
    /// Whether it runs in Edit mode too.
    pub runs_in_edit: bool,
    /// In Edit mode nobody rides a lift or throws a switch, so every lift goes by the level's clock, to show its way.
    is_editing: bool,
    /// The level's gates, as they were last seen.
    gates: Vec<Gate>,
    /// What starts each of its lifts that wait, with the period of the motion.
    lifts: Vec<(Drive, u32)>,
    /// Part of a tick that has passed in Edit mode.
    owed: f64,
}

/// How a gate is, apart from how long it has been so.
#[derive(Clone, Copy, PartialEq)]
enum Opening {
    Shut,
    /// It is open for this many more ticks.
    For(u32),
    ForGood,
}

impl Opening {
    fn lasting(is_open: bool) -> Self {
        if is_open { Self::ForGood } else { Self::Shut }
    }

    fn of(gate: GateId, state: &LevelState) -> Self {
        state.shuts_in(gate).map_or(Self::lasting(state.is_open(gate)), |ticks| Self::For(ticks as u32))
    }

    fn apply(self, gate: GateId, state: &mut LevelState) {
        state.set_open(gate, self == Self::ForGood);
        if let Self::For(ticks) = self {
            state.throw(&Trigger { bounds: Bounds::EMPTY, gate, for_ticks: Some(ticks) }, state.clock);
        }
    }
}

impl Clock {
    /// A gate that has been changed is as it starts, and any other stays as it was left. A state names gates and lifts
    /// by number, so it is made afresh when either list changes.
    pub fn keep_up(&mut self, level: &Level, parts: &Parts) {
        let lift = |rules: &ShapeRules| {
            let motion = parts.motion(rules.layer.motion?);
            (rules.drive() != Drive::Always).then(|| (rules.drive(), motion.period()))
        };
        let lifts = Vec::from_iter(parts.iter().filter_map(lift));
        if self.gates == level.gates && self.lifts == lifts {
            return;
        }
        let opening = |gate: &Gate| match (0..=u8::MAX).zip(&self.gates).find(|old| old.1 == gate) {
            Some((id, _)) => Opening::of(GateId(id), &self.state),
            None => Opening::lasting(gate.open),
        };
        let openings = Vec::from_iter(level.gates.iter().map(opening));
        (self.gates, self.lifts) = (level.gates.clone(), lifts);
        self.state = self.state_at(self.state.clock, &openings, self.is_editing);
    }

    /// Goes to `clock`, with the gates as they are. Each lift that may run is where it would be had it set off at tick 0.
    pub fn seek(&mut self, clock: u64) {
        self.state = self.state_at(clock, &self.openings(), true);
    }

    /// A change of mode shuts the gates that are open for a while only. In Play mode, lifts wait again.
    pub fn set_editing(&mut self, is_editing: bool) {
        self.is_editing = is_editing;
        let lasting = |opening| Opening::lasting(opening == Opening::ForGood);
        let openings = Vec::from_iter(self.openings().into_iter().map(lasting));
        self.state = self.state_at(self.state.clock, &openings, is_editing);
    }

    /// Puts the level back as it starts.
    pub fn reset(&mut self) {
        let openings = Vec::from_iter(self.gates.iter().map(|gate| Opening::lasting(gate.open)));
        self.state = self.state_at(0, &openings, false);
    }

    /// Takes the state in which an edge was proven. A lift that has a rider there runs for ever, but here to its end.
    pub fn take_proof(&mut self, proof: LevelState) {
        self.state = proof;
        for &(drive, period) in &self.lifts {
            if let Drive::Rider(gate) = drive
                && Opening::of(gate, &self.state) == Opening::ForGood
            {
                Opening::For(rest_of_run(period, self.state.clock)).apply(gate, &mut self.state);
            }
        }
    }

    /// Lets `ticks` pass in Edit mode.
    pub fn idle(&mut self, ticks: f64) {
        self.owed += if self.runs_in_edit { ticks } else { 0.0 };
        if self.owed >= 1.0 {
            self.seek(self.state.clock + self.owed as u64);
        }
        self.owed = self.owed.fract();
    }

    fn openings(&self) -> Vec<Opening> {
        (0..=u8::MAX).zip(&self.gates).map(|(id, _)| Opening::of(GateId(id), &self.state)).collect()
    }

    /// The level at `clock`, with its gates as `openings` has them. If `has_riders`, one started each lift at tick 0.
    fn state_at(&self, clock: u64, openings: &[Opening], has_riders: bool) -> LevelState {
        let gates = || (0..=u8::MAX).map(GateId).zip(openings.iter().copied());
        let has_run = |drive: &Drive| if let Drive::Rider(_) = drive { has_riders } else { self.is_editing };
        let running = self.lifts.iter().map(|lift| lift.0).filter(has_run).filter_map(Drive::gate);
        let open = gates().filter(|gate| gate.1 != Opening::Shut).map(|gate| gate.0);
        let mut state = LevelState::new(0, GateSet::from_iter(open.chain(running)));
        state.move_to(clock);
        for (gate, opening) in gates() {
            opening.apply(gate, &mut state);
        }
        for &(drive, period) in self.lifts.iter().filter(|_| has_riders) {
            if let Drive::Rider(gate) = drive {
                let rest = rest_of_run(period, state.clock);
                (if rest == period { Opening::Shut } else { Opening::For(rest) }).apply(gate, &mut state);
            }
        }
        state
    }
}

/// In how many ticks a lift that has run for `ticks` is back at its first key. That is at least 1.
fn rest_of_run(period: u32, ticks: u64) -> u32 {
    period - (ticks % u64::from(period)) as u32
}

/// How many ticks the scrubber spans; 1 if nothing depends on the clock.
pub fn span(level: &Level) -> u64 {
    let periods = level.shapes.iter().flat_map(|shape| {
        [shape.properties.moving().map(Motion::period), shape.properties.cycle.map(|cycle| cycle.period())]
    });
    let (together, longest) = (periods.flatten().map(u64::from))
        .fold((1, 1), |(together, longest), period| (common_period(together, period), period.max(longest)));
    together.min(MOST_PERIODS * longest)
}
