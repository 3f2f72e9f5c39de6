//! A slow search over every sequence of buttons, to measure the bake against. It shares nothing
//! with the bake but the step function and the nodes.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use crate::author::{Bake, Progress, ProvenGraph};
use crate::formats::{Level, Recordings};
use crate::nav::{Node, Terrain};
use crate::sim::{Body, Geometry, Input, Kind, Profile, Rng, Shape, Side, Stance, Vec2};

/// The buttons may change this often.
const HOLD: usize = 4;

/// States this near each other are one: in px, and in px/s.
const GRAIN: (f64, f64) = (3.0, 50.0);

/// The bake and the exhaustive search, on the same levels and one thread each.
#[derive(Debug, Default)]
pub(crate) struct Comparison {
    /// Ordered pairs of nodes that the exhaustive search connects, directly or by way of others.
    pub pairs: usize,
    /// How many of those the bake connects.
    pub baked: usize,
    pub search_time: Duration,
    pub bake_time: Duration,
}

impl Comparison {
    /// Platforms, slopes, ladders and hazards scattered over 280 by 170 px, with no walls around.
    pub fn small_level(profile: Profile, seed: u64) -> Level {
        let mut rng = Rng::new(seed);
        let mut shape = |index: usize| {
            let at = Vec2::new(rng.between(0.0, 240.0), rng.between(0.0, 160.0)).rounded(0.25);
            let size = Vec2::new(rng.between(12.0, 64.0), rng.between(8.0, 24.0)).rounded(0.25);
            match if index < 3 { 0 } else { rng.below(7) } {
                0..=2 => Shape::rect(at.x, at.y, size.x, size.y, Kind::Solid),
                3 => Shape::new(
                    Geometry::Polygon(vec![at, at + size, at + Vec2::new(0.0, size.y)]),
                    Kind::Solid,
                ),
                4 => Shape::new(Geometry::Line(vec![at, at + Vec2::new(size.x, 0.0)]), Kind::OneWay),
                5 => Shape::rect(at.x, at.y - size.x, 16.0, size.x + 16.0, Kind::Ladder),
                _ => Shape::rect(at.x, at.y, size.y, 8.0, Kind::Hazard),
            }
        };
        Level { shapes: (0..7).map(&mut shape).collect(), profiles: vec![profile.into()], ..Level::default() }
    }

    pub fn add(&mut self, level: &Level) {
        let mut recordings = Recordings::default();
        let empty = ProvenGraph::all(level, &recordings).remove(0);
        let start = Instant::now();
        let direct: Vec<Vec<usize>> =
            empty.graph.nodes().iter().map(|node| landings(empty.terrain(), node)).collect();
        self.search_time += start.elapsed();

        let start = Instant::now();
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build();
        let bake =
            one_thread.ok().and_then(|pool| pool.install(|| Bake::new(&empty, None, &Progress::default())));
        self.bake_time += start.elapsed();
        if let Some(bake) = bake {
            bake.merge_into(&mut recordings);
        }
        let graph = ProvenGraph::all(level, &recordings).remove(0).graph;

        for node in graph.nodes() {
            let (baked, mut reached, mut next) =
                (graph.connected(node.id(), false), vec![node.id().index()], 0);
            while let Some(&from) = reached.get(next) {
                let new: Vec<usize> =
                    direct[from].iter().copied().filter(|to| !reached.contains(to)).collect();
                reached.extend(new);
                next += 1;
            }
            self.pairs += reached.len() - 1;
            self.baked += reached[1..].iter().filter(|&&to| baked[to]).count();
        }
    }
}

/// The nodes that a body at rest anywhere on `node` can get to and stop on, without stopping on the way.
fn landings(terrain: &Terrain, node: &Node) -> Vec<usize> {
    let world = &terrain.world;
    let state = terrain.world.start();
    let starts = (0..=(node.length() / GRAIN.0) as usize + 1)
        .map(|k| terrain.body_at(node.place(k as f64 * GRAIN.0), 0.0, &state));
    let (mut pending, mut seen, mut found) =
        (starts.collect::<VecDeque<Body>>(), FxHashSet::default(), Vec::new());
    while let Some(start) = pending.pop_front() {
        let mut extras = vec![Input::NONE, Input::JUMP];
        if start.stance != Stance::Air || world.still().touches_ladder(start.position) {
            extras.extend([Input::UP, Input::DOWN, Input::DOWN | Input::JUMP]);
        }
        extras.extend((terrain.profile().dash_speed > 0.0).then_some(Input::DASH));
        let sides = [None, Some(Side::Left), Some(Side::Right)].map(Input::toward);
        for input in extras.into_iter().flat_map(|extra| sides.map(|side| side | extra)) {
            let mut body = start;
            let goes_on = (0..HOLD).all(|_| {
                world.step(&mut body, input);
                let landing = terrain
                    .node_under(&body, &state)
                    .filter(|&to| to != node.id() && terrain.has_landed(&body, to, &state));
                found.extend(landing.map(|to| to.index()).filter(|to| !found.contains(to)));
                landing.is_none() && !body.is_dead()
            });
            let [place, pace] = [body.position * (1.0 / GRAIN.0), body.velocity * (1.0 / GRAIN.1)]
                .map(|v| (v.x.round() as i32, v.y.round() as i32));
            let spent = (
                body.air_jumps_used,
                body.air_dashes_used,
                body.timers.dash,
                body.timers.coyote > 0,
                body.timers.wall_jump > 0,
            );
            if goes_on
                && seen.insert((
                    place,
                    pace,
                    body.stance as u8,
                    body.can_cut,
                    body.held.has(Input::JUMP),
                    spent,
                ))
            {
                pending.push_back(body);
            }
        }
    }
    found
}
