//! Outlines in a level's pixels, and the joining of those that are boxes.

use godot::prelude::*;
use hopgraph::{Geometry, Vec2};

use crate::calls::ours;

/// The editor's bake keeps places in this many parts of a pixel, and what is read in play has to meet those exactly.
const PARTS: f64 = 256.0;
/// Boxes that are this near are joined, in px. Rounding leaves such gaps between the tiles of a scaled layer.
const SEAM: f64 = 2.0 / PARTS;

/// The top left and the bottom right corner of a box.
pub type Corners = [Vec2; 2];

/// One collision shape, or one polygon of a tile.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    pub points: Vec<Vec2>,
    /// Whether the points are a line, and not round an area.
    pub is_line: bool,
    /// Its collision layer.
    pub layer: u32,
    /// What a tile's custom data calls it.
    pub names: Vec<String>,
    pub is_one_way: bool,
    /// How fast it carries a body along, in px/s.
    pub belt: f64,
}

impl Outline {
    pub fn new(points: impl IntoIterator<Item = Vector2>, is_line: bool, layer: u32) -> Self {
        let mut points = Vec::from_iter(points.into_iter().map(|point| rounded(ours(point))));
        points.dedup();
        if !is_line && points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        Self { points, is_line, layer, names: Vec::new(), is_one_way: false, belt: 0.0 }
    }

    pub fn bounds(&self) -> Corners {
        around(self.points.iter().copied())
    }

    /// Whether it is an upright box.
    pub fn is_box(&self) -> bool {
        let [min, max] = self.bounds();
        let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
        !self.is_line && self.points.len() == 4 && corners.iter().all(|corner| self.points.contains(corner))
    }

    pub fn geometry(&self, place: Vec2) -> Geometry {
        let points = || self.points.iter().map(|&point| point + place).collect();
        match self.is_line {
            true => Geometry::Line(points()),
            false if self.is_box() => rect(self.bounds().map(|corner| corner + place)),
            false => Geometry::Polygon(points()),
        }
    }
}

pub fn rounded(point: Vec2) -> Vec2 {
    // Adding 0 turns a negative zero into the other.
    let round = |value: f64| (value * PARTS).round() / PARTS + 0.0;
    Vec2::new(round(point.x), round(point.y))
}

pub fn around(points: impl IntoIterator<Item = Vec2>) -> Corners {
    let nothing = [Vec2::new(f64::MAX, f64::MAX), Vec2::new(f64::MIN, f64::MIN)];
    points.into_iter().fold(nothing, |[min, max], Vec2 { x, y }| {
        [Vec2::new(min.x.min(x), min.y.min(y)), Vec2::new(max.x.max(x), max.y.max(y))]
    })
}

pub fn corners_of(rect: Rect2) -> [Vector2; 4] {
    [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
        .map(|(x, y)| rect.position + rect.size * Vector2::new(x, y))
}

pub fn rect([min, max]: Corners) -> Geometry {
    Geometry::Rect { x: min.x, y: min.y, w: max.x - min.x, h: max.y - min.y }
}

/// Joins the boxes that are side by side in a row.
pub fn join_rows(boxes: &mut Vec<Corners>) {
    boxes.sort_by(|a, b| {
        a[0].y.total_cmp(&b[0].y).then(a[1].y.total_cmp(&b[1].y)).then(a[0].x.total_cmp(&b[0].x))
    });
    boxes.dedup_by(|next, run| {
        let joins = (next[0].y, next[1].y) == (run[0].y, run[1].y) && next[0].x <= run[1].x + SEAM;
        if joins {
            run[1].x = run[1].x.max(next[1].x);
        }
        joins
    });
}

/// Joins the boxes that stand on each other in a column.
pub fn join_columns(boxes: &mut Vec<Corners>) {
    let transpose = |boxes: &mut Vec<Corners>| {
        boxes.iter_mut().flatten().for_each(|corner| *corner = Vec2::new(corner.y, corner.x));
    };
    transpose(boxes);
    join_rows(boxes);
    transpose(boxes);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_with_a_hole_becomes_four_boxes() {
        let at = |x: i32, y: i32| Vec2::new(f64::from(16 * x), f64::from(16 * y));
        let cells = (0..25).map(|index| (index % 5, index / 5)).filter(|&cell| cell != (2, 2));
        let mut boxes = Vec::from_iter(cells.map(|(x, y)| [at(x, y), at(x + 1, y + 1)]));
        join_rows(&mut boxes);
        join_columns(&mut boxes);
        let expected =
            [[at(0, 2), at(2, 3)], [at(0, 0), at(5, 2)], [at(0, 3), at(5, 5)], [at(3, 2), at(5, 3)]];
        assert_eq!(boxes, expected);
    }
}
