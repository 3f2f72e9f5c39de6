//! Broken edges, unreachable nodes and traps, each a click from its place.

use egui::{RichText, Ui};

use super::widgets::{command_button, heading, muted, row};
use crate::document::{Edit, counted, sentence};
use crate::draw::Ink;
use crate::editor::app::App;
use crate::editor::command::Command;
use crate::editor::state::question::Question;
use crate::editor::theme::colour;

/// How many rows of each sort are listed.
const MOST: usize = 200;

pub fn show(ui: &mut Ui, app: &mut App) {
    super::notices::show(ui, app);
    broken(ui, app);
    if !app.analysis.shown().problems.is_empty() {
        heading(ui, "Playtest");
    }
    for problem in app.analysis.shown().problems.clone().into_iter().take(MOST) {
        if row(ui, false, RichText::new(problem.to_string()).color(colour(Ink::Broken))).clicked() {
            app.set_mode(crate::editor::app::Mode::Edit);
            app.select_marker(problem.slot);
            app.camera.look_at(problem.at);
        }
    }
    heading(ui, "Why not?");
    if ui.button("Pick two nodes").clicked() {
        app.panels.question = Some(Question::default());
    }
    match &app.panels.question {
        Some(question) => ui.colored_label(colour(Ink::Route), question.text()),
        None => ui.label(muted("Shows the best attempt to get from one to the other, and what it lacks.")),
    };
    if let Some(question) = app.panels.question.as_mut().filter(|_| !app.document.in_gesture()) {
        question.keep_up(app.analysis.shown());
    }
    reachability(ui, app);
}

fn broken(ui: &mut Ui, app: &mut App) {
    heading(ui, "Broken edges");
    let broken: Vec<_> =
        app.analysis.shown().survey().broken().take(MOST).map(|(edge, fault)| (edge.id, fault)).collect();
    if app.analysis.shown().broken_count() == 0 {
        ui.label(muted("None."));
    } else {
        command_button(ui, app, "Repair all", false, Command::Repair);
    }
    for (id, fault) in broken {
        let response = row(
            ui,
            app.selection.edges.contains(&id),
            RichText::new(format!("Edge {id}: {fault}")).color(colour(Ink::Broken)),
        );
        app.hovered = response.hovered().then_some(id).or(app.hovered);
        if response.clicked() {
            app.go_to_edge(id);
            app.camera.look_at(fault.at);
        }
    }
    let others = app
        .analysis
        .shown()
        .surveys
        .iter()
        .enumerate()
        .filter(|(index, _)| *index != app.analysis.shown().profile);
    let others: Vec<_> = others
        .map(|(index, survey)| (index, survey.name().to_owned(), survey.broken_count()))
        .filter(|other| other.2 > 0)
        .collect();
    for (index, name, count) in others {
        if row(
            ui,
            false,
            RichText::new(format!("{name} has {}: show them", counted(count, "broken edge")))
                .color(colour(Ink::Broken)),
        )
        .clicked()
        {
            app.choose_profile(index);
        }
    }
    let rejected = app.document.recordings().rejected.len();
    if rejected > 0
        && ui
            .button(format!("Let the bake restore {}", counted(rejected, "edge")))
            .on_hover_text("Baked edges that you deleted or changed")
            .clicked()
    {
        app.apply(&Edit::ForgetRejected);
    }
}

fn reachability(ui: &mut Ui, app: &mut App) {
    heading(ui, "From the start");
    ui.checkbox(&mut app.settings.show_reachability, "Show on the canvas");
    let reach = app.analysis.shown().reach().clone();
    if reach.unreachable.is_empty() && reach.traps.is_empty() {
        ui.label(muted("Every node can be reached, and has a way back."));
    }
    for link in app.analysis.shown().survey().loose_links.clone().iter().take(MOST) {
        if row(ui, false, RichText::new(sentence(link)).color(colour(Ink::Warning))).clicked() {
            app.camera.look_at(link.at);
        }
    }
    for ladder in reach.capped_ladders.iter().take(MOST) {
        let text = RichText::new(sentence(ladder)).color(colour(Ink::Warning));
        if row(ui, false, text).on_hover_text("Cut a gap in the floor, or make it one-way").clicked() {
            app.camera.look_at(ladder.at);
        }
    }
    for (nodes, what, ink) in [
        (&reach.unreachable, "cannot be reached", Ink::Broken),
        (&reach.traps, "is a trap: no way back", Ink::Warning),
    ] {
        for &node in nodes.iter().take(MOST) {
            if row(ui, false, RichText::new(format!("Node {node} {what}")).color(colour(ink))).clicked() {
                app.settings.show_reachability = true;
                app.camera.look_at(app.analysis.shown().terrain().node(node).bounds().centre());
            }
        }
    }
}
