//! The groups of nodes within which a body can always get back.

use super::Graph;
use super::node::{Node, NodeId};
use crate::sim::LevelState;

/// The strongly connected components of a graph, by the edges that are open and will stay so.
#[derive(Debug)]
pub(crate) struct Components {
    /// For each node, the index of its component.
    of_node: Vec<usize>,
    components: Vec<Component>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Component {
    /// The length of all its nodes, in px.
    length: f64,
    has_exit: bool,
}

impl Components {
    /// Kosaraju's algorithm.
    pub fn new(graph: &Graph, state: &LevelState) -> Self {
        let lasts = |index: usize| {
            let edge = &graph.edges()[index];
            graph.is_open(index, state) && edge.crumbling_ahead(&graph.terrain).next().is_none()
        };
        let onward = |node: NodeId, backward: bool| {
            let edges = graph.onward(node, None, backward);
            edges.filter(|&(index, _)| lasts(index)).map(|(_, other)| other)
        };
        let (mut is_seen, mut finished) = (vec![false; graph.nodes().len()], Vec::new());
        for root in graph.nodes().iter().map(Node::id) {
            let mut is_new = |node: NodeId| !std::mem::replace(&mut is_seen[node.index()], true);
            let mut stack = Vec::from_iter(is_new(root).then(|| (root, onward(root, false))));
            while let Some((node, others)) = stack.last_mut() {
                if let Some(next) = others.find(|&other| is_new(other)) {
                    stack.push((next, onward(next, false)));
                } else {
                    finished.push(*node);
                    stack.pop();
                }
            }
        }
        let (mut of_node, mut components) = (vec![usize::MAX; finished.len()], Vec::<Component>::new());
        for &root in finished.iter().rev() {
            let (own, mut waiting) = (components.len(), vec![root]);
            if of_node[root.index()] == usize::MAX {
                components.push(Component::default());
                while let Some(node) = waiting.pop() {
                    let known = of_node[node.index()];
                    if known == usize::MAX {
                        of_node[node.index()] = own;
                        components[own].length += graph.terrain.node(node).length();
                        waiting.extend(onward(node, true));
                    } else if known != own {
                        components[known].has_exit = true;
                    }
                }
            }
        }
        Self { of_node, components }
    }

    /// Whether each of the nodes leads to the other.
    pub fn are_joined(&self, one: NodeId, other: NodeId) -> bool {
        self.of_node[one.index()] == self.of_node[other.index()]
    }

    /// Whether a body that goes from one node to the other is shut in, with less room than it had.
    pub fn is_trap(&self, from: NodeId, to: NodeId) -> bool {
        let [from, to] = [from, to].map(|node| self.components[self.of_node[node.index()]]);
        !to.has_exit && (to.length < from.length)
    }
}
