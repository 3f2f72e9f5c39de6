//! The mistakes that can be made in setting an agent up.

use godot::prelude::*;

use super::target::beat_of;
use super::{GoalKind, HopgraphAgent2D, Target};
use crate::actions::BUTTONS;
use crate::body::{Outline, body_of};
use crate::calls::{Dynamic, singleton, subtree};
use crate::region::HopgraphRegion2D;

pub(super) fn of(agent: &HopgraphAgent2D) -> Vec<String> {
    let node: Gd<Node> = agent.to_gd().upcast();
    let Some(body) = body_of(&node) else {
        return vec!["It needs a CharacterBody2D or a RigidBody2D above it, to take to its target.".into()];
    };
    let (parts, size) = (subtree(&body.clone().upcast()), Outline::of(body.clone()).size());
    let is_in_level = body.get_owner().is_some_and(|scene| {
        subtree(&scene).iter().any(|it| it.is_a("TileMapLayer") || it.is_a("StaticBody2D"))
    });
    let mistakes = [
        (
            size.x <= 0.0 || size.y <= 0.0,
            "The body has no collision shape, so its size and its feet are not known.",
        ),
        (
            body.property::<u32>("collision_mask") == 0,
            "The body's collision mask is empty, so it can stand on nothing.",
        ),
        (
            parts.iter().filter(|it| it.is_a("HopgraphAgent2D")).count() > 1,
            "The body has another agent. Keep one.",
        ),
        (
            is_in_level && HopgraphRegion2D::around(&node).is_none(),
            "The level has no HopgraphRegion2D. Add one under its root, and bake.",
        ),
        (
            asks_only_input(&parts),
            "The body's script asks Input, so the player's keys move it. Have it ask this agent in place of Input.",
        ),
        (
            agent.actions.len() > BUTTONS.len(),
            "Actions has over six names. They are left, right, up, down, jump and dash.",
        ),
    ];
    let is_unknown = |name: &&GString| {
        !name.is_empty()
            && !singleton("ProjectSettings").ask::<bool>("has_setting", vslice![format!("input/{name}")])
    };
    let unknown = agent
        .actions
        .as_slice()
        .iter()
        .filter(is_unknown)
        .map(|name| format!("The input map has no action \"{name}\"."));
    mistakes
        .into_iter()
        .filter(|(is_made, _)| *is_made)
        .map(|(_, warning)| warning.into())
        .chain(unknown)
        .chain(of_goal(agent, &body).map(String::from))
        .collect()
}

/// A target that is not set is no mistake, since a script may give it one.
fn of_goal(agent: &HopgraphAgent2D, body: &Gd<Node2D>) -> impl Iterator<Item = &'static str> + use<> {
    let kind = agent.goal_kind();
    let target = match &agent.aim {
        Target::Node(node, _) if node.is_instance_valid() => Some(node),
        _ => None,
    };
    let is_lone = |node: &Gd<Node2D>| beat_of(node).is_none_or(|points| points.len() < 2);
    let mistakes = [
        (
            target.is_some_and(|node| node == body || body.is_ancestor_of(node)),
            "The target is a part of the body, and so moves with it. Put it in the level.",
        ),
        (
            kind == GoalKind::Reach && agent.min_distance > agent.max_distance,
            "Min Distance is more than Max Distance, so no place is in range.",
        ),
        (
            kind == GoalKind::Reach && agent.in_sight && agent.max_distance <= 0.0,
            "In Sight does nothing with a Max Distance of 0. Give it the range of its weapon.",
        ),
        (
            kind == GoalKind::Flee && agent.flee_distance <= 0.0,
            "Flee Distance is 0, so it feels safe anywhere and never runs.",
        ),
        (
            kind == GoalKind::Wander && agent.wander_radius <= 0.0,
            "Wander Radius is 0, so it has nowhere to stroll.",
        ),
        (
            kind == GoalKind::Patrol && agent.target_group.is_empty() && target.is_some_and(is_lone),
            "A patrol needs two points or more. Make the target a Path2D, a Line2D or a node with a child at each point.",
        ),
    ];
    mistakes.into_iter().filter(|(is_made, _)| *is_made).map(|(_, warning)| warning)
}

fn asks_only_input(nodes: &[Gd<Node>]) -> bool {
    let source = String::from_iter(
        nodes.iter().filter_map(|node| node.get_script()).map(|it| it.get_source_code().to_string()),
    );
    let count = |receiver: &str| -> usize {
        let calls = [".is_action_", ".get_axis(", ".get_vector(", ".get_action_strength(", ".axis()"];
        calls.iter().map(|call| source.matches(&format!("{receiver}{call}")).count()).sum()
    };
    count("Input") > 0 && count("Input") + count("event") == count("")
}
