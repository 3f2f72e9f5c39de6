//! The row of buttons for the mode, its tools, and the bake.

use egui::{RichText, Ui};
use egui_phosphor::regular as icon;

use super::widgets::command_button;
use crate::draw::Ink;
use crate::editor::action::{Action, Actions};
use crate::editor::command::Command;
use crate::editor::state::mode::Mode;
use crate::editor::state::mode::Tool;
use crate::editor::theme::colour;
use crate::editor::view::View;
use crate::sim::Kind;

pub fn show(ui: &mut Ui, view: &View, out: &mut Actions) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (mode, icon) in [(Mode::Play, icon::GAME_CONTROLLER), (Mode::Edit, icon::PENCIL_SIMPLE)] {
            if ui
                .add(egui::Button::new(format!("{icon} {mode:?}")).selected(view.mode == mode))
                .on_hover_text("Tab switches")
                .clicked()
            {
                out.push(Action::SetMode(mode));
            }
        }
        ui.separator();
        let mut profile = view.shown.profile;
        let names = &view.shown.surveys;
        let choice = egui::ComboBox::from_id_salt("profile").width(90.0).show_index(
            ui,
            &mut profile,
            names.len(),
            |index| names[index].name(),
        );
        choice.on_hover_text("The profile that is played, and whose nodes and edges are shown (N)");
        if profile != view.shown.profile {
            out.push(Action::ChooseProfile(profile));
        }
        ui.separator();
        if view.mode == Mode::Play {
            play(ui, view, out)
        } else {
            edit(ui, view, out)
        }
        ui.separator();
        bake(ui, view, out);
    });
}

fn play(ui: &mut Ui, view: &View, out: &mut Actions) {
    command_button(ui, view, out, format!("{} Record", icon::RECORD), view.play.recording, Command::Record);
    command_button(ui, view, out, format!("{} Hug mode", icon::HEART), view.play.hug, Command::Hug);
    command_button(
        ui,
        view,
        out,
        format!("{} Playtest", icon::SWORD),
        view.play.trial.is_some(),
        Command::Playtest,
    );
    ui.separator();
    command_button(ui, view, out, format!("{} Pause", icon::PAUSE), view.play.paused, Command::Pause);
    command_button(ui, view, out, format!("{} Step", icon::SKIP_FORWARD), false, Command::Step);
    command_button(ui, view, out, format!("{} Slow", icon::GAUGE), view.play.speed < 1.0, Command::Slow);
    command_button(
        ui,
        view,
        out,
        format!("{} Fast", icon::FAST_FORWARD),
        view.play.speed > 1.0,
        Command::Fast,
    );
    command_button(ui, view, out, format!("{} To start", icon::FLAG), false, Command::Respawn);
}

fn edit(ui: &mut Ui, view: &View, out: &mut Actions) {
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
        command_button(ui, view, out, format!("{icon} {tool:?}"), view.tool == tool, Command::Tool(tool));
    }
    ui.separator();
    for kind in Kind::ALL {
        command_button(ui, view, out, kind.label(), view.kind == kind, Command::Kind(kind));
    }
}

fn bake(ui: &mut Ui, view: &View, out: &mut Actions) {
    match view.baking {
        Some(progress) => {
            ui.add(egui::ProgressBar::new(progress).desired_width(64.0).text("Baking"));
            if ui.button(RichText::new("Cancel").color(colour(Ink::Warning))).clicked() {
                out.push(Action::CancelBake);
            }
        }
        None => command_button(ui, view, out, format!("{} Bake", icon::MAGIC_WAND), false, Command::Bake),
    }
    let mut live = view.keeps_baked;
    if ui
        .checkbox(&mut live, "Keep baked")
        .on_hover_text("After each edit, bake again what it touches")
        .changed()
    {
        out.push(Action::KeepBaked(live));
    }
}
