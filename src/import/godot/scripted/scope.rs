//! Which nodes the names in a script stand for.

use std::collections::BTreeMap;

use super::chain::{self, Chain, Link};
use crate::import::godot::touches::bears_on_collision;

const MAX_STEPS: usize = 16;
/// The members that are resources, so that a variable that holds one can change it.
const RESOURCES: [&str; 3] = ["shape", "curve", "tile_set"];

/// A part of the way from the node that has a script to another.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Step {
    Path(String),
    /// The node that the scene gives the exported variable of this name.
    Export(String),
    Children,
    /// Those of this name, at any depth.
    Descendants(String),
    Owner,
    /// The level's root, from wherever the way has led.
    Scene,
    /// The nodes in a pool, from wherever the way has led.
    Pool(Pool),
    /// The same for the group that a variable names. A scene may override the `default` that the script gives that.
    GroupIn {
        variable: String,
        default: String,
    },
    /// These are not in the level, but the way may lead on from them.
    SceneTree,
    Window,
    Autoload(String),
    /// A function's argument, which may be anything.
    Unknown,
}

/// A place where scripts leave nodes for other scripts.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pool {
    Group(String),
    Variable { autoload: String, name: String },
    Argument { autoload: String, function: String, index: usize },
}

/// A node, or a resource of one.
#[derive(Clone, Default)]
pub(super) struct Reference {
    pub steps: Vec<Step>,
    pub resource: Option<String>,
}

pub(super) struct Scope<'a> {
    /// The names of the project's autoloads, and of the one that has this script.
    autoloads: &'a [&'a str],
    pub autoload: Option<&'a str>,
    variables: BTreeMap<String, Reference>,
    /// Those of the function that is being read.
    parameters: BTreeMap<String, Step>,
    /// The constants and variables that are given a text.
    texts: BTreeMap<String, String>,
}

impl<'a> Scope<'a> {
    pub fn new(autoloads: &'a [&'a str], autoload: Option<&'a str>) -> Self {
        let (variables, parameters, texts) = Default::default();
        Self { autoloads, autoload, variables, parameters, texts }
    }

    /// Takes up a function's heading, or what the chain gives to a variable.
    pub fn read(&mut self, chain: &Chain) {
        if chain.is_heading() {
            return self.enter(&chain.links[0]);
        }
        self.texts.extend(chain.text().map(|text| (chain.links[0].name.into(), text.into())));
        let Some(variable) = chain.variable() else { return };
        let (reference, rest) = self.follow(&chain.links);
        let is_named = chain.links.len() > 1
            || chain.links[0].arguments.is_some()
            || !matches!(reference.steps[..], [Step::Export(_) | Step::Unknown]);
        // An autoload's own variables are pools, since other scripts may set them too.
        let is_own = self.autoload.is_none() || chain.declares();
        if rest.is_empty() && is_named && is_own && reference.steps.len() <= MAX_STEPS {
            self.variables.insert(variable.into(), reference);
        } else if chain.before.ends_with(" in") {
            self.variables.remove(variable);
        }
    }

    fn enter(&mut self, function: &Link) {
        let parameter = |(index, text): (usize, &str)| {
            let step = self.autoload.map_or(Step::Unknown, |autoload| {
                Step::Pool(Pool::Argument { autoload: autoload.into(), function: function.word(), index })
            });
            (chain::links(text).0[0].name.into(), step)
        };
        self.parameters = function.each_argument().into_iter().enumerate().map(parameter).collect();
    }

    pub fn is_variable(&self, name: &str) -> bool {
        self.variables.contains_key(name)
    }

    /// The way to the node that `code` starts with.
    pub fn node(&self, code: &str) -> Option<Vec<Step>> {
        let (links, _) = chain::links(code.trim_start());
        let (reference, rest) = self.follow(&links);
        (rest.is_empty() && reference.resource.is_none()).then_some(reference.steps)
    }

    /// The group that an `argument` names.
    pub fn group(&self, argument: &str) -> Step {
        let variable = || Step::GroupIn {
            variable: argument.into(),
            default: self.texts.get(argument).cloned().unwrap_or_default(),
        };
        chain::quoted(argument).map_or_else(variable, |name| Step::Pool(Pool::Group(name.into())))
    }

    /// The node or resource that the first of `links` lead to, and the rest of them.
    pub fn follow<'l>(&self, links: &'l [Link<'l>]) -> (Reference, &'l [Link<'l>]) {
        let mut found = Reference::default();
        for (index, link) in links.iter().enumerate() {
            if found.resource.is_some() || !self.take(link, &mut found) {
                return (found, &links[index..]);
            }
        }
        (found, &[])
    }

    /// Goes on from `found` by `link`, and returns whether that leads to a node or a resource.
    fn take(&self, link: &Link, found: &mut Reference) -> bool {
        let (word, name, last) = (link.word(), link.name, found.steps.last());
        let variable_of =
            |autoload: &str| Step::Pool(Pool::Variable { autoload: autoload.into(), name: name.into() });
        let step = match (word.as_str(), link.arguments, last) {
            ("self" | "this", None, _) | ("instance", None, Some(Step::Autoload(_))) => return true,
            ("front" | "back" | "pick_random" | "values", Some(_), Some(_)) => return true,
            _ if name.starts_with(['$', '%']) => self.path(&name.replace(['$', '"', '\''], ""), last),
            ("get_node" | "get_node_or_null", Some(variable), _) => {
                link.quoted().map_or_else(|| Step::Export(variable.into()), |path| self.path(path, last))
            }
            ("find_child" | "find_node", Some(_), _) => {
                Step::Descendants(link.quoted().unwrap_or_default().into())
            }
            ("get_parent", Some(_), _) => Step::Path("..".into()),
            ("get_child" | "get_children", Some(_), _) => Step::Children,
            ("owner", None, _) | ("get_owner", Some(_), _) => Step::Owner,
            ("get_tree", Some(_), _) => Step::SceneTree,
            ("root" | "get_root", _, Some(Step::SceneTree)) => Step::Window,
            ("current_scene" | "get_current_scene", _, Some(Step::SceneTree)) => Step::Scene,
            ("get_nodes_in_group" | "get_first_node_in_group", Some(group), _) => self.group(group.trim()),
            (_, None, Some(Step::Autoload(autoload))) => variable_of(autoload),
            (_, None, None) if self.parameters.contains_key(name) => self.parameters[name].clone(),
            (_, None, None) if self.variables.contains_key(name) => {
                *found = self.variables[name].clone();
                return true;
            }
            (_, None, None) if self.autoloads.contains(&name) => Step::Autoload(name.into()),
            (word, None, _) if RESOURCES.contains(&word) => {
                found.resource = Some(word.into());
                return true;
            }
            (word, None, None) if !bears_on_collision(word) => {
                self.autoload.map_or_else(|| Step::Export(name.into()), variable_of)
            }
            _ => return false,
        };
        if step.starts_afresh() {
            found.steps.clear();
        }
        found.steps.push(step);
        true
    }

    /// The step for a node's `path`, after the `last`.
    fn path(&self, path: &str, last: Option<&Step>) -> Step {
        match path.strip_prefix("/root/").or((last == Some(&Step::Window)).then_some(path)) {
            Some(name) if self.autoloads.contains(&name) => Step::Autoload(name.into()),
            Some(path) => Step::Path(format!("/root/{path}")),
            None => Step::Path(path.into()),
        }
    }
}

impl Step {
    /// Whether it leads to the same nodes whatever steps came before it.
    pub fn starts_afresh(&self) -> bool {
        match self {
            Self::Path(path) => path.starts_with('/'),
            Self::Export(_) | Self::Children | Self::Descendants(_) | Self::Owner => false,
            _ => true,
        }
    }
}
