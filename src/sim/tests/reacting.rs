//! Switches, and lifts that wait. The references are a count of ticks, and the same lift on the level's clock.

use crate::sim::scenes::{random_inputs, typed};
use crate::sim::{Body, Gate, GateId, Input, LevelState, Profile, Rng, Stance, Switch, Vec2, World};

const KEYS: &str = "keys: [(0, (0, 0)), (120, (0, -200)), (240, (0, 0))]";
const PERIOD: u64 = 240;
const GATE: GateId = GateId(0);

/// A floor, with a lift beside it as the shape at index 1.
fn world(motion: &str, switches: &[Switch]) -> World {
    let shapes =
        format!("Rect(x: 0, y: 320, w: 160, h: 16), Rect(x: 160, y: 320, w: 48, h: 8, motion: ({motion}))");
    let gates = [Gate { name: "g".into(), ..Gate::default() }];
    World::new(&typed(&shapes), &gates, &Profile::default(), 60).with_switches(switches)
}

fn switch(at: (f64, f64), for_ticks: Option<u32>) -> Switch {
    Switch { at: at.into(), size: Switch::SIZE, gate: "g".into(), for_ticks }
}

fn height(world: &World, state: &LevelState) -> f64 {
    -world.shape_offset(1, state).unwrap().y
}

/// How high a lift with those keys is after running for `ticks`.
fn height_after(ticks: u64) -> f64 {
    let tick = ticks % PERIOD;
    tick.min(PERIOD - tick) as f64 * 200.0 / 120.0
}

#[test]
fn a_ridden_lift_rests_runs_one_period_and_rests_again() {
    let world = world(&format!("{KEYS}, starts: Ridden"), &[]);
    for start in [0, 1000, u64::MAX - 5000] {
        let mut state = world.start();
        state.set_clock(start);
        for _ in 0..2 {
            let mut beside = Body::grounded(Vec2::new(155.0, 320.0), 0.0);
            for _ in 0..77 {
                world.play(&mut beside, Input::NONE, &mut state);
                assert_eq!(height(&world, &state), 0.0, "a toe on it does not start it");
            }
            world.tread((180.0, 320.0), &mut state);
            for tick in 1..2 * PERIOD {
                state.advance();
                assert!(
                    (height(&world, &state) - height_after(tick.min(PERIOD))).abs() < 0.001,
                    "{start} + {tick}"
                );
            }
        }
    }
}

#[test]
fn a_ridden_lift_rests_at_a_first_key_that_comes_late() {
    let world = world("keys: [(30, (0, -10)), (90, (0, -70)), (120, (0, -40))], starts: Ridden", &[]);
    let mut state = world.start().at(500);
    assert_eq!(height(&world, &state), 10.0);
    world.tread((180.0, 310.0), &mut state);
    assert_eq!([60, 120, 999].map(|ticks| height(&world, &state.at(500 + ticks))), [70.0, 10.0, 10.0]);
}

#[test]
fn a_body_that_stays_on_a_ridden_lift_moves_as_on_one_that_never_rests() {
    let [ridden, plain] = [", starts: Ridden", ""].map(|starts| world(&format!("{KEYS}{starts}"), &[]));
    let mut bodies = [Body::grounded(Vec2::new(184.0, 320.0), 0.0); 2];
    let mut states = [ridden.start().at(313), plain.start()];
    ridden.play(&mut bodies[0], Input::NONE, &mut states[0]);
    for tick in 0..3 * PERIOD {
        ridden.play(&mut bodies[0], Input::NONE, &mut states[0]);
        plain.play(&mut bodies[1], Input::NONE, &mut states[1]);
        assert!(bodies[0].position.distance(bodies[1].position) < 1e-6, "after {tick} ticks: {bodies:?}");
    }
}

#[test]
fn a_gated_lift_has_run_for_as_long_as_its_gate_has_been_open() {
    let world = world(&format!("{KEYS}, starts: Gate(\"g\")"), &[switch((40.0, 312.0), Some(50))]);
    for seed in 0..20 {
        let (mut rng, mut state, mut run) = (Rng::new(seed), world.start(), 0);
        state.set_clock([0, 999, (1 << 52) - 700, u64::MAX - 9000][seed as usize % 4]);
        for _ in 0..1500 {
            match rng.below(90) {
                0 => state.set_open(GATE, rng.chance(0.4)),
                1 => world.tread((40.0, 320.0), &mut state),
                _ => {}
            }
            run += u64::from(state.is_open(GATE));
            state.set_clock(state.clock() + 1);
            assert_eq!(world.shape_clock(1, &state), run, "seed {seed}");
            assert!((height(&world, &state) - height_after(run)).abs() < 0.001, "seed {seed}");
        }
    }
}

#[test]
fn a_gate_is_open_from_a_touch_until_its_time_after_the_last() {
    for (seed, for_ticks) in (0..30).zip([Some(1), Some(40), None].into_iter().cycle()) {
        let lever = switch((80.0, [312.0, 270.0][seed as usize % 2]), for_ticks);
        let (world, mut rng) = (world(KEYS, std::slice::from_ref(&lever)), Rng::new(seed));
        let (mut body, mut state) = (Body::grounded(Vec2::new(60.0, 320.0), 0.0), world.start());
        let Profile { width, height, .. } = *world.profile();
        let mut touched = None;
        for input in random_inputs(&mut rng, 600) {
            world.play(&mut body, input, &mut state);
            let apart = body.position - Vec2::new(0.0, height / 2.0) - lever.at;
            if apart.x.abs() < width / 2.0 + 4.0 && apart.y.abs() < height / 2.0 + 4.0 && !body.is_dead() {
                touched = Some(state.clock());
            }
            let lasts = |at: u64| for_ticks.is_none_or(|ticks| state.clock() < at + u64::from(ticks));
            assert_eq!(state.is_open(GATE), touched.is_some_and(lasts), "seed {seed} at {}", state.clock());
        }
    }
}

#[test]
fn a_body_that_the_game_moves_throws_a_switch_in_any_stance_but_dead() {
    let world = world(KEYS, &[switch((40.0, 312.0), None)]);
    let opens = |stance| {
        let mut state = world.start();
        world.touch((40.0, 318.0), stance, &mut state);
        state.is_open(GATE)
    };
    let stances = [Stance::Ground, Stance::Air, Stance::Ladder, Stance::Dead];
    assert_eq!(stances.map(opens), [true, true, true, false]);
}

#[test]
fn a_timed_switch_does_not_shut_what_is_open_for_good() {
    let world = world(KEYS, &[switch((40.0, 312.0), Some(50))]);
    let (mut opened, mut thrown) = (world.start(), world.start());
    opened.set_open(GATE, true);
    world.tread((40.0, 320.0), &mut opened);
    world.tread((40.0, 320.0), &mut thrown);
    assert_eq!((opened.shuts_in(GATE), thrown.at(20).shuts_in(GATE)), (None, Some(30)));
    assert!(!thrown.at(20).at(10).is_open(GATE), "setting the clock back shuts it");
    thrown.set_open(GATE, true);
    assert!(opened.at(999).is_open(GATE) && thrown.at(999).is_open(GATE));
}
