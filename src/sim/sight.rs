//! Lines of sight.

use super::space::{Arrangement, Space};
use super::{Block, BlockKind, Bounds, LevelState, SKIN, Vec2, World};

/// A long line is looked along in pieces of this many times the body's size, and in no more pieces than this.
const PIECE: f64 = 4.0;
const MOST_PIECES: f64 = 1024.0;

impl World {
    /// Whether no solid is between two points, as the level is now. One-way platforms, ladders and hazards hide nothing.
    pub fn is_in_sight(&self, from: impl Into<Vec2>, to: impl Into<Vec2>, state: &LevelState) -> bool {
        self.now(state).sees([from.into(), to.into()], |_| true)
    }

    /// Whether the centre of a body at `feet` sees the same height above `other`. What moves or blinks hides nothing,
    /// since it will not be there for long.
    pub(crate) fn has_line_of_fire(&self, feet: Vec2, other: Vec2, state: &LevelState) -> bool {
        let rise = Vec2::new(0.0, self.profile.height / 2.0 * self.down);
        self.now(state).sees([feet - rise, other - rise], |block| !self.parts[block.rules].layer.is_timed())
    }
}

impl<A: Arrangement> Space<'_, A> {
    fn sees(self, ends: [Vec2; 2], hides: impl Fn(&Block) -> bool) -> bool {
        // Solids keep their skin, which seals the joints between them. So a line along a floor is lifted over that.
        let [from, to] = ends.map(|end| self.flip(end) - Vec2::new(0.0, 2.0 * SKIN));
        let (along, size) = (to - from, Vec2::new(self.profile.width, self.profile.height));
        let pieces = (along.length() / (PIECE * size.x.max(size.y))).ceil().clamp(1.0, MOST_PIECES);
        let is_clear = |piece: usize| {
            let [start, end] = [piece, piece + 1].map(|count| from + along * (count as f64 / pieces));
            let mut is_clear = true;
            self.visit(Bounds::between(start, end), |_, block| {
                is_clear &= block.kind != BlockKind::Solid
                    || !hides(block)
                    || block.without_body(size).passage(from, along, 1.0).is_none();
            });
            is_clear
        };
        along.is_finite() && (0..pieces as usize).all(is_clear)
    }
}
