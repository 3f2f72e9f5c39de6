//! Shapes cut into convex pieces with upright sides.

use super::{Bounds, Vec2};

/// Two sides closer than this touch rather than cross, in px.
const TOUCHING: f64 = 1e-6;

/// A convex piece with upright left and right sides, either of which may have no height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trapezoid {
    pub left: f64,
    pub right: f64,
    /// The top's `y` at the left and at the right.
    pub top: [f64; 2],
    pub bottom: [f64; 2],
}

impl Trapezoid {
    pub fn rect(bounds: Bounds) -> Self {
        Self { left: bounds.min.x, right: bounds.max.x, top: [bounds.min.y; 2], bottom: [bounds.max.y; 2] }
    }

    pub fn segment(a: Vec2, b: Vec2) -> Self {
        let (a, b) = if a.x <= b.x { (a, b) } else { (b, a) };
        Self { left: a.x, right: b.x, top: [a.y, b.y], bottom: [a.y, b.y] }
    }

    /// The same piece with `y` multiplied by `down`, which is 1 or -1.
    pub fn oriented(self, down: f64) -> Self {
        if down > 0.0 {
            self
        } else {
            Self { top: self.bottom.map(|y| -y), bottom: self.top.map(|y| -y), ..self }
        }
    }

    /// The top alone, with no thickness.
    pub fn lid(self) -> Self {
        Self { bottom: self.top, ..self }
    }

    /// The part from `left` to `right`, which must lie within a piece that has width.
    pub fn slice(self, left: f64, right: f64) -> Self {
        let cut = |[a, b]: [f64; 2]| {
            let side = Side { left: Vec2::new(self.left, a), right: Vec2::new(self.right, b) };
            [side.y_at(left), side.y_at(right)]
        };
        Self { left, right, top: cut(self.top), bottom: cut(self.bottom) }
    }

    /// The `y` of the top and of the bottom in the column `x`, or at the nearer side. It must have width.
    #[inline]
    pub fn span_at(&self, x: f64) -> (f64, f64) {
        let share = ((x - self.left) / (self.right - self.left)).clamp(0.0, 1.0);
        let at = |[left, right]: [f64; 2]| left + (right - left) * share;
        (at(self.top), at(self.bottom))
    }

    /// Whether `point` is in it, or within `slack` px to the side, above or below. It must have width.
    #[inline]
    pub fn contains(&self, point: Vec2, slack: f64) -> bool {
        let (top, bottom) = self.span_at(point.x);
        (self.left - slack..=self.right + slack).contains(&point.x)
            && (top - slack..=bottom + slack).contains(&point.y)
    }

    /// The corners, clockwise from the top left.
    pub fn corners(&self) -> [Vec2; 4] {
        [
            Vec2::new(self.left, self.top[0]),
            Vec2::new(self.right, self.top[1]),
            Vec2::new(self.right, self.bottom[1]),
            Vec2::new(self.left, self.bottom[0]),
        ]
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.corners())
    }
}

#[derive(Clone, Copy)]
struct Side {
    left: Vec2,
    right: Vec2,
}

impl Side {
    fn y_at(&self, x: f64) -> f64 {
        if x == self.right.x {
            return self.right.y;
        }
        self.left.y + (self.right.y - self.left.y) * (x - self.left.x) / (self.right.x - self.left.x)
    }
}

fn columns(points: &[Vec2]) -> Vec<f64> {
    let mut columns: Vec<f64> = points.iter().map(|p| p.x + 0.0).collect();
    columns.sort_by(f64::total_cmp);
    columns.dedup();
    columns
}

/// How many pieces a polygon's sides make when they are cut at the column of every vertex.
pub(super) fn slices(points: &[Vec2]) -> usize {
    let columns = columns(points);
    let rank = |point: &Vec2| columns.partition_point(|&x| x < point.x);
    points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| rank(a).abs_diff(rank(b))).sum()
}

/// Cuts a polygon up by sweeping from left to right. Fails with a place where it crosses itself.
pub(super) fn split(points: &[Vec2]) -> Result<Vec<Trapezoid>, Vec2> {
    // Each side, and whether the outline runs rightward along it.
    let mut sides: Vec<(Side, bool)> =
        (points.iter().zip(points.iter().cycle().skip(1)))
            .filter(|(a, b)| a.x != b.x)
            .map(|(&a, &b)| {
                if a.x < b.x {
                    (Side { left: a, right: b }, true)
                } else {
                    (Side { left: b, right: a }, false)
                }
            })
            .collect();
    sides.sort_by(|a, b| a.0.left.x.total_cmp(&b.0.left.x));
    let cuts = columns(points);

    let mut pieces: Vec<Trapezoid> = Vec::new();
    // For each side, the side below it and the piece between them, as last seen.
    let mut latest: Vec<Option<(usize, usize)>> = vec![None; sides.len()];
    let mut active: Vec<(usize, [f64; 2])> = Vec::new();
    let (mut entered, mut inside_winding) = (0, 0);
    for slab in cuts.windows(2) {
        let (left, right) = (slab[0], slab[1]);
        active.retain(|&(side, _)| sides[side].0.right.x > left);
        while sides.get(entered).is_some_and(|side| side.0.left.x <= left) {
            active.push((entered, [0.0; 2]));
            entered += 1;
        }
        for (side, ys) in &mut active {
            *ys = [sides[*side].0.y_at(left), sides[*side].0.y_at(right)];
        }
        active.sort_by(|a, b| (a.1[0] + a.1[1]).total_cmp(&(b.1[0] + b.1[1])));

        let mut winding = 0;
        for pair in active.windows(2) {
            let ((upper, top), (lower, bottom)) = (pair[0], pair[1]);
            winding += if sides[upper].1 { 1 } else { -1_i32 };
            let heights = [bottom[0] - top[0], bottom[1] - top[1]];
            if heights[0].min(heights[1]) < -TOUCHING {
                let t = heights[0] / (heights[0] - heights[1]);
                return Err(Vec2::new(left + (right - left) * t, top[0] + (top[1] - top[0]) * t));
            }
            if winding == 0 || heights[0].max(heights[1]) <= TOUCHING {
                continue;
            }
            // An outline that crosses at a vertex or an upright side winds twice, or both ways.
            if winding.abs() > 1 || winding == -inside_winding {
                return Err(Vec2::new(left, (top[0] + bottom[0]) / 2.0));
            }
            inside_winding = winding;
            match latest[upper].filter(|&(below, piece)| below == lower && pieces[piece].right == left) {
                Some((_, piece)) => {
                    let piece = &mut pieces[piece];
                    (piece.right, piece.top[1], piece.bottom[1]) = (right, top[1], bottom[1]);
                }
                None => {
                    latest[upper] = Some((lower, pieces.len()));
                    pieces.push(Trapezoid { left, right, top, bottom });
                }
            }
        }
    }
    Ok(pieces)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Rng;
    use crate::sim::scenes::{points, random_polygon};

    #[test]
    fn pieces_add_up_to_the_shoelace_area() {
        let mut rng = Rng::new(1);
        for _ in 0..500 {
            let polygon = random_polygon(&mut rng, Vec2::ZERO, 100.0);
            let twice: f64 =
                polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(a, b)| a.cross(*b)).sum();
            let area = |t: &Trapezoid| (t.right - t.left) * (t.bottom[0] + t.bottom[1] - t.top[0] - t.top[1]);
            let pieces: f64 = split(&polygon).unwrap().iter().map(area).sum();
            assert!((pieces - twice.abs()).abs() < 1e-6, "{polygon:?}");
        }
    }

    #[test]
    fn crossings_are_found_between_vertices_at_one_and_on_an_upright_side() {
        assert_eq!(split(&points(&[(0, 0), (10, 10), (10, 0), (0, 10)])), Err(Vec2::new(5.0, 5.0)));
        assert!(split(&points(&[(0, 0), (5, 5), (10, 10), (10, 0), (5, 5), (0, 10)])).is_err());
        assert!(split(&points(&[(0, 5), (10, 5), (10, 10), (5, 10), (5, 0), (0, 0)])).is_err());
    }

    #[test]
    fn an_outline_may_touch_itself_to_make_a_hole() {
        let frame = [(0, 0), (9, 0), (9, 9), (0, 9), (0, 3), (3, 3), (3, 6), (6, 6), (6, 3), (3, 3), (0, 3)];
        let pieces = split(&points(&frame)).unwrap();
        let area: f64 = pieces.iter().map(|t| (t.right - t.left) * (t.bottom[0] - t.top[0])).sum();
        assert_eq!(area, 72.0);
    }
}
