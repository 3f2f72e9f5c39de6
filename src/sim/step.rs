//! How a body runs, jumps and falls in one tick, with the level arranged as it is then.

use super::air::{AirMove, Contact};
use super::cling::Hold;
use super::ground::Walk;
use super::{Arrangement, BlockKind, Body, Events, Input, Jump, SKIN, Side, Space, Stance, Surface, Vec2};

/// How near a wall must be to jump off it or slide down it, in px.
const WALL_REACH: f64 = 1.0;

/// How long a body takes hold of nothing after it has let go, in seconds.
const REGRAB_DELAY: f64 = 0.2;

/// How far a drop sinks a body at once, to be beneath the platform, in px.
const DROP_DEPTH: f64 = 4.0 * SKIN;

impl<A: Arrangement> Space<'_, A> {
    #[inline]
    pub(super) fn step(self, body: &mut Body, input: Input) -> Events {
        let mut events = Events::default();
        if !body.is_real() {
            body.enter(Stance::Dead, &mut events);
            return events;
        }

        self.flip_body(body);
        let before = body.position;

        if self.profile.flies() {
            self.fly_freely(body, input, &mut events);
        } else {
            self.move_with_weight(body, input, &mut events);
        }
        if body.position.y > self.abyss || self.rooms.are_left(before, body.position) {
            body.enter(Stance::Dead, &mut events);
        }

        body.held = input;
        self.flip_body(body);
        events
    }

    #[inline]
    fn move_with_weight(self, body: &mut Body, input: Input, events: &mut Events) {
        let pressed = input.with(body.held, false);
        if !body.stance.clings() {
            body.facing = input.side().unwrap_or(body.facing);
        }
        self.take_hold(body, input, events);
        self.start_dash(body, input, pressed, events);
        let surface =
            if self.may_feel_ground(body) { self.surface_under(body.position) } else { Surface::PLAIN };
        self.steer(body, input, surface.grip);
        self.jump(body, input, pressed, events);
        body.timers.run_down();
        self.travel(body, input, surface.belt, events);
        self.end_dash(body, events);
        self.bounce(body, events);
    }

    /// Whether `body` stands on what may be a spring, a belt or ground with a grip.
    #[inline]
    fn may_feel_ground(self, body: &Body) -> bool {
        A::HAS_RULES && self.parts.has_surfaces && body.on_ground()
    }

    #[inline]
    pub(super) fn flip_body(self, body: &mut Body) {
        body.position = self.flip(body.position);
        body.velocity = self.flip(body.velocity);
    }

    #[inline]
    fn take_hold(self, body: &mut Body, input: Input, events: &mut Events) {
        if input.vertical() == 0.0 || !body.has_free_hands() {
            return;
        }
        if self.profile.climb_speed > 0.0 && self.can_grab(body, input.vertical()) {
            body.enter(Stance::Ladder, events);
        } else if self.profile.clings()
            && (input.vertical() < 0.0 || !body.on_ground())
            && let Some(hold) = self.hold_for(body, input)
        {
            body.take(hold, events);
        }
    }

    #[inline]
    fn start_dash(self, body: &mut Body, input: Input, pressed: Input, events: &mut Events) {
        let profile = &self.profile;
        let allowed = match body.stance {
            Stance::Ground => true,
            Stance::Air => body.air_dashes_used < profile.air_dashes,
            _ => false,
        };
        if pressed.has(Input::DASH)
            && profile.dash_speed > 0.0
            && allowed
            && !body.is_dashing()
            && body.timers.dash_cooldown == 0
        {
            body.air_dashes_used += u8::from(!body.on_ground());
            body.timers.dash = profile.dash_ticks;
            body.timers.wall_jump = 0;
            let down = if profile.falls_in_dash { body.velocity.y } else { 0.0 };
            body.velocity = Vec2::new(body.facing.sign() * profile.dash_speed, down);
            if profile.aimed_dash && (input.vertical() < 0.0 || (input.vertical() > 0.0 && !body.on_ground()))
            {
                let way = Vec2::new(input.side().map_or(0.0, Side::sign), input.vertical());
                body.air_dashes_used += u8::from(body.on_ground());
                body.velocity = way.unit() * profile.dash_speed;
                body.stance = Stance::Air;
                body.can_cut = false;
                body.timers.jump_hold = 0;
            }
            events.dashed = true;
        }
    }

    #[inline]
    fn steer(self, body: &mut Body, input: Input, grip: f64) {
        let speed = body.velocity.x;
        body.velocity.x = match body.stance {
            _ if body.is_dashing() || body.timers.wall_jump > 0 => speed,
            Stance::Ground if grip != 1.0 => {
                self.gait.on(Surface { grip, belt: 0.0 }).next_speed(speed, input.side())
            }
            Stance::Ground => self.gait.next_speed(speed, input.side()),
            _ if body.timers.grip > 0 => self.gait.next_speed_in_game(speed, input.side()),
            _ => self.gait.next_air_speed(speed, input.side()),
        };
    }

    #[inline]
    fn jump(self, body: &mut Body, input: Input, pressed: Input, events: &mut Events) {
        let profile = &self.profile;
        if body.can_cut && !input.has(Input::JUMP) {
            body.cut_rise(profile);
        }
        if pressed.has(Input::JUMP) {
            body.timers.jump_buffer = profile.jump_buffer_ticks + 1;
        }
        if body.timers.jump_buffer == 0 {
            return;
        }

        if input.vertical() > 0.0 && self.drop_down(body) {
            events.dropped = true;
        } else if body.stance == Stance::Ladder {
            self.leap(body, profile.jump_speed, Jump::Ladder, events);
        } else if body.stance.clings() {
            self.push_off(body, input, events);
        } else if body.on_ground() || body.timers.coyote > 0 {
            // The timers run down once more before the next tick.
            if body.on_ground() {
                body.timers.grip = profile.grip_ticks + 1;
            }
            self.leap(body, profile.take_off_speed(body.velocity.x), Jump::Ground, events);
            if let Some(side) = input.side() {
                body.velocity.x += side.sign() * profile.jump_push;
            }
        } else if let Some(wall) = self.wall_to_jump_off(body.position) {
            self.leap(body, profile.wall_jump_speed, Jump::Wall, events);
            body.facing = wall.opposite();
            body.velocity.x = body.facing.sign() * profile.push_off_wall();
            body.timers.wall_jump = profile.wall_jump_ticks + 1;
        } else if body.air_jumps_used < profile.air_jumps {
            body.air_jumps_used += 1;
            self.leap(body, profile.second_jump_speed(), Jump::Air, events);
        }
    }

    fn leap(self, body: &mut Body, speed: f64, jump: Jump, events: &mut Events) {
        self.let_go(body);
        body.start_rise(&self.profile, speed, self.dt);
        events.jumped = Some(jump);
    }

    /// Jumps from a ceiling the way that is held, or up from a wall, and away from it if that is held.
    fn push_off(self, body: &mut Body, input: Input, events: &mut Events) {
        let profile = &self.profile;
        let held = input.side().map_or(0.0, Side::sign);
        if body.stance == Stance::Ceiling {
            self.let_go(body);
            body.velocity = Vec2::new(held * profile.run_speed, 0.0);
            events.jumped = Some(Jump::Ceiling);
        } else {
            let speed =
                if profile.wall_jump_speed > 0.0 { profile.wall_jump_speed } else { profile.jump_speed };
            self.leap(body, speed, Jump::Wall, events);
            body.velocity.x = if held == -body.facing.sign() { held * profile.push_off_wall() } else { 0.0 };
        }
        body.facing = input.side().unwrap_or(body.facing);
    }

    /// Down + Jump: lets go of what is climbed, or sinks through a one-way platform. It returns false on anything else.
    fn drop_down(self, body: &mut Body) -> bool {
        if body.on_ground() {
            let sunk = body.position + Vec2::new(0.0, DROP_DEPTH);
            let is_open = self.profile.drop_through && !self.is_in(BlockKind::Solid, sunk);
            let Some(tread) = self.support(body.position).filter(|_| is_open) else {
                return false;
            };
            body.position = sunk;
            // Fast enough that running downhill does not come out on top of the platform again.
            body.velocity.y = tread.slope.abs() * self.profile.run_speed;
        } else if body.stance == Stance::Ladder {
            body.velocity.y = 0.0;
        } else if body.stance.clings() {
            body.velocity = Vec2::ZERO;
        } else {
            return false;
        }
        self.let_go(body);
        true
    }

    /// Spends the press of Jump, and leaves whatever held the body.
    fn let_go(self, body: &mut Body) {
        if body.stance.is_climbing() {
            body.timers.regrab = self.regrab_ticks();
        }
        if body.is_dashing() {
            self.stop_dash(body);
        }
        body.stance = Stance::Air;
        body.timers.jump_buffer = 0;
        body.timers.coyote = 0;
    }

    fn regrab_ticks(self) -> u16 {
        (REGRAB_DELAY / self.dt).round() as u16
    }

    /// Whether `body` is beside a wall that it could jump off.
    pub fn can_wall_jump(self, body: &Body) -> bool {
        self.wall_to_jump_off(self.flip(body.position)).is_some()
    }

    #[inline]
    fn wall_to_jump_off(self, feet: Vec2) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.profile.wall_jump_speed > 0.0 && self.is_at_wall(feet, side))
    }

    fn is_at_wall(self, feet: Vec2, side: Side) -> bool {
        let reach = Vec2::new(side.sign() * WALL_REACH, 0.0);
        self.sweep(feet, reach, f64::INFINITY).is_some_and(|hit| hit.contact == Contact::Wall)
    }

    #[inline]
    fn travel(self, body: &mut Body, input: Input, belt: f64, events: &mut Events) {
        let across = body.velocity.x * self.dt;
        match body.stance {
            Stance::Ground if belt != 0.0 => self.run_on_belt(body, input, belt, events),
            Stance::Ground => self.run(body, input, across, events),
            Stance::Air => {
                let (from, down) = (body.position.y, self.fall(body, input));
                self.fly_and_land(body, Vec2::new(across, down), events);
                if self.profile.ledge_grab {
                    self.catch_ledge(body, input, from, events);
                }
            }
            Stance::Ladder => {
                let stance = self.climb(body, input);
                body.enter(stance, events);
            }
            Stance::Wall | Stance::Ceiling | Stance::Ledge => self.cling(body, input, events),
            Stance::Dead => {}
        }
    }

    fn cling(self, body: &mut Body, input: Input, events: &mut Events) {
        let stance = self.crawl(body, input);
        body.enter(stance, events);
        if stance == Stance::Air {
            body.timers.regrab = self.regrab_ticks();
        }
    }

    /// Hangs from a ledge that is pressed toward, if the body's top has just fallen past it from `from`.
    fn catch_ledge(self, body: &mut Body, input: Input, from: f64, events: &mut Events) {
        if body.stance == Stance::Air
            && body.has_free_hands()
            && input.vertical() <= 0.0
            && let Some(side) = input.side()
            && let Some(hold) = self.ledge_passed(from, body.position, side)
        {
            body.take(hold, events);
        }
    }

    #[inline]
    fn run(self, body: &mut Body, input: Input, across: f64, events: &mut Events) {
        let walk = if across == 0.0 { Walk::Blocked } else { self.walk(&mut body.position, across) };
        match walk {
            Walk::Done => {}
            Walk::Killed => body.enter(Stance::Dead, events),
            Walk::Off(rest) => {
                if input.vertical() > 0.0
                    && body.has_free_hands()
                    && let Some(hold) = self.hold_for(body, input)
                {
                    return body.take(hold, events);
                }
                body.stance = Stance::Air;
                body.timers.coyote = self.profile.coyote_ticks;
                body.timers.grip = self.profile.grip_ticks;
                self.fly_and_land(body, Vec2::new(rest, 0.0), events);
            }
            Walk::Blocked => {
                events.hit_wall = across != 0.0;
                body.velocity.x = 0.0;
                match self.support(body.position) {
                    Some(tread) if tread.deadly => body.enter(Stance::Dead, events),
                    Some(tread) => body.position = tread.at,
                    None => body.stance = Stance::Air,
                }
            }
        }
    }

    /// A body that a belt holds against a wall keeps the speed with which it runs away from it.
    fn run_on_belt(self, body: &mut Body, input: Input, belt: f64, events: &mut Events) {
        let speed = body.velocity.x;
        self.run(body, input, (speed + belt) * self.dt, events);
        if body.on_ground() && speed * (speed + belt) <= 0.0 {
            body.velocity.x = speed;
            events.hit_wall = false;
        }
    }

    #[inline]
    fn bounce(self, body: &mut Body, events: &mut Events) {
        if self.may_feel_ground(body)
            && let Some(velocity) = self.spring_under(body.position)
        {
            body.knock(self.flip(velocity));
            events.landed = false;
            events.sprang = true;
        }
    }

    /// Applies gravity, and returns how far down the body moves this tick.
    #[inline]
    fn fall(self, body: &mut Body, input: Input) -> f64 {
        if body.is_dashing() && !self.profile.falls_in_dash {
            return if self.profile.aimed_dash { body.velocity.y * self.dt } else { 0.0 };
        }
        let profile = &self.profile;
        let sliding = profile.wall_slide_speed > 0.0
            && body.velocity.y > 0.0
            && input.side().is_some_and(|side| self.is_at_wall(body.position, side));
        let fastest = if sliding {
            profile.wall_slide_speed.min(profile.max_fall_speed)
        } else {
            profile.max_fall_speed
        };
        body.fall(profile, input.has(Input::JUMP), fastest, self.dt)
    }

    #[inline]
    fn fly_and_land(self, body: &mut Body, motion: Vec2, events: &mut Events) {
        match self.fly(body, motion, events) {
            AirMove::Airborne => {}
            AirMove::Killed => body.enter(Stance::Dead, events),
            AirMove::Landed(rest) => {
                if body.is_dashing() {
                    self.stop_dash(body);
                }
                body.enter(Stance::Ground, events);
                // The rest of the move is walked, unless it would undo the landing.
                let mut feet = body.position;
                if rest != 0.0 && matches!(self.walk(&mut feet, rest), Walk::Done | Walk::Blocked) {
                    body.position = feet;
                }
            }
        }
    }

    #[inline]
    fn end_dash(self, body: &mut Body, events: &Events) {
        match body.timers.dash {
            0 => {}
            left if left == 1 || events.hit_wall => self.stop_dash(body),
            _ => body.timers.dash -= 1,
        }
    }

    fn stop_dash(self, body: &mut Body) {
        body.velocity.x = body.velocity.x.clamp(-self.profile.run_speed, self.profile.run_speed);
        if self.profile.aimed_dash {
            body.velocity.y = body.velocity.y.max(0.0 - self.profile.dash_lift);
        }
        body.timers.dash = 0;
        body.timers.dash_cooldown = self.profile.dash_cooldown_ticks;
    }
}

impl Body {
    fn take(&mut self, hold: Hold, events: &mut Events) {
        self.enter(hold.stance, events);
        self.position = hold.at;
        self.facing = hold.wall.unwrap_or(self.facing);
    }
}
