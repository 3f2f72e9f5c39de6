//! The directions that a flyer holds in order to go along its path, and to be able to stop short of danger.

use crate::nav::graph::{Airspace, Zone, ZoneKind};
use crate::nav::route::{Air, Allowance, Hovering, Waypoint, arrival_radius};
use crate::sim::{Bounds, Input, LevelState, Side, Vec2, Wings, World};

/// The share of its acceleration that a flyer counts on to slow down. The rest is for steering.
const BRAKING: f64 = 0.8;
/// How wide it may swing at a corner, in px.
const SWING: f64 = 1.0;
/// How far into its clearance from danger it may have to brake, as a share.
const LEEWAY: f64 = 0.5;
/// What each of its shortest moves beyond that counts against a choice, where a tick's change of speed counts for 1.
const FEAR: f64 = 4.0;
/// What a press against the side that it faces counts for, in ticks' changes of speed.
const ABOUT_TURN: f64 = 0.75;
/// The same for a press against both the way that it goes and the way that it wants to go.
const BACK_PRESS: f64 = 0.5;
/// A game's body may never quite stop, so this share of the least speed counts as rest.
const AT_REST: f64 = 0.001;
/// How far it looks ahead, in seconds: at least and at most.
const FORESIGHT: [f64; 2] = [1.5, 10.0];
/// Between those, it is long enough to speed up, go this many times its own size, and stop.
const FORESEEN_SIZES: f64 = 4.0;

/// How exactly a flyer steers. A game turns a sprite by each press, so it saves those that it can.
#[derive(Clone, Copy)]
pub(super) enum Care {
    /// Something that moves or hurts is near.
    Exact,
    Cruising,
    /// It is behind a target that moves in open air.
    Trailing,
}

/// A flyer as it will be when the buttons that are chosen now take effect.
#[derive(Clone, Copy)]
pub(super) struct FlightState<'a> {
    pub world: &'a World,
    pub airspace: &'a Airspace,
    pub state: &'a LevelState,
    /// The level's clock at that time.
    pub clock: u64,
    pub wings: Wings,
    pub feet: Vec2,
    pub velocity: Vec2,
    /// The side that was last pressed.
    pub faces: Option<Side>,
}

impl<'a> FlightState<'a> {
    pub fn air(&self) -> Air<'a> {
        Air { world: self.world, airspace: self.airspace, state: self.state }
    }

    /// Whether a body could go straight from `here` to the nearest place to `target` where it fits.
    pub fn is_in_plain_sight(&self, here: Vec2, target: Vec2) -> bool {
        self.airspace
            .nearest(target, self.state)
            .is_some_and(|goal| self.airspace.is_free(here, goal, self.state))
    }

    /// The zones that go by the clock, are switched on, and may ever overlap `region`.
    pub fn timed_zones(&self, region: Bounds, allowance: &mut Allowance) -> Vec<&'a Zone> {
        let mut zones = Vec::from_iter(self.airspace.zones_in(region));
        allowance.take(2 + zones.len() / 2);
        zones.retain(|zone| zone.layer.is_timed() && zone.is_switched_on(self.state));
        zones
    }

    /// Whether the line between `ends` keeps `gap` px from the sweeps of all such zones.
    pub fn is_in_the_open(&self, [from, to]: [Vec2; 2], gap: f64) -> bool {
        let near = self.airspace.zones_in(Bounds::between(from, to).grown(gap, gap));
        near.filter(|zone| zone.layer.is_timed() && zone.is_switched_on(self.state))
            .all(|zone| zone.sweep_crossing(from, to, gap).is_none())
    }

    /// How far it looks ahead for what moves or blinks, in seconds.
    pub fn foresight(&self) -> f64 {
        let (speed, acceleration) = (self.wings.top_speed, self.world.profile().air_accel);
        (FORESEEN_SIZES * self.airspace.mesh.size / speed + 2.0 * speed / acceleration)
            .clamp(FORESIGHT[0], FORESIGHT[1])
    }

    /// How far it takes to get to top speed or to stop from it, with something in hand, in px.
    pub fn run_up(&self) -> f64 {
        self.wings.coasting(Vec2::new(self.wings.top_speed, 0.0)).x / BRAKING
    }

    /// How near to a place is at it, in px.
    pub fn radius(&self) -> f64 {
        (arrival_radius(self.world.profile())).max(0.75 * self.wings.nudge())
    }

    /// The body as its goal sees it.
    pub fn hovering(&self, has_stopped: bool) -> Hovering {
        let (feet, stop) = (self.feet, self.feet + self.wings.coasting(self.velocity));
        let stop = if self.airspace.is_free(feet, stop, self.state) { stop } else { feet };
        Hovering { feet, stop, has_stopped, tolerance: 1.5 * self.radius() }
    }

    /// Whether a tap toward `side` takes a body at rest into nothing.
    pub fn can_tap(&self, side: Side) -> bool {
        let end = self.feet + Vec2::new(side.sign() * self.wings.nudge(), 0.0);
        self.airspace.is_free(self.feet, end, self.state) && self.airspace.is_safe(end, 0.0, self.state)
    }

    pub fn is_at_rest(&self) -> bool {
        self.velocity.length() < AT_REST * self.wings.least_speed()
    }

    /// The velocity with which to go along `waypoints`, of which the next comes last.
    pub fn velocity_along(&self, waypoints: &[Waypoint]) -> Vec2 {
        let (next, wings, radius) = (waypoints[waypoints.len() - 1], &self.wings, self.radius());
        let is_near = self.feet.distance(next.at) <= radius;
        let creep = (2.0 * wings.gain).min(wings.top_speed);
        match waypoints {
            [_] if (is_near && self.is_at_rest()) || self.coasts_to(next.at) => Vec2::ZERO,
            // A body that presses into a corner slides round it, or into the gap there.
            [.., after, _] if is_near && (next.is_tight || self.velocity.length() <= creep) => {
                let way = next.at + (after.at - next.at).unit() * radius - self.feet;
                way.map(|part| if part == 0.0 { 0.0 } else { part.signum() }).unit() * creep
            }
            _ => (next.at - self.feet).unit() * self.speed_limit(waypoints).max(wings.least_speed()),
        }
    }

    fn coasts_to(&self, place: Vec2) -> bool {
        let miss = (self.feet + self.wings.coasting(self.velocity)).distance(place);
        miss <= (self.radius() / 2.0).max(0.75 * self.wings.nudge())
    }

    /// The fastest that leaves room to slow down for each corner ahead, and to stop at the end.
    pub fn speed_limit(&self, waypoints: &[Waypoint]) -> f64 {
        let (wings, profile) = (&self.wings, self.world.profile());
        let braking = 2.0 * BRAKING * (1.0 - profile.margin) * profile.air_accel;
        let (mut squared, mut last) = (wings.top_speed * wings.top_speed, self.feet);
        let mut distance = -self.velocity.length() * wings.dt / 2.0;
        for (index, waypoint) in waypoints.iter().enumerate().rev() {
            distance += last.distance(waypoint.at);
            if braking * distance >= squared {
                break;
            }
            let swing = match index.checked_sub(1).filter(|_| !waypoint.is_tight) {
                Some(after) => {
                    let cosine =
                        (waypoint.at - last).unit().dot((waypoints[after].at - waypoint.at).unit()).max(0.0);
                    SWING * profile.fineness() / (1.0 - cosine * cosine).max(1e-9)
                }
                None => 0.0,
            };
            squared = squared.min(braking * (distance + swing).max(0.0));
            last = waypoint.at;
        }
        squared.sqrt()
    }

    /// The directions that bring the velocity nearest to `wanted`, short of a risk.
    pub fn buttons_for(&self, wanted: Vec2, care: Care) -> Input {
        let wings = &self.wings;
        let reach = 2.0 * (self.way_to_rest(self.velocity).length() + wings.stride() + wings.nudge());
        let around = Bounds::at(self.feet).grown(reach, reach);
        let dangers = self.airspace.zones_in(around).filter(|zone| {
            zone.kind == ZoneKind::Danger && !zone.layer.is_timed() && zone.is_switched_on(self.state)
        });
        let mut dangers = Vec::from_iter(dangers);
        if dangers.iter().any(|zone| zone.distance(self.feet).0 < -self.airspace.clearance) {
            // It was put in a closed area, and has to get out.
            dangers.clear();
        }
        let is_back_press = |side: Side| (side.sign() * wanted.x).max(side.sign() * self.velocity.x) < 0.0;
        let reluctance = |side: Side| match care {
            Care::Trailing if self.faces == Some(side.opposite()) => ABOUT_TURN,
            Care::Trailing | Care::Cruising if is_back_press(side) => BACK_PRESS,
            _ => 0.0,
        };
        // Beside a danger, each way on may look worse than staying. But one tick's move from rest is within any clearance.
        let has_to_start =
            !dangers.is_empty() && self.is_at_rest() && wanted.length() >= 0.99 * wings.least_speed();
        let mut best = (f64::INFINITY, Input::NONE);
        for vertical in [0.0, -1.0, 1.0] {
            for side in [None, Some(Side::Left), Some(Side::Right)] {
                let input = Input::toward(side) | Input::upright(vertical);
                if has_to_start && input == Input::NONE {
                    continue;
                }
                let velocity = wings.next(self.velocity, input);
                let mut score = velocity.distance(wanted) / wings.least_speed();
                score += side.map_or(0.0, reluctance);
                if score < best.0 && !dangers.is_empty() {
                    // A wall may turn it aside as it brakes, but only to somewhere in the circle across that way.
                    let way = self.way_to_rest(velocity);
                    let room = dangers
                        .iter()
                        .fold(f64::INFINITY, |least, zone| least.min(zone.distance(self.feet + way * 0.5).0));
                    let excess = way.length() / 2.0 - room - LEEWAY * self.airspace.clearance;
                    if excess > 0.0 && !self.airspace.is_free(self.feet, self.feet + way, self.state) {
                        score += FEAR * excess / wings.nudge();
                    }
                }
                if score < best.0 - 1e-9 {
                    best = (score, input);
                }
            }
        }
        best.1
    }

    /// The move of a tick at `velocity`, and of braking after it.
    fn way_to_rest(&self, velocity: Vec2) -> Vec2 {
        (velocity * self.wings.dt + self.wings.coasting(velocity)) * (1.0 + self.world.profile().margin)
    }
}
