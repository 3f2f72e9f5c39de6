//! In a level that moves, a pilot plays a risky stretch through in our own physics before it sets out.

use std::collections::VecDeque;

use super::cache::PilotGraph;
use super::clearance::Clearance;
use super::seen::{Observation, Seen};
use super::{Phase, Pilot};
use crate::nav::drive::status::FollowerState;
use crate::nav::graph::Edge;
use crate::nav::route::Planner;
use crate::sim::Input;

/// The longest stretch that is played, in seconds.
const LONGEST: f64 = 30.0;

/// How many steps of a planner's budget a tick of that takes.
const TICK_STEPS: usize = 3;

/// How a stretch ends in our own physics.
#[derive(Clone, Copy, PartialEq)]
enum Forecast {
    Success,
    Miss,
    Death,
}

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
        let is_risky = from.is_safe()
            && (edge.timing().is_some() || !to.is_safe() || from.motion().or(to.motion()).is_some());
        if let Some(is_clear) = if is_risky { self.foresight.known(edge.id, self.age) } else { Some(true) } {
            return is_clear;
        }
        // A crowd that waits for one platform would otherwise all look on the same tick.
        if planner.is_spent() {
            return false;
        }
        let forecast = self.clone().forecast(graph, planner, observed, edge);
        let is_hopeless = self.foresight.note(graph, edge, forecast == Forecast::Success, self.age);
        match forecast {
            Forecast::Success => return true,
            Forecast::Miss if is_hopeless => {
                self.foresight.allow(edge.id);
                return true;
            }
            Forecast::Death if is_hopeless => self.setbacks.note_deadly(graph, &mut self.journey, edge.id),
            Forecast::Miss | Forecast::Death => {}
        }
        false
    }

    fn forecast(
        mut self,
        graph: &PilotGraph,
        planner: &mut Planner,
        observed: &Observation,
        edge: &Edge,
    ) -> Forecast {
        let (profile, mut level, mut body) = (graph.profile(), observed.level.clone(), observed.body(graph));
        let (late, jump_late) =
            (usize::from(profile.late_ticks), usize::from(profile.late_ticks + profile.late_jump_ticks));
        let mut pressed = VecDeque::from(*observed.pressed);
        pressed.resize(pressed.len().max(jump_late), Input::NONE);
        self.foresight = Clearance::IMAGINED;
        self.journey.keep_to_itself();
        let (mut input, mut has_left) =
            (self.walk(graph, planner, observed, graph.terrain.node(edge.from.node)), false);
        self.remember(input);
        let (mut ticks, misses) = (0, self.setbacks.misses_of(edge.id));
        let has_missed = |pilot: &Self| pilot.setbacks.misses_of(edge.id) > misses;
        while f64::from(ticks + 1) <= graph.cache.handling.ticks(LONGEST) {
            ticks += 1;
            pressed.push_front(input);
            let acting = pressed[late].with(Input::JUMP, pressed[jump_late].has(Input::JUMP));
            pressed.pop_back();
            graph.world().play(&mut body, acting, &mut level);
            let on = self.phase.walk().map(|walk| graph.terrain.node(walk.node()));
            has_left |= matches!(self.phase, Phase::TakingEdge(_));
            let is_safe =
                on.is_some_and(|node| node.is_safe() && graph.terrain.has_landed(&body, node.id(), &level));
            // A pilot that waits again will look again.
            let has_turned =
                self.route().next() != Some(edge.id) || matches!(self.state, FollowerState::Waiting(_));
            if body.is_dead() || has_missed(&self) || (is_safe && (has_left || has_turned)) {
                break;
            }
            input = self.tick(graph, planner, Seen::of(&body), &level);
        }
        planner.spend(TICK_STEPS * ticks as usize);
        match (body.is_dead(), has_missed(&self)) {
            (true, _) => Forecast::Death,
            (false, true) => Forecast::Miss,
            (false, false) => Forecast::Success,
        }
    }
}
