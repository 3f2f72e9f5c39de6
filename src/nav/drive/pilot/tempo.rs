//! How many of the level's ticks a call to a pilot stands for.

use super::cache::PilotGraph;
use super::seen::Seen;
use crate::sim::{Input, Stance};

/// A run is steady once this many calls have shown the same step, to within this share.
const STEADY: u8 = 5;
const SAME: f64 = 0.05;

/// Speeds that are within this share of each other are about the same.
const ABOUT: f64 = 0.15;

/// A slope, a belt or whole pixels also change a run, so it shows another step only outside these numbers of ticks.
const USUAL: [f64; 2] = [0.6, 1.6];

/// A flight shows the step to within this share.
const EXACT: f64 = 0.03;

/// The most ticks that one call stands for. After a longer hitch a body is where it is.
const MOST_TICKS: f64 = 6.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tempo {
    /// The time step that the game has told, in seconds.
    pub told: Option<f64>,
    /// Or else the one that a steady run or a flight has shown, in ticks, if that is not the usual.
    guessed: Option<f64>,
    /// How many ticks the game is ahead of the pilot.
    due: f64,
    /// The `x` of the feet at the last call, the step that led there, and for how many calls that has been the same.
    run: (f64, f64, u8),
    flight: Flight,
    /// The buttons that the last call returned.
    pub held: Input,
}

/// The body at the last call, if it was in the air.
#[derive(Clone, Copy, Debug, Default)]
struct Flight {
    /// The `y` of its feet and of its velocity, and how far down it had just moved.
    y: f64,
    speed: f64,
    drop: f64,
    /// The step that those have shown, in seconds, and for how many calls that has been the same.
    seconds: f64,
    calls: u8,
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

    /// Takes the step from a flight. However a game integrates, each call moves the body further than the last by the
    /// speed that it has gained, times the step.
    #[inline]
    pub fn watch_flight(&mut self, graph: &PilotGraph, seen: Seen) {
        if self.told.is_some() || seen.stance != Stance::Air {
            self.flight.calls = 0;
            return;
        }
        let (last, handling) = (self.flight, &graph.cache.handling);
        let (y, speed, drop) = (seen.position.y, seen.velocity.y, seen.position.y - last.y);
        let seconds = (drop - last.drop) / (speed - last.speed);
        let is_same = (seconds / last.seconds - 1.0).abs() <= EXACT / 2.0;
        let calls = if is_same { last.calls.saturating_add(1) } else { 0 };
        self.flight = Flight { y, speed, drop, seconds, calls };
        // A velocity in another unit would show another step too.
        let is_in_pixels = (seen.velocity.x.abs() / handling.gait.top_speed - 1.0).abs() <= EXACT;
        if calls >= STEADY && is_in_pixels && seconds > 0.0 {
            self.guessed = Some(seconds / handling.dt).filter(|ticks| (ticks - 1.0).abs() > EXACT);
        }
    }

    /// Compares a steady run with the velocity that is told, and with the profile. Returns whether that velocity is in
    /// doubt, if this call shows.
    #[inline]
    pub fn watch_run(&mut self, graph: &PilotGraph, seen: Seen) -> Option<bool> {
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
        if is_about_one(speed) && !self.guessed.is_some_and(|ticks| is_about_one(strides / speed / ticks)) {
            self.guessed = Some(strides / speed).filter(|ticks| !(USUAL[0]..USUAL[1]).contains(ticks));
        }
        is_about_one(strides).then(|| !(1.0 - 2.0 * ABOUT..1.0 + 2.0 * ABOUT).contains(&speed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nav::{Terrain, build_graph};
    use crate::sim::{Profile, World};

    /// How many ticks 100 calls stand for, after a running jump in steps of this many `ticks`. A step moves the body by its
    /// speed before it, and this `share` of what it gains. `tell` gives the `y` and the velocity that a pilot sees.
    fn ticks_after_a_jump(ticks: f64, share: f64, tell: fn(f64, [f64; 2]) -> (f64, [f64; 2])) -> u32 {
        let world = World::new(&[], &[], &Profile::default(), 60);
        let graph = build_graph(Terrain::of(world).into(), Vec::new());
        let (graph, mut tempo, seconds) = (&PilotGraph::new(&graph), Tempo::default(), ticks / 60.0);
        let (mut y, mut speed) = (300.0, -400.0);
        for _ in 0..12 {
            let gain = 1100.0 * seconds;
            (y, speed) = (y + (speed + share * gain) * seconds, speed + gain);
            let (y, [across, down]) = tell(y, [150.0, speed]);
            tempo.watch_flight(graph, Seen::new((0.0, y), (across, down), Stance::Air));
        }
        (0..100).map(|_| tempo.ticks(graph)).sum()
    }

    #[test]
    fn a_flight_shows_the_step_however_it_is_integrated() {
        for (ticks, expected) in [(0.8, 80), (1.0, 100), (1.2, 120)] {
            for share in [0.0, 0.5, 1.0] {
                assert_eq!(ticks_after_a_jump(ticks, share, |y, velocity| (y, velocity)), expected);
            }
        }
    }

    #[test]
    fn neither_whole_pixels_nor_another_unit_is_taken_for_another_step() {
        assert_eq!(ticks_after_a_jump(1.0, 1.0, |y, velocity| (y.floor(), velocity)), 100);
        assert_eq!(ticks_after_a_jump(1.0, 1.0, |y, velocity| (y, velocity.map(|it| it * 1.2))), 100);
    }
}
