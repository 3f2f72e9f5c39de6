//! `cargo bench --bench solve -- PART` measures the solver: its `speed` beside a bake, or its `agreement` with a
//! brute-force search. With no part it measures both.

use hopgraph::Error;
use hopgraph::bench::{self, CastleTimes};

const RUNS: usize = 3;
const ROOMS: u64 = 200;

fn main() -> Result<(), Error> {
    let part = std::env::args().skip(1).find(|argument| argument != "--bench");
    let is_wanted = |name: &str| part.as_ref().is_none_or(|wanted| wanted == name);
    if is_wanted("speed") {
        speed()?;
    }
    if is_wanted("agreement") {
        let (verdicts, differences) = bench::agreement(0..ROOMS);
        let share = 100.0 * (verdicts - differences.len()) as f64 / verdicts as f64;
        println!("{ROOMS} rooms: {share:.2}% of {verdicts} verdicts agree");
        for difference in differences {
            println!("  {difference}");
        }
    }
    Ok(())
}

fn speed() -> Result<(), Error> {
    // The least of each time.
    let measure = |keys, coins, are_loose| {
        let mut best = bench::castle_times(keys, coins, are_loose)?;
        for _ in 1..RUNS {
            let run = bench::castle_times(keys, coins, are_loose)?;
            best = CastleTimes { bake: best.bake.min(run.bake), solve: best.solve.min(run.solve), ..run };
        }
        Ok::<_, Error>(best)
    };
    for (keys, coins, are_loose) in
        [(12, 200, false), (12, 2000, false), (6, 200, true), (12, 200, true), (24, 200, true)]
    {
        let CastleTimes { nodes, bake, solve } = measure(keys, coins, are_loose)?;
        let (order, bakes) =
            (if are_loose { "in any order" } else { "in turn" }, solve.div_duration_f64(bake));
        println!("{nodes} nodes, {keys} keys {order}, {coins} coins: {solve:.2?}, which is {bakes:.2} bakes");
    }
    Ok(())
}
