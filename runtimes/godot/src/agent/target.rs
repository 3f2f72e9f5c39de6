//! What an agent's `target` is, and where that is now.

use godot::prelude::*;

use super::HopgraphAgent2D;
use crate::body::Outline;

#[derive(Default)]
pub(super) enum Target {
    #[default]
    Nowhere,
    Point(Vector2),
    /// The node's outline is measured when it is first in the tree.
    Node(Gd<Node2D>, Option<Outline>),
}

impl HopgraphAgent2D {
    pub(super) fn aim_at(&mut self, target: &Variant) {
        let aim = match (target.try_to::<Gd<Node2D>>(), target.try_to_relaxed::<Vector2>()) {
            (Ok(node), _) if matches!(&self.aim, Target::Node(own, _) if *own == node) => return,
            (Ok(node), _) => Target::Node(node, None),
            (_, Ok(point)) if point.is_finite() => Target::Point(point),
            _ => {
                if target.booleanize() {
                    godot_error!(
                        "hopgraph: the target of {} must be a Node2D, a Vector2 or null, not {target}.",
                        self.title()
                    );
                }
                Target::Nowhere
            }
        };
        self.is_target_new |= match (&self.aim, &aim, &self.body) {
            (Target::Point(old), Target::Point(new), Some(body)) => old.distance_to(*new) > body.size.x,
            (_, aim, _) => !matches!(aim, Target::Nowhere),
        };
        self.aim = aim;
    }

    /// In global coordinates. A body means its feet.
    pub(super) fn target_position(&mut self) -> Option<Vector2> {
        match &mut self.aim {
            Target::Nowhere => None,
            Target::Point(point) => Some(*point),
            Target::Node(node, outline) => (node.is_instance_valid() && node.is_inside_tree())
                .then(|| outline.get_or_insert_with(|| Outline::of(node.clone())).feet()),
        }
    }
}
