//! The row of buttons for the mode, its tools, and the bake.

use egui::{RichText, Ui};
use egui_phosphor::regular as icon;

use super::widgets::command_button;
use crate::draw::Ink;
use crate::editor::app::{App, Mode};
use crate::editor::command::Command;
use crate::editor::theme::colour;
use crate::editor::tools::Tool;
use crate::sim::Kind;

pub fn show(ui: &mut Ui, app: &mut App) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (mode, icon) in [(Mode::Play, icon::GAME_CONTROLLER), (Mode::Edit, icon::PENCIL_SIMPLE)] {
            if ui
                .add(egui::Button::new(format!("{icon} {mode:?}")).selected(app.mode == mode))
                .on_hover_text("Tab switches")
                .clicked()
            {
                app.set_mode(mode);
            }
        }
        ui.separator();
        let mut profile = app.analysis.shown().profile;
        let names = &app.analysis.shown().surveys;
        let choice = egui::ComboBox::from_id_salt("profile").width(90.0).show_index(
            ui,
            &mut profile,
            names.len(),
            |index| names[index].name(),
        );
        choice.on_hover_text("The profile that is played, and whose nodes and edges are shown (N)");
        app.choose_profile(profile);
        ui.separator();
        if app.mode == Mode::Play {
            play(ui, app)
        } else {
            edit(ui, app)
        }
        ui.separator();
        bake(ui, app);
    });
}

fn play(ui: &mut Ui, app: &mut App) {
    command_button(ui, app, format!("{} Record", icon::RECORD), app.play.recording, Command::Record);
    command_button(ui, app, format!("{} Hug mode", icon::HEART), app.play.hug, Command::Hug);
    command_button(ui, app, format!("{} Playtest", icon::SWORD), app.play.trial.is_some(), Command::Playtest);
    ui.separator();
    command_button(ui, app, format!("{} Pause", icon::PAUSE), app.play.paused, Command::Pause);
    command_button(ui, app, format!("{} Step", icon::SKIP_FORWARD), false, Command::Step);
    command_button(ui, app, format!("{} Slow", icon::GAUGE), app.play.speed < 1.0, Command::Slow);
    command_button(ui, app, format!("{} Fast", icon::FAST_FORWARD), app.play.speed > 1.0, Command::Fast);
    command_button(ui, app, format!("{} To start", icon::FLAG), false, Command::Respawn);
}

fn edit(ui: &mut Ui, app: &mut App) {
    let tools = [
        (Tool::Select, icon::CURSOR),
        (Tool::Rectangle, icon::RECTANGLE),
        (Tool::Polygon, icon::POLYGON),
        (Tool::Line, icon::LINE_SEGMENTS),
        (Tool::Brush, icon::PAINT_BRUSH),
        (Tool::Eraser, icon::ERASER),
        (Tool::Start, icon::FLAG),
    ];
    for (tool, icon) in tools {
        command_button(ui, app, format!("{icon} {tool:?}"), app.tools.tool == tool, Command::Tool(tool));
    }
    ui.separator();
    for kind in Kind::ALL {
        command_button(ui, app, kind.label(), app.tools.kind == kind, Command::Kind(kind));
    }
}

fn bake(ui: &mut Ui, app: &mut App) {
    match app.baker.progress() {
        Some(progress) => {
            ui.add(egui::ProgressBar::new(progress).desired_width(64.0).text("Baking"));
            if ui.button(RichText::new("Cancel").color(colour(Ink::Warning))).clicked() {
                app.baker.cancel();
            }
        }
        None => command_button(ui, app, format!("{} Bake", icon::MAGIC_WAND), false, Command::Bake),
    }
    let live = ui
        .checkbox(&mut app.baker.live, "Keep baked")
        .on_hover_text("After each edit, bake again what it touches");
    if live.changed() && app.baker.live {
        app.perform(Command::Bake);
    }
}
