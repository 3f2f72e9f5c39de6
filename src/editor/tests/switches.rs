//! Switches, and lifts that wait, in the window.

use egui::{Event, Key};

use super::Window;
use crate::author::bake_all;
use crate::document::{Content, Document, Edit};
use crate::draw::{Ink, Mark, Scene};
use crate::editor::action::Action;
use crate::editor::canvas::describe;
use crate::editor::command::Command;
use crate::editor::state::layout::Panel;
use crate::editor::state::selection::Selection;
use crate::formats::Level;
use crate::sim::{Bounds, Gate, GateId, Starts, Vec2};

const RIDDEN: usize = 3;
const POWERED: usize = 4;

/// A lever for a door, a lift up to a ledge that starts when ridden, and a lift that a gate runs.
fn works() -> Window {
    let level = Level::read_alone(
        r#"(version: 3, start: (40, 320), gates: [(name: "hatch"), (name: "power")],
        switches: [(at: (96, 316), gate: "hatch", for_ticks: 240)],
        shapes: [
            Rect(x: 0, y: 320, w: 320, h: 32), Rect(x: 384, y: 160, w: 128, h: 32),
            Rect(x: 208, y: 192, w: 16, h: 128, gate: "hatch"),
            Rect(x: 320, y: 320, w: 64, h: 16,
                motion: (keys: [(0, (0, 0)), (80, (0, -160)), (120, (0, -160)), (200, (0, 0))], starts: Ridden)),
            Rect(x: 16, y: 96, w: 48, h: 16,
                motion: (keys: [(0, (0, 0)), (100, (100, 0)), (200, (0, 0))], starts: Gate("power"))),
        ])"#,
    )
    .unwrap();
    Window::new(Document::new(Content { recordings: bake_all(&level).into(), level: level.into() }))
}

impl Window {
    fn level(&self) -> &Level {
        self.view().document.level()
    }

    fn offset(&self, shape: usize) -> Vec2 {
        self.view().offset_of(&self.level().shapes[shape])
    }

    fn marks(&self) -> Vec<Mark> {
        let view = self.view();
        let mut scene = Scene::new(view.camera.view(), view.camera.zoom, 30.0);
        scene.level = view.level_state().clone();
        describe(&view, &Default::default(), &mut scene);
        scene.marks
    }

    fn draws(&self, words: &str) -> bool {
        self.marks().iter().any(|mark| matches!(mark, Mark::Label { text, .. } if text == words))
    }

    /// Whether a line in `wanted` ink passes through `corner`.
    fn draws_corner(&self, wanted: Ink, corner: Vec2) -> bool {
        let is_it = |mark: &Mark| matches!(mark, Mark::Line { points, ink, .. } if *ink == wanted && points.contains(&corner));
        self.marks().iter().any(is_it)
    }
}

#[test]
fn a_switch_is_placed_moved_resized_timed_and_deleted_each_in_one_step() {
    let mut window = works();
    let before = window.level().clone();
    window.tap(&[Key::Tab, Key::U]);
    window.point(&[(160, 320)]);
    let new = |window: &Window| window.level().switches[1].clone();
    assert_eq!((new(&window).at, new(&window).gate.as_str()), (Vec2::new(160.0, 316.0), "hatch"));
    window.tap(&[Key::S]);
    window.point(&[(160, 316), (200, 300), (272, 316)]);
    assert_eq!(new(&window).at, Vec2::new(272.0, 316.0));
    window.point(&[(276, 312), (280, 290), (304, 288)]);
    assert_eq!((new(&window).at, new(&window).size), (Vec2::new(286.0, 304.0), Vec2::new(36.0, 32.0)));
    window.click_checkbox("Shuts again");
    window.fill("after", "90");
    assert_eq!(Level::read_alone(&window.level().write()).unwrap().switches[1].for_ticks, Some(90));
    window.tap(&[Key::Delete]);
    assert_eq!(
        window.history(),
        "Add switch, Move switch, Resize switch, Change switch, Change switch, Delete switch"
    );
    assert_eq!(*window.level(), before);
    window.ctrl(Key::Z);
    assert_eq!(new(&window).for_ticks, Some(90));
}

#[test]
fn a_switch_is_copied_pasted_and_nudged_and_brings_its_gate() {
    let mut window = works();
    window.tap(&[Key::Tab]);
    window.point(&[(96, 316)]);
    window.act(Action::Command(Command::Cut));
    assert!(window.level().switches.is_empty());
    window.apply(Edit::RemoveGate(0));
    window.send(Event::PointerMoved(window.view().camera.to_screen((160.0, 316.0).into())));
    window.act(Action::Command(Command::Paste(String::new())));
    window.tap(&[Key::ArrowRight]);
    let [switch] = &window.level().switches[..] else { panic!() };
    assert_eq!((switch.at, switch.for_ticks), (Vec2::new(161.0, 316.0), Some(240)));
    assert_eq!(window.level().gates[1].name, "hatch");
    assert!(window.shows("No door, lift or link has this gate"));
}

#[test]
fn a_switch_goes_with_its_floor_and_not_with_its_door() {
    let mut window = works();
    let ids = Vec::from_iter(window.shapes().iter().map(|shape| shape.id));
    window.apply(Edit::MoveShapes([ids[2]].into(), Vec2::new(16.0, 0.0)));
    window.apply(Edit::MoveShapes([ids[0]].into(), Vec2::new(-32.0, 16.0)));
    assert_eq!(window.level().switches[0].at, Vec2::new(64.0, 332.0));
}

#[test]
fn renaming_or_removing_a_gate_keeps_switches_and_lifts_right() {
    let mut window = works();
    for (index, name) in ["trap", "mains"].into_iter().enumerate() {
        window.apply(Edit::SetGate(index, Gate { name: name.into(), ..Gate::default() }));
    }
    let starts = |window: &Window| window.shapes()[POWERED].properties.starts().cloned();
    assert_eq!((window.level().gates.len(), window.level().switches[0].gate.as_str()), (2, "trap"));
    assert_eq!(starts(&window), Some(Starts::Gate("mains".into())));
    window.apply(Edit::RemoveGate(1));
    window.apply(Edit::RemoveGate(0));
    assert!(window.level().gates.is_empty() && window.level().switches.is_empty());
    assert_eq!(starts(&window), None);
}

#[test]
fn the_inspector_chooses_when_a_motion_starts() {
    let mut window = works();
    window.tap(&[Key::Tab]);
    window.open(crate::editor::state::layout::Panel::History);
    window.point(&[(24, 104)]);
    window.fill("Phase", "30");
    let motion = |window: &Window| window.shapes()[POWERED].properties.motion.clone().unwrap();
    assert_eq!(motion(&window).phase, 30);
    window.click("when ridden");
    assert_eq!((motion(&window).starts, motion(&window).phase), (Starts::Ridden, 0));
    window.click("by a gate");
    assert_eq!(motion(&window).starts, Starts::Gate("hatch".into()));
    window.click("always");
    assert_eq!(motion(&window).starts, Starts::Always);
}

#[test]
fn lifts_wait_in_play_and_show_their_way_in_edit() {
    let mut window = works();
    window.frames(50);
    assert_eq!([RIDDEN, POWERED].map(|lift| window.offset(lift)), [Vec2::ZERO; 2]);
    assert!(window.draws_corner(Ink::Mover, Vec2::new(320.0, 320.0)));
    assert!(window.draws("starts when ridden") && window.draws("runs while power is open"));
    window.tap(&[Key::Tab]);
    window.fill("Tick", "40");
    assert_eq!(
        [RIDDEN, POWERED].map(|lift| window.offset(lift)),
        [(0.0, -80.0), (40.0, 0.0)].map(Vec2::from)
    );
    assert!(window.draws_corner(Ink::Mover, Vec2::new(320.0, 240.0)) && window.shows("power: shut"));
    window.point(&[(340, 248)]);
    assert_eq!(*window.view().selection, Selection::of_shapes([window.shapes()[RIDDEN].id]));
    window.tap(&[Key::Tab]);
    window.frames(5);
    assert_eq!([RIDDEN, POWERED].map(|lift| window.offset(lift)), [Vec2::ZERO; 2]);
}

#[test]
fn a_rider_goes_with_a_scrubbed_lift_which_then_runs_to_its_end() {
    let mut window = works();
    window.tap(&[Key::P]);
    window.act(Action::Respawn((352.0, 320.0).into()));
    window.act(Action::SetClock(40));
    assert_eq!(window.view().play.body.position().rounded(1.0), Vec2::new(352.0, 240.0));
    window.act(Action::Respawn((40.0, 320.0).into()));
    window.tap(&[Key::P]);
    window.frames(230);
    assert_eq!((window.offset(RIDDEN), window.offset(POWERED)), (Vec2::ZERO, Vec2::ZERO));
}

#[test]
fn a_timer_counts_down_and_outlasts_changes_to_other_gates() {
    let mut window = works();
    window.tap(&[Key::P]);
    assert!(window.draws("opens hatch for 240 ticks"));
    window.point(&[(96, 316)]);
    window.tap(&[Key::Period; 3]);
    assert!(window.draws("hatch shuts in 237") && window.shows("hatch: open for now"));
    let level =
        Level { gates: window.level().gates.iter().rev().cloned().collect(), ..window.level().clone() };
    let content = Content { level: level.into(), ..window.view().document.content().clone() };
    window.apply(Edit::Replace("Swap", content));
    window.act(Action::SetClock(0));
    let state = window.view().level_state();
    assert_eq!((state.is_open(GateId(0)), state.shuts_in(GateId(1))), (false, Some(237)));
    window.tap(&[Key::Tab]);
    assert!(window.shows("hatch: shut"));
}

#[test]
fn an_edge_off_a_lift_is_recorded_replayed_and_taken_over() {
    let mut window = works();
    let all = window.view().document.recordings().edges.iter().map(|edge| edge.id).collect();
    window.apply(Edit::DeleteEdges(all));
    window.act(Action::Respawn((352.0, 320.0).into()));
    window.tap(&[Key::R]);
    window.until(|window| window.offset(RIDDEN).y == -160.0);
    window.key(Key::ArrowRight, true);
    window.key(Key::Space, true);
    window.frames(20);
    window.key(Key::ArrowRight, false);
    window.until(|window| window.view().play.body.on_ground());
    window.key(Key::Space, false);
    window.until(|window| window.offset(RIDDEN) == Vec2::ZERO);
    let edge = window.view().shown.proven_graph().sound().next().unwrap().clone();
    assert_eq!((edge.from.position.y.round(), edge.to.position.y.round()), (320.0, 160.0));

    window.act(Action::Select(Selection::of_edges([edge.id])));
    window.frames(1);
    assert!(window.draws_corner(Ink::Player, Vec2::new(320.0, 160.0)), "the ghost's lift is at the top");
    window.act(Action::TakeOver(0));
    assert_eq!(window.offset(RIDDEN).y, -160.0);
    window.act(Action::Respawn((40.0, 320.0).into()));
    window.frames(220);
    assert_eq!(window.offset(RIDDEN), Vec2::ZERO);
}

#[test]
fn problems_lists_a_switch_that_is_out_of_reach() {
    let mut level = works().level().clone();
    level.switches.push(crate::sim::Switch { at: Vec2::new(200.0, -400.0), ..level.switches[0].clone() });
    let content = Content { recordings: bake_all(&level).into(), level: level.into() };
    let mut window = Window::new(Document::new(content));
    window.open(Panel::Problems);
    assert!(!window.shows("No way is known to the switch at (96, 316)"));
    window.click("No way is known to the switch at (200, -400)");
    assert_eq!(window.view().selection.fixture, Some(crate::editor::state::fixture::Fixture::Switch(1)));
}

#[test]
fn labels_stay_on_the_screen_and_on_top_and_a_door_has_its_name_on_itself() {
    let window = works();
    // The lever is 6 px from the left side.
    let screen = Bounds::between(Vec2::new(90.0, 0.0), Vec2::new(600.0, 400.0));
    let mut scene = Scene::new(screen, 1.0, 30.0);
    describe(&window.view(), &Default::default(), &mut scene);
    let place = |words: &str| {
        let found = scene.marks.iter().find_map(|mark| match mark {
            Mark::Label { at, text, .. } if text == words => Some(*at),
            _ => None,
        });
        found.unwrap()
    };
    // Its 25 letters are up to 7.3 points wide each.
    assert!(place("opens hatch for 240 ticks").x - 12.5 * 7.3 >= screen.min.x);
    assert!(window.shapes()[2].bounds().grown(0.0, -10.0).contains(place("hatch")));
    assert!(scene.marks.is_sorted_by_key(|mark| matches!(mark, Mark::Label { .. })));
}
