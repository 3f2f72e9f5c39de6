//! What a player may press next.

use crate::author::can_jump;
use crate::sim::{Input, Side, Stance};
use crate::solve::player::Player;

/// The buttons of a branch: its first tick may differ from the rest, to tap one or to let go of one first.
pub(super) type Buttons = [Input; 2];

/// Calls `add` with each thing that is worth pressing. Without `has_abilities`, it only runs, jumps and climbs ladders.
pub(super) fn forks(player: &Player, has_abilities: bool, mut add: impl FnMut(Buttons)) {
    let (terrain, body, level) = (player.terrain(), &player.body, &player.level);
    let (world, profile) = (&terrain.world, terrain.profile());
    let ways = [None, Some(Side::Left), Some(Side::Right)].map(Input::toward);
    if profile.flies() {
        for vertical in [Input::NONE, Input::UP, Input::DOWN] {
            ways.into_iter().for_each(|way| add([way | vertical; 2]));
        }
        return;
    }
    let holds_jump = body.held.has(Input::JUMP);
    let press = |way: Input| [way.with(Input::JUMP, !holds_jump), way | Input::JUMP];
    let has_footing = body.stance != Stance::Air || body.timers.coyote > 0;
    let may_jump = has_footing || (has_abilities && can_jump(terrain, body, level));
    let may_dash = has_abilities
        && profile.dash_speed > 0.0
        && body.timers.dash_cooldown == 0
        && (body.on_ground() || (body.stance == Stance::Air && body.air_dashes_used < profile.air_dashes));
    let is_rising = body.can_cut && body.velocity.y * world.down() < 0.0;
    for way in ways {
        if !body.stance.clings() {
            add([way.with(Input::JUMP, holds_jump && body.stance == Stance::Air); 2]);
        }
        if is_rising && profile.has_short_jump() && way.side() == body.held.side() {
            add([way; 2]);
        }
        if may_jump && (has_footing || way != Input::NONE || body.held.side().is_none()) {
            add(press(way));
        }
        let aims = [Input::NONE, Input::UP, Input::DOWN];
        for &aim in aims.iter().take(if profile.aimed_dash { 3 } else { 1 }) {
            if may_dash && way | aim != Input::NONE {
                add([way | aim | Input::DASH, way]);
            }
        }
    }
    let is_at_ladder =
        profile.climb_speed > 0.0 && body.timers.regrab == 0 && world.touches_ladder(body.position, level);
    if is_at_ladder || body.stance == Stance::Ladder {
        add([Input::UP; 2]);
    }
    if is_at_ladder || body.stance != Stance::Air {
        add([Input::DOWN; 2]);
    }
    if body.stance != Stance::Air && !holds_jump && (profile.drop_through || !body.on_ground()) {
        add([Input::DOWN | Input::JUMP, Input::NONE]);
    }
    if has_abilities && profile.clings() {
        let holds = match body.stance.clings() {
            true => [true, false].map(|is_clockwise| world.buttons_round(body, is_clockwise, level)),
            false => world.buttons_to_cling(body, level),
        };
        holds.into_iter().flatten().for_each(|input| add([input; 2]));
    }
}
