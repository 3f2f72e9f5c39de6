//! A tile layer, a body or an area, and what has been read of it.

use godot::prelude::*;
use hopgraph::Vec2;

use super::objects::{BOUNDARY_REACH, holder_of, outlines};
use super::roles::Subject;
use super::sheet::Sheet;
use super::tiles::Tiles;
use crate::calls::{Dynamic, ancestors, godots, ours};
use crate::manifest::{Anchor, Door};
use crate::mark::{Mark, Meaning};
use crate::region::origin_of;
use crate::spot::{Spot, address};

/// A door that has moved this share of its length is open.
const AJAR: f64 = 0.5;
/// A node that is less than this from where it was has not moved, in px. Moving the whole level adds as much rounding.
const NEAR: f32 = 0.05;

pub struct Source {
    pub node: Gd<Node2D>,
    pub sheet: Sheet,
    /// It is none for a body or an area, and for a layer that is switched off.
    pub tiles: Option<Tiles>,
    spot: Spot,
    /// How it stood when it was read.
    pub pose: Pose,
}

#[derive(Clone, Copy)]
pub struct Pose {
    /// In the level's coordinates.
    transform: Transform2D,
    pub is_on: bool,
}

impl Pose {
    pub fn is_in_place_of(&self, other: &Self) -> bool {
        let (one, other) = (self.transform, other.transform);
        one.origin.distance_to(other.origin) < NEAR && (one.a, one.b) == (other.a, other.b)
    }
}

impl Source {
    /// Reads a node that is in the tree under `root`.
    pub fn read(root: &Gd<Node>, node: Gd<Node2D>) -> Self {
        Self::read_within(root, node, BOUNDARY_REACH)
    }

    /// The same, with any endless boundary cut off `reach` px from its node.
    pub fn read_within(root: &Gd<Node>, node: Gd<Node2D>, reach: f32) -> Self {
        let (sheet, origin) = (Sheet::new(Subject::of(root, &node.clone().upcast())), origin_of(root));
        let spot = Spot::new(Self::holder(&node), Vector2::ZERO);
        let pose = Pose { transform: Transform2D::IDENTITY, is_on: false };
        let mut source = Self { node, sheet, tiles: None, spot, pose };
        source.pose = source.pose_now(origin).unwrap_or(pose);
        let Self { node, sheet, tiles, pose, .. } = &mut source;
        if pose.is_on && node.is_a("TileMapLayer") {
            let tiles = tiles.insert(Tiles::new(node.clone(), pose.transform));
            tiles.read(tiles.news().unwrap_or_default(), sheet);
        } else if pose.is_on {
            let index = sheet.palette_index(outlines(node, origin, is_always_on(&sheet.subject), reach));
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
        })
    }

    /// Its middle, by which it is followed if it moves or is a door.
    pub fn anchor(&self, root: &Gd<Node>) -> Anchor {
        let (holder, [min, max]) = (Self::holder(&self.node), self.sheet.bounds());
        let drawn = (min + max) * 0.5;
        let point = ours(holder.to_local(godots(drawn) + origin_of(root)));
        Anchor { address: address(root, &holder.upcast()), point, drawn }
    }

    pub fn door(&self, root: &Gd<Node>) -> Option<Door> {
        let mark = self.sheet.subject.mark.as_ref().filter(|mark| mark.meaning == Meaning::Gate)?;
        let [min, max] = self.sheet.bounds();
        let travel = AJAR * (max.x - min.x).max(max.y - min.y);
        (!self.sheet.stamps.is_empty()).then(|| Door {
            gate: mark.label.clone(),
            anchor: self.anchor(root),
            travel,
        })
    }

    fn holder(node: &Gd<Node2D>) -> Gd<Node2D> {
        if node.is_a("TileMapLayer") { node.clone() } else { holder_of(node) }
    }
}

/// A door that is switched off is an open gate, and a costly area needs no collisions.
fn is_always_on(subject: &Subject) -> bool {
    subject.is_marked(Meaning::Gate) || subject.is_marked(Meaning::Area)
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
