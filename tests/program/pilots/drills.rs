//! Drills of a game that is not ours, and what the commands make of their traces.

use hopgraph::{Drill, Export, Graph, Order, Planner, Profile, Seen, Stance, Vec2};

use super::job::Run;
use super::toy::{Block, blocks};
use super::traits::{Rate, Toy};
use crate::common::Folder;

/// A floor with a wall, a pit, a shelf and a ladder, and a step of `STEP` px. The plain toy jumps 64.8 px.
const LEVEL: &str = "(version: 1, shapes: [
    Rect(x: -16, y: 0, w: 16, h: 400), Rect(x: 0, y: 320, w: 500, h: 80), Rect(x: 570, y: 320, w: 400, h: 80),
    Rect(x: 60, y: 276, w: 90, h: 4, kind: OneWay), Rect(x: 20, y: 180, w: 16, h: 140, kind: Ladder),
    Rect(x: 800, y: TOP, w: 170, h: STEP),
])";
const START: Vec2 = Vec2::new(300.0, 320.0);

struct Site {
    folder: Folder,
    blocks: Vec<Block>,
    bare: Graph,
    top: Vec2,
}

impl Site {
    fn new(step: u32) -> Self {
        Self::with(step, "")
    }

    /// The level with these `shapes` before its own. Each is followed by a comma.
    fn with(step: u32, shapes: &str) -> Self {
        let (folder, level) = (Folder::new(), LEVEL.replace("shapes: [", &format!("shapes: [{shapes}")));
        folder.write(
            "level.ron",
            &level.replace("TOP", &(320 - step).to_string()).replace("STEP", &step.to_string()),
        );
        folder.run("export level.ron -o level.json").expect(0);
        let export = Export::load(folder.join("level.json")).unwrap();
        let top = Vec2::new(900.0, f64::from(320 - step));
        Self { blocks: blocks(&export), bare: export.graph("runner").unwrap(), folder, top }
    }

    fn drilled(&self, toy: &Toy) -> Drill {
        let mut drill = Drill::new(&self.bare, toy.size.0, toy.size.1).unwrap();
        toy.obey(&self.blocks, &mut drill, START);
        drill
    }

    fn gets_to_the_top(&self, toy: &Toy, graph: &Graph) -> bool {
        toy.run(&self.blocks, graph, &Run::Trip(START, self.top, 3000)).state == "arrived"
    }
}

/// Each edge's ends and buttons, in order.
fn moves(graph: &Graph) -> Vec<String> {
    let words = |edge: &hopgraph::Edge| {
        format!("{:.1?} {:.1?} {}", edge.from.position, edge.to.position, edge.inputs)
    };
    let mut moves = Vec::from_iter(graph.edges().iter().map(words));
    moves.sort();
    moves
}

#[test]
fn a_drill_is_the_same_every_time_and_the_commands_make_the_same_graph_of_its_trace() {
    let (site, toy) = (Site::new(64), Toy { foot: 0.3, ..Toy::plain() });
    let (drill, folder) = (site.drilled(&toy), &site.folder);
    assert!(drill.trace() == site.drilled(&toy).trace());
    folder.write("drill.csv", &drill.trace());
    folder.run("fit level.ron drill.csv --size 12,24 -o runner.ron").expect(0);
    folder.run("bake level.ron --profile runner.ron").expect(0);
    folder.run("check level.ron --profile runner.ron --trace drill.csv --repair").expect(0);
    folder.run("export level.ron --profile runner.ron -o level.json").expect(0);
    let (own, exported) =
        (drill.graph().unwrap(), Export::load(folder.join("level.json")).unwrap().graph("runner").unwrap());
    assert_eq!(own.profile(), exported.profile());
    assert_eq!(moves(&own), moves(&exported));
    assert!(site.gets_to_the_top(&toy, &exported));
}

#[test]
fn a_later_level_skips_the_measuring() {
    let (toy, later) = (Toy::plain(), Site::new(50));
    let profile: Profile =
        Site::new(30).drilled(&toy).graph().unwrap().profile().to_string().parse().unwrap();
    let mut drill = Drill::measured(&later.bare, &profile).unwrap();
    assert!(toy.obey(&later.blocks, &mut drill, START) < 30 * 60 && !drill.trace().contains("measure"));
    assert!(later.gets_to_the_top(&toy, &drill.graph().unwrap()));
}

#[test]
fn a_drill_finds_the_move_that_is_just_beyond_the_profile_and_drops_the_one_that_fails() {
    let (site, toy) = (Site::new(64), Toy::plain());
    let profile = site.drilled(&toy).graph().unwrap().profile().clone();
    let redrilled = |toy: &Toy, share: f64| {
        let mut guess = profile.clone();
        guess.jump_speed *= share;
        let mut drill = Drill::measured(&site.bare, &guess).unwrap();
        toy.obey(&site.blocks, &mut drill, START);
        (drill.graph().unwrap(), drill.report().unwrap())
    };
    let (graph, report) = redrilled(&toy, 0.98);
    assert!(site.gets_to_the_top(&toy, &graph) && report.contains("1 found beyond"), "{report}");
    let (graph, report) = redrilled(&Toy { jump: 7.0, ..toy }, 1.0);
    assert!(
        Planner::new().route(&graph, START, site.top).is_none() && report.contains("failed in 3 of 3"),
        "{report}"
    );
}

#[test]
fn on_a_level_too_large_to_rehearse_the_only_way_on_is_still_tried() {
    let shelf = |index: i32| {
        format!(
            "Rect(x: {}, y: {}, w: 50, h: 4, kind: OneWay), ",
            60 + index % 4 * 85 + index / 4 % 2 * 40,
            230 - index / 4 * 45
        )
    };
    let added = String::from_iter((0..48).map(shelf)) + "Rect(x: 970, y: 380, w: 300, h: 20),";
    let (mut site, toy) = (Site::with(40, &added), Toy::plain());
    // The game has no floor where the last fall ends.
    site.blocks.retain(|block| block.0[0] != 970.0);
    let drill = site.drilled(&toy);
    let (graph, report) = (drill.graph().unwrap(), drill.report().unwrap());
    assert!(graph.edges().len() > 150, "{report}");
    assert!(Planner::new().route(&graph, START, (1100.0, 380.0)).is_none(), "{report}");
}

#[test]
fn feet_that_slide_onto_a_lip_get_up_a_step_that_is_higher_than_the_jump() {
    let site = Site::new(66);
    for (lip, gets_up) in [(0.0, false), (4.0, true)] {
        let toy = Toy { lip, ..Toy::plain() };
        assert_eq!(site.gets_to_the_top(&toy, &site.drilled(&toy).graph().unwrap()), gets_up);
    }
}

#[test]
fn each_trait_is_measured() {
    type Check = fn(&Profile) -> bool;
    let (site, plain) = (Site::new(40), Toy::plain);
    let cases: [(Toy, Check); 11] = [
        (Toy { flag_lag: 6, air_jump: Some(1.0), ..plain() }, |it| it.air_jumps == 1),
        (Toy { flicker: 4, ..plain() }, |it| it.drop_through && it.coyote_ticks == 0 && it.ledge_inset < 1.0),
        (Toy { moves_first: true, late: 0, ..plain() }, |it| it.late_ticks == 1),
        (Toy { whole_pixels: true, speed: 2.08, ..plain() }, |it| (it.run_speed - 124.8).abs() < 1.0),
        (Toy { turn: 2.5, ..plain() }, |it| (it.air_turn - 2.5).abs() < 0.2),
        (Toy { grip: 7, rates: [0.3, 0.3, 0.05, 0.05].map(Rate::Step), ..plain() }, |it| it.grip_ticks == 7),
        (Toy { foot: 0.5, ..plain() }, |it| (it.ledge_inset - 3.0).abs() < 0.5),
        (Toy { walk: 0.6, ..plain() }, |it| it.run_button && it.dash_speed == 0.0),
        (Toy { dash: Some((2.5, 9)), aims: true, ..plain() }, |it| it.aimed_dash && !it.falls_in_dash),
        (Toy { air_jump: Some(0.8), ..plain() }, |it| it.air_jumps == 1 && it.wall_jump_speed == 0.0),
        (Toy { wall_jump: true, moves_first: true, ..plain() }, |it| {
            it.air_jumps == 0 && it.wall_jump_ticks == 8
        }),
    ];
    for (index, (toy, is_right)) in cases.into_iter().enumerate() {
        let graph = site.drilled(&toy).graph().unwrap();
        let profile = graph.profile();
        let height = profile.jump_speed * profile.jump_speed / profile.gravity / 2.0;
        let is_alike =
            (profile.run_speed / 60.0 / toy.speed - 1.0).abs() < 0.01 && (height - 64.8).abs() < 0.8;
        assert!(is_alike && is_right(profile) && profile.margin < 0.04, "case {index}: {profile}");
    }
}

#[test]
fn a_gap_of_the_bodys_own_height_is_open() {
    let (site, toy) = (Site::with(40, "Rect(x: 680, y: 0, w: 40, h: 296),"), Toy::plain());
    assert!(site.gets_to_the_top(&toy, &site.drilled(&toy).graph().unwrap()));
}

#[test]
fn a_velocity_of_the_wrong_sign_or_unit_is_named() {
    let (site, toy) = (Site::new(40), Toy::plain());
    for (factor, words) in [
        (-1.0, "is -1.00 times"),
        (1.0 / 60.0, "is 0.02 times"),
        (1.2, "1.20 times that of the body's moves. Check"),
    ] {
        let (mut drill, mut actor) =
            (Drill::new(&site.bare, 12.0, 24.0).unwrap(), toy.spawn(&site.blocks, START));
        loop {
            let seen = toy.seen(&actor);
            match drill.step(Seen::new(seen.position, seen.velocity * factor, seen.stance)) {
                Order::Press(buttons) => toy.step(&site.blocks, &mut actor, buttons),
                Order::Place(feet) => actor = toy.spawn(&site.blocks, feet),
                Order::Done => break,
            }
        }
        let said = drill.report().unwrap_or_else(|error| error.to_string());
        assert!(said.contains(words) && drill.graph().is_ok() == (factor == 1.2), "{said}");
    }
}

#[test]
fn a_game_that_does_not_obey_gets_the_cause_and_progress_never_goes_back() {
    let site = Site::new(40);
    type Game = fn(Vec2) -> Seen;
    let cases: [(Game, &str); 4] = [
        (|_| Seen::new(START, Vec2::ZERO, Stance::Ground), "was then seen at (300, 320)"),
        (|feet| Seen::new(feet, Vec2::ZERO, Stance::Air), "never said that it was on the ground"),
        (|feet| Seen::new(feet, Vec2::ZERO, Stance::Dead), "the game killed it"),
        (|feet| Seen::new(feet, Vec2::ZERO, Stance::Ground), "does not jump"),
    ];
    for (game, cause) in cases {
        let (mut drill, mut feet, mut progress) = (Drill::new(&site.bare, 12.0, 24.0).unwrap(), START, 0.0);
        loop {
            match drill.step(game(feet)) {
                Order::Place(place) => feet = place,
                Order::Press(_) => assert!(std::mem::replace(&mut progress, drill.progress()) <= progress),
                Order::Done => break,
            }
        }
        let error = drill.graph().unwrap_err().to_string();
        assert!(error.contains(cause) && drill.progress() == 1.0, "{error}");
    }
}
