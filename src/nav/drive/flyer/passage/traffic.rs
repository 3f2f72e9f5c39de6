//! When a glide can be made, and for how long a body can stay at a place.

use std::ops::Range;

use super::glide::Glide;
use crate::nav::drive::flyer::steering::FlightState;
use crate::nav::graph::{SLACK, Zone, ZoneKind};
use crate::nav::route::Allowance;
use crate::sim::{Bounds, Vec2};

/// A glide is held against a mover in pieces of this many ticks, or longer ones if there would be more than so many.
const PIECES: (f64, f64) = (4.0, 32.0);

/// Tells when the things that go by the clock are in the way. Its ticks are those of a schedule.
#[derive(Clone, Copy)]
pub(super) struct Traffic<'a> {
    pub flight: FlightState<'a>,
    /// The tick that it is now.
    pub now: f64,
    /// How far the body keeps from them, in px.
    pub gap: f64,
    /// How early or late the body may be, in ticks.
    pub slack: f64,
    /// Whether it keeps no gap from solids.
    pub may_touch: bool,
}

impl Traffic<'_> {
    pub fn touching(self, may_touch: bool) -> Self {
        Self { may_touch, ..self }
    }

    fn gap_from(&self, zone: &Zone) -> f64 {
        if self.may_touch && zone.kind == ZoneKind::Solid { -SLACK } else { self.gap }
    }

    /// For how many ticks `glide` has to be put off at the least; none if nothing is in its way.
    pub fn delay(&self, glide: &Glide, allowance: &mut Allowance) -> Option<f64> {
        let (way, length) = (glide.to - glide.from, glide.from.distance(glide.to));
        let mut delay: Option<f64> = None;
        for zone in self
            .flight
            .timed_zones(Bounds::between(glide.from, glide.to).grown(self.gap, self.gap), allowance)
        {
            let Some((enter, leave)) = zone.sweep_crossing(glide.from, glide.to, self.gap_from(zone)) else {
                continue;
            };
            let shares = match zone.layer.motion {
                Some(_) => Some((enter, leave)),
                None => zone.near_crossing(glide.from, glide.to, self.gap_from(zone)),
            };
            let Some((enter, leave)) = shares else { continue };
            let [first, last] = [enter, leave].map(|share| glide.departs + glide.ticks_for(share * length));
            let pieces =
                zone.layer.motion.map_or(1.0, |_| ((last - first) / PIECES.0).ceil().clamp(1.0, PIECES.1));
            let mut start = (first, glide.from + way * enter);
            for piece in 1..=pieces as u32 {
                let tick = first + (last - first) * f64::from(piece) / pieces;
                let end = (tick, glide.place_at(tick));
                if let Some(meeting) = self.meeting(zone, [start.1, end.1], start.0..end.0, allowance) {
                    delay = Some((meeting.end - start.0).max(delay.unwrap_or(1.0)));
                    break;
                }
                start = end;
            }
            if delay.is_some() && zone.layer.motion.is_some() {
                break;
            }
        }
        delay
    }

    /// The first ticks, from `tick` on, at which a body must not be at `place`; none if it may stay for good.
    pub fn next_threat(&self, place: Vec2, tick: f64, allowance: &mut Allowance) -> Option<Range<f64>> {
        let zones = self.flight.timed_zones(Bounds::at(place).grown(self.gap, self.gap), allowance);
        let mut first: Option<Range<f64>> = None;
        for zone in zones {
            let until = first.as_ref().map_or(f64::from(u32::MAX), |first| first.start.max(tick));
            let meeting = self.meeting(zone, [place; 2], tick..until, allowance);
            first = first.into_iter().chain(meeting).min_by(|a, b| a.start.total_cmp(&b.start));
        }
        first
    }

    /// The first ticks at which the body must not be between `ends`, if they overlap `ticks`.
    fn meeting(
        &self,
        zone: &Zone,
        ends: [Vec2; 2],
        ticks: Range<f64>,
        allowance: &mut Allowance,
    ) -> Option<Range<f64>> {
        let FlightState { world, state, clock, .. } = self.flight;
        let origin = clock as f64 - self.now;
        let clocks =
            (origin + ticks.start - self.slack) as u64..(origin + ticks.end + self.slack).ceil() as u64 + 1;
        let forecast = zone.next_meeting((world, state), ends, self.gap_from(zone), clocks);
        allowance.take(forecast.turns);
        forecast
            .meeting
            .map(|it| it.start as f64 - origin - self.slack - 1.0..it.end as f64 - origin + self.slack)
    }
}
