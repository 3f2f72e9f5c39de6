//! The changes that one kind's graph is given in play.

use std::collections::{BTreeMap, BTreeSet};

use godot::prelude::*;
use hopgraph::{EdgeId, Error, Shape, Vec2};

use super::Level;
use crate::scenery::Corners;

/// The shapes that groups are to get. Each change of a graph takes time for the whole level, so a tick's are made together.
#[derive(Default)]
pub struct Staged {
    whole: BTreeMap<u32, Vec<Shape>>,
    /// These differ from what the graph has only within the boxes.
    patched: BTreeMap<u32, Vec<Shape>>,
    boxes: Vec<Corners>,
    /// The groups whose last change was refused, so that no boxes cover all that differs.
    refused: BTreeSet<u32>,
}

/// The region's readings of its tile layers. An agent asks for one before it gives up.
#[derive(Default)]
pub struct Looks {
    pub count: u64,
    pub is_wanted: bool,
}

impl Looks {
    pub fn note_one(&mut self) {
        *self = Self { count: self.count + 1, is_wanted: false };
    }
}

impl Level {
    /// Has the next [`Self::commit`] give a group these shapes. With boxes, they differ from its own only `within` those.
    pub fn stage(&mut self, group: u32, shapes: Vec<Shape>, within: Option<Vec<Corners>>) {
        let staged = &mut self.staged;
        match within.filter(|_| !staged.refused.contains(&group)) {
            Some(boxes) => {
                staged.boxes.extend(boxes);
                staged.patched.insert(group, shapes);
            }
            None => _ = staged.whole.insert(group, shapes),
        }
    }

    pub fn commit(&mut self) {
        let Staged { whole, patched, boxes, mut refused } = std::mem::take(&mut self.staged);
        for (groups, within) in [(patched, Some(&boxes[..])), (whole, None)] {
            let numbers = Vec::from_iter(groups.keys().copied());
            if !numbers.is_empty() {
                let result = self.graph.replace_groups(groups, within);
                refused.retain(|group| !numbers.contains(group));
                refused.extend(numbers.into_iter().filter(|_| result.is_err()));
                self.note_change(result);
            }
        }
        self.staged.refused = refused;
    }

    /// Cuts a box out of all but the `spared` groups.
    pub fn erase(&mut self, corner: Vec2, size: Vec2, spared: &BTreeSet<u32>) {
        self.commit();
        let result =
            self.graph.erase_sparing([corner.x, corner.y, size.x, size.y], |group| spared.contains(&group));
        self.note_change(result);
    }

    pub fn set_area_cost(&mut self, name: &str, cost: f64) {
        let result = self.graph.set_area_cost(name, cost);
        self.note_change(result);
    }

    pub fn add_link(
        &mut self,
        name: &str,
        ends: [Vec2; 2],
        ticks: u32,
        gate: Option<&str>,
    ) -> Result<EdgeId, String> {
        self.graph.add_named_link(name, ends, ticks, gate).map_err(|cause| cause.to_string())
    }

    pub fn remove_link(&mut self, id: EdgeId) {
        self.closed.retain(|&(closed, _)| closed != id);
        if let Err(cause) = self.graph.remove_link(id) {
            godot_error!("hopgraph: a link cannot be taken out of the graph of {}: {cause}.", self.kind.name);
        }
    }

    /// Does about as much work as `ticks` ticks of hopgraph's physics, if there is any to do.
    pub fn rebake(&mut self, ticks: usize) {
        if self.is_behind {
            // New edges may lead onto a mover that is out of use.
            (self.is_behind, self.is_closing_stale) = (!self.graph.rebake(ticks), true);
        }
    }

    fn note_change(&mut self, result: Result<(), Error>) {
        match result {
            Ok(()) => (self.changes, self.is_behind) = (self.changes + 1, true),
            Err(cause) => {
                godot_error!("hopgraph: the graph of {} cannot follow a change: {cause}.", self.kind.name)
            }
        }
    }
}
