//! A pilot on an edge. It plays the edge's presses, keeps time by what it sees, and steers first toward
//! the path and then toward safe ground.

use std::sync::Arc;

use super::course::{Course, Foothold, STILL};
use super::drift::seconds_to_fall;
use super::seen::Sight;
use crate::nav::{Edge, Graph, NodeId};
use crate::sim::{Input, Side, Stance};

/// How long a press may take to get a body off its node, and a jump may wait for its foothold, in seconds.
const PRESS_PATIENCE: f64 = 0.15;

/// How long a climb may get nowhere before the rest of the edge is played regardless, in seconds.
const CLIMB_PATIENCE: f64 = 0.25;

/// An edge is missed when it has taken this many times its own time, and this many seconds besides.
const SLOWEST: f64 = 4.0;
const OVERTIME: f64 = 1.5;

/// A body that walks off a ledge goes at this share of its top speed at least.
const CREEP: f64 = 0.35;

/// How many ticks from the path's own a touch of the ground may come.
const TOUCH_TICKS: isize = 6;

#[derive(Clone, Debug)]
pub(super) struct Flight {
    pub course: Arc<Course>,
    /// The step to play next. It is negative while a late jump winds up.
    tick: isize,
    /// How many ticks the flight has really lasted.
    age: u32,
    /// For how many ticks the next step has been put off.
    waited: u32,
    /// How far to the right of the path it took off, in px.
    offset: f64,
    has_left: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Progress {
    Holding(Input),
    Landed(NodeId),
    Missed,
    /// It is far from the path, which is no fault of the edge.
    Knocked,
}

impl Flight {
    pub fn new(graph: &Graph, edge: &Edge, sight: &Sight) -> Self {
        let course = Course::of(graph, edge);
        let wind_up = if edge.inputs[0].has(Input::JUMP) { graph.profile().late_jump_ticks } else { 0 };
        let take_off = sight.pace.x + course.start_step * f64::from(wind_up);
        let [left, right] = edge.launch.window;
        let offset =
            if course.walk_off.is_some() { 0.0 } else { take_off.clamp(left, right) - course.start.x };
        Self { course, tick: -isize::from(wind_up), age: 0, waited: 0, offset, has_left: false }
    }

    pub fn spare_air_jumps(&self, graph: &Graph) -> u8 {
        graph.profile().air_jumps.saturating_sub(self.course.air_jumps)
    }

    #[inline]
    pub fn advance(&mut self, graph: &Graph, sight: &Sight) -> Progress {
        self.age += 1;
        if !self.has_left && sight.stance != Stance::Ground {
            self.has_left = true;
            if let Some(ticks) = self.course.walk_off {
                self.tick = self.tick.max(ticks as isize + isize::from(graph.profile().late_ticks));
                self.tick = self.tick.min(self.next_press(0));
            }
        }
        self.outcome(graph, sight).unwrap_or_else(|| Progress::Holding(self.buttons(graph, sight)))
    }

    /// The first tick from `tick` on that presses Jump or Dash.
    fn next_press(&self, tick: usize) -> isize {
        let ahead = self.course.steps.iter().skip(tick).position(|step| step.presses);
        ahead.map_or(isize::MAX, |ahead| (tick + ahead) as isize).max(self.tick.min(1))
    }

    /// How the edge has ended, if it has.
    #[inline]
    fn outcome(&self, graph: &Graph, sight: &Sight) -> Option<Progress> {
        let (course, handling, profile) = (&*self.course, &graph.charts.handling, graph.profile());
        let (len, late) = (course.steps.len() as isize, isize::from(profile.late_ticks));
        // The step whose outcome is seen now.
        let shown = self.tick - late - 1;
        let is_played = shown >= course.last_press as isize;
        let hangs_at_the_end = sight.stance == Stance::Ladder && shown >= len + TOUCH_TICKS;
        if sight.stands || hangs_at_the_end {
            let [from, to] =
                [course.from, course.to].map(|id| graph.terrain.node(id).distance_from(sight.feet));
            let has_moved_on = if course.from == course.to {
                self.has_left && shown > 0
            } else {
                to < from || (to == from && shown >= len)
            };
            let nearest = || graph.terrain.node_near(sight.feet, handling.reach).map(|node| node.id());
            if has_moved_on
                && (to <= handling.hover || (to <= handling.reach && nearest() == Some(course.to)))
            {
                return Some(Progress::Landed(course.to));
            }
            let touches = (shown - TOUCH_TICKS..=shown + TOUCH_TICKS)
                .any(|tick| (0..len - 1).contains(&tick) && course.at(tick).stands);
            let was_ignored = !self.has_left
                && f64::from(self.age)
                    > handling.ticks(PRESS_PATIENCE)
                        + f64::from(profile.late_ticks + profile.late_jump_ticks);
            let is_climbing_on = course.at(self.tick).input.vertical() != 0.0 && self.has_left && !is_played;
            if sight.stands
                && !touches
                && !is_climbing_on
                && course.walk_off.is_none_or(|_| self.has_left)
                && (was_ignored || (self.has_left && shown > 1))
            {
                return Some(Progress::Missed);
            }
        }
        let below = (sight.feet.y - course.end().y) * graph.world().down();
        let has_fallen_past = is_played
            && self.has_left
            && sight.stance == Stance::Air
            && sight.fall_speed > 0.0
            && below > handling.reach
            && {
                let node = graph.terrain.node(course.to);
                let under = node.point_at(sight.feet.x.clamp(node.left(), node.right()));
                (sight.feet.y - under.y) * graph.world().down() > handling.reach
            };
        if has_fallen_past || f64::from(self.age) > SLOWEST * len as f64 + handling.ticks(OVERTIME) {
            return Some(Progress::Missed);
        }
        let astray = (sight.feet.x - course.at(shown).feet.x - self.offset).abs();
        (self.has_left && astray > handling.range / 2.0 + handling.size).then_some(Progress::Knocked)
    }

    /// The buttons of this tick. It moves the clock on.
    #[inline]
    pub fn buttons(&mut self, graph: &Graph, sight: &Sight) -> Input {
        let (profile, course) = (graph.profile(), &*self.course);
        if self.tick < 0 {
            self.tick += 1;
            return course.steps[0].input.with(Input::LEFT | Input::RIGHT, false)
                | Input::toward(Side::of(course.start_step));
        }
        if let Some(input) = self.wait(graph, sight) {
            self.waited += 1;
            return input;
        }
        self.waited = 0;
        self.catch_up(graph, sight);
        let course = &*self.course;
        let (step, early) =
            (course.at(self.tick), course.at(self.tick + isize::from(profile.late_jump_ticks)));
        // Some controllers jump again when they land with Jump held, and on the way down it does nothing.
        let is_spent = self.has_left
            && self.tick > course.last_press as isize + isize::from(profile.late_ticks) + 1
            && sight.fall_speed > profile.apex_speed;
        // A platform may have thickness, and carry a body again unless Down stays held.
        let is_dropping = course.steps[0].input.has(Input::JUMP)
            && course.steps[0].input.has(Input::DOWN)
            && self.tick <= course.first_contact as isize
            && (sight.feet.y - course.start.y) * graph.world().down() < graph.charts.handling.hover
            && sight.fall_speed >= 0.0;
        let input = step
            .input
            .with(Input::LEFT | Input::RIGHT, false)
            .with(Input::JUMP, early.input.has(Input::JUMP) && !is_spent);
        let input = input.with(Input::DOWN, input.has(Input::DOWN) || is_dropping)
            | Input::toward(self.direction(graph, sight));
        self.tick += 1;
        input
    }

    /// The buttons to hold if the body is not yet where the next step begins.
    #[inline]
    fn wait(&self, graph: &Graph, sight: &Sight) -> Option<Input> {
        let (course, handling, profile) = (&*self.course, &graph.charts.handling, graph.profile());
        let (step, last) = (course.at(self.tick), course.at(self.tick - 1));
        if let Some(ticks) = course.walk_off.filter(|_| !self.has_left) {
            let side = course.at(ticks as isize - 1).input.side().or(Side::of(course.start_step))?;
            let begins = if self.tick == 0 { course.start.x } else { last.feet.x };
            let is_behind = (begins - sight.pace.x) * side.sign() > handling.gait.stride() / 2.0;
            let is_late = self.tick >= ticks as isize + isize::from(profile.late_ticks) && !step.presses;
            let fastest = (course.start_step.abs() / handling.dt).max(CREEP * handling.gait.top_speed);
            let pushes = sight.pace.speed * side.sign() < fastest || fastest >= handling.gait.top_speed;
            return (is_behind || is_late).then(|| Input::toward(pushes.then_some(side)));
        }
        if self.tick == 0 || self.tick >= course.steps.len() as isize {
            return None;
        }
        let (waited, down) = (f64::from(self.waited) * handling.dt, graph.world().down());
        let held = last.input.with(Input::JUMP | Input::DASH, false);
        match step.needs.filter(|_| waited < PRESS_PATIENCE && profile.late_jump_ticks == 0) {
            Some(Foothold::Ground) if !sight.stands => return Some(held),
            Some(Foothold::Wall(side)) => {
                let has_stopped =
                    sight.velocity.x * side.sign() < 0.1 * handling.gait.top_speed || sight.moved.x == 0.0;
                let is_pressed_in = (sight.pace.x - last.feet.x) * side.sign() > handling.hover;
                let touches = is_pressed_in
                    || (has_stopped && (last.feet.x - sight.feet.x) * side.sign() < handling.hover);
                return (!touches).then(|| Input::toward(Some(side)));
            }
            _ => {}
        }
        let late = f64::from(profile.late_ticks);
        if last.climbs {
            let to_go = (last.feet.y - sight.feet.y - late * sight.moved.y) * last.moved.y.signum();
            let is_moving = sight.moved.y * last.moved.y > 0.0;
            let side = self.way_to_ladder(graph, sight);
            return (to_go > last.moved.y.abs() / 2.0 && (is_moving || waited < CLIMB_PATIENCE))
                .then(|| held.with(Input::LEFT | Input::RIGHT, false) | Input::toward(side));
        }
        // A fall is timed by its height, so that a turn under a ledge comes where it should.
        let is_falling = self.has_left
            && last.moved.y * down > 0.0
            && !last.stands
            && sight.fall_speed > 0.0
            && sight.stance == Stance::Air;
        let above = (last.feet.y - sight.feet.y) * down - late * sight.fall_speed * handling.dt;
        (is_falling
            && above > (last.moved.y * down).max(handling.hover)
            && self.tick > course.last_press as isize
            && self.tick <= course.last_change as isize)
            .then(|| {
                held.with(Input::LEFT | Input::RIGHT, false).with(Input::JUMP, false)
                    | Input::toward(self.direction(graph, sight))
            })
    }

    /// Skips the steps of a climb or a fall that the body has already passed.
    #[inline]
    fn catch_up(&mut self, graph: &Graph, sight: &Sight) {
        let (course, down) = (&*self.course, graph.world().down());
        let y = sight.feet.y + f64::from(graph.profile().late_ticks) * sight.moved.y;
        while self.tick > 0 && self.tick + 1 < course.steps.len() as isize {
            let step = course.at(self.tick);
            let falls = self.tick > course.last_press as isize
                && step.moved.y * down > 0.0
                && !step.stands
                && sight.fall_speed > 0.0;
            let climbs = step.climbs && sight.moved.y * step.moved.y > 0.0;
            if !(falls || climbs)
                || (y - step.feet.y) * step.moved.y.signum()
                    < if climbs { 0.0 } else { graph.charts.handling.hover }
            {
                break;
            }
            self.tick += 1;
        }
    }

    /// While the path climbs: its own direction, or toward the ladder if the body has not got hold of it or is caught.
    fn way_to_ladder(&self, graph: &Graph, sight: &Sight) -> Option<Side> {
        let (course, handling) = (&*self.course, &graph.charts.handling);
        let step = course.at(self.tick);
        let line = course
            .steps
            .iter()
            .skip(self.tick as usize)
            .take_while(|next| next.climbs)
            .take(32)
            .last()
            .unwrap_or(step)
            .feet
            .x;
        let is_free =
            sight.moved.y != 0.0 && (sight.stance == Stance::Ladder || is_about_climbing(graph, sight));
        let off = line - sight.pace.x - sight.pace.speed * handling.dt * handling.look_ahead;
        step.input.side().or(Side::of(off).filter(|_| !is_free && off.abs() > handling.radius))
    }

    #[inline]
    fn direction(&self, graph: &Graph, sight: &Sight) -> Option<Side> {
        let (course, handling, profile) = (&*self.course, &graph.charts.handling, graph.profile());
        let (step, last) = (course.at(self.tick), course.at(self.tick - 1));
        let recorded = step.input.side();
        if step.climbs && self.tick > 0 {
            return self.way_to_ladder(graph, sight);
        }
        // These take their direction from the buttons.
        if self.tick == 0
            || step.presses && step.input.has(Input::DASH)
            || step.needs.is_some()
            || sight.stance == Stance::Ladder
        {
            return recorded;
        }
        let (node, end, down) = (graph.terrain.node(course.to), course.end(), graph.world().down());
        let has_settled = self.tick > course.last_change as isize;
        let height = (end.y - sight.feet.y) * down;
        if has_settled && self.has_left && sight.fall_speed > 0.0 && height <= handling.rise {
            let seconds = seconds_to_fall(profile, sight.fall_speed, height.max(0.0)).unwrap_or(0.0)
                - f64::from(profile.late_ticks) * handling.dt;
            return handling.steer_onto(node, sight.pace, seconds.max(0.0)).or(recorded);
        }
        let error = sight.pace.x - last.feet.x
            + handling.look_ahead * (sight.pace.speed * handling.dt - last.moved.x);
        let offset = if self.tick < course.first_contact as isize { self.offset } else { 0.0 };
        let [left, right] = handling.landing_span(node);
        // Once the path has nothing more to go round, being nearer to safe ground is no error.
        let safer = if has_settled { end.x.clamp(left, right) - end.x } else { offset };
        let slack = (handling.inset / 4.0).max(0.6 * handling.gait.stride());
        let wanted = if error < offset.min(safer) - slack {
            Side::Right
        } else if error > offset.max(safer) + slack {
            Side::Left
        } else {
            return recorded;
        };
        let is_at_wall = recorded.is_some() && (last.moved.x.abs() < STILL || step.moved.x.abs() < STILL);
        if is_at_wall { recorded } else { Some(wanted) }
    }
}

/// For a game that does not say when its body holds a ladder.
fn is_about_climbing(graph: &Graph, sight: &Sight) -> bool {
    let speed = graph.profile().climb_speed;
    (sight.fall_speed.abs() - speed).abs() < speed / 4.0
}
