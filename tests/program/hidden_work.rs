//! Work that is in the files is in use, or the commands say why not and how to get it back.

use crate::common::{Folder, GAP};
use serde_json::json;

const LEVEL: &str = "// my notes
(version: 1, start: (20, 100), profiles: [Own((name: \"hero\"))], shapes: [
  Rect(x: 0, y: 100, w: 100, h: 16),
  Rect(x: 160, y: 100, w: 100, h: 16), // the middle
  Rect(x: 320, y: 100, w: 100, h: 16),
])";

const RECORD: &str = "record a.ron --at 35,100 --inputs '26 R, 40 RJ'";

fn level() -> Folder {
    let folder = Folder::new();
    folder.write("a.ron", LEVEL);
    folder
}

fn recorded() -> Folder {
    let folder = level();
    folder.run(RECORD).expect(0);
    folder
}

fn without_bake_marks(text: &str) -> String {
    format!("{})\n", text.split_once("    baked:").unwrap().0)
}

fn edge_lines(text: &str) -> Vec<&str> {
    text.lines().filter(|line| line.contains("(id: ")).collect()
}

#[test]
fn every_command_tells_of_the_edges_of_a_profile_that_is_gone() {
    let folder = recorded();
    folder.replace("a.ron", "hero", "knight");
    for (command, status) in [
        ("check a.ron", 1),
        ("export a.ron -o x.json", 1),
        ("render a.ron -o x.png", 0),
        ("playtest a.ron --ticks 1", 0),
        ("bake a.ron", 0),
        (RECORD, 0),
    ] {
        let message = folder.run(command).expect(status).err;
        assert!(
            message.contains("1 edge of \"hero\" is not in use") && message.contains("To get"),
            "{command}: {message}"
        );
    }
    assert!(!folder.join("x.json").exists());
    folder.replace("a.edges.ron", "profile: \"hero\"", "profile: \"knight\"");
    assert_eq!(folder.run("check a.ron").expect(0).err, "");
}

#[test]
fn edges_that_moved_with_their_level_are_used_and_a_second_file_is_named() {
    let folder = recorded();
    for name in ["a.ron", "a.edges.ron"] {
        folder.write(&format!("levels/{name}"), &folder.read(name));
    }
    assert_eq!(folder.json("check levels/a.ron", 0)["edges"], 1);
    folder.run("bake levels/a.ron").expect(0);
    assert!(!folder.join("recordings").exists());

    folder.write("recordings/a.edges.ron", "(version: 1, physics: 1, edges: [])");
    let message = folder.run("export levels/a.ron -o x.json").expect(1).err;
    assert!(
        message.contains("levels/a.edges.ron is not in use")
            && message.contains("into recordings/a.edges.ron"),
        "{message}"
    );
}

#[test]
fn a_profile_file_with_no_name_does_not_replace_runners_edges() {
    let folder = level();
    folder.replace("a.ron", "hero", "runner");
    folder.write("ogre.ron", "(run_speed: 70)");
    // With none of runner's own to lose it works, and again, as scripts have it.
    for _ in 0..2 {
        assert!(folder.run("bake a.ron --profile ogre.ron").expect(0).err.contains("it has no `name`"));
    }
    folder.run("bake a.ron").expect(0);
    let marked = folder.read("a.edges.ron");
    for edges in [marked.as_str(), &without_bake_marks(&marked)] {
        folder.write("a.edges.ron", edges);
        for command in ["bake a.ron", "check a.ron --repair"] {
            let message = folder.run(&format!("{command} --profile ogre.ron")).expect(2).err;
            assert!(message.contains("would replace") && message.contains("name: \"ogre\""), "{message}");
        }
        assert_eq!(folder.read("a.edges.ron"), edges);
    }
    folder.write("ogre.ron", "(name: \"runner\", width: 30)");
    folder.run("bake a.ron --profile ogre.ron").expect(0);
    folder.write("ogre.ron", "(width: 30)");
    folder.replace("a.ron", "Own((name: \"runner\"))", "File(\"ogre.ron\")");
    assert!(folder.run("bake a.ron").expect(0).err.contains("ogre.ron: it has no `name`"));
}

#[test]
fn a_repair_onto_another_platform_says_so_and_gives_the_old_line() {
    for (old, new, change) in [
        ("x: 0, y: 100", "x: 0, y: 124", Some("takes off from node 0, 24 px lower")),
        ("x: 160, y: 100", "x: 206, y: 84", Some("lands on node 1, 16 px higher")),
        ("x: 160, y: 100", "x: 208, y: 100", None),
        ("x: 0, y: 100, w: 100", "x: 0, y: 100, w: 82", None),
    ] {
        let folder = recorded();
        let (before, ids) = (folder.read("a.edges.ron"), json!(folder.ids("a.edges.ron")));
        folder.replace("a.ron", old, new);
        let report = folder.json("check a.ron --repair", 0);
        assert_eq!((&report["repaired"], report["moved"] == ids), (&ids, change.is_some()), "{new}");
        if let Some(change) = change {
            let warning = report["warnings"][0].as_str().unwrap();
            assert!(
                warning.contains(change) && warning.ends_with(edge_lines(&before)[0].trim()),
                "{warning}"
            );
        }
    }
}

#[test]
fn export_and_check_warn_of_a_changed_map_and_of_a_bake_that_is_out_of_date() {
    let folder = Folder::new();
    let map = |objects: &str| {
        let floor = "<object x='0' y='320' width='640' height='32'/>";
        let text = format!(
            "<map tilewidth='32' tileheight='32'><objectgroup name='Ground'>{floor}{objects}</objectgroup></map>"
        );
        folder.write("m.tmx", &text);
    };
    let warnings = || ["export l.ron -o e.json", "check l.ron"].map(|command| folder.run(command).err);
    map("");
    folder.run("import m.tmx -o l.ron --no-bounds").expect(0);
    folder.run("bake l.ron").expect(0);
    assert_eq!(warnings(), ["", ""]);
    map("<object x='100' y='240' width='96' height='16'/>");
    assert!(warnings()[0].contains("m.tmx has changed"));
    folder.run("import m.tmx -o l.ron").expect(0);
    assert!(
        warnings().iter().all(|text| text.contains("the shapes have changed since the last bake of runner"))
    );
    assert_eq!(folder.json("check l.ron", 0)["bake_stale"], true);
    folder.run("bake l.ron").expect(0);
    assert_eq!(warnings(), ["", ""]);
    for text in ["l.edges.ron", "l.ron"].map(|name| folder.read(name)) {
        assert!(text.contains("version: 3,") && !text.contains("//"), "{text}");
    }
    folder.replace("l.ron", "run_speed: 300", "run_speed: 301");
    assert!(warnings().iter().all(|text| text.contains("the profile runner or the settings have changed")));
}

#[test]
fn a_released_bake_is_known_to_be_out_of_date_once_a_landing_has_changed() {
    let folder = Folder::new();
    for name in ["level.ron", "level.edges.ron", "shared.ron"] {
        folder.copy(&format!("tests/v1/{name}"), name);
    }
    assert_eq!(folder.json("check level.ron", 1)["bake_stale"], false);
    folder.replace("level.ron", "x: 660, y: 20, w: 80", "x: 660, y: 20, w: 99");
    assert_eq!(folder.json("check level.ron", 1)["bake_stale"], true);
}

#[test]
fn a_rebake_keeps_ids_notes_and_comments() {
    let folder = level();
    folder.run("bake a.ron").expect(0);
    let ids = folder.ids("a.edges.ron");
    let (first, last) = (format!("(id: {},", ids[0]), format!("(id: {},", ids[3]));
    let noted = [
        format!("// the leap\n{first} name: \"leap\", extra_cost: 9,"),
        format!("{last} disabled: true, /* too hard */"),
    ];
    folder.replace("a.edges.ron", &first, &noted[0]);
    folder.replace("a.edges.ron", &last, &noted[1]);
    folder.replace("a.ron", "x: 160", "x: 161");
    folder.replace("a.ron", "x: 320", "x: 321");
    folder.run("bake a.ron").expect(0);
    let text = folder.read("a.edges.ron");
    assert!(noted.iter().all(|line| text.contains(line)) && folder.ids("a.edges.ron") == ids, "{text}");
    assert_eq!(folder.json("check a.ron", 0)["edges"], 4);

    folder.replace("a.ron", "x: 321", "x: 900");
    let message = folder.run("bake a.ron").expect(0).err;
    assert!(message.contains(&format!("edge {} is broken", ids[3])), "{message}");
    let text = folder.read("a.edges.ron");
    assert!(edge_lines(&text).len() == 3 && text.contains(&noted[1]), "{text}");
}

#[test]
fn a_rebake_says_which_nodes_it_lost_and_gained() {
    let folder = level();
    assert_eq!(folder.run("bake a.ron").expect(0).err, "");
    folder.replace("a.ron", "\"hero\"", "\"hero\", jump_speed: 50");
    assert_eq!(
        folder.run("bake a.ron").expect(0).err,
        "hero: nodes 1, 2 can no longer be reached from the start\n"
    );
    folder.replace("a.ron", ", jump_speed: 50", "");
    assert_eq!(
        folder.json("bake a.ron", 0)["profiles"],
        json!([{"name": "hero", "lost": [], "gained": [1, 2], "further": []}])
    );
}

#[test]
fn edges_that_share_an_id_load_and_repair_gives_them_ids_of_their_own() {
    let folder = recorded();
    folder.run("record a.ron --at 195,100 --inputs '26 R, 40 RJ'").expect(0);
    for id in folder.ids("a.edges.ron") {
        folder.replace("a.edges.ron", &id.to_string(), "1");
    }
    let merged = folder.read("a.edges.ron");
    let ran = folder.run("route a.ron --from 20,100 --to 400,100").expect(0);
    assert!(
        ran.err.contains("a second edge with id 1 is now edge ") && ran.err.contains("--repair"),
        "{ran:?}"
    );
    folder.run("check a.ron").expect(1);
    assert_eq!(folder.read("a.edges.ron"), merged);
    let report = folder.json("check a.ron --repair", 0);
    let [1, id] = folder.ids("a.edges.ron")[..] else { panic!("{report}") };
    assert_eq!((&report["renumbered"], &report["edges"]), (&json!([{"was": 1, "id": id}]), &json!(2)));
    assert_eq!(folder.run("check a.ron").expect(0).err, "");
}

#[test]
fn a_bake_that_has_no_mark_is_out_of_date_if_a_new_one_joins_more() {
    let folder = level();
    folder.run("bake a.ron").expect(0);
    folder.write("a.edges.ron", &without_bake_marks(&folder.read("a.edges.ron")));
    assert_eq!(folder.json("check a.ron", 0)["bake_stale"], false);
    folder.replace("a.ron", "\n])", "Rect(x: 480, y: 100, w: 100, h: 16)])");
    assert_eq!(folder.json("check a.ron", 0)["bake_stale"], true);
}

#[test]
fn a_profile_whose_edges_are_all_broken_is_not_exported() {
    let folder = recorded();
    folder.run("record a.ron --at 195,100 --inputs '26 R, 40 RJ'").expect(0);
    folder.replace("a.ron", "x: 320", "x: 900");
    assert!(folder.run("export a.ron -o x.json").expect(0).err.contains("1 broken edge left out"));
    let good = folder.read("x.json");
    folder.replace("a.ron", "x: 160", "x: 600");
    assert!(folder.run("export a.ron -o x.json").expect(1).out.contains("hero would ship with no edges"));
    assert_eq!(
        (folder.read("x.json"), &folder.json("check a.ron", 1)["without_edges"]),
        (good, &json!(["hero"]))
    );
}

/// The export has every edge's path as that release replayed it.
#[test]
fn version_2_files_open_whole_and_their_comments_become_keys() {
    let folder = Folder::new();
    for name in ["level.ron", "level.edges.ron", "troll.ron", "map.tmx", "export.json"] {
        folder.copy(&format!("tests/v2/{name}"), name);
    }
    folder.run("export level.ron -o now.json").expect(0);
    // That release did not write the level's bake settings.
    let settings = r#","bake":{"style":"Fastest","without":["dash"],"ruled_out":[]}"#;
    let now = folder.read("now.json");
    assert!(now.matches(settings).count() == 4 && now.replace(settings, "") == folder.read("export.json"));
    assert_eq!(folder.run("check level.ron --export export.json").expect(0).err, "");
    assert_eq!(folder.run("bake .").expect(0).out, "1 level: 1 up to date\n");

    let ids = folder.ids("level.edges.ron");
    folder.run("record level.ron --at 40,320 --inputs '9 J'").expect(0);
    folder.replace("map.tmx", "width=\"300\"", "width=\"310\"");
    folder.run("import map.tmx -o level.ron").expect(0);
    let (level, edges) = (folder.read("level.ron"), folder.read("level.edges.ron"));
    assert!(
        level.contains("// Widened here, and not in the map.\n        Rect(x: 64, y: 272, w: 80,")
            && level.contains("w: 310"),
        "{level}"
    );
    assert!(
        !level.contains("w: 64, h: 8") && level.contains("last_import") && !level.contains("// hopgraph"),
        "{level}"
    );
    assert!(
        edges.contains("version: 3") && edges.matches("movement:").count() == 4 && !edges.contains("//"),
        "{edges}"
    );
    assert!(folder.ids("level.edges.ron").starts_with(&ids));
}

#[test]
fn an_import_keeps_the_comments_of_the_level() {
    let folder = Folder::with_levels();
    folder.replace(
        "levels/meadow.ron",
        "shapes: [",
        "shapes: [ // from the map\n Rect(x: -90, y: 0, w: 20, h: 8), // mine",
    );
    folder.replace("levels/meadow.tmx", "\n0,4,4,4,4,", "\n0,0,0,0,0,");
    folder.run("import levels/meadow.tmx -o levels/meadow.ron").expect(0);
    let text = folder.read("levels/meadow.ron");
    assert!(
        text.contains("shapes: [ // from the map\n") && text.contains("w: 20, h: 8), // mine\n"),
        "{text}"
    );
}

#[test]
fn edges_that_a_move_left_behind_are_named_and_so_are_notes_that_only_they_have() {
    let folder = recorded();
    folder.write("levels/a.ron", LEVEL);
    assert_eq!(folder.run("check levels/a.ron").expect(0).err, "", "they are still the other level's");
    std::fs::remove_file(folder.join("a.ron")).unwrap();
    let message = folder.run("check levels/a.ron").expect(1).err;
    assert!(
        message.contains("a.edges.ron is not in use")
            && message.contains("move it to recordings/a.edges.ron")
    );

    folder.write("recordings/a.edges.ron", &folder.read("a.edges.ron"));
    assert!(folder.run("check levels/a.ron").expect(0).err.contains("has no edge that the level lacks"));
    folder.replace("a.edges.ron", "start:", "extra_cost: 9, start:");
    assert!(folder.run("check levels/a.ron").expect(0).err.contains("has 1 edge that the level lacks"));
}

#[test]
fn released_edges_follow_a_shared_profile_that_is_renamed_and_tuned() {
    for bakes_between in [true, false] {
        let folder = Folder::new();
        for name in ["level.ron", "level.edges.ron", "troll.ron", "map.tmx"] {
            folder.copy(&format!("tests/v2/{name}"), name);
        }
        folder.replace("troll.ron", "\"troll\"", "\"ogre\"");
        if bakes_between {
            assert_eq!(folder.run("bake . --profile ogre").expect(0).out, "1 level: 1 baked\n");
            assert!(!folder.read("level.edges.ron").contains("\"troll\""));
        }
        folder.replace("troll.ron", "width: 14", "width: 14, max_fall_speed: 610");
        let ran = folder.run("check level.ron --profile ogre");
        let counts = if bakes_between { "ogre: 10 nodes, 39 edges" } else { "ogre: 10 nodes, 41 edges" };
        assert!(ran.out.contains(counts) && !ran.err.contains("not in use"), "{ran:?}");
    }
}

#[test]
fn a_level_that_is_renamed_or_moved_does_not_ship_without_its_edges() {
    for (old, new) in [
        ("game/a.ron", "game/b.ron"),
        ("game/a.ron", "game/cave/a.ron"),
        ("game/cave/a.ron", "game/a.ron"),
        ("game/cave/a.ron", "game/sky/b.ron"),
        ("levels/a.ron", "levels/b.ron"),
        ("levels/a.ron", "levels/cave/deep/a.ron"),
    ] {
        let folder = Folder::new();
        folder.write(old, GAP);
        folder.run(&format!("bake {old}")).expect(0);
        folder.write(new, GAP);
        folder.run(&format!("check {new}")).expect(0);
        std::fs::remove_file(folder.join(old)).unwrap();
        assert!(
            folder.run(&format!("check {new}")).expect(1).err.contains("a.edges.ron is not in use"),
            "{new}"
        );
        folder.replace(new, "x: 0, y: 320, w: 160", "x: -8, y: 320, w: 168");
        folder.run(&format!("export {new} -o out.json")).expect(1);
        // Another level's edges are none of its business.
        folder.replace(new, "320", "200");
        assert_eq!(folder.run(&format!("check {new}")).expect(0).err, "");
    }
}

#[test]
fn a_rebake_keeps_buttons_that_were_typed_onto_a_baked_edge_or_gives_their_line() {
    let with_wall = GAP.replace("shapes: [", "shapes: [Rect(x: 370, y: 100, w: 10, h: 10), ");
    for (typed, level, is_kept) in [("60 RJ", GAP, true), ("60 LJ", GAP, false), ("60 RJ", &with_wall, false)]
    {
        let folder = Folder::new();
        folder.write("a.ron", GAP);
        folder.run("bake a.ron").expect(0);
        let edges = folder.read("a.edges.ron");
        let buttons = edges.split("inputs: ").nth(1).unwrap().split('"').nth(1).unwrap();
        folder.replace("a.edges.ron", buttons, typed);
        folder.write("a.ron", level);
        let said = folder.run("bake a.ron").expect(0).err;
        assert_eq!(folder.read("a.edges.ron").contains(typed), is_kept, "{edges}{said}");
        assert!(said.contains(if is_kept { "kept as a recorded edge" } else { typed }), "{said}");
        assert_eq!(folder.run("bake a.ron").expect(0).err, "");
        assert_eq!(folder.read("a.edges.ron").contains(typed), is_kept);
    }
}
