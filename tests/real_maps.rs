//! Maps from other projects, which are kept outside this one: in `../shared`, or where `HOPGRAPH_SHARED` says.

#![cfg(feature = "tools")]
#![allow(clippy::unwrap_used)]

mod common;

use common::{Folder, project};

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
        folder.run(&format!("import '{}/{}' -o a.ron {}", shared("maps"), row[0], row[1])).expect(0);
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
