//! Levels that move, and their graphs.

use std::sync::Arc;

pub(super) use crate::author::{OBSTACLES, course, level_with_gates as level};
use crate::author::{ProvenGraph, bake_all};
use crate::formats::Level;
use crate::nav::Graph;

pub fn baked(level: &Level) -> Arc<Graph> {
    let proven_graph = ProvenGraph::all(level, &bake_all(level)).remove(0);
    assert_eq!(proven_graph.broken().next(), None);
    proven_graph.graph
}
