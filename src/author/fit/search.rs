//! Finding the numbers, and the fewest keys, that fit best.

use super::simplex::simplex;
use crate::sim::{Parameter, ParameterId, Profile};

/// A further key is taken on if it leaves this share of the misfit, or less.
const WORTHWHILE: f64 = 0.96;

/// How many times features are taken on and then each tried against the others, at most.
const ROUNDS: usize = 3;

/// How many times the misfit may be worked out in one descent, for each key.
const TRIES_A_KEY: usize = 60;

/// The first steps of a descent and of its restart, as shares of each number.
const STEPS: [f64; 2] = [0.25, 0.05];

/// What a key is multiplied by in search of another valley.
const FACTORS: [f64; 6] = [1.0 / 64.0, 1.0 / 16.0, 0.25, 4.0, 16.0, 64.0];

/// A place to search from, as the keys to set.
pub(super) type Start = Vec<(ParameterId, f64)>;

/// Something that some controllers do.
pub(super) struct Feature {
    /// The keys that it frees.
    pub keys: &'static [ParameterId],
    pub starts: Vec<Start>,
}

impl Feature {
    /// The feature whose first key is tried at each of `values`.
    pub fn from_values(keys: &'static [ParameterId], values: &[f64]) -> Self {
        Self { keys, starts: values.iter().map(|&value| vec![(keys[0], value)]).collect() }
    }
}

/// A search for one part of a profile.
pub(super) struct ParameterSearch<'a> {
    /// Returns the misfit in px. It may change the profile, to bring it within bounds.
    pub misfit: &'a (dyn Fn(&mut Profile) -> f64 + Sync),
    /// The keys that are always free.
    pub keys: Vec<ParameterId>,
    pub features: &'a [Feature],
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

fn keep_least(least: &mut Option<Candidate>, new: Candidate) {
    if least.as_ref().is_none_or(|least| new.misfit < least.misfit) {
        *least = Some(new);
    }
}

impl ParameterSearch<'_> {
    /// Fits `profile`, from each of `starts`, with whichever features are worth having. Returns the misfit.
    pub async fn run(&self, profile: &mut Profile, starts: &[Start]) -> f64 {
        let (mut plain, mut other) = (None, None);
        for start in starts {
            // A start has the features whose keys it sets.
            let is_set =
                |&index: &usize| start.iter().any(|(key, _)| self.features[index].keys.contains(key));
            let begun = self.descend(profile, start, (0..self.features.len()).filter(is_set).collect()).await;
            keep_least(if begun.features.is_empty() { &mut plain } else { &mut other }, begun);
        }
        let Some(plain) = plain else { return f64::MAX };
        let mut best = self.grow_fully(plain).await;
        if let Some(other) = other {
            best = Some(self.grow_fully(other).await)
                .filter(|other| self.is_better(other, &best))
                .unwrap_or(best);
        }
        for _ in 0..ROUNDS {
            let settled = best.clone();
            best = self.rescale(best).await;
            best = self.review(best, profile).await;
            if !self.is_better(&best, &settled) {
                break;
            }
            best = self.grow_fully(best).await;
        }
        best = self.descend(&best.profile, &[], best.features.clone()).await;
        *profile = best.profile;
        best.misfit
    }

    fn is_better(&self, new: &Candidate, old: &Candidate) -> bool {
        new.misfit < WORTHWHILE * old.misfit - self.noise
    }

    /// The best that one more feature gives.
    async fn grow(&self, from: &Candidate) -> Option<Candidate> {
        let mut least = None;
        for index in (0..self.features.len()).filter(|index| !from.features.contains(index)) {
            for start in &self.features[index].starts {
                let features = [&from.features[..], &[index]].concat();
                keep_least(&mut least, self.descend(&from.profile, start, features).await);
            }
        }
        least
    }

    async fn grow_fully(&self, mut best: Candidate) -> Candidate {
        while let Some(grown) = self.grow(&best).await.filter(|grown| self.is_better(grown, &best)) {
            best = grown;
        }
        best
    }

    /// Tries each key that is always free at other orders of size, since a descent may have run onto a plateau.
    async fn rescale(&self, mut best: Candidate) -> Candidate {
        for (&key, factor) in self.keys.iter().flat_map(|key| FACTORS.map(|factor| (key, factor))) {
            let (mut other, Parameter { get, set, limits, .. }) = (best.profile.clone(), key.parameter());
            set(&mut other, (get(&best.profile) * factor).clamp(limits.0, limits.1));
            if (self.misfit)(&mut other) < best.misfit - self.noise {
                best = self.descend(&other, &[], best.features).await;
            }
        }
        best
    }

    /// Drops or swaps each feature, since one that was taken on early may only have stood in for another, or have
    /// started badly. `plain` has none.
    async fn review(&self, mut best: Candidate, plain: &Profile) -> Candidate {
        for index in best.features.clone() {
            let keys =
                self.features[index].starts.iter().flatten().filter(|(key, _)| !self.keys.contains(key));
            let undone = Start::from_iter(keys.map(|&(key, _)| (key, (key.parameter().get)(plain))));
            let others = best.features.iter().copied().filter(|&other| other != index).collect();
            let fewer = self.descend(&best.profile, &undone, others).await;
            if !self.is_better(&best, &fewer) {
                best = fewer;
            } else if let Some(swapped) = self.grow(&fewer).await.filter(|it| self.is_better(it, &best)) {
                best = swapped;
            }
        }
        best
    }

    /// Sets the keys of `start`, and moves all that are free with `features` downhill.
    async fn descend(&self, from: &Profile, start: &[(ParameterId, f64)], features: Vec<usize>) -> Candidate {
        let mut profile = from.clone();
        for &(key, value) in start {
            (key.parameter().set)(&mut profile, value);
        }
        let keys = self.keys.iter().chain(features.iter().flat_map(|&index| self.features[index].keys));
        let keys: Vec<&Parameter> = keys.map(|key| key.parameter()).collect();
        let mut point: Vec<f64> = keys.iter().map(|key| (key.get)(&profile)).collect();
        let mut misfit = |point: &[f64]| {
            for (key, value) in keys.iter().zip(point) {
                (key.set)(&mut profile, value.clamp(key.limits.0, key.limits.1));
            }
            (self.misfit)(&mut profile)
        };
        for share in STEPS {
            let steps: Vec<f64> = point
                .iter()
                .zip(&keys)
                .map(|(value, key)| share * value.abs().max(key.usual_max / 200.0))
                .collect();
            point = simplex(&point, &steps, TRIES_A_KEY * keys.len(), self.noise / 20.0, &mut misfit).await;
        }
        Candidate { misfit: misfit(&point), profile, features }
    }
}

/// What a miss of `px` counts for. Beyond `gross` it counts no more, since the body met something.
#[inline]
pub(super) fn loss(px: f64, gross: f64) -> f64 {
    gross * px.abs() / (gross + px.abs())
}
