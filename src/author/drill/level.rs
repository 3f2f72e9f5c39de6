//! The level of a drill, and its graph for the body once that is measured.

use std::sync::Arc;

use super::controls::Controls;
use crate::author::anchor;
use crate::author::bake::Baking;
use crate::author::slices::{SLICE_TICKS, pause};
use crate::author::verify::verify;
use crate::formats::{Error, Recording, check_size};
use crate::nav::{BakeRules, Edge, EdgeId, Graph, Origin, Terrain, build_graph};
use crate::sim::{Profile, Shape};

pub(super) struct Level {
    /// The graph that the game gave.
    given: Graph,
    /// Whether that is for a body of the same size, so that what the designer chose and recorded for it still holds.
    is_own: bool,
}

impl Level {
    pub fn new(given: &Graph, body: &Profile) -> Result<Self, Error> {
        body.check().map_err(|cause| Error::new(format!("the body: {cause}")))?;
        check_size(&given.shapes, [body].into_iter()).map_err(Error::new)?;
        if body.flies() {
            return Err(Error::new("a flyer needs no drill"));
        }
        let own = given.profile();
        Ok(Self { given: given.clone(), is_own: own.has_size_of(body) })
    }

    /// A line for the report, if the designer's work in the given graph does not count.
    pub fn remark(&self) -> Option<String> {
        let is_recorded = |edge: &Edge| edge.origin == Origin::Recorded && !edge.is_ride();
        let has_work =
            self.given.edges().iter().any(is_recorded) || !self.given.bake_rules.ruled_out.is_empty();
        let Profile { name, width, height, .. } = self.given.profile();
        (has_work && !self.is_own).then(|| {
            format!("the edges that were recorded or taken out for {name} do not count, since that is {width} by {height} px")
        })
    }

    pub fn shapes(&self) -> &[Shape] {
        &self.given.shapes
    }

    /// `measured`, with the designer's choices.
    pub fn with_choices(&self, measured: &Profile) -> Profile {
        if self.is_own { self.given.profile().with_measured(measured) } else { measured.clone() }
    }

    /// The baked edges of `profile`, with the level's links and the recorded edges that it can take.
    pub async fn bake(&self, controls: &mut Controls, profile: &Profile) -> Graph {
        let (shapes, given) = (&self.given.shapes, self.given.world());
        let terrain = Arc::new(Terrain::of(given.rebuilt(shapes, profile)));
        if let Some(refuge) = terrain.nearest_safe(controls.seen().position, &controls.level()) {
            let node = terrain.node(refuge.node);
            controls
                .rest_at(terrain.position(node.place(node.length() / 2.0), controls.level().time()))
                .await;
        }
        let mut rules = BakeRules::clone(&self.given.bake_rules);
        rules.ruled_out.retain(|_| self.is_own);
        let mut baking = Baking::on(terrain.clone(), shapes.clone(), rules.settings.clone());
        let baked = loop {
            match baking.advance(SLICE_TICKS) {
                Some(graph) => break graph,
                None => pause().await,
            }
        };
        let mut edges = Vec::new();
        for edge in self.given.edges().iter().filter(|edge| edge.origin == Origin::Recorded) {
            edges.extend(self.carried_over(edge, &terrain));
            pause().await;
        }
        let ids = (1..).map(EdgeId).filter(|&id| edges.binary_search_by_key(&id, |edge| edge.id).is_err());
        let allowed = baked.edges().iter().filter(|edge| rules.allow(&terrain, edge));
        let numbered = Vec::from_iter(ids.zip(allowed).map(|(id, edge)| Edge { id, ..edge.clone() }));
        build_graph(terrain, [edges, numbered].concat()).among(shapes.clone()).under(rules)
    }

    /// An `edge` of the given graph, on `terrain`.
    fn carried_over(&self, edge: &Edge, terrain: &Terrain) -> Option<Edge> {
        let (old, state) = (&self.given.terrain, edge.proven_in());
        if let Some(path) = edge.link_path.as_ref().filter(|_| edge.is_ride()) {
            let reach = terrain.profile().height.max(old.profile().height);
            let [from, to] = [edge.from, edge.to]
                .map(|end| terrain.node_near(end.position, reach).map(|node| node.nearest(end.position)));
            let link = Edge::link(terrain, [from?, to?], 0.0, edge.inputs.clone(), path)
                .needing(terrain, edge.needs());
            return Some(Edge { id: edge.id, name: edge.name.clone(), ..link });
        }
        let draft = Recording::draft(
            &terrain.profile().name,
            edge.from.position,
            edge.start_speed,
            edge.inputs.clone(),
        );
        let recording = Recording {
            id: edge.id,
            name: edge.name.clone(),
            is_tight: edge.is_tight,
            path: edge.link_path.as_deref().unwrap_or_default().to_vec(),
            when: anchor::when(old, [edge.from.node, edge.to.node], state.clock, state.open),
            ..draft.ending(edge.to.position, old.node(edge.to.node).bounds())
        };
        verify(terrain, &recording).outcome.ok().filter(|_| self.is_own)
    }
}
