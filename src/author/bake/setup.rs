//! All that decides a bake.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::complexity::Complexity;
use super::tactics::Tactics;
use crate::nav::{BakeSettings, BakeStyle, Terrain};
use crate::sim::{Bounds, Shape};

/// In a plain bake, how many seconds a move has to save if it combines several, and if it turns round.
/// The second is so long that it is kept only where nothing plainer connects, or only the long way round.
const COMBINED: f64 = 2.5;
const TURNING: f64 = 30.0;

#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub terrain: Arc<Terrain>,
    pub settings: BakeSettings,
    pub(super) tactics: Tactics,
    /// The range from the leftmost to the rightmost column in which a body can meet anything.
    pub(super) columns: RangeInclusive<f64>,
    /// With a margin, the same nodes for a weaker body and a stronger one, each with its share of the speed.
    pub(super) others: Vec<(Arc<Terrain>, f64)>,
}

impl Setup {
    /// `terrain` was made from `shapes`.
    pub fn new(terrain: Arc<Terrain>, shapes: &[Shape], settings: BakeSettings) -> Self {
        let profile = terrain.profile();
        let signs: &[f64] = if profile.has_margin() { &[-1.0, 1.0] } else { &[] };
        let other = |sign: &f64| {
            let shares = profile.margins().map(|margin| 1.0 + sign * margin);
            (Arc::new(terrain.for_profile(shapes, &profile.with_strength(shares))), shares[0])
        };
        let parts = &terrain.world.parts;
        let swept = terrain
            .world
            .blocks()
            .iter()
            .map(|block| parts.swept(parts[block.rules].layer.motion, block.bounds));
        let extent = swept.fold(Bounds::EMPTY, Bounds::union);
        Self {
            columns: extent.min.x..=extent.max.x,
            others: signs.iter().map(other).collect(),
            tactics: if terrain.world.cuts_floors { Tactics::CUT_FLOORS } else { Tactics::WHOLE_FLOORS },
            terrain,
            settings,
        }
    }

    /// Turns seconds into ticks.
    pub(super) fn seconds(&self, seconds: f64) -> f64 {
        seconds * f64::from(self.terrain.world.tick_rate())
    }

    /// How many ticks a move has to save on plainer ones to be worth having.
    pub(super) fn price_of(&self, complexity: Complexity) -> f64 {
        self.seconds(match (self.settings.style, complexity) {
            (_, Complexity::Plain) | (BakeStyle::Fastest, _) => 0.0,
            (BakeStyle::Plain, Complexity::Combined) => COMBINED,
            (BakeStyle::Plain, Complexity::Turning) => TURNING,
            (BakeStyle::Plain, Complexity::Chained) => TURNING * 2.0,
        })
    }
}
