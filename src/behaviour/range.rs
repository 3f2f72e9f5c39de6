//! Where an agent may go: on some nodes, or for a flyer, through some of the air.

use crate::nav::{Graph, Node, NodeId};
use crate::sim::{Bounds, Geometry, LevelState, Rng, Vec2};

/// How many random points are tried for one that a flyer can get to.
const DRAWS: usize = 32;

#[derive(Clone, Debug)]
pub(crate) enum Range {
    /// A body on foot keeps to these nodes, which are in order.
    Nodes(Vec<NodeId>),
    /// The part of one region of the mesh that is `within` a box.
    Air { region: u32, within: Bounds },
}

impl Range {
    /// All that a body can get to from the place nearest to `home`, and back from.
    pub fn around(graph: &Graph, home: Vec2) -> Self {
        if let Some(airspace) = &graph.terrain.airspace {
            return Self::of_air(graph, home, airspace.mesh.extent);
        }
        let mutual = graph.nearest(home).map(|place| graph.mutual(place.node)).unwrap_or_default();
        Self::Nodes(graph.nodes().iter().map(Node::id).filter(|node| mutual[node.index()]).collect())
    }

    /// The nodes that `area` touches, or the air in it.
    pub fn of_island(graph: &Graph, area: Bounds) -> Self {
        if graph.profile().flies() {
            return Self::of_air(graph, area.centre(), area);
        }
        let touches = |node: &&Node| Geometry::Line(node.points()).outline_touches(area);
        Self::Nodes(graph.terrain.nodes_in(area).filter(touches).map(Node::id).collect())
    }

    fn of_air(graph: &Graph, home: Vec2, within: Bounds) -> Self {
        let spot = graph.terrain.spot_near(home, &graph.world().start());
        let region = spot.filter(|&spot| is_by(graph, within, spot)).and_then(|spot| region_at(graph, spot));
        region.map_or(Self::Nodes(Vec::new()), |region| Self::Air { region, within })
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Nodes(nodes) if nodes.is_empty())
    }

    /// The range's nodes, in order. A flyer's has none.
    pub fn nodes(&self) -> &[NodeId] {
        if let Self::Nodes(nodes) = self { nodes } else { &[] }
    }

    /// A box round every point for which [`Self::holds`] gives a place.
    pub fn surroundings(&self, graph: &Graph) -> Bounds {
        let places = match self {
            Self::Nodes(nodes) => {
                nodes.iter().fold(Bounds::EMPTY, |all, &node| all.union(graph.terrain.node(node).bounds()))
            }
            Self::Air { within, .. } => within.grown(size(graph), size(graph)),
        };
        places.grown(2.0 * size(graph), 2.0 * size(graph))
    }

    /// The place that a marker at `point` means, if it is in range.
    pub fn holds(&self, graph: &Graph, point: Vec2) -> Option<Vec2> {
        footing(graph, point).filter(|_| self.has_nearest(graph, point, &graph.world().start()))
    }

    /// Whether the place that is now nearest to `point` is in range.
    pub fn has_nearest(&self, graph: &Graph, point: Vec2, state: &LevelState) -> bool {
        match *self {
            Self::Nodes(ref nodes) => {
                graph.nearest_in(point, state).is_some_and(|place| nodes.binary_search(&place.node).is_ok())
            }
            Self::Air { region, within } => {
                let spot = graph.terrain.spot_near(point, state);
                spot.is_some_and(|spot| is_by(graph, within, spot) && region_at(graph, spot) == Some(region))
            }
        }
    }

    /// Somewhere at random: one that is there and safe, if any is found.
    pub fn spot(&self, graph: &Graph, rng: &mut Rng, state: &LevelState) -> Option<Vec2> {
        let terrain = &graph.terrain;
        match self {
            Self::Nodes(nodes) if nodes.is_empty() => None,
            Self::Nodes(nodes) => {
                let first = rng.below(nodes.len());
                let mut in_turn = nodes[first..].iter().chain(&nodes[..first]).map(|&id| terrain.node(id));
                let safe = in_turn.find(|node| node.is_safe() && terrain.is_there(node, state));
                let node = safe.unwrap_or(terrain.node(nodes[first]));
                Some(graph.position(node.place(rng.between(0.1, 0.9) * node.length()), state))
            }
            Self::Air { within, .. } => {
                let airspace = terrain.airspace.as_ref()?;
                let mut spots = (0..DRAWS).filter_map(|_| airspace.random_spot(*within, rng, state));
                spots
                    .find(|&spot| self.has_nearest(graph, spot, state))
                    .or_else(|| airspace.nearest(within.centre(), state))
            }
        }
    }
}

/// The place that a marker at `point` means, as the level is drawn, if it is within a body's size of one.
pub(super) fn footing(graph: &Graph, point: Vec2) -> Option<Vec2> {
    let standing = graph.nearest(point).map(|place| place.position);
    standing
        .or_else(|| graph.terrain.spot_near(point, &graph.world().start()))
        .filter(|spot| spot.distance(point) <= size(graph))
}

/// The same, or else the point itself.
pub(super) fn grounded(graph: &Graph, point: Vec2) -> Vec2 {
    footing(graph, point).unwrap_or(point)
}

fn region_at(graph: &Graph, spot: Vec2) -> Option<u32> {
    graph.terrain.airspace.as_ref()?.mesh.region_at(spot)
}

fn is_by(graph: &Graph, area: Bounds, spot: Vec2) -> bool {
    area.grown(size(graph), size(graph)).contains(spot)
}

fn size(graph: &Graph) -> f64 {
    graph.profile().height.max(graph.profile().width)
}
