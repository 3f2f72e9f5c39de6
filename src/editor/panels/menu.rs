//! The menu bar.

use egui::Ui;

use super::widgets::muted;
use crate::document::Flip;
use crate::editor::app::App;
use crate::editor::command::Command;
use crate::editor::files::Next;

pub fn show(ui: &mut Ui, app: &mut App) {
    egui::menu::bar(ui, |ui| {
        ui.spacing_mut().button_padding = egui::vec2(7.0, 3.0);
        let menus = [("File", file as fn(&mut Ui, &mut App)), ("Edit", edit), ("View", view), ("Help", help)];
        app.panels.is_menu_open = false;
        for (title, menu) in menus {
            ui.menu_button(title, |ui| {
                app.panels.is_menu_open = true;
                menu(ui, app);
            });
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let unsaved = if app.document.is_modified() { "  (unsaved)" } else { "" };
            ui.label(muted(app.file_name() + unsaved));
        });
    });
}

fn items(ui: &mut Ui, app: &mut App, enabled: bool, commands: impl IntoIterator<Item = Command>) {
    for command in commands {
        let label = command.describe(ui.ctx()).0;
        item(ui, app, enabled, label, command);
    }
}

fn item(ui: &mut Ui, app: &mut App, enabled: bool, label: &str, command: Command) {
    let button = egui::Button::new(label)
        .shortcut_text(command.describe(ui.ctx()).1)
        .wrap_mode(egui::TextWrapMode::Extend);
    if ui.add_enabled(enabled, button).clicked() {
        ui.close_menu();
        app.perform(command);
    }
}

fn file(ui: &mut Ui, app: &mut App) {
    items(ui, app, true, [Command::New, Command::Open]);
    ui.add_enabled_ui(!app.settings.recent.is_empty(), |ui| {
        ui.menu_button("Open recent", |ui| {
            for path in app.settings.recent.clone() {
                if ui
                    .add(egui::Button::new(path.to_string_lossy()).wrap_mode(egui::TextWrapMode::Extend))
                    .clicked()
                {
                    ui.close_menu();
                    app.leave_for(Next::OpenPath(path));
                }
            }
        })
    });
    items(ui, app, true, [Command::OpenDemo]);
    ui.separator();
    items(ui, app, true, [Command::Save, Command::SaveAs, Command::Export, Command::SavePicture]);
    ui.separator();
    items(ui, app, true, [Command::Quit]);
}

fn edit(ui: &mut Ui, app: &mut App) {
    let (undo, redo) = app.document.history();
    let names = [("Undo", undo.last(), Command::Undo), ("Redo", redo.first(), Command::Redo)];
    for (label, enabled, command) in names.map(|(verb, name, command)| {
        (name.map_or(verb.into(), |name| format!("{verb}: {name}")), name.is_some(), command)
    }) {
        item(ui, app, enabled, &label, command);
    }
    ui.separator();
    let (shapes, edges) = (!app.selection.shapes.is_empty(), !app.selection.edges.is_empty());
    items(ui, app, shapes, [Command::Cut, Command::Copy]);
    items(
        ui,
        app,
        !app.clipboard.is_empty() && app.mode == crate::editor::app::Mode::Edit,
        [Command::Paste(String::new())],
    );
    items(
        ui,
        app,
        shapes,
        [Command::Duplicate, Command::Flip(Flip::Horizontal), Command::Flip(Flip::Vertical)],
    );
    items(ui, app, shapes || edges, [Command::Delete]);
    items(ui, app, true, [Command::SelectAll]);
    ui.separator();
    items(ui, app, edges, [Command::ToggleEdges]);
    items(ui, app, true, [Command::Bake, Command::Repair]);
}

fn view(ui: &mut Ui, app: &mut App) {
    items(ui, app, true, [Command::Fit, Command::ZoomIn, Command::ZoomOut, Command::ActualSize]);
    ui.separator();
    let settings = &mut app.settings;
    ui.checkbox(&mut settings.follow, "Camera follows the body");
    ui.checkbox(&mut settings.show_art, "Art");
    ui.checkbox(&mut settings.show_edges, "Edges");
    ui.checkbox(&mut settings.show_numbers, "Node numbers");
    ui.checkbox(&mut settings.show_reachability, "Unreachable nodes and traps");
    ui.checkbox(&mut settings.show_jump_reach, "Jump reach at the cursor");
    ui.checkbox(&mut settings.show_grid, "Grid, while editing");
}

fn help(ui: &mut Ui, app: &mut App) {
    items(ui, app, true, [Command::Keys]);
    ui.checkbox(&mut app.settings.show_hints, "Show hints");
}
