//! Arithmetic for things that repeat.

/// The longest period or wait: ten minutes at 60 ticks a second.
pub(crate) const MAX_PERIOD: u32 = 36_000;

/// How far into a period of `period` ticks `clock + phase` is.
#[inline]
pub(super) fn within_period(clock: u64, phase: i32, period: u32) -> u32 {
    let clock = if clock < 1 << 62 { clock } else { clock % u64::from(period) };
    (clock as i64 + i64::from(phase)).rem_euclid(i64::from(period)) as u32
}

/// The ticks after which two things that repeat are both as they were, or `u64::MAX` if that is more.
pub(crate) fn common_period(a: u64, b: u64) -> u64 {
    let (mut divisor, mut rest) = (a, b);
    while rest > 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (a / divisor).saturating_mul(b)
}
