//! Making edges from play in the real game.

use crate::author::ProvenGraph;
use crate::author::fault::Fault;
use crate::author::tools::record::are_alike;
use crate::author::trace::{Takes, first_safe, moves};
use crate::formats::Recording;
use crate::nav::{Edge, EdgeKind, Terrain};

/// What became of one move between two nodes.
#[derive(Clone, Debug)]
pub(crate) enum Traced {
    /// A sound edge or link, which has no id yet.
    New(Box<(Recording, Edge)>),
    Known,
    Unsound(Fault),
}

/// Each move from one node to another, with the line of the trace where it starts.
pub(crate) fn record_trace(proven_graph: &ProvenGraph, takes: &Takes) -> Vec<(usize, Traced)> {
    let terrain = proven_graph.terrain();
    let mut leaving: Vec<Vec<Edge>> = vec![Vec::new(); terrain.nodes.len()];
    for edge in proven_graph.sound() {
        leaving[edge.from.node.index()].push(edge.clone());
    }
    let mut outcomes = Vec::new();
    for take in takes.as_acted(terrain.profile()) {
        let moves = moves(&take, terrain);
        for (index, first) in
            moves.iter().enumerate().filter(|(_, each)| each.to.is_some_and(|to| to != each.from))
        {
            let outcome = match first_safe(terrain, &take, &moves[index..]) {
                Some(Ok(made))
                    if leaving[first.from.index()]
                        .iter()
                        .any(|known| stands_for(terrain, known, &made.1)) =>
                {
                    Traced::Known
                }
                Some(Ok(made)) => {
                    leaving[first.from.index()].push(made.1.clone());
                    Traced::New(Box::new(made))
                }
                Some(Err(fault)) => Traced::Unsound(fault),
                None => continue,
            };
            outcomes.push((take[first.rows.start].line, outcome));
        }
    }
    outcomes
}

/// Whether `known` makes `new` needless. A link adds nothing to an edge between the same places.
fn stands_for(terrain: &Terrain, known: &Edge, new: &Edge) -> bool {
    match new.kind {
        EdgeKind::Link => {
            are_alike(terrain, known, &Edge { kind: known.kind, inputs: known.inputs.clone(), ..new.clone() })
        }
        _ => are_alike(terrain, known, new),
    }
}
