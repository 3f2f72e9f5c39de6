//! The Bake button's verdict on a level for its player.

use serde_json::json;

use super::game::{Game, lines, quietly};

#[test]
#[ignore = "needs godot4"]
fn a_level_is_solved_for_a_player_that_asks_input() {
    let game = Game::new("tests");
    a_change_makes_stale_what_depends_on_it(&game);
    let sign_off = || game.run("-s addons/hopgraph/bake.gd -- --sign-off res://quest.tscn");
    let report = quietly(sign_off()).out;
    assert!(report.contains("res://quest.tscn is signed off"), "{report}");
    assert!(report.contains("in this order: RedKey, Shoes, Portal."), "{report}");
    assert!(report.contains("  exit: Portal\n") && report.contains("no next level: WorldEnd."), "{report}");
    let warnings = Vec::from_iter(report.lines().filter(|line| line.starts_with("warning: ")));
    assert!(matches!(warnings[..], [line] if line.contains("Shoes is switched off")), "{report}");
    let solved = game.0.json("solve game/quest.hopgraph/player/hero.ron", 0);
    assert_eq!(solved["out_of_reach"], json!([]));

    the_toolbar_tells_what_was_not_checked(&game);

    game.0.replace("game/quest.gd", "comes_on_later = true", "comes_on_later = false");
    let report = sign_off().expect(1).out;
    assert!(report.contains("is not signed off: nothing is seen to switch on Shoes\n"), "{report}");

    game.0.replace(
        "game/quest.gd",
        "Rect2(300, 230, 12, 12))",
        "Rect2(300, 230, 12, 12)).collision_mask = 0",
    );
    let report = sign_off().expect(1).out;
    assert!(report.contains("is not signed off: the player cannot touch Coin"), "{report}");

    // A jump of 350 px/s against 1000 px/s² rises by 64 px at 60 ticks a second.
    game.0.replace(
        "game/quest.tscn",
        "script = ExtResource(\"1\")",
        "script = ExtResource(\"1\")\nhas_pit = true\nhas_restart = true\nstep_height = 84.0",
    );
    let report = sign_off().expect(1).out;
    for (trap, seen) in [("FakeExit", "frees the player"), ("EndZone", "restarts or ends the level")] {
        let warning = format!("{trap} is named like an exit, but is taken as deadly: a touch of it {seen}.");
        assert!(report.contains(&warning) && report.contains("  exit: Portal\n"), "{report}");
    }
    let (_, miss) = report.split_once("the ledge with the RedKey is ").unwrap_or_else(|| panic!("{report}"));
    let px: f64 = miss.split_once(" px too high").unwrap().0.parse().unwrap();
    assert!((px - 20.0).abs() <= 2.0, "{report}");
    assert!(quietly(game.bake("quest.tscn")).out.contains("is not signed off: no way to an exit"));

    game.0.write("game/game_over.tscn", "[gd_scene format=3]\n[node name=\"Screen\" type=\"Control\"]\n");
    game.0.replace("game/quest.tscn", "step_height = 84.0", "next = \"res://game_over.tscn\"");
    let report = quietly(game.bake("quest.tscn")).out;
    assert!(report.contains("warning: EndZone is taken for an exit, but may be deadly"), "{report}");

    game.0.write("game/broken.gd", "extends Node\nfunc _ready():\n\tnope()\n");
    let broken = "[ext_resource type=\"Script\" path=\"res://broken.gd\" id=\"broken\"]";
    game.0.replace("game/quest.tscn", "[node name=\"Quest\"", &format!("{broken}\n[node name=\"Quest\""));
    game.0.replace("game/quest.tscn", "has_restart = true", "has_restart = false");
    let report = sign_off().expect(1).out;
    assert!(
        report.contains("it has no exit") && report.contains("no next level: Portal, WorldEnd."),
        "{report}"
    );
    assert!(report.contains("warning: res://broken.gd has an error"), "{report}");
}

fn the_toolbar_tells_what_was_not_checked(game: &Game) {
    game.0.replace("game/quest.gd", "spare_keys := 0", "spare_keys := 5");
    let expected = [
        json!([["Signed off, with warnings and 1 thing not checked", "StatusWarning"], true]),
        json!([["Signed off, with 1 thing not checked", "StatusWarning"], true]),
        json!([["Signed off", "StatusSuccess"], false]),
    ];
    assert_eq!(lines(&quietly(game.run("-s verdict.gd")).out, "said "), expected);
    game.0.replace("game/quest.gd", "spare_keys := 5", "spare_keys := 0");
}

/// Each line says whether the bake is stale, and whether the verdict is.
fn a_change_makes_stale_what_depends_on_it(game: &Game) {
    let expected = [
        json!(["start", false, true]),
        json!(["spawn point", false, true]),
        json!(["item", false, true]),
        json!(["autoload", true, true]),
        json!(["preloaded script", true, true]),
        json!(["indentation", true, true]),
        json!(["string", true, true]),
        json!(["comment and spaces", false, false]),
    ];
    assert_eq!(lines(&quietly(game.run("-s stale.gd")).out, "said "), expected);
}
