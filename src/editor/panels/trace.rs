//! A trace from the game: the profile that fits it, and the edges that failed in it.

use egui::{RichText, Sense, Ui, pos2, vec2};

use super::widgets::{heading, muted, number, row, switch, unused_name};
use crate::author::{FittedTrace, Hints, Verdicts};
use crate::document::{Edit, counted, sentence};
use crate::draw::Ink;
use crate::editor::action::{Action, Actions};
use crate::editor::state::prompt::Purpose;
use crate::editor::state::selection::{Hovered, Selection};
use crate::editor::state::tracing::{FIELDS, Tracing};
use crate::editor::task::Task;
use crate::editor::theme::colour;
use crate::editor::view::View;
use crate::formats::LevelProfile;
use crate::sim::{Bounds, Profile, Vec2};

/// How many missed edges are listed, and how many jumps plotted.
const MOST: usize = 60;

pub fn show(ui: &mut Ui, view: &View, out: &mut Actions) {
    let is_idle = view.task.is_none();
    ui.horizontal(|ui| {
        if ui.button("Open a trace…").clicked() {
            out.push(Action::AskPath(Purpose::Trace { then_fit: false }));
        }
        let Some(tracing) = view.tracing else { return };
        if ui.add_enabled(is_idle, egui::Button::new("Close")).clicked() {
            out.push(Action::SetTracing(None));
        }
        ui.add(
            egui::Label::new(muted(tracing.path.file_name().unwrap_or_default().to_string_lossy()))
                .truncate(),
        );
    });
    let Some(tracing) = view.tracing else {
        ui.label(muted(
            "A trace is a CSV file that your game writes, with a row for each tick: tick, buttons, x, y, on_ground. \
             Play for a minute to fit a profile, or let pilots run to see which edges they miss.",
        ));
        return;
    };
    let profile = view.shown.terrain().profile();
    ui.horizontal(|ui| {
        let tip = format!(
            "For a body of {} × {} px, as in the Profile panel. Set that first.",
            profile.width, profile.height
        );
        if ui.add_enabled(is_idle, egui::Button::new("Fit a profile")).on_hover_text(tip).clicked() {
            out.run(Task::Fit);
        }
        let record =
            ui.add_enabled(is_idle && tracing.reading.is_ok(), egui::Button::new("Record its moves"));
        if record
            .on_hover_text(
                "Each move from node to node becomes an edge, or a link if the profile cannot make it",
            )
            .clicked()
        {
            out.run(Task::RecordTrace);
        }
    });
    ui.horizontal(|ui| {
        switch(ui, view, out, "Path", |settings| &mut settings.show_trace);
        switch(ui, view, out, "Missed edges", |settings| &mut settings.show_failed);
        switch(ui, view, out, "Fitted jumps", |settings| &mut settings.show_fit);
    });
    let of_reading = tracing.reading.as_ref().ok().and_then(|reading| reading.takes.assumed_rate);
    if let Some(rate) = tracing.fitted().map_or(of_reading, |fit| fit.assumed_rate) {
        ui.colored_label(colour(Ink::Warning), sentence(&rate));
    }
    match (&tracing.fit, &tracing.reading) {
        (Some(Ok(fit)), _) => fitted(ui, view, out, tracing, fit),
        (Some(Err(error)), _) | (None, Err(error)) => _ = ui.colored_label(colour(Ink::Broken), error),
        (None, Ok(_)) => missed(ui, view, out, tracing),
    }
    ui.add_space(6.0);
    egui::CollapsingHeader::new("Its unit and origin").show(ui, |ui| hints(ui, view, out, tracing));
}

fn hints(ui: &mut Ui, view: &View, out: &mut Actions, tracing: &Tracing) {
    let found = tracing.reading.as_ref().ok().map(|reading| reading.takes.frame);
    let id = ui.id().with(&tracing.path);
    let usual = found.map_or((1.0, Vec2::ZERO), |frame| (frame.scale, frame.offset));
    let (mut scale, mut offset) = ui.data(|data| data.get_temp(id)).unwrap_or(usual);
    ui.horizontal(|ui| {
        let fields = [
            number(ui, FIELDS.scale, &mut scale),
            number(ui, FIELDS.offset, &mut offset.x),
            number(ui, "", &mut offset.y),
        ];
        if fields.iter().any(egui::Response::changed) {
            ui.data_mut(|data| data.insert_temp(id, (scale, offset)));
        }
    });
    ui.horizontal(|ui| {
        let is_sound = (1e-6..=1e6).contains(&scale) && offset.check().is_ok();
        if ui.add_enabled(is_sound && view.task.is_none(), egui::Button::new("Read it so")).clicked() {
            out.run(Task::ReadTrace(Hints { scale: Some(scale), offset: Some(offset) }));
        }
        if ui.add_enabled(tracing.hints != Hints::default(), egui::Button::new("Find them")).clicked() {
            ui.data_mut(|data| data.remove::<(f64, Vec2)>(id));
            out.run(Task::ReadTrace(Hints::default()));
        }
    });
    ui.label(muted(
        "The level's pixels for each unit, and what is then added to get the centre of the feet.",
    ));
}

fn fitted(ui: &mut Ui, view: &View, out: &mut Actions, tracing: &Tracing, fit: &FittedTrace) {
    let (index, level) = (view.shown.profile, view.document.level());
    let own = &level.profiles[index];
    let named = |name: String| Profile { name, ..own.profile.with_measured(&fit.profile) };
    let put_away = || Action::SetTracing(Some(Tracing { fit: None, ..tracing.clone() }));
    ui.horizontal_wrapped(|ui| {
        let is_its_size = own.profile.has_size_of(&fit.profile);
        let button = ui.add_enabled(
            is_its_size,
            egui::Button::new(format!("Use for {}", own.profile.name)).selected(is_its_size),
        );
        if button.on_disabled_hover_text("It was fitted for a body of another size. Fit again.").clicked() {
            let entry = LevelProfile { profile: named(own.profile.name.clone()), ..own.clone() };
            let advice = Action::Say(
                format!(
                    "{} now moves as in the trace. Bake again, for edges that suit it.",
                    own.profile.name
                ),
                Ink::Good,
            );
            out.apply_then(Edit::SetProfile(index, entry), [put_away(), advice]);
        }
        if ui.button("Add as new").clicked() {
            let profile = named(unused_name(level, "fitted"));
            out.apply_then(
                Edit::AddProfile(profile.into()),
                [Action::ChooseProfile(level.profiles.len()), put_away()],
            );
        }
        if ui.button("Discard").clicked() {
            out.push(put_away());
        }
    });
    let found = &fit.profile;
    ui.label(format!(
        "For a body of {} × {} px, it is {:.2} px off over {}, leaving out the worst tenth.",
        found.width,
        found.height,
        fit.error,
        counted(fit.jumps, "jump")
    ));
    plot(ui, fit);
    ui.label(muted(format!(
        "It runs at {:.0} px/s, and jumps {:.1} px high and {:.1} px far. Its margin is {}, and {} for jumps.",
        found.run_speed,
        found.jump_height(),
        found.jump_distance(),
        found.margin,
        found.jump_margin
    )));
    let replaced = named(String::new()).changes_from(&own.profile);
    if !replaced.is_empty() {
        ui.label(muted(format!("In {} it would replace {}.", own.profile.name, replaced.join(", "))));
    }
    for doubt in &fit.doubts {
        ui.colored_label(colour(Ink::Warning), sentence(&doubt.worded(FIELDS.size)));
    }
    let frame = fit.frame.describe(Vec2::new(found.width, found.height));
    for note in frame.into_iter().chain(fit.unseen.iter().map(|advice| format!("the trace has {advice}"))) {
        ui.label(muted(sentence(&note)));
    }
}

/// Height against time, for the trace's jumps and the profile's, all from one take-off.
fn plot(ui: &mut Ui, fit: &FittedTrace) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 96.0), Sense::hover());
    response
        .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Image, true, "Traced and fitted jumps"));
    response.on_hover_text("Height against time. White is the trace, and yellow the fitted profile.");
    let (painter, height) = (ui.painter_at(rect), fit.profile.jump_height());
    painter.rect_filled(rect, 4.0, colour(Ink::Background));
    let curve = |path: &[Vec2]| {
        let points = path.iter().enumerate().map(|(tick, feet)| Vec2::new(tick as f64, feet.y - path[0].y));
        Vec::from_iter(points.take_while(|point| point.y <= 0.25 * height))
    };
    let curves =
        [0, 1].map(|which| Vec::from_iter(fit.arcs.iter().take(MOST).map(|paths| curve(&paths[which]))));
    let (bounds, room) = (Bounds::around(curves.iter().flatten().flatten().copied()), rect.shrink(6.0));
    let place = |point: &Vec2| {
        let (from_corner, size) = (*point - bounds.min, bounds.size().map(|side| side.max(1.0)));
        pos2(
            room.left() + room.width() * (from_corner.x / size.x) as f32,
            room.top() + room.height() * (from_corner.y / size.y) as f32,
        )
    };
    let strokes = [(3.0, colour(Ink::Trace).gamma_multiply(0.3)), (1.0, colour(Ink::Route))];
    for (curves, stroke) in curves.iter().zip(strokes) {
        for curve in curves {
            painter.add(egui::Shape::line(curve.iter().map(place).collect(), stroke));
        }
    }
}

fn missed(ui: &mut Ui, view: &View, out: &mut Actions, tracing: &Tracing) {
    if !tracing.tells_edges() {
        ui.label(muted("It has no “edge” column, so it is taken for a person's play."));
        let mut guesses = tracing.guesses_edges;
        if ui.checkbox(&mut guesses, "It is of enemies: guess their edges").changed() {
            out.push(Action::SetTracing(Some(Tracing { guesses_edges: guesses, ..tracing.clone() })));
        }
        if !guesses {
            return;
        }
    }
    let Ok(Verdicts { attempts, failed, found }) = tracing.reading.as_ref().map(|reading| &reading.verdicts)
    else {
        return;
    };
    heading(ui, &format!("{} tried, {} failed", counted(attempts.len(), "edge"), failed.len()));
    let disable = ui.add_enabled(!failed.is_empty(), egui::Button::new("Disable those that failed"));
    if disable.on_hover_text("The next bake keeps them disabled.").clicked() {
        out.apply(Edit::DisableEdges(failed.clone()));
    }
    if !found.is_empty()
        && ui.button(format!("Add {} that the drill found", counted(found.len(), "move"))).clicked()
    {
        out.apply(Edit::AddEdges(found.iter().map(|(recording, _)| recording.clone()).collect()));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    for (id, attempts) in tracing.missed().take(MOST) {
        let text =
            RichText::new(format!("Edge {id}: missed {} of {}", attempts.failures.len(), attempts.count));
        let ink = if failed.contains(&id) { Ink::Warning } else { Ink::Text };
        let response = row(ui, view.selection.edges.contains(&id), text.color(colour(ink)));
        if response.hovered() {
            out.push(Action::Hover(Hovered::Edge(id)));
        }
        if response.clicked() {
            out.select(Selection::of_edges([id]));
        }
        if let Some((_, verdict)) =
            view.shown.proven_graph().edges.get(&id).filter(|_| response.double_clicked())
        {
            out.push(Action::Reveal(verdict.bounds));
        }
    }
}
