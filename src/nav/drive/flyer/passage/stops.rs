//! Places off its path at which a flyer might wait, turn, or slip past something that moves.

use super::glide::Leeway;
use crate::nav::drive::flyer::steering::FlightState;
use crate::nav::graph::Zone;
use crate::nav::route::Allowance;
use crate::sim::{Bounds, Vec2};

/// Walls are looked at up to this many times the body's size from where the path crosses a sweep.
const REACH: f64 = 6.0;
/// No more of their cells and corners are looked at than this.
const MOST_CELLS: usize = 48;
const MOST_CORNERS: usize = 6;
/// A stop is this many of a schedule's gaps from what it is beside.
const BERTH: f64 = 1.5;

/// The places round `zone`, whose sweep the path crosses between two points.
pub(super) fn beside(
    flight: &FlightState,
    zone: &Zone,
    [enter, leave]: [Vec2; 2],
    allowance: &mut Allowance,
) -> Vec<Vec2> {
    let FlightState { world, airspace, state, clock, .. } = *flight;
    let (mesh, berth) = (&airspace.mesh, BERTH * Leeway::Roomy.gap(flight));
    let (sweep, middle) = (zone.swept.grown(berth, berth), (enter + leave) * 0.5);
    let is_open = |place: &Vec2| mesh.region_at(*place).is_some();
    if zone.layer.motion.is_none() {
        allowance.take(2);
        return sweep.corners().into_iter().filter(is_open).collect();
    }
    let ways_out = |from: Vec2| {
        let Bounds { min, max } = sweep;
        let outside = [(min.x, from.y), (max.x, from.y), (from.x, min.y), (from.x, max.y)].map(Vec2::from);
        outside.into_iter().filter(move |&it| mesh.sees(from, it))
    };
    // A mover that goes right up to a wall leaves room for longest along that wall.
    let inside = sweep.corners().map(|corner| flight.air().nearest(corner, mesh.region_at(enter), allowance));
    let mut places =
        Vec::from_iter(inside.into_iter().flatten().map(|it| off_the_walls(flight, it, allowance)));
    places.extend(ways_out(middle));
    let now = zone.bounds.shifted(zone.shift(world, state, clock)).grown(2.0 * berth, 2.0 * berth);
    places.extend(now.corners().into_iter().filter(is_open));
    allowance.take(16);

    // At the mouth of a shaft or a nook, a body steps out of the sweep round a corner.
    let near = Bounds::between(enter, leave).grown(REACH * mesh.size, REACH * mesh.size).overlap(sweep);
    let cells = mesh.cells_in(near.including(enter)).take(MOST_CELLS).inspect(|_| allowance.take(2));
    let mut corners = Vec::from_iter(cells.flat_map(|cell| cell.corners.iter().copied()));
    corners.retain(|&index| near.contains(mesh.corners[index as usize].at));
    corners.sort_by_cached_key(|&index| {
        (mesh.corners[index as usize].at.distance_to_path(&[enter, leave]).to_bits(), index)
    });
    corners.dedup();
    for corner in corners.into_iter().take(MOST_CORNERS).map(|index| mesh.corners[index as usize]) {
        allowance.take(6);
        let place = corner.at + corner.out.unit() * (BERTH * berth);
        let way_out = ways_out(place).min_by(|a, b| a.distance(place).total_cmp(&b.distance(place)));
        places.extend([place].into_iter().filter(is_open).chain(way_out));
    }
    places
}

/// `place`, moved a little way from the walls that are near it.
pub(super) fn off_the_walls(flight: &FlightState, place: Vec2, allowance: &mut Allowance) -> Vec2 {
    let (mesh, berth) = (&flight.airspace.mesh, BERTH * Leeway::Roomy.gap(flight));
    allowance.take(5);
    let round = Bounds::at(place).grown(berth, berth).corners();
    let walled = round.into_iter().filter(|&probe| mesh.region_at(probe).is_none());
    let away = walled.fold(Vec2::ZERO, |sum, probe| sum + (place - probe) * (1.0 / berth));
    let moved = place + away.map(|part| part.round().clamp(-1.0, 1.0) * berth);
    if moved != place && mesh.sees(place, moved) { moved } else { place }
}

/// Whether a body that strays a little from the line between `ends` snags on no wall. Near the ends it is slow, and
/// does not stray.
pub(super) fn has_room(flight: &FlightState, [from, to]: [Vec2; 2]) -> bool {
    let (gap, way) = (Leeway::Roomy.gap(flight), (to - from).unit());
    let (ends, aside) =
        ([from + way * (2.0 * gap), to - way * (2.0 * gap)], Vec2::new(way.y, -way.x) * (0.75 * gap));
    from.distance(to) <= 4.0 * gap
        || [aside, aside * -1.0].into_iter().all(|by| flight.airspace.mesh.sees(ends[0] + by, ends[1] + by))
}
