//! Small widgets that several panels use.

use egui::{Response, RichText, Ui};

use super::tips;
use crate::editor::action::{Action, Actions};
use crate::editor::command::Command;
use crate::editor::state::settings::Settings;
use crate::editor::theme::MUTED;
use crate::editor::view::View;
use crate::formats::Level;
use crate::sim::MAX_PERIOD;

/// The side of an [`icon_button`], in points.
pub const ICON: f32 = 18.0;

pub fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).color(MUTED)
}

pub fn heading(ui: &mut Ui, text: &str) {
    if ui.min_rect().height() > 0.0 && ui.cursor().top() > ui.max_rect().top() {
        ui.add_space(6.0);
    }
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
    if explained(ui.add(egui::Button::new(text).selected(on)), view, &command).clicked() {
        out.command(command);
    }
}

/// `response` with a tooltip that gives the name and key of `command`, and what it is for.
pub fn explained(response: Response, view: &View, command: &Command) -> Response {
    response.on_hover_ui(|ui| {
        let (label, key) = (view.keymap.label(command), view.keymap.key(command));
        ui.label(if key.is_empty() { label.into() } else { format!("{label} ({key})") });
        if let Some(tip) = tips::of_command(command) {
            ui.label(muted(tip));
        }
    })
}

/// A line of a menu, with the key of `command`. True if it is chosen, which closes the menu.
pub fn menu_item(ui: &mut Ui, view: &View, enabled: bool, label: &str, command: &Command) -> bool {
    let button = egui::Button::new(label)
        .shortcut_text(view.keymap.key(command))
        .wrap_mode(egui::TextWrapMode::Extend);
    let mut response = ui.add_enabled(enabled, button);
    if let Some(tip) = tips::of_command(command) {
        response = response.on_hover_text(tip);
    }
    if response.clicked() {
        ui.close_menu();
    }
    response.clicked()
}

/// A small button that shows only `icon`. `label` is its tooltip.
pub fn icon_button(ui: &mut Ui, icon: impl Into<egui::WidgetText>, label: &str) -> Response {
    let response = ui.add(egui::Button::new(icon).frame(false).min_size(egui::vec2(ICON, ICON)));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, label));
    response.on_hover_text(label)
}

pub fn capitalised(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..].replace('_', " ")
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

/// A labelled number of ticks.
pub fn ticks(ui: &mut Ui, label: &str, value: &mut u32) -> Response {
    let label = ui.label(muted(label));
    let field = egui::DragValue::new(value).range(0..=MAX_PERIOD).update_while_editing(false);
    ui.add(field).labelled_by(label.id).on_hover_text("In ticks")
}

/// A labelled line of text. Returns what was typed once the field is left, if it differs from `value`.
pub fn text_field(ui: &mut Ui, label: &str, salt: impl std::hash::Hash, value: &str) -> Option<String> {
    let (label_text, id, label) = (label, egui::Id::new((label, salt)), ui.label(muted(label)));
    let mut text = ui.data(|data| data.get_temp(id.with("draft"))).unwrap_or_else(|| value.to_owned());
    let response = ui
        .add(
            egui::TextEdit::singleline(&mut text)
                .id(id)
                .char_limit(64)
                .desired_width(ui.available_width().min(170.0) - 10.0),
        )
        .labelled_by(label.id);
    if ui.data_mut(|data| data.remove_temp::<bool>(egui::Id::new(("focus", label_text)))).is_some() {
        response.request_focus();
    }
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id.with("draft"), text));
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(id.with("draft")));
    (text != value && text.trim() != value && !ui.input(|input| input.key_pressed(egui::Key::Escape)))
        .then(|| text.trim().into())
}

/// Gives the keyboard to the next [`text_field`] with this label.
pub fn focus_next(ctx: &egui::Context, label: &str) {
    ctx.data_mut(|data| data.insert_temp(egui::Id::new(("focus", label)), true));
}

/// A row that spans the panel, with its text on the left.
pub fn row(ui: &mut Ui, selected: bool, text: RichText) -> Response {
    let text = if selected { text.color(egui::Color32::WHITE) } else { text };
    let layout = egui::Layout::top_down_justified(egui::Align::LEFT);
    ui.with_layout(layout, |ui| ui.selectable_label(selected, text)).inner
}

/// A row of numbers. Returns the one that was changed, if one was.
pub fn numbers<const N: usize>(ui: &mut Ui, fields: [(&str, &mut f64); N]) -> Option<egui::Id> {
    let changed = |ui: &mut Ui| {
        fields
            .map(|(label, value)| number(ui, label, value))
            .iter()
            .find(|field| field.changed())
            .map(|field| field.id)
    };
    ui.horizontal(changed).inner
}

/// `name`, with a number after it if one of `level`'s profiles has it.
pub fn unused_name(level: &Level, name: &str) -> String {
    let mut names =
        (1..).map(|number| if number == 1 { name.to_owned() } else { format!("{name} {number}") });
    names.find(|name| level.profiles().all(|profile| profile.name != *name)).unwrap_or_default()
}
