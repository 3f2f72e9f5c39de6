//! Where a target that is in the air comes down.

use serde::{Deserialize, Serialize};

use crate::nav::graph::{Node, Place, Terrain};
use crate::sim::{Bounds, LevelState, Side, Vec2};

/// Ground is looked for this many jumps' height down.
const DEPTH: f64 = 8.0;

/// A body of another width may be off a node by this share of the profile's: nearer a wall, or lower on a slope.
const LEEWAY: f64 = 0.6;

/// How another body moves through the air.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Leap {
    /// How far it has moved in a tick, in px.
    pub step: Vec2,
    /// The lowest `y` that it has had in its column.
    pub lowest: f64,
}

impl Leap {
    /// The place on which the body at `feet` would land if it rose no further. How high another's jump goes is not
    /// known. It returns none if the body stands, or has nothing beneath it.
    pub fn landing(self, terrain: &Terrain, feet: Vec2, state: &LevelState) -> Option<Place> {
        let (profile, down) = (terrain.profile(), terrain.world.down());
        let (leeway, fineness) = (LEEWAY * profile.width, 1.5 * profile.fineness());
        let height =
            |node: &Node, shift: Vec2, x: f64| (node.height_at(x - shift.x) + shift.y - feet.y) * down;
        // A body that goes straight up beside a step does not come down on its lip.
        let passes = |node: &Node, shift: Vec2| {
            let is_at_brink =
                |side| !node.has_wall(side) && (node.limit(side) + shift.x - feet.x).abs() < leeway;
            (self.lowest - feet.y) * down > height(node, shift, feet.x) + fineness
                && Side::BOTH.into_iter().any(is_at_brink)
        };
        let stands_on = |node: &Node| {
            let shift = terrain.shift(node, state.time());
            let is_level = height(node, shift, feet.x).abs() <= fineness && !passes(node, shift);
            is_level || (self.step.x != 0.0 && node.bounds().size().y > 0.0)
        };
        if terrain.node_near_now(feet, leeway, state).is_some_and(stands_on) {
            return None;
        }
        let velocity = self.step * f64::from(terrain.world.tick_rate());
        let column_at = |height: f64| {
            feet.x + velocity.x * profile.seconds_to_fall((velocity.y * down).max(0.0), height).unwrap_or(0.0)
        };
        let depth = DEPTH * profile.jump_height().max(profile.height);
        let region =
            Bounds::between(feet, Vec2::new(column_at(depth), feet.y + depth * down)).grown(leeway, 0.0);
        let on = |(node, shift): (&Node, Vec2)| {
            let (now, then) = (feet.x - shift.x, column_at(height(node, shift, feet.x)) - shift.x);
            let meets_wall = node.overrun(then) == 0.0 && (node.confine(now) - now).abs() <= leeway;
            let is_over = (node.confine(then) == then || meets_wall) && !passes(node, shift);
            let place = node.place_at(node.confine(then));
            Some((height(node, shift, place.position.x + shift.x), place))
                .filter(|&(height, _)| is_over && height >= 0.0 && !terrain.has_crumbled(node, state))
        };
        let highest = terrain.nodes_now(region, state).filter_map(on).min_by(|a, b| a.0.total_cmp(&b.0));
        highest.map(|(_, place)| place)
    }
}
