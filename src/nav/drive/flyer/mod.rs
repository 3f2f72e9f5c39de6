//! A flyer on its way: when it plans, which waypoint is next, and what it reports.

mod course;
mod dodging;
mod errands;
mod headway;
mod passage;
mod steering;

use serde::{Deserialize, Serialize};

use super::status::FollowerState;
use crate::nav::graph::{Airspace, Graph};
use crate::nav::route::{Allowance, Ending, Journey, Planner, Waypoint};
use crate::sim::{Body, GateId, Input, LevelState, Side, Vec2, World};
use course::Course;
pub(crate) use course::FlightPlan;
use dodging::MovingObstacles;
use errands::Errands;
use headway::Headway;
use passage::{Passage, Passing};
use steering::{Care, FlightState};

/// A flyer turns to its foe once it has stayed for this many seconds, and so not at each pause as it backs away.
const SETTLING: f64 = 0.25;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Flyer {
    course: Course,
    errands: Errands,
    /// It is none unless something that moves or blinks keeps it from just following its path.
    passage: Option<Box<Passage>>,
    /// Whether it has found no timing that gets it further along its path.
    is_barred: bool,
    headway: Headway,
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
    /// How many ticks from now that is.
    pub late: u8,
}

impl FlyingBody {
    /// The body one tick later, with `input` held.
    pub fn after(self, input: Input, world: &World, airspace: &Airspace) -> Self {
        let velocity = world.wings().next(self.velocity, input);
        let free =
            Self { feet: self.feet + velocity * world.wings().dt, velocity, late: self.late + 1, ..self };
        if airspace.mesh.sees(self.feet, free.feet) {
            return free;
        }
        // A body that has snagged on a corner must not be taken to be past it.
        let mut body = Body::new(self.feet);
        body.velocity = self.velocity;
        world.step(&mut body, input);
        if body.is_dead() { free } else { Self { feet: body.position, velocity: body.velocity, ..free } }
    }
}

/// What a flyer does in a tick.
pub(crate) struct Steered {
    pub input: Input,
    pub state: FollowerState,
    pub forced: Option<GateId>,
}

/// The velocity that a flyer makes for.
struct Heading {
    wanted: Vec2,
    care: Care,
    /// Whether that is just what its path asks for.
    is_undisturbed: bool,
}

impl Heading {
    fn aside(wanted: Vec2) -> Self {
        Self { wanted, care: Care::Exact, is_undisturbed: false }
    }
}

impl Flyer {
    /// One tick of `journey`, whose driver was last in the state `before`.
    pub fn fly(
        &mut self,
        (graph, airspace): (&Graph, &Airspace),
        planner: &mut Planner,
        state: &LevelState,
        (journey, before): (&mut Journey, FollowerState),
        FlyingBody { feet, velocity, faces, late }: FlyingBody,
    ) -> Steered {
        if !journey.is_on(graph, state) {
            let is_same_layout = journey.graph.layout == graph.layout;
            if is_same_layout {
                self.course.note_gates()
            } else {
                self.course.note_shapes(airspace, state)
            }
            // A gate somewhere else is no reason to stop among the flames.
            self.passage.take_if(|passage| !(is_same_layout && passage.has_schedule()));
            (self.is_barred, self.headway) = Default::default();
            self.errands.take_heart();
            journey.move_to(graph, state);
        }
        journey.watch_goal(graph, state, feet);
        let (world, clock) = (graph.world(), state.clock + u64::from(late));
        let flight =
            FlightState { world, airspace, state, clock, wings: world.wings(), feet, velocity, faces };
        planner.allowance = if planner.is_spent() { Allowance::NONE } else { Allowance::FULL };
        let steered = if journey.is_watchful() {
            self.pursue(graph, flight, planner, (journey, before))
        } else {
            self.steer(flight, &mut planner.allowance, journey.aim())
        };
        self.course.hold(&graph.terrain);
        planner.spend(planner.allowance.taken());
        steered
    }

    pub fn plan(&self) -> Option<&FlightPlan> {
        self.course.plan.as_ref()
    }

    /// The index of the switch that it is on its way to throw.
    pub fn next_switch(&self) -> Option<u32> {
        self.errands.next_switch()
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
        let target = match target {
            Some(target) if !world.switches.is_empty() => {
                Some(self.errands.lead(&flight, here, target, &mut self.course))
            }
            Some(target) => Some(target),
            None => {
                self.errands = Errands::default();
                None
            }
        };
        let Heading { wanted, care, is_undisturbed } =
            match self.keep_schedule(&flight, here, target, allowance) {
                Some(wanted) => Heading::aside(wanted),
                None => self.find_heading(&flight, here, target, allowance),
            };
        let input = flight.buttons_for(wanted, care);
        let has_stopped = wanted == Vec2::ZERO && flight.is_at_rest();
        if self.passage.as_ref().is_some_and(|passage| passage.has_schedule()) {
            let is_stuck = self.headway.has_ceased(&flight);
            return report(input, if is_stuck { FollowerState::Stuck } else { FollowerState::Flying });
        }
        let Some(plan) = &self.course.plan else {
            let resting = if has_stopped { FollowerState::Idle } else { FollowerState::Flying };
            return report(input, if target.is_some() { FollowerState::Planning } else { resting });
        };
        if !(has_stopped && is_undisturbed) {
            // A body that cannot quite hit a waypoint may never get the next in sight.
            if self.headway.note(&flight, plan.length_from(feet)) && self.passage.is_none() {
                self.course.refresh(&flight, here);
            }
            let is_stuck =
                (self.is_barred && !self.course.is_searching()) || self.headway.has_ceased(&flight);
            return report(input, if is_stuck { FollowerState::Stuck } else { FollowerState::Flying });
        }
        let (ending, is_current) = (plan.ending, Some(plan.target) == target && !self.course.is_searching());
        self.headway = Headway::default();
        match ending {
            _ if !is_current => report(input, FollowerState::Planning),
            Ending::Countdown => report(input, FollowerState::Planning),
            // The switch has done nothing.
            Ending::Goal if self.errands.is_under_way() => {
                self.errands.give_up();
                report(input, FollowerState::Planning)
            }
            Ending::Short | Ending::Switch(_) if self.errands.is_under_way() => {
                report(input, FollowerState::Planning)
            }
            Ending::Switch(gate) if !self.course.shunned_gates().has(gate) => {
                report(input, FollowerState::Planning)
            }
            Ending::Goal => {
                self.errands = Errands::default();
                self.course.arrive();
                report(input, FollowerState::Arrived)
            }
            Ending::Short | Ending::Switch(_) => report(input, FollowerState::NoRoute),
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

    /// The velocity that its schedule asks for, if it has one that still holds.
    fn keep_schedule(
        &mut self,
        flight: &FlightState,
        here: Vec2,
        target: Option<Vec2>,
        allowance: &mut Allowance,
    ) -> Option<Vec2> {
        let passage = self.passage.as_ref().filter(|passage| passage.has_schedule())?;
        // It does not turn back for a new target where it could not stop.
        if passage.is_outdated(flight, target)
            && MovingObstacles::around(*flight, allowance).is_none_or(|near| near.can_stay(allowance))
        {
            self.end_passage(flight, here);
        }
        self.pass(flight, here, allowance)
    }

    /// The heading of a flyer that has no schedule.
    fn find_heading(
        &mut self,
        flight: &FlightState,
        here: Vec2,
        target: Option<Vec2>,
        allowance: &mut Allowance,
    ) -> Heading {
        let is_trailing = target != self.plan().map(|plan| plan.target);
        let has_new_way = match target {
            Some(target) => self.course.keep_up(flight, here, target, allowance),
            None => {
                self.course = Course::default();
                true
            }
        };
        if has_new_way || is_trailing {
            self.headway = Headway::default();
        }
        if has_new_way
            || self.passage.as_ref().is_some_and(|it| self.is_barred && it.is_outdated(flight, target))
        {
            (self.passage, self.is_barred) = (None, false);
        }
        // It is out of its element, or too near to danger.
        if here.distance(flight.feet) > flight.radius().max(flight.airspace.clearance) {
            return Heading::aside(flight.velocity_along(&[Waypoint::at(here)]));
        }
        let waypoints = self.course.plan.as_ref().map_or(&[][..], |plan| &plan.waypoints);
        let obstacles = MovingObstacles::around(*flight, allowance);
        let care = match &obstacles {
            // A body that has braked for a search must not set off again just because it has come to rest in the open.
            None if self.passage.is_some() => None,
            None if is_trailing && waypoints.len() == 1 => Some(Care::Trailing),
            None => Some(Care::Cruising),
            Some(near) => (passage::can_rest(flight, waypoints, allowance)
                || near.can_follow(waypoints, allowance))
            .then_some(Care::Exact),
        };
        if let Some(care) = care {
            let wanted = if waypoints.is_empty() { Vec2::ZERO } else { flight.velocity_along(waypoints) };
            (self.passage, self.is_barred) = (None, false);
            return Heading { wanted, care, is_undisturbed: true };
        }
        if let Some(target) = target.filter(|_| !waypoints.is_empty()) {
            let passage = self.passage.get_or_insert_with(|| Box::new(Passage::new(here, target)));
            // What the target does during a search must not outdate the schedule before that has begun.
            if !self.is_barred {
                passage.target = target;
            }
        }
        // Its turn comes before the search's, which takes what is left.
        let escape = obstacles.map_or(Vec2::ZERO, |near| near.escape(allowance));
        Heading::aside(self.pass(flight, here, allowance).unwrap_or(escape))
    }

    /// One tick of its passage, with the velocity that it asks for, if any.
    fn pass(&mut self, flight: &FlightState, here: Vec2, allowance: &mut Allowance) -> Option<Vec2> {
        let (passage, plan) = (self.passage.as_mut()?, self.course.plan.as_ref());
        match passage.advance(flight, plan.map_or(&[], |plan| &plan.waypoints), allowance) {
            Passing::Steer(wanted) => {
                if self.is_barred {
                    (self.is_barred, self.headway) = Default::default();
                }
                return Some(wanted);
            }
            Passing::Hold => {}
            Passing::Barred(zones) => {
                self.is_barred = true;
                if let Some(target) = plan.map(|plan| plan.target) {
                    self.course.shun(flight, here, target, zones);
                }
            }
            Passing::Over(end) => self.end_passage(flight, end),
            Passing::Lost => self.end_passage(flight, here),
        }
        None
    }

    fn end_passage(&mut self, flight: &FlightState, place: Vec2) {
        if let Some(passage) = self.passage.take() {
            self.course.rejoin(flight, passage.start, place);
            self.headway.note_passage();
        }
    }
}
