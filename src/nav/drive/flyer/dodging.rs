//! What a flyer sees of things that move or blink, a moment ahead: whether it can just follow its path, and if not, how
//! to keep out of harm's way.

use super::steering::FlightState;
use crate::nav::graph::{SLACK, Zone, ZoneKind};
use crate::nav::route::{Allowance, Waypoint};
use crate::sim::{Bounds, Input, Vec2, Wings};

/// In how many steps it looks ahead.
const STEPS: usize = 45;
/// It minds no more zones than this, which bounds its work. They are the nearest.
const MOST_ZONES: usize = 24;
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

/// What a way of flying is for.
#[derive(Clone, Copy, PartialEq)]
enum Intent {
    Follow,
    Stay,
    Flee,
}

/// The things near a flyer that go by the clock.
pub(super) struct MovingObstacles<'a> {
    flight: FlightState<'a>,
    zones: Vec<&'a Zone>,
    /// How far it keeps from a hazard among them, besides its clearance, in px.
    gap: f64,
    /// How many ticks a step of looking ahead is.
    step: u64,
    /// The zones that it does not mind are at least this far off, in px.
    range: f64,
}

impl<'a> MovingObstacles<'a> {
    /// Returns none if it could stop short of all the places that they get to.
    pub fn around(flight: FlightState<'a>, allowance: &mut Allowance) -> Option<Self> {
        let FlightState { world, airspace, state, wings, feet, velocity, .. } = flight;
        let gap = wings.stride();
        if !world.parts.has_timed()
            || airspace.is_safe(feet, wings.coasting(velocity).length() + 4.0 * gap, state)
        {
            return None;
        }
        let seconds = flight.foresight();
        let reach = wings.top_speed * seconds + flight.run_up() + 2.0 * gap;
        let mut zones = flight.timed_zones(Bounds::at(feet).grown(reach, reach), allowance);
        let distance = |zone: &Zone| {
            let Bounds { min, max } = zone.swept;
            (min.x - feet.x).max(feet.x - max.x).max(min.y - feet.y).max(feet.y - max.y).max(0.0)
        };
        let mut range = f64::INFINITY;
        if zones.len() > MOST_ZONES {
            // Of those whose sweeps it is in, the ones that are near it now come first.
            let nearness =
                |zone: &Zone| zone.distance(feet - zone.shift(world, state, flight.clock)).0.max(0.0);
            allowance.take(zones.len());
            zones.sort_by_cached_key(|zone| (distance(zone).to_bits(), nearness(zone).to_bits()));
            range = distance(zones[MOST_ZONES]);
            zones.truncate(MOST_ZONES);
        }
        Some(Self { flight, zones, gap, step: (seconds / wings.dt / STEPS as f64).ceil() as u64, range })
    }

    /// Whether following `waypoints` takes it unharmed to their end, or to where it could stop for good.
    pub fn can_follow(&self, waypoints: &[Waypoint], allowance: &mut Allowance) -> bool {
        let Some(mut next) = waypoints.len().checked_sub(1) else { return false };
        let (radius, seconds) = (self.flight.radius(), self.step as f64 * self.flight.wings.dt);
        let wanted = |feet: Vec2, velocity: Vec2| {
            while next > 0 && feet.distance(waypoints[next].at) <= radius + velocity.length() * seconds {
                next -= 1;
            }
            let way = waypoints[next].at - feet;
            let speed = PACE * FlightState { feet, velocity, ..self.flight }.speed_limit(&waypoints[..=next]);
            way.unit() * if next == 0 { speed.min(way.length() / seconds) } else { speed }
        };
        let (outlook, feet, velocity) = self.outlook(wanted, Intent::Follow, allowance);
        let is_there = feet.distance(waypoints[0].at) <= radius + self.gap;
        outlook.steps == STEPS && (is_there || self.can_halt(feet, velocity))
    }

    /// Whether it comes to no harm for the moment if it stops.
    pub fn can_stay(&self, allowance: &mut Allowance) -> bool {
        self.outlook(|_, _| Vec2::ZERO, Intent::Stay, allowance).0.steps == STEPS
    }

    /// The velocity that keeps it out of harm's way for longest. It stays if it can.
    pub fn escape(&self, allowance: &mut Allowance) -> Vec2 {
        let mut best = (Outlook::lasting(0), Vec2::ZERO);
        for bits in ESCAPES {
            let wanted = Input::from_bits(bits).heading() * self.flight.wings.top_speed;
            let (outlook, ..) =
                self.outlook(|_, _| wanted, if bits == 0 { Intent::Stay } else { Intent::Flee }, allowance);
            if outlook > best.0 {
                best = (outlook, wanted);
            }
            if outlook.steps == STEPS {
                break;
            }
        }
        best.1
    }

    /// Whether a body that lets go at `feet` with `velocity` keeps out of all sweeps.
    fn can_halt(&self, feet: Vec2, velocity: Vec2) -> bool {
        let stop = feet + self.flight.wings.coasting(velocity);
        stop.distance(self.flight.feet) + self.gap < self.range
            && self.zones.iter().all(|zone| zone.sweep_crossing(feet, stop, self.gap).is_none())
    }

    /// For a body that makes for the velocity `wanted` from its place and its own, with the place and the velocity that
    /// it ends at. Unless it stays, it is out of harm's way for good once it has come out of all sweeps. One that a solid
    /// runs into has a step less, and so has one whose path a solid blocks.
    fn outlook(
        &self,
        mut wanted: impl FnMut(Vec2, Vec2) -> Vec2,
        intent: Intent,
        allowance: &mut Allowance,
    ) -> (Outlook, Vec2, Vec2) {
        let FlightState { airspace, state, wings, feet, mut velocity, .. } = self.flight;
        let (mut feet, mut has_entered) = (airspace.mesh.nearest(feet, None).unwrap_or(feet), false);
        let fits = |point: Vec2| airspace.mesh.region_at(point).is_some();
        let seconds = self.step as f64 * wings.dt;
        let over_a_step = Wings { gain: wings.gain * self.step as f64, ..wings };
        let mut was_run_into = false;
        for step in 0..STEPS {
            let clock = self.flight.clock + (step as u64 + 1) * self.step;
            allowance.take(1 + self.zones.len() / 12);
            velocity = over_a_step.toward(wanted(feet, velocity), velocity);
            let slides = [velocity, Vec2::new(velocity.x, 0.0), Vec2::new(0.0, velocity.y)];
            velocity = slides.into_iter().find(|&slide| fits(feet + slide * seconds)).unwrap_or_default();
            feet = feet + velocity * seconds;
            let mut is_exposed = false;
            // A body that hardly moves needs no gap from a sweep, and so can rest between two flames.
            let moving_gap = (velocity.length() * wings.dt).min(self.gap);
            for zone in &self.zones {
                if !zone.swept.grown(moving_gap, moving_gap).contains(feet) {
                    continue;
                }
                is_exposed = true;
                let gap = if zone.layer.motion.is_some() { self.gap } else { moving_gap };
                // It leaves time to spare on each side.
                if !zone.is_on_during(state, clock - self.step..clock + 2 * self.step + 1) {
                    continue;
                }
                allowance.take(1);
                let Some((pushed, is_run_into)) = self.after_meeting(zone, clock, feet, gap) else {
                    let outlook = match zone.kind {
                        ZoneKind::Danger => {
                            Outlook { steps: step, room: zone.distance(feet - self.shift(zone, clock)).0 }
                        }
                        _ => Outlook::lasting(step),
                    };
                    return (outlook, feet, velocity);
                };
                was_run_into |= is_run_into || (intent == Intent::Follow && pushed != feet);
                feet = pushed;
            }
            if intent != Intent::Stay && has_entered && !is_exposed && self.can_halt(feet, velocity) {
                break;
            }
            has_entered |= is_exposed;
        }
        (Outlook::lasting(STEPS - usize::from(was_run_into)), feet, velocity)
    }

    /// Where `zone` leaves a body that is at `feet` at `clock`, and whether it runs into it. It returns none if it may
    /// hurt or crush it, by coming within `gap` px.
    fn after_meeting(&self, zone: &Zone, clock: u64, feet: Vec2, gap: f64) -> Option<(Vec2, bool)> {
        let shift = self.shift(zone, clock);
        let (distance, out) = zone.distance(feet - shift);
        if distance >= gap {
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
        zone.shift(self.flight.world, self.flight.state, clock)
    }
}
