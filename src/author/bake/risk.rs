//! What a margin asks beyond a weaker and a stronger body. A game's body may leave a ledge sooner than a box
//! and have to land further in, its falls start a tick or so sooner, and a pilot takes off to the nearest stride.

use super::explore::Landing;
use super::footing::foot_room;
use super::take_offs::TakeOff;
use crate::nav::{Edge, Node, Terrain};
use crate::sim::{Body, Input, LevelState, ShapeRules, Side};

/// How much sooner than the profile's a game's fall may start, in strides.
const EARLY_FALL: f64 = 1.5;

/// On a short node, this share of its length from each end is as safe as a landing gets.
const MIDDLE: f64 = 0.4;

/// How far `x` is inside the brink on `side` of `node`, in px; endless if there is a wall.
fn depth(node: &Node, side: Side, x: f64) -> f64 {
    if node.has_wall(side) { f64::INFINITY } else { (node.limit(side) - x).abs() }
}

/// Whether a move only steps from one piece of a still floor to the next, so that there is no brink to miss.
pub(super) fn stays_on_the_floor(
    terrain: &Terrain,
    from: &Node,
    take_off: &TakeOff,
    landing: &Landing,
) -> bool {
    let (profile, way) = (terrain.profile(), landing.to.position - take_off.position);
    let to = terrain.node(landing.to.node);
    landing.tally.actions == 0
        && way.x.abs() <= profile.width
        && way.y.abs() <= profile.step_height
        && [from, to].iter().all(|node| node.motion().is_none())
        && !(from.is_plain() && to.is_plain())
}

/// Whether a move from `take_off` on `from` lands so near a brink that a game's body might miss.
pub(super) fn lands_barely(terrain: &Terrain, from: &Node, take_off: &TakeOff, landing: &Landing) -> bool {
    let to = landing.to;
    let (foot, stride, node) = (foot_room(terrain), terrain.gait().stride(), terrain.node(to.node));
    let onward = Side::of(to.position.x - take_off.position.x).unwrap_or(Side::Right);
    let early =
        if take_off.input.has(Input::JUMP | Input::UP | Input::DOWN) { 1.0 } else { EARLY_FALL } * stride;
    let lost = (foot + early - depth(from, onward, take_off.position.x)).max(0.0);
    let is_within = |side, x: f64, room: f64| depth(node, side, x) < room.min(MIDDLE * node.length());
    let slides_near = |side| {
        is_within(side, landing.rest, foot + stride)
            && depth(node, side, landing.rest) <= depth(node, side, to.position.x)
    };
    foot > 0.0
        && (is_within(onward.opposite(), to.position.x, foot + lost)
            || Side::BOTH.into_iter().any(slides_near))
}

/// How much shorter a move could be for a body that needs its feet under it at both ends, in px.
pub(super) fn length_to_spare(terrain: &Terrain, from: &Node, take_off: &TakeOff, landing: &Landing) -> f64 {
    let (profile, to) = (terrain.profile(), landing.to);
    let onward = Side::of(to.position.x - take_off.position.x).unwrap_or(Side::Right);
    let lost = (profile.ledge_inset - depth(from, onward, take_off.position.x)).max(0.0);
    depth(terrain.node(to.node), onward.opposite(), to.position.x) - profile.ledge_inset - lost
}

/// How much of the window of `edge` such a body can take off in, in px. It is negative if that is out of its reach.
pub(super) fn firm_width(terrain: &Terrain, edge: &Edge) -> f64 {
    let [left, right] = edge.take_off_window.ends;
    let [first, last] = terrain.node(edge.from.node).safe_span(terrain.profile().ledge_inset);
    if edge.inputs[0].has(Input::JUMP) { right.min(last) - left.max(first) } else { right - left }
}

/// Whether `body` has come from the node `from` to rest at the corner of a mover, where a game's body would be left behind
/// or slip off.
pub(super) fn rides_barely(terrain: &Terrain, from: &Node, body: &Body, state: &LevelState) -> bool {
    let is_at_corner = |rules: &ShapeRules| {
        let bounds = rules.bounds.shifted(terrain.world.parts.shift(rules, state.time()));
        let room = (foot_room(terrain) + terrain.gait().stride()).min(MIDDLE * bounds.size().x);
        rules.part != from.ground().part
            && !(bounds.min.x + room..=bounds.max.x - room).contains(&body.position.x)
    };
    terrain.profile().has_margin()
        && body.velocity.x == 0.0
        && terrain.world.carrier_of(body, state).is_some_and(is_at_corner)
}

/// Whether a pilot would press sooner than `take_off`, and so fly beside the path that was proven.
pub(super) fn is_at_brink(terrain: &Terrain, from: &Node, take_off: &TakeOff) -> bool {
    let is_near = |side| depth(from, side, take_off.position.x) < foot_room(terrain);
    take_off.input.has(Input::JUMP) && Side::BOTH.into_iter().any(is_near)
}

/// Whether a game's body might not get into `edge`: it can only be pressed at the very brink or past it, or
/// from a very narrow window.
pub(super) fn starts_barely(terrain: &Terrain, edge: &Edge) -> bool {
    let (foot, node, [left, right]) =
        (foot_room(terrain), terrain.node(edge.from.node), edge.take_off_window.ends);
    let room =
        (foot + edge.start_speed.abs() / f64::from(terrain.world.tick_rate())).min(MIDDLE * node.length());
    let is_at_brink = depth(node, Side::Left, right) < room || depth(node, Side::Right, left) < room;
    let is_narrow = edge.take_off_window.width() < (foot / 2.0).max(terrain.gait().stride()).min(room);
    let presses_at_once = edge.inputs[0].has(Input::JUMP | Input::DASH | Input::UP | Input::DOWN);
    let first_jump = edge.inputs.iter().position(|input| input.has(Input::JUMP));
    let jumps_late = first_jump
        .is_some_and(|tick| !presses_at_once && tick <= usize::from(terrain.profile().coyote_ticks) + 1);
    foot > 0.0 && (jumps_late || (presses_at_once && (is_at_brink || is_narrow)))
}
