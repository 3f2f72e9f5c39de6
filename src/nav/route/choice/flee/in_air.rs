//! The search for the best place to fly to.

use crate::nav::graph::Airspace;
use crate::nav::route::choice::scene::{Hover, Scene, compass};
use crate::nav::route::flight_path::FlightSearch;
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

/// Of some places all round the body, the one that is far enough and that the threats take longest to fly to.
pub(super) fn refuge(
    scene: &mut Scene,
    airspace: &Airspace,
    (distance, margin): (f64, f64),
    body: Hovering,
    last: Option<Hover>,
) -> Vec2 {
    let (world, state) = (scene.graph.world(), scene.state);
    let from = airspace.nearest(body.feet, state).unwrap_or(body.feet);
    let (gap, wanted) = (scene.clearance(from), distance + margin);
    let extent = airspace.mesh.extent.including(from);
    let to_go = (wanted - gap).min(extent.size().length()).max(world.profile().width);
    let round = REACHES.into_iter().flat_map(|reach| compass().map(move |way| from + way * (reach * to_go)));
    let region = airspace.mesh.region_at(from);
    // It keeps to the level, and does not fly off into the open sky, round a wall or under the floor.
    let sky = (airspace.mesh.extent.min.y - HEADROOM * world.profile().height).min(from.y);
    let walls = airspace.mesh.extent.grown(-world.profile().width, -world.profile().height).including(from);
    let inside =
        |spot: Vec2| Vec2::new(spot.x.max(walls.min.x).min(walls.max.x), spot.y.min(walls.max.y).max(sky));
    let spots = round
        .map(inside)
        .chain(last.map(|last| last.at))
        .filter_map(|spot| airspace.nearest_in(spot, region, state))
        .filter(|&spot| inside(spot) == spot);
    let far = wanted.max(distance + body.tolerance);
    let escape = Escape { from, far, margin, last: last.map(|last| last.at) };
    let hope = |spot: Vec2| escape.merit(scene, spot, scene.clearance(spot), spot.distance(from));
    let mut spots = Vec::from_iter(
        spots.filter(|&spot| airspace.is_safe(spot, 0.0, state)).map(|spot| (hope(spot), spot)),
    );
    spots.sort_by(|(a, _), (b, _)| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
    spots.dedup();
    let size = world.profile().width.max(world.profile().height);
    let spots = Vec::from_iter(spots.into_iter().map(|(_, spot)| spot));
    let narrow = (BERTH.0 * gap).min(BERTH.1 * size);
    let wide = Some(WIDE_BERTH * gap).filter(|&wide| wide > narrow);
    let mut berths = wide.into_iter().chain([narrow]);
    berths.find_map(|berth| escape.best_with(scene, airspace, &spots, berth)).unwrap_or(body.stop)
}

/// What the places are judged by.
struct Escape {
    from: Vec2,
    /// How far from the threats is far enough, in px.
    far: f64,
    /// The last choice counts for this many px more, until the body is there.
    margin: f64,
    last: Option<Vec2>,
}

impl Escape {
    /// Whether `spot` is far enough, and what it counts for if the threats' way there and its own are so many px long.
    fn merit(&self, scene: &Scene, spot: Vec2, theirs: f64, own: f64) -> (bool, f64) {
        let is_far = scene.clearance(spot) >= self.far;
        let steadiness =
            if self.last == Some(spot) { self.margin.min(spot.distance(self.from)) } else { 0.0 };
        (is_far, theirs + steadiness - if is_far { own } else { 0.0 })
    }

    /// The best of `spots` to which the way keeps `berth` px from the threats.
    fn best_with(&self, scene: &mut Scene, airspace: &Airspace, spots: &[Vec2], berth: f64) -> Option<Vec2> {
        let (world, state, points, from) = (scene.graph.world(), scene.state, scene.points, self.from);
        let (search, stride) = (FlightSearch { world, airspace, state }, world.wings().stride());
        let extent = airspace.mesh.extent.including(from);
        let is_clear = |path: &[Vec2]| points.iter().all(|point| point.distance_to_path(path) >= berth);
        let (mut best, mut least) = (None, (false, scene.clearance(from) + world.profile().width));
        for &spot in spots.iter().filter(|&&spot| is_clear(&[from, spot])).take(MOST_SEARCHES) {
            let path = search.path(from, spot);
            let corners = Vec::from_iter(path.waypoints.iter().map(|corner| corner.at).chain([from]));
            scene.planner.spend(path.work);
            let keeps_inside = corners.iter().all(|corner| (extent.min.x..=extent.max.x).contains(&corner.x));
            let Some(own) = path.cost.filter(|_| keeps_inside && is_clear(&corners)) else { continue };
            let theirs =
                points.iter().filter_map(|&point| search.path(airspace.nearest(point, state)?, spot).cost);
            let theirs = theirs.reduce(f64::min).map_or(scene.clearance(spot), |ticks| ticks * stride);
            let found = self.merit(scene, spot, theirs, own * stride);
            if found > least {
                (best, least) = (Some(spot), found);
            }
        }
        best
    }
}
