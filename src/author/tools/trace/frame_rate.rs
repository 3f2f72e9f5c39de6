//! Telling when a trace's rows are not the even ticks of the level.

use std::fmt;

use crate::author::trace::median;
use crate::formats::{Error, Row, Trace};

/// A trace has to go on for this many rows between gaps, on average.
const SHORTEST_TAKES: usize = 8;

/// By what share a real clock may differ from the level's.
const CLOCK_TOLERANCE: f64 = 0.06;

/// The same for a time that goes up evenly, and so is the game's own count.
const EVEN_TOLERANCE: f64 = 0.01;

/// The rate is taken from runs of this many ticks, so that a clock that moves once a drawn frame will do.
const TIMED: usize = 60;

/// A clock that moves less often than this in such a run is too coarse to tell the rate.
const FEWEST_CHANGES: usize = 10;

/// A direction that has been held this long gives a steady speed, in ticks.
const STEADY: usize = 8;

/// A step is uneven if it differs from the mean of its neighbours by this share.
const JITTER: f64 = 0.06;

/// The share of steps that walls, slopes and landings may make uneven.
const MOST_UNEVEN: f64 = 0.2;

/// With fewer steady steps than this, nothing can be said.
const ENOUGH: usize = 60;

const REMEDY: &str = "Log one row in each fixed physics step, and not in each drawn frame";

/// The level's tick rate, where a trace does not show that it is the game's too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AssumedRate(pub u32);

impl fmt::Display for AssumedRate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "the trace has no `time` that shows its rate, so the level's {} ticks a second are assumed. If the game has \
             another rate, every speed comes out wrong: set the level's `tick_rate` to it",
            self.0
        )
    }
}

/// Checks that the ticks are even, by the columns `tick` and `time`.
pub(super) fn check_ticks(trace: &Trace, tick_rate: u32) -> Result<Option<AssumedRate>, Error> {
    let gaps: Vec<&[Row]> = trace.rows.windows(2).filter(|pair| pair[0].tick + 1 != pair[1].tick).collect();
    if let Some([before, row]) =
        gaps.first().filter(|_| gaps.len() > 2 && gaps.len() * SHORTEST_TAKES > trace.rows.len())
    {
        let cause = format!(
            "has an uneven frame rate: `tick` goes from {} to {} here, and fails to count up by 1 in {} of {} rows. {REMEDY}",
            before.tick,
            row.tick,
            gaps.len(),
            trace.rows.len()
        );
        return Err(Error::new(cause).at(row.line, 1));
    }
    let runs = trace.rows.chunk_by(|a, b| a.tick + 1 == b.tick).flat_map(|take| take.chunks_exact(TIMED + 1));
    let steps_of =
        |rows: &[Row]| Option::from_iter(rows.windows(2).map(|pair| Some(pair[1].time? - pair[0].time?)));
    let runs: Vec<Vec<f64>> = runs.filter_map(steps_of).collect();
    let runs =
        runs.iter().filter(|steps| steps.iter().filter(|&&step| step != 0.0).count() >= FEWEST_CHANGES);
    let Some(tick) = median(runs.clone().map(|steps| steps.iter().sum::<f64>() / TIMED as f64)) else {
        return Ok(Some(AssumedRate(tick_rate)));
    };
    let is_even = runs.flatten().all(|step| (step / tick - 1.0).abs() <= EVEN_TOLERANCE);
    let tolerance = if is_even { EVEN_TOLERANCE } else { CLOCK_TOLERANCE };
    // No game's tick is a second long, so such a time is in milliseconds.
    let rate = if tick > 1.0 { 1000.0 / tick } else { 1.0 / tick };
    // A game that runs headless, or a column of something else, gives a rate that no game has.
    match Some(rate).filter(|rate| (9.5..=500.0).contains(rate)) {
        None => Ok(Some(AssumedRate(tick_rate))),
        Some(rate) if (rate / f64::from(tick_rate) - 1.0).abs() <= tolerance => Ok(None),
        Some(rate) => Err(Error::new(format!(
            "has {rate:.0} ticks a second by its `time`, but the level has {tick_rate}. Set the level's `tick_rate` to the \
             game's; or if the game did not run at its usual speed, take out that column"
        ))),
    }
}

/// The finest step that the trace's positions can show, in its own unit.
pub(super) fn grain(trace: &Trace) -> f64 {
    let steps = trace
        .rows
        .windows(2)
        .filter(|pair| pair[0].tick + 1 == pair[1].tick)
        .map(|pair| (pair[1].feet.x - pair[0].feet.x).abs());
    let steps: Vec<f64> = steps.filter(|&step| step > 1e-9).collect();
    let divides = |grain: &f64| {
        let is_multiple = |step: &&f64| (*step / grain - (*step / grain).round()).abs() < 0.02;
        steps.iter().filter(is_multiple).count() * 20 >= steps.len() * 19
    };
    // A body that only ever takes steps of one size shows no grain: it may be standing still in every other row.
    let least =
        steps.iter().copied().reduce(f64::min).filter(|&least| steps.iter().any(|&step| step > 1.5 * least));
    least.into_iter().chain([1.0, 0.5, 0.1, 0.01, 0.001]).find(divides).unwrap_or(0.0)
}

/// Checks that the ticks are even, by how evenly the body runs. `grain` is in px.
pub(super) fn check_steps(takes: &[Vec<Row>], grain: f64) -> Result<(), Error> {
    let (mut steady, mut uneven) = (0, Vec::new());
    for rows in takes.iter().flat_map(|take| take.windows(STEADY + 4)) {
        let [.., a, b, c, d] = rows else { continue };
        let steps = [b.feet.x - a.feet.x, c.feet.x - b.feet.x, d.feet.x - c.feet.x];
        let mean = steps.iter().sum::<f64>().abs() / 3.0;
        let Some(side) = d.input.side().filter(|side| rows.iter().all(|row| row.input.side() == Some(*side)))
        else {
            continue;
        };
        if mean > 0.0 && steps.iter().all(|step| step * side.sign() >= 0.0) {
            steady += 1;
            if (steps[1] - (steps[0] + steps[2]) / 2.0).abs() > JITTER * mean + 1.01 * grain {
                uneven.push((c.line, steps.map(f64::abs)));
            }
        }
    }
    match uneven.get(uneven.len() / 2).filter(|_| steady >= ENOUGH && uneven.len() as f64 > MOST_UNEVEN * steady as f64) {
        Some(&(line, [a, b, c])) => Err(Error::new(format!(
            "has an uneven frame rate: with one direction held, the body moves {a:.2}, {b:.2} and {c:.2} px in three rows here, \
             and as unevenly in {}% of such rows. {REMEDY}",
            100 * uneven.len() / steady
        ))
        .at(line, 1)),
        None => Ok(()),
    }
}
