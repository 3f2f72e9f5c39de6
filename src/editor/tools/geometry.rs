//! The tools' geometric questions, put to parry2d. The physics has its own answers, whose bits never change.

use parry2d_f64::bounding_volume::Aabb;
use parry2d_f64::math::Vector;
use parry2d_f64::query::{PointQuery, Ray, RayCast};
use parry2d_f64::shape::Segment;
use parry2d_f64::utils::point_in_poly2d;

use crate::sim::{Bounds, Geometry, Vec2};

/// The place on a path that is nearest to a point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nearest {
    pub at: Vec2,
    pub distance: f64,
    /// The index of the side that it is on.
    pub side: usize,
}

/// None if `path` comes no nearer to `point` than `reach`.
pub(super) fn nearest_on(path: &[Vec2], point: Vec2, reach: f64) -> Option<Nearest> {
    let on_side = |(side, segment): (usize, Segment)| {
        let at = segment.project_local_point(vector(point), false).point;
        Nearest { at: Vec2::new(at.x, at.y), distance: at.distance(vector(point)), side }
    };
    let near = sides(path).enumerate().map(on_side).filter(|nearest| nearest.distance <= reach);
    near.min_by(|a, b| a.distance.total_cmp(&b.distance))
}

/// The index of the nearest of `points` that is within `reach` of `point`.
pub(super) fn nearest_of(points: &[Vec2], point: Vec2, reach: f64) -> Option<usize> {
    let distances = points.iter().map(|&other| vector(other).distance(vector(point))).enumerate();
    distances
        .filter(|&(_, distance)| distance <= reach)
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(index, _)| index)
}

/// Whether `point` is inside `geometry`, or within `reach` of its outline.
pub(super) fn is_on(geometry: &Geometry, point: Vec2, reach: f64) -> bool {
    let corners = Vec::from_iter(geometry.vertices().into_iter().map(vector));
    (geometry.is_closed() && point_in_poly2d(vector(point), &corners))
        || nearest_on(&geometry.outline(), point, reach).is_some()
}

/// Whether any of `path` is in `area`.
pub(super) fn crosses(path: &[Vec2], area: Bounds) -> bool {
    let area = Aabb::new(vector(area.min), vector(area.max));
    sides(path).any(|side| {
        area.contains_local_point(side.a)
            || area.intersects_local_ray(&Ray::new(side.a, side.b - side.a), 1.0)
    })
}

/// A lone point is one side of no length.
fn sides(path: &[Vec2]) -> impl Iterator<Item = Segment> {
    let ends = path.iter().skip(usize::from(path.len() > 1));
    path.iter().zip(ends).map(|(&a, &b)| Segment::new(vector(a), vector(b)))
}

fn vector(point: Vec2) -> Vector {
    Vector::new(point.x, point.y)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Rng;

    #[test]
    fn parry_and_the_physics_agree_on_random_figures() {
        let mut rng = Rng::new(1);
        let (mut inside, mut crossing) = (0, 0);
        for round in 0..2000 {
            let [a, b, c, point, corner] =
                [(); 5].map(|()| Vec2::new(rng.between(0.0, 99.0), rng.between(0.0, 99.0)));
            let figure = match round % 3 {
                0 => Geometry::Polygon(vec![a, b, c]),
                1 => Geometry::Line(vec![a, a, b, c]),
                _ => Geometry::rect(Bounds::between(a, b)),
            };
            let (outline, area) = (figure.outline(), Bounds::between(point, corner));
            let distance = point.distance_to_path(&outline);
            assert!((nearest_on(&outline, point, 200.0).unwrap().distance - distance).abs() < 1e-9);
            assert_eq!(is_on(&figure, point, 3.0), figure.contains(point) || distance <= 3.0);
            assert_eq!(crosses(&outline, area), figure.outline_touches(area));
            inside += usize::from(is_on(&figure, point, 3.0));
            crossing += usize::from(crosses(&outline, area));
        }
        assert!((100..1900).contains(&inside) && (100..1900).contains(&crossing));
    }
}
