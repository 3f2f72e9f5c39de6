//! Work that is in the files but not in use, each with a way to get it back.

use egui::Ui;

use super::widgets::{heading, muted};
use crate::document::{Edit, Notice, sentence};
use crate::draw::Ink;
use crate::editor::app::App;
use crate::editor::command::Command;
use crate::editor::theme::colour;
use crate::formats::built_in_profile;
use crate::sim::Profile;

pub fn show(ui: &mut Ui, app: &mut App) {
    let (hidden, stale) = (app.notices.hidden.clone(), app.notices.stale.clone());
    if !hidden.is_empty() {
        heading(ui, "Hidden work");
    }
    for notice in hidden.iter() {
        ui.colored_label(colour(Ink::Warning), sentence(notice));
        ui.horizontal_wrapped(|ui| remedies(ui, app, notice));
    }
    if !stale.is_empty() {
        heading(ui, "The bake is out of date");
        for notice in &stale {
            ui.label(muted(sentence(notice)));
        }
        if ui.button("Bake again").clicked() {
            app.perform(Command::Bake);
        }
    }
}

fn remedies(ui: &mut Ui, app: &mut App, notice: &Notice) {
    match notice {
        Notice::StrayEdges { profile: name, .. } => {
            let shown = app.analysis.shown().terrain().profile().clone();
            if ui.button(format!("Give to {}", shown.name)).clicked() {
                app.apply(&Edit::AdoptEdges { from: name.clone(), to: shown.name.clone() });
            }
            if ui.button(format!("Add a profile {name}")).clicked() {
                let profile = built_in_profile(name).unwrap_or(Profile { name: name.clone(), ..shown });
                if app.apply(&Edit::AddProfile(profile.into())) {
                    app.choose_profile(app.analysis.shown().surveys.len() - 1);
                }
            }
        }
        Notice::UnusedFile { edges: Some(edges), .. } if !edges.is_empty() => {
            if ui.button("Add its edges").clicked() {
                app.apply(&Edit::AddEdges(edges.clone()));
            }
        }
        Notice::UnusedFile { edges: Some(_), .. } => {
            ui.label(muted(
                "Once the level is saved, that file can be deleted. Its comments are not copied.",
            ));
        }
        Notice::UnusedFile { edges: None, .. } => {
            ui.label(muted("Mend it in a text editor, and its edges can be added here."));
        }
        Notice::SharedIds(_) => {
            if ui.button("Save with the new ids").clicked() {
                app.perform(Command::Save);
            }
        }
        Notice::StaleBake { .. } => {}
    }
}
