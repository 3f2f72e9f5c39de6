//! How something in a map moves, in seconds, and the same as a shape's motion.

use crate::sim::{MAX_PERIOD, Motion, Starts, Vec2};

/// The most keys that a motion is given.
const MAX_KEYS: usize = 512;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Travel {
    /// Each a time and an offset, in order from 0. The last one's time is the period.
    pub keys: Vec<(f64, Vec2)>,
    /// How far into it the level starts.
    pub phase: f64,
    /// What the file leaves open, and what is taken for it.
    pub assumption: Option<String>,
}

impl Travel {
    /// At a steady `speed` through `points`, resting at each end: there and back, or round if it `is_loop`.
    pub(super) fn along(points: &[Vec2], is_loop: bool, speed: f64, rest: f64) -> Self {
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
        Self { keys, phase: 0.0, assumption: None }
    }

    /// None if it takes less than two ticks, or longer than a motion may.
    pub(super) fn motion(&self, tick_rate: u32) -> Option<Motion> {
        let tick = |seconds: f64| (seconds * f64::from(tick_rate)).round();
        let period = tick(self.keys.last()?.0);
        if !(2.0..=f64::from(MAX_PERIOD)).contains(&period) {
            return None;
        }
        let mut tolerance = 1.0 / 16.0;
        let mut kept = thinned(&self.keys, tolerance);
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
        Some(Motion { keys, phase: tick(self.phase).rem_euclid(period) as i32, starts: Starts::Always })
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
