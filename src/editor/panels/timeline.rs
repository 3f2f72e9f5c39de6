//! The selected edge as a piano roll: a column for each tick, a row for each button.

use egui::{Align2, Color32, FontId, Rect, Sense, Ui, pos2, vec2};
use egui_phosphor::regular as icon;

use super::widgets::muted;
use crate::author::Verdict;
use crate::draw::Ink;
use crate::editor::action::{Action, Actions};
use crate::editor::theme::{BORDER, MUTED, colour};
use crate::editor::view::View;
use crate::formats::Recording;
use crate::sim::Input;

/// The height of a row, in points.
const ROW: f32 = 15.0;

/// The width of the rows' names.
const GUTTER: f32 = 44.0;

/// The ruler is the first row.
const ROWS: usize = Input::BUTTONS.len() + 1;

pub fn show(ui: &mut Ui, view: &View, out: &mut Actions) {
    let Some((edge, verdict)) = view.edge() else { return };
    ui.horizontal_wrapped(|ui| controls(ui, view, out, &edge));
    ui.horizontal(|ui| readouts(ui, view, &edge, &verdict));
    ui.horizontal_top(|ui| {
        let (names, _) = ui.allocate_exact_size(vec2(GUTTER, ROW * ROWS as f32), Sense::hover());
        for (row, (_, _, name)) in Input::BUTTONS.into_iter().enumerate() {
            ui.painter().text(
                names.min + vec2(0.0, ROW * (row as f32 + 1.5)),
                Align2::LEFT_CENTER,
                name,
                FontId::proportional(11.5),
                MUTED,
            );
        }
        let column = (ui.available_width() / edge.inputs.len() as f32).clamp(6.0, 24.0);
        egui::ScrollArea::horizontal()
            .drag_to_scroll(false)
            .show(ui, |ui| roll(ui, view, out, &edge, &verdict, column));
    });
}

fn change_inputs(
    view: &View,
    edge: &Recording,
    verb: &'static str,
    change: impl FnOnce(&mut Vec<Input>),
) -> crate::document::Edit {
    let mut inputs = edge.inputs.to_vec();
    change(&mut inputs);
    view.edge_edit(verb, Recording { inputs: inputs.into(), ..edge.clone() })
}

fn controls(ui: &mut Ui, view: &View, out: &mut Actions, edge: &Recording) {
    let (tick, ticks) = (view.ghost.tick(edge), edge.inputs.len());
    let mut ghost = *view.ghost;
    if ui
        .button(if ghost.playing {
            format!("{} Stop", icon::PAUSE)
        } else {
            format!("{} Replay", icon::PLAY)
        })
        .clicked()
    {
        (ghost.time, ghost.playing) =
            (if tick == ticks && !ghost.playing { 0.0 } else { tick as f64 }, !ghost.playing);
    }
    if ui.button(format!("{} Back", icon::CARET_LEFT)).clicked() {
        ghost.seek(tick.saturating_sub(1));
    }
    if ui.button(format!("{} Forward", icon::CARET_RIGHT)).clicked() {
        ghost.seek((tick + 1).min(ticks));
    }
    ui.checkbox(&mut ghost.looping, "Loop");
    ui.add(egui::Slider::new(&mut ghost.speed, 0.05..=1.0).max_decimals(2).suffix("×"))
        .on_hover_text("Replay speed");
    ui.separator();
    // The tick that is played next.
    let next = tick.min(ticks - 1);
    if ui.button("Insert tick").on_hover_text("Repeats the tick after the playhead").clicked() {
        out.apply(change_inputs(view, edge, "Insert a tick in", |inputs| inputs.insert(next, inputs[next])));
        ghost.seek(tick);
    }
    if ui
        .add_enabled(ticks > 1, egui::Button::new("Delete tick"))
        .on_hover_text("Removes the tick after the playhead")
        .clicked()
    {
        out.apply(change_inputs(view, edge, "Delete a tick of", |inputs| _ = inputs.remove(next)));
        ghost.seek(tick.min(ticks - 1));
    }
    if ui
        .button("Take over here")
        .on_hover_text("Play on from the playhead. Your landing replaces this edge.")
        .clicked()
    {
        out.push(Action::TakeOver(tick));
        ghost.seek(tick);
    }
    if ghost != *view.ghost {
        out.push(Action::SetGhost(ghost));
    }
}

fn readouts(ui: &mut Ui, view: &View, edge: &Recording, verdict: &Verdict) {
    let state = view.ghost.body(edge, view.shown.terrain()).map_or(String::new(), |body| {
        let (at, speed) = (body.position(), body.velocity());
        format!("position {:7.1},{:7.1}   velocity {:4.0},{:5.0} px/s", at.x, at.y, speed.x, speed.y)
    });
    ui.label(muted(format!("tick {:<4} {state}  ", view.ghost.tick(edge))).monospace());
    match &verdict.outcome {
        Ok(edge) => ui.colored_label(
            colour(Ink::Good),
            format!("Lands on node {} at tick {}", edge.to.node, edge.inputs.len()),
        ),
        Err(fault) => ui.colored_label(colour(Ink::Broken), format!("Broken: {fault}")),
    };
}

fn roll(ui: &mut Ui, view: &View, out: &mut Actions, edge: &Recording, verdict: &Verdict, column: f32) {
    let ticks = edge.inputs.len();
    let (rect, response) =
        ui.allocate_exact_size(vec2(column * ticks as f32, ROW * ROWS as f32), Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Piano roll"));
    let cell_at = |point: egui::Pos2| {
        (
            (((point.x - rect.min.x) / column) as usize).min(ticks - 1),
            (((point.y - rect.min.y) / ROW) as usize).min(ROWS - 1),
        )
    };
    let cell = |tick: usize, row: usize| {
        Rect::from_min_size(rect.min + vec2(column * tick as f32, ROW * row as f32), vec2(column, ROW))
    };

    // A stroke keeps to the row that it began in, and paints the opposite of what was there.
    let mut stroke: Option<(usize, usize, bool)> = ui.data(|data| data.get_temp(response.id)).flatten();
    if let Some(at) = response.interact_pointer_pos() {
        let (first, row) = cell_at(ui.input(|input| input.pointer.press_origin()).unwrap_or(at));
        let (first, row, held) = *stroke.get_or_insert((
            first,
            row,
            row > 0 && !edge.inputs[first].has(Input::BUTTONS[row - 1].0),
        ));
        let (first, last) = (first.min(ticks - 1), cell_at(at).0);
        if row == 0 {
            let mut ghost = *view.ghost;
            ghost.seek(((at.x - rect.min.x) / column).round().clamp(0.0, ticks as f32) as usize);
            out.push(Action::SetGhost(ghost));
        } else {
            let paint = |inputs: &mut Vec<Input>| {
                inputs[first.min(last)..=first.max(last)]
                    .iter_mut()
                    .for_each(|i| *i = i.with(Input::BUTTONS[row - 1].0, held))
            };
            out.preview(response.id, change_inputs(view, edge, "Paint buttons of", paint));
        }
    }
    ui.data_mut(|data| {
        data.insert_temp(response.id, stroke.filter(|_| response.is_pointer_button_down_on()))
    });

    let (painter, landing) = (ui.painter(), verdict.path.len() - 1);
    let label_every = if column >= 14.0 { 5 } else { 10 };
    for tick in cell_at(ui.clip_rect().min).0..=cell_at(ui.clip_rect().max).0 {
        if tick % label_every == 0 {
            painter.text(
                cell(tick, 0).left_center() + vec2(3.0, 0.0),
                Align2::LEFT_CENTER,
                tick,
                FontId::proportional(10.0),
                MUTED,
            );
            painter.vline(cell(tick, 0).left(), cell(tick, 0).y_range(), (1.0, BORDER));
        }
        for (row, (button, ..)) in Input::BUTTONS.into_iter().enumerate() {
            let fill =
                if edge.inputs[tick].has(button) { colour(Ink::Node(row)) } else { colour(Ink::Background) };
            // Ticks after the landing are never played.
            painter.rect_filled(
                cell(tick, row + 1).shrink(0.75),
                1.5,
                fill.gamma_multiply(if tick < landing { 1.0 } else { 0.35 }),
            );
        }
    }
    if let Some((tick, row)) = response.hover_pos().map(cell_at).filter(|cell| cell.1 > 0) {
        painter.rect_stroke(cell(tick, row), 1.5, (1.0, Color32::WHITE), egui::StrokeKind::Inside);
    }
    let playhead = cell(view.ghost.tick(edge), 0).left();
    painter.line_segment([pos2(playhead, rect.top()), pos2(playhead, rect.bottom())], (2.0, Color32::WHITE));
}
