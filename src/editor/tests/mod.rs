//! The window with no window: panels by their labels, and the canvas by level coordinates.

mod drawing;
mod files;
mod monkey;
mod panels;

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::{App, Mode};
use crate::author::bake_all;
use crate::document::{Content, Document};
use crate::formats::Level;
use crate::sim::Shape;
use crate::sim::scenes::solid;

struct Window(Harness<'static, App>);

/// Two floors, with a baked jump each way between them.
fn gap() -> Document {
    let level = Level {
        shapes: vec![solid(0, 320, 160, 32), solid(224, 320, 160, 32)],
        start: Some((40.0, 320.0).into()),
        ..Level::default()
    };
    Document::new(Content { recordings: bake_all(&level).into(), level: level.into() })
}

/// With no icon, and single spaces.
fn plain(label: &str) -> String {
    Vec::from_iter(label.trim_start_matches(|c: char| !c.is_ascii()).split_whitespace()).join(" ")
}

impl Window {
    fn new(document: Document) -> Self {
        Self::with(App::new(document, None), (1280.0, 720.0), 1.0 / 60.0)
    }

    fn with(app: App, size: (f32, f32), frame: f32) -> Self {
        let harness = Harness::builder()
            .with_size(size)
            .with_step_dt(frame)
            .build_state(|ctx, app: &mut App| app.frame(ctx), app);
        super::install_theme(&harness.ctx);
        let mut window = Self(harness);
        window.frames(3);
        window
    }

    fn app(&mut self) -> &mut App {
        self.0.state_mut()
    }

    fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.0.step());
    }

    fn send(&mut self, event: Event) {
        self.0.input_mut().events.push(event);
        self.frames(1);
    }

    fn key(&mut self, key: Key, pressed: bool) {
        let modifiers = self.0.input().modifiers;
        self.send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
    }

    fn tap(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| [true, false].into_iter().for_each(|pressed| self.key(key, pressed)));
    }

    fn holding(&mut self, modifiers: Modifiers, act: impl FnOnce(&mut Self)) {
        self.0.input_mut().modifiers = modifiers;
        act(self);
        self.0.input_mut().modifiers = Modifiers::NONE;
    }

    fn ctrl(&mut self, key: Key) {
        self.holding(Modifiers::COMMAND, |window| window.tap(&[key]));
    }

    /// Presses at the first point, and lets go at the last.
    fn stroke(&mut self, button: PointerButton, points: &[Pos2]) {
        let modifiers = self.0.input().modifiers;
        for (index, &pos) in points.iter().enumerate() {
            self.send(Event::PointerMoved(pos));
            if index == 0 {
                self.send(Event::PointerButton { pos, button, pressed: true, modifiers });
            }
        }
        self.send(Event::PointerButton { pos: points[points.len() - 1], button, pressed: false, modifiers });
        self.frames(2);
    }

    /// A click or a drag, in the level's coordinates.
    fn point(&mut self, points: &[(i32, i32)]) {
        let points: Vec<Pos2> = crate::sim::scenes::points(points)
            .into_iter()
            .map(|point| self.app().camera.to_screen(point))
            .collect();
        self.stroke(PointerButton::Primary, &points);
    }

    /// Of the last widget whose label is `label`, icon aside.
    #[track_caller]
    fn rect(&self, label: &str) -> egui::Rect {
        let named = |node: &egui_kittest::kittest::Node| {
            let text = node.label().filter(|label| !label.is_empty()).or(node.value()).unwrap_or_default();
            plain(&text) == label
        };
        let found: Vec<_> = self.0.query_all_by(|_| true).filter(named).collect();
        let bounds = found
            .last()
            .unwrap_or_else(|| {
                panic!(
                    "no {label} among {:?}",
                    Vec::from_iter(
                        self.0.query_all_by(|_| true).filter_map(|node| node.label().or(node.value()))
                    )
                )
            })
            .raw_bounds()
            .unwrap();
        egui::Rect::from_x_y_ranges(bounds.x0 as f32..=bounds.x1 as f32, bounds.y0 as f32..=bounds.y1 as f32)
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.stroke(PointerButton::Primary, &[self.rect(label).center()]);
    }

    #[track_caller]
    fn fill(&mut self, label: &str, text: &str) {
        // A slider's number is just past its end.
        let is_slider = self.0.query_by_role_and_label(egui::accesskit::Role::Slider, label).is_some();
        let rect = self.rect(label);
        self.stroke(
            PointerButton::Primary,
            &[if is_slider { rect.right_center() + egui::vec2(20.0, 0.0) } else { rect.center() }],
        );
        self.ctrl(Key::A);
        self.send(Event::Text(text.into()));
        self.tap(&[Key::Enter]);
    }

    fn shows(&self, text: &str) -> bool {
        self.0
            .query_all_by(|_| true)
            .filter_map(|node| node.label().or(node.value()))
            .any(|own| plain(&own).contains(text))
    }

    fn shapes(&self) -> Vec<Shape> {
        self.0.state().document.level().shapes.clone()
    }

    fn history(&self) -> String {
        self.0.state().document.history().0.join(", ")
    }

    fn select_edge(&mut self) {
        self.click("#1 jump 0 to 1, baked");
    }

    fn until(&mut self, done: impl Fn(&mut Self) -> bool) {
        let is_done = (0..20_000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(1));
            self.frames(1);
            done(self)
        });
        assert!(is_done);
    }
}

#[test]
fn the_frame_rate_changes_no_result() {
    let results = [20.0, 60.0, 144.0, 240.0].map(|rate: f32| {
        let mut window = Window::with(App::new(gap(), None), (800.0, 600.0), 1.0 / rate);
        window.app().selection.edges = [crate::nav::EdgeId(1)].into();
        window.tap(&[Key::Delete, Key::P, Key::T, Key::R]);
        let place = window.app().analysis.shown().terrain().body_near((160.0, 320.0).into());
        window.app().play.drop_at(place);
        window.key(Key::ArrowRight, true);
        window.key(Key::Space, true);
        window.tap(&[Key::P]);
        window.frames(rate as usize);
        assert_eq!((window.app().mode, window.history().as_str()), (Mode::Play, "Delete edge, Record edge"));
        window.app().document.recordings().write()
    });
    assert!(results.iter().all(|result| *result == results[0]), "{results:#?}");
}
