//! A flyer on its way: when it plans, which waypoint is next, and what it reports.

mod course;
mod dodging;
mod steering;

use serde::{Deserialize, Serialize};

use super::status::FollowerState;
use crate::nav::graph::{Airspace, Graph};
use crate::nav::route::{Allowance, Ending, Journey, Planner, Waypoint};
use crate::sim::{GateId, Input, LevelState, Side, Vec2};
use course::Course;
pub(crate) use course::FlightPlan;
use dodging::MovingObstacles;
use steering::{Care, FlightState};

/// A flyer turns to its foe once it has stayed for this many seconds, and so not at each pause as it backs away.
const SETTLING: f64 = 0.25;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Flyer {
    course: Course,
    /// For how many ticks it has been working on a gate.
    pub worked: u32,
    /// For how many ticks it has been at the end of its trip.
    pub rested: u32,
}

/// A flyer's body as it will be when the buttons take effect.
pub(crate) struct FlyingBody {
    pub feet: Vec2,
    pub velocity: Vec2,
    /// The side that was last pressed.
    pub faces: Option<Side>,
}

/// What a flyer does in a tick.
pub(crate) struct Steered {
    pub input: Input,
    pub state: FollowerState,
    pub forced: Option<GateId>,
}

impl Flyer {
    /// One tick of `journey`, whose driver was last in the state `before`.
    pub fn fly(
        &mut self,
        (graph, airspace): (&Graph, &Airspace),
        planner: &mut Planner,
        state: &LevelState,
        (journey, before): (&mut Journey, FollowerState),
        FlyingBody { feet, velocity, faces }: FlyingBody,
    ) -> Steered {
        if !journey.is_on(graph, state) {
            self.course.move_to(journey.graph.layout == graph.layout);
            journey.move_to(graph, state);
        }
        journey.watch_goal(graph, state, feet);
        let world = graph.world();
        let flight = FlightState { world, airspace, state, wings: world.wings(), feet, velocity, faces };
        planner.allowance = if planner.is_spent() { Allowance::NONE } else { Allowance::FULL };
        let steered = if journey.is_watchful() {
            self.pursue(graph, flight, planner, (journey, before))
        } else {
            self.steer(flight, &mut planner.allowance, journey.aim())
        };
        planner.spend(planner.allowance.taken());
        steered
    }

    pub fn plan(&self) -> Option<&FlightPlan> {
        self.course.plan.as_ref()
    }

    /// The tick of a flyer whose goal chooses its places, or that has manners.
    fn pursue(
        &mut self,
        graph: &Graph,
        flight: FlightState,
        planner: &mut Planner,
        (journey, before): (&mut Journey, FollowerState),
    ) -> Steered {
        let FlightState { world, airspace, state, faces, .. } = flight;
        let body = flight.hovering(before.has_stopped());
        let target = journey.flight_target((graph, airspace), planner, state, body);
        let allowance = &mut planner.allowance;
        if journey.is_slow_to_fly(graph, body, target) {
            return Steered { state: FollowerState::Planning, ..self.steer(flight, allowance, None) };
        }
        let mut steered = match target {
            Some(target) if journey.has_turned_at(graph, body, target) => {
                Steered { state: FollowerState::Arrived, ..self.steer(flight, allowance, None) }
            }
            _ => self.steer(flight, allowance, target),
        };
        if journey.is_choosing() && steered.state.has_stopped() {
            steered.state = FollowerState::Planning;
        }
        let is_there = steered.state == FollowerState::Arrived;
        self.rested = if is_there { self.rested.saturating_add(1) } else { 0 };
        if let Some(target) = target.filter(|_| is_there) {
            let has_settled = f64::from(self.rested) >= SETTLING * f64::from(world.tick_rate());
            let turn =
                (has_settled && flight.is_at_rest()).then(|| journey.turn_in_air(graph, target, faces));
            if let Some(side) = turn.flatten().filter(|&side| flight.can_tap(side)) {
                steered.input = Input::toward(Some(side));
            }
            steered.state = if journey.is_met() { FollowerState::Arrived } else { FollowerState::NoRoute };
        }
        steered
    }

    fn steer(&mut self, flight: FlightState, allowance: &mut Allowance, target: Option<Vec2>) -> Steered {
        let FlightState { world, airspace, state, feet, .. } = flight;
        let worked = std::mem::take(&mut self.worked);
        let report = |input, state| Steered { input, state, forced: None };
        let Some(here) = airspace.nearest(feet, state) else {
            return report(Input::NONE, FollowerState::Stuck);
        };
        let last_target = self.plan().map(|plan| plan.target);
        match target {
            Some(target) => self.course.keep_up(&flight, here, target, allowance),
            None => self.course = Course::default(),
        }
        let waypoints = self.plan().map_or(&[][..], |plan| &plan.waypoints);
        let (wanted, is_undisturbed, care) = match MovingObstacles::around(flight) {
            // It is out of its element, or too near to danger.
            _ if here.distance(feet) > flight.radius().max(airspace.clearance) => {
                (flight.velocity_along(&[Waypoint::at(here)]), false, Care::Exact)
            }
            Some(obstacles) => {
                let (wanted, keeps_to_path) = obstacles.velocity(waypoints);
                (wanted, keeps_to_path, Care::Exact)
            }
            None if waypoints.is_empty() => (Vec2::ZERO, true, Care::Cruising),
            None if waypoints.len() == 1 && target != last_target => {
                (flight.velocity_along(waypoints), true, Care::Trailing)
            }
            None => (flight.velocity_along(waypoints), true, Care::Cruising),
        };
        let input = flight.buttons_for(wanted, care);
        let has_stopped = wanted == Vec2::ZERO && flight.is_at_rest();
        let Some(plan) = self.plan() else {
            let resting = if has_stopped { FollowerState::Idle } else { FollowerState::Flying };
            return report(input, if target.is_some() { FollowerState::Planning } else { resting });
        };
        match plan.ending {
            _ if !(has_stopped && is_undisturbed) => report(input, FollowerState::Flying),
            _ if Some(plan.target) != target || self.course.is_searching() => {
                report(input, FollowerState::Planning)
            }
            Ending::Goal => report(input, FollowerState::Arrived),
            Ending::Short => report(input, FollowerState::NoRoute),
            Ending::Gate(wanted) => {
                // Buttons cannot say which gate is meant, so a nearer one goes first.
                let gate = world.gate_to_force(feet, state).unwrap_or(wanted);
                self.worked = (worked + 1) % world.force_ticks(gate);
                Steered {
                    input: Input::FORCE,
                    state: FollowerState::Forcing(gate),
                    forced: (self.worked == 0).then_some(gate),
                }
            }
        }
    }
}
