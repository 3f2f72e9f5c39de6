//! The nodes of a scene that the ways in its scripts lead to.

use std::collections::{BTreeMap, BTreeSet};

use super::scope::{Pool, Step};
use crate::import::godot::tree::{NodeId, Tree};
use crate::import::godot::value::Value;

pub(super) struct Targets<'a> {
    tree: &'a Tree<'a>,
    pools: BTreeMap<Pool, BTreeSet<NodeId>>,
    /// How many more nodes may be visited.
    pub left: usize,
}

impl<'a> Targets<'a> {
    /// Its pools start with the groups that the scene has.
    pub fn new(tree: &'a Tree<'a>, left: usize) -> Self {
        let mut pools = BTreeMap::<_, BTreeSet<_>>::new();
        for (id, node) in tree.nodes.iter().enumerate() {
            node.groups()
                .for_each(|group| _ = pools.entry(Pool::Group(group.into())).or_default().insert(id));
        }
        Self { tree, pools, left }
    }

    /// Puts the nodes that `steps` lead to in the pool that `place` names. It returns whether any is new there.
    pub fn deposit(&mut self, from: Option<NodeId>, place: &Step, steps: &[Step]) -> bool {
        let nodes = self.find(from, steps);
        let Some(pool) = self.pool(from, place).filter(|_| !nodes.is_empty()) else { return false };
        let pool = self.pools.entry(pool).or_default();
        let before = pool.len();
        pool.extend(nodes);
        pool.len() > before
    }

    /// The nodes that `steps` lead to `from` the one that has the script. An autoload is no node of the scene.
    pub fn find(&mut self, from: Option<NodeId>, steps: &[Step]) -> Vec<NodeId> {
        self.left = self.left.saturating_sub(1);
        let mut nodes = Vec::from_iter(from);
        for step in steps {
            let starts = if step.starts_afresh() { vec![0] } else { nodes };
            nodes = starts.into_iter().flat_map(|at| self.next(from, at, step)).take(self.left).collect();
            self.left -= nodes.len();
            if let Step::Descendants(name) = step {
                nodes.retain(|&id| self.tree.nodes[id].name == name);
            }
        }
        nodes
    }

    fn next(&self, from: Option<NodeId>, at: NodeId, step: &Step) -> Vec<NodeId> {
        let tree = self.tree;
        match step {
            Step::Path(path) => Vec::from_iter(self.at_path(at, path)),
            Step::Export(name) => {
                match from.and_then(|from| tree.nodes[from].entry.get(name)).map(|own| own.value) {
                    Some(Value::Path(path)) if !path.is_empty() => Vec::from_iter(self.at_path(at, path)),
                    _ => Vec::new(),
                }
            }
            Step::Children => tree.nodes[at].children.values().copied().collect(),
            Step::Descendants(_) => tree.under(at).skip(1).collect(),
            Step::Owner => Vec::from_iter(tree.nodes[at].added_by),
            Step::Scene => vec![0],
            Step::Pool(_) | Step::GroupIn { .. } => self
                .pool(from, step)
                .and_then(|pool| self.pools.get(&pool))
                .into_iter()
                .flatten()
                .copied()
                .collect(),
            Step::SceneTree | Step::Window | Step::Autoload(_) | Step::Unknown => Vec::new(),
        }
    }

    /// An absolute path leads into the level by way of its root's name, whatever the game has put that in.
    fn at_path(&self, at: NodeId, path: &str) -> Option<NodeId> {
        let Some(path) = path.strip_prefix("/root/") else { return self.tree.find(at, path) };
        let mut names = path.split('/').skip_while(|&name| name != self.tree.nodes[0].name);
        names.next()?;
        names.try_fold(0, |at, name| self.tree.find(at, name))
    }

    fn pool(&self, from: Option<NodeId>, step: &Step) -> Option<Pool> {
        match step {
            Step::Pool(pool) => Some(pool.clone()),
            Step::GroupIn { variable, default } => {
                let set = from.and_then(|from| self.tree.nodes[from].entry.text(variable));
                Some(Pool::Group(set.unwrap_or(default).into()))
            }
            _ => None,
        }
    }
}
