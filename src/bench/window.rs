//! The window's frames with no window: all that they do short of the graphics card.

use std::path::Path;

use egui::{Event, PointerButton, Pos2, RawInput, Rect};

use crate::editor::{App, Mode, install_theme};
use crate::formats::Error;

/// A level that is open in Edit mode at 1280 by 720, zoomed in on its middle.
pub struct Frames {
    app: App,
    ctx: egui::Context,
    /// On a shape.
    pointer: Pos2,
}

impl Frames {
    /// Waits until every edge has been replayed. Autosaves go in `data_folder`.
    pub fn new(level: &Path, data_folder: &Path) -> Result<Self, Error> {
        let app = App::new(crate::document::Document::open(level)?, Some(data_folder.to_owned()));
        let mut frames = Self { app, ctx: egui::Context::default(), pointer: Pos2::ZERO };
        install_theme(&frames.ctx);
        frames.app.finish();
        frames.app.set_mode(Mode::Edit);
        frames.frame();
        let App { document, shapes: index, camera, .. } = &mut frames.app;
        let shapes = document.level().shapes.iter().map(|shape| shape.bounds().centre());
        let middle = shapes
            .min_by(|a, b| a.distance(index.bounds.centre()).total_cmp(&b.distance(index.bounds.centre())))
            .unwrap_or_default();
        camera.zoom_by(1.0 / camera.zoom, None);
        camera.look_at(middle);
        frames.pointer = camera.to_screen(middle);
        Ok(frames)
    }

    /// One frame in which nothing is touched.
    pub fn frame(&mut self) {
        self.run(Event::PointerMoved(self.pointer));
    }

    /// Shows the whole level.
    pub fn fit(&mut self) {
        self.app.camera.show(self.app.shapes.bounds);
    }

    /// Presses or lets go of the mouse button.
    pub fn press(&mut self, pressed: bool) {
        self.run(Event::PointerButton {
            pos: self.pointer,
            button: PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        });
    }

    /// One frame in which the pointer moves right by `points`. True if the level then has unsaved changes.
    pub fn drag(&mut self, points: f32) -> bool {
        self.pointer.x += points;
        self.frame();
        self.app.document.is_modified()
    }

    /// Whether nodes and verdicts have yet to catch up.
    pub fn is_behind(&self) -> bool {
        self.app.is_behind()
    }

    fn run(&mut self, event: Event) {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, egui::vec2(1280.0, 720.0)));
        let output =
            self.ctx.run(RawInput { screen_rect, events: vec![event], ..RawInput::default() }, |ctx| {
                self.app.frame(ctx)
            });
        std::hint::black_box(self.ctx.tessellate(output.shapes, 1.0));
    }
}
