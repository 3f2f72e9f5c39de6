//! Cuts a box out of a shape.

use super::{Bounds, Geometry, Vec2};

/// A piece that is thinner than this is rounding, in px.
const SLIVER: f64 = 1e-6;

impl Geometry {
    /// The pieces that are left outside `hole`; none if that takes nothing. Of a line that runs along the hole, it takes
    /// what is on its top and its left side, as a tile's own edges are.
    pub(crate) fn without(&self, hole: Bounds) -> Option<Vec<Self>> {
        if !self.bounds().overlaps(&hole) {
            return None;
        }
        match self {
            Self::Rect { .. } => rect_without(self.bounds(), hole),
            Self::Line(points) => line_without(points, hole),
            Self::Polygon(_) => {
                let pieces = Vec::from_iter(self.trapezoids().iter().map(|piece| piece.corners().to_vec()));
                let is_cut = |piece: &Vec<Vec2>| clipped(piece, hole).is_some();
                let rest = |piece: &Vec<Vec2>| match is_cut(piece) {
                    true => around(Bounds::around(piece.clone()), hole)
                        .into_iter()
                        .filter_map(|part| clipped(piece, part))
                        .collect(),
                    false => Vec::from_iter(clipped(piece, self.bounds())),
                };
                pieces.iter().any(is_cut).then(|| pieces.iter().flat_map(rest).collect())
            }
        }
    }
}

/// The parts of `whole` to the left and the right of `hole`, and then above and below it. Some may be inside out.
fn around(whole: Bounds, hole: Bounds) -> [Bounds; 4] {
    let (hole, part) = (hole.overlap(whole), |left, top, right, bottom| Bounds {
        min: Vec2::new(left, top),
        max: Vec2::new(right, bottom),
    });
    [
        part(whole.min.x, whole.min.y, hole.min.x, whole.max.y),
        part(hole.max.x, whole.min.y, whole.max.x, whole.max.y),
        part(hole.min.x, whole.min.y, hole.max.x, hole.min.y),
        part(hole.min.x, hole.max.y, hole.max.x, whole.max.y),
    ]
}

fn has_area(bounds: &Bounds) -> bool {
    bounds.size().x.min(bounds.size().y) > SLIVER
}

fn rect_without(rect: Bounds, hole: Bounds) -> Option<Vec<Geometry>> {
    let piece =
        |part: Bounds| Geometry::Rect { x: part.min.x, y: part.min.y, w: part.size().x, h: part.size().y };
    has_area(&rect.overlap(hole))
        .then(|| around(rect, hole).into_iter().filter(has_area).map(piece).collect())
}

/// The part of the convex `outline` that is in `window`, if that has an area.
fn clipped(outline: &[Vec2], window: Bounds) -> Option<Geometry> {
    let transposed = |point: &Vec2| Vec2::new(point.y, point.x);
    let mut points = outline.to_vec();
    for [low, high] in [[window.min.x, window.max.x], [window.min.y, window.max.y]] {
        points = beyond(&beyond(&points, low, 1.0), high, -1.0).iter().map(transposed).collect();
    }
    points.dedup_by(|a, b| a.distance(*b) <= SLIVER);
    let first = *points.first()?;
    points.pop_if(|last| last.distance(first) <= SLIVER);
    let area: f64 = points.windows(2).map(|side| (side[0] - first).cross(side[1] - first)).sum();
    (area.abs() > SLIVER).then_some(Geometry::Polygon(points))
}

/// The part of the convex `outline` that is past the column `x`, to the right if `sign` is 1 and to the left if it is -1.
fn beyond(outline: &[Vec2], x: f64, sign: f64) -> Vec<Vec2> {
    let mut kept = Vec::new();
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let [start, end] = [from, to].map(|point| (point.x - x) * sign);
        kept.extend((start >= 0.0).then_some(from));
        kept.extend(
            (start * end < 0.0).then(|| Vec2::new(x, from.y + (to.y - from.y) * start / (start - end))),
        );
    }
    kept
}

fn line_without(points: &[Vec2], hole: Bounds) -> Option<Vec<Geometry>> {
    let (mut pieces, mut piece) = (Vec::new(), vec![*points.first()?]);
    for segment in points.windows(2) {
        let (from, along) = (segment[0], segment[1] - segment[0]);
        // The shares of the segment between which it is level with the hole on one axis.
        let within = |start: f64, by: f64, low: f64, high: f64| match by == 0.0 {
            true if (low..high).contains(&start) => (0.0, 1.0),
            true => (1.0, 0.0),
            false => {
                (((low - start) / by).min((high - start) / by), ((low - start) / by).max((high - start) / by))
            }
        };
        let (across, down) = (
            within(from.x, along.x, hole.min.x, hole.max.x),
            within(from.y, along.y, hole.min.y, hole.max.y),
        );
        let (enter, leave) = (across.0.max(down.0).max(0.0), across.1.min(down.1).min(1.0));
        if (leave - enter) * along.length() > SLIVER {
            piece.push(from + along * enter);
            pieces.push(std::mem::replace(&mut piece, vec![from + along * leave]));
        }
        piece.push(segment[1]);
    }
    let is_cut = !pieces.is_empty();
    pieces.push(piece);
    for piece in &mut pieces {
        piece.dedup_by(|a, b| a.distance(*b) <= SLIVER);
    }
    is_cut.then(|| pieces.into_iter().filter(|piece| piece.len() > 1).map(Geometry::Line).collect())
}

#[cfg(all(test, feature = "tools"))]
mod tests {
    use crate::sim::scenes::{points, random_polygon};
    use crate::sim::{Bounds, Geometry, Rng, Vec2};

    #[test]
    fn a_point_is_in_one_piece_if_it_was_in_the_shape_and_not_in_the_hole() {
        let count = |shapes: &[Geometry], point| {
            shapes.iter().flat_map(Geometry::trapezoids).filter(|piece| piece.contains(point, 0.0)).count()
        };
        for seed in 0..200 {
            let rng = &mut Rng::new(seed);
            let place = |rng: &mut Rng| Vec2::new(rng.between(-60.0, 60.0), rng.between(-60.0, 60.0));
            let shape = match seed % 3 {
                0 => Geometry::Rect { x: -40.0, y: -16.0, w: 80.0, h: 32.0 },
                _ => Geometry::Polygon(random_polygon(rng, Vec2::ZERO, 60.0)),
            };
            let corner = place(rng).rounded(0.125);
            let hole = Bounds::between(corner, corner + Vec2::new(24.0, 40.0));
            let pieces = shape.without(hole).unwrap_or_else(|| vec![shape.clone()]);
            assert_eq!(pieces.iter().try_for_each(Geometry::check), Ok(()), "seed {seed}");
            for point in (0..300).map(|_| place(rng)) {
                let expected =
                    if hole.contains(point) { 0 } else { count(std::slice::from_ref(&shape), point) };
                assert_eq!(count(&pieces, point), expected, "seed {seed}: {point:?}");
            }
        }
    }

    #[test]
    fn a_line_goes_with_the_tile_that_it_is_the_top_of() {
        let line = |pairs: &[(i32, i32)]| Geometry::Line(points(pairs));
        let tile = |y: f64| Bounds::between(Vec2::new(16.0, y), Vec2::new(32.0, y + 16.0));
        let ledge = line(&[(0, 16), (48, 16), (64, 0)]);
        assert_eq!(
            ledge.without(tile(16.0)),
            Some(vec![line(&[(0, 16), (16, 16)]), line(&[(32, 16), (48, 16), (64, 0)])])
        );
        assert_eq!(ledge.without(tile(0.0)), None);
        assert_eq!(line(&[(16, 16), (32, 32)]).without(tile(16.0)), Some(Vec::new()));
    }
}
