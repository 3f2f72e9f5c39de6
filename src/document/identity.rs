//! Telling which shapes of a file or a map are the ones that the open level already has.

use rustc_hash::FxHashMap;

use crate::sim::Shape;

/// Beyond this many pairs of changed shapes, none is taken for another.
const MAX_PAIRS: usize = 1_000_000;

/// For each of `new`, the one of `old` that it is: the same shape, or else a changed one that has its
/// name, or that most nearly covers the same place. None of `old` is given twice.
pub(super) fn counterparts<'a>(old: &[&'a Shape], new: &[Shape]) -> Vec<Option<&'a Shape>> {
    let mut unclaimed: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    for (index, shape) in old.iter().enumerate().rev() {
        unclaimed.entry(shape.fingerprint()).or_default().push(index);
    }
    let mut found: Vec<Option<usize>> =
        new.iter().map(|shape| unclaimed.get_mut(&shape.fingerprint())?.pop()).collect();

    let gone: Vec<usize> = unclaimed.into_values().flatten().collect();
    let changed: Vec<usize> = (0..new.len()).filter(|&index| found[index].is_none()).collect();
    if gone.len().saturating_mul(changed.len()) <= MAX_PAIRS {
        let mut pairs = Vec::new();
        for &to in &changed {
            pairs.extend(gone.iter().filter_map(|&from| Some((unlikeness(old[from], &new[to])?, from, to))));
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2))));
        let mut is_taken = vec![false; old.len()];
        for (_, from, to) in pairs {
            if found[to].is_none() && !is_taken[from] {
                found[to] = Some(from);
                is_taken[from] = true;
            }
        }
    }
    found.into_iter().map(|index| index.map(|index| old[index])).collect()
}

/// How far their corners are apart, in px; none if they cannot be the same shape.
fn unlikeness(old: &Shape, new: &Shape) -> Option<f64> {
    let (before, after) = (old.bounds(), new.bounds());
    if !old.properties.name.is_empty() && old.properties.name == new.properties.name {
        return Some(0.0);
    }
    (old.kind == new.kind && before.overlaps(&after))
        .then(|| before.min.distance(after.min) + before.max.distance(after.max))
}
