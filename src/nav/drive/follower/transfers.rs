//! Which edges can follow each other over ground that crumbles or blinks.
//!
//! On ground that lasts, a body can get from any landing to any take-off. On fleeting ground it may run out of time.
//! So a graph plays each such transfer once, with a follower's own buttons, from the lasting ground before it.

use std::collections::BTreeSet;

use super::crossing::Crossing;
use super::line_up;
use super::script::Script;
use super::trial::RETRY;
use crate::nav::graph::{Edge, EdgeKind, Graph, MissedTransfers, NodeId, Transfer, nodes_across};
use crate::sim::{Body, LevelState, common_period};

/// The most clocks at which one way onto fleeting ground is played.
const MOST_CLOCKS: u64 = 2000;
/// The seconds that a pilot needs to spare on ground that blinks.
const PILOT_SPARE: f64 = 0.25;
/// No body needs to spare more than this share of the time for which the ground is there.
const MOST_SPARE: f64 = 0.25;

/// Whose way of taking an edge a survey goes by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Driver {
    Follower,
    /// It lines up for each take-off, and is never exact to the tick.
    Pilot,
}

/// Plays every transfer of `graph` that is on fleeting ground.
pub(crate) fn find_missed_transfers(graph: &Graph) -> MissedTransfers {
    let (mut all, mut is_grouped) = (MissedTransfers::default(), BTreeSet::new());
    for node in graph.nodes().iter().filter(|node| node.is_fleeting()) {
        if !is_grouped.contains(&node.id()) {
            let nodes = group_of(graph, node.id());
            let mut group = missed_in_group(graph, &nodes);
            all.closed.append(&mut group.closed);
            all.tight.append(&mut group.tight);
            is_grouped.extend(nodes);
        }
    }
    all
}

fn missed_in_group(graph: &Graph, nodes: &BTreeSet<NodeId>) -> MissedTransfers {
    let missed = Survey::new(graph, nodes, Driver::Follower).missed();
    let mut tight = missed.clone();
    if graph.profile().has_margin() {
        tight.extend(Survey::new(graph, nodes, Driver::Pilot).missed());
    }
    let sources = nodes.iter().flat_map(|&node| graph.arriving(node)).map(|(_, edge)| edge.from.node);
    let shores = BTreeSet::from_iter(sources.filter(|source| !nodes.contains(source)));
    let keeps_its_ways =
        |&shore: &NodeId| nodes_across(graph, shore, &tight) == nodes_across(graph, shore, &missed);
    let closed = if tight != missed && shores.iter().all(keeps_its_ways) { tight.clone() } else { missed };
    MissedTransfers { closed, tight }
}

/// The fleeting nodes that edges join to `first` with no lasting ground between.
fn group_of(graph: &Graph, first: NodeId) -> BTreeSet<NodeId> {
    let (mut nodes, mut waiting) = (BTreeSet::from([first]), vec![first]);
    while let Some(node) = waiting.pop() {
        let sources = graph.arriving(node).map(|(_, edge)| edge.from.node);
        let neighbours = sources.chain(graph.leaving(node).map(|(_, edge)| edge.to.node));
        waiting.extend(
            neighbours.filter(|&other| graph.terrain.node(other).is_fleeting() && nodes.insert(other)),
        );
    }
    nodes
}

/// Plays the transfers of one group of fleeting nodes.
struct Survey<'a> {
    graph: &'a Graph,
    driver: Driver,
    /// The edges from lasting ground into the group, each with its index.
    entries: Vec<(usize, &'a Edge)>,
    /// After how many ticks the group and its edges are as they were.
    period: u64,
    /// The transfers that no body has made yet.
    unmade: BTreeSet<Transfer>,
    /// The landings that have been played on from: the edge's index, and roughly the phase and the column.
    landings: BTreeSet<(usize, u64, i64)>,
}

impl<'a> Survey<'a> {
    fn new(graph: &'a Graph, nodes: &BTreeSet<NodeId>, driver: Driver) -> Self {
        let terrain = &*graph.terrain;
        let mut survey = Self {
            graph,
            driver,
            entries: Vec::new(),
            period: 1,
            unmade: BTreeSet::new(),
            landings: BTreeSet::new(),
        };
        // A link is not simulated, so nothing is known against it.
        let is_played = |(_, edge): &(usize, &Edge)| edge.kind != EdgeKind::Link;
        for &node in nodes {
            for (last, edge) in graph.arriving(node).filter(is_played) {
                survey.entries.extend((!nodes.contains(&edge.from.node)).then_some((last, edge)));
                survey.unmade.extend(graph.leaving(node).filter(is_played).map(|(next, _)| (last, next)));
            }
            let timings =
                graph.arriving(node).chain(graph.leaving(node)).filter_map(|(_, edge)| edge.timing());
            let own = terrain.world.parts.period(terrain.node(node).ground().layer);
            survey.period = timings
                .map(|timing| u64::from(timing.patience()))
                .chain([own])
                .fold(survey.period, common_period);
        }
        survey
    }

    /// A transfer from an edge that no body got as far as is not among them.
    fn missed(mut self) -> BTreeSet<Transfer> {
        let pitch = RETRY.max(self.period / MOST_CLOCKS);
        for ticks in (0..self.period).step_by(pitch as usize) {
            for (index, edge) in self.entries.clone() {
                if self.unmade.is_empty() {
                    return self.unmade;
                }
                if let Some((body, state)) = self.enter(edge, ticks) {
                    self.play_on(index, body, state);
                }
            }
        }
        let taken = BTreeSet::from_iter(self.landings.iter().map(|landing| landing.0));
        self.unmade.retain(|(last, _)| taken.contains(last));
        self.unmade
    }

    /// The landing of a body that runs up to `edge` from rest, and takes off `ticks` after the proven clock.
    fn enter(&self, edge: &Edge, ticks: u64) -> Option<(Body, LevelState)> {
        let (terrain, proven) = (&*self.graph.terrain, edge.proven_in());
        let (node, run_up) = (terrain.node(edge.from.node), edge.take_off_window.run_up);
        let lead = u64::from(run_up.hold + run_up.coast);
        let take_off = proven.clock + ticks + lead.div_ceil(self.period) * self.period;
        if edge.timing().is_some_and(|timing| !timing.is_sample && timing.wait(take_off) > 0) {
            return None;
        }
        let state = LevelState::new(take_off - lead, proven.open);
        let rest = node.place_at(node.confine(run_up.rest_for(edge.take_off_window.aim)));
        let start = (terrain.body_at(rest, 0.0, &state), &state);
        line_up::commit(terrain, start, edge, run_up.hold as usize, &mut Script::default()).ok()
    }

    /// Takes every edge onward as soon as it can, from a landing by the one at `entry`, until the ground lasts.
    fn play_on(&mut self, entry: usize, body: Body, state: LevelState) {
        let (graph, terrain) = (self.graph, &*self.graph.terrain);
        let mut waiting = vec![(entry, body, state)];
        while let Some((last, body, mut state)) = waiting.pop() {
            let Edge { from, to, .. } = graph.edges()[last];
            let column =
                terrain.pace_on(terrain.node(to.node), &body, state.time()).x / terrain.gait().stride();
            if !self.landings.insert((last, state.clock % self.period / RETRY, column as i64)) {
                continue;
            }
            state = state.at(state.clock + self.ticks_to_spare(to.node));
            for (next, edge) in graph.leaving(to.node).filter(|(_, edge)| edge.kind != EdgeKind::Link) {
                let leads_on = terrain.node(edge.to.node).is_fleeting() && edge.to.node != from.node;
                if !(leads_on || self.unmade.contains(&(last, next))) {
                    continue;
                }
                // Whether the gates allow it is a question for each route.
                let state = LevelState { open: edge.needs().met_from(state.open), ..state.clone() };
                let may_hurry = self.driver == Driver::Follower;
                if let Some((body, state)) =
                    Crossing::soonest_landing(graph, (body, state), edge.id, may_hurry)
                {
                    self.unmade.remove(&(last, next));
                    waiting.extend(leads_on.then_some((next, body, state)));
                }
            }
        }
    }

    /// How late a body may be on `node`. A follower tries only some clocks, and a pilot's body is never exact.
    fn ticks_to_spare(&self, node: NodeId) -> u64 {
        let (world, node) = (self.graph.world(), self.graph.terrain.node(node));
        let (wanted, margin) = match self.driver {
            Driver::Follower => (RETRY as f64, 0.0),
            Driver::Pilot => (PILOT_SPARE * f64::from(world.tick_rate()), world.profile().margin),
        };
        let blinking = node.ground().layer.cycle.map(|cycle| wanted.min(MOST_SPARE * f64::from(cycle.on)));
        let crumbles = node.ground().crumbles.iter().filter_map(|&shape| world.parts.crumble_of(shape));
        let crumbling = crumbles.map(|crumble| margin * f64::from(crumble.after)).reduce(f64::min);
        // The body is held still meanwhile, and a mover would leave it behind.
        if node.motion().is_some() { 0 } else { blinking.unwrap_or(0.0).max(crumbling.unwrap_or(0.0)) as u64 }
    }
}
