//! Cuts nodes to a level's bounds, and to what no area closes.

use super::gaps::gaps;
use crate::nav::graph::node::Node;
use crate::sim::{SKIN, Vec2, World};

/// The parts of `node` on which the body's centre is in a room. A mover keeps all that is ever in one.
pub(super) fn parts_within(world: &World, node: Node) -> Vec<Node> {
    let whole = (node.bounds().min.x, node.bounds().max.x);
    let Some(mover) = node.motion() else {
        // A ledge outside gives no node to a body that hangs over into the room.
        let shortest = world.profile().width / 2.0 + 4.0 * SKIN;
        let inside = spans_inside(world, &node, Vec2::ZERO);
        if inside == [whole] {
            return vec![node];
        }
        let long = inside.into_iter().filter(|(left, right)| right - left > shortest);
        return long.filter_map(|(left, right)| node.trimmed(left, right)).collect();
    };
    let keys = &world.parts.motion(mover).keys;
    let halfway = keys.windows(2).map(|pair| (pair[0].1 + pair[1].1) * 0.5);
    let offsets = keys.iter().map(|key| key.1).chain(halfway);
    let spans = Vec::from_iter(offsets.map(|offset| spans_inside(world, &node, offset)));
    if spans.iter().all(Vec::is_empty) {
        Vec::new()
    } else if spans.iter().all(|inside| *inside == [whole]) {
        vec![node]
    } else {
        vec![node.swept()]
    }
}

/// The parts of `node` that are in no closed area. A mover that ever takes a rider into one has none.
pub(super) fn open_parts(world: &World, node: Node) -> Vec<Node> {
    let whole = (node.bounds().min.x, node.bounds().max.x);
    let Some(mover) = node.motion() else {
        let open = gaps(whole, &mut closed_spans(world, &node, Vec2::ZERO));
        if open == [whole] {
            return vec![node];
        }
        return open.into_iter().filter_map(|(left, right)| node.trimmed(left, right)).collect();
    };
    let keys = &world.parts.motion(mover).keys;
    let crosses =
        |pair: &[(u32, Vec2)]| node.line().iter().any(|&at| world.trespasses(at + pair[0].1, at + pair[1].1));
    let is_inside = |key: &(u32, Vec2)| !closed_spans(world, &node, key.1).is_empty();
    if keys.windows(2).any(crosses) || keys.iter().any(is_inside) { Vec::new() } else { vec![node] }
}

fn closed_spans(world: &World, node: &Node, offset: Vec2) -> Vec<(f64, f64)> {
    let mut spans = Vec::new();
    for segment in node.line().windows(2) {
        let column = |share: f64| segment[0].x + (segment[1].x - segment[0].x) * share;
        let [from, to] = [segment[0], segment[1]].map(|end| world.flip(end + offset));
        world.areas.visit_along(from, to, |cost, (enter, leave)| {
            spans.extend(cost.is_infinite().then(|| (column(enter) - SKIN, column(leave) + SKIN)));
        });
    }
    spans
}

/// The columns of `node`, as it is drawn, that are inside when it is moved by `offset`.
fn spans_inside(world: &World, node: &Node, offset: Vec2) -> Vec<(f64, f64)> {
    let whole = (node.bounds().min.x, node.bounds().max.x);
    let mut inside = Vec::new();
    for segment in node.line().windows(2) {
        let spans = world.rooms.spans(world.flip(segment[0] + offset), world.flip(segment[1] + offset));
        inside.extend(spans.map(|(left, right)| (left - offset.x, right - offset.x)));
    }
    let mut outside = gaps(whole, &mut inside);
    gaps(whole, &mut outside)
}
