//! How a body at rest gets into an edge.

use crate::sim::{Gait, Pace, Side};

/// How a body at rest gets up to an edge's start speed: it holds a direction, then lets go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RunUp {
    pub side: Side,
    pub hold: u32,
    pub coast: u32,
    /// The distance and speed after holding, counted toward `side`.
    pub held: Pace,
    /// The body's distance and speed after it has let go.
    pub end: Pace,
}

impl RunUp {
    pub fn new(gait: &Gait, side: Side, hold: u32, coast: u32) -> Self {
        let gait = gait.facing(side);
        let held = (0..hold).fold(Pace::REST, |pace, _| gait.next(pace, Some(Side::Right)));
        Self { side, hold, coast, held, end: (0..coast).fold(held, |pace, _| gait.next(pace, None)) }
    }

    /// Where to rest in order to take off at `x`.
    pub fn rest_for(&self, x: f64) -> f64 {
        x - self.side.sign() * self.end.x
    }

    /// The ticks that it takes beyond covering the same ground at top speed, rounded up.
    pub fn ticks_lost(&self, gait: &Gait) -> f64 {
        (f64::from(self.hold + self.coast) - self.end.x / gait.stride_toward(self.side) - 1e-9)
            .ceil()
            .max(0.0)
    }
}

/// How to take an edge from rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TakeOffWindow {
    pub run_up: RunUp,
    /// The `x` of a take-off that is proven to work after that run-up.
    pub aim: f64,
    /// The leftmost and rightmost take-off that sampling found to work.
    pub ends: [f64; 2],
}

impl TakeOffWindow {
    pub fn width(&self) -> f64 {
        self.ends[1] - self.ends[0]
    }

    /// Whether a follower can be sure to stop somewhere that leads into the window.
    pub fn is_hittable(&self, gait: &Gait) -> bool {
        self.width() >= 1.02 * gait.nudge().max(gait.drift())
    }
}
