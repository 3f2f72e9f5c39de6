//! The chosen profile's numbers, and the level's list of profiles.

use egui::{SliderClamping, Ui};

use super::widgets::{muted, switch, text_field};
use crate::document::{Edit, counted};
use crate::draw::Ink;
use crate::editor::action::{Action, Actions};
use crate::editor::state::prompt::Purpose;
use crate::editor::theme::colour;
use crate::editor::view::View;
use crate::formats::{LevelProfile, built_in_profiles};
use crate::sim::{Group, PARAMETERS, Profile};

pub fn show(ui: &mut Ui, view: &View, out: &mut Actions) {
    manage(ui, view, out);
    let (index, entry) = (view.shown.profile, view.document.level().profiles[view.shown.profile].clone());
    let mut profile = entry.profile.clone();
    ui.separator();
    let summary =
        format!("A jump is {:.1} px high and {:.1} px long.", profile.jump_height(), profile.jump_distance());
    ui.colored_label(colour(Ink::Route), summary);
    match view.shown.survey().broken_count() {
        0 => ui.label(muted("No edge is broken.")),
        count => {
            ui.colored_label(colour(Ink::Broken), format!("{}: see Problems.", counted(count, "broken edge")))
        }
    };
    switch(ui, view, out, "Show its reach at the cursor", |settings| &mut settings.show_jump_reach);

    // Sliders keep their ranges during a drag, so these come from the level's scale, not the profile's.
    let scale = (view.shown.terrain().profile().height / 96.0).log(4.0).ceil().max(0.0);
    let scale = if ui.input(|input| input.pointer.any_down()) {
        ui.data(|data| data.get_temp(ui.id())).unwrap_or(scale)
    } else {
        scale
    };
    ui.data_mut(|data| data.insert_temp(ui.id(), scale));
    let mut touched = None;
    for (group, title) in [
        (Group::Bake, "Bake settings"),
        (Group::Jump, "Jump"),
        (Group::Run, "Run and climb"),
        (Group::Body, "Body"),
        (Group::Walls, "Walls"),
        (Group::Dash, "Dash"),
        (Group::JumpShape, "Shape of the jump"),
        (Group::Easing, "Easing"),
        (Group::Pilot, "Pilots"),
    ] {
        egui::CollapsingHeader::new(title).default_open(matches!(group, Group::Jump | Group::Run)).show(
            ui,
            |ui| {
                egui::Grid::new(title).num_columns(2).min_col_width(96.0).spacing([4.0, 4.0]).show(
                    ui,
                    |ui| {
                        touched = sliders(ui, &mut profile, group, 4.0_f64.powf(scale)).or(touched);
                    },
                );
                if group == Group::Bake {
                    super::bake::show(ui, view, out);
                }
            },
        );
    }
    if let Some(widget) = touched {
        out.preview(widget, Edit::SetProfile(index, LevelProfile { profile, ..entry }));
    }
}

/// Returns the slider that was moved, if one was.
fn sliders(ui: &mut Ui, profile: &mut Profile, group: Group, scale: f64) -> Option<egui::Id> {
    let mut touched = None;
    let mut slider = |ui: &mut Ui, label: &str, unit: &str, mut value: f64, range, decimals| {
        let label = ui.label(muted(label));
        let widget = egui::Slider::new(&mut value, range)
            .clamping(SliderClamping::Never)
            .max_decimals(decimals)
            .suffix(format!(" {unit}"));
        let response = ui.add(widget).labelled_by(label.id);
        ui.end_row();
        // Showing a value rounds it, which is no edit.
        let is_moved = response.changed()
            && (response.dragged()
                || response.clicked()
                || response.has_focus()
                || response.lost_focus()
                || response.drag_stopped());
        touched = is_moved.then_some(response.id).or(touched);
        is_moved.then_some(value)
    };
    if group == Group::Jump {
        let (height, seconds) = (profile.jump_height(), profile.time_to_apex());
        let tidy = |profile: &mut Profile| {
            (profile.jump_speed, profile.gravity) =
                ((profile.jump_speed * 100.0).round() / 100.0, (profile.gravity * 100.0).round() / 100.0)
        };
        if let Some(height) = slider(ui, "Jump height", "px", height, 1.0..=256.0 * scale, 1) {
            profile.set_jump(height, seconds.max(0.05));
            tidy(profile);
        }
        if let Some(seconds) = slider(ui, "Time to apex", "s", seconds, 0.05..=1.0, 3) {
            profile.set_jump(height.max(1.0), seconds);
            tidy(profile);
        }
    }
    let (switches, numbers): (Vec<_>, Vec<_>) = PARAMETERS
        .iter()
        .filter(|parameter| parameter.group == group)
        .partition(|parameter| parameter.is_switch());
    for parameter in numbers {
        let (value, is_length) = ((parameter.get)(profile), parameter.unit.starts_with("px"));
        let range = parameter.limits.0..=parameter.usual_max * if is_length { scale } else { 1.0 };
        if let Some(size) = slider(
            ui,
            parameter.label,
            parameter.unit,
            value.abs(),
            range,
            if parameter.is_whole() { 0 } else { 2 },
        ) {
            (parameter.set)(profile, if parameter.is_signed() && value < 0.0 { -size } else { size });
        }
    }
    for parameter in switches {
        let mut is_on = (parameter.get)(profile) != 0.0;
        ui.label("");
        let response = ui.checkbox(&mut is_on, parameter.label);
        ui.end_row();
        (parameter.set)(profile, f64::from(is_on));
        touched = response.changed().then_some(response.id).or(touched);
    }
    if group == Group::Body {
        let mut upside_down = profile.gravity < 0.0;
        let response = ui.checkbox(&mut upside_down, "Upside down");
        profile.gravity = if upside_down { -profile.gravity.abs() } else { profile.gravity.abs() };
        touched = response.changed().then_some(response.id).or(touched);
    }
    touched
}

fn manage(ui: &mut Ui, view: &View, out: &mut Actions) {
    let (index, entries) = (view.shown.profile, view.document.level().profiles.clone());
    let entry = &entries[index];
    ui.horizontal(|ui| {
        if let Some(name) = text_field(ui, "Name", index, &entry.profile.name) {
            out.apply(Edit::SetProfile(
                index,
                LevelProfile { profile: Profile { name, ..entry.profile.clone() }, ..entry.clone() },
            ));
        }
    });
    let unused = |name: &str| {
        let mut names = (1..).map(|n| if n == 1 { name.to_owned() } else { format!("{name} {n}") });
        names.find(|name| entries.iter().all(|entry| entry.profile.name != *name)).unwrap_or_default()
    };
    let add = |out: &mut Actions, edit: Edit| out.apply_then(edit, [Action::ChooseProfile(entries.len())]);
    ui.horizontal(|ui| {
        ui.menu_button("New", |ui| {
            for profile in built_in_profiles() {
                if ui.button(format!("Like {}", profile.name)).clicked() {
                    ui.close_menu();
                    add(out, Edit::AddProfile(Profile { name: unused(&profile.name), ..profile }.into()));
                }
            }
            if ui.button("From a file…").clicked() {
                ui.close_menu();
                out.push(Action::AskPath(Purpose::LoadProfile));
            }
        });
        if ui.button("Duplicate").clicked() {
            add(out, Edit::DuplicateProfile(index, unused(&entry.profile.name)));
        }
        if ui
            .add_enabled(entries.len() > 1, egui::Button::new("Remove"))
            .on_hover_text("Its edges stay in the file")
            .clicked()
        {
            out.apply(Edit::RemoveProfile(index));
        }
        if entry.file.is_none()
            && ui.button("Share…").on_hover_text("Keep it in a file that several levels use").clicked()
        {
            out.push(Action::AskPath(Purpose::ShareProfile(index)));
        }
        if entry.file.is_some() && ui.button("Stop sharing").clicked() {
            out.apply(Edit::SetProfile(index, entry.profile.clone().into()));
        }
    });
    if let Some(file) = &entry.file {
        ui.label(muted(format!("Saving writes changes to {file}")));
    }
}
