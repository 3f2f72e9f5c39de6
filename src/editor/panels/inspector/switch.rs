//! The settings of the selected switch.

use egui::Ui;

use crate::document::Edit;
use crate::draw::Ink;
use crate::editor::action::Actions;
use crate::editor::command::Command;
use crate::editor::panels::gates;
use crate::editor::panels::widgets::{heading, muted, numbers, ticks};
use crate::editor::state::fixture::changed;
use crate::editor::theme::colour;
use crate::editor::view::View;

/// For how long a switch that is given a timer opens its gate at first, in seconds.
const USUAL_TIME: u32 = 4;

pub fn show(ui: &mut Ui, view: &View, out: &mut Actions, index: usize) {
    let (level, before) = (view.document.level(), &view.document.level().switches[index]);
    let mut switch = before.clone();
    ui.horizontal(|ui| {
        heading(ui, "Switch");
        if ui.button("Delete").clicked() {
            out.command(Command::Delete);
        }
    });
    let mut touched = numbers(ui, [("Centre x", &mut switch.at.x), ("y", &mut switch.at.y)]);
    touched = touched.or(numbers(ui, [("w", &mut switch.size.x), ("h", &mut switch.size.y)]));
    ui.horizontal_wrapped(|ui| {
        ui.label(muted("Opens")).on_hover_text("Any body's touch throws it. In Play mode, so does a click.");
        gates::pick(ui, view, "switch", &mut switch.gate);
        let mut is_timed = switch.for_ticks.is_some();
        ui.checkbox(&mut is_timed, "Shuts again")
            .on_hover_text("Without this, the gate stays open for good.");
        switch.for_ticks = is_timed.then(|| switch.for_ticks.unwrap_or(USUAL_TIME * level.tick_rate));
        if let Some(for_ticks) = &mut switch.for_ticks {
            let field = ticks(ui, "after", for_ticks);
            *for_ticks = (*for_ticks).max(1);
            touched = touched.or(field.changed().then_some(field.id));
        }
    });
    if level.worked_gates().all(|name| *name != before.gate) {
        let words = "No door, lift or link has this gate yet. Select a shape, and tick Gate or Moves.";
        ui.colored_label(colour(Ink::Warning), words);
    }
    gates::settings_of(ui, view, out, &before.gate, "switch");
    if switch != *before {
        let edit = Edit::SetSwitches("Change switch", changed(&level.switches, index, |own| *own = switch));
        match touched {
            Some(widget) => out.preview(widget, edit),
            None => out.apply(edit),
        }
    }
}
