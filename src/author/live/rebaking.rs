//! The work that follows a change, a slice at a time.
//!
//! A search goes on with the graph that it began on, so it ends however often the level changes. What it finds on a
//! level that has changed since is proven again like any closed edge.

use std::sync::Arc;

use super::LiveGraph;
use super::closed::ClosedEdge;
use super::job::Job;
use super::losses::cut_off_sources;
use super::sources::sources;
use crate::author::bake::{PROOF_TICKS, Setup, mend};
use crate::author::slices::run_slice;
use crate::nav::{Edge, Graph, Node, Origin, Terrain};
use crate::sim::Bounds;

/// The proof of an edge with a timing takes about this many times the work of another.
const TIMED_PROOFS: usize = 5;

/// Why a search is made.
enum Cause {
    Change(Bounds),
    /// Every change has been searched round. Nodes may have lost ways that they had in this graph.
    Losses(Box<Graph>),
}

impl LiveGraph {
    /// Does about as much work as `ticks` ticks of physics, of which 10,000 take 1 to 2 ms. It returns true once the graph
    /// has caught up with every change, and then costs nothing.
    pub fn rebake(&mut self, ticks: usize) -> bool {
        self.meter.set(ticks.max(1));
        while self.meter.left() > 0 {
            if !self.closed.is_empty() {
                self.reopen();
            } else if let Some(job) = &mut self.job {
                let Some(edges) = run_slice(job.work.as_mut()) else { break };
                let terrain = job.terrain.clone();
                self.job = None;
                self.take_up(&terrain, edges);
            } else if !self.begin_job() {
                return true;
            }
        }
        false
    }

    fn setup(&self) -> Setup {
        Setup::new(self.graph.terrain.clone(), &self.graph.shapes, self.graph.bake_rules.settings.clone())
    }

    /// Proves closed edges until the slice is over.
    fn reopen(&mut self) {
        let (setup, mut edges) = (self.setup(), Vec::new());
        while self.meter.left() > 0
            && let Some(closed) = self.closed.pop()
        {
            let laps = if closed.edge.timing().is_some() { TIMED_PROOFS } else { 1 };
            self.meter.set(self.meter.left().saturating_sub(laps * PROOF_TICKS / 2));
            match closed.reopened(&setup) {
                Some(edge) => edges.push(edge),
                None if closed.edge.origin == Origin::Recorded => self.broken.push(closed),
                None => {}
            }
        }
        self.add_edges(edges);
    }

    /// Returns false if there is nothing left to do.
    fn begin_job(&mut self) -> bool {
        let cause = self
            .changes
            .pop_front()
            .map(Cause::Change)
            .or_else(|| self.settled.take().map(Box::new).map(Cause::Losses));
        let Some(cause) = cause else { return false };
        let (setup, graph, meter) = (self.setup(), self.graph.clone(), self.meter.clone());
        let work = async move {
            let (sources, wanted) = match cause {
                Cause::Change(region) => {
                    let around = region.grown(graph.profile().width, graph.profile().height);
                    (sources(&graph.terrain, region), graph.terrain.nodes_in(around).map(Node::id).collect())
                }
                Cause::Losses(before) => (cut_off_sources([&before, &graph], &meter).await, Vec::new()),
            };
            if sources.is_empty() {
                Vec::new()
            } else {
                mend(&setup, &graph, (&sources, &wanted), &meter).await
            }
        };
        self.job = Some(Job { terrain: self.graph.terrain.clone(), work: Box::pin(work) });
        true
    }

    /// Adds `edges`, which were found on `terrain`.
    fn take_up(&mut self, terrain: &Arc<Terrain>, mut edges: Vec<Edge>) {
        edges.retain(|edge| self.graph.bake_rules.allow(terrain, edge));
        let edges = Vec::from_iter(edges.into_iter().map(|edge| Edge { id: self.new_id(), ..edge }));
        if Arc::ptr_eq(terrain, &self.graph.terrain) {
            self.add_edges(edges);
        } else {
            self.closed.extend(edges.into_iter().map(|edge| ClosedEdge::new(terrain, edge)));
        }
    }
}
