//! Dragging and adding the keys of the selected mover.

use super::geometry::{nearest_of, nearest_on};
use super::pointer::Pointer;
use super::snap::snapped;
use super::toolbox::{Drag, Toolbox, canvas};
use crate::document::Edit;
use crate::draw::{Ink, Scene};
use crate::editor::action::{Action, Actions};
use crate::editor::view::View;
use crate::sim::{Bounds, Motion, Shape, Vec2};

/// The motion that all the selected shapes have, and the box round them as they are drawn.
fn selected<'a>(view: &View<'a>) -> Option<(&'a Motion, Bounds)> {
    let motion = view.selected_shapes().next()?.properties.motion.as_ref()?;
    let is_shared = view.selected_shapes().all(|shape| shape.properties.motion.as_ref() == Some(motion));
    is_shared.then(|| (motion, view.selected_shapes().map(Shape::bounds).fold(Bounds::EMPTY, Bounds::union)))
}

fn with_motion(view: &View, motion: &Motion) -> Edit {
    let mut shapes = Vec::from_iter(view.selected_shapes().cloned());
    for shape in &mut shapes {
        shape.properties.motion = Some(motion.clone());
    }
    Edit::SetShapes(shapes)
}

/// True if the pointer's action was about a key. One with no offset is where the shape is, and a drag there
/// moves the shape.
pub(super) fn use_tool(view: &View, out: &mut Actions, tools: &mut Toolbox, pointer: &Pointer) -> bool {
    let Some((motion, bounds)) = selected(view) else { return false };
    if let Some(Drag::Key(before, held)) = &tools.drag {
        // The corner is what snaps, as when the shape is moved.
        let corner = pointer.at - (bounds.centre() - bounds.min);
        let offset = snapped(view, corner, pointer.ctrl, &view.selection.shapes) - bounds.min;
        let mut motion = before.clone();
        // The two ends of a pause go together.
        for key in motion.keys.iter_mut().filter(|key| key.1 == *held) {
            key.1 = offset;
        }
        out.preview(canvas(), with_motion(view, &motion));
        return true;
    }
    let (reach, path) =
        (view.camera.reach(), Vec::from_iter(motion.keys.iter().map(|key| bounds.centre() + key.1)));
    let key = nearest_of(&path, pointer.origin, reach).map(|index| motion.keys[index].1);
    if let Some(offset) = key.filter(|&offset| offset != Vec2::ZERO && tools.drag.is_none()) {
        out.push(Action::SetCursor(egui::CursorIcon::Grab));
        tools.drag = pointer.drag_started.then(|| Drag::Key(motion.clone(), offset));
        return true;
    }
    let Some(hit) = nearest_on(&path, pointer.at, reach).filter(|_| !bounds.contains(pointer.at)) else {
        return false;
    };
    let [(start, from), (end, to)] = [motion.keys[hit.side], motion.keys[hit.side + 1]];
    if pointer.double_clicked && end - start > 1 && from != to {
        let share = path[hit.side].distance(hit.at) / from.distance(to);
        let tick = (start + (share * f64::from(end - start)).round() as u32).clamp(start + 1, end - 1);
        let mut motion = motion.clone();
        motion.keys.insert(hit.side + 1, (tick, (hit.at - bounds.centre()).rounded(1.0)));
        out.apply(with_motion(view, &motion));
    }
    // The first click of two must not drop the selection.
    pointer.clicked || pointer.double_clicked
}

pub(super) fn describe(view: &View, scene: &mut Scene) {
    let Some((motion, bounds)) = selected(view) else { return };
    for shape in view.selected_shapes() {
        scene.ghosts_along(shape, motion);
        let offset = view.offset_of(shape);
        scene.line(shape.geometry.mapped(|point| point + offset).outline(), 1.0, Ink::Selected, 0.7);
    }
    scene.line(motion.keys.iter().map(|key| bounds.centre() + key.1).collect(), 1.8, Ink::Mover, 1.0);
    for stop in motion.keys.chunk_by(|a, b| a.1 == b.1).filter(|stop| stop[0].1 != Vec2::ZERO) {
        let (at, first, last) = (bounds.centre() + stop[0].1, stop[0].0, stop[stop.len() - 1].0);
        scene.emblem(at, &[(0.0, -7.0), (7.0, 0.0), (0.0, 7.0), (-7.0, 0.0)], Ink::Route, 1.0);
        let ticks = if first == last { format!("tick {first}") } else { format!("ticks {first} to {last}") };
        scene.label_if_clear(at, 18.0, ticks, Ink::Route);
    }
}
