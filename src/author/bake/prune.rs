//! Drops elaborate edges where plainer ones get to the same place about as fast.

use std::sync::Arc;

use rayon::prelude::*;

use super::select::WORTHWHILE;
use crate::nav::{Edge, EdgeId, Graph, Planner, Terrain};

/// How elaborate an edge is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Flourish {
    /// At most one change of buttons.
    Plain,
    Steered,
    /// Four changes or more.
    Busy,
    /// It touches down on the way.
    Hopping,
}

impl Flourish {
    pub fn of(terrain: &Terrain, edge: &Edge) -> Self {
        let aloft = edge.bodies(terrain).skip_while(|body| body.on_ground());
        match edge.inputs.windows(2).filter(|pair| pair[0] != pair[1]).count() {
            _ if aloft.filter(|body| body.on_ground()).count() > 1 => Self::Hopping,
            0 | 1 => Self::Plain,
            2 | 3 => Self::Steered,
            _ => Self::Busy,
        }
    }
}

/// For each of `edges`, whether to keep it.
pub(super) fn keep(terrain: &Arc<Terrain>, edges: &[(Edge, Flourish)]) -> Vec<bool> {
    let slack = WORTHWHILE * f64::from(terrain.world.tick_rate());
    let mut kept: Vec<bool> = edges.iter().map(|(_, flourish)| *flourish == Flourish::Plain).collect();
    for rank in [Flourish::Steered, Flourish::Busy, Flourish::Hopping] {
        let plainer = edges.iter().zip(0..).filter(|&(_, index)| kept[index as usize]);
        let plainer = plainer.map(|((edge, _), index)| Edge { id: EdgeId(index), ..edge.clone() });
        let graph = Graph::new(terrain.clone(), plainer.collect());
        let share = edges.len() / rayon::current_num_threads() + 1;
        edges.par_chunks(share).zip(kept.par_chunks_mut(share)).for_each(|(edges, kept)| {
            let mut planner = Planner::new();
            for ((edge, _), keep) in edges.iter().zip(kept).filter(|((_, flourish), _)| *flourish == rank) {
                *keep = !planner.is_within(&graph, edge.from, edge.to, edge.cost + slack);
            }
        });
    }
    kept
}
