//! Levels that grow the way real ones do, for measuring how the bake grows with them.

use crate::author::bake_all;
use crate::formats::Level;
use crate::sim::scenery::{cave, ladder, tower};

/// A level that can be baked again and again.
pub struct Sample(Level);

impl Sample {
    /// A cave, a tower and a ladder, each `scale` times its smallest size: 200 by 50 tiles, and 40 floors.
    pub fn all(scale: usize) -> [(&'static str, Self); 3] {
        [("cave", cave(200, 50 * scale, 1)), ("tower", tower(40 * scale)), ("ladder", ladder(40 * scale))]
            .map(|(name, shapes)| (name, Self(Level { shapes, ..Level::default() })))
    }

    /// Returns the number of edges.
    pub fn bake(&self) -> usize {
        bake_all(&self.0).edges.len()
    }
}
