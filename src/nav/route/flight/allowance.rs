//! How much a flyer may work out in one tick.

/// The steps that a flyer has left in this tick. A step is about as much work as one of a planner's budget.
///
/// What a piece of work counts for depends on the level and the flyer alone, and never on what is remembered. So a saved
/// flyer finishes a search on the same tick as the original.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Allowance {
    limit: usize,
    taken: usize,
}

impl Allowance {
    /// The steps of one tick.
    pub const STEPS: usize = 1000;
    /// A search gets this many even if others have had the rest, so that none is starved.
    const LEAST_TURN: usize = Self::STEPS / 8;

    pub const FULL: Self = Self { limit: Self::STEPS, taken: 0 };
    pub const NONE: Self = Self { limit: 0, taken: 0 };
    pub const ENDLESS: Self = Self { limit: usize::MAX, taken: 0 };

    /// Begins the turn of another kind of search.
    pub fn next_turn(&mut self) {
        if self.limit > 0 {
            self.limit = self.limit.max(self.taken + Self::LEAST_TURN);
        }
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.taken >= self.limit
    }

    /// Work is counted once it is done, so the last piece may go over.
    #[inline]
    pub fn take(&mut self, steps: usize) {
        self.taken += steps;
    }

    pub fn taken(&self) -> usize {
        self.taken
    }
}
