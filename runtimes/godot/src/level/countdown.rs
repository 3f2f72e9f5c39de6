//! What starts the countdown of a game's switch. No mark says that, so it is learned from what the gate does.

use std::collections::{BTreeMap, BTreeSet};

use godot::prelude::InstanceId;

/// A body that passes a switch counts as pulling it for this long, in seconds. That is about what a pressure plate gives it.
const PASSING: f64 = 0.25;

#[derive(Clone, Copy, Default, PartialEq)]
enum StartsOn {
    /// Whenever a body enters, as with a timer that is started on `body_entered`.
    #[default]
    Entry,
    /// Only when a body enters while the gate is shut, as with a script that awaits a timer.
    Opening,
    /// When the last body leaves, as with a pressure plate.
    Leaving,
}

#[derive(Default)]
pub(super) struct Countdown {
    starts_on: StartsOn,
    stays: BTreeMap<InstanceId, Stay>,
    /// Whether a body has entered since the gate last opened.
    was_reentered: bool,
}

/// A body's time at a switch.
#[derive(Clone, Copy)]
pub(super) struct Stay {
    /// The clock at which the body entered.
    pub since: u64,
    /// Whether the game took that for a pull.
    pub counts: bool,
    /// Whether the gate was open then, and the body has not set out to pull again since that shut.
    found_it_open: bool,
}

impl Countdown {
    /// Takes up the `bodies` that are at the switch on this tick, with whether its gate `is_open`.
    pub fn watch(&mut self, bodies: &BTreeSet<InstanceId>, clock: u64, is_open: bool) {
        self.stays.retain(|body, _| bodies.contains(body));
        bodies.iter().for_each(|&body| self.enter(body, clock, is_open));
    }

    /// An agent has come to the middle of the switch. A slow one has been in its area for a while by then, and a gate that is
    /// still shut may be waiting for this. A gate that has shut meanwhile is not, since the body's entry is in the past.
    pub fn touch(&mut self, body: InstanceId, clock: u64, is_open: bool) {
        if !is_open && !self.has_come_too_soon(body) {
            self.stays.remove(&body);
        }
        self.enter(body, clock, is_open);
    }

    fn enter(&mut self, body: InstanceId, clock: u64, is_open: bool) {
        if !self.stays.contains_key(&body) {
            let counts = !(is_open && self.starts_on == StartsOn::Opening);
            self.stays.insert(body, Stay { since: clock, counts, found_it_open: is_open });
            self.was_reentered |= is_open;
        }
    }

    pub fn stay_of(&self, body: InstanceId) -> Option<Stay> {
        self.stays.get(&body).copied()
    }

    /// Whether `body` entered while the gate was open, and got nothing by that.
    pub fn has_come_too_soon(&self, body: InstanceId) -> bool {
        self.stay_of(body).is_some_and(|stay| stay.found_it_open && !stay.counts)
    }

    /// The `body` sets out to make up for having come too soon. It gets one try, since it may have no room to step off.
    pub fn note_another_try(&mut self, body: InstanceId) {
        self.stays.entry(body).and_modify(|stay| stay.found_it_open = false);
    }

    pub fn is_occupied(&self) -> bool {
        !self.stays.is_empty()
    }

    /// Whether a pull does nothing until the gate has shut.
    pub fn needs_a_shut_gate(&self) -> bool {
        self.starts_on == StartsOn::Opening
    }

    /// Whether there are bodies at the switch, and the countdown runs on all the same.
    pub fn runs_on(&self, clock: u64, tick_rate: u32) -> bool {
        let passing = (PASSING * f64::from(tick_rate)) as u64;
        let is_pulling = |stay: &Stay| stay.counts && clock <= stay.since + passing;
        self.starts_on != StartsOn::Leaving && self.is_occupied() && !self.stays.values().any(is_pulling)
    }

    /// The gate has stayed open beyond its time, with a body at the switch.
    pub fn note_held_open(&mut self) {
        self.starts_on = StartsOn::Leaving;
    }

    /// The gate has shut, and `is_early` if its countdown was thought to have a good while yet to run.
    pub fn note_shut(&mut self, is_early: bool) {
        self.stays.values_mut().for_each(|stay| stay.counts &= !stay.found_it_open);
        let was_reentered = std::mem::take(&mut self.was_reentered);
        self.starts_on = match self.starts_on {
            StartsOn::Leaving if is_early => StartsOn::Entry,
            StartsOn::Entry if is_early && was_reentered => StartsOn::Opening,
            other => other,
        };
    }
}
