//! A level's shapes as a game changes them. A shape keeps its index, since the level's state and the game go by that.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::sim::{Bounds, Kind, Properties, Shape};

/// The name of the area that stands in for a shape which is gone. A part keeps its rhythm, and so later ones their numbers.
const GONE: &str = "(gone)";

pub(super) const NO_GROUP: u32 = 0;

pub(super) struct Shapes {
    shapes: Vec<Shape>,
    /// The group of each shape.
    groups: Vec<u32>,
    /// The indices that a new shape may take.
    free: BTreeSet<usize>,
}

impl Shapes {
    pub fn new(shapes: &[Shape], groups: &[u32]) -> Self {
        let free = (0..shapes.len()).filter(|&index| is_free(&shapes[index])).collect();
        Self { shapes: shapes.to_vec(), groups: groups.to_vec(), free }
    }

    /// Returns the index. Parts are numbered in the order of their shapes, so one that changes goes last.
    pub fn add(&mut self, shape: Shape, group: u32) -> usize {
        let free = if shape.properties.is_dynamic() { None } else { self.free.pop_first() };
        match free {
            Some(index) => (self.shapes[index], self.groups[index]) = (shape, group),
            None => {
                self.shapes.push(shape);
                self.groups.push(group);
            }
        }
        free.unwrap_or(self.shapes.len() - 1)
    }

    /// Returns where the shape had a say; none if there is no such shape.
    pub fn remove(&mut self, index: usize) -> Option<Bounds> {
        let shape = self.shapes.get_mut(index).filter(|shape| !is_gone(shape))?;
        let Properties { motion, cycle, .. } = std::mem::take(&mut shape.properties);
        (shape.kind, shape.properties) =
            (Kind::Area, Properties { name: GONE.into(), motion, cycle, ..Properties::default() });
        self.groups[index] = NO_GROUP;
        self.free.extend(is_free(shape).then_some(index));
        Some(reach_of(shape))
    }

    /// Returns the bounds of what it has cut; none if that is nothing. The pieces of a shape stay in its group.
    pub fn erase(&mut self, hole: Bounds, is_spared: impl Fn(u32) -> bool) -> Option<Bounds> {
        let (mut cut, mut pieces) = (Bounds::EMPTY, Vec::new());
        for index in 0..self.shapes.len() {
            let (shape, group) = (&mut self.shapes[index], self.groups[index]);
            let may_cut = shape.kind != Kind::Area && !shape.properties.is_dynamic() && !is_spared(group);
            let Some(rest) = may_cut.then(|| shape.geometry.without(hole)).flatten() else { continue };
            cut = cut.union(shape.bounds().overlap(hole));
            let mut rest =
                Vec::from_iter(rest.into_iter().map(|geometry| Shape { geometry, ..shape.clone() }));
            match rest.pop() {
                Some(piece) => *shape = piece,
                None => drop(self.remove(index)),
            }
            pieces.extend(rest.into_iter().map(|piece| (piece, group)));
        }
        for (piece, group) in pieces {
            self.add(piece, group);
        }
        (!cut.is_empty()).then_some(cut)
    }

    /// The shapes, and the group of each.
    pub fn finish(self) -> (Arc<[Shape]>, Vec<u32>) {
        (self.shapes.into(), self.groups)
    }
}

/// The bounds of all the places in which a shape has a say.
pub(super) fn reach_of(shape: &Shape) -> Bounds {
    shape.swept().union(shape.bounds())
}

fn is_gone(shape: &Shape) -> bool {
    shape.kind == Kind::Area && shape.properties.name == GONE
}

fn is_free(shape: &Shape) -> bool {
    is_gone(shape) && !shape.properties.is_dynamic()
}
