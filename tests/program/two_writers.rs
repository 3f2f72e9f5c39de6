//! Real processes that work on the same files at once.

use std::collections::BTreeSet;
use std::fs::File;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::common::{Folder, Ran};
use serde_json::Value;

fn start(folder: &Folder, line: &str) -> Child {
    folder.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn finish(child: Child) -> Ran {
    child.wait_with_output().unwrap().into()
}

/// A row of platforms 160 px apart, with a profile in a file.
fn row(count: usize) -> Folder {
    let folder = Folder::new();
    let shapes: String =
        (0..count).map(|k| format!("  Rect(x: {}, y: 100, w: 100, h: 16),\n", 160 * k)).collect();
    let profiles = "profiles: [File(\"hero.ron\"), BuiltIn(\"acrobat\")]";
    folder.write("a.ron", &format!("// my notes\n(version: 1, {profiles}, shapes: [\n{shapes}])\n"));
    folder.write("hero.ron", "(name: \"hero\", run_speed: 150) // tuned\n");
    folder
}

fn record_from(platform: usize) -> String {
    format!("record a.ron --at {},100 --inputs '26 R, 40 RJ' --json", 160 * platform + 35)
}

#[test]
fn records_at_once_all_keep_their_edges_under_the_ids_that_they_print() {
    for _ in 0..10 {
        let folder = row(9);
        let children: Vec<Child> = (0..8).map(|platform| start(&folder, &record_from(platform))).collect();
        let reports = children
            .into_iter()
            .map(|child| serde_json::from_str::<Value>(&finish(child).expect(0).out).unwrap());
        let ids: Vec<Value> = reports.map(|report| report["recorded"][0].clone()).collect();
        folder.run("export a.ron -o a.json").expect(0);
        let export: Value = serde_json::from_str(&folder.read("a.json")).unwrap();
        let edges = export["graphs"][0]["edges"].as_array().unwrap();
        assert_eq!(edges.len(), 8);
        assert!(edges.iter().all(|edge| edge["id"] == ids[edge["from"]["node"].as_u64().unwrap() as usize]));
        assert_eq!(folder.contents().len(), 4, "no lock or temporary file stays");
    }
}

/// All that is asserted holds wherever in the bake the others come.
#[test]
#[ignore = "a long sweep"]
fn a_bake_leaves_what_was_edited_and_recorded_while_it_ran() {
    for pause in [0, 20, 80, 300] {
        let folder = row(30);
        let bake = start(&folder, "bake a.ron");
        sleep(Duration::from_millis(pause));
        folder.replace_atomically("a.ron", "x: 320,", "x: 322,");
        folder.replace_atomically("hero.ron", "150", "155");
        let edited = [folder.read("a.ron"), folder.read("hero.ron")];
        let recorded = folder.run(&record_from(0)).expect(0).out;
        finish(bake).expect(0);
        assert_eq!([folder.read("a.ron"), folder.read("hero.ron")], edited);
        let id = &serde_json::from_str::<Value>(&recorded).unwrap()["recorded"][0];
        assert!(folder.read("a.edges.ron").contains(&format!("(id: {id}, profile: \"hero\", start")));
        assert!(folder.read("a.edges.ron").matches("origin: baked").count() > 100);
    }
}

#[test]
fn bakes_of_two_profiles_at_once_both_stand() {
    let folder = row(6);
    let children =
        ["hero", "acrobat", "hero"].map(|name| start(&folder, &format!("bake a.ron --profile {name}")));
    for child in children {
        finish(child).expect(0);
    }
    let alone = row(6);
    alone.run("bake a.ron").expect(0);
    let moves = |folder: &Folder| -> BTreeSet<String> {
        folder
            .read("a.edges.ron")
            .lines()
            .filter_map(|line| Some(line.split_once("profile:")?.1.into()))
            .collect()
    };
    assert_eq!(moves(&folder), moves(&alone));
    assert_eq!(folder.json("check a.ron", 0)["edges"], alone.json("check a.ron", 0)["edges"]);
}

#[test]
fn a_conflict_is_refused_and_both_versions_are_kept() {
    // The lock holds the import between its reading and its writing, unless it was too slow to get there.
    for pause in [300, 3000, 15_000] {
        let folder = Folder::with_levels();
        folder.replace("levels/meadow.tmx", "\n0,4,4,4,4,", "\n0,0,0,0,0,");
        let lock = File::create(folder.join("levels/.hopgraph.lock")).unwrap();
        lock.lock().unwrap();
        let mut import = start(&folder, "import levels/meadow.tmx -o levels/meadow.ron");
        sleep(Duration::from_millis(pause));
        assert!(import.try_wait().unwrap().is_none(), "it waits for the lock");
        folder.replace_atomically("levels/meadow.ron", "hash: \"", "hash: \"other");
        let edited = folder.read("levels/meadow.ron");
        drop(lock);
        let ran = finish(import);
        if ran.status == Some(0) {
            continue;
        }
        let message = ran.expect(2).err;
        assert!(
            message.contains("changed the import") && message.contains("meadow.conflict-1.ron"),
            "{message}"
        );
        assert_eq!(folder.read("levels/meadow.ron"), edited);
        let copy = folder.json("check levels/meadow.conflict-1.ron", 1);
        assert!(copy["source_changed"] == false && copy["edges"].as_u64() > Some(10));
        return;
    }
    panic!("the import never got as far as the lock");
}
