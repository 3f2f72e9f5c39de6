//! Buttons as icons, since letters run together.

use egui::text::LayoutJob;
use egui::{FontId, TextFormat};
use egui_phosphor::regular as icon;

use crate::draw::Ink;
use crate::editor::theme::{MUTED, colour};
use crate::sim::Input;

/// In the order of [`Input::BUTTONS`].
pub const ICONS: [&str; 6] = [
    icon::ARROW_LEFT,
    icon::ARROW_RIGHT,
    icon::ARROW_UP,
    icon::ARROW_DOWN,
    icon::ARROW_FAT_LINE_UP,
    icon::LIGHTNING,
];

/// How many runs are written out.
const MOST_RUNS: usize = 12;

pub fn colour_of(button: usize) -> egui::Color32 {
    colour(Ink::Node(button))
}

/// Each run of equal ticks, as its buttons and its length.
pub fn runs(inputs: &[Input]) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut add = |text: &str, size, color| {
        job.append(
            text,
            0.0,
            TextFormat {
                valign: egui::Align::Center,
                ..TextFormat::simple(FontId::proportional(size), color)
            },
        )
    };
    for (index, run) in inputs.chunk_by(PartialEq::eq).enumerate().take(MOST_RUNS + 1) {
        if index == MOST_RUNS {
            add("…", 12.5, MUTED);
            break;
        }
        for (button, (own, ..)) in Input::BUTTONS.into_iter().enumerate() {
            if run[0].has(own) {
                add(ICONS[button], 15.0, colour_of(button));
            }
        }
        let wait = if run[0] == Input::NONE { "wait\u{a0}" } else { "" };
        add(&format!("{wait}×{}   ", run.len()), 12.5, colour(Ink::Text));
    }
    job
}
