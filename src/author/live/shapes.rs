//! A level's shapes as a game changes them. A shape keeps its index, since the level's state and the game go by that.

use std::sync::Arc;

use crate::sim::{Bounds, Kind, Properties, Shape};

/// The name of the area that stands in for a shape which is gone. A part keeps its rhythm, and so later ones their numbers.
const GONE: &str = "(gone)";

pub(super) struct Shapes(Vec<Shape>);

impl Shapes {
    pub fn new(shapes: &[Shape]) -> Self {
        Self(shapes.to_vec())
    }

    /// Returns the index. Parts are numbered in the order of their shapes, so one that changes goes last.
    pub fn add(&mut self, shape: Shape) -> usize {
        let is_free = |other: &Shape| is_gone(other) && !other.properties.is_dynamic();
        let free = self.0.iter().position(is_free).filter(|_| !shape.properties.is_dynamic());
        match free {
            Some(index) => self.0[index] = shape,
            None => self.0.push(shape),
        }
        free.unwrap_or(self.0.len() - 1)
    }

    /// Returns where the shape had a say; none if there is no such shape.
    pub fn remove(&mut self, index: usize) -> Option<Bounds> {
        let shape = self.0.get_mut(index).filter(|shape| !is_gone(shape))?;
        let Properties { motion, cycle, .. } = std::mem::take(&mut shape.properties);
        (shape.kind, shape.properties) =
            (Kind::Area, Properties { name: GONE.into(), motion, cycle, ..Properties::default() });
        Some(shape.swept().union(shape.bounds()))
    }

    /// Returns the bounds of what it has cut; none if that is nothing.
    pub fn erase(&mut self, hole: Bounds) -> Option<Bounds> {
        let (mut cut, mut pieces) = (Bounds::EMPTY, Vec::new());
        for index in 0..self.0.len() {
            let shape = &mut self.0[index];
            let is_still = shape.kind != Kind::Area && !shape.properties.is_dynamic();
            let Some(rest) = is_still.then(|| shape.geometry.without(hole)).flatten() else { continue };
            cut = cut.union(shape.bounds().overlap(hole));
            let mut rest =
                Vec::from_iter(rest.into_iter().map(|geometry| Shape { geometry, ..shape.clone() }));
            match rest.pop() {
                Some(piece) => *shape = piece,
                None => drop(self.remove(index)),
            }
            pieces.append(&mut rest);
        }
        for piece in pieces {
            self.add(piece);
        }
        (!cut.is_empty()).then_some(cut)
    }
}

impl From<Shapes> for Arc<[Shape]> {
    fn from(shapes: Shapes) -> Self {
        shapes.0.into()
    }
}

fn is_gone(shape: &Shape) -> bool {
    shape.kind == Kind::Area && shape.properties.name == GONE
}
