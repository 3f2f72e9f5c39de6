//! Which node each of a level's notes is about.

use std::collections::BTreeMap;

use crate::formats::NodeNote;
use crate::nav::{Node, NodeId, Terrain};
use crate::sim::Vec2;

/// The node that a note at `point` is about. On a slope, a body stands higher by a part of its width.
pub(crate) fn node_at(terrain: &Terrain, point: Vec2) -> Option<&Node> {
    terrain.node_near(point, terrain.profile().width / 2.0 + terrain.profile().step_height)
}

/// For each node that has a note, the index of the first that is about it.
pub(super) fn place_notes(terrain: &Terrain, notes: &[NodeNote]) -> BTreeMap<NodeId, usize> {
    let placed =
        notes.iter().enumerate().filter_map(|(index, note)| Some((node_at(terrain, note.at)?.id(), index)));
    placed.rev().collect()
}

/// `notes` with `change` made to that of each of `nodes`. Those that come to say nothing are left out.
pub(crate) fn with_notes(
    terrain: &Terrain,
    notes: &[NodeNote],
    nodes: &[NodeId],
    change: impl Fn(&mut NodeNote),
) -> Vec<NodeNote> {
    let (placed, mut notes) = (place_notes(terrain, notes), notes.to_vec());
    for &id in nodes {
        let index = placed.get(&id).copied().unwrap_or(notes.len());
        if index == notes.len() {
            notes.push(NodeNote { at: middle_of(terrain.node(id)), ..NodeNote::default() });
        }
        change(&mut notes[index]);
    }
    notes.retain(|note| !note.is_blank());
    notes
}

/// Where a new note goes.
pub(crate) fn middle_of(node: &Node) -> Vec2 {
    node.point_at(node.bounds().centre().x).rounded(10.0)
}
