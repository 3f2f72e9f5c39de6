//! In a level that moves, a pilot plays a risky stretch through in our own physics before it sets out.

use std::collections::VecDeque;

use super::cache::PilotGraph;
use super::clearance::Clearance;
use super::forecast::{Fate, Forecast};
use super::seen::{Observation, Seen};
use super::{Phase, Pilot, moment};
use crate::nav::drive::status::FollowerState;
use crate::nav::graph::Edge;
use crate::nav::route::Planner;
use crate::sim::Input;

/// The longest stretch that is played, in seconds.
const LONGEST: f64 = 30.0;

/// It stops for this step once the pilot has tried out so many ticks, or it has gone on by so many.
const ALLOWANCE: u32 = 400;
const STEP_TICKS: u32 = 200;

/// An edge is hopeless when it has been waited for in vain for this many times its patience, and this many seconds besides.
const HOPELESS: (f64, f64) = (2.0, 3.0);

/// On ground that cannot be waited on, an edge with no windows to go by is tried out every this many ticks.
const PITCH: u32 = 4;

/// How many steps of a planner's budget a tick of that takes.
const TICK_STEPS: usize = 3;

impl Pilot {
    /// Whether a body that sets out for `edge` now gets across, and lives until it is on safe ground again. An edge that
    /// has long been found deadly is closed. One that has only been found to miss is tried, since the game may differ.
    #[inline]
    pub(super) fn foresees_success(
        &mut self,
        graph: &PilotGraph,
        planner: &mut Planner,
        observed: &Observation,
        edge: &Edge,
    ) -> bool {
        let [from, to] = [edge.from, edge.to].map(|end| graph.terrain.node(end.node));
        let is_sampled = edge.conditions.needs_trials(observed.level.time());
        let is_risky = from.is_safe()
            && (is_sampled
                || edge.timing().is_some()
                || !to.is_safe()
                || from.motion().or(to.motion()).is_some());
        let known = if is_risky { self.foresight.known(edge.id, self.age) } else { Some(true) };
        // A forecast is never exact, so it does not stand in for the windows that a sample lacks.
        let is_under_way = self.state == FollowerState::LiningUp(edge.id);
        let is_inside = || match from.is_safe() {
            true if known == Some(false) || self.foresight.is_imagined() || self.is_foreseeing(edge) => true,
            true => moment::is_inside_window(graph, observed, edge, known.is_some()),
            false => {
                (is_under_way || observed.level.clock.is_multiple_of(PITCH.into()))
                    && moment::is_inside_window(graph, observed, edge, is_under_way)
            }
        };
        if is_sampled && !is_inside() {
            self.waits.note_failure(edge);
            return false;
        }
        if let Some(is_clear) = known {
            return is_clear;
        }
        // A crowd that waits for one platform would otherwise all look on the same tick.
        if planner.is_spent() {
            return false;
        }
        let Some(fate) = self.foresee(graph, planner, observed, edge) else { return false };
        let limit = HOPELESS.0 * self.patience(graph) + graph.cache.handling.ticks(HOPELESS.1);
        let is_hopeless = fate != Fate::Success && self.waits.note_failure(edge) > limit;
        if is_hopeless && fate == Fate::Death {
            self.setbacks.note_deadly(graph, &mut self.journey, edge.id);
        }
        let goes = fate == Fate::Success || (is_hopeless && fate == Fate::Miss);
        self.foresight.note(edge.id, goes, self.age);
        goes
    }

    /// The ticks in which it sees all its likely chances to get to the next safe ground.
    pub(super) fn patience(&self, graph: &PilotGraph) -> f64 {
        let mut edges = self.route().filter_map(|id| graph.edge(id));
        let first = edges.next();
        let onward = edges.take_while(|edge| !graph.terrain.node(edge.from.node).is_safe());
        first.into_iter().chain(onward).map(|edge| edge.conditions.patience()).max().unwrap_or(0).into()
    }

    /// Whether it has a forecast for `edge` that it was asking after a tick ago.
    fn is_foreseeing(&self, edge: &Edge) -> bool {
        self.forecast.as_ref().is_some_and(|it| it.edge == edge.id && self.age.wrapping_sub(it.asked) <= 1)
    }

    /// What comes of setting out now; none if the body has to stand by. A stretch that is too long to play in one step is
    /// played for a start that is late enough.
    fn foresee(
        &mut self,
        graph: &PilotGraph,
        planner: &mut Planner,
        observed: &Observation,
        edge: &Edge,
    ) -> Option<Fate> {
        let known = self.is_foreseeing(edge).then(|| self.forecast.take()).flatten();
        self.forecast = None;
        let lead = self.foresight.lead(edge.id);
        let mut forecast = known.unwrap_or_else(|| self.begin_forecast(graph, planner, observed, edge, lead));
        if forecast.outcome.is_none() {
            forecast.advance(graph, planner);
            self.foresight
                .note_steps(edge.id, self.age.wrapping_sub(forecast.start).wrapping_add(forecast.lead));
        }
        match forecast.outcome {
            Some(fate) if fate != Fate::Success || forecast.start == self.age => return Some(fate),
            // The moment has passed. The next forecast is for one that is late enough.
            Some(_) if forecast.start.wrapping_sub(self.age).cast_signed() < 0 => return None,
            _ => {}
        }
        forecast.asked = self.age;
        self.forecast = Some(forecast);
        None
    }

    fn begin_forecast(
        &self,
        graph: &PilotGraph,
        planner: &mut Planner,
        observed: &Observation,
        edge: &Edge,
        lead: u32,
    ) -> Box<Forecast<Self>> {
        let (profile, start) = (graph.profile(), self.age.wrapping_add(lead));
        let mut pressed = VecDeque::from(*observed.pressed);
        pressed.resize(
            pressed.len().max(usize::from(profile.late_ticks + profile.late_jump_ticks)),
            Input::NONE,
        );
        let mut pilot = Self { foresight: Clearance::imagined(start), ..self.clone() };
        pilot.journey.keep_to_itself();
        let input = pilot.walk(graph, planner, observed, graph.terrain.node(edge.from.node));
        pilot.remember(input);
        Box::new(Forecast {
            edge: edge.id,
            start,
            asked: self.age,
            misses: pilot.setbacks.misses_of(edge.id),
            pilot,
            body: observed.body(graph),
            level: observed.level.clone(),
            input,
            pressed,
            ticks: 0,
            lead,
            has_left: false,
            outcome: None,
        })
    }
}

impl Forecast<Pilot> {
    /// Plays one step's share of the stretch.
    fn advance(&mut self, graph: &PilotGraph, planner: &mut Planner) {
        let first = self.ticks;
        while self.outcome.is_none() && graph.played.get() < ALLOWANCE && self.ticks - first < STEP_TICKS {
            self.outcome = self.tick(graph, planner);
        }
        planner.spend(TICK_STEPS * (self.ticks - first) as usize);
    }

    fn tick(&mut self, graph: &PilotGraph, planner: &mut Planner) -> Option<Fate> {
        let (pilot, body, level, pressed) =
            (&mut self.pilot, &mut self.body, &mut self.level, &mut self.pressed);
        let profile = graph.profile();
        let (late, jump_late) =
            (usize::from(profile.late_ticks), usize::from(profile.late_ticks + profile.late_jump_ticks));
        self.ticks += 1;
        pressed.push_front(self.input);
        let acting = pressed[late].with(Input::JUMP, pressed[jump_late].has(Input::JUMP));
        pressed.pop_back();
        graph.play(body, acting, level);
        let on = pilot.phase.walk().and_then(|walk| graph.nodes().get(walk.node().index()));
        self.has_left |= matches!(pilot.phase, Phase::TakingEdge(_));
        let is_safe =
            on.is_some_and(|node| node.is_safe() && graph.terrain.has_landed(body, node.id(), level));
        // A pilot that waits again will look again.
        let waits_again = self.ticks > self.lead && matches!(pilot.state, FollowerState::Waiting(_));
        let is_over = is_safe && (self.has_left || waits_again || pilot.route().next() != Some(self.edge));
        if body.is_dead() {
            return Some(Fate::Death);
        }
        if pilot.setbacks.misses_of(self.edge) > self.misses {
            return Some(Fate::Miss);
        }
        if is_over || f64::from(self.ticks + 1) > graph.cache.handling.ticks(LONGEST) {
            return Some(Fate::Success);
        }
        self.input = pilot.tick(graph, planner, Seen::of(body), level);
        None
    }
}
