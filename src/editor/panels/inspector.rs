//! The facts and settings of the selected edges.

use egui::Ui;

use super::widgets::{command_button, heading, muted, text_field};
use crate::author::{Verdict, retargeted, verify};
use crate::document::{Edit, counted};
use crate::draw::Ink;
use crate::editor::app::App;
use crate::editor::command::Command;
use crate::editor::theme::colour;
use crate::formats::Recording;

impl App {
    /// The edit that puts `edge` in place of the one with its id, noting where it now lands.
    pub fn edge_edit(&self, verb: &'static str, edge: Recording) -> Edit {
        let terrain = self.analysis.shown().terrain();
        let landed = verify(terrain, &edge)
            .outcome
            .map(|sound| edge.clone().ending(sound.to.position, terrain.node(sound.to.node).bounds()));
        Edit::SetEdges(verb, vec![landed.unwrap_or(edge)])
    }
}

pub fn show(ui: &mut Ui, app: &mut App) {
    let edges: Vec<Recording> = app.selected_edges().cloned().collect();
    let Some(first) = edges.first() else { return };
    match app.edge() {
        Some((edge, verdict)) => {
            heading(ui, &format!("Edge {}: {}", edge.id, verdict.kind.label()));
            facts(ui, app, &edge, &verdict);
        }
        None => heading(ui, &format!("{} selected", counted(edges.len(), "edge"))),
    }
    ui.horizontal(|ui| {
        if let Some(name) =
            (edges.len() == 1).then(|| text_field(ui, "Name", first.id, &first.name)).flatten()
        {
            app.apply(&Edit::SetEdges("Name", vec![Recording { name, ..first.clone() }]));
        }
    });
    ui.horizontal(|ui| {
        let (label, mut extra_cost) = (ui.label(muted("Extra cost")), first.extra_cost);
        let field = ui
            .add(egui::DragValue::new(&mut extra_cost).range(0.0..=1e9).suffix(" ticks"))
            .labelled_by(label.id);
        if field.changed() {
            app.preview(
                field.id,
                &Edit::SetEdges(
                    "Change the cost of",
                    edges.iter().map(|edge| Recording { extra_cost, ..edge.clone() }).collect(),
                ),
            );
        }
    });
    ui.horizontal(|ui| {
        command_button(
            ui,
            app,
            if edges.iter().all(|edge| !edge.enabled) { "Enable" } else { "Disable" },
            false,
            Command::ToggleEdges,
        );
        if ui.button("Delete").clicked() {
            app.selection.shapes.clear();
            app.perform(Command::Delete);
        }
        if app.analysis.shown().survey().broken().any(|(edge, _)| app.selection.edges.contains(&edge.id)) {
            if ui.button("Repair").clicked() {
                app.repair(|id| edges.iter().any(|edge| edge.id == id));
            }
            let rerouted = retargeted(app.analysis.shown().terrain(), first.clone());
            if edges.len() == 1
                && verify(app.analysis.shown().terrain(), &rerouted).outcome.is_ok()
                && ui.button("Keep this landing").clicked()
            {
                app.apply(&Edit::SetEdges("Redirect", vec![rerouted]));
            }
        }
    });
}

fn facts(ui: &mut Ui, app: &App, recording: &Recording, verdict: &Verdict) {
    let terrain = app.analysis.shown().terrain();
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
