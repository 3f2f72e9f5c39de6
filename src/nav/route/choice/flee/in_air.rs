//! The search for the best place to fly to.

use std::task::{Poll, ready};

use serde::{Deserialize, Serialize};

use crate::nav::graph::Airspace;
use crate::nav::route::choice::scene::{Hover, Scene, compass};
use crate::nav::route::flight::{Air, Allowance, FlightSearch};
use crate::nav::route::standing::Hovering;
use crate::sim::Vec2;

/// On its way a flyer keeps this share of its distance from the threats, or this many times its size if that is less.
const BERTH: (f64, f64) = (0.75, 4.0);
/// A threat may cut it off, so it keeps this share too, unless that would leave it cornered.
const WIDE_BERTH: f64 = 0.6;
/// It looks at places that are these many times as far off as it has yet to go.
const REACHES: [f64; 4] = [0.3, 1.0, 1.6, 2.5];
/// It goes no more than this many times its height above the level.
const HEADROOM: f64 = 8.0;
/// It searches for paths to no more of them than this.
const MOST_SEARCHES: usize = 8;
/// It is in a hurry, so it gives up a search after this many steps. Such a way is a long one.
const PATIENCE: usize = 3 * Allowance::STEPS;

/// The search among some places all round the body, for the one that is far enough and that the threats take longest to
/// fly to. It goes by the threats as they were when it began.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Escape {
    from: Vec2,
    threats: Vec<Vec2>,
    /// How far from the threats is far enough, in px.
    far: f64,
    /// The last choice counts for this many px more, until the body is there.
    margin: f64,
    last: Option<Vec2>,
    /// The points that are still to be made places of. The next comes last.
    points: Vec<Vec2>,
    /// The places that have been made of the rest, until those are ranked.
    spots: Vec<Vec2>,
    /// The places to try, each with the berth that the way there has to keep, in px. The next comes last.
    trials: Vec<(Vec2, f64)>,
    /// The search for the next of those.
    search: Option<Way>,
    /// The best place so far, with its berth.
    best: Option<(Vec2, f64)>,
    /// The merit that a place has to beat.
    to_beat: (bool, f64),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Way {
    Own(FlightSearch),
    /// From the place back to the nearest threat. The body's own way counts for `own` px.
    Theirs {
        search: FlightSearch,
        own: f64,
    },
}

impl Escape {
    pub fn new(
        scene: &Scene,
        airspace: &Airspace,
        (distance, margin): (f64, f64),
        body: Hovering,
        last: Option<Hover>,
    ) -> Self {
        let air = Air { world: scene.graph.world(), airspace, state: scene.state };
        let from = airspace.nearest(body.feet, air.state).unwrap_or(body.feet);
        let (gap, last) = (scene.clearance(from), last.map(|last| last.at));
        let mut points = Vec::from_iter(all_round(air, from, distance + margin - gap).chain(last));
        points.reverse();
        Self {
            from,
            threats: scene.points.to_vec(),
            far: distance + margin.max(body.tolerance),
            margin,
            last,
            points,
            spots: Vec::new(),
            trials: Vec::new(),
            search: None,
            best: None,
            to_beat: (false, gap + air.world.profile().width),
        }
    }

    /// Finds where the body could hover near each of its points, and then lists the trials.
    fn survey(&mut self, air: Air, allowance: &mut Allowance) -> Poll<()> {
        while let Some(&point) = self.points.last() {
            if allowance.is_spent() {
                return Poll::Pending;
            }
            self.points.pop();
            let spot = air.nearest(point, air.airspace.mesh.region_at(self.from), allowance);
            let is_good = |&spot: &Vec2| {
                kept_inside(air, self.from, spot) == spot && air.airspace.is_safe(spot, 0.0, air.state)
            };
            self.spots.extend(spot.filter(is_good));
        }
        if self.spots.is_empty() {
            return Poll::Ready(());
        }
        allowance.take(self.spots.len() * (1 + self.threats.len() / 4));
        let (from, gap, spots) = (self.from, self.clearance(self.from), std::mem::take(&mut self.spots));
        let hope = |spot: Vec2| self.merit(spot, self.clearance(spot), spot.distance(from));
        let mut spots = Vec::from_iter(spots.into_iter().map(|spot| (hope(spot), spot)));
        spots.sort_by(|(a, _), (b, _)| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
        spots.dedup();
        let narrow = (BERTH.0 * gap).min(BERTH.1 * air.airspace.mesh.size);
        let wide = Some(WIDE_BERTH * gap).filter(|&wide| wide > narrow);
        for berth in wide.into_iter().chain([narrow]) {
            let clear = spots.iter().filter(|&&(_, spot)| keeps_off(&self.threats, &[from, spot], berth));
            self.trials.extend(clear.take(MOST_SEARCHES).map(|&(_, spot)| (spot, berth)));
        }
        self.trials.reverse();
        Poll::Ready(())
    }

    /// Its answer is none if no place is better than where the body is.
    pub fn resume(&mut self, scene: &mut Scene, airspace: &Airspace) -> Poll<Option<Vec2>> {
        let air = Air { world: scene.graph.world(), airspace, state: scene.state };
        ready!(self.survey(air, &mut scene.planner.allowance));
        while let Some(&(spot, berth)) = self.trials.last()
            && self.best.is_none_or(|(_, kept)| kept == berth)
        {
            let merit = ready!(self.judge(air, (spot, berth), &mut scene.planner.allowance));
            if let Some(merit) = merit.filter(|&merit| merit > self.to_beat) {
                (self.best, self.to_beat) = (Some((spot, berth)), merit);
            }
            self.trials.pop();
            self.search = None;
        }
        Poll::Ready(self.best.map(|(spot, _)| spot))
    }

    /// The merit of `spot`, if there is a way to it that keeps `berth` px from the threats.
    fn judge(
        &mut self,
        air: Air,
        (spot, berth): (Vec2, f64),
        allowance: &mut Allowance,
    ) -> Poll<Option<(bool, f64)>> {
        let (Air { airspace, .. }, from, stride) = (air, self.from, air.world.wings().stride());
        let (own, theirs) = match self
            .search
            .get_or_insert_with(|| Way::Own(FlightSearch::new(air, from, spot)))
        {
            Way::Own(search) if search.steps() > PATIENCE => return Poll::Ready(None),
            Way::Own(search) => {
                let path = ready!(search.resume(air, allowance));
                let corners = Vec::from_iter(path.waypoints.iter().map(|corner| corner.at).chain([from]));
                let extent = airspace.mesh.extent.including(from);
                let is_good = corners.iter().all(|corner| (extent.min.x..=extent.max.x).contains(&corner.x))
                    && keeps_off(&self.threats, &corners, berth);
                let Some(own) = path.cost.filter(|_| is_good).map(|ticks| ticks * stride) else {
                    return Poll::Ready(None);
                };
                let threats = self.threats.iter().filter_map(|&threat| air.nearest(threat, None, allowance));
                let region = airspace.mesh.region_at(spot);
                let threats = threats.filter(|&threat| airspace.mesh.region_at(threat) == region);
                if let Some(search) = FlightSearch::to_any(spot, threats.collect()) {
                    self.search = Some(Way::Theirs { search, own });
                    return self.judge(air, (spot, berth), allowance);
                }
                (own, None)
            }
            Way::Theirs { search, own } if search.steps() > PATIENCE => (*own, Some(search.least_cost())),
            Way::Theirs { search, own } => {
                (*own, ready!(search.resume(air, allowance)).cost.map(|ticks| ticks * stride))
            }
        };
        Poll::Ready(Some(self.merit(spot, theirs.unwrap_or(self.clearance(spot)), own)))
    }

    /// Whether `spot` is far enough, and what it counts for if the threats' way there and its own are so many px long.
    fn merit(&self, spot: Vec2, theirs: f64, own: f64) -> (bool, f64) {
        let is_far = self.clearance(spot) >= self.far;
        let steadiness =
            if self.last == Some(spot) { self.margin.min(spot.distance(self.from)) } else { 0.0 };
        (is_far, theirs + steadiness - if is_far { own } else { 0.0 })
    }

    fn clearance(&self, spot: Vec2) -> f64 {
        self.threats.iter().map(|threat| threat.distance(spot)).fold(f64::INFINITY, f64::min)
    }
}

fn keeps_off(threats: &[Vec2], path: &[Vec2], berth: f64) -> bool {
    threats.iter().all(|threat| threat.distance_to_path(path) >= berth)
}

/// Points all round `from`, for a body that has `to_go` px to go.
fn all_round(air: Air, from: Vec2, to_go: f64) -> impl Iterator<Item = Vec2> {
    let to_go =
        to_go.min(air.airspace.mesh.extent.including(from).size().length()).max(air.world.profile().width);
    let round =
        REACHES.into_iter().flat_map(move |reach| compass().map(move |way| from + way * (reach * to_go)));
    round.map(move |point| kept_inside(air, from, point))
}

/// A body at `from` keeps to the level, and does not fly off into the open sky, round a wall or under the floor.
fn kept_inside(air: Air, from: Vec2, spot: Vec2) -> Vec2 {
    let (extent, profile) = (air.airspace.mesh.extent, air.world.profile());
    let sky = (extent.min.y - HEADROOM * profile.height).min(from.y);
    let walls = extent.grown(-profile.width, -profile.height).including(from);
    Vec2::new(spot.x.max(walls.min.x).min(walls.max.x), spot.y.min(walls.max.y).max(sky))
}
