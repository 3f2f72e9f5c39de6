//! How many of the level's ticks a call to a pilot stands for.

use super::cache::PilotGraph;
use super::seen::Seen;
use crate::sim::Input;

/// A run is steady once this many calls have shown the same step, to within this share.
const STEADY: u8 = 5;
const SAME: f64 = 0.05;

/// Speeds that are within this share of each other are about the same.
const ABOUT: f64 = 0.15;

/// A game that has not told its time step is taken to have another only if that is outside these numbers of ticks.
const USUAL: [f64; 2] = [0.6, 1.6];

/// The most ticks that one call stands for. After a longer hitch a body is where it is.
const MOST_TICKS: f64 = 6.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tempo {
    /// The time step that the game has told, in seconds.
    pub told: Option<f64>,
    /// Or else the one that a steady run has shown, in ticks, if that is not the usual.
    guessed: Option<f64>,
    /// How many ticks the game is ahead of the pilot.
    due: f64,
    /// The `x` of the feet at the last call, the step that led there, and for how many calls that has been the same.
    run: (f64, f64, u8),
    /// The buttons that the last call returned.
    pub held: Input,
}

impl Tempo {
    /// How many ticks begin with this call.
    #[inline]
    pub fn ticks(&mut self, graph: &PilotGraph) -> u32 {
        let Some(step) = self.told.map(|seconds| seconds / graph.cache.handling.dt).or(self.guessed) else {
            return 1;
        };
        self.due += step.min(MOST_TICKS);
        let ticks = self.due.round().max(0.0);
        self.due -= ticks;
        ticks as u32
    }

    /// Compares a steady run with the velocity that is told, and with the profile. Returns whether that velocity is in
    /// doubt, if this call shows.
    #[inline]
    pub fn watch(&mut self, graph: &PilotGraph, seen: Seen) -> Option<bool> {
        if self.told.is_some() || graph.cache.has_moving_ground {
            return None;
        }
        let (x, last_step, calls) = self.run;
        let (step, side) = (seen.position.x - x, self.held.side());
        let is_same = side.is_some_and(|side| step * side.sign() > 0.0)
            && (step - last_step).abs() <= SAME * step.abs();
        self.run = (seen.position.x, step, if is_same { calls % STEADY + 1 } else { 0 });
        if self.run.2 < STEADY {
            return None;
        }
        let gait = &graph.cache.handling.gait;
        let (strides, speed) = (step.abs() / gait.stride(), seen.velocity.x.abs() / gait.top_speed);
        let is_about_one = |share: f64| (share - 1.0).abs() <= ABOUT;
        if is_about_one(speed) {
            self.guessed = Some(strides / speed).filter(|ticks| !(USUAL[0]..USUAL[1]).contains(ticks));
        }
        is_about_one(strides).then(|| !(1.0 - 2.0 * ABOUT..1.0 + 2.0 * ABOUT).contains(&speed))
    }
}
