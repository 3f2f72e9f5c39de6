//! One line of play in a search, and what it may do next.

use super::complexity::Tally;
use super::covered::is_one_climb;
use super::setup::Setup;
use crate::nav::{BakeStyle, EdgeKind, Terrain};
use crate::sim::{Body, Events, Input, LevelState, Stance, Vec2};

/// A move that has jumped or been thrown more often than this takes no further spring.
const MOST_SPRINGS: u8 = 12;

/// A tick of a branch, counted from the take-off.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    pub branch: u32,
    pub ticks: u32,
}

/// One set of buttons, held from a take-off or a fork. Its `body` and all that follows are as of then.
#[derive(Clone, Copy, Debug)]
pub(super) struct Branch {
    /// Where it forked from; none for a take-off.
    pub parent: Option<Cursor>,
    pub body: Body,
    /// Its first tick may differ from the rest, to tap a button or to let go of one first.
    pub buttons: [Input; 2],
    pub take_off: u32,
    /// Which of the search's states of the level it has, but for the clock.
    pub state: u32,
    pub changes: u16,
    /// The number of ticks so far that were not spent climbing.
    pub air_ticks: u32,
    pub tally: Tally,
    /// The highest that the feet have been since the take-off or a climb, in the profile's frame.
    pub peak: f64,
    /// Where it last held on to anything.
    pub last_hold: Option<Vec2>,
    pub last_spring: Option<Vec2>,
    pub touch: BoxTouch,
}

/// How a branch has met the box that its search is for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BoxTouch {
    /// For how many ticks it has been inside, and how many times it has entered.
    pub ticks: u8,
    pub entries: u8,
    is_inside: bool,
}

impl BoxTouch {
    pub fn note(&mut self, is_inside: bool) {
        self.ticks = self.ticks.saturating_add(is_inside.into());
        self.entries = self.entries.saturating_add((is_inside && !self.is_inside).into());
        self.is_inside = is_inside;
    }
}

impl Branch {
    /// Takes in the tick that its body has just played. It returns false if that makes it a move which is not allowed.
    #[inline]
    pub fn note(&mut self, setup: &Setup, before: &Body, input: Input, events: &Events) -> bool {
        let (world, actions) = (&setup.terrain.world, self.tally.actions);
        let is_climbing = self.body.stance.is_climbing();
        self.tally.note(input, events, before.stance);
        self.air_ticks += u32::from(!is_climbing);
        if events.sprang || (self.body.on_ground() && setup.tactics.goes_on_foot) {
            self.air_ticks = 0;
        }
        if events.sprang {
            // Landing on the same spring again gains nothing.
            let is_same = |last: Vec2| last.distance(self.body.position) < 2.0 * world.profile().width;
            if self.last_spring.is_some_and(is_same) || self.tally.actions > MOST_SPRINGS {
                return false;
            }
            self.last_spring = Some(self.body.position);
        }
        let (y, max_drop) = (self.body.position.y * world.down(), world.profile().max_drop);
        let fell_too_far = max_drop > 0.0 && y - self.peak > max_drop;
        if is_climbing || y < self.peak {
            self.peak = y;
        }
        if is_climbing {
            let last = self.last_hold.replace(self.body.position).filter(|_| events.took_hold());
            // It could have held on.
            if setup.settings.style == BakeStyle::Plain
                && last.is_some_and(|last| is_one_climb(world, last, &self.body))
            {
                return false;
            }
        }
        // Games differ in what ends a dash early.
        let cuts_dash =
            (before.is_dashing() || events.dashed) && (events.hit_wall || events.jumped.is_some());
        let is_barred = fell_too_far
            || world.trespasses(before.position, self.body.position)
            || (cuts_dash && world.profile().has_margin());
        !is_barred
            && (self.tally.actions == actions || setup.settings.allows(EdgeKind::of(events, &self.body)))
    }
}

/// Whether a press of Jump or Dash would do something.
pub(super) fn has_moves(terrain: &Terrain, body: &Body, state: &LevelState) -> bool {
    can_jump(terrain, body, state) || can_dash(terrain, body)
}

pub(crate) fn can_jump(terrain: &Terrain, body: &Body, state: &LevelState) -> bool {
    body.stance != Stance::Air
        || body.timers.coyote > 0
        || body.air_jumps_used < terrain.profile().air_jumps
        || terrain.world.can_wall_jump(body, state)
}

pub(super) fn can_dash(terrain: &Terrain, body: &Body) -> bool {
    let profile = terrain.profile();
    profile.dash_speed > 0.0
        && body.stance == Stance::Air
        && body.air_dashes_used < profile.air_dashes
        && body.timers.dash_cooldown == 0
}
