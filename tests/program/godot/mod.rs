//! The Godot add-on, in Godot 4. `scripts/get-godot4` gives `godot4` and `template`, which have to be on the path.

mod changes;
mod game;
mod goals;
mod sign_off;
mod switches;

use std::process::Command;

use hopgraph::{Export, Kind};
use serde_json::{Value, json};

use crate::common::{Folder, project};
use game::{Game, Trips, lines, quietly};

/// The last release that had the runtime in GDScript.
const SCRIPTED_RELEASE: &str = "1d2e532";

#[test]
#[ignore = "needs godot4 and its template"]
fn trips_arrive_in_the_example_and_in_its_export() {
    let game = Game::new("example");
    quietly(game.bake("level.tscn"));
    let hunter = game.trips("level.tscn", "Hunter", "runner", 300);
    hunter.assert_arrivals(300, 9.0, "the hunter");
    hunter.ridden().assert_arrivals(50, 9.0, "the hunter over platforms");
    game.trips("level.tscn", "Slime", "slime", 100).assert_arrivals(100, 10.0, "the slime");
    game.trips("level.tscn", "Bat", "runner", 100).assert_arrivals(100, 8.0, "the bat");
    let report =
        game.0.json("check game/level.hopgraph/runner.ron --export game/level.hopgraph/runner.graph.json", 0);
    assert_eq!([&report["stale"], &report["unreachable"]], [&json!(false), &json!([])]);

    let template = String::from_utf8(Command::new("which").arg("template").output().unwrap().stdout).unwrap();
    let preset = format!(
        "[preset.0]\nname=\"Linux\"\nplatform=\"Linux\"\nrunnable=true\nexport_filter=\"all_resources\"\ninclude_filter=\"\"\n\
         exclude_filter=\"\"\n[preset.0.options]\ncustom_template/release={:?}\n",
        template.trim()
    );
    game.0.write("game/export_presets.cfg", &preset);
    game.0.write("out/.keep", "");
    let log = game.run("--export-release Linux ../out/game").expect(0).out;
    let packed = Vec::from_iter(log.lines().filter(|line| line.contains("Storing File: res://addons/")));
    assert!(matches!(packed[..], [line] if line.contains("hopgraph.gdextension")), "{packed:#?}");
    let mut files =
        Vec::from_iter(std::fs::read_dir(game.0.join("out")).unwrap().map(|it| it.unwrap().file_name()));
    files.sort();
    assert_eq!(files, [".keep", "game", "game.pck", "libhopgraph.so"]);
    let (library, tool) = (std::fs::read(game.0.join("out/libhopgraph.so")).unwrap(), b"HopgraphBaker");
    assert!(!library.windows(tool.len()).any(|part| part == tool), "the game's library can bake");
    let mut exported = game.command("./game", "--fixed-fps 60 -- trips Hunter runner 300");
    let trips = Trips::of(exported.current_dir(game.0.join("out")).output().unwrap().into(), 300);
    trips.assert_arrivals(300, 9.0, "the exported hunter");
    trips.ridden().assert_arrivals(50, 9.0, "the exported hunter over platforms");
}

#[test]
#[ignore = "needs godot4"]
fn every_style_of_controller_and_none_gets_there() {
    let bodies = [
        "Plain",
        "Events",
        "Foreign",
        "Colliding",
        "Dazed",
        "Frames",
        "Rigid",
        "Bare",
        "BareRigid",
        "BareFlyer",
    ];
    let game = Game::yard(&bodies, "");
    let report = quietly(game.bake("yard.tscn")).out;
    let moved =
        report.lines().filter_map(|line| line.strip_suffix(": it has no controller, so the agent moves it"));
    assert_eq!(Vec::from_iter(moved), ["bare", "bare_rigid", "bare_flyer"]);
    for body in bodies {
        game.trips("yard.tscn", body, "plain", 40).assert_arrivals(40, 8.0, body);
    }
}

#[test]
#[ignore = "needs godot4"]
fn a_climber_gets_onto_a_tower_that_no_jump_reaches() {
    let game = Game::yard(&["Climbing"], "has_tower = true");
    assert!(quietly(game.bake("yard.tscn")).out.contains("a hold on walls"));
    game.trips("yard.tscn", "Climbing", "climbing", 40).assert_arrivals(40, 8.0, "the climber");
}

#[test]
#[ignore = "needs godot4"]
fn a_bake_finds_out_what_things_do_and_an_agent_uses_them() {
    let game = Game::yard(&["Plain"], "has_things = true");
    let report = quietly(game.bake("yard.tscn")).out;
    assert!(report.contains("plain: it keeps off "), "{report}");
    let export: Value = game.0.read("game/yard.hopgraph/plain.graph.json").parse().unwrap();
    let shape = |x: i32| {
        export["shapes"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["rect"][0] == f64::from(x))
            .unwrap_or(&Value::Null)
    };
    let kinds = [620, -200, 740, 6, 100, 1250, 350].map(|x| &shape(x)["kind"]);
    assert_eq!(json!(kinds), json!(["hazard", "hazard", "solid", "ladder", null, "area", "hazard"]));
    assert_eq!([&shape(620)["cycle"]["on"], &shape(620)["cycle"]["off"]], [60, 120]);
    assert!((shape(740)["spring"][1].as_f64().unwrap() + 650.0).abs() < 20.0);
    let crumble = ["after", "back"].map(|key| shape(2200)["crumble"][key].as_i64().unwrap());
    assert!((25..=32).contains(&crumble[0]) && (118..=123).contains(&crumble[1]), "{crumble:?}");
    let loaded = Export::parse(&export.to_string()).unwrap();
    assert_eq!(loaded.shapes().iter().filter(|shape| shape.kind == Kind::Solid).count(), 10);

    let said = lines(&quietly(game.run("--fixed-fps 60 -s scenario.gd")).out, "said ");
    let expected = json!([
        [
            "buttons",
            [
                [-1.0, 0.0, true, true, false],
                [-1.0, 0.0, false, true, false],
                [0.0, -1.0, false, false, true],
                [0.0, 0.0, false, false, false]
            ]
        ],
        ["named", [1.0, 0.0, 1.0]],
        ["route", [true, false, ["jump"], "(200.0, 335.0)"]],
        ["on time", true],
        ["signals", ["jumped", "landed", "arrived"]],
        ["same target", [["arrived", "arrived"], ["arrived"]]],
        ["nowhere", [false, [], "no route", "no route"]],
        ["node", "arrived"],
        ["freed", [null, "idle"]],
        ["ferry", ["arrived", "arrived", "arrived", "arrived", "arrived"]],
        ["forced", ["red", false]],
        ["link", ["J", "(1850.0, 100.0)"]],
        ["beyond", ["arrived", true]],
        ["unheard link", "arrived"],
        ["freed link", "no route"],
        ["lost ferry", ["no route", "arrived", "no route", "arrived", "no route"]],
        ["lost target", ["idle"]],
        ["mistakes", [0, 1, 3]],
        ["blinker", [[], ["B/@CollisionShape2D@0 no longer goes on and off"]]],
        ["no region", ["no route", true, 0, "its level has no HopgraphRegion2D"]],
    ]);
    assert_eq!(json!(said), expected);
}

#[test]
#[ignore = "needs godot4"]
fn a_bake_that_cannot_work_says_why_and_writes_nothing() {
    let game = Game::yard(&["Plain", "Deaf"], "");
    let fails = |scene, cause| {
        let ran = game.bake(scene).expect(1);
        assert!(ran.err.contains(cause) && !game.0.join("game/yard.hopgraph").exists(), "{ran:?}");
    };
    fails("yard.tscn", "deaf: its script moves the body, but does not ask the agent");
    fails("none.tscn", "there is no such scene");
    game.0.write("game/broken.gd", "extends CharacterBody2D\nvar way := unknown()\n");
    let scene = "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://broken.gd\" id=\"1\"]\n\
        [sub_resource type=\"CircleShape2D\" id=\"2\"]\n[node name=\"Level\" type=\"Node2D\"]\n\
        [node name=\"Region\" type=\"HopgraphRegion2D\" parent=\".\"]\n\
        [node name=\"Imp\" type=\"CharacterBody2D\" parent=\".\"]\nscript = ExtResource(\"1\")\n\
        [node name=\"Shape\" type=\"CollisionShape2D\" parent=\"Imp\"]\nshape = SubResource(\"2\")\n\
        [node name=\"Agent\" type=\"HopgraphAgent2D\" parent=\"Imp\"]\n";
    game.0.write("game/broken.tscn", scene);
    fails("broken.tscn", "imp: res://broken.gd has an error");
    game.0.replace("game/yard.tscn", "\"Plain\", \"Deaf\"", "");
    fails("yard.tscn", "it has no HopgraphAgent2D");
    game.0.replace("game/yard.tscn", "type=\"HopgraphRegion2D\"", "type=\"Node2D\"");
    fails("yard.tscn", "it has no HopgraphRegion2D");
}

#[test]
#[ignore = "needs godot4"]
fn a_run_says_when_the_level_has_changed_in_a_way_that_matters() {
    let game = Game::new("example");
    game.0.replace("game/level.tscn", "instance=ExtResource(\"slime\")", "instance=ExtResource(\"runner\")");
    assert!(game.run("--quit-after 5").err.contains("has not been baked"));
    quietly(game.bake("level.tscn"));
    for (file, old, new, matters) in [
        ("level.tscn", "position = Vector2(896, 454)", "position = Vector2(896, 450)", true),
        ("tiles.tres", "one_way = true", "one_way = false", true),
        ("runner.gd", "535.0", "500.0", true),
        ("runner.tscn", "radius = 9.0", "radius = 10.0", true),
        ("level.hopgraph/runner.edges.ron", "origin: baked", "name: \"leap\"", true),
        ("level.tscn", "position = Vector2(560, 192)", "position = Vector2(540, 192)", false),
        ("level.tscn", "centered = false", "centered = true", false),
        ("level.tscn", "Press a key", "Hit a key", false),
        ("runner.gd", "An ordinary controller", "A controller", false),
    ] {
        let (file, before) = (&format!("game/{file}"), game.0.read(&format!("game/{file}")));
        game.0.replace(file, old, new);
        assert_eq!(
            game.run("--quit-after 5").err.contains("has changed since it was baked"),
            matters,
            "{old}"
        );
        game.0.write(file, &before);
    }
}

#[test]
#[ignore = "needs godot4, git and the project's history"]
fn the_released_scripts_load_a_new_export() {
    let game = Game::new("tests");
    let mut git = Command::new("git");
    git.current_dir(project("")).args(["show", &format!("{SCRIPTED_RELEASE}:runtimes/godot/hopgraph.gd")]);
    game.0.write_bytes("game/hopgraph.gd", &git.output().unwrap().stdout);
    let levels = Folder::with_levels();
    levels.run("bake levels/mill.ron").expect(0);
    levels.run("export levels/mill.ron -o export.json").expect(0);
    game.0.write("game/export.json", &levels.read("export.json"));
    assert_eq!(lines(&game.run("-s released.gd").expect(0).out, "said "), [json!(["", "arrived"])]);
}

#[test]
#[ignore = "needs godot4"]
fn every_script_is_typed_and_gives_no_warning() {
    const WARNINGS: &str = "untyped_declaration unsafe_method_access unsafe_property_access unsafe_call_argument unused_variable \
        unused_parameter unused_private_class_variable shadowed_variable shadowed_variable_base_class shadowed_global_identifier \
        unreachable_code standalone_expression incompatible_ternary integer_division narrowing_conversion redundant_await \
        static_called_on_instance confusable_local_declaration confusable_capture_reassignment int_as_enum_without_cast";
    let game = Game::new("tests");
    // Godot passes over the warnings of what is under `addons`.
    let copy =
        Command::new("cp").arg("-R").arg(project("runtimes/godot/addon")).arg(game.0.join("game")).status();
    assert!(copy.unwrap().success());
    std::fs::remove_file(game.0.join("game/addon/hopgraph.gdextension")).unwrap();
    game.set(
        &WARNINGS
            .split_whitespace()
            .fold("[debug]".to_owned(), |all, it| format!("{all}\ngdscript/warnings/{it}=2")),
    );
    let scripts = Command::new("find")
        .args(["addon", "-name", "*.gd"])
        .current_dir(game.0.join("game"))
        .output()
        .unwrap();
    let scripts = String::from_utf8(scripts.stdout).unwrap();
    assert!(scripts.lines().count() > 10);
    quietly(game.run(&format!("-s compile.gd -- {scripts}")));
}
