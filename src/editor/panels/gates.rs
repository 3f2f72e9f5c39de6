//! Choosing the gate of a shape, a link or a switch, and a gate's own settings.

use egui::Ui;

use super::widgets::{heading, muted, text_field, ticks};
use crate::document::{Edit, unused_gate_name};
use crate::editor::action::Actions;
use crate::editor::view::View;
use crate::sim::{Gate, GateUse};

/// How long forcing takes at first, in seconds.
const FORCING: u32 = 1;

/// The first of the level's gates, or a new one.
pub fn first(view: &View) -> GateUse {
    let level = view.document.level();
    let name = level.gates.first().map_or_else(|| unused_gate_name(level), |gate| gate.name.clone());
    GateUse { name, is_negated: false }
}

/// A list of the level's gates, and a new one, to set `name` from.
pub fn pick(ui: &mut Ui, view: &View, salt: &str, name: &mut String) {
    let level = view.document.level();
    egui::ComboBox::from_id_salt(salt).selected_text(name.as_str()).width(70.0).truncate().show_ui(
        ui,
        |ui| {
            for gate in &level.gates {
                ui.selectable_value(name, gate.name.clone(), &gate.name);
            }
            ui.selectable_value(name, unused_gate_name(level), "A new gate");
        },
    );
}

/// `words` say when the thing is there or works: plainly, and negated. True if `used` was changed.
pub fn choose(ui: &mut Ui, view: &View, out: &mut Actions, used: &mut GateUse, words: [&str; 2]) -> bool {
    let before = used.clone();
    ui.horizontal_wrapped(|ui| {
        pick(ui, view, "gate", &mut used.name);
        ui.selectable_value(&mut used.is_negated, false, words[0]);
        ui.selectable_value(&mut used.is_negated, true, words[1]);
    });
    settings_of(ui, view, out, &used.name, "inspected");
    *used != before
}

/// The settings of the gate called `name`, once the level has it.
pub fn settings_of(ui: &mut Ui, view: &View, out: &mut Actions, name: &str, salt: &str) {
    if let Some(index) = view.document.level().gates.iter().position(|gate| gate.name == name) {
        settings(ui, view, out, index, salt);
    }
}

fn settings(ui: &mut Ui, view: &View, out: &mut Actions, index: usize, salt: &str) {
    let (level, mut gate) = (view.document.level(), view.document.level().gates[index].clone());
    if let Some(name) = ui.horizontal(|ui| text_field(ui, "Gate's name", (salt, index), &gate.name)).inner {
        out.apply(Edit::SetGate(index, Gate { name, ..gate.clone() }));
    }
    ui.horizontal_wrapped(|ui| {
        let mut is_forcible = gate.force_ticks.is_some();
        let starts = ui.checkbox(&mut gate.open, "Starts open");
        let forcible = ui.checkbox(&mut is_forcible, "Can be forced");
        let is_switched = starts.changed() || forcible.changed();
        forcible.on_hover_text(
            "An agent may open it itself, for a price in time. In Play mode, hold Up and Down beside it.",
        );
        gate.force_ticks = is_forcible.then(|| gate.force_ticks.unwrap_or(FORCING * level.tick_rate));
        let field = gate.force_ticks.as_mut().map(|force_ticks| ticks(ui, "in", force_ticks));
        match field.filter(|field| field.changed()) {
            Some(field) => out.preview(field.id, Edit::SetGate(index, gate)),
            None if is_switched => out.apply(Edit::SetGate(index, gate)),
            None => {}
        }
    });
}

/// All the level's gates.
pub fn list(ui: &mut Ui, view: &View, out: &mut Actions) {
    heading(ui, "Gates");
    let gates = &view.document.level().gates;
    if gates.is_empty() {
        ui.label(muted("None. Select a shape, and tick Gate in the inspector."));
    }
    for (index, gate) in gates.iter().enumerate() {
        settings(ui, view, out, index, "listed");
        if ui
            .small_button(format!("Remove {}", gate.name))
            .on_hover_text("Its shapes are then always there, its lifts always run, and its switches go")
            .clicked()
        {
            out.apply(Edit::RemoveGate(index));
        }
        ui.add_space(4.0);
    }
}
