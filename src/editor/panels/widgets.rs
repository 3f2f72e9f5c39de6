//! Small widgets that several panels use.

use egui::{Response, RichText, Ui};

use crate::editor::action::{Action, Actions};
use crate::editor::command::Command;
use crate::editor::state::settings::Settings;
use crate::editor::theme::MUTED;
use crate::editor::view::View;

pub fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).color(MUTED)
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text).strong().size(13.5));
}

/// A button for `command`, lit if `on`, whose tooltip gives the key.
pub fn command_button(
    ui: &mut Ui,
    view: &View,
    out: &mut Actions,
    text: impl Into<egui::WidgetText>,
    on: bool,
    command: Command,
) {
    let tip = |ui: &mut Ui| {
        let (label, key) = (view.keymap.label(&command), view.keymap.key(&command));
        ui.label(if key.is_empty() { label.into() } else { format!("{label} ({key})") });
    };
    if ui.add(egui::Button::new(text).selected(on)).on_hover_ui(tip).clicked() {
        out.command(command);
    }
}

/// A checkbox for one of the settings.
pub fn switch(
    ui: &mut Ui,
    view: &View,
    out: &mut Actions,
    label: &str,
    field: fn(&mut Settings) -> &mut bool,
) -> Response {
    let mut settings = view.settings.clone();
    let response = ui.checkbox(field(&mut settings), label);
    if response.changed() {
        out.push(Action::SetSettings(settings));
    }
    response
}

/// A labelled number to drag or type.
pub fn number(ui: &mut Ui, label: &str, value: &mut f64) -> Response {
    let label = ui.label(muted(label));
    ui.add(egui::DragValue::new(value).max_decimals(3).update_while_editing(false)).labelled_by(label.id)
}

/// A labelled line of text. Returns what was typed once the field is left, if it differs from `value`.
pub fn text_field(ui: &mut Ui, label: &str, salt: impl std::hash::Hash, value: &str) -> Option<String> {
    let (id, label) = (egui::Id::new((label, salt)), ui.label(muted(label)));
    let mut text = ui.data(|data| data.get_temp(id.with("draft"))).unwrap_or_else(|| value.to_owned());
    let response = ui
        .add(egui::TextEdit::singleline(&mut text).id(id).char_limit(64).desired_width(150.0))
        .labelled_by(label.id);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id.with("draft"), text));
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(id.with("draft")));
    (text.trim() != value && !ui.input(|input| input.key_pressed(egui::Key::Escape)))
        .then(|| text.trim().into())
}

/// A row that spans the panel, with its text on the left.
pub fn row(ui: &mut Ui, selected: bool, text: RichText) -> Response {
    let text = if selected { text.color(egui::Color32::WHITE) } else { text };
    let layout = egui::Layout::top_down_justified(egui::Align::LEFT);
    ui.with_layout(layout, |ui| ui.selectable_label(selected, text)).inner
}
