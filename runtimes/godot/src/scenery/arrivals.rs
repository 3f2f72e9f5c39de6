//! Notices the tile layers, links and marks that enter a level.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::SceneTree;
use godot::prelude::*;

use super::source::whole_subtree;
use crate::calls::Dynamic;

const SIGNAL: &str = "node_added";

pub struct Arrivals {
    tree: Gd<SceneTree>,
    listener: Callable,
    nodes: Rc<RefCell<Vec<Gd<Node>>>>,
}

impl Arrivals {
    /// Those that are under `root` already count as the first to arrive.
    pub fn new(root: &Gd<Node>) -> Self {
        let nodes = Rc::new(RefCell::new(Vec::from_iter(whole_subtree(root).into_iter().filter(matters))));
        let (heard, level) = (nodes.clone(), root.clone());
        let listener = Callable::from_fn("hopgraph_arrivals", move |arguments| {
            let node = arguments.first().and_then(|node| node.try_to::<Gd<Node>>().ok());
            let own =
                node.filter(|node| matters(node) && level.is_instance_valid() && level.is_ancestor_of(node));
            heard.borrow_mut().extend(own);
        });
        let mut tree = root.get_tree();
        tree.connect(SIGNAL, &listener);
        Self { tree, listener, nodes }
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.borrow().is_empty()
    }

    /// Those that have come since the last call, and are still under `root`.
    pub fn take(&self, root: &Gd<Node>) -> Vec<Gd<Node>> {
        let mut nodes = self.nodes.take();
        nodes.retain(|node| node.is_instance_valid() && root.is_ancestor_of(node));
        nodes
    }
}

impl Drop for Arrivals {
    fn drop(&mut self) {
        if self.tree.is_instance_valid() && self.tree.is_connected(SIGNAL, &self.listener) {
            self.tree.disconnect(SIGNAL, &self.listener);
        }
    }
}

fn matters(node: &Gd<Node>) -> bool {
    ["TileMapLayer", "HopgraphLink2D", "HopgraphMark2D"].into_iter().any(|class| node.is_a(class))
}
