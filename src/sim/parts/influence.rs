//! Where a shape with a rule can have a say in a tick. Everywhere else a tick is that of a still level, at half the cost.

use crate::sim::{Bounds, Grid, Profile, Vec2};

/// A step looks for walls and ground up to this far beyond what its slopes and steps account for, in px.
const FEELERS: f64 = 2.0;
/// A margin of more than this many bodies leaves too little of a level outside.
const WIDEST: f64 = 16.0;

/// All of it is in the profile's frame.
#[derive(Clone, Debug)]
pub(crate) struct Influence {
    boxes: Vec<Bounds>,
    grid: Grid,
    /// A tick that starts outside the boxes, and moves a body no further than this each way, meets no rule. It is in px.
    longest_move: f64,
}

impl Influence {
    /// `ways` has the bounds of all the places that each block with a rule gets to. It returns none for a body that feels
    /// its way further than a margin can allow for.
    pub fn new(ways: impl Iterator<Item = Bounds>, profile: &Profile) -> Option<Self> {
        let (longest_move, step) =
            (profile.width.max(profile.height), profile.step_height + profile.lip_height);
        // The face of a step is followed both ways, for as far as it may be too steep to walk.
        let bevel = 2.0 * step * (1.0 + 1.0 / profile.max_slope);
        let margin = longest_move * (1.0 + profile.max_slope) + bevel + FEELERS;
        let only_runs = !(profile.clings() || profile.ledge_grab || profile.flies());
        (only_runs && margin <= WIDEST * longest_move).then(|| {
            let boxes = Vec::from_iter(ways.map(|way| way.grown(margin, margin)));
            Self { grid: Grid::new(&boxes, 2.0 * longest_move), boxes, longest_move }
        })
    }

    #[inline]
    pub fn covers(&self, feet: Vec2) -> bool {
        self.grid.at(feet).iter().any(|&index| self.boxes[index as usize].contains(feet))
    }

    /// Whether a body that starts outside it stays clear of every rule while it moves by `by`.
    #[inline]
    pub fn allows(&self, by: Vec2) -> bool {
        by.x.abs().max(by.y.abs()) <= self.longest_move
    }
}
