//! What commands do to whatever is selected.

use super::switches;
use crate::document::{Edit, counted};
use crate::draw::Ink;
use crate::editor::action::{Action, Actions};
use crate::editor::command::Command;
use crate::editor::state::mode::Tool;
use crate::editor::state::selection::Selection;
use crate::editor::view::View;
use crate::formats::{Recording, read_shapes, read_switches, write_shapes, write_switch};
use crate::sim::{Bounds, Kind, Switch, Vec2};

pub fn delete(view: &View, out: &mut Actions) {
    let selection = view.selection;
    out.push(Action::CancelTool);
    if !selection.shapes.is_empty() {
        out.apply(Edit::DeleteShapes(selection.shapes.clone()));
    } else if let Some(index) = selection.link {
        let mut links = view.document.level().links.clone();
        links.remove(index);
        out.apply_then(Edit::SetLinks("Delete link", links), [Action::Select(Selection::default())]);
    } else if let Some((index, _)) = view.selected_switch() {
        let mut switches = view.document.level().switches.clone();
        switches.remove(index);
        out.apply_then(Edit::SetSwitches("Delete switch", switches), [Action::Select(Selection::default())]);
    } else if !selection.edges.is_empty() {
        out.say(format!("Deleted {}", counted(selection.edges.len(), "edge")), Ink::Text);
        out.apply(Edit::DeleteEdges(selection.edges.clone()));
    }
}

pub fn duplicate(view: &View, out: &mut Actions) {
    let (shapes, cell) = (&view.selection.shapes, view.settings.cell());
    if !shapes.is_empty() {
        let edit = Edit::DuplicateShapes(shapes.clone(), Vec2::new(cell, cell));
        out.apply_then(edit, [Action::SelectLastShapes(shapes.len())]);
    } else if let Some((_, switch)) = view.selected_switch() {
        switches::add(view, out, vec![Switch { at: switch.at + Vec2::new(cell, 0.0), ..switch.clone() }]);
    }
}

pub fn nudge(view: &View, out: &mut Actions, by: Vec2) {
    out.apply(match view.selected_switch() {
        Some((index, _)) => view.switch_edit("Move switch", index, |switch| switch.at = switch.at + by),
        None => Edit::MoveShapes(view.selection.shapes.clone(), by),
    });
}

/// The selected shapes or switch, as lines of a level's file.
pub fn as_text(view: &View) -> String {
    view.selected_switch().map_or_else(|| write_shapes(view.selected_shapes(), ""), |it| write_switch(it.1))
}

pub fn set_kind(view: &View, out: &mut Actions, kind: Kind) {
    let others = view.selected_shapes().filter(|shape| shape.kind != kind);
    out.apply(Edit::SetShapes(others.map(|shape| shape.clone().of_kind(kind)).collect()));
}

pub fn toggle_edges(view: &View, out: &mut Actions) {
    let enabled = view.selected_edges().all(|edge| !edge.enabled);
    let edges = view.selected_edges().map(|edge| Recording { enabled, ..edge.clone() }).collect();
    out.apply(Edit::SetEdges(if enabled { "Enable" } else { "Disable" }, edges));
}

/// Shapes or switches land centred on the cursor, or on the view, moved by whole cells if the grid snaps.
pub fn paste(view: &View, out: &mut Actions, text: &str) {
    let (shapes, mut switches) =
        (read_shapes(text).unwrap_or_default(), read_switches(text).unwrap_or_default());
    if shapes.is_empty() && switches.is_empty() {
        return out.say("The clipboard holds no shapes or switches", Ink::Warning);
    }
    let boxes = shapes.iter().map(|shape| shape.bounds()).chain(switches.iter().map(Switch::bounds));
    let centre = boxes.fold(Bounds::EMPTY, Bounds::union).centre();
    let step = if view.settings.snap_to_grid { view.settings.cell() } else { 1.0 };
    let by = (view.cursor.unwrap_or(view.camera.view().centre()) - centre).map(|v| (v / step).round() * step);
    out.command(Command::Tool(Tool::Select));
    if shapes.is_empty() {
        switches.iter_mut().for_each(|switch| switch.at = switch.at + by);
        return switches::add(view, out, switches);
    }
    let moved = shapes.iter().map(|shape| shape.reshaped(shape.geometry.mapped(|point| point + by)));
    out.apply_then(Edit::AddShapes(moved.collect()), [Action::SelectLastShapes(shapes.len())]);
}
