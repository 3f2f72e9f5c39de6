//! Bodies in motion, to be animated.

use std::collections::BTreeMap;

use crate::author::{ProvenGraph, Trip};
use crate::behaviour::{ChaseTarget, Range};
use crate::document::sign_off::Finding;
use crate::formats::Level;
use crate::nav::{Edge, Follower, Graph, Node, Planner};
use crate::sim::{Body, LevelState, Rng, Vec2};
use crate::solve::Game;

/// How long a chase lasts, in seconds.
const CHASE: u32 = 14;

#[derive(Debug, Default)]
pub(crate) struct Film {
    pub ticks: Vec<Moment>,
    /// For the index of each item that is taken, after how many ticks it is.
    pub taken: BTreeMap<usize, usize>,
}

impl FromIterator<Moment> for Film {
    fn from_iter<I: IntoIterator<Item = Moment>>(ticks: I) -> Self {
        Self { ticks: ticks.into_iter().collect(), taken: BTreeMap::new() }
    }
}

/// How things are after a tick.
#[derive(Debug, Default)]
pub(crate) struct Moment {
    /// The bodies, each with the index of its profile. The first is the lead.
    pub bodies: Vec<(usize, Body)>,
    pub level: LevelState,
}

impl Film {
    pub fn of_edge(graph: &Graph, edge: &Edge, mut level: LevelState) -> Self {
        let moment = |body: Body| {
            level.advance();
            graph.world().touch(body.position(), body.stance(), &mut level);
            Moment { bodies: vec![(0, body)], level: level.clone() }
        };
        edge.bodies(&graph.terrain).map(moment).collect()
    }

    pub fn of_trip(graph: &Graph, trip: &Trip) -> Self {
        let (mut body, mut level) = (trip.start, trip.state.clone());
        let step = |(tick, (&input, &position))| {
            graph.world().play(&mut body, input, &mut level);
            for &(_, gate) in trip.forced.iter().filter(|forced| forced.0 == tick) {
                level.set_open(gate, true);
            }
            // A snap is not in the buttons.
            body.position = position;
            Moment { bodies: vec![(0, body)], level: level.clone() }
        };
        (1..).zip(trip.inputs.iter().zip(&trip.trace)).map(step).collect()
    }

    /// Its run, or with none its path.
    pub fn of_finding(game: &Game, finding: &Finding) -> Self {
        let Some(mut player) = game.start() else { return Self::default() };
        let Some(run) = &finding.run else {
            let moment =
                |&feet: &Vec2| Moment { bodies: vec![(0, Body::new(feet))], level: player.level.clone() };
            return finding.path.iter().map(moment).collect();
        };
        let mut film = Self::default();
        for (tick, &input) in (1..).zip(run.inputs.iter()) {
            player.step(game, input, |mark| _ = film.taken.entry(mark).or_insert(tick));
            film.ticks.push(Moment { bodies: vec![(0, player.body)], level: player.level.clone() });
        }
        film.ticks.drain(..finding.skipped);
        film.taken.values_mut().for_each(|tick| *tick = tick.saturating_sub(finding.skipped));
        film
    }

    /// Hug mode: a lead of the first profile runs between far places, and two of each profile chase it.
    pub fn of_chase(level: &Level, proven_graphs: &[ProvenGraph], mut state: LevelState) -> Self {
        let (graph, mut planner, mut rng) = (&*proven_graphs[0].graph, Planner::new(), Rng::new(1));
        let Some(start) = graph.terrain.start_spot(level.start) else {
            return Self::from_iter([Moment::default()]);
        };
        let (nodes, at_first) = (plain_nodes_around(graph, level.start, &state), state.clone());
        let mut place = || match rng.pick(&nodes) {
            Some(node) => node.place(node.length() / 2.0).position,
            None => Range::around(graph, start).spot(graph, &mut rng, &at_first).unwrap_or(start),
        };
        let mut lead = Follower::new_in(graph, start, &state);
        let mut pack: Vec<_> = (0..2 * proven_graphs.len())
            .map(|k| (k / 2, Follower::new_in(&proven_graphs[k / 2].graph, place(), &state)))
            .collect();
        for (seed, (profile, follower)) in (0..).zip(&mut pack) {
            follower.set_spacing(proven_graphs[*profile].graph.profile().width);
            follower.set_temperament(Some(seed));
        }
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
            let chase_target = ChaseTarget::of(graph.world(), lead.body(), &state);
            let mut forced = Vec::from_iter(lead.step_in(graph, &mut planner, &mut state).forced);
            let mut bodies = vec![(0, *lead.body())];
            for (profile, follower) in &mut pack {
                if let Some(goal) = chase_target.goal(proven_graphs[*profile].graph.profile()) {
                    follower.set_goal(goal);
                }
                forced.extend(
                    follower.step_in(&proven_graphs[*profile].graph, &mut planner, &mut state).forced,
                );
                bodies.push((*profile, *follower.body()));
            }
            for gate in forced {
                state.set_open(gate, true);
            }
            state.advance();
            Moment { bodies, level: state.clone() }
        };
        (0..CHASE * level.tick_rate).map(tick).collect()
    }
}

/// The nodes that are always there, and lead to `start` and back once the switches are thrown.
fn plain_nodes_around<'a>(graph: &'a Graph, start: Option<Vec2>, state: &LevelState) -> Vec<&'a Node> {
    let Some(start) = graph.terrain.start(start) else { return Vec::new() };
    let thrown = LevelState { open: state.open | graph.world().switches.gates, ..state.clone() };
    let [out, back] = [false, true].map(|backward| graph.connected_in(start.node, backward, &thrown));
    graph
        .nodes()
        .iter()
        .filter(|node| out[node.id().index()] && back[node.id().index()] && node.is_plain())
        .collect()
}
