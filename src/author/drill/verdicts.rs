//! What a drill's trace says of a graph. The drill and `check --trace` both go by this, and so agree.

use std::collections::{BTreeMap, BTreeSet};

use crate::author::trace::{Takes, first_safe, moves};
use crate::author::verify::verify;
use crate::formats::{Purpose, Recording, Row};
use crate::nav::{
    BakeRules, Edge, EdgeId, EdgeKind, Graph, Handling, NodeId, Terrain, build_graph, prepared,
};
use crate::sim::{LevelState, StableHash, Vec2};

/// A body has got to a node once it has stayed there for this many seconds.
const FOOTING: f64 = 0.2;

/// How many of the edges that failed are named in a summary.
const MOST_NAMED: usize = 8;

/// How one edge fared.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Attempts {
    pub count: usize,
    /// For each failure, the line of the trace where it ends, and the feet there.
    pub failures: Vec<(usize, Vec2)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Verdicts {
    /// The attempts at each edge of the graph that was rehearsed.
    pub attempts: BTreeMap<EdgeId, Attempts>,
    /// The edges that never worked, and those that sometimes failed where there is another way.
    pub failed: BTreeSet<EdgeId>,
    /// The moves that the graph lacks, and that pilots made more often than not. They have no ids.
    pub found: Vec<(Recording, Edge)>,
}

impl Verdicts {
    pub fn new(graph: &Graph, takes: &Takes) -> Self {
        let terrain = &*graph.terrain;
        let mut rehearsals: BTreeMap<u32, Vec<&[Row]>> = BTreeMap::new();
        for take in &takes.0 {
            if let Some(Purpose::Rehearsing(fingerprint)) = take[0].purpose {
                rehearsals.entry(fingerprint).or_default().push(take);
            }
        }
        let mut attempts_at = |edge: &Edge| {
            let takes = rehearsals.remove(&fingerprint(edge))?;
            let failed = takes
                .iter()
                .filter(|take| !ends_on(terrain, take, edge.to.node))
                .filter_map(|take| take.last());
            Some(Attempts { count: takes.len(), failures: failed.map(|row| (row.line, row.feet)).collect() })
        };
        let attempts = graph.edges().iter().filter_map(|edge| Some((edge.id, attempts_at(edge)?))).collect();
        let scouted = takes.0.iter().filter(|take| take[0].purpose == Some(Purpose::Scouting));
        let works = |(_, edge): &(Recording, Edge)| {
            attempts_at(edge).is_some_and(|it| 2 * it.failures.len() < it.count)
        };
        let found = scouted.filter_map(|take| scouted_edge(terrain, take)).filter(works).collect();
        let mut verdicts = Self { attempts, failed: BTreeSet::new(), found };
        verdicts.failed = verdicts.failures(graph);
        verdicts
    }

    /// Whether any edge of `graph` was rehearsed in `rows`.
    #[cfg(feature = "tools")]
    pub fn concern(graph: &Graph, rows: &[Row]) -> bool {
        let own = BTreeSet::from_iter(graph.edges().iter().map(fingerprint));
        rows.iter()
            .any(|row| matches!(row.purpose, Some(Purpose::Rehearsing(number)) if own.contains(&number)))
    }

    fn failures(&self, graph: &Graph) -> BTreeSet<EdgeId> {
        let all = self.edges_of(graph);
        let is_sure = |edge: &Edge| self.attempts.get(&edge.id).is_none_or(|it| it.failures.is_empty());
        let has_failed = |edge: &&Edge| {
            let is_another = |index: usize| {
                is_sure(&all.edges()[index]) && edge.needs().includes(all.edges()[index].needs())
            };
            let attempts = &self.attempts[&edge.id];
            attempts.failures.len() == attempts.count
                || all.flood(edge.from.node, false, is_another).0[edge.to.node.index()]
        };
        graph.edges().iter().filter(|edge| !is_sure(edge)).filter(has_failed).map(|edge| edge.id).collect()
    }

    /// `graph` without the edges that failed, and with those that were found.
    pub(super) fn edges_of(&self, graph: &Graph) -> Graph {
        let ids = (1..).map(EdgeId).filter(|&id| graph.edge(id).is_none());
        let found = ids.zip(&self.found).map(|(id, (_, edge))| Edge { id, ..edge.clone() });
        let kept = graph.edges().iter().filter(|edge| !self.failed.contains(&edge.id)).cloned();
        build_graph(graph.terrain.clone(), kept.chain(found).collect())
    }

    /// The same for a game, where no later bake brings back what failed.
    pub(super) fn applied_to(&self, graph: &Graph) -> Graph {
        let mut rules = BakeRules::clone(&graph.bake_rules);
        let failed = self.failed.iter().filter_map(|&id| graph.edge(id));
        rules.ruled_out.extend(failed.map(|edge| [edge.from.position, edge.to.position]));
        prepared(self.edges_of(graph)).among(graph.shapes.clone()).under(rules)
    }

    pub fn summary(&self, graph: &Graph) -> Vec<String> {
        let tight = graph.edges().iter().filter(|edge| edge.is_tight).count();
        let counts = format!(
            "edges: {} baked, {tight} tight, {} rehearsed, {} left out, {} found beyond the profile",
            graph.edges().len(),
            self.attempts.len(),
            self.failed.len(),
            self.found.len()
        );
        let failure = |&id: &EdgeId| {
            let ([from, to], attempts) = (
                graph.edge(id).map(|edge| [edge.from, edge.to].map(|end| end.position))?,
                &self.attempts[&id],
            );
            Some(format!(
                "the move from ({:.0}, {:.0}) to ({:.0}, {:.0}) failed in {} of {} tries",
                from.x,
                from.y,
                to.x,
                to.y,
                attempts.failures.len(),
                attempts.count
            ))
        };
        [counts].into_iter().chain(self.failed.iter().filter_map(failure).take(MOST_NAMED)).collect()
    }
}

/// Whether `edge` is a matter of buttons alone, and can be taken at any time with the gates as they are.
pub(super) fn can_rehearse(terrain: &Terrain, edge: &Edge, level: &LevelState) -> bool {
    let is_fixed = [edge.from, edge.to]
        .iter()
        .map(|end| terrain.node(end.node))
        .all(|it| it.is_safe() && it.motion().is_none());
    is_fixed
        && edge.from.node != edge.to.node
        && !edge.is_ride()
        && edge.kind != EdgeKind::Walk
        && edge.timing().is_none()
        && edge.conditions.supports().next().is_none()
        && edge.needs().are_met(level.open)
        && !starts_its_lift(terrain, edge)
}

/// Whether `edge` counts on a lift that it gives power to on the way. A game's switches may do nothing during a drill.
fn starts_its_lift(terrain: &Terrain, edge: &Edge) -> bool {
    let (world, mut state) = (&terrain.world, edge.proven_in());
    let idle = world.parts.driving & world.switches.gates & !state.open;
    if idle.is_empty() || edge.kind == EdgeKind::Link {
        return false;
    }
    let mut body = terrain.body_at(edge.from, edge.start_speed, &state);
    for &input in edge.inputs.iter() {
        world.step_in(&mut body, input, &mut state);
        idle.iter().for_each(|gate| state.set_open(gate, false));
        state.advance();
    }
    edge.bodies(terrain).last().is_some_and(|proven| proven.position() != body.position())
}

/// A number that is the same for the same move in any bake, whatever its id.
pub(super) fn fingerprint(edge: &Edge) -> u32 {
    let mut hash = StableHash::default();
    hash.point(edge.from.position.quantised());
    hash.number(edge.start_speed);
    hash.bytes(edge.inputs.to_string().as_bytes());
    hash.finish() as u32
}

/// Whether the body has come to stay on `node` at the end of `take`.
pub(super) fn ends_on(terrain: &Terrain, take: &[Row], node: NodeId) -> bool {
    let (ticks, reach) =
        ((FOOTING * f64::from(terrain.world.tick_rate())).ceil() as usize, Handling::new(terrain).reach);
    let Some(last) = take.len().checked_sub(ticks).map(|first| &take[first..]) else { return false };
    let is_on = |row: &Row| terrain.node_near(row.feet, reach).is_some_and(|near| near.id() == node);
    last.iter().all(is_on) && last[ticks / 2..].iter().any(|row| row.on_ground)
}

/// The edge of the first move in `take` from one node to another. `take` has the buttons as they were pressed.
pub(super) fn scouted_edge(terrain: &Terrain, take: &[Row]) -> Option<(Recording, Edge)> {
    let take = Takes(vec![take.to_vec()]).as_acted(terrain.profile()).pop()?;
    let moves = moves(&take, terrain);
    let first = moves.iter().position(|each| each.to.is_some_and(|to| to != each.from))?;
    let recording = Recording { is_tight: true, ..first_safe(terrain, &take, &moves[first..])?.ok()?.0 };
    verify(terrain, &recording).outcome.ok().map(|edge| (recording, edge))
}
