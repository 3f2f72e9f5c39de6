//! Bodies in motion, to be animated.

use crate::author::{Survey, Trip};
use crate::behaviour::hug_target;
use crate::formats::Level;
use crate::nav::{Edge, Follower, Graph, Planner};
use crate::sim::{Body, Rng};

/// How long a chase lasts, in seconds.
const CHASE: u32 = 14;

/// For each tick, the bodies to show, each with the index of its profile. The first is the lead.
#[derive(Debug, Default)]
pub(crate) struct Film {
    pub ticks: Vec<Vec<(usize, Body)>>,
}

impl Film {
    pub fn of_edge(graph: &Graph, edge: &Edge) -> Self {
        Self { ticks: edge.bodies(&graph.terrain).map(|body| vec![(0, body)]).collect() }
    }

    pub fn of_trip(graph: &Graph, trip: &Trip) -> Self {
        let mut body = graph.terrain.body_at(trip.from, 0.0);
        let step = |(&input, &position)| {
            graph.world().step(&mut body, input);
            // A snap is not in the buttons.
            body.position = position;
            vec![(0, body)]
        };
        Self { ticks: trip.inputs.iter().zip(&trip.trace).map(step).collect() }
    }

    /// Hug mode: a lead of the first profile runs between far places, and two of each profile chase it.
    pub fn of_chase(level: &Level, surveys: &[Survey]) -> Self {
        let (graph, mut planner, mut rng) = (&*surveys[0].graph, Planner::new(), Rng::new(1));
        let Some(start) = graph.terrain.start(level.start) else { return Self { ticks: vec![Vec::new()] } };
        let [out, back] = [false, true].map(|backward| graph.connected(start.node, backward));
        let nodes: Vec<_> =
            graph.nodes().iter().filter(|node| out[node.id().index()] && back[node.id().index()]).collect();
        let mut place = || rng.pick(&nodes).map_or(start, |node| node.place(node.length() / 2.0)).position;
        let mut lead = Follower::new(graph, start.position);
        let mut pack: Vec<_> =
            (0..2 * surveys.len()).map(|k| (k / 2, Follower::new(&surveys[k / 2].graph, place()))).collect();
        let tick = |_| {
            if lead.state().has_stopped() {
                let here = lead.body().position();
                lead.set_target(
                    (0..4)
                        .map(|_| place())
                        .max_by(|a, b| a.distance(here).total_cmp(&b.distance(here)))
                        .unwrap_or(here),
                );
            }
            lead.step(graph, &mut planner);
            let target = hug_target(graph.world(), lead.body());
            let chasers = pack.iter_mut().map(|(profile, follower)| {
                target.into_iter().for_each(|target| follower.set_target(target));
                follower.step(&surveys[*profile].graph, &mut planner);
                (*profile, *follower.body())
            });
            [(0, *lead.body())].into_iter().chain(chasers).collect()
        };
        Self { ticks: (0..CHASE * level.tick_rate).map(tick).collect() }
    }
}
