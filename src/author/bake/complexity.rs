//! How elaborate a move is.

use crate::sim::{Events, Input, Jump, Stance};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Complexity {
    /// A fall, or one jump, spring, drop, dash or climb.
    Plain,
    /// Several of those in a row.
    Combined,
    /// It steers both left and right.
    Turning,
    /// It touches down on the way, or takes hold a second time.
    Chained,
}

/// What a move has done so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pressed: Input,
    pub actions: u8,
    /// How many times it has taken hold of a solid.
    pub clings: u8,
    has_climbed: bool,
    has_landed: bool,
    is_chained: bool,
    /// Whether it has dashed, or jumped off a wall or out of a fall, which no two games do alike.
    pub has_stunt: bool,
    /// Whether it has met a wall, at which some games slow a body down.
    pub has_rubbed: bool,
}

impl Tally {
    /// `stance` is the body's before the tick.
    #[inline]
    pub fn note(&mut self, input: Input, events: &Events, stance: Stance) {
        // The way round a solid is no turn.
        self.pressed = if stance.clings() { Input::NONE } else { self.pressed | input };
        self.is_chained |= self.has_landed || (self.has_climbed && events.took_hold());
        self.has_landed |= events.landed;
        self.has_rubbed |= events.hit_wall;
        self.clings = self.clings.saturating_add(u8::from(events.clung));
        self.has_climbed |= events.took_hold();
        let acted =
            events.jumped.is_some() || events.sprang || events.dropped || events.dashed || events.took_hold();
        // A fall counts as a move of its own once something is made of it, other than a late jump.
        let follows_fall =
            acted && stance == Stance::Air && self.actions == 0 && events.jumped != Some(Jump::Ground);
        self.has_stunt |=
            events.dashed || events.jumped == Some(Jump::Wall) || (follows_fall && events.jumped.is_some());
        self.actions = self.actions.saturating_add(u8::from(acted) + u8::from(follows_fall));
    }

    /// What it is once it has pressed `next` too.
    pub fn complexity(&self, next: Input) -> Complexity {
        let pressed = self.pressed | next;
        if self.is_chained {
            Complexity::Chained
        } else if pressed.has(Input::LEFT) && pressed.has(Input::RIGHT) {
            Complexity::Turning
        } else if self.actions > 1 {
            Complexity::Combined
        } else {
            Complexity::Plain
        }
    }
}
