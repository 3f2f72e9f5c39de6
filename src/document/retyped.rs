//! What a bake has to say of baked edges whose lines were changed by hand.

use crate::author::{Judged, ProvenGraph};
use crate::formats::{BakeMark, Recordings};
use crate::nav::Origin;

/// A take-off within this many px of where it was baked is on ground that has not moved.
const UNMOVED: f64 = 0.25;

/// `earlier` is proven from `before`, and `after` is what the bake made of those. An edit to the level may also change where an
/// edge lands, so the bake replaces an edge that it cannot be sure of, and the remark has its line.
pub(crate) fn retyped_edges(earlier: &ProvenGraph, before: &Recordings, after: &Recordings) -> Vec<String> {
    let (terrain, is_unchanged) = (earlier.terrain(), earlier.is_marked_in(before));
    let movement = BakeMark::hash_movement(terrain.profile(), terrain.world.tick_rate(), &earlier.settings);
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
    let remark = |(old, _): &Judged| match after.of(earlier.name()).find(|edge| edge.id == old.id) {
        Some(new) if new.origin == Origin::Recorded => {
            Some(format!("edge {} was changed by hand, so it is kept as a recorded edge", old.id))
        }
        Some(new) if (new.start, new.speed, &new.inputs) == (old.start, old.speed, &old.inputs) => None,
        _ => Some(format!(
            "edge {} did not land as it was baked, and is replaced. If you changed it by hand, put this line back without \
             `origin: baked`: {}",
            old.id,
            old.line()
        )),
    };
    earlier.edges.values().filter(looks_retyped).filter_map(remark).collect()
}
