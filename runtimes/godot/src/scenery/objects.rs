//! Reads the outlines of a body's or an area's collision shapes.

use godot::prelude::*;

use super::outline::{Outline, corners_of};
use crate::calls::Dynamic;

/// How many sides stand for half a circle.
const SIDES: u8 = 8;
/// A one-way shape faces up if its own way down is at least this near to the level's.
const UPRIGHT: f32 = 0.7;
/// An endless boundary is cut off this far from the node that has it at most, and is this thick, in px.
pub const BOUNDARY_REACH: f32 = 100_000.0;
const BOUNDARY_DEPTH: f32 = 64.0;

/// The node of an object's first shape, by which it is seen to move or to be switched off.
pub fn holder_of(object: &Gd<Node2D>) -> Gd<Node2D> {
    let owners: PackedInt32Array = object.ask("get_shape_owners", &[]);
    let first = owners.get(0).and_then(|owner| object.ask("shape_owner_get_owner", vslice![owner]));
    first.unwrap_or_else(|| object.clone())
}

/// `origin` is where in the world the level's (0, 0) is. Shapes that are switched off count only `with_disabled`. An endless
/// boundary is cut off `reach` px from its node.
pub fn outlines(object: &Gd<Node2D>, origin: Vector2, with_disabled: bool, reach: f32) -> Vec<Outline> {
    let (layer, mut outlines) = (object.property("collision_layer"), Vec::new());
    let belt = object.property::<Vector2>("constant_linear_velocity").x.into();
    for &owner in object.ask::<PackedInt32Array>("get_shape_owners", &[]).as_slice() {
        let own: Transform2D = object.ask("shape_owner_get_transform", vslice![owner]);
        let transform = (object.get_global_transform() * own).translated(-origin);
        let is_one_way =
            !object.is_a("Area2D") && object.ask("is_shape_owner_one_way_collision_enabled", vslice![owner]);
        let is_off = !with_disabled && object.ask("is_shape_owner_disabled", vslice![owner]);
        if is_off || (is_one_way && transform.b.normalized_or_zero().y < UPRIGHT) {
            continue;
        }
        for index in 0..object.ask::<i32>("shape_owner_get_shape_count", vslice![owner]) {
            let shape: Option<Gd<Resource>> = object.ask("shape_owner_get_shape", vslice![owner, index]);
            outlines.extend(shape.iter().flat_map(|shape| points_of(shape, reach)).map(
                |(points, is_line)| Outline {
                    is_one_way,
                    belt,
                    ..Outline::new(points.into_iter().map(|point| transform * point), is_line, layer)
                },
            ));
        }
    }
    outlines
}

/// Each of a shape's outlines, and whether that is a line.
fn points_of(shape: &Gd<Resource>, reach: f32) -> Vec<(Vec<Vector2>, bool)> {
    let (rect, list) =
        (shape.ask::<Rect2>("get_rect", &[]), |name| shape.property::<PackedVector2Array>(name));
    match shape.get_class().to_string().as_str() {
        "RectangleShape2D" => vec![(corners_of(rect).into(), false)],
        "CircleShape2D" | "CapsuleShape2D" => vec![(capsule(rect.size), false)],
        "ConvexPolygonShape2D" => vec![(list("points").to_vec(), false)],
        "SegmentShape2D" => vec![(vec![shape.property("a"), shape.property("b")], true)],
        "ConcavePolygonShape2D" => {
            list("segments").as_slice().chunks_exact(2).map(|ends| (ends.into(), true)).collect()
        }
        "WorldBoundaryShape2D" => {
            let out = shape.property::<Vector2>("normal").normalized_or_zero();
            let (on_line, along) = (out * shape.property::<f32>("distance"), out.orthogonal() * reach);
            let behind = on_line - out * BOUNDARY_DEPTH;
            vec![(vec![on_line - along, on_line + along, behind + along, behind - along], false)]
        }
        _ => Vec::new(),
    }
}

fn capsule(size: Vector2) -> Vec<Vector2> {
    let point = |end: f32, side: u8| {
        let way = Vector2::RIGHT.rotated(std::f32::consts::PI * f32::from(side) / f32::from(SIDES));
        (way * size.x + Vector2::DOWN * (size.y - size.x)) * end / 2.0
    };
    [1.0, -1.0].into_iter().flat_map(|end| (0..=SIDES).map(move |side| point(end, side))).collect()
}
