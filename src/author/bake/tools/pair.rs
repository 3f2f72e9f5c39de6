//! Searches for the edges between two nodes, and no others.

use std::sync::Arc;

use crate::author::bake::explore::Exploration;
use crate::author::bake::search::Search;
use crate::author::bake::{Setup, select};
use crate::formats::Recording;
use crate::nav::NodeId;

/// Every edge worth having from `from` to `to`: what a quick search finds, or failing that a close one, or one
/// across fleeting ground.
pub(in crate::author) fn edges_between(setup: &Setup, from: NodeId, to: NodeId) -> Vec<Recording> {
    let node = setup.terrain.node(from);
    let search = |exploration: Exploration| {
        let finds = Search::new(exploration).only_for(to).run(setup).into_finds();
        Vec::from_iter(
            finds
                .into_iter()
                .filter_map(|find| select::proven(setup, find))
                .map(|find| Arc::unwrap_or_clone(find.recording)),
        )
    };
    let mut edges = search(Exploration::new(setup, node, &[]));
    if edges.is_empty() {
        edges = search(Exploration::new(setup, node, &[to]));
    }
    if edges.is_empty() && !node.is_fleeting() {
        edges = search(Exploration::across(setup, node, &[to]));
    }
    edges
}
