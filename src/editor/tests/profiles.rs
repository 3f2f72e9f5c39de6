//! Tuning a profile, and fitting it to a trace.

use std::path::PathBuf;

use super::{Window, gap};
use crate::document::Edit;
use crate::editor::action::Action;
use crate::editor::state::layout::Panel;
use crate::editor::state::prompt::Purpose;
use crate::editor::task::Task;
use crate::nav::{Pilot, Planner, Seen, Terrain};
use crate::sim::{Input, Profile};

fn profile(window: &Window) -> Profile {
    window.view().document.level().profiles[0].profile.clone()
}

#[test]
fn size_comes_first_slopes_are_in_degrees_and_accelerations_can_be_instant() {
    let mut window = Window::new(gap());
    window.open(Panel::Profile);
    assert!(
        ["Preset", "Speed", "Jump height"]
            .iter()
            .all(|label| window.rect("Height").top() < window.rect(label).top())
    );
    for (degrees, slope) in [("30", 0.5774), ("45", 1.0), ("0", 0.0)] {
        window.fill("Steepest slope", degrees);
        assert_eq!(profile(&window).max_slope, slope);
    }
    let below = window.rect("Jump height");
    window.click("start");
    window.key(egui::Key::D, true);
    assert_eq!((window.view().play.body.velocity().x, window.rect("Jump height")), (150.0, below));
    window.click("start");
    assert_eq!(profile(&window).ground_accel, Profile::default().ground_accel);
    window.click("Preset");
    window.click("Godot's template");
    assert!(
        window.shows("instant") && (profile(&window).run_speed, profile(&window).height) == (300.0, 24.0)
    );
}

#[test]
fn godots_numbers_jump_as_high_as_in_godot() {
    let mut window = Window::new(gap());
    window.open(Panel::Profile);
    window.click("An engine's numbers");
    window.frames(20);
    window.fill("Gravity", "980");
    window.fill("Godot's jump", "300");
    assert!(window.shows("A jump is 48.5 px high"));
}

#[test]
fn keeping_baked_tells_of_a_node_that_a_lower_jump_loses() {
    let mut window = Window::new(gap());
    window.open(Panel::Profile);
    window.act(Action::KeepBaked(true));
    window.until(|window| window.shows("Baked 2 edges"));
    window.fill("Jump speed", "20");
    window.until(|window| window.shows("Node 1 can no longer be reached from the start"));
    assert!(!window.shows("No edge is broken"));
    window.fill("Jump speed", "400");
    window.until(|window| window.shows("Node 1 can now be reached from the start"));
}

/// A trace of a game whose controller is `game`, with the buttons and the edge that `play` gives.
fn trace_of(
    game: &Profile,
    mut play: impl FnMut(usize, Seen) -> (Input, Option<u32>),
) -> (tempfile::TempDir, PathBuf) {
    let terrain = Terrain::new(&gap().level().shapes, game, 60);
    let mut text = "tick,buttons,x,y,on_ground,edge\n".to_owned();
    let mut body = terrain.body_near((40.0, 320.0).into(), &Default::default());
    for tick in 0..1800 {
        let (input, edge) = play(tick, Seen::new(body.position(), body.velocity(), body.stance()));
        terrain.world.step(&mut body, input);
        let (at, edge) = (body.position(), edge.map(|id| id.to_string()).unwrap_or_default());
        text += &format!("{tick},{input},{},{},{},{edge}\n", at.x, at.y, u8::from(body.on_ground()));
        if at.y > 420.0 || body.is_dead() {
            body = terrain.body_near((40.0, 320.0).into(), &Default::default());
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trace.csv");
    std::fs::write(&path, text).unwrap();
    (folder, path)
}

#[test]
fn a_fit_shows_its_jumps_beside_the_traces_and_becomes_the_profile() {
    let game = Profile { run_speed: 110.0, jump_speed: 330.0, gravity: 1000.0, ..Profile::default() };
    let (_folder, path) = trace_of(&game, |tick, _| {
        let way = [Input::RIGHT, Input::NONE, Input::LEFT, Input::NONE][tick / 45 % 4];
        (way.with(Input::JUMP, tick % 110 < 6 + tick / 110 % 3 * 12), None)
    });
    let mut window = Window::new(gap());
    let chosen = Profile { max_drop: 99.0, closed_areas: ["nest".into()].into(), ..Profile::default() };
    window.apply(Edit::SetProfile(0, chosen.clone().into()));
    window.open(Panel::Profile);
    window.click("Fit to a trace…");
    window.fill("Path (.csv, .txt)", &path.to_string_lossy());
    window.frames(2);
    let arcs = window.view().tracing.unwrap().fitted().unwrap().arcs.clone();
    let is_close = |[traced, fitted]: &[Vec<crate::Vec2>; 2]| {
        (traced[0].y - 320.0).abs() < 0.1
            && traced.len() == fitted.len()
            && traced.iter().zip(fitted).all(|(a, b)| a.distance(*b) < 2.0)
    };
    assert!(
        arcs.len() > 10 && arcs.iter().all(is_close) && window.shows("Traced and fitted jumps"),
        "{arcs:?}"
    );
    assert!(window.shows("the level's 60 ticks a second are assumed"));
    window.click("Use for runner");
    assert_eq!((profile(&window).max_drop, profile(&window).closed_areas), (99.0, chosen.closed_areas));
    assert!(
        (profile(&window).run_speed - 110.0).abs() < 1.0
            && (profile(&window).jump_height() - game.jump_height()).abs() < 1.0
    );
}

#[test]
fn the_edges_that_a_weaker_body_misses_are_listed_and_disabled() {
    let mut window = Window::new(gap());
    let graph = window.view().shown.proven_graph().graph.clone();
    let (mut pilot, mut planner) = (Pilot::new(), Planner::new());
    pilot.set_target((340.0, 320.0));
    let (_folder, path) = trace_of(&Profile { jump_speed: 100.0, ..Profile::default() }, |_, seen| {
        (pilot.step(&graph, &mut planner, seen), pilot.edge().map(|id| id.0))
    });
    window.open(Panel::Trace);
    window.act(Action::Run(Task::UsePath(Purpose::Trace { then_fit: false }, path)));
    window.frames(3);
    assert!(window.shows("1 edge tried, 1 failed") && window.shows("Edge 1: missed "));
    window.click("Disable those that failed");
    window.frames(2);
    assert!(!window.view().document.recordings().edges[0].enabled);
    assert!(window.shows(", 0 failed"));
}

#[test]
fn a_traces_moves_become_edges_once_and_only_where_it_lies_on_the_level() {
    let mut window = Window::new(gap());
    let graph = window.view().shown.proven_graph().graph.clone();
    let (mut pilot, mut planner) = (Pilot::new(), Planner::new());
    pilot.set_target((340.0, 320.0));
    let (_folder, path) =
        trace_of(&Profile::default(), |_, seen| (pilot.step(&graph, &mut planner, seen), None));
    window.apply(Edit::DeleteEdges(graph.edges().iter().map(|edge| edge.id).collect()));
    window.act(Action::Run(Task::UsePath(Purpose::Trace { then_fit: false }, path)));
    window.frames(3);
    let record = |window: &mut Window| {
        window.click("Record its moves");
        window.frames(3);
        let view = window.view();
        Vec::from_iter(
            view.shown.proven_graph().sound().map(|edge| (edge.from.node.index(), edge.to.node.index())),
        )
    };
    window.click("Its unit and origin");
    window.frames(20);
    window.fill("Offset", "1000");
    window.click("Read it so");
    window.frames(3);
    assert_eq!(record(&mut window), []);
    window.click("Find them");
    window.frames(3);
    assert_eq!(record(&mut window), [(0, 1)]);
    assert_eq!(record(&mut window), [(0, 1)]);
}

#[test]
fn two_profiles_and_before_and_after_are_compared_on_the_canvas() {
    use crate::draw::{Ink, Mark};
    let mut window = Window::new(gap());
    let slow = crate::sim::Profile { name: "slow".into(), run_speed: 30.0, ..Default::default() };
    window.apply(crate::document::Edit::AddProfile(slow.into()));
    let thick = |window: &Window, wanted: Ink| {
        let marks = super::legibility::marks(window).into_iter();
        marks
            .filter(|mark| matches!(*mark, Mark::Line { ink, width, .. } if ink == wanted && width > 7.0))
            .count()
    };
    window.click("Compare");
    window.click("With slow");
    window.until(|window| window.shows("Only for runner: 2 moves, and node 1"));
    assert!(window.shows("Only for slow: 0 moves, and no node") && thick(&window, Ink::Good) == 1);
    for (shown, other) in [(0, 1), (1, 0)] {
        window.tap(&[egui::Key::N]);
        window.until(|window| [Ink::Good, Ink::Heat(1.0)].map(|ink| thick(window, ink)) == [shown, other]);
    }

    window.click("Compare");
    window.click("With the level as it was saved");
    window.until(|window| window.shows("Only now: 0 moves, and no node"));
    let far = window.shapes()[1].reshaped(crate::sim::scenes::solid(300, 320, 160, 32).geometry);
    window.apply(crate::document::Edit::SetShapes(vec![far]));
    window.until(|window| window.shows("Only before: 2 moves, and node 1"));
    assert_eq!([Ink::Good, Ink::Heat(1.0)].map(|ink| thick(&window, ink)), [0, 1]);
}

#[test]
fn a_wall_that_cuts_a_platform_loses_only_what_lies_behind_it() {
    let mut window = Window::new(gap());
    window.click("Compare");
    window.click("With the level as it was saved");
    window.apply(crate::document::Edit::AddShapes(vec![crate::sim::scenes::solid(340, 100, 8, 220)]));
    let lost = "Only before: 0 moves, and node 1";
    window.until(|window| window.shows(lost) && window.shows("Only now: 0 moves, and no node"));
}
