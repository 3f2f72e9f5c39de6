//! Seeded controllers on seeded levels that are cut to their reach.

use hopgraph::{Input, Kind, Vec2};

use super::player::Dice;
use super::toy::Block;
use super::traits::Toy;
use super::trial::Trial;

/// The hardest of the ordinary gaps, as a share of what the controller can just do.
const HARDEST: f64 = 0.85;

/// The tight gap leaves this many strides to spare, and the tight step this share of the jump's height.
const TIGHT: (f64, f64) = (1.5, 0.02);

/// The feet after each tick of a held jump at top speed, from (0, 0).
fn best_jump(toy: &Toy) -> Vec<Vec2> {
    let floor = [([-1e4, 0.0, 1e4, 10.0], Kind::Solid), ([-1e4, 1e5, -9e3, 1e5], Kind::Solid)];
    let mut actor = toy.spawn(&floor, Vec2::ZERO);
    let run = Input::RIGHT.with(Input::DASH, toy.walk < 1.0);
    for _ in 0..100 {
        toy.step(&floor, &mut actor, run);
    }
    let mut start = actor.feet;
    while actor.on_ground {
        start = actor.feet;
        toy.step(&floor, &mut actor, run | Input::JUMP);
    }
    let fly = |_| {
        toy.step(&floor[1..], &mut actor, run | Input::JUMP);
        actor.feet - start
    };
    (0..200).map(fly).collect()
}

/// Two rows of platforms over a pit, joined by a ladder and by a stack of one-way platforms. The lower has a
/// gap and a step that the controller can only just make.
pub fn level(toy: &Toy, seed: u64) -> String {
    let (mut dice, jump, (width, height)) = (Dice(seed), best_jump(toy), toy.size);
    let top = -jump.iter().map(|feet| feet.y).fold(0.0, f64::min);
    let reach = |rise: f64| jump.iter().rfind(|feet| -feet.y >= rise).unwrap().x;
    let storey = (3.6 * top + 2.0 * height).round();
    let mut blocks: Vec<Block> = Vec::new();
    for floor in [0.0, -storey] {
        let (mut x, mut y) = (0.0, floor);
        for index in 0..7 {
            let is_by_tight_gap = floor == 0.0 && (3..=4).contains(&index);
            let lengths: &[f64] = if index == 0 || is_by_tight_gap { &[9.0] } else { &[2.0, 3.0, 5.0, 9.0] };
            let length = (width * dice.pick(lengths)).round();
            let is_thin = floor < 0.0 && (index == 0 || dice.chance(0.4));
            let depth = if is_thin {
                4.0
            } else if floor < 0.0 {
                (height / 2.0).round()
            } else {
                (top + height - y).round()
            };
            blocks.push(([x, y, x + length, y + depth], if is_thin { Kind::OneWay } else { Kind::Solid }));
            if length > 8.0 * width && index > 0 && floor == 0.0 && !is_by_tight_gap && dice.chance(0.5) {
                blocks
                    .push(([x + 4.0 * width, y - (height / 4.0).round(), x + 5.0 * width, y], Kind::Hazard));
            }
            let next = (y + top * dice.between(-HARDEST, HARDEST))
                .clamp(floor - top * 0.6, floor + top * 0.3)
                .round();
            let gap = (reach((next - y).abs()) * dice.between(0.35, HARDEST)).max(width + 4.0).round();
            let (gap, next) = match (floor == 0.0, index) {
                (true, 3) => ((reach(0.0) + toy.foot * width - TIGHT.0 * toy.speed).floor(), y),
                (true, 5) => ((reach(top) / 2.0).round(), y - (top * (1.0 - TIGHT.1)).floor()),
                _ => (gap, next),
            };
            (x, y) = (x + length + gap, next);
        }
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

/// Takes each controller from a drill and from five minutes of play to trips, and holds each of those to its limit by itself.
fn assert_each_arrives(seeds: std::ops::Range<u64>) {
    let mut faults = Vec::new();
    for seed in seeds {
        println!("seed {seed}");
        let toy = Toy::random(seed);
        let mut trial = Trial::new(&toy, &level(&toy, seed), toy.size, seed);
        let own = trial.fault_after_a_drill(100).into_iter().chain(trial.faults_after_play(100));
        faults.extend(own.map(|fault| format!("seed {seed}, {fault}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn pilots_arrive_with_a_seeded_controller() {
    assert_each_arrives(0..1);
}

#[test]
#[ignore = "takes minutes"]
fn pilots_arrive_with_twenty_controllers() {
    assert_each_arrives(100..120);
}

#[test]
#[ignore = "takes minutes"]
fn pilots_arrive_with_twenty_more_controllers() {
    assert_each_arrives(120..140);
}
