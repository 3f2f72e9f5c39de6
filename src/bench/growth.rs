//! Levels that grow the way real ones do, for measuring how the bake grows with them.

use std::time::{Duration, Instant};

use crate::author::{
    Bake, LiveGraph, Progress, ProvenGraph, bake_all, course, crushed_lift, reacting_course,
};
use crate::formats::{Error, Level, Recordings};
use crate::nav::{Graph, Node, prepared};
use crate::sim::scenery::{cave, gates_of, ladder, lifts, storeys, tower};
use crate::sim::{Kind, Shape};

/// A level that can be baked again and again.
pub struct Sample(Level);

impl Sample {
    /// A cave, a tower and a ladder, each `scale` times its smallest size: 200 by 50 tiles, and 40 floors.
    pub fn all(scale: usize) -> [(&'static str, Self); 3] {
        [("cave", cave(200, 50 * scale, 1)), ("tower", tower(40 * scale)), ("ladder", ladder(40 * scale))]
            .map(|(name, shapes)| (name, Self(Level { shapes, ..Level::default() })))
    }

    /// Storeys of 400 by 100 tiles: bare, and with 12 ferries, 6 doors and 10 flames.
    pub fn storeys() -> [Self; 2] {
        let [still, parts] = storeys(400, 100, [12, 6, 10], 1);
        [still.clone(), [still, parts].concat()]
            .map(|shapes| Self(Level { gates: gates_of(&shapes), shapes, ..Level::default() }))
    }

    /// A row of `count` lifts, with one period or with five.
    pub fn lifts(count: usize, are_alike: bool) -> Self {
        Self(Level { shapes: lifts(count, if are_alike { 0 } else { 14 }), ..Level::default() })
    }

    /// Seeded levels that move, and a cave, each with its name.
    pub fn for_trips() -> Vec<(String, Self)> {
        let courses = (0..8).map(|seed| (format!("course {seed}"), Self(course(seed, 4))));
        let crushers = (0..4).map(|seed| (format!("crushed lift {seed}"), Self(crushed_lift(seed))));
        let reacting = (0..3).map(|seed| (format!("switches {seed}"), Self(reacting_course(seed, 4).0)));
        let [_, storeys] = Self::storeys();
        let cave = Self(Level { shapes: cave(400, 100, 1), ..Level::default() });
        let others = [("unlike lifts", Self::lifts(5, false)), ("storeys", storeys), ("cave", cave)];
        courses
            .chain(crushers)
            .chain(reacting)
            .chain(others.map(|(name, sample)| (name.into(), sample)))
            .collect()
    }

    /// The baked graph, as a game has it.
    pub fn graph(&self) -> Graph {
        prepared(Graph::clone(&Baked::new(self.0.clone(), None).graph.graph))
            .among(self.0.shapes.clone().into())
    }

    /// Returns the number of edges.
    pub fn bake(&self) -> usize {
        bake_all(&self.0).edges.len()
    }

    /// The same, and has the edges proven, as the command does.
    pub fn bake_and_prove(&self) -> usize {
        Baked::new(self.0.clone(), None).graph.sound().count()
    }

    /// How long the window takes to bake again and to prove the edges, after each of `count` tiles is put on a floor.
    pub fn edits(&self, count: usize) -> Vec<Duration> {
        let whole = Baked::new(self.0.clone(), None);
        let edit = |tile: Shape| {
            let level = Level { shapes: [&self.0.shapes[..], &[tile]].concat(), ..self.0.clone() };
            let start = Instant::now();
            std::hint::black_box(Baked::new(level, Some(&whole)));
            start.elapsed()
        };
        tiles_on_floors(&whole.graph.graph, count).map(edit).collect()
    }

    /// The same in a game: for each tile, the whole of the work, the call that adds the tile, and the slowest slice of
    /// `ticks`.
    pub fn edits_in_play(&self, count: usize, ticks: usize) -> Result<Vec<[Duration; 3]>, Error> {
        let whole = self.graph();
        let edit = |tile: Shape| {
            let (mut graph, start) = (LiveGraph::new(whole.clone()), Instant::now());
            graph.add_shape(tile)?;
            let (call, mut slowest, mut is_done) = (start.elapsed(), Duration::ZERO, false);
            while !is_done {
                let slice = Instant::now();
                is_done = graph.rebake(ticks);
                slowest = slowest.max(slice.elapsed());
            }
            Ok([start.elapsed(), call, slowest])
        };
        tiles_on_floors(&whole, count).map(edit).collect()
    }
}

struct Baked {
    bake: Option<Bake>,
    recordings: Recordings,
    graph: ProvenGraph,
}

impl Baked {
    fn new(level: Level, earlier: Option<&Self>) -> Self {
        let (profile, mut recordings) =
            (&level.profiles[0].profile, earlier.map(|it| it.recordings.clone()).unwrap_or_default());
        let before = ProvenGraph::new(&level, profile, &recordings, earlier.map(|it| &it.graph));
        let bake = Bake::new(&before, earlier.and_then(|it| it.bake.as_ref()), &Progress::default());
        let merged = bake.as_ref().map(|bake| {
            bake.merge_into(&mut recordings);
            bake.proven(&level, &recordings, &before)
        });
        Self { graph: merged.unwrap_or(before), bake, recordings }
    }
}

/// Tiles that stand on the nodes that are still, scattered evenly over their length.
fn tiles_on_floors(graph: &Graph, count: usize) -> impl Iterator<Item = Shape> {
    let floors = || graph.nodes().iter().filter(|node| node.is_plain());
    let length: f64 = floors().map(Node::length).sum();
    (0..count).filter_map(move |index| {
        let mut along = length * (index as f64 + 0.5) / count as f64;
        let node = floors().find(|node| {
            along -= node.length();
            along < 0.0
        })?;
        let corner = node.place(along + node.length()).position.map(|px| (px / 16.0).round() * 16.0);
        Some(Shape::rect(corner.x, corner.y - 16.0, 16.0, 16.0, Kind::Solid))
    })
}
