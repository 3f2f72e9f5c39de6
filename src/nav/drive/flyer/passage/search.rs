//! The search for a timed way along a stretch: safe-interval path planning over its stops.
//!
//! A state is a stop and one spell for which a body is safe there, and the earliest arrival in each is all that counts.
//! A glide is only held against the clock when its turn comes, and goes back in the frontier if it has to be put off.

use std::task::Poll;

use serde::{Deserialize, Serialize};

use super::glide::{Glide, Leeway};
use super::stops::has_room;
use super::stretch::Stretch;
use super::traffic::Traffic;
use crate::nav::drive::flyer::steering::FlightState;
use crate::nav::graph::{SLACK, ZoneId};
use crate::nav::route::{Allowance, Queue};
use crate::sim::Vec2;

/// The time that is left to go counts this many times. The way need not be the quickest, and is so found much sooner.
const HASTE: f64 = 2.0;
/// A search is given up after this many steps.
const MOST_STEPS: usize = 100 * Allowance::STEPS;
/// After this many, it makes do with a part of the stretch if it has found a way to where the body can stay for good.
const ENOUGH_STEPS: usize = 12 * Allowance::STEPS;
/// Two times that differ by no more than this many ticks are the same, as far as the search cares.
const ALIKE: f64 = 2.5;
/// The end of a spell that has none.
const FOR_GOOD: f64 = f64::MAX;

/// Its ticks count from the one in which it began.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct PassageSearch {
    pub leeway: Leeway,
    stretch: Stretch,
    /// Where the body comes to rest if it does nothing, and the glide that takes it there.
    rest: (Vec2, Option<Glide>),
    /// Where the body was when it began, and its velocity in px a tick.
    body: (Vec2, Vec2),
    /// It does not leave its place of rest before this tick, which gives the search time to finish.
    earliest: f64,
    /// The longest wait at one stop, and the last tick at which a glide may depart.
    limits: (f64, f64),
    /// Whether its place of rest and the end of the stretch are each in or beside a sweep.
    is_exposed: [bool; 2],
    arrivals: Vec<Arrival>,
    /// For each stop, the spells in which the body can be there: the end of each, and the earliest arrival.
    spells: Vec<Vec<(f64, f64)>>,
    frontier: Queue<Trial>,
    steps: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Arrival {
    at: Vec2,
    /// The index of the stop, or none for where the body first comes to rest.
    stop: Option<u32>,
    /// The first and the last tick at which the body may set off again.
    stay: (f64, f64),
    glide: Option<Glide>,
    /// The index of the arrival that the glide leaves.
    before: Option<u32>,
}

/// A glide that is still to be tried, from the arrival with this index, or with none from the body as it flies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Trial {
    from: Option<u32>,
    stop: u32,
    departs: f64,
    /// Whether the walls are known to let it through.
    is_free: bool,
}

impl PassageSearch {
    pub fn new(flight: &FlightState, stretch: Stretch, leeway: Leeway, earliest: f64) -> Self {
        let (braking, wait) = (Glide::braking(flight), stretch.longest_wait(flight));
        // A row may take a wait for each of its parts.
        let last =
            earliest + wait * (stretch.end() + 2) as f64 + 4.0 * stretch.length() / flight.wings.stride();
        Self {
            leeway,
            stretch,
            rest: (braking.map_or(flight.feet, |glide| glide.to), braking),
            body: (flight.feet, flight.velocity * flight.wings.dt),
            earliest,
            limits: (wait, last),
            is_exposed: [false; 2],
            arrivals: Vec::new(),
            spells: Vec::new(),
            frontier: Queue::new(),
            steps: 0,
        }
    }

    /// Carries on at the tick `now`. Its answer is the glides, of which the first comes last, or none if it finds no way.
    pub fn resume(
        &mut self,
        flight: &FlightState,
        now: f64,
        allowance: &mut Allowance,
    ) -> Poll<Option<Vec<Glide>>> {
        let traffic = Traffic {
            flight: *flight,
            now,
            gap: self.leeway.gap(flight),
            slack: self.leeway.slack(flight),
            may_touch: false,
        };
        let (before, mut answer) = (allowance.taken(), Poll::Pending);
        while answer.is_pending() && !allowance.is_spent() {
            if !self.stretch.is_surveyed() {
                self.stretch.survey(flight, allowance);
            } else if self.spells.is_empty() {
                self.set_out(&traffic, allowance);
            } else if let Some(trial) = self.frontier.pop().filter(|_| !self.has_given_up()) {
                answer = self
                    .try_out(&traffic, trial, allowance)
                    .map_or(Poll::Pending, |glides| Poll::Ready(Some(glides)));
            } else {
                answer = Poll::Ready(None);
            }
        }
        self.steps += allowance.taken() - before;
        answer
    }

    /// Whether the body could have waited for as long as it liked, so that a failure is not just one of this moment.
    pub fn had_time(&self) -> bool {
        self.arrivals.first().is_some_and(|first| first.stop.is_none() && first.stay.1 == FOR_GOOD)
    }

    /// Whether it ran out of steps, so that one from another moment may still find a way.
    pub fn has_given_up(&self) -> bool {
        self.steps >= MOST_STEPS
    }

    /// Where on the path it had better stop, if the search is taking long and can get that far.
    pub fn first_part(&self, flight: &FlightState) -> Option<Vec2> {
        let is_haven = |&stop: &usize| self.spells[stop].iter().any(|&(end, _)| end == FOR_GOOD);
        let haven = (self.steps > ENOUGH_STEPS && !self.spells.is_empty())
            .then(|| (0..self.stretch.end()).rfind(is_haven))??;
        (self.stretch.distance_to(haven) > flight.run_up() + 2.0 * flight.airspace.mesh.size)
            .then_some(self.stretch.stops[haven])
    }

    /// After a failure, the zones that it did not get past.
    pub fn obstacles(&self) -> Vec<ZoneId> {
        self.stretch.zones_after((0..self.stretch.end()).rfind(|&stop| !self.spells[stop].is_empty()))
    }

    fn set_out(&mut self, traffic: &Traffic, allowance: &mut Allowance) {
        self.spells = vec![Vec::new(); self.stretch.stops.len()];
        let ((at, glide), traffic) = (self.rest, &traffic.touching(true));
        let end = self.stretch.stops[self.stretch.end()];
        self.is_exposed = [at, end].map(|place| !traffic.flight.is_in_the_open([place; 2], traffic.gap));
        let tick = glide.map_or(0.0, |glide| glide.arrives());
        let until = traffic.next_threat(at, tick, allowance).map_or(FOR_GOOD, |threat| threat.start);
        if glide.is_none_or(|glide| traffic.delay(&glide, allowance).is_none()) && until >= self.earliest {
            self.arrive(
                traffic,
                Arrival { at, stop: None, stay: (tick.max(self.earliest), until), glide, before: None },
                allowance,
            );
        }
        if glide.is_some() && self.earliest == 0.0 {
            self.offer_all(traffic, None, 0.0, allowance);
        }
    }

    fn arrive(&mut self, traffic: &Traffic, arrival: Arrival, allowance: &mut Allowance) {
        self.arrivals.push(arrival);
        self.offer_all(traffic, Some(self.arrivals.len() as u32 - 1), arrival.stay.0, allowance);
    }

    fn offer_all(&mut self, traffic: &Traffic, from: Option<u32>, departs: f64, allowance: &mut Allowance) {
        allowance.take(self.spells.len());
        for stop in 0..self.spells.len() as u32 {
            self.offer(traffic, Trial { from, stop, departs, is_free: false });
        }
    }

    /// Puts `trial` in the frontier, if the body can wait that long and might gain by it.
    fn offer(&mut self, traffic: &Traffic, trial: Trial) {
        let (first, last) = trial.from.map_or((0.0, 0.0), |index| self.arrivals[index as usize].stay);
        let is_in_time = trial.departs <= last.min(first + self.limits.0).min(self.limits.1);
        let spells = &self.spells[trial.stop as usize];
        let is_settled = spells.iter().any(|&(end, tick)| end == FOR_GOOD && tick <= trial.departs);
        if is_in_time
            && !is_settled
            && let Some(glide) = self.glide(&traffic.flight, trial)
        {
            let to_go =
                glide.to.distance(self.stretch.stops[self.stretch.end()]) / traffic.flight.wings.stride();
            self.frontier.push(glide.arrives() + HASTE * to_go, trial);
        }
    }

    fn glide(&self, flight: &FlightState, Trial { from, stop, departs, .. }: Trial) -> Option<Glide> {
        let (to, (feet, velocity)) = (self.stretch.stops[stop as usize], self.body);
        let mut glide = match from {
            Some(index) => Glide::new(flight, self.leeway, [self.arrivals[index as usize].at, to], 0.0)?,
            None => {
                let way = (to - feet).unit();
                let (along, across) = (velocity.dot(way), velocity.cross(way));
                let drift = across * across / flight.wings.nudge();
                let is_lined_up = along > SLACK && drift <= Leeway::Roomy.gap(flight) / 2.0;
                Glide::new(flight, self.leeway, [feet, to], along).filter(|_| is_lined_up)?
            }
        };
        let is_first = from.is_none_or(|index| self.arrivals[index as usize].stop.is_none());
        glide.departs = departs;
        glide.may_touch =
            (is_first && self.is_exposed[0]) || (stop as usize == self.stretch.end() && self.is_exposed[1]);
        Some(glide)
    }

    /// Returns the glides if this one gets to the end.
    fn try_out(&mut self, traffic: &Traffic, trial: Trial, allowance: &mut Allowance) -> Option<Vec<Glide>> {
        let (flight, stop) = (&traffic.flight, trial.stop as usize);
        allowance.take(3);
        let glide = self.glide(flight, trial)?;
        let tick = glide.arrives();
        let later =
            |ticks: f64| Trial { departs: trial.departs + ticks.ceil().max(1.0), is_free: true, ..trial };
        if self.spells[stop].iter().any(|&(end, first)| end == FOR_GOOD && first <= tick + ALIKE) {
            return None;
        } else if !trial.is_free {
            allowance.take(4 + (glide.from.distance(glide.to) / flight.airspace.mesh.size / 8.0) as usize);
            flight.airspace.is_free(glide.from, glide.to, flight.state).then_some(())?;
            // The path itself has to be taken however narrow it is.
            let before = trial.from.and_then(|index| self.arrivals[index as usize].stop);
            let is_on_path = trial.from.is_some()
                && trial.stop == before.map_or(0, |it| it + 1)
                && stop <= self.stretch.end();
            (is_on_path || has_room(flight, [glide.from, glide.to])).then_some(())?;
        }
        // A spell in which the body can be there as soon already needs no look at the clock.
        if let Some(&(end, _)) =
            self.spells[stop].iter().find(|&&(end, first)| first <= tick + ALIKE && tick <= end)
        {
            self.offer(traffic, later(end - tick + ALIKE));
            return None;
        }
        let threat = traffic.touching(stop == self.stretch.end()).next_threat(glide.to, tick, allowance);
        let too_soon = threat.as_ref().filter(|threat| threat.start < tick).map(|threat| threat.end - tick);
        if let Some(ticks) = too_soon.or_else(|| traffic.touching(glide.may_touch).delay(&glide, allowance)) {
            self.offer(traffic, later(ticks));
            return None;
        }
        let until = threat.as_ref().map_or(FOR_GOOD, |threat| threat.start);
        let arrival = Arrival {
            at: glide.to,
            stop: Some(trial.stop),
            stay: (tick, until),
            glide: Some(glide),
            before: trial.from,
        };
        if stop == self.stretch.end() && until - tick >= flight.foresight() / flight.wings.dt {
            let arrivals =
                std::iter::successors(Some(arrival), |it| Some(self.arrivals[it.before? as usize]));
            return Some(arrivals.filter_map(|arrival| arrival.glide).collect());
        }
        self.spells[stop].push((until, tick));
        self.arrive(traffic, arrival, allowance);
        if let Some(threat) = threat {
            self.offer(traffic, later(threat.end - tick));
        }
        None
    }
}
