//! Where a point that is placed or dragged comes to rest.

use std::collections::BTreeSet;

use super::geometry::{nearest_of, nearest_on};
use crate::editor::view::View;
use crate::nav::Terrain;
use crate::sim::{Bounds, ShapeId, Vec2};

/// `point` on a nearby vertex or side of any shape but the `moving` ones, or else on the grid. With
/// `free`, it is only rounded to a pixel.
pub(super) fn snapped(view: &View, point: Vec2, free: bool, moving: &BTreeSet<ShapeId>) -> Vec2 {
    let (settings, reach) = (view.settings, view.camera.reach());
    let step = if settings.snap_to_grid && !free { settings.cell() } else { 1.0 };
    let on_grid = point.map(|v| (v / step).round() * step + 0.0);
    if free || !settings.snap_to_vertices {
        return on_grid;
    }
    let near = view
        .shapes
        .within(Bounds::at(point).grown(reach, reach))
        .filter(|shape| !moving.contains(&shape.id) && !view.locks.hidden.contains(&shape.id));
    let outlines = Vec::from_iter(near.map(|shape| shape.geometry.outline()));
    let vertices = outlines.concat();
    if let Some(index) = nearest_of(&vertices, point, reach) {
        return vertices[index];
    }
    // Along a side, the grid still counts.
    let hits = outlines.iter().filter_map(|outline| Some((nearest_on(outline, point, reach)?, outline)));
    let side = hits
        .min_by(|a, b| a.0.distance.total_cmp(&b.0.distance))
        .map(|(hit, outline)| &outline[hit.side..hit.side + 2]);
    side.and_then(|side| nearest_on(side, on_grid, f64::INFINITY)).map_or(on_grid, |hit| hit.at.quantised())
}

/// `point` on the ground, if that is near.
pub(super) fn grounded(terrain: &Terrain, point: Vec2) -> Vec2 {
    let ground = terrain.nearest(point).map(|place| place.position.rounded(1.0));
    ground.filter(|ground| ground.distance(point) <= 2.0 * terrain.profile().height).unwrap_or(point)
}
