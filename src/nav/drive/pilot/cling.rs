//! A pilot on the part of an edge that holds a wall, a ceiling or a ledge. It keeps time by how far the body has got.

use super::cache::PilotGraph;
use super::course::{Course, STILL, Step};
use super::seen::Observation;
use crate::sim::{Input, Stance};

/// How long a body may get nowhere before the edge is missed, in seconds.
const PATIENCE: f64 = 0.6;

/// How long it waits to see the body take hold, in seconds. A game may not say when it does.
const GRASP: f64 = 0.2;
/// For how many ticks past a corner the buttons that took the path round it are kept. The next ones might take a
/// body that is not quite round back again.
const CORNER_TICKS: isize = 4;

/// How many ticks before the path takes hold of a ceiling Up is pressed, since a body may get there sooner.
const EAGER_TICKS: isize = 6;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cling {
    /// For how many ticks the body has not moved or taken hold, where the path does.
    stalled: u32,
}

impl Cling {
    /// Moves `tick` past the steps that the body has made, and returns the buttons of the next. None once the path
    /// has let go.
    pub fn buttons(
        &mut self,
        graph: &PilotGraph,
        observed: &Observation,
        course: &Course,
        tick: &mut isize,
    ) -> Option<Input> {
        let (handling, late) = (&graph.cache.handling, graph.profile().late_ticks);
        let is_still = observed.moved.x.abs() + observed.moved.y.abs() < STILL;
        let feet = observed.feet + observed.moved * f64::from(late);
        let has_made = |step: &Step| {
            let is_past = (feet - step.feet).dot(step.moved) >= -step.moved.dot(step.moved) / 2.0;
            // A game's body stops in a corner a little sooner or later than ours.
            is_past
                || (is_still
                    && self.stalled > u32::from(late)
                    && feet.distance(step.feet) <= 2.0 * handling.hover)
        };
        while goes_by_place(course, *tick) && has_made(course.at(*tick)) {
            *tick += 1;
        }
        let step = course.at(*tick);
        step.hold?;
        if !goes_by_place(course, *tick) {
            let takes_hold = *tick > 0 && course.at(*tick - 1).hold.is_none();
            if takes_hold
                && observed.stance != Stance::Ladder
                && f64::from(self.stalled) < handling.ticks(GRASP)
            {
                self.stalled += 1;
                return Some(keep_rising(observed, step.input));
            }
            self.stalled = 0;
            *tick += 1;
            return Some(keep_rising(observed, step.input));
        }
        self.stalled = if is_still { self.stalled + 1 } else { 0 };
        let corner = (*tick - CORNER_TICKS - isize::from(late)..=*tick)
            .rfind(|&at| course.at(at - 1).hold != step.hold);
        let turned =
            corner.filter(|&at| course.at(at - 1).hold.is_some() && course.at(*tick + 1).hold == step.hold);
        Some(keep_rising(observed, turned.map_or(step.input, |at| round_corner(course, at))))
    }

    /// Whether a body that should be making the step `tick` is stuck, or has fallen off.
    pub fn has_missed(
        &self,
        graph: &PilotGraph,
        observed: &Observation,
        course: &Course,
        tick: isize,
    ) -> bool {
        let handling = &graph.cache.handling;
        f64::from(self.stalled) > handling.ticks(PATIENCE)
            || observed.feet.distance(course.at(tick).feet)
                > handling.rise + handling.range / 2.0 + handling.size
    }
}

/// Whether the step `tick` is a move along something that was held already. Any other takes one tick.
fn goes_by_place(course: &Course, tick: isize) -> bool {
    let step = course.at(tick);
    let moves = step.moved.x.abs() + step.moved.y.abs() >= STILL;
    tick > 0 && tick < course.len() && moves && step.hold.is_some() && course.at(tick - 1).hold.is_some()
}

/// The buttons that work on both sides of the corner which the step `tick` turns.
fn round_corner(course: &Course, tick: isize) -> Input {
    let (before, after) = (course.at(tick - 1), course.at(tick));
    let (wall, ceiling) = if after.hold == Some(Stance::Ceiling) { (before, after) } else { (after, before) };
    wall.input.turned(ceiling.input.side())
}

/// A jump that has yet to get to its hold is not cut short.
fn keep_rising(observed: &Observation, input: Input) -> Input {
    input.with(
        Input::JUMP,
        observed.stance == Stance::Air
            && observed.fall_speed < 0.0
            && observed.is_pressing
            && input.vertical() <= 0.0,
    )
}

/// Whether the path is about to take hold of a ceiling, from the air.
pub(super) fn nears_ceiling(course: &Course, tick: isize) -> bool {
    let next = (tick..=tick + EAGER_TICKS).find_map(|at| course.at(at).hold);
    next == Some(Stance::Ceiling) && tick > 0 && course.at(tick - 1).hold.is_none()
}
