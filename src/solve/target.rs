//! What a move may aim at, and by how much it misses.

use super::holding::Site;
use super::layout::{FloorId, feet_touching};
use crate::nav::Node;
use crate::sim::{Bounds, Side, Vec2};

/// In a miss, each px that a body is too low counts this many times, and each that it is above the target.
const TOO_LOW: f64 = 2.0;
const ABOVE: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Target {
    Floor(FloorId),
    /// The item or the switch at this index of the marks.
    Mark(usize),
}

/// How near to a target a search came. Distances are as [`Aim::miss`] has them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nearness {
    pub least: f64,
    /// The least from a place with the target in sight; infinite if there was none.
    pub in_sight: f64,
}

/// A target as the player at one site has it.
#[derive(Clone, Copy)]
pub(super) struct Aim<'a> {
    site: Site<'a>,
    /// Where the feet have to be.
    feet: Bounds,
    /// The floor, if it stays still.
    line: Option<&'a Node>,
    mark: Option<Bounds>,
}

impl<'a> Aim<'a> {
    pub fn new(site: Site<'a>, target: Target) -> Option<Self> {
        Some(match target {
            Target::Mark(index) => {
                let mark = site.game.marks[index];
                Self { site, feet: feet_touching(site.terrain(), mark), line: None, mark: Some(mark) }
            }
            Target::Floor(id) => {
                let node = &site.holding.kit.layout().floor(id)?.node;
                let feet = site.terrain().world.parts.swept(node.motion(), node.bounds());
                Self { site, feet, line: node.motion().is_none().then_some(node), mark: None }
            }
        })
    }

    /// The nearest place to `feet` at which the target is reached.
    #[inline]
    pub fn nearest(&self, feet: Vec2) -> Vec2 {
        self.line.map_or_else(|| self.feet.nearest(feet), |node| node.nearest(feet).position)
    }

    /// The column of its end on `side`.
    pub fn end(&self, side: Side) -> f64 {
        if side == Side::Left { self.feet.min.x } else { self.feet.max.x }
    }

    /// Where a body that has gone `from` one place `to` another counts as having been; none if it is past its chance.
    /// One that falls past a floor counts at that floor's height, so that a gap is only too far.
    #[inline]
    pub fn passing(&self, from: Vec2, to: Vec2) -> Option<Vec2> {
        let (y, down) = (self.nearest(to).y, self.site.terrain().world.down());
        match ((from.y - y) * down > 0.0, (to.y - y) * down > 0.0) {
            _ if self.mark.is_some() || (to.y - from.y) * down <= 0.0 => Some(to),
            (false, true) => Some(Vec2::new(from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y), y)),
            (true, _) => None,
            (false, false) => Some(to),
        }
    }

    /// About how far a body at `feet` is from it, in px. Height is the harder thing to make up.
    #[inline]
    pub fn miss(&self, feet: Vec2) -> f64 {
        let by = self.site.terrain().world.flip(self.nearest(feet) - feet);
        let weight = if by.y < 0.0 {
            TOO_LOW
        } else if self.mark.is_some() {
            1.0
        } else {
            ABOVE
        };
        Vec2::new(by.x, by.y * weight).length()
    }

    /// The point of it that a body at `feet` would look at.
    pub fn seen_from(&self, feet: Vec2) -> Vec2 {
        let world = &self.site.terrain().world;
        let centre = |feet| world.body_bounds(feet).centre();
        self.mark.map_or_else(|| centre(self.nearest(feet)), |mark| mark.nearest(centre(feet)))
    }

    /// The indices of those of `trail` that have the target in sight, the nearest first. The further ones are sampled.
    pub fn in_sight(&self, trail: &'a [Vec2]) -> impl Iterator<Item = usize> + use<'a> {
        let (aim, world, mut level) = (*self, &self.site.terrain().world, self.site.holding.level());
        level.open = level.open | self.site.holding.kit.layout().timed_gates;
        let mut order = Vec::from_iter(trail.iter().map(|&feet| self.miss(feet)).zip(0..));
        order.sort_by(|a: &(f64, usize), b| a.0.total_cmp(&b.0));
        let ranks = std::iter::successors(Some(0_usize), |rank| Some(rank + 1 + rank / 8));
        let half = Vec2::ZERO - world.body_bounds(Vec2::ZERO).centre();
        ranks.map_while(move |rank| Some(order.get(rank)?.1)).filter(move |&index| {
            world.has_line_of_fire(trail[index], aim.seen_from(trail[index]) + half, &level)
        })
    }

    pub fn nearness(&self, trail: &'a [Vec2]) -> Nearness {
        Nearness {
            least: trail.iter().map(|&feet| self.miss(feet)).fold(f64::INFINITY, f64::min),
            in_sight: self.in_sight(trail).next().map_or(f64::INFINITY, |index| self.miss(trail[index])),
        }
    }
}
