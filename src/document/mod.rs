//! An open level with its edges: edits, their history, and the files behind them.

mod atomic;
mod brush;
mod copies;
mod edit;
mod exporting;
mod gates;
mod history;
mod identity;
mod importing;
mod inputs;
mod layout;
mod listing;
mod lock;
mod merge;
mod notices;
mod orphans;
mod paths;
mod profiles;
mod reconcile;
mod recovery;
mod renaming;
mod retyped;
mod saving;
mod sharing;
pub(crate) mod sign_off;
mod stale_bake;
mod store;
mod syncing;
mod tags;
mod transform;
mod wording;

#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

pub(crate) use crate::import::resolve;
pub use atomic::write_atomically;
pub(crate) use edit::Edit;
pub(crate) use edit::Flip;
pub(crate) use exporting::{export, export_of, export_text, profiles_lost, stale_part};
pub(crate) use gates::unused_gate_name;
pub(crate) use importing::{Link, LostRules, Remarks, Request, RuleNews};
pub(crate) use inputs::{check_replaceable, not_overwritten};
pub(crate) use listing::{level_of_former_name, levels_and_maps_in, levels_in, levels_made_from};
pub(crate) use merge::Keep;
pub(crate) use notices::Notice;
pub(crate) use paths::{is_same_file, real, relative_to};
pub(crate) use profiles::ChosenProfile;
pub(crate) use recovery::{Autosave, Rescue};
pub(crate) use retyped::Retyped;
pub(crate) use saving::{NotSaved, Replaced, Scope};
pub(crate) use sharing::SharedProfiles;
pub(crate) use stale_bake::{StaleBake, Staleness};
pub(crate) use store::{FileVersion, file_version};
pub(crate) use syncing::Joined;
pub(crate) use tags::{NODE_COLOURS, Tags, on_same_ground};
pub(crate) use wording::sentence;
pub(crate) use wording::{counted, listed, reach_changes};

use crate::formats::{Error, Level, Recordings};
use crate::sim::{Shape, ShapeId};
use history::History;
use layout::Layout;
use store::{KnownProfiles, Store};

/// All that is saved. Cloning is cheap, and parts that an edit leaves alone stay shared.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Content {
    pub level: Arc<Level>,
    pub recordings: Arc<Recordings>,
}

impl Content {
    /// Whether `other` is a clone of this, which is quicker to tell than equality.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.level, &other.level) && Arc::ptr_eq(&self.recordings, &other.recordings)
    }

    /// Gives each shape that has no id the next after `last`.
    fn number_shapes(&mut self, last: &mut ShapeId) {
        let is_new = |shape: &Shape| shape.id == ShapeId::NONE;
        if self.level.shapes.iter().any(is_new) {
            for shape in Arc::make_mut(&mut self.level).shapes.iter_mut().filter(|shape| is_new(shape)) {
                last.0 += 1;
                shape.id = *last;
            }
        }
    }
}

/// Cloning is cheap, so slow work can be done on a copy.
#[derive(Clone, Debug)]
pub(crate) struct Document {
    content: Content,
    history: History,
    /// As last read or written; for a document with no files, as it began.
    saved: Content,
    store: Option<Store>,
    profiles: KnownProfiles,
    /// The highest ever given, which undo does not take back.
    last_shape: ShapeId,
}

impl Document {
    /// A document that has no files yet.
    pub fn new(mut content: Content) -> Self {
        let mut last_shape = content.level.shapes.iter().map(|shape| shape.id).max().unwrap_or_default();
        content.number_shapes(&mut last_shape);
        Self {
            saved: content.clone(),
            content,
            history: History::default(),
            store: None,
            profiles: KnownProfiles::new(),
            last_shape,
        }
    }

    pub fn open(path: &Path) -> Result<Self, Error> {
        let store = Store::read(Layout::find(path), &KnownProfiles::new(), None);
        let mut document =
            Self::new(Content { level: store.level.required()?.clone(), recordings: store.edges()? });
        document.remember(store);
        Ok(document)
    }

    /// A new level that is to be saved at `path`. Edges that are already there for it are kept.
    pub fn unsaved_at(path: &Path, content: Content) -> Result<Self, Error> {
        let store = Store::read(Layout::for_new(path)?, &KnownProfiles::new(), None);
        let mut document = Self::new(Content { recordings: store.edges()?, ..content });
        document.remember(store);
        Ok(document)
    }

    pub fn content(&self) -> &Content {
        &self.content
    }

    /// As last read or written.
    pub fn saved(&self) -> &Content {
        &self.saved
    }

    pub fn level(&self) -> &Level {
        &self.content.level
    }

    pub fn recordings(&self) -> &Recordings {
        &self.content.recordings
    }

    pub fn path(&self) -> Option<&Path> {
        self.store.as_ref().map(|store| &*store.layout.level)
    }

    pub fn file_name(&self) -> String {
        self.path()
            .and_then(Path::file_name)
            .map_or("untitled".into(), |name| name.to_string_lossy().into_owned())
    }

    pub fn is_modified(&self) -> bool {
        !self.content.is(&self.saved)
    }

    /// Makes `edit` one entry in the history. If it is refused, nothing changes.
    pub fn apply(&mut self, edit: &Edit) -> Result<(), String> {
        self.end_gesture();
        let before = self.content.level.clone();
        let result = self.preview(edit).and_then(|()| {
            if Arc::ptr_eq(&before, &self.content.level) { Ok(()) } else { self.level().check_size() }
        });
        if result.is_ok() {
            self.end_gesture()
        } else {
            self.cancel_gesture()
        }
        result
    }

    /// Makes `edit` the whole of the gesture under way, in place of whatever that was so far.
    pub fn preview(&mut self, edit: &Edit) -> Result<(), String> {
        let before = self.history.gesture_start().unwrap_or(&self.content).clone();
        let after = edit.applied_to(&before)?;
        // A pointer that rests, or stays on one line of the grid, gives nothing new to work out.
        if after.is(&before) || after != self.content {
            self.content = after;
            self.content.number_shapes(&mut self.last_shape);
        }
        self.history.set_gesture(edit.name(), before);
        Ok(())
    }

    /// Makes `edit` part of the last entry, so that one undo takes both back.
    pub fn amend(&mut self, edit: &Edit) -> Result<(), String> {
        self.content = edit.applied_to(&self.content)?;
        self.content.number_shapes(&mut self.last_shape);
        Ok(())
    }

    pub fn end_gesture(&mut self) {
        self.history.end_gesture(&self.content);
    }

    pub fn cancel_gesture(&mut self) {
        self.history.cancel_gesture(&mut self.content);
    }

    pub fn in_gesture(&self) -> bool {
        self.history.gesture_start().is_some()
    }

    /// Returns the name of what was undone.
    pub fn undo(&mut self) -> Option<String> {
        self.history.undo(&mut self.content)
    }

    pub fn redo(&mut self) -> Option<String> {
        self.history.redo(&mut self.content)
    }

    /// The names of what can be undone, oldest first, and of what can be redone, next first.
    pub fn history(&self) -> (Vec<&str>, Vec<&str>) {
        self.history.names()
    }

    /// What the level's relative paths start from.
    pub fn folder(&self) -> &Path {
        self.store.as_ref().map_or(Path::new("."), |store| &store.layout.folder)
    }
}
