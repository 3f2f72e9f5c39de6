//! `cargo bench --bench bake -- PART` measures the bake: its `growth`, what `moving` parts and edits cost, its `coverage` of
//! random play, or its `completeness` beside an exhaustive search. With no part it measures all four.
//! `cargo bench --bench bake -- LEVEL PROFILE` times it on one level, on every core and on one.

#[path = "../tests/library/heap.rs"]
mod heap;

use std::path::Path;
use std::time::{Duration, Instant};

use hopgraph::Error;
use hopgraph::bench::{self, Sample};

const RUNS: usize = 21;
const EDITS: usize = 41;
const SLICE_TICKS: usize = 10_000;

fn main() -> Result<(), Error> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [level, profile] = &arguments[..] {
        return one_level(Path::new(level), profile);
    }
    let is_wanted = |part: &str| arguments.first().is_none_or(|wanted| wanted == part);
    if is_wanted("growth") {
        growth();
    }
    if is_wanted("moving") {
        rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread starts").install(moving)?;
    }
    if is_wanted("coverage") {
        for (profile, pairs, baked) in bench::coverage(100..130) {
            println!(
                "{profile}, 30 rooms: {baked} of {pairs} pairs ({:.2}%)",
                100.0 * baked as f64 / pairs as f64
            );
        }
    }
    if is_wanted("completeness") {
        completeness()?;
    }
    Ok(())
}

fn one_level(level: &Path, profile: &str) -> Result<(), Error> {
    let median = || {
        let mut runs: Vec<(Duration, usize)> =
            (0..RUNS).map(|_| bench::bake(level, profile)).collect::<Result<_, _>>()?;
        runs.sort();
        Ok::<_, Error>(runs[RUNS / 2])
    };
    let (all, edges) = median()?;
    let (one, _) =
        rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread starts").install(median)?;
    println!(
        "{edges} edges in {all:.1?}, the median of {RUNS}; {one:.1?} on one thread, {:.2} times as long",
        one.div_duration_f64(all)
    );
    Ok(())
}

fn growth() {
    // The least of three times, the most heap in MiB, and the edges.
    let measure = |sample: &Sample| {
        let (mut time, mut bytes, mut edges) = (Duration::MAX, 0, 0);
        for _ in 0..3 {
            let start = Instant::now();
            bytes = heap::peak(|| edges = sample.bake());
            time = time.min(start.elapsed());
        }
        [time.as_secs_f64(), bytes as f64 / f64::from(1 << 20), edges as f64]
    };
    for ((name, small), (_, large)) in Sample::all(1).iter().zip(&Sample::all(10)) {
        let (small, large) = (measure(small), measure(large));
        println!("{name}, and ten times as large:");
        for (index, what) in ["seconds", "MiB", "edges"].into_iter().enumerate() {
            println!(
                "  {what}: {:.2} and {:.2}, {:.1} times",
                small[index],
                large[index],
                large[index] / small[index]
            );
        }
    }
}

fn moving() -> Result<(), Error> {
    // The least of three times in seconds, and the most heap in bytes.
    let measure = |sample: &Sample| {
        let runs = (0..3).map(|_| {
            let start = Instant::now();
            let bytes = heap::peak(|| _ = sample.bake_and_prove());
            [start.elapsed().as_secs_f64(), bytes as f64]
        });
        runs.min_by(|a, b| a[0].total_cmp(&b[0])).unwrap_or_default()
    };
    let [bare, storeys] = Sample::storeys();
    let ([still, _], [whole, _]) = (measure(&bare), measure(&storeys));
    println!("storeys: {still:.2} s bare, {whole:.2} s with parts, {:.2} times", whole / still);
    let report = |place: &str, mut edits: Vec<Duration>| {
        edits.sort();
        let [median, worst] =
            [edits.len() / 2, edits.len() - 1].map(|rank| whole / edits[rank].as_secs_f64());
        println!("one tile {place}: 1/{median:.0} of the whole bake at the median, 1/{worst:.0} at worst");
    };
    report("in the window", storeys.edits(EDITS));
    let in_play = storeys.edits_in_play(EDITS, SLICE_TICKS)?;
    report("in a game", in_play.iter().map(|times| times[0]).collect());
    let [call, slice] = [1, 2].map(|part| in_play.iter().map(|times| times[part]).max().unwrap_or_default());
    println!(
        "  the slowest change takes {call:.1?}, and the slowest slice of {SLICE_TICKS} ticks {slice:.1?}"
    );
    let [like, unlike, more] = [(5, true), (5, false), (50, false)]
        .map(|(count, are_alike)| measure(&Sample::lifts(count, are_alike)));
    println!("5 lifts: {:.2} s alike, {:.2} s unlike, {:.2} times", like[0], unlike[0], unlike[0] / like[0]);
    println!(
        "50 unlike lifts: {:.1} times the time, {:.1} times the memory",
        more[0] / unlike[0],
        more[1] / unlike[1]
    );
    Ok(())
}

fn completeness() -> Result<(), Error> {
    for (profile, levels) in [("runner", 60), ("brute", 30)] {
        let (pairs, baked, ratio) = bench::completeness(profile, 0..levels)?;
        let share = 100.0 * baked as f64 / pairs as f64;
        println!(
            "{profile}, {levels} levels: {baked} of {pairs} pairs ({share:.1}%), in 1/{ratio:.0} of the search's time"
        );
    }
    Ok(())
}
