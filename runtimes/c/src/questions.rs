//! Questions about routes, places and lines of sight.

use hopgraph::Reached;

use crate::arguments::{HgPoint, amount, copy_list, point};
use crate::status::{Failure, Status, given, guarded};
use crate::{HgGraph, Out};

#[repr(C)]
pub struct HgReached {
    position: [f64; 2],
    seconds: f64,
}

impl From<Reached> for HgReached {
    fn from(place: Reached) -> Self {
        Self { position: [place.position.x, place.position.y], seconds: place.seconds }
    }
}

fn or_no_route<T>(answer: Option<T>, cause: &str) -> Result<T, Failure> {
    answer.ok_or_else(|| Failure(Status::NoRoute, cause.into()))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_graph_route(
    graph: Option<&mut HgGraph>,
    from_x: f64,
    from_y: f64,
    to_x: f64,
    to_y: f64,
    seconds: Out<f64>,
    edges: *mut u32,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guarded(|| {
        let (HgGraph { graph, planner, level }, seconds) =
            (given(graph, "graph")?, given(seconds, "seconds")?);
        let (from, to) = (point(from_x, from_y, "the start")?, point(to_x, to_y, "the end")?);
        let route = or_no_route(planner.route_in(graph, from, to, level), "no route joins those places")?;
        seconds.write(route.cost / f64::from(graph.world().tick_rate()));
        unsafe { copy_list(route.edges.iter().map(|edge| edge.0), "edges", edges, capacity, count) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_graph_places_within(
    graph: Option<&mut HgGraph>,
    x: f64,
    y: f64,
    seconds: f64,
    places: *mut HgReached,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guarded(|| {
        let HgGraph { graph, planner, level } = given(graph, "graph")?;
        let (from, seconds) = (point(x, y, "the start")?, amount(seconds, "the time", "seconds")?);
        let found = planner.places_within(graph, from, seconds, level);
        unsafe { copy_list(found.into_iter().map(HgReached::from), "places", places, capacity, count) }
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_graph_random_place(
    graph: Option<&mut HgGraph>,
    x: f64,
    y: f64,
    seconds: f64,
    seed: u64,
    place: Out<HgReached>,
) -> Status {
    guarded(|| {
        let (HgGraph { graph, planner, level }, place) = (given(graph, "graph")?, given(place, "place")?);
        let (from, seconds) = (point(x, y, "the start")?, amount(seconds, "the time", "seconds")?);
        let found = planner.random_place(graph, from, seconds, seed, level);
        place.write(or_no_route(found, "no place can be reached in that time")?.into());
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_graph_nearest_place(
    graph: Option<&HgGraph>,
    x: f64,
    y: f64,
    place: Out<HgPoint>,
) -> Status {
    guarded(|| {
        let (HgGraph { graph, level, .. }, place) = (given(graph, "graph")?, given(place, "place")?);
        let found = graph.nearest_spot(point(x, y, "the point")?, level);
        place.write(or_no_route(found, "the level has no place where this body could rest")?.into());
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_graph_is_in_sight(
    graph: Option<&HgGraph>,
    from_x: f64,
    from_y: f64,
    to_x: f64,
    to_y: f64,
    in_sight: Out<i32>,
) -> Status {
    guarded(|| {
        let HgGraph { graph, level, .. } = given(graph, "graph")?;
        let (from, to) = (point(from_x, from_y, "the start")?, point(to_x, to_y, "the end")?);
        given(in_sight, "in_sight")?.write(graph.world().is_in_sight(from, to, level).into());
        Ok(())
    })
}
