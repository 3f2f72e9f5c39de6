//! Which panels are open.

use serde::{Deserialize, Serialize};

use super::mode::Mode;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Panel {
    Edges,
    Shapes,
    Problems,
    Solve,
    Map,
    History,
    Inspector,
    Profile,
    Trace,
    Followers,
    Playtest,
    Level,
}

/// The open ones, the latest last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layout(Vec<Panel>);

impl Default for Layout {
    fn default() -> Self {
        Self(vec![Panel::Problems, Panel::Edges, Panel::Inspector, Panel::Profile])
    }
}

impl Layout {
    pub fn open(&mut self, panel: Panel) {
        self.0.retain(|&other| other != panel);
        self.0.push(panel);
    }

    pub fn is_open(&self, panel: Panel) -> bool {
        self.0.contains(&panel)
    }

    /// Gives `panel` all of its `side`.
    pub fn open_alone(&mut self, panel: Panel, side: &[Panel]) {
        self.0.retain(|other| !side.contains(other));
        self.open(panel);
    }

    /// Those of `side` that are open, as far as there is `room`. The inspector and the latest come first.
    pub fn shown(&self, side: &[Panel], room: usize) -> Vec<Panel> {
        let mut open = Vec::from_iter(self.0.iter().rev().copied().filter(|panel| side.contains(panel)));
        if room > 1 {
            open.sort_by_key(|&panel| panel != Panel::Inspector);
        }
        open.truncate(room.max(1));
        open
    }

    /// Opens or closes one of `side`. Those that there was no `room` for stay closed.
    pub fn toggle(&mut self, panel: Panel, side: &[Panel], room: usize) {
        let shown = self.shown(side, room);
        self.0.retain(|other| *other != panel && (shown.contains(other) || !side.contains(other)));
        if !shown.contains(&panel) {
            self.0.push(panel);
        }
    }

    /// The list that goes with the other mode gives way, unless both are open.
    pub fn follow_mode(&mut self, mode: Mode) {
        let (old, new) =
            if mode == Mode::Edit { (Panel::Edges, Panel::Shapes) } else { (Panel::Shapes, Panel::Edges) };
        if !self.0.contains(&new)
            && let Some(slot) = self.0.iter_mut().find(|panel| **panel == old)
        {
            *slot = new;
        }
    }
}
