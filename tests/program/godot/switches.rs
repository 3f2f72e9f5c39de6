//! The game's own levers, doors and lifts.

use serde_json::json;

use super::changes::{assert_causes, play};
use super::game::{Game, quietly};

/// The two share a project, since its import takes longer than they do.
#[test]
#[ignore = "needs godot4"]
fn agents_work_switches_doors_and_lifts() {
    let game = Game::new("tests");
    agents_work_switches_and_ride_lifts_that_wait(&game);
    doors_are_read_however_they_start_and_open(&game);
}

fn doors_are_read_however_they_start_and_open(game: &Game) {
    let report = quietly(game.bake("keep.tscn")).out;
    assert!(report.contains(" 0 left out"), "the jump that starts the hoist and rides it is kept: {report}");
    let by_its_lever = json!([false, "arrived", true]);
    let expected = json!([
        ["at the start", [true, true, "arrived"]],
        ["slid", by_its_lever],
        ["layer", by_its_lever],
        ["tiles", by_its_lever],
        ["bridge", by_its_lever],
        ["slab", by_its_lever],
        ["laid", by_its_lever],
        ["stub", by_its_lever],
        ["block", [true, false, true]],
        ["pinch", ["arrived", "arrived"]],
        ["hoist", "arrived"],
        // These are baked in the game.
        ["tiles", by_its_lever],
        ["bridge", by_its_lever],
    ]);
    assert_eq!(play(game, "doors.gd"), (expected, Vec::new()));
}

fn agents_work_switches_and_ride_lifts_that_wait(game: &Game) {
    let baked = quietly(game.bake("works.tscn"));
    let faults = baked.out.lines().chain(baked.err.lines()).filter(|line| line.contains("still ground"));
    assert_eq!(
        Vec::from_iter(faults),
        ["Rusty did not start when it was stood on, so it is taken for still ground"]
    );
    let (said, errors) = play(game, "switches.gd");
    let expected = json!([
        ["late door", ["arrived", [true], false]],
        ["lever overhead", ["arrived", [true]]],
        ["sliding door", ["arrived", [true, false], false, "no route"]],
        ["tweened", ["arrived", true, "arrived"]],
        ["scripted", ["arrived", true, "arrived"]],
        ["powered", ["arrived", [true, false], "arrived"]],
        ["keyed", ["no route", "arrived"]],
        ["lingers", [1.0, "arrived", [true], false]],
        ["outstays", [0.0, "arrived", [true], false]],
        ["outstays the power", "arrived"],
        ["player's lever", [true, 0.0, true]],
        ["guard", [1, 0, true]],
        ["generated", ["arrived", "arrived", "arrived", [true]]],
        ["leaving", ["arrived", [4.0, "arrived", [true], false], [4.0, "arrived", [true], false]]],
        [
            "opening",
            ["arrived", [1.0, "arrived", [true, false, true], false], [3.0, "arrived", [true], false]]
        ],
        ["shuts on the lever", "arrived"],
        ["deaf lever", ["no route", [true, false], "arrived", ["Light"]]],
        ["deaf lift", ["no route", "arrived"]],
        [
            "warnings",
            [
                "Its area notices no agent's body. Add their layer to its Collision Mask, or connect touched.",
                "No door, lift or link of the level has the gate \"pwoer\".",
                "It opens nothing. Set Gate to the name of a door's gate.",
                "No switch opens \"power\", so the bake cannot start the lift. Mark one, or connect run_requested.",
                "An Area2D stops nothing. Put the mark under the body.",
                "A switch has to be under an Area2D or a body.",
            ]
        ],
    ]);
    assert_eq!(said, expected);
    assert_causes(&errors, &["touched DeafLever, and its gate stayed shut"]);
}
