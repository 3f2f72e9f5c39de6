//! Seeded levels, profiles and buttons for tests.

use super::{Geometry, Input, Kind, Motion, Profile, Rng, Shape, ShapeId, Starts, Vec2};

/// The ids of the shapes at these places in a level that has just been opened.
pub fn ids(places: &[usize]) -> std::collections::BTreeSet<ShapeId> {
    places.iter().map(|&place| ShapeId(place as u32 + 1)).collect()
}

pub fn named(name: &str, mut shape: Shape) -> Shape {
    shape.properties.name = name.into();
    shape
}

pub fn points(pairs: &[(i32, i32)]) -> Vec<Vec2> {
    pairs.iter().map(|&(x, y)| Vec2::new(x.into(), y.into())).collect()
}

pub fn rect(x: i32, y: i32, w: i32, h: i32, kind: Kind) -> Shape {
    Shape::rect(x.into(), y.into(), w.into(), h.into(), kind)
}

pub fn solid(x: i32, y: i32, w: i32, h: i32) -> Shape {
    rect(x, y, w, h, Kind::Solid)
}

pub fn polygon(pairs: &[(i32, i32)]) -> Shape {
    Shape::new(Geometry::Polygon(points(pairs)), Kind::Solid)
}

pub fn line(pairs: &[(i32, i32)], kind: Kind) -> Shape {
    Shape::new(Geometry::Line(points(pairs)), kind)
}

pub fn transformed(shapes: &[Shape], f: impl Fn(Vec2) -> Vec2) -> Vec<Shape> {
    shapes.iter().map(|shape| shape.reshaped(shape.geometry.mapped(&f))).collect()
}

/// A star-shaped polygon, which never crosses itself, in either winding.
pub fn random_polygon(rng: &mut Rng, centre: Vec2, radius: f64) -> Vec<Vec2> {
    let spokes = [(1, 0), (2, 1), (1, 2), (0, 1), (-1, 1), (-1, 0), (-2, -1), (0, -1), (1, -1)];
    let mut polygon: Vec<Vec2> = (points(&spokes).into_iter())
        .map(|spoke| centre + spoke * (radius * rng.between(0.3, 1.0) / spoke.distance(Vec2::ZERO)))
        .collect();
    if rng.chance(0.5) {
        polygon.reverse();
    }
    polygon
}

/// A room 480 by 320 px, cluttered with overlapping shapes of every kind. Half of all seeds are
/// on a grid, where things meet exactly; the rest are not.
pub fn random_level(rng: &mut Rng) -> Vec<Shape> {
    let grid = if rng.chance(0.5) { 1.0 / 8.0 } else { 1000.0 };
    let mut shapes = vec![
        solid(-16, 320, 512, 32),
        solid(-16, -16, 16, 336),
        solid(480, -16, 16, 336),
        solid(0, -16, 480, 16),
    ];
    for _ in 0..6 + rng.below(14) {
        let at = Vec2::new(rng.between(0.0, 440.0), rng.between(40.0, 320.0));
        let size = Vec2::new(rng.between(8.0, 120.0), rng.between(8.0, 48.0));
        let block = |size: Vec2| Geometry::Rect { x: at.x, y: at.y, w: size.x, h: size.y };
        let (geometry, kind) = match rng.below(12) {
            0..=3 => (block(size), Kind::Solid),
            4 => (Geometry::Polygon(random_polygon(rng, at, size.y + 16.0)), Kind::Solid),
            5 | 6 => {
                let peak = at + Vec2::new(size.x * rng.below(3) as f64 / 2.0, -size.y);
                (Geometry::Polygon(vec![at, peak, at + Vec2::new(size.x, 0.0)]), Kind::Solid)
            }
            7 => (Geometry::Line(vec![at, at + Vec2::new(size.x, 0.0)]), Kind::OneWay),
            8 | 9 => {
                let bend = |k: f64, rng: &mut Rng| at + Vec2::new(size.x * k / 2.0, rng.between(-24.0, 24.0));
                let path = (0..4).map(|k| bend(f64::from(k), rng)).collect();
                (Geometry::Line(path), if rng.chance(0.6) { Kind::OneWay } else { Kind::Solid })
            }
            10 => (block(Vec2::new(16.0, size.x + 24.0)), Kind::Ladder),
            _ => (block(Vec2::new(size.y, 8.0)), Kind::Hazard),
        };
        let geometry = geometry.mapped(|p| p.rounded(grid));
        shapes.extend(geometry.check().is_ok().then(|| Shape::new(geometry, kind)));
    }
    shapes
}

/// The built-in profiles that neither cling nor fly.
pub fn runners() -> Vec<Profile> {
    ["runner", "brute", "acrobat"].map(|name| crate::formats::built_in_profile(name).unwrap()).into()
}

/// The built-in profiles that run and jump, and some at the extremes.
pub fn profiles() -> Vec<Profile> {
    let runner = Profile::default;
    let mut all = runners();
    all.extend([
        Profile { name: "upside-down".into(), gravity: -1200.0, ..runner() },
        Profile { name: "icy".into(), ground_decel: 200.0, max_slope: 0.4, step_height: 0.0, ..runner() },
        Profile { name: "sluggish".into(), ground_accel: 150.0, air_accel: 30.0, max_slope: 2.0, ..runner() },
        Profile {
            name: "twitchy".into(),
            run_speed: 220.0,
            ground_accel: 1e5,
            ground_decel: 1e5,
            air_accel: 1e5,
            ..runner()
        },
    ]);
    all
}

/// Profiles that cling, each in another way.
pub fn climbers() -> Vec<Profile> {
    let named = |name: &str| Profile { name: name.into(), ..Profile::default() };
    vec![
        crate::formats::built_in_profile("spider").unwrap(),
        Profile { wall_climb_speed: 60.0, jump_speed: 300.0, ..named("scaler") },
        Profile { ceiling_climb_speed: 110.0, ..named("swinger") },
        Profile { ledge_grab: true, ..named("grabber") },
        Profile {
            ledge_grab: true,
            wall_climb_speed: 130.0,
            ceiling_climb_speed: 130.0,
            gravity: -1200.0,
            wall_jump_speed: 350.0,
            ..named("all-rounder")
        },
    ]
}

/// Profiles that fly: the bat, and some at the extremes.
pub fn flyers() -> Vec<Profile> {
    let bat = crate::formats::built_in_profile("bat").unwrap();
    vec![
        bat.clone(),
        Profile {
            name: "blimp".into(),
            width: 30.0,
            height: 22.0,
            fly_speed: 90.0,
            air_accel: 80.0,
            ..bat.clone()
        },
        Profile {
            name: "dart".into(),
            width: 6.0,
            height: 6.0,
            fly_speed: 400.0,
            air_accel: 1500.0,
            ..bat.clone()
        },
        Profile { name: "drone".into(), fly_speed: 150.0, air_accel: 1e7, ..bat },
    ]
}

/// Profiles in the manner of other games' controllers.
pub fn foreign_profiles() -> Vec<Profile> {
    let runner = Profile::default;
    vec![
        Profile {
            name: "eased".into(),
            ground_accel: 60.0,
            ground_ease: 12.0,
            ground_decel: 60.0,
            stop_ease: 9.0,
            air_accel: 30.0,
            air_ease: 5.0,
            air_drag: 0.4,
            jump_cut: 1.0,
            release_gravity: 2.5,
            fall_gravity: 1.5,
            ..runner()
        },
        Profile {
            name: "floaty".into(),
            jump_speed: 220.0,
            jump_hold: 0.2,
            jump_cut: 1.0,
            apex_speed: 80.0,
            apex_gravity: 0.5,
            apex_needs_jump: true,
            jump_push: 50.0,
            turn_accel: 2400.0,
            ..runner()
        },
        Profile {
            name: "springy".into(),
            jump_speed: 340.0,
            run_lift: 0.4,
            jump_cut: 1.0,
            jump_cut_speed: 140.0,
            air_jumps: 1,
            air_jump_speed: 280.0,
            air_speed: 1.15,
            turn_accel: 1200.0,
            drop_through: false,
            ..runner()
        },
    ]
}

/// Buttons mashed for `ticks` ticks, each held for a human while.
pub fn random_inputs(rng: &mut Rng, ticks: usize) -> Vec<Input> {
    let mut input = Input::NONE;
    let mut next = |_| {
        for (button, _, _) in Input::BUTTONS {
            let rare = button.has(Input::UP | Input::DOWN | Input::DASH);
            if rng.chance(if rare && !input.has(button) { 0.015 } else { 0.05 }) {
                input = input.with(button, !input.has(button));
            }
        }
        input
    };
    (0..ticks).map(&mut next).collect()
}

/// Shapes as a level lists them.
pub fn typed(text: &str) -> Vec<Shape> {
    crate::formats::read_shapes(text).unwrap()
}

/// There and back by way of a few offsets within `reach` px, with pauses.
pub fn random_motion(rng: &mut Rng, reach: f64) -> Motion {
    let mut keys = vec![(0, Vec2::ZERO)];
    for _ in 0..1 + rng.below(3) {
        let (tick, offset) = keys[keys.len() - 1];
        let next = Vec2::new(rng.between(-reach, reach), rng.between(-reach, reach));
        let next = [Vec2::new(next.x, offset.y), Vec2::new(offset.x, next.y), next, offset][rng.below(4)];
        keys.push((tick + 20 + rng.below(100) as u32, next));
    }
    keys.push((keys[keys.len() - 1].0 + 20 + rng.below(100) as u32, Vec2::ZERO));
    Motion { keys, phase: rng.below(500) as i32 - 250, starts: Starts::Always }
}
