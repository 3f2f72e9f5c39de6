//! Tells when a pilot gets nowhere, whatever it is doing.

use super::handling::Handling;
use super::seen::Observation;
use crate::nav::graph::{EdgeId, Place};
use crate::sim::{Pace, Side, Vec2};

/// A body is blocked once it has pushed for this many seconds, and should have gone this many times its radius.
const PUSH: (f64, f64) = (0.15, 4.0);

/// What a pilot is trying to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Objective {
    pub task: Task,
    /// Getting nearer to this is progress.
    pub place: Place,
    /// For how many ticks there may be none.
    pub patience: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    /// It walks to the end of its route.
    Stand,
    /// It walks to this edge, and lines up.
    TakeOff(EdgeId),
    /// It waits for this edge, plays it, or is carried along it.
    Take(EdgeId),
    /// It gets back onto a node.
    Recover,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Watchdog {
    /// Where the feet last were when they made progress.
    mark: Option<Vec2>,
    /// How many ticks ago that was.
    pub idle: u32,
    push: Option<Push>,
}

/// A direction that is being held on the ground.
#[derive(Clone, Copy, Debug)]
struct Push {
    side: Side,
    /// The column where the body last moved, and where it should be by now.
    from: f64,
    expected: Pace,
    /// The speed that the game gave a tick ago, in px/s.
    speed: f64,
    ticks: u32,
}

impl Watchdog {
    /// Whether the patience of `objective` has run out. `feet` are as its node is drawn.
    #[inline]
    pub fn is_overdue(&mut self, handling: &Handling, objective: &Objective, feet: Vec2) -> bool {
        let apart = |point: Vec2| {
            (point.x - objective.place.position.x).abs() + (point.y - objective.place.position.y).abs()
        };
        if self.mark.is_none_or(|mark| apart(feet) + handling.radius < apart(mark)) {
            (self.mark, self.idle) = (Some(feet), 0);
        }
        self.idle = self.idle.saturating_add(1);
        f64::from(self.idle) > objective.patience
    }

    /// If holding `side` does not move the body, for how many ticks it has been so.
    #[inline]
    pub fn blocked_for(
        &mut self,
        handling: &Handling,
        observed: &Observation,
        side: Option<Side>,
    ) -> Option<u32> {
        let Some(side) = side else {
            self.push = None;
            return None;
        };
        let (x, speed) = (observed.feet.x, observed.velocity.x);
        let fresh = Push { side, from: x, expected: Pace { x, speed }, speed, ticks: 0 };
        let push =
            self.push.take().filter(|push| push.side == side && (x - push.from).abs() <= handling.radius);
        let push = self.push.insert(push.unwrap_or(fresh));
        push.expected = handling.gait.next(push.expected, Some(side));
        push.expected.x += handling.belt * handling.dt;
        push.ticks += 1;
        // The ground may be more slippery than the level says.
        let gains_speed = (speed - std::mem::replace(&mut push.speed, speed)) * side.sign() > 0.0;
        let is_blocked = !gains_speed
            && f64::from(push.ticks) > handling.ticks(PUSH.0)
            && (push.expected.x - x) * side.sign() > PUSH.1 * handling.radius;
        is_blocked.then_some(push.ticks)
    }

    pub fn stop_pushing(&mut self) {
        self.push = None;
    }
}
