//! The grid brush and the eraser.

use super::pointer::Pointer;
use super::toolbox::{Drag, Toolbox, canvas};
use crate::document::Edit;
use crate::draw::{Ink, Scene};
use crate::editor::action::Actions;
use crate::editor::state::mode::Tool;
use crate::editor::state::selection::Selection;
use crate::editor::view::View;
use crate::sim::{Bounds, Geometry, Vec2};

fn cell_at(point: Vec2, size: f64) -> Bounds {
    let min = point.map(|v| (v / size).floor() * size + 0.0);
    Bounds { min, max: min + Vec2::new(size, size) }
}

pub(super) fn use_tool(view: &View, out: &mut Actions, tools: &mut Toolbox, pointer: &Pointer) {
    let (size, kind) = (view.settings.cell(), Some(view.kind).filter(|_| view.tool == Tool::Brush));
    if pointer.clicked || pointer.drag_started {
        out.select(Selection::default());
    }
    if pointer.clicked || pointer.right_clicked {
        out.apply(Edit::Paint(
            vec![cell_at(pointer.at, size)],
            kind.filter(|_| pointer.clicked),
            view.locks.all(),
        ));
    } else if pointer.drag_started {
        tools.drag = Some(Drag::Stroke(Vec::new(), pointer.origin));
    }
    let Some(Drag::Stroke(cells, last)) = &mut tools.drag else { return };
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
        let edit = Edit::Paint(cells.clone(), kind, view.locks.all());
        out.preview(canvas(), edit);
    }
}

pub(super) fn describe(view: &View, scene: &mut Scene) {
    let ink = if view.tool == Tool::Brush { Ink::Selected } else { Ink::Broken };
    if let Some(cursor) = view.cursor {
        scene.line(Geometry::rect(cell_at(cursor, view.settings.cell())).outline(), 1.5, ink, 0.9);
    }
}
