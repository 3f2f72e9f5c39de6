//! The shown profile beside another, or beside itself as the level was.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Weak};

use super::analysis::Findings;
use super::job::Latest;
use crate::author::ProvenGraph;
use crate::document::{Content, Tags, counted, listed, on_same_ground};
use crate::draw::{Atlas, Ink, Scene};
use crate::nav::{EdgeId, Graph, Node, NodeId};
use crate::sim::{Profile, Shape, ShapeId};

/// The inks of what only the shown profile has, and of what only the other has.
const INKS: [Ink; 2] = [Ink::Good, Ink::Heat(1.0)];

#[derive(Clone)]
pub enum Baseline {
    /// By its name.
    Profile(String),
    Before(Content),
}

pub struct Comparison {
    baseline: Baseline,
    sides: Latest<[Side; 2]>,
    /// The graph for which they were last asked.
    graph: Weak<Graph>,
    /// The profile that was shown then.
    shown: String,
}

/// What one side has that the other lacks.
struct Side {
    /// As in "for brute", or "before".
    name: String,
    proven_graph: ProvenGraph,
    atlas: Arc<Atlas>,
    /// The ground that it can reach from the start, as a side's index and a node of that side, with its own number for it.
    nodes: BTreeMap<(usize, NodeId), NodeId>,
    /// One for each pair of platforms that is joined.
    edges: Vec<EdgeId>,
    shapes: Vec<Shape>,
}

impl Comparison {
    pub fn new(baseline: Baseline) -> Self {
        Self { baseline, sides: Latest::default(), graph: Weak::new(), shown: String::new() }
    }

    pub fn keep_up(&mut self, shown: &Findings) {
        self.sides.poll();
        let graph = Arc::downgrade(&shown.proven_graph().graph);
        if !self.sides.is_busy() && !self.graph.ptr_eq(&graph) {
            self.graph = graph;
            let last = std::mem::replace(&mut self.shown, shown.proven_graph().name().into());
            // Showing the profile that it compares with swaps the two.
            if matches!(&self.baseline, Baseline::Profile(name) if *name == self.shown) {
                self.baseline = Baseline::Profile(last);
            }
            let (shown, baseline) = (shown.clone(), self.baseline.clone());
            self.sides.start(move |_| sides(&shown, &baseline));
        }
    }

    /// A line for each side.
    pub fn lines(&self) -> Vec<(String, Ink)> {
        let Some(sides) = &self.sides.result else {
            let text = if self.sides.is_busy() {
                "Comparing…"
            } else {
                "There is no such profile to compare with"
            };
            return vec![(text.into(), Ink::Text)];
        };
        let line = |Side { name, nodes, edges, .. }: &Side| {
            let moves = counted(edges.len(), "move");
            let numbers = BTreeSet::from_iter(nodes.values());
            match &Vec::from_iter(numbers)[..] {
                [] => format!("Only {name}: {moves}, and no node"),
                [node] => format!("Only {name}: {moves}, and node {node}"),
                nodes => format!("Only {name}: {moves}, and nodes {}", listed(nodes)),
            }
        };
        sides.iter().map(line).zip(INKS).collect()
    }

    pub fn describe(&self, scene: &mut Scene) {
        let Some(sides) = &self.sides.result else { return };
        let in_view = sides.each_ref().map(|side| scene.nodes_in_view(side.proven_graph.terrain()));
        // A node's own colour could be taken for that of a side.
        in_view[0].iter().for_each(|node| scene.node(&sides[0].atlas, node.id(), 4.0, Ink::Frame, 1.0));
        for (side, ink) in sides.iter().zip(INKS) {
            for shape in &side.shapes {
                scene.path(shape.geometry.outline(), 1.2, true, ink, 1.0);
            }
            for (index, nodes) in in_view.iter().enumerate() {
                for node in nodes.iter().filter(|node| side.nodes.contains_key(&(index, node.id()))) {
                    scene.node(&sides[index].atlas, node.id(), 8.0, ink, 1.0);
                }
            }
            for (_, verdict) in side.edges.iter().filter_map(|id| side.proven_graph.edges.get(id)) {
                if scene.shows(verdict.bounds) {
                    scene.path(scene.thinned(&verdict.path), 1.6, false, ink, 0.9);
                    scene.arrow(&verdict.path, 8.0, ink, 1.0);
                }
            }
        }
    }
}

fn sides(shown: &Findings, baseline: &Baseline) -> Option<[Side; 2]> {
    let (own, level) = (shown.proven_graph(), &shown.content.level);
    let side = |name: String, proven_graph, atlas| Side {
        name,
        proven_graph,
        atlas,
        nodes: BTreeMap::new(),
        edges: Vec::new(),
        shapes: Vec::new(),
    };
    let (name, other, other_level) = match baseline {
        Baseline::Profile(name) => {
            let index = shown.proven_graphs.iter().position(|other| other.name() == name)?;
            let other =
                side(format!("for {name}"), shown.proven_graphs[index].clone(), shown.atlases[index].clone());
            (format!("for {}", own.name()), other, level)
        }
        Baseline::Before(Content { level, recordings }) => {
            let is_gone = |old: &&Profile| shown.proven_graphs.iter().all(|now| now.name() != old.name);
            // A profile with a name that is new has been renamed, if another is gone.
            let profile = level
                .profiles()
                .find(|old| old.name == own.name())
                .or_else(|| level.profiles().find(is_gone))?;
            let before = ProvenGraph::new(level, profile, recordings, Some(own));
            let tags = Tags::new(before.terrain(), Some((own.terrain(), &shown.atlas().tags)));
            let atlas = Arc::new(Atlas::new(before.terrain(), tags));
            ("now".into(), side("before".into(), before, atlas), level)
        }
    };
    let mut sides = [side(name, own.clone(), shown.atlases[shown.profile].clone()), other];
    let levels = [level, other_level];
    let reached = [0, 1].map(|k| sides[k].proven_graph.reached(levels[k]));
    let twins = [sides[0].twins_in(&sides[1]), sides[1].twins_in(&sides[0])];
    for (own, other) in [(0, 1), (1, 0)] {
        let has_reached_twin =
            |side: usize, node: usize| twins[side][node].iter().any(|twin| reached[1 - side][twin.index()]);
        let mut nodes = BTreeMap::new();
        for node in (0..reached[own].len()).filter(|&node| reached[own][node]) {
            let number = sides[own].atlas.number(NodeId(node as u32));
            if has_reached_twin(own, node) {
                // The other side has it in pieces, and may not reach them all.
                nodes.extend(
                    twins[own][node]
                        .iter()
                        .filter(|twin| !reached[other][twin.index()])
                        .map(|&twin| ((other, twin), number)),
                );
            } else {
                nodes.insert((own, NodeId(node as u32)), number);
            }
        }
        let theirs = sides[other].joined();
        let is_joined = |[from, to]: [NodeId; 2]| {
            let (froms, tos) = (&twins[own][from.index()], &twins[own][to.index()]);
            froms.iter().any(|&from| tos.iter().any(|&to| from == to || theirs.contains_key(&[from, to])))
        };
        let shapes: BTreeMap<ShapeId, _> =
            levels[other].shapes.iter().map(|shape| (shape.id, shape)).collect();
        let side = &mut sides[own];
        side.nodes = nodes;
        side.edges =
            side.joined().into_iter().filter(|&(ends, _)| !is_joined(ends)).map(|(_, edge)| edge).collect();
        side.shapes =
            levels[own].shapes.iter().filter(|shape| shapes.get(&shape.id) != Some(shape)).cloned().collect();
    }
    Some(sides)
}

impl Side {
    /// For each node, those of `other` on the same ground, or else the one that it was before it was moved.
    fn twins_in(&self, other: &Self) -> Vec<Vec<NodeId>> {
        let (own, theirs) = (self.proven_graph.terrain(), other.proven_graph.terrain());
        let by_number =
            BTreeMap::from_iter(theirs.nodes.iter().map(|node| (other.atlas.number(node.id()), node.id())));
        let twins = |node: &Node| match &on_same_ground(own, node, theirs)[..] {
            [] => Vec::from_iter(by_number.get(&self.atlas.number(node.id())).copied()),
            twins => twins.iter().map(|&(_, twin)| twin).collect(),
        };
        own.nodes.iter().map(twins).collect()
    }

    /// An edge for each pair of nodes that has one.
    fn joined(&self) -> BTreeMap<[NodeId; 2], EdgeId> {
        let edges = self.proven_graph.graph.edges().iter().filter(|edge| edge.from.node != edge.to.node);
        edges.map(|edge| ([edge.from.node, edge.to.node], edge.id)).collect()
    }
}
