//! Recording and judging edges in levels that move.

use crate::author::{Outcome, ProvenGraph, Reach, Recorder, bake_all};
use crate::formats::{Level, Recordings};
use crate::nav::Edge;
use crate::sim::{LevelState, Runs};

const SHORES: &str = "Rect(x: 0, y: 320, w: 160, h: 24), Rect(x: 224, y: 320, w: 160, h: 24),";
const JUMP: &str = "20 R, 40 RJ, 10 -";

fn level(shapes: &str) -> Level {
    Level::read_alone(&format!(
        "(version: 2, start: (40, 320), gates: [(name: \"red\")], shapes: [{shapes}])"
    ))
    .unwrap()
}

/// What playing `buttons` from `x` records, by way of a file.
fn record(level: &Level, x: f64, mut state: LevelState, buttons: &str) -> Recordings {
    let (proven_graph, mut recordings) =
        (ProvenGraph::all(level, &Recordings::default()).remove(0), Recordings::default());
    let (mut body, mut recorder) =
        (proven_graph.terrain().body_near((x, 320.0).into(), &state), Recorder::default());
    for &input in buttons.parse::<Runs>().unwrap().iter() {
        for outcome in recorder.step(&proven_graph, &mut body, input, &mut state) {
            let Outcome::Recorded(made, _) = outcome else { panic!("{outcome}") };
            recordings.add([made.0]);
        }
        state.advance();
    }
    assert_eq!(Recordings::read(&recordings.write()).unwrap(), recordings);
    recordings
}

/// The terms of the first edge, or why it is broken.
fn verdict(level: &Level, recordings: &Recordings) -> String {
    let proven_graph = ProvenGraph::all(level, recordings).remove(0);
    match &proven_graph.edges.values().next().unwrap().1.outcome {
        Ok(edge) => edge.conditions_in_words(proven_graph.graph.world()).unwrap_or("always".into()),
        Err(fault) => fault.to_string(),
    }
}

#[test]
fn an_edge_takes_on_the_terms_of_what_is_built_in_its_way_or_says_why_it_cannot() {
    let recordings = record(&level(SHORES), 110.0, LevelState::default(), JUMP);
    for (added, expected) in [
        (r#"Rect(x: 180, y: 100, w: 16, h: 300, gate: "red")"#, "only while `red` is open"),
        (r#"Rect(x: 180, y: 100, w: 16, h: 300, gate: "!red")"#, "only while `red` is shut"),
        (r#"Rect(x: 180, y: 20, w: 16, h: 16, gate: "red")"#, "always"),
        // The body is 12 px wide, and so takes 12 ticks to pass 18 px at 2.5 px a tick.
        (
            "Rect(x: 181, y: 100, w: 18, h: 300, kind: Hazard, cycle: (on: 50, off: 50))",
            "only at 38 of every 100 ticks",
        ),
        (
            "Rect(x: 181, y: 100, w: 18, h: 300, kind: Hazard, cycle: (on: 50, off: 5))",
            ", and it works at no other clock or state of the gates",
        ),
    ] {
        let found = verdict(&level(&format!("{SHORES} {added}")), &recordings);
        assert!(found.ends_with(expected), "{added}: {found}");
    }
}

#[test]
fn verdicts_name_a_crusher_and_ground_that_gives_way() {
    let floor = |keys: &str| {
        format!("Rect(x: 0, y: 320, w: 100, h: 24, {keys}), Rect(x: 100, y: 320, w: 200, h: 24, grip: 0.9),")
    };
    let mut recordings = record(&level(&floor("")), 40.0, LevelState::default(), "40 R");
    let edge = std::sync::Arc::make_mut(&mut recordings.edges[0]);
    edge.start.x = 40.0;
    edge.speed = 0.0;
    edge.inputs = "30 -, 30 R".parse().unwrap();
    assert_eq!(
        verdict(&level(&floor("crumble: (after: 10)")), &recordings),
        "the ground gives way under it at tick 11"
    );

    let ferry = "motion: (keys: [(0, (0, 0)), (20, (0, -20)), (40, (0, 0))])";
    let found = verdict(&level(&format!("{} Rect(x: 0, y: 200, w: 90, h: 86)", floor(ferry))), &recordings);
    assert!(found.starts_with("is crushed by a mover at tick 10"), "{found}");
}

#[test]
fn an_edge_stays_on_its_own_mover_where_two_are_drawn_in_one_place_and_through_a_change_of_speed() {
    let lifts = |period: u32| {
        let lift = |phase: u32| {
            format!(
                "Rect(x: 200, y: 320, w: 80, h: 4, kind: OneWay, motion: (keys: [(0, (0, 0)), ({}, (0, -400)), ({period}, (0, 0))], phase: {phase})),",
                period / 2
            )
        };
        level(&format!("Rect(x: 0, y: 320, w: 160, h: 24), {} {}", lift(0), lift(period / 2)))
    };
    let landings = [1180, 580].map(|clock| {
        let recordings = record(&lifts(1200), 110.0, LevelState::default().at(clock), JUMP);
        assert!(verdict(&lifts(1000), &recordings).ends_with("of every 1000 ticks"));
        let proven_graph = ProvenGraph::all(&lifts(1200), &recordings).remove(0);
        let edge: &Edge = proven_graph.sound().next().unwrap();
        assert_eq!(edge.timing().unwrap().wait(clock + 20), 0);
        edge.to.node
    });
    assert_ne!(landings[0], landings[1]);
}

#[test]
fn a_fall_through_a_crumbling_block_is_recorded_with_its_wait() {
    let level =
        level("Rect(x: 0, y: 320, w: 60, h: 8, crumble: (after: 30)), Rect(x: -50, y: 400, w: 200, h: 8)");
    let recordings = record(&level, 30.0, LevelState::default(), "80 -");
    assert!(recordings.edges[0].inputs.len() > 50 && verdict(&level, &recordings) == "always");
}

#[test]
fn reachability_says_which_gate_it_takes() {
    let level =
        level(r#"Rect(x: 0, y: 320, w: 300, h: 24), Rect(x: 100, y: 100, w: 16, h: 220, gate: "red")"#);
    let proven_graph = ProvenGraph::all(&level, &bake_all(&level)).remove(0);
    let Reach { gated, unreachable, .. } = Reach::new(&level, &proven_graph);
    let heights = |nodes: &[_]| {
        Vec::from_iter(nodes.iter().map(|&id| proven_graph.terrain().node(id).bounds().min.y.round()))
    };
    assert_eq!((gated[0].0.as_str(), heights(&gated[0].1)), ("only while `red` is open", vec![320.0]));
    assert_eq!((gated.len(), heights(&unreachable)), (1, vec![100.0]));
}

#[test]
fn reachability_names_each_way_in() {
    let level = Level::read_alone(
        r#"(version: 2, start: (40, 320), gates: [(name: "red"), (name: "blue")],
        links: [(from: (60, 320), to: (260, 320), ticks: 20, gate: "blue")],
        shapes: [Rect(x: 0, y: 320, w: 300, h: 24), Rect(x: 100, y: 100, w: 16, h: 220, gate: "red")])"#,
    )
    .unwrap();
    let gated = Reach::new(&level, &ProvenGraph::all(&level, &bake_all(&level)).remove(0)).gated;
    assert_eq!(gated[0].0, "only while `blue` is open, or while `red` is open");
}
