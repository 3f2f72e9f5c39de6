//! Importing a map onto the level that was made from it.

use crate::common::Folder;

const IMPORT: &str = "import a.tmx -o a.ron";
const MAP: &str = "<map orientation='orthogonal' width='30' height='22' tilewidth='16' tileheight='16'>
    <objectgroup name='Ground'>
        <object id='1' x='0' y='320' width='160' height='32'/><object id='2' x='220' y='320' width='160' height='32'/>
    </objectgroup>
    <objectgroup name='Things'><object id='3' type='Ladder' x='16' y='256' width='16' height='64'/><!-- more --></objectgroup>
</map>";

fn imported() -> Folder {
    let folder = Folder::new();
    folder.write("a.tmx", MAP);
    folder.run(IMPORT).expect(0);
    folder
}

fn add(folder: &Folder, id: u32, class: &str) {
    let object = format!("<object id='{id}' type='{class}' x='{}' y='304' width='16' height='16'/>", 16 * id);
    folder.replace("a.tmx", "<!-- more -->", &format!("{object}<!-- more -->"));
}

#[test]
fn a_rule_that_no_longer_matches_stops_the_import_until_it_is_dropped() {
    let folder = imported();
    folder.replace("a.tmx", "'Ground'", "'Floor'");
    let before = folder.contents();
    for flags in ["", "--reset", "--ignore class:Ladder"] {
        let ran = folder.run(&format!("{IMPORT} {flags}")).expect(2);
        assert!(ran.err.contains("--drop layer:Ground") && ran.err.contains("layer:Floor"), "{ran:?}");
        assert_eq!(folder.contents(), before);
    }
    folder.run(&format!("{IMPORT} --drop layer:Grund")).expect(2);
    assert_eq!(folder.json(&format!("{IMPORT} --drop layer:Ground"), 0)["shapes"], 3);
}

#[test]
fn a_rule_that_never_matched_stops_nothing() {
    let folder = imported();
    folder.run(&format!("{IMPORT} --hazard layer:Ground,class:Ladder")).expect(0);
    folder.replace("a.tmx", "x='220'", "x='224'");
    folder.run(IMPORT).expect(0);
}

#[test]
fn flags_that_give_no_solid_add_to_the_rules() {
    for (flag, shapes) in [("ignore", 2), ("hazard", 3), ("one-way", 3), ("ladder", 3)] {
        assert_eq!(
            imported().json(&format!("{IMPORT} --{flag} class:Ladder"), 0)["shapes"],
            shapes,
            "{flag}"
        );
    }
}

#[test]
fn new_kinds_of_thing_come_in_and_what_was_left_out_stays_out() {
    let folder = imported();
    assert_eq!(folder.json(&format!("{IMPORT} --drop class:Ladder"), 0)["shapes"], 2);
    add(&folder, 5, "Spikes");
    add(&folder, 7, "Wall");
    let report = folder.json(IMPORT, 0);
    assert_eq!(report["flags"], "--solid layer:Ground --solid class:Wall --hazard class:Spikes");
    assert_eq!(report["shapes"], 4);
    folder.run(&format!("{IMPORT} --drop class:Spikes")).expect(0);
    add(&folder, 16, "Spikes");
    assert_eq!(folder.json(IMPORT, 0)["shapes"], 3);
}

#[test]
fn one_command_imports_bakes_and_exports_and_stops_at_a_failure() {
    let (folder, hook) = (imported(), format!("{IMPORT} --bake --export a.json"));
    assert!(folder.json(&hook, 0)["bake"]["baked"].as_u64().unwrap() > 0);
    assert!(folder.json(&hook, 0)["bake"].is_null());
    folder.replace("a.tmx", "x='220' y='320'", "x='200' y='280'");
    let ran = folder.run(&hook).expect(0);
    assert!(!ran.err.contains("warning") && ran.out.contains("wrote a.json"), "{ran:?}");
    assert_eq!(folder.json("check a.ron --export a.json", 0)["bake_stale"], false);
    assert!(folder.run(&format!("{IMPORT} --export a.txt")).expect(2).err.contains("updated a.ron"));

    folder.replace("a.tmx", "'Ground'", "'Floor'");
    let before = folder.contents();
    folder.run(&hook).expect(2);
    assert_eq!(folder.contents(), before);
}

#[test]
fn a_level_that_left_its_edges_behind_is_refused_before_anything_is_written() {
    for name in ["b", "sub/a"] {
        let folder = imported();
        folder.run(&format!("{IMPORT} --bake")).expect(0);
        folder.run("record a.ron --at 120,320 --inputs '15 R, 25 RJ, 20 R'").expect(0);
        let rename = |old: &str, new: &str| {
            folder.write(new, &folder.read(old));
            std::fs::remove_file(folder.join(old)).unwrap();
        };
        rename("a.ron", &format!("{name}.ron"));
        rename("a.tmx", &format!("{name}.tmx"));
        let hook = format!("import {name}.tmx -o {name}.ron --bake --export a.json");
        let files = || ["ron", "edges.ron"].map(|end| folder.read(&format!("{name}.{end}")));
        let before = files();
        for line in [&hook, &format!("bake {name}.ron")] {
            let ran = folder.run(line).expect(2);
            assert!(ran.err.contains("move it to") && !ran.err.contains("copy its lines"), "{ran:?}");
            assert!(files() == before && !folder.join("a.json").exists());
        }
        rename("a.edges.ron", &format!("{name}.edges.ron"));
        assert_eq!(folder.run(&hook).expect(0).err, "");
    }
}

#[test]
fn an_export_is_not_replaced_by_one_that_lacks_its_profile() {
    let (folder, hook) = (imported(), format!("{IMPORT} --bake --export a.json"));
    folder.write("enemy.ron", "(name: \"enemy\", jump_speed: 420)");
    folder.run(&format!("{hook} --profile enemy.ron")).expect(0);
    add(&folder, 5, "Spikes");
    let before = folder.contents();
    assert!(folder.run(&hook).expect(2).err.contains("would lose its graph for enemy"));
    assert_eq!(folder.contents(), before);
    folder.run(&format!("{hook} --profile enemy.ron")).expect(0);
    folder.run("bake a.ron").expect(0);
    let plain =
        || folder.run("export a.ron -o a.json").expect(0).err.contains("no longer has a graph for enemy");
    assert_eq!([plain(), plain()], [true, false]);
}

#[test]
fn a_new_layer_that_could_be_ground_is_named_once() {
    for (name, is_named) in [("Layer 2", true), ("Background", false)] {
        let folder = imported();
        let layer = format!(
            "<objectgroup name='{name}'><object id='9' x='96' y='200' width='16' height='120'/></objectgroup>"
        );
        folder.replace("a.tmx", "</map>", &format!("{layer}</map>"));
        let ran = folder.run(IMPORT).expect(0);
        assert_eq!(ran.err.contains("is new and is left out"), is_named, "{ran:?}");
        assert!(ran.out.starts_with("rules kept:"), "{ran:?}");
        folder.replace("a.tmx", "x='220'", "x='224'");
        assert_eq!(folder.run(IMPORT).expect(0).err, "");
    }
}

#[test]
fn rules_that_a_fresh_start_forgets_are_named() {
    let folder = imported();
    add(&folder, 5, "Spikes");
    folder.run(IMPORT).expect(0);
    let ran = folder.run(&format!("{IMPORT} --solid layer:Ground --ladder class:Ladder")).expect(0);
    assert!(ran.err.contains("has lost --hazard class:Spikes;"), "{ran:?}");
}

#[test]
fn a_platform_gets_its_rule_once_its_path_is_drawn() {
    let folder = imported();
    let draw = |object: &str| {
        folder.replace("a.tmx", "<!-- more -->", &format!("{object}<!-- more -->"));
        folder.run(IMPORT).expect(0).out
    };
    add(&folder, 5, "MovingPlatform");
    let platform =
        "<object id='8' name='ferry' type='MovingPlatform' x='160' y='280' width='32' height='8'/>";
    assert!(draw(platform).starts_with("rules kept:"));
    let out = draw("<object id='9' name='ferry' x='160' y='280'><polyline points='0,0 40,0'/></object>");
    assert!(out.starts_with("rules changed:") && out.contains("--solid class:MovingPlatform"), "{out}");
}

#[test]
fn the_hook_fails_once_when_the_level_begins_to_go_without_something() {
    let object = |class: &str, rest: &str| {
        format!("<object id='9' type='{class}' x='96' y='270' width='16' height='16'>{rest}</object>")
    };
    let crumbling = |delay: &str| {
        object("Crumbling", &format!("<properties><property name='delay' value='{delay}'/></properties>"))
    };
    let layer = format!("</objectgroup><objectgroup name='Layer 2'>{}", object("", ""));
    let rules =
        "--solid layer:Ground --ladder class:Ladder --solid class:Crumbling --crumble class:Crumbling";
    for (addition, flags, status) in [
        (layer, "", 1),
        (crumbling("0.5"), "", 1),
        (crumbling("half"), rules, 1),
        (crumbling("0.5"), rules, 0),
        (object("Spikes", ""), "", 0),
        (object("MovingPlatform", ""), "", 1),
    ] {
        let (folder, hook) = (imported(), format!("{IMPORT} {flags} --bake --export a.json"));
        folder.replace("a.tmx", "<!-- more -->", &addition);
        folder.run(&hook).expect(status);
        folder.run("check a.ron --export a.json").expect(0);
        folder.replace("a.tmx", "id='9'", "id='9' name='renamed'");
        folder.replace("a.tmx", "x='220'", "x='224'");
        folder.run(&hook).expect(0);
    }
}

#[test]
fn a_new_level_from_a_renamed_map_names_the_old_one() {
    let folder = imported();
    folder.write("b.tmx", MAP);
    assert_eq!(folder.run("import b.tmx -o copy.ron").expect(0).err, "");
    std::fs::remove_file(folder.join("a.tmx")).unwrap();
    assert!(folder.run("import b.tmx -o b.ron").expect(0).err.contains("`hopgraph import b.tmx -o a.ron`"));
    folder.write("c.tmx", &MAP.replace("y='320'", "y='304'"));
    assert_eq!(folder.run("import c.tmx -o c.ron").expect(0).err, "");
}
