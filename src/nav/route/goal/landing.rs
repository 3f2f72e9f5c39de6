//! Where a target that is in the air comes down.

use crate::nav::graph::{Node, Place, Terrain};
use crate::sim::{Bounds, LevelState, Vec2};

/// Ground is looked for this many jumps' height down.
const DEPTH: f64 = 8.0;

/// The place on which a body at `feet`, which moves by `step` in a tick, would land if it rose no further. How high
/// another's jump goes is not known. It returns none if the body stands, or has nothing beneath it.
pub(crate) fn landing(terrain: &Terrain, feet: Vec2, step: Vec2, state: &LevelState) -> Option<Place> {
    let (profile, down) = (terrain.profile(), terrain.world.down());
    let height = |node: &Node, shift: Vec2, x: f64| (node.height_at(x - shift.x) + shift.y - feet.y) * down;
    // A body of another width stands higher or lower on a slope, and further out on a lip.
    let stands_on = |node: &Node| {
        let gap = height(node, terrain.shift(node, state.time()), feet.x).abs();
        gap <= 1.5 * profile.fineness() || (step.x != 0.0 && node.bounds().size().y > 0.0)
    };
    if terrain.node_near_now(feet, 0.6 * profile.width, state).is_some_and(stands_on) {
        return None;
    }
    let velocity = step * f64::from(terrain.world.tick_rate());
    let column_at = |height: f64| {
        feet.x + velocity.x * profile.seconds_to_fall((velocity.y * down).max(0.0), height).unwrap_or(0.0)
    };
    let depth = DEPTH * profile.jump_height().max(profile.height);
    let region = Bounds::between(feet, Vec2::new(column_at(depth), feet.y + depth * down));
    let on = |(node, shift): (&Node, Vec2)| {
        let x = column_at(height(node, shift, feet.x));
        let is_over = node.confine(x - shift.x) == x - shift.x && !terrain.has_crumbled(node, state);
        let place = node.place(x - shift.x - node.left());
        Some((height(node, shift, x), place)).filter(|&(height, _)| is_over && height >= 0.0)
    };
    let highest = terrain.nodes_now(region, state).filter_map(on).min_by(|a, b| a.0.total_cmp(&b.0));
    highest.map(|(_, place)| place)
}
