//! A pilot on an edge. It plays the edge's segments in turn, and judges how that is going.

use std::sync::Arc;

use super::cache::PilotGraph;
use super::cling::nears_ceiling;
use super::course::{Course, SegmentKind};
use super::playhead::{PRESS_PATIENCE, Playhead};
use super::seen::Observation;
use super::start::starts_on_foot;
use super::steering::{Onward, Steering};
use crate::nav::graph::{Edge, NodeId};
use crate::sim::{Input, Side, Stance, Vec2};

/// An edge is missed when it has got nowhere for this many times its own time, and this many seconds besides.
const SLOWEST: f64 = 4.0;
const OVERTIME: f64 = 1.5;

/// How many ticks from the path's own a touch of the ground may come.
const TOUCH_TICKS: isize = 6;

/// A body that keeps to its path in mid-flight needs no decision for up to this many ticks.
const STEADY_TICKS: usize = 6;

/// It keeps to its path if it strays by no more than this many hovers in a tick.
const STRAYING: f64 = 0.05;

#[derive(Clone, Debug)]
pub(super) struct EdgeAttempt {
    pub course: Arc<Course>,
    playhead: Playhead,
    /// How many ticks the attempt has really lasted.
    age: u32,
    /// How far to the right of the path it took off, in px.
    offset: f64,
    /// How far a mover that it starts on has put it from the path, in px.
    shift: Vec2,
    onward: Option<Onward>,
    /// For how many more ticks the last buttons hold, unless something disturbs the body.
    steady: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Progress {
    Holding(Input),
    Landed(NodeId),
    /// It has landed elsewhere, or been thrown far from the path.
    Missed,
}

impl EdgeAttempt {
    pub fn new(graph: &PilotGraph, edge: &Edge, observed: &Observation, onward: Option<Onward>) -> Self {
        let course = Course::of(graph, edge).clone();
        let take_off = observed.on(graph, graph.terrain.node(course.from)).pace.x
            + course.start_step * f64::from(course.take_off.wind_up);
        let [left, right] = edge.take_off_window.ends;
        Self {
            playhead: Playhead::new(&course, observed.stance == Stance::Air && starts_on_foot(edge)),
            age: 0,
            offset: match course.walk_off {
                Some(_) => 0.0,
                None => take_off.clamp(left, right) - edge.from.position.x,
            },
            shift: shift(graph, &course, observed, 0),
            onward: onward.filter(|_| graph.terrain.node(course.to).is_plain()),
            steady: 0,
            course,
        }
    }

    /// The same attempt on another graph; none unless that has the edge as it was.
    pub fn on(&self, graph: &PilotGraph) -> Option<Self> {
        let course = Course::of(graph, graph.edge(self.course.id)?);
        let [now, before] =
            [course, &self.course].map(|it| (it.start, it.end, it.level.clock, it.steps.len()));
        (now == before).then(|| Self { course: course.clone(), ..self.clone() })
    }

    /// For how many ticks a body on `edge` may get no nearer to its end.
    pub fn patience(graph: &PilotGraph, edge: &Edge) -> f64 {
        SLOWEST * edge.inputs.len() as f64 + graph.cache.handling.ticks(OVERTIME)
    }

    pub fn spare_air_jumps(&self, graph: &PilotGraph) -> u8 {
        let made = self.course.air_jumps_before(self.playhead.tick);
        graph.profile().air_jumps.saturating_sub(made.try_into().unwrap_or(u8::MAX))
    }

    #[inline]
    pub fn advance(&mut self, graph: &PilotGraph, observed: &Observation) -> Progress {
        self.age += 1;
        if !self.playhead.has_left && observed.stance != Stance::Ground {
            self.playhead.leave_ground(graph, &self.course);
        }
        let from = graph.terrain.node(self.course.from);
        let rides = || from.distance_from(observed.on(graph, from).feet) <= graph.cache.handling.hover;
        if graph.cache.has_moving_ground && !self.playhead.has_left && rides() {
            self.shift = shift(graph, &self.course, observed, self.playhead.tick.clamp(0, self.course.len()));
        }
        let observed = &observed.from(self.shift);
        if self.has_landed(graph, observed) {
            Progress::Landed(self.course.to)
        } else if self.has_missed(graph, observed) || (!self.clings() && self.is_astray(graph, observed)) {
            Progress::Missed
        } else {
            let (shown, input) = (self.shown(graph), self.buttons(graph, observed));
            self.steady = self.steady_ticks(graph, observed.moved - self.course.at(shown).moved, input);
            Progress::Holding(input)
        }
    }

    /// For how many more ticks `input` holds, for a body that has just strayed from its path by `stray` px.
    #[inline]
    fn steady_ticks(&self, graph: &PilotGraph, stray: Vec2, input: Input) -> u8 {
        let (course, last) = (&*self.course, self.playhead.tick - 1);
        let (segment, lead) = (course.segment(last), isize::from(graph.profile().late_jump_ticks));
        let keeps_to_path = course.is_forgiving
            && segment.kind.is_airborne()
            && stray.x.abs().max(stray.y.abs()) <= STRAYING * graph.cache.handling.hover;
        let end = if keeps_to_path { segment.end - TOUCH_TICKS } else { last };
        let same = (last..end).take_while(|&tick| course.at(tick).input == input);
        same.take(1 + STEADY_TICKS + lead as usize).count().saturating_sub(1 + lead as usize) as u8
    }

    /// Moves on by a tick with the same buttons, if there is nothing to decide.
    #[inline]
    pub fn hold_steady(&mut self) -> bool {
        let holds = self.steady > 0;
        if holds {
            (self.steady, self.age, self.playhead.tick) =
                (self.steady - 1, self.age + 1, self.playhead.tick + 1);
        }
        holds
    }

    /// Whether the path holds on to a solid.
    #[inline]
    fn clings(&self) -> bool {
        self.playhead.tick >= 0 && self.course.segment(self.playhead.tick).kind == SegmentKind::Cling
    }

    /// The step whose outcome is seen now.
    #[inline]
    fn shown(&self, graph: &PilotGraph) -> isize {
        self.playhead.tick - isize::from(graph.profile().late_ticks) - 1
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
            self.playhead.has_left && shown > 0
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
        if self.clings() {
            return self.playhead.cling.has_missed(graph, observed, course, self.playhead.tick);
        }
        if !observed.stands {
            let has_passed = || {
                let node = graph.terrain.node(course.to);
                let feet = observed.on(graph, node).feet;
                let is_below = |y: f64| (feet.y - y) * graph.world().down() > handling.reach;
                is_below(course.end.y) && is_below(node.height_at(feet.x))
            };
            return is_played && observed.stance == Stance::Air && observed.fall_speed > 0.0 && has_passed();
        }
        if (shown - TOUCH_TICKS..=shown + TOUCH_TICKS)
            .any(|tick| (0..course.len() - 1).contains(&tick) && course.at(tick).stands)
        {
            return false;
        }
        if self.playhead.has_left {
            let climbs_on = course.at(self.playhead.tick).input.vertical() != 0.0 && !is_played;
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
        self.playhead.has_left && (is_thrown_back || is_far)
    }

    /// The buttons of this tick. It moves the clock on.
    #[inline]
    pub fn buttons(&mut self, graph: &PilotGraph, observed: &Observation) -> Input {
        let segment = self.course.segment(self.playhead.tick);
        let input = self.play(graph, &observed.from(self.shift));
        match segment.kind {
            SegmentKind::Drop if segment.first == 0 && graph.profile().drops_on_down => {
                input.with(Input::JUMP, false)
            }
            // A game may read the aim of a dash a tick or two after the press.
            SegmentKind::Dash => input
                .with(Input::UP, input.has(Input::UP) || self.course.at(segment.first).input.has(Input::UP)),
            _ => input,
        }
    }

    #[inline]
    fn play(&mut self, graph: &PilotGraph, observed: &Observation) -> Input {
        if self.playhead.tick < 0 {
            self.playhead.tick += 1;
            return self.course.at(0).input.turned(Side::of(self.course.start_step));
        }
        let (course, mut playhead) = (&*self.course, self.playhead);
        let steering = self.steering(graph, observed);
        if let Some(input) = playhead.keep_time(&steering) {
            self.playhead = playhead;
            return input;
        }
        let direction = Steering { tick: playhead.tick, ..steering }.direction();
        self.playhead = playhead;
        let step = course.at(self.playhead.tick);
        let input = (step.input.turned(direction))
            .with(Input::JUMP, self.holds_jump(graph, observed))
            .with(Input::DOWN, step.input.has(Input::DOWN) || self.is_dropping(graph, observed))
            .with(Input::UP, step.input.has(Input::UP) || nears_ceiling(&self.course, self.playhead.tick));
        self.playhead.tick += 1;
        input
    }

    #[inline]
    fn steering<'a>(&'a self, graph: &'a PilotGraph, observed: &'a Observation) -> Steering<'a> {
        let arrival = observed.level.time().after((self.course.len() - self.playhead.tick).max(0) as u64);
        Steering {
            graph,
            observed,
            course: &self.course,
            tick: self.playhead.tick,
            offset: self.offset,
            has_left: self.playhead.has_left,
            onward: self.onward,
            landing: graph.shift(graph.terrain.node(self.course.to), arrival) - self.shift,
        }
    }

    /// Some controllers jump again when they land with Jump held, and on the way down it does nothing. Once
    /// it is let go it stays so, or a landing that is reported late would get a fresh press.
    #[inline]
    fn holds_jump(&self, graph: &PilotGraph, observed: &Observation) -> bool {
        let profile = graph.profile();
        if !self.course.at(self.playhead.tick + isize::from(profile.late_jump_ticks)).input.has(Input::JUMP) {
            return false;
        }
        let gain = profile.gravity.abs() * profile.apex_gravity.min(1.0) * graph.cache.handling.dt;
        let floats_until = if profile.apex_needs_jump { profile.apex_speed } else { 0.0 };
        let lands_soon =
            self.playhead.tick + isize::from(profile.late_jump_ticks) + TOUCH_TICKS / 2 >= self.course.len();
        // Letting go a tick too soon may cut the jump short, so it waits for as long as it can.
        let lead = if lands_soon { f64::from(profile.late_ticks + profile.late_jump_ticks) } else { -2.0 };
        let is_spent = self.playhead.has_left
            && self.shown(graph) > self.course.last_press
            && (observed.fall_speed + lead * gain > floats_until || !observed.is_pressing);
        !is_spent
    }

    /// A platform may have thickness, and carry a body again unless Down stays held.
    #[inline]
    fn is_dropping(&self, graph: &PilotGraph, observed: &Observation) -> bool {
        let sunk = (observed.feet.y - self.course.start.y) * graph.world().down();
        let is_drop = self.course.first_kind == SegmentKind::Drop
            && f64::from(self.age) <= 2.0 * graph.cache.handling.ticks(PRESS_PATIENCE);
        is_drop && sunk < graph.cache.handling.hover && observed.fall_speed >= 0.0
    }
}

/// How far the node that `course` starts on is from where it was after `tick` ticks of its path.
fn shift(graph: &PilotGraph, course: &Course, observed: &Observation, tick: isize) -> Vec2 {
    let node = graph.terrain.node(course.from);
    graph.shift(node, observed.level.time()) - graph.shift(node, course.level.time().after(tick as u64))
}
