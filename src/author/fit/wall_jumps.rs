//! Fitting how a wall jump throws a body sideways.

use super::ticks::{Impulse, Tick, Ticks};
use crate::sim::{Gait, Input, Profile};

/// A wall jump is followed for this many seconds, and may lock the steering for as long.
const LONGEST: f64 = 0.6;

/// So many of a trace's wall jumps are fitted to.
const MOST_JUMPS: usize = 20;

/// The pushes that are tried, in twentieths of the first guess.
const TWENTIETHS: std::ops::RangeInclusive<u32> = 6..=40;

/// Sets the push and how long it lasts. `profile` has its steering, and a guess at the push. A game's push may fade, and
/// what counts is where it takes the body.
pub(super) fn fit(profile: &mut Profile, ticks: &Ticks) {
    let (gait, longest) = (Gait::new(profile, ticks.dt), (LONGEST / ticks.dt) as u16);
    let flight = |first: usize| {
        let Some(Impulse::BesideWall(side)) = ticks.all[first].jump else { return None };
        let is_free = |&(count, tick): &(usize, &Tick)| {
            let acts = tick.jump.is_some() || tick.fresh.has(Input::DASH);
            !(tick.stands || tick.climbs) && (count < 2 || !(acts || tick.wall.is_some()))
        };
        let free = ticks.from(first).enumerate().take_while(is_free).take(usize::from(longest));
        Some((side, Vec::from_iter(free.map(|(_, tick)| tick))))
    };
    let flights = Vec::from_iter((0..ticks.all.len()).filter_map(flight).take(MOST_JUMPS));
    let misfit = |&(push, locked): &(f64, u16)| {
        let mut sum = 0.0;
        for (side, flight) in &flights {
            let (mut speed, mut miss) = (-side.sign() * push, 0.0);
            for (count, tick) in (0..).zip(flight) {
                speed = if count < locked { speed } else { gait.next_air_speed(speed, tick.input.side()) };
                miss += speed * ticks.dt - tick.moved.x;
                sum += miss.abs();
            }
        }
        sum
    };
    let pushes = TWENTIETHS.map(|share| profile.wall_jump_push * f64::from(share) / 20.0);
    let all = pushes.flat_map(|push| (1..=longest).map(move |locked| (push, locked)));
    if let Some((_, best)) = all.map(|keys| (misfit(&keys), keys)).min_by(|a, b| a.0.total_cmp(&b.0)) {
        (profile.wall_jump_push, profile.wall_jump_ticks) = best;
    }
}
