//! The grid brush and the eraser.

use super::{Drag, Pointer, Tool, outline_of};
use crate::document::Edit;
use crate::draw::{Ink, Scene};
use crate::editor::app::App;
use crate::sim::{Bounds, Vec2};

fn cell_at(point: Vec2, size: f64) -> Bounds {
    let min = point.map(|v| (v / size).floor() * size + 0.0);
    Bounds { min, max: min + Vec2::new(size, size) }
}

pub(super) fn use_tool(app: &mut App, pointer: &Pointer) {
    let (size, kind) = (app.settings.cell(), Some(app.tools.kind).filter(|_| app.tools.tool == Tool::Brush));
    if pointer.clicked || pointer.drag_started {
        app.selection.shapes.clear();
    }
    if pointer.clicked || pointer.right_clicked {
        app.apply(&Edit::Paint(vec![cell_at(pointer.at, size)], kind.filter(|_| pointer.clicked)));
    } else if pointer.drag_started {
        app.tools.drag = Some(Drag::Stroke(Vec::new(), pointer.origin));
    }
    let Some(Drag::Stroke(cells, last)) = &mut app.tools.drag else { return };
    // A fast pointer leaves no gaps.
    let (from, count) = (std::mem::replace(last, pointer.at), cells.len());
    let steps = (4.0 * from.distance(pointer.at) / size).clamp(1.0, 2000.0).ceil();
    for cell in
        (0..=steps as usize).map(|step| cell_at(from + (pointer.at - from) * (step as f64 / steps), size))
    {
        if !cells.contains(&cell) {
            cells.push(cell);
        }
    }
    if cells.len() > count {
        let edit = Edit::Paint(cells.clone(), kind);
        app.preview_drag(&edit);
    }
}

pub(super) fn describe(app: &App, scene: &mut Scene) {
    let ink = if app.tools.tool == Tool::Brush { Ink::Selected } else { Ink::Broken };
    app.cursor
        .into_iter()
        .for_each(|cursor| scene.line(outline_of(cell_at(cursor, app.settings.cell())), 1.5, ink, 0.9));
}
