//! What can be got to from the start, and what cannot be got back from.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::obstacle::{Obstacle, blocked_ladders};
use super::proven_graph::ProvenGraph;
use crate::formats::Level;
use crate::nav::{Edge, Graph, Node, NodeId, Planner};
use crate::sim::{GateSet, LevelState, Needs, Vec2};

/// How many ways to one node are kept.
const MOST_WAYS: usize = 4;

/// Nodes by a condition on the gates, as in "only while `red` is open".
type ByCondition = Vec<(String, Vec<NodeId>)>;

/// Nodes that the level marks as of no interest are left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Reach {
    pub unreachable: Vec<NodeId>,
    /// Nodes that can be reached only if the game switches gates.
    pub gated: ByCondition,
    /// Nodes that can be reached, and have no way back with the level as the way there leaves it.
    pub traps: Vec<NodeId>,
    /// The traps that have a way back if gates are switched.
    pub gated_traps: ByCondition,
    /// Ladders that a body cannot get to the top of, for a lid or a narrow shaft.
    pub capped_ladders: Vec<Obstacle>,
    /// The centres of the switches that a body cannot throw from any node that can be reached.
    pub far_switches: Vec<Vec2>,
}

impl Reach {
    pub fn new(level: &Level, proven_graph: &ProvenGraph) -> Self {
        let ProvenGraph { graph, notes, .. } = proven_graph;
        let Some(start) = graph.terrain.start(level.start) else { return Self::default() };
        let matters = |node: &NodeId| !notes.get(node).is_some_and(|&index| level.nodes[index].ignored);
        let is_reached = graph.connected(start.node, false);
        let (reached, mut unreachable): (Vec<_>, Vec<_>) =
            graph.nodes().iter().map(Node::id).filter(matters).partition(|node| is_reached[node.index()]);
        if unreachable.iter().any(|&node| graph.terrain.node(node).is_fleeting()) {
            let crossed = crossed_nodes(graph, &is_reached);
            unreachable.retain(|node| !crossed.contains(node));
        }
        let (traps, gated_traps) = traps(graph, start.node, &reached);
        Self {
            unreachable,
            gated: gated(graph, start.node, &reached),
            traps,
            gated_traps,
            capped_ladders: blocked_ladders(&graph.terrain, &level.shapes),
            far_switches: far_switches(graph, &is_reached),
        }
    }
}

fn far_switches(graph: &Graph, is_reached: &[bool]) -> Vec<Vec2> {
    let nodes = graph.nodes().iter().map(Node::id).filter(|node| is_reached[node.index()]);
    let thrown = BTreeSet::from_iter(nodes.flat_map(|node| graph.throws_on(node)).map(|throw| throw.switch));
    (0..)
        .zip(graph.world().switches())
        .filter(|(index, _)| !thrown.contains(index))
        .map(|(_, switch)| switch.at)
        .collect()
}

/// The fleeting nodes that edges from the reached ones run over. A body gets to those, though it cannot stop there.
fn crossed_nodes(graph: &Graph, is_reached: &[bool]) -> BTreeSet<NodeId> {
    let (terrain, mut nodes) = (&*graph.terrain, BTreeSet::new());
    for edge in
        graph.edges().iter().filter(|edge| !edge.conditions.is_empty() && is_reached[edge.from.node.index()])
    {
        let state = edge.proven_in();
        let under = |(clock, body)| terrain.node_under(&body, &state.at(clock));
        nodes.extend((state.clock + 1..).zip(edge.bodies(terrain)).filter_map(under));
    }
    nodes.retain(|&node| terrain.node(node).is_fleeting());
    nodes
}

/// Those of `nodes` to which every way from `start` switches a gate.
fn gated(graph: &Graph, start: NodeId, nodes: &[NodeId]) -> ByCondition {
    let (state, mut gated) = (graph.world().start(), ByCondition::new());
    if !graph.world().gates().is_empty() {
        let ways = ways(graph, (start, state.open), false, |way, edge| Some(way.switching(edge, &state)));
        // The floor under a door needs no mention.
        let nodes = nodes.iter().filter(|&&node| graph.terrain.node(node).ground().needs == Needs::NONE);
        let is_gated = |&&node: &&NodeId| ways[node.index()].iter().all(|way| way.switched != Needs::NONE);
        let mut planner = Planner::new();
        for &node in
            nodes.filter(is_gated).filter(|&&node| !switches_lead(graph, &mut planner, [start, node], &state))
        {
            note_condition(&mut gated, graph, node, &ways[node.index()]);
        }
    }
    gated
}

/// Whether a body that may throw switches has a route from the one node to the other.
fn switches_lead(graph: &Graph, planner: &mut Planner, ends: [NodeId; 2], state: &LevelState) -> bool {
    let [from, to] = ends.map(|id| graph.terrain.node(id)).map(|node| node.place(node.length() / 2.0));
    graph.has_throws() && planner.route_between(graph, from, to, state).is_some()
}

/// Those of `nodes` that some way from `start` leaves with no route back, and which of them a gate would free.
fn traps(graph: &Graph, start: NodeId, nodes: &[NodeId]) -> (Vec<NodeId>, ByCondition) {
    let (terrain, first) = (&*graph.terrain, graph.world().start());
    let take = |way: &Way, edge: &Edge| {
        let is_lost = |&shape: &u32| terrain.world.parts.crumble_of(shape).is_some_and(|it| it.back == 0);
        let mut way = way.switching(edge, &first);
        way.lost.extend(edge.crumbling_ahead(terrain).filter(is_lost));
        Some(way)
    };
    let ways_in = ways(graph, (start, first.open), false, take);
    let triggers = &terrain.world.switches.triggers;
    let lasting = triggers.iter().filter(|it| it.for_ticks.is_none()).map(|it| it.gate).collect();
    let (timed, mut planner) = (terrain.world.switches.gates & !(first.open | lasting), Planner::new());
    // The nodes by how the level is on arrival, so that one search back serves all that share a state.
    let mut arrivals: BTreeMap<_, (GateSet, Vec<NodeId>)> = BTreeMap::new();
    for &node in nodes {
        for way in &ways_in[node.index()] {
            // A timed door shuts behind a body, though not on one that is still in it or on its lift.
            let ground = terrain.node(node).ground();
            let open = way.open & (!timed | ground.needs.open | ground.drive().gate().into_iter().collect());
            arrivals.entry((open, &way.lost)).or_insert((open, Vec::new())).1.push(node);
        }
    }
    let mut traps: BTreeMap<NodeId, Vec<Way>> = BTreeMap::new();
    for ((_, lost), (open, mut nodes)) in arrivals {
        let state = LevelState::new(first.clock, open).without(lost.iter().copied());
        let has_route = graph.connected_in(start, true, &state);
        nodes.retain(|&node| {
            !has_route[node.index()] && !switches_lead(graph, &mut planner, [node, start], &state)
        });
        if nodes.is_empty() {
            continue;
        }
        let take = |way: &Way, edge: &Edge| {
            edge.crumbling_ahead(terrain)
                .all(|shape| !lost.contains(&shape))
                .then(|| way.switching(edge, &state))
        };
        let ways_back = ways(graph, (start, open), true, take);
        for node in nodes {
            traps.entry(node).or_insert_with(|| ways_back[node.index()].clone());
        }
    }
    let mut gated = ByCondition::new();
    for (&node, ways_back) in &traps {
        note_condition(&mut gated, graph, node, ways_back);
    }
    (traps.into_keys().collect(), gated)
}

/// Adds `node` to the group for the gates that its `ways` switch, unless it has none, or one that switches nothing.
fn note_condition(groups: &mut ByCondition, graph: &Graph, node: NodeId, ways: &[Way]) {
    if ways.is_empty() || ways.iter().any(|way| way.switched == Needs::NONE) {
        return;
    }
    let clauses = Vec::from_iter(ways.iter().map(|way| way.switched.describe(graph.world().gates())));
    let words = format!("only while {}", clauses.join(", or while "));
    match groups.iter_mut().find(|group| group.0 == words) {
        Some(group) => group.1.push(node),
        None => groups.push((words, vec![node])),
    }
}

/// What a chain of edges asks of a level, and does to it.
#[derive(Clone, Debug, Default)]
struct Way {
    /// The gates that it needs to be other than they were.
    switched: Needs,
    /// The gates that are open at its end.
    open: GateSet,
    /// The shapes that it crumbles for good.
    lost: BTreeSet<u32>,
}

impl Way {
    /// This way and then `edge`, in a level that was in `state` before both.
    fn switching(&self, edge: &Edge, state: &LevelState) -> Self {
        Self {
            switched: self.switched.and(edge.needs().unmet(state.open)),
            open: edge.needs().met_from(self.open),
            lost: self.lost.clone(),
        }
    }

    fn includes(&self, other: &Self) -> bool {
        self.switched.includes(other.switched) && self.lost.is_superset(&other.lost)
    }

    /// Adds it to `known` in place of those that include it. It returns false if it includes one of them, or there is
    /// no room.
    fn join(&self, known: &mut Vec<Self>) -> bool {
        if known.iter().any(|other| self.includes(other)) {
            return false;
        }
        known.retain(|other| !other.includes(self));
        let has_room = known.len() < MOST_WAYS;
        known.extend(has_room.then(|| self.clone()));
        has_room
    }
}

/// For each node, the ways to it from `origin`, or with `backward` from it to `origin`, of which none includes
/// another. The gates of `open` are open at first, and `take` adds an edge to a way if that can be done.
fn ways(
    graph: &Graph,
    (origin, open): (NodeId, GateSet),
    backward: bool,
    take: impl Fn(&Way, &Edge) -> Option<Way>,
) -> Vec<Vec<Way>> {
    let mut to_nodes = vec![Vec::new(); graph.nodes().len()];
    // Where the way on depends on the edge that led there, a way is new unless one by that same edge is as good.
    let mut by_edges: BTreeMap<usize, Vec<Way>> = BTreeMap::new();
    let mut waiting = VecDeque::from([(origin, None, Way { open, ..Way::default() })]);
    while let Some((node, by, way)) = waiting.pop_front() {
        let is_new_to_node = way.join(&mut to_nodes[node.index()]);
        if by.map_or(is_new_to_node, |index| way.join(by_edges.entry(index).or_default())) {
            for (index, other) in graph.onward(node, by, backward) {
                let by = graph.limits_transfers(other).then_some(index);
                waiting.extend(take(&way, &graph.edges()[index]).map(|way| (other, by, way)));
            }
        }
    }
    to_nodes
}
