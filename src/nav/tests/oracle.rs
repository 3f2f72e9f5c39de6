//! Answers by brute force, from a graph's edges and a level's outlines alone.

use super::pilots::{baked, level};
use crate::nav::{Graph, Place};
use crate::sim::scenes::{random_level, runners};
use crate::sim::{Kind, Rng, Shape, Vec2};

/// A seeded level, with the dice that made it.
pub struct Seeded {
    pub shapes: Vec<Shape>,
    pub graph: Graph,
    pub rng: Rng,
}

impl Seeded {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let (shapes, mut profiles) = (random_level(&mut rng), runners());
        let graph = baked(&level(profiles.remove(seed as usize % profiles.len()), shapes.clone()));
        Self { shapes, graph, rng }
    }

    pub fn place(&mut self) -> Place {
        *self.rng.pick(&standing_places(&self.graph)).unwrap()
    }
}

/// Every px of every node at which the body's centre is over the ground.
pub fn standing_places(graph: &Graph) -> Vec<Place> {
    let places = graph.nodes().iter().flat_map(|node| {
        let [left, right] = node.safe_span(graph.profile().width / 2.0);
        (0..=(right - left) as usize).map(move |px| node.place_at(left + px as f64))
    });
    places.collect()
}

/// How soon a body at `from` could be at each place, by Bellman and Ford's relaxation of every pair of edges.
pub fn times_from(graph: &Graph, from: Place) -> impl Fn(Place) -> f64 + '_ {
    let stride = graph.profile().run_speed / f64::from(graph.world().tick_rate());
    let walk = move |a: Place, b: Place| {
        if a.node == b.node { (a.position.x - b.position.x).abs() / stride } else { f64::INFINITY }
    };
    let edges = graph.edges();
    let mut landed = Vec::from_iter(edges.iter().map(|edge| walk(from, edge.from) + edge.cost));
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (a, b) in (0..edges.len()).flat_map(|a| (0..edges.len()).map(move |b| (a, b))) {
            let ticks = landed[a] + walk(edges[a].to, edges[b].from) + edges[b].cost;
            if ticks < landed[b] {
                (landed[b], has_changed) = (ticks, true);
            }
        }
    }
    move |to| {
        edges
            .iter()
            .zip(&landed)
            .map(|(edge, ticks)| ticks + walk(edge.to, to))
            .fold(walk(from, to), f64::min)
    }
}

/// Whether the line between two points in the open crosses no solid's outline. It returns none if the line passes so
/// near a corner, or ends so near a side, that either answer would do.
pub fn sees(shapes: &[Shape], [from, to]: [Vec2; 2]) -> Option<bool> {
    let outlines =
        shapes.iter().filter(|shape| shape.kind == Kind::Solid).map(|shape| shape.geometry.outline());
    let (mut is_blocked, mut is_close) = (false, false);
    for outline in outlines {
        for side in outline.windows(2) {
            let splits =
                |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| (b - a).cross(c - a) * (b - a).cross(d - a) < 0.0;
            let grazes = side.iter().any(|corner| corner.distance_to_path(&[from, to]) < 0.25)
                || [from, to].iter().any(|end| end.distance_to_path(side) < 0.25);
            is_close |= grazes;
            is_blocked |=
                !grazes && splits([from, to], [side[0], side[1]]) && splits([side[0], side[1]], [from, to]);
        }
    }
    (is_blocked || !is_close).then_some(!is_blocked)
}

/// The same from the centre of a body at `feet` to the same height above `point`.
pub fn has_line_of_fire(shapes: &[Shape], graph: &Graph, feet: Vec2, point: Vec2) -> Option<bool> {
    let rise = Vec2::new(0.0, graph.profile().height / 2.0 * graph.world().down());
    sees(shapes, [feet - rise, point - rise])
}
