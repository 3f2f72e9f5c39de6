//! A body that flies. It has no weight, and nothing holds it up.

use super::air::Contact;
use super::border::TOUCH;
use super::{Arrangement, Body, Events, Input, Profile, Side, Space, Stance, Vec2, World};

/// How many straight parts a tick's move may have.
const LEGS: usize = 8;
/// A flyer turns round once it goes the other way at this share of its top speed, and not at each tap that steers it.
const TURNING_SPEED: f64 = 0.125;

/// A flyer's speed and steering.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wings {
    /// The top speed, in px/s.
    pub top_speed: f64,
    /// By how much the velocity changes in a tick, in px/s.
    pub gain: f64,
    /// The length of a tick, in seconds.
    pub dt: f64,
}

impl Wings {
    pub fn new(profile: &Profile, dt: f64) -> Self {
        Self { top_speed: profile.fly_speed, gain: profile.air_accel * dt, dt }
    }

    /// The velocity after a tick with `input` held. It goes straight toward the top speed that way, or toward rest.
    #[inline]
    pub fn next(&self, velocity: Vec2, input: Input) -> Vec2 {
        self.toward(input.heading() * self.top_speed, velocity)
    }

    #[inline]
    pub fn toward(&self, wanted: Vec2, velocity: Vec2) -> Vec2 {
        let lack = wanted.distance(velocity);
        if lack <= self.gain + 1e-9 { wanted } else { velocity + (wanted - velocity) * (self.gain / lack) }
    }

    /// How far a body that lets go at `velocity` moves before it rests, in px.
    #[inline]
    pub fn coasting(&self, velocity: Vec2) -> Vec2 {
        let speed = velocity.length();
        let ticks = (speed / self.gain).floor();
        if ticks == 0.0 {
            Vec2::ZERO
        } else {
            velocity * (self.dt * ticks * (1.0 - self.gain * (ticks + 1.0) / 2.0 / speed))
        }
    }

    /// The distance of one tick at top speed, in px.
    pub fn stride(&self) -> f64 {
        self.top_speed * self.dt
    }

    /// The speed after one tick from rest, in px/s.
    pub fn least_speed(&self) -> f64 {
        self.gain.min(self.top_speed)
    }

    /// The shortest move from rest to rest, in px.
    pub fn nudge(&self) -> f64 {
        self.least_speed() * self.dt
    }
}

impl Profile {
    #[inline]
    pub(crate) fn flies(&self) -> bool {
        self.fly_speed > 0.0
    }
}

impl Input {
    /// The way that the four directions point, of length 1 or 0.
    #[inline]
    pub(crate) fn heading(self) -> Vec2 {
        let way = Vec2::new(self.side().map_or(0.0, Side::sign), self.vertical());
        if way.x != 0.0 && way.y != 0.0 { way * std::f64::consts::FRAC_1_SQRT_2 } else { way }
    }
}

impl<A: Arrangement> Space<'_, A> {
    /// One tick of a flyer. It slides along what it meets, and turns in at the end of each face, so that it finds
    /// its way into any gap that it fits.
    pub(super) fn fly_freely(self, body: &mut Body, input: Input, events: &mut Events) {
        let velocity = self.wings().next(body.velocity, input);
        body.stance = Stance::Air;
        if velocity.x.abs() >= TURNING_SPEED * self.profile.fly_speed || body.velocity == Vec2::ZERO {
            body.facing = Side::of(velocity.x).unwrap_or(body.facing);
        }
        let mut seconds = self.dt;
        for _ in 0..LEGS {
            body.velocity = velocity;
            let Some(hit) = self.sweep(body.position, velocity * seconds, f64::INFINITY) else {
                body.position = body.position + velocity * seconds;
                return;
            };
            body.position = hit.at;
            seconds *= 1.0 - hit.share;
            match hit.contact {
                Contact::Hazard => return body.enter(Stance::Dead, events),
                Contact::Buried => {
                    body.position = self.way_out(body.position);
                    continue;
                }
                Contact::Ceiling(_) => events.hit_ceiling = true,
                Contact::Wall | Contact::Steep(..) => events.hit_wall = true,
                Contact::Floor => {}
            }
            match self.glance_off(body, seconds, events) {
                Some(left) => seconds = left,
                None => return,
            }
        }
    }

    /// Slides `body` along the face that it is against, for up to `seconds`. Returns those that are left, if any.
    fn glance_off(self, body: &mut Body, seconds: f64, events: &mut Events) -> Option<f64> {
        let velocity = std::mem::take(&mut body.velocity);
        let way =
            self.stretch_from(body.position, TOUCH, |way| (way.along.dot(velocity) > 1e-9).then_some(0))?;
        let speed = way.along.dot(velocity);
        let length = way.length.min(speed * seconds);
        let hit = self.sweep(way.from, way.along * length, f64::INFINITY);
        body.position = hit.map_or(way.at(length), |hit| hit.at);
        body.velocity = way.along * speed;
        if hit.is_some_and(|hit| hit.contact == Contact::Hazard) {
            body.enter(Stance::Dead, events);
            return None;
        }
        (hit.is_some() || length == way.length)
            .then(|| (seconds - body.position.distance(way.from) / speed).max(0.0))
    }
}

impl World {
    #[inline]
    pub(crate) fn wings(&self) -> Wings {
        Wings::new(&self.profile, self.dt)
    }
}
