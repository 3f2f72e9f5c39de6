//! The controller of player and enemy alike, in the manner of Celeste. Speeds are in px/s.

use hopgraph::{Input, Seen, Stance};
use macroquad::math::{Rect, Vec2, vec2};
use macroquad_platformer::{Actor, Tile, World};

/// In s.
pub const TICK: f32 = 1.0 / 60.0;
const WIDTH: i32 = 14;
const HEIGHT: i32 = 22;
/// From the actor's top left corner.
const FEET: Vec2 = vec2(WIDTH as f32 / 2.0, HEIGHT as f32);

const RUN_SPEED: f32 = 160.0;
const RUN_ACCELERATION: f32 = 1700.0;
/// Speed above `RUN_SPEED` fades at this gentler rate while its direction is held.
const OVERSPEED_DECELERATION: f32 = 700.0;
/// The share of those two rates that is left in the air.
const AIR_CONTROL: f32 = 0.7;

const GRAVITY: f32 = 1600.0;
const MAX_FALL_SPEED: f32 = 300.0;
/// Below this vertical speed, holding Jump halves gravity.
const APEX_SPEED: f32 = 70.0;

const JUMP_SPEED: f32 = 200.0;
const JUMP_HOLD_TICKS: u32 = 13;
/// Added at take-off, in the direction that is held.
const JUMP_PUSH: f32 = 60.0;
const COYOTE_TICKS: u32 = 6;
const JUMP_BUFFER_TICKS: u32 = 5;

const WALL_SLIDE_SPEED: f32 = 80.0;
/// How far away a wall can be jumped from, in px.
const WALL_REACH: f32 = 2.0;
const WALL_JUMP_PUSH: f32 = 220.0;
/// For this long after a wall jump, the body is steered away from the wall.
const WALL_JUMP_TICKS: u32 = 14;

const DASH_SPEED: f32 = 480.0;
const DASH_TICKS: u32 = 10;
const DASH_COOLDOWN_TICKS: u32 = 12;

pub struct Character {
    actor: Actor,
    velocity: Vec2,
    on_ground: bool,
    /// -1 for left, 1 for right.
    pub facing: f32,
    has_dash: bool,
    held: Input,
    timers: Timers,
}

/// The ticks that are left of each.
#[derive(Default)]
struct Timers {
    coyote: u32,
    jump_buffer: u32,
    jump_hold: u32,
    wall_jump: u32,
    dash: u32,
    dash_cooldown: u32,
}

impl Character {
    pub fn new(world: &mut World, feet: Vec2) -> Self {
        Self::at_rest(world.add_actor((feet - FEET).round(), WIDTH, HEIGHT))
    }

    pub fn respawn(&mut self, world: &mut World, feet: Vec2) {
        world.set_actor_position(self.actor, (feet - FEET).round());
        *self = Self::at_rest(self.actor);
    }

    fn at_rest(actor: Actor) -> Self {
        Self {
            actor,
            velocity: Vec2::ZERO,
            on_ground: false,
            facing: 1.0,
            has_dash: true,
            held: Input::NONE,
            timers: Timers::default(),
        }
    }

    pub fn feet(&self, world: &World) -> Vec2 {
        world.actor_pos(self.actor) + FEET
    }

    pub fn area(&self, world: &World) -> Rect {
        let corner = world.actor_pos(self.actor);
        Rect::new(corner.x, corner.y, WIDTH as f32, HEIGHT as f32)
    }

    /// All that a pilot or a trace is told of the body.
    pub fn seen(&self, world: &World) -> Seen {
        let (feet, velocity) = (self.feet(world).as_dvec2(), self.velocity.as_dvec2());
        let stance = if self.on_ground { Stance::Ground } else { Stance::Air };
        Seen::new((feet.x, feet.y), (velocity.x, velocity.y), stance)
    }

    pub fn is_dashing(&self) -> bool {
        self.timers.dash > 0
    }

    pub fn step(&mut self, world: &mut World, buttons: Input) {
        let pressed = buttons.with(self.held, false);
        self.held = buttons;
        self.count_down();
        if self.on_ground {
            self.timers.coyote = COYOTE_TICKS;
            self.has_dash = true;
        }
        if pressed.has(Input::JUMP) {
            self.timers.jump_buffer = JUMP_BUFFER_TICKS;
        }

        let direction = self.direction();
        if direction != 0.0 && !self.is_dashing() {
            self.facing = direction;
        }
        if pressed.has(Input::DASH) && self.has_dash && self.timers.dash_cooldown == 0 {
            self.dash();
        }
        if !self.is_dashing() {
            self.run(direction);
            self.fall(world, direction);
            if self.timers.jump_buffer > 0 {
                self.try_jump(world, direction);
            }
        }
        self.advance(world);
    }

    fn count_down(&mut self) {
        if self.timers.dash == 1 {
            self.velocity.x = self.velocity.x.clamp(-RUN_SPEED, RUN_SPEED);
        }
        let Timers { coyote, jump_buffer, jump_hold, wall_jump, dash, dash_cooldown } = &mut self.timers;
        for timer in [coyote, jump_buffer, jump_hold, wall_jump, dash, dash_cooldown] {
            *timer = timer.saturating_sub(1);
        }
    }

    fn direction(&self) -> f32 {
        if self.timers.wall_jump > 0 {
            return self.facing;
        }
        f32::from(self.held.has(Input::RIGHT)) - f32::from(self.held.has(Input::LEFT))
    }

    fn dash(&mut self) {
        self.velocity = vec2(self.facing * DASH_SPEED, 0.0);
        self.has_dash = false;
        self.timers.dash = DASH_TICKS;
        self.timers.dash_cooldown = DASH_TICKS + DASH_COOLDOWN_TICKS;
        self.timers.jump_hold = 0;
        self.timers.wall_jump = 0;
    }

    fn run(&mut self, direction: f32) {
        let is_over_speed = self.velocity.x * direction > RUN_SPEED;
        let rate = if is_over_speed { OVERSPEED_DECELERATION } else { RUN_ACCELERATION };
        let control = if self.on_ground { 1.0 } else { AIR_CONTROL };
        self.velocity.x = approach(self.velocity.x, direction * RUN_SPEED, rate * control * TICK);
    }

    fn fall(&mut self, world: &World, direction: f32) {
        let holds_jump = self.held.has(Input::JUMP);
        if !holds_jump {
            self.timers.jump_hold = 0;
        }
        if self.on_ground || self.timers.jump_hold > 0 {
            return;
        }
        let is_sliding = direction != 0.0 && self.is_wall_at(world, direction);
        let limit = if is_sliding { WALL_SLIDE_SPEED } else { MAX_FALL_SPEED };
        let is_floating = holds_jump && self.velocity.y.abs() < APEX_SPEED;
        let gravity = if is_floating { GRAVITY / 2.0 } else { GRAVITY };
        self.velocity.y = approach(self.velocity.y, limit, gravity * TICK);
    }

    fn try_jump(&mut self, world: &mut World, direction: f32) {
        if self.on_ground && self.held.has(Input::DOWN) && self.tile_at(world, Vec2::Y) == Tile::JumpThrough {
            self.drop_through(world);
        } else if self.timers.coyote > 0 {
            self.velocity.x += direction * JUMP_PUSH;
            self.take_off();
        } else if let Some(side) =
            [1.0, -1.0].into_iter().find(|side| self.is_wall_at(world, side * WALL_REACH))
        {
            self.facing = -side;
            self.velocity.x = -side * WALL_JUMP_PUSH;
            self.timers.wall_jump = WALL_JUMP_TICKS;
            self.take_off();
        }
    }

    fn take_off(&mut self) {
        self.velocity.y = -JUMP_SPEED;
        self.timers.jump_hold = JUMP_HOLD_TICKS;
        self.timers.jump_buffer = 0;
        self.timers.coyote = 0;
    }

    fn drop_through(&mut self, world: &mut World) {
        // The world forgets a descent unless the next move ends inside the platform.
        world.descent(self.actor);
        world.move_v(self.actor, 1.0);
        self.timers.jump_buffer = 0;
        self.timers.coyote = 0;
    }

    fn advance(&mut self, world: &mut World) {
        // A move of nothing is left out: from a remainder of exactly half a pixel, it would rock the actor.
        if self.velocity.x != 0.0 && !world.move_h(self.actor, self.velocity.x * TICK) {
            self.velocity.x = 0.0;
        }
        if self.velocity.y != 0.0 && !world.move_v(self.actor, self.velocity.y * TICK) {
            self.velocity.y = 0.0;
            self.timers.jump_hold = 0;
        }
        let below = world.actor_pos(self.actor) + Vec2::Y;
        self.on_ground = self.velocity.y >= 0.0 && world.collide_check(self.actor, below);
        if self.on_ground {
            self.velocity.y = 0.0;
        }
    }

    fn is_wall_at(&self, world: &World, offset: f32) -> bool {
        self.tile_at(world, vec2(offset, 0.0)) == Tile::Solid
    }

    /// What the body would meet if it were moved by `offset`.
    fn tile_at(&self, world: &World, offset: Vec2) -> Tile {
        world.collide_solids(world.actor_pos(self.actor) + offset, WIDTH, HEIGHT)
    }
}

fn approach(value: f32, goal: f32, step: f32) -> f32 {
    goal.clamp(value - step, value + step)
}
