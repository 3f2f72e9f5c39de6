//! Bodies with a spacing and a temperament.

use std::collections::BTreeSet;

use super::oracle::{Seeded, times_from};
use super::pack::{DRIVERS, Driver, Pack, at, by_air, on_foot};
use super::pilots::gap;
use crate::nav::{FollowerState, Goal};
use crate::sim::scenes::{rect, solid, typed};
use crate::sim::{Input, Kind, Vec2};

fn all_arrived(pack: &Pack) -> bool {
    pack.runners.iter().all(|runner| runner.state == FollowerState::Arrived)
}

#[test]
fn bodies_come_to_rest_apart_on_both_sides_of_their_target() {
    let shapes = vec![solid(0, 320, 900, 32)];
    for (graph, driver) in
        [on_foot(shapes.clone()), by_air(shapes)].iter().flat_map(|it| DRIVERS.map(|driver| (it, driver)))
    {
        let mut pack = Pack::new(graph, driver, [at(20.0); 9]).spaced(20.0);
        pack.settle(&Goal::point(at(500.0)));
        let feet = Vec::from_iter(pack.runners.iter().map(|runner| runner.body.position));
        assert!(all_arrived(&pack) && pack.closest() >= 20.0, "{driver:?}: {feet:?}");
        assert!(feet.iter().all(|feet| feet.distance(at(500.0)) <= 170.0), "{driver:?}: {feet:?}");
        assert!(
            feet.iter().any(|feet| feet.x > 515.0) && feet.iter().any(|feet| feet.distance(at(500.0)) <= 3.0),
            "{feet:?}"
        );
    }
}

#[test]
fn a_body_that_is_dropped_leaves_its_place_to_the_next() {
    let graph = on_foot(vec![solid(0, 320, 900, 32)]);
    let (mut pack, goal) =
        (Pack::new(&graph, Driver::Pilot, [at(400.0), at(20.0)]).spaced(30.0), Goal::point(at(500.0)));
    pack.settle(&goal);
    pack.runners.remove(0);
    pack.settle(&goal);
    assert!(pack.feet().distance(at(500.0)) <= 3.0, "{:?}", pack.feet());
}

#[test]
fn fighters_stand_at_their_range_on_both_sides_and_face_the_foe() {
    let graph = on_foot(vec![solid(0, 320, 900, 32)]);
    for driver in DRIVERS {
        let mut pack = Pack::new(&graph, driver, [at(20.0); 4]).spaced(14.0).with_temperaments();
        pack.settle(&Goal::reach([at(500.0)], 14.0..=30.0));
        let offsets = Vec::from_iter(pack.runners.iter().map(|runner| runner.body.position.x - 500.0));
        assert!(
            all_arrived(&pack) && pack.closest() >= 14.0 && offsets.iter().all(|by| by.abs() >= 14.0),
            "{offsets:?}"
        );
        assert!(
            [-30.0..=-14.0, 14.0..=30.0].iter().all(|range| offsets.iter().any(|by| range.contains(by))),
            "{offsets:?}"
        );
        assert!(
            pack.runners.iter().zip(&offsets).all(|(runner, by)| runner.body.faces_left() == (*by > 0.0)),
            "{driver:?}"
        );
    }
}

#[test]
fn archers_that_find_a_ledge_full_go_on_to_another_place_in_range() {
    let graph = on_foot(vec![solid(0, 320, 120, 32), solid(170, 320, 30, 32), solid(250, 320, 500, 32)]);
    for driver in DRIVERS {
        let mut pack = Pack::new(&graph, driver, [at(20.0); 6]).spaced(16.0);
        pack.settle(&Goal::reach([at(500.0)], 100.0..=340.0));
        let feet = Vec::from_iter(pack.runners.iter().map(|runner| runner.body.position.x));
        assert!(all_arrived(&pack) && pack.closest() >= 16.0, "{driver:?}: {feet:?}");
        assert!(feet.iter().all(|x| (160.0..=400.0).contains(x)), "{driver:?}: {feet:?}");
    }
}

#[test]
fn a_pack_keeps_out_of_its_least_distance_and_stands_still_while_its_foe_sways() {
    let shapes = vec![solid(0, 320, 900, 32)];
    for (graph, driver) in
        [on_foot(shapes.clone()), by_air(shapes)].iter().flat_map(|it| DRIVERS.map(|driver| (it, driver)))
    {
        let (mut pack, goal) =
            (Pack::new(graph, driver, [at(20.0); 8]).spaced(16.0), |x| Goal::reach([at(x)], 16.0..=32.0));
        pack.settle(&goal(500.0));
        let distances =
            Vec::from_iter(pack.runners.iter().map(|runner| runner.body.position.distance(at(500.0))));
        assert!(all_arrived(&pack) && distances.iter().all(|&px| px >= 15.0), "{driver:?}: {distances:?}");
        for tick in 0..600 {
            pack.tick(&goal(500.0 + (f64::from((tick + 12) % 48) - 24.0).abs() / 2.0 - 6.0));
            assert!(
                tick < 300 || pack.runners.iter().all(|runner| runner.input == Input::NONE),
                "{driver:?} {tick}"
            );
        }
    }
}

#[test]
fn those_at_the_back_say_so_and_do_not_pace_while_the_point_sways() {
    let graphs = [on_foot, by_air].map(|bake| bake(vec![solid(0, 320, 900, 32)]));
    let cases = graphs.iter().flat_map(|graph| [4.0, 6.0, 8.0, 10.0].map(|sway| (graph, sway)));
    for ((graph, sway), driver) in cases.flat_map(|case| DRIVERS.map(|driver| (case, driver))) {
        let (mut pack, goal) =
            (Pack::new(graph, driver, [at(20.0); 8]).spaced(16.0), |x| Goal::reach([at(x)], 0.0..=60.0));
        pack.settle(&goal(500.0));
        for runner in &pack.runners {
            let (stands_back, px) = (
                runner.follower.stands_back() || runner.pilot.stands_back(),
                runner.body.position.distance(at(500.0)),
            );
            assert_eq!(stands_back, px > 60.0, "{driver:?}: {px}");
        }
        for tick in 0..1200 {
            pack.tick(&goal(500.0 + sway * ((f64::from((tick + 15) % 60) - 30.0).abs() / 15.0 - 1.0)));
            assert!(
                tick < 600 || pack.runners.iter().all(|runner| runner.input == Input::NONE),
                "{driver:?}, {sway}: {tick}"
            );
        }
    }
}

#[test]
fn they_queue_at_a_take_off_and_cross_one_by_one() {
    let graph = on_foot(vec![solid(-200, 320, 360, 32), solid(220, 320, 500, 32)]);
    for driver in DRIVERS {
        let stacked_in_the_air = |spacing: f64| {
            let (mut pack, mut ticks) = (Pack::new(&graph, driver, [at(100.0); 6]).spaced(spacing), 0);
            pack.watch(&Goal::point(at(600.0)), |pack| {
                let aloft = Vec::from_iter(
                    pack.runners
                        .iter()
                        .filter(|runner| !runner.body.on_ground())
                        .map(|runner| runner.body.position),
                );
                ticks +=
                    usize::from((0..aloft.len()).any(|a| (0..a).any(|b| aloft[a].distance(aloft[b]) < 12.0)));
            });
            assert!(all_arrived(&pack));
            ticks
        };
        assert!(stacked_in_the_air(0.0) > 20);
        assert_eq!(stacked_in_the_air(14.0), 0, "{driver:?}");
    }
}

#[test]
fn they_wait_in_line_for_a_ferry_and_all_get_across() {
    let shapes = "Rect(x: -200, y: 320, w: 400, h: 32), Rect(x: 700, y: 320, w: 300, h: 32), Rect(x: 210, y: 320, w: 96, h: 8, \
                  motion: (keys: [(0, (384, 0)), (400, (384, 0)), (600, (0, 0)), (720, (0, 0)), (920, (384, 0))]))";
    let (graph, goal) = (on_foot(typed(shapes)), Goal::point(at(850.0)));
    for driver in DRIVERS {
        let mut pack = Pack::new(&graph, driver, [at(150.0); 5]).spaced(14.0);
        (0..400).for_each(|_| pack.tick(&goal));
        let waiting =
            Vec::from_iter(pack.runners.iter().map(|runner| (runner.state, runner.body.position.x)));
        assert!(
            waiting.iter().all(|(state, _)| matches!(state, FollowerState::Waiting(_))),
            "{driver:?}: {waiting:?}"
        );
        assert!(pack.closest() >= 12.0, "{driver:?}: {waiting:?}");
        pack.settle(&goal);
        assert!(all_arrived(&pack), "{driver:?}");
    }
}

#[test]
fn they_come_from_both_sides_when_the_ways_are_nearly_as_good_and_not_otherwise() {
    let steps = |right: i32| [(180, 280), (right, 280)].map(|(x, y)| rect(x, y, 40, 4, Kind::OneWay));
    for (right, sides) in [(400, 2), (900, 1)] {
        let top = solid(240, 240, if right == 400 { 140 } else { 640 }, 8);
        let graph = on_foot([&[solid(0, 320, 1000, 32), top][..], &steps(right)].concat());
        for driver in DRIVERS {
            let (mut pack, mut seen) =
                (Pack::new(&graph, driver, [at(290.0); 6]).spaced(14.0), BTreeSet::new());
            pack.watch(&Goal::point((310.0, 240.0)), |pack| {
                let on_steps = pack
                    .runners
                    .iter()
                    .map(|runner| runner.body)
                    .filter(|body| body.on_ground() && (body.position.y - 280.0).abs() < 1.0);
                seen.extend(on_steps.map(|body| body.position.x > 300.0));
            });
            assert!(all_arrived(&pack) && seen.len() == sides, "{driver:?} {right}: {seen:?}");
        }
    }
}

#[test]
fn temperaments_differ_in_when_they_set_off_and_by_which_route_and_a_seed_decides_both() {
    let ledges = (0..5).map(|k| rect(60 * k, 280, 40, 4, Kind::OneWay));
    let graph = on_foot(
        [solid(0, 320, 600, 32), rect(0, 240, 600, 4, Kind::OneWay)].into_iter().chain(ledges).collect(),
    );
    let [first, again] = [(); 2].map(|()| {
        let mut pack = Pack::new(&graph, Driver::Follower, [at(10.0); 8]).with_temperaments();
        let (mut idle, mut routes) = ([0; 8], vec![Vec::new(); 8]);
        pack.watch(&Goal::point((500.0, 240.0)), |pack| {
            for (index, runner) in pack.runners.iter().enumerate() {
                idle[index] +=
                    usize::from(runner.state == FollowerState::Planning && runner.input == Input::NONE);
                routes[index].extend(if let FollowerState::OnEdge(edge) = runner.state {
                    Some(edge)
                } else {
                    None
                });
                routes[index].dedup();
            }
        });
        assert!(all_arrived(&pack));
        (idle, routes)
    });
    assert_eq!(first, again);
    assert!(
        first.0.iter().all(|ticks| (3..=21).contains(ticks)) && BTreeSet::from_iter(first.0).len() >= 4,
        "{first:?}"
    );
    assert!(BTreeSet::from_iter(&first.1).len() >= 3, "{first:?}");
}

#[test]
fn flyers_with_temperaments_set_off_one_after_another() {
    let graph = by_air(vec![solid(0, 320, 900, 32)]);
    for driver in DRIVERS {
        let (mut pack, mut idle) = (Pack::new(&graph, driver, [at(10.0); 8]).with_temperaments(), [0; 8]);
        pack.watch(&Goal::point((500.0, 240.0)), |pack| {
            for (ticks, runner) in idle.iter_mut().zip(&pack.runners) {
                *ticks += usize::from(runner.state == FollowerState::Planning && runner.input == Input::NONE);
            }
        });
        assert!(
            all_arrived(&pack) && idle.iter().all(|ticks| (3..=21).contains(ticks)),
            "{driver:?}: {idle:?}"
        );
        assert!(BTreeSet::from_iter(idle).len() >= 4, "{driver:?}: {idle:?}");
    }
}

#[test]
fn with_no_room_to_stand_apart_they_still_arrive() {
    let graph = on_foot(gap());
    for driver in DRIVERS {
        let mut pack = Pack::new(&graph, driver, [at(20.0); 60]).spaced(16.0).with_temperaments();
        pack.settle(&Goal::point(at(300.0)));
        assert!(
            all_arrived(&pack) && pack.runners.iter().all(|runner| runner.body.position.x > 200.0),
            "{driver:?}"
        );
    }
}

fn company_fails_no_trip(seeds: std::ops::Range<u64>) {
    let mut trips = 0;
    for seed in seeds {
        let mut level = Seeded::new(seed);
        let (to, starts) = (level.place(), Vec::from_iter((0..12).map(|_| level.place())));
        let goals = [
            Goal::point(to.position),
            Goal::reach([to.position], 15.0..=60.0),
            Goal::flee([to.position], 150.0),
        ];
        for (goal, driver) in goals.iter().flat_map(|goal| DRIVERS.map(|driver| (goal, driver))) {
            let arrives_alone = |start: &Vec2| {
                Pack::new(&level.graph, driver, [*start]).settle(goal) == FollowerState::Arrived
            };
            let starts = starts.iter().filter(|&&start| times_from(&level.graph, start)(to).is_finite());
            let starts = Vec::from_iter(starts.map(|start| start.position).filter(arrives_alone));
            if !starts.is_empty() {
                let mut pack =
                    Pack::new(&level.graph, driver, starts.repeat(2)).spaced(14.0).with_temperaments();
                pack.settle(goal);
                let ends =
                    Vec::from_iter(pack.runners.iter().map(|runner| (runner.state, runner.body.position)));
                assert!(all_arrived(&pack), "seed {seed}, {driver:?}, {goal:?}: {ends:?}");
                trips += ends.len();
            }
        }
    }
    assert!(trips > 50, "{trips}");
}

#[test]
fn a_trip_that_arrives_alone_arrives_in_company() {
    company_fails_no_trip(0..2);
}

#[test]
#[ignore = "a long sweep"]
fn the_same_holds_on_many_levels() {
    company_fails_no_trip(2..10);
}
