//! Measuring a dash.

use std::ops::Range;

use super::ticks::{Tick, Ticks};
use crate::author::trace::{median, quantile};
use crate::sim::{Input, Profile};

/// A dash starts within this many ticks of its press.
const SPAN: usize = 5;

/// A dash is at least this many times as fast as a run.
const DASH: f64 = 1.4;

/// With no second dash to go by, the wait after one is taken to be this long, in seconds.
const COOLDOWN: f64 = 0.5;

pub(super) fn measure(profile: &mut Profile, ticks: &Ticks) {
    let least = DASH * profile.run_speed * ticks.dt;
    // The ticks of each dash, which may start after a few that are frozen.
    let dash = |index: usize| {
        let wait = ticks.from(index).take(SPAN).position(|tick| tick.moved.x.abs() > least)?;
        let length = ticks.from(index + wait).take_while(|tick| tick.moved.x.abs() > least).count();
        let is_new = ticks.all[index - 1].moved.x.abs() <= least;
        (length > 2 && is_new).then_some(index + wait..index + wait + length)
    };
    let dashes: Vec<_> = (1..ticks.all.len())
        .filter(|&index| ticks.all[index].fresh.has(Input::DASH) && ticks.all[index].input.vertical() == 0.0)
        .filter_map(dash)
        .collect();
    let speeds = dashes
        .iter()
        .flat_map(|dash| ticks.all[dash.clone()].windows(3))
        .map(|span| span.iter().map(|tick| tick.moved.x.abs()).sum::<f64>() / 3.0);
    let Some(speed) = median(speeds) else { return };
    profile.dash_speed = speed / ticks.dt;
    // What is left of the speed afterwards counts as more ticks of it.
    let lengths = dashes
        .iter()
        .map(|dash| ticks.all[dash.clone()].iter().map(|tick| tick.moved.x.abs()).sum::<f64>() / speed);
    profile.dash_ticks = quantile(lengths, 0.7).unwrap_or(1.0).round().clamp(1.0, 240.0) as u16;
    let waits = dashes.windows(2).map(|pair| pair[1].start.saturating_sub(pair[0].end));
    profile.dash_cooldown_ticks = waits.fold((COOLDOWN / ticks.dt) as usize, usize::min) as u16;
    let mut in_flight: u8 = 0;
    profile.air_dashes = 0;
    for (index, tick) in ticks.all.iter().enumerate() {
        let starts = dashes.binary_search_by_key(&index, |dash| dash.start).is_ok();
        in_flight = if tick.stood || tick.is_first || tick.wall.is_some() {
            0
        } else {
            (in_flight + u8::from(starts)).min(100)
        };
        profile.air_dashes = profile.air_dashes.max(in_flight);
    }
    let is_level = |dash: &Range<usize>| {
        let aloft = ticks.all[dash.clone()].windows(3).filter(|span| span.iter().all(|tick| !tick.stands));
        aloft.filter(|span| span.iter().all(|tick| tick.moved.y.abs() < ticks.hover / 20.0)).count() * 3
            > dash.len()
    };
    profile.falls_in_dash = !dashes.iter().any(is_level);
    measure_aim(profile, ticks);
}

/// Whether Up turns a dash upward, and what is left of it afterwards.
fn measure_aim(profile: &mut Profile, ticks: &Ticks) {
    let (stride, length) = (profile.dash_speed * ticks.dt, usize::from(profile.dash_ticks));
    let lift = |index: usize| {
        let rises = |tick: &Tick| tick.moved.y < -stride / 2.0 && !tick.input.has(Input::JUMP);
        let start = index + ticks.from(index).take(SPAN).position(rises)?;
        let is_sudden = ticks.all[start - 1].moved.y > ticks.all[start].moved.y / 2.0;
        let lasts = ticks.from(start).take_while(|tick| rises(tick)).count() >= length.div_ceil(2);
        let after = ticks.from(start).nth(length).filter(|_| is_sudden && lasts)?;
        Some((-after.moved.y / ticks.dt).max(0.0))
    };
    let is_aimed =
        |&index: &usize| ticks.all[index].fresh.has(Input::DASH) && ticks.all[index].input.has(Input::UP);
    if let Some(lift) = quantile((1..ticks.all.len()).filter(is_aimed).filter_map(lift), 0.7) {
        (profile.aimed_dash, profile.dash_lift) = (true, lift);
    }
}
