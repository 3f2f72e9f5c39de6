//! Seeded levels with items, for the solver's benchmarks and tests.

use crate::formats::Level;
use crate::sim::{Crumble, Gate, Grants, Item, Kind, Profile, Rng, Shape, Switch, Vec2};

const TILE: f64 = 16.0;
const COLUMNS: usize = 20;
const ROWS: usize = 11;

/// A hall is this wide and high, in px.
const HALL: Vec2 = Vec2::new(640.0, 320.0);

fn abilities() -> [(&'static str, Grants); 3] {
    [
        ("boots", [("air_jumps", 1.0)].into()),
        ("cloak", [("dash_speed", 420.0)].into()),
        ("claws", [("wall_jump_speed", 380.0)].into()),
    ]
}

fn gated(mut shape: Shape, gate: &str) -> Shape {
    shape.properties.gate = Some(gate.to_owned().into());
    shape
}

fn gate(name: &str) -> Gate {
    Gate { name: name.into(), ..Gate::default() }
}

/// A walled room with a key and its door, an ability, a switch and its door or bridge, coins and an exit. It may have spikes,
/// a ladder, and a block that crumbles for good. All is placed at random, for a body whose numbers are random too.
pub(crate) fn small_room(seed: u64) -> Level {
    let mut rng = Rng::new(seed);
    let tiles = |x: usize, y: usize, w: usize, h: usize, kind| {
        Shape::rect(TILE * x as f64, TILE * y as f64, TILE * w as f64, TILE * h as f64, kind)
    };
    let walls = [(0, 0, COLUMNS, 1), (0, ROWS - 1, COLUMNS, 1), (0, 0, 1, ROWS), (COLUMNS - 1, 0, 1, ROWS)];
    let mut shapes = Vec::from(walls.map(|(x, y, w, h)| tiles(x, y, w, h, Kind::Solid)));
    // The start is on a step, which may be too high to get back onto.
    let step = ROWS - 1 - rng.below(6);
    shapes.push(tiles(1, step, 2, ROWS - step, Kind::Solid));
    // The left end, the row and the length of each floor that things can be put on.
    let mut floors = vec![(1, step, 2), (3, ROWS - 1, COLUMNS - 4), (3, ROWS - 1, COLUMNS - 4)];
    for _ in 0..3 + rng.below(4) {
        let (x, y) = (3 + rng.below(COLUMNS - 6), 3 + rng.below(ROWS - 4));
        let w = (1 + rng.below(4)).min(COLUMNS - 1 - x);
        shapes.push(match rng.below(5) {
            0 => tiles(x, y, w, 1, Kind::OneWay),
            1 => tiles(x, y, w.min(2), ROWS - y, Kind::Solid),
            _ => tiles(x, y, w, 1, Kind::Solid),
        });
        floors.push((x, y, w));
    }
    let last = shapes.len() - 1;
    shapes[last].properties.crumble = rng.chance(0.25).then_some(Crumble { after: 12, back: 0 });
    let mut door = |name: &str| {
        let (x, top) = (5 + rng.below(COLUMNS - 8), [1, 1, 5, 7][rng.below(4)]);
        gated(tiles(x, top, 1, ROWS - 1 - top, Kind::Solid), name)
    };
    shapes.extend([door("red"), door("blue")]);
    if rng.chance(0.4) {
        shapes[last + 2] =
            gated(tiles(3 + rng.below(COLUMNS - 8), 4 + rng.below(5), 3, 1, Kind::Solid), "!blue");
    }
    shapes.extend(
        rng.chance(0.25)
            .then(|| tiles(4 + rng.below(COLUMNS - 7), ROWS - 2, 1 + rng.below(2), 1, Kind::Hazard)),
    );
    shapes.extend(rng.chance(0.2).then(|| tiles(3 + rng.below(COLUMNS - 5), 4, 1, ROWS - 5, Kind::Ladder)));

    let (for_ticks, ability) = (rng.chance(0.3).then(|| 40 + rng.below(80) as u32), rng.below(3));
    let profile = Profile {
        name: "player".into(),
        height: 14.0,
        run_speed: rng.between(90.0, 150.0).round(),
        jump_speed: rng.between(270.0, 370.0).round(),
        ..Profile::default()
    };
    let mut place = |highest: f64| {
        let (x, y, w) = floors[rng.below(floors.len())];
        Vec2::new(TILE * (x as f64 + rng.between(0.0, w as f64)), TILE * y as f64 - rng.between(6.0, highest))
            .rounded(1.0)
    };
    let (name, grants) = abilities()[ability].clone();
    let items = vec![
        Item { opens: Some("red".into()), ..Item::coin("key", place(40.0)) },
        Item { grants, ..Item::coin(name, place(40.0)) },
        Item::coin("coin 1", place(90.0)),
        Item::coin("coin 2", place(90.0)),
        Item::coin("coin 3", place(90.0)),
        Item { exit: true, ..Item::coin("exit", place(20.0)) },
    ];
    Level {
        start: Some(Vec2::new(2.0 * TILE, TILE * step as f64)),
        profiles: vec![profile.into()],
        gates: vec![gate("red"), gate("blue")],
        switches: vec![Switch { at: place(30.0), size: Switch::SIZE, gate: "blue".into(), for_ticks }],
        items,
        shapes,
        ..Level::default()
    }
}

/// A row of 13 halls of ledges, with about 300 nodes. Each of three abilities is needed to get out of one hall. The doors
/// are shared among the halls, and the keys lie in the hall before their door, or all in the first if they `are_loose`.
pub(crate) fn castle(keys: usize, coins: usize, are_loose: bool) -> Level {
    const HALLS: usize = 13;
    let mut rng = Rng::new(7);
    let solid = |x, y, w, h| Shape::rect(x, y, w, h, Kind::Solid);
    let length = HALL.x * HALLS as f64;
    let mut shapes = vec![
        solid(0.0, -TILE, length, TILE),
        solid(0.0, HALL.y, length, TILE),
        solid(-TILE, 0.0, TILE, HALL.y),
        solid(length, 0.0, TILE, HALL.y),
    ];
    let mut ledges = vec![Vec::new(); HALLS];
    for (hall, ledges) in ledges.iter_mut().enumerate() {
        let left = HALL.x * hall as f64;
        // In a hall that takes an ability, the ledges keep well away from the way out.
        let (columns, rows) = if hall % 4 == 2 { (2, 5) } else { (5, 5) };
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let x = left
                + 24.0
                + 100.0 * f64::from(column)
                + 44.0 * f64::from(row % 2)
                + rng.between(0.0, 12.0).round();
            let (y, w) = (
                HALL.y - 50.0 * f64::from(row + 1) + rng.between(0.0, 6.0).round(),
                rng.between(32.0, 48.0).round(),
            );
            shapes.push(solid(x, y, w, 8.0));
            ledges.push(Vec2::new(x + w / 2.0, y));
        }
        let end = left + HALL.x - 48.0;
        shapes.extend(match hall {
            2 => vec![solid(end - 48.0, HALL.y - 104.0, 32.0, 104.0)],
            6 => vec![
                Shape::rect(end - 240.0, HALL.y - 4.0, 222.0, 4.0, Kind::Hazard),
                solid(end - 300.0, 0.0, 280.0, HALL.y - 120.0),
            ],
            10 => vec![
                solid(end - 64.0, 48.0, 16.0, HALL.y - 48.0),
                solid(end - 140.0, 0.0, 16.0, HALL.y - 48.0),
            ],
            _ => Vec::new(),
        });
        shapes.push(solid(end, 0.0, 48.0, HALL.y - 48.0));
    }
    let mut over = |hall: usize, height: f64| {
        ledges[hall][rng.below(ledges[hall].len())]
            + Vec2::new(rng.between(-14.0, 14.0), -rng.between(6.0, height)).rounded(1.0)
    };
    let mut level = Level { start: Some(Vec2::new(12.0, HALL.y)), ..Level::default() };
    for key in 0..keys {
        let (name, hall) = (format!("door {key}"), key % (HALLS - 1));
        let x = HALL.x * (hall + 1) as f64 - 44.0 + 4.0 * (key / (HALLS - 1)) as f64;
        shapes.push(gated(solid(x, HALL.y - 48.0, 3.0, 48.0), &name));
        level.items.push(Item {
            opens: Some(name.clone()),
            ..Item::coin(format!("key {key}"), over(if are_loose { 0 } else { hall }, 12.0))
        });
        level.gates.push(gate(&name));
    }
    let abilities = abilities().into_iter().zip([1, 5, 9]);
    level.items.extend(
        abilities.map(|((name, grants), hall)| Item { grants, ..Item::coin(name, over(hall, 12.0)) }),
    );
    level.items.push(Item { exit: true, ..Item::coin("exit", (length - 12.0, HALL.y - 8.0)) });
    level.items.extend((0..coins).map(|coin| Item::coin(format!("coin {coin}"), over(coin % HALLS, 36.0))));
    Level { shapes, ..level }
}
