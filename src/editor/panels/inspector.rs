//! The facts and settings of the selected edges.

use egui::Ui;

use super::widgets::{command_button, heading, muted, text_field};
use crate::author::{Verdict, retargeted, verify};
use crate::document::{Edit, counted};
use crate::draw::Ink;
use crate::editor::action::Actions;
use crate::editor::command::Command;
use crate::editor::state::selection::Selection;
use crate::editor::task::Task;
use crate::editor::theme::colour;
use crate::editor::view::View;
use crate::formats::Recording;

pub fn show(ui: &mut Ui, view: &View, out: &mut Actions) {
    let edges: Vec<Recording> = view.selected_edges().cloned().collect();
    let Some(first) = edges.first() else { return };
    match view.edge() {
        Some((edge, verdict)) => {
            heading(ui, &format!("Edge {}: {}", edge.id, verdict.kind.label()));
            facts(ui, view, &edge, &verdict);
        }
        None => heading(ui, &format!("{} selected", counted(edges.len(), "edge"))),
    }
    ui.horizontal(|ui| {
        if let Some(name) =
            (edges.len() == 1).then(|| text_field(ui, "Name", first.id, &first.name)).flatten()
        {
            out.apply(Edit::SetEdges("Name", vec![Recording { name, ..first.clone() }]));
        }
    });
    ui.horizontal(|ui| {
        let (label, mut extra_cost) = (ui.label(muted("Extra cost")), first.extra_cost);
        let field = ui
            .add(egui::DragValue::new(&mut extra_cost).range(0.0..=1e9).suffix(" ticks"))
            .labelled_by(label.id);
        if field.changed() {
            out.preview(
                field.id,
                Edit::SetEdges(
                    "Change the cost of",
                    edges.iter().map(|edge| Recording { extra_cost, ..edge.clone() }).collect(),
                ),
            );
        }
    });
    ui.horizontal(|ui| {
        command_button(
            ui,
            view,
            out,
            if edges.iter().all(|edge| !edge.enabled) { "Enable" } else { "Disable" },
            false,
            Command::ToggleEdges,
        );
        if ui.button("Delete").clicked() {
            out.select(Selection::of_edges(view.selection.edges.iter().copied()));
            out.command(Command::Delete);
        }
        if view.shown.survey().broken().any(|(edge, _)| view.selection.edges.contains(&edge.id)) {
            if ui.button("Repair").clicked() {
                out.run(Task::Repair(Some(view.selection.edges.clone())));
            }
            let rerouted = retargeted(view.shown.terrain(), first.clone());
            if edges.len() == 1
                && verify(view.shown.terrain(), &rerouted).outcome.is_ok()
                && ui.button("Keep this landing").clicked()
            {
                out.apply(Edit::SetEdges("Redirect", vec![rerouted]));
            }
        }
    });
}

fn facts(ui: &mut Ui, view: &View, recording: &Recording, verdict: &Verdict) {
    let terrain = view.shown.terrain();
    let mut rows = Vec::new();
    match &verdict.outcome {
        Ok(edge) => {
            let places = [("From", edge.from), ("To", edge.to)];
            rows.extend(places.map(|(label, place)| {
                (label, format!("node {}, offset {:.1} px", place.node, terrain.offset(place)))
            }));
            let fragile = if edge.launch.width() < terrain.gait().stride() { ", fragile" } else { "" };
            rows.push(("Take-off window", format!("{:.1} px{fragile}", edge.launch.width())));
            rows.push(("Length", format!("{}, costs {}", counted(edge.inputs.len(), "tick"), edge.cost)));
        }
        Err(fault) => _ = ui.colored_label(colour(Ink::Broken), format!("Broken: {fault}")),
    }
    rows.push(("Start speed", format!("{:.0} px/s", recording.speed)));
    let buttons = recording.inputs.to_string();
    rows.push(("Buttons", if buttons.len() > 120 { format!("{}…", &buttons[..120]) } else { buttons }));
    egui::Grid::new("facts").num_columns(2).spacing([10.0, 0.0]).show(ui, |ui| {
        for (label, value) in rows {
            ui.label(muted(label));
            ui.add(egui::Label::new(value).wrap());
            ui.end_row();
        }
    });
}
