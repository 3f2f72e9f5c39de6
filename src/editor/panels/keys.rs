//! The list of keys, in which each can be bound anew.

use egui::{Event, Key, KeyboardShortcut, Modifiers, Ui};

use super::widgets::{heading, muted};
use crate::draw::Ink;
use crate::editor::action::{Action, Actions};
use crate::editor::keymap::Does;
use crate::editor::state::mode::Mode;
use crate::editor::state::settings::Settings;
use crate::editor::theme::colour;
use crate::editor::view::View;

/// How many keys one thing may have.
const SLOTS: usize = 2;

/// Of the window, in points.
const SIZE: egui::Vec2 = egui::vec2(1090.0, 590.0);

type Gestures = &'static [(&'static str, &'static str)];

/// Each with what cannot be bound.
const COLUMNS: [(&str, Option<Mode>, Gestures); 3] = [
    (
        "Playing",
        Some(Mode::Play),
        &[
            ("Gamepad: move", "Stick, D-pad"),
            ("Gamepad: jump, dash", "Lower, right button"),
            ("Gamepad: attack", "Left, upper button"),
            ("Gamepad: record, restart", "Start, Select"),
        ],
    ),
    (
        "Editing",
        Some(Mode::Edit),
        &[
            ("Nudge; with Shift, by a cell", "Arrows"),
            ("Cut, copy, paste", "As everywhere"),
            ("Pan", "Space+drag"),
            ("Pan, in either mode", "Right-drag"),
            ("Zoom, in either mode", "Wheel"),
        ],
    ),
    ("Anywhere", None, &[]),
];

#[derive(Default)]
pub struct Keys {
    pub is_open: bool,
    /// The binding, and the slot in it, that the next key goes in.
    listening: Option<(usize, usize)>,
    /// What the last change did besides.
    warning: String,
}

impl Keys {
    pub fn is_listening(&self) -> bool {
        self.listening.is_some()
    }
}

pub fn show(ctx: &egui::Context, view: &View, out: &mut Actions, keys: &mut Keys) {
    let mut is_open = keys.is_open;
    if !is_open {
        *keys = Keys::default();
    }
    listen(ctx, view, out, keys);
    let window = egui::Window::new("Keys")
        .collapsible(false)
        .fixed_size(SIZE.min(ctx.screen_rect().size() - egui::vec2(40.0, 80.0)))
        .anchor(egui::Align2::CENTER_CENTER, [0.0; 2]);
    window.open(&mut is_open).show(ctx, |ui| {
        ui.horizontal(|ui| {
            ui.label(muted("Click a key, then press its new one. Escape leaves it as it was, and a right-click clears it."));
            if ui.add_enabled(!view.settings.keys.is_empty(), egui::Button::new("Reset all")).clicked() {
                out.push(Action::SetSettings(Settings { keys: Default::default(), ..view.settings.clone() }));
keys.warning.clear();
}
ui.colored_label(colour(Ink::Warning), &keys.warning);
        });
        egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().button_padding.y = 0.0;
            ui.spacing_mut().interact_size.y = 16.0;
            ui.horizontal_top(|ui| {
                for (title, mode, gestures) in COLUMNS {
                    ui.vertical(|ui| {
                        heading(ui, title);
                        egui::Grid::new(title).spacing([6.0, 2.0]).show(ui, |ui| column(ui, view, out, keys, mode));
                        ui.add_space(4.0);
                        egui::Grid::new((title, "fixed")).spacing([6.0, 0.0]).show(ui, |ui| {
                            for &(label, gesture) in gestures {
                                ui.label(muted(label));
                                ui.label(gesture);
                                ui.end_row();
                            }
                        });
                    });
                    ui.add_space(10.0);
                }
            });
        });
    });
    keys.is_open = is_open;
}

fn column(ui: &mut Ui, view: &View, out: &mut Actions, keys: &mut Keys, mode: Option<Mode>) {
    for (index, binding) in
        view.keymap.bindings.iter().enumerate().filter(|(_, binding)| binding.mode == mode)
    {
        ui.label(muted(binding.label));
        for slot in 0..SLOTS {
            let is_listening = keys.listening == Some((index, slot));
            let text = if is_listening {
                "Press…".into()
            } else {
                view.keymap.key_in(binding, slot).unwrap_or_default()
            };
            let button = ui.add(
                egui::Button::new(text)
                    .selected(is_listening)
                    .min_size(egui::vec2(if mode.is_none() { 92.0 } else { 70.0 }, 16.0)),
            );
            button.widget_info(|| {
                egui::WidgetInfo::labeled(
                    egui::WidgetType::Button,
                    true,
                    format!("Key {} of {}", slot + 1, binding.label),
                )
            });
            if button.clicked() {
                keys.listening = (!is_listening).then_some((index, slot));
            } else if button.secondary_clicked() {
                keys.warning = bind(view, out, (index, slot), None);
            }
        }
        ui.end_row();
    }
}

fn listen(ctx: &egui::Context, view: &View, out: &mut Actions, keys: &mut Keys) {
    let Some(slot) = keys.listening else { return };
    let pressed = |event: &Event| match *event {
        Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
            Some((key, physical_key.unwrap_or(key), modifiers))
        }
        _ => None,
    };
    let Some((key, position, held)) = ctx.input(|input| input.events.iter().find_map(pressed)) else {
        return;
    };
    let shortcut = match view.keymap.bindings[slot.0].does {
        Does::Hold(_) => KeyboardShortcut::new(Modifiers::NONE, position),
        Does::Do(_) => KeyboardShortcut::new(Modifiers { ctrl: false, mac_cmd: false, ..held }, key),
    };
    if key != Key::Escape {
        keys.warning = bind(view, out, slot, Some(shortcut));
    }
    keys.listening = None;
}

/// Returns a warning if something else loses the key.
fn bind(
    view: &View,
    out: &mut Actions,
    (index, slot): (usize, usize),
    key: Option<KeyboardShortcut>,
) -> String {
    let mut settings = view.settings.clone();
    let losers = view.keymap.rebind(&mut settings.keys, index, slot, key);
    out.push(Action::SetSettings(settings));
    if losers.is_empty() {
        String::new()
    } else {
        format!("That key is no longer for “{}”", losers.join("” or “"))
    }
}
