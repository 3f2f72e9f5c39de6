//! Which nodes of a scene are the player, which are other actors, and which are the level.

use super::cells::Physics;
use super::rig::Rig;
use super::shapes;
use super::tree::{Node, NodeId, Tree};
use crate::formats::Error;
use crate::import::vocabulary::{PLAYER_WORDS, mentions};
use crate::sim::Bounds;

/// An instanced scene with more nodes than this is a part of the level, and not one thing in it.
const LARGEST_THING: usize = 40;

const FOE_WORDS: &str = "enemy monster mob boss npc";

/// The bodies that a script or the physics moves.
const FREE_BODIES: [&str; 3] = ["CharacterBody2D", "KinematicBody2D", "RigidBody2D"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NodeUse {
    Level,
    /// The root of the player or an enemy.
    Actor,
    /// Inside an actor or a parallax background, or switched off.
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

pub(super) fn is_tile_map(node: &Node) -> bool {
    matches!(node.class(), "TileMap" | "TileMapLayer")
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
    let is_actor = has_camera || is_called(tree, id, FOE_WORDS) || is_called(tree, id, PLAYER_WORDS);
    !is_actor && (is_passive || is_called(tree, id, "platform elevator lift door gate"))
}

pub(super) fn all(tree: &Tree, rig: &Rig) -> Vec<NodeUse> {
    let mut roles = Vec::new();
    for (id, node) in tree.nodes.iter().enumerate() {
        let is_off =
            node.entry.is_godot_4() && node.entry.number("process_mode", 0.0).is_ok_and(|mode| mode == 4.0);
        // What feels its way with rays walks about.
        let has_feelers = || node.children.values().any(|&child| tree.nodes[child].class() == "RayCast2D");
        let is_thing = || thing_of(tree, id) == Some(id);
        roles.push(match node.class() {
            _ if node.parent.is_some_and(|parent| roles[parent] != NodeUse::Level) || is_off => {
                NodeUse::Aside
            }
            "ParallaxBackground" | "Parallax2D" if id != 0 => NodeUse::Aside,
            class if FREE_BODIES.contains(&class) && !is_fixture(tree, rig, id) => NodeUse::Actor,
            "Node2D" | "Area2D"
                if !node.scenes.is_empty()
                    && is_thing()
                    && (has_feelers() || is_called(tree, id, FOE_WORDS)) =>
            {
                NodeUse::Actor
            }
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
