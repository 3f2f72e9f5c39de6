//! The least of many sums.
//!
//! A cost is a whole number in an `f64` here, since every processor can take the lesser of several of those at once.

/// Lowers each of `costs` to `first` plus the same one of `onward`.
#[inline]
pub(super) fn relax(costs: &mut [f64], first: f64, onward: &[f64]) {
    if first < f64::INFINITY {
        for (cost, onward) in costs.iter_mut().zip(onward) {
            *cost = lesser(*cost, first + onward);
        }
    }
}

/// The least sum of one of `first` and the same one of `onward`.
#[inline]
pub(super) fn least_sum(first: &[f64], onward: &[f64]) -> f64 {
    /// So many minimums are kept side by side, for the processor to work on at once.
    const LANES: usize = 4;
    let count = first.len().min(onward.len());
    let (first, first_rest) = first[..count].as_chunks::<LANES>();
    let (onward, onward_rest) = onward[..count].as_chunks::<LANES>();
    let mut lanes = [f64::INFINITY; LANES];
    for (first, onward) in first.iter().zip(onward) {
        for lane in 0..LANES {
            lanes[lane] = lesser(lanes[lane], first[lane] + onward[lane]);
        }
    }
    let rest = first_rest.iter().zip(onward_rest).map(|(first, onward)| first + onward);
    lanes.into_iter().chain(rest).fold(f64::INFINITY, lesser)
}

/// One instruction, where `f64::min` takes several to look out for what is not a number.
#[inline]
pub(super) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}
