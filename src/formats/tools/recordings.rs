//! A level's edges as they are kept.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::bake_mark::BakeMarks;
use crate::formats::Recording;
use crate::formats::version::FIRST_VERSION;
use crate::nav::EdgeId;
use crate::sim::{StableHash, Vec2};

/// Where the ids of new edges start. They all have nine digits, so none is an id that a file counted up to from 1.
const FIRST_IDS: Range<u64> = 100_000_000..990_000_000;

/// Every edge of a level, for every profile.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Recordings {
    /// The edges, in order of id.
    pub edges: Vec<Arc<Recording>>,
    pub rejected: Vec<Rejected>,
    /// The lowest version of the physics that replays them all.
    pub physics: u32,
    pub bakes: BakeMarks,
}

/// Where a baked edge was that the designer deleted, so that it is not baked again.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rejected {
    pub profile: String,
    pub start: Vec2,
    pub end: Vec2,
}

impl Default for Recordings {
    fn default() -> Self {
        Self { edges: Vec::new(), rejected: Vec::new(), physics: FIRST_VERSION, bakes: BakeMarks::new() }
    }
}

impl Recordings {
    /// The take-off and the landing of each edge of `profile` that is deleted or disabled.
    pub fn ruled_out(&self, profile: &str) -> Vec<[Vec2; 2]> {
        let deleted = self.rejected.iter().filter(|it| it.profile == profile).map(|it| [it.start, it.end]);
        let disabled = self.of(profile).filter(|it| !it.enabled).map(|it| [it.start, it.end]);
        deleted.chain(disabled).collect()
    }

    pub fn position(&self, id: EdgeId) -> Option<usize> {
        self.edges.binary_search_by_key(&id, |edge| edge.id).ok()
    }

    pub fn get(&self, id: EdgeId) -> Option<&Arc<Recording>> {
        self.position(id).map(|index| &self.edges[index])
    }

    pub fn of<'a>(&'a self, profile: &'a str) -> impl Iterator<Item = &'a Arc<Recording>> {
        self.edges.iter().filter(move |edge| edge.profile == profile)
    }

    /// The edges of `other` that this does not have under any id.
    pub fn lacking(&self, other: &Self) -> Vec<Recording> {
        let known: FxHashSet<String> = self.edges.iter().map(|edge| edge.line_without_id()).collect();
        let others = other.edges.iter().map(|edge| Recording::clone(edge));
        others.filter(|edge| !known.contains(&edge.line_without_id())).collect()
    }

    /// The same edges with ids from 1, as a test can name them.
    #[cfg(test)]
    pub fn counted_from_one(mut self) -> Self {
        for (edge, id) in self.edges.iter_mut().zip(1..) {
            Arc::make_mut(edge).id = EdgeId(id);
        }
        self
    }

    /// The ids that [`Self::add`] would give `new`.
    pub fn ids_for(&self, new: &[Recording]) -> Vec<EdgeId> {
        candidate_ids(new).filter(|&id| self.get(id).is_none()).take(new.len()).collect()
    }

    /// Adds edges under new ids, and returns those.
    pub fn add(&mut self, new: impl Into<Vec<Recording>>) -> Vec<EdgeId> {
        let new = new.into();
        let ids = self.ids_for(&new);
        self.edges.extend(new.into_iter().zip(&ids).map(|(edge, &id)| Arc::new(Recording { id, ..edge })));
        self.edges.sort_by_key(|edge| edge.id);
        ids
    }
}

/// Ids for edges that are added together, counting up from a hash of them all. A counter in the file would give one id
/// to different edges on two git branches.
pub(super) fn candidate_ids(new: &[Recording]) -> impl Iterator<Item = EdgeId> + use<> {
    let mut hash = StableHash::default();
    for edge in new {
        hash.bytes(edge.line_without_id().as_bytes());
    }
    let first = FIRST_IDS.start + hash.finish() % (FIRST_IDS.end - FIRST_IDS.start);
    (first as u32..).map(EdgeId)
}
