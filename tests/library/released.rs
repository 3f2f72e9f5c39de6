//! What the releases saved, in `tests/v1` and `tests/v2`, as a game loads it today.

use hopgraph::{EdgeId, Export, Follower, FollowerState, Graph, Planner, Vec2};
use serde_json::{Value, json};

const EXPORT: &str = include_str!("../v1/export.json");
const FOLLOWERS: &str = include_str!("../v1/followers.json");

/// Where all of the saved followers but the first were sent.
const TARGET: (f64, f64) = (700.0, 20.0);

fn graph() -> Graph {
    Export::parse(EXPORT).unwrap().graph("moth").unwrap()
}

fn assert_arrives(mut follower: Follower, graph: &Graph) {
    let mut planner = Planner::new();
    for _ in 0..2000 {
        follower.step(graph, &mut planner);
    }
    assert_eq!(follower.state(), FollowerState::Arrived);
    assert!(follower.body().position().distance(TARGET.into()) <= 2.0);
}

#[test]
fn saved_followers_load_with_their_bodies_and_targets() {
    let formats: [Vec<Follower>; 3] = [
        serde_json::from_str(FOLLOWERS).unwrap(),
        ron::from_str(include_str!("../v1/followers.ron")).unwrap(),
        postcard::from_bytes(include_bytes!("../v1/followers.postcard")).unwrap(),
    ];
    let written: Vec<Value> = serde_json::from_str(FOLLOWERS).unwrap();
    let point = |value: &Value| Vec2::new(value[0].as_f64().unwrap(), value[1].as_f64().unwrap());
    // On a graph that has changed since, they have to plan again.
    let mut changed = graph();
    changed.set_extra_cost(EdgeId(18), 5.0).unwrap();
    for followers in formats {
        assert_eq!(followers.len(), 7);
        for (follower, written) in followers.iter().zip(&written) {
            assert_eq!(follower.body().position(), point(&written["body"]["position"]));
            assert_eq!(follower.body().velocity(), point(&written["body"]["velocity"]));
        }
        for follower in &followers[1..] {
            assert_arrives(follower.clone(), &graph());
            assert_arrives(follower.clone(), &changed);
        }
    }
}

#[test]
fn a_saved_follower_needs_no_plan_and_may_have_keys_from_a_later_release() {
    let written: Vec<Value> = serde_json::from_str(FOLLOWERS).unwrap();
    for saved in &written[1..] {
        let bare =
            json!({"body": saved["body"], "state": saved["state"], "target": saved["target"], "mood": 1});
        assert_arrives(serde_json::from_value(bare).unwrap(), &graph());
    }
}

/// Each is saved with its profile and the clock, on its way over the ferry and through the gate.
#[test]
fn version_2_followers_carry_on_in_a_level_that_moves() {
    let formats: [Vec<(String, u64, Follower)>; 3] = [
        serde_json::from_str(include_str!("../v2/followers.json")).unwrap(),
        ron::from_str(include_str!("../v2/followers.ron")).unwrap(),
        postcard::from_bytes(include_bytes!("../v2/followers.postcard")).unwrap(),
    ];
    let exports = [include_str!("../v2/export.json"), include_str!("../v2/export.ron")]
        .map(|text| Export::parse(text).unwrap());
    for (followers, export) in formats.into_iter().zip(exports.iter().cycle()) {
        assert_eq!(followers.len(), 8);
        for (profile, clock, mut follower) in followers {
            let (graph, mut planner) = (export.graph(&profile).unwrap(), Planner::new());
            let mut state = graph.world().start();
            state.set_clock(clock);
            for _ in 0..2000 {
                if let Some(gate) = follower.step_in(&graph, &mut planner, &mut state).forced {
                    state.set_open(gate, true);
                }
                state.advance();
            }
            assert_eq!(follower.state(), FollowerState::Arrived, "{profile} at {clock}");
            assert!(
                follower.body().position().distance((600.0, 320.0).into()) <= 2.0,
                "{profile} at {clock}"
            );
        }
    }
}

/// Version 2 saved a far follower like this, for up to a second after it was sent.
#[test]
fn a_follower_that_was_saved_while_it_waited_to_set_out_carries_on() {
    let mut saved = serde_json::from_str::<Vec<Value>>(FOLLOWERS).unwrap().remove(1);
    saved["state"] = json!("Planning");
    saved["steady"] = json!(58);
    assert_arrives(serde_json::from_value(saved).unwrap(), &graph());
}
