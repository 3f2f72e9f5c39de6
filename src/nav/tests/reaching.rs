//! The goal of reaching a band round some points.

use super::oracle::{Seeded, has_line_of_fire, standing_places, times_from};
use super::pack::{DRIVERS, Driver, Pack, at, by_air, on_foot};
use super::pilots::{baked, level};
use crate::nav::{Follower, FollowerState, Goal, Place, Planner};
use crate::sim::scenes::{flyers, rect, solid, typed};
use crate::sim::{Input, Kind, Profile, Side, Vec2};

fn matches_brute_force(seeds: std::ops::Range<u64>) {
    let (mut found, mut none) = (0, 0);
    for seed in seeds {
        let mut level = Seeded::new(seed);
        for case in 0..8 {
            let (from, points) =
                (level.place(), Vec::from_iter((0..1 + case % 3).map(|_| level.place().position)));
            let min = if case % 2 == 0 { 0.0 } else { level.rng.between(20.0, 120.0) };
            let (max, needs_sight) = (min + level.rng.between(25.0, 100.0), case >= 4);
            let (Seeded { shapes, graph, .. }, name) = (&level, format!("seed {seed}, case {case}"));
            let satisfies = |feet: Vec2, in_doubt: bool| {
                points.iter().any(|&point| {
                    (min..=max).contains(&feet.distance(point))
                        && (!needs_sight || has_line_of_fire(shapes, graph, feet, point).unwrap_or(in_doubt))
                })
            };
            let (ticks, places) = (times_from(graph, from), standing_places(graph));
            let sure = Vec::from_iter(places.iter().map(|place| satisfies(place.position, false)));
            // A body goes a little way in, so the bound is by the places that have as good ones all round them.
            let deep = graph.profile().width as usize;
            let is_deep = |&index: &usize| {
                places[index - deep].node == places[index + deep].node
                    && sure[index - deep..=index + deep].iter().all(|&it| it)
            };
            let bound = (deep..places.len() - deep)
                .filter(is_deep)
                .map(|index| ticks(places[index]))
                .fold(f64::INFINITY, f64::min);
            let is_possible =
                places.iter().any(|&place| ticks(place).is_finite() && satisfies(place.position, true));

            let goal = Goal::reach(points.clone(), min..=max);
            let goal = if needs_sight { goal.in_sight() } else { goal };
            let mut pack = Pack::new(graph, Driver::Follower, [from.position]);
            pack.tick(&goal);
            let (end, is_goal): (Place, bool) = pack.runners[0].follower.destination().unwrap();
            if bound.is_finite() {
                assert!(is_goal && satisfies(end.position, true), "{name}: {end:?}");
                assert!(ticks(end) <= bound + 0.01, "{name}: {} against {bound}", ticks(end));
                assert_eq!(pack.settle(&goal), FollowerState::Arrived, "{name}");
                let around = [-2.0, 0.0, 2.0].map(|by| pack.feet() + Vec2::new(by, 0.0));
                assert!(around.iter().any(|&feet| satisfies(feet, true)), "{name}: {:?}", pack.feet());
                found += 1;
            } else if !is_possible {
                assert_eq!(pack.settle(&goal), FollowerState::NoRoute, "{name}");
                none += 1;
            }
        }
    }
    assert!(found > 8 && none > 0, "{found} and {none}");
}

#[test]
fn the_place_that_is_reached_is_as_quick_as_any_that_brute_force_finds() {
    matches_brute_force(0..4);
}

#[test]
#[ignore = "a long sweep"]
fn the_same_holds_on_many_levels() {
    matches_brute_force(4..16);
}

#[test]
fn a_chaser_stops_at_arms_length_and_an_archer_backs_off_and_turns_round() {
    let graph = on_foot(vec![solid(0, 320, 800, 32)]);
    for driver in DRIVERS {
        for (start, range, expected) in
            [(50.0, 0.0..=30.0, 370.0..=382.0), (420.0, 100.0..=160.0, 500.0..=512.0)]
        {
            let mut pack = Pack::new(&graph, driver, [at(start)]);
            assert_eq!(pack.settle(&Goal::reach([at(400.0)], range)), FollowerState::Arrived);
            assert!(expected.contains(&pack.feet().x), "{driver:?}: {:?}", pack.feet());
            assert_eq!(pack.runners[0].body.faces_left(), start > 400.0, "{driver:?}");
        }
    }
}

#[test]
fn the_end_of_a_node_is_no_place_to_stay_if_it_is_too_near() {
    let graph = on_foot(vec![solid(0, 320, 400, 32), solid(0, 200, 24, 120)]);
    for driver in DRIVERS {
        let mut pack = Pack::new(&graph, driver, [at(45.0)]);
        assert_eq!(pack.settle(&Goal::reach([at(40.0)], 25.0..=45.0)), FollowerState::Arrived);
        assert!((65.0..=85.0).contains(&pack.feet().x), "{driver:?}: {:?}", pack.feet());
    }
}

#[test]
fn with_nowhere_in_range_it_comes_as_near_as_it_may_and_says_so() {
    let graph = on_foot(vec![solid(0, 320, 800, 32)]);
    for driver in DRIVERS {
        let mut pack = Pack::new(&graph, driver, [at(20.0)]);
        assert_eq!(pack.settle(&Goal::reach([(400.0, 270.0)], 18.0..=30.0)), FollowerState::NoRoute);
        assert!((pack.feet().x - 400.0).abs() < 30.0, "{driver:?}: {:?}", pack.feet());
    }
}

#[test]
fn an_archer_leaves_a_place_in_range_for_one_with_a_line_of_fire() {
    let shapes = vec![solid(0, 320, 600, 32), solid(300, 290, 10, 30), rect(180, 270, 60, 4, Kind::OneWay)];
    let goal = Goal::reach([at(400.0)], 120.0..=220.0);
    for (graph, driver) in [on_foot(shapes.clone()), by_air(shapes.clone())]
        .iter()
        .flat_map(|it| DRIVERS.map(|driver| (it, driver)))
    {
        let mut pack = Pack::new(graph, driver, [at(250.0)]);
        pack.settle(&goal);
        assert!(pack.feet().distance(at(250.0)) < 3.0, "{:?}", pack.feet());
        assert_eq!(pack.settle(&goal.clone().in_sight()), FollowerState::Arrived);
        assert_eq!(has_line_of_fire(&shapes, graph, pack.feet(), at(400.0)), Some(true), "{:?}", pack.feet());
        assert!((120.0..=220.0).contains(&pack.feet().distance(at(400.0))), "{:?}", pack.feet());
    }
}

#[test]
fn the_nearest_of_several_is_by_route() {
    let shapes = vec![solid(0, 320, 900, 32), solid(300, 20, 10, 300)];
    for (graph, driver) in
        [on_foot(shapes.clone()), by_air(shapes)].iter().flat_map(|it| DRIVERS.map(|driver| (it, driver)))
    {
        let mut pack = Pack::new(graph, driver, [at(280.0)]);
        assert_eq!(pack.settle(&Goal::reach([at(330.0), at(60.0)], 0.0..=0.0)), FollowerState::Arrived);
        assert!(pack.feet().distance(at(60.0)) <= 4.0, "{driver:?}: {:?}", pack.feet());
    }
}

#[test]
fn a_companion_presses_nothing_while_its_leader_shuffles_and_follows_when_it_leaves() {
    let shapes = vec![solid(0, 320, 900, 32)];
    for (graph, driver) in
        [on_foot(shapes.clone()), by_air(shapes)].iter().flat_map(|it| DRIVERS.map(|driver| (it, driver)))
    {
        let (mut pack, near) = (Pack::new(graph, driver, [at(50.0)]), |x| Goal::reach([at(x)], 0.0..=60.0));
        pack.settle(&near(300.0));
        for tick in 0..600 {
            pack.tick(&near(300.0 + (f64::from((tick + 12) % 48) - 24.0).abs() - 12.0));
            assert_eq!(
                (pack.runners[0].input, pack.state()),
                (Input::NONE, FollowerState::Arrived),
                "{driver:?} {tick}"
            );
        }
        pack.settle(&near(300.0));
        assert_eq!(pack.settle(&near(700.0)), FollowerState::Arrived);
        assert!((45.0..=60.0).contains(&pack.feet().distance(at(700.0))), "{:?}", pack.feet());
    }
}

#[test]
fn a_companion_that_stands_on_its_leader_does_not_turn_as_that_shuffles() {
    let (graph, near) = (on_foot(vec![solid(0, 320, 900, 32)]), |x| Goal::reach([at(x)], 0.0..=60.0));
    for driver in DRIVERS {
        let mut pack = Pack::new(&graph, driver, [at(300.0)]);
        pack.settle(&near(300.0));
        for tick in 0..300 {
            pack.tick(&near(300.0 + (f64::from((tick + 9) % 36) - 18.0).abs() - 9.0));
            assert_eq!(
                (pack.runners[0].input, pack.state()),
                (Input::NONE, FollowerState::Arrived),
                "{driver:?} {tick}"
            );
        }
    }
}

#[test]
fn a_companion_that_is_left_behind_says_so_and_goes_on_when_it_can() {
    let graph = on_foot(vec![solid(0, 320, 300, 32), solid(700, 320, 200, 32)]);
    for driver in DRIVERS {
        let mut pack = Pack::new(&graph, driver, [at(50.0)]);
        assert_eq!(pack.settle(&Goal::reach([at(800.0)], 0.0..=60.0)), FollowerState::NoRoute);
        assert!(pack.feet().x > 290.0, "{:?}", pack.feet());
        assert_eq!(pack.settle(&Goal::reach([at(100.0)], 0.0..=60.0)), FollowerState::Arrived);
    }
}

#[test]
fn between_two_points_that_keep_changing_places_as_the_nearest_it_does_not_turn_round() {
    let graph = on_foot(vec![solid(0, 320, 1600, 32)]);
    for driver in DRIVERS {
        let (mut pack, mut sides) = (Pack::new(&graph, driver, [at(800.0)]), Vec::new());
        for tick in 0..120 {
            let sway = 6.0 * ((f64::from(tick % 40) - 20.0).abs() - 10.0);
            pack.tick(&Goal::reach([at(200.0 + sway), at(1400.0 + sway)], 0.0..=20.0));
            sides.extend(pack.runners[0].input.side());
        }
        sides.dedup();
        assert_eq!(sides.len(), 1, "{driver:?}: {sides:?}");
    }
}

#[test]
fn a_companion_rides_with_its_leader() {
    let shapes = "Rect(x: 0, y: 320, w: 200, h: 32), Rect(x: 210, y: 320, w: 96, h: 8, \
                  motion: (keys: [(0, (0, 0)), (60, (0, 0)), (300, (300, 0)), (540, (0, 0))]))";
    let graph = baked(&level(Profile::default(), typed(shapes)));
    for driver in DRIVERS {
        let (mut pack, mut arrived) = (Pack::new(&graph, driver, [at(20.0)]), 0);
        for tick in 0..2160 {
            let leader = at(290.0) + graph.world().shape_offset(1, &pack.level).unwrap();
            pack.tick(&Goal::reach([leader], 0.0..=40.0));
            arrived += usize::from(
                tick >= 1080 && pack.state() == FollowerState::Arrived && pack.feet().distance(leader) < 43.0,
            );
        }
        assert_eq!(arrived, 1080, "{driver:?}");
    }
}

#[test]
fn a_saved_follower_carries_on_with_any_goal_as_if_it_had_not_been_saved() {
    let mut level = Seeded::new(3);
    let [from, a, b] = [(); 3].map(|()| level.place().position);
    let goals = [
        Goal::reach([a, b], 30.0..=f64::INFINITY).in_sight(),
        Goal::flee([a], 300.0),
        Goal::patrol([a, b]),
        Goal::wander(a, 200.0),
    ];
    for goal in goals {
        let (mut follower, mut planners) =
            (Follower::new(&level.graph, from), [Planner::new(), Planner::new()]);
        follower.set_goal(goal.clone());
        follower.set_temperament(Some(5));
        let mut copy = follower.clone();
        for tick in 0..600 {
            if tick % 37 == 0 {
                copy = serde_json::from_str(&serde_json::to_string(&copy).unwrap()).unwrap();
            }
            assert_eq!(
                follower.step(&level.graph, &mut planners[0]),
                copy.step(&level.graph, &mut planners[1]),
                "{goal:?}"
            );
        }
        assert_eq!(copy.goal(), goal);
    }
}

#[test]
fn what_is_no_number_is_left_out() {
    let nowhere = Vec2::new(f64::NAN, 0.0);
    assert_eq!(Goal::reach([nowhere, at(1.0)], f64::NAN..=-3.0), Goal::reach([at(1.0)], 0.0..=0.0));
    assert_eq!([Goal::flee([nowhere], 5.0), Goal::patrol([nowhere; 0])], [Goal::rest(), Goal::rest()]);
}

#[test]
fn an_archer_whose_only_line_of_fire_is_out_of_reach_keeps_its_distance() {
    let bunker = [solid(380, 270, 8, 50), solid(430, 270, 8, 50)];
    let graph = on_foot([&[solid(0, 320, 800, 32), solid(440, 100, 30, 8)][..], &bunker].concat());
    for driver in DRIVERS {
        let mut pack = Pack::new(&graph, driver, [at(100.0)]);
        let state = pack.settle(&Goal::reach([at(410.0)], 130.0..=260.0).in_sight());
        let px = pack.feet().distance(at(410.0));
        assert!(
            state == FollowerState::NoRoute && (130.0..=280.0).contains(&px),
            "{driver:?}: {state:?} {px}"
        );
    }
}

#[test]
fn a_body_that_turns_to_face_its_leader_has_still_arrived() {
    let (graph, near) = (on_foot(vec![solid(0, 320, 900, 32)]), |x| Goal::reach([at(x)], 0.0..=60.0));
    for driver in DRIVERS {
        let (mut pack, mut turns) = (Pack::new(&graph, driver, [at(300.0)]), 0);
        pack.settle(&near(300.0));
        for tick in 0..300 {
            pack.tick(&near(300.0 + (f64::from((tick + 25) % 100) - 50.0).abs() - 25.0));
            turns += usize::from(pack.runners[0].input != Input::NONE);
            assert_eq!(pack.state(), FollowerState::Arrived, "{driver:?} {tick}");
        }
        assert!(turns > 2);
    }
}

#[test]
fn a_flyer_that_follows_a_point_up_and_down_seldom_turns_round() {
    for profile in flyers() {
        let graph = baked(&level(profile.clone(), vec![solid(0, 320, 1200, 32), solid(0, -300, 1200, 32)]));
        for drift in [0.0, 0.05, 0.3] {
            let (mut pack, mut sides) =
                (Pack::new(&graph, Driver::Pilot, [Vec2::new(400.0, 200.0)]), Vec::new());
            for tick in 0..600 {
                let height = (f64::from(tick) * profile.fly_speed / 120.0 % 400.0 - 200.0).abs();
                pack.tick(&Goal::point((500.0 + drift * f64::from(tick), 50.0 + height)));
                sides.extend(pack.runners[0].input.side());
            }
            sides.dedup();
            // One that pressed whatever is best in each tick would turn round about 200 times.
            assert!(sides.len() <= 40, "{} {drift}: {}", profile.name, sides.len());
        }
    }
}

#[test]
fn a_flyer_turns_to_face_its_foe_and_stays_where_it_is() {
    for (profile, driver) in flyers().into_iter().flat_map(|it| DRIVERS.map(|driver| (it.clone(), driver))) {
        let graph = baked(&level(profile.clone(), vec![solid(0, 320, 900, 32)]));
        let (mut pack, mut side) = (Pack::new(&graph, driver, [at(460.0)]), None);
        let archer = |x| Goal::reach([at(x)], 130.0..=340.0);
        pack.watch(&archer(500.0), |pack| side = pack.runners[0].input.side().or(side));
        assert_eq!(side, Some(Side::Right), "{} {driver:?}", profile.name);
        let passed = pack.feet().x - 200.0;
        pack.watch(&archer(passed), |pack| {
            side = pack.runners[0].input.side().or(side);
            assert_eq!(pack.state(), FollowerState::Arrived, "{} {driver:?}", profile.name);
        });
        assert_eq!(side, Some(Side::Left), "{} {driver:?}", profile.name);
    }
}

#[test]
fn a_flying_archer_with_no_line_of_fire_comes_to_its_range() {
    let cage = [solid(380, 270, 8, 50), solid(430, 270, 8, 50), solid(380, 262, 58, 8)];
    let graph = by_air([&[solid(-200, 320, 1000, 32)][..], &cage].concat());
    for (driver, start) in DRIVERS.into_iter().flat_map(|driver| [(driver, 360.0), (driver, -100.0)]) {
        let mut pack = Pack::new(&graph, driver, [at(start)]);
        let state = pack.settle(&Goal::reach([at(410.0)], 130.0..=260.0).in_sight());
        let px = pack.feet().distance(at(410.0));
        assert!(
            state == FollowerState::NoRoute && (130.0..=260.0).contains(&px),
            "{driver:?}: {state:?} {px}"
        );
    }
}

#[test]
fn a_flying_companion_behind_a_walking_leader_keeps_its_face_to_the_front() {
    for profile in flyers() {
        let graph = baked(&level(profile.clone(), vec![solid(0, 320, 3000, 32)]));
        let (mut pack, mut sides) = (Pack::new(&graph, Driver::Pilot, [at(100.0)]), Vec::new());
        for tick in 0..600 {
            pack.tick(&Goal::reach([at(200.0 + f64::from(tick) * profile.fly_speed / 130.0)], 0.0..=48.0));
            sides.extend(pack.runners[0].input.side());
        }
        sides.dedup();
        assert!(sides.len() <= 3, "{}: {}", profile.name, sides.len());
    }
}
