//! A flyer on its way: when it plans, which waypoint is next, and what it reports.

mod dodging;
mod steering;

use serde::{Deserialize, Serialize};

use super::status::FollowerState;
use crate::nav::graph::{Airspace, Graph};
use crate::nav::route::{Ending, FlightSearch, Journey, Planner, Waypoint};
use crate::sim::{GateId, Input, LevelState, Side, Vec2};
use dodging::MovingObstacles;
use steering::{Care, FlightState};

/// A target that moves in sight of the last corner gets a new path every this many strides.
const REPLAN_STRIDES: f64 = 16.0;
/// A corner is rounded from this many strides before it, once the way on is free.
const ROUNDING_STRIDES: f64 = 2.0;
/// A flyer turns to its foe once it has stayed for this many seconds, and so not at each pause as it backs away.
const SETTLING: f64 = 0.25;
/// How many corners of a search are one step of a planner's budget.
const CORNERS_A_STEP: usize = 2;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Flyer {
    pub plan: Option<FlightPlan>,
    /// For how many ticks it has been working on a gate.
    pub worked: u32,
    /// For how many ticks it has been at the end of its trip.
    pub rested: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FlightPlan {
    /// The target as it was when the path was searched for, and as it is now.
    pub searched_for: Vec2,
    pub target: Vec2,
    /// The next comes last. There is at least one.
    #[serde(deserialize_with = "crate::sim::non_empty")]
    pub waypoints: Vec<Waypoint>,
    pub ending: Ending,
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
            journey.move_to(graph, state);
            self.plan = None;
        }
        journey.watch_goal(graph, state, feet);
        let world = graph.world();
        let flight = FlightState { world, airspace, state, wings: world.wings(), feet, velocity, faces };
        if !journey.is_watchful() {
            return self.steer(flight, planner, journey.aim());
        }
        let body = flight.hovering(before.has_stopped());
        let target = journey.flight_target((graph, airspace), planner, state, body);
        if journey.is_slow_to_fly(graph, body, target) {
            return Steered { state: FollowerState::Planning, ..self.steer(flight, planner, None) };
        }
        let mut steered = match target {
            Some(target) if journey.has_turned_at(graph, body, target) => {
                Steered { state: FollowerState::Arrived, ..self.steer(flight, planner, None) }
            }
            _ => self.steer(flight, planner, target),
        };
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

    fn steer(&mut self, flight: FlightState, planner: &mut Planner, target: Option<Vec2>) -> Steered {
        let FlightState { world, airspace, state, feet, .. } = flight;
        let worked = std::mem::take(&mut self.worked);
        let report = |input, state| Steered { input, state, forced: None };
        let Some(here) = airspace.nearest(feet, state) else {
            return report(Input::NONE, FollowerState::Stuck);
        };
        let last_target = self.plan.as_ref().map(|plan| plan.target);
        match target {
            Some(target) => self.keep_planned(&flight, planner, here, target),
            None => self.plan = None,
        }
        let waypoints = self.plan.as_ref().map_or(&[][..], |plan| &plan.waypoints);
        let (wanted, is_undisturbed, care) = match MovingObstacles::around(flight) {
            // It is out of its element, or too near to danger.
            _ if here.distance(feet) > flight.radius().max(airspace.clearance) => {
                (flight.velocity_along(&[Waypoint { at: here, is_tight: false }]), false, Care::Exact)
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
        let Some(plan) = &self.plan else {
            let resting = if has_stopped { FollowerState::Idle } else { FollowerState::Flying };
            return report(input, if target.is_some() { FollowerState::Planning } else { resting });
        };
        match plan.ending {
            _ if !(has_stopped && is_undisturbed) => report(input, FollowerState::Flying),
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

    /// Passes the waypoints that it is done with, and plans afresh if the rest no longer lead to `target` from `here`.
    fn keep_planned(&mut self, flight: &FlightState, planner: &mut Planner, here: Vec2, target: Vec2) {
        let FlightState { world, airspace, state, .. } = *flight;
        let is_on_course = self.plan.as_mut().is_some_and(|plan| plan.carry_on(flight, here));
        if is_on_course && self.plan.as_mut().is_some_and(|plan| plan.bend_to(flight, here, target)) {
            return;
        }
        if planner.is_spent() {
            self.plan.take_if(|_| !is_on_course);
            return;
        }
        let path = FlightSearch { world, airspace, state }.path(here, target);
        planner.spend(path.work / CORNERS_A_STEP);
        let plan = self.plan.insert(FlightPlan {
            searched_for: target,
            target,
            waypoints: path.waypoints,
            ending: path.ending,
        });
        plan.carry_on(flight, here);
    }
}

impl FlightPlan {
    /// Returns false if the next waypoint is out of sight.
    fn carry_on(&mut self, flight: &FlightState, here: Vec2) -> bool {
        let is_free = |to: Vec2| flight.airspace.is_free(here, to, flight.state);
        while let [.., after, next] = self.waypoints[..] {
            let is_reached = here.distance(next.at)
                <= flight.radius() + ROUNDING_STRIDES * flight.wings.stride()
                || here.distance(after.at) <= next.at.distance(after.at);
            if !(is_reached && is_free(after.at)) {
                break;
            }
            self.waypoints.pop();
        }
        self.waypoints.last().is_some_and(|next| is_free(next.at))
    }

    /// Moves its end to where `target` is now. It returns false if that calls for a new search.
    fn bend_to(&mut self, flight: &FlightState, here: Vec2, target: Vec2) -> bool {
        let FlightState { airspace, state, wings, .. } = *flight;
        if self.target == target {
            return true;
        }
        let last_corner = self.waypoints.get(1).map_or(here, |corner| corner.at);
        let is_near = target.distance(self.searched_for) <= REPLAN_STRIDES * wings.stride();
        let goal = airspace.nearest(target, state).filter(|&goal| {
            is_near && self.ending == Ending::Goal && airspace.is_free(last_corner, goal, state)
        });
        if let Some(goal) = goal {
            self.waypoints[0].at = goal;
            self.target = target;
        }
        goal.is_some()
    }

    /// The length of the rest of the path from `feet`, in px.
    pub fn length_from(&self, feet: Vec2) -> f64 {
        let legs = self.waypoints.windows(2).map(|leg| leg[0].at.distance(leg[1].at));
        legs.sum::<f64>() + self.waypoints.last().map_or(0.0, |next| next.at.distance(feet))
    }
}
