mod bake_rules;
mod baking;
mod bounds;
mod cases;
mod fleeting;
mod live;
mod mending;
mod misses;
mod moving;
mod moving_edits;
mod pinches;
mod plainness;
mod rebaking;
mod recording;
mod shafts;
mod tight;
mod traps;

use super::ProvenGraph;
use crate::formats::{Level, Recordings};
use crate::sim::{Profile, Shape};

fn level_of(profile: Profile, shapes: Vec<Shape>) -> Level {
    Level { shapes, profiles: vec![profile.into()], ..Level::default() }
}

fn proven_graph(level: &Level, recordings: &Recordings) -> ProvenGraph {
    ProvenGraph::all(level, recordings).remove(0)
}
