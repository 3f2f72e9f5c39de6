//! Collision shapes as outlines.

use super::entry::Entry;
use super::tree::Node;
use crate::formats::Error;
use crate::import::frame::{Frame, rounded_box};
use crate::sim::{Bounds, Geometry, Vec2};

#[derive(Clone, Debug)]
pub(super) enum Outline {
    Exact(Geometry),
    /// With what it stands for, in the plural.
    Rounded(Geometry, &'static str),
    /// All that is behind a line: a point on it, and the way out.
    Boundary(Vec2, Vec2),
}

pub(super) const CIRCLES: &str = "circles";

impl Outline {
    pub fn geometry(&self) -> Option<&Geometry> {
        if let Self::Exact(geometry) | Self::Rounded(geometry, _) = self { Some(geometry) } else { None }
    }
}

pub(super) fn is_shape(node: &Node) -> bool {
    matches!(node.class(), "CollisionShape2D" | "CollisionPolygon2D")
}

/// Those of a CollisionShape2D or a CollisionPolygon2D; none for any other node, or for one that is disabled.
pub(super) fn of_node(node: &Node) -> Result<Vec<Outline>, Error> {
    if is_shape(node) && node.entry.flag("disabled", false)? { Ok(Vec::new()) } else { when_enabled(node) }
}

/// Those that the node has if it is not disabled.
pub(super) fn when_enabled(node: &Node) -> Result<Vec<Outline>, Error> {
    let entry = &node.entry;
    match node.class() {
        "CollisionShape2D" => entry.resource("shape")?.map_or(Ok(Vec::new()), |shape| of_resource(&shape)),
        "CollisionPolygon2D" => {
            let (area, is_hollow) =
                (Geometry::Polygon(entry.points("polygon")?), entry.number("build_mode", 0.0)? == 1.0);
            let geometry = if is_hollow { Geometry::Line(area.outline()) } else { area };
            Ok(Vec::from_iter((geometry.corner_count() >= 3).then_some(Outline::Exact(geometry))))
        }
        _ => Ok(Vec::new()),
    }
}

pub(super) fn of_resource(shape: &Entry) -> Result<Vec<Outline>, Error> {
    let centred =
        |size: Vec2, radius: f64| Frame::at(size * -0.5).place(&rounded_box(size, Vec2::new(radius, radius)));
    let outline = match shape.class() {
        "RectangleShape2D" => {
            let half = shape.vector("size", shape.vector("extents", (10.0, 10.0))? * 2.0)? * 0.5;
            Outline::Exact(Geometry::rect(Bounds::between(half * -1.0, half)))
        }
        "CircleShape2D" => {
            let radius = shape.number("radius", 10.0)?.abs();
            Outline::Rounded(centred(Vec2::new(radius, radius) * 2.0, radius), CIRCLES)
        }
        "CapsuleShape2D" => {
            let radius = shape.number("radius", 10.0)?.abs();
            // In Godot 3 the height is that of the straight part.
            let height = if shape.is_godot_4() {
                shape.number("height", 30.0)?
            } else {
                shape.number("height", 20.0)? + 2.0 * radius
            };
            Outline::Rounded(centred(Vec2::new(2.0 * radius, height.max(2.0 * radius)), radius), "capsules")
        }
        "SegmentShape2D" => Outline::Exact(Geometry::Line(vec![
            shape.vector("a", Vec2::ZERO)?,
            shape.vector("b", (0.0, 10.0))?,
        ])),
        "RayShape2D" | "SeparationRayShape2D" => {
            Outline::Exact(Geometry::Line(vec![Vec2::ZERO, Vec2::new(0.0, shape.number("length", 20.0)?)]))
        }
        "ConvexPolygonShape2D" => match shape.points("points")? {
            points if points.len() < 3 => return Ok(Vec::new()),
            points => Outline::Exact(Geometry::Polygon(points)),
        },
        "ConcavePolygonShape2D" => return Ok(chained(&shape.points("segments")?)),
        "LineShape2D" | "WorldBoundaryShape2D" => {
            let normal = shape.vector("normal", (0.0, if shape.is_godot_4() { -1.0 } else { 1.0 }))?;
            Outline::Boundary(normal * shape.number(shape.key("d", "distance"), 0.0)?, normal)
        }
        other => return Err(shape.error(format!("{other:?} is no collision shape"))),
    };
    Ok(vec![outline])
}

/// Segments, given by both their ends, joined where one starts at the end of the last.
fn chained(ends: &[Vec2]) -> Vec<Outline> {
    let mut lines: Vec<Vec<Vec2>> = Vec::new();
    for segment in ends.chunks_exact(2) {
        match lines.last_mut() {
            Some(line) if line.last() == Some(&segment[0]) => line.push(segment[1]),
            _ => lines.push(segment.to_vec()),
        }
    }
    lines.into_iter().map(|line| Outline::Exact(Geometry::Line(line))).collect()
}

/// The part of `region` that is behind the line through `point`.
pub(super) fn behind(point: Vec2, normal: Vec2, region: Bounds) -> Geometry {
    let (height, mut corners) = (|corner: Vec2| (corner - point).dot(normal), Vec::new());
    for side in Geometry::rect(region).outline().windows(2) {
        let (from, to) = (height(side[0]), height(side[1]));
        corners.extend((from <= 0.0).then_some(side[0]));
        corners.extend((from * to < 0.0).then(|| side[0] + (side[1] - side[0]) * (from / (from - to))));
    }
    match normal.x * normal.y {
        _ if corners.is_empty() => Geometry::rect(Bounds::at(point)),
        0.0 => Geometry::rect(Bounds::around(corners)),
        _ => Geometry::Polygon(corners),
    }
}
