//! `cargo bench --bench scale` measures generated levels of 1,000 and 10,000 nodes.
//! Names after `--` choose among the parts: stages, tick, routes, huggers, pilots, goals, agents, window, chores,
//! hitches, flyer-hitches.

#![allow(clippy::unwrap_used)]

mod agents;
mod flyer_hitches;
mod goals;
#[path = "../../tests/library/heap.rs"]
mod heap;
mod hitches;
mod huggers;
mod routes;
mod tick;
mod window;

use std::path::Path;
use std::time::{Duration, Instant};

use hopgraph::bench::Stages;
use hopgraph::{Export, Graph, Vec2};

const SIZES: [usize; 2] = [1000, 10_000];
/// In tiles, across and down.
const CAVE: (usize, usize) = (600, 400);

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// The least of `runs` times.
fn best(runs: usize, mut work: impl FnMut()) -> Duration {
    (0..runs).map(|_| timed(&mut work)).min().unwrap()
}

/// The `k`th of a sequence of places that scatter evenly over the nodes.
fn place(graph: &Graph, k: usize) -> Vec2 {
    let node = &graph.nodes()[((k as f64 * 0.618_033_988_7).fract() * graph.nodes().len() as f64) as usize];
    node.place(node.length() / 2.0).position
}

fn main() {
    let parts: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let wants = |part: &str| parts.is_empty() || parts.iter().any(|own| own == part);
    if wants("hitches") {
        hitches::measure();
    }
    if wants("flyer-hitches") {
        flyer_hitches::measure();
    }
    // Those need none of the baked levels.
    if !parts.is_empty() && parts.iter().all(|part| part.ends_with("hitches")) {
        return;
    }
    let folders = SIZES.map(|nodes| Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("world-{nodes}")));
    if wants("stages") || !folders[1].join("world.json").exists() {
        let [small, large] = [0, 1].map(|size| stages(SIZES[size], &folders[size]));
        for ((name, time, bytes), (_, small_time, small_bytes)) in large.into_iter().zip(small) {
            let (times, memory) = (time.div_duration_f64(small_time), bytes as f64 / small_bytes as f64);
            println!(
                "{name}: {small_time:.1?} and {time:.1?}, {times:.1}x; {} MiB at most, {memory:.1}x",
                bytes >> 20
            );
        }
    }
    for (nodes, folder) in SIZES.into_iter().zip(&folders) {
        println!("at {nodes} nodes");
        let export = Export::load(folder.join("world.json")).unwrap();
        let graph = &export.graphs()[0];
        if wants("tick") {
            tick::measure(&export);
        }
        if wants("routes") {
            routes::measure(graph);
        }
        if wants("huggers") {
            huggers::measure(graph);
        }
        if wants("pilots") && nodes == SIZES[0] {
            huggers::compare_pilots(&export);
        }
        if wants("goals") && nodes == SIZES[0] {
            goals::measure(graph);
        }
        if wants("window") {
            window::measure(folder);
        }
        if wants("chores") {
            window::measure_chores(folder);
        }
    }
    if wants("agents") {
        agents::measure(Path::new(env!("CARGO_TARGET_TMPDIR")));
    }
    if wants("routes") {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cave");
        let mut cave = Stages::cave(CAVE.0, CAVE.1, &folder);
        println!("in a cave of {} nodes and {} edges", cave.extract(), cave.bake());
        cave.save().unwrap();
        cave.load().unwrap();
        cave.export().unwrap();
        routes::measure(&Export::load(folder.join("world.json")).unwrap().graphs()[0]);
    }
}

/// Each stage's time, and the most memory that it takes.
fn stages(nodes: usize, folder: &Path) -> Vec<(&'static str, Duration, isize)> {
    let (mut stages, mut results, mut counts) = (Stages::new(nodes, 1, folder), Vec::new(), (0, 0));
    let mut measure = |name, runs, work: &mut dyn FnMut()| {
        let bytes = heap::peak(&mut *work);
        results.push((name, best(runs, work), bytes));
    };
    measure("extract", 20, &mut || counts.0 = stages.extract());
    measure("bake", 1, &mut || counts.1 = stages.bake());
    stages.save().unwrap();
    measure("load", 3, &mut || stages.load().unwrap());
    measure("export", 3, &mut || stages.export().unwrap());
    measure("load in a game", 3, &mut || drop(Export::load(folder.join("world.json")).unwrap()));
    println!("{} nodes, {} edges", counts.0, counts.1);
    results
}
