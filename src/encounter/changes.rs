//! The graphs that agents move on once their level has changed.

use std::sync::Arc;

use super::Encounter;
use crate::behaviour::{Actor, Role};
use crate::nav::{Edge, Graph, Node, build_graph};
use crate::sim::{Bounds, Geometry, LevelState, Vec2};

/// The latest graph of one profile.
#[derive(Debug)]
pub(super) struct Latest {
    pub graph: Arc<Graph>,
    pub islands: Vec<Bounds>,
}

impl Encounter {
    /// Has the agents of `graph`'s profile route on it from now on, for a level that changes in play. They keep their
    /// state, and a guard keeps to its island. It costs next to nothing while the graph is the same, so call it on each tick.
    ///
    /// Where agents appear, stroll and notice the player is still chosen on the ground that the encounter began with.
    pub fn set_graph(&mut self, graph: &Graph) {
        let (name, state) = (&graph.profile().name, LevelState::default());
        let own = self.latest.iter_mut().find(|it| it.graph.profile().name == *name);
        let Some(latest) = own.filter(|it| it.graph.version(&state) != graph.version(&state)) else { return };
        *latest = Arc::new(Latest { graph: Arc::new(graph.clone()), islands: latest.islands.clone() });
        for (agent, actor) in self.agents.iter_mut().zip(&self.cast.play_state.actors) {
            if agent.profile().name == *name {
                agent.move_to(latest.clone(), actor);
            }
        }
    }
}

impl Latest {
    /// The graph for `actor`, which appeared at `home`. A guard's has only the edges that stay on its island.
    pub fn graph_for(&self, actor: &Actor, home: Vec2) -> Arc<Graph> {
        let (Role::Guard(_), Some(place)) = (actor.role, actor.graph.nearest(home)) else {
            return self.graph.clone();
        };
        let touches = |node: &Node, area: Bounds| Geometry::Line(node.points()).outline_touches(area);
        let under_home =
            self.islands.iter().filter(|&&area| touches(actor.graph.terrain.node(place.node), area));
        let Some(&area) =
            under_home.min_by(|a, b| a.centre().distance(home).total_cmp(&b.centre().distance(home)))
        else {
            return self.graph.clone();
        };
        let Graph { terrain, extra_costs, .. } = &*self.graph;
        let nodes = Vec::from_iter(terrain.nodes_in(area).filter(|node| touches(node, area)).map(Node::id));
        let has = |node| nodes.contains(&node);
        let stays = |&(index, edge): &(usize, &Edge)| {
            let under = |body| terrain.node_under(&body, &edge.proven_in());
            extra_costs.ticks(index).is_finite()
                && has(edge.from.node)
                && has(edge.to.node)
                && edge.bodies(terrain).filter_map(under).all(has)
        };
        let edges = self.graph.edges().iter().enumerate().filter(stays).map(|(_, edge)| edge.clone());
        Arc::new(build_graph(terrain.clone(), edges.collect()))
    }
}
