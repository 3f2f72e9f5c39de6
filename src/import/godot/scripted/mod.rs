//! The nodes that a scene's scripts and signals may change. No script is run, so whether they do is not known.

mod acts;
mod chain;
mod scope;
mod targets;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::library::Library;
use super::project::{Project, is_text_resource};
use super::script::{self, file_name};
use super::syntax::Section;
use super::touches::{Reach, Touches};
use super::tree::{NodeId, Tree};
use crate::import::files::Files;
use acts::Acts;
use scope::{Scope, Step};
use targets::Targets;

/// The bytes of code that are searched and the nodes that are visited, together, for a whole scene.
const MAX_WORK: usize = 8 << 20;
/// A node is followed from one pool to the next this many times, as from an autoload's argument to its variable.
const MAX_HANDOVERS: usize = 4;

/// A script with those that it extends.
struct Searched {
    /// How a warning names it.
    who: String,
    acts: Acts,
    /// The nodes that have it. An autoload is none of the scene's.
    nodes: Vec<Option<NodeId>>,
}

/// Adds a touch for each member that a script may change, and returns warnings of the scripts that it cannot search.
pub(super) fn touch(tree: &Tree, project: &Project, files: &mut Files, touches: &mut Touches) -> Vec<String> {
    let (mut left, mut warnings) = (MAX_WORK, Vec::new());
    let scripts = search(tree, project, files, &mut left, &mut warnings);
    let mut targets = Targets::new(tree, left);
    fill_pools(&scripts, &mut targets);
    for Searched { who, acts, nodes } in &scripts {
        let mut done = BTreeSet::new();
        for &node in nodes {
            if let Some(id) = node.filter(|_| acts.makes_shapes) {
                touches.add(id, Reach::Own, format!("{who} makes collision shapes"));
            }
            for act @ (steps, member) in &acts.members {
                // A large group would otherwise be gone through again for each node that has the script.
                if !matches!(steps[..], [Step::Pool(_), ..]) || done.insert(act) {
                    targets
                        .find(node, steps)
                        .into_iter()
                        .for_each(|id| touches.change(tree, id, member, who));
                }
            }
            if targets.left == 0 {
                let from = node.map_or_else(|| who.clone(), |id| tree.title(id));
                warnings.push(format!(
                    "the scripts are too much to search, so what they change from {from} on is not outlined"
                ));
                return warnings;
            }
        }
    }
    warnings
}

/// The scripts of the scene, and then those of the project's autoloads.
fn search(
    tree: &Tree,
    project: &Project,
    files: &mut Files,
    left: &mut usize,
    warnings: &mut Vec<String>,
) -> Vec<Searched> {
    let autoloads = project.autoloads();
    let names = Vec::from_iter(autoloads.iter().map(|(name, _)| *name));
    let (mut known, mut scripts) = (BTreeMap::new(), Vec::new());
    for (id, node) in tree.nodes.iter().enumerate() {
        let Some(script) = node.entry.get("script") else { continue };
        // A built-in script is known by its place in its scene's file.
        let Some(key) =
            script.path().map(|path| (path, 0)).or_else(|| Some(script.resource().ok()?.identity()))
        else {
            continue;
        };
        let index = *known.entry(key).or_insert_with(|| {
            let sources = script::sources(&node.entry, project, files);
            warnings.extend(script::unread(&node.entry, project, &sources).map(|path| {
                let (file, title) = (file_name(&path), tree.title(id));
                format!("the script {file} of {title} is missing or cannot be read, so what it changes is not outlined")
            }));
            let who = format!("the script {}{}", if key.1 == 0 { "" } else { "in " }, file_name(key.0));
            scripts.push(Searched { who, acts: acts_of(&sources, Scope::new(&names, None), left), nodes: Vec::new() });
            scripts.len() - 1
        });
        scripts[index].nodes.push(Some(id));
    }
    for (name, path) in &autoloads {
        let sources = autoload_sources(path, project, files).unwrap_or_default();
        let acts = acts_of(&sources, Scope::new(&names, Some(name)), left);
        scripts.push(Searched { who: format!("the autoload {name:.200}"), acts, nodes: vec![None] });
    }
    scripts
}

/// An autoload is a script, or a scene whose root has one.
fn autoload_sources(path: &Path, project: &Project, files: &mut Files) -> Option<Vec<(PathBuf, String)>> {
    let text = files.read_aside(path).ok()?;
    if !is_text_resource(path) {
        return Some(script::with_bases(Some((path.to_owned(), text)), "Node", project, files));
    }
    let mut library = Library::default();
    library.load(path, text, project, &mut Files::default()).ok()?;
    let tree = Tree::new(&library, library.get(path).ok()?).ok()?;
    Some(script::sources(&tree.nodes[0].entry, project, files))
}

fn acts_of(sources: &[(PathBuf, String)], mut scope: Scope, left: &mut usize) -> Acts {
    let mut acts = Acts::default();
    for (_, code) in sources.iter().rev() {
        *left = left.saturating_sub(code.len());
        if *left > 0 {
            acts.add(code, &mut scope);
        }
    }
    acts
}

fn fill_pools(scripts: &[Searched], targets: &mut Targets) {
    for _ in 0..MAX_HANDOVERS {
        let mut has_grown = false;
        for script in scripts {
            for (place, steps) in &script.acts.deposits {
                for &node in script.nodes.iter().take(targets.left) {
                    has_grown |= targets.deposit(node, place, steps);
                }
            }
        }
        if !has_grown {
            break;
        }
    }
}

/// The connections of signals in all the scenes, each with the root that its paths start from.
fn connections<'a>(tree: &'a Tree, library: &'a Library) -> impl Iterator<Item = (NodeId, &'a Section)> {
    let scenes =
        tree.nodes.iter().enumerate().flat_map(|(id, node)| node.scenes.iter().map(move |path| (id, path)));
    let files = scenes.filter_map(|(root, path)| Some((root, library.get(path).ok()?)));
    files.flat_map(|(root, file)| file.connections.iter().map(move |own| (root, own))).take(MAX_WORK)
}

/// The sender, the receiver and the method of each signal that is connected.
pub(super) fn signals(tree: &Tree, library: &Library) -> Vec<(NodeId, NodeId, String)> {
    let ends = |(root, connection): (NodeId, &Section)| {
        let [from, to] = ["from", "to"].map(|key| tree.find(root, connection.attribute(key)?));
        Some((from?, to?, connection.attribute("method").unwrap_or_default().into()))
    };
    connections(tree, library).filter_map(ends).collect()
}

/// Adds a touch for each signal that is connected straight to a method such as `queue_free`.
pub(super) fn touch_by_signals(tree: &Tree, library: &Library, touches: &mut Touches) {
    for (root, connection) in connections(tree, library) {
        let [signal, to, method] =
            ["signal", "to", "method"].map(|key| connection.attribute(key).unwrap_or_default());
        if let Some(target) = tree.find(root, to) {
            touches.change(tree, target, method, &format!("the signal {signal:.200}"));
        }
    }
}
