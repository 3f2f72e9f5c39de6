//! No output replaces an input, and paths lead where the system says.

use std::fs;

use crate::common::{Folder, GAP};

const RECORD: &str = "--at 100,320 --inputs '26 R, 40 RJ'";

fn link(folder: &Folder, name: &str, target: &str) {
    fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
    std::os::unix::fs::symlink(target, folder.join(name)).unwrap();
}

/// A level with one of everything that it can be made from.
fn project() -> Folder {
    let folder = Folder::new();
    let layers = r#"{"type": "objectgroup", "name": "Ground", "objects": [{"template": "slab.json", "x": 0, "y": 0}]},
        {"type": "imagelayer", "name": "sky", "visible": false, "image": "sky.png"}"#;
    let tilesets = r#"[{"firstgid": 1, "source": "set.json"}]"#;
    folder.write(
        "map.json",
        &format!(r#"{{"type": "map", "tilewidth": 16, "tileheight": 16, "tilesets": {tilesets}, "layers": [{layers}]}}"#),
    );
    folder.write(
        "set.json",
        r#"{"type": "tileset", "tilewidth": 16, "tileheight": 16, "image": "unused.png"}"#,
    );
    folder.write("slab.json", r#"{"type": "template", "object": {"width": 90, "height": 9}}"#);
    for picture in ["sky.png", "unused.png", "back.png"] {
        folder.copy("levels/tiles.png", picture);
    }
    folder.write("hero.ron", "(name: \"hero\")");
    folder.run("import map.json -o a.ron").expect(0);
    folder.replace(
        "a.ron",
        "BuiltIn(\"runner\"),\n    ],",
        "File(\"hero.ron\")], background: (path: \"back.png\"),",
    );
    folder.run("bake a.ron").expect(0);
    folder
}

#[test]
fn no_input_is_replaced_under_any_spelling() {
    let inputs = [
        "a.ron",
        "a.edges.ron",
        "hero.ron",
        "map.json",
        "set.json",
        "slab.json",
        "sky.png",
        "unused.png",
        "back.png",
    ];
    let folder = project();
    link(&folder, "deep/here", "..");
    link(&folder, "other/inner", "../deep");
    for input in inputs {
        link(&folder, &format!("soft-{input}"), input);
        fs::hard_link(folder.join(input), folder.join(&format!("hard-{input}"))).unwrap();
    }
    let before = folder.contents();
    for input in inputs {
        let command = if input.ends_with("png") { "render" } else { "export" };
        let absolute = folder.join("").display().to_string();
        for prefix in ["", "./", "soft-", "hard-", "deep/here/", "other/inner/../", "missing/../", &absolute]
        {
            let message = folder.run(&format!("{command} a.ron -o '{prefix}{input}'")).expect(2).err;
            assert!(message.contains("is not overwritten"), "{prefix}{input}: {message}");
        }
    }
    assert_eq!(folder.contents(), before);
}

#[test]
fn inputs_are_guarded_when_they_are_damaged_missing_or_another_levels() {
    let folder = project();
    folder.copy("tests/maps/features.tmj", "other.json");
    folder.write("slab.json", "{ oops");
    fs::remove_file(folder.join("a.edges.ron")).unwrap();
    for command in [
        "export a.ron -o slab.json",
        "export a.ron -o a.edges.ron",
        "export a.ron -o other.json",
        "render a.ron -o unused.png",
    ] {
        assert!(folder.run(command).expect(2).err.contains("is not overwritten"), "{command}");
    }
    folder.copy("levels/keep.ldtk", "keep.ldtk");
    assert!(folder.run("import keep.ldtk -o a.edges.ron").expect(2).err.contains("is for a level's edges"));
    folder.run("import keep.ldtk -o keep.ron").expect(0);
    folder.run("render keep.ron -o tiles.png").expect(2);
    for _ in 0..2 {
        folder.run("export a.ron -o new.json").expect(0);
        folder.run("render a.ron -o new.png").expect(0);
    }
}

#[test]
fn a_path_into_a_linked_folder_leads_back_to_the_map() {
    let folder = Folder::new();
    folder.copy("levels/meadow.tmx", "game/maps/m.tmx");
    fs::create_dir_all(folder.join("store/deep/out")).unwrap();
    link(&folder, "game/out", "../store/deep/out");
    folder.run("import game/maps/m.tmx -o game/out/a.ron").expect(0);
    for level in ["game/out/a.ron", "store/deep/out/a.ron"] {
        assert_eq!(folder.json(&format!("check {level}"), 0)["source_changed"], false);
    }
}

#[test]
fn a_dangling_link_is_written_through_and_a_loop_is_refused() {
    let folder = Folder::new();
    folder.write("a.ron", GAP);
    link(&folder, "a.edges.ron", "store/edges.ron");
    link(&folder, "out.json", "hop.json");
    link(&folder, "hop.json", "store/out.json");
    link(&folder, "loop.json", "loop.json");
    folder.run(&format!("record a.ron {RECORD}")).expect(0);
    folder.run("export a.ron -o out.json").expect(0);
    folder.run("export a.ron -o loop.json").expect(2);
    assert!(
        ["a.edges.ron", "out.json", "hop.json", "loop.json"]
            .iter()
            .all(|name| folder.join(name).is_symlink())
    );
    assert!(
        folder.read("store/edges.ron").contains("40 RJ") && folder.read("store/out.json").contains("40 RJ")
    );
}

#[test]
fn a_level_has_the_same_edges_and_profiles_through_a_link() {
    let folder = Folder::new();
    folder.write("game/levels/a.ron", &GAP.replace("shapes:", "profiles: [File(\"hero.ron\")], shapes:"));
    folder.write("game/levels/hero.ron", "(name: \"hero\")");
    link(&folder, "link.ron", "game/levels/a.ron");
    link(&folder, "stages", "game/levels");
    folder.run(&format!("record link.ron {RECORD}")).expect(0);
    assert!(folder.join("game/recordings/a.edges.ron").exists());
    for level in ["link.ron", "stages/a.ron", "game/levels/a.ron"] {
        assert_eq!(folder.json(&format!("check {level}"), 0)["edges"], 1, "{level}");
    }

    // The first release kept a link's edges, and looked for its profiles, beside the link.
    folder.write("link.edges.ron", "(version: 1, physics: 1, edges: [])");
    folder.write("hero.ron", "(name: \"other\")");
    let report = folder.json("check link.ron", 1);
    assert_eq!(report["profiles"][0]["name"], "other");
    assert!(report["warnings"][0].as_str().unwrap().contains("a.edges.ron is not in use, and has 1 edge"));
}

#[test]
#[ignore = "needs strace"]
fn the_folder_is_synced_after_the_rename() {
    let folder = Folder::new();
    folder.write("a.ron", GAP);
    let mut strace = std::process::Command::new("strace");
    strace.args(["-f", "-y", "-e", "trace=fsync,/rename", env!("CARGO_BIN_EXE_hopgraph")]);
    let output =
        strace.args(["export", "a.ron", "-o", "out/a.json"]).current_dir(folder.join("")).output().unwrap();
    let calls = String::from_utf8(output.stderr).unwrap();
    let after = calls.split_once("rename").unwrap().1;
    assert!(after.lines().any(|call| call.contains("fsync") && call.contains("/out>")), "{calls}");
}

#[test]
fn an_output_replaces_only_an_earlier_output_of_its_kind() {
    let folder = Folder::new();
    folder.write("a.ron", GAP);
    folder.write("package.json", r#"{"name": "game", "version": "1.0.0", "source_hash": "abc"}"#);
    folder.write("settings.ron", "(volume: 3)");
    folder.write_bytes("binary.json", &[0xff, 0x00, 0x81]);
    folder.copy("levels/tiles.png", "art.png");
    folder.write("art.gif", "GIF89a");
    let before = folder.contents();
    for name in ["package.json", "settings.ron", "binary.json", "art.png", "art.gif"] {
        let command = if name.starts_with("art") { "render" } else { "export" };
        let message = folder.run(&format!("{command} a.ron -o {name}")).expect(2).err;
        assert!(message.contains(name) && message.contains("is not overwritten"), "{message}");
    }
    assert_eq!(folder.contents(), before);

    folder.copy("tests/v1/export.ron", "old.ron");
    folder.run("export a.ron -o x.json").expect(0);
    let export: serde_json::Value = serde_json::from_str(&folder.read("x.json")).unwrap();
    folder.write("sorted.json", &format!("{export:#}"));
    folder.write("cut.json", &folder.read("x.json")[..120]);
    folder.write("empty.json", "");
    for name in ["old.ron", "sorted.json", "cut.json", "empty.json"] {
        folder.run(&format!("export a.ron -o {name}")).expect(0);
    }
    folder.run("bake a.ron").expect(0);
    for name in ["x.png", "x.png", "x.gif", "x.gif"] {
        folder.run(&format!("render a.ron -o {name} --edge {}", folder.ids("a.edges.ron")[0])).expect(0);
    }
}
