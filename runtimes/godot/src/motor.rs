//! The controller of a body that has none of its own. It is drilled and piloted like any other.

use godot::prelude::*;
use hopgraph::{Input, Stance};

use crate::body::Body;
use crate::calls::Dynamic;
use crate::gamepad::Gamepad;

/// How long it takes to get up to speed, or to stop, in seconds.
const STARTING: f32 = 0.1;
/// A jump goes this much higher than it is asked to, so that it gets onto a ledge of that height, in px.
const CLEARANCE: f32 = 2.0;
/// What is left of its speed upward when Jump is let go.
const JUMP_CUT: f32 = 0.5;
/// For a project that has no gravity, in px/s².
const USUAL_GRAVITY: f32 = 980.0;
/// It falls at most this many times as fast as it jumps.
const FASTEST_FALL: f32 = 2.0;

#[derive(Clone, Copy)]
pub struct Motor {
    /// In px/s.
    pub speed: f32,
    /// In px.
    pub jump_height: f32,
}

impl Motor {
    /// Sets the body's velocity for a tick of `delta` seconds. A `CharacterBody2D` has yet to be moved by it.
    pub fn drive(self, body: &Body, gamepad: &Gamepad, delta: f32) {
        let (mut node, held) = (body.outline.node.clone(), gamepad.held);
        let property = if body.is_rigid { "linear_velocity" } else { "velocity" };
        let mut velocity: Vector2 = node.property(property);
        let axis = |less, more| f32::from(held.has(more)) - f32::from(held.has(less));
        let way = Vector2::new(axis(Input::LEFT, Input::RIGHT), axis(Input::UP, Input::DOWN));
        let gain = self.speed / STARTING * delta;
        let weight = if body.is_rigid {
            node.property("gravity_scale")
        } else {
            f32::from(node.property::<i32>("motion_mode") == 0)
        };
        if weight == 0.0 {
            velocity = velocity.move_toward(way.normalized_or_zero() * self.speed, gain);
            return node.set(property, &velocity.to_variant());
        }
        // A rigid body's gravity has its scale in it, and the engine applies it.
        let gravity =
            Some(node.ask::<Vector2>("get_gravity", &[]).y).filter(|&it| it > 0.0).unwrap_or(USUAL_GRAVITY);
        let jump_speed = (2.0 * gravity * (self.jump_height + CLEARANCE)).sqrt() + gravity * delta / 2.0;
        velocity.x += (way.x * self.speed - velocity.x).clamp(-gain, gain);
        if gamepad.has_changed(Input::JUMP, true) && body.seen.stance == Stance::Ground {
            velocity.y = -jump_speed;
        } else if gamepad.has_changed(Input::JUMP, false) && velocity.y < 0.0 {
            velocity.y *= JUMP_CUT;
        }
        velocity.y =
            (velocity.y + f32::from(!body.is_rigid) * gravity * delta).min(FASTEST_FALL * jump_speed);
        node.set(property, &velocity.to_variant());
    }
}
