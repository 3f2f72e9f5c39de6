//! Parts that are not on the level's clock. A level with the same lead written in as a `phase` is the reference.

use super::courses::{baked, level};
use crate::nav::{Follower, FollowerState, Pilot, Planner, Seen};
use crate::sim::scenes::random_inputs;
use crate::sim::{Body, GateId, LevelState, Rng, World};

const KEYS: &str = "keys: [(0, (0, 0)), (120, (240, 0)), (150, (240, 0)), (270, (0, 0)), (300, (0, 0))]";
/// The indices of the ferries' decks in `two_ferries`. The second has a rail, which is the next shape.
const FERRIES: [usize; 2] = [3, 4];

/// Three shores, with identical ferries between them that are so many ticks ahead.
fn two_ferries([first, second]: [u64; 2]) -> crate::formats::Level {
    level(
        "",
        &format!(
            "Rect(x: 0, y: 320, w: 160, h: 24), Rect(x: 460, y: 320, w: 400, h: 24), Rect(x: 1160, y: 320, w: 160, h: 24),
            Rect(x: 160, y: 320, w: 60, h: 8, motion: ({KEYS}, phase: {first})),
            Rect(x: 860, y: 320, w: 60, h: 8, motion: ({KEYS}, phase: {second})),
            Rect(x: 880, y: 328, w: 20, h: 8, motion: ({KEYS}, phase: {second})),
            Rect(x: 600, y: 280, w: 40, h: 8, cycle: (on: 40, off: 20, phase: {first})),"
        ),
    )
}

fn with_leads(world: &World, [first, second]: [u64; 2]) -> LevelState {
    let mut state = world.start();
    for (shape, clock) in [(FERRIES[0], first), (FERRIES[1], second), (6, first)] {
        world.set_shape_clock(shape, clock, &mut state);
    }
    state
}

#[test]
fn identical_parts_move_apart_and_shapes_that_touch_move_together() {
    let graph = baked(&two_ferries([0, 0]));
    let (world, state) = (graph.world(), with_leads(graph.world(), [0, 60]));
    let offsets = [3, 4, 5].map(|shape| world.shape_offset(shape, &state).unwrap().x);
    assert_eq!(offsets, [0.0, 120.0, 120.0]);
    assert_eq!([0, 3, 5, 99].map(|shape| world.shape_clock(shape, &state)), [0, 0, 60, 0]);
    assert_eq!(with_leads(world, [300, 600]), world.start(), "whole periods are no lead");
    assert_eq!(state.at(10).at(5), world.start().at(5), "a rewind puts them in step");
}

#[test]
fn a_body_meets_a_part_with_a_lead_as_it_meets_one_with_that_phase() {
    let (graph, mut rng, mut carried) = (baked(&two_ferries([0, 0])), Rng::new(1), 0);
    for _ in 0..40 {
        let leads = [0; 2].map(|_| rng.below(300) as u64);
        let phased = two_ferries(leads);
        let reference = World::new(phased.shapes.iter(), &[], graph.profile(), graph.world().tick_rate());
        let mut states = [with_leads(graph.world(), leads), reference.start()];
        let ferry = graph.world().shape_offset(FERRIES[1], &states[0]).unwrap();
        let mut bodies = [Body::new((if rng.chance(0.5) { 890.0 + ferry.x } else { 620.0 }, 270.0)); 2];
        for input in random_inputs(&mut rng, 200) {
            graph.world().play(&mut bodies[0], input, &mut states[0]);
            reference.play(&mut bodies[1], input, &mut states[1]);
            assert_eq!(bodies[0], bodies[1], "{leads:?}");
            carried += usize::from(reference.carrier_of(&bodies[1], &states[1]).is_some());
        }
    }
    assert!(carried > 100, "{carried}");
}

#[test]
fn followers_and_pilots_cross_by_ferries_that_are_out_of_step() {
    let graph = baked(&two_ferries([0, 0]));
    for leads in [[0, 150], [70, 0], [211, 97]] {
        let (mut state, mut planner) = (with_leads(graph.world(), leads), Planner::new());
        let (mut follower, mut pilot) = (Follower::new_in(&graph, (40.0, 320.0), &state), Pilot::new());
        let mut piloted = *follower.body();
        follower.set_target((1280.0, 320.0));
        pilot.set_target((1280.0, 320.0));
        for _ in 0..2000 {
            follower.step_in(&graph, &mut planner, &mut state);
            let input = pilot.step_in(
                &graph,
                &mut planner,
                Seen::new(piloted.position, piloted.velocity, piloted.stance),
                &state,
            );
            graph.world().play(&mut piloted, input, &mut state);
        }
        assert_eq!([follower.state(), pilot.state()], [FollowerState::Arrived; 2], "{leads:?}");
        for body in [follower.body(), &piloted] {
            assert!((body.position().x - 1280.0).abs() < 8.0, "{leads:?} {body:?}");
        }
    }
}

#[test]
fn an_edge_between_two_parts_is_open_only_while_they_are_placed_as_they_can_be_in_step() {
    let lift = |x| {
        format!(
            "Rect(x: {x}, y: 320, w: 60, h: 8, motion: (keys: [(0, (0, 0)), (100, (0, -300)), (200, (0, 0))])),"
        )
    };
    let graph = baked(&level("", &(lift(0) + &lift(100))));
    let open_with = |clocks: [u64; 2]| {
        let mut state = graph.world().start();
        for (shape, clock) in clocks.into_iter().enumerate() {
            graph.world().set_shape_clock(shape, clock, &mut state);
        }
        let across = graph.edges().iter().enumerate().filter(|(_, edge)| edge.from.node != edge.to.node);
        across.filter(|&(index, _)| graph.is_open(index, &state)).count()
    };
    assert!(open_with([0, 0]) >= 2);
    assert_eq!([[30, 30], [30, 230], [0, 4], [0, 196]].map(open_with), [open_with([0, 0]); 4]);
    assert_eq!([[0, 5], [0, 100], [5, 0]].map(open_with), [0; 3]);
}

#[test]
fn a_saved_state_keeps_its_leads_and_one_of_version_2_still_opens() {
    let graph = baked(&two_ferries([0, 0]));
    let state = with_leads(graph.world(), [5, 9]).at(77).without([2]);
    assert_eq!(serde_json::from_str(&serde_json::to_string(&state).unwrap()).ok(), Some(state.clone()));
    assert_eq!(ron::from_str(&ron::to_string(&state).unwrap()).ok(), Some(state.clone()));
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&state).unwrap()).ok(), Some(state));

    let old = LevelState::new(77, [GateId(1)].into_iter().collect()).without([2]);
    let json = r#"{"clock":77,"open":[2,0,0,0],"trodden":[{"shape":2,"gone":0,"back":null}]}"#;
    assert_eq!(serde_json::from_str(json).ok(), Some(old.clone()));
    assert_eq!(
        ron::from_str("(clock:77,open:(2,0,0,0),trodden:[(shape:2,gone:0,back:None)])").ok(),
        Some(old.clone())
    );
    assert_eq!(postcard::from_bytes(&[77, 2, 0, 0, 0, 1, 2, 0, 0]).ok(), Some(old));
}
