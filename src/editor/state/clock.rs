//! The level's clock and gates as the window has them, in either mode.

use crate::formats::Level;
use crate::sim::{Gate, GateId, LevelState, Motion, common_period};

/// The scrubber spans the time in which everything repeats, unless that is over this many times the longest period.
const MOST_PERIODS: u64 = 4;

#[derive(Default)]
pub struct Clock {
    pub state: LevelState,
    /// Whether it runs in Edit mode too.
    pub runs_in_edit: bool,
    /// The level's, as they were last seen.
    gates: Vec<Gate>,
    /// Part of a tick that has passed in Edit mode.
    owed: f64,
}

impl Clock {
    /// A gate that has been changed is as it starts, and any other stays as it was left.
    pub fn keep_up(&mut self, level: &Level) {
        if self.gates == level.gates {
            return;
        }
        let is_open = |gate: &Gate| match (0..=u8::MAX).zip(&self.gates).find(|old| old.1 == gate) {
            Some((id, _)) => self.state.is_open(GateId(id)),
            None => gate.open,
        };
        let open = (0..=u8::MAX).zip(&level.gates).filter(|(_, gate)| is_open(gate));
        self.state.open = open.map(|(id, _)| GateId(id)).collect();
        self.gates.clone_from(&level.gates);
    }

    /// Puts the level back as it starts.
    pub fn reset(&mut self, level: &Level) {
        *self = Self { runs_in_edit: self.runs_in_edit, ..Self::default() };
        self.keep_up(level);
    }

    /// Lets `ticks` pass in Edit mode.
    pub fn idle(&mut self, ticks: f64) {
        self.owed += if self.runs_in_edit { ticks } else { 0.0 };
        self.state.move_to(self.state.clock() + self.owed as u64);
        self.owed = self.owed.fract();
    }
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
