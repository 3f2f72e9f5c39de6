//! Left and Right on an edge: toward the path, and at the last toward safe ground.

use super::cache::PilotGraph;
use super::course::{Course, Foothold, STILL, SegmentKind, Step};
use super::handling::DASH;
use super::seen::Observation;
use crate::nav::graph::Edge;
use crate::sim::{Gait, Pace, Side, Stance, Vec2};

/// A body may stray from the path by this many strides before it is steered back, or by an eighth of its width.
const SLACK: f64 = 0.6;

/// How many ticks up a ladder the path is read, to find the line that it drifts to.
const LADDER_TICKS: isize = 32;

/// A body that is about to play the step `tick` of `course`.
#[derive(Clone, Copy)]
pub(super) struct Steering<'a> {
    pub graph: &'a PilotGraph<'a>,
    pub observed: &'a Observation<'a>,
    pub course: &'a Course,
    pub tick: isize,
    /// How far to the right of the path it took off, in px.
    pub offset: f64,
    pub has_left: bool,
    /// Where the landing node will be when the body gets there, from where it is drawn.
    pub landing: Vec2,
    pub onward: Option<Onward>,
}

/// Where a body wants to be on the node that it lands on.
#[derive(Clone, Copy, Debug)]
pub(super) enum Onward {
    /// It stops or turns round at this column.
    StopsAt(f64),
    /// It runs on, and takes off again at this column.
    RunsTo(f64),
}

impl Onward {
    /// After `edge`, on the way to `next`, or else to the column `end`.
    pub fn new(edge: &Edge, next: Option<&Edge>, end: Option<f64>) -> Option<Self> {
        let Some(next) = next else { return end.map(Self::StopsAt) };
        let (window, way) = (&next.take_off_window, edge.to.position.x - edge.from.position.x);
        let runs_on = next.start_speed * way > 0.0;
        Some(if runs_on {
            Self::RunsTo(window.aim)
        } else {
            Self::StopsAt(window.run_up.rest_for(window.aim))
        })
    }
}

impl Steering<'_> {
    #[inline]
    pub fn direction(&self) -> Option<Side> {
        let Self { graph, observed, course, tick, .. } = *self;
        let (handling, profile, step) = (&graph.cache.handling, graph.profile(), course.at(tick));
        let segment = course.segment(tick);
        if segment.kind == SegmentKind::Ladder && tick > 0 {
            return self.toward_ladder();
        }
        let is_dashing = segment.kind == SegmentKind::Dash
            || (profile.dash_speed > 0.0 && observed.velocity.x.abs() > DASH * handling.gait.top_speed);
        let pushes_off = segment.first == tick && segment.kind == SegmentKind::Jump(Foothold::Ground);
        // Some games jump off a wall only while the body is pushed against it.
        if let (SegmentKind::Jump(Foothold::Wall(side)), true) = (segment.kind, segment.first == tick) {
            return step.input.side().or(Some(side).filter(|_| profile.wall_jump_ticks > 0));
        }
        // These take their direction from the buttons, or cannot be steered.
        if tick == 0
            || is_dashing
            || pushes_off
            || course.at(tick - 1).hold.is_some()
            || observed.stance == Stance::Ladder
        {
            return step.input.side();
        }
        let height = (course.end.y + self.landing.y - observed.feet.y) * graph.world().down();
        if !(tick > course.last_change
            && self.has_left
            && observed.fall_speed > 0.0
            && height <= handling.rise)
        {
            return self.toward_path();
        }
        let seconds = profile.seconds_to_fall(observed.fall_speed, height.max(0.0)).unwrap_or(0.0);
        let seconds = (seconds - f64::from(profile.late_ticks) * handling.dt).max(0.0);
        let pace = Pace { x: observed.pace.x - self.landing.x, ..observed.pace };
        let Some(side) = graph.cache.handling_on(course.to).steer_onto(&course.landing, pace, seconds) else {
            return self.brake_for_what_follows(pace, seconds).or(step.input.side());
        };
        // A body that stops at once is corrected by half as much if it lets go.
        let is_enough_to_let_go = observed.pace.speed * side.sign() < 0.0
            && handling.gait.next_air_speed(observed.pace.speed, None) == 0.0;
        (!is_enough_to_let_go || handling.look_ahead > 0.0).then_some(side)
    }

    /// The direction that keeps a body from going too far, once it is safely over its node. It lands in `seconds`.
    #[inline]
    fn brake_for_what_follows(&self, pace: Pace, seconds: f64) -> Option<Side> {
        let handling = self.graph.cache.handling_on(self.course.to);
        let [left, right] = self.course.landing.good;
        let side = Side::of(pace.speed).filter(|_| (left..=right).contains(&pace.x))?;
        let landing = Pace { x: pace.x + pace.speed * seconds, ..pace };
        let beyond = match self.onward? {
            Onward::StopsAt(column) => handling.braking_point(landing) - column,
            Onward::RunsTo(column) => landing.x - column,
        };
        let goes_on = || handling.gait.next_air_speed(pace.speed, Some(side.opposite())) * side.sign() > 0.0;
        (beyond * side.sign() > handling.radius && goes_on()).then(|| side.opposite())
    }

    /// The path's own direction if the body is near enough to it, or else the mildest that leads back.
    #[inline]
    fn toward_path(&self) -> Option<Side> {
        let Self { graph, observed, course, tick, .. } = *self;
        let (handling, step, last) = (&graph.cache.handling, course.at(tick), course.at(tick - 1));
        if step.input.side().is_some() && (last.moved.x.abs() < STILL || step.moved.x.abs() < STILL) {
            // The path is pressed against a wall.
            return step.input.side();
        }
        let offset = if tick < course.first_contact { self.offset } else { 0.0 };
        // Once the path has nothing more to go round, and is above its node, being nearer to safe ground is no error.
        let is_above = (course.end.y + self.landing.y - last.feet.y) * graph.world().down() > 0.0;
        let safer = if tick > course.last_change && is_above {
            let [left, right] = course.landing.good;
            let end = course.last_column - self.landing.x;
            end.clamp(left, right) - end
        } else {
            offset
        };
        let slack = (handling.inset / 4.0).max(SLACK * handling.gait.stride());
        let excess = |pace: Pace, path: &Step| {
            let error =
                pace.x - path.feet.x + handling.look_ahead * (pace.speed * handling.dt - path.moved.x);
            error - error.clamp(offset.min(safer) - slack, offset.max(safer) + slack)
        };
        let Some(back) = Side::of(-excess(observed.pace, last)) else { return step.input.side() };
        let after = |held| {
            let next = if self.has_left { Gait::next_in_air } else { Gait::next };
            excess(next(&handling.gait, observed.pace, held), step).abs()
        };
        // Braking before a brink would leave it short of speed in the air.
        let runs_off =
            !self.has_left && course.walk_off.is_some() && step.input.side() == Some(back.opposite());
        let choices = [step.input.side(), None, Some(back).filter(|_| !runs_off)];
        choices.into_iter().min_by(|&a, &b| after(a).total_cmp(&after(b))).flatten()
    }

    /// The direction to hold while the path climbs: the path's own, or toward the ladder if the body has not got hold
    /// of it or is caught.
    pub fn toward_ladder(&self) -> Option<Side> {
        let Self { graph, observed, course, tick, .. } = *self;
        let (handling, speed, step) = (&graph.cache.handling, graph.profile().climb_speed, course.at(tick));
        let ahead = (course.segment(tick).end - 1).min(tick + LADDER_TICKS - 1);
        let off =
            course.at(if course.segment(tick).kind == SegmentKind::Ladder { ahead } else { tick }).feet.x
                - observed.pace.x
                - observed.pace.speed * handling.dt * handling.look_ahead;
        // A game may not say when its body holds a ladder.
        let holds =
            observed.stance == Stance::Ladder || (observed.fall_speed.abs() - speed).abs() < speed / 4.0;
        let is_climbing = holds && observed.moved.y != 0.0;
        step.input.side().or(Side::of(off).filter(|_| !is_climbing && off.abs() > handling.radius))
    }
}
