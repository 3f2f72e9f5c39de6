//! Links that a game adds and takes away in play.

use super::LiveGraph;
use crate::author::anchor::link_end;
use crate::formats::Error;
use crate::nav::{Edge, EdgeId, MAX_EDGE_TICKS, UnknownEdge};
use crate::sim::{Needs, Vec2};

impl LiveGraph {
    /// Adds a link that the game carries a body along in `ticks`, and returns its id. Each end needs ground within a
    /// body's size.
    pub fn add_link(
        &mut self,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        ticks: u32,
    ) -> Result<EdgeId, Error> {
        self.add_named_link("", [from.into(), to.into()], ticks, None)
    }

    /// As [`Self::add_link`], with a name. With a `gate`, it works only while that is open; with `!` before the gate's
    /// name, while it is shut.
    pub fn add_named_link(
        &mut self,
        name: &str,
        [from, to]: [Vec2; 2],
        ticks: u32,
        gate: Option<&str>,
    ) -> Result<EdgeId, Error> {
        if !(1..=MAX_EDGE_TICKS).contains(&(ticks as usize)) {
            return Err(Error::new(format!(
                "the link takes {ticks} ticks, but may take from 1 to {MAX_EDGE_TICKS}"
            )));
        }
        let terrain = self.graph.terrain.clone();
        let needs = gate.map_or(Ok(Needs::NONE), |gate| {
            let name = gate.strip_prefix('!').unwrap_or(gate);
            let needs = terrain.world.gate(name).map(|id| Needs::of(id, name == gate));
            needs.ok_or_else(|| Error::new(format!("the level has no gate {name:?}")))
        })?;
        let end = |at: Vec2| {
            let place = at.is_finite().then(|| link_end(&terrain, at)).flatten();
            place.ok_or_else(|| Error::new(format!("the link has no ground at ({}, {})", at.x, at.y)))
        };
        let link = Edge::straight_link(&terrain, [end(from)?, end(to)?], ticks);
        let id = self.new_id();
        self.add_edges(vec![Edge { id, name: name.into(), ..link.needing(&terrain, needs) }]);
        Ok(id)
    }

    /// Takes away a link for good.
    pub fn remove_link(&mut self, id: EdgeId) -> Result<(), UnknownEdge> {
        self.every_edge().find(|edge| edge.id == id && edge.link_path.is_some()).ok_or(UnknownEdge(id))?;
        self.closed.retain(|closed| closed.edge.id != id);
        self.broken.retain(|broken| broken.edge.id != id);
        let edges = self.graph.edges().iter().filter(|edge| edge.id != id).cloned().collect();
        self.publish(self.graph.terrain.clone(), self.graph.shapes.clone(), edges);
        Ok(())
    }
}
