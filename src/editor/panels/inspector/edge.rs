//! The facts and settings of the selected edges.

use egui::Ui;

use crate::author::{Verdict, retargeted, verify};
use crate::document::sign_off::percent;
use crate::document::{Edit, counted};
use crate::draw::Ink;
use crate::editor::action::{Action, Actions};
use crate::editor::command::Command;
use crate::editor::panels::buttons;
use crate::editor::panels::widgets::{command_button, heading, muted, text_field};
use crate::editor::task::Task;
use crate::editor::theme::colour;
use crate::editor::view::View;
use crate::formats::Recording;
use crate::nav::Timing;

pub fn show(ui: &mut Ui, view: &View, out: &mut Actions) {
    let (Some(first), only) = (view.selected_edges().next(), view.edge()) else { return };
    match &only {
        Some((edge, verdict)) => heading(ui, &format!("Edge {}: {}", edge.id, verdict.kind.label())),
        None => heading(ui, &format!("{} selected", counted(view.selection.edges.len(), "edge"))),
    }
    ui.horizontal(|ui| {
        let label = if view.selected_edges().all(|edge| !edge.enabled) { "Enable" } else { "Disable" };
        command_button(ui, view, out, label, false, Command::ToggleEdges);
        if ui.button("Delete").clicked() {
            out.command(Command::Delete);
        }
        let is_broken =
            view.shown.proven_graph().broken().any(|(edge, _)| view.selection.edges.contains(&edge.id));
        if ui.add_enabled(is_broken, egui::Button::new("Repair")).clicked() {
            out.run(Task::Repair(Some(view.selection.edges.clone())));
        }
        if let Some((_, verdict)) = &only
            && ui.button("Go there").on_hover_text("Brings it into view").clicked()
        {
            out.push(Action::Reveal(verdict.bounds));
        }
    });
    ui.horizontal(|ui| {
        let (label, mut extra_cost) = (ui.label(muted("Extra cost")), first.extra_cost);
        let field = ui.add(egui::DragValue::new(&mut extra_cost).range(0.0..=1e9)).labelled_by(label.id);
        if field.changed() {
            let edges = view.selected_edges().map(|edge| Recording { extra_cost, ..edge.clone() });
            out.preview(field.id, Edit::SetEdges("Change the cost of", edges.collect()));
        }
        field.on_hover_text("In ticks. Enemies take another way if it is at most this much slower.");
        if let Some(name) = only.as_ref().and_then(|_| text_field(ui, "Name", first.id, &first.name)) {
            out.apply(Edit::SetEdges("Name", vec![Recording { name, ..first.clone() }]));
        }
    });
    let Some((edge, verdict)) = only else { return };
    if let Ok(sound) = &verdict.outcome
        && let Some(timing) = sound.timing()
    {
        phases(ui, out, timing, sound.clock(view.level_state().time()));
    }
    facts(ui, view, &edge, &verdict);
    if verdict.outcome.is_err() {
        let rerouted = retargeted(view.shown.terrain(), first.clone());
        if verify(view.shown.terrain(), &rerouted).outcome.is_ok() && ui.button("Keep this landing").clicked()
        {
            out.apply(Edit::SetEdges("Redirect", vec![rerouted]));
        }
    }
}

/// The window of phases as a bar. A click on it sets the clock.
fn phases(ui: &mut Ui, out: &mut Actions, timing: &Timing, clock: u64) {
    let (rect, response) = ui
        .allocate_exact_size(egui::vec2(ui.available_width(), 12.0), egui::Sense::CLICK | egui::Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Window of phases"));
    let x = |phase: f32| rect.left() + rect.width() * phase / timing.period as f32;
    ui.painter().rect_filled(rect, 2.0, colour(Ink::Background));
    for &(from, to) in &timing.windows {
        let span = x(from as f32)..=x(to as f32).max(x(from as f32) + 1.0);
        ui.painter().rect_filled(
            egui::Rect::from_x_y_ranges(span, rect.shrink(2.0).y_range()),
            1.0,
            colour(Ink::Good),
        );
    }
    let now = (clock % u64::from(timing.period)) as f32;
    ui.painter().vline(x(now), rect.y_range(), (2.0, colour(Ink::Selected)));
    if let Some(at) = response.interact_pointer_pos() {
        let share = ((at.x - rect.left()) / rect.width()).clamp(0.0, 1.0);
        out.push(Action::SetClock((share * (timing.period - 1) as f32) as u64));
    }
    response.on_hover_text("Green is when a take-off works. The line is the clock: drag it.");
}

fn facts(ui: &mut Ui, view: &View, recording: &Recording, verdict: &Verdict) {
    let terrain = view.shown.terrain();
    let mut rows = Vec::new();
    match &verdict.outcome {
        Ok(edge) => {
            for (label, place) in [("From", edge.from), ("To", edge.to)] {
                rows.push((
                    label,
                    format!("node {}, offset {:.1} px", view.shown.title(place.node), terrain.offset(place)),
                ));
            }
            let fragile =
                if edge.take_off_window.width() < terrain.gait().stride() { ", fragile" } else { "" };
            rows.push(("Take-off window", format!("{:.1} px{fragile}", edge.take_off_window.width())));
            let odds = view.sign_off.odds().and_then(|odds| odds.get(&edge.id));
            rows.extend(odds.map(|&odds| ("Odds", format!("{} of a person's tries succeed", percent(odds)))));
            rows.extend(edge.is_tight.then(|| ("Tight", "less than the margin to spare".to_owned())));
            if let Some(conditions) = edge.conditions_in_words(&terrain.world) {
                rows.push(("Works", conditions));
            }
            if let Some(timing) = edge.timing() {
                rows.push((
                    "Wait",
                    format!("{:.0} ticks on average, {} at most", timing.mean_wait(), timing.longest_wait()),
                ));
            }
            rows.push(("Length", format!("{}, costs {:.1}", counted(edge.inputs.len(), "tick"), edge.cost)));
        }
        Err(fault) => {
            _ = ui.colored_label(colour(Ink::Broken), format!("Broken: {}", view.shown.explain(*fault)))
        }
    }
    rows.push(("Start speed", format!("{:.0} px/s", recording.speed)));
    egui::Grid::new("facts").num_columns(2).spacing([10.0, 0.0]).show(ui, |ui| {
        for (label, value) in rows {
            ui.label(muted(label));
            ui.add(egui::Label::new(value).wrap());
            ui.end_row();
        }
        ui.label(muted("Buttons"));
        ui.add(egui::Label::new(buttons::runs(&recording.inputs)).wrap());
    });
}
