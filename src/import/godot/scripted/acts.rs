//! What a script's text sets or calls that may bear on collision, and on which nodes.

use std::collections::{BTreeMap, BTreeSet};

use super::chain::{self, Chain, Link};
use crate::import::godot::touches::bears_on_collision;

const MAX_STEPS: usize = 16;
/// The classes that a script makes to add a collision shape.
const SHAPES: [&str; 2] = ["CollisionShape2D", "CollisionPolygon2D"];
/// The members that are resources, so that a variable that holds one can change it.
const RESOURCES: [&str; 3] = ["shape", "curve", "tile_set"];

#[derive(Default)]
pub(super) struct Acts {
    /// Each member, with the way to its node from the one that has the script.
    pub members: BTreeSet<(Vec<Step>, String)>,
    pub makes_shapes: bool,
    /// The variables that hold a node, or a resource of one.
    variables: BTreeMap<String, Reference>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Step {
    Path(String),
    /// The node that the scene gives the exported variable of this name.
    Export(String),
    Children,
    Owner,
}

#[derive(Clone, Default)]
struct Reference {
    steps: Vec<Step>,
    resource: Option<String>,
}

impl Acts {
    /// Adds those of `code`, after the scripts that it extends.
    pub fn add(&mut self, code: &str) {
        // A function may use a variable that a later one sets.
        chain::chains(code).for_each(|chain| self.remember(&chain));
        for chain in chain::chains(code).filter(|chain| !chain.before.ends_with("func")) {
            let is_made =
                chain.before.ends_with("new") || chain.links.get(1).is_some_and(|link| link.name == "new");
            self.makes_shapes |= is_made && SHAPES.contains(&chain.links[0].name);
            let found = Vec::from_iter(self.direct(&chain).into_iter().chain(self.tweened(&chain)));
            self.members.extend(found.into_iter().filter(|(_, member)| bears_on_collision(member)));
            self.remember(&chain);
        }
    }

    fn remember(&mut self, chain: &Chain) {
        let Some(variable) = chain.variable() else { return };
        let (reference, rest) = self.follow(&chain.links);
        let is_named = chain.links.len() > 1 || !matches!(reference.steps[..], [Step::Export(_)]);
        if rest.is_empty()
            && (is_named || chain.links[0].arguments.is_some())
            && reference.steps.len() <= MAX_STEPS
        {
            self.variables.insert(variable.into(), reference);
        }
    }

    /// The node or resource that the first of `links` lead to, and the rest of them.
    fn follow<'a>(&self, links: &'a [Link<'a>]) -> (Reference, &'a [Link<'a>]) {
        let mut found = Reference::default();
        for (index, link) in links.iter().enumerate() {
            let (word, is_first) = (link.word(), found.steps.is_empty());
            let step = match (word.as_str(), link.arguments) {
                _ if found.resource.is_some() => return (found, &links[index..]),
                ("self" | "this", None) => continue,
                _ if link.name.starts_with(['$', '%']) => Step::Path(link.name.replace(['$', '"', '\''], "")),
                ("get_node" | "get_node_or_null" | "find_child" | "find_node", Some(variable)) => link
                    .quoted()
                    .map_or_else(|| Step::Export(variable.into()), |path| Step::Path(path.into())),
                ("get_parent", Some(_)) => Step::Path("..".into()),
                ("get_child" | "get_children", Some(_)) => Step::Children,
                ("owner", None) | ("get_owner", Some(_)) => Step::Owner,
                (_, None) if is_first && self.variables.contains_key(link.name) => {
                    found = self.variables[link.name].clone();
                    continue;
                }
                (word, None) if RESOURCES.contains(&word) => {
                    found.resource = Some(word.into());
                    continue;
                }
                (word, None) if is_first && !bears_on_collision(word) => Step::Export(link.name.into()),
                _ => return (found, &links[index..]),
            };
            found.steps.push(step);
        }
        (found, &[])
    }

    /// What the chain itself assigns to or calls.
    fn direct(&self, chain: &Chain) -> Option<(Vec<Step>, String)> {
        let (Reference { steps, resource }, rest) = self.follow(&chain.links);
        let is_change = |link: &Link| {
            ["set", "add_", "remove_", "clear", "call"].iter().any(|it| link.word().starts_with(it))
        };
        let is_changed = chain.is_assigned()
            || rest.last().is_some_and(|link| link.arguments.is_some() && is_change(link));
        if let Some(resource) = resource {
            // Giving a variable another resource changes no node.
            let is_variable = chain.links.len() == 1 && self.variables.contains_key(chain.links[0].name);
            return (is_changed && !is_variable).then_some((steps, resource));
        }
        let (link, word) = (rest.first()?, rest.first()?.word());
        match word.as_str() {
            "set" | "set_deferred" | "set_indexed" | "call" | "call_deferred" => Some((steps, named(link)?)),
            // A signal or a tween is often handed this one, uncalled.
            "queue_free" => Some((steps, word)),
            _ => (is_changed || link.arguments.is_some()).then_some((steps, word)),
        }
    }

    /// What the chain has a tween change.
    fn tweened(&self, chain: &Chain) -> Vec<(Vec<Step>, String)> {
        let tweened = |link: &Link| {
            let (target, rest) = chain::links(link.arguments?.trim_start());
            let (Reference { steps, resource }, unknown) = self.follow(&target);
            let member = resource.or_else(|| named(&Link { arguments: Some(rest), ..*link }))?;
            unknown.is_empty().then_some((steps, member))
        };
        let is_tween =
            |link: &&Link| matches!(link.word().as_str(), "tween_property" | "interpolate_property");
        chain.links.iter().filter(is_tween).filter_map(tweened).collect()
    }
}

/// The member that a call names in quotes, without the part that may follow a colon.
fn named(call: &Link) -> Option<String> {
    Some(call.quoted()?.split(':').find(|part| !part.is_empty())?.into())
}
