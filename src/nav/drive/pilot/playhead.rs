//! How far along its course a body is. Each kind of segment has its own way to begin, to keep time and to end.

use super::cache::PilotGraph;
use super::cling::Cling;
use super::course::{Course, Foothold, STILL, SegmentKind};
use super::steering::Steering;
use crate::sim::{Input, Side, Stance};

/// How long a press may take to get a body off its node, and a jump may wait for its foothold, in seconds.
pub(super) const PRESS_PATIENCE: f64 = 0.15;

/// How long a climb may get nowhere before the rest of the edge is played regardless, in seconds.
const CLIMB_PATIENCE: f64 = 0.25;

/// A body that goes toward a wall at less than this share of its top speed has been stopped by it.
const STOPPED: f64 = 0.1;

#[derive(Clone, Copy, Debug)]
pub(super) struct Playhead {
    /// The step to play next. It is negative while a late jump winds up.
    pub tick: isize,
    /// Whether the body has been seen to leave its node.
    pub has_left: bool,
    pub cling: Cling,
    /// For how many ticks the next step has been put off.
    waited: u32,
}

impl Playhead {
    pub fn new(course: &Course, has_left: bool) -> Self {
        Self { tick: -isize::from(course.take_off.wind_up), has_left, cling: Cling::default(), waited: 0 }
    }

    /// A fall is timed from when the body is seen to leave, but no press is skipped.
    pub fn leave_ground(&mut self, graph: &PilotGraph, course: &Course) {
        self.has_left = true;
        if let Some(ticks) = course.walk_off {
            let now = ticks + isize::from(graph.profile().late_ticks);
            self.tick = (self.tick..now).find(|&tick| course.at(tick).presses).unwrap_or(self.tick.max(now));
        }
    }

    /// Moves past the steps that the body has already made. Returns the buttons to hold if it is not yet where the next
    /// step begins.
    #[inline]
    pub fn keep_time(&mut self, body: &Steering) -> Option<Input> {
        let Steering { graph, observed, course, .. } = *body;
        if course.segment(self.tick).kind == SegmentKind::Cling
            && let Some(input) = self.cling.buttons(graph, observed, course, &mut self.tick)
        {
            return Some(input);
        }
        let body = &Steering { tick: self.tick, ..*body };
        let waiting = match course.walk_off.filter(|_| !self.has_left) {
            Some(ticks) => self.run_off(body, ticks),
            None if (1..course.len()).contains(&self.tick) => self
                .await_take_off(body)
                .or_else(|| self.begin_segment(body))
                .or_else(|| self.finish_step(body)),
            None => None,
        };
        self.waited = if waiting.is_some() { self.waited + 1 } else { 0 };
        while waiting.is_none() && (1..course.len() - 1).contains(&self.tick) && self.has_passed(body) {
            self.tick += 1;
        }
        waiting
    }

    /// Keeps running while the body is behind a path that leaves its node on foot after `ticks`.
    fn run_off(&self, body: &Steering, ticks: isize) -> Option<Input> {
        let Steering { graph, observed, course, .. } = *body;
        let gait = graph.terrain.gait();
        let side = course.at(ticks - 1).input.side().or(Side::of(course.start_step))?;
        let begins = if self.tick == 0 { course.start.x } else { course.at(self.tick - 1).feet.x };
        let is_behind = (begins - observed.pace.x) * side.sign() > gait.stride() / 2.0;
        let is_overdue =
            self.tick - isize::from(graph.profile().late_ticks) >= ticks && !course.at(self.tick).presses;
        let speed = course.take_off.speed.max(course.leaving_speed);
        let pushes = observed.pace.speed * side.sign() < speed || speed >= gait.top_speed;
        (is_behind || is_overdue).then(|| Input::toward(pushes.then_some(side)))
    }

    /// Holds a first jump that should have shown by now. Some games heed Jump only on some ticks.
    #[inline]
    fn await_take_off(&self, body: &Steering) -> Option<Input> {
        let Steering { graph, observed, course, .. } = *body;
        let is_overdue = !self.has_left
            && course.first_kind == SegmentKind::Jump(Foothold::Ground)
            && self.tick > isize::from(graph.profile().late_ticks)
            && observed.fall_speed >= 0.0
            && observed.moved.y * graph.world().down() >= 0.0;
        is_overdue.then(|| course.at(0).input)
    }

    /// Waits a little for what the next segment starts from, if the next step is its first.
    #[inline]
    fn begin_segment(&self, body: &Steering) -> Option<Input> {
        let Steering { graph, observed, course, .. } = *body;
        let (segment, last) = (course.segment(self.tick), course.at(self.tick - 1));
        // A jump that winds up has been pressed already.
        let may_wait = segment.first == self.tick
            && f64::from(self.waited) < graph.cache.handling.ticks(PRESS_PATIENCE)
            && graph.profile().late_jump_ticks == 0;
        let held = last.input.with(Input::JUMP | Input::DASH, false);
        match segment.kind {
            _ if !may_wait => None,
            SegmentKind::Jump(Foothold::Ground) => (!observed.stands).then_some(held),
            SegmentKind::Jump(Foothold::Wall(side)) => {
                (!self.touches_wall(body, side)).then(|| Input::toward(Some(side)))
            }
            // A game's spring may need more than a touch, so the body goes on the way that it came.
            SegmentKind::Spring => {
                let is_thrown_up = course.at(self.tick).moved.y * graph.world().down() < 0.0;
                (is_thrown_up && observed.fall_speed >= 0.0).then(|| held.turned(Side::of(last.moved.x)))
            }
            _ => None,
        }
    }

    /// Waits for the body to make the last step, in a segment that is timed by height.
    #[inline]
    fn finish_step(&self, body: &Steering) -> Option<Input> {
        let Steering { graph, observed, course, .. } = *body;
        let (last, handling) = (course.at(self.tick - 1), &graph.cache.handling);
        let held = last.input.with(Input::JUMP | Input::DASH, false);
        let to_go = || (last.feet.y - observed.height_ahead(graph)) * last.moved.y.signum();
        match course.segment(self.tick - 1).kind {
            SegmentKind::Ladder if last.moved.y.abs() >= STILL => {
                let is_moving = observed.moved.y * last.moved.y > 0.0;
                let is_behind = to_go() > last.moved.y.abs() / 2.0
                    && (is_moving || f64::from(self.waited) < handling.ticks(CLIMB_PATIENCE));
                is_behind.then(|| held.turned(body.toward_ladder()))
            }
            // A fall is timed by its height, so that a turn under a ledge comes where it should.
            kind if kind.is_airborne()
                && course.last_press < self.tick
                && self.tick <= course.last_change =>
            {
                let both_fall = last.moved.y * graph.world().down() > 0.0
                    && !last.stands
                    && observed.fall_speed > 0.0
                    && observed.stance == Stance::Air;
                (both_fall && to_go() > last.moved.y.abs().max(handling.hover))
                    .then(|| held.turned(body.direction()))
            }
            _ => None,
        }
    }

    /// Whether the body is already past the next step, in a segment that is timed by height.
    #[inline]
    fn has_passed(&self, body: &Steering) -> bool {
        let Steering { graph, observed, course, .. } = *body;
        let (step, segment) = (course.at(self.tick), course.segment(self.tick));
        let past = (observed.height_ahead(graph) - step.feet.y) * step.moved.y.signum();
        if segment.kind == SegmentKind::Ladder {
            return observed.moved.y * step.moved.y > 0.0 && past >= 0.0;
        }
        // A game's fall may start sooner than the path's, and an air jump that kept its time would then start too low.
        // Other presses keep their time.
        let leads_to_air_jump = || {
            course.segment(segment.end).kind == SegmentKind::Jump(Foothold::Air)
                && segment.end > self.tick + isize::from(observed.is_pressing)
                && !step.presses
        };
        segment.kind.is_airborne()
            && observed.fall_speed > 0.0
            && step.moved.y * graph.world().down() > 0.0
            && !step.stands
            && past >= graph.cache.handling.hover
            && (self.tick > course.last_press || (segment.end < course.len() && leads_to_air_jump()))
    }

    /// Our physics jumps off a wall from a pixel away, but a game's may need a touch.
    fn touches_wall(&self, body: &Steering, side: Side) -> bool {
        let Steering { graph, observed, course, .. } = *body;
        let (handling, wall) = (&graph.cache.handling, course.at(self.tick - 1).feet.x);
        let has_stopped =
            observed.velocity.x * side.sign() < STOPPED * handling.gait.top_speed || observed.moved.x == 0.0;
        let will_be_pressed_in = (observed.pace.x - wall) * side.sign() > handling.hover;
        will_be_pressed_in || (has_stopped && (wall - observed.feet.x) * side.sign() < handling.hover)
    }
}
