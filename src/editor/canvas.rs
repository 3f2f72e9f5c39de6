//! The view of the level: moves the camera, passes the pointer to a tool, and paints.

use egui::{Key, PointerButton, Sense};

use super::app::{App, Mode};
use super::theme::colour;
use super::tools::Pointer;
use super::{overlay, paint, panels};
use crate::draw::{Ink, Scene};

pub fn show(ui: &mut egui::Ui, app: &mut App, elapsed: f64) {
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
    app.camera.resize(rect);
    let on_canvas = response.hover_pos().or(response.interact_pointer_pos());
    app.cursor = on_canvas.map(|at| app.camera.to_level(at));
    let is_panning = steer_camera(ui, &response, app, elapsed);

    app.hovered = app.hovered.filter(|_| app.cursor.is_none());
    if let Some(at) = app.cursor.filter(|_| !is_panning) {
        let (origin, modifiers) = ui.input(|input| (input.pointer.press_origin(), input.modifiers));
        let primary = PointerButton::Primary;
        app.use_tool(&Pointer {
            at,
            origin: origin.map_or(at, |origin| app.camera.to_level(origin)),
            clicked: response.clicked(),
            double_clicked: response.double_clicked(),
            right_clicked: response.secondary_clicked(),
            drag_started: response.drag_started_by(primary),
            drag_stopped: response.drag_stopped_by(primary),
            shift: modifiers.shift,
            ctrl: modifiers.command,
        });
    }

    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 0.0, colour(Ink::Background));
    app.upstream
        .art
        .iter()
        .filter(|_| app.settings.show_art)
        .for_each(|art| paint::art(&painter, &app.camera, art));
    if app.mode == Mode::Edit && app.settings.show_grid {
        paint::grid(&painter, &app.camera, app.settings.cell());
    }
    let mut scene = Scene::new(app.camera.view(), app.camera.zoom);
    overlay::describe(app, &mut scene);
    paint::scene(&painter, &app.camera, &scene);
    panels::show_heads_up(ui, rect, app);
}

/// Returns whether the pointer is busy panning.
fn steer_camera(ui: &egui::Ui, response: &egui::Response, app: &mut App, elapsed: f64) -> bool {
    let with_space = app.mode == Mode::Edit && ui.input(|input| input.key_down(Key::Space));
    let is_panning = with_space
        || response.dragged_by(PointerButton::Middle)
        || response.dragged_by(PointerButton::Secondary);
    if is_panning {
        app.camera.pan(response.drag_delta());
        ui.ctx().set_cursor_icon(egui::CursorIcon::Move);
    }
    let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
    if response.hovered() && (scroll != egui::Vec2::ZERO || pinch != 1.0) {
        app.camera.zoom_by(f64::from(pinch * (scroll.y / 300.0).exp()), app.cursor);
        app.camera.pan(egui::vec2(scroll.x, 0.0));
    }
    // A body at rest lets the designer look around.
    let body = *app.play.hero(app.analysis.shown()).1;
    if app.mode == Mode::Play && app.settings.follow && !is_panning && !body.at_rest() && !app.play.paused {
        app.camera.follow(body.position(), app.shapes.bounds, elapsed);
    }
    is_panning
}
