//! What a designer has said of a graph's edges, which any later bake of it keeps to.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::edge::{Edge, EdgeKind};
use super::node::Place;
use super::terrain::Terrain;
use crate::sim::{Bounds, Vec2};

/// Two moves between the same nodes are alike if their ends are, all told, within this many seconds' run.
const ALIKE: f64 = 0.5;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct BakeRules {
    pub settings: BakeSettings,
    /// The take-off and the landing of each move that was deleted or disabled, or has failed in the game.
    pub ruled_out: Vec<[Vec2; 2]>,
}

/// The `bake` key of a level.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct BakeSettings {
    pub style: BakeStyle,
    /// The kinds of move that no baked edge makes.
    pub without: BTreeSet<EdgeKind>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) enum BakeStyle {
    /// An elaborate move only where nothing plainer connects.
    #[default]
    Plain,
    /// The bake keeps whatever saves time.
    Fastest,
}

impl BakeSettings {
    pub fn allows(&self, kind: EdgeKind) -> bool {
        !self.without.contains(&kind)
    }
}

impl BakeRules {
    /// Whether `edge` is of a kind that the settings allow, and is like no move that is ruled out.
    pub fn allow(&self, terrain: &Terrain, edge: &Edge) -> bool {
        self.settings.allows(edge.kind)
            && !self.ends_on(terrain).any(|ends| edge.does_the_job_of(terrain, ends))
    }

    /// The ends of the moves that are ruled out, where `terrain` has ground for them.
    pub fn ends_on(&self, terrain: &Terrain) -> impl Iterator<Item = [Place; 2]> {
        let place =
            |point| terrain.node_near(point, terrain.profile().height).map(|node| node.nearest(point));
        self.ruled_out.iter().filter_map(move |&[from, to]| Some([place(from)?, place(to)?]))
    }

    /// Forgets the moves that have an end in `region`, where other ground makes for other moves.
    pub fn forget_in(&mut self, region: Bounds) {
        self.ruled_out.retain(|ends| !ends.iter().any(|&end| region.overlaps(&Bounds::at(end))));
    }
}

impl Edge {
    /// Whether a body could take it in place of a move between these places.
    pub(crate) fn does_the_job_of(&self, terrain: &Terrain, [from, to]: [Place; 2]) -> bool {
        let apart =
            (from.position.x - self.from.position.x).abs() + (to.position.x - self.to.position.x).abs();
        (from.node, to.node) == (self.from.node, self.to.node) && apart <= ALIKE * terrain.gait().top_speed
    }
}
