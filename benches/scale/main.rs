//! `cargo bench --bench scale` measures generated levels of 1,000 and 10,000 nodes.
//! Names after `--` choose among the parts: stages, tick, routes, huggers, window, chores.

#![allow(clippy::unwrap_used)]

#[path = "../../tests/common/heap.rs"]
mod heap;
mod huggers;
mod routes;
mod tick;
mod window;

use std::path::Path;
use std::time::{Duration, Instant};

use hopgraph::bench::Stages;
use hopgraph::{Export, Graph, Vec2};

const SIZES: [usize; 2] = [1000, 10_000];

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
        wants("tick").then(|| tick::measure(&export));
        wants("routes").then(|| routes::measure(graph));
        wants("huggers").then(|| huggers::measure(graph));
        (wants("pilots") && nodes == SIZES[0]).then(|| huggers::compare_pilots(&export));
        wants("window").then(|| window::measure(folder));
        wants("chores").then(|| window::measure_chores(folder));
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
