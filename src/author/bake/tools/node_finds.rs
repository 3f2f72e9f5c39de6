//! What one search from one node found, and whether that still holds after an edit.

use std::sync::Arc;

use crate::author::bake::FoundEdge;
use crate::author::bake::explore::Exploration;
use crate::author::bake::search::Search;
use crate::author::bake::setup::Setup;
use crate::author::bake::take_offs::surroundings;
use crate::author::conditions::at_any_clock;
use crate::formats::Recording;
use crate::nav::{Node, NodeId, Terrain};
use crate::sim::{Bounds, Pace};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    Quick,
    Close,
    Across,
}

#[derive(Debug)]
pub(super) struct NodeFinds {
    pub finds: Vec<FoundEdge>,
    /// Where the nodes are that it was for.
    targets: Vec<Bounds>,
    /// The bounds of all that had a say in it.
    seen: Bounds,
}

impl NodeFinds {
    pub fn new(setup: &Setup, pass: Pass, node: &Node, targets: &[NodeId]) -> Self {
        let (terrain, gait) = (&*setup.terrain, setup.terrain.gait());
        let search = Search::new(match pass {
            Pass::Quick | Pass::Close => Exploration::new(setup, node, targets),
            Pass::Across => Exploration::across(setup, node, targets),
        });
        let search = search.run(setup);
        let Exploration { seen, landed_on, .. } = search.exploration;
        // The end of a node counts if a body may slide to it, or if a fall from it stands in for a deeper one.
        let slide = gait.braking_point(Pace { x: 0.0, speed: gait.top_speed });
        let aside = slide + terrain.profile().jump_distance() / 2.0 + seen.size().y.max(0.0) / 2.0;
        let seen = seen.union(landed_on.overlap(seen.grown(aside, aside))).union(surroundings(terrain, node));
        Self {
            finds: search.into_finds(),
            targets: places(terrain, targets),
            seen: at_any_clock(terrain, seen),
        }
    }

    /// The same for `node` of the terrain `after`; none if it was for other `targets`, or the changes in `regions` may
    /// matter to it.
    pub fn carried(
        &self,
        [before, after]: [&Terrain; 2],
        regions: &[Bounds],
        node: &Node,
        targets: &[NodeId],
    ) -> Option<Self> {
        if self.targets != places(after, targets) || regions.iter().any(|region| region.overlaps(&self.seen))
        {
            return None;
        }
        let carry = |find: &FoundEdge| {
            let (to, mut find) = (after.counterpart(before, find.edge.to)?, find.clone());
            let span = after.node(to.node).bounds();
            if span != before.node(find.edge.to.node).bounds() {
                let bound = |recording: &Recording| recording.clone().ending(recording.end, span);
                (find.recording, find.drafts) =
                    (Arc::new(bound(&find.recording)), find.drafts.iter().map(bound).collect());
            }
            (find.edge.from.node, find.edge.to) = (node.id(), to);
            Some(find)
        };
        Some(Self {
            finds: self.finds.iter().map(carry).collect::<Option<_>>()?,
            targets: self.targets.clone(),
            seen: self.seen,
        })
    }
}

fn places(terrain: &Terrain, nodes: &[NodeId]) -> Vec<Bounds> {
    nodes.iter().map(|&node| terrain.node(node).bounds()).collect()
}
