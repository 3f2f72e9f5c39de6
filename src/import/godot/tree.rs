//! A scene as a tree of nodes, with the scenes that it inherits and instances filled in.

use std::collections::BTreeMap;
use std::path::Path;

use super::entry::Entry;
use super::library::{File, Library};
use super::syntax::Section;
use super::value::Value;
use crate::formats::Error;
use crate::import::frame::Frame;

const MAX_NODES: usize = 200_000;
/// Of the text of all nodes, each as often as it is instanced.
const MAX_BYTES: usize = 96 << 20;
/// Of nodes in nodes, and of scenes in scenes.
const MAX_DEPTH: usize = 100;

/// A place in a tree's list. A parent's is before its children's.
pub(super) type NodeId = usize;

pub(super) struct Node<'a> {
    pub name: &'a str,
    pub entry: Entry<'a>,
    pub parent: Option<NodeId>,
    pub children: BTreeMap<&'a str, NodeId>,
    /// The scenes that it is the root of, from the one that the others inherit.
    pub scenes: Vec<&'a Path>,
    /// For a scene that is placed as a tile, what its cell does after its own transform.
    pub cell: Option<Frame>,
    /// The root of the scene whose file adds it, which Godot calls its owner.
    pub added_by: Option<NodeId>,
    depth: usize,
}

pub(super) struct Tree<'a> {
    library: &'a Library,
    pub nodes: Vec<Node<'a>>,
    /// Why parts are missing.
    pub gaps: Vec<String>,
    /// Whether an instanced scene could not be read, so that a parent may be missing here and not in the game.
    is_incomplete: bool,
    /// The nodes that each scene adds, by that scene's root and their `unique_id`.
    ids: BTreeMap<(NodeId, i64), NodeId>,
    /// The same for those that `%Name` finds.
    unique_names: BTreeMap<(NodeId, &'a str), NodeId>,
    bytes: usize,
}

impl<'a> Node<'a> {
    pub fn class(&self) -> &'a str {
        self.entry.class()
    }

    pub fn groups(&self) -> impl Iterator<Item = &'a str> {
        let lists =
            self.entry.sections.iter().filter_map(|(_, section)| section.attributes.get("groups")?.list());
        lists.flatten().filter_map(Value::text)
    }

    /// Of its scenes' files, without their extensions.
    pub fn scene_names(&self) -> impl Iterator<Item = &'a str> {
        self.scenes.iter().filter_map(|path| path.file_stem()?.to_str())
    }
}

impl<'a> Tree<'a> {
    pub fn new(library: &'a Library, file: &'a File) -> Result<Self, Error> {
        let mut tree = Self {
            library,
            nodes: Vec::new(),
            gaps: Vec::new(),
            is_incomplete: false,
            ids: BTreeMap::new(),
            unique_names: BTreeMap::new(),
            bytes: 0,
        };
        tree.instance(file, None)?;
        Ok(tree)
    }

    /// Adds the scene in `file`, and returns its root. No path leads to that.
    pub fn instance(&mut self, file: &'a File, parent: Option<NodeId>) -> Result<NodeId, Error> {
        let root = self.add_scene(file, parent, &mut Vec::new())?;
        for (id, node) in self.nodes.iter().enumerate().skip(root) {
            if let Some(scene) = node.added_by
                && node.entry.flag("unique_name_in_owner", false)?
            {
                self.unique_names.entry((scene, node.name)).or_insert(id);
            }
        }
        Ok(root)
    }

    /// `open` are the scenes that it is inside.
    fn add_scene(
        &mut self,
        file: &'a File,
        parent: Option<NodeId>,
        open: &mut Vec<&'a Path>,
    ) -> Result<NodeId, Error> {
        let Some((first, rest)) = file.nodes.split_first() else {
            return Err(file.error(0, "has no nodes; the file may be cut off"));
        };
        open.push(&file.path);
        self.count(file, first)?;
        let root = self.add_node(file, first, parent, open)?.map_err(|cause| {
            file.error(first.offset, format!("the scene that this one inherits cannot be read: {cause}"))
        })?;
        self.nodes[root].scenes.push(&file.path);
        for section in rest {
            self.count(file, section)?;
            let name = section
                .attribute("name")
                .ok_or_else(|| file.error(section.offset, "this node has no `name`"))?;
            let path = section.attribute("parent").ok_or_else(|| {
                file.error(section.offset, "this node has no `parent`, but is not the first")
            })?;
            let is_new = ["type", "instance", "instance_placeholder"]
                .iter()
                .any(|key| section.attributes.contains_key(*key));
            let parent = self.find(root, path).or_else(|| self.find_by_ids(root, section));
            if !is_new {
                // Godot too drops changes to a node that its scene no longer has.
                if let Some(changed) = self.changed_by(section, root, parent) {
                    self.nodes[changed].entry.sections.push((file, section));
                }
                continue;
            }
            // Godot 4 puts a node whose parent is gone under the root, by another name.
            if parent.is_none() && (!file.is_godot_4 || self.is_incomplete) {
                self.gaps.push(format!("the node {name} is left out, as there is no parent {path}"));
                continue;
            }
            match self.add_node(file, section, parent.or(Some(root)), open)? {
                Ok(child) => {
                    match parent {
                        Some(parent) => _ = self.nodes[parent].children.insert(name, child),
                        None => self.gaps.push(format!(
                            "the node {name} is put under the root, as there is no parent {path}"
                        )),
                    }
                    self.nodes[child].added_by = Some(root);
                    self.ids.extend(unique_id(section).map(|own| ((root, own), child)));
                }
                Err(cause) => {
                    self.is_incomplete = true;
                    self.gaps.push(format!("an instanced scene is left out: {cause}"));
                }
            }
        }
        open.pop();
        Ok(root)
    }

    /// The parent of `section` by its `parent_id_path`, which has an id for each scene on the way down from `root`.
    fn find_by_ids(&self, root: NodeId, section: &Section) -> Option<NodeId> {
        let ids = section.attributes.get("parent_id_path")?.numbers().filter(|ids| !ids.is_empty())?;
        ids.iter().try_fold(root, |scene, &own| self.ids.get(&(scene, own as i64)).copied())
    }

    /// The node that `section` changes. One that has been renamed or moved in its own scene is found by its id.
    fn changed_by(&self, section: &Section, root: NodeId, parent: Option<NodeId>) -> Option<NodeId> {
        let by_name = parent.and_then(|parent| self.nodes[parent].children.get(section.attribute("name")?));
        let by_id = || {
            let is_scene = |&id: &NodeId| !self.nodes[id].scenes.is_empty();
            self.ids.get(&(self.upward(parent.unwrap_or(root)).find(is_scene)?, unique_id(section)?))
        };
        by_name.or_else(by_id).copied()
    }

    fn count(&mut self, file: &File, section: &Section) -> Result<(), Error> {
        self.bytes += section.length;
        if self.bytes > MAX_BYTES || self.nodes.len() >= MAX_NODES {
            return Err(file.error(
                section.offset,
                format!(
                    "the scene passes the limit of {MAX_NODES} nodes, or of {} MiB with all its instances",
                    MAX_BYTES >> 20
                ),
            ));
        }
        Ok(())
    }

    /// The inner error says why the scene that it instances cannot be read.
    fn add_node(
        &mut self,
        file: &'a File,
        section: &'a Section,
        parent: Option<NodeId>,
        open: &mut Vec<&'a Path>,
    ) -> Result<Result<NodeId, String>, Error> {
        let (name, depth) = (
            section.attribute("name").unwrap_or_default(),
            parent.map_or(0, |parent| self.nodes[parent].depth + 1),
        );
        if depth.max(open.len()) > MAX_DEPTH {
            return Err(
                file.error(section.offset, format!("nodes nest deeper than the limit of {MAX_DEPTH}"))
            );
        }
        let Some(instance) = section.attributes.get("instance") else {
            let entry = Entry::new(self.library, file, section);
            self.nodes.push(Node {
                name,
                entry,
                parent,
                children: BTreeMap::new(),
                scenes: Vec::new(),
                cell: None,
                added_by: None,
                depth,
            });
            return Ok(Ok(self.nodes.len() - 1));
        };
        let path = if let Value::External(id) = instance { file.externals.get(id) } else { None };
        let path =
            path.ok_or_else(|| file.error(section.offset, "`instance` names no scene that the file has"))?;
        if open.contains(&path.as_path()) {
            return Err(file.error(section.offset, format!("{} is instanced inside itself", path.display())));
        }
        let root = match self.library.get(path) {
            Ok(inner) => self.add_scene(inner, parent, open)?,
            Err(cause) => return Ok(Err(cause)),
        };
        self.nodes[root].name = name;
        self.nodes[root].entry.sections.push((file, section));
        Ok(Ok(root))
    }

    /// The node at the end of `path`.
    pub fn find(&self, from: NodeId, path: &str) -> Option<NodeId> {
        path.split('/').try_fold(from, |at, step| match step {
            "" | "." => Some(at),
            ".." => self.nodes[at].parent,
            // A unique name is one of the node's own scene, or else of the scene that it is in.
            _ if step.starts_with('%') => {
                let mut scenes = [at].into_iter().chain(self.nodes[at].added_by);
                scenes.find_map(|scene| self.unique_names.get(&(scene, &step[1..])).copied())
            }
            _ => self.nodes[at].children.get(step).copied(),
        })
    }

    /// `id`, and then each node that it is in.
    pub fn upward(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self.nodes[id].parent)
    }

    /// `id`, and all that are in it.
    pub fn under(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let mut pending = vec![id];
        std::iter::from_fn(move || {
            pending.pop().inspect(|&next| pending.extend(self.nodes[next].children.values()))
        })
    }

    /// The root of the innermost instanced scene that `id` is in, if it is in one.
    pub fn owner(&self, id: NodeId) -> Option<NodeId> {
        self.upward(id).find(|&id| id != 0 && !self.nodes[id].scenes.is_empty())
    }

    /// Whether Godot 4 runs the node while the game is not paused, by its own process mode or the one that it inherits.
    pub fn is_processed(&self, id: NodeId) -> bool {
        const WHEN_PAUSED: f64 = 2.0;
        self.process_mode(id) != WHEN_PAUSED && !self.is_disabled(id)
    }

    pub fn is_disabled(&self, id: NodeId) -> bool {
        const DISABLED: f64 = 4.0;
        self.process_mode(id) == DISABLED
    }

    fn process_mode(&self, id: NodeId) -> f64 {
        let entries = self.upward(id).map(|id| &self.nodes[id].entry).filter(|entry| entry.is_godot_4());
        entries
            .filter_map(|entry| entry.get("process_mode")?.value.number())
            .find(|&mode| mode != 0.0)
            .unwrap_or(0.0)
    }

    /// What a message calls it: its path, or the end of a long one, or for the root its name.
    pub fn title(&self, id: NodeId) -> String {
        const LONGEST: usize = 300;
        let whole = if id == 0 { self.nodes[id].name.into() } else { self.path(id).join("/") };
        whole[whole.char_indices().nth_back(LONGEST).map_or(0, |(at, _)| at)..].into()
    }

    /// The names from the root's child down to `id`.
    pub fn path(&self, id: NodeId) -> Vec<String> {
        let mut names = Vec::from_iter(
            self.upward(id).filter(|&id| id != 0).map(|id| self.nodes[id].name.chars().take(200).collect()),
        );
        names.reverse();
        names
    }
}

fn unique_id(section: &Section) -> Option<i64> {
    Some(section.attributes.get("unique_id")?.number()? as i64)
}
