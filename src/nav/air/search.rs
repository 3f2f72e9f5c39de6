//! The shortest path for a flyer: A* over the corners that see each other.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::mesh::{Corner, SLACK};
use super::{Airspace, Nature};
use crate::sim::{Bounds, GateId, GateSet, LevelState, Vec2, World};

/// What a way through a gate that cannot be forced counts for, in px. A path that has one ends there.
const BARRED: f64 = 1e9;
/// How far off a corner a flyer aims, in px, where there is room; failing that, a quarter as far.
const BERTHS: [f64; 2] = [1.0, 0.25];

#[derive(Clone, Debug, PartialEq)]
pub(in crate::nav) struct Path {
    /// The last comes first. There is at least one.
    pub waypoints: Vec<Waypoint>,
    pub ending: Ending,
    /// In ticks at top speed, with what areas and the forcing of gates add. None if it does not get to its goal.
    pub cost: Option<f64>,
    /// How many corners the search looked at.
    pub work: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::nav) struct Waypoint {
    pub at: Vec2,
    /// Whether the way on is so narrow that a body has to stop and feel for it.
    pub is_tight: bool,
}

/// What is at the last waypoint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::nav) enum Ending {
    Goal,
    /// It is as near as a flyer can get.
    Short,
    /// A gate that can be forced.
    Gate(GateId),
}

impl Airspace {
    /// From a place where a flyer fits to the nearest such place to `target`.
    pub(in crate::nav) fn path(&self, world: &World, from: Vec2, target: Vec2, state: &LevelState) -> Path {
        let region = self.mesh.region_at(from);
        let goal = self.nearest(target, state).filter(|&goal| self.mesh.region_at(goal) == region);
        let to = goal.or_else(|| self.nearest_in(target, region, state)).unwrap_or(from);
        let mut work = 0;
        let Some((corners, length)) = self.search(world, from, to, state, &mut work) else {
            return Path {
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
            if let Some((share, zone)) = self.first_barrier(exact, next, state) {
                ending = zone.gate_to_force(world).map_or(Ending::Short, Ending::Gate);
                waypoints.push(Waypoint { at: exact + (next - exact) * share, is_tight: false });
                break;
            }
            let waypoint = match corners.get(index) {
                Some(corner) => self.waypoint_at(world, corner, [last, places[index + 1]], state),
                None => Waypoint { at: next, is_tight: false },
            };
            waypoints.push(waypoint);
            last = waypoint.at;
            exact = next;
        }
        waypoints.reverse();
        Path { waypoints, ending, cost: arrives.then(|| length / world.wings().stride()), work }
    }

    /// Where to aim in order to round `corner` between two other places.
    fn waypoint_at(
        &self,
        world: &World,
        corner: &Corner,
        [before, after]: [Vec2; 2],
        state: &LevelState,
    ) -> Waypoint {
        // The way on may end at a gate.
        let after = self
            .first_barrier(corner.at, after, state)
            .map_or(after, |(share, _)| corner.at + (after - corner.at) * share);
        let aims = BERTHS.map(|berth| corner.at + corner.out.unit() * (berth * world.profile().fineness()));
        let roomy =
            aims.into_iter().find(|&aim| self.is_free(before, aim, state) && self.is_free(aim, after, state));
        Waypoint { at: roomy.unwrap_or(corner.at), is_tight: roomy.is_none() }
    }

    /// The corners of the best way, and what it counts for in px.
    fn search(
        &self,
        world: &World,
        from: Vec2,
        to: Vec2,
        state: &LevelState,
        work: &mut usize,
    ) -> Option<(Vec<Corner>, f64)> {
        let price = |from, to| self.price(world, from, to, state);
        // The best so far, with the last corner on it.
        let mut best = (if self.mesh.sees(from, to) { price(from, to) } else { f64::INFINITY }, None);
        if best.0 <= from.distance(to) {
            return Some((Vec::new(), best.0));
        }
        let (first, last) = (self.mesh.corners_seen(from), self.mesh.corners_seen(to));
        let mut labels: BTreeMap<u32, (f64, Option<u32>)> = BTreeMap::new();
        // The bits of a positive number are in its order.
        let mut frontier: BinaryHeap<Reverse<(u64, Option<u32>)>> = BinaryHeap::from([Reverse((0, None))]);
        while let Some(Reverse((bits, index))) = frontier.pop() {
            let (at, cost) =
                index.map_or((from, 0.0), |index| (self.mesh.corners[index as usize].at, labels[&index].0));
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
            for &next in index.map_or(&first[..], |index| self.onward_from(index)) {
                let (there, known) =
                    (self.mesh.corners[next as usize].at, labels.get(&next).map_or(best.0, |label| label.0));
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
        let mut corners = Vec::from_iter(indices.map(|index| self.mesh.corners[index as usize]));
        corners.reverse();
        best.0.is_finite().then_some((corners, best.0))
    }

    fn onward_from(&self, index: u32) -> &[u32] {
        self.onward[index as usize].get_or_init(|| {
            let corner = &self.mesh.corners[index as usize];
            let mut seen = self.mesh.corners_seen(corner.at);
            seen.retain(|&other| corner.is_tangent_toward(self.mesh.corners[other as usize].at));
            seen.into()
        })
    }

    /// What the straight way from one place to the other counts for, in px. Where areas overlap, the dearest counts.
    fn price(&self, world: &World, from: Vec2, to: Vec2, state: &LevelState) -> f64 {
        if !self.has_extra_costs {
            return from.distance(to);
        }
        let (mut costly, mut gates, mut extra_cost) = (Vec::new(), GateSet::NONE, 0.0);
        for zone in self
            .zones_in(Bounds::between(from, to))
            .filter(|zone| zone.has_a_say() && zone.is_switched_on(state))
        {
            match (zone.crossing(from, to), zone.nature, zone.layer.gate) {
                (Some(span), Nature::Costly(cost), _) => costly.push((span, cost)),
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
