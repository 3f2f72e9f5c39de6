//! A pilot on an edge. It plays the edge's presses, and keeps time by what it sees.

use std::sync::Arc;

use super::cache::PilotGraph;
use super::cling::{Cling, nears_ceiling};
use super::course::{Course, Foothold};
use super::line_up::{starts_on_foot, take_off_speed, wind_up};
use super::seen::Observation;
use super::steering::Steering;
use crate::nav::graph::{Edge, NodeId};
use crate::sim::{Input, Side, Stance, Time, Vec2};

/// How long a press may take to get a body off its node, and a jump may wait for its foothold, in seconds.
const PRESS_PATIENCE: f64 = 0.15;

/// How long a climb may get nowhere before the rest of the edge is played regardless, in seconds.
const CLIMB_PATIENCE: f64 = 0.25;

/// An edge is missed when it has taken this many times its own time, and this many seconds besides.
const SLOWEST: f64 = 4.0;
const OVERTIME: f64 = 1.5;

/// How many ticks from the path's own a touch of the ground may come.
const TOUCH_TICKS: isize = 6;

/// A body that goes toward a wall at less than this share of its top speed has been stopped by it.
const STOPPED: f64 = 0.1;

#[derive(Clone, Debug)]
pub(super) struct EdgeAttempt {
    pub course: Arc<Course>,
    /// The step to play next. It is negative while a late jump winds up.
    tick: isize,
    /// How many ticks the flight has really lasted.
    age: u32,
    /// For how many ticks the next step has been put off.
    waited: u32,
    /// How far to the right of the path it took off, in px.
    offset: f64,
    /// What it keeps to until it has left the ground, in px/s.
    start_speed: f64,
    has_left: bool,
    /// How far a mover that it starts on has put it from the path, in px.
    shift: Vec2,
    cling: Cling,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Progress {
    Holding(Input),
    Landed(NodeId),
    Missed,
    /// It is far from the path, which is no fault of the edge.
    Knocked,
}

impl EdgeAttempt {
    pub fn new(graph: &PilotGraph, edge: &Edge, observed: &Observation) -> Self {
        let (course, wind_up) = (Course::of(graph, edge), wind_up(graph, edge));
        let take_off = observed.on(graph, graph.terrain.node(course.from)).pace.x
            + course.start_step * f64::from(wind_up);
        let [left, right] = edge.take_off_window.ends;
        Self {
            tick: -isize::from(wind_up),
            age: 0,
            waited: 0,
            offset: if course.walk_off.is_some() {
                0.0
            } else {
                take_off.clamp(left, right) - edge.from.position.x
            },
            start_speed: take_off_speed(graph, edge).max(course.leaving_speed),
            has_left: observed.stance == Stance::Air && starts_on_foot(edge),
            shift: shift(graph, &course, observed, 0),
            cling: Cling::default(),
            course,
        }
    }

    pub fn spare_air_jumps(&self, graph: &PilotGraph) -> u8 {
        graph.profile().air_jumps.saturating_sub(self.course.air_jumps.len().try_into().unwrap_or(u8::MAX))
    }

    #[inline]
    pub fn advance(&mut self, graph: &PilotGraph, observed: &Observation) -> Progress {
        self.age += 1;
        if !self.has_left && observed.stance != Stance::Ground {
            self.leave_ground(graph);
        }
        if !self.has_left {
            self.shift = shift(graph, &self.course, observed, self.tick.clamp(0, self.course.len()));
        }
        let observed = &observed.from(self.shift);
        if self.has_landed(graph, observed) {
            Progress::Landed(self.course.to)
        } else if self.has_missed(graph, observed) {
            Progress::Missed
        } else if !self.clings() && self.is_astray(graph, observed) {
            Progress::Knocked
        } else {
            Progress::Holding(self.buttons(graph, observed))
        }
    }

    /// A fall is timed from when the body is seen to leave, but no press is skipped.
    fn leave_ground(&mut self, graph: &PilotGraph) {
        self.has_left = true;
        if let Some(ticks) = self.course.walk_off {
            let now = ticks as isize + isize::from(graph.profile().late_ticks);
            self.tick =
                (self.tick..now).find(|&tick| self.course.at(tick).presses).unwrap_or(self.tick.max(now));
        }
    }

    /// Whether the path holds on to a solid.
    #[inline]
    fn clings(&self) -> bool {
        self.tick >= 0 && self.course.at(self.tick).hold.is_some()
    }

    /// The step whose outcome is seen now.
    #[inline]
    fn shown(&self, graph: &PilotGraph) -> isize {
        self.tick - isize::from(graph.profile().late_ticks) - 1
    }

    #[inline]
    fn has_landed(&self, graph: &PilotGraph, observed: &Observation) -> bool {
        let (course, handling, shown) = (&*self.course, &graph.cache.handling, self.shown(graph));
        // Some games leave a body hanging at the top of a ladder until it walks off.
        let hangs_at_the_end = observed.stance == Stance::Ladder && shown >= course.len() + TOUCH_TICKS;
        if !(observed.stands || hangs_at_the_end) {
            return false;
        }
        let [from, to] = [course.from, course.to].map(|id| {
            let node = graph.terrain.node(id);
            node.distance_from(observed.on(graph, node).feet)
        });
        let has_moved_on = if course.from == course.to {
            self.has_left && shown > 0
        } else {
            to < from || (to == from && shown >= course.len())
        };
        let is_nearest = || {
            graph
                .terrain
                .node_near_now(observed.feet + observed.origin, handling.reach, observed.level)
                .is_some_and(|node| node.id() == course.to)
        };
        has_moved_on && (to <= handling.hover || is_nearest())
    }

    #[inline]
    fn has_missed(&self, graph: &PilotGraph, observed: &Observation) -> bool {
        let (course, handling, profile) = (&*self.course, &graph.cache.handling, graph.profile());
        let (shown, age) = (self.shown(graph), f64::from(self.age));
        let is_played = shown >= course.last_press;
        if age > SLOWEST * course.len() as f64 + handling.ticks(OVERTIME) {
            return true;
        }
        if self.clings() {
            return self.cling.has_missed(graph, observed, course, self.tick);
        }
        if !observed.stands {
            let feet = observed.on(graph, graph.terrain.node(course.to)).feet;
            let is_below = |y: f64| (feet.y - y) * graph.world().down() > handling.reach;
            let falls = observed.stance == Stance::Air && observed.fall_speed > 0.0;
            return is_played
                && falls
                && is_below(course.end.y)
                && is_below(graph.terrain.node(course.to).height_at(feet.x));
        }
        if (shown - TOUCH_TICKS..=shown + TOUCH_TICKS).any(|tick| {
            (0..course.len() - 1).contains(&tick) && (course.at(tick).stands || course.at(tick).springs)
        }) {
            return false;
        }
        if self.has_left {
            let climbs_on = course.at(self.tick).input.vertical() != 0.0 && !is_played;
            shown > 1 && !climbs_on
        } else {
            course.walk_off.is_none()
                && age
                    > handling.ticks(PRESS_PATIENCE) + f64::from(profile.late_ticks + profile.late_jump_ticks)
        }
    }

    #[inline]
    fn is_astray(&self, graph: &PilotGraph, observed: &Observation) -> bool {
        let (course, handling, shown) = (&*self.course, &graph.cache.handling, self.shown(graph));
        let half_stride = handling.gait.stride() / 2.0;
        let opposes = |tick: isize| course.at(tick).moved.x * observed.velocity.x.signum() < -half_stride;
        let is_thrown_back = !observed.lately.has(Input::toward(Side::of(observed.velocity.x)))
            && observed.velocity.x.abs() * handling.dt > half_stride
            && (shown - TOUCH_TICKS..=shown + TOUCH_TICKS).all(opposes);
        let is_far = (observed.feet.x - course.at(shown).feet.x - self.offset).abs()
            > handling.range / 2.0 + handling.size;
        self.has_left && (is_thrown_back || is_far)
    }

    /// The buttons of this tick. It moves the clock on.
    #[inline]
    pub fn buttons(&mut self, graph: &PilotGraph, observed: &Observation) -> Input {
        let observed = &observed.from(self.shift);
        if self.tick < 0 {
            self.tick += 1;
            return self.course.at(0).input.turned(Side::of(self.course.start_step));
        }
        if self.clings()
            && let Some(input) = self.cling.buttons(graph, observed, &self.course, &mut self.tick)
        {
            return input;
        }
        if let Some(input) = self.wait(graph, observed) {
            self.waited += 1;
            return input;
        }
        self.waited = 0;
        self.catch_up(graph, observed);
        let step = self.course.at(self.tick);
        let input = (step.input.turned(self.steering(graph, observed).direction()))
            .with(Input::JUMP, self.holds_jump(graph, observed))
            .with(Input::DOWN, step.input.has(Input::DOWN) || self.is_dropping(graph, observed))
            .with(Input::UP, step.input.has(Input::UP) || nears_ceiling(&self.course, self.tick));
        self.tick += 1;
        input
    }

    #[inline]
    fn steering<'a>(&'a self, graph: &'a PilotGraph, observed: &'a Observation) -> Steering<'a> {
        let arrival = observed.level.time().after((self.course.len() - self.tick).max(0) as u64);
        Steering {
            graph,
            observed,
            course: &self.course,
            tick: self.tick,
            offset: self.offset,
            has_left: self.has_left,
            landing: graph.terrain.shift(graph.terrain.node(self.course.to), arrival) - self.shift,
        }
    }

    /// Some controllers jump again when they land with Jump held, and on the way down it does nothing. Once
    /// it is let go it stays so, or a landing that is reported late would get a fresh press.
    #[inline]
    fn holds_jump(&self, graph: &PilotGraph, observed: &Observation) -> bool {
        let profile = graph.profile();
        let is_spent = self.has_left
            && self.shown(graph) > self.course.last_press
            && (observed.fall_speed > profile.apex_speed || !observed.is_pressing);
        self.course.at(self.tick + isize::from(profile.late_jump_ticks)).input.has(Input::JUMP) && !is_spent
    }

    /// A platform may have thickness, and carry a body again unless Down stays held.
    #[inline]
    fn is_dropping(&self, graph: &PilotGraph, observed: &Observation) -> bool {
        let (first, sunk) =
            (self.course.at(0).input, (observed.feet.y - self.course.start.y) * graph.world().down());
        let is_drop = first.has(Input::JUMP)
            && first.has(Input::DOWN)
            && f64::from(self.age) <= 2.0 * graph.cache.handling.ticks(PRESS_PATIENCE);
        is_drop && sunk < graph.cache.handling.hover && observed.fall_speed >= 0.0
    }

    /// The buttons to hold if the body is not yet where the next step begins.
    #[inline]
    fn wait(&self, graph: &PilotGraph, observed: &Observation) -> Option<Input> {
        if let Some(ticks) = self.course.walk_off.filter(|_| !self.has_left) {
            return self.wait_to_leave(graph, observed, ticks as isize);
        }
        if !(1..self.course.len()).contains(&self.tick) {
            return None;
        }
        let (step, last) = (self.course.at(self.tick), self.course.at(self.tick - 1));
        let held = last.input.with(Input::JUMP | Input::DASH, false);
        // A jump that winds up has been pressed already.
        let may_wait = f64::from(self.waited) < graph.cache.handling.ticks(PRESS_PATIENCE)
            && graph.profile().late_jump_ticks == 0;
        match step.needs.filter(|_| may_wait) {
            Some(Foothold::Ground) => (!observed.stands).then_some(held),
            Some(Foothold::Wall(side)) => {
                (!self.touches_wall(graph, observed, side)).then(|| Input::toward(Some(side)))
            }
            None if last.springs
                && may_wait
                && observed.fall_speed >= 0.0
                && step.moved.y * graph.world().down() < 0.0 =>
            {
                // A game's spring may need more than a touch, so it goes on the way that it came.
                Some(held.turned(Side::of(last.moved.x)))
            }
            None if last.climbs => self
                .is_behind_on_ladder(graph, observed)
                .then(|| held.turned(self.steering(graph, observed).to_ladder())),
            None => self
                .is_behind_in_fall(graph, observed)
                .then(|| held.turned(self.steering(graph, observed).direction())),
        }
    }

    /// Handles an edge whose path leaves its node on foot after `ticks`, while the body is still on that node.
    fn wait_to_leave(&self, graph: &PilotGraph, observed: &Observation, ticks: isize) -> Option<Input> {
        let (course, gait) = (&*self.course, graph.terrain.gait());
        let side = course.at(ticks - 1).input.side().or(Side::of(course.start_step))?;
        let begins = if self.tick == 0 { course.start.x } else { course.at(self.tick - 1).feet.x };
        let is_behind = (begins - observed.pace.x) * side.sign() > gait.stride() / 2.0;
        let is_overdue = self.shown(graph) + 1 >= ticks && !course.at(self.tick).presses;
        let pushes =
            observed.pace.speed * side.sign() < self.start_speed || self.start_speed >= gait.top_speed;
        (is_behind || is_overdue).then(|| Input::toward(pushes.then_some(side)))
    }

    /// Our physics jumps off a wall from a pixel away, but a game's may need a touch.
    fn touches_wall(&self, graph: &PilotGraph, observed: &Observation, side: Side) -> bool {
        let (handling, wall) = (&graph.cache.handling, self.course.at(self.tick - 1).feet.x);
        let has_stopped =
            observed.velocity.x * side.sign() < STOPPED * handling.gait.top_speed || observed.moved.x == 0.0;
        let will_be_pressed_in = (observed.pace.x - wall) * side.sign() > handling.hover;
        will_be_pressed_in || (has_stopped && (wall - observed.feet.x) * side.sign() < handling.hover)
    }

    fn is_behind_on_ladder(&self, graph: &PilotGraph, observed: &Observation) -> bool {
        let last = self.course.at(self.tick - 1);
        let to_go = (last.feet.y - observed.height_ahead(graph)) * last.moved.y.signum();
        let is_moving = observed.moved.y * last.moved.y > 0.0;
        to_go > last.moved.y.abs() / 2.0
            && (is_moving || f64::from(self.waited) < graph.cache.handling.ticks(CLIMB_PATIENCE))
    }

    /// A fall is timed by its height, so that a turn under a ledge comes where it should.
    #[inline]
    fn is_behind_in_fall(&self, graph: &PilotGraph, observed: &Observation) -> bool {
        let (course, last, down) = (&*self.course, self.course.at(self.tick - 1), graph.world().down());
        let has_turn_ahead = course.last_press < self.tick && self.tick <= course.last_change;
        let both_fall = last.moved.y * down > 0.0
            && !last.stands
            && observed.fall_speed > 0.0
            && observed.stance == Stance::Air;
        let above = (last.feet.y - observed.height_ahead(graph)) * down;
        has_turn_ahead && both_fall && above > (last.moved.y * down).max(graph.cache.handling.hover)
    }

    /// Skips the steps of a climb or a fall that the body has already passed.
    #[inline]
    fn catch_up(&mut self, graph: &PilotGraph, observed: &Observation) {
        let (course, y) = (&*self.course, observed.height_ahead(graph));
        while (1..course.len() - 1).contains(&self.tick) {
            let step = course.at(self.tick);
            let past = (y - step.feet.y) * step.moved.y.signum();
            let falls = step.hold.is_none()
                && step.moved.y * graph.world().down() > 0.0
                && !step.stands
                && observed.fall_speed > 0.0;
            let is_passed = if step.climbs {
                observed.moved.y * step.moved.y > 0.0 && past >= 0.0
            } else {
                falls && past >= graph.cache.handling.hover && self.may_skip_falling(graph, observed)
            };
            if !is_passed {
                break;
            }
            self.tick += 1;
        }
    }

    /// Whether the next step, which falls, may be skipped. A game's fall may start sooner than the path's, and an air
    /// jump that kept its time would then start too low. Other presses keep their time.
    fn may_skip_falling(&self, graph: &PilotGraph, observed: &Observation) -> bool {
        let (course, tick) = (&*self.course, self.tick as usize);
        let is_air_jump =
            |next: usize| course.air_jumps.contains(&next) && next > tick + usize::from(observed.is_pressing);
        let next_act = (tick..course.steps.len())
            .find(|&next| course.steps[next].presses || course.steps[next].input.vertical() != 0.0);
        self.tick > course.last_press || (graph.profile().air_jumps > 0 && next_act.is_some_and(is_air_jump))
    }
}

/// How far the node that `course` starts on is from where it was after `tick` ticks of its path.
fn shift(graph: &PilotGraph, course: &Course, observed: &Observation, tick: isize) -> Vec2 {
    let node = graph.terrain.node(course.from);
    graph.terrain.shift(node, observed.level.time())
        - graph.terrain.shift(node, Time::in_step(course.clock + tick as u64))
}
