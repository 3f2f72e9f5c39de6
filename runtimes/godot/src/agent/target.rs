//! What an agent's targets are, and where they are now.

use godot::classes::Engine;
use godot::prelude::*;
use hopgraph::Vec2;

use super::{GoalKind, HopgraphAgent2D};
use crate::body::Outline;
use crate::calls::Dynamic;

#[derive(Default)]
pub(super) enum Target {
    #[default]
    Nowhere,
    Point(Vector2),
    /// The node's outline is measured when it is first in the tree.
    Node(Gd<Node2D>, Option<Outline>),
}

impl Target {
    /// A node that has been freed cannot be compared.
    fn is(&self, node: &Gd<Node2D>) -> bool {
        matches!(self, Self::Node(own, _) if own.is_instance_valid() && own == node)
    }
}

/// Tells a script that sends an agent to the same place again from one that keeps `target` up to date on every frame.
#[derive(Default)]
pub(super) struct Orders {
    /// The physics frame and the process frame of the last.
    last: Option<[u64; 2]>,
    /// Whether there has been one on every frame, since a time when the agent was under way.
    is_stream: bool,
    /// Whether the game is owed the signal with which the last trip ended, once more.
    is_repeated: bool,
}

impl Orders {
    fn note(&mut self, has_stopped: bool) {
        let now = [Engine::singleton().get_physics_frames(), Engine::singleton().get_process_frames()];
        let follows =
            self.last.replace(now).is_some_and(|last| now[0] <= last[0] + 1 || now[1] <= last[1] + 1);
        self.is_stream = follows && (self.is_stream || !has_stopped);
        self.is_repeated |= has_stopped && !self.is_stream;
    }
}

/// What is kept of the targets from one tick to the next.
#[derive(Default)]
pub(super) struct Points {
    /// Where the body was in its first tick, in the level.
    pub home: Option<Vec2>,
    places: Vec<Vector2>,
    /// The nodes of the group, which take a while to measure.
    members: Vec<Outline>,
}

impl HopgraphAgent2D {
    pub(super) fn aim_at(&mut self, target: &Variant) {
        let has_stopped = self.doing().has_stopped();
        let aim = match (target.try_to::<Gd<Node2D>>(), target.try_to_relaxed::<Vector2>()) {
            (Ok(node), _) if self.aim.is(&node) => return self.orders.note(has_stopped),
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
        match aim {
            Target::Nowhere => self.orders = Orders::default(),
            _ => self.orders.note(has_stopped),
        }
        self.is_target_new |= match (&self.aim, &aim, &self.body) {
            (Target::Point(old), Target::Point(new), Some(body)) => old.distance_to(*new) > body.size.x,
            (_, aim, _) => !matches!(aim, Target::Nowhere),
        };
        self.aim = aim;
    }

    /// Whether it has been sent anywhere since the last call, so that the end of that trip is news.
    pub(super) fn take_new_order(&mut self) -> bool {
        std::mem::take(&mut self.is_target_new) | std::mem::take(&mut self.orders.is_repeated)
    }

    /// Where its targets are now, in global coordinates. A body means its feet.
    pub(super) fn find_points(&mut self) -> &[Vector2] {
        let is_patrol = self.goal_kind() == GoalKind::Patrol;
        let group = (!self.target_group.is_empty())
            .then(|| Some(self.base().get_tree_or_null()?.get_nodes_in_group(&self.target_group)))
            .flatten();
        let points = &mut self.points;
        points.places.clear();
        let mut nodes = Vec::new();
        match &mut self.aim {
            Target::Point(point) => points.places.push(*point),
            Target::Node(node, outline) if node.is_instance_valid() && node.is_inside_tree() => {
                match is_patrol.then(|| beat_of(node)).flatten() {
                    Some(beat) => points.places = beat,
                    None => {
                        points.places.push(outline.get_or_insert_with(|| Outline::of(node.clone())).feet())
                    }
                }
            }
            Target::Node(..) | Target::Nowhere => {}
        }
        if let Some(group) = group {
            // An agent may be in the group that it keeps with, or keeps away from.
            let own = self.body.as_ref().map(|body| &body.outline.node);
            let is_other = |node: &Gd<Node2D>| own.is_none_or(|own| own != node && !own.is_ancestor_of(node));
            nodes.extend(
                group.iter_shared().filter_map(|node| node.try_cast::<Node2D>().ok()).filter(is_other),
            );
        }
        if !points
            .members
            .iter()
            .map(|outline| outline.node.instance_id_unchecked())
            .eq(nodes.iter().map(Gd::instance_id))
        {
            points.members = nodes.into_iter().map(Outline::of).collect();
        }
        points.places.extend(points.members.iter().map(Outline::feet));
        &points.places
    }
}

/// The global points of a patrol along `node`; none if it is only a place itself.
pub(super) fn beat_of(node: &Gd<Node2D>) -> Option<Vec<Vector2>> {
    let mut points: Vec<Vector2> = if node.is_a("Path2D") {
        let Some(curve) = node.property::<Option<Gd<Resource>>>("curve") else { return Some(Vec::new()) };
        let point = |index: i32| node.to_global(curve.ask("get_point_position", vslice![index]));
        (0..curve.property("point_count")).map(point).collect()
    } else if node.is_a("Line2D") {
        let points: PackedVector2Array = node.property("points");
        points.as_slice().iter().map(|&point| node.to_global(point)).collect()
    } else {
        // A body's children are its shapes and its art.
        let children = (!node.is_a("CollisionObject2D")).then(|| node.get_children())?;
        let places = children.iter_shared().filter_map(|child| child.try_cast::<Node2D>().ok());
        Some(Vec::from_iter(places.map(|child| child.get_global_position()))).filter(|all| !all.is_empty())?
    };
    // A closed path ends where it starts, and one pause there is enough.
    if points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    Some(points)
}
