//! Dragging, inserting and removing the vertices of the one selected shape.

use super::geometry::{Nearest, nearest_of, nearest_on};
use super::pointer::Pointer;
use super::snap::snapped;
use super::toolbox::{Drag, Toolbox, canvas};
use crate::document::Edit;
use crate::draw::{Ink, Scene};
use crate::editor::action::Actions;
use crate::editor::view::View;
use crate::sim::{Bounds, Geometry, Shape, Vec2};

fn selected(view: &View) -> Option<Shape> {
    view.selected_shapes().next().filter(|_| view.selection.shapes.len() == 1).cloned()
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
pub(super) fn use_tool(view: &View, out: &mut Actions, tools: &mut Toolbox, pointer: &Pointer) -> bool {
    let Some(shape) = selected(view) else { return false };
    if let (Some(Drag::Vertex(before)), Some((_, vertex))) = (&tools.drag, tools.vertex) {
        let to = snapped(view, pointer.at, pointer.ctrl, &view.selection.shapes);
        let moved = match before.geometry {
            Geometry::Rect { .. } => before
                .reshaped(Geometry::rect(Bounds::between(before.geometry.vertices()[(vertex + 2) % 4], to))),
            _ => reshaped(before, |points| points[vertex] = to),
        };
        // On the way through a shape that cannot be, the last good one stays.
        if moved.geometry.check().is_ok() {
            out.preview(canvas(), Edit::SetShapes(vec![moved]));
        }
        return true;
    }
    let (reach, outline) = (view.camera.reach(), shape.geometry.outline());
    let vertex = nearest_of(&shape.geometry.vertices(), pointer.origin, reach);
    if pointer.clicked || pointer.drag_started || pointer.right_clicked {
        tools.vertex = vertex.map(|vertex| (shape.id, vertex));
    }
    if vertex.is_some() && pointer.drag_started {
        tools.drag = Some(Drag::Vertex(shape));
    } else if let Some(Nearest { side, .. }) =
        nearest_on(&outline, pointer.at, reach).filter(|_| vertex.is_none() && pointer.double_clicked)
    {
        let on_side =
            nearest_on(&outline[side..side + 2], tools.aim, f64::INFINITY).map_or(tools.aim, |hit| hit.at);
        out.apply(Edit::SetShapes(vec![reshaped(&shape, |points| points.insert(side + 1, on_side))]));
        tools.vertex = Some((shape.id, side + 1));
        return true;
    }
    vertex.is_some() && matches!(tools.drag, None | Some(Drag::Vertex(_)))
}

/// False if no vertex is chosen.
pub(super) fn delete(view: &View, out: &mut Actions, tools: &mut Toolbox) -> bool {
    let Some(((id, vertex), shape)) = tools.vertex.take().zip(selected(view)) else { return false };
    if id != shape.id || vertex >= shape.geometry.vertices().len() {
        return false;
    }
    tools.drag = None;
    out.apply(Edit::SetShapes(vec![reshaped(&shape, |points| _ = points.remove(vertex))]));
    true
}

pub(super) fn describe(view: &View, tools: &Toolbox, scene: &mut Scene) {
    let Some(shape) = selected(view) else { return };
    for (vertex, point) in shape.geometry.vertices().into_iter().enumerate() {
        scene.dot(point, 5.0, Ink::Selected, 1.0);
        scene.dot(
            point,
            3.5,
            if tools.vertex == Some((shape.id, vertex)) { Ink::Route } else { Ink::Background },
            1.0,
        );
    }
}
