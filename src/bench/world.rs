//! Seeded levels of any size.

use crate::formats::Level;
use crate::sim::{Geometry, Kind, Rng, Shape, Vec2};

/// From one platform to the next, in px.
const PITCH: Vec2 = Vec2::new(104.0, 44.0);

/// A staggered field of slabs, hills and one-way platforms, each of them a node, twice as many across as down.
pub(super) fn world(nodes: usize, seed: u64) -> Level {
    let (mut rng, columns) = (Rng::new(seed), (2.0 * nodes as f64).sqrt() as usize);
    let platform = |index: usize| {
        let (column, row) = ((index % columns) as f64, (index / columns) as f64);
        let x = ((column + row % 2.0 / 2.0) * PITCH.x + rng.between(-12.0, 12.0)).round();
        let (y, w) = ((row * PITCH.y + rng.between(-5.0, 5.0)).round(), rng.between(40.0, 64.0).round());
        let points = |ys: &[f64]| {
            Vec::from_iter(ys.iter().zip([0.0, w, w / 2.0]).map(|(dy, dx)| Vec2::new(x + dx, y + dy)))
        };
        match rng.below(4) {
            0 => Shape::new(Geometry::Line(points(&[0.0, 0.0])), Kind::OneWay),
            1 => Shape::new(Geometry::Polygon(points(&[6.0, 6.0, -2.0])), Kind::Solid),
            _ => Shape::rect(x, y, w, 8.0, Kind::Solid),
        }
    };
    Level { shapes: (0..nodes).map(platform).collect(), ..Level::default() }
}
