//! A tile layer, a body or an area, and what has been read of it.

use godot::prelude::*;
use hopgraph::Vec2;

use super::doors::door_of;
use super::objects::{BOUNDARY_REACH, holder_of, outlines};
use super::roles::{Senses, Subject};
use super::sheet::Sheet;
use super::tiles::Tiles;
use crate::calls::{Dynamic, ancestors, godots, ours};
use crate::manifest::{Anchor, Door};
use crate::mark::{HopgraphMark2D, Mark, Meaning, mark_of};
use crate::region::origin_of;
use crate::spot::{Spot, address};

/// A node that is less than this from where it was has not moved, in px. Moving the whole level adds as much rounding.
const NEAR: f32 = 0.05;

pub struct Source {
    pub node: Gd<Node2D>,
    pub sheet: Sheet,
    /// It is none for a body or an area, and for a layer that is switched off or is a door.
    pub tiles: Option<Tiles>,
    spot: Spot,
    /// The mark of a costly area.
    area: Option<Gd<HopgraphMark2D>>,
    /// How it stood when it was read.
    pub pose: Pose,
}

#[derive(Clone, Copy)]
pub struct Pose {
    /// In the level's coordinates.
    transform: Transform2D,
    pub is_on: bool,
    /// The cost of an area. A change of it counts as a move, since a tween may make one on every tick.
    cost: Option<f64>,
}

impl Pose {
    pub fn is_in_place_of(&self, other: &Self) -> bool {
        let is_as_costly = self.cost.map(f64::to_bits) == other.cost.map(f64::to_bits);
        let (one, other) = (self.transform, other.transform);
        is_as_costly && one.origin.distance_to(other.origin) < NEAR && (one.a, one.b) == (other.a, other.b)
    }
}

impl Source {
    /// Reads a node that is in the tree under `root`.
    pub fn read(root: &Gd<Node>, node: Gd<Node2D>) -> Self {
        Self::read_within(root, node, BOUNDARY_REACH)
    }

    /// The same, with any endless boundary cut off `reach` px from its node.
    pub fn read_within(root: &Gd<Node>, node: Gd<Node2D>, reach: f32) -> Self {
        Self::new(root, Subject::of(root, &node.clone().upcast()), node, reach)
    }

    /// Reads a node as if it were the `subject`.
    pub fn read_as(root: &Gd<Node>, node: Gd<Node2D>, subject: Subject) -> Self {
        Self::new(root, subject, node, BOUNDARY_REACH)
    }

    fn new(root: &Gd<Node>, subject: Subject, node: Gd<Node2D>, reach: f32) -> Self {
        let area = subject.is_marked(Meaning::Area).then(|| mark_of(&node.clone().upcast())).flatten();
        let (sheet, origin) = (Sheet::new(subject), origin_of(root));
        let spot = Spot::new(Self::holder(&node), Vector2::ZERO);
        let pose = Pose { transform: Transform2D::IDENTITY, is_on: false, cost: None };
        let mut source = Self { node, sheet, tiles: None, spot, area, pose };
        source.pose = source.pose_now(origin).unwrap_or(pose);
        let Self { node, sheet, tiles, pose, .. } = &mut source;
        if pose.is_on && node.is_a("TileMapLayer") {
            let mut read = Tiles::new(node.clone(), pose.transform);
            read.read(read.news().unwrap_or_default(), sheet);
            // A door opens by losing its cells, and its shapes stay as they are while it is shut.
            *tiles = Some(read).filter(|_| !sheet.subject.is_door());
        } else if pose.is_on {
            let mut outlines = outlines(node, origin, is_always_on(&sheet.subject), reach);
            // A door that is on no collision layer is open, and may shut on any.
            for outline in outlines.iter_mut().filter(|it| it.layer == 0 && sheet.subject.is_door()) {
                outline.layer = u32::MAX;
            }
            let index = sheet.palette_index(outlines);
            sheet.stamps.insert((0, 0), (index, Vec2::ZERO));
        }
        source
    }

    /// It is none once the node has left the tree, or has lost its first shape.
    pub fn pose_now(&self, origin: Vector2) -> Option<Pose> {
        let (transform, is_on) = self.spot.sight()?;
        Some(Pose {
            transform: transform.translated(-origin),
            is_on: is_on || is_always_on(&self.sheet.subject),
            cost: self.area.as_ref().filter(|mark| mark.is_instance_valid()).map(|mark| mark.bind().cost),
        })
    }

    /// Its middle, by which it is followed if it moves or is a door.
    pub fn anchor(&self, root: &Gd<Node>) -> Anchor {
        let (holder, [min, max]) = (Self::holder(&self.node), self.sheet.bounds());
        let drawn = (min + max) * 0.5;
        let point = ours(holder.to_local(godots(drawn) + origin_of(root)));
        Anchor { address: address(root, &holder.upcast()), point, drawn }
    }

    pub fn door(&self, root: &Gd<Node>, senses: &Senses) -> Option<Door> {
        self.sheet.subject.is_door().then(|| door_of(&self.sheet, self.anchor(root), senses))?
    }

    fn holder(node: &Gd<Node2D>) -> Gd<Node2D> {
        if node.is_a("TileMapLayer") { node.clone() } else { holder_of(node) }
    }
}

/// A door that is switched off is an open gate, and a costly area or a switch needs no collisions.
fn is_always_on(subject: &Subject) -> bool {
    subject.is_door() || subject.is_marked(Meaning::Area) || subject.is_marked(Meaning::Switch)
}

/// Whether the node has shapes that may be a part of a level.
pub fn has_shapes(node: &Gd<Node>) -> bool {
    node.is_a("TileMapLayer") || node.is_a("CollisionObject2D")
}

/// `node` and all that is under it, with the layers that a `TileMap` keeps to itself.
pub fn whole_subtree(node: &Gd<Node>) -> Vec<Gd<Node>> {
    let (mut all, mut waiting) = (Vec::new(), vec![node.clone()]);
    while let Some(node) = waiting.pop() {
        let children = Vec::from_iter(node.get_children_ex().include_internal(true).done().iter_shared());
        waiting.extend(children.into_iter().rev());
        all.push(node);
    }
    all
}

/// Whether the node is no part of the level under `root`: it is in a character or another viewport, or is marked as ignored.
/// A body for which `is_ground` is true is no character.
pub fn is_left_out(root: &Gd<Node>, node: &Gd<Node>, is_ground: impl Fn(&Gd<Node>) -> bool) -> bool {
    let upward = [node.clone()].into_iter().chain(ancestors(node));
    upward.take_while(|it| it != root).any(|it| match Mark::of(&it) {
        Some(mark) => mark.meaning == Meaning::Ignored,
        None if it.is_a("CharacterBody2D") => !is_ground(&it),
        None if it.is_a("RigidBody2D") => !it.property::<bool>("freeze") && !is_ground(&it),
        None => it.is_a("Viewport"),
    })
}
