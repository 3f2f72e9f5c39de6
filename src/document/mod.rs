//! An open level with its edges: edits, their history, and the files behind them.

mod atomic;
mod brush;
mod edit;
mod exporting;
mod history;
mod identity;
mod importing;
mod recovery;
mod store;

#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

pub(crate) use crate::import::resolve;
pub(crate) use atomic::{Batch, write_atomically};
pub(crate) use edit::{Edit, Flip};
pub(crate) use exporting::{export, stale_part};
pub(crate) use importing::Link;
pub(crate) use recovery::{Autosave, Rescue};
pub(crate) use store::{Stamp, choose_profile, load_profile, relative_to, stamp};

use crate::formats::{Error, Level, Recordings};
use crate::sim::{Shape, ShapeId};
use history::History;
use store::Store;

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

/// "1 edge", "2 edges".
pub(crate) fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

#[derive(Debug)]
pub(crate) struct Document {
    content: Content,
    history: History,
    /// As last read or written; for a document with no files, as it began.
    saved: Content,
    store: Option<Store>,
    /// The highest ever given, which undo does not take back.
    last_shape: ShapeId,
}

impl Document {
    /// A document that has no files yet.
    pub fn new(mut content: Content) -> Self {
        let mut last_shape = content.level.shapes.iter().map(|shape| shape.id).max().unwrap_or_default();
        content.number_shapes(&mut last_shape);
        Self { saved: content.clone(), content, history: History::default(), store: None, last_shape }
    }

    pub fn open(path: &Path) -> Result<Self, Error> {
        let (store, content) = Store::load(path)?;
        Ok(Self { store: Some(store), ..Self::new(content) })
    }

    /// A new level that is to be saved at `path`. Edges that are already there for it are kept.
    pub fn unsaved_at(path: &Path, content: Content) -> Result<Self, Error> {
        let mut store = Store::new(path);
        let recordings = store.load_recordings()?.into();
        Ok(Self { store: Some(store), ..Self::new(Content { recordings, ..content }) })
    }

    pub fn content(&self) -> &Content {
        &self.content
    }

    pub fn level(&self) -> &Level {
        &self.content.level
    }

    pub fn recordings(&self) -> &Recordings {
        &self.content.recordings
    }

    pub fn path(&self) -> Option<&Path> {
        self.store.as_ref().map(Store::path)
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

    /// Writes the files whose content has changed, so that a level written by hand keeps its
    /// comments while only its edges change. If this fails, every file is as it was.
    pub fn save(&mut self) -> Result<(), Error> {
        self.end_gesture();
        let store = self.store.as_mut().ok_or_else(|| Error::new("the level has no file yet"))?;
        store.save(&self.content, Some(&self.saved))?;
        self.saved = self.content.clone();
        Ok(())
    }

    pub fn save_as(&mut self, path: &Path) -> Result<(), Error> {
        self.end_gesture();
        let mut store = Store::new(path);
        let (from, to) = (self.folder().to_owned(), store::folder_of(path));
        let content = store::rebased(&self.content, &from, to);
        store.save(&content, None)?;
        self.history.map(|old| store::rebased(old, &from, to));
        (self.saved, self.content, self.store) = (content.clone(), content, Some(store));
        Ok(())
    }

    /// What the level's relative paths start from.
    pub fn folder(&self) -> &Path {
        store::folder_of(self.path().unwrap_or(Path::new("")))
    }

    /// Whether something else has written to the files since they were last read, written or asked about.
    pub fn changed_on_disk(&mut self) -> bool {
        self.store.as_mut().is_some_and(Store::poll)
    }

    /// Reads the files again, as an edit that can be undone.
    pub fn reload(&mut self) -> Result<(), Error> {
        let (store, content) = Store::load(self.path().ok_or_else(|| Error::new("the level has no file"))?)?;
        self.apply(&Edit::Replace("Reload", content)).map_err(Error::new)?;
        (self.saved, self.store) = (self.content.clone(), Some(store));
        Ok(())
    }
}
