//! What is selected.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::analysis::Findings;
use crate::author::{Judged, verify};
use crate::behaviour::Slot;
use crate::document::{Content, Document};
use crate::formats::Level;
use crate::nav::EdgeId;
use crate::sim::ShapeId;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    pub shapes: BTreeSet<ShapeId>,
    pub edges: BTreeSet<EdgeId>,
    pub marker: Option<Slot>,
}

impl Selection {
    pub fn of_edges(edges: impl IntoIterator<Item = EdgeId>) -> Self {
        Self { edges: edges.into_iter().collect(), ..Self::default() }
    }

    /// The last `count` shapes of `level`, which is where new ones go.
    pub fn of_last_shapes(level: &Level, count: usize) -> Self {
        Self {
            shapes: level.shapes.iter().rev().take(count).map(|shape| shape.id).collect(),
            ..Self::default()
        }
    }

    /// The selected edge as the document has it now, if there is exactly one.
    pub fn edge(&self, document: &Document, shown: &Findings) -> Option<Judged> {
        let recording = document.recordings().get(*self.edges.first().filter(|_| self.edges.len() == 1)?)?;
        match shown.survey().edges.get(&recording.id) {
            Some(judged) if Arc::ptr_eq(&judged.0, recording) => Some(judged.clone()),
            _ => Some((recording.clone(), Arc::new(verify(shown.terrain(), recording)))),
        }
    }

    /// Lets go of what `content` no longer has, and of the edges of any profile but `profile`.
    pub fn prune(&mut self, Content { level, recordings }: &Content, profile: &str) {
        self.shapes = level.shapes_among(&self.shapes).map(|shape| shape.id).collect();
        self.marker.take_if(|marker| level.playtest.slots().all(|slot| slot != *marker));
        self.edges.retain(|&id| recordings.get(id).is_some_and(|edge| edge.profile == profile));
    }
}

/// A click's effect on a selection: with Shift it adds or takes away, and otherwise it replaces.
pub fn click_select<T: Ord>(selection: &mut BTreeSet<T>, hit: Option<T>, shift: bool) {
    if !shift {
        selection.clear();
    }
    if let Some(hit) = hit.filter(|hit| !selection.remove(hit)) {
        selection.insert(hit);
    }
}
