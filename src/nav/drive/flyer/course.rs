//! A flyer's path, kept up with where it is and where its target is. A new one may take many ticks to find.

use std::sync::Arc;
use std::task::Poll;

use serde::{Deserialize, Serialize};

use super::steering::FlightState;
use crate::nav::graph::{Airspace, Terrain, ZoneId};
use crate::nav::route::{Air, Allowance, Ending, FlightPath, FlightSearch, Hold, Shunned, Waypoint};
use crate::sim::{GateSet, LevelState, Vec2};

/// A target that moves in sight of the last corner gets a new path every this many strides.
pub(super) const REPLAN_STRIDES: f64 = 16.0;
/// A corner is rounded from this many strides before it, once the way on is free.
const ROUNDING_STRIDES: f64 = 2.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Course {
    /// The path that it follows, which may be for an earlier target while the next is searched for.
    pub plan: Option<FlightPlan>,
    next: Option<Box<Replanning>>,
    shunned: Shunned,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Replanning {
    search: FlightSearch,
    target: Vec2,
    /// Whether a gate or a shape has changed since it began.
    is_outdated: bool,
    /// The level that it began on, and whether the shapes have changed since.
    #[serde(skip)]
    terrain: Hold<Arc<Terrain>>,
    has_old_shapes: bool,
    /// Whether it is for a way round what has just been shunned, and not for a new place or target.
    is_detour: bool,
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

impl Course {
    /// One with no path yet, whose paths do not count on the switches of `gates`.
    pub fn shunning(gates: GateSet) -> Self {
        Self { shunned: Shunned { gates, ..Shunned::default() }, ..Self::default() }
    }

    pub fn shunned_gates(&self) -> GateSet {
        self.shunned.gates
    }

    pub fn is_searching(&self) -> bool {
        self.next.is_some()
    }

    /// Takes in a change of the gates. A search goes on for the sake of a path to follow meanwhile, or a gate that is often
    /// switched would keep it from ever finishing.
    pub fn note_gates(&mut self) {
        self.plan.take_if(|_| self.next.as_ref().is_none_or(|next| !next.is_outdated));
        self.shunned.zones.clear();
        if let Some(next) = &mut self.next {
            next.is_outdated = true;
        }
    }

    /// Takes in a change of the shapes. It keeps a path to its goal that is still free. A search goes on among the old
    /// shapes, or steady digging would keep it from ever finishing.
    pub fn note_shapes(&mut self, airspace: &Airspace, state: &LevelState) {
        self.plan.take_if(|plan| !plan.is_free(airspace, state));
        self.shunned.zones.clear();
        if let Some(next) = &mut self.next {
            (next.is_outdated, next.has_old_shapes) = (true, true);
        }
    }

    /// Lets a search that is under way on `terrain` go on with that, whatever becomes of the level.
    pub fn hold(&mut self, terrain: &Arc<Terrain>) {
        if let Some(next) = self.next.as_mut().filter(|next| !next.has_old_shapes) {
            next.terrain.0.get_or_insert_with(|| terrain.clone());
        }
    }

    /// Begins to search for a way round `zones`, unless it has tried that already.
    pub fn shun(&mut self, flight: &FlightState, here: Vec2, target: Vec2, mut zones: Vec<ZoneId>) {
        zones.retain(|zone| !self.shunned.zones.contains(zone));
        if !zones.is_empty() {
            self.shunned.zones.extend(zones);
            self.search(flight, here, target).is_detour = true;
        }
    }

    /// Begins to search for a fresh path to the same target, and keeps to this one meanwhile.
    pub fn refresh(&mut self, flight: &FlightState, here: Vec2) {
        if let Some(target) = self.plan.as_ref().map(|plan| plan.target).filter(|_| self.next.is_none()) {
            self.search(flight, here, target);
        }
    }

    /// Ends a trip. What was in the way of this one may not be in the way of the next.
    pub fn arrive(&mut self) {
        self.shunned.zones.clear();
    }

    /// Picks its path up again by way of `place`, after it has gone another way from `start`.
    pub fn rejoin(&mut self, flight: &FlightState, start: Vec2, place: Vec2) {
        if let Some(plan) = &mut self.plan {
            plan.join(start, place);
        }
        self.plan.take_if(|plan| !plan.carry_on(flight, place));
        if let Some(plan) = &mut self.plan {
            plan.waypoints.push(Waypoint::at(place));
        }
    }

    /// Passes the waypoints that it is done with, and plans afresh if the rest no longer lead to `target` from `here`.
    /// It returns true if it has just found a way round what it shuns.
    pub fn keep_up(
        &mut self,
        flight: &FlightState,
        here: Vec2,
        target: Vec2,
        allowance: &mut Allowance,
    ) -> bool {
        self.plan.take_if(|plan| !plan.carry_on(flight, here));
        if self.next.is_none() && self.plan.as_mut().is_some_and(|plan| plan.bend_to(flight, here, target)) {
            return false;
        }
        allowance.next_turn();
        if allowance.is_spent() {
            return false;
        }
        // A search is finished though its target moves, unless there is now nothing to search for.
        self.next.take_if(|next| {
            next.target != target && self.shunned.zones.is_empty() && flight.is_in_plain_sight(here, target)
        });
        self.next.take_if(|next| next.has_old_shapes && next.terrain.0.is_none());
        if self.next.is_none() {
            self.search(flight, here, target);
        }
        let Some(Poll::Ready(path)) = self.next.as_mut().map(|next| next.resume(flight.air(), allowance))
        else {
            return false;
        };
        let Some(done) = self.next.take() else { return false };
        if path.cost.is_none() && !self.shunned.zones.is_empty() {
            // With no way round, it keeps to its path, or with none searches for one that goes through.
            self.shunned.zones.retain(|_| done.is_detour);
            return false;
        }
        let (start, mut plan) = (done.search.start(), FlightPlan::new(path, done.target));
        if start != here {
            plan.join(start, here);
        }
        if !done.has_old_shapes || plan.is_free(flight.airspace, flight.state) {
            self.plan = (plan.carry_on(flight, here) || start == here).then_some(plan);
        }
        if done.is_outdated {
            self.search(flight, here, target);
        }
        done.is_detour
    }

    fn search(&mut self, flight: &FlightState, here: Vec2, target: Vec2) -> &mut Replanning {
        let search = FlightSearch::new(flight.air(), here, target).shunning(&self.shunned);
        self.next.insert(Box::new(Replanning {
            search,
            target,
            is_outdated: false,
            terrain: Hold(None),
            has_old_shapes: false,
            is_detour: false,
        }))
    }
}

impl Replanning {
    fn resume(&mut self, now: Air, allowance: &mut Allowance) -> Poll<FlightPath> {
        let held = self
            .terrain
            .0
            .as_ref()
            .and_then(|it| Some(Air { world: &it.world, airspace: it.airspace.as_ref()?, ..now }));
        self.search.resume(held.unwrap_or(now), allowance)
    }
}

impl FlightPlan {
    fn new(FlightPath { waypoints, ending, .. }: FlightPath, target: Vec2) -> Self {
        Self { searched_for: target, target, waypoints, ending }
    }

    /// Whether it leads to its goal, with nothing in the way.
    fn is_free(&self, airspace: &Airspace, state: &LevelState) -> bool {
        self.ending == Ending::Goal
            && airspace.nearest(self.target, state) == Some(self.waypoints[0].at)
            && self.waypoints.windows(2).all(|leg| airspace.is_free(leg[1].at, leg[0].at, state))
    }

    /// Passes all that comes before the leg that is nearest to `here`, for a body that left `start` by another way.
    fn join(&mut self, start: Vec2, here: Vec2) {
        let gap = |index: usize| {
            let from = self.waypoints.get(index + 1).map_or(start, |before| before.at);
            here.distance(here.nearest_on_segment(from, self.waypoints[index].at))
        };
        let gaps = (0..self.waypoints.len()).map(|index| (gap(index), index));
        let nearest = gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, index)| index);
        self.waypoints.truncate(nearest + 1);
    }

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
