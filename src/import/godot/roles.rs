//! Which nodes of a scene are the player, which are other actors, and which are the level.

use std::collections::BTreeMap;

use super::cells::Physics;
use super::classes::{has_shapes, is_ground, is_tile_map};
use super::rig::Rig;
use super::shapes;
use super::tree::{Node, NodeId, Tree};
use crate::formats::Error;
use crate::import::vocabulary::{PLAYER_WORDS, mentions};
use crate::sim::Bounds;

/// An instanced scene with more nodes than this is a part of the level, and not one thing in it.
const LARGEST_THING: usize = 40;

const FOE_WORDS: &str = "enemy monster mob boss npc";

const FIXTURE_WORDS: &str = "platform elevator lift door gate";

/// The bodies that a script or the physics moves.
const FREE_BODIES: [&str; 3] = ["CharacterBody2D", "KinematicBody2D", "RigidBody2D"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NodeUse {
    Level,
    /// The root of the player or an enemy.
    Actor,
    /// Inside this actor or parallax background, and so without a fixed place.
    Carried(NodeId),
    /// A body or an area that its process mode takes out of the physics.
    Disabled,
    /// In a viewport that has another world than the level's.
    Aside,
}

pub(super) struct Player {
    pub id: NodeId,
    /// Around its shapes.
    pub bounds: Bounds,
    pub physics: Physics,
}

/// Its name, its scenes', its groups' and its script's.
fn names<'a>(node: &Node<'a>) -> impl Iterator<Item = &'a str> {
    let script = node.entry.get("script").and_then(|own| own.path()?.file_stem()?.to_str());
    [node.name].into_iter().chain(node.scene_names()).chain(node.groups()).chain(script)
}

/// The instanced scene that `id` is a part of, if that is one small thing.
pub(super) fn thing_of(tree: &Tree, id: NodeId) -> Option<NodeId> {
    let is_thing = |&owner: &NodeId| {
        let nodes = Vec::from_iter(tree.under(owner).take(LARGEST_THING + 1));
        nodes.len() <= LARGEST_THING && !nodes.into_iter().any(|id| is_tile_map(&tree.nodes[id]))
    };
    tree.owner(id).filter(is_thing)
}

fn is_called(tree: &Tree, id: NodeId, words: &str) -> bool {
    [id].into_iter()
        .chain(thing_of(tree, id))
        .flat_map(|id| names(&tree.nodes[id]))
        .any(|name| mentions(name, words))
}

/// The word that says what a name is the name of: `Door` in `BossDoor2`.
fn last_word(name: &str) -> &str {
    let name = name.trim_end_matches(|letter: char| !letter.is_alphabetic());
    &name[name.rfind(|letter: char| !letter.is_lowercase()).unwrap_or(0)..]
}

/// Whether a body that could move freely is a piece of the level all the same.
fn is_fixture(tree: &Tree, rig: &Rig, id: NodeId) -> bool {
    let entry = &tree.nodes[id].entry;
    if tree.nodes[id].class() == "RigidBody2D" {
        return entry.flag("freeze", false).unwrap_or_default()
            || matches!(entry.number("mode", 0.0), Ok(1.0 | 3.0));
    }
    let node = &tree.nodes[id];
    let is_animated =
        [id].iter().chain(node.children.values()).any(|&id| !rig.movement(id).periods.is_empty());
    let has_script =
        [id].into_iter().chain(thing_of(tree, id)).any(|id| tree.nodes[id].entry.get("script").is_some());
    let has_camera = node.children.values().any(|&id| tree.nodes[id].class() == "Camera2D");
    let is_passive =
        is_animated || !has_script || entry.flag("motion/sync_to_physics", false).unwrap_or_default();
    let is_furniture = names(node).any(|name| mentions(last_word(name), FIXTURE_WORDS));
    // With no script to move it, a body in `BossArena` is no boss, though one in `FinalBoss` is.
    let is = |words: &str| {
        let mut outer = thing_of(tree, id).into_iter().flat_map(|whole| names(&tree.nodes[whole]));
        names(node).any(|name| mentions(name, words))
            || outer.any(|name| mentions(if has_script { name } else { last_word(name) }, words))
    };
    let is_actor = has_camera || !is_furniture && (is(FOE_WORDS) || is(PLAYER_WORDS));
    !is_actor && (is_passive || is_called(tree, id, FIXTURE_WORDS))
}

/// Whether a small scene whose root is no body is an enemy, by its name or by the rays that it feels its way with.
fn is_walker(tree: &Tree, rig: &Rig, id: NodeId) -> bool {
    let node = &tree.nodes[id];
    let has_feelers = || node.children.values().any(|&child| tree.nodes[child].class() == "RayCast2D");
    let is_solid = |id: NodeId| {
        is_ground(&tree.nodes[id])
            || FREE_BODIES.contains(&tree.nodes[id].class()) && is_fixture(tree, rig, id)
    };
    !node.scenes.is_empty()
        && thing_of(tree, id) == Some(id)
        && (has_feelers() || is_called(tree, id, FOE_WORDS))
        && !tree.under(id).any(is_solid)
}

/// The innermost viewport that `id` is in. Each has a physics world of its own.
fn world(tree: &Tree, id: NodeId) -> Option<NodeId> {
    tree.upward(id).find(|&id| matches!(tree.nodes[id].class(), "SubViewport" | "Viewport" | "Window"))
}

/// The world that has the most ground, and of equals the outermost.
fn fullest_world(tree: &Tree) -> Option<NodeId> {
    let mut counts = BTreeMap::<_, usize>::new();
    for id in (0..tree.nodes.len()).filter(|&id| is_ground(&tree.nodes[id])) {
        *counts.entry(world(tree, id)).or_default() += 1;
    }
    counts.into_iter().rev().max_by_key(|&(_, count)| count)?.0
}

/// The level is what shares a world with the `player`, if the scene has one.
pub(super) fn all(tree: &Tree, rig: &Rig, player: Option<NodeId>) -> Vec<NodeUse> {
    let level = player.map_or_else(|| fullest_world(tree), |player| world(tree, player));
    let mut roles = Vec::new();
    for (id, node) in tree.nodes.iter().enumerate() {
        let carrier = node.parent.and_then(|parent| match roles[parent] {
            NodeUse::Actor => Some(parent),
            NodeUse::Carried(carrier) => Some(carrier),
            _ => None,
        });
        let is_removed = || node.entry.get("disable_mode").and_then(|own| own.value.flag()) != Some(true);
        roles.push(match (node.class(), carrier) {
            _ if world(tree, id) != level => NodeUse::Aside,
            (_, Some(carrier)) => NodeUse::Carried(carrier),
            ("ParallaxBackground" | "Parallax2D", _) if id != 0 => NodeUse::Carried(id),
            (class, _) if FREE_BODIES.contains(&class) && !is_fixture(tree, rig, id) => NodeUse::Actor,
            ("Node2D" | "Area2D", _) if is_walker(tree, rig, id) => NodeUse::Actor,
            _ if has_shapes(node) && tree.is_disabled(id) && is_removed() => NodeUse::Disabled,
            _ => NodeUse::Level,
        });
    }
    roles
}

/// The first body that is called the player or has the camera, or else the only one that walks.
pub(super) fn player(tree: &Tree, rig: &Rig) -> Result<Option<Player>, Error> {
    let bodies = Vec::from_iter(
        (0..tree.nodes.len())
            .filter(|&id| FREE_BODIES.contains(&tree.nodes[id].class()) && !is_fixture(tree, rig, id)),
    );
    let rank = |&id: &NodeId| {
        let has_camera = tree.under(id).take(200).any(|id| tree.nodes[id].class() == "Camera2D");
        let is_alone =
            bodies.len() == 1 && tree.nodes[id].class() != "RigidBody2D" && !is_called(tree, id, FOE_WORDS);
        (is_called(tree, id, PLAYER_WORDS), has_camera, is_alone && is_called(tree, id, "character"))
    };
    let Some(id) =
        bodies.iter().rev().copied().max_by_key(rank).filter(|id| rank(id) != (false, false, false))
    else {
        return Ok(None);
    };
    let mut bounds = Bounds::EMPTY;
    for &child in tree.nodes[id].children.values() {
        for outline in shapes::of_node(&tree.nodes[child])? {
            bounds = outline
                .geometry()
                .map_or(bounds, |geometry| bounds.union(rig.frame(child, 0.0).place(geometry).bounds()));
        }
    }
    Ok(Some(Player { id, bounds, physics: Physics::read(&tree.nodes[id].entry, "")? }))
}
