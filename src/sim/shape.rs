//! What a level is made of.

use serde::{Deserialize, Serialize};

use super::trapezoid::{self, Trapezoid};
use super::{Bounds, Properties, StableHash, Vec2};

/// How far from the origin a level may reach, in px. Rounding there is still 4,000 times finer
/// than the physics' tolerance.
pub(crate) const MAX_COORDINATE: f64 = 2_000_000.0;

const MAX_POINTS: usize = 20_000;
/// Splitting a polygon takes time for each of its slices.
const MAX_SLICES: usize = 16_000_000;

/// A piece of a level.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shape {
    /// Where it is.
    pub geometry: Geometry,
    /// What it does to a body.
    pub kind: Kind,
    /// Whether it is as a map gave it, so that the next import replaces it.
    pub(crate) imported: bool,
    #[cfg_attr(not(feature = "tools"), expect(dead_code, reason = "edits name a shape by it"))]
    pub(crate) id: ShapeId,
    pub(crate) properties: Properties,
}

/// Which shape of an open level this is. It lasts through edits, undo, reloads and imports, and is
/// never given to another. Files do not hold it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ShapeId(pub u32);

impl ShapeId {
    /// The id of a shape that is in no open level yet.
    pub const NONE: Self = Self(0);
}

/// An id tells shapes apart, and is no part of what they are.
impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        let Self { geometry, kind, imported, id: _, properties } = self;
        (geometry, kind, imported, properties)
            == (&other.geometry, &other.kind, &other.imported, &other.properties)
    }
}

/// The outline of a [`Shape`], in pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Geometry {
    /// An upright box, with an inside.
    Rect {
        /// The left side.
        x: f64,
        /// The top.
        y: f64,
        /// The width.
        w: f64,
        /// The height.
        h: f64,
    },
    /// A closed outline in either winding, with an inside. It may touch itself but not cross.
    Polygon(Vec<Vec2>),
    /// An open path with no thickness.
    Line(Vec<Vec2>),
}

/// What a [`Shape`] does to a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Kind {
    /// Stops it from every side.
    #[default]
    Solid,
    /// Carries it from above only. Down + Jump drops through.
    OneWay,
    /// Is grabbed with Up or Down. Its top carries like a one-way platform.
    Ladder,
    /// It kills on touch.
    Hazard,
    /// Does nothing to a body. A profile may pay more there, keep out, or keep within, by the shape's name.
    Area,
}

impl Shape {
    /// A shape to give to [`Graph::bake`](crate::Graph::bake), which checks it.
    pub fn new(geometry: Geometry, kind: Kind) -> Self {
        Self { geometry, kind, imported: false, id: ShapeId::NONE, properties: Properties::default() }
            .of_kind(kind)
    }

    /// The same shape as another kind. An area that has no name is water.
    pub(crate) fn of_kind(mut self, kind: Kind) -> Self {
        self.kind = kind;
        if kind == Kind::Area && self.properties.name.is_empty() {
            self.properties.name = "water".into();
        }
        self
    }

    /// An area that profiles know by `name`.
    pub fn area(geometry: Geometry, name: &str) -> Self {
        Self {
            properties: Properties { name: name.into(), ..Properties::default() },
            ..Self::new(geometry, Kind::Area)
        }
    }

    /// A hash of all about it that a body can notice.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mut hash = StableHash::default();
        hash.bytes(&[self.kind as u8, u8::from(self.geometry.is_closed())]);
        for vertex in self.geometry.vertices() {
            hash.point(vertex);
        }
        self.properties.hash(&mut hash);
        if self.kind == Kind::Area {
            hash.bytes(self.properties.name.as_bytes());
        }
        hash.finish()
    }

    /// Says what is wrong with a shape that the physics cannot use.
    pub(crate) fn check(&self) -> Result<(), String> {
        self.geometry.check()?;
        self.properties.check()?;
        if self.kind == Kind::Area {
            if let Some(key) = self.properties.first_rule() {
                return Err(format!("`{key}` is not for an Area, which stays as it is"));
            }
            if self.properties.name.trim().is_empty() {
                return Err("an Area needs a `name`, by which profiles know it".into());
            }
            if !self.geometry.is_closed() {
                return Err("an Area needs an inside, so it cannot be a Line".into());
            }
        }
        self.swept().check().map_err(|cause| format!("`motion` goes too far: {cause}"))
    }

    /// The bounds of all the places that the shape gets to.
    pub(crate) fn swept(&self) -> Bounds {
        self.properties.moving().map_or(self.bounds(), |motion| self.bounds().swept(motion.range()))
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.geometry.bounds()
    }
}

impl Geometry {
    pub(crate) fn label(&self) -> &'static str {
        match self {
            Self::Rect { .. } => "Rectangle",
            Self::Polygon(_) => "Polygon",
            Self::Line(_) => "Line",
        }
    }

    pub(crate) fn bounds(&self) -> Bounds {
        match *self {
            Self::Rect { x, y, w, h } => Bounds::between(Vec2::new(x, y), Vec2::new(x + w, y + h)),
            Self::Polygon(ref points) | Self::Line(ref points) => Bounds::around(points.iter().copied()),
        }
    }

    pub(crate) fn vertices(&self) -> Vec<Vec2> {
        match self {
            Self::Rect { .. } => self.bounds().corners().to_vec(),
            Self::Polygon(points) | Self::Line(points) => points.clone(),
        }
    }

    pub(crate) fn corner_count(&self) -> usize {
        match self {
            Self::Rect { .. } => 4,
            Self::Polygon(points) | Self::Line(points) => points.len(),
        }
    }

    pub(crate) fn is_closed(&self) -> bool {
        !matches!(self, Self::Line(_))
    }

    /// The vertices, with the first again at the end if the shape is closed.
    pub(crate) fn outline(&self) -> Vec<Vec2> {
        let mut points = self.vertices();
        points.extend(points.first().copied().filter(|_| self.is_closed()));
        points
    }

    /// Whether any of the outline is in `region`.
    pub(crate) fn outline_touches(&self, region: Bounds) -> bool {
        let touches = |side: &[Vec2]| {
            let turns = region.corners().map(|corner| (side[1] - side[0]).cross(corner - side[0]));
            Bounds::between(side[0], side[1]).overlaps(&region)
                && turns.iter().any(|&t| t <= 0.0)
                && turns.iter().any(|&t| t >= 0.0)
        };
        self.bounds().overlaps(&region) && self.outline().windows(2).any(touches)
    }

    /// The shape in convex pieces. A line's have no thickness.
    pub(crate) fn trapezoids(&self) -> Vec<Trapezoid> {
        match self {
            Self::Rect { .. } => vec![Trapezoid::rect(self.bounds())],
            Self::Polygon(points) => trapezoid::split(points).unwrap_or_default(),
            Self::Line(points) => points.windows(2).map(|s| Trapezoid::segment(s[0], s[1])).collect(),
        }
    }

    /// Says what is wrong with an outline that the physics cannot use.
    pub(crate) fn check(&self) -> Result<(), String> {
        if let Self::Rect { w, h, .. } = *self
            && let Some((key, size)) =
                [("w", w), ("h", h)].into_iter().find(|(_, size)| *size <= 0.0 || size.is_nan())
        {
            return Err(format!(
                "`{key}` is {size}, but a rectangle needs a size above 0; a Line has no thickness"
            ));
        }
        let points = self.vertices();
        points.iter().try_for_each(|&point| point.check())?;
        let (label, least) = (self.label().to_lowercase(), if self.is_closed() { 3 } else { 2 });
        if !(least..=MAX_POINTS).contains(&points.len()) {
            return Err(format!(
                "a {label} needs from {least} to {MAX_POINTS} points, and this has {}",
                points.len()
            ));
        }
        match self {
            Self::Polygon(points)
                if points.len().pow(2) > MAX_SLICES && trapezoid::slices(points) > MAX_SLICES =>
            {
                Err("the polygon has too many sides above each other; cut it into several".into())
            }
            Self::Polygon(points) => match trapezoid::split(points) {
                Err(at) => Err(format!("the polygon crosses itself near ({:.0}, {:.0})", at.x, at.y)),
                Ok(pieces) if pieces.is_empty() => Err("the polygon has no inside; use a Line".into()),
                Ok(_) => Ok(()),
            },
            Self::Line(points) if points.iter().all(|p| *p == points[0]) => {
                Err("the line has no length".into())
            }
            _ => Ok(()),
        }
    }
}

impl Vec2 {
    /// Says why this is no place in a level.
    pub(crate) fn check(self) -> Result<(), String> {
        match [self.x, self.y].into_iter().find(|v| !(-MAX_COORDINATE..=MAX_COORDINATE).contains(v)) {
            Some(v) if !v.is_finite() => Err(format!("the coordinate {v} is not a number")),
            Some(v) => Err(format!("the coordinate {v:?} is not within ±{MAX_COORDINATE} px")),
            None => Ok(()),
        }
    }
}
