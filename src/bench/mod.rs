//! What the benchmarks measure and the fuzzer reads. This module is public for `benches/` and `fuzz/`
//! alone, and is no part of the API.

pub(crate) mod aviary;
mod fuzz;
mod growth;
mod solving;
mod stages;
mod world;

pub use aviary::Aviary;
pub use fuzz::fuzz;
pub use growth::Sample;
pub use solving::{CastleTimes, agreement, castle_times};
pub use stages::Stages;
#[cfg(feature = "editor")]
pub use window::{Chore, Frames};
#[cfg(feature = "editor")]
mod window;

use std::path::Path;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::author::{Comparison, Coverage, ProvenGraph, bake_all};
use crate::document::{ChosenProfile, Document, export};
use crate::formats::{Error, Level};
use crate::sim::Profile;

/// How long it takes to get from a level's shapes to its baked edges, and how many there are.
pub fn bake(level: &Path, profile: &str) -> Result<(Duration, usize), Error> {
    let document = Document::open(level)?;
    let level = Level {
        profiles: vec![ChosenProfile::new(document.level(), profile)?.profile.into()],
        ..document.level().clone()
    };
    let start = Instant::now();
    let edges = bake_all(&level).edges.len();
    Ok((start.elapsed(), edges))
}

/// Bakes every profile of `level`, and exports it to `file`.
pub fn export_baked(level: &Path, file: &Path) -> Result<(), Error> {
    let document = Document::open(level)?;
    let level = document.level();
    export(level, &ProvenGraph::all(level, &bake_all(level)), file, false)
}

/// On small seeded levels: the node pairs that an exhaustive search connects, how many of them the
/// bake connects, and how many times as long the search takes.
pub fn completeness(profile: &str, seeds: std::ops::Range<u64>) -> Result<(usize, usize, f64), Error> {
    let (profile, mut comparison) =
        (ChosenProfile::new(&Level::default(), profile)?.profile, Comparison::default());
    for seed in seeds {
        comparison.add(&Comparison::small_level(profile.clone(), seed));
    }
    Ok((comparison.pairs, comparison.baked, comparison.search_time.div_duration_f64(comparison.bake_time)))
}

/// For each of several profiles, in seeded tile rooms: its name, the node pairs that random play joins, and how
/// many of them the bake joins.
pub fn coverage(seeds: std::ops::Range<u64>) -> Vec<(String, usize, usize)> {
    let measure = |profile: &Profile| {
        let mut coverage = Coverage::default();
        for seed in seeds.clone() {
            coverage.add(profile, seed);
        }
        (profile.name.clone(), coverage.pairs, coverage.baked)
    };
    Coverage::profiles().par_iter().map(measure).collect()
}
