//! The outline of all that is solid, as feet go round it, in the profile's frame.

use super::air::STEEP_CEILING;
use super::{Arrangement, Block, BlockKind, Bounds, Input, PROBE, Side, Space, Vec2};

/// Feet this near to a border are on it, in px.
pub(crate) const TOUCH: f64 = 2.0 * PROBE;

/// What a straight part of a border is to a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Facet {
    Floor,
    /// On this side of the body. A slope that is too steep to stand on is one, and so is its underside.
    Wall(Side),
    Ceiling,
}

/// A way along one straight part of a block's border.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    pub from: Vec2,
    /// The direction of the stretch, as a unit vector.
    pub along: Vec2,
    /// The length of the stretch, in px.
    pub length: f64,
    pub facet: Facet,
    /// Whether it goes right on a floor, and so left under a ceiling.
    pub is_clockwise: bool,
    /// How far a body has to go for its centre to be over the piece, in px.
    pub inset: f64,
}

impl Stretch {
    /// The button that moves a body along it.
    pub fn button(&self) -> Input {
        match self.facet {
            Facet::Wall(_) if self.along.y < 0.0 => Input::UP,
            Facet::Wall(_) => Input::DOWN,
            Facet::Floor | Facet::Ceiling => Input::toward(Side::of(self.along.x)),
        }
    }

    pub fn at(&self, distance: f64) -> Vec2 {
        self.from + self.along * distance
    }
}

impl Block {
    /// The straight parts of the border, clockwise. Some have no length.
    #[inline]
    pub(crate) fn border(&self) -> [([Vec2; 2], Facet); 6] {
        let (left, right) = (self.bounds.min.x, self.bounds.max.x);
        let knee = |knee: f64, slope: f64| if slope == 0.0 { right } else { knee.clamp(left, right) };
        let top = [left, knee(self.top.knee, self.top.slope), right].map(|x| Vec2::new(x, self.top_at(x)));
        let bottom =
            [right, knee(self.bottom.knee, self.bottom.slope), left].map(|x| Vec2::new(x, self.bottom_at(x)));
        let wall = |[a, b]: [Vec2; 2]| Facet::Wall(if b.y < a.y { Side::Right } else { Side::Left });
        let part = |ends: [Vec2; 2], is_gentle: bool, facet: Facet| {
            let is_level = (ends[1].y - ends[0].y).abs() <= super::EPSILON;
            (ends, if is_gentle || is_level { facet } else { wall(ends) })
        };
        let is_ceiling = self.bottom.slope.abs() <= STEEP_CEILING;
        [
            part([top[0], top[1]], self.walkable, Facet::Floor),
            part([top[1], top[2]], self.walkable, Facet::Floor),
            ([top[2], bottom[0]], Facet::Wall(Side::Left)),
            part([bottom[0], bottom[1]], is_ceiling, Facet::Ceiling),
            part([bottom[1], bottom[2]], is_ceiling, Facet::Ceiling),
            ([bottom[2], top[0]], Facet::Wall(Side::Right)),
        ]
    }

    /// Whether `feet` are on the border.
    pub(super) fn touches(&self, feet: Vec2) -> bool {
        self.border().iter().any(|&([a, b], _)| feet.distance(feet.nearest_on_segment(a, b)) <= TOUCH)
    }

    /// Calls `visit` with both ways along each part of the border within `reach` px of `feet`, from its
    /// nearest point.
    #[inline]
    fn visit_stretches(&self, feet: Vec2, reach: f64, mut visit: impl FnMut(Stretch)) {
        for &([a, b], facet) in &self.border() {
            if a == b || !Bounds::between(a, b).grown(reach, reach).contains(feet) {
                continue;
            }
            let whole = a.distance(b);
            let along = Vec2::new((b.x - a.x) / whole, (b.y - a.y) / whole);
            let gone = (feet - a).dot(along).clamp(0.0, whole);
            let from = a + along * gone;
            if from.distance(feet) > reach {
                continue;
            }
            for (is_clockwise, along, length) in [(true, along, whole - gone), (false, along * -1.0, gone)] {
                let inset = if along.x > 0.0 { self.sides[0] - from.x } else { from.x - self.sides[1] };
                if length >= PROBE {
                    visit(Stretch { from, along, length, facet, is_clockwise, inset });
                }
            }
        }
    }
}

impl<A: Arrangement> Space<'_, A> {
    /// Where `way` ends, or meets anything else.
    pub(crate) fn end_of(self, way: &Stretch) -> Vec2 {
        let hit = self.sweep(way.at(PROBE), way.along * (way.length - PROBE), f64::NEG_INFINITY);
        hit.map_or(way.at(way.length), |hit| hit.at)
    }

    /// Of the ways along a solid from within `reach` px of `feet` that do not start inside another, the one
    /// with the lowest `rank`. One that has no rank is left out.
    pub(crate) fn stretch_from(
        self,
        feet: Vec2,
        reach: f64,
        rank: impl Fn(&Stretch) -> Option<u8>,
    ) -> Option<Stretch> {
        let mut best = None;
        self.visit(Bounds::at(feet).grown(reach, reach), |_, block| {
            if block.kind != BlockKind::Solid {
                return;
            }
            block.visit_stretches(feet, reach, |way| {
                let Some(rank) = rank(&way) else { return };
                let gap = (way.from.distance(feet) - TOUCH).max(0.0);
                let order =
                    (rank, gap, -way.length, way.along.x, way.along.y, way.from.x, way.from.y, way.inset);
                if best.is_none_or(|(least, _)| order < least) && !self.is_in(BlockKind::Solid, way.at(PROBE))
                {
                    best = Some((order, way));
                }
            });
        });
        best.map(|(_, way)| way)
    }
}
