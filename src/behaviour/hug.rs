//! Chasing another body wherever it goes.

use crate::sim::{Body, Input, LevelState, Stance, Vec2, World};

/// How far ahead a jump or a climb is followed, in seconds.
const FORESIGHT: u32 = 3;

/// Where to send followers that chase `quarry`, a body in `world`: its own position while it is on
/// the ground or is a flyer, and otherwise where it will land if it keeps its buttons held.
///
/// Returns none if it is dead or will be, or hangs still from anything; followers should then keep their target. For
/// them to climb after it instead, give its position to
/// [`Follower::set_target_anywhere`](crate::Follower::set_target_anywhere).
pub fn hug_target(world: &World, quarry: &Body) -> Option<Vec2> {
    hug_target_in(world, quarry, &world.start())
}

/// The same in a level that moves. If the quarry will land on a mover, it is where that spot is now.
pub fn hug_target_in(world: &World, quarry: &Body, state: &LevelState) -> Option<Vec2> {
    let (mut body, mut then) = (*quarry, state.clone());
    for _ in 0..FORESIGHT * world.tick_rate() {
        match body.stance {
            Stance::Ground => {
                let drift =
                    |rules| world.parts.shift(rules, state.time()) - world.parts.shift(rules, then.time());
                return Some(body.position + world.carrier_of(&body, &then).map_or(Vec2::ZERO, drift));
            }
            Stance::Dead => return None,
            _ if world.profile().flies() => return Some(body.position),
            stance if stance.is_climbing() && quarry.held == Input::NONE => return None,
            _ => _ = world.play(&mut body, quarry.held, &mut then),
        }
    }
    None
}
