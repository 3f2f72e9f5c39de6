//! The window's frames with no window: all that they do short of the graphics card.

use std::path::{Path, PathBuf};

use egui::{Event, PointerButton, Pos2, RawInput, Rect};

use crate::document::Edit;
use crate::editor::action::Action;
use crate::editor::app::App;
use crate::editor::command::Command;
use crate::editor::state::mode::Mode;
use crate::editor::state::prompt::Purpose;
use crate::editor::task::Task;
use crate::editor::theme;
use crate::editor::work;
use crate::formats::Error;

/// A level that is open in Edit mode at 1280 by 720, zoomed in on its middle.
pub struct Frames {
    app: App,
    ctx: egui::Context,
    /// On a shape.
    pointer: Pos2,
}

/// Something that a designer waits for.
pub enum Chore {
    /// This level.
    Open(PathBuf),
    /// After an edit.
    Save,
    /// To this file.
    Export(PathBuf),
    /// After an edit that breaks edges.
    Repair,
    /// From the end of the search.
    TakeBake,
}

impl Frames {
    /// Waits until every edge has been replayed. Autosaves go in `data_folder`.
    pub fn new(level: &Path, data_folder: &Path) -> Result<Self, Error> {
        let app = App::new(work::open_first(level, Vec::new())?.0, Some(data_folder.to_owned()));
        let mut frames = Self { app, ctx: egui::Context::default(), pointer: Pos2::ZERO };
        theme::install(&frames.ctx);
        frames.app.act(Action::SetMode(Mode::Edit));
        frames.frame();
        frames.settle();
        let view = frames.app.view();
        let (centres, centre) = (
            view.document.level().shapes.iter().map(|shape| shape.bounds().centre()),
            view.shapes.bounds.centre(),
        );
        let middle =
            centres.min_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre))).unwrap_or_default();
        frames.app.act(Action::Command(Command::ActualSize));
        frames.app.act(Action::LookAt(middle));
        frames.pointer = frames.app.view().camera.to_screen(middle);
        Ok(frames)
    }

    /// One frame in which nothing is touched.
    pub fn frame(&mut self) {
        self.run(Event::PointerMoved(self.pointer));
    }

    /// Shows the whole level.
    pub fn fit(&mut self) {
        self.app.act(Action::Command(Command::Fit));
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
        self.app.view().document.is_modified()
    }

    /// Makes the edit that `chore` comes after, and waits until all is quiet.
    pub fn prepare(&mut self, chore: &Chore) {
        if matches!(chore, Chore::Save | Chore::Repair | Chore::TakeBake) {
            let level = self.app.view().document.level();
            let some = level.shapes.iter().step_by(100).map(|shape| shape.id).collect();
            self.app.act(Action::Apply(Edit::MoveShapes(some, (12.0, 0.0).into()), Vec::new()));
        }
        self.settle();
    }

    /// One frame, in which `chore` is asked for.
    pub fn start(&mut self, chore: Chore) {
        self.app.act(match chore {
            Chore::Open(level) => Action::Run(Task::Open(level)),
            Chore::Save => Action::Command(Command::Save),
            Chore::Export(file) => Action::Run(Task::UsePath(Purpose::Export, file)),
            Chore::Repair => Action::Command(Command::Repair),
            Chore::TakeBake => Action::Command(Command::Bake),
        });
        self.frame();
    }

    /// Whether a bake is searching, which it does on every core.
    pub fn is_baking(&self) -> bool {
        self.app.view().baking.is_some()
    }

    /// Whether anything is going on in the background.
    pub fn is_busy(&self) -> bool {
        self.is_behind() || self.is_baking() || self.app.view().task.is_some()
    }

    /// What the window has lately said, the latest first.
    pub fn messages(&self) -> Vec<String> {
        let view = self.app.view();
        view.messages.fresh(view.now).map(|message| message.text.clone()).collect()
    }

    fn settle(&mut self) {
        while self.is_busy() {
            std::thread::sleep(std::time::Duration::from_millis(8));
            self.frame();
        }
    }

    /// Whether nodes and verdicts have yet to catch up.
    pub fn is_behind(&self) -> bool {
        self.app.view().is_behind()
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
