//! The goal of getting away.

use super::oracle::{Seeded, standing_places, times_from};
use super::pack::{DRIVERS, Driver, Pack, at, by_air, on_foot};
use super::pilots::{baked, level};
use crate::nav::{FollowerState, Goal, Place, Planner};
use crate::sim::scenes::{flyers, solid, typed};
use crate::sim::{Profile, Vec2};

fn matches_brute_force(seeds: std::ops::Range<u64>) {
    let (mut escapes, mut corners) = (0, 0);
    for seed in seeds {
        let mut level = Seeded::new(seed);
        for case in 0..8 {
            let ([from, threat], distance) =
                ([(); 2].map(|()| level.place()), level.rng.between(100.0, 500.0));
            let (graph, name, gap) =
                (&level.graph, format!("seed {seed}, case {case}"), from.position.distance(threat.position));
            let size = graph.profile().width.max(graph.profile().height);
            if gap >= distance || gap < size {
                continue;
            }
            let (own, theirs, berth) =
                (times_from(graph, from), times_from(graph, threat), (1.5 * size).min(0.75 * gap));
            let lead = (theirs(from) / 2.0).min(120.0);
            // A place is surely open if the quickest route there keeps the lead and the berth all the way.
            let is_open = |place: Place| {
                let Some(route) = Planner::new().route_between(graph, from, place, &Default::default())
                else {
                    return false;
                };
                let edges = Vec::from_iter(route.edges.iter().map(|&id| graph.edge(id).unwrap()));
                let path = [
                    vec![from.position],
                    edges.iter().flat_map(|edge| graph.path(edge)).collect(),
                    vec![place.position],
                ]
                .concat();
                let mut stops = edges.iter().flat_map(|edge| [edge.from, edge.to]).chain([place]);
                threat.position.distance_to_path(&path) >= berth + 4.0
                    && stops.all(|stop| theirs(stop) - own(stop) >= lead)
            };
            let open =
                Vec::from_iter(standing_places(graph).into_iter().step_by(8).filter(|&place| is_open(place)));
            let goal = Goal::flee([threat.position], distance);
            let mut pack = Pack::new(graph, Driver::Follower, [from.position]);
            pack.tick(&goal);
            let (end, _) = pack.runners[0].follower.destination().unwrap();
            let is_far = |place: &Place| place.position.distance(threat.position) >= distance + 3.0;
            let is_trap = |place: &Place| times_from(graph, *place)(from).is_infinite();
            let is_better = theirs(end) >= theirs(from) || end.position.distance(threat.position) >= gap;
            assert!(is_better, "{name}: {end:?} is no refuge");
            if open.iter().any(is_far) {
                assert!(end.position.distance(threat.position) >= distance, "{name}: {end:?}");
                assert_eq!(pack.settle(&goal), FollowerState::Arrived, "{name}");
                assert!(pack.feet().distance(threat.position) >= distance, "{name}: {:?}", pack.feet());
                escapes += 1;
            } else if end.position.distance(threat.position) < distance {
                let latest = open
                    .iter()
                    .filter(|place| !is_trap(place))
                    .map(|&place| theirs(place))
                    .fold(0.0, f64::max);
                assert!(theirs(end) >= latest - 45.0, "{name}: {} against {latest}", theirs(end));
                assert_eq!(pack.settle(&goal), FollowerState::Arrived, "{name}");
                corners += 1;
            }
        }
    }
    assert!(escapes > 1 && corners > 1, "{escapes} and {corners}");
}

#[test]
fn a_refuge_is_far_enough_if_brute_force_finds_one_and_otherwise_as_late_for_the_threat() {
    matches_brute_force(0..4);
}

#[test]
#[ignore = "a long sweep"]
fn the_same_holds_on_many_levels() {
    matches_brute_force(4..12);
}

#[test]
fn a_coward_stops_once_it_is_far_enough_and_backs_into_a_corner_sooner_than_pass_the_threat() {
    let graph = on_foot(vec![solid(0, 320, 1000, 32), solid(-20, 0, 20, 352)]);
    for driver in DRIVERS {
        let mut pack = Pack::new(&graph, driver, [at(450.0)]);
        assert_eq!(pack.settle(&Goal::flee([at(400.0)], 200.0)), FollowerState::Arrived);
        assert!((600.0..660.0).contains(&pack.feet().x), "{driver:?}: {:?}", pack.feet());

        let mut pack = Pack::new(&graph, driver, [at(80.0)]);
        let state = pack.watch(&Goal::flee([at(120.0)], 300.0), |pack| assert!(pack.feet().x <= 80.0));
        assert!(state == FollowerState::Arrived && pack.feet().x < 10.0, "{driver:?}: {:?}", pack.feet());
    }
}

#[test]
fn it_runs_from_a_threat_that_follows_without_ever_turning_back() {
    let shapes = (0..6).map(|k| solid(250 * k, 320, 200, 32)).collect();
    let graph = on_foot(shapes);
    for driver in DRIVERS {
        let (mut pack, mut furthest) = (Pack::new(&graph, driver, [at(120.0)]), 0.0_f64);
        for tick in 0..700 {
            let threat = at(20.0 + 1.5 * f64::from(tick));
            pack.tick(&Goal::flee([threat], 150.0));
            furthest = furthest.max(pack.feet().x);
            assert!(
                pack.feet().x - threat.x > 60.0 && pack.feet().x > furthest - 30.0,
                "{driver:?} {tick}: {:?}",
                pack.feet()
            );
        }
    }
}

#[test]
fn of_two_ways_it_takes_the_one_with_a_way_out() {
    // The threat is on a ledge overhead. To the left, and nearer, is a pit that cannot be left.
    let shapes = vec![
        solid(0, 320, 900, 32),
        solid(-120, 520, 120, 32),
        solid(0, 352, 20, 200),
        solid(-140, 200, 20, 352),
        solid(60, 220, 40, 8),
    ];
    let graph = on_foot(shapes);
    for driver in DRIVERS {
        let mut pack = Pack::new(&graph, driver, [at(80.0)]);
        assert_eq!(pack.settle(&Goal::flee([(80.0, 220.0)], 250.0)), FollowerState::Arrived);
        assert!(pack.feet().x > 300.0, "{driver:?}: {:?}", pack.feet());
    }
}

#[test]
fn a_coward_gets_off_a_mover_that_would_bring_it_back() {
    let shapes = "Rect(x: -200, y: 320, w: 400, h: 32), Rect(x: 500, y: 320, w: 200, h: 32), Rect(x: 430, y: 320, w: 64, h: 8, \
                  motion: (keys: [(0, (0, 0)), (60, (0, 0)), (200, (-224, 0)), (260, (-224, 0)), (400, (0, 0))]))";
    let graph = on_foot(typed(shapes));
    for driver in DRIVERS {
        let mut pack = Pack::new(&graph, driver, [at(520.0)]);
        assert_eq!(pack.settle(&Goal::flee([at(650.0)], 250.0)), FollowerState::Arrived);
        assert!(pack.feet().x <= 200.0, "{driver:?}: {:?}", pack.feet());
    }
}

#[test]
fn between_two_threats_it_goes_to_the_middle() {
    let graph = on_foot(vec![solid(0, 320, 1000, 32)]);
    for driver in DRIVERS {
        let mut pack = Pack::new(&graph, driver, [at(330.0)]);
        assert_eq!(pack.settle(&Goal::flee([at(300.0), at(700.0)], 150.0)), FollowerState::Arrived);
        assert!((450.0..=550.0).contains(&pack.feet().x), "{driver:?}: {:?}", pack.feet());
    }
}

#[test]
fn a_flyer_that_cannot_get_far_enough_goes_to_the_furthest_corner_on_its_side() {
    let room =
        vec![solid(0, 320, 600, 20), solid(0, 0, 600, 20), solid(0, 0, 20, 340), solid(580, 0, 20, 340)];
    let (graph, threat) = (by_air(room), Vec2::new(110.0, 280.0));
    for driver in DRIVERS {
        let mut pack = Pack::new(&graph, driver, [Vec2::new(300.0, 280.0)]);
        assert_eq!(pack.settle(&Goal::flee([threat], 5000.0)), FollowerState::Arrived);
        assert!(pack.feet().distance(threat) >= 500.0, "{driver:?}: {:?}", pack.feet());
    }
}

#[test]
fn a_flyer_keeps_between_the_walls_of_a_level_with_no_roof() {
    for (width, height, distance) in [(16, 380, f64::INFINITY), (40, 320, 600.0), (40, 320, 900.0)] {
        let walls = [-width, 600].map(|x| solid(x, 0, width, height));
        let graph = by_air([&[solid(0, 320, 600, 120)][..], &walls].concat());
        let mut pack = Pack::new(&graph, Driver::Follower, [Vec2::new(300.0, 280.0)]);
        assert_eq!(pack.settle(&Goal::flee([at(200.0)], distance)), FollowerState::Arrived);
        let Vec2 { x, y } = pack.feet();
        assert!((500.0..=f64::from(600 + width)).contains(&x) && (-200.0..=320.0).contains(&y), "{x}, {y}");
    }
}

#[test]
fn a_flyer_gets_away_and_keeps_clear_of_the_threat() {
    let room =
        vec![solid(0, 320, 600, 20), solid(0, 0, 600, 20), solid(0, 0, 20, 340), solid(580, 0, 20, 340)];
    let (graph, threat) = (by_air(room), Vec2::new(110.0, 280.0));
    for driver in DRIVERS {
        let mut pack = Pack::new(&graph, driver, [Vec2::new(60.0, 280.0)]);
        let state =
            pack.watch(&Goal::flee([threat], 200.0), |pack| assert!(pack.feet().distance(threat) >= 35.0));
        assert!(
            state == FollowerState::Arrived && pack.feet().distance(threat) >= 200.0,
            "{driver:?}: {:?}",
            pack.feet()
        );
    }
}

#[test]
fn a_flyer_keeps_away_from_a_slower_threat_that_homes_in_on_it() {
    let (floor, roof) = (solid(-40, 0, 1480, 40), solid(-40, -540, 1480, 40));
    let room = vec![floor, roof, solid(-40, -500, 40, 540), solid(1400, -500, 40, 540)];
    let sharp = Profile { width: 16.0, height: 16.0, fly_speed: 150.0, ..flyers().pop().unwrap() };
    let graph = baked(&level(sharp, room));
    for distance in [250.0, 400.0, 600.0, 1000.0, 5000.0] {
        for pace in [0.75, 1.1, 1.5] {
            let mut pack = Pack::new(&graph, Driver::Pilot, [Vec2::new(500.0, -100.0)]);
            let mut threat = Vec2::new(800.0, -100.0);
            for _ in 0..3600 {
                threat = threat + (pack.feet() - threat).unit() * pace;
                pack.tick(&Goal::flee([threat], distance));
                assert!(pack.feet().distance(threat) > 24.0, "{distance}, {pace}: {:?}", pack.feet());
            }
        }
    }
}

#[test]
fn a_flyer_with_room_behind_it_does_not_rest_within_its_distance() {
    let graph = by_air(vec![solid(0, 320, 3000, 20), solid(0, 200, 3000, 20)]);
    for driver in DRIVERS {
        let mut pack = Pack::new(&graph, driver, [at(400.0)]);
        let (mut sides, mut states) = (Vec::new(), Vec::new());
        for tick in 0..1500 {
            let threat = at(100.0 + f64::from(tick));
            pack.tick(&Goal::flee([threat], 250.0));
            sides.extend(pack.runners[0].input.side());
            states.push(pack.state().has_stopped());
            let px = pack.feet().distance(threat);
            assert!(px >= 245.0 || !pack.state().has_stopped(), "{driver:?} at tick {tick}: {px}");
        }
        sides.dedup();
        states.dedup();
        // Each run gains it 15% of its distance at least.
        assert!(sides.len() <= 3 && states.len() / 2 <= 40, "{driver:?}: {} {}", sides.len(), states.len());
    }
}

#[test]
fn a_flyer_gets_away_from_a_threat_that_paces_just_below_it() {
    let (floor, roof) = (solid(-40, 0, 1680, 40), solid(-40, -540, 1680, 40));
    let shapes =
        vec![floor, roof, solid(-40, -500, 40, 540), solid(1600, -500, 40, 540), solid(400, -140, 600, 20)];
    for profile in flyers() {
        let graph = baked(&level(profile.clone(), shapes.clone()));
        for distance in [250.0, 1000.0, 5000.0] {
            let mut pack = Pack::new(&graph, Driver::Pilot, [Vec2::new(780.0, -180.0)]);
            for tick in 0..900 {
                let x = 762.0 + 1.5 * (f64::from(tick % 48) - 24.0).abs();
                pack.tick(&Goal::flee([Vec2::new(x, -140.0)], distance));
            }
            let px = pack.feet().distance(Vec2::new(780.0, -140.0));
            assert!(px > 240.0, "{} {distance}: {px}", profile.name);
        }
    }
}
