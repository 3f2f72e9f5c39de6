//! What floats over the canvas: the state of play, messages, and a hint on what to do next.

use egui::{Align, Layout, Rect, RichText, Ui};

use crate::draw::Ink;
use crate::editor::state::layout::Tab;
use crate::editor::state::mode::Mode;
use crate::editor::theme::{BORDER, PANEL, colour};
use crate::editor::view::View;

pub fn show(ui: &mut Ui, canvas: Rect, view: &View) {
    let mut corner = |layout, lines: Vec<(String, Ink)>| {
        let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(canvas.shrink(10.0)).layout(layout));
        lines.into_iter().for_each(|(text, ink)| plate(&mut ui, text, ink));
    };
    let play = &view.play;
    let states = [
        (play.recording || play.recorder.replaces.is_some(), "Recording".to_owned(), Ink::Broken),
        (play.waiting, "Press a key to take over".into(), Ink::Route),
        (play.paused, "Paused".into(), Ink::Warning),
        (play.speed > 1.0, format!("Fast-forward, {}×", play.speed), Ink::Warning),
        (play.speed < 1.0, format!("Slow motion, {:.0}%", play.speed * 100.0), Ink::Warning),
    ];
    corner(
        Layout::top_down(Align::RIGHT),
        states
            .into_iter()
            .filter(|state| state.0 && view.mode == Mode::Play)
            .map(|(_, text, ink)| (text, ink))
            .chain(
                (view.filter.is_on() && view.tab != Tab::Edges)
                    .then(|| ("Edges are filtered".into(), Ink::Text)),
            )
            .collect(),
    );
    let fresh = view.messages.fresh(view.now).map(|message| (message.text.clone(), message.ink));
    corner(Layout::bottom_up(Align::LEFT), fresh.collect());
    corner(Layout::top_down(Align::LEFT), Vec::from_iter(hint(view).map(|hint| (hint.into(), Ink::Text))));
}

fn plate(ui: &mut Ui, text: String, ink: Ink) {
    let text = egui::WidgetText::from(RichText::new(text).color(colour(ink)).size(13.5));
    let galley = text.into_galley(
        ui,
        Some(egui::TextWrapMode::Wrap),
        (ui.available_width() - 170.0).max(120.0),
        egui::TextStyle::Body,
    );
    let (rect, response) =
        ui.allocate_exact_size(galley.size() + egui::vec2(20.0, 10.0), egui::Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, galley.text()));
    ui.painter().rect(rect, 6.0, PANEL.gamma_multiply(0.94), (1.0, BORDER), egui::StrokeKind::Inside);
    let anchor = if galley.job.halign == Align::RIGHT {
        rect.right_top() + egui::vec2(-10.0, 5.0)
    } else {
        rect.min + egui::vec2(10.0, 5.0)
    };
    ui.painter().galley(anchor, galley, colour(ink));
}

fn hint(view: &View) -> Option<&'static str> {
    let play = &view.play;
    if let Some(request) = view.question.as_ref().and_then(|question| question.request()) {
        return Some(request);
    }
    view.settings.show_hints.then_some(match view.mode {
        _ if view.edge().is_some() => "Drag the white dot to move the take-off. Paint buttons in the timeline. Escape closes it.",
        Mode::Edit if view.document.level().shapes.is_empty() => "Press R and drag to draw a floor.",
        Mode::Edit if view.shown.broken_count() > 0 => "Some edges are broken: Problems says why. Undo, repair (Ctrl+R) or delete them.",
        Mode::Edit => "Tab plays the level. T drops the body at the cursor.",
        Mode::Play if play.trial.as_ref().is_some_and(|trial| trial.playtest.encounter.taken_over().is_some()) => "You have the keys. Z attacks. Hand back in the Playtest tab; G ends the playtest.",
Mode::Play if play.trial.as_ref().is_some_and(|trial| trial.playtest.encounter.player().is_none()) => "Click a member to see its mind or take it over. Z attacks. G ends the playtest.",
Mode::Play if play.trial.is_some() => "Move to take over the player; Z attacks. Click an agent to see its mind. G ends the playtest.",
Mode::Play if play.recording => "Jump, fall or climb: each landing becomes an edge. R stops recording.",
        Mode::Play if view.shown.survey().edges.is_empty() => "No edges yet. Press R and jump to record some, or Ctrl+B to bake them.",
        Mode::Play if play.hug => "Run for it. Right-click sends the followers somewhere else.",
        Mode::Play => "Arrows or WASD move, Space jumps.   R records.   H starts hug mode.   Tab edits.   K lists the keys.",
    })
}
