//! The mistakes that can be made in setting up a mark.

use godot::prelude::*;

use super::{HopgraphMark2D, Mark, Meaning};
use crate::body::body_of;
use crate::calls::{Dynamic, ancestors, subtree};

pub fn of(mark: &HopgraphMark2D) -> Option<String> {
    let parent = mark.base().get_parent();
    let is = |class: &str| parent.as_ref().is_some_and(|parent| parent.is_a(class));
    let warning = match mark.meaning {
        Meaning::Ignored => return None,
        Meaning::Switch if !is("CollisionObject2D") => "A switch has to be under an Area2D or a body.",
        _ if !["CollisionObject2D", "TileMapLayer", "TileMap"].into_iter().any(is) => {
            "Its parent has no shapes to mark. Put it under a body, an Area2D or a tile layer."
        }
        Meaning::Gate | Meaning::Bridge | Meaning::Ground | Meaning::Lift if is("Area2D") => {
            "An Area2D stops nothing. Put the mark under the body."
        }
        Meaning::Switch if mark.gate.is_empty() => "It opens nothing. Set Gate to the name of a door's gate.",
        Meaning::Switch | Meaning::Lift if !mark.gate.is_empty() => return of_wiring(mark, &parent?),
        _ => return None,
    };
    Some(warning.into())
}

/// A lever or a lift in a scene of its own is judged only once it is in a level.
fn of_wiring(mark: &HopgraphMark2D, parent: &Gd<Node>) -> Option<String> {
    let is_level = |node: &Gd<Node>| node.get_children().iter_shared().any(|it| it.is_a("HopgraphRegion2D"));
    let (nodes, gate) = (subtree(&ancestors(parent).find(is_level)?), mark.gate.to_string());
    let marks = Vec::from_iter(nodes.iter().filter_map(Mark::of));
    let has = |meaning| marks.iter().any(|it| it.meaning == meaning && it.gate.as_ref() == Some(&gate));
    let is_heard = |signal: &str| !mark.base().get_signal_connection_list(signal).is_empty();
    if mark.meaning == Meaning::Lift {
        return (!has(Meaning::Switch) && !is_heard("run_requested")).then(|| {
            format!("No switch opens \"{gate}\", so the bake cannot start the lift. Mark one, or connect run_requested.")
        });
    }
    let is_used = has(Meaning::Lift)
        || marks.iter().any(|it| it.meaning.is_door() && it.label == gate)
        || nodes.iter().any(|it| it.is_a("HopgraphLink2D") && it.property::<String>("gate") == gate);
    if !is_used {
        return Some(format!("No door, lift or link of the level has the gate \"{gate}\"."));
    }
    let bodies = nodes.iter().filter(|it| it.is_a("HopgraphAgent2D")).filter_map(body_of);
    let parts = Vec::from_iter(bodies.flat_map(|body| subtree(&body.upcast())));
    let meets = |part: &Gd<Node>| {
        let sees = |one: &Gd<Node>, other: &Gd<Node>| {
            one.is_a("Area2D")
                && one.property::<u32>("collision_mask") & other.property::<u32>("collision_layer") != 0
        };
        sees(parent, part) || sees(part, parent)
    };
    (parent.is_a("Area2D") && !parts.is_empty() && !parts.iter().any(meets) && !is_heard("touched")).then(
        || {
            "Its area notices no agent's body. Add their layer to its Collision Mask, or connect touched."
                .into()
        },
    )
}
