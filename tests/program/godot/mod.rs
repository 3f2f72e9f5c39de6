//! The GDScript runtime, against the Rust one.

mod vectors;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::common::{Folder, project};
use hopgraph::{Export, Place, Planner, Vec2};
use serde_json::{Value, json};

/// Two floors that only a link joins, and a third a jump away from the first.
const LINKED: &str = r#"(
    version: 2,
    links: [(name: "portal", from: (100, 320), to: (900, 320), ticks: 30)],
    shapes: [
        Rect(x: 0, y: 320, w: 160, h: 32),
        Rect(x: 840, y: 320, w: 160, h: 32),
        Rect(x: -220, y: 320, w: 160, h: 32),
    ],
)"#;

/// A scratch Godot project with the runtime, the example and the shipped levels.
fn godot_project() -> Folder {
    let folder = Folder::with_levels();
    for part in ["", "hopgraph_pilot/", "hopgraph_pilot/air/", "example/"] {
        for entry in fs::read_dir(project(&format!("runtimes/godot/{part}"))).unwrap() {
            let entry = entry.unwrap();
            let name = format!("{part}{}", entry.file_name().display());
            if entry.path().is_file() {
                folder.copy(&format!("runtimes/godot/{name}"), &name);
            }
        }
    }
    folder
}

/// What Godot prints. It carries on after an error in a script, so those are looked for.
fn run_godot(folder: &Folder, arguments: &[&str]) -> String {
    let mut godot = Command::new("timeout");
    godot.args(["300", "godot3-server", "--fixed-fps", "60"]).args(arguments);
    let output = godot.env("HOME", folder.join("")).current_dir(folder.join("")).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let is_clean = !err.contains("SCRIPT ERROR") && !err.contains("leaked");
    assert!(output.status.success() && is_clean, "{out}{err:.4000}");
    out
}

/// The JSON after `word` on each line that `script` prints with that start.
fn run_script(folder: &Folder, script: &str, word: &str) -> Vec<Value> {
    folder.copy(script, "test.gd");
    let out = run_godot(folder, &["-s", "test.gd"]);
    out.lines().filter_map(|line| line.strip_prefix(word)).map(|json| json.parse().unwrap()).collect()
}

/// For each trip through export.json: the state, the cost, the end and the longest step.
fn walk(folder: &Folder, trips: &Value) -> Vec<(String, f64, Vec2, f64)> {
    folder.write("trips.json", &trips.to_string());
    let results = run_script(folder, "tests/godot_trips.gd", "trip ");
    assert_eq!(results.len(), trips.as_array().unwrap().len());
    serde_json::from_value(results.into()).unwrap()
}

/// Writes the export of [`LINKED`] with the largest id on its link, and returns that.
fn export_linked(folder: &Folder) -> u32 {
    folder.write("linked.ron", LINKED);
    folder.run("bake linked.ron").expect(0);
    folder.run("export linked.ron -o export.json").expect(0);
    let mut export: Value = folder.read("export.json").parse().unwrap();
    let edges = export["graphs"][0]["edges"].as_array_mut().unwrap();
    edges.iter_mut().find(|edge| edge["kind"] == "link").unwrap()["id"] = u32::MAX.into();
    folder.write("export.json", &export.to_string());
    u32::MAX
}

#[test]
#[ignore = "needs godot3-server"]
fn walkers_arrive_by_routes_that_cost_what_rusts_do() {
    assert_walkers_arrive("mill");
}

#[test]
#[ignore = "needs godot3-server"]
fn so_do_walkers_in_a_level_that_moves() {
    assert_walkers_arrive("demo");
}

fn assert_walkers_arrive(level: &str) {
    let folder = godot_project();
    folder.run(&format!("export levels/{level}.ron -o export.json")).expect(0);
    let export = Export::load(folder.join("export.json")).unwrap();
    // Multiples of two irrational numbers scatter evenly over the level.
    let scattered =
        |k: usize| ((k as f64 * 0.754_877_666).fract() * 800.0, (k as f64 * 0.569_840_291).fract() * 450.0);
    let entries: Value = folder.read("export.json").parse().unwrap();
    let trip = |k: usize| {
        let (graph, nodes) = (&export.graphs()[k % 3], &entries["graphs"][k % 3]["nodes"]);
        let is_fixed = |place: &Place| {
            ["moves_with", "cycle", "crumbles"].iter().all(|key| nodes[place.node.0 as usize][key].is_null())
        };
        let near =
            |k: usize| (k..).filter_map(|k| graph.nearest(scattered(k))).find(is_fixed).unwrap().position;
        (graph, near(k), near(7 * k + 1000), 37 * k as u64)
    };
    let trips: Vec<_> = (0..150).map(trip).collect();
    let listed = trips
    .iter()
    .map(|(graph, from, to, tick)| json!({"profile": graph.profile().name, "from": from, "to": to, "tick": tick}))
    .collect();
    let results = walk(&folder, &listed);
    let mut arrivals = 0;
    for ((graph, from, to, tick), (state, cost, end, longest_step)) in trips.into_iter().zip(results) {
        let mut level = graph.world().start();
        level.set_clock(tick);
        let route = Planner::new().route_in(graph, from, to, &level);
        assert_eq!(state, if route.is_some() { "arrived" } else { "no route" });
        assert!(longest_step < 15.0, "it jumped {longest_step} px in a tick");
        if let Some(route) = route {
            assert!(
                (route.cost - cost).abs() < 0.02 && end.distance(to) < 0.05,
                "{from:?} to {to:?}: {cost} and {route:?}"
            );
            arrivals += 1;
        }
    }
    assert!(arrivals > 100);
}

#[test]
#[ignore = "needs godot3-server"]
fn a_walker_takes_a_link_unless_its_id_is_disabled_as_a_float_or_an_int() {
    let folder = godot_project();
    let link = export_linked(&folder);
    let trip =
        |key: &str, id: u32| json!({"profile": "runner", "from": [40, 320], "to": [940, 320], key: [id]});
    let trips = json!([trip("floats", link - 1), trip("floats", link), trip("ints", link)]);
    let states: Vec<String> = walk(&folder, &trips).into_iter().map(|(state, ..)| state).collect();
    assert_eq!(states, ["arrived", "no route", "no route"]);
}

#[test]
#[ignore = "needs godot3-server"]
fn a_flyers_pilot_gives_rusts_buttons_and_states() {
    let folder = godot_project();
    let runs = vectors::write(&folder);
    let mut seen = BTreeSet::new();
    for run in &runs {
        seen.extend(run.seen.iter().cloned());
    }
    let missing: Vec<_> = vectors::TO_SEE.iter().filter(|&&name| !seen.contains(name)).collect();
    assert!(missing.is_empty(), "the vectors never show {missing:?}");

    let results = run_script(&folder, "tests/godot/vectors.gd", "run ");
    assert_eq!(results.len(), runs.len());
    let differences: Vec<String> = (runs.iter().zip(results))
        .filter(|(_, difference)| !difference.is_null())
        .map(|(run, difference)| format!("{}: {difference}", run.name))
        .collect();
    assert!(differences.is_empty(), "in {} runs:\n{}", runs.len(), differences.join("\n"));
}

#[test]
#[ignore = "needs godot3-server"]
fn an_agent_gives_buttons_signals_and_a_trace() {
    let folder = godot_project();
    let link = export_linked(&folder);
    let events = run_script(&folder, "tests/godot/agent.gd", "event ");
    let expected = json!([
        "res://none.json cannot be opened",
        "res://linked.ron is not JSON",
        "the export has no profile called ogre",
        "res://none/trace.csv cannot be written",
        "axis -1, pressed",
        "axis -1, held",
        "axis 0, released",
        "axis 0, up",
        "link portal",
        "arrived",
        "no route",
        "idle",
    ]);
    assert_eq!(Value::from(events), expected);
    let trace = folder.read("trace.csv");
    let rows: Vec<&str> = trace.lines().collect();
    assert_eq!(
        rows[..2],
        ["tick,buttons,x,y,on_ground,climbing,edge,time", "0,LJ,-0.250,-20.125,0,1,,0.0000"]
    );
    assert!(rows[4].starts_with("4,") && rows[4].ends_with(",0.0667"), "{}", rows[4]);
    assert!(rows.iter().any(|row| row.contains(&format!(",1,0,{link},"))));
}

#[test]
#[ignore = "needs godot3-server"]
fn the_example_game_runs() {
    let folder = godot_project();
    let events = run_script(&folder, "tests/godot/game.gd", "event ");
    assert_eq!(events, ["the enemy has reached the player"]);
}

#[test]
#[ignore = "needs gdtoolkit"]
fn every_script_is_godot_4_syntax_and_passes_the_linter() {
    let passes = |tool: &str, paths: &[&Path]| Command::new(tool).args(paths).status().unwrap().success();
    assert!(passes("gdlint", &[&project("runtimes/godot"), &project("tests")]));

    // This part is text until Godot 4 compiles it.
    let files = fs::read_to_string(project("runtimes/godot/hopgraph_files.gd")).unwrap();
    let (_, rest) = files.split_once("GODOT_4: String = \"\"\"").unwrap();
    let folder = Folder::new();
    folder.write("calls.gd", rest.split_once("\"\"\"").unwrap().0);
    assert!(passes("gdparse", &[&folder.join("calls.gd")]));
}
