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
    let (world, state, points) = (scene.graph.world(), scene.state, scene.points);
    let (search, stride) = (FlightSearch { world, airspace, state }, world.wings().stride());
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
    // What the last choice counts for more until the body is there, and what a place counts for if every way is straight, in px.
    let steadiness = |spot: Vec2| {
        if last.is_some_and(|last| last.at == spot) { margin.min(spot.distance(from)) } else { 0.0 }
    };
    let merit = |spot: Vec2, theirs: f64, own: f64| {
        let is_far = scene.clearance(spot) >= wanted.max(distance + body.tolerance);
        (is_far, theirs + steadiness(spot) - if is_far { own } else { 0.0 })
    };
    let hope = |spot: Vec2| merit(spot, scene.clearance(spot), spot.distance(from));
    let mut spots = Vec::from_iter(
        spots.filter(|&spot| airspace.is_safe(spot, 0.0, state)).map(|spot| (hope(spot), spot)),
    );
    spots.sort_by(|(a, _), (b, _)| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
    spots.dedup();
    let size = world.profile().width.max(world.profile().height);
    let mut work = 0;
    let best_with = |berth: f64| {
        let is_clear = |path: &[Vec2]| points.iter().all(|point| point.distance_to_path(path) >= berth);
        let (mut best, mut least) = (None, (false, gap + world.profile().width));
        for &(_, spot) in spots.iter().filter(|&&(_, spot)| is_clear(&[from, spot])).take(MOST_SEARCHES) {
            let path = search.path(from, spot);
            let corners = Vec::from_iter(path.waypoints.iter().map(|corner| corner.at).chain([from]));
            work += path.work;
            let keeps_inside = corners.iter().all(|corner| (extent.min.x..=extent.max.x).contains(&corner.x));
            let Some(own) = path.cost.filter(|_| keeps_inside && is_clear(&corners)) else { continue };
            let theirs =
                points.iter().filter_map(|&point| search.path(airspace.nearest(point, state)?, spot).cost);
            let theirs = theirs.reduce(f64::min).map_or(scene.clearance(spot), |ticks| ticks * stride);
            let found = merit(spot, theirs, own * stride);
            if found > least {
                (best, least) = (Some(spot), found);
            }
        }
        best
    };
    let narrow = (BERTH.0 * gap).min(BERTH.1 * size);
    let best = [narrow.max(WIDE_BERTH * gap), narrow].into_iter().find_map(best_with);
    scene.planner.spend(work);
    best.unwrap_or(body.stop)
}
