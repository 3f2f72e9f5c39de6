//! The level's shapes by where they are. Unlike the analysis, this is never behind the document.

use std::sync::Arc;

use crate::formats::Level;
use crate::sim::{Bounds, Index, Shape};

pub struct ShapeIndex {
    /// Of all the shapes.
    pub bounds: Bounds,
    level: Arc<Level>,
    index: Index<usize>,
}

impl ShapeIndex {
    pub fn new(level: &Arc<Level>) -> Self {
        let index = Index::new(level.shapes.iter().map(Shape::bounds).zip(0..).collect());
        Self { bounds: level.bounds(), level: level.clone(), index }
    }

    pub fn refresh(&mut self, level: &Arc<Level>) {
        if !Arc::ptr_eq(&self.level, level) {
            *self = Self::new(level);
        }
    }

    /// The shapes whose boxes overlap `region`, in order.
    pub fn within(&self, region: Bounds) -> impl Iterator<Item = &Shape> {
        self.index.within(region, usize::MAX).into_iter().flatten().map(|&index| &self.level.shapes[index])
    }
}
