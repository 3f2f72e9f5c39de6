mod company;
mod crowds;
mod guards;
mod squads;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::setup::{Attack, Crowd, Island, Objective, Spawner, Team};
use super::*;
use crate::author::{ProvenGraph, bake_all};
use crate::document::Document;
use crate::encounter::{Agent, Encounter};
use crate::formats::Level;
use crate::nav::{FollowerState, Graph};
use crate::sim::scenes::solid;
use crate::sim::{Body, Input, Rng, Shape, Vec2};

fn graphs(shapes: Vec<Shape>) -> Vec<Arc<Graph>> {
    let level = Level { shapes, ..Level::default() };
    ProvenGraph::graphs(&ProvenGraph::all(&level, &bake_all(&level)))
}

fn at(x: f64) -> Vec2 {
    Vec2::new(x, 320.0)
}

/// Floors 200 px long with gaps that can be jumped.
fn floors(count: i32) -> Vec<Arc<Graph>> {
    graphs((0..count).map(|k| solid(250 * k, 320, 200, 32)).collect())
}

fn shipped(name: &str, seed: u64) -> Encounter {
    let document =
        Document::open(format!("{}/levels/{name}.ron", env!("CARGO_MANIFEST_DIR")).as_ref()).unwrap();
    let level = document.level();
    Encounter::new(
        &level.playtest,
        &ProvenGraph::graphs(&ProvenGraph::all(level, document.recordings())),
        level.start,
        seed,
    )
    .unwrap()
}

fn run(encounter: &mut Encounter, ticks: usize) -> Vec<Happening> {
    (0..ticks).flat_map(|_| encounter.step(Input::NONE, false).to_vec()).collect()
}

const PLAYER: AgentId = AgentId(0);
const GUARD: AgentId = AgentId(1);

fn put(encounter: &mut Encounter, id: AgentId, x: f64) {
    encounter.set_body(
        id,
        Body::grounded(encounter.cast.play_state[id].graph.nearest(at(x)).unwrap().position, 0.0),
    );
}

#[test]
fn a_seed_decides_a_run() {
    for name in ["guards", "crowds", "squads"] {
        let [a, b, c] = [1, 1, 2].map(|seed| {
            let mut encounter = shipped(name, seed);
            (run(&mut encounter, 900), encounter.cast.hash())
        });
        assert!(a == b && a.1 != c.1, "{name}");
    }
}

#[test]
fn settings_that_make_no_sense_are_reported_with_their_place() {
    let setup = PlaytestSetup {
        spawners: vec![Spawner { profile: "ogre".into(), ..Spawner::default() }],
        patrol_points: vec![Vec2::new(10.0, 100.0), at(10.0)],
        teams: vec![Team { at: at(10.0), ..Team::default() }],
        ..PlaytestSetup::default()
    };
    let problems: Vec<String> = setup.problems(&floors(1)).iter().map(ToString::to_string).collect();
    assert_eq!(
        problems,
        [
            "spawner 1 at (0, 0) has the unknown profile \"ogre\"; the level has runner",
            "patrol point 1 at (10, 100) is on no node",
            "patrol point 2 at (10, 320) is on no island",
            "team 1 at (10, 320) has no ball to look for",
        ]
    );
}

#[test]
#[ignore = "a long sweep"]
fn in_levels_that_move_nobody_is_stuck_or_killed_by_the_level_and_walls_are_forced() {
    for (name, homes, balls) in [
        ("demo", [(60.0, 480.0), (820.0, 480.0)], [(60.0, 160.0), (60.0, 320.0)]),
        ("clocktower", [(60.0, 640.0), (560.0, 384.0)], [(660.0, 640.0), (580.0, 128.0)]),
    ] {
        let document =
            Document::open(format!("{}/levels/{name}.ron", env!("CARGO_MANIFEST_DIR")).as_ref()).unwrap();
        let graphs = ProvenGraph::graphs(&ProvenGraph::all(document.level(), document.recordings()));
        let squads = PlaytestSetup {
            teams: homes.map(|home| Team { at: home.into(), count: 2, ..Team::default() }).into(),
            balls: balls.map(Vec2::from).into(),
            ..PlaytestSetup::default()
        };
        let crowd = PlaytestSetup {
            crowds: vec![Crowd { at: homes[0].into(), count: 5, ..Crowd::default() }],
            ..PlaytestSetup::default()
        };
        let mut all = Vec::new();
        for (setup, seed) in [(&squads, 0), (&squads, 1), (&crowd, 0), (&crowd, 1)] {
            let mut encounter = Encounter::new(setup, &graphs, document.level().start, seed).unwrap();
            for tick in 0..9000 {
                let happenings = run(&mut encounter, 1);
                let stuck = happenings.iter().find(|it| matches!(it, Happening::Stuck(_)));
                let killed = encounter
                    .cast
                    .play_state
                    .actors
                    .iter()
                    .find(|actor| actor.body.is_dead())
                    .map(Actor::position);
                assert_eq!((stuck, killed), (None, None), "{name}, seed {seed}, tick {tick}");
                all.extend(happenings);
            }
        }
        assert!(all.iter().any(|it| matches!(it, Happening::Forced(..))), "{name}");
        assert!(all.iter().any(|it| matches!(it, Happening::Scored(_))), "{name}");
    }
}
