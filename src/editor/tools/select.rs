//! Selecting and moving shapes.

use super::{Drag, Pointer, Tool, click_select, edges, markers, outline_of, vertices};
use crate::document::Edit;
use crate::draw::{Ink, Scene};
use crate::editor::app::{App, Mode};
use crate::sim::{Bounds, Shape, Vec2};

pub(super) fn use_tool(app: &mut App, pointer: &Pointer) {
    if vertices::use_tool(app, pointer)
        || edges::drag_take_off(app, pointer)
        || markers::use_tool(app, pointer)
    {
        return;
    }
    let under = shape_at(app, pointer.origin);
    let (hit, corners) = (under.map(|shape| shape.id), under.map(|shape| shape.geometry.vertices()));
    app.hovered = edges::edge_at(app, pointer.at).filter(|_| hit.is_none() && app.tools.drag.is_none());
    if pointer.clicked {
        click_select(&mut app.selection.shapes, hit, pointer.shift);
        click_select(&mut app.selection.edges, app.hovered, pointer.shift && hit.is_none());
    }
    if pointer.drag_started {
        app.selection.edges.clear();
        if !pointer.shift && !hit.is_some_and(|hit| app.selection.shapes.contains(&hit)) {
            app.selection.shapes.clear();
        }
        app.selection.shapes.extend(hit);
        let anchor = corners
            .into_iter()
            .flatten()
            .min_by(|a, b| a.distance(pointer.origin).total_cmp(&b.distance(pointer.origin)));
        app.tools.drag =
            Some(anchor.map_or(Drag::From(pointer.origin), |anchor| Drag::Shapes(pointer.origin, anchor)));
    }
    match app.tools.drag {
        Some(Drag::Shapes(from, anchor)) => {
            let by = app.snapped(anchor + (pointer.at - from), pointer.ctrl, &app.selection.shapes) - anchor;
            app.preview_drag(&Edit::MoveShapes(app.selection.shapes.clone(), by));
        }
        Some(Drag::From(from)) if pointer.drag_stopped => {
            let shapes = app.document.level().shapes.iter();
            let touched =
                shapes.filter(|shape| shape.geometry.outline_touches(Bounds::between(from, pointer.at)));
            app.selection.shapes.extend(touched.map(|shape| shape.id));
        }
        _ => {}
    }
}

/// The smallest of the shapes under `point`.
fn shape_at(app: &App, point: Vec2) -> Option<&Shape> {
    let reach = app.camera.reach() / 2.0;
    let is_under = |shape: &Shape| {
        shape.geometry.outline_touches(Bounds::at(point).grown(reach, reach))
            || (shape.bounds().contains(point) && shape.geometry.contains(point))
    };
    let area = |shape: &Shape| {
        if shape.geometry.is_closed() { shape.bounds().size().x * shape.bounds().size().y } else { 0.0 }
    };
    let shapes = app.shapes.within(Bounds::at(point).grown(reach, reach)).filter(|shape| is_under(shape));
    shapes.min_by(|a, b| area(a).total_cmp(&area(b)).then(b.id.cmp(&a.id)))
}

pub(super) fn describe(app: &App, scene: &mut Scene) {
    let is_selecting = app.mode == Mode::Edit && app.tools.tool == Tool::Select;
    if let Some(hit) = app
        .cursor
        .filter(|_| is_selecting && app.tools.drag.is_none())
        .and_then(|cursor| shape_at(app, cursor))
    {
        scene.line(hit.geometry.outline(), 1.0, Ink::Selected, 0.45);
    }
    for shape in app.selected_shapes() {
        scene.line(shape.geometry.outline(), 1.5, Ink::Selected, 1.0);
    }
    if is_selecting {
        vertices::describe(app, scene);
    }
    if let (Some(Drag::From(from)), Some(cursor), true) =
        (&app.tools.drag, app.cursor, is_selecting || app.mode == Mode::Play)
    {
        scene.fill(Bounds::between(*from, cursor).corners(), Ink::Selected, 0.06);
        scene.dashes(outline_of(Bounds::between(*from, cursor)), 1.0, Ink::Selected, 0.8);
    }
}
