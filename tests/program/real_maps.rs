//! Maps from other projects, which are kept outside this one: in `../shared`, or where `HOPGRAPH_SHARED` says.

use crate::common::{Folder, project};

fn shared(path: &str) -> String {
    std::env::var_os("HOPGRAPH_SHARED")
        .map_or(project("../shared"), Into::into)
        .join(path)
        .display()
        .to_string()
}

fn rows(table: &str) -> Vec<Vec<String>> {
    std::fs::read_to_string(shared(table))
        .unwrap()
        .lines()
        .skip(1)
        .map(|row| row.split('\t').map(String::from).collect())
        .collect()
}

#[test]
#[ignore = "needs ../shared"]
fn maps_of_other_projects_have_their_known_node_counts() {
    let rows = rows("maps/expected.tsv");
    assert!(rows.len() > 20);
    for row in rows {
        let folder = Folder::new();
        folder
            .run(&format!("import '{}/{}' -o a.ron --no-bounds {}", shared("maps"), row[0], row[1]))
            .expect(0);
        let report =
            folder.json(&format!("check a.ron --profile '{}'", shared("cases/profiles/probe.ron")), 0);
        assert_eq!(report["nodes"].to_string(), row[2], "{row:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn maps_of_other_projects_import_with_no_flags_bake_and_are_travelled() {
    let rows = rows("maps/manifest.tsv");
    assert!(rows.len() > 20);
    for row in rows {
        let folder = Folder::new();
        folder.run(&format!("import '{}/{}' -o a.ron", shared("maps"), row[0])).expect(0);
        folder.run("bake a.ron").expect(0);
        folder.trips("a.ron", 500);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn levels_of_other_projects_bake_and_are_travelled_briskly() {
    for (level, nodes) in [("level_6", 20), ("level_7", 29)] {
        let folder = Folder::new();
        folder.copy(&shared(&format!("maps/SnoringCatGames-surfacer/{level}.ron")), "a.ron");
        let level = format!("a.ron --profile '{}'", shared("cases/profiles/cat.ron"));
        folder.run(&format!("bake {level}")).expect(0);
        assert!(
            folder.trips(&level, 1000) <= 1.3 && folder.json(&format!("check {level}"), 0)["nodes"] == nodes
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn scenes_of_other_projects_import_with_no_doubt_bake_and_are_travelled() {
    for (scene, movers) in [
        ("Brackeys-first-game-in-godot/First Game/scenes/game.tscn", 1),
        ("godot-demos-3.2/2d/platformer/src/Level/Level.tscn", 2),
        ("godot-demos-4.x/2d/kinematic_character/world.tscn", 2),
        ("godot-demos-4.x/2d/platformer/game_singleplayer.tscn", 2),
    ] {
        let folder = Folder::new();
        let report = folder.json(&format!("import '{}/{scene}' -o a.ron", shared("maps")), 0);
        assert_eq!(report["doubts"], serde_json::json!([]), "{scene}");
        assert_eq!(folder.read("a.ron").matches("motion:").count(), movers, "{scene}");
        folder.run("bake a.ron").expect(0);
        folder.trips("a.ron", 100);
    }
}

/// One level, saved once with a TileMap and once with a TileMapLayer.
#[test]
#[ignore = "needs ../shared"]
fn both_tile_maps_of_other_projects_give_the_same_ground() {
    let [old, new] = ["4.2", "4.x"].map(|version| {
        let folder = Folder::new();
        let scene = shared(&format!("maps/godot-demos-{version}/2d/platformer/level/level.tscn"));
        folder.run(&format!("import '{scene}' -o a.ron --solid has:shapes")).expect(0);
        Vec::from_iter(
            folder.read("a.ron").lines().filter(|line| line.contains("imported")).map(String::from),
        )
    });
    assert!(old.len() > 5 && old == new);
}

/// LDtk's samples have a player that is wider than their ladders. The `rs-tiled` maps are no levels.
#[test]
#[ignore = "needs ../shared"]
fn only_maps_of_other_projects_with_narrow_ladders_warn_of_the_body() {
    for row in rows("maps/manifest.tsv").iter().filter(|row| !row[0].contains("rs-tiled")) {
        let run = Folder::new().run(&format!("import '{}/{}' -o a.ron", shared("maps"), row[0]));
        let is_narrow = row[0].contains("Typical_2D_platformer") || row[0].contains("GridVania");
        assert_eq!(run.err.contains("the body of"), is_narrow, "{}: {}", row[0], run.err);
    }
}
