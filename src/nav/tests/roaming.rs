//! Patrols and wandering.

use std::collections::BTreeSet;

use super::oracle::{Seeded, times_from};
use super::pack::{DRIVERS, Driver, Pack, at, by_air, on_foot};
use super::pilots::gap;
use crate::nav::{FollowerState, Goal};
use crate::sim::Vec2;
use crate::sim::scenes::solid;

/// Where the first of `pack` stops in `ticks`, and for how many ticks each time.
fn stops(pack: &mut Pack, goal: &Goal, ticks: usize) -> Vec<(Vec2, usize)> {
    let moments = Vec::from_iter(
        (0..ticks).map(|_| (pack.tick(goal), pack.state().has_stopped().then(|| pack.feet())).1),
    );
    let mut rests = Vec::from_iter(
        moments.split(Option::is_none).filter_map(|rest| Some(((*rest.last()?)?, rest.len()))),
    );
    rests.pop();
    rests
}

#[test]
fn a_patrol_visits_its_points_in_turn_and_pauses_at_each() {
    let points = [at(40.0), at(340.0), at(120.0)];
    for (graph, driver) in
        [on_foot(gap()), by_air(gap())].iter().flat_map(|it| DRIVERS.map(|driver| (it, driver)))
    {
        let mut pack = Pack::new(graph, driver, [at(80.0)]);
        pack.runners[0].follower.set_pause(0.5);
        pack.runners[0].pilot.set_pause(0.5);
        let stops = stops(&mut pack, &Goal::patrol(points), 2400);
        assert!(stops.len() >= 9, "{stops:?}");
        for (&(feet, ticks), point) in stops.iter().zip(points.iter().cycle()) {
            assert!(feet.distance(*point) <= 4.0 && (30..=33).contains(&ticks), "{driver:?}: {stops:?}");
        }
    }
}

#[test]
fn a_patrol_goes_on_past_a_point_with_no_route() {
    let graph = on_foot(vec![solid(0, 320, 300, 32), solid(900, 320, 100, 32)]);
    for driver in DRIVERS {
        let (mut pack, mut states) = (Pack::new(&graph, driver, [at(80.0)]), Vec::new());
        for _ in 0..1200 {
            pack.tick(&Goal::patrol([at(40.0), at(950.0)]));
            states.extend(pack.state().has_stopped().then(|| pack.state()));
        }
        states.dedup();
        assert_eq!(states[..4], [FollowerState::Arrived, FollowerState::NoRoute].repeat(2));
    }
}

#[test]
fn on_seeded_levels_a_wanderer_stops_within_its_radius_and_can_always_get_back() {
    let mut with_drops = 0;
    for seed in 0..6 {
        let mut level = Seeded::new(seed);
        let (home, graph) = (level.place(), &level.graph);
        let has_way_back = |feet: Vec2| times_from(graph, graph.nearest(feet).unwrap())(home).is_finite();
        let there = times_from(graph, home);
        with_drops += usize::from(
            graph.edges().iter().any(|edge| there(edge.to).is_finite() && !has_way_back(edge.to.position)),
        );
        let mut pack = Pack::new(graph, Driver::Follower, [home.position]);
        let stops = stops(&mut pack, &Goal::wander(home.position, 250.0), 6000);
        assert!(
            stops.iter().all(|&(feet, _)| feet.distance(home.position) <= 250.0 && has_way_back(feet)),
            "{seed}: {stops:?}"
        );
    }
    assert!(with_drops > 0);
}

#[test]
fn a_wanderer_uses_all_its_ground_and_keeps_out_of_a_pit() {
    let shapes = [gap(), vec![solid(380, 480, 200, 32)]].concat();
    for (graph, driver) in
        [on_foot(shapes.clone()), by_air(shapes)].iter().flat_map(|it| DRIVERS.map(|driver| (it, driver)))
    {
        let mut pack = Pack::new(graph, driver, [at(300.0)]);
        let stops = stops(&mut pack, &Goal::wander(at(300.0), 260.0), 9000);
        let is_allowed =
            |feet: Vec2| feet.distance(at(300.0)) <= 260.0 && (graph.profile().flies() || feet.y < 321.0);
        assert!(stops.iter().all(|&(feet, ticks)| is_allowed(feet) && ticks >= 20), "{driver:?}: {stops:?}");
        let quarters = BTreeSet::from_iter(stops.iter().map(|(feet, _)| (feet.x / 100.0) as i32));
        assert!(stops.len() > 30 && quarters.is_superset(&[0, 1, 2, 3].into()), "{driver:?}: {stops:?}");
    }
}
