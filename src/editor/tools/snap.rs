//! Where a point that is placed or dragged comes to rest.

use std::collections::BTreeSet;

use crate::editor::view::View;
use crate::sim::{Bounds, ShapeId, Vec2};

/// `point` on a nearby vertex of any shape but the `moving` ones, or else on the grid. With
/// `free`, it is only rounded to a pixel.
pub(super) fn snapped(view: &View, point: Vec2, free: bool, moving: &BTreeSet<ShapeId>) -> Vec2 {
    let (settings, reach) = (&view.settings, view.camera.reach());
    let near = view.shapes.within(Bounds::at(point).grown(reach, reach));
    let near = near.filter(|shape| settings.snap_to_vertices && !free && !moving.contains(&shape.id));
    let vertex = near
        .flat_map(|shape| shape.geometry.vertices())
        .min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)));
    let step = if settings.snap_to_grid && !free { settings.cell() } else { 1.0 };
    vertex
        .filter(|vertex| vertex.distance(point) <= reach)
        .unwrap_or(point.map(|v| (v / step).round() * step + 0.0))
}
