//! Finds the nodes that a change has cut off from a neighbour, however far from it they are.
//!
//! A bake drops an edge where a chain of others does its job. When a change breaks that chain, the edge is needed again.

use std::collections::BTreeSet;

use super::sources::sources;
use crate::author::bake::Sources;
use crate::author::slices::Meter;
use crate::nav::{Edge, EdgeKind, Graph, Node, NodeId};
use crate::sim::Needs;

/// The nodes of `after` that may have a move to a node which they had a way to `before`, and have none to now.
pub(super) async fn cut_off_sources([before, after]: [&Graph; 2], meter: &Meter) -> Sources {
    let formerly = |node: &Node| {
        let places = [0.5, 0.0, 1.0].map(|share| node.place(share * node.length()));
        places
            .into_iter()
            .find_map(|place| before.terrain.counterpart(&after.terrain, place))
            .map(|it| it.node)
    };
    let former = Vec::from_iter(after.nodes().iter().map(formerly));
    // The first break in any way that is lost is at one of these.
    let lost_edges = before.edges().iter().filter(|edge| {
        after
            .edge(edge.id)
            .is_none_or(|now| now.to.position != edge.to.position || now.needs() != edge.needs())
    });
    let starts =
        lost_edges.filter_map(|edge| Some(after.terrain.counterpart(&before.terrain, edge.from)?.node));
    let changed = after.nodes().iter().filter(|node| before.terrain.twin_of(node).is_none()).map(Node::id);
    let breaks = BTreeSet::from_iter(starts.chain(changed));

    let mut found = Sources::new();
    let has_gates = !after.world().gates().is_empty();
    for is_gate_free in [false, true].into_iter().filter(|&is_gate_free| has_gates || !is_gate_free) {
        // The nodes that `node` had a way to and has none to now, or going `backward`, from.
        let lost = |node: NodeId, backward: bool| {
            let flood = |graph: &Graph, node| {
                let counts = |edge: &Edge| {
                    edge.kind != EdgeKind::Link && (!is_gate_free || edge.needs() == Needs::NONE)
                };
                graph.flood(node, backward, |index| counts(&graph.edges()[index])).0
            };
            let (was, is) = (former[node.index()].map(|old| flood(before, old)), flood(after, node));
            let was_joined =
                |other: usize| was.as_ref().zip(former[other]).is_some_and(|(was, old)| was[old.index()]);
            Vec::from_iter(
                (0..is.len())
                    .filter(|&other| was_joined(other) && !is[other])
                    .map(|index| NodeId(index as u32)),
            )
        };
        let mut targets = BTreeSet::new();
        for &node in &breaks {
            targets.extend(lost(node, false));
            meter.spend(after.edges().len()).await;
        }
        for target in targets {
            let (cut_off, near) = (
                lost(target, true),
                sources(
                    &after.terrain,
                    after
                        .world()
                        .parts
                        .swept(after.terrain.node(target).motion(), after.terrain.node(target).bounds()),
                ),
            );
            found.extend(
                near.into_keys()
                    .filter(|node| cut_off.binary_search(node).is_ok())
                    .map(|node| (node, f64::MIN..=f64::MAX)),
            );
            meter.spend(after.edges().len()).await;
        }
    }
    found
}
