//! Getting past things that move or blink, where just following the path will not do: a lift that is in the way, or a
//! row of flames that needs pauses. A flyer searches for a schedule of glides and waits, and keeps to that.

mod glide;
mod schedule;
mod search;
mod stops;
mod stretch;
mod traffic;

use std::task::Poll;

use serde::{Deserialize, Serialize};

use super::course::REPLAN_STRIDES;
use super::steering::FlightState;
use crate::nav::graph::ZoneId;
use crate::nav::route::{Allowance, Waypoint};
use crate::sim::Vec2;
use glide::Leeway;
use schedule::{Keeping, Schedule};
use search::PassageSearch;
use stretch::Stretch;
use traffic::Traffic;

/// After a search that found no way, it waits this many seconds before the next.
const RETRY: f64 = 1.0;
/// A search from a place where the body cannot stay has to fail this often to show that there is no way.
const MOST_FAILURES: u32 = 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Passage {
    /// The flyer's target when it last heeded that.
    pub target: Vec2,
    /// Where the body was when its last search began.
    pub start: Vec2,
    stage: Stage,
    /// The ticks since its last search began.
    age: u32,
    failures: u32,
    /// Where on the path it ends, if all of the stretch has proved too much for one search.
    limit: Option<Vec2>,
    /// Whether it has to take all of the stretch, since it has found no way to the end of a part.
    is_undivided: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Stage {
    /// A search begins at this age, and leaves itself `lead` ticks in which to finish.
    Due {
        age: u32,
        leeway: Leeway,
        lead: u32,
    },
    Searching(Box<PassageSearch>),
    Keeping(Schedule),
}

/// What comes of one tick of a passage.
pub(super) enum Passing {
    /// The body is to make for this velocity.
    Steer(Vec2),
    /// It has no schedule yet, and has to keep out of harm's way by itself.
    Hold,
    /// No timing gets it past these zones.
    Barred(Vec<ZoneId>),
    /// It has got through, and has only open air between it and this place on its path.
    Over(Vec2),
    /// It could not keep to its schedule.
    Lost,
}

impl Passage {
    pub fn new(start: Vec2, target: Vec2) -> Self {
        Self {
            target,
            start,
            stage: Stage::Due { age: 0, leeway: Leeway::Roomy, lead: 0 },
            age: 0,
            failures: 0,
            limit: None,
            is_undivided: false,
        }
    }

    pub fn has_schedule(&self) -> bool {
        matches!(self.stage, Stage::Keeping(_))
    }

    /// Whether the flyer's `target` has moved so that this passage may no longer lead to it.
    pub fn is_outdated(&self, flight: &FlightState, target: Option<Vec2>) -> bool {
        let Some(target) = target else { return true };
        let end = if let Stage::Keeping(schedule) = &self.stage { schedule.end() } else { None };
        let drift = REPLAN_STRIDES * flight.wings.stride();
        let is_beyond = |end: Vec2| {
            end.distance(self.target) > drift && target.distance(end) < target.distance(flight.feet)
        };
        target.distance(self.target) > drift && !end.is_some_and(is_beyond)
    }

    /// One tick, for a body whose path goes on through `waypoints`.
    pub fn advance(
        &mut self,
        flight: &FlightState,
        waypoints: &[Waypoint],
        allowance: &mut Allowance,
    ) -> Passing {
        let passing = match self.plan(flight, waypoints, allowance) {
            Some(obstacles) => Passing::Barred(obstacles),
            None => match &mut self.stage {
                Stage::Keeping(schedule) => match schedule.keep(flight, self.age.into(), allowance) {
                    Keeping::Steer(velocity) => Passing::Steer(velocity),
                    Keeping::Over(end) => Passing::Over(end),
                    Keeping::Lost => Passing::Lost,
                },
                _ => Passing::Hold,
            },
        };
        self.age = self.age.saturating_add(1);
        passing
    }

    /// Works toward a schedule. It returns the zones that are in the way if it has just found that there is none.
    fn plan(
        &mut self,
        flight: &FlightState,
        waypoints: &[Waypoint],
        allowance: &mut Allowance,
    ) -> Option<Vec<ZoneId>> {
        allowance.next_turn();
        if let Stage::Due { age, leeway, lead } = self.stage
            && age <= self.age
            && !(allowance.is_spent() || waypoints.is_empty())
        {
            let from = flight.airspace.mesh.nearest(flight.feet, None)?;
            let flight = FlightState { feet: from, ..*flight };
            // What a wall makes of its way to rest is not foreseen.
            flight
                .airspace
                .is_free(from, from + flight.wings.coasting(flight.velocity), flight.state)
                .then_some(())?;
            self.start = from;
            let stretch = Stretch::ahead(&flight, waypoints, self.limit, allowance);
            (self.stage, self.age) =
                (Stage::Searching(Box::new(PassageSearch::new(&flight, stretch, leeway, lead.into()))), 0);
        }
        let Stage::Searching(search) = &mut self.stage else { return None };
        let (leeway, now) = (search.leeway, f64::from(self.age));
        let again = |leeway, lead| Stage::Due { age: 0, leeway, lead };
        let Poll::Ready(glides) = search.resume(flight, now, allowance) else {
            self.limit = Some(search.first_part(flight).filter(|_| !self.is_undivided)?);
            self.stage = again(leeway, 0);
            return None;
        };
        match glides {
            Some(glides) => {
                let schedule = Schedule::new(glides, leeway, now, (leeway.slack(flight) / 2.0).floor());
                self.stage = schedule.map_or(again(leeway, self.age + self.age / 2 + 1), Stage::Keeping);
            }
            None if leeway == Leeway::Roomy => self.stage = again(Leeway::Tight, 0),
            None if self.limit.take().is_some() => {
                self.is_undivided = true;
                self.stage = again(Leeway::Roomy, 0);
            }
            None => {
                self.failures = self.failures.saturating_add(1);
                let is_sure = search.had_time() && !(search.has_given_up() && self.failures == 1);
                let obstacles = (is_sure || self.failures >= MOST_FAILURES).then(|| search.obstacles());
                let pause = if obstacles.is_some() { RETRY } else { RETRY / 4.0 };
                let age = self.age + (pause / flight.wings.dt) as u32;
                self.stage = Stage::Due { age, leeway: Leeway::Roomy, lead: 0 };
                return obstacles;
            }
        }
        None
    }
}

/// Whether the body is at the end of `waypoints`, and can stay there for as long as the end of a schedule has to allow.
pub(super) fn can_rest(flight: &FlightState, waypoints: &[Waypoint], allowance: &mut Allowance) -> bool {
    let traffic = Traffic { flight: *flight, now: 0.0, gap: 0.0, slack: 0.0, may_touch: true };
    let stop = flight.feet + flight.wings.coasting(flight.velocity);
    let mut is_calm = |place| {
        traffic
            .next_threat(place, 0.0, allowance)
            .is_none_or(|it| it.start * flight.wings.dt >= flight.foresight())
    };
    matches!(waypoints, [end] if [flight.feet, stop].iter().all(|it| it.distance(end.at) <= flight.radius()) && is_calm(stop))
}
