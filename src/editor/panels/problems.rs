//! Broken edges, unreachable nodes and traps, each a click from its place.

use egui::{RichText, Ui};

use super::widgets::{command_button, heading, muted, row, switch};
use crate::document::{Edit, counted, sentence};
use crate::draw::Ink;
use crate::editor::action::{Action, Actions};
use crate::editor::command::Command;
use crate::editor::state::layout::Tab;
use crate::editor::state::mode::Mode;
use crate::editor::state::selection::Hovered;
use crate::editor::state::selection::Selection;
use crate::editor::state::settings::Settings;
use crate::editor::theme::colour;
use crate::editor::view::View;

/// How many rows of each sort are listed.
const MOST: usize = 200;

pub fn show(ui: &mut Ui, view: &View, out: &mut Actions) {
    super::notices::show(ui, view, out);
    broken(ui, view, out);
    if !view.shown.problems.is_empty() {
        heading(ui, "Playtest");
    }
    for problem in view.shown.problems.clone().into_iter().take(MOST) {
        if row(ui, false, RichText::new(problem.to_string()).color(colour(Ink::Broken))).clicked() {
            out.push(Action::SetMode(Mode::Edit));
            out.select(Selection { marker: Some(problem.slot), ..Selection::default() });
            out.push(Action::Show(Tab::Playtest));
            out.push(Action::LookAt(problem.at));
        }
    }
    heading(ui, "Why not?");
    if ui.button("Pick two nodes").clicked() {
        out.push(Action::AskWhyNot);
    }
    match &view.question {
        Some(question) => ui.colored_label(colour(Ink::Route), question.text()),
        None => ui.label(muted("Shows the best attempt to get from one to the other, and what it lacks.")),
    };
    reachability(ui, view, out);
}

fn broken(ui: &mut Ui, view: &View, out: &mut Actions) {
    heading(ui, "Broken edges");
    let broken: Vec<_> =
        view.shown.survey().broken().take(MOST).map(|(edge, fault)| (edge.id, fault)).collect();
    if view.shown.broken_count() == 0 {
        ui.label(muted("None."));
    } else {
        command_button(ui, view, out, "Repair all", false, Command::Repair);
    }
    for (id, fault) in broken {
        let response = row(
            ui,
            view.selection.edges.contains(&id),
            RichText::new(format!("Edge {id}: {fault}")).color(colour(Ink::Broken)),
        );
        if response.hovered() {
            out.push(Action::Hover(Hovered::Edge(id)));
        }
        if response.clicked() {
            out.select(Selection::of_edges([id]));
            out.push(Action::LookAt(fault.at));
        }
    }
    let others = view.shown.surveys.iter().enumerate().filter(|(index, _)| *index != view.shown.profile);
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
            out.push(Action::ChooseProfile(index));
        }
    }
    let rejected = view.document.recordings().rejected.len();
    if rejected > 0
        && ui
            .button(format!("Let the bake restore {}", counted(rejected, "edge")))
            .on_hover_text("Baked edges that you deleted or changed")
            .clicked()
    {
        out.apply(Edit::ForgetRejected);
    }
}

fn reachability(ui: &mut Ui, view: &View, out: &mut Actions) {
    heading(ui, "From the start");
    switch(ui, view, out, "Show on the canvas", |settings| &mut settings.show_reachability);
    let reach = view.shown.reach().clone();
    if reach.unreachable.is_empty() && reach.traps.is_empty() {
        ui.label(muted("Every node can be reached, and has a way back."));
    }
    for link in view.shown.survey().loose_links.clone().iter().take(MOST) {
        if row(ui, false, RichText::new(sentence(link)).color(colour(Ink::Warning))).clicked() {
            out.push(Action::LookAt(link.at));
        }
    }
    for ladder in reach.capped_ladders.iter().take(MOST) {
        let text = RichText::new(sentence(ladder)).color(colour(Ink::Warning));
        if row(ui, false, text).on_hover_text("Cut a gap in the floor, or make it one-way").clicked() {
            out.push(Action::LookAt(ladder.at));
        }
    }
    for (nodes, what, ink) in [
        (&reach.unreachable, "cannot be reached", Ink::Broken),
        (&reach.traps, "is a trap: no way back", Ink::Warning),
    ] {
        for &node in nodes.iter().take(MOST) {
            if row(ui, false, RichText::new(format!("Node {node} {what}")).color(colour(ink))).clicked() {
                out.push(Action::SetSettings(Settings { show_reachability: true, ..view.settings.clone() }));
                out.push(Action::LookAt(view.shown.terrain().node(node).bounds().centre()));
            }
        }
    }
}
