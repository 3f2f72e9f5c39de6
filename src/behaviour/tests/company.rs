//! How playtests look, and behaviours that drive a game's own bodies.

use super::*;
use crate::nav::{Order, Seen};
use crate::sim::{Bounds, Profile};

/// The share of all the ticks of living bodies in which half or more of the body is inside another.
fn overlap(encounter: &mut Encounter, ticks: usize) -> f64 {
    let (mut covered, mut all) = (0_u32, 0_u32);
    for _ in 0..ticks {
        assert_eq!(run(encounter, 1).iter().find(|it| matches!(it, Happening::Stuck(_))), None);
        let boxes = Vec::from_iter(
            encounter.cast.play_state.actors.iter().filter(|actor| actor.is_alive()).map(Actor::bounds),
        );
        for (index, own) in boxes.iter().enumerate() {
            let area = |size: Vec2| size.x.max(0.0) * size.y.max(0.0);
            let covers = |(other, bounds): (usize, &Bounds)| {
                other != index && area(own.overlap(*bounds).size()) >= area(own.size()) / 2.0
            };
            covered += u32::from(boxes.iter().enumerate().any(covers));
            all += 1;
        }
    }
    f64::from(covered) / f64::from(all)
}

#[test]
fn in_the_shipped_crowds_bodies_are_mostly_clear_of_each_other() {
    for seed in 1..=5 {
        let share = overlap(&mut shipped("crowds", seed), 3600);
        println!("seed {seed}: {share:.3}");
        assert!(share < 0.4, "seed {seed}: {share}");
    }
}

/// Runs `encounter` with every body in the hands of a game, whose physics is a little unlike ours.
fn steered(encounter: &mut Encounter, ticks: usize) -> Vec<Happening> {
    let world = |agent: &Agent| {
        let profile = Profile { run_speed: 1.02 * agent.profile().run_speed, ..agent.profile().clone() };
        encounter.cast.play_state[agent.id()]
            .graph
            .terrain
            .for_profile(&encounter.cast.play_state[agent.id()].graph.shapes, &profile)
            .world
    };
    let mut bodies =
        Vec::from_iter(encounter.agents().iter().map(|agent| (world(agent), Body::new(Vec2::ZERO), false)));
    let mut happenings = Vec::new();
    for _ in 0..ticks {
        for (index, (world, body, is_shown)) in bodies.iter_mut().enumerate() {
            let order =
                encounter.steer(AgentId(index), Seen::new(body.position(), body.velocity(), body.stance()));
            match order {
                Order::Place(feet) => *body = Body::grounded(feet, 0.0),
                Order::Press(buttons) => {
                    assert!(*is_shown, "agent {index} was not placed");
                    world.step(body, buttons);
                }
                Order::Done => assert_eq!(encounter.agents()[index].activity(), Activity::Absent),
            }
            *is_shown = order != Order::Done;
        }
        happenings.extend(run(encounter, 1));
    }
    happenings
}

#[test]
fn guards_crowds_and_squads_play_through_pilots() {
    type Check = fn(&Happening) -> bool;
    let is_expected: [(&str, Check); 3] = [
        ("guards", |it| matches!(it, Happening::Hit(_, PLAYER))),
        ("crowds", |it| matches!(it, Happening::Died(_))),
        ("squads", |it| matches!(it, Happening::Scored(_))),
    ];
    for (name, is_expected) in is_expected {
        let document =
            Document::open(format!("{}/levels/{name}.ron", env!("CARGO_MANIFEST_DIR")).as_ref()).unwrap();
        let level = document.level();
        let graphs = ProvenGraph::graphs(&ProvenGraph::all(level, document.recordings()));
        let graphs = Vec::from_iter(
            graphs.iter().map(|graph| Arc::new(Graph::clone(graph).among(level.shapes.clone().into()))),
        );
        let happenings =
            steered(&mut Encounter::new(&level.playtest, &graphs, level.start, 1).unwrap(), 7200);
        assert!(
            happenings.iter().any(is_expected)
                && happenings.iter().any(|it| matches!(it, Happening::TookEdge(..))),
            "{name}"
        );
        assert_eq!(happenings.iter().find(|it| matches!(it, Happening::Stuck(_))), None, "{name}");
    }
}
