//! Where a shape with a rule can have a say in a tick. Everywhere else a tick is that of a still level, at half the cost.

use crate::sim::{Block, Bounds, Grid, LevelState, Parts, Profile, Vec2};

/// A step looks for walls and ground up to this far beyond what its slopes and steps account for, in px.
const FEELERS: f64 = 2.0;
/// A margin of more than this many bodies leaves too little of a level outside.
const WIDEST: f64 = 16.0;

/// All of it is in the profile's frame.
#[derive(Clone, Debug)]
pub(crate) struct Influence {
    regions: Vec<Region>,
    grid: Grid,
    /// A tick that starts outside the regions, and moves a body no further than this each way, meets no rule. It is in px.
    longest_move: f64,
    down: f64,
}

/// The surroundings of one block with a rule.
#[derive(Clone, Copy, Debug)]
struct Region {
    /// The bounds round the block as it is drawn, and round all the places that it gets to.
    drawn: Bounds,
    way: Bounds,
    rules: u32,
}

impl Influence {
    /// `blocks` has each block with a rule, and the bounds of all the places that it gets to. It returns none for a body
    /// that feels its way further than a margin can allow for. A tick takes `dt` seconds.
    pub fn new<'a>(
        blocks: impl Iterator<Item = (&'a Block, Bounds)>,
        profile: &Profile,
        dt: f64,
    ) -> Option<Self> {
        let (size, step) = (profile.width.max(profile.height), profile.step_height + profile.lip_height);
        let speeds = [profile.run_speed, profile.jump_speed, profile.max_fall_speed];
        let longest_move = size.min(speeds.into_iter().fold(0.0, f64::max) * dt + 1.0);
        // The face of a step is followed both ways, for as far as it may be too steep to walk.
        let bevel = 2.0 * step * (1.0 + 1.0 / profile.max_slope);
        let margin = size.max(longest_move * (1.0 + profile.max_slope) + bevel + FEELERS);
        let only_runs = !(profile.clings() || profile.ledge_grab || profile.flies());
        (only_runs && margin <= WIDEST * size).then(|| {
            let regions = Vec::from_iter(blocks.map(|(block, way)| Region {
                drawn: block.bounds.grown(margin, margin),
                way: way.grown(margin, margin),
                rules: block.rules,
            }));
            let grid = Grid::new(&Vec::from_iter(regions.iter().map(|region| region.way)), 2.0 * size);
            Self { regions, grid, longest_move, down: 1.0_f64.copysign(profile.gravity) }
        })
    }

    /// Whether a rule may have a say in the tick that starts at `feet` in `state`.
    #[inline]
    pub fn covers(&self, feet: Vec2, parts: &Parts, state: &LevelState) -> bool {
        let is_near = |region: &Region| {
            let (rules, clocks) = (&parts[region.rules], [state.clock, state.clock + 1]);
            let [before, after] = clocks.map(|clock| parts.shift(rules, state.time_at(clock)));
            let flip = |by: Vec2| Vec2::new(by.x, by.y * self.down);
            region.drawn.swept(Bounds::between(flip(before), flip(after))).contains(feet)
                && clocks.into_iter().any(|clock| parts.is_there(rules, state, clock))
        };
        let mut regions = self.grid.at(feet).iter().map(|&index| &self.regions[index as usize]);
        regions.any(|region| region.way.contains(feet) && is_near(region))
    }

    /// Whether a body that starts outside it stays clear of every rule while it moves by `by`.
    #[inline]
    pub fn allows(&self, by: Vec2) -> bool {
        by.x.abs().max(by.y.abs()) <= self.longest_move
    }
}
