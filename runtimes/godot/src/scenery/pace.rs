//! When to read the tile layers again.
//!
//! Godot has no signal for a cell that is set or erased, and the only way to tell is to read the whole layer, which takes about
//! 5 ns a cell. But a change nearly always makes it allocate something on one of its servers, and that can be seen for nothing.

use std::cell::Cell;

use godot::global::rid_allocate_id;

/// How many cells are read in a tick on average, while nothing hints at a change and while something does.
const QUIET_CELLS: usize = 500;
const BUSY_CELLS: usize = 4000;
/// After a quiet spell, this many hints are followed up at once however large the layers are.
const SAVED_LOOKS: usize = 4;

thread_local! {
    /// The last id that a region took, and how often Godot had taken others in between.
    static IDS: Cell<(i64, u64)> = const { Cell::new((0, 0)) };
}

/// A number that changes whenever Godot's servers have allocated anything.
pub fn allocations() -> u64 {
    let ((last, count), id) = (IDS.get(), rid_allocate_id());
    IDS.set((id, count + u64::from(id != last + 1)));
    IDS.get().1
}

#[derive(Default)]
pub struct Pace {
    /// For how many ticks the layers have not been read.
    waited: usize,
    /// How many cells have been read on hints and not yet been made up for.
    debt: usize,
    has_hint: bool,
}

impl Pace {
    /// Call it once a tick, with the number of cells in all the layers.
    pub fn is_due(&mut self, cells: usize, has_hint: bool) -> bool {
        self.waited += 1;
        self.debt = self.debt.saturating_sub(BUSY_CELLS);
        self.has_hint |= has_hint;
        let follows_hint = self.has_hint && self.debt <= (SAVED_LOOKS - 1) * cells;
        let is_due = follows_hint || self.waited * QUIET_CELLS >= cells;
        if is_due {
            self.debt += if follows_hint { cells } else { 0 };
            (self.waited, self.has_hint) = (0, false);
        }
        is_due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_is_followed_at_once_and_the_work_is_bounded_with_or_without_hints() {
        let looks = |cells, hint: fn(usize) -> bool| {
            let mut pace = Pace::default();
            Vec::from_iter((1..=200).filter(|&tick| pace.is_due(cells, hint(tick))))
        };
        assert_eq!(looks(500, |_| false).len(), 200);
        assert_eq!(looks(40_000, |_| false), [80, 160]);
        assert_eq!(looks(40_000, |tick| tick == 81 || tick == 83), [80, 81, 83, 163]);
        assert_eq!(looks(40_000, |_| true).len(), 200 / 10 + SAVED_LOOKS - 1);
    }
}
