//! Seeded controllers on seeded levels that are cut to their reach.

use hopgraph::{Input, Kind, Vec2};

use super::player::Dice;
use super::toy::{Block, Toy};
use super::trial::Trial;

/// The hardest gap, as a share of what the controller can just do.
const HARDEST: f64 = 0.85;

/// The feet after each tick of a held jump at top speed, from (0, 0).
fn best_jump(toy: &Toy) -> Vec<Vec2> {
    let floor = [([-1e4, 0.0, 1e4, 10.0], Kind::Solid), ([-1e4, 1e5, -9e3, 1e5], Kind::Solid)];
    let mut actor = toy.spawn(&floor, Vec2::ZERO);
    for _ in 0..100 {
        toy.step(&floor, &mut actor, Input::RIGHT);
    }
    let mut start = actor.feet;
    while actor.on_ground {
        start = actor.feet;
        toy.step(&floor, &mut actor, Input::RIGHT | Input::JUMP);
    }
    let fly = |_| {
        toy.step(&floor[1..], &mut actor, Input::RIGHT | Input::JUMP);
        actor.feet - start
    };
    (0..200).map(fly).collect()
}

/// Two rows of platforms over a pit, joined by a ladder and by a stack of one-way platforms.
pub fn level(toy: &Toy, seed: u64) -> String {
    let (mut dice, jump, (width, height)) = (Dice(seed), best_jump(toy), toy.size);
    let top = -jump.iter().map(|feet| feet.y).fold(0.0, f64::min);
    let reach = |rise: f64| jump.iter().rfind(|feet| -feet.y >= rise).unwrap().x;
    let storey = (3.6 * top + 2.0 * height).round();
    let mut blocks: Vec<Block> = Vec::new();
    let mut ends = Vec::new();
    for floor in [0.0, -storey] {
        let (mut x, mut y) = (0.0, floor);
        for index in 0..7 {
            let length = (width * if index == 0 { 9.0 } else { dice.pick(&[2.0, 3.0, 5.0, 9.0]) }).round();
            let is_thin = floor < 0.0 && (index == 0 || dice.chance(0.4));
            let depth = if is_thin {
                4.0
            } else if floor < 0.0 {
                (height / 2.0).round()
            } else {
                (top + height - y).round()
            };
            blocks.push(([x, y, x + length, y + depth], if is_thin { Kind::OneWay } else { Kind::Solid }));
            if length > 8.0 * width && index > 0 && floor == 0.0 && dice.chance(0.5) {
                blocks
                    .push(([x + 4.0 * width, y - (height / 4.0).round(), x + 5.0 * width, y], Kind::Hazard));
            }
            let next = (y + top * dice.between(-HARDEST, HARDEST))
                .clamp(floor - top * 0.6, floor + top * 0.3)
                .round();
            x += length + (reach((next - y).abs()) * dice.between(0.35, HARDEST)).max(width + 4.0).round();
            y = next;
        }
        ends.push(x);
    }
    blocks.push(([width, -storey, 2.0 * width, 0.0], Kind::Ladder));
    let rungs = (storey / (0.75 * top)).ceil();
    for rung in 1..rungs as u32 {
        let y = (-storey * f64::from(rung) / rungs).round();
        blocks.push(([5.0 * width, y, 8.0 * width, y + 4.0], Kind::OneWay));
    }
    blocks.push(([-width, -3.0 * storey, 0.0, top + height], Kind::Solid));
    let line = |([left, top, right, bottom], kind): &Block| {
        format!("Rect(x: {left}, y: {top}, w: {}, h: {}, kind: {kind:?}),\n", right - left, bottom - top)
    };
    format!("(version: 1, shapes: [\n{}])", blocks.iter().map(line).collect::<String>())
}

/// Takes each controller from a trace to trips, and holds it to the limit by itself.
fn assert_each_arrives(seeds: std::ops::Range<u64>) {
    let mut poor = Vec::new();
    for seed in seeds {
        let toy = Toy::random(seed);
        let mut trial = Trial::new(&toy, &level(&toy, seed), toy.size, seed);
        let score = trial.trips(100);
        println!(
            "seed {seed}: error {:.2} px, margin {}; {score}",
            trial.fit["error"].as_f64().unwrap(),
            trial.fit["margin"]
        );
        if !score.is_good() {
            poor.push((seed, score.to_string(), score.failures));
        }
    }
    assert!(poor.is_empty(), "{poor:#?}");
}

#[test]
fn a_pilot_arrives_with_a_controller_that_was_fitted_from_a_trace() {
    assert_each_arrives(0..1);
}

#[test]
#[ignore = "a long sweep"]
fn pilots_arrive_with_a_few_controllers() {
    assert_each_arrives(1..4);
}

#[test]
#[ignore = "takes a minute"]
fn pilots_arrive_with_many_controllers() {
    assert_each_arrives(100..140);
}
