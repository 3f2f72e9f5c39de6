//! Levels of any size, for the bake's benchmarks and tests.

use crate::sim::{Cycle, Gate, Geometry, Kind, Motion, Properties, Rng, Shape, Starts, Vec2};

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

/// Storeys that are 10 tiles high, in a level of this many tiles across and down. They have pits, ledges and ladders. The
/// second list has what may be added to them: ferries over some of the pits, and doors and flames on some of the floors,
/// each as many as `counts` says.
pub(crate) fn storeys(columns: usize, rows: usize, counts: [usize; 3], seed: u64) -> [Vec<Shape>; 2] {
    const BAY: usize = 20;
    let tiles = |x: usize, y: usize, w: usize, h: usize, kind| {
        Shape::rect(16.0 * x as f64, 16.0 * y as f64, 16.0 * w as f64, 16.0 * h as f64, kind)
    };
    let solid = |x, y, w, h| tiles(x, y, w, h, Kind::Solid);
    let mut rng = Rng::new(seed);
    let mut still = vec![solid(0, 0, columns, 1), solid(0, 0, 1, rows), solid(columns - 1, 0, 1, rows)];
    let (mut pits, mut floors) = (Vec::new(), Vec::new());
    for y in (9..rows).rev().step_by(10) {
        let (mut from, is_lowest) = (0, y == rows - 1);
        for x in (1..columns - BAY - 1).step_by(BAY) {
            // The floor up to a gap.
            let mut gap = |left: usize, width: usize| {
                let start = std::mem::replace(&mut from, left + width);
                solid(start, y, left - start, 1)
            };
            let shapes = match rng.below(5) {
                0 if !is_lowest => {
                    pits.push((x + 5, y));
                    vec![gap(x + 5, 10)]
                }
                1 if !is_lowest => vec![gap(x + 8, 2), tiles(x + 8, y, 2, 10, Kind::Ladder)],
                2 => vec![solid(x + 4, y - 2, 5, 2), tiles(x + 11, y - 5, 5, 1, Kind::OneWay)],
                3 => vec![solid(x + 6, y - 3, 6, 1)],
                _ => {
                    floors.push((x + 10, y));
                    Vec::new()
                }
            };
            still.extend(shapes);
        }
        still.push(solid(from, y, columns - from, 1));
    }
    let mut parts = Vec::new();
    for index in 0..counts.iter().sum() {
        let places = if index < counts[0] { &mut pits } else { &mut floors };
        if places.is_empty() {
            continue;
        }
        let ((x, y), ticks) = (places.swap_remove(rng.below(places.len())), 30 * rng.below(3) as u32);
        let (mut shape, mut properties) = (tiles(x, y - 3, 2, 3, Kind::Hazard), Properties::default());
        if index < counts[0] {
            shape = tiles(x, y, 3, 1, Kind::OneWay);
            properties.motion = Some(shuttle(Vec2::new(112.0, 0.0), 120 + ticks, 0));
        } else if index < counts[0] + counts[1] {
            shape = solid(x, y - 9, 1, 9);
            properties.gate = Some(format!("door {index}").into());
        } else {
            properties.cycle = Some(Cycle { on: 60, off: 60 + ticks, phase: 0 });
        }
        shape.properties = properties;
        parts.push(shape);
    }
    [still, parts]
}

/// The gates that `shapes` name, one each. An agent may force them.
pub(crate) fn gates_of(shapes: &[Shape]) -> Vec<Gate> {
    let names = shapes.iter().filter_map(|shape| Some(shape.properties.gate.as_ref()?.name.clone()));
    names.map(|name| Gate { name, open: false, force_ticks: Some(40) }).collect()
}

/// Two shores with `count` lifts between them. The period of each is `pitch` ticks off that of the one before.
pub(crate) fn lifts(count: usize, pitch: u32) -> Vec<Shape> {
    let lift = |index: u32| {
        let mut lift = Shape::rect(180.0 + 90.0 * f64::from(index), 280.0, 48.0, 8.0, Kind::OneWay);
        let ticks = 74 + index % 5 * pitch / 2 - pitch;
        lift.properties.motion = Some(shuttle(Vec2::new(0.0, 80.0), ticks, (37 * index % 100) as i32));
        lift
    };
    let shores = [0.0, 190.0 + 90.0 * count as f64].map(|x| Shape::rect(x, 320.0, 160.0, 16.0, Kind::Solid));
    shores.into_iter().chain((0..count as u32).map(lift)).collect()
}

/// There in `ticks`, and back in as many.
fn shuttle(way: Vec2, ticks: u32, phase: i32) -> Motion {
    Motion {
        keys: vec![(0, Vec2::ZERO), (ticks, way), (2 * ticks, Vec2::ZERO)],
        phase,
        starts: Starts::Always,
    }
}
