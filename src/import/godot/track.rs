//! One number of a node, as an animation changes it.

use super::entry::Entry;
use super::value::Value;
use crate::formats::Error;

/// How often a Bézier curve is halved to find a time on it.
const HALVINGS: usize = 24;

#[derive(Clone, Debug)]
pub(super) struct Track {
    /// In order of time. There is at least one.
    keys: Vec<Key>,
    blend: Blend,
    /// Of its animation, in that one's own seconds.
    length: f64,
    /// Whether the last key leads on to the first, or if it `bounces`, back to itself.
    wraps: bool,
    /// Whether it plays backward after playing forward.
    bounces: bool,
    /// Multiplies time.
    speed: f64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Key {
    time: f64,
    value: f64,
    /// Godot's easing exponent, on the way to the next.
    easing: f64,
    /// Of a Bézier curve, as a time and a value from its own: before it, and after it.
    handles: [(f64, f64); 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Blend {
    /// The value of the latest key at or before the time.
    Held,
    /// The value of the key that was passed last, whichever way it plays. Only Godot 4 has this.
    Passed,
    Linear,
    /// Godot 3's cubic, which takes the keys as evenly spaced.
    Cubic,
    /// Godot 4's, which goes by their times.
    CubicInTime,
    Bezier,
}

impl Track {
    /// A steady change from `from` to `to` in `seconds`, which then starts again or `bounces` back.
    pub fn steady(from: f64, to: f64, seconds: f64, bounces: bool) -> Self {
        let key = |time, value| Key { time, value, easing: 1.0, ..Key::default() };
        Self {
            keys: vec![key(0.0, from), key(seconds, to)],
            blend: Blend::Linear,
            length: seconds,
            wraps: false,
            bounces,
            speed: 1.0,
        }
    }

    /// The track whose properties start with `prefix`, or its `part` if its values are vectors. None if it has no
    /// such keys.
    pub fn read(animation: &Entry, prefix: &str, part: usize, speed: f64) -> Result<Option<Self>, Error> {
        let Some(property) = animation.get(&format!("{prefix}keys")) else { return Ok(None) };
        let numbers = |key| property.value.entry(key).and_then(Value::numbers).unwrap_or_default();
        let (times, length) = (numbers("times"), animation.number("length", 1.0)?);
        let (mut keys, blend): (Vec<Key>, _) = if animation.text(&format!("{prefix}type")) == Some("bezier") {
            let key = |(&time, own): (&f64, &[f64])| Key {
                time,
                value: own[0],
                easing: 1.0,
                handles: [(own[1], own[2]), (own[3], own[4])],
            };
            (times.iter().zip(numbers("points").chunks_exact(5)).map(key).collect(), Blend::Bezier)
        } else {
            let values = property.value.entry("values").and_then(Value::list).unwrap_or_default();
            let easings = numbers("transitions").iter().copied().chain(std::iter::repeat(1.0));
            let key = |((&time, value), easing): ((&f64, &Value), f64)| {
                let value = value.number().or(value.numbers().and_then(|parts| parts.get(part).copied()))?;
                Some(Key { time, value, easing, ..Key::default() })
            };
            let is_discrete = property.value.entry("update").and_then(Value::number) == Some(1.0);
            let blend = match animation.number(&format!("{prefix}interp"), 1.0)? as u8 {
                _ if is_discrete && animation.is_godot_4() => Blend::Passed,
                _ if is_discrete => Blend::Held,
                0 => Blend::Held,
                2 | 4 if animation.is_godot_4() => Blend::CubicInTime,
                2 | 4 => Blend::Cubic,
                _ => Blend::Linear,
            };
            (times.iter().zip(values).zip(easings).filter_map(key).collect(), blend)
        };
        if keys.len() != times.len() || !keys.is_sorted_by(|a, b| a.time <= b.time) {
            return Err(property.error("must have a number or a vector for each of its times, in order"));
        }
        keys.retain(|key| key.time <= length + 1e-5);
        let bounces = animation.number("loop_mode", 0.0)? == 2.0;
        let wraps = blend == Blend::Passed
            || animation.flag(&format!("{prefix}loop_wrap"), true)? && blend != Blend::Bezier;
        Ok((!keys.is_empty() && length > 0.0).then_some(Self { keys, blend, length, wraps, bounces, speed }))
    }

    pub fn is_constant(&self) -> bool {
        self.keys
            .iter()
            .all(|key| key.value == self.keys[0].value && key.handles.iter().all(|own| own.1 == 0.0))
    }

    /// In seconds; none if it never changes.
    pub fn period(&self) -> Option<f64> {
        let changes = self.speed != 0.0 && !self.is_constant();
        changes.then(|| self.length * if self.bounces { 2.0 } else { 1.0 } / self.speed.abs())
    }

    /// Keys before the first and after the last are those of the rounds before and after, or else the ends.
    fn key(&self, index: isize) -> Key {
        let count = self.keys.len() as isize;
        if !self.wraps {
            return self.keys[index.clamp(0, count - 1) as usize];
        }
        let (round, place) = (index.div_euclid(count), index.rem_euclid(count));
        let start = round as f64 * self.length;
        if self.bounces && round % 2 != 0 {
            let own = self.keys[(count - 1 - place) as usize];
            return Key { time: start + self.length - own.time, ..own };
        }
        let own = self.keys[place as usize];
        Key { time: start + own.time, ..own }
    }

    pub fn at(&self, seconds: f64) -> f64 {
        let played = (seconds * self.speed).rem_euclid(self.length * if self.bounces { 2.0 } else { 1.0 });
        let time = played.min(2.0 * self.length - played);
        let next = self.keys.partition_point(|key| key.time <= time) as isize;
        let (from, to) = (self.key(next - 1), self.key(next));
        let is_backward = (played > self.length) != (self.speed < 0.0);
        if self.blend == Blend::Passed && is_backward && from.time < time {
            return to.value;
        }
        if to.time <= from.time || matches!(self.blend, Blend::Held | Blend::Passed) {
            return from.value;
        }
        let share = eased((time - from.time) / (to.time - from.time), from.easing);
        match self.blend {
            Blend::CubicInTime => cubic_in_time([self.key(next - 2), from, to, self.key(next + 1)], share),
            Blend::Cubic => {
                let (before, after) = (self.key(next - 2).value, self.key(next + 1).value);
                bezier(
                    [
                        from.value,
                        from.value + (to.value - before) / 6.0,
                        to.value - (after - from.value) / 6.0,
                        to.value,
                    ],
                    share,
                )
            }
            Blend::Bezier => {
                let (out, back) = (from.handles[1], to.handles[0]);
                let (mut low, mut high) = (0.0, 1.0);
                for _ in 0..HALVINGS {
                    let middle = f64::midpoint(low, high);
                    let is_early =
                        bezier([from.time, from.time + out.0, to.time + back.0, to.time], middle) < time;
                    *(if is_early { &mut low } else { &mut high }) = middle;
                }
                bezier([from.value, from.value + out.1, to.value + back.1, to.value], low)
            }
            _ => from.value + (to.value - from.value) * share,
        }
    }
}

/// Barry and Goldman's spline through four keys, at a `share` of the time between the middle two.
fn cubic_in_time(keys: [Key; 4], share: f64) -> f64 {
    let time = keys[1].time + (keys[2].time - keys[1].time) * share;
    // Where two keys are at one time, the outer one counts.
    let blend = |(first, from): (usize, f64), (last, to): (usize, f64)| {
        let span = keys[last].time - keys[first].time;
        let outer = if first == 0 { from } else { to };
        if span > 0.0 { from + (to - from) * (time - keys[first].time) / span } else { outer }
    };
    let [a, b, c] = [0, 1, 2].map(|at| blend((at, keys[at].value), (at + 1, keys[at + 1].value)));
    blend((1, blend((0, a), (2, b))), (2, blend((1, b), (3, c))))
}

/// An exponent above 1 starts slowly, one below 1 ends slowly, and a negative one does so at both ends.
fn eased(share: f64, exponent: f64) -> f64 {
    match exponent {
        0.0 => 0.0,
        1.0.. => share.powf(exponent),
        0.0.. => 1.0 - (1.0 - share).powf(1.0 / exponent),
        _ if share < 0.5 => (2.0 * share).powf(-exponent) / 2.0,
        _ => 1.0 - (2.0 - 2.0 * share).powf(-exponent) / 2.0,
    }
}

/// The cubic curve with these four control values.
pub(super) fn bezier([a, b, c, d]: [f64; 4], share: f64) -> f64 {
    let rest = 1.0 - share;
    rest.powi(3) * a + 3.0 * rest * share * (rest * b + share * c) + share.powi(3) * d
}
