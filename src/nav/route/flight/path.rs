//! A flyer's path: what each straight way counts for, and where to aim at each corner.

use serde::{Deserialize, Serialize};

use super::allowance::Allowance;
use crate::nav::graph::{Airspace, Corner, SLACK, ZoneId, ZoneKind};
use crate::sim::{Bounds, GateId, GateSet, LevelState, Vec2, World};

/// What it counts for to place one waypoint, in steps.
const PLACING: usize = 8;
/// The same to find the nearest place where a flyer fits: if that is the very point, and if not.
const FINDING: [usize; 2] = [3, 36];
/// What a way through a gate that cannot be forced counts for, in px. A path that has one ends there.
const BARRED: f64 = 1e9;
/// The same for a gate that a switch opens.
const SWITCHED: f64 = 1e7;
/// How far off a corner a flyer aims, in px, where there is room; failing that, a quarter as far.
const BERTHS: [f64; 2] = [1.0, 0.25];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FlightPath {
    /// The last comes first. There is at least one.
    pub waypoints: Vec<Waypoint>,
    pub ending: Ending,
    /// The cost in ticks at top speed, with what areas and the forcing of gates add. It is none if the path does not
    /// get to its goal.
    pub cost: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Waypoint {
    pub at: Vec2,
    /// Whether the way on is so narrow that a body has to stop and feel for it.
    pub is_tight: bool,
}

/// What is at the last waypoint.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Ending {
    Goal,
    /// It is as near as a flyer can get.
    Short,
    /// A gate that can be forced.
    Gate(GateId),
    /// A gate that a switch opens.
    Switch(GateId),
    /// A gate that is in the way while it is open, and will shut by itself.
    Countdown,
}

impl FlightPath {
    /// The path of a flyer that can only stay `at` its place.
    pub(super) fn nowhere(at: Vec2) -> Self {
        Self { waypoints: vec![Waypoint::at(at)], ending: Ending::Short, cost: None }
    }
}

impl Waypoint {
    /// One that has room round it.
    pub fn at(at: Vec2) -> Self {
        Self { at, is_tight: false }
    }
}

/// The corners of a best way, as they are turned into waypoints one at a time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Tracing {
    /// The corners that are left. The next comes last.
    corners: Vec<u32>,
    /// The last corner that was dealt with, or the start.
    passed: Vec2,
    to: Vec2,
    /// The first comes first.
    waypoints: Vec<Waypoint>,
    /// What the way counts for, in px. It is none if it does not get to its goal.
    length: Option<f64>,
}

impl Tracing {
    /// `is_exact` says whether `to` is the goal itself.
    pub fn new([from, to]: [Vec2; 2], corners: Vec<u32>, length: f64, is_exact: bool) -> Self {
        let length = (is_exact && length < SWITCHED).then_some(length);
        Self { corners, passed: from, to, waypoints: Vec::new(), length }
    }

    /// Places the next waypoint, and returns the path if that was the last.
    pub fn advance(&mut self, air: Air, allowance: &mut Allowance) -> Option<FlightPath> {
        let Air { world, airspace, state } = air;
        let corner_at = |index: u32| &airspace.mesh.corners[index as usize];
        let corner = self.corners.pop().map(corner_at);
        let next = corner.map_or(self.to, |corner| corner.at);
        // A longer way crosses more cells, but only within the level.
        let length = self.passed.distance(next).min(airspace.mesh.extent.size().length());
        allowance.take(PLACING + (length / airspace.mesh.size / 2.0) as usize);
        let (end, ending) = match (airspace.first_barrier(self.passed, next, state), corner) {
            (Some((share, zone)), _) => (
                self.passed + (next - self.passed) * share,
                (zone.gate_to_force(world).map(Ending::Gate))
                    .or(zone.gate_to_switch(world).map(Ending::Switch))
                    .or(zone.layer.gate.and_then(|(gate, _)| state.shuts_in(gate)).map(|_| Ending::Countdown))
                    .unwrap_or(Ending::Short),
            ),
            (None, None) => (next, if self.length.is_some() { Ending::Goal } else { Ending::Short }),
            (None, Some(corner)) => {
                let before = self.waypoints.last().map_or(self.passed, |last| last.at);
                let after = self.corners.last().map_or(self.to, |&index| corner_at(index).at);
                self.waypoints.push(air.waypoint_at(corner, [before, after]));
                self.passed = next;
                return None;
            }
        };
        let waypoints = [Waypoint::at(end)].into_iter().chain(self.waypoints.drain(..).rev()).collect();
        Some(FlightPath {
            waypoints,
            ending,
            cost: self.length.map(|length| length / world.wings().stride()),
        })
    }
}

/// What a flyer has learnt not to count on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shunned {
    /// The zones that it has found no timing to get past. Its paths keep out of their sweeps.
    pub zones: Vec<ZoneId>,
    /// The gates whose switches are of no help.
    pub gates: GateSet,
}

/// An airspace, with the gates and the clocks as they are in `state`.
#[derive(Clone, Copy)]
pub(crate) struct Air<'a> {
    pub world: &'a World,
    pub airspace: &'a Airspace,
    pub state: &'a LevelState,
}

impl Air<'_> {
    /// [`Airspace::nearest_in`], with the steps that it takes.
    pub fn nearest(self, point: Vec2, region: Option<u32>, allowance: &mut Allowance) -> Option<Vec2> {
        let place = point.is_finite().then(|| self.airspace.nearest_in(point, region, self.state)).flatten();
        allowance.take(FINDING[usize::from(place != Some(point))]);
        place
    }

    /// Where to aim in order to round `corner` between two other places.
    fn waypoint_at(self, corner: &Corner, [before, after]: [Vec2; 2]) -> Waypoint {
        let Self { world, airspace, state } = self;
        // The way on may end at a gate.
        let after = airspace
            .first_barrier(corner.at, after, state)
            .map_or(after, |(share, _)| corner.at + (after - corner.at) * share);
        let aims = BERTHS.map(|berth| corner.at + corner.out.unit() * (berth * world.profile().fineness()));
        let roomy = aims
            .into_iter()
            .find(|&aim| airspace.is_free(before, aim, state) && airspace.is_free(aim, after, state));
        Waypoint { at: roomy.unwrap_or(corner.at), is_tight: roomy.is_none() }
    }

    /// What the straight way from one place to the other counts for, in px. Where areas overlap, the dearest counts.
    /// It is infinite if it goes through the sweep of a zone that is `shunned`.
    pub(super) fn price(self, [from, to]: [Vec2; 2], shunned: &Shunned, allowance: &mut Allowance) -> f64 {
        let Self { world, airspace, state } = self;
        allowance.take(shunned.zones.len() / 4);
        if shunned.zones.iter().any(|&id| airspace.zone(id).sweep_crossing(from, to, -SLACK).is_some()) {
            return f64::INFINITY;
        } else if !airspace.has_extra_costs {
            return from.distance(to);
        }
        let (mut costly, mut gates, mut extra_cost) = (Vec::new(), GateSet::NONE, 0.0);
        allowance.take(1);
        let near = airspace.zones_in(Bounds::between(from, to)).inspect(|_| allowance.take(1));
        for zone in near.filter(|zone| zone.has_a_say() && zone.is_switched_on(state)) {
            match (zone.crossing(from, to), zone.kind, zone.layer.gate) {
                (Some(span), ZoneKind::Costly(cost), _) => costly.push((span, cost)),
                (Some(_), _, Some((gate, _))) if !gates.has(gate) => {
                    gates = gates.with(gate, true);
                    let forcing = |gate| f64::from(world.force_ticks(gate)) * world.wings().stride();
                    let has_switch = zone.gate_to_switch(world).is_some() && !shunned.gates.has(gate);
                    extra_cost +=
                        zone.gate_to_force(world).map_or(if has_switch { SWITCHED } else { BARRED }, forcing);
                }
                _ => {}
            }
        }
        let mut shares = Vec::from_iter(costly.iter().flat_map(|&((enter, leave), _)| [enter, leave]));
        shares.sort_by(f64::total_cmp);
        let extra = |part: &[f64]| {
            let covering = costly.iter().filter(|((enter, leave), _)| *enter <= part[0] && part[1] <= *leave);
            (part[1] - part[0]) * covering.fold(0.0, |most, &(_, cost)| f64::max(most, cost - 1.0))
        };
        from.distance(to) * (1.0 + shares.windows(2).map(extra).sum::<f64>()) + extra_cost
    }
}
