//! What commands do to whatever is selected.

use super::fixtures;
use crate::document::{Edit, counted};
use crate::draw::Ink;
use crate::editor::action::{Action, Actions};
use crate::editor::command::Command;
use crate::editor::state::fixture::{Fixture, MOVE};
use crate::editor::state::mode::Tool;
use crate::editor::state::selection::Selection;
use crate::editor::view::View;
use crate::formats::{Recording, read_items, read_shapes, read_switches, write_shapes};
use crate::sim::{Bounds, Item, Kind, Switch, Vec2};

pub fn delete(view: &View, out: &mut Actions) {
    let selection = view.selection;
    out.push(Action::CancelTool);
    if !selection.shapes.is_empty() {
        out.apply(Edit::DeleteShapes(selection.shapes.clone()));
    } else if let Some(index) = selection.link {
        let mut links = view.document.level().links.clone();
        links.remove(index);
        out.apply_then(Edit::SetLinks("Delete link", links), [Action::Select(Selection::default())]);
    } else if let Some((fixture, _)) = view.selected_fixture() {
        out.apply_then(fixture.deleted(view.document.level()), [Action::Select(Selection::default())]);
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
    } else if let Some((fixture, _)) = view.selected_fixture() {
        let (level, by) = (view.document.level(), Vec2::new(cell, 0.0));
        match fixture {
            Fixture::Switch(index) => {
                add_moved(view, out, (vec![level.switches[index].clone()], Vec::new()), by)
            }
            Fixture::Item(index) => add_moved(view, out, (Vec::new(), vec![level.items[index].clone()]), by),
        }
    }
}

/// Adds the switches, or with none the items.
fn add_moved(view: &View, out: &mut Actions, (mut switches, mut items): (Vec<Switch>, Vec<Item>), by: Vec2) {
    for at in switches.iter_mut().map(|it| &mut it.at).chain(items.iter_mut().map(|it| &mut it.at)) {
        *at = *at + by;
    }
    if switches.is_empty() {
        fixtures::add_items(view, out, items)
    } else {
        fixtures::add_switches(view, out, switches)
    }
}

pub fn nudge(view: &View, out: &mut Actions, by: Vec2) {
    out.apply(match view.selected_fixture() {
        Some((fixture, _)) => fixture.boxed(view.document.level(), MOVE, |at, _| *at = *at + by),
        None => Edit::MoveShapes(view.selection.shapes.clone(), by),
    });
}

/// The selected shapes, switch or item, as lines of a level's file.
pub fn as_text(view: &View) -> String {
    view.selected_fixture()
        .map_or_else(|| write_shapes(view.selected_shapes(), ""), |it| it.0.as_text(view.document.level()))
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

/// Shapes, switches or items land centred on the cursor, or on the view, moved by whole cells if the grid snaps.
pub fn paste(view: &View, out: &mut Actions, text: &str) {
    let (shapes, switches, items) = (
        read_shapes(text).unwrap_or_default(),
        read_switches(text).unwrap_or_default(),
        read_items(text).unwrap_or_default(),
    );
    if shapes.is_empty() && switches.is_empty() && items.is_empty() {
        return out.say("The clipboard holds no shapes, switches or items", Ink::Warning);
    }
    let boxes = shapes
        .iter()
        .map(|shape| shape.bounds())
        .chain(switches.iter().map(Switch::bounds))
        .chain(items.iter().map(Item::bounds));
    let centre = boxes.fold(Bounds::EMPTY, Bounds::union).centre();
    let step = if view.settings.snap_to_grid { view.settings.cell() } else { 1.0 };
    let by = (view.cursor.unwrap_or(view.camera.view().centre()) - centre).map(|v| (v / step).round() * step);
    out.command(Command::Tool(Tool::Select));
    if shapes.is_empty() {
        return add_moved(view, out, (switches, items), by);
    }
    let moved = shapes.iter().map(|shape| shape.reshaped(shape.geometry.mapped(|point| point + by)));
    out.apply_then(Edit::AddShapes(moved.collect()), [Action::SelectLastShapes(shapes.len())]);
}
