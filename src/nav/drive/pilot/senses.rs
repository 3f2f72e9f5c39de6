//! Mends what a game tells a pilot, by how the body really moves.

use super::cache::PilotGraph;
use super::seen::Seen;
use crate::sim::{Input, LevelState, Stance, Vec2};

/// A body that rests on whole pixels touches the floor again within this many ticks.
const LONGEST_FLICKER: u8 = 8;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Senses {
    /// The body a tick ago, as mended, and how far it had just moved.
    before: Option<(Seen, Vec2)>,
    /// The `y` at which the game last said that the body stood, and how many ticks ago, unless it has left since.
    flagged: Option<(f64, u8)>,
    /// How far its velocity should have taken a body that stands at one column, in px.
    unmoved: f64,
    /// Whether the game's ground flag has been seen to drop while the body stood.
    flickers: bool,
    /// Whether the game's velocity is in another unit, or is not what moves the body.
    pub doubts_velocity: bool,
}

impl Senses {
    /// The body has been put elsewhere.
    pub fn lose_sight(&mut self) {
        (self.before, self.flagged) = (None, None);
    }

    /// Whether the body flies on as it did, with nothing to mend.
    #[inline]
    pub fn flies_on(&self, graph: &PilotGraph, seen: Seen) -> bool {
        let is_smooth = |(before, last_move): (Seen, Vec2)| {
            let change = seen.position - before.position - last_move;
            before.stance == Stance::Air
                && change.x.abs().max(change.y.abs()) <= graph.cache.handling.hover / 2.0
        };
        seen.stance == Stance::Air && self.before.is_some_and(is_smooth)
    }

    /// Takes in such a sight.
    #[inline]
    pub fn note(&mut self, seen: Seen) {
        self.before = self.before.map(|(before, _)| (seen, seen.position - before.position));
    }

    /// `seen` as it should have been told, and where the feet were a tick ago. `held` are the last buttons.
    #[inline]
    pub fn mend(
        &mut self,
        graph: &PilotGraph,
        level: &LevelState,
        mut seen: Seen,
        held: Input,
    ) -> (Seen, Vec2) {
        let (before, last_move) = self.before.unwrap_or((seen, Vec2::ZERO));
        let moved = seen.position - before.position;
        seen.stance = self.stance(graph, level, seen, before.stance, ([last_move, moved], held));
        // Some games slide a body down a wall with no speed.
        let slides = seen.stance == Stance::Air && seen.velocity.y == 0.0 && moved.y.min(last_move.y) > 0.0;
        if self.doubts_velocity || slides {
            seen.velocity = moved * (1.0 / graph.cache.handling.dt);
        }
        // Some keep their speed against a wall.
        let stands_still = seen.stance == Stance::Ground && moved.x == 0.0;
        self.unmoved =
            if stands_still { self.unmoved + seen.velocity.x.abs() * graph.cache.handling.dt } else { 0.0 };
        if self.unmoved > 2.0 * graph.cache.handling.hover {
            seen.velocity.x = 0.0;
        }
        self.before = Some((seen, moved));
        (seen.less_the_ground(graph, level, moved), before.position)
    }

    #[inline]
    fn stance(
        &mut self,
        graph: &PilotGraph,
        level: &LevelState,
        seen: Seen,
        was: Stance,
        ([last_move, moved], held): ([Vec2; 2], Input),
    ) -> Stance {
        let (handling, feet) = (&graph.cache.handling, seen.position);
        let node_within = |reach| graph.terrain.node_near_now(feet, reach, level);
        if seen.stance == Stance::Ground {
            self.flickers |= self.flagged.is_some_and(|(_, ticks)| ticks > 0);
            // A touch of a wall, or a platform that the body falls through, may raise the flag in mid-air.
            let is_passing =
                was == Stance::Air && moved.y.abs() > handling.hover / 10.0 && moved.y * last_move.y >= 0.0;
            let flies_on = seen.velocity.y * handling.dt / moved.y > 0.9;
            if is_passing && node_within(if flies_on { handling.hover } else { handling.reach }).is_none() {
                return Stance::Air;
            }
            self.flagged = Some((feet.y, 0));
            return Stance::Ground;
        }
        let stays = |&(y, ticks): &(f64, u8)| {
            let sunk = (feet.y - y) * graph.world().down();
            seen.stance == Stance::Air
                && ticks < LONGEST_FLICKER
                && (-handling.hover / 20.0..handling.hover).contains(&sunk)
                && !held.has(Input::DOWN)
                && node_within(handling.hover)
                    .is_some_and(|node| node.motion().is_none() && node.confine(feet.x) == feet.x)
        };
        self.flagged = self.flagged.filter(stays).map(|(y, ticks)| (y, ticks + 1));
        let is_level = |(y, _): (f64, u8)| feet.y == y;
        if self.flagged.is_some_and(|flagged| self.flickers || is_level(flagged)) {
            Stance::Ground
        } else {
            seen.stance
        }
    }
}
