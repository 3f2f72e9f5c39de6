//! Islands, and the objectives that capture them.

use std::sync::Arc;

use super::agent::{Agent, AgentId};
use super::cast::{self, Cast};
use super::stage::{Happening, Stage};
use crate::nav::{Graph, Node, NodeId, Place};
use crate::sim::{Bounds, Vec2};

/// An island as the guards of one profile know it.
#[derive(Debug)]
pub(super) struct Turf {
    /// With only the edges that start and end on the island, so that no route leaves it.
    pub graph: Arc<Graph>,
    /// In order.
    pub nodes: Vec<NodeId>,
    pub patrol_points: Vec<Vec2>,
}

#[derive(Debug)]
pub(crate) struct Objective {
    /// On the ground.
    pub at: Vec2,
    pub island: Option<usize>,
    settings: cast::Objective,
    /// For how many ticks it has been charging, and then charged.
    ticks: u32,
}

/// The nodes that `area` touches.
pub(super) fn nodes_of(graph: &Graph, area: Bounds) -> Vec<NodeId> {
    let touches = |node: &&Node| crate::sim::Geometry::Line(node.points()).outline_touches(area);
    graph.terrain.nodes_in(area).filter(touches).map(Node::id).collect()
}

/// The standing position that a marker at `point` means, if it is within a body's size of one.
pub(super) fn footing(graph: &Graph, point: Vec2) -> Option<Place> {
    let profile = graph.profile();
    graph.nearest(point).filter(|place| place.position.distance(point) <= profile.height.max(profile.width))
}

/// The island that a marker at `point` is on: of those with its node, the nearest.
pub(super) fn island_at(cast: &Cast, graph: &Graph, point: Vec2) -> Option<usize> {
    let (place, area) = (footing(graph, point)?, |index: usize| cast.islands[index].bounds());
    let node = graph.terrain.node(place.node).bounds();
    let holding = (0..cast.islands.len())
        .filter(|&index| area(index).overlaps(&node) && nodes_of(graph, area(index)).contains(&place.node));
    holding.min_by(|&a, &b| area(a).centre().distance(point).total_cmp(&area(b).centre().distance(point)))
}

impl Turf {
    /// None if the profile has no node there.
    pub fn new(cast: &Cast, graph: &Graph, island: usize) -> Option<Self> {
        let nodes = Some(nodes_of(graph, cast.islands[island].bounds())).filter(|nodes| !nodes.is_empty())?;
        let has = |node| nodes.binary_search(&node).is_ok();
        let stays = |edge: &&crate::nav::Edge| {
            has(edge.from.node)
                && has(edge.to.node)
                && edge
                    .bodies(&graph.terrain)
                    .filter_map(|body| graph.terrain.node_under(&body, &edge.proven_in()))
                    .all(has)
        };
        let own = Graph::new(graph.terrain.clone(), graph.edges().iter().filter(stays).cloned().collect());
        let points = cast
            .patrol_points
            .iter()
            .filter_map(|&point| footing(graph, point))
            .filter(|place| has(place.node));
        Some(Self {
            graph: Arc::new(own),
            patrol_points: points.map(|place| place.position).collect(),
            nodes,
        })
    }

    /// The place on the island at `point`, if there is one.
    pub fn holds(&self, point: Vec2) -> Option<Vec2> {
        footing(&self.graph, point)
            .filter(|place| self.nodes.binary_search(&place.node).is_ok())
            .map(|place| place.position)
    }
}

impl Objective {
    pub fn all(cast: &Cast, graph: &Graph) -> Vec<Self> {
        let new = |settings: &cast::Objective| Self {
            at: footing(graph, settings.at).map_or(settings.at, |place| place.position),
            island: island_at(cast, graph, settings.at),
            settings: settings.clone(),
            ticks: 0,
        };
        cast.objectives.iter().map(new).collect()
    }

    /// From 0 to 1.
    pub fn charge(&self) -> f64 {
        (f64::from(self.ticks) / f64::from(self.settings.charge)).min(1.0)
    }

    pub fn is_charged(&self) -> bool {
        self.ticks >= self.settings.charge
    }

    /// Whether it holds its island for the player.
    pub fn has_captured(&self) -> bool {
        self.ticks >= self.settings.charge + self.settings.hold
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::at(self.at).grown(4.0, 4.0)
    }

    pub fn drain(&mut self) {
        self.ticks = 0;
    }

    /// One tick of the objective with this `index`.
    pub(super) fn tend(&mut self, index: usize, stage: &mut Stage, player: AgentId) {
        let is_at = |player: &Agent| {
            player.is_alive() && player.body().on_ground() && player.bounds().overlaps(&self.bounds())
        };
        if !self.has_captured() && (self.is_charged() || is_at(&stage[player])) {
            self.ticks += 1;
            stage
                .happenings
                .extend((self.ticks == self.settings.charge).then_some(Happening::Charged(index)));
            stage.happenings.extend(self.island.filter(|_| self.has_captured()).map(Happening::Captured));
        }
    }
}
