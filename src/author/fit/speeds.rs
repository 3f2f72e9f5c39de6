//! The speeds at which a body runs for long. There may be several: by the direction, or by a run button.

use super::ticks::{Tick, Ticks};
use crate::author::trace::{Takes, median, quantile};
use crate::formats::Row;
use crate::sim::{Input, Side};

/// A speed is steady if it is the same over two spans of this many ticks, to within this share.
const SPAN: usize = 6;
const SAME: f64 = 0.02;

/// A speed counts once it has been steady in this many ticks.
const ENOUGH: usize = 8;

/// One speed is clearly another if it is this many times as fast.
const CLEARLY: f64 = 1.15;

/// A dash is over within this many seconds, so a body that is still fast then has a run button.
const LONGEST_DASH: f64 = 0.6;

/// Whether the body runs faster for as long as Dash is held.
pub(in crate::author) fn has_run_button(takes: &Takes, tick_rate: u32) -> bool {
    let held = (LONGEST_DASH * f64::from(tick_rate)) as usize;
    let top_speed = |with_dash: bool| {
        let speed = |rows: &[Row]| {
            let side = rows[0].input.side()?;
            let is_held =
                |row: &Row| row.input.side() == Some(side) && row.input.has(Input::DASH) == with_dash;
            rows.iter().all(is_held).then(|| (rows[held + SPAN].feet.x - rows[held].feet.x) * side.sign())
        };
        let windows = takes.0.iter().flat_map(|take| take.windows(held + SPAN + 1));
        quantile(windows.filter_map(speed).filter(|&speed| speed > 0.0), 0.5)
    };
    top_speed(true).is_some_and(|with| top_speed(false).is_none_or(|without| with > CLEARLY * without))
}

/// Each steady speed toward `side` on level ground, in px/s.
fn steady(ticks: &Ticks, side: Side) -> impl Iterator<Item = f64> {
    let runs = move |tick: &Tick| {
        tick.stood && tick.stands && !tick.is_first && tick.wall.is_none() && tick.input.side() == Some(side)
    };
    ticks.all.windows(2 * SPAN).filter_map(move |span| {
        let (first, middle, last) =
            (span[0].feet - span[0].moved, span[SPAN - 1].feet, span[2 * SPAN - 1].feet);
        let [early, late] = [middle.x - first.x, last.x - middle.x].map(|by| by * side.sign());
        let is_level = (last.y - first.y).abs() < ticks.hover;
        let is_steady =
            span.iter().all(runs) && is_level && late > 0.0 && (late - early).abs() <= SAME * late;
        is_steady.then(|| late / SPAN as f64 / ticks.dt)
    })
}

/// How many times the slower direction's top speed the body has leftward and rightward. A position that is rounded down
/// after each move makes them differ.
pub(super) fn gains(ticks: &Ticks) -> [f64; 2] {
    let top = |side| {
        let speeds = Vec::from_iter(steady(ticks, side));
        let is_enough = speeds.len() >= ENOUGH;
        median(speeds).filter(|_| is_enough)
    };
    match Side::BOTH.map(top) {
        // With whole pixels, a span may be one longer than the next.
        [Some(left), Some(right)]
            if (left - right).abs() * ticks.dt > 0.3 && left.max(right) < 2.1 * left.min(right) =>
        {
            [left, right].map(|speed| speed / left.min(right))
        }
        _ => [1.0; 2],
    }
}

/// A speed clearly below `top_speed` that the body keeps up with the same buttons, in px/s.
pub(super) fn slower_speed(ticks: &Ticks, top_speed: f64) -> Option<f64> {
    let speeds = Side::BOTH.into_iter().flat_map(|side| steady(ticks, side));
    let slower =
        Vec::from_iter(speeds.filter(|speed| (top_speed / 3.0..top_speed / CLEARLY).contains(speed)));
    let middle = median(slower.iter().copied())?;
    let alike = slower.iter().filter(|&&speed| (speed - middle).abs() <= SAME * middle).count();
    (alike >= 2 * ENOUGH && 2 * alike > slower.len()).then_some(middle)
}
