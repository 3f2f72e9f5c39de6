//! Notices a flyer that gets no nearer to its target, whatever the cause.

use serde::{Deserialize, Serialize};

use super::steering::FlightState;

/// It is stuck after this many seconds without getting nearer, and the time that it takes to turn round twice.
const PATIENCE: f64 = 10.0;
/// Until then it searches for a fresh path every this many seconds.
const STALL: f64 = 1.5;
/// If its path grows by this many seconds of flight, it has been moved or goes another way, and starts afresh.
const SETBACK: f64 = 3.0;
/// A passage counts for this many seconds, however long it had to wait.
const PASSAGE: f64 = 1.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Headway {
    /// The least that it has had left to go, in px.
    least: Option<f64>,
    /// How long it has tried since then, in seconds.
    seconds: f64,
}

impl Headway {
    /// Notes a tick in which it tries to get on, with `to_go` px of its path left. It returns true now and then while
    /// it gets no nearer, when a fresh path is worth a try.
    pub fn note(&mut self, flight: &FlightState, to_go: f64) -> bool {
        let before = (self.seconds / STALL).floor();
        let same = |least: f64| least - flight.radius()..=least + SETBACK * flight.wings.top_speed;
        if self.least.is_some_and(|least| same(least).contains(&to_go)) {
            self.seconds += flight.wings.dt;
        } else {
            *self = Self { least: Some(to_go), seconds: 0.0 };
        }
        (self.seconds / STALL).floor() > before
    }

    pub fn note_passage(&mut self) {
        self.seconds += PASSAGE;
    }

    pub fn has_ceased(&self, flight: &FlightState) -> bool {
        self.seconds > PATIENCE + 4.0 * flight.wings.top_speed / flight.world.profile().air_accel
    }
}
