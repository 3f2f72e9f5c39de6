//! Dragging, inserting and removing the vertices of the one selected shape.

use super::{Drag, Pointer};
use crate::document::Edit;
use crate::draw::{Ink, Scene};
use crate::editor::app::App;
use crate::sim::{Bounds, Geometry, Shape, Vec2};

fn selected(app: &App) -> Option<Shape> {
    app.selected_shapes().next().filter(|_| app.selection.shapes.len() == 1).cloned()
}

/// `shape` with its vertices changed. A rectangle becomes a polygon.
fn reshaped(shape: &Shape, change: impl FnOnce(&mut Vec<Vec2>)) -> Shape {
    let mut points = shape.geometry.vertices();
    change(&mut points);
    shape.reshaped(if shape.geometry.is_closed() {
        Geometry::Polygon(points)
    } else {
        Geometry::Line(points)
    })
}

/// True if the pointer's action was about a vertex.
pub(super) fn use_tool(app: &mut App, pointer: &Pointer) -> bool {
    let Some(shape) = selected(app) else { return false };
    if let (Some(Drag::Vertex(before)), Some((_, vertex))) = (&app.tools.drag, app.tools.vertex) {
        let to = app.snapped(pointer.at, pointer.ctrl, &app.selection.shapes);
        let moved = match before.geometry {
            Geometry::Rect { .. } => before
                .reshaped(Geometry::rect(Bounds::between(before.geometry.vertices()[(vertex + 2) % 4], to))),
            _ => reshaped(before, |points| points[vertex] = to),
        };
        // On the way through a shape that cannot be, the last good one stays.
        if moved.geometry.check().is_ok() {
            app.preview_drag(&Edit::SetShapes(vec![moved]));
        }
        return true;
    }
    let (reach, outline) = (app.camera.reach(), shape.geometry.outline());
    let vertex = shape.geometry.vertices().iter().position(|vertex| vertex.distance(pointer.origin) <= reach);
    if pointer.clicked || pointer.drag_started || pointer.right_clicked {
        app.tools.vertex = vertex.map(|vertex| (shape.id, vertex));
    }
    if vertex.is_some() && pointer.drag_started {
        app.tools.drag = Some(Drag::Vertex(shape));
    } else if vertex.is_some() && pointer.right_clicked {
        app.delete_vertex();
    } else if let Some(side) = outline.windows(2).position(|side| {
        vertex.is_none() && pointer.double_clicked && pointer.at.distance_to_path(side) <= reach
    }) {
        let on_side = app.tools.aim.nearest_on_segment(outline[side], outline[side + 1]);
        app.apply(&Edit::SetShapes(vec![reshaped(&shape, |points| points.insert(side + 1, on_side))]));
        app.tools.vertex = Some((shape.id, side + 1));
        return true;
    }
    vertex.is_some() && matches!(app.tools.drag, None | Some(Drag::Vertex(_)))
}

impl App {
    /// False if no vertex is chosen.
    pub fn delete_vertex(&mut self) -> bool {
        let chosen = self.tools.vertex.take().zip(selected(self));
        let Some(((_, vertex), shape)) = chosen
            .filter(|((own, vertex), shape)| *own == shape.id && *vertex < shape.geometry.vertices().len())
        else {
            return false;
        };
        self.tools.drag = None;
        self.apply(&Edit::SetShapes(vec![reshaped(&shape, |points| _ = points.remove(vertex))]));
        true
    }
}

pub(super) fn describe(app: &App, scene: &mut Scene) {
    let Some(shape) = selected(app) else { return };
    for (vertex, point) in shape.geometry.vertices().into_iter().enumerate() {
        scene.dot(point, 5.0, Ink::Selected, 1.0);
        scene.dot(
            point,
            3.5,
            if app.tools.vertex == Some((shape.id, vertex)) { Ink::Route } else { Ink::Background },
            1.0,
        );
    }
}
