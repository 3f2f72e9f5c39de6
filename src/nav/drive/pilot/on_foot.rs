//! What a pilot does on a node: it walks, waits, forces a gate, hops, or takes off.

use super::attempt::EdgeAttempt;
use super::cache::PilotGraph;
use super::drift::Drift;
use super::flight::Flight;
use super::hop::{self, RunAt};
use super::ride::Ride;
use super::seen::Observation;
use super::setbacks::{MOST_SETBACKS, Mishap};
use super::steering::Onward;
use super::trouble::Trouble;
use super::walk::{Errand, Outcome, Walk};
use super::watchdog::{Objective, Task, Watchdog};
use super::{Phase, Pilot, moment};
use crate::nav::drive::status::FollowerState;
use crate::nav::graph::{Edge, Node, Place};
use crate::nav::route::{Leg, Planner, Standing};
use crate::sim::{Input, Side, Vec2};

/// What blocks a body is taken for its target if that is no further ahead of its box than about this share of its width.
const BESIDE: f64 = 0.75;

/// A pilot that is stuck at an obstacle pushes for this long every so many seconds, in case it has gone.
const NUDGE: (f64, f64) = (0.2, 1.5);

impl Pilot {
    pub(super) fn walk(
        &mut self,
        graph: &PilotGraph,
        planner: &mut Planner,
        observed: &Observation,
        node: &Node,
    ) -> Input {
        let (observed, level) = (&observed.on(graph, node), observed.level);
        let here = Place { node: node.id(), position: Vec2::new(observed.pace.x, observed.feet.y) };
        let mut walk = self.step_onto(graph, Place { position: observed.feet, ..here });
        if node.ground().is_swept
            && let Some(flight) = walk.lookout.watch(graph, observed, node)
        {
            return self.hop(graph, observed, flight, None);
        }
        let committed = walk.point_of_no_return(graph, observed);
        let Some(leg) = committed.map(Leg::Take).or_else(|| self.next_leg(graph, planner, observed, here))
        else {
            return self.stand_stuck(graph, observed, walk);
        };
        if let (Leg::Take(edge), None) = (leg, committed)
            && !edge.conditions.is_empty()
        {
            if let Some(gate) = edge.conditions.shut_gate(level) {
                return self.force(graph, planner, observed, walk, (edge, gate));
            }
            let route = self.route().filter_map(|id| graph.edge(id));
            let is_lining_up = self.state == FollowerState::LiningUp(edge.id);
            let is_right = moment::is_right(graph, observed, route, is_lining_up)
                && !edge.awaits_shutting(graph.world(), level);
            if !(is_right && self.foresees_success(graph, planner, observed, edge)) {
                return self.wait(graph, planner, observed, walk, edge);
            }
        }
        let (errand, task) = match (leg, &self.phase) {
            (Leg::Take(link), Phase::Riding(ride)) if ride.link == link.id => return Input::NONE,
            (Leg::Take(link), _) if link.is_ride() => {
                (Errand::Stand(link.from.position.x), Task::TakeOff(link.id))
            }
            (Leg::Take(edge), _) => {
                (Errand::TakeOff(edge, self.setbacks.misses_of(edge.id)), Task::TakeOff(edge.id))
            }
            (Leg::WalkTo(end, _), _) => (Errand::Stand(end.position.x), Task::Stand),
            (Leg::Queue(column, _), _) => (Errand::Stand(column), Task::Stand),
            (Leg::Rest | Leg::Wait, _) => (Errand::Halt, Task::Stand),
        };
        let (input, outcome) = self.run_errand(graph, planner, observed, walk, (errand, task));
        if outcome == Outcome::There
            && let Some(side) = self.turn(graph, observed, leg)
        {
            // A turn on the spot is no new trip.
            self.state = if self.state.has_stopped() { self.state } else { FollowerState::Walking };
            return Input::toward(Some(side));
        }
        self.report(graph, leg, outcome);
        match (leg, outcome) {
            (Leg::Take(edge), Outcome::Go) => return self.take_off(graph, observed, edge),
            (Leg::Take(link), Outcome::There) => {
                self.phase = Phase::Riding(Ride { link: link.id });
                self.pursue(Objective {
                    task: Task::Take(link.id),
                    place: link.to,
                    patience: Ride::patience(graph, link),
                });
            }
            _ => {}
        }
        input
    }

    /// The walk that goes on at `place`. Coming to another node settles what became of a slip.
    #[inline]
    fn step_onto(&mut self, graph: &PilotGraph, place: Place) -> Walk {
        let mut walk = match (self.phase.walk(), self.last_place) {
            (Some(walk), _) if walk.node() == place.node => walk,
            (_, Some(last)) if last.node == place.node => Walk::from(last),
            _ => {
                self.note_fall(graph);
                self.waits.clear();
                self.watchdog = Watchdog::default();
                Walk::from(place)
            }
        };
        self.setbacks.pass(walk.place, place.position.x);
        (walk.place, self.last_place, self.slip) = (place, Some(place), None);
        walk
    }

    /// What to do next; none if something is in the way that there is no way round.
    #[inline]
    fn next_leg<'a>(
        &mut self,
        graph: &'a PilotGraph,
        planner: &mut Planner,
        observed: &Observation,
        here: Place,
    ) -> Option<Leg<'a>> {
        let level = observed.level;
        let standing = self.journey.is_watchful().then(|| {
            let handling = graph.cache.handling_on(here.node);
            let (stop, has_stopped) = (handling.coasting_point(observed.pace), self.state.has_stopped());
            Standing {
                place: here,
                stop,
                has_stopped,
                inset: handling.inset,
                tolerance: 1.5 * handling.radius,
            }
        });
        if let Some(standing) = standing {
            self.journey.choose(graph, planner, level, standing);
        }
        // It cannot tell how long it could stay on ground that does not last.
        if let Some([wanted, safe]) = self.journey.prefer_safe_ground(graph, planner, level) {
            let is_far = graph.position(wanted, level).distance(graph.position(safe, level))
                > graph.cache.handling.beside;
            self.short_of_target = is_far.then_some(safe);
        }
        let leg = self.journey.next_leg(graph, planner, here, level, None);
        let leg = self.setbacks.divert((graph, level), &self.journey, (here, self.age), leg)?;
        Some(standing.map_or(leg, |standing| self.journey.mingle(graph, planner, standing, leg)))
    }

    /// The side to tap, if a body that has come to rest has to face the other way.
    #[inline]
    fn turn(&mut self, graph: &PilotGraph, observed: &Observation, leg: Leg) -> Option<Side> {
        match leg {
            Leg::WalkTo(end, _) => self.journey.turn(graph, observed.level, end, self.faces),
            Leg::Rest => self.journey.facing_at_rest().filter(|&side| Some(side) != self.faces),
            _ => None,
        }
    }

    /// Walks for a tick, and deals with anything that is in the way.
    #[inline]
    pub(super) fn run_errand(
        &mut self,
        graph: &PilotGraph,
        planner: &mut Planner,
        observed: &Observation,
        mut walk: Walk,
        (errand, task): (Errand, Task),
    ) -> (Input, Outcome) {
        let (node, handling) = (graph.terrain.node(walk.node()), graph.cache.handling_on(walk.node()));
        let goal = match errand {
            Errand::Halt => observed.pace.x,
            Errand::Stand(column) => column,
            Errand::TakeOff(edge, _) => edge.take_off_window.aim,
        };
        let place = Place { node: node.id(), position: Vec2::new(goal, node.height_at(goal)) };
        if self.objective.is_some_and(|last| last.task != task) {
            self.watchdog = Watchdog::default();
        }
        self.objective = Some(Objective { task, place, patience: handling.patience });
        let (mut side, mut outcome) =
            walk.advance(graph, observed, errand, f64::from(self.watchdog.idle) * handling.dt);
        if let Some(run) = &mut walk.run_at {
            (side, outcome) = (run.advance(handling, observed), Outcome::Going);
            if side.is_none()
                && let Some(flight) = hop::over(graph, observed, node, run.goal)
            {
                return (self.hop(graph, observed, flight, Some(run.side)), outcome);
            }
            walk.run_at.take_if(|_| side.is_none());
        }
        self.phase = Phase::Walking(walk);
        // Of two bodies that meet, the one that goes right hops first.
        let yields =
            if side == Some(Side::Left) { handling.ticks(2.0 * graph.profile().time_to_apex()) } else { 0.0 };
        let heeds = outcome != Outcome::Go && self.age >= self.dazed_until;
        let Some((side, ticks)) =
            side.zip(self.watchdog.blocked_for(handling, observed, side)).filter(|_| heeds)
        else {
            return (Input::toward(side), outcome);
        };
        let reach = graph.profile().width / 2.0 + BESIDE * handling.beside;
        if task == Task::Stand && (goal - observed.feet.x).abs() <= reach {
            walk.beside = Some([observed.feet.x, goal]);
            self.phase = Phase::Walking(walk);
            return (Input::NONE, Outcome::There);
        }
        if task == Task::Stand && self.journey.gives_way(planner, observed.feet, side, reach) {
            self.watchdog = Watchdog::default();
            return (Input::NONE, Outcome::Going);
        }
        if f64::from(ticks) < yields || observed.is_pressing {
            return (Input::toward(Some(side)), outcome);
        }
        (self.meet_obstacle(graph, observed, walk, side, goal), Outcome::Going)
    }

    /// Hops at what blocks the way toward `side`, then takes a run at it, and then gives it up.
    fn meet_obstacle(
        &mut self,
        graph: &PilotGraph,
        observed: &Observation,
        mut walk: Walk,
        side: Side,
        goal: f64,
    ) -> Input {
        let (node, x, size) = (graph.terrain.node(walk.node()), observed.feet.x, graph.cache.handling.size);
        // The goal is behind a body that backs off for a run-up.
        let goal = if (goal - x) * side.sign() > size { goal } else { x + side.sign() * 2.0 * size };
        let flight = hop::over(graph, observed, node, goal);
        let count = if flight.is_some() { 1 } else { MOST_SETBACKS };
        self.watchdog.stop_pushing();
        walk.run_at = None;
        match (
            self.setbacks.note_mishaps(graph, (walk.place, side), Mishap::Blocked, count, self.age),
            flight,
        ) {
            (1, Some(flight)) => return self.hop(graph, observed, flight, Some(side)),
            (2, _) => walk.run_at = Some(RunAt::new(graph, node, (x, side), goal)),
            // It is known to be in the way, and still the pilot has to get past it to line up.
            (count, _) if count > MOST_SETBACKS => {
                if let Some(Objective { task: Task::TakeOff(edge) | Task::Take(edge), .. }) = self.objective {
                    self.setbacks.note_misses(graph, &mut self.journey, edge, MOST_SETBACKS);
                }
            }
            _ => {}
        }
        self.watchdog = Watchdog::default();
        self.phase = Phase::Walking(walk);
        Input::NONE
    }

    fn hop(
        &mut self,
        graph: &PilotGraph,
        observed: &Observation,
        mut flight: Flight,
        heading: Option<Side>,
    ) -> Input {
        if let Some((edge, _)) = self.landed.take() {
            self.setbacks.note_success(&mut self.journey, edge);
        }
        let input = flight.buttons(graph, observed);
        self.phase = Phase::Adrift(Drift::hop(flight, heading));
        input
    }

    fn stand_stuck(&mut self, graph: &PilotGraph, observed: &Observation, mut walk: Walk) -> Input {
        let handling = &graph.cache.handling;
        let (side, _) = walk.advance(graph, observed, Errand::Halt, 0.0);
        let nudges = (f64::from(self.age) * handling.dt) % NUDGE.1 < NUDGE.0;
        let blocker = self.setbacks.blocker(walk.place, handling.size).filter(|_| nudges);
        self.phase = Phase::Walking(walk);
        self.be_stuck(
            self.setbacks
                .barrier_trouble(graph, observed.level)
                .unwrap_or(Trouble::Blocked(walk.place.position)),
        );
        Input::toward(blocker.or(side))
    }

    #[inline]
    fn report(&mut self, graph: &PilotGraph, leg: Leg, outcome: Outcome) {
        self.state = match (leg, outcome) {
            (Leg::Wait, _) => FollowerState::Planning,
            (Leg::Queue(_, edge), _) => {
                // Waiting for another is no sign that it is stuck.
                self.watchdog = Watchdog::default();
                edge.filter(|_| outcome == Outcome::There)
                    .map_or(FollowerState::Walking, FollowerState::Waiting)
            }
            (Leg::Rest, Outcome::There) => FollowerState::Idle,
            (Leg::Take(edge), Outcome::Near) => FollowerState::LiningUp(edge.id),
            (Leg::Take(edge), Outcome::Go) => FollowerState::OnEdge(edge.id),
            (Leg::Take(link), Outcome::There) => FollowerState::AtLink(link.id),
            (Leg::WalkTo(_, true), Outcome::There) if self.is_short_of_target(graph) => {
                FollowerState::NoRoute
            }
            (Leg::WalkTo(_, true), Outcome::There) => {
                self.setbacks.forget_laps();
                self.waits.clear();
                FollowerState::Arrived
            }
            (Leg::WalkTo(..), Outcome::There) => match self.setbacks.edge_trouble(&self.journey) {
                Some(trouble) => return self.be_stuck(trouble),
                None => FollowerState::NoRoute,
            },
            _ => FollowerState::Walking,
        };
    }

    /// Whether the nearest that a body can stand to its target is neither beside that nor beneath it.
    fn is_short_of_target(&self, graph: &PilotGraph) -> bool {
        let Some((end, _)) = self.journey.destination() else { return false };
        let is_apart = |target| graph.is_apart(end.position, target);
        let is_still = graph.terrain.node(end.node).motion().is_none() && self.journey.is_goal_still();
        self.short_of_target == Some(end) || (is_still && self.journey.aim().is_some_and(is_apart))
    }

    fn take_off(&mut self, graph: &PilotGraph, observed: &Observation, edge: &Edge) -> Input {
        self.journey.set_off(graph, edge);
        self.setbacks.set_off(edge);
        self.foresight.withdraw();
        self.pursue(Objective {
            task: Task::Take(edge.id),
            place: edge.to,
            patience: EdgeAttempt::patience(graph, edge),
        });
        let end = self.journey.destination().map(|(end, _)| end.position.x);
        let onward = Onward::new(edge, self.route().next().and_then(|id| graph.edge(id)), end);
        let mut attempt = EdgeAttempt::new(graph, edge, observed, onward);
        let input = attempt.buttons(graph, observed);
        (self.phase, self.last_place) = (Phase::TakingEdge(attempt), None);
        input
    }
}
