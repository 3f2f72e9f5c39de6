//! What a bake has to say of baked edges whose lines were changed by hand.

use std::sync::Arc;

use super::listed;
use crate::author::{Judged, ProvenGraph};
use crate::formats::{BakeMark, Recording, Recordings};
use crate::nav::{EdgeId, Origin};

/// A take-off within this many px of where it was baked is on ground that has not moved.
const UNMOVED: f64 = 0.25;

/// What a bake has done to the edges that were changed by hand.
#[derive(Debug, Default)]
pub(crate) struct Retyped {
    /// These work, and are recorded edges now.
    kept: Vec<EdgeId>,
    replaced: Vec<Arc<Recording>>,
}

impl Retyped {
    /// `earlier` is proven from `before`, and `after` is what the bake made of those.
    pub fn new(earlier: &ProvenGraph, before: &Recordings, after: &Recordings) -> Self {
        let mut all = Self::default();
        for old in likely_retyped(earlier, before) {
            match after.of(earlier.name()).find(|edge| edge.id == old.id) {
                Some(new) if new.origin == Origin::Recorded => all.kept.push(old.id),
                Some(new) if (new.start, new.speed, &new.inputs) == (old.start, old.speed, &old.inputs) => {}
                _ => all.replaced.push(old),
            }
        }
        all
    }

    /// For a command. An edit to the level may also change where an edge lands, so the bake replaces an edge that it cannot be
    /// sure of, and the remark has its line.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let kept = |id| format!("edge {id} was changed by hand, so it is kept as a recorded edge");
        let replaced = |old: &Arc<Recording>| {
            format!(
                "edge {} did not land as it was baked, and is replaced. If you changed it by hand, put this line back without \
                 `origin: baked`: {}",
                old.id,
                old.line()
            )
        };
        self.kept.iter().map(kept).chain(self.replaced.iter().map(replaced))
    }

    /// For the window, where a bake can be undone. It leaves out a level that was edited, since the edit explains a broken edge.
    pub fn loss(earlier: &[ProvenGraph], before: &Recordings, after: &Recordings) -> Option<String> {
        let unedited = earlier.iter().filter(|earlier| earlier.is_marked_in(before));
        let replaced = unedited.flat_map(|earlier| Self::new(earlier, before, after).replaced);
        let ids = Vec::from_iter(replaced.map(|edge| edge.id));
        let edges = if ids.len() == 1 { "edge" } else { "edges" };
        (!ids.is_empty()).then(|| {
            format!(
                "What was typed onto {edges} {} does not work, and is replaced. Undo takes that back.",
                listed(&ids)
            )
        })
    }
}

fn likely_retyped(earlier: &ProvenGraph, before: &Recordings) -> Vec<Arc<Recording>> {
    let (terrain, is_unchanged) = (earlier.terrain(), earlier.is_marked_in(before));
    let movement = BakeMark::hash_movement(terrain.profile(), terrain.world.tick_rate(), earlier.settings());
    if before.bakes.get(earlier.name()).is_none_or(|mark| mark.movement != movement) {
        return Vec::new();
    }
    let looks_retyped = |(old, verdict): &&Judged| match &verdict.outcome {
        _ if old.origin != Origin::Baked => false,
        Ok(edge) if old.lands_as_made(edge) => false,
        Ok(edge) if !is_unchanged => {
            edge.conditions.is_empty()
                && edge.from.position.distance(old.start) <= UNMOVED
                && old.has_span(terrain.node(edge.to.node).bounds())
        }
        _ => is_unchanged,
    };
    earlier.edges.values().filter(looks_retyped).map(|(old, _)| old.clone()).collect()
}
