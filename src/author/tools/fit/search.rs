//! Finding the numbers, and the fewest keys, that fit best.

use rayon::prelude::*;

use crate::sim::{Parameter, ParameterId, Profile};

/// A further key is taken on if it leaves this share of the misfit, or less.
const WORTHWHILE: f64 = 0.96;

/// How many times features are taken on and then each tried against the others, at most.
const ROUNDS: usize = 3;

/// How many times the misfit may be worked out in one descent, for each key.
const TRIES_A_KEY: usize = 60;

/// The first steps of a descent and of its restart, as shares of each number.
const STEPS: [f64; 2] = [0.25, 0.05];

/// Something that some controllers do.
pub(super) struct Feature {
    /// The keys that it frees.
    pub keys: &'static [ParameterId],
    /// Places to start from, each as the keys to set.
    pub starts: Vec<Vec<(ParameterId, f64)>>,
}

/// A search for one part of a profile.
pub(super) struct ParameterSearch<'a> {
    /// Returns the misfit in px. It may change the profile, to bring it within bounds.
    pub misfit: &'a (dyn Fn(&mut Profile) -> f64 + Sync),
    /// The keys that are always free.
    pub keys: Vec<ParameterId>,
    /// A gain of less than this is none, in px.
    pub noise: f64,
}

#[derive(Clone)]
struct Candidate {
    misfit: f64,
    profile: Profile,
    /// Indices of the features that it has.
    features: Vec<usize>,
}

impl ParameterSearch<'_> {
    /// Fits `profile`, from each of `starts`, with whichever `features` are worth having. Returns the misfit.
    pub fn run(
        &self,
        profile: &mut Profile,
        starts: &[Vec<(ParameterId, f64)>],
        features: &[Feature],
    ) -> f64 {
        let plain = profile.clone();
        let attempt = |from: &Profile, start: &[(ParameterId, f64)], chosen: Vec<usize>| {
            let mut profile = from.clone();
            for &(key, value) in start {
                (key.parameter().set)(&mut profile, value);
            }
            let keys = self.keys.iter().chain(chosen.iter().flat_map(|&index| features[index].keys));
            let keys: Vec<&Parameter> = keys.map(|key| key.parameter()).collect();
            Candidate { misfit: self.descend(&mut profile, &keys), profile, features: chosen }
        };
        let least =
            |candidates: Vec<Candidate>| candidates.into_iter().min_by(|a, b| a.misfit.total_cmp(&b.misfit));
        let is_better = |new: &Candidate, old: &Candidate| new.misfit < WORTHWHILE * old.misfit - self.noise;

        // A start has the features whose keys it sets.
        let begin = |start: &Vec<(ParameterId, f64)>| {
            let is_set = |&index: &usize| start.iter().any(|(key, _)| features[index].keys.contains(key));
            attempt(&plain, start, (0..features.len()).filter(is_set).collect())
        };
        // The best that one more feature gives.
        let grow = |from: &Candidate| {
            let unused = (0..features.len()).filter(|index| !from.features.contains(index));
            let each_start =
                unused.flat_map(|index| features[index].starts.iter().map(move |start| (index, start)));
            least(
                Vec::from_iter(each_start)
                    .into_par_iter()
                    .map(|(index, start)| {
                        attempt(&from.profile, start, [&from.features[..], &[index]].concat())
                    })
                    .collect(),
            )
        };
        let without = |from: &Candidate, index: usize| {
            let keys = features[index]
                .starts
                .iter()
                .flatten()
                .map(|&(key, _)| key)
                .filter(|key| !self.keys.contains(key));
            let undone: Vec<(ParameterId, f64)> =
                keys.map(|key| (key, (key.parameter().get)(&plain))).collect();
            attempt(
                &from.profile,
                &undone,
                from.features.iter().copied().filter(|&other| other != index).collect(),
            )
        };
        let (plains, others): (Vec<Candidate>, Vec<Candidate>) =
            starts.iter().map(begin).partition(|begun| begun.features.is_empty());
        let grow_fully = |mut best: Candidate| {
            while let Some(grown) = grow(&best).filter(|grown| is_better(grown, &best)) {
                best = grown;
            }
            best
        };
        let Some(mut best) = least(plains).map(grow_fully) else { return f64::MAX };
        best = least(others).map(grow_fully).filter(|other| is_better(other, &best)).unwrap_or(best);
        for _ in 0..ROUNDS {
            // One that was taken on early may only have stood in for another, or have started badly.
            let settled = best.clone();
            for &index in &settled.features {
                let fewer = without(&best, index);
                if !is_better(&best, &fewer) {
                    best = fewer;
                } else if let Some(swapped) = grow(&fewer).filter(|swapped| is_better(swapped, &best)) {
                    best = swapped;
                }
            }
            if !is_better(&best, &settled) {
                break;
            }
            best = grow_fully(best);
        }
        best = attempt(&best.profile, &[], best.features.clone());
        *profile = best.profile;
        best.misfit
    }

    /// Moves `keys` downhill, and returns the misfit there.
    fn descend(&self, profile: &mut Profile, keys: &[&Parameter]) -> f64 {
        let mut point: Vec<f64> = keys.iter().map(|key| (key.get)(profile)).collect();
        let mut misfit = |point: &[f64]| {
            for (key, value) in keys.iter().zip(point) {
                (key.set)(profile, value.clamp(key.limits.0, key.limits.1));
            }
            (self.misfit)(profile)
        };
        for share in STEPS {
            let steps: Vec<f64> = point
                .iter()
                .zip(keys)
                .map(|(value, key)| share * value.abs().max(key.usual_max / 200.0))
                .collect();
            point = simplex(&point, &steps, TRIES_A_KEY * keys.len(), self.noise / 20.0, &mut misfit);
        }
        misfit(&point)
    }
}

/// The Nelder-Mead method. It needs no slopes, which thresholds and whole ticks do not have.
fn simplex(
    start: &[f64],
    steps: &[f64],
    tries: usize,
    tolerance: f64,
    cost: &mut impl FnMut(&[f64]) -> f64,
) -> Vec<f64> {
    let mut corners: Vec<(f64, Vec<f64>)> = vec![(cost(start), start.to_vec())];
    for (axis, step) in steps.iter().enumerate() {
        let mut point = start.to_vec();
        point[axis] += step;
        corners.push((cost(&point), point));
    }
    let between = |from: &[f64], to: &[f64], share: f64| {
        Vec::from_iter(from.iter().zip(to).map(|(a, b)| a + (b - a) * share))
    };
    let last = steps.len();
    for _ in 0..tries / 2 {
        corners.sort_by(|a, b| a.0.total_cmp(&b.0));
        if corners[last].0 - corners[0].0 <= tolerance {
            break;
        }
        let centre: Vec<f64> = (0..last)
            .map(|axis| corners[..last].iter().map(|corner| corner.1[axis]).sum::<f64>() / last as f64)
            .collect();
        let mut along = |share: f64| {
            let point = between(&centre, &corners[last].1, share);
            (cost(&point), point)
        };
        let reflected = along(-1.0);
        let next = if reflected.0 < corners[0].0 {
            Some(along(-2.0)).filter(|further| further.0 < reflected.0).or(Some(reflected))
        } else if reflected.0 < corners[last - 1].0 {
            Some(reflected)
        } else {
            Some(along(if reflected.0 < corners[last].0 { -0.5 } else { 0.5 }))
                .filter(|nearer| nearer.0 < corners[last].0.min(reflected.0))
        };
        match next {
            Some(next) => corners[last] = next,
            None => {
                for index in 1..=last {
                    let point = between(&corners[0].1, &corners[index].1, 0.5);
                    corners[index] = (cost(&point), point);
                }
            }
        }
    }
    corners.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map_or(start.to_vec(), |(_, point)| point)
}

/// What a miss of `px` counts for. Beyond `gross` it counts no more, since the body met something.
#[inline]
pub(super) fn loss(px: f64, gross: f64) -> f64 {
    gross * px.abs() / (gross + px.abs())
}
