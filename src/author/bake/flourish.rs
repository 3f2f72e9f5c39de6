//! How elaborate a move is.

use crate::sim::{Events, Input, Jump};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Flourish {
    /// A fall, or one jump, spring, drop, dash or climb.
    Plain,
    /// Several of those in a row.
    Combined,
    /// It steers both left and right.
    Turning,
    /// It touches down on the way, or takes hold of a ladder again.
    Showy,
}

/// What a move has done so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pressed: Input,
    pub actions: u8,
    has_climbed: bool,
    has_landed: bool,
    is_showy: bool,
}

impl Tally {
    /// `was_aloft` says whether the body was in the air before the tick.
    #[inline]
    pub fn note(&mut self, input: Input, events: &Events, was_aloft: bool) {
        self.pressed = self.pressed | input;
        self.is_showy |= self.has_landed || (self.has_climbed && events.grabbed_ladder);
        self.has_landed |= events.landed;
        self.has_climbed |= events.grabbed_ladder;
        let acted = events.jumped.is_some()
            || events.sprang
            || events.dropped
            || events.dashed
            || events.grabbed_ladder;
        // A fall counts as a move of its own once something is made of it, other than a late jump.
        let follows_fall = acted && was_aloft && self.actions == 0 && events.jumped != Some(Jump::Ground);
        self.actions = self.actions.saturating_add(u8::from(acted) + u8::from(follows_fall));
    }

    /// What it is once it has pressed `next` too.
    pub fn flourish(&self, next: Input) -> Flourish {
        let pressed = self.pressed | next;
        if self.is_showy {
            Flourish::Showy
        } else if pressed.has(Input::LEFT) && pressed.has(Input::RIGHT) {
            Flourish::Turning
        } else if self.actions > 1 {
            Flourish::Combined
        } else {
            Flourish::Plain
        }
    }
}
