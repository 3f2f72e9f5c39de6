//! Branches of a level, merged by git itself.

use std::collections::BTreeMap;
use std::process::Command;

use crate::common::Folder;

const LEVEL: &str = "(version: 1, shapes: [
  Rect(x: 0, y: 100, w: 101, h: 16),
  Rect(x: 160, y: 100, w: 100, h: 16),
  Rect(x: 320, y: 100, w: 100, h: 16),
])";

type Change = fn(&Folder);

/// A baked level, the same after `ours` and after `theirs`, and those two merged with both sides of every conflict kept.
fn branches(ours: Change, theirs: Change) -> [Folder; 4] {
    let [base, mine, other, merged] = [|_: &Folder| {}, ours, theirs, ours].map(|change| {
        let folder = Folder::new();
        folder.write("a.ron", LEVEL);
        folder.run("bake a.ron").expect(0);
        change(&folder);
        folder
    });
    for name in ["a.ron", "a.edges.ron"] {
        let files = [&merged, &base, &other].map(|folder| folder.join(name));
        Command::new("git").arg("merge-file").args(files).status().unwrap();
        let text = merged.read(name);
        let kept = text.lines().filter(|line| !line.starts_with(['<', '=', '>']));
        merged.write(name, &kept.flat_map(|line| [line, "\n"]).collect::<String>());
    }
    [base, mine, other, merged]
}

/// By id, the left side of the platform that each edge lands on, to the nearest 100 px.
fn landings(folder: &Folder) -> BTreeMap<u32, i32> {
    let left = |rest: &str| (rest.split_once(',').unwrap().0.parse::<f64>().unwrap() / 100.0).round() as i32;
    folder
        .ids("a.edges.ron")
        .into_iter()
        .zip(folder.read("a.edges.ron").split("span: ((").skip(1).map(left))
        .collect()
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
fn whatever_two_branches_did_the_merge_loads_and_every_id_names_the_edge_that_it_did() {
    let shift: Change = |folder| rebake(folder, "x: 320", "x: 321");
    let widen: Change = |folder| rebake(folder, "w: 101", "w: 102");
    let name: Change = |folder| {
        let last = format!("(id: {}, ", folder.ids("a.edges.ron")[3]);
        folder.replace("a.edges.ron", &last, &format!("// mine\n{last}name: \"door\", "));
    };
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
        let [base, mine, other, folder] = branches(ours, theirs);
        let had_name = folder.read("a.edges.ron").contains("door");
        folder.run("check a.ron --repair").expect(0);
        folder.run("bake a.ron").expect(0);
        let (text, report) = (folder.read("a.edges.ron"), folder.json("check a.ron", 0));
        assert!(report["edges"] == edges && report["warnings"][0].is_null(), "{case}: {report}\n{text}");
        let after = landings(&folder);
        assert!(
            landings(&mine).iter().chain(&landings(&other)).all(|(id, x)| after.get(id) == Some(x)),
            "{case}: {text}"
        );
        let last = format!("(id: {}, ", base.ids("a.edges.ron")[3]);
        let door = text.lines().find(|line| line.contains("door"));
        assert_eq!(door.is_some_and(|line| line.contains(&last)) && text.contains("// mine"), had_name);
    }
}
