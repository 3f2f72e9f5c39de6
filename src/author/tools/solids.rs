//! Measures the gaps between solids as they are drawn. The physics cannot: it has grown them by the body's size.

use crate::sim::{Bounds, Kind, Shape, Vec2};

/// How finely a gap is measured, in px.
pub(super) const PROBE: f64 = 0.25;
/// The most steps in which one side of a gap is looked for.
const MOST_STEPS: f64 = 400.0;

/// The solid shapes in some region.
pub(super) struct Solids<'a>(Vec<&'a Shape>);

#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    pub middle: Vec2,
    /// The size of the gap, in px.
    pub size: f64,
}

/// What an upright line meets.
#[derive(Clone, Copy, Debug)]
pub(super) enum Shaft {
    /// A solid lies across it.
    Shut,
    /// The way is too narrow, and this is the first of its narrowest places.
    Narrow(Gap),
    Wide,
}

impl<'a> Solids<'a> {
    pub fn within(shapes: &'a [Shape], region: Bounds) -> Self {
        let is_wanted = |shape: &&Shape| shape.kind == Kind::Solid && shape.bounds().overlaps(&region);
        Self(shapes.iter().filter(is_wanted).collect())
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec2> {
        self.0.iter().flat_map(|shape| shape.geometry.vertices())
    }

    /// A line counts as one probe thick.
    fn contain(&self, point: Vec2) -> bool {
        let mut near = self.0.iter().filter(|shape| shape.bounds().grown(PROBE, PROBE).contains(point));
        near.any(|Shape { geometry, .. }| match geometry.is_closed() {
            true => geometry.contains(point),
            false => point.distance_to_path(&geometry.outline()) <= PROBE / 2.0,
        })
    }

    /// The gap that `point` is in, on a line `along` it, if that is too small for a body of `size`.
    pub fn gap_at(&self, point: Vec2, along: Vec2, size: f64) -> Option<Gap> {
        if self.contain(point) {
            return None;
        }
        let step = PROBE.max(size / MOST_STEPS);
        let room = |sign: f64| {
            let mut distances = (0..=(size / step) as u32).map(|steps| f64::from(steps) * step);
            distances.find(|distance| self.contain(point + along * (sign * (distance + step / 2.0))))
        };
        let (before, after) = (room(-1.0)?, room(1.0)?);
        let gap = Gap { middle: point + along * ((after - before) / 2.0), size: before + after };
        (gap.size <= size).then_some(gap)
    }

    /// What the column `x` is like for a body of `width`, between the heights `from` and `to`.
    pub fn shaft(&self, x: f64, [from, to]: [f64; 2], width: f64) -> Shaft {
        // A gap is narrowest beside a corner. One of the rows is on it, for a line that has no inside.
        let rows = self.corners().flat_map(|corner| [-PROBE, PROBE / 4.0, PROBE].map(|by| corner.y + by));
        let mut rows = Vec::from_iter(rows.filter(|y| (from.min(to)..=from.max(to)).contains(y)));
        rows.sort_by(|a, b| (a - from).abs().total_cmp(&(b - from).abs()));
        rows.dedup();
        let points = || rows.iter().map(|&y| Vec2::new(x, y));
        if points().any(|point| self.contain(point)) {
            return Shaft::Shut;
        }
        let gaps = points().filter_map(|point| self.gap_at(point, Vec2::new(1.0, 0.0), width));
        gaps.min_by(|a, b| a.size.total_cmp(&b.size)).map_or(Shaft::Wide, Shaft::Narrow)
    }
}
