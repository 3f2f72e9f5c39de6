//! A piece of the level grown by the body's size, so that the body meets it as a point.
//!
//! Blocks live in the profile's own frame, where gravity always pulls toward +y.

use super::trapezoid::Trapezoid;
use super::{Bounds, Side, StableHash, Vec2};

/// How far past a change a walk looks, in px.
pub(crate) const PROBE: f64 = 1.0 / 1024.0;

/// The gap kept between a body and a wall, in px. A power of two keeps grid levels exact.
pub(crate) const SKIN: f64 = 1.0 / 128.0;

/// A point no deeper than this in a block is on its border, in px. This is what lets a body slide
/// over the joints between blocks.
pub(crate) const EPSILON: f64 = 1e-6;

/// A piece narrower than this counts as an upright box, in px.
const HAIR: f64 = 1.0 / 1024.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BlockKind {
    Solid,
    /// Only the top counts: a one-way platform, or the top of a ladder.
    Ledge,
    Ladder,
    Hazard,
}

/// A box with a corner cut from its top and one from its bottom, or neither.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub bounds: Bounds,
    pub top: Cut,
    pub bottom: Cut,
    pub kind: BlockKind,
    /// Whether the top's slope is gentle enough to stand on. Its level part always is.
    pub walkable: bool,
    /// The piece's own left and right sides.
    pub sides: [f64; 2],
    /// Whether another ledge carries on from the left and right ends, so they are no steps.
    pub joined: [bool; 2],
    /// The index of its shape's rules in the world's `Parts`.
    pub rules: u32,
}

/// A slope that leaves a block's level top or bottom at `knee`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cut {
    pub knee: f64,
    /// `y` gained for each px of `x`.
    pub slope: f64,
}

/// The face by which a ray enters a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Face {
    Left,
    Right,
    TopSlope,
    Top,
    BottomSlope,
    Bottom,
}

/// Where a ray is inside a block, in multiples of its direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Passage {
    /// When it is first deeper than [`EPSILON`]; negative if it starts so.
    pub enter: f64,
    pub leave: f64,
    /// When it is on the border.
    pub touch: f64,
    pub face: Face,
}

impl Block {
    /// `piece` as met by the feet of a body that reaches `side` px to each side and `height` px
    /// up, and that is kept `gap` px away.
    pub fn new(piece: Trapezoid, kind: BlockKind, side: f64, height: f64, gap: f64, max_slope: f64) -> Self {
        let (inner, width, side) = (piece.bounds(), piece.right - piece.left, side + gap);
        let has_width = width >= HAIR;
        let cut = |[left, right]: [f64; 2], outward: f64| {
            let slope = if has_width { (right - left) / width } else { 0.0 };
            Cut { knee: if slope * outward > 0.0 { piece.right - side } else { piece.left + side }, slope }
        };
        let top = cut(piece.top, -1.0);
        Self {
            bounds: Bounds {
                min: inner.min - Vec2::new(side, gap),
                max: inner.max + Vec2::new(side, height + gap),
            },
            top,
            bottom: cut(piece.bottom, 1.0),
            kind,
            walkable: top.slope.abs() <= max_slope + 1e-9,
            sides: [piece.left, piece.right],
            joined: [false; 2],
            rules: 0,
        }
    }

    /// One that is `bounds` exactly.
    pub fn of_box(bounds: Bounds) -> Self {
        Self::new(Trapezoid::rect(bounds), BlockKind::Hazard, 0.0, 0.0, 0.0, 0.0)
    }

    /// As a body meets it that is `by` px larger on every side.
    pub fn grown(&self, by: f64) -> Self {
        let moved = |cut: Cut, outward: f64| Cut { knee: cut.knee - by.copysign(cut.slope * outward), ..cut };
        Self {
            bounds: self.bounds.grown(by, by),
            top: moved(self.top, -1.0),
            bottom: moved(self.bottom, 1.0),
            ..*self
        }
    }

    /// The same region in pieces that have a straight top and bottom.
    pub fn trapezoids(&self) -> impl Iterator<Item = Trapezoid> {
        let (left, right) = (self.bounds.min.x, self.bounds.max.x);
        let knees = [self.top, self.bottom]
            .map(|cut| if cut.slope == 0.0 { left } else { cut.knee.clamp(left, right) });
        let columns = [left, knees[0].min(knees[1]), knees[0].max(knees[1]), right];
        (0..3).map(move |index| [columns[index], columns[index + 1]]).filter(|ends| ends[0] < ends[1]).map(
            |ends| Trapezoid {
                left: ends[0],
                right: ends[1],
                top: ends.map(|x| self.top_at(x)),
                bottom: ends.map(|x| self.bottom_at(x)),
            },
        )
    }

    /// A solid's own piece with its skin, if it was grown for a body of this `size`.
    pub fn without_body(&self, size: Vec2) -> Self {
        let (Bounds { min, max }, half) = (self.bounds, size.x / 2.0);
        let cut = |cut: Cut, outward: f64| Cut {
            knee: cut.knee + if cut.slope * outward > 0.0 { half } else { -half },
            ..cut
        };
        Self {
            bounds: Bounds { min: min + Vec2::new(half, 0.0), max: max - Vec2::new(half, size.y) },
            top: cut(self.top, -1.0),
            bottom: cut(self.bottom, 1.0),
            ..*self
        }
    }

    #[inline]
    pub fn shifted(&self, by: Vec2) -> Self {
        let shift = |cut: Cut| Cut { knee: cut.knee + by.x, ..cut };
        Self {
            bounds: self.bounds.shifted(by),
            top: shift(self.top),
            bottom: shift(self.bottom),
            sides: self.sides.map(|x| x + by.x),
            ..*self
        }
    }

    /// Whether a body could stand on it.
    #[inline]
    pub fn carries(&self) -> bool {
        matches!(self.kind, BlockKind::Solid | BlockKind::Ledge)
    }

    /// Returns false for an upright line or a point.
    pub fn has_width(&self) -> bool {
        self.sides[1] - self.sides[0] >= HAIR
    }

    pub fn hash(&self, hash: &mut StableHash) {
        hash.bytes(&[self.kind as u8, u8::from(self.joined[0]), u8::from(self.joined[1])]);
        for corner in [self.bounds.min, self.bounds.max] {
            hash.point(corner);
        }
        for cut in [self.top, self.bottom].into_iter().filter(|cut| cut.slope != 0.0) {
            hash.point(Vec2::new(cut.knee, cut.slope));
        }
    }

    /// Whether the column at `x` passes through the block, and not just along its side.
    #[inline]
    pub fn covers(&self, x: f64) -> bool {
        (self.bounds.min.x + EPSILON < x) & (x < self.bounds.max.x - EPSILON)
    }

    /// Whether `x` is where a steep top levels off. The next piece of the same slope may start
    /// there, so it is not taken for level ground.
    #[inline]
    pub fn is_steep_knee(&self, x: f64) -> bool {
        !self.walkable && (x - self.top.knee).abs() <= 16.0 * EPSILON
    }

    #[inline]
    pub fn top_at(&self, x: f64) -> f64 {
        let below_cap = (x - self.top.knee) * self.top.slope;
        if below_cap > 0.0 { self.bounds.min.y + below_cap } else { self.bounds.min.y }
    }

    #[inline]
    pub fn bottom_at(&self, x: f64) -> f64 {
        let below_base = (x - self.bottom.knee) * self.bottom.slope;
        if below_base < 0.0 { self.bounds.max.y + below_base } else { self.bounds.max.y }
    }

    pub fn contains(&self, p: Vec2) -> bool {
        self.covers(p.x)
            && self.top_at(p.x) < p.y - self.top.tolerance()
            && p.y + self.bottom.tolerance() < self.bottom_at(p.x)
    }

    #[inline]
    pub fn end(&self, side: Side) -> f64 {
        match side {
            Side::Left => self.bounds.min.x,
            Side::Right => self.bounds.max.x,
        }
    }

    /// The straight parts of the top, from left to right: one or two.
    pub fn top_segments(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let (left, right) = (self.bounds.min.x, self.bounds.max.x);
        let knee = if self.top.slope == 0.0 { right } else { self.top.knee.clamp(left, right) };
        let parts = [[left, knee], [knee, right]].into_iter().filter(|[a, b]| a < b);
        parts.map(|ends| ends.map(|x| Vec2::new(x, self.top_at(x))))
    }

    /// Where the line `from + t * along` is inside the block, if anywhere with `t` from 0 to `limit`.
    #[inline]
    pub fn passage(&self, from: Vec2, along: Vec2, limit: f64) -> Option<Passage> {
        let Bounds { min, max } = self.bounds;
        let mut passage = Passage {
            enter: f64::NEG_INFINITY,
            leave: f64::INFINITY,
            touch: f64::NEG_INFINITY,
            face: Face::Top,
        };
        // `outside` is how far the start is beyond a face, and `rate` how fast that grows.
        let mut clip = |face, outside: f64, rate: f64, tolerance: f64| {
            if outside >= -tolerance && outside + rate * limit >= -tolerance {
                return None;
            }
            let t = (-tolerance - outside) / rate;
            if rate < 0.0 && t > passage.enter {
                passage.enter = t;
                passage.touch = -outside / rate;
                passage.face = face;
            } else if rate > 0.0 && t < passage.leave {
                passage.leave = t;
            }
            Some(())
        };
        clip(Face::Top, min.y - from.y, -along.y, EPSILON)?;
        clip(Face::Left, min.x - from.x, -along.x, EPSILON)?;
        clip(Face::Right, from.x - max.x, along.x, EPSILON)?;
        clip(Face::Bottom, from.y - max.y, along.y, EPSILON)?;
        let Cut { knee, slope } = self.top;
        if slope != 0.0 {
            let outside = min.y + (from.x - knee) * slope - from.y;
            clip(Face::TopSlope, outside, along.x * slope - along.y, self.top.tolerance())?;
        }
        let Cut { knee, slope } = self.bottom;
        if slope != 0.0 {
            let outside = from.y - (max.y + (from.x - knee) * slope);
            clip(Face::BottomSlope, outside, along.y - along.x * slope, self.bottom.tolerance())?;
        }
        (passage.enter < passage.leave).then_some(passage)
    }
}

impl Cut {
    /// [`EPSILON`] as measured straight up or down, where a steep slope magnifies rounding.
    #[inline]
    pub fn tolerance(&self) -> f64 {
        EPSILON * (1.0 + self.slope.abs())
    }
}
