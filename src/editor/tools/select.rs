//! Selecting and moving shapes.

use super::geometry::{crosses, is_on, nearest_of};
use super::pointer::Pointer;
use super::snap::snapped;
use super::toolbox::{Drag, Toolbox, canvas};
use super::{edges, markers, vertices};
use crate::document::Edit;
use crate::draw::{Ink, Scene};
use crate::editor::action::{Action, Actions};
use crate::editor::state::mode::Mode;
use crate::editor::state::mode::Tool;
use crate::editor::state::selection::Hovered;
use crate::editor::state::selection::click_select;
use crate::editor::view::View;
use crate::sim::{Bounds, Geometry, Shape, Vec2};

pub(super) fn use_tool(view: &View, out: &mut Actions, tools: &mut Toolbox, pointer: &Pointer) {
    if vertices::use_tool(view, out, tools, pointer)
        || edges::drag_take_off(view, out, tools, pointer)
        || markers::use_tool(view, out, tools, pointer)
    {
        return;
    }
    let under = shape_at(view, pointer.origin);
    let (hit, corners) = (under.map(|shape| shape.id), under.map(|shape| shape.geometry.vertices()));
    let hovered = edges::edge_at(view, pointer.at).filter(|_| hit.is_none() && tools.drag.is_none());
    out.0.extend(hovered.map(Hovered::Edge).map(Action::Hover));
    let mut selection = view.selection.clone();
    if pointer.clicked || pointer.drag_started {
        selection.marker = None;
    }
    if pointer.clicked {
        click_select(&mut selection.shapes, hit, pointer.shift);
        click_select(&mut selection.edges, hovered, pointer.shift && hit.is_none());
    }
    if pointer.drag_started {
        selection.edges.clear();
        if !pointer.shift && !hit.is_some_and(|hit| selection.shapes.contains(&hit)) {
            selection.shapes.clear();
        }
        selection.shapes.extend(hit);
        let anchor =
            corners.and_then(|corners| Some(corners[nearest_of(&corners, pointer.origin, f64::INFINITY)?]));
        tools.drag =
            Some(anchor.map_or(Drag::From(pointer.origin), |anchor| Drag::Shapes(pointer.origin, anchor)));
    }
    match tools.drag {
        Some(Drag::Shapes(from, anchor)) => {
            let by = snapped(view, anchor + (pointer.at - from), pointer.ctrl, &selection.shapes) - anchor;
            out.preview(canvas(), Edit::MoveShapes(selection.shapes.clone(), by));
        }
        Some(Drag::From(from)) if pointer.drag_stopped => {
            let area = Bounds::between(from, pointer.at);
            let touched = view.shapes.within(area).filter(|shape| crosses(&shape.geometry.outline(), area));
            selection.shapes.extend(touched.map(|shape| shape.id));
        }
        _ => {}
    }
    if selection != *view.selection {
        out.select(selection);
    }
}

/// The smallest of the shapes under `point`.
fn shape_at<'a>(view: &View<'a>, point: Vec2) -> Option<&'a Shape> {
    let reach = view.camera.reach() / 2.0;
    let is_under = |shape: &Shape| is_on(&shape.geometry, point, reach);
    let area = |shape: &Shape| {
        if shape.geometry.is_closed() { shape.bounds().size().x * shape.bounds().size().y } else { 0.0 }
    };
    let shapes = view.shapes.within(Bounds::at(point).grown(reach, reach)).filter(|shape| is_under(shape));
    shapes.min_by(|a, b| area(a).total_cmp(&area(b)).then(b.id.cmp(&a.id)))
}

pub(super) fn describe(view: &View, tools: &Toolbox, scene: &mut Scene) {
    let is_selecting = view.mode == Mode::Edit && view.tool == Tool::Select;
    if let Some(hit) =
        view.cursor.filter(|_| is_selecting && tools.drag.is_none()).and_then(|cursor| shape_at(view, cursor))
    {
        scene.line(hit.geometry.outline(), 1.0, Ink::Selected, 0.45);
    }
    for shape in view.selected_shapes() {
        scene.line(shape.geometry.outline(), 1.5, Ink::Selected, 1.0);
    }
    if is_selecting {
        vertices::describe(view, tools, scene);
    }
    if let (Some(Drag::From(from)), Some(cursor), true) =
        (&tools.drag, view.cursor, is_selecting || view.mode == Mode::Play)
    {
        scene.fill(Bounds::between(*from, cursor).corners(), Ink::Selected, 0.06);
        scene.dashes(Geometry::rect(Bounds::between(*from, cursor)).outline(), 1.0, Ink::Selected, 0.8);
    }
}
