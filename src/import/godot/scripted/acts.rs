//! What a script's text sets or calls that may bear on collision, and on which nodes.

use std::collections::BTreeSet;

use super::chain::{self, Chain, Link};
use super::scope::{Pool, Reference, Scope, Step};
use crate::import::godot::touches::bears_on_collision;

/// The classes that a script makes to add a collision shape.
const SHAPES: [&str; 2] = ["CollisionShape2D", "CollisionPolygon2D"];
/// The methods that set or call the member which their first argument names.
const BY_NAME: [&str; 5] = ["set", "set_deferred", "set_indexed", "call", "call_deferred"];

/// A member, with the way to its node from the one that has the script.
type Act = (Vec<Step>, String);

#[derive(Default)]
pub(super) struct Acts {
    pub members: BTreeSet<Act>,
    /// The pools that it puts nodes in, each with the way to those.
    pub deposits: BTreeSet<(Step, Vec<Step>)>,
    pub makes_shapes: bool,
}

impl Acts {
    /// Adds those of `code`, after the scripts that it extends.
    pub fn add(&mut self, code: &str, scope: &mut Scope) {
        // A function may use a variable that a later one sets.
        chain::chains(code).for_each(|chain| scope.read(&chain));
        for chain in chain::chains(code) {
            if !chain.is_heading() {
                let is_made = chain.before.ends_with("new")
                    || chain.links.get(1).is_some_and(|link| link.name == "new");
                self.makes_shapes |= is_made && SHAPES.contains(&chain.links[0].name);
                let indirect = chain
                    .links
                    .iter()
                    .filter_map(|link| tweened(link, scope).or_else(|| on_group(link, scope)));
                let found = direct(&chain, scope).into_iter().chain(indirect);
                self.members.extend(found.filter(|(_, member)| bears_on_collision(member)));
                self.deposits.extend(deposits(&chain, scope));
            }
            scope.read(&chain);
        }
    }
}

/// What the chain itself assigns to or calls.
fn direct(chain: &Chain, scope: &Scope) -> Option<Act> {
    let (Reference { steps, resource }, rest) = scope.follow(&chain.links);
    let is_change = |link: &Link| {
        ["set", "add_", "remove_", "clear", "call"].iter().any(|it| link.word().starts_with(it))
    };
    let is_changed =
        chain.is_assigned() || rest.last().is_some_and(|link| link.arguments.is_some() && is_change(link));
    if let Some(resource) = resource {
        // Giving a variable another resource changes no node.
        let is_variable = chain.links.len() == 1 && scope.is_variable(chain.links[0].name);
        return (is_changed && !is_variable).then_some((steps, resource));
    }
    let (link, word) = (rest.first()?, rest.first()?.word());
    match word.as_str() {
        word if BY_NAME.contains(&word) => Some((steps, named(link.arguments?)?)),
        "remove_child" => Some((scope.node(link.arguments?)?, word)),
        // A signal or a tween is often handed this one, uncalled.
        "queue_free" => Some((steps, word)),
        _ => (is_changed || link.arguments.is_some()).then_some((steps, word)),
    }
}

/// What a call has a tween change.
fn tweened(call: &Link, scope: &Scope) -> Option<Act> {
    let arguments = call
        .arguments
        .filter(|_| matches!(call.word().as_str(), "tween_property" | "interpolate_property"))?;
    let (target, rest) = chain::links(arguments.trim_start());
    let (Reference { steps, resource }, unknown) = scope.follow(&target);
    let member = resource.or_else(|| named(rest))?;
    unknown.is_empty().then_some((steps, member))
}

/// What a call sets or calls on all the nodes of a group. A method of their own script is searched with that script.
fn on_group(call: &Link, scope: &Scope) -> Option<Act> {
    let flags = match call.word().as_str() {
        "call_group" | "set_group" => 0,
        "call_group_flags" | "set_group_flags" => 1,
        _ => return None,
    };
    let arguments = call.each_argument();
    let (group, rest) = arguments.get(flags..)?.split_first()?;
    let member = rest.iter().map_while(|it| named(it)).find(|member| !BY_NAME.contains(&member.as_str()))?;
    Some((vec![scope.group(group)], member))
}

/// The nodes that the chain adds to a group or hands to an autoload, each with the pool that it is then in.
fn deposits(chain: &Chain, scope: &Scope) -> Vec<(Step, Vec<Step>)> {
    let (Reference { steps, .. }, rest) = scope.follow(&chain.links);
    let put = |pool: &Step, code: &str| Some((pool.clone(), scope.node(code)?));
    let Some((call, arguments)) = rest.first().and_then(|link| Some((link, link.arguments?))) else {
        let declared = scope.autoload.zip(chain.variable().filter(|_| chain.declares()));
        return Vec::from_iter(match (&steps[..], declared) {
            _ if !rest.is_empty() => None,
            (_, Some((autoload, name))) => {
                Some((Step::Pool(Pool::Variable { autoload: autoload.into(), name: name.into() }), steps))
            }
            ([pool @ Step::Pool(Pool::Variable { .. })], _) if chain.is_assigned() => {
                chain.after.split_once('=').and_then(|(_, value)| put(pool, value))
            }
            _ => None,
        });
    };
    let autoload = match (&steps[..], call.word().as_str()) {
        (_, "add_to_group") => {
            return Vec::from_iter(call.each_argument().first().map(|group| (scope.group(group), steps)));
        }
        ([pool @ Step::Pool(Pool::Variable { .. })], "append" | "push_back" | "push_front" | "add") => {
            return Vec::from_iter(put(pool, arguments));
        }
        ([Step::Autoload(name)], _) => Some(name.as_str()),
        ([], _) => scope.autoload,
        _ => None,
    };
    let handed = |(index, code)| {
        put(&Step::Pool(Pool::Argument { autoload: autoload?.into(), function: call.word(), index }), code)
    };
    call.each_argument().into_iter().enumerate().filter_map(handed).collect()
}

/// The member that `arguments` name in quotes, without the part that may follow a colon.
fn named(arguments: &str) -> Option<String> {
    Some(chain::quoted(arguments)?.split(':').find(|part| !part.is_empty())?.into())
}
