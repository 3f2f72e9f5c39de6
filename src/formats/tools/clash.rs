//! Edges that a file lists under one id.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use super::recordings::candidate_ids;
use crate::formats::Recording;
use crate::nav::{EdgeId, Origin};

/// An edge whose id an earlier one in the file has too, as when two git branches each changed that edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clash {
    pub written: EdgeId,
    /// What it goes by instead; the same if the two are one move, and were joined.
    pub given: EdgeId,
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.given == self.written {
            true => write!(f, "two lines for edge {} are joined", self.written),
            false => write!(f, "a second edge with id {} is now edge {}", self.written, self.given),
        }
    }
}

/// What becomes of the edges that a file lists.
#[derive(Default)]
pub(super) struct Resolved {
    pub edges: BTreeMap<EdgeId, Arc<Recording>>,
    /// For each id, the place in the list of the edge that has it.
    pub places: BTreeMap<EdgeId, usize>,
    pub clashes: Vec<Clash>,
}

/// The first edge with an id keeps it. A later one joins that edge if it is the same move, and else gets a new id.
pub(super) fn resolve(listed: &[Arc<Recording>]) -> Resolved {
    let mut taken = BTreeSet::from_iter(listed.iter().map(|edge| edge.id));
    let mut resolved = Resolved::default();
    for (place, edge) in listed.iter().enumerate() {
        let mut kept = edge.clone();
        if let Some(first) = resolved.edges.get(&edge.id) {
            kept = Arc::new(joined(first, edge).unwrap_or_else(|| {
                let id = candidate_ids(&[Recording::clone(edge)]).find(|&id| taken.insert(id));
                Recording { id: id.unwrap_or(edge.id), ..Recording::clone(edge) }
            }));
            resolved.clashes.push(Clash { written: edge.id, given: kept.id });
        }
        resolved.places.entry(kept.id).or_insert(place);
        resolved.edges.insert(kept.id, kept);
    }
    resolved
}

/// One edge for two with the same id, if they are one move that two branches each baked again or noted.
fn joined(first: &Recording, second: &Recording) -> Option<Recording> {
    let reach = first.start.distance(first.end) / 2.0;
    let is_rebaked = [first, second].iter().all(|edge| edge.origin == Origin::Baked)
        && first.profile == second.profile
        && first.span.grown(0.0, reach / 4.0).overlaps(&second.span)
        && first.start.distance(second.start) <= reach;
    let noted = match (first.has_notes(), second.has_notes()) {
        (_, false) => first,
        (false, true) => second,
        (true, true) => Some(first).filter(|_| second.with_notes_of(first) == *second)?,
    };
    (is_rebaked || first.without_notes() == second.without_notes()).then(|| first.with_notes_of(noted))
}
