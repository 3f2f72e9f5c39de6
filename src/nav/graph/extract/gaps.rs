//! What some stretches of a line leave free.

/// A stretch shorter than this does not count, in px.
pub(super) const SLIVER: f64 = 1.0 / 32.0;

/// What is left of `whole` when the stretches `taken` are taken out, slivers aside.
pub(crate) fn gaps(whole: (f64, f64), taken: &mut [(f64, f64)]) -> Vec<(f64, f64)> {
    taken.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut gaps, mut from) = (Vec::new(), whole.0);
    for &(left, right) in taken.iter().chain(&[(whole.1, whole.1)]) {
        if left.min(whole.1) - from > SLIVER {
            gaps.push((from, left.min(whole.1)));
        }
        from = from.max(right);
    }
    gaps
}
