//! The list of keys.

use super::widgets::{heading, muted};
use crate::editor::command::bindings;
use crate::editor::state::mode::Mode;

const PLAYING: &[(&str, &str)] = &[
    ("Arrows, WASD", "Run and climb"),
    ("Space", "Jump"),
    ("Down+Space", "Drop through a platform"),
    ("X, E", "Dash"),
    ("Z, Q", "Attack, in a playtest"),
    ("Click, drag", "Select edges"),
    ("Right-click", "Send the followers"),
];
const EDITING: &[(&str, &str)] = &[("Arrows", "Nudge; with Shift, by a cell"), ("Space+drag", "Pan")];
const ANYWHERE: &[(&str, &str)] = &[("Wheel", "Zoom"), ("Right-drag", "Pan")];

pub fn show(ctx: &egui::Context, is_open: &mut bool) {
    let window = egui::Window::new("Keys")
        .collapsible(false)
        .resizable(false)
        .anchor(egui::Align2::CENTER_CENTER, [0.0; 2]);
    window.open(is_open).show(ctx, |ui| {
        ui.horizontal_top(|ui| {
            for (title, mode, gestures) in [
                ("Playing", Some(Mode::Play), PLAYING),
                ("Editing", Some(Mode::Edit), EDITING),
                ("Anywhere", None, ANYWHERE),
            ] {
                let mut keys: Vec<_> =
                    bindings().into_iter().filter(|binding| binding.mode == mode).collect();
                keys.dedup_by(|a, b| a.command == b.command);
                let keys = keys
                    .into_iter()
                    .filter_map(|binding| Some((ctx.format_shortcut(&binding.shortcut?), binding.label)));
                ui.vertical(|ui| {
                    heading(ui, title);
                    egui::Grid::new(title).spacing([12.0, 1.0]).show(ui, |ui| {
                        for (key, label) in
                            gestures.iter().map(|&(key, label)| (key.to_owned(), label)).chain(keys)
                        {
                            ui.label(key);
                            ui.label(muted(label));
                            ui.end_row();
                        }
                    });
                });
                ui.add_space(16.0);
            }
        });
    });
}
