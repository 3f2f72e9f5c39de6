//! All that changes from tick to tick.

mod saved;

pub(crate) use saved::SavedBody;

use serde::{Deserialize, Serialize};

use super::{Input, Pace, Side, Vec2};

/// A box in motion. A body and the buttons decide a tick alone: every timer is in here.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub(crate) position: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) stance: Stance,
    pub(crate) facing: Side,
    /// Last tick's buttons, which tell a fresh press from a held one.
    pub(crate) held: Input,
    /// Whether letting go of Jump would still cut this rise short.
    pub(crate) can_cut: bool,
    pub(crate) air_jumps_used: u8,
    pub(crate) air_dashes_used: u8,
    pub(crate) timers: Timers,
}

/// Countdown timers, in ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Timers {
    pub coyote: u16,
    /// A jump keeps its speed while Jump is held.
    pub jump_hold: u16,
    pub jump_buffer: u16,
    pub dash: u16,
    pub dash_cooldown: u16,
    /// Steering is ignored after a wall jump.
    pub wall_jump: u16,
    /// Nothing is taken hold of just after letting go.
    pub regrab: u16,
    /// A body that has just left the ground still steers as it does there.
    pub grip: u16,
}

/// What holds a [`Body`] up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Stance {
    /// It is standing or running.
    Ground,
    /// Rising, falling, flying or sliding down a steep slope.
    Air,
    /// It is holding a ladder.
    Ladder,
    /// Killed by a hazard, a mover or by leaving the level. It moves no more.
    Dead,
    /// Holding a wall, which it faces, or climbing over its top.
    Wall,
    /// Hanging from a ceiling.
    Ceiling,
    /// Hanging from a ledge, which it faces, or pulling up.
    Ledge,
}

impl Stance {
    /// Whether a body holds on to something: a ladder, a wall, a ceiling or a ledge.
    #[inline]
    pub fn is_climbing(self) -> bool {
        self == Self::Ladder || self.clings()
    }

    /// Whether it holds on to a solid.
    #[inline]
    pub(crate) fn clings(self) -> bool {
        matches!(self, Self::Wall | Self::Ceiling | Self::Ledge)
    }
}

impl Body {
    /// A body at rest in the air, with the centre of its feet at `position`. If that is inside a
    /// wall, its first tick takes it out by the shortest way.
    pub fn new(position: impl Into<Vec2>) -> Self {
        Self {
            position: position.into(),
            velocity: Vec2::ZERO,
            stance: Stance::Air,
            facing: Side::Right,
            held: Input::NONE,
            can_cut: false,
            air_jumps_used: 0,
            air_dashes_used: 0,
            timers: Timers::default(),
        }
    }

    /// A body on the ground with no timer running and no button held: how every edge starts.
    pub(crate) fn grounded(position: Vec2, speed: f64) -> Self {
        Self {
            velocity: Vec2::new(speed, 0.0),
            stance: Stance::Ground,
            facing: Side::of(speed).unwrap_or(Side::Right),
            ..Self::new(position)
        }
    }

    /// Throws the body into the air at `velocity`, as a blow or a spring does.
    pub fn knock(&mut self, velocity: impl Into<Vec2>) {
        if self.stance != Stance::Dead {
            self.velocity = velocity.into();
            self.stance = Stance::Air;
            self.can_cut = false;
            self.timers = Timers::default();
        }
    }

    /// The centre of the feet.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// The velocity, in px/s. On the ground `y` is 0, slope or not.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// What holds the body up.
    pub fn stance(&self) -> Stance {
        self.stance
    }

    /// Whether the last direction pressed was left, or the wall that it holds is on its left.
    pub fn faces_left(&self) -> bool {
        self.facing == Side::Left
    }

    /// Whether a dash is under way.
    pub fn is_dashing(&self) -> bool {
        self.timers.dash > 0
    }

    #[inline]
    pub(crate) fn on_ground(&self) -> bool {
        self.stance == Stance::Ground
    }

    #[inline]
    pub(crate) fn is_dead(&self) -> bool {
        self.stance == Stance::Dead
    }

    /// On the ground, with no dash or buffered jump to move it but what is pressed from now on.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.on_ground() && self.timers.jump_buffer == 0 && !self.is_dashing()
    }

    #[inline]
    pub(crate) fn at_rest(&self) -> bool {
        self.is_plain() && self.velocity.x == 0.0
    }

    #[inline]
    pub(crate) fn pace(&self) -> Pace {
        Pace { x: self.position.x, speed: self.velocity.x }
    }

    /// Whether it is alive, and somewhere.
    #[inline]
    pub(in crate::sim) fn is_real(&self) -> bool {
        !self.is_dead() && (self.position.x + self.position.y + self.velocity.x + self.velocity.y).is_finite()
    }

    #[inline]
    pub(in crate::sim) fn has_free_hands(&self) -> bool {
        !self.stance.is_climbing() && self.timers.regrab == 0 && !self.is_dashing()
    }

    /// Changes stance. Ground and holds restore every ability, so that a landing leaves only
    /// position, speed and a buffered jump to matter afterwards.
    #[inline]
    pub(in crate::sim) fn enter(&mut self, stance: Stance, events: &mut Events) {
        if std::mem::replace(&mut self.stance, stance) == stance || stance == Stance::Air {
            return;
        }
        events.landed = stance == Stance::Ground;
        events.grabbed_ladder |= stance == Stance::Ladder;
        events.clung |= stance.clings();
        events.died = stance == Stance::Dead;
        self.velocity = Vec2::new(if events.landed { self.velocity.x } else { 0.0 }, 0.0);
        self.can_cut = false;
        self.air_jumps_used = 0;
        self.air_dashes_used = 0;
        self.timers = Timers { jump_buffer: self.timers.jump_buffer, ..Timers::default() };
    }
}

impl Timers {
    /// Counts the timers down, but for the dash and the jump's hold, which have to outlast this tick's move.
    #[inline]
    pub(in crate::sim) fn run_down(&mut self) {
        for timer in [
            &mut self.coyote,
            &mut self.jump_buffer,
            &mut self.dash_cooldown,
            &mut self.wall_jump,
            &mut self.regrab,
            &mut self.grip,
        ] {
            *timer = timer.saturating_sub(1);
        }
    }
}

/// What happened during a tick, for animation and sound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Events {
    /// A jump began.
    pub jumped: Option<Jump>,
    /// The body dropped through a one-way platform.
    pub dropped: bool,
    /// A dash began.
    pub dashed: bool,
    /// The body took hold of a ladder.
    pub grabbed_ladder: bool,
    /// The body took hold of a wall, a ceiling or a ledge.
    pub clung: bool,
    /// The body came to the ground, from the air or a climb.
    pub landed: bool,
    /// The body ran or flew into a wall.
    pub hit_wall: bool,
    /// The body rose into a ceiling.
    pub hit_ceiling: bool,
    /// A spring threw the body.
    pub sprang: bool,
    /// The body was killed.
    pub died: bool,
    /// It was killed by a mover, which pushed it against something.
    pub crushed: bool,
}

impl Events {
    /// Whether the body took hold of anything.
    #[inline]
    pub(crate) fn took_hold(&self) -> bool {
        self.grabbed_ladder || self.clung
    }
}

/// What a jump pushed off from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Jump {
    /// The ground, or just past a ledge in coyote time.
    Ground,
    /// A ladder.
    Ladder,
    /// A wall or a ledge.
    Wall,
    /// Nothing: an air jump.
    Air,
    /// A ceiling, sideways.
    Ceiling,
}
