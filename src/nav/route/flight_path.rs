//! The shortest path for a flyer: A* over the corners that see each other.

use serde::{Deserialize, Serialize};

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use crate::nav::graph::{Airspace, Corner, SLACK, ZoneKind};
use crate::sim::{Bounds, GateId, GateSet, LevelState, Vec2, World};

/// What a way through a gate that cannot be forced counts for, in px. A path that has one ends there.
const BARRED: f64 = 1e9;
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
    /// How many corners the search looked at.
    pub work: usize,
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
}

/// A search of an airspace, with the gates as they are in `state`.
#[derive(Clone, Copy)]
pub(crate) struct FlightSearch<'a> {
    pub world: &'a World,
    pub airspace: &'a Airspace,
    pub state: &'a LevelState,
}

impl FlightSearch<'_> {
    /// The path from a place where a flyer fits to the nearest such place to `target`.
    pub fn path(self, from: Vec2, target: Vec2) -> FlightPath {
        let Self { world, airspace, state } = self;
        let region = airspace.mesh.region_at(from);
        let goal = airspace.nearest(target, state).filter(|&goal| airspace.mesh.region_at(goal) == region);
        let to = goal.or_else(|| airspace.nearest_in(target, region, state)).unwrap_or(from);
        let mut work = 0;
        let Some((corners, length)) = self.search(from, to, &mut work) else {
            return FlightPath {
                waypoints: vec![Waypoint { at: from, is_tight: false }],
                ending: Ending::Short,
                cost: None,
                work,
            };
        };
        let arrives = goal.is_some() && length < BARRED;
        let mut ending = if arrives { Ending::Goal } else { Ending::Short };
        let (mut waypoints, mut last, mut exact) = (Vec::new(), from, from);
        let places = Vec::from_iter(corners.iter().map(|corner| corner.at).chain([to]));
        for (index, &next) in places.iter().enumerate() {
            if let Some((share, zone)) = airspace.first_barrier(exact, next, state) {
                ending = zone.gate_to_force(world).map_or(Ending::Short, Ending::Gate);
                waypoints.push(Waypoint { at: exact + (next - exact) * share, is_tight: false });
                break;
            }
            let waypoint = match corners.get(index) {
                Some(corner) => self.waypoint_at(corner, [last, places[index + 1]]),
                None => Waypoint { at: next, is_tight: false },
            };
            waypoints.push(waypoint);
            last = waypoint.at;
            exact = next;
        }
        waypoints.reverse();
        FlightPath { waypoints, ending, cost: arrives.then(|| length / world.wings().stride()), work }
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

    /// The corners of the best way, and what it counts for in px.
    fn search(self, from: Vec2, to: Vec2, work: &mut usize) -> Option<(Vec<Corner>, f64)> {
        let airspace = self.airspace;
        let price = |from, to| self.price(from, to);
        // The best so far, with the last corner on it.
        let mut best = (if airspace.mesh.sees(from, to) { price(from, to) } else { f64::INFINITY }, None);
        if best.0 <= from.distance(to) {
            return Some((Vec::new(), best.0));
        }
        let (first, last) = (airspace.mesh.corners_seen(from), airspace.mesh.corners_seen(to));
        let mut labels: BTreeMap<u32, (f64, Option<u32>)> = BTreeMap::new();
        // The bits of a positive number are in its order.
        let mut frontier: BinaryHeap<Reverse<(u64, Option<u32>)>> = BinaryHeap::from([Reverse((0, None))]);
        while let Some(Reverse((bits, index))) = frontier.pop() {
            let (at, cost) = index
                .map_or((from, 0.0), |index| (airspace.mesh.corners[index as usize].at, labels[&index].0));
            if f64::from_bits(bits) >= best.0 {
                break;
            } else if index.is_some() && f64::from_bits(bits) > cost + at.distance(to) {
                continue;
            }
            if index.is_some_and(|index| last.binary_search(&index).is_ok())
                && cost + price(at, to) < best.0 - SLACK
            {
                best = (cost + price(at, to), index);
            }
            for &next in index.map_or(&first[..], |index| airspace.onward_from(index)) {
                let (there, known) = (
                    airspace.mesh.corners[next as usize].at,
                    labels.get(&next).map_or(best.0, |label| label.0),
                );
                *work += 1;
                if cost + at.distance(there) < known - SLACK {
                    let cost = cost + price(at, there);
                    if cost < known - SLACK {
                        labels.insert(next, (cost, index));
                        frontier.push(Reverse(((cost + there.distance(to)).to_bits(), Some(next))));
                    }
                }
            }
        }
        let indices = std::iter::successors(best.1, |index| labels[index].1);
        let mut corners = Vec::from_iter(indices.map(|index| airspace.mesh.corners[index as usize]));
        corners.reverse();
        best.0.is_finite().then_some((corners, best.0))
    }

    /// What the straight way from one place to the other counts for, in px. Where areas overlap, the dearest counts.
    fn price(self, from: Vec2, to: Vec2) -> f64 {
        let Self { world, airspace, state } = self;
        if !airspace.has_extra_costs {
            return from.distance(to);
        }
        let (mut costly, mut gates, mut extra_cost) = (Vec::new(), GateSet::NONE, 0.0);
        for zone in airspace
            .zones_in(Bounds::between(from, to))
            .filter(|zone| zone.has_a_say() && zone.is_switched_on(state))
        {
            match (zone.crossing(from, to), zone.kind, zone.layer.gate) {
                (Some(span), ZoneKind::Costly(cost), _) => costly.push((span, cost)),
                (Some(_), _, Some((gate, _))) if !gates.has(gate) => {
                    gates = gates.with(gate, true);
                    let forcing = |gate| f64::from(world.force_ticks(gate)) * world.wings().stride();
                    extra_cost += zone.gate_to_force(world).map_or(BARRED, forcing);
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
