//! Choosing the gate of a shape or a link, and a gate's own settings.

use egui::Ui;

use super::widgets::{heading, muted, text_field, ticks};
use crate::document::Edit;
use crate::editor::action::Actions;
use crate::editor::view::View;
use crate::sim::{Gate, GateUse};

/// How long forcing takes at first, in seconds.
const FORCING: u32 = 1;

/// The first of the level's gates, or a new one.
pub fn first(view: &View) -> GateUse {
    let name =
        view.document.level().gates.first().map_or_else(|| unused_name(view), |gate| gate.name.clone());
    GateUse { name, is_negated: false }
}

fn unused_name(view: &View) -> String {
    let colours = ["red", "blue", "green", "yellow"].map(String::from).into_iter();
    let mut names = colours.chain((1..).map(|number| format!("gate {number}")));
    names.find(|name| view.document.level().gates.iter().all(|gate| gate.name != *name)).unwrap_or_default()
}

/// `words` say when the thing is there or works: plainly, and negated. True if `used` was changed.
pub fn choose(ui: &mut Ui, view: &View, out: &mut Actions, used: &mut GateUse, words: [&str; 2]) -> bool {
    let (before, gates) = (used.clone(), &view.document.level().gates);
    ui.horizontal_wrapped(|ui| {
        egui::ComboBox::from_id_salt("gate").selected_text(&used.name).width(70.0).truncate().show_ui(
            ui,
            |ui| {
                for gate in gates {
                    ui.selectable_value(&mut used.name, gate.name.clone(), &gate.name);
                }
                ui.selectable_value(&mut used.name, unused_name(view), "A new gate");
            },
        );
        ui.selectable_value(&mut used.is_negated, false, words[0]);
        ui.selectable_value(&mut used.is_negated, true, words[1]);
    });
    if let Some(index) = gates.iter().position(|gate| gate.name == used.name) {
        settings(ui, view, out, index, "inspected");
    }
    *used != before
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
            .on_hover_text("Its shapes are then always there")
            .clicked()
        {
            out.apply(Edit::RemoveGate(index));
        }
        ui.add_space(4.0);
    }
}
