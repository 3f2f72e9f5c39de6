//! Chasing another body wherever it goes.

use crate::sim::{Body, Input, Stance, Vec2, World};

/// How far ahead a jump or a climb is followed, in seconds.
const FORESIGHT: u32 = 3;

/// Where to send followers that chase `quarry`, a body in `world`: its own position while it is on
/// the ground, and otherwise where it will land if it keeps its buttons held.
///
/// None if it is dead or will be, or hangs on a ladder; followers should then keep their target.
pub fn hug_target(world: &World, quarry: &Body) -> Option<Vec2> {
    let mut body = *quarry;
    for _ in 0..FORESIGHT * world.tick_rate() {
        match body.stance {
            Stance::Ground => return Some(body.position),
            Stance::Dead => return None,
            Stance::Ladder if quarry.held == Input::NONE => return None,
            Stance::Air | Stance::Ladder => _ = world.step(&mut body, quarry.held),
        }
    }
    None
}
