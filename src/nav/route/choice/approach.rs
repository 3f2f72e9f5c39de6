//! Of some places all round a goal's points, the one in the band that a flyer gets to soonest.

use std::task::{Poll, ready};

use serde::{Deserialize, Serialize};

use super::scene::{Hover, Scene, compass};
use crate::nav::graph::Airspace;
use crate::nav::route::flight::{Air, FlightSearch};
use crate::nav::route::goal::Band;
use crate::nav::route::standing::Hovering;
use crate::sim::Vec2;

/// A flyer compares the ways to no more places than this.
const MOST_PLACES: usize = 6;
/// What it counts for to judge a place, in steps for each point: if it need not be in sight, and if it must.
const JUDGING: [usize; 2] = [8, 24];

/// The search for that place. It goes by the points as they were when it began.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Approach {
    from: Vec2,
    points: Vec<Vec2>,
    band: Band,
    /// How far into the band it goes, in px.
    depth: f64,
    /// Whether `band` is the goal's own, and not what is left of that without a line of sight.
    is_met: bool,
    /// The places that are still to be judged. The nearest comes last.
    spots: Vec<Vec2>,
    fitting: Vec<Vec2>,
    search: Option<FlightSearch>,
}

impl Approach {
    pub fn new(scene: &Scene, airspace: &Airspace, (band, depth): (Band, f64), body: Hovering) -> Self {
        let from = airspace.nearest(body.feet, scene.state).unwrap_or(body.feet);
        Self::round(scene.points.to_vec(), from, band, depth)
    }

    fn round(points: Vec<Vec2>, from: Vec2, band: Band, depth: f64) -> Self {
        let [near, far] = [if band.min > 0.0 { band.min + depth } else { 0.0 }, band.max - depth];
        let round = |&point: &Vec2| {
            let direct = point + (from - point).unit() * from.distance(point).clamp(near, far);
            let rings = [far, (near + far) / 2.0, near]
                .into_iter()
                .flat_map(move |radius| compass().map(move |way| point + way * radius));
            [direct].into_iter().chain(rings)
        };
        let mut spots = Vec::from_iter(points.iter().flat_map(round));
        spots.sort_by_cached_key(|spot| spot.distance(from).to_bits());
        spots.dedup();
        spots.reverse();
        Self { from, points, band, depth, is_met: true, spots, fitting: Vec::new(), search: None }
    }

    pub fn resume(&mut self, scene: &mut Scene, airspace: &Airspace, body: Hovering) -> Poll<Hover> {
        let air = Air { world: scene.graph.world(), airspace, state: scene.state };
        let allowance = &mut scene.planner.allowance;
        while self.search.is_none() && self.fitting.len() < MOST_PLACES && !self.spots.is_empty() {
            if allowance.is_spent() {
                return Poll::Pending;
            }
            allowance.take(JUDGING[usize::from(self.band.needs_sight)] * self.points.len());
            let spot = self.spots.pop().and_then(|spot| air.nearest(spot, None, allowance));
            self.fitting.extend(spot.filter(|&spot| self.fits(air, spot, body)));
        }
        if self.search.is_none() {
            self.search = FlightSearch::to_any(self.from, self.fitting.clone());
        }
        if let Some(search) = &mut self.search
            && ready!(search.resume(air, allowance)).cost.is_some()
            && let Some(at) = search.goal()
        {
            return Poll::Ready(Hover { at, is_met: self.is_met });
        }
        if self.band.needs_sight && self.band.min > 0.0 {
            let (points, blind) =
                (std::mem::take(&mut self.points), Band { needs_sight: false, ..self.band });
            *self = Self { is_met: false, ..Self::round(points, self.from, blind, self.depth) };
            return self.resume(scene, airspace, body);
        }
        let nearest =
            self.points.iter().min_by(|a, b| a.distance(self.from).total_cmp(&b.distance(self.from)));
        Poll::Ready(Hover {
            at: nearest.copied().filter(|_| self.band.min == 0.0).unwrap_or(body.stop),
            is_met: false,
        })
    }

    fn fits(&self, Air { world, airspace, state }: Air, spot: Vec2, body: Hovering) -> bool {
        let leeway =
            if self.band.max <= body.tolerance { airspace.mesh.size } else { body.tolerance - self.depth };
        self.band.widened(leeway).holds(world, spot, &self.points, state)
            && self.band.has_room(world, (spot, body.tolerance), &self.points, state)
            && airspace.is_safe(spot, 0.0, state)
            && airspace.mesh.region_at(spot) == airspace.mesh.region_at(self.from)
    }
}
