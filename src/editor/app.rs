//! The window's state, and the order of one frame.

use std::path::PathBuf;

use super::action::Actions;
use super::baker::Baker;
use super::command::Command;
use super::files::Files;
use super::panels::Panels;
use super::state::analysis::Analysis;
use super::state::camera::Camera;
use super::state::filter::Filter;
use super::state::ghost::Ghost;
use super::state::layout::Tab;
use super::state::messages::Messages;
use super::state::mode::{Mode, Tool};
use super::state::notices::Notices;
use super::state::play::{Play, Take};
use super::state::question::Question;
use super::state::selection::Selection;
use super::state::settings::Settings;
use super::state::shapes::ShapeIndex;
use super::state::upstream::Upstream;
use super::tools::Toolbox;
use super::view::View;
use super::{canvas, command, panels, tools};
use crate::author::Outcome;
use crate::document::{Document, Edit, sentence};
use crate::draw::Ink;
use crate::formats::Recording;
use crate::nav::EdgeId;
use crate::sim::{Kind, Vec2};

pub struct App {
    pub document: Document,
    pub selection: Selection,
    pub analysis: Analysis,
    pub shapes: ShapeIndex,
    pub mode: Mode,
    pub play: Play,
    pub ghost: Ghost,
    pub camera: Camera,
    pub tools: Toolbox,
    pub panels: Panels,
    pub baker: Baker,
    pub files: Files,
    pub settings: Settings,
    pub upstream: Upstream,
    pub notices: Notices,
    pub messages: Messages,
    pub filter: Filter,
    pub question: Option<Question>,
    pub tab: Tab,
    pub tool: Tool,
    pub kind: Kind,
    /// Where in the level the pointer is, while it is over the canvas.
    pub cursor: Option<Vec2>,
    /// The edge under the pointer, on the canvas or in a list.
    pub hovered: Option<EdgeId>,
    /// What was last copied here, for where the system's clipboard is out of reach.
    pub clipboard: String,
    /// In seconds.
    pub now: f64,
    pub ctx: egui::Context,
    /// The widget whose gesture is under way.
    gesture: Option<egui::Id>,
    /// Whether a text field had the keyboard at the end of the last frame.
    typing: bool,
}

impl App {
    /// Settings and autosaves go in `data_folder`; with none, nothing is remembered.
    pub fn new(document: Document, data_folder: Option<PathBuf>) -> Self {
        let analysis = Analysis::new(document.content());
        let mut app = Self {
            play: Play::new(analysis.shown()),
            shapes: ShapeIndex::new(&document.content().level),
            selection: Selection::default(),
            analysis,
            document,
            mode: Mode::Play,
            ghost: Ghost::default(),
            camera: Camera::default(),
            tools: Toolbox::default(),
            panels: Panels::default(),
            baker: Baker::default(),
            settings: data_folder.as_deref().map(Settings::load).unwrap_or_default(),
            files: Files::new(data_folder),
            upstream: Upstream::default(),
            notices: Notices::default(),
            messages: Messages::default(),
            filter: Filter::default(),
            question: None,
            tab: Tab::default(),
            tool: Tool::default(),
            kind: Kind::default(),
            cursor: None,
            hovered: None,
            clipboard: String::new(),
            now: 0.0,
            ctx: egui::Context::default(),
            gesture: None,
            typing: false,
        };
        app.begin();
        app
    }

    /// Puts `document` in place of the open one.
    pub fn replace_document(&mut self, document: Document) {
        self.analysis = Analysis::new(document.content());
        self.document = document;
        self.selection = Selection::default();
        self.catch_up();
        (self.play, self.baker) = (Play::new(self.analysis.shown()), Baker::default());
        (self.tool, self.kind, self.tools, self.question, self.filter, self.upstream) = Default::default();
        self.notices = Notices::default();
        self.begin();
    }

    fn begin(&mut self) {
        let document = &self.document;
        document.path().into_iter().for_each(|path| self.settings.note_recent(path));
        self.camera.show(document.level().bounds());
        let is_new_import = document.level().source.is_some() && document.path().is_none();
        self.set_mode(if document.level().shapes.is_empty() && !is_new_import {
            Mode::Edit
        } else {
            Mode::Play
        });
        if is_new_import {
            self.tab = Tab::Map;
        }
        self.tend_source();
        if self.document.level().playtest.has_agents() {
            self.start_playtest();
            self.tab = Tab::Playtest;
        }
    }

    pub fn frame(&mut self, ctx: &egui::Context) {
        self.ctx = ctx.clone();
        let elapsed = ctx.input(|input| f64::from(input.stable_dt));
        self.now += elapsed;
        self.catch_up();
        let has_keyboard = !self.typing && self.files.prompt.is_none();
        if has_keyboard {
            // One at a time, since a key may change the mode that the next is read in.
            for event in ctx.input(|input| input.events.clone()) {
                command::asked_by(&event, self.mode).into_iter().for_each(|command| self.perform(command));
            }
        }
        // Saving ends the typing first, so that what was typed is saved.
        let saving = ctx.input(|input| {
            let mut asked = input.events.iter().filter_map(|event| command::asked_by(event, self.mode));
            asked.find(|command| matches!(command, Command::Save | Command::SaveAs | Command::Export))
        });
        let saving = saving.filter(|_| self.typing && self.files.prompt.is_none());
        if saving.is_some() {
            ctx.memory_mut(egui::Memory::stop_text_input);
        }
        self.play.keyboard.read(ctx, has_keyboard && self.mode == Mode::Play);
        if self.mode == Mode::Play && self.files.prompt.is_none() {
            for _ in 0..self.play.ticks_due(elapsed, self.document.level().tick_rate) {
                self.tick();
            }
        }
        let ticks = elapsed * f64::from(self.document.level().tick_rate);
        self.ghost.advance(self.view().edge().as_ref().map(|(edge, _)| &**edge), ticks);
        self.tend_bake();
        self.tend_files();
        self.tend_art();
        for notice in self.notices.tend(&self.document, &self.analysis) {
            self.say(format!("{} See Problems.", sentence(&notice)), Ink::Warning);
        }

        if let Some(question) = self.question.as_mut().filter(|_| !self.document.in_gesture()) {
            question.keep_up(self.analysis.shown());
        }

        let (mut panels, mut out) = (std::mem::take(&mut self.panels), Actions::default());
        panels::show(ctx, &self.view(), &mut out, &mut panels);
        self.panels = panels;
        self.hovered = None;
        self.act_on(out);
        egui::CentralPanel::default().frame(egui::Frame::NONE).show(ctx, |ui| self.canvas(ui, elapsed));
        if let Some(command) = saving {
            self.perform(command);
        }
        panels::show_prompt(ctx, self);

        // Only a text field keeps the keyboard. A focused button would take Space and the arrows.
        let is_text = |id| {
            egui::TextEdit::load_state(ctx, id).is_some()
                && !(has_keyboard
                    && ctx.input(|i| i.key_down(egui::Key::Tab) || i.key_released(egui::Key::Tab)))
        };
        if let Some(id) =
            ctx.memory(|memory| memory.focused()).filter(|&id| self.files.prompt.is_none() && !is_text(id))
        {
            ctx.memory_mut(|memory| memory.surrender_focus(id));
        }
        self.typing = ctx.wants_keyboard_input();
        if !self.typing && !ctx.input(|input| input.pointer.any_down()) {
            self.document.end_gesture();
        }
    }

    /// Advances play by one tick, and keeps what it records.
    pub fn tick(&mut self) {
        let input = self.play.input(self.analysis.shown());
        if self.play.trial.is_some() {
            return self.tick_playtest(input);
        }
        for Take { outcome, replaces } in self.play.tick(self.analysis.shown(), input) {
            let Outcome::Recorded(made, _) = &outcome else {
                self.say(
                    outcome.to_string(),
                    if outcome == Outcome::Died { Ink::Broken } else { Ink::Warning },
                );
                continue;
            };
            let recordings = self.document.recordings();
            let (verb, id, edit) = match replaces.and_then(|id| recordings.get(id)) {
                Some(old) => {
                    let edge = Recording {
                        id: old.id,
                        name: old.name.clone(),
                        extra_cost: old.extra_cost,
                        ..made.0.clone()
                    };
                    ("Re-recorded", old.id, Edit::SetEdges("Re-record", vec![edge]))
                }
                None => ("Recorded", self.document.next_edge_id(), Edit::AddEdge(made.0.clone())),
            };
            if self.apply(&edit) {
                self.say(format!("{verb} edge {id}: {outcome}"), Ink::Good);
            }
        }
    }

    /// Brings all that follows from the document up to date with it, or starts to.
    pub fn catch_up(&mut self) {
        let content = self.document.content();
        self.shapes.refresh(&content.level);
        self.analysis.refresh(content);
        self.selection.prune(content, self.analysis.shown().survey().name());
    }

    pub fn view(&self) -> View<'_> {
        View {
            document: &self.document,
            selection: &self.selection,
            shapes: &self.shapes,
            shown: self.analysis.shown(),
            notices: &self.notices,
            upstream: &self.upstream,
            play: &self.play,
            ghost: &self.ghost,
            question: self.question.as_ref(),
            camera: &self.camera,
            settings: &self.settings,
            filter: &self.filter,
            messages: &self.messages,
            mode: self.mode,
            tool: self.tool,
            kind: self.kind,
            tab: self.tab,
            cursor: self.cursor,
            hovered: self.hovered,
            baking: self.baker.progress(),
            keeps_baked: self.baker.live,
            has_copied: !self.clipboard.is_empty(),
            now: self.now,
        }
    }

    fn canvas(&mut self, ui: &mut egui::Ui, elapsed: f64) {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size(), egui::Sense::CLICK | egui::Sense::DRAG);
        self.camera.resize(rect);
        self.cursor = canvas::cursor(&response, &self.camera);
        if !canvas::steer_camera(&response, &mut self.camera, self.mode) {
            // A body at rest lets the designer look around.
            let body = *self.play.hero(self.analysis.shown()).1;
            if self.mode == Mode::Play && self.settings.follow && !body.at_rest() && !self.play.paused {
                self.camera.follow(body.position(), self.shapes.bounds, elapsed);
            }
            if let Some(pointer) = canvas::pointer(&response, &self.camera) {
                self.with_tools(|view, out, toolbox| tools::use_tool(view, out, toolbox, &pointer));
            }
        }
        canvas::paint(ui, rect, &self.view(), &self.tools);
        panels::show_heads_up(ui, rect, &self.view());
    }

    /// Lends the toolbox to `work`, and does what that asks for.
    pub fn with_tools<T>(&mut self, work: impl FnOnce(&View, &mut Actions, &mut Toolbox) -> T) -> T {
        let (mut toolbox, mut out) = (std::mem::take(&mut self.tools), Actions::default());
        let result = work(&self.view(), &mut out, &mut toolbox);
        self.tools = toolbox;
        self.act_on(out);
        result
    }

    /// Gives up whatever a tool has half done. False if nothing was.
    pub fn cancel_tool(&mut self) -> bool {
        if self.tools.is_dragging() {
            self.document.cancel_gesture();
            self.catch_up();
        }
        self.tools.cancel()
    }

    pub fn select_last(&mut self, count: usize) {
        self.selection = Selection::of_last_shapes(self.document.level(), count);
    }

    pub fn is_behind(&self) -> bool {
        self.analysis.current(self.document.content()).is_none()
    }

    pub fn finish(&mut self) {
        self.analysis.finish(self.document.content());
    }

    pub fn set_mode(&mut self, mode: Mode) {
        self.cancel_tool();
        if std::mem::replace(&mut self.mode, mode) != mode {
            self.tab.follow_mode(mode);
            self.selection.shapes.clear();
            self.selection.marker = None;
            self.play.resume(self.analysis.shown());
        }
    }

    pub fn choose_profile(&mut self, index: usize) {
        if self.analysis.choose_profile(index) {
            self.catch_up();
            self.play.drop_at(self.analysis.shown().terrain().body_near(self.play.body.position()));
        }
    }

    pub fn say(&mut self, text: impl Into<String>, ink: Ink) {
        self.messages.say(text.into(), ink, self.now);
    }

    /// Makes `edit` one step in the history. False, with a message, if it is refused.
    pub fn apply(&mut self, edit: &Edit) -> bool {
        let result = self.document.apply(edit);
        self.settle(result)
    }

    /// Makes `edit` all that the gesture on `widget` has done so far.
    pub fn preview(&mut self, widget: egui::Id, edit: &Edit) -> bool {
        if self.gesture.replace(widget) != Some(widget) {
            self.document.end_gesture();
        }
        let result = self.document.preview(edit);
        self.settle(result)
    }

    fn settle(&mut self, result: Result<(), String>) -> bool {
        self.catch_up();
        result.map_err(|cause| self.say(format!("Not done: {cause}"), Ink::Warning)).is_ok()
    }
}
