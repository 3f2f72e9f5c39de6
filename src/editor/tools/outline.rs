//! Drawing rectangles, polygons and lines.

use std::collections::BTreeSet;

use super::{Drag, Pointer, Tool};
use crate::document::Edit;
use crate::draw::{Ink, Scene};
use crate::editor::app::App;
use crate::sim::{Bounds, Geometry, Shape, Vec2};

pub(super) fn use_tool(app: &mut App, pointer: &Pointer) {
    let (tool, aim) = (app.tools.tool, app.tools.aim);
    if pointer.drag_started && tool != Tool::Polygon && app.tools.points.is_empty() {
        app.selection.shapes.clear();
        app.tools.drag = Some(Drag::From(app.snapped(pointer.origin, pointer.ctrl, &BTreeSet::new())));
    }
    if let Some(Drag::From(from)) = app.tools.drag {
        // The shape is in the level already, so that nodes follow the drag. It must not snap to itself.
        let to = app.snapped(pointer.at, pointer.ctrl, &app.selection.shapes);
        let geometry = if tool == Tool::Line {
            Geometry::Line(vec![from, to])
        } else {
            Geometry::rect(Bounds::between(from, to))
        };
        let shapes = Vec::from_iter(geometry.check().is_ok().then(|| Shape::new(geometry, app.tools.kind)));
        let added = shapes.len();
        app.preview_drag(&Edit::AddShapes(shapes));
        app.select_last(added);
    } else if pointer.right_clicked {
        app.finish_outline();
    } else if tool != Tool::Rectangle && (pointer.clicked || pointer.drag_stopped) {
        let points = &mut app.tools.points;
        let is_at = |point: Option<&Vec2>| {
            point.is_some_and(|&point| point == aim || point.distance(pointer.at) <= app.camera.reach())
        };
        if is_at(points.last()) || (tool == Tool::Polygon && is_at(points.first())) {
            app.finish_outline()
        } else {
            points.push(aim)
        }
    }
}

impl App {
    /// An outline that is refused stays, to be mended.
    pub fn finish_outline(&mut self) {
        let (points, count) = (self.tools.points.clone(), self.document.level().shapes.len());
        if !points.is_empty() {
            let geometry = if self.tools.tool == Tool::Polygon {
                Geometry::Polygon(points)
            } else {
                Geometry::Line(points)
            };
            self.add_and_select(&Edit::AddShapes(vec![Shape::new(geometry, self.tools.kind)]));
        }
        if self.document.level().shapes.len() > count {
            self.tools.points.clear();
        }
    }
}

pub(super) fn describe(app: &App, scene: &mut Scene) {
    let (points, aim) = (&app.tools.points, app.tools.aim);
    if let Some(&first) = points.first() {
        scene.line([&points[..], &[aim]].concat(), 1.5, Ink::Selected, 1.0);
        if app.tools.tool == Tool::Polygon {
            scene.dashes(vec![aim, first], 1.0, Ink::Selected, 0.6);
        }
    }
    points.iter().chain([&aim]).for_each(|&point| scene.dot(point, 3.5, Ink::Selected, 1.0));
    if let Some(Drag::From(from)) = app.tools.drag {
        scene.dashes(super::outline_of(Bounds::between(from, aim)), 1.0, Ink::Selected, 0.6);
        let size = Bounds::between(from, aim).size();
        scene.label(aim, -20.0, format!("{} × {}", size.x, size.y), Ink::Text);
    }
}
