//! Random play in tile rooms, to measure the bake against. It shares nothing with the bake but the step
//! function and the nodes, and it works for every ability.

use crate::author::{ProvenGraph, bake_all};
use crate::formats::{Level, built_in_profiles};
use crate::nav::{Node, NodeId, Terrain};
use crate::sim::{Geometry, Input, Kind, Profile, Rng, Shape, Side, Vec2};

/// A move counts if it works when it is begun on any of this many ticks in a row.
const WINDOW: usize = 4;

/// How many random plays start from each node.
const PLAYS: usize = 3000;

const TILE: f64 = 16.0;
const COLUMNS: usize = 22;
const ROWS: usize = 14;

/// How many ordered pairs of nodes random play joins, directly or by way of others, and how many of those
/// the bake joins.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Coverage {
    pub pairs: usize,
    pub baked: usize,
}

impl Coverage {
    /// The built-in profiles that have edges, and some that are small, slow, slippery and instant.
    pub fn profiles() -> Vec<Profile> {
        let like_runner = |name: &str| Profile { name: name.into(), ..Profile::default() };
        let mut all = built_in_profiles();
        all.retain(|profile| !profile.flies());
        all.extend([
            Profile { height: 14.0, ..like_runner("small") },
            Profile { run_speed: 60.0, jump_speed: 300.0, gravity: 900.0, ..like_runner("slow") },
            Profile { ground_accel: 300.0, ground_decel: 200.0, air_accel: 200.0, ..like_runner("slippery") },
            Profile {
                ground_accel: 1e5,
                ground_decel: 1e5,
                air_accel: 1e5,
                jump_cut: 1.0,
                ..like_runner("instant")
            },
        ]);
        all
    }

    pub fn add(&mut self, profile: &Profile, seed: u64) {
        let mut rng = Rng::new(seed);
        let level =
            Level { shapes: tile_room(&mut rng), profiles: vec![profile.clone().into()], ..Level::default() };
        let graph = ProvenGraph::all(&level, &bake_all(&level)).remove(0).graph;
        let direct: Vec<Vec<NodeId>> =
            graph.nodes().iter().map(|node| landings(&graph.terrain, node, &mut rng)).collect();
        for node in graph.nodes() {
            let (baked, mut reached, mut next) = (graph.connected(node.id(), false), vec![node.id()], 0);
            while let Some(from) = reached.get(next) {
                let new: Vec<NodeId> =
                    direct[from.index()].iter().copied().filter(|to| !reached.contains(to)).collect();
                reached.extend(new);
                next += 1;
            }
            self.pairs += reached.len() - 1;
            self.baked += reached[1..].iter().filter(|to| baked[to.index()]).count();
        }
    }
}

/// A walled room with blocks, low ceilings, spikes, slopes, one-way platforms and ladders.
fn tile_room(rng: &mut Rng) -> Vec<Shape> {
    let tiles = |x: usize, y: usize, w: usize, h: usize, kind| {
        let [x, y, w, h] = [x, y, w, h].map(|count| count as f64 * TILE);
        Shape::rect(x, y, w, h, kind)
    };
    let mut shapes = vec![
        tiles(0, 0, COLUMNS, 1, Kind::Solid),
        tiles(0, ROWS - 1, COLUMNS, 1, Kind::Solid),
        tiles(0, 0, 1, ROWS, Kind::Solid),
        tiles(COLUMNS - 1, 0, 1, ROWS, Kind::Solid),
    ];
    // The left end, the row and the length of each floor that things can be put on.
    let mut floors = vec![(1, ROWS - 1, COLUMNS - 2); 2];
    for _ in 0..4 + rng.below(5) {
        let (x, y) = (1 + rng.below(COLUMNS - 3), 3 + rng.below(ROWS - 4));
        let w = (1 + rng.below(6)).min(COLUMNS - 1 - x);
        shapes.push(match rng.below(4) {
            0 => tiles(x, y, w, 1, Kind::OneWay),
            1 => tiles(x, y, w, 1 + rng.below(3), Kind::Solid),
            _ => tiles(x, y, w, 1, Kind::Solid),
        });
        floors.push((x, y, w));
    }
    for _ in 0..3 + rng.below(5) {
        let (left, y, length) = floors[rng.below(floors.len())];
        let x = left + rng.below(length);
        shapes.push(match rng.below(7) {
            0 | 1 => tiles(x, y - 1, 1 + rng.below(2), 1, Kind::Hazard),
            2 | 3 => tiles(
                x.saturating_sub(2),
                y.saturating_sub(2 + rng.below(4)),
                3 + rng.below(4),
                1,
                Kind::Solid,
            ),
            4 | 5 => {
                let (foot, run) =
                    (Vec2::new(x as f64, y as f64) * TILE, [-2.0, -1.0, 1.0, 2.0][rng.below(4)] * TILE);
                let corners = vec![foot, foot + Vec2::new(run, 0.0), foot + Vec2::new(run, -TILE)];
                Shape::new(Geometry::Polygon(corners), Kind::Solid)
            }
            _ => {
                let height = (3 + rng.below(6)).min(y - 1);
                tiles(x, y - height, 1, height, Kind::Ladder)
            }
        });
    }
    shapes
}

/// The nodes that random moves from `node` get to and stop on.
fn landings(terrain: &Terrain, node: &Node, rng: &mut Rng) -> Vec<NodeId> {
    let (mut found, state) = (Vec::new(), terrain.world.start());
    for _ in 0..PLAYS {
        let (start, side) = (node.place(rng.between(0.0, node.length())), Side::BOTH[rng.below(2)]);
        let (run_up, buttons) = (rng.below(40), random_move(terrain.profile(), side, rng));
        let play = |run_up: usize| {
            let mut body = terrain.body_at(start, 0.0, &state);
            let inputs =
                std::iter::repeat_n(Input::toward(Some(side)), run_up).chain(buttons.iter().copied());
            for input in inputs {
                terrain.world.step(&mut body, input);
                match terrain.node_under(&body, &state) {
                    Some(to) if to != node.id() && terrain.has_landed(&body, to, &state) => return Some(to),
                    _ if body.is_dead() => break,
                    _ => {}
                }
            }
            None
        };
        if let Some(to) = play(run_up).filter(|to| !found.contains(to))
            && (1..WINDOW).all(|later| play(run_up + later) == Some(to))
        {
            found.push(to);
        }
    }
    found
}

/// Up to five sets of buttons, each held for a human while, and the last until it has surely landed.
fn random_move(profile: &Profile, side: Side, rng: &mut Rng) -> Vec<Input> {
    let (mut inputs, mut jump) = (Vec::new(), rng.chance(0.8));
    for _ in 0..1 + rng.below(5) {
        let steering = [Some(side), Some(side), Some(side), None, Some(side.opposite())][rng.below(5)];
        let mut input = Input::toward(steering).with(Input::JUMP, jump);
        let mut ticks = 3 + rng.below(22);
        match rng.below(12) {
            0 => (input, ticks) = (Input::UP, 4 * ticks),
            1 => input = Input::DOWN.with(Input::JUMP, jump),
            2 | 3 if profile.dash_speed > 0.0 => input = input | Input::DASH,
            4..=8 if profile.clings() => (input, ticks) = (input | Input::UP, 3 * ticks),
            _ => {}
        }
        inputs.resize(inputs.len() + ticks, input);
        jump ^= rng.chance(0.6);
    }
    let last = inputs.last().copied().unwrap_or_default();
    inputs.resize(inputs.len() + 50, last);
    inputs
}
