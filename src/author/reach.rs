//! What can be got to from the start, and what cannot be got back from.

use std::collections::VecDeque;

use super::obstacle::{Obstacle, blocked_ladders};
use super::proven_graph::ProvenGraph;
use crate::formats::Level;
use crate::nav::{Graph, Node, NodeId};
use crate::sim::Needs;

/// How many ways past gates are told of for one node.
const MOST_WAYS: usize = 4;

/// Nodes that the level marks as of no interest are left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Reach {
    pub unreachable: Vec<NodeId>,
    /// Nodes that can be reached only if gates are not as they start, by what that takes, as in "only while
    /// `red` is open".
    pub gated: Vec<(String, Vec<NodeId>)>,
    /// Nodes that can be reached, but have no way back.
    pub traps: Vec<NodeId>,
    pub capped_ladders: Vec<Obstacle>,
}

impl Reach {
    pub fn new(level: &Level, proven_graph: &ProvenGraph) -> Self {
        let ProvenGraph { graph, notes, .. } = proven_graph;
        let Some(start) = graph.terrain.start(level.start) else { return Self::default() };
        let [out, back] = [false, true].map(|backward| graph.connected(start.node, backward));
        let matters = |node: &NodeId| !notes.get(node).is_some_and(|&index| level.nodes[index].ignored);
        let nodes = || graph.nodes().iter().map(Node::id).filter(matters);
        let (switches, mut gated) = (ways_in(graph, start.node), Vec::<(String, Vec<NodeId>)>::new());
        for node in nodes() {
            // The floor under a door needs no mention.
            let ways = &switches[node.index()];
            if ways.is_empty()
                || ways.contains(&Needs::NONE)
                || graph.terrain.node(node).ground().needs != Needs::NONE
            {
                continue;
            }
            let ways = Vec::from_iter(ways.iter().map(|needs| needs.describe(graph.world().gates())));
            let words = format!("only while {}", ways.join(", or while "));
            match gated.iter_mut().find(|group| group.0 == words) {
                Some(group) => group.1.push(node),
                None => gated.push((words, vec![node])),
            }
        }
        Self {
            gated,
            unreachable: nodes().filter(|node| !out[node.index()]).collect(),
            capped_ladders: blocked_ladders(&graph.terrain, &level.shapes),
            traps: nodes().filter(|node| out[node.index()] && !back[node.index()]).collect(),
        }
    }
}

/// For each node, the sets of gates whose switching opens a way from `start`, with none that has another in it.
fn ways_in(graph: &Graph, start: NodeId) -> Vec<Vec<Needs>> {
    let (open, mut found) = (graph.world().start().open, vec![Vec::<Needs>::new(); graph.nodes().len()]);
    let mut waiting =
        VecDeque::from_iter(Some((start, Needs::NONE)).filter(|_| !graph.world().gates().is_empty()));
    while let Some((node, needs)) = waiting.pop_front() {
        let known = &mut found[node.index()];
        if known.iter().any(|&way| needs.includes(way)) {
            continue;
        }
        known.retain(|way| !way.includes(needs));
        if known.len() < MOST_WAYS {
            known.push(needs);
            waiting.extend(
                graph.leaving(node).map(|(_, edge)| (edge.to.node, needs.and(edge.needs().unmet(open)))),
            );
        }
    }
    found
}
