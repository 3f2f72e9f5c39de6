//! Islands, and the objectives that capture them.

use std::sync::Arc;

use super::actor::{Actor, AgentId};
use super::play_state::{Happening, PlayState};
use super::range::{Range, grounded};
use super::setup::{self, PlaytestSetup};
use crate::nav::{Edge, Graph, build_graph};
use crate::sim::{Bounds, Vec2};

/// An island as the guards of one profile know it.
#[derive(Debug)]
pub(super) struct IslandRange {
    /// A graph with only the edges that start and end on the island, so that no route leaves it.
    pub graph: Arc<Graph>,
    pub range: Range,
    pub patrol_points: Vec<Vec2>,
    /// The objectives on the island, each with its index and its place.
    pub objectives: Vec<(usize, Vec2)>,
    /// No marker outside this means a place on it.
    surroundings: Bounds,
}

#[derive(Debug)]
pub(crate) struct Objective {
    /// The objective's place on the ground.
    pub at: Vec2,
    pub island: Option<usize>,
    settings: setup::Objective,
    /// For how many ticks it has been charging, and then charged.
    ticks: u32,
}

/// The island that a marker at `point` is on: of those that have its place, the nearest.
pub(super) fn island_at(setup: &PlaytestSetup, graph: &Graph, point: Vec2) -> Option<usize> {
    let area = |index: usize| setup.islands[index].bounds();
    let node = graph.nearest(point).map(|place| graph.terrain.node(place.node).bounds());
    let holding = (0..setup.islands.len()).filter(|&index| {
        node.is_none_or(|node| area(index).overlaps(&node))
            && Range::of_island(graph, area(index)).holds(graph, point).is_some()
    });
    holding.min_by(|&a, &b| area(a).centre().distance(point).total_cmp(&area(b).centre().distance(point)))
}

impl IslandRange {
    /// Its range is empty if the profile has no place there.
    pub fn new(setup: &PlaytestSetup, objectives: &[Objective], graph: &Graph, island: usize) -> Self {
        let range = Range::of_island(graph, setup.islands[island].bounds());
        let nodes = range.nodes();
        let has = |node| nodes.binary_search(&node).is_ok();
        let stays = |edge: &&Edge| {
            let under = |body| graph.terrain.node_under(&body, &edge.proven_in());
            has(edge.to.node) && edge.bodies(&graph.terrain).filter_map(under).all(has)
        };
        let edges = nodes.iter().flat_map(|&node| graph.leaving(node));
        let edges =
            edges.filter(|&(index, _)| graph.extra_costs.ticks(index).is_finite()).map(|(_, edge)| edge);
        let own = build_graph(graph.terrain.clone(), edges.filter(stays).cloned().collect());
        let mut island_range = Self {
            graph: Arc::new(own),
            surroundings: range.surroundings(graph),
            range,
            patrol_points: Vec::new(),
            objectives: Vec::new(),
        };
        island_range.patrol_points =
            setup.patrol_points.iter().filter_map(|&point| island_range.holds(point)).collect();
        let places = objectives.iter().map(|objective| island_range.holds(objective.at));
        island_range.objectives =
            places.enumerate().filter_map(|(index, place)| Some((index, place?))).collect();
        island_range
    }

    /// Whether both have the same floors, whatever the ids of their nodes.
    pub fn has_floors_of(&self, other: &Self) -> bool {
        self.floors().eq(other.floors())
    }

    fn floors(&self) -> impl Iterator<Item = &[Vec2]> {
        self.range.nodes().iter().map(|&node| self.graph.terrain.node(node).line())
    }

    /// The place on the island at `point`, if there is one.
    pub fn holds(&self, point: Vec2) -> Option<Vec2> {
        if self.surroundings.contains(point) { self.range.holds(&self.graph, point) } else { None }
    }
}

impl Objective {
    pub fn all(setup: &PlaytestSetup, graph: &Graph) -> Vec<Self> {
        let new = |settings: &setup::Objective| {
            let mut objective = Self { at: settings.at, island: None, settings: settings.clone(), ticks: 0 };
            objective.place(setup, graph);
            objective
        };
        setup.objectives.iter().map(new).collect()
    }

    /// Puts it on the ground of `graph`.
    pub(super) fn place(&mut self, setup: &PlaytestSetup, graph: &Graph) {
        (self.at, self.island) =
            (grounded(graph, self.settings.at), island_at(setup, graph, self.settings.at));
    }

    /// How far the objective has charged, from 0 to 1.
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
    pub(super) fn tend(&mut self, index: usize, play_state: &mut PlayState, player: AgentId) {
        let is_at = |player: &Actor| {
            player.is_alive() && player.is_steady() && player.bounds().overlaps(&self.bounds())
        };
        if !self.has_captured() && (self.is_charged() || is_at(&play_state[player])) {
            self.ticks += 1;
            play_state
                .happenings
                .extend((self.ticks == self.settings.charge).then_some(Happening::Charged(index)));
            play_state
                .happenings
                .extend(self.island.filter(|_| self.has_captured()).map(Happening::Captured));
        }
    }
}
