//! Holding on to walls, ceilings and ledges, in the profile's frame.
//!
//! A wall is climbed with Up and Down, and a ceiling with Left and Right. A body goes round a corner if
//! the button for the next face is held. If not, it stops in an inner corner and leaves an outer one.

use super::air::Contact;
use super::border::{Facet, Stretch, TOUCH};
use super::{
    Arrangement, BlockKind, Body, Bounds, Input, LevelState, PROBE, Profile, SKIN, Side, Space, Stance, Vec2,
    World,
};

/// How near a wall or a ceiling must be to take hold of it, in px.
const REACH: f64 = 1.0;

/// How long a body takes to pull itself up by its own height, in seconds.
const PULL_UP: f64 = 0.3;

/// How many corners a body may turn in one tick.
const CORNERS: usize = 8;

/// Where a body takes hold, and of what.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hold {
    pub at: Vec2,
    pub stance: Stance,
    /// The side that a wall is on.
    pub wall: Option<Side>,
}

impl Profile {
    /// Whether it can hold on to anything but a ladder.
    #[inline]
    pub(crate) fn clings(&self) -> bool {
        self.wall_climb_speed > 0.0 || self.ceiling_climb_speed > 0.0 || self.ledge_grab
    }

    /// How fast a body in `stance` climbs along `facet`, in px/s: 0 if it cannot. A floor is climbed onto
    /// from a wall.
    pub(crate) fn speed_along(&self, facet: Facet, stance: Stance) -> f64 {
        match (facet, stance) {
            (Facet::Ceiling, Stance::Ledge) => 0.0,
            (Facet::Ceiling, _) => self.ceiling_climb_speed,
            (_, Stance::Ledge) => self.height / PULL_UP,
            _ => self.wall_climb_speed,
        }
    }
}

impl Hold {
    fn on(way: Stretch) -> Self {
        match way.facet {
            Facet::Wall(side) => Self { at: way.from, stance: Stance::Wall, wall: Some(side) },
            _ => Self { at: way.from, stance: Stance::Ceiling, wall: None },
        }
    }
}

impl<A: Arrangement> Space<'_, A> {
    /// What `body` takes hold of with `input` held: a wall that it can climb that way, or else a ceiling.
    pub(super) fn hold_for(self, body: &Body, input: Input) -> Option<Hold> {
        let (profile, vertical) = (&self.profile, input.vertical());
        let rank = |way: &Stretch| match way.facet {
            Facet::Wall(side) if profile.wall_climb_speed > 0.0 && way.along.y * vertical > 0.0 => {
                Some(u8::from(side != body.facing))
            }
            Facet::Ceiling if profile.ceiling_climb_speed > 0.0 && vertical < 0.0 && !body.on_ground() => {
                Some(2)
            }
            _ => None,
        };
        let way = self.stretch_from(body.position, REACH * profile.fineness(), rank)?;
        Some(Hold::on(way))
    }

    /// The ledge on `side` that the top of a body has passed in falling from the height `from` to `feet`.
    pub(super) fn ledge_passed(self, from: f64, feet: Vec2, side: Side) -> Option<Hold> {
        let (height, reach) = (self.profile.height, REACH * self.profile.fineness());
        let mut highest: Option<Vec2> = None;
        self.visit(Bounds::between(Vec2::new(feet.x, from), feet).grown(reach, 0.0), |_, block| {
            let x = block.end(side.opposite());
            let brink = Vec2::new(x, block.top_at(x));
            let at = brink + Vec2::new(0.0, height);
            let on_top = brink + Vec2::new(side.sign() * PROBE, 0.0);
            if block.kind == BlockKind::Solid
                && (x - feet.x).abs() <= reach
                && (from..feet.y).contains(&at.y)
                && highest.is_none_or(|best| (at.y, at.x) < (best.y, best.x))
                && self.sweep(at, brink - at, f64::INFINITY).is_none()
                && self.floor_at(on_top).is_some()
            {
                highest = Some(at);
            }
        });
        highest.map(|at| Hold { at, stance: Stance::Ledge, wall: Some(side) })
    }

    /// The point of a floor that `feet` are on.
    fn floor_at(self, feet: Vec2) -> Option<Vec2> {
        self.support(feet).map(|point| point.at).filter(|at| (at.y - feet.y).abs() <= SKIN)
    }

    /// One tick on a wall, a ceiling or a ledge. Returns what holds the body up afterwards.
    pub(super) fn crawl(self, body: &mut Body, input: Input) -> Stance {
        let (mut seconds, mut sense) = (self.dt, None);
        body.velocity = Vec2::ZERO;
        for _ in 0..CORNERS {
            let Some(way) = self.way_on(body, input, sense) else { return self.hang_on(body, input) };
            let speed = self.profile.speed_along(way.facet, body.stance);
            let room = if way.facet == Facet::Floor { way.length.min(way.inset) } else { way.length };
            let length = room.min(speed * seconds).max(PROBE);
            let hit = self.sweep(way.at(PROBE), way.along * (length - PROBE), f64::NEG_INFINITY);
            body.position = hit.map_or(way.at(length), |hit| hit.at);
            body.velocity = way.along * speed;
            body.turn_to(&way);
            match hit.map(|hit| hit.contact) {
                Some(Contact::Hazard) => return Stance::Dead,
                Some(Contact::Floor) => return Stance::Ground,
                Some(Contact::Buried) => return Stance::Air,
                None if length < room => break,
                _ => {}
            }
            seconds -= body.position.distance(way.from) / speed;
            sense = Some(way.is_clockwise);
            if seconds * speed < PROBE {
                break;
            }
        }
        body.stance
    }

    /// The way that `input` takes `body` from where it is. Within a tick it keeps to one `sense` of rotation.
    fn way_on(self, body: &Body, input: Input, sense: Option<bool>) -> Option<Stretch> {
        let held = Input::toward(input.side()) | Input::upright(input.vertical());
        self.stretch_from(body.position, TOUCH, |way| {
            let is_asked = match way.facet {
                Facet::Floor => held.has(Input::UP) && body.may_mount(way),
                Facet::Wall(_) if body.stance == Stance::Ledge => held.has(Input::UP) && way.along.y < 0.0,
                Facet::Wall(_) | Facet::Ceiling => held.has(way.button()),
            };
            let is_open = self.profile.speed_along(way.facet, body.stance) > 0.0
                && sense.is_none_or(|sense| sense == way.is_clockwise);
            // Where two walls meet, the one that is pressed toward wins.
            let is_pressed = body.stance == Stance::Wall && input.side().map(Facet::Wall) == Some(way.facet);
            (is_asked && is_open).then(|| if is_pressed { 0 } else { 1 + body.strangeness_of(way.facet) })
        })
    }

    /// What holds up a body that has no way on.
    fn hang_on(self, body: &mut Body, input: Input) -> Stance {
        let is_hold = |way: &Stretch| {
            (way.facet != Facet::Floor && self.profile.speed_along(way.facet, body.stance) > 0.0)
                .then(|| body.strangeness_of(way.facet))
        };
        let hold = self.stretch_from(body.position, TOUCH, is_hold);
        if let Some(floor) = self.floor_at(body.position)
            && (hold.is_none() || input.vertical() >= 0.0)
        {
            body.position = floor;
            return Stance::Ground;
        }
        let wanted = match body.stance {
            Stance::Ceiling => Vec2::new(input.side().map_or(0.0, Side::sign), 0.0),
            _ => Vec2::new(0.0, input.vertical().max(0.0)),
        };
        let leaves =
            wanted != Vec2::ZERO && !self.is_in(BlockKind::Solid, body.position + wanted * (2.0 * TOUCH));
        match hold {
            Some(way) if !leaves => {
                if body.strangeness_of(way.facet) > 0 {
                    body.turn_to(&way);
                }
                body.velocity = Vec2::ZERO;
                body.stance
            }
            _ => Stance::Air,
        }
    }
}

impl Body {
    /// Which way round its last buttons take a body that clings. From a ledge there is only up.
    pub(crate) fn goes_clockwise(&self) -> bool {
        match self.stance {
            Stance::Ceiling => self.held.side().unwrap_or(self.facing) == Side::Left,
            Stance::Ledge => self.facing == Side::Right,
            _ => (self.facing == Side::Right) == (self.held.vertical() <= 0.0),
        }
    }

    /// Whether `way`, along a floor, leads on from the top of the wall that it has climbed.
    fn may_mount(&self, way: &Stretch) -> bool {
        self.stance != Stance::Ceiling && way.along.x * self.facing.sign() > 0.0 && way.inset >= PROBE
    }

    /// Takes the stance and the facing of a body that moves along `way`.
    fn turn_to(&mut self, way: &Stretch) {
        match way.facet {
            Facet::Wall(side) => {
                self.facing = side;
                if self.stance == Stance::Ceiling {
                    self.stance = Stance::Wall;
                }
            }
            Facet::Ceiling => {
                self.facing = Side::of(way.along.x).unwrap_or(self.facing);
                self.stance = Stance::Ceiling;
            }
            Facet::Floor => {}
        }
    }

    /// 0 for the facet that it holds, and more for another, so that it keeps to its own where it can.
    fn strangeness_of(&self, facet: Facet) -> u8 {
        match (facet, self.stance) {
            (Facet::Ceiling, Stance::Ceiling) => 0,
            (Facet::Wall(side), Stance::Wall | Stance::Ledge) if side == self.facing => 0,
            (Facet::Wall(_) | Facet::Ceiling, _) => 1,
            (Facet::Floor, _) => 2,
        }
    }
}

impl Facet {
    /// The buttons that take a body round a solid along it, and on round an outer corner.
    pub(crate) fn buttons(self, is_clockwise: bool) -> Input {
        let ahead = if is_clockwise { Side::Right } else { Side::Left };
        match self {
            Self::Floor => Input::toward(Some(ahead)) | Input::UP,
            Self::Wall(side) => {
                Input::toward(Some(side)) | if side == ahead { Input::UP } else { Input::DOWN }
            }
            Self::Ceiling => Input::toward(Some(ahead.opposite())) | Input::UP,
        }
    }
}

impl World {
    /// The buttons that take a body that clings on round what it holds. None where it can go no further.
    pub(crate) fn buttons_round(&self, body: &Body, is_clockwise: bool, state: &LevelState) -> Option<Input> {
        let way = self.now(state).stretch_from(self.flip(body.position), TOUCH, |way| {
            let is_open =
                way.is_clockwise == is_clockwise && self.profile.speed_along(way.facet, body.stance) > 0.0;
            is_open.then(|| body.strangeness_of(way.facet))
        })?;
        let steps_down = way.facet == Facet::Floor && !body.may_mount(&way);
        Some(match way.facet {
            _ if steps_down => Input::DOWN,
            // Up would take it back along the wall.
            Facet::Ceiling if body.stance == Stance::Wall => way.button(),
            // And the side would take it back along the ceiling.
            Facet::Wall(_) if body.stance == Stance::Ceiling && way.along.y < 0.0 => Input::UP,
            facet => facet.buttons(is_clockwise),
        })
    }

    /// The buttons with which a body in the air takes hold of a wall or a ceiling, one for each way along it.
    pub(crate) fn buttons_to_cling(&self, body: &Body, state: &LevelState) -> [Option<Input>; 2] {
        let (feet, reach) = (self.flip(body.position), REACH * self.profile.fineness());
        [true, false].map(|is_clockwise| {
            let way = self.now(state).stretch_from(feet, reach, |way| {
                let is_hold =
                    way.facet != Facet::Floor && self.profile.speed_along(way.facet, Stance::Air) > 0.0;
                (is_hold && way.is_clockwise == is_clockwise).then_some(0)
            })?;
            Some(way.facet.buttons(is_clockwise))
        })
    }

    /// Whether a body with its feet at `feet` is against a solid that never changes.
    pub(crate) fn touches_solid(&self, feet: Vec2) -> bool {
        self.still().stretch_from(self.flip(feet), TOUCH, |_| Some(0)).is_some()
    }
}
