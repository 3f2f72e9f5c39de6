//! Opening and shutting gates in play.

use super::{GateClock, LevelState};
use crate::sim::{GateId, GateSet, Trigger};

impl LevelState {
    /// Whether the gate is open.
    pub fn is_open(&self, gate: GateId) -> bool {
        self.open.has(gate)
    }

    /// Opens or shuts a gate for good, whatever a switch has done to it. Followers that it concerns route again, and no
    /// others are held up.
    pub fn set_open(&mut self, gate: GateId, open: bool) {
        if self.time().time_left(gate) != if open { u64::MAX } else { 0 } {
            self.change_gate(gate, open, self.clock, None);
        }
    }

    /// In how many ticks the gate shuts by itself, if a switch has opened it for a while.
    pub fn shuts_in(&self, gate: GateId) -> Option<u64> {
        Some(self.time().time_left(gate)).filter(|&ticks| 0 < ticks && ticks < u64::MAX)
    }

    /// The gates that are open for good.
    pub(crate) fn lasting_gates(&self) -> GateSet {
        let timed = self.gate_clocks.iter().filter(|it| it.until.is_some());
        timed.fold(self.open, |open, it| open.with(it.gate, false))
    }

    /// A body touches a switch at `clock`. That never shortens the time for which its gate is open.
    pub(crate) fn throw(&mut self, &Trigger { gate, for_ticks, .. }: &Trigger, clock: u64) {
        let ticks = for_ticks.map(u64::from);
        if self.time_at(clock).time_left(gate) < ticks.unwrap_or(u64::MAX) {
            self.change_gate(gate, true, clock, ticks.map(|ticks| clock + ticks));
        }
    }

    /// A body stands at `clock` on the lift whose own gate is `gate`, and whose run takes `ticks`.
    pub(in crate::sim) fn start_lift(&mut self, gate: GateId, ticks: u64, clock: u64) {
        if self.time_at(clock).time_left(gate) == 0 {
            self.change_gate(gate, true, clock, Some(clock + ticks));
        }
    }

    /// Has that lift where it is when it has run for `run` ticks in all.
    pub(in crate::sim) fn place_lift(&mut self, gate: GateId, ticks: u64, run: u64) {
        let until = Some(self.clock + ticks - run % ticks).filter(|_| !run.is_multiple_of(ticks));
        self.keep(GateClock { gate, ticks: run, since: self.clock, until }, until.is_some());
    }

    pub(super) fn shut_overdue_gates(&mut self) {
        for it in &mut self.gate_clocks {
            if let Some(until) = it.until.filter(|&until| until <= self.clock) {
                *it = GateClock { ticks: it.ticks_at(until, true), since: until, until: None, ..*it };
                self.open = self.open.with(it.gate, false);
            }
        }
    }

    /// Has `gate` open or shut from `clock` on.
    fn change_gate(&mut self, gate: GateId, open: bool, clock: u64, until: Option<u64>) {
        // A lift that runs on keeps its count from the present, so that the tick under way still moves it.
        let since = if self.is_open(gate) { self.clock } else { clock };
        self.keep(GateClock { gate, ticks: self.time_at(since).ticks_open(gate), since, until }, open);
    }

    fn keep(&mut self, changed: GateClock, open: bool) {
        let is_as_it_began = (self.epoch, changed.since, changed.ticks, changed.until) == (0, 0, 0, None);
        match self.gate_clocks.binary_search_by_key(&changed.gate, |it| it.gate) {
            Ok(index) => self.gate_clocks[index] = changed,
            Err(_) if is_as_it_began => {}
            Err(index) => self.gate_clocks.insert(index, changed),
        }
        self.open = self.open.with(changed.gate, open);
    }
}
