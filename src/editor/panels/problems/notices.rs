//! Work that is in the files but not in use, each with a way to get it back.

use egui::Ui;

use crate::document::{Edit, Notice, Staleness, sentence};
use crate::draw::Ink;
use crate::editor::action::{Action, Actions};
use crate::editor::command::Command;
use crate::editor::panels::widgets::{heading, muted};
use crate::editor::theme::colour;
use crate::editor::view::View;
use crate::formats::built_in_profile;
use crate::sim::Profile;

pub fn show(ui: &mut Ui, view: &View, out: &mut Actions) {
    let (hidden, stale) = (&view.notices.hidden, &view.notices.stale);
    if !hidden.is_empty() {
        heading(ui, "Hidden work");
    }
    for notice in hidden.iter() {
        ui.colored_label(colour(Ink::Warning), sentence(notice));
        ui.horizontal_wrapped(|ui| remedies(ui, view, out, notice));
    }
    if !stale.is_empty() {
        ui.horizontal(|ui| {
            let reasons = Vec::from_iter(stale.iter().map(sentence)).join("\n");
            let is_sure = stale.iter().any(|stale| stale.cause != Staleness::Unrecorded);
            let text = if is_sure { "The bake is out of date." } else { "The bake may be out of date." };
            ui.label(muted(text)).on_hover_text(reasons);
            if ui.small_button("Bake again").clicked() {
                out.command(Command::Bake);
            }
        });
    }
}

fn remedies(ui: &mut Ui, view: &View, out: &mut Actions, notice: &Notice) {
    match notice {
        Notice::StrayEdges { profile: name, .. } => {
            let shown = view.shown.terrain().profile().clone();
            if ui.button(format!("Give to {}", shown.name)).clicked() {
                out.apply(Edit::AdoptEdges { from: name.clone(), to: shown.name.clone() });
            }
            if ui.button(format!("Add a profile {name}")).clicked() {
                let profile = built_in_profile(name).unwrap_or(Profile { name: name.clone(), ..shown });
                out.apply_then(
                    Edit::AddProfile(profile.into()),
                    [Action::ChooseProfile(view.shown.proven_graphs.len())],
                );
            }
        }
        Notice::UnusedFile { edges: Some(edges), .. } if !edges.is_empty() => {
            if ui.button("Add its edges").clicked() {
                out.apply(Edit::AddEdges(edges.clone()));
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
                out.command(Command::Save);
            }
        }
    }
}
