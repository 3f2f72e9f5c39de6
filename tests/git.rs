//! Branches of a level, merged by git itself.

#![cfg(feature = "tools")]
#![allow(clippy::unwrap_used)]

mod common;

use std::process::Command;

use common::Folder;

const LEVEL: &str = "(version: 1, shapes: [
  Rect(x: 0, y: 100, w: 101, h: 16),
  Rect(x: 160, y: 100, w: 100, h: 16),
  Rect(x: 320, y: 100, w: 100, h: 16),
])";

type Change = fn(&Folder);

/// The level after `ours` and `theirs` were each done to a baked one, and both sides of every conflict were kept.
fn merged(ours: Change, theirs: Change) -> Folder {
    let [base, mine, other] = [|_: &Folder| {}, ours, theirs].map(|change| {
        let folder = Folder::new();
        folder.write("a.ron", LEVEL);
        folder.run("bake a.ron").expect(0);
        change(&folder);
        folder
    });
    for name in ["a.ron", "a.edges.ron"] {
        let files = [&mine, &base, &other].map(|folder| folder.join(name));
        Command::new("git").arg("merge-file").args(files).status().unwrap();
        let text = mine.read(name);
        let kept = text.lines().filter(|line| !line.starts_with(['<', '=', '>']));
        mine.write(name, &kept.flat_map(|line| [line, "\n"]).collect::<String>());
    }
    mine
}

fn rebake(folder: &Folder, old: &str, new: &str) {
    folder.replace("a.ron", old, new);
    folder.run("bake a.ron").expect(0);
}

fn record(folder: &Folder, x: u32) {
    folder.run(&format!("record a.ron --at {x},100 --inputs '5 R, 9 RJ, 9 R'")).expect(0);
}

#[test]
#[ignore = "needs git"]
fn whatever_two_branches_did_the_merge_loads_and_the_old_edges_keep_their_ids() {
    let shift: Change = |folder| rebake(folder, "x: 320", "x: 321");
    let widen: Change = |folder| rebake(folder, "w: 101", "w: 102");
    let name: Change =
        |folder| folder.replace("a.edges.ron", "(id: 4, ", "// mine\n(id: 4, name: \"door\", ");
    let one: Change = |folder| record(folder, 0);
    let two: Change = |folder| [160, 320].into_iter().for_each(|x| record(folder, x));
    let all: Change = |folder| {
        rebake(folder, "w: 101", "w: 102");
        record(folder, 0);
    };
    for (case, (ours, theirs, edges)) in
        [(shift, widen, 4), (shift, name, 4), (name, shift, 4), (one, two, 7), (all, two, 7), (two, shift, 6)]
            .into_iter()
            .enumerate()
    {
        let folder = merged(ours, theirs);
        let had_name = folder.read("a.edges.ron").contains("door");
        folder.run("check a.ron --repair").expect(0);
        folder.run("bake a.ron").expect(0);
        let (text, report) = (folder.read("a.edges.ron"), folder.json("check a.ron", 0));
        assert!(report["edges"] == edges && report["warnings"][0].is_null(), "{case}: {report}\n{text}");
        assert!((1..=4).all(|id| text.contains(&format!("(id: {id}, "))), "{case}: {text}");
        let door = text.lines().find(|line| line.contains("door"));
        assert_eq!(door.is_some_and(|line| line.contains("(id: 4, ")) && text.contains("// mine"), had_name);
    }
}
