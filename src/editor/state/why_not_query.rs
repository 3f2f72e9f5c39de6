//! "Why not?": two picked nodes, and the answer.

use super::analysis::Findings;
use crate::author::{WhyNot, why_not};
use crate::document::counted;
use crate::draw::{Ink, Scene};
use crate::nav::{Place, Planner};
use crate::sim::{Body, Vec2};

#[derive(Default)]
pub struct WhyNotQuery {
    /// Kept as points, since an edit may renumber the nodes.
    picks: Vec<Vec2>,
    answer: String,
    attempt: Option<WhyNot>,
    /// The layout of the graph that the answer is for.
    layout: Option<u64>,
}

impl WhyNotQuery {
    pub fn is_picking(&self) -> bool {
        self.request().is_some()
    }

    pub fn request(&self) -> Option<&'static str> {
        ["Click the node to start from.", "Click the node to get to."].get(self.picks.len()).copied()
    }

    pub fn text(&self) -> &str {
        self.request().unwrap_or(&self.answer)
    }

    pub fn pick(&mut self, shown: &Findings, place: Place) {
        self.picks.push(place.position);
        self.keep_up(shown);
    }

    /// Answers again if the level has changed.
    pub fn keep_up(&mut self, shown: &Findings) {
        let graph = &shown.proven_graph().graph;
        let [from, to] = self.picks[..] else { return };
        if self.layout.replace(graph.layout) == Some(graph.layout) {
            return;
        }
        let Some((from, to)) = shown.terrain().nearest(from).zip(shown.terrain().nearest(to)) else {
            *self = Self::default();
            return;
        };
        self.attempt = why_not(shown.proven_graph(), from.node, to.node)
            .filter(|_| from.node != to.node)
            .map(|attempt| attempt.renumbered(|node| shown.number(node)));
        let route = match Planner::new().route_between(graph, from, to, &graph.world().start()) {
            Some(route) => format!("A route of {} exists.", counted(route.edges.len(), "edge")),
            None if graph.connected(from.node, false)[to.node.index()] => {
                "A route exists if gates are switched.".into()
            }
            None => "No route exists.".into(),
        };
        self.answer = match &self.attempt {
            _ if from.node == to.node => "Those are on the same node.".into(),
            Some(attempt) => format!(
                "Node {} to node {}: {attempt}. {route}",
                shown.title(from.node),
                shown.title(to.node)
            ),
            None => format!("The body cannot leave node {}.", shown.title(from.node)),
        };
    }

    pub fn describe(&self, shown: &Findings, scene: &mut Scene) {
        for place in self.picks.iter().filter_map(|&pick| shown.terrain().nearest(pick)) {
            scene.node(shown.atlas(), place.node, 7.0, Ink::Route, 0.9);
        }
        if let Some((attempt, &end)) =
            self.attempt.as_ref().and_then(|attempt| Some((attempt, attempt.path.last()?)))
        {
            scene.line(attempt.path.clone(), 2.5, Ink::Route, 1.0);
            scene.body(&shown.terrain().world, &Body::new(end), Ink::Route, 0.4);
            scene.line(vec![end, attempt.target], 3.0, Ink::Broken, 1.0);
            scene.label(
                shown.terrain().world.body_bounds(attempt.target).min,
                12.0,
                attempt.to_string(),
                Ink::Route,
            );
        }
    }
}
