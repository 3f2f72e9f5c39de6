//! How something in a map moves, in seconds, and the same as a shape's motion.

use super::times::Time;
use crate::sim::{MAX_PERIOD, Motion, Starts, Vec2};

/// The most keys that a motion is given.
const MAX_KEYS: usize = 512;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Travel {
    pub(super) timing: Timing,
    /// What the file leaves open, and what is taken for it.
    pub assumption: Option<String>,
    /// A remark on each time or speed that cannot be read.
    pub unread: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Timing {
    /// Each key is a time and an offset, in order from 0, and the last one's time is the period. The level starts `phase` into it.
    Keyed { keys: Vec<(f64, Vec2)>, phase: f64 },
    /// Its times may be in ticks, so it has no keys until the tick rate is known.
    Round(Round),
}

/// A steady run through `points`, resting at each end: there and back, or round if it `is_loop`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Round {
    pub points: Vec<Vec2>,
    pub is_loop: bool,
    /// Of one way, in px.
    pub length: f64,
    /// How many px along the way the level starts.
    pub along: f64,
    /// How long one way takes.
    pub trip: Time,
    pub rest: Time,
}

impl Round {
    /// Its keys, and its phase.
    fn keyed(&self, tick_rate: u32) -> (Vec<(f64, Vec2)>, f64) {
        let (points, is_loop) = (&self.points, self.is_loop);
        let (speed, rest) = (self.length / self.trip.seconds(tick_rate), self.rest.seconds(tick_rate));
        let back = points.iter().rev().skip(if is_loop { points.len() - 1 } else { 1 });
        let mut keys = vec![(0.0, points[0])];
        let (mut time, mut here) = (0.0, points[0]);
        for (index, &point) in points.iter().chain(back).enumerate().skip(1) {
            time += here.distance(point) / speed;
            here = point;
            keys.push((time, point));
            if rest > 0.0 && !is_loop && index % (points.len() - 1) == 0 {
                time += rest;
                keys.push((time, point));
            }
        }
        (keys, self.along / speed)
    }
}

impl Travel {
    pub(super) fn keyed(keys: Vec<(f64, Vec2)>, phase: f64, assumption: Option<String>) -> Self {
        Self { timing: Timing::Keyed { keys, phase }, assumption, unread: Vec::new() }
    }

    /// None if it takes less than two ticks, or longer than a motion may.
    pub(super) fn motion(&self, tick_rate: u32) -> Option<Motion> {
        let tick = |seconds: f64| (seconds * f64::from(tick_rate)).round();
        let (all, phase) = match &self.timing {
            Timing::Keyed { keys, phase } => (keys.clone(), *phase),
            Timing::Round(round) => round.keyed(tick_rate),
        };
        let period = tick(all.last()?.0);
        if !(2.0..=f64::from(MAX_PERIOD)).contains(&period) {
            return None;
        }
        let mut tolerance = 1.0 / 16.0;
        let mut kept = thinned(&all, tolerance);
        while kept.len() > MAX_KEYS && tolerance < 1e9 {
            tolerance *= 2.0;
            kept = thinned(&kept, tolerance);
        }
        let mut keys: Vec<(u32, Vec2)> = Vec::new();
        for (time, offset) in kept {
            let key = (tick(time) as u32, offset.quantised() + Vec2::ZERO);
            match keys.last() {
                Some(last) if last.0 >= key.0 && key.0 == 0 => {}
                Some(last) if last.0 >= key.0 => _ = keys.splice(keys.len() - 1.., [key]),
                _ => keys.push(key),
            }
        }
        Some(Motion { keys, phase: tick(phase).rem_euclid(period) as i32, starts: Starts::Always })
    }
}

impl Motion {
    /// The same with another start. A lift that waits for a rider has no phase, so its keys begin where that had it.
    pub(super) fn starting(self, starts: Starts) -> Self {
        if starts != Starts::Ridden {
            return Self { starts, ..self };
        }
        // Keys cannot hold a jump back in the middle of a run, so a motion that has one begins at its beginning.
        let (period, here) = (self.period(), self.offset(0).quantised() + Vec2::ZERO);
        if self.phase == 0 || self.wraps() {
            return Self { phase: 0, starts, ..self };
        }
        let later = |key: usize| (self.clock_of(key) as u32, self.keys[key].1);
        let mut keys = Vec::from_iter((0..self.keys.len()).map(later).chain([(0, here), (period, here)]));
        keys.sort_by_key(|key| key.0);
        keys.dedup_by_key(|key| key.0);
        Self { keys, phase: 0, starts }
    }
}

/// `keys` without those that a straight line between their neighbours passes within `tolerance` px of, on time.
fn thinned(keys: &[(f64, Vec2)], tolerance: f64) -> Vec<(f64, Vec2)> {
    /// How many keys in a row may be left out, which bounds the work.
    const LONGEST_RUN: usize = 600;
    let (mut kept, mut first) = (vec![keys[0]], 0);
    for next in 2..keys.len() {
        let ((start, from), (end, to)) = (keys[first], keys[next]);
        let is_off = |&(time, offset): &(f64, Vec2)| {
            let share = (time - start) / (end - start);
            (from + (to - from) * share).distance(offset) > tolerance
        };
        if next - first > LONGEST_RUN || keys[first + 1..next].iter().any(is_off) {
            first = next - 1;
            kept.push(keys[first]);
        }
    }
    kept.extend(keys.last().filter(|_| keys.len() > 1));
    kept
}
