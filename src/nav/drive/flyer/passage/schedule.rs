//! Keeping to the glides that a search has found.

use serde::{Deserialize, Serialize};

use super::glide::{Glide, Leeway};
use super::traffic::Traffic;
use crate::nav::drive::flyer::steering::FlightState;
use crate::nav::route::Allowance;
use crate::sim::Vec2;

/// The share of its acceleration with which a body makes up for being out of place.
const CATCHING_UP: f64 = 0.8;
/// The share that it counts on to stop at the end of a glide. It is more than any glide is planned with.
const LAST_BRAKING: f64 = 0.92;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Schedule {
    /// The next comes last.
    glides: Vec<Glide>,
    leeway: Leeway,
    /// Whether the body has been in a sweep yet.
    has_entered: bool,
}

/// What comes of one tick of a schedule.
pub(super) enum Keeping {
    /// The body is to make for this velocity.
    Steer(Vec2),
    /// It has got through, and has only open air between it and this end of the schedule.
    Over(Vec2),
    /// It has been knocked off, or the level is not as it was foreseen.
    Lost,
}

impl Schedule {
    /// It returns none if the search took so long that the body should have set off before the tick `now`.
    pub fn new(glides: Vec<Glide>, leeway: Leeway, now: f64, grace: f64) -> Option<Self> {
        // The body has been braking all the while.
        let first = glides.iter().rev().find(|glide| !glide.is_braking);
        first.is_none_or(|glide| now <= glide.departs + grace).then_some(Self {
            glides,
            leeway,
            has_entered: false,
        })
    }

    pub fn end(&self) -> Option<Vec2> {
        self.glides.first().map(|last| last.to)
    }

    pub fn keep(&mut self, flight: &FlightState, now: f64, allowance: &mut Allowance) -> Keeping {
        let FlightState { airspace, state, wings, feet, velocity, .. } = *flight;
        let end = self.end().unwrap_or(feet);
        while self.glides.pop_if(|glide| glide.arrives() <= now).is_some() {}
        let Some(glide) = self.glides.last() else { return Keeping::Over(end) };
        let gap = Leeway::Roomy.gap(flight);
        // Once it is out in the open again, it need not stop.
        self.has_entered = self.has_entered || !flight.is_in_the_open([feet; 2], gap);
        if self.has_entered
            && self.glides.len() == 1
            && now > glide.departs
            && flight.is_in_the_open([feet, end], 2.0 * gap)
        {
            return Keeping::Over(end);
        }
        let place = glide.place_at(now);
        let error = place - feet;
        let traffic =
            Traffic { flight: *flight, now, gap: self.leeway.gap(flight), slack: 0.0, may_touch: true };
        let tolerance = 2.0 * gap + self.leeway.slack(flight) * velocity.length() * wings.dt;
        let is_threatened = now < glide.departs
            && traffic
                .next_threat(glide.from, now, allowance)
                .is_some_and(|it| it.start + 1.0 < glide.departs);
        if error.length() > tolerance
            || is_threatened
            || airspace.first_barrier(place, glide.to, state).is_some()
            || traffic.delay(glide, allowance).is_some()
        {
            return Keeping::Lost;
        }
        let ahead =
            self.glides.iter().rev().find(|glide| glide.arrives() > now + 1.0).unwrap_or(&self.glides[0]);
        let pace = (ahead.place_at(now + 1.0) - place) * (1.0 / wings.dt);
        if pace == Vec2::ZERO && error.length() <= (gap / 4.0).max(0.75 * wings.nudge()) {
            return Keeping::Steer(Vec2::ZERO);
        }
        let closing = (CATCHING_UP * wings.nudge() * error.length()).sqrt().min(error.length());
        Keeping::Steer(short_of_the_end(flight, glide, pace + error.unit() * (closing / wings.dt)))
    }
}

/// `wanted`, or as much of it as still lets the body stop at the end of `glide`. One that catches up would overshoot.
fn short_of_the_end(flight: &FlightState, glide: &Glide, wanted: Vec2) -> Vec2 {
    let FlightState { wings, feet, velocity, .. } = *flight;
    let way = (glide.to - glide.from).unit();
    let (room, braking) = ((glide.to - feet).dot(way).max(0.0), LAST_BRAKING * wings.nudge());
    let is_fast = velocity.dot(way) > wings.gain;
    if is_fast && (velocity * wings.dt + wings.coasting(velocity)).dot(way) > room {
        return Vec2::ZERO;
    }
    let limit = ((braking * braking / 4.0 + 2.0 * braking * room).sqrt() - braking / 2.0) / wings.dt;
    // The buttons give the nearest velocity, which may be half a tick's gain above the one that is asked for.
    let limit = if is_fast { limit - wings.gain / 2.0 } else { limit };
    wanted - way * (wanted.dot(way) - limit).max(0.0)
}
