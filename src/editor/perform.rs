//! What each command does.

use super::app::App;
use super::command::Command;
use super::state::layout::Tab;
use super::state::mode::{Mode, Tool};
use super::state::prompt::{Next, Purpose};
use super::tools;
use crate::author::{change_of_platform, repair_all};
use crate::document::{Edit, counted};
use crate::draw::Ink;
use crate::formats::{Recording, read_shapes, write_shapes};
use crate::nav::EdgeId;
use crate::sim::{Body, Bounds, Shape, Vec2};

impl App {
    pub fn perform(&mut self, command: Command) {
        let (shapes, cell) = (self.selection.shapes.clone(), self.settings.cell());
        match command {
            Command::New => self.leave_for(Next::New),
            Command::Open => self.leave_for(Next::Open),
            Command::OpenDemo => self.leave_for(Next::Demo),
            Command::Quit => self.leave_for(Next::Quit),
            Command::Save => self.save_then(None),
            Command::SaveAs => self.ask_path(Purpose::SaveAs(None)),
            Command::Export => self.ask_path(Purpose::Export),
            Command::SavePicture => self.ask_path(Purpose::Picture),
            Command::Undo => self.travel("Undid", "Nothing to undo", |document| document.undo()),
            Command::Redo => self.travel("Redid", "Nothing to redo", |document| document.redo()),
            Command::Copy => self.copy(),
            Command::Cut => {
                self.copy();
                self.delete_shapes();
            }
            Command::Paste(text) => self.paste(&text),
            Command::Duplicate if !shapes.is_empty() => {
                self.add_and_select(&Edit::DuplicateShapes(shapes, Vec2::new(cell, cell)))
            }
            Command::Flip(flip) if !shapes.is_empty() => _ = self.apply(&Edit::FlipShapes(shapes, flip)),
            Command::Nudge(x, y, far) if !shapes.is_empty() => {
                self.apply(&Edit::MoveShapes(
                    shapes,
                    Vec2::new(x.into(), y.into()) * if far { cell } else { 1.0 },
                ));
            }
            Command::Duplicate | Command::Flip(_) | Command::Nudge(..) => {}
            Command::Delete => self.delete(),
            Command::SelectAll if self.mode == Mode::Edit => {
                self.select_last(self.document.level().shapes.len())
            }
            Command::SelectAll => {
                self.selection.edges = self.analysis.shown().survey().edges.keys().copied().collect()
            }
            Command::Cancel if self.panels.is_menu_open || self.ctx.memory(egui::Memory::any_popup_open) => {}
            Command::Cancel if matches!(self.tool, Tool::Marker(_)) => {
                self.perform(Command::Tool(Tool::Select))
            }
            Command::Cancel => {
                if !self.cancel_tool() && !std::mem::take(&mut self.panels.show_keys) {
                    (self.selection.shapes, self.selection.edges, self.selection.marker, self.question) =
                        Default::default();
                }
            }
            Command::Confirm => {
                self.with_tools(|view, out, toolbox| tools::finish_outline(view, out, toolbox))
            }
            Command::Tool(tool) => {
                self.cancel_tool();
                self.tool = tool;
            }
            Command::Kind(kind) => {
                self.kind = kind;
                // With a drawing tool, the shape that was just drawn is selected, and the kind is for the next.
                if self.tool == Tool::Select {
                    let others = self.view().selected_shapes().filter(|shape| shape.kind != kind);
                    self.apply(&Edit::SetShapes(
                        others.map(|shape| Shape { kind, ..shape.clone() }).collect(),
                    ));
                }
            }
            Command::SwitchMode => {
                self.set_mode(if self.mode == Mode::Play { Mode::Edit } else { Mode::Play })
            }
            Command::DropAtCursor => {
                if let Some(cursor) = self.cursor {
                    self.set_mode(Mode::Play);
                    self.play.trial = None;
                    self.play.drop_at(Body::new(cursor));
                }
            }
            Command::Record if self.play.trial.is_some() => {
                self.say("End the playtest with G to record", Ink::Text)
            }
            Command::Record => self.play.set_recording(!self.play.recording),
            Command::Hug => self.play.set_hug(!self.play.hug, self.analysis.shown()),
            Command::Pause => self.play.paused = !self.play.paused,
            Command::Step => {
                self.play.paused = true;
                self.tick();
            }
            Command::Slow => {
                self.play.speed = if self.play.speed <= 0.125 { 1.0 } else { self.play.speed.min(2.0) / 2.0 }
            }
            Command::Fast => {
                self.play.speed =
                    if (1.0..16.0).contains(&self.play.speed) { self.play.speed * 4.0 } else { 1.0 }
            }
            Command::Playtest if self.play.trial.is_some() => self.play.trial = None,
            Command::Playtest => {
                self.set_mode(Mode::Play);
                self.start_playtest();
                self.tab = Tab::Playtest;
            }
            Command::Respawn if self.play.trial.is_some() => self.start_playtest(),
            Command::Respawn => self.play.respawn_at_start(self.analysis.shown()),
            Command::NextProfile => {
                self.choose_profile((self.analysis.shown().profile + 1) % self.analysis.shown().surveys.len())
            }
            Command::ToggleEdges => {
                let enabled = self.view().selected_edges().all(|edge| !edge.enabled);
                let edges =
                    self.view().selected_edges().map(|edge| Recording { enabled, ..edge.clone() }).collect();
                self.apply(&Edit::SetEdges(if enabled { "Enable" } else { "Disable" }, edges));
            }
            Command::Bake => self.baker.start(self.analysis.shown(), true),
            Command::Repair => self.repair(|_| true),
            Command::Fit => self.camera.show(self.document.level().bounds()),
            Command::ZoomIn => self.camera.zoom_by(1.25, None),
            Command::ZoomOut => self.camera.zoom_by(0.8, None),
            Command::ActualSize => self.camera.zoom_by(1.0 / self.camera.zoom, None),
            Command::Follow => self.settings.follow = !self.settings.follow,
            Command::Grid => self.settings.show_grid = !self.settings.show_grid,
            Command::JumpReach => self.settings.show_jump_reach = !self.settings.show_jump_reach,
            Command::Keys => self.panels.show_keys = !self.panels.show_keys,
        }
    }

    fn travel(
        &mut self,
        verb: &str,
        otherwise: &str,
        go: impl FnOnce(&mut crate::document::Document) -> Option<String>,
    ) {
        self.cancel_tool();
        let message = go(&mut self.document).map_or(otherwise.into(), |name| format!("{verb}: {name}"));
        self.catch_up();
        self.say(message, Ink::Text);
    }

    pub fn repair(&mut self, chosen: impl Fn(EdgeId) -> bool) {
        self.finish();
        let surveys = &self.analysis.shown().surveys;
        let broken =
            surveys.iter().flat_map(|survey| survey.broken()).filter(|(edge, _)| chosen(edge.id)).count();
        let (mut mended, mut moves) = (Vec::new(), Vec::new());
        for survey in surveys {
            for edge in repair_all(survey, &chosen) {
                let change = change_of_platform(survey.terrain(), &survey.edges[&edge.id].0, &edge);
                moves.extend(change.map(|change| (edge.id, change)));
                mended.push(edge);
            }
        }
        let count = mended.len();
        self.apply(&Edit::RepairEdges(mended));
        match (count, broken - count) {
            (0, 0) => self.say("No edge is broken", Ink::Text),
            (_, 0) => self.say(format!("Repaired {}", counted(count, "edge")), Ink::Good),
            (0, left) => self.say(
                format!("Nothing mends {}: no move joins those nodes now", counted(left, "edge")),
                Ink::Warning,
            ),
            (_, left) => self.say(
                format!("Repaired {}; nothing mends the other {left}", counted(count, "edge")),
                Ink::Warning,
            ),
        }
        let what = match &moves[..] {
            [] => return,
            [(id, change)] => format!("Edge {id} {change}"),
            _ => {
                format!("{} edges moved to another platform or with their own, and are selected", moves.len())
            }
        };
        self.selection.edges = moves
            .iter()
            .map(|(id, _)| *id)
            .filter(|id| self.analysis.shown().survey().edges.contains_key(id))
            .collect();
        self.say(format!("{what}. Undo takes that back."), Ink::Warning);
    }

    fn delete(&mut self) {
        if self.with_tools(tools::delete) {
            return;
        }
        if !self.selection.shapes.is_empty() {
            self.delete_shapes();
        } else if !self.selection.edges.is_empty() {
            let edit = Edit::DeleteEdges(self.selection.edges.clone());
            self.say(format!("Deleted {}", counted(self.selection.edges.len(), "edge")), Ink::Text);
            self.apply(&edit);
        }
    }

    fn delete_shapes(&mut self) {
        self.cancel_tool();
        let doomed = std::mem::take(&mut self.selection.shapes);
        self.apply(&Edit::DeleteShapes(doomed));
    }

    fn copy(&mut self) {
        if !self.selection.shapes.is_empty() {
            self.clipboard = write_shapes(self.view().selected_shapes(), "");
            self.ctx.copy_text(self.clipboard.clone());
        }
    }

    /// Shapes land centred on the cursor, or on the view, moved by whole cells if the grid snaps.
    fn paste(&mut self, text: &str) {
        let shapes = match read_shapes(if text.is_empty() { &self.clipboard } else { text }) {
            Ok(shapes) if !shapes.is_empty() => shapes,
            _ => return self.say("The clipboard holds no shapes", Ink::Warning),
        };
        let centre = shapes.iter().fold(Bounds::EMPTY, |all, shape| all.union(shape.bounds())).centre();
        let step = if self.settings.snap_to_grid { self.settings.cell() } else { 1.0 };
        let by =
            (self.cursor.unwrap_or(self.camera.view().centre()) - centre).map(|v| (v / step).round() * step);
        self.add_and_select(&Edit::AddShapes(
            shapes.iter().map(|shape| shape.reshaped(shape.geometry.mapped(|p| p + by))).collect(),
        ));
        self.tool = Tool::Select;
    }

    pub fn add_and_select(&mut self, edit: &Edit) {
        let first = self.document.level().shapes.len();
        if self.apply(edit) {
            self.select_last(self.document.level().shapes.len() - first);
            self.selection.edges.clear();
        }
    }
}
