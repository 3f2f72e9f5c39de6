//! Editing the markers of a playtest.

use crate::behaviour::setup::{MarkerId, MarkerKind, PlaytestSetup, with_list};

impl MarkerKind {
    /// The key of its list in files.
    pub fn key(self) -> String {
        self.label().replace(' ', "_") + "s"
    }
}

impl PlaytestSetup {
    /// Whether anything is placed that brings agents.
    pub fn has_agents(&self) -> bool {
        !(self.spawners.is_empty() && self.crowds.is_empty() && self.teams.is_empty())
    }

    pub fn remove(&mut self, (marker_kind, index): MarkerId) {
        with_list!(self, marker_kind, list => _ = list.remove(index));
    }

    /// Calls `rename` on the name of each marker's profile.
    pub fn rename_profiles(&mut self, rename: impl Fn(&mut String)) {
        for marker_id in self.marker_ids() {
            if let Some(name) = self.marker(marker_id).and_then(|marker| marker.profile) {
                rename(name);
            }
        }
    }
}
