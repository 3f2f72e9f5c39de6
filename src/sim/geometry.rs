//! Points, boxes and the two horizontal directions.

use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

/// What is kept of a take-off is a whole number of this many parts of a px, or of a px/s.
pub(crate) const QUANTA: f64 = 256.0;

/// A position in pixels or a velocity in pixels a second. `y` grows downward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(from = "(f64, f64)", into = "(f64, f64)")]
pub struct Vec2 {
    /// The horizontal part, which grows rightward.
    pub x: f64,
    /// The vertical part, which grows downward.
    pub y: f64,
}

impl Vec2 {
    /// The origin, or no motion.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The vector with these parts.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The straight-line distance to `other`.
    pub fn distance(self, other: Self) -> f64 {
        (self - other).dot(self - other).sqrt()
    }

    #[inline]
    pub(crate) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The same way with a length of 1, or nothing.
    #[inline]
    pub(crate) fn unit(self) -> Self {
        let length = self.length();
        if length > 0.0 { Self::new(self.x / length, self.y / length) } else { self }
    }

    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub(crate) fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    pub(crate) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub(crate) fn map(self, f: impl Fn(f64) -> f64) -> Self {
        Self::new(f(self.x), f(self.y))
    }

    /// The nearest multiple of 1/256 px, which is exact in binary and in eight decimals.
    pub(crate) fn quantised(self) -> Self {
        self.rounded(QUANTA)
    }

    /// The nearest multiple of `1 / parts`, with no negative zero.
    pub(crate) fn rounded(self, parts: f64) -> Self {
        self.map(|v| (v * parts).round() / parts + 0.0)
    }

    pub(crate) fn nearest_on_segment(self, a: Self, b: Self) -> Self {
        let along = b - a;
        let length = along.dot(along);
        if length == 0.0 {
            return a;
        }
        a + along * ((self - a).dot(along) / length).clamp(0.0, 1.0)
    }

    pub(crate) fn distance_to_path(self, path: &[Self]) -> f64 {
        let to_segments = path.windows(2).map(|s| self.distance(self.nearest_on_segment(s[0], s[1])));
        to_segments.fold(path.first().map_or(f64::INFINITY, |&p| self.distance(p)), f64::min)
    }
}

impl From<(f64, f64)> for Vec2 {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y }
    }
}

impl From<Vec2> for (f64, f64) {
    fn from(v: Vec2) -> Self {
        (v.x, v.y)
    }
}

impl Add for Vec2 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vec2 {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// An upright box, borders included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    /// Holds nothing, and overlaps nothing.
    pub const EMPTY: Self = Self {
        min: Vec2::new(f64::INFINITY, f64::INFINITY),
        max: Vec2::new(f64::NEG_INFINITY, f64::NEG_INFINITY),
    };

    #[inline]
    pub fn between(a: Vec2, b: Vec2) -> Self {
        let order = |a: f64, b: f64| if a < b { (a, b) } else { (b, a) };
        let ((x0, x1), (y0, y1)) = (order(a.x, b.x), order(a.y, b.y));
        Self { min: Vec2::new(x0, y0), max: Vec2::new(x1, y1) }
    }

    pub fn at(point: Vec2) -> Self {
        Self { min: point, max: point }
    }

    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, Self::including)
    }

    pub fn including(self, point: Vec2) -> Self {
        self.union(Self::at(point))
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: Vec2::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Vec2::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// What they have in common.
    pub fn overlap(self, other: Self) -> Self {
        Self {
            min: Vec2::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            max: Vec2::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y)),
        }
    }

    #[inline]
    pub fn grown(self, x: f64, y: f64) -> Self {
        Self { min: self.min - Vec2::new(x, y), max: self.max + Vec2::new(x, y) }
    }

    #[inline]
    pub fn shifted(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// Around it under every offset within `offsets`.
    pub fn swept(self, offsets: Self) -> Self {
        Self { min: self.min + offsets.min, max: self.max + offsets.max }
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// Whether they have more than a border in common.
    #[inline]
    pub fn is_entered_by(self, other: Self) -> bool {
        let size = self.overlap(other).size();
        size.x > 0.0 && size.y > 0.0
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.overlaps(&Self::at(point))
    }

    pub fn encloses(&self, other: &Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }

    /// Says which corner is beyond where a level may reach.
    pub fn check(&self) -> Result<(), String> {
        self.min.check().and(self.max.check())
    }

    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    pub fn centre(&self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// The corners, clockwise from the top left.
    pub fn corners(&self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }
}

/// A horizontal direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The way that `amount` points; none for zero.
    #[inline]
    pub fn of(amount: f64) -> Option<Self> {
        if amount > 0.0 {
            Some(Self::Right)
        } else if amount < 0.0 {
            Some(Self::Left)
        } else {
            None
        }
    }

    #[inline]
    pub fn sign(self) -> f64 {
        match self {
            Self::Left => -1.0,
            Self::Right => 1.0,
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}
