//! Shapes that move, come and go, or act on a body. Closed forms and parry2d are the judges.

use super::properties::{free_body, is_in_a_wall, sides};
use crate::sim::scenes::{profiles, random_inputs, random_level, random_motion, typed};
use crate::sim::{
    Body, Cycle, Events, Forcing, Gate, GateId, Input, LevelState, Motion, Profile, Rng, Runs, SKIN, Shape,
    Starts, Vec2, World,
};

const FLOOR: &str = "Rect(x: -500, y: 320, w: 1000, h: 32),";

struct Run {
    world: World,
    state: LevelState,
    body: Body,
}

impl Run {
    fn new(shapes: &str, at: (f64, f64)) -> Self {
        let world = World::new(&typed(shapes), &[], &Profile::default(), 60);
        let state = world.start();
        Self { body: world.stand(at.into(), 0.0, &state).unwrap_or(Body::new(at)), world, state }
    }

    fn play(&mut self, buttons: &str) -> Vec<Events> {
        let inputs: Runs = buttons.parse().unwrap();
        inputs.iter().map(|&input| self.world.play(&mut self.body, input, &mut self.state)).collect()
    }

    #[track_caller]
    fn assert_at(&self, x: f64, y: f64) {
        assert!(self.body.position.distance((x, y).into()) < 2.0 * SKIN, "{:?}", self.body);
    }
}

#[test]
fn a_mover_is_where_its_keys_and_phase_say() {
    let keys =
        vec![(0, Vec2::ZERO), (100, (50.0, -20.0).into()), (120, (50.0, -20.0).into()), (140, Vec2::ZERO)];
    let motion = Motion { keys, phase: -10, starts: Starts::Always };
    let offsets: [(f64, f64); 6] = [10, 60, 120, 140, 150, 0].map(|clock| motion.offset(clock).into());
    assert_eq!(offsets, [(0.0, 0.0), (25.0, -10.0), (50.0, -20.0), (25.0, -10.0), (0.0, 0.0), (25.0, -10.0)]);
    let late_start =
        Motion { keys: vec![(10, (8.0, 0.0).into()), (20, Vec2::ZERO)], phase: 0, starts: Starts::Always };
    assert_eq!([0, 5, 15].map(|clock| late_start.offset(clock).x), [0.0, 4.0, 4.0]);
}

#[test]
fn a_rider_walks_at_its_own_speed_on_top_of_the_movers() {
    let ferry = "Rect(x: -200, y: 320, w: 400, h: 8, motion: (keys: [(0, (0, 0)), (100, (100, 300)), (200, (0, 0))]))";
    let (mut riding, mut ashore) = (Run::new(ferry, (0.0, 320.0)), Run::new(FLOOR, (0.0, 320.0)));
    riding.play("50 L");
    ashore.play("50 L");
    riding.assert_at(ashore.body.position.x + 50.0, 470.0);
}

#[test]
fn a_mover_pushes_and_then_crushes() {
    let ram =
        "Rect(x: -50, y: 280, w: 40, h: 40, motion: (keys: [(0, (0, 0)), (100, (200, 0)), (200, (0, 0))])),";
    let mut run = Run::new(&format!("{FLOOR} {ram} Rect(x: 100, y: 200, w: 20, h: 120)"), (0.0, 320.0));
    run.play("20 -");
    run.assert_at(36.0, 320.0);
    // Its face starts 110 px from the wall, and the body is 12 px wide.
    assert_eq!(run.play("40 -").iter().position(|events| events.crushed && events.died), Some(49 - 20 - 1));
}

#[test]
fn a_one_way_lift_picks_a_body_up_and_leaves_it_under_a_ceiling() {
    let lift = "Rect(x: -20, y: 330, w: 40, h: 4, kind: OneWay, motion: (keys: [(0, (0, 0)), (200, (0, -200)), (400, (0, 0))])),";
    let mut run = Run::new(&format!("{FLOOR} {lift} Rect(x: -50, y: 190, w: 100, h: 10)"), (0.0, 320.0));
    run.play("60 -");
    run.assert_at(0.0, 270.0);
    assert!(run.play("120 -").iter().all(|events| !events.died));
    run.assert_at(0.0, 320.0);
}

#[test]
fn a_body_can_drop_through_a_platform_that_sinks() {
    let lift = "Rect(x: -20, y: 100, w: 40, h: 4, kind: OneWay, motion: (keys: [(0, (0, 0)), (100, (0, 200)), (200, (0, 0))])),";
    let mut run = Run::new(&format!("{FLOOR} {lift}"), (0.0, 100.0));
    run.play("5 -, 1 DJ, 50 -");
    run.assert_at(0.0, 320.0);
}

#[test]
fn a_motion_that_does_not_come_back_leaves_its_rider_at_the_end() {
    let raft = "Rect(x: -20, y: 200, w: 40, h: 4, motion: (keys: [(0, (0, 0)), (100, (100, 0))])),";
    let mut run = Run::new(&format!("{FLOOR} {raft}"), (0.0, 200.0));
    run.play("150 -");
    run.assert_at(99.0, 320.0);
}

#[test]
fn a_moving_ladder_takes_its_climber_along() {
    let rope = "Rect(x: -8, y: 100, w: 16, h: 200, kind: Ladder, motion: (keys: [(0, (0, 0)), (100, (100, 0)), (200, (0, 0))]))";
    let mut run = Run::new(rope, (0.0, 200.0));
    run.play("1 U");
    let held = run.body.position;
    run.play("60 -");
    run.assert_at(held.x + 60.0, held.y);
}

#[test]
fn a_fast_hazard_does_not_pass_through_a_body() {
    let dart = "Rect(x: -300, y: 300, w: 2, h: 2, kind: Hazard, motion: (keys: [(0, (0, 0)), (5, (700, 0)), (500, (0, 0))]))";
    assert!(Run::new(&format!("{FLOOR} {dart}"), (0.0, 320.0)).play("3 -")[2].died);
}

#[test]
fn a_cycle_is_on_and_then_off() {
    let flame = "Rect(x: -8, y: 300, w: 16, h: 20, kind: Hazard, cycle: (on: 20, off: 30, phase: 20))";
    let events = Run::new(&format!("{FLOOR} {flame}"), (0.0, 320.0)).play("40 -");
    // The step from clock 29 to 30.
    assert_eq!(events.iter().position(|events| events.died), Some(29));
}

#[test]
fn a_gate_is_a_wall_while_shut_and_puts_out_a_body_that_it_shuts_on() {
    let mut run =
        Run::new(&format!("{FLOOR} Rect(x: 50, y: 200, w: 16, h: 120, gate: \"red\")"), (0.0, 320.0));
    run.play("60 R");
    run.assert_at(44.0, 320.0);
    run.state.set_open(GateId(0), true);
    run.play("8 R, 20 -");
    assert!((58.0..72.0).contains(&run.body.position.x), "{:?}", run.body);
    run.state.set_open(GateId(0), false);
    run.play("1 -");
    run.assert_at(72.0, 320.0);
}

#[test]
fn a_gate_gives_way_to_unbroken_work_beside_it() {
    let shapes = typed(&format!("{FLOOR} Rect(x: 50, y: 200, w: 16, h: 120, gate: \"rubble\")"));
    let gate = Gate { name: "rubble".into(), open: false, force_ticks: Some(40) };
    let world = World::new(&shapes, &[gate], &Profile::default(), 60);
    let opens_after = |x: f64, buttons: &str| {
        let (mut state, mut forcing, body) =
            (world.start(), Forcing::default(), Body::grounded((x, 320.0).into(), 0.0));
        let inputs: Runs = buttons.parse().unwrap();
        inputs
            .iter()
            .position(|&input| forcing.watch(&world, &body, input, &mut state).is_some())
            .map(|tick| tick + 1)
    };
    assert_eq!(opens_after(40.0, "100 UD"), Some(40));
    assert_eq!(opens_after(40.0, "30 UD, 1 -, 100 UD"), Some(71));
    assert_eq!(opens_after(0.0, "100 UD"), None);
}

#[test]
fn a_block_crumbles_after_it_is_stood_on_and_comes_back() {
    for (back, expected) in [(50, Vec::from_iter(31..81)), (0, Vec::from_iter(31..=200))] {
        let block = format!("Rect(x: -8, y: 200, w: 16, h: 16, crumble: (after: 30, back: {back})), {FLOOR}");
        let mut run = Run::new(&block, (0.0, 200.0));
        let mut gone = Vec::new();
        for _ in 0..200 {
            run.play("1 -");
            gone.extend(run.world.shape_offset(0, &run.state).is_none().then_some(run.state.clock));
        }
        assert_eq!(gone, expected);
        run.assert_at(0.0, 320.0);
    }
}

#[test]
fn a_spring_throws_a_body_as_high_as_its_speed_gives() {
    let mut run =
        Run::new(&format!("{FLOOR} Rect(x: 20, y: 316, w: 16, h: 4, spring: (0, -600))"), (0.0, 320.0));
    while !run.play("1 R")[0].sprang {}
    assert_eq!(run.body.velocity, Vec2::new(0.0, -600.0));
    run.play("30 -");
    run.assert_at(run.body.position.x, 316.0 - 600.0 * 600.0 / 2400.0);
}

#[test]
fn grip_scales_speeding_up_and_braking_and_a_belt_adds_its_speed() {
    let mut icy = Run::new("Rect(x: -500, y: 320, w: 1000, h: 32, grip: 0.2)", (0.0, 320.0));
    icy.play("30 R");
    assert!((icy.body.velocity.x - 120.0).abs() < 1e-9);
    icy.play("15 -");
    assert!((icy.body.velocity.x - 40.0).abs() < 1e-9);

    let belt = "Rect(x: -500, y: 320, w: 1000, h: 32, belt: -60), Rect(x: -60, y: 200, w: 10, h: 120)";
    let mut run = Run::new(belt, (0.0, 320.0));
    run.play("30 -");
    run.assert_at(-30.0, 320.0);
    run.play("30 -");
    run.assert_at(-44.0, 320.0);
    run.play("60 R");
    assert!(run.body.position.x > 30.0, "it gets away from the wall: {:?}", run.body);
}

/// A cluttered room in which every other shape moves or blinks.
fn restless_level(rng: &mut Rng) -> Vec<Shape> {
    let mut shapes = random_level(rng);
    for shape in &mut shapes[4..] {
        shape.properties.motion = rng.chance(0.5).then(|| random_motion(rng, 120.0));
        shape.properties.cycle = rng.chance(0.15).then_some(Cycle { on: 70, off: 40, phase: 5 });
    }
    shapes
}

#[test]
fn a_body_is_never_inside_a_mover_and_the_order_of_shapes_decides_nothing() {
    let (mut carried, mut crushed) = (0, 0);
    for seed in 0..150 {
        let mut rng = Rng::new(seed);
        let (shapes, profile) = (restless_level(&mut rng), &profiles()[seed as usize % 7]);
        let world = World::new(&shapes, &[], profile, 60);
        let reordered = World::new(shapes.iter().rev(), &[], profile, 60);
        let placed = |state: &LevelState| {
            let place = |(index, shape): (usize, &Shape)| {
                let by = world.shape_offset(index, state)?;
                Some(shape.reshaped(shape.geometry.mapped(|point| point + by)))
            };
            Vec::from_iter(shapes.iter().enumerate().filter_map(place))
        };
        let mut state = world.start();
        let mut body = free_body(&world, &placed(&state), &mut rng, Vec2::ZERO);
        for input in random_inputs(&mut rng, 1000) {
            let mut twin = body;
            reordered.step_in(&mut twin, input, &mut state.clone());
            crushed += usize::from(world.play(&mut body, input, &mut state).crushed);
            assert!(body.position.distance(twin.position) < 1e-4, "seed {seed}: {body:?} and {twin:?}");
            let now = placed(&state);
            if body.is_dead() {
                body = free_body(&world, &now, &mut rng, Vec2::ZERO);
            }
            let is_inside = is_in_a_wall(&now, &sides(&now), world.body_bounds(body.position));
            assert!(!is_inside, "seed {seed}, clock {}: {body:?}", state.clock);
            carried += usize::from(world.carrier_of(&body, &state).is_some());
        }
    }
    assert!(carried > 2000 && crushed > 10, "{carried} ticks on movers, {crushed} crushed");
}

#[test]
fn a_tick_far_from_every_rule_is_the_same_whether_or_not_the_rules_are_asked() {
    let (mut near, mut far) = (0, 0);
    for seed in 0..350 {
        let mut rng = Rng::new(seed);
        let mut shapes = random_level(&mut rng);
        let chosen = 4 + rng.below(shapes.len() - 4);
        match seed % 5 {
            0 => shapes[chosen].properties.spring = Some(Vec2::new(0.0, -900.0)),
            1 => shapes[chosen].properties.cycle = Some(crate::sim::Cycle { on: 20, off: 30, phase: 0 }),
            2 => shapes[chosen].properties.motion = Some(random_motion(&mut rng, 400.0)),
            _ => shapes[chosen].properties.motion = Some(random_motion(&mut rng, 40.0)),
        }
        let world = World::new(&shapes, &[], &profiles()[seed as usize % 7], [60, 240][seed as usize % 2]);
        let (mut state, mut body) = (world.start(), free_body(&world, &shapes, &mut rng, Vec2::ZERO));
        for input in random_inputs(&mut rng, 1000) {
            if body.is_dead() {
                body = free_body(&world, &shapes, &mut rng, Vec2::ZERO);
            } else if rng.chance(0.01) {
                body.knock(Vec2::new(rng.between(-4000.0, 4000.0), rng.between(-4000.0, 4000.0)));
            }
            let is_near = world
                .influence
                .as_ref()
                .is_none_or(|it| it.covers(world.flip(body.position), &world.parts, &state));
            *if is_near { &mut near } else { &mut far } += 1;
            let mut asked = body;
            let events = world.step_live(&mut asked, input, &mut state.clone());
            assert_eq!((world.play(&mut body, input, &mut state), body), (events, asked), "seed {seed}");
        }
    }
    assert!(near > 10_000 && far > 10_000, "{near} ticks near a rule, and {far} far from all");
}

#[test]
fn a_body_at_rest_on_a_mover_stays_there_for_100_000_ticks() {
    let platforms = [
        "Rect(x: -20, y: 0, w: 40, h: 8)",
        "Rect(x: -20.3, y: 0.7, w: 40, h: 8, kind: OneWay)",
        "Polygon(points: [(-30, 11), (30, -13), (30, 20)])",
        "Line(points: [(-30, -7), (30, 9)], kind: OneWay)",
    ];
    for seed in 0..8 {
        let mut rng = Rng::new(seed);
        let mut shapes = typed(platforms[seed as usize % platforms.len()]);
        let motion = random_motion(&mut rng, 900.0);
        shapes[0].properties.motion = Some(motion.clone());
        let profile = Profile {
            gravity: if seed == 4 { -1200.0 } else { 1200.0 },
            step_height: 12.0,
            ..Profile::default()
        };
        let world = World::new(&shapes, &[], &profile, 60);
        let mut state = world.start().at(rng.bits() % 1_000_000_000_000);
        let seat = Vec2::new(rng.between(-9.0, 9.0), if seed == 4 { 8.0 } else { -4.0 });
        let mut body = world.stand(seat + motion.offset(state.clock), 0.0, &state).unwrap();
        let seat = body.position - motion.offset(state.clock);
        for _ in 0..100_000 {
            world.play(&mut body, Input::NONE, &mut state);
            let off = seat.distance(body.position - motion.offset(state.clock));
            assert!(body.on_ground() && off < 1e-9, "seed {seed}, clock {}: {off} px", state.clock);
        }
    }
}

#[test]
fn a_mover_with_no_offset_behaves_as_a_still_shape() {
    // The second goes through every rule for movers, and leaves only after the test.
    let motions = [
        vec![(0, Vec2::ZERO), (60, Vec2::ZERO)],
        vec![(2000, Vec2::ZERO), (2100, (50.0, 9.0).into()), (2200, Vec2::ZERO)],
    ];
    for seed in 0..100 {
        let mut rng = Rng::new(seed);
        let (shapes, profile) = (random_level(&mut rng), &profiles()[seed as usize % 7]);
        let mut moving = shapes.clone();
        for shape in &mut moving[4..] {
            shape.properties.motion = Some(Motion {
                keys: motions[usize::from(seed % 4 > 0)].clone(),
                phase: 0,
                starts: Starts::Always,
            });
        }
        let [still, moving] = [&shapes, &moving].map(|shapes| World::new(shapes, &[], profile, 60));
        let (mut body, mut state) = (free_body(&still, &shapes, &mut rng, Vec2::ZERO), moving.start());
        let mut twin = body;
        for input in random_inputs(&mut rng, 1000) {
            let events = still.step(&mut body, input);
            assert_eq!(
                moving.play(&mut twin, input, &mut state),
                events,
                "seed {seed}, clock {}",
                state.clock
            );
            assert_eq!(twin, body, "seed {seed}, clock {}", state.clock);
        }
    }
}

#[test]
fn a_jump_keeps_as_much_of_a_movers_speed_as_the_profile_says() {
    // The movers go at 60 px/s to the right, and up or down.
    for (rise, mover_push, mover_sink, kept) in [
        (-600, 0.0, 0.0, (0.0, 0.0)),
        (-600, 1.0, 0.0, (60.0, -60.0)),
        (600, 0.5, 0.0, (30.0, 0.0)),
        (600, 1.0, 1.0, (60.0, 60.0)),
    ] {
        let velocity = |motion: &str| {
            let profile = Profile { mover_push, mover_sink, ..Profile::default() };
            let world =
                World::new(&typed(&format!("Rect(x: 0, y: 320, w: 99, h: 8{motion})")), &[], &profile, 60);
            let (state, body) =
                (world.start(), world.stand((50.0, 320.0).into(), 0.0, &world.start()).unwrap());
            let mut run = Run { world, state, body };
            run.play("5 -, 1 J");
            run.body.velocity
        };
        let gained =
            velocity(&format!(", motion: (keys: [(0, (0, 0)), (600, (600, {rise}))])")) - velocity("");
        assert!(gained.distance(kept.into()) < 1e-6, "{gained:?} is not {kept:?}");
    }
}
