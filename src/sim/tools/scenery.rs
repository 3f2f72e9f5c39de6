//! Levels of any size, for the bake's benchmarks and tests.

use crate::sim::{Geometry, Kind, Rng, Shape, Vec2};

const TILE: f64 = 16.0;

/// Ledges on alternate sides of a shaft, with a clear drop down its middle.
pub(crate) fn tower(floors: usize) -> Vec<Shape> {
    let height = 48.0 * floors as f64;
    let ledge =
        |floor: usize| Shape::rect(112.0 * (floor % 2) as f64, 48.0 * floor as f64, 80.0, 8.0, Kind::Solid);
    let shell = [(0.0, height, 192.0, TILE), (-TILE, 0.0, TILE, height), (192.0, 0.0, TILE, height)];
    shell
        .into_iter()
        .map(|(x, y, w, h)| Shape::rect(x, y, w, h, Kind::Solid))
        .chain((0..floors).map(ledge))
        .collect()
}

/// One ladder through one-way floors that are too far apart to jump.
pub(crate) fn ladder(floors: usize) -> Vec<Shape> {
    let height = 80.0 * floors as f64;
    let floor = |floor: usize| {
        let y = 80.0 * floor as f64;
        Shape::new(Geometry::Line(vec![Vec2::new(0.0, y), Vec2::new(192.0, y)]), Kind::OneWay)
    };
    let base = [
        Shape::rect(0.0, height, 192.0, TILE, Kind::Solid),
        Shape::rect(80.0, 0.0, TILE, height, Kind::Ladder),
    ];
    base.into_iter().chain((0..floors).map(floor)).collect()
}

/// Noise in tiles, smoothed by letting each take after its neighbours.
pub(crate) fn cave(columns: usize, rows: usize, seed: u64) -> Vec<Shape> {
    let mut rng = Rng::new(seed);
    let mut rock: Vec<Vec<bool>> =
        (0..rows).map(|_| (0..columns).map(|_| rng.chance(0.45)).collect()).collect();
    for _ in 0..4 {
        let is_rock = |x: usize, y: usize| {
            let at = |k: usize| rock.get((y + k / 3).checked_sub(1)?)?.get((x + k % 3).checked_sub(1)?);
            (0..9).filter(|&k| at(k).is_none_or(|&rock| rock)).count() >= 5
        };
        rock = (0..rows).map(|y| (0..columns).map(|x| is_rock(x, y)).collect()).collect();
    }
    let mut shapes = Vec::new();
    for (y, row) in rock.iter().enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            if run[0] {
                shapes.push(Shape::rect(
                    TILE * x as f64,
                    TILE * y as f64,
                    TILE * run.len() as f64,
                    TILE,
                    Kind::Solid,
                ));
            }
            x += run.len();
        }
    }
    shapes
}
