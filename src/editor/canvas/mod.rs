//! The view of the level: moves the camera, reads the pointer for a tool, and paints.

mod bodies;
mod overlay;
mod paint;
mod trace;

use egui::{Key, PointerButton, Rect, Response, Ui};

pub use overlay::describe;
pub use paint::scene as paint_scene;

use super::state::camera::Camera;
use super::state::mode::Mode;
use super::theme::colour;
use super::tools::{Pointer, Toolbox};
use super::view::View;
use crate::draw::{Ink, Scene};
use crate::sim::Vec2;

/// Where in the level the pointer is, while it is over the canvas.
pub fn cursor(response: &Response, camera: &Camera) -> Option<Vec2> {
    response.hover_pos().or(response.interact_pointer_pos()).map(|at| camera.to_level(at))
}

/// Returns whether the pointer is busy panning.
pub fn steer_camera(response: &Response, camera: &mut Camera, mode: Mode) -> bool {
    let ctx = &response.ctx;
    let with_space = mode == Mode::Edit && ctx.input(|input| input.key_down(Key::Space));
    let is_panning = with_space
        || response.dragged_by(PointerButton::Middle)
        || response.dragged_by(PointerButton::Secondary);
    if is_panning {
        camera.pan(response.drag_delta());
        ctx.set_cursor_icon(egui::CursorIcon::Move);
    }
    let (scroll, pinch) = ctx.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
    if response.hovered() && (scroll != egui::Vec2::ZERO || pinch != 1.0) {
        camera.zoom_by(f64::from(pinch * (scroll.y / 300.0).exp()), cursor(response, camera));
        camera.pan(egui::vec2(scroll.x, 0.0));
    }
    is_panning
}

pub fn pointer(response: &Response, camera: &Camera) -> Option<Pointer> {
    let at = cursor(response, camera)?;
    let (origin, modifiers) = response.ctx.input(|input| (input.pointer.press_origin(), input.modifiers));
    Some(Pointer {
        at,
        origin: origin.map_or(at, |origin| camera.to_level(origin)),
        clicked: response.clicked(),
        double_clicked: response.double_clicked(),
        right_clicked: response.secondary_clicked(),
        drag_started: response.drag_started_by(PointerButton::Primary),
        drag_stopped: response.drag_stopped_by(PointerButton::Primary),
        shift: modifiers.shift,
        ctrl: modifiers.command,
    })
}

pub fn paint(ui: &Ui, rect: Rect, view: &View, toolbox: &Toolbox) {
    let (painter, camera) = (ui.painter_at(rect), view.camera);
    painter.rect_filled(rect, 0.0, colour(Ink::Background));
    if let Some(art) = view.backdrop.filter(|_| view.settings.show_art) {
        paint::art(&painter, camera, art);
    }
    if view.mode == Mode::Edit && view.settings.show_grid {
        paint::grid(&painter, camera, view.settings.cell());
    }
    let mut scene = Scene::new(camera.view(), camera.zoom, view.shown.terrain().profile().height);
    scene.level = view.level_state().clone();
    describe(view, toolbox, &mut scene);
    paint::scene(&painter, &scene, |point| camera.to_screen(point));
}
