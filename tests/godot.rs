//! The GDScript runtime, against the Rust one.

#![cfg(feature = "tools")]

mod common;

use std::process::Command;

use common::{Folder, project};
use hopgraph::{Export, Planner, Vec2};
use serde_json::json;

#[test]
#[ignore = "needs godot3-server"]
fn walkers_arrive_by_routes_that_cost_what_rusts_do() {
    let folder = Folder::with_levels();
    folder.run("export levels/demo.ron -o export.json").expect(0);
    folder.copy("runtimes/godot/hopgraph.gd", "hopgraph.gd");
    folder.copy("tests/godot_trips.gd", "trips.gd");
    folder.write("project.godot", "");
    let export = Export::load(folder.join("export.json")).unwrap();
    // Multiples of two irrational numbers scatter evenly over the level.
    let scattered =
        |k: usize| ((k as f64 * 0.754_877_666).fract() * 800.0, (k as f64 * 0.569_840_291).fract() * 450.0);
    let trip = |k: usize| {
        let graph = &export.graphs()[k % 3];
        let [from, to] = [k, 7 * k + 1000].map(|k| graph.nearest(scattered(k)).unwrap().position);
        (graph, from, to)
    };
    let trips: Vec<_> = (0..150).map(trip).collect();
    let listed: Vec<_> = trips
        .iter()
        .map(|(graph, from, to)| json!({"profile": graph.profile().name, "from": from, "to": to}))
        .collect();
    folder.write("trips.json", &json!(listed).to_string());
    let output = Command::new("godot3-server")
        .env("HOME", folder.join(""))
        .current_dir(folder.join(""))
        .args(["-s", "trips.gd"])
        .output()
        .unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    let results: Vec<(String, f64, Vec2, f64)> =
        text.lines().filter_map(|line| serde_json::from_str(line.strip_prefix("trip ")?).ok()).collect();
    assert_eq!(results.len(), trips.len(), "{output:?}");
    let mut arrivals = 0;
    for ((graph, from, to), (state, cost, end, longest_step)) in trips.into_iter().zip(results) {
        let route = Planner::new().route(graph, from, to);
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
#[ignore = "needs gdtoolkit"]
fn the_script_is_godot_4_syntax() {
    assert!(Command::new("gdparse").arg(project("runtimes/godot/hopgraph.gd")).status().unwrap().success());
}
