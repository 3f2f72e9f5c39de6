//! The menu of a right-click, on the canvas or in a list.

use egui::Ui;

use super::tips;
use super::widgets::{focus_next, menu_item, muted};
use crate::document::{Edit, Flip, counted};
use crate::editor::action::{Action, Actions};
use crate::editor::command::Command;
use crate::editor::state::layout::Panel;
use crate::editor::state::mode::Mode;
use crate::editor::state::selection::{Hovered, Selection};
use crate::editor::task::Task;
use crate::editor::tools::{Target, node_at};
use crate::editor::view::View;
use crate::nav::Node;
use crate::sim::{Kind, Shape};

pub fn show(ui: &mut Ui, view: &View, out: &mut Actions, target: &Target) {
    begin(ui, out);
    let mut here = |ui: &mut Ui, label: &str, command: Command| {
        if menu_item(ui, view, true, label, &command) {
            out.push(Action::PointAt(target.at));
            out.command(command);
        }
    };
    if target.is_vertex {
        return here(ui, "Delete the vertex", Command::Delete);
    }
    if view.mode == Mode::Play {
        here(ui, "Send followers here", Command::SendFollowers);
        here(ui, "Drop the body here", Command::DropAtCursor);
    } else {
        here(ui, "Play from here", Command::DropAtCursor);
        here(ui, "Paste here", Command::Paste(String::new()));
        if chosen(ui, "Put the start here") {
            let at = target.at.rounded(1.0);
            out.apply_then(Edit::SetStart(at), [Action::Respawn(at)]);
        }
    }
    if let Some(node) = node_at(view, target.at) {
        ui.separator();
        node_items(ui, view, out, node);
    }
    if target.selection.node.is_none() && target.selection != Selection::default() {
        ui.separator();
        items(ui, view, out, &target.selection);
    }
}

/// What can be done to `selection`, which becomes the selection if anything is.
pub fn items(ui: &mut Ui, view: &View, out: &mut Actions, selection: &Selection) {
    begin(ui, out);
    let mut commands = Vec::new();
    if !selection.shapes.is_empty() {
        ui.label(muted(counted(selection.shapes.len(), "shape")));
        ui.menu_button("Make", |ui| {
            for kind in Kind::ALL {
                if chosen(ui, kind.label()) {
                    let shapes = view.document.level().shapes_among(&selection.shapes);
                    out.apply(Edit::SetShapes(shapes.map(|shape| Shape { kind, ..shape.clone() }).collect()));
                }
            }
        });
        let flips = [Flip::Horizontal, Flip::Vertical].map(Command::Flip);
        commands.extend([Command::Cut, Command::Copy, Command::Duplicate].into_iter().chain(flips));
        commands.extend([Command::Hide, Command::Lock]);
    } else if let Some(&first) = selection.edges.first() {
        let edges = &selection.edges;
        ui.label(muted(if edges.len() == 1 {
            format!("Edge {first}")
        } else {
            counted(edges.len(), "edge")
        }));
        out.push(Action::Hover(Hovered::Edge(first)));
        let is_disabled = |id| view.document.recordings().get(id).is_none_or(|edge| !edge.enabled);
        let label = if edges.iter().copied().all(is_disabled) { "Enable" } else { "Disable" };
        if menu_item(ui, view, true, label, &Command::ToggleEdges) {
            out.select(selection.clone());
            out.command(Command::ToggleEdges);
        }
        if view.shown.proven_graph().broken().any(|(edge, _)| edges.contains(&edge.id))
            && chosen(ui, "Repair")
        {
            out.run(Task::Repair(Some(edges.clone())));
        }
    } else if let Some(link) = selection.link.and_then(|index| view.document.level().links.get(index)) {
        ui.label(muted(link.title()));
    } else if let Some(fixture) = selection.fixture.filter(|it| it.bounds(view.document.level()).is_some()) {
        ui.label(muted(fixture.title(view.document.level())));
        commands.extend([Command::Cut, Command::Copy, Command::Duplicate]);
    }
    for command in commands.into_iter().chain([Command::Delete]) {
        if menu_item(ui, view, true, view.keymap.label(&command), &command) {
            out.push(Action::CancelTool);
            out.select(selection.clone());
            out.command(command);
        }
    }
}

/// Any key closes the menu, since it may change what the menu is about.
fn begin(ui: &mut Ui, out: &mut Actions) {
    ui.set_min_width(210.0);
    out.push(Action::MenuIsOpen);
    if ui.input(|input| {
        input.events.iter().any(|event| matches!(event, egui::Event::Key { pressed: true, .. }))
    }) {
        ui.close_menu();
    }
}

fn node_items(ui: &mut Ui, view: &View, out: &mut Actions, node: &Node) {
    ui.label(muted(format!("Node {}", view.shown.title(node.id()))));
    out.push(Action::Hover(Hovered::Node(node.id())));
    if chosen(ui, "Name it…") {
        out.select(Selection::of_node(node));
        out.push(Action::Show(Panel::Inspector));
        focus_next(ui.ctx(), "Node's name");
    }
    let mut ignored = view.shown.note(node.id()).is_some_and(|note| note.ignored);
    if ui.checkbox(&mut ignored, "Of no interest").on_hover_text(tips::OF_NO_INTEREST).changed() {
        ui.close_menu();
        out.apply(view.note_edit("Mark node", &[node.id()], |note| note.ignored = ignored));
    }
    if chosen(ui, "Select its edges") {
        let own = view
            .shown
            .proven_graph()
            .sound()
            .filter(|edge| [edge.from.node, edge.to.node].contains(&node.id()));
        out.select(Selection::of_edges(own.map(|edge| edge.id)));
    }
}

fn chosen(ui: &mut Ui, label: &str) -> bool {
    let is_chosen = ui.button(label).clicked();
    if is_chosen {
        ui.close_menu();
    }
    is_chosen
}
