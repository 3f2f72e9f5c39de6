//! Selecting and moving shapes.

use super::geometry::{crosses, nearest_of};
use super::pick::{clicked, hovered, pick, shape_at, target};
use super::pointer::Pointer;
use super::snap::snapped;
use super::toolbox::{Drag, Toolbox, canvas};
use super::{edges, fixtures, keys, links, markers, vertices};
use crate::document::Edit;
use crate::draw::{Ink, Scene};
use crate::editor::action::{Action, Actions};
use crate::editor::state::mode::{Mode, Tool};
use crate::editor::state::selection::{Hovered, Selection};
use crate::editor::view::View;
use crate::sim::{Bounds, Geometry};

pub(super) fn use_tool(view: &View, out: &mut Actions, tools: &mut Toolbox, pointer: &Pointer) {
    let is_vertex = vertices::use_tool(view, out, tools, pointer);
    if pointer.right_clicked {
        tools.target = Some(target(view, pointer.at, is_vertex));
    }
    if is_vertex
        || keys::use_tool(view, out, tools, pointer)
        || edges::drag_take_off(view, out, tools, pointer)
        || links::drag_end(view, out, tools, pointer)
        || fixtures::drag(view, out, tools, pointer)
        || markers::use_tool(view, out, tools, pointer)
    {
        return;
    }
    if tools.drag.is_none() {
        let picked = pick(view, pointer.at);
        out.0.extend(hovered(view, pointer.at, &picked).map(Action::Hover));
        if pointer.clicked {
            return out.select(clicked(view.selection, picked, pointer.shift));
        }
    }
    let under = shape_at(view, pointer.origin);
    let (hit, corners) = (under.map(|shape| shape.id), under.map(|shape| shape.geometry.vertices()));
    let mut selection = view.selection.clone();
    if pointer.drag_started {
        selection = Selection::of_shapes(selection.shapes);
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

pub(super) fn describe(view: &View, tools: &Toolbox, scene: &mut Scene) {
    let is_selecting = view.mode == Mode::Edit && view.tool == Tool::Select;
    if let Some(hit) =
        view.cursor.filter(|_| is_selecting && tools.drag.is_none()).and_then(|cursor| shape_at(view, cursor))
    {
        scene.line(hit.geometry.outline(), 1.0, Ink::Selected, 0.45);
    }
    if let Some(Hovered::Shape(id)) = view.hovered {
        for shape in view.document.level().shapes_among(&[id].into()) {
            scene.line(shape.geometry.outline(), 2.5, Ink::Selected, 0.8);
        }
    }
    for shape in view.selected_shapes() {
        scene.line(shape.geometry.outline(), 1.5, Ink::Selected, 1.0);
    }
    if is_selecting {
        keys::describe(view, scene);
        vertices::describe(view, tools, scene);
    }
    if let (Some(Drag::From(from)), Some(cursor), true) =
        (&tools.drag, view.cursor, is_selecting || view.mode == Mode::Play)
    {
        scene.fill(Bounds::between(*from, cursor).corners(), Ink::Selected, 0.06);
        scene.dashes(Geometry::rect(Bounds::between(*from, cursor)).outline(), 1.0, Ink::Selected, 0.8);
    }
}
