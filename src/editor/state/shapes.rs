//! The level's shapes by where they are. Unlike the analysis, this is never behind the document.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::clock;
use crate::formats::Level;
use crate::sim::{Bounds, Index, LevelState, Parts, Shape, ShapeId, Vec2};

pub struct ShapeIndex {
    /// The bounds of all the shapes.
    pub bounds: Bounds,
    /// Whether any of them moves, or comes and goes, or there are gates.
    pub changes: bool,
    /// The length of the clock's scrubber, in ticks.
    pub span: u64,
    /// How many of them follow a map.
    pub imported: usize,
    pub parts: Parts,
    /// The place in the level of each shape that moves.
    movers: BTreeMap<ShapeId, usize>,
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
        let movers = level.shapes.iter().zip(0..).filter(|(shape, _)| shape.properties.moving().is_some());
        Self {
            parts: level.parts(),
            movers: movers.map(|(shape, place)| (shape.id, place)).collect(),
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

    /// How far `shape` is from where it was drawn, by the clock of its own part.
    pub fn offset(&self, shape: &Shape, state: &LevelState) -> Vec2 {
        let shift = |&place: &usize| self.parts.shift(self.parts.of_shape(place), state.time());
        self.movers.get(&shape.id).map_or(Vec2::ZERO, shift)
    }

    /// The shapes whose boxes may ever overlap `region`, in order.
    pub fn within(&self, region: Bounds) -> impl Iterator<Item = &Shape> {
        self.index.within(region, usize::MAX).into_iter().flatten().map(|&index| &self.level.shapes[index])
    }
}
