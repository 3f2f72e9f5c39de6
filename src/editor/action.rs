//! What a panel, a tool or a task asks for. They change nothing themselves.

use std::collections::BTreeSet;

use super::command::Command;
use super::state::filter::Filter;
use super::state::ghost::Ghost;
use super::state::layout::Tab;
use super::state::mode::Mode;
use super::state::prompt::{Next, Purpose};
use super::state::selection::Selection;
use super::state::settings::Settings;
use crate::behaviour::AgentId;
use crate::document::Edit;
use crate::draw::Ink;
use crate::formats::Rule;
use crate::nav::{EdgeId, Place};
use crate::sim::{Bounds, Vec2};

pub enum Action {
    Command(Command),
    /// Makes the edit one step in the history and then, unless it is refused, goes on to the actions.
    Apply(Edit, Vec<Action>),
    /// Makes the edit all that the gesture on this widget has done so far.
    Preview(egui::Id, Edit),
    EndGesture,
    /// Gives up what a tool has half done.
    CancelTool,
    Say(String, Ink),
    SetCursor(egui::CursorIcon),

    Select(Selection),
    /// This many, which are the newest.
    SelectLastShapes(usize),
    /// Points at an edge, for this frame.
    Hover(EdgeId),
    LookAt(Vec2),
    Reveal(Bounds),
    Show(Tab),
    SetMode(Mode),
    ChooseProfile(usize),
    SetSettings(Settings),
    SetFilter(Filter),
    SetGhost(Ghost),
    /// Starts to pick the two nodes of "Why not?".
    AskWhyNot,
    PickForWhyNot(Place),

    /// Puts the body on the ground by this point.
    Respawn(Vec2),
    SendFollowers(Vec2),
    /// The index of a profile, and how many followers of it there are to be.
    SetFollowers(usize, usize),
    /// Plays the selected edge up to this tick, and hands over.
    TakeOver(usize),
    SetSeed(u64),
    StartPlaytest,
    /// Shows the mind of an agent of the playtest.
    Watch(Option<AgentId>),
    /// Gives the keys to an agent of the playtest, or takes them back.
    Control(Option<AgentId>),

    KeepBaked(bool),
    CancelBake,
    Repair(BTreeSet<EdgeId>),
    Import(Vec<Rule>),
    /// Leaves the document, asking first if work would be lost.
    Leave(Next),
    AskPath(Purpose),
}

/// In the order in which they are to be done.
#[derive(Default)]
pub struct Actions(pub Vec<Action>);

impl Actions {
    pub fn push(&mut self, action: Action) {
        self.0.push(action);
    }

    pub fn command(&mut self, command: Command) {
        self.push(Action::Command(command));
    }

    pub fn apply(&mut self, edit: Edit) {
        self.apply_then(edit, []);
    }

    pub fn apply_then(&mut self, edit: Edit, then: impl Into<Vec<Action>>) {
        self.push(Action::Apply(edit, then.into()));
    }

    pub fn preview(&mut self, widget: egui::Id, edit: Edit) {
        self.push(Action::Preview(widget, edit));
    }

    pub fn say(&mut self, text: impl Into<String>, ink: Ink) {
        self.push(Action::Say(text.into(), ink));
    }

    pub fn select(&mut self, selection: Selection) {
        self.push(Action::Select(selection));
    }
}
