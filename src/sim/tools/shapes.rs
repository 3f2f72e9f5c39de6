//! Making and changing shapes.

use crate::sim::{
    BlockKind, Bounds, Geometry, Kind, Motion, Properties, Shape, Starts, Surface, Vec2, World,
};

impl Kind {
    pub(crate) const ALL: [Self; 5] = [Self::Solid, Self::OneWay, Self::Ladder, Self::Hazard, Self::Area];

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Solid => "Solid",
            Self::OneWay => "One-way",
            Self::Ladder => "Ladder",
            Self::Hazard => "Hazard",
            Self::Area => "Area",
        }
    }
}

impl Shape {
    /// The same shape with another outline, which is then no longer as a map gave it.
    pub(crate) fn reshaped(&self, geometry: Geometry) -> Self {
        Self { geometry, kind: self.kind, imported: false, id: self.id, properties: self.properties.clone() }
    }

    pub(crate) fn rect(x: f64, y: f64, w: f64, h: f64, kind: Kind) -> Self {
        Self::new(Geometry::Rect { x, y, w, h }, kind)
    }
}

impl Geometry {
    pub(crate) fn rect(bounds: Bounds) -> Self {
        Self::Rect { x: bounds.min.x, y: bounds.min.y, w: bounds.size().x, h: bounds.size().y }
    }

    /// Whether `point` is in the inside, which a line does not have.
    pub(crate) fn contains(&self, point: Vec2) -> bool {
        let crosses = |side: &&[Vec2]| {
            let (a, b) = (side[0], side[1]);
            (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        self.is_closed() && self.outline().windows(2).filter(crosses).count() % 2 == 1
    }

    /// The shape under a move, a flip or a scaling: anything that keeps boxes upright.
    pub(crate) fn mapped(&self, f: impl Fn(Vec2) -> Vec2) -> Self {
        match self {
            Self::Rect { .. } => Self::rect(Bounds::between(f(self.bounds().min), f(self.bounds().max))),
            Self::Polygon(points) => Self::Polygon(points.iter().map(|&p| f(p)).collect()),
            Self::Line(points) => Self::Line(points.iter().map(|&p| f(p)).collect()),
        }
    }
}

impl Surface {
    /// The grip and the belt, each unless it is that of plain ground.
    pub fn keys(self) -> (Option<f64>, Option<f64>) {
        (
            (self.grip != Self::PLAIN.grip).then_some(self.grip),
            (self.belt != Self::PLAIN.belt).then_some(self.belt),
        )
    }
}

impl Properties {
    /// The same for a shape that is flipped, or scaled, by `by`.
    pub fn scaled(mut self, by: Vec2) -> Self {
        let scale = |v: Vec2| Vec2::new(v.x * by.x + 0.0, v.y * by.y + 0.0);
        for key in self.motion.iter_mut().flat_map(|motion| &mut motion.keys) {
            key.1 = scale(key.1);
        }
        self.spring = self.spring.map(scale);
        self.surface.belt = self.surface.belt * by.x + 0.0;
        self
    }
}

impl Motion {
    /// The first clock at which it is at `key`.
    pub fn clock_of(&self, key: usize) -> u64 {
        let phase = if self.starts == Starts::Ridden { self.keys[0].0.into() } else { i64::from(self.phase) };
        (i64::from(self.keys[key].0) - phase).rem_euclid(i64::from(self.period())) as u64
    }
}
impl Bounds {
    /// How far the corners of two boxes are from each other at most, in px.
    pub fn corner_distance(self, other: Self) -> f64 {
        self.min.distance(other.min).max(self.max.distance(other.max))
    }
}

impl World {
    /// Whether a body at `feet` touches a hazard that is always there.
    pub(crate) fn touches_still_hazard(&self, feet: Vec2) -> bool {
        self.still().is_in(BlockKind::Hazard, self.flip(feet))
    }
}

impl Bounds {
    /// The point of it that is nearest to `point`.
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        Vec2::new(point.x.clamp(self.min.x, self.max.x), point.y.clamp(self.min.y, self.max.y))
    }
}
