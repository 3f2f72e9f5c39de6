//! Which nodes a recording starts and ends on, now that the level may have changed.

use crate::formats::{Recording, When};
use crate::nav::{Edge, Node, NodeId, Place, Terrain};
use crate::sim::{Bounds, GateSet, LevelState, Time, Vec2};

/// Offsets are kept in this many parts of a pixel.
const OFFSET_PARTS: f64 = 10.0;

/// The take-off of `recording`, on the ground that is by its start.
pub(crate) fn take_off(terrain: &Terrain, recording: &Recording) -> Option<Place> {
    let open = recording.when.state(&terrain.world).open;
    let rank = |place: &Place| {
        let (node, distance) = (terrain.node(place.node), place.position.distance(recording.start));
        let is_beside = distance > terrain.profile().step_height.max(1.0) + 0.1;
        (
            is_beside,
            unlikeness(terrain, node, &recording.when, 0),
            !node.ground().needs.are_met(open),
            distance,
        )
    };
    let place = terrain.places_by(recording.start).reduce(|a, b| if rank(&b) < rank(&a) { b } else { a })?;
    Some(terrain.node(place.node).take_off(recording.start.x))
}

/// The level at the take-off of `recording` from `from`, with the gates that put that node there.
pub(super) fn state_at(terrain: &Terrain, recording: &Recording, from: Place) -> LevelState {
    let state = recording.when.state(&terrain.world);
    LevelState::new(state.clock, terrain.node(from.node).ground().gates_with_rider(state.open))
}

/// How far `node` is from moving as the ground did at one `end` of a recording, in px.
fn unlikeness(terrain: &Terrain, node: &Node, when: &When, end: usize) -> f64 {
    match (when.offsets[end], node.motion()) {
        (None, None) => 0.0,
        (Some(offset), Some(_)) => terrain.shift(node, Time::in_step(when.clock)).distance(offset).floor(),
        _ => f64::INFINITY,
    }
}

/// The nodes that count as `recording`'s end: those that overlap its span. If none does, its
/// surface may have been raised or lowered, and the nearest above or below stands in.
pub(super) fn destinations(terrain: &Terrain, recording: &Recording, from: NodeId) -> Vec<NodeId> {
    let span = recording.span;
    let near = || terrain.nodes_in(span.grown(0.1, 0.5));
    let unlikeness = |node: &Node| unlikeness(terrain, node, &recording.when, 1);
    let least = near().filter(|node| node.id() != from).map(unlikeness).fold(f64::INFINITY, f64::min);
    let overlapping: Vec<NodeId> = near().filter(|node| unlikeness(node) <= least).map(Node::id).collect();
    let came_back = span.grown(0.1, 0.5).contains(recording.start);
    if overlapping.iter().any(|&node| node != from)
        || (!overlapping.is_empty() && (came_back || passes(terrain.node(from), recording.end)))
    {
        return overlapping;
    }
    let slack = terrain.profile().height.max(terrain.profile().jump_height() / 2.0);
    let distance = |node: &&Node| (node.bounds().min.y - span.max.y).max(span.min.y - node.bounds().max.y);
    let others = terrain.nodes_in(span.grown(0.0, slack)).filter(|node| came_back || node.id() != from);
    others.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(Node::id).into_iter().collect()
}

fn passes(node: &Node, point: Vec2) -> bool {
    node.bounds().grown(0.1, 0.5).contains(point)
}

/// The record of the moment for a move between the nodes `ends` that takes off at `clock`, with the gates of `open`
/// open.
pub(super) fn when(terrain: &Terrain, ends: [NodeId; 2], clock: u64, open: GateSet) -> When {
    let offset = |id| {
        let node = terrain.node(id);
        node.motion().map(|_| terrain.shift(node, Time::in_step(clock)).rounded(OFFSET_PARTS))
    };
    When { clock, open: terrain.world.names_of(open), offsets: ends.map(offset) }
}

/// `recording` with exactly the start, buttons and end of the sound `edge` that it gave.
pub(super) fn as_proven(terrain: &Terrain, recording: Recording, edge: &Edge) -> Recording {
    let state = edge.proven_in();
    let when = when(terrain, [edge.from.node, edge.to.node], state.clock, state.open);
    Recording { start: edge.from.position.quantised(), inputs: edge.inputs.clone(), when, ..recording }
        .ending(edge.to.position, terrain.node(edge.to.node).bounds())
}

/// Where `feet`, which are on `node` at `time`, are as the level is drawn.
pub(super) fn drawn(terrain: &Terrain, node: NodeId, feet: Vec2, time: Time) -> Place {
    Place { node, position: feet - terrain.shift(terrain.node(node), time) }
}

/// The standing position that a link's end at `point` means: a safe one within a body's size.
pub(super) fn link_end(terrain: &Terrain, point: Vec2) -> Option<Place> {
    let size = terrain.profile().width.max(terrain.profile().height);
    let near = terrain.nodes_in(Bounds::at(point).grown(size, size)).filter(|node| node.is_safe());
    let places = near.map(|node| node.nearest(point)).filter(|place| place.position.distance(point) <= size);
    places.min_by(|a, b| a.position.distance(point).total_cmp(&b.position.distance(point)))
}

/// The recording that `edge` of `terrain` would have come from, but for its extra cost.
pub(super) fn recording_of(terrain: &Terrain, edge: &Edge) -> Recording {
    let draft =
        Recording::draft(&terrain.profile().name, edge.from.position, edge.start_speed, edge.inputs.clone());
    let Edge { id, origin, is_tight, .. } = *edge;
    as_proven(terrain, Recording { id, origin, is_tight, name: edge.name.clone(), ..draft }, edge)
}
