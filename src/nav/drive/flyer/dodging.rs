//! What a flyer does about things that move or blink. Its path takes little notice of them, so it looks a moment
//! ahead: it goes round one that is in the way, waits until it can pass, and flees one that comes for it.

use super::steering::FlightState;
use crate::nav::graph::{SLACK, Zone, ZoneKind};
use crate::nav::route::Waypoint;
use crate::sim::{Bounds, Input, Vec2, Wings};

/// How far it looks ahead, in seconds: at least and at most.
const FORESIGHT: [f64; 2] = [1.5, 10.0];
/// Between those, it is long enough to speed up, go this many times its own size, and stop.
const FORESEEN_SIZES: f64 = 4.0;
/// In how many steps it does.
const STEPS: usize = 45;
/// The share of its speed limit that it is taken to make along a path.
const PACE: f64 = 0.9;
/// The ways that it may flee, after staying.
const ESCAPES: [u8; 9] = [0, 4, 1, 2, 8, 5, 6, 9, 10];

/// How a way of flying turns out. The greater is the better.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Outlook {
    /// For how many steps the body is not hurt.
    steps: usize,
    /// How far it is then from the hazard, in px; less than 0 inside it. Harm is foreseen with time and room to
    /// spare, so a body that has no way out by that reckoning may still get clear.
    room: f64,
}

impl Outlook {
    fn lasting(steps: usize) -> Self {
        Self { steps, room: f64::NEG_INFINITY }
    }
}

/// The things near a flyer that go by the clock.
pub(super) struct MovingObstacles<'a> {
    flight: FlightState<'a>,
    zones: Vec<&'a Zone>,
    /// How far it keeps from a hazard among them, besides its clearance, in px.
    gap: f64,
    /// How many ticks a step of looking ahead is.
    step: u64,
}

impl<'a> MovingObstacles<'a> {
    /// Returns none if it could stop short of all the places that they get to.
    pub fn around(flight: FlightState<'a>) -> Option<Self> {
        let FlightState { world, airspace, state, wings, feet, velocity, .. } = flight;
        let gap = wings.stride();
        if !world.parts.has_timed()
            || airspace.is_safe(feet, wings.coasting(velocity).length() + 4.0 * gap, state)
        {
            return None;
        }
        let crossing = FORESEEN_SIZES * airspace.mesh.size / wings.top_speed;
        let seconds =
            (crossing + 2.0 * wings.top_speed / world.profile().air_accel).clamp(FORESIGHT[0], FORESIGHT[1]);
        let reach = wings.top_speed * seconds;
        let near = airspace.zones_in(Bounds::at(feet).grown(reach, reach));
        let zones = near.filter(|zone| zone.layer.is_timed() && zone.is_switched_on(state)).collect();
        Some(Self { flight, zones, gap, step: (seconds / wings.dt / STEPS as f64).ceil() as u64 })
    }

    /// The velocity to make for, and whether that keeps to `waypoints`. With none, it means to stay.
    pub fn velocity(&self, waypoints: &[Waypoint]) -> (Vec2, bool) {
        let flight = &self.flight;
        if let Some(next) = waypoints.last() {
            let detour = self.way_round(next.at).map(|at| Waypoint { at, is_tight: false });
            let waypoints = Vec::from_iter(waypoints.iter().copied().chain(detour));
            if self.can_follow(&waypoints) {
                return (flight.velocity_along(&waypoints), true);
            }
        }
        let mut best = (Outlook::lasting(0), Vec2::ZERO);
        for bits in ESCAPES {
            let wanted = Input::from_bits(bits).heading() * flight.wings.top_speed;
            let outlook = self.outlook(|_, _| wanted, bits != 0);
            if outlook > best.0 {
                best = (outlook, wanted);
            }
            if outlook.steps == STEPS {
                break;
            }
        }
        (best.1, false)
    }

    /// The corner to make for, if something is now between the flyer and `next`.
    fn way_round(&self, next: Vec2) -> Option<Vec2> {
        let FlightState { airspace, state, feet, .. } = self.flight;
        let in_the_way = self.zones.iter().filter_map(|&zone| {
            let shift = self.is_on(zone, state.clock).then(|| self.shift(zone, state.clock))?;
            let (enter, leave) = zone.crossing(feet - shift, next - shift)?;
            (leave < 1.0).then_some((enter, zone, shift))
        });
        let (_, zone, shift) = in_the_way.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let (berth, size) = (2.0 * self.gap + self.flight.radius(), zone.bounds.size());
        let is_crossed = |from: Vec2, to: Vec2| zone.crossing(from - shift, to - shift).is_some();
        let is_open = |&corner: &Vec2| {
            corner.distance(feet) > self.gap + self.flight.radius()
                && !is_crossed(feet, corner)
                && airspace.is_free(feet, corner, state)
        };
        let length = |corner: Vec2| {
            feet.distance(corner)
                + corner.distance(next)
                + if is_crossed(corner, next) { size.x.min(size.y) } else { 0.0 }
        };
        let corners = zone.bounds.shifted(shift).grown(berth, berth).corners();
        corners.into_iter().filter(is_open).min_by(|&a, &b| length(a).total_cmp(&length(b)))
    }

    fn can_follow(&self, waypoints: &[Waypoint]) -> bool {
        let (wings, mut next) = (&self.flight.wings, waypoints.len() - 1);
        let seconds = self.step as f64 * wings.dt;
        let wanted = |feet: Vec2, velocity: Vec2| {
            while next > 0
                && feet.distance(waypoints[next].at) <= self.flight.radius() + velocity.length() * seconds
            {
                next -= 1;
            }
            let way = waypoints[next].at - feet;
            let speed = PACE * FlightState { feet, velocity, ..self.flight }.speed_limit(&waypoints[..=next]);
            way.unit() * if next == 0 { speed.min(way.length() / seconds) } else { speed }
        };
        self.outlook(wanted, true).steps == STEPS
    }

    /// For a body that makes for the velocity `wanted` from its place and its own. If it `may_halt`, it is out of
    /// harm's way for good once it has come out of all sweeps. One that a solid runs into has a step less.
    fn outlook(&self, mut wanted: impl FnMut(Vec2, Vec2) -> Vec2, may_halt: bool) -> Outlook {
        let FlightState { airspace, state, wings, feet, mut velocity, .. } = self.flight;
        let (mut feet, mut has_entered) = (airspace.mesh.nearest(feet, None).unwrap_or(feet), false);
        let fits = |point: Vec2| airspace.mesh.region_at(point).is_some();
        let seconds = self.step as f64 * wings.dt;
        let over_a_step = Wings { gain: wings.gain * self.step as f64, ..wings };
        let mut was_run_into = false;
        for step in 0..STEPS {
            let clock = state.clock + (step as u64 + 1) * self.step;
            velocity = over_a_step.toward(wanted(feet, velocity), velocity);
            let slides = [velocity, Vec2::new(velocity.x, 0.0), Vec2::new(0.0, velocity.y)];
            velocity = slides.into_iter().find(|&slide| fits(feet + slide * seconds)).unwrap_or_default();
            feet = feet + velocity * seconds;
            let mut is_exposed = false;
            for zone in &self.zones {
                if !zone.swept.grown(self.gap, self.gap).contains(feet) {
                    continue;
                }
                is_exposed = true;
                if !self.is_about_on(zone, clock) {
                    continue;
                }
                let Some((pushed, is_run_into)) = self.after_meeting(zone, clock, feet) else {
                    return match zone.kind {
                        ZoneKind::Danger => {
                            Outlook { steps: step, room: zone.distance(feet - self.shift(zone, clock)).0 }
                        }
                        _ => Outlook::lasting(step),
                    };
                };
                feet = pushed;
                was_run_into |= is_run_into;
            }
            if may_halt
                && has_entered
                && !is_exposed
                && airspace.is_safe(feet, 2.0 * self.gap + wings.coasting(velocity).length(), state)
            {
                break;
            }
            has_entered |= is_exposed;
        }
        Outlook::lasting(STEPS - usize::from(was_run_into))
    }

    /// Where `zone` leaves a body that is at `feet` at `clock`, and whether it runs into it. It returns none if it may
    /// hurt or crush it.
    fn after_meeting(&self, zone: &Zone, clock: u64, feet: Vec2) -> Option<(Vec2, bool)> {
        let shift = self.shift(zone, clock);
        let (distance, out) = zone.distance(feet - shift);
        if distance >= self.gap {
            return Some((feet, false));
        } else if zone.kind == ZoneKind::Danger {
            return None;
        }
        // A side that has only just gone by may have caught it.
        let moved = shift - self.shift(zone, clock - self.step);
        let shove = zone.shove(feet - shift, moved, moved.length() + self.gap * self.step as f64);
        let exit = feet + shove.unwrap_or(out * -distance.min(0.0));
        let fits = self.flight.airspace.mesh.region_at(exit).is_some();
        fits.then_some((if distance < -SLACK { exit } else { feet }, shove.is_some()))
    }

    fn shift(&self, zone: &Zone, clock: u64) -> Vec2 {
        self.flight
            .world
            .parts
            .offset(zone.layer.motion, self.flight.state.time_at(clock).clock_of(zone.part))
    }

    fn is_on(&self, zone: &Zone, clock: u64) -> bool {
        zone.layer.cycle.is_none_or(|cycle| cycle.is_on(self.flight.state.time_at(clock).clock_of(zone.part)))
    }

    /// The same with time to spare on each side.
    fn is_about_on(&self, zone: &Zone, clock: u64) -> bool {
        (clock - self.step..=clock + 2 * self.step).any(|clock| self.is_on(zone, clock))
    }
}
