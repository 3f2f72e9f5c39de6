//! Telling whether a level's baked edges are for the level as it is now.

use std::collections::BTreeSet;
use std::fmt;

use super::Document;
use crate::author::{Bake, Progress, ProvenGraph};
use crate::formats::BakeMark;
use crate::nav::Origin;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StaleBake {
    profile: String,
    pub cause: Staleness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Staleness {
    Shapes,
    /// The gates or the switches have changed.
    Gates,
    /// The profile or the bake's settings have changed.
    Movement,
    /// The recordings do not say what the edges were baked on.
    Unrecorded,
}

impl Document {
    /// One for each of `proven_graphs` whose bake is out of date. Where the recordings do not tell, a trial bake does.
    pub fn stale_bakes(&self, proven_graphs: &[ProvenGraph]) -> Vec<StaleBake> {
        let stale = |proven_graph| {
            let stale = self.suspect_bake(proven_graph)?;
            (stale.cause != Staleness::Unrecorded || self.would_join_more(proven_graph)).then_some(stale)
        };
        proven_graphs.iter().filter_map(stale).collect()
    }

    /// Why the bake may be out of date, as far as can be told at once.
    pub fn suspect_bake(&self, proven_graph: &ProvenGraph) -> Option<StaleBake> {
        let cause = match self.recordings().bakes.get(proven_graph.name()) {
            Some(_) if proven_graph.is_marked_in(self.recordings()) => return None,
            Some(mark) => {
                match BakeMark::new(
                    proven_graph.shapes(),
                    proven_graph.graph.world(),
                    proven_graph.settings(),
                ) {
                    now if now.shapes != mark.shapes => Staleness::Shapes,
                    now if now.movement != mark.movement => Staleness::Movement,
                    _ => Staleness::Gates,
                }
            }
            None if proven_graph.edges.values().all(|(edge, _)| edge.origin != Origin::Baked) => return None,
            None if has_moved_landing(proven_graph) => Staleness::Shapes,
            None => Staleness::Unrecorded,
        };
        Some(StaleBake { profile: proven_graph.name().into(), cause })
    }

    /// Whether the profile of `proven_graph` was baked on the level as it is now and under its present name, and none of
    /// those edges is broken.
    pub fn is_baked(&self, proven_graph: &ProvenGraph) -> bool {
        self.store.as_ref().is_none_or(|store| store.renames.is_empty())
            && proven_graph.is_baked_in(self.recordings())
    }

    /// Whether a new bake would join nodes that no route joins now.
    fn would_join_more(&self, proven_graph: &ProvenGraph) -> bool {
        let Some(bake) = Bake::new(proven_graph, None, &Progress::default()) else { return false };
        let (graph, mut recordings) = (&proven_graph.graph, self.recordings().clone());
        bake.merge_into(&mut recordings);
        let fresh = ProvenGraph::new(self.level(), graph.profile(), &recordings, Some(proven_graph));
        let [old, new] = [graph, &fresh.graph].map(|graph| {
            BTreeSet::from_iter(graph.edges().iter().map(|edge| (edge.from.node, edge.to.node)))
        });
        new.difference(&old).any(|&(from, to)| !graph.connected(from, false)[to.index()])
    }
}

/// Whether a baked edge lands on a node that is not as it was.
fn has_moved_landing(proven_graph: &ProvenGraph) -> bool {
    proven_graph.edges.values().any(|(recording, verdict)| {
        verdict.outcome.as_ref().is_ok_and(|edge| {
            recording.origin == Origin::Baked
                && !recording.has_span(proven_graph.terrain().node(edge.to.node).bounds())
        })
    })
}

impl fmt::Display for StaleBake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let profile = &self.profile;
        match self.cause {
            Staleness::Shapes => write!(f, "the shapes have changed since the last bake of {profile}"),
            Staleness::Gates => {
                write!(f, "the gates or the switches have changed since the last bake of {profile}")
            }
            Staleness::Movement => {
                write!(f, "the profile {profile} or the settings have changed since the last bake")
            }
            Staleness::Unrecorded => {
                write!(
                    f,
                    "nothing says what the edges of {profile} were baked on, and a new bake may join more nodes"
                )
            }
        }
    }
}
