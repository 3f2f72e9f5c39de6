//! What a game may ask about places and sight.

use super::oracle::{Seeded, sees, standing_places, times_from};
use super::pack::{at, by_air, on_foot};
use crate::nav::{Goal, Planner};
use crate::sim::scenes::{rect, solid, typed};
use crate::sim::{Kind, LevelState, Vec2};

#[test]
fn the_places_within_a_time_are_those_that_brute_force_finds() {
    for seed in 0..5 {
        let mut level = Seeded::new(seed);
        let (from, seconds, state) = (level.place(), level.rng.between(1.0, 4.0), LevelState::default());
        let (graph, mut planner) = (&level.graph, Planner::new());
        let (found, ticks) =
            (planner.places_within(graph, from.position, seconds, &state), times_from(graph, from));
        for reached in &found {
            let places = graph
                .terrain
                .places_by(reached.position)
                .filter(|place| place.position.distance(reached.position) < 0.01);
            let errors = Vec::from_iter(places.map(|place| (ticks(place) / 60.0 - reached.seconds).abs()));
            assert!(
                reached.seconds <= seconds && errors.iter().any(|&error| error < 1e-4),
                "{seed}: {reached:?} {errors:?}"
            );
        }
        let width = graph.profile().width;
        for place in standing_places(graph).into_iter().filter(|&place| ticks(place) < 60.0 * (seconds - 0.2))
        {
            assert!(
                found.iter().any(|reached| (reached.position.x - place.position.x).abs() <= width),
                "{seed}: {place:?}"
            );
        }
        assert!(found.is_sorted_by(|a, b| a.seconds <= b.seconds));
        let [a, b] =
            [1, 1].map(|seed| planner.random_place(graph, from.position, seconds, seed, &state).unwrap());
        assert!(a == b && found.contains(&a));
        assert!(planner.places_within(graph, from.position, f64::NAN, &state).is_empty());
    }
}

#[test]
fn a_flyers_places_take_about_as_long_as_its_routes_there() {
    let graph = by_air(vec![solid(0, 320, 600, 32), solid(300, 100, 10, 220), solid(0, 0, 600, 8)]);
    let (mut planner, from) = (Planner::new(), Vec2::new(270.0, 300.0));
    let found = planner.places_within(&graph, from, 4.0, &LevelState::default());
    assert!(found.iter().any(|reached| reached.position.x > 320.0));
    for reached in found.iter().step_by(7) {
        let seconds = planner.route(&graph, from, reached.position).unwrap().cost / 60.0;
        assert!(
            (seconds - 1e-6..=1.05 * seconds + 0.25).contains(&reached.seconds),
            "{reached:?} against {seconds}"
        );
    }
}

#[test]
fn sight_agrees_with_the_outlines_of_seeded_levels() {
    let mut counts = [0; 2];
    for seed in 0..6 {
        let mut level = Seeded::new(seed);
        let rise = Vec2::new(0.0, 3.0 * level.graph.world().down());
        for _ in 0..150 {
            let ends = [(); 2].map(|()| level.place().position - rise);
            let Some(expected) = sees(&level.shapes, ends) else { continue };
            assert_eq!(
                level.graph.world().is_in_sight(ends[0], ends[1], &LevelState::default()),
                expected,
                "{seed}: {ends:?}"
            );
            counts[usize::from(expected)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn sight_runs_along_a_floor_and_past_a_platform_but_not_through_a_joint_or_a_mover() {
    let mut shapes = typed(
        "Rect(x: 500, y: 200, w: 20, h: 100, motion: (keys: [(0, (0, 0)), (60, (0, -200)), (120, (0, 0))]))",
    );
    shapes.extend([
        solid(0, 320, 600, 32),
        solid(300, 200, 16, 16),
        solid(300, 216, 16, 16),
        rect(0, 260, 99, 4, Kind::OneWay),
    ]);
    let (graph, mut state) = (on_foot(shapes), LevelState::default());
    let sees =
        |from: (f64, f64), to: (f64, f64), state: &LevelState| graph.world().is_in_sight(from, to, state);
    assert!(sees((10.0, 320.0), (590.0, 320.0), &state) && sees((50.0, 320.0), (50.0, 100.0), &state));
    assert!(!sees((200.0, 216.0), (400.0, 216.0), &state) && !sees((450.0, 250.0), (590.0, 250.0), &state));
    state.set_clock(60);
    assert!(sees((450.0, 250.0), (590.0, 250.0), &state) && !sees((f64::NAN, 0.0), (0.0, 0.0), &state));
}

#[test]
fn the_lines_that_show_a_goal_run_through_the_places_that_satisfy_it() {
    let graph = on_foot(vec![solid(0, 320, 600, 32)]);
    let columns = |goal: Goal| {
        let lines = Planner::new().places_for(&graph, &goal, at(10.0), &LevelState::default());
        Vec::from_iter(lines.iter().flatten().map(|point| point.x.round()))
    };
    assert_eq!(columns(Goal::reach([at(300.0)], 50.0..=100.0)), [200.0, 250.0, 350.0, 400.0]);
    assert_eq!(columns(Goal::flee([at(100.0)], 200.0)), [300.0, 600.0]);
    assert_eq!(columns(Goal::wander(at(300.0), 40.0)), [260.0, 340.0]);
    assert_eq!(columns(Goal::patrol([at(20.0), at(70.0)])), [20.0, 70.0]);
}
