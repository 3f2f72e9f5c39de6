//! The part of a path that lies among things that move or blink, and the places there at which a flyer might pause.

use serde::{Deserialize, Serialize};

use super::glide::Leeway;
use super::stops;
use crate::nav::drive::flyer::steering::FlightState;
use crate::nav::graph::ZoneId;
use crate::nav::route::{Allowance, Waypoint};
use crate::sim::{Bounds, Vec2, common_period};

/// A stretch is cut short after this many seconds at top speed, this many legs, or this many crossings of a sweep.
const LONGEST: f64 = 30.0;
const MOST_LEGS: usize = 24;
const MOST_CROSSINGS: usize = 128;
/// Besides its corners, it has no more stops on the path than this.
const MOST_MARKS: f64 = 48.0;
/// Within a mover's sweep there is a stop every this many times the body's size, but no more than so many in all.
const PITCH: (f64, f64) = (2.0, 6.0);
/// It has no more stops beside the path than this.
const MOST_ASIDE: usize = 56;
/// So many of its legs have a stop beyond each end.
const MOST_RUN_UPS: usize = 6;
/// Things that hardly repeat together are waited for this many times the longest of their periods.
const MOST_PERIODS: u64 = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Stretch {
    /// Those on the path come first, in its order, and the last of those is the end.
    pub stops: Vec<Vec2>,
    /// How far along the path each of those is, in px.
    distances: Vec<f64>,
    crossings: Vec<Crossing>,
    /// How many of the crossings have had their surroundings looked at.
    surveyed: usize,
}

/// Where the path is within the sweep of a zone, in px along it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Crossing {
    zone: ZoneId,
    enter: f64,
    leave: f64,
}

impl Stretch {
    /// From the body along `waypoints`, to where there is room to stop beyond the first sweeps, or to the place
    /// `limit` if it passes that.
    pub fn ahead(
        flight: &FlightState,
        waypoints: &[Waypoint],
        limit: Option<Vec2>,
        allowance: &mut Allowance,
    ) -> Self {
        let (size, gap) = (flight.airspace.mesh.size, 1.01 * Leeway::Roomy.gap(flight));
        let run_up = flight.run_up() + flight.wings.stride() + size / 2.0;
        let mut line = Line { points: vec![(0.0, flight.feet)] };
        let (mut crossings, end) = (Vec::<Crossing>::new(), LONGEST * flight.wings.top_speed);
        let mut is_whole = false;
        for waypoint in waypoints.iter().rev().take(MOST_LEGS) {
            let (start, last) = line.points[line.points.len() - 1];
            if start >= end {
                break;
            }
            let room = end - start;
            let next = if last.distance(waypoint.at) <= room {
                waypoint.at
            } else {
                last + (waypoint.at - last).unit() * room
            };
            let cut = limit.filter(|limit| limit.distance_to_path(&[last, next]) <= 4.0 * gap);
            let next = cut.unwrap_or(next);
            let length = last.distance(next);
            for zone in flight.timed_zones(Bounds::between(last, next).grown(gap, gap), allowance) {
                let shares = zone.sweep_crossing(last, next, gap);
                crossings.extend(shares.map(|(enter, leave)| Crossing {
                    zone: zone.id,
                    enter: start + enter * length,
                    leave: start + leave * length,
                }));
            }
            line.points.push((start + length, next));
            is_whole = cut.is_some() || next == waypoints[0].at;
            if is_whole || crossings.len() > MOST_CROSSINGS {
                break;
            }
        }
        crossings.sort_by(|a, b| a.enter.total_cmp(&b.enter));
        let (count, end) = first_group(&crossings, run_up, (line.length(), is_whole));
        crossings.truncate(count);

        let mut marks = Vec::new();
        for &Crossing { zone, enter, leave } in &crossings {
            let moves = flight.airspace.zone(zone).layer.motion.is_some();
            let parts =
                if moves { ((leave - enter) / (PITCH.0 * size)).ceil().clamp(1.0, PITCH.1) } else { 1.0 };
            marks.extend((0..=parts as u32).map(|part| enter + (leave - enter) * f64::from(part) / parts));
        }
        marks.extend(crossings.first().map(|first| first.enter - run_up));
        let span = end - crossings.first().map_or(0.0, |first| first.enter);
        let corners = line.points.iter().map(|&(distance, _)| distance);
        let mut distances = merged(marks, (size / 2.0).max(2.0 * gap).max(span / MOST_MARKS));
        distances.extend(corners);
        distances.retain(|&distance| 0.0 < distance && distance < end);
        distances.sort_by(f64::total_cmp);
        distances.dedup();
        distances.insert(0, 0.0);
        distances.push(end);
        let mut stops = Vec::from_iter(distances.iter().map(|&distance| line.place_at(distance)));
        let is_goal = stops[stops.len() - 1].distance(waypoints[0].at) <= gap;
        for index in 0..stops.len() - usize::from(is_goal) {
            let moved = stops::off_the_walls(flight, stops[index], allowance);
            let neighbours = &stops[index.saturating_sub(1)..stops.len().min(index + 2)];
            if moved != stops[index]
                && neighbours.iter().all(|&it| flight.airspace.is_free(moved, it, flight.state))
            {
                stops[index] = moved;
            }
        }
        // A body may have to back off from a leg for a run-up, or fly on past its end in order to brake.
        let stop_at = |distance: f64| stops[distances.partition_point(|&it| it < distance.min(end))];
        let is_crossed =
            |leg: &&[(f64, Vec2)]| crossings.iter().any(|it| it.enter < leg[1].0 && it.leave > leg[0].0);
        let legs = line
            .points
            .windows(2)
            .filter(is_crossed)
            .take(MOST_RUN_UPS)
            .map(|leg| [leg[0].0, leg[1].0].map(stop_at));
        let run_ups =
            legs.flat_map(|[a, b]| [(a, b), (b, a)]).map(|(end, other)| end + (end - other).unit() * run_up);
        let run_ups = Vec::from_iter(run_ups.filter(|&it| flight.airspace.mesh.region_at(it).is_some()));
        stops.extend(run_ups);
        Self { stops, distances, crossings, surveyed: 0 }
    }

    /// How far along the path the stop at `index` is, in px.
    pub fn distance_to(&self, index: usize) -> f64 {
        self.distances[index]
    }

    /// The index of the stop at which it ends.
    pub fn end(&self) -> usize {
        self.distances.len() - 1
    }

    pub fn length(&self) -> f64 {
        self.distances[self.end()]
    }

    pub fn is_surveyed(&self) -> bool {
        self.surveyed == self.crossings.len()
    }

    /// Adds the stops beside one more sweep.
    pub fn survey(&mut self, flight: &FlightState, allowance: &mut Allowance) {
        let Crossing { zone, enter, leave } = self.crossings[self.surveyed];
        self.surveyed += 1;
        let stop_at =
            |distance| self.stops[self.distances.partition_point(|&it| it < distance).min(self.end())];
        let (crossed, limit) = ([enter, leave].map(stop_at), self.end() + MOST_ASIDE);
        if self.stops.len() >= limit {
            return;
        }
        let gap = Leeway::Roomy.gap(flight);
        for place in stops::beside(flight, flight.airspace.zone(zone), crossed, allowance) {
            allowance.take(1);
            if self.stops.len() < limit
                && self.stops.iter().all(|&it| (it - place).dot(it - place) > gap * gap)
            {
                self.stops.push(place);
            }
        }
    }

    /// The longest that it is worth waiting at one place, in ticks. After that, all is as it was.
    pub fn longest_wait(&self, flight: &FlightState) -> f64 {
        let periods =
            || self.crossings.iter().map(|it| flight.world.parts.period(flight.airspace.zone(it.zone).layer));
        periods().fold(1, common_period).min(periods().max().unwrap_or(1).saturating_mul(MOST_PERIODS)) as f64
    }

    /// The zones that kept a body from getting further along the path than the stop at `index`, or with none its start.
    pub fn zones_after(&self, index: Option<usize>) -> Vec<ZoneId> {
        let from = index.map_or(0.0, |index| self.distances[index]);
        let to = self.distances[index.map_or(0, |index| index + 1).min(self.end())];
        self.crossings.iter().filter(|it| it.enter < to && it.leave > from).map(|it| it.zone).collect()
    }
}

/// How many of `crossings` follow each other too closely for a body to stop and start again between them, and how far
/// along a path of `length` px it can stop after those. Unless the path `is_whole`, more may follow its end.
fn first_group(crossings: &[Crossing], run_up: f64, (length, is_whole): (f64, bool)) -> (usize, f64) {
    let (mut reach, mut last_gap) = (0.0_f64, None);
    for (index, crossing) in crossings.iter().enumerate() {
        if index > 0 && crossing.enter > reach + 2.0 * run_up {
            return (index, reach + run_up);
        } else if index > 0 && crossing.enter > reach {
            last_gap = Some((index, reach.midpoint(crossing.enter)));
        }
        if index == MOST_CROSSINGS {
            return last_gap.unwrap_or((index, crossing.enter));
        }
        reach = reach.max(crossing.leave);
    }
    if let Some(gap) = last_gap.filter(|_| !is_whole && reach + run_up > length) {
        return gap;
    }
    (
        crossings.len(),
        if crossings.is_empty() { length.min(4.0 * run_up) } else { length.min(reach + run_up) },
    )
}

/// `marks` in order, with the middle of each run that is less than `width` wide in its place.
fn merged(mut marks: Vec<f64>, width: f64) -> Vec<f64> {
    marks.sort_by(f64::total_cmp);
    let (mut middles, mut rest) = (Vec::new(), &marks[..]);
    while let [first, ..] = *rest {
        let (run, after) = rest.split_at(rest.partition_point(|&mark| mark <= first + width));
        middles.push(first.midpoint(run[run.len() - 1]));
        rest = after;
    }
    middles
}

/// Points joined by straight lines, each with its distance along them.
struct Line {
    points: Vec<(f64, Vec2)>,
}

impl Line {
    fn length(&self) -> f64 {
        self.points[self.points.len() - 1].0
    }

    fn place_at(&self, distance: f64) -> Vec2 {
        let after = self.points.partition_point(|&(own, _)| own <= distance).max(1);
        let (start, from) = self.points[after - 1];
        self.points.get(after).map_or(from, |&(_, to)| from + (to - from).unit() * (distance - start))
    }
}
