//! Pilots in games that differ from their graph. Each gets there, or soon says why not.

use super::pilots::{Game, baked, gap, level};
use crate::nav::{Follower, FollowerState, Goal, Graph, Pilot, Planner, Seen, Trouble};
use crate::sim::scenes::{line, rect, solid};
use crate::sim::{Body, Input, Kind, Profile, Shape, Stance, Surface, Vec2, World};

fn floor() -> Shape {
    solid(0, 320, 600, 32)
}

fn graph_of(shapes: &[Shape]) -> Graph {
    baked(&level(Profile::default(), shapes.to_vec()))
}

fn world_of(shapes: &[Shape]) -> World {
    World::new(shapes, &[], &Profile::default(), 60)
}

/// How a trip has ended, after how many ticks and jumps.
fn trip(game: &mut Game) -> (FollowerState, usize, usize) {
    let mut inputs = vec![game.tick()];
    while !game.pilot.state().has_stopped() && inputs.len() < 6000 {
        inputs.push(game.tick());
    }
    let jumps = inputs.windows(2).filter(|pair| pair[1].with(pair[0], false).has(Input::JUMP)).count();
    (game.pilot.state(), inputs.len(), jumps)
}

#[test]
fn it_hops_over_a_crate_that_the_level_lacks() {
    let graph = graph_of(&[floor()]);
    for x in [100, 300, 460] {
        let world = world_of(&[floor(), solid(x, 296, 24, 24)]);
        let mut game = Game { world: &world, ..Game::new(&graph, (40.0, 320.0), (500.0, 320.0)) };
        let (state, ticks, jumps) = trip(&mut game);
        assert!(
            state == FollowerState::Arrived && ticks < 300 && jumps == 1,
            "{x}: {state:?} {ticks} {jumps}"
        );
        assert!(game.body.position.distance((500.0, 320.0).into()) <= 2.1);
    }
}

#[test]
fn a_body_that_lies_still_after_a_landing_is_not_blocked() {
    let graph = graph_of(&[floor(), solid(0, 160, 100, 16)]);
    let (mut game, mut daze) = (Game::new(&graph, (40.0, 160.0), (500.0, 320.0)), 0);
    while game.pilot.state() != FollowerState::Arrived {
        let before = game.body;
        game.tick();
        if daze > 0 {
            (game.body, daze) = (Body::grounded(before.position, 0.0), daze - 1);
        } else if game.body.on_ground() && before.position.y > 300.0 && !before.on_ground() {
            daze = 50;
        }
        let is_under_way = !matches!(game.pilot.state(), FollowerState::Stuck | FollowerState::NoRoute);
        assert!(is_under_way && (daze == 0 || !game.body.held.has(Input::JUMP)), "{:?}", game.states);
    }
}

#[test]
fn it_stops_beside_a_solid_target() {
    let (graph, world) = (graph_of(&[floor()]), world_of(&[floor(), solid(494, 296, 12, 24)]));
    let mut game = Game { world: &world, ..Game::new(&graph, (40.0, 320.0), (500.0, 320.0)) };
    assert!(matches!(trip(&mut game), (FollowerState::Arrived, _, 0)));
    assert!((0..300).all(|_| game.tick() == Input::NONE && game.pilot.state() == FollowerState::Arrived));
    assert!((game.body.position.x - 488.0).abs() < 0.1);
}

#[test]
fn a_game_that_keeps_its_speed_against_a_solid_target_arrives_too() {
    let eased = Profile {
        ground_accel: 30.0,
        ground_decel: 30.0,
        ground_ease: 6.0,
        stop_ease: 6.0,
        ..Profile::default()
    };
    let (graph, mut pilot, mut planner) = (baked(&level(eased, vec![floor()])), Pilot::new(), Planner::new());
    let (mut x, mut speed) = (400.0_f64, 0.0);
    pilot.set_target((500.0, 320.0));
    for _ in 0..100 {
        let seen = Seen::new((x, 320.0), (speed, 0.0), Stance::Ground);
        let way = pilot.step(&graph, &mut planner, seen).side().map_or(0.0, crate::sim::Side::sign);
        speed += 0.1 * (150.0 * way - speed);
        x = (x + speed / 60.0).min(488.0);
    }
    assert_eq!((pilot.state(), x), (FollowerState::Arrived, 488.0));
}

#[test]
fn a_body_that_is_boxed_in_has_not_arrived() {
    let (graph, world) =
        (graph_of(&[floor()]), world_of(&[floor(), solid(270, 0, 23, 320), solid(307, 0, 23, 320)]));
    for target in [100.0, 360.0, 500.0] {
        let mut game = Game { world: &world, ..Game::new(&graph, (300.0, 320.0), (target, 320.0)) };
        assert!(matches!(trip(&mut game), (FollowerState::Stuck, ..600, _)), "{target}: {:?}", game.states);
    }
}

#[test]
fn a_slow_start_on_ice_that_the_level_lacks_is_no_obstacle() {
    let (graph, icy) =
        (graph_of(&[floor()]), Profile { ground_accel: 100.0, ground_decel: 130.0, ..Profile::default() });
    let world = World::new(&[floor()], &[], &icy, 60);
    for target in [312.0, 315.0, 330.0, 250.0] {
        let mut game = Game { world: &world, ..Game::new(&graph, (300.0, 320.0), (target, 320.0)) };
        assert!(matches!(trip(&mut game), (FollowerState::Arrived, _, 0)), "{target}: {:?}", game.states);
        assert!((game.body.position.x - target).abs() <= 6.0, "{target}: {:?}", game.body);
    }
}

#[test]
fn a_body_that_only_a_turn_stops_is_turned_before_a_brink() {
    let skids =
        Profile { ground_accel: 200.0, ground_decel: 200.0, turn_accel: 50_000.0, ..Profile::default() };
    let graph = baked(&level(skids, vec![floor()]));
    let mut game = Game::new(&graph, (590.0, 320.0), (500.0, 320.0));
    game.body.velocity.x = 140.0;
    assert_eq!(game.finish(), FollowerState::Arrived);
}

#[test]
fn it_does_not_jump_in_the_tick_of_a_landing_which_some_games_ignore() {
    let graph = graph_of(&gap());
    let aim = graph.edges().iter().find(|edge| edge.start_speed > 0.0).unwrap().take_off_window.aim;
    for short in 6..16 {
        // It comes down on the run, about where it has to take off.
        let mut game = Game::new(&graph, (20.0, 320.0), (340.0, 320.0));
        game.body = Body { velocity: Vec2::new(150.0, 300.0), ..Body::new((aim - f64::from(short), 310.0)) };
        while !game.body.on_ground() {
            game.tick();
        }
        assert!(!game.tick().has(Input::JUMP), "{short} px short");
        assert_eq!(game.finish(), FollowerState::Arrived);
    }
}

#[test]
fn a_player_who_hops_against_a_step_comes_down_beside_it() {
    let graph = graph_of(&[floor(), solid(300, 280, 100, 40)]);
    // It is as wide as the pilot's body, and narrower. The last hops on the step's very lip.
    for (x, y) in [(294.0, 320.0), (297.0, 320.0), (404.0, 320.0), (297.0, 280.0)] {
        let mut game = Game::new(&graph, (200.0, 320.0), (x, y));
        for tick in 0..600 {
            // In whole pixels, it is all but still for long at the top.
            game.pilot.set_target((x, y - f64::from(tick % 70 * (70 - tick % 70) / 18)));
            game.tick();
            let is_there = game.pilot.state() == FollowerState::Arrived
                && game.body.position.distance((x, y).into()) < 6.0;
            assert!(is_there || tick < 300, "{x},{y} at tick {tick}: {:?}", game.body);
        }
    }
}

#[test]
fn it_goes_round_a_wall_that_the_level_lacks_or_says_where_that_is() {
    let (shelf, wall) = (solid(200, 260, 200, 8), solid(294, 268, 12, 52));
    let (graph, world) = (graph_of(&[floor(), shelf.clone()]), world_of(&[floor(), shelf, wall]));
    let mut game = Game { world: &world, ..Game::new(&graph, (40.0, 320.0), (500.0, 320.0)) };
    assert_eq!(game.finish(), FollowerState::Arrived);

    let (graph, world) = (graph_of(&[floor()]), world_of(&[floor(), solid(294, 100, 12, 220)]));
    let mut game = Game { world: &world, ..Game::new(&graph, (240.0, 320.0), (500.0, 320.0)) };
    assert!(matches!(trip(&mut game), (FollowerState::Stuck, ..400, _)));
    assert!(matches!(game.pilot.trouble(), Some(Trouble::Blocked(at)) if (at.x - 288.0).abs() < 1.0));

    game.world = graph.world();
    (0..400).for_each(|_| _ = game.tick());
    assert_eq!(
        (game.pilot.state(), game.pilot.trouble()),
        (FollowerState::Arrived, None),
        "the wall has gone"
    );
}

#[test]
fn a_wall_across_the_whole_level_ends_in_a_word_wherever_it_is() {
    let shapes = [floor(), solid(110, 270, 90, 12), solid(230, 225, 90, 12), solid(350, 180, 70, 12)];
    let graph = graph_of(&shapes);
    for x in (60..520).step_by(23) {
        let world = world_of(&[&shapes[..], &[solid(x, -200, 8, 520)]].concat());
        let mut game = Game { world: &world, ..Game::new(&graph, (30.0, 320.0), (560.0, 320.0)) };
        let (state, ticks, _) = trip(&mut game);
        assert!(state == FollowerState::Stuck && ticks < 3600, "at {x}: {state:?} after {ticks} ticks");
    }
}

#[test]
fn it_has_not_arrived_far_from_a_target_that_has_no_ground() {
    let graph = graph_of(&[solid(0, 320, 300, 200), solid(100, 200, 100, 60)]);
    let end = |target: (f64, f64)| Game::new(&graph, (20.0, 320.0), target).finish();
    assert_eq!([(30.0, 250.0), (60.0, 330.0), (310.0, 310.0)].map(end), [FollowerState::Arrived; 3]);
    assert_eq!([(60.0, 420.0), (325.0, 320.0), (400.0, 320.0)].map(end), [FollowerState::NoRoute; 3]);
}

#[test]
fn it_arrives_against_a_wall_in_long_frames() {
    let graph = graph_of(&[floor(), solid(600, 200, 16, 152)]);
    let (mut pilot, mut planner) = (Pilot::new(), Planner::new());
    pilot.set_target((594.0, 320.0));
    pilot.set_time_step(1.0 / 30.0);
    for _ in 0..10 {
        pilot.step(&graph, &mut planner, Seen::new((594.0, 320.0), Vec2::ZERO, Stance::Ground));
    }
    assert_eq!(pilot.state(), FollowerState::Arrived);
}

#[test]
fn a_body_that_trembles_where_the_level_has_no_ground_is_stuck() {
    let (graph, mut pilot, mut planner) = (graph_of(&gap()), Pilot::new(), Planner::new());
    pilot.set_target((20.0, 320.0));
    for tick in 0..600 {
        let seen = Seen::new((190.0, 345.0 + 0.3 * f64::from(tick % 2)), Vec2::ZERO, Stance::Ground);
        pilot.step(&graph, &mut planner, seen);
    }
    assert!(matches!(pilot.trouble(), Some(Trouble::OffTheNodes(_))));
}

#[test]
fn two_solid_pilots_pass_each_other() {
    let (graph, mut planner) = (graph_of(&[floor()]), Planner::new());
    for start in [60.0, 61.0, 97.0] {
        let goals = [Vec2::new(540.0, 320.0), Vec2::new(start, 320.0)];
        let mut bodies = [goals[1], goals[0]].map(|feet| graph.terrain.body_near(feet, &Default::default()));
        let mut pilots = [Pilot::new(), Pilot::new()];
        for index in (0..1200).map(|turn| turn % 2) {
            let (Vec2 { x, y }, body) = (bodies[1 - index].position, &mut bodies[index]);
            let other = crate::sim::Geometry::Rect { x: x - 6.0, y: y - 24.0, w: 12.0, h: 24.0 };
            pilots[index].set_target(goals[index]);
            let input = pilots[index].step(
                &graph,
                &mut planner,
                Seen::new(body.position, body.velocity, body.stance),
            );
            world_of(&[floor(), Shape::new(other, Kind::Solid)]).step(body, input);
        }
        for ((pilot, body), goal) in pilots.iter().zip(bodies).zip(goals) {
            assert!(
                pilot.state() == FollowerState::Arrived && body.position.distance(goal) < 3.0,
                "{start}: {body:?}"
            );
        }
    }
}

#[test]
fn a_ledge_that_is_shorter_than_the_graphs_ends_in_a_word() {
    let below = solid(-100, 380, 600, 32);
    let shapes = |end: i32| [solid(0, 320, end, 8), solid(230, 280, 100, 8), below.clone()];
    let (graph, world) = (graph_of(&shapes(170)), world_of(&shapes(100)));
    let mut game = Game { world: &world, ..Game::new(&graph, (20.0, 320.0), (280.0, 280.0)) };
    assert!(matches!(trip(&mut game), (FollowerState::Stuck, ..2400, _)), "{:?}", game.states);
    assert!(matches!(game.pilot.trouble(), Some(Trouble::NoGround(_) | Trouble::Missed(_))));
}

#[test]
fn being_thrown_off_an_edge_is_a_miss() {
    let graph = graph_of(&gap());
    let mut game = Game::new(&graph, (20.0, 320.0), (340.0, 320.0));
    for _ in 0..3000 {
        game.tick();
        if !game.body.on_ground() && game.body.position.x > 185.0 {
            game.body.knock((-400.0, -150.0));
        }
    }
    assert!(matches!(game.pilot.trouble(), Some(Trouble::Missed(_))), "{:?}", game.states);
    assert_eq!(game.states.iter().filter(|&&state| state == "on an edge").count(), 5);
}

#[test]
fn it_saves_itself_with_an_air_jump() {
    for (air_jumps, is_saved) in [(0, false), (1, true)] {
        let graph = baked(&level(Profile { air_jumps, ..Profile::default() }, vec![solid(0, 320, 300, 200)]));
        let mut game = Game::new(&graph, (280.0, 320.0), (200.0, 320.0));
        game.body = Body::new((350.0, 315.0));
        assert_eq!(game.finish() == FollowerState::Arrived, is_saved);
    }
}

#[test]
fn a_player_who_hops_under_a_shelf_is_caught_as_soon_as_a_still_one() {
    let graph = graph_of(&[floor(), line(&[(240, 246), (360, 246)], Kind::OneWay), solid(400, 280, 40, 8)]);
    let hop = |tick: usize| Vec2::new(300.0, 320.0 - (tick % 40 * (40 - tick % 40)) as f64 / 6.0);
    let still = |_| Vec2::new(300.0, 320.0);
    for from in [(30.0, 320.0), (560.0, 320.0)] {
        let ticks = |target: &dyn Fn(usize) -> Vec2| {
            let (mut game, mut follower) = (Game::new(&graph, from, from), Follower::new(&graph, from));
            let mut caught = [usize::MAX; 2];
            for tick in 0..600 {
                game.pilot.set_target(target(tick));
                follower.set_target(target(tick));
                game.tick();
                follower.step(&graph, &mut game.planner);
                for (caught, body) in caught.iter_mut().zip([&game.body, follower.body()]) {
                    *caught =
                        if body.position.distance(still(0)) < 6.0 { tick.min(*caught) } else { *caught };
                }
            }
            caught
        };
        let (hopping, standing) = (ticks(&hop), ticks(&still));
        assert!((0..2).all(|who| hopping[who] <= standing[who] + 5), "{hopping:?} for {standing:?}");
    }
}

/// The game is our own physics at twelve times the tick rate, so a frame may be any number of twelfths of a tick.
#[test]
fn it_takes_a_time_step() {
    let shapes = [gap(), vec![solid(420, 280, 40, 72), solid(520, 320, 100, 32)]].concat();
    let (graph, world) = (graph_of(&shapes), World::new(&shapes, &[], &Profile::default(), 720));
    let frames: [&[u32]; 5] = [&[3], &[5], &[24], &[5, 17, 11, 26, 9], &[12, 12, 12, 36, 0]];
    for frames in frames {
        let (mut pilot, mut planner, mut body) = (Pilot::new(), Planner::new(), Body::new((20.0, 320.0)));
        pilot.set_target((590.0, 320.0));
        let mut twelfths = 0;
        for &frame in frames.iter().cycle().take(5000) {
            pilot.set_time_step(f64::from(frame) / 720.0);
            let input =
                pilot.step(&graph, &mut planner, Seen::new(body.position, body.velocity, body.stance));
            if pilot.state().has_stopped() {
                break;
            }
            (0..frame).for_each(|_| _ = world.step(&mut body, input));
            twelfths += frame;
        }
        assert!(
            pilot.state() == FollowerState::Arrived && twelfths < 12 * 330,
            "{frames:?}: {twelfths} {body:?}"
        );
    }
}

#[test]
fn it_goes_back_for_a_run_up_only_where_the_jump_needs_one() {
    let slow = Profile { ground_accel: 300.0, air_accel: 100.0, ..Profile::default() };
    let goes_back = |gap: i32| {
        let graph = baked(&level(slow.clone(), vec![solid(0, 320, 200, 32), solid(200 + gap, 320, 300, 32)]));
        let mut game = Game::new(&graph, (196.0, 320.0), (400.0, 320.0));
        let leftmost = (0..400).map(|_| (game.tick(), game.body.position.x).1).fold(f64::MAX, f64::min);
        assert_eq!(game.pilot.state(), FollowerState::Arrived);
        leftmost < 180.0
    };
    assert_eq!([goes_back(16), goes_back(95)], [false, true]);
}

#[test]
fn it_keeps_its_jump_for_the_end_of_a_bounce_while_there_is_ground_left() {
    let slow_to_stop = Profile {
        ground_decel: 200.0,
        ground_accel: 200.0,
        air_accel: 20.0,
        jump_cut: 1.0,
        ..Profile::default()
    };
    let strict = Profile { coyote_ticks: 0, jump_buffer_ticks: 0, ..slow_to_stop };
    let graph = baked(&level(strict, vec![solid(0, 320, 300, 32), solid(352, 320, 90, 32)]));
    let edge = graph.edges().iter().find(|edge| edge.to.position.x > 330.0).unwrap();
    let last = edge.take_off_window.ends[1].min(300.0);
    assert!(edge.start_speed > 0.0 && edge.take_off_window.aim < last - 20.0);
    // A body that is still on its way up has the time to land nearer to the brink.
    let seams = |room, rise| (240..last as i32 - room).map(move |seam| (f64::from(seam), rise));
    for (seam, rise) in seams(14, 0.0).chain(seams(9, 20.0)) {
        let (mut pilot, mut planner, mut body) = (Pilot::new(), Planner::new(), Body::new((20.0, 320.0)));
        pilot.set_target((400.0, 320.0));
        while !pilot.state().has_stopped() || body.position.x == 20.0 {
            // Some engines throw a body up at a seam between two platforms.
            let x = body.position.x;
            let bounces = body.on_ground() && (seam..seam + 6.0).contains(&x);
            let aloft = Seen::new((x, 319.0), (body.velocity.x, -rise), Stance::Air);
            let input = pilot.step(&graph, &mut planner, if bounces { aloft } else { Seen::of(&body) });
            assert!(!(bounces && input.has(Input::JUMP)), "at {x}, with ground up to {last}");
            graph.world().step(&mut body, input);
        }
        assert_eq!(pilot.state(), FollowerState::Arrived, "{seam}");
    }
}

/// As in the test of a time step, a frame is a number of twelfths of a tick. The belt makes a run say nothing of that.
#[test]
fn it_works_out_a_steady_time_step_that_it_is_not_told() {
    let mut belt = solid(0, 600, 100, 16);
    belt.properties.surface = Surface::new(None, Some(30.0));
    let shapes = [gap(), vec![belt, solid(470, 320, 100, 32), solid(610, 270, 100, 82)]].concat();
    let (graph, world) = (graph_of(&shapes), World::new(&shapes, &[], &Profile::default(), 720));
    for frame in [5, 8, 9, 10, 12, 14, 16, 18] {
        let (mut pilot, mut planner, mut body) = (Pilot::new(), Planner::new(), Body::new((20.0, 320.0)));
        pilot.set_target((690.0, 270.0));
        for _ in 0..12 * 420 / frame {
            let input = pilot.step(&graph, &mut planner, Seen::of(&body));
            (0..frame).for_each(|_| _ = world.step(&mut body, input));
        }
        assert_eq!(pilot.state(), FollowerState::Arrived, "{frame}: {body:?}");
    }
}

#[test]
fn it_arrives_in_a_game_that_never_says_that_the_body_stands() {
    let shapes = [gap(), vec![solid(420, 280, 40, 72), rect(480, 230, 48, 8, Kind::OneWay)]].concat();
    let (graph, world) = (graph_of(&shapes), World::new(&shapes, &[], &Profile::default(), 720));
    for frame in [9, 12, 14, 16] {
        let (mut pilot, mut planner, mut body) = (Pilot::new(), Planner::new(), Body::new((20.0, 320.0)));
        pilot.set_time_step(f64::from(frame) / 720.0);
        for target in [(504.0, 230.0), (20.0, 320.0), (504.0, 230.0)].map(Vec2::from) {
            pilot.set_target(target);
            for _ in 0..12 * 420 / frame {
                let input =
                    pilot.step(&graph, &mut planner, Seen::new(body.position, body.velocity, Stance::Air));
                (0..frame).for_each(|_| _ = world.step(&mut body, input));
            }
            let has_arrived = pilot.state() == FollowerState::Arrived && body.position.distance(target) < 4.0;
            assert!(has_arrived, "{frame}: {:?} {body:?}", pilot.state());
        }
    }
}

#[test]
fn a_body_that_hangs_in_the_air_stays_stuck() {
    let (graph, mut pilot, mut planner) = (graph_of(&gap()), Pilot::new(), Planner::new());
    pilot.set_target((20.0, 320.0));
    for tick in 0..900 {
        pilot.step(&graph, &mut planner, Seen::new((100.0, 200.0), (0.0, 30.0), Stance::Air));
        assert!(tick < 300 || matches!(pilot.trouble(), Some(Trouble::OffTheNodes(_))), "{tick}");
    }
}

#[test]
fn in_slow_motion_the_first_step_for_a_new_goal_has_not_arrived() {
    let (graph, here) = (graph_of(&[floor()]), Seen::new((100.0, 320.0), Vec2::ZERO, Stance::Ground));
    for (goal, calls) in
        [Goal::point((400.0, 320.0)), Goal::reach([(400.0, 320.0)], 10.0..=30.0)].into_iter().zip([30, 31])
    {
        let (mut pilot, mut planner) = (Pilot::new(), Planner::new());
        pilot.set_time_step(0.1 / 60.0);
        pilot.set_target(here.position);
        (0..calls).for_each(|_| _ = pilot.step(&graph, &mut planner, here));
        assert_eq!(pilot.state(), FollowerState::Arrived);
        pilot.set_goal(goal);
        pilot.step(&graph, &mut planner, here);
        assert_eq!(pilot.state(), FollowerState::Walking);
    }
}
