//! The selected shapes' numbers, the level's settings, and the history.

use egui::Ui;

use super::widgets::{heading, muted, number, row, switch, text_field};
use crate::document::{Edit, counted};
use crate::draw::Ink;
use crate::editor::action::{Action, Actions};
use crate::editor::command::Command;
use crate::editor::state::prompt::Purpose;
use crate::editor::theme::colour;
use crate::editor::view::View;
use crate::formats::TICK_RATES;
use crate::sim::{Geometry, Kind, Shape};

/// How many points of a shape, and how many past steps, are listed.
const MOST: usize = 60;

pub fn show(ui: &mut Ui, view: &View, out: &mut Actions) {
    shapes(ui, view, out);
    heading(ui, "Snap");
    ui.horizontal(|ui| {
        switch(ui, view, out, "To shapes", |settings| &mut settings.snap_to_vertices);
        switch(ui, view, out, "To a grid of", |settings| &mut settings.snap_to_grid);
        let mut settings = view.settings.clone();
        if ui.add(egui::DragValue::new(&mut settings.grid).range(1..=1024).suffix(" px")).changed() {
            out.push(Action::SetSettings(settings));
        }
    });
    settings(ui, view, out);
    history(ui, view, out);
}

/// A row of numbers. Returns the one that was changed, if one was.
fn numbers<const N: usize>(ui: &mut Ui, fields: [(&str, &mut f64); N]) -> Option<egui::Id> {
    let changed = |ui: &mut Ui| {
        fields
            .map(|(label, value)| number(ui, label, value))
            .iter()
            .find(|field| field.changed())
            .map(|field| field.id)
    };
    ui.horizontal(changed).inner
}

fn shapes(ui: &mut Ui, view: &View, out: &mut Actions) {
    let mut chosen: Vec<Shape> = view.selected_shapes().cloned().collect();
    let mut touched = None;
    match &mut chosen[..] {
        [] => {
            heading(ui, "Shape");
            ui.label(muted("Select one in Edit mode to type its numbers."));
            return;
        }
        [shape] => {
            heading(ui, shape.geometry.label());
            if let Some(name) =
                ui.horizontal(|ui| text_field(ui, "Name", shape.id, &shape.properties.name)).inner
            {
                shape.properties.name = name;
                out.apply(Edit::SetShapes(vec![shape.clone()]));
            }
            match &mut shape.geometry {
                Geometry::Rect { x, y, w, h } => {
                    touched = numbers(ui, [("x", x), ("y", y), ("w", w), ("h", h)])
                }
                Geometry::Polygon(points) | Geometry::Line(points) => {
                    touched = points
                        .iter_mut()
                        .take(MOST)
                        .map(|point| numbers(ui, [("x", &mut point.x), ("y", &mut point.y)]))
                        .fold(None, Option::or);
                }
            }
        }
        many => heading(ui, &counted(many.len(), "shape")),
    }
    ui.horizontal(|ui| {
        for kind in Kind::ALL {
            let button = ui.selectable_label(chosen.iter().all(|shape| shape.kind == kind), kind.label());
            if button.clicked() {
                chosen.iter_mut().for_each(|shape| shape.kind = kind);
                touched = Some(button.id);
            }
        }
    });
    if let Some(widget) = touched {
        out.preview(widget, Edit::SetShapes(chosen));
    }
}

fn settings(ui: &mut Ui, view: &View, out: &mut Actions) {
    let level = view.document.content().level.clone();
    heading(ui, "Start and tick rate");
    let (mut start, mut rate) = (level.start.unwrap_or_default(), level.tick_rate);
    ui.horizontal(|ui| {
        if let Some(widget) = numbers(ui, [("Start x", &mut start.x), ("Start y", &mut start.y)]) {
            out.preview(widget, Edit::SetStart(start));
        }
        let field = ui.add(
            egui::DragValue::new(&mut rate).range(TICK_RATES).update_while_editing(false).suffix(" ticks/s"),
        );
        if field.changed() {
            out.preview(field.id, Edit::SetTickRate(rate));
        }
    });
    heading(ui, "Background picture");
    ui.horizontal(|ui| {
        if ui.button("Choose…").clicked() {
            out.push(Action::AskPath(Purpose::Background));
        }
        if level.background.is_some() && ui.button("Remove picture").clicked() {
            out.apply(Edit::SetBackground(None));
        }
    });
    if let Some(mut background) = level.background.clone() {
        ui.label(muted(&background.path));
        if view.backdrop.is_none() && !view.is_painting {
            ui.colored_label(colour(Ink::Broken), "It is missing, or is no PNG or JPEG.");
        }
        if let Some(widget) = numbers(
            ui,
            [("Left", &mut background.at.x), ("Top", &mut background.at.y), ("Scale", &mut background.scale)],
        ) {
            out.preview(widget, Edit::SetBackground(Some(background)));
        }
    }
}

fn history(ui: &mut Ui, view: &View, out: &mut Actions) {
    heading(ui, "History");
    let (done, undone) = view.document.history();
    let (now, mut wanted) = (done.len(), done.len());
    let names: Vec<&str> = ["Opened"].into_iter().chain(done).chain(undone).collect();
    ui.spacing_mut().item_spacing.y = 0.0;
    for (step, name) in names.into_iter().enumerate().rev().filter(|(step, _)| step.abs_diff(now) < MOST) {
        if row(ui, step == now, if step > now { muted(name) } else { name.into() }).clicked() {
            wanted = step;
        }
    }
    (0..wanted.abs_diff(now))
        .for_each(|_| out.command(if wanted < now { Command::Undo } else { Command::Redo }));
}
