//! Where the player is when play starts. A start is seldom exact, but the player may gain no ground by that.

use crate::nav::Terrain;
use crate::sim::{Body, LevelState, Vec2, World};

/// Ground that is within this share of the body's height is where the start was meant to be.
const SLACK: f64 = 0.25;
/// A way out of a solid is looked for in steps of this share of the body's height, and for this many.
const STEP: f64 = 1.0 / 16.0;
const STEPS: i32 = 32;

/// A body on the ground at `point`, or else falling from there; none if it has no room.
pub(super) fn set_down(terrain: &Terrain, point: Vec2, level: &LevelState) -> Option<Body> {
    let (world, profile) = (&terrain.world, terrain.profile());
    let (slack, nearest) = (SLACK * profile.height, terrain.spot_near(point, level));
    let on_nearest_ground = || nearest.map(|_| terrain.body_near(point, level));
    if profile.flies() || nearest.is_some_and(|spot| spot.distance(point) <= slack) {
        return on_nearest_ground();
    }
    // A start that is just in a floor belongs above that.
    let above = point - Vec2::new(0.0, slack * world.down());
    let open_air = [point, above].into_iter().find(|&it| !is_inside(world, it, level));
    let Some(feet) = way_out(world, point, open_air, level) else {
        return on_nearest_ground().filter(|_| open_air.is_none());
    };
    let is_beneath = |spot: Vec2| {
        (spot.x - feet.x).abs() <= profile.width
            && (feet.y - spot.y) * world.down() <= slack
            && sees(world, feet, spot, level)
    };
    Some(if terrain.spot_near(feet, level).is_some_and(is_beneath) {
        terrain.body_near(feet, level)
    } else {
        Body::new(feet)
    })
}

/// The nearest place to `point` at which a body is in no solid, and in sight of any `open_air`.
fn way_out(world: &World, point: Vec2, open_air: Option<Vec2>, level: &LevelState) -> Option<Vec2> {
    let step = STEP * world.profile().height;
    let is_free =
        |&feet: &Vec2| !world.is_sunk(feet, 0.0) && open_air.is_none_or(|air| sees(world, air, feet, level));
    let nearest_in = |ring: i32| {
        let offsets =
            (-ring..=ring).flat_map(|along| [(along, -ring), (-ring, along), (ring, along), (along, ring)]);
        let places = offsets.map(|(x, y)| point + world.flip(Vec2::new(x.into(), y.into())) * step);
        places.filter(is_free).min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
    };
    (0..=STEPS).find_map(nearest_in).filter(|&feet| !is_inside(world, feet, level))
}

fn is_inside(world: &World, point: Vec2, level: &LevelState) -> bool {
    !world.is_in_sight(point, point, level)
}

/// Whether the middle of a body at `feet` is in sight of `point`.
fn sees(world: &World, point: Vec2, feet: Vec2, level: &LevelState) -> bool {
    world.is_in_sight(point, world.body_bounds(feet).centre(), level)
}
