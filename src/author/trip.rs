//! Sending a follower somewhere, to see that it arrives.

use rayon::prelude::*;

use crate::nav::{EdgeId, Follower, FollowerState, Graph, NodeId, Place, Planner, Route};
use crate::sim::{Input, Rng, Vec2};

/// What a follower did between two places.
#[derive(Clone, Debug)]
pub(crate) struct Trip {
    pub from: Place,
    pub to: Place,
    /// As planned at the start.
    pub route: Option<Route>,
    pub end: FollowerState,
    /// As taken.
    pub edges: Vec<EdgeId>,
    pub snaps: u32,
    pub inputs: Vec<Input>,
    /// The feet after each tick.
    pub trace: Vec<Vec2>,
}

impl Trip {
    /// With no route, the follower goes as near as it can.
    pub fn run(graph: &Graph, planner: &mut Planner, from: Place, to: Place, snap: Option<f64>) -> Self {
        let route = planner.route_between(graph, from, to);
        let mut follower = Follower::new(graph, from.position);
        follower.set_body(graph.terrain.body_at(from, 0.0));
        follower.set_target(to.position);
        snap.into_iter().for_each(|px| follower.set_snap_limit(px));
        let minute = 60.0 * f64::from(graph.world().tick_rate());
        let mut trip = Self {
            from,
            to,
            route,
            end: FollowerState::Stuck,
            edges: Vec::new(),
            snaps: 0,
            inputs: Vec::new(),
            trace: Vec::new(),
        };
        let patience = trip.ideal(graph).map_or(30.0 * minute, |ideal| 10.0 * ideal + 2.0 * minute).min(5e6);
        while (trip.inputs.len() as f64) < patience {
            let tick = follower.step(graph, planner);
            // The tick on which it says that it has stopped is not part of the trip.
            if follower.state().has_stopped() {
                trip.end = follower.state();
                break;
            }
            trip.edges.extend(tick.began_edge);
            trip.inputs.push(tick.input);
            trip.trace.push(follower.body().position());
        }
        trip.snaps = follower.snaps();
        trip
    }

    pub fn arrived(&self) -> bool {
        self.end == FollowerState::Arrived
    }

    /// The ticks of the planned edges, plus the walks between them at top speed.
    pub fn ideal(&self, graph: &Graph) -> Option<f64> {
        let (mut x, mut ticks) = (self.from.position.x, 0.0);
        for edge in self.route.as_ref()?.edges.iter().filter_map(|&id| graph.edge(id)) {
            ticks += graph.walk_cost(x, edge.from.position.x) + edge.inputs.len() as f64;
            x = edge.to.position.x;
        }
        Some(ticks + graph.walk_cost(x, self.to.position.x))
    }
}

/// The sum of many trips between random places on different nodes that have a route.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trips {
    pub count: usize,
    pub snaps: u32,
    /// Where each trip that did not arrive was from and to, and how it ended.
    pub failures: Vec<(Vec2, Vec2, FollowerState)>,
    /// Over the trips that arrived, the sum of their ticks divided by their ideal ticks.
    paces: f64,
}

impl Trips {
    /// There are none if no edge joins two nodes.
    pub fn run(graph: &Graph, count: usize, seed: u64, snap: Option<f64>) -> Self {
        let mut sources: Vec<NodeId> =
            graph.edges().iter().filter(|e| e.from.node != e.to.node).map(|e| e.from.node).collect();
        sources.sort();
        sources.dedup();
        let one = |planner: &mut Planner, index: usize| {
            let mut rng = Rng::new(Rng::new(seed).bits().wrapping_add(index as u64));
            let source = *rng.pick(&sources)?;
            let reached = graph.connected(source, false);
            let targets: Vec<NodeId> = graph
                .nodes()
                .iter()
                .map(|node| node.id())
                .filter(|&id| id != source && reached[id.index()])
                .collect();
            let [from, to] = [source, *rng.pick(&targets)?].map(|id| {
                let node = graph.terrain.node(id);
                node.nearest(node.place(rng.between(0.0, node.length())).position)
            });
            let trip = Trip::run(graph, planner, from, to, snap);
            let mut result = Self { count: 1, snaps: trip.snaps, ..Self::default() };
            match trip.ideal(graph).filter(|_| trip.arrived()) {
                Some(ideal) => result.paces = trip.inputs.len() as f64 / ideal,
                None => result.failures.push((from.position, to.position, trip.end)),
            }
            Some(result)
        };
        let each: Vec<Option<Self>> = (0..count).into_par_iter().map_init(Planner::new, one).collect();
        each.into_iter().flatten().sum()
    }

    pub fn arrived(&self) -> usize {
        self.count - self.failures.len()
    }

    /// How many times the ideal a trip took, on average.
    pub fn pace(&self) -> Option<f64> {
        (self.arrived() > 0).then(|| self.paces / self.arrived() as f64)
    }
}

impl std::iter::Sum for Trips {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |mut all, part| {
            (all.count, all.snaps, all.paces) =
                (all.count + part.count, all.snaps + part.snaps, all.paces + part.paces);
            all.failures.extend(part.failures);
            all
        })
    }
}
