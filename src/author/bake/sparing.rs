//! Looks for moves that clear a snare, which is a switch that can shut a body's way.

use std::collections::{BTreeMap, BTreeSet};

use super::explore::{Exploration, Landing};
use super::proof::prove;
use super::select::{PROOF_TICKS, best_first, draft};
use super::setup::Setup;
use super::{FoundEdge, graph_of};
use crate::formats::Recording;
use crate::nav::{Edge, Graph, NodeId, Place, Stretch, TakeOffWindow, Terrain, stretches, window_clear_of};
use crate::sim::{GateSet, Trigger};

/// How many of the moves that join the same two stretches of ground are proven, at most.
const PROOFS: usize = 12;
/// A move that clears the switch from a window this many strides wide is as forgiving as need be.
const WIDE: f64 = 6.0;

/// The searches from one node, each for moves that open none of some gates.
#[derive(Debug)]
pub(super) struct SparingSearch {
    home: NodeId,
    targets: Vec<NodeId>,
    waiting: Vec<GateSet>,
    /// The search for the last of those.
    current: Option<Box<Exploration>>,
    /// The edges that leave the node already.
    known: Vec<Edge>,
    pub finds: Vec<FoundEdge>,
}

/// A piece of a node between snares: the node, and how many of them lie to the left.
type Piece = (NodeId, usize);

impl SparingSearch {
    /// One for each node on which a body touches a snare of `finds`, or from which one of those edges does.
    pub fn all(setup: &Setup, finds: &[FoundEdge]) -> Vec<Self> {
        if setup.terrain.world.switches.is_empty() {
            return Vec::new();
        }
        let graph = graph_of(setup, finds);
        graph.nodes().iter().filter_map(|node| Self::new(&graph, node.id())).collect()
    }

    fn new(graph: &Graph, home: NodeId) -> Option<Self> {
        let mut gates = GateSet::from_iter(graph.snares.on_node(home).map(|stretch| stretch.trigger.gate));
        let mut targets = BTreeSet::new();
        let beyond = |node| graph.leaving(node).map(|(_, edge)| edge.to.node);
        if !gates.is_empty() {
            targets.extend(beyond(home).chain(graph.arriving(home).map(|(_, edge)| edge.from.node)));
            targets.insert(home);
        }
        for (index, edge) in graph.leaving(home) {
            for trigger in graph.snares.on_edge(index) {
                gates = gates.with(trigger.gate, true);
                // The switch may cover all of the node that the edge lands on.
                targets.extend(beyond(edge.to.node).chain([edge.to.node]));
            }
        }
        // Switches that lie side by side have to be cleared in one move, so that search comes first.
        let mut waiting = Vec::from_iter(gates.iter().map(|gate| GateSet::NONE.with(gate, true)));
        waiting.extend((waiting.len() > 1).then_some(gates));
        (!waiting.is_empty()).then(|| Self {
            home,
            targets: targets.into_iter().collect(),
            waiting,
            current: None,
            known: graph.leaving(home).map(|(_, edge)| edge.clone()).collect(),
            finds: Vec::new(),
        })
    }

    /// Does about `ticks` ticks of work, and returns how much that was; none once it is over.
    pub fn work(&mut self, setup: &Setup, ticks: usize) -> Option<usize> {
        let (gates, node) = (*self.waiting.last()?, setup.terrain.node(self.home));
        let begin = || Exploration::sparing(setup, node, &self.targets, gates).into();
        let mut search = self.current.take().unwrap_or_else(begin);
        let mut work = search.advance(setup, ticks, |_, _| {});
        if work == 0 {
            match search.take_landings() {
                Some(landings) => work = self.keep_best(setup, &search, &landings, gates),
                None if search.next_situation(setup) => {}
                None => return self.waiting.pop().map(|_| 0),
            }
        }
        self.current = Some(search);
        Some(work)
    }

    /// Keeps one of `landings` for each two pieces of ground that no edge joins clear of the switches of `gates`. It
    /// returns the work that this took.
    fn keep_best(
        &mut self,
        setup: &Setup,
        search: &Exploration,
        landings: &[Landing],
        gates: GateSet,
    ) -> usize {
        let terrain = &*setup.terrain;
        let triggers = Vec::from_iter(terrain.world.switches.triggers.iter().filter(|it| gates.has(it.gate)));
        let stretches = Vec::from_iter(triggers.iter().flat_map(|trigger| stretches(terrain, trigger)));
        let mut ways: BTreeMap<[Piece; 2], Vec<&Landing>> = BTreeMap::new();
        for landing in best_first(setup, search, landings) {
            let from = Place { node: self.home, position: search.take_offs[landing.take_off].position };
            ways.entry(pieces(&stretches, [from, landing.to])).or_default().push(landing);
        }
        let mut work = 0;
        for (ends, landings) in ways.into_iter().filter(|([from, to], _)| from != to) {
            let serves = |edge: &Edge| {
                pieces(&stretches, [edge.from, edge.to]) == ends
                    && edge.needs().are_met(search.state().open)
                    && room(terrain, edge, &triggers).is_some()
            };
            if self.known.iter().chain(self.finds.iter().map(|find| &find.edge)).any(serves) {
                continue;
            }
            let mut best = |is_tight: bool| {
                let proven = |landing: &&Landing| {
                    work += PROOF_TICKS;
                    let recording = Recording { is_tight, ..draft(setup, search, landing) };
                    let find = prove(setup, recording, [self.home, landing.to.node], 0.0)?;
                    // A move that needs one of the gates open has nothing to gain by sparing it.
                    let room = room(terrain, &find.edge, &triggers)?;
                    (find.edge.needs().open & gates).is_empty().then_some((room, find))
                };
                widest(landings.iter().take(PROOFS).filter_map(proven))
            };
            let may_be_tight = ends[1].0 == self.home && terrain.profile().has_margin();
            let find = best(false).or_else(|| may_be_tight.then(|| best(true)).flatten());
            self.finds.extend(find);
        }
        work
    }
}

fn pieces(stretches: &[Stretch], places: [Place; 2]) -> [Piece; 2] {
    places.map(|Place { node, position }| {
        (node, stretches.iter().filter(|it| it.node == node && it.columns[1] < position.x).count())
    })
}

/// The width of the window from which `edge` clears all of `triggers`, in strides, if it has one.
fn room(terrain: &Terrain, edge: &Edge, triggers: &[&Trigger]) -> Option<f64> {
    let mut edge = edge.clone();
    for trigger in triggers {
        let ends = window_clear_of(terrain, &edge, trigger)?;
        edge.take_off_window = TakeOffWindow { ends, ..edge.take_off_window };
    }
    Some(edge.take_off_window.width() / terrain.gait().stride())
}

/// The first of `finds` that has room enough, or else the one with the most.
fn widest(finds: impl Iterator<Item = (f64, FoundEdge)>) -> Option<FoundEdge> {
    let mut best: Option<(f64, FoundEdge)> = None;
    for (room, find) in finds {
        if room >= WIDE {
            return Some(find);
        }
        best = best.filter(|(most, _)| *most >= room).or(Some((room, find)));
    }
    best.map(|(_, find)| find)
}
