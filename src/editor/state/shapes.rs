//! The level's shapes by where they are. Unlike the analysis, this is never behind the document.

use std::sync::Arc;

use super::clock;
use crate::formats::Level;
use crate::sim::{Bounds, Index, Shape};

pub struct ShapeIndex {
    /// The bounds of all the shapes.
    pub bounds: Bounds,
    /// Whether any of them moves, or comes and goes, or there are gates.
    pub changes: bool,
    /// The length of the clock's scrubber, in ticks.
    pub span: u64,
    /// How many of them follow a map.
    pub imported: usize,
    level: Arc<Level>,
    index: Index<usize>,
}

impl ShapeIndex {
    pub fn new(level: &Arc<Level>) -> Self {
        let index = Index::new(
            level.shapes.iter().map(|shape| shape.swept().union(shape.bounds())).zip(0..).collect(),
        );
        let changes =
            !level.gates.is_empty() || level.shapes.iter().any(|shape| shape.properties.is_dynamic());
        Self {
            bounds: level.extent(),
            changes,
            imported: level.imported_count(),
            span: clock::span(level),
            level: level.clone(),
            index,
        }
    }

    pub fn refresh(&mut self, level: &Arc<Level>) {
        if !Arc::ptr_eq(&self.level, level) {
            *self = Self::new(level);
        }
    }

    /// The shapes whose boxes may ever overlap `region`, in order.
    pub fn within(&self, region: Bounds) -> impl Iterator<Item = &Shape> {
        self.index.within(region, usize::MAX).into_iter().flatten().map(|&index| &self.level.shapes[index])
    }
}
