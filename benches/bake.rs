//! `cargo bench --bench bake` measures the bake against an exhaustive search.
//! `cargo bench --bench bake -- LEVEL PROFILE` times it on one level, on every core and on one.

use std::path::Path;
use std::time::Duration;

use hopgraph::{Error, bench};

const RUNS: usize = 21;

fn main() -> Result<(), Error> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [level, profile] = &arguments[..] {
        let median = || {
            let mut runs: Vec<(Duration, usize)> =
                (0..RUNS).map(|_| bench::bake(Path::new(level), profile)).collect::<Result<_, _>>()?;
            runs.sort();
            Ok::<_, Error>(runs[RUNS / 2])
        };
        let (all, edges) = median()?;
        let (one, _) = rayon::ThreadPoolBuilder::new()
            .num_threads(1)
            .build()
            .expect("a thread starts")
            .install(median)?;
        println!(
            "{edges} edges in {all:.1?}, the median of {RUNS}; {one:.1?} on one thread, {:.2} times as long",
            one.div_duration_f64(all)
        );
        return Ok(());
    }
    for (profile, levels) in [("runner", 60), ("brute", 30)] {
        let (pairs, baked, ratio) = bench::completeness(profile, 0..levels)?;
        let share = 100.0 * baked as f64 / pairs as f64;
        println!(
            "{profile}, {levels} levels: {baked} of {pairs} pairs ({share:.1}%), in 1/{ratio:.0} of the search's time"
        );
    }
    Ok(())
}
