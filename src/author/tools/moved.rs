//! Telling from the edges alone which platforms were moved in a file or a map, and by how much.

use crate::author::ProvenGraph;
use crate::formats::Recording;
use crate::nav::{Node, NodeId, Terrain};
use crate::sim::{Bounds, Vec2};

/// How far a span may be from its node through rounding alone, in px.
const ROUNDING: f64 = 0.25;

pub(super) struct Moves {
    /// Where each was, and how far it went.
    platforms: Vec<(Bounds, Vec2)>,
    /// The nodes that are just as edges remember them.
    unmoved: Vec<NodeId>,
}

impl Moves {
    /// A node that edges landed on and that is gone has become the nearest new one that is as large, or
    /// failing that the nearest new one that it overlaps from side to side.
    pub fn new(proven_graph: &ProvenGraph) -> Self {
        let terrain = proven_graph.terrain();
        let mut spans: Vec<Bounds> =
            proven_graph.edges.values().map(|(recording, _)| recording.span).collect();
        spans.sort_by(|a, b| a.min.x.total_cmp(&b.min.x).then(a.min.y.total_cmp(&b.min.y)));
        spans.dedup();
        let (mut unmoved, mut gone) = (Vec::new(), Vec::new());
        for span in spans {
            match terrain
                .nodes_in(span.grown(ROUNDING, ROUNDING))
                .find(|node| offset(span, node) == Some(Vec2::ZERO))
            {
                Some(node) => unmoved.push(node.id()),
                None => gone.push(span),
            }
        }
        // One that only grew or shrank is still there.
        gone.retain(|&span| terrain.nodes_in(span.grown(0.0, 0.5)).all(|node| offset(span, node).is_some()));
        let moved = |span: Bounds| {
            let new = || {
                terrain
                    .nodes_in(span.grown(reach(terrain), reach(terrain)))
                    .filter(|node| !unmoved.contains(&node.id()))
            };
            let length = |a: &Vec2, b: &Vec2| a.distance(Vec2::ZERO).total_cmp(&b.distance(Vec2::ZERO));
            let level = |node: &Node| {
                let bounds = node.bounds();
                (bounds.min.x < span.max.x && span.min.x < bounds.max.x)
                    .then(|| Vec2::new(0.0, bounds.min.y - span.min.y))
            };
            let by = new().filter_map(|node| offset(span, node)).min_by(length);
            Some((span, by.or_else(|| new().filter_map(level).min_by(length))?))
        };
        Self { platforms: gone.into_iter().filter_map(moved).collect(), unmoved }
    }

    /// `edge`, with each end taken along by its platform.
    pub fn carry(&self, terrain: &Terrain, edge: &Recording) -> Recording {
        let start = self.platforms.iter().find(|(span, _)| span.grown(0.5, 0.5).contains(edge.start));
        // Nothing remembers a platform that no edge lands on.
        let adrift = || {
            let near = terrain.nodes_in(Bounds::at(edge.start).grown(reach(terrain), reach(terrain) / 2.0));
            let places = near
                .filter(|node| !self.unmoved.contains(&node.id()))
                .map(|node| node.nearest(edge.start).position);
            let nearest = places.min_by(|a, b| a.distance(edge.start).total_cmp(&b.distance(edge.start)));
            nearest.filter(|_| terrain.place_by(edge.start).is_none())
        };
        let start = start.map(|&(_, by)| edge.start + by).or_else(adrift).unwrap_or(edge.start);
        let by = self.platforms.iter().find(|(span, _)| *span == edge.span).map_or(Vec2::ZERO, |&(_, by)| by);
        let span = Bounds { min: edge.span.min + by, max: edge.span.max + by };
        Recording { start: start.quantised(), ..edge.clone() }.ending(edge.end + by, span)
    }
}

/// How far a platform may have gone, in px.
fn reach(terrain: &Terrain) -> f64 {
    terrain.profile().jump_distance().max(terrain.profile().jump_height())
}

/// The offset from `span` to `node`, if that is as large.
fn offset(span: Bounds, node: &Node) -> Option<Vec2> {
    let by = node.bounds().min - span.min;
    let by = if by.distance(Vec2::ZERO) <= ROUNDING { Vec2::ZERO } else { by };
    (node.bounds().size().distance(span.size()) <= ROUNDING).then_some(by)
}
