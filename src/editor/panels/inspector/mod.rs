//! The facts and settings of whatever is selected.

mod edge;
mod item;
mod link;
pub mod marker;
mod node;
mod rules;
mod shape;
mod switch;

use egui::Ui;

use super::widgets::muted;
use crate::editor::action::Actions;
use crate::editor::state::fixture::Fixture;
use crate::editor::view::View;

pub fn show(ui: &mut Ui, view: &View, out: &mut Actions) {
    let selection = view.selection;
    if !selection.shapes.is_empty() {
        shape::show(ui, view, out);
    } else if !selection.edges.is_empty() {
        edge::show(ui, view, out);
    } else if let Some(index) = selection.link {
        link::show(ui, view, out, index);
    } else if let Some((fixture, _)) = view.selected_fixture() {
        match fixture {
            Fixture::Switch(index) => switch::show(ui, view, out, index),
            Fixture::Item(index) => item::show(ui, view, out, index),
        }
    } else if selection.marker.is_some() {
        marker::show(ui, view, out, selection.marker);
    } else if let Some(node) = view.selected_node() {
        node::show(ui, view, out, node);
    } else {
        ui.label(muted("Click a node, an edge, a shape or anything on one."));
    }
}
