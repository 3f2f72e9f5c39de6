//! Undo and redo, which are the same swap of one whole content for another.

use super::Content;

/// How many entries are kept, unless they could take more than `MEMORY` bytes.
const DEPTH: usize = 1000;
const MEMORY: usize = 256 << 20;

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    undo: Vec<Entry>,
    redo: Vec<Entry>,
    /// A drag or the like that is not over, and so is no entry yet.
    gesture: Option<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    name: String,
    /// What to swap in.
    content: Content,
}

impl History {
    pub fn gesture_start(&self) -> Option<&Content> {
        self.gesture.as_ref().map(|entry| &entry.content)
    }

    pub fn set_gesture(&mut self, name: String, start: Content) {
        self.gesture = Some(Entry { name, content: start });
    }

    /// A gesture that changed nothing leaves no entry.
    pub fn end_gesture(&mut self, now: &Content) {
        if let Some(entry) = self.gesture.take().filter(|entry| !entry.content.is(now)) {
            let size = size_of_val(&now.level.shapes[..]) + size_of_val(&now.recordings.edges[..]);
            self.undo.drain(..self.undo.len().saturating_sub((MEMORY / size.max(1)).clamp(20, DEPTH) - 1));
            self.undo.push(entry);
            self.redo.clear();
        }
    }

    pub fn cancel_gesture(&mut self, now: &mut Content) {
        if let Some(entry) = self.gesture.take() {
            *now = entry.content;
        }
    }

    pub fn undo(&mut self, now: &mut Content) -> Option<String> {
        self.end_gesture(now);
        swap(&mut self.undo, &mut self.redo, now)
    }

    pub fn redo(&mut self, now: &mut Content) -> Option<String> {
        self.end_gesture(now);
        swap(&mut self.redo, &mut self.undo, now)
    }

    pub fn names(&self) -> (Vec<&str>, Vec<&str>) {
        (
            self.undo.iter().map(|entry| &*entry.name).collect(),
            self.redo.iter().rev().map(|entry| &*entry.name).collect(),
        )
    }

    pub fn map(&mut self, mut f: impl FnMut(&Content) -> Content) {
        for entry in self.undo.iter_mut().chain(&mut self.redo) {
            entry.content = f(&entry.content);
        }
    }
}

fn swap(from: &mut Vec<Entry>, to: &mut Vec<Entry>, now: &mut Content) -> Option<String> {
    let mut entry = from.pop()?;
    std::mem::swap(&mut entry.content, now);
    let name = entry.name.clone();
    to.push(entry);
    Some(name)
}
