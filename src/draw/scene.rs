//! Describes levels, nodes, edges and bodies as marks.

use super::{Atlas, Ink};
use crate::author::{Survey, Verdict};
use crate::formats::Recording;
use crate::nav::{Edge, EdgeId, EdgeKind, Graph, NodeId, Place, Terrain};
use crate::sim::{Body, Bounds, Kind, Shape, Vec2, World};

/// Anything smaller than this has no detail, in screen points.
const SPECK: f64 = 8.0;
/// With more edges than this in view, only the broken and the chosen ones are drawn.
const MOST_EDGES: usize = 4000;

/// Positions are in the level. Widths and radii are in screen points. `alpha` is from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mark {
    /// A convex area.
    Fill {
        points: Vec<Vec2>,
        ink: Ink,
        alpha: f32,
    },
    Line {
        points: Vec<Vec2>,
        width: f32,
        dashed: bool,
        ink: Ink,
        alpha: f32,
    },
    Dot {
        at: Vec2,
        radius: f32,
        ink: Ink,
        alpha: f32,
    },
    /// Centred on `at`, on a dark plate.
    Label {
        at: Vec2,
        text: String,
        ink: Ink,
    },
}

/// How much an edge stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Emphasis {
    Faint,
    Normal,
    Hovered,
    Selected,
}

/// Marks in the order to draw them. What is out of view, or too small to see, is left out.
pub(crate) struct Scene {
    pub marks: Vec<Mark>,
    pub(super) view: Bounds,
    /// Level px for each screen point.
    unit: f64,
}

impl Scene {
    pub fn new(view: Bounds, zoom: f64) -> Self {
        Self { marks: Vec::new(), view: view.grown(32.0 / zoom, 32.0 / zoom), unit: 1.0 / zoom }
    }

    pub fn line(&mut self, points: Vec<Vec2>, width: f32, ink: Ink, alpha: f32) {
        self.marks.push(Mark::Line { points, width, dashed: false, ink, alpha });
    }

    pub fn dashes(&mut self, points: Vec<Vec2>, width: f32, ink: Ink, alpha: f32) {
        self.marks.push(Mark::Line { points, width, dashed: true, ink, alpha });
    }

    pub fn fill(&mut self, points: impl Into<Vec<Vec2>>, ink: Ink, alpha: f32) {
        self.marks.push(Mark::Fill { points: points.into(), ink, alpha });
    }

    pub fn dot(&mut self, at: Vec2, radius: f32, ink: Ink, alpha: f32) {
        self.marks.push(Mark::Dot { at, radius, ink, alpha });
    }

    /// A convex figure whose `corners` are in screen points from `at`.
    pub fn emblem(&mut self, at: Vec2, corners: &[(f64, f64)], ink: Ink, alpha: f32) {
        self.fill(
            Vec::from_iter(corners.iter().map(|&corner| at + Vec2::from(corner) * self.unit)),
            ink,
            alpha,
        );
    }

    /// A dot whose radius is in level px.
    pub fn disc(&mut self, at: Vec2, radius: f64, ink: Ink) {
        self.dot(at, (radius / self.unit) as f32, ink, 1.0);
    }

    /// `lift` is how many screen points above `at` the text goes.
    pub fn label(&mut self, at: Vec2, lift: f64, text: impl Into<String>, ink: Ink) {
        self.marks.push(Mark::Label { at: at - Vec2::new(0.0, lift * self.unit), text: text.into(), ink });
    }

    /// `over_art` lets a picture beneath show through.
    pub fn shapes<'a>(&mut self, shapes: impl Iterator<Item = &'a Shape> + Clone, over_art: bool) {
        let (view, alpha) = (self.view, if over_art { 0.35 } else { 1.0 });
        for kind in [Kind::Solid, Kind::Ladder, Kind::OneWay, Kind::Hazard] {
            shapes
                .clone()
                .filter(|shape| shape.kind == kind && shape.bounds().overlaps(&view))
                .for_each(|shape| self.shape(shape, alpha));
        }
    }

    pub fn shape(&mut self, shape: &Shape, alpha: f32) {
        let (ink, bounds) = (Ink::Shape(shape.kind), shape.bounds());
        if bounds.size().x.max(bounds.size().y) < SPECK * self.unit {
            return self.fill(bounds.grown(0.0, self.unit / 2.0).corners(), ink, alpha);
        }
        let outline = shape.geometry.outline();
        if !shape.geometry.is_closed() {
            return self.line(outline, (3.0 / self.unit).clamp(2.0, 7.0) as f32, ink, 1.0);
        }
        let opacity = if shape.kind == Kind::Solid {
            1.0
        } else if shape.kind == Kind::Ladder {
            0.12
        } else {
            0.4
        };
        let view = self.view;
        for piece in shape.geometry.trapezoids().into_iter().filter(|piece| piece.bounds().overlaps(&view)) {
            self.fill(piece.corners(), ink, opacity * alpha);
            let Bounds { min, max } = piece.bounds();
            let spacing = (max.x - min.x).clamp(8.0, 32.0) / 2.0;
            if shape.kind == Kind::Ladder && spacing > 3.0 * self.unit {
                let (top, bottom) = (piece.top[0].max(piece.top[1]), piece.bottom[0].min(piece.bottom[1]));
                let rungs = (top.max(view.min.y) / spacing).ceil() as i64
                    ..(bottom.min(view.max.y) / spacing).ceil() as i64;
                for y in rungs.map(|rung| rung as f64 * spacing) {
                    self.line(vec![Vec2::new(min.x, y), Vec2::new(max.x, y)], 1.5, ink, 0.8);
                }
            }
        }
        // A side that is gone along both ways is the slit to a hole, and no border.
        let is_upright = |side: &&[Vec2]| side[0].x == side[1].x;
        let key = |a: Vec2, b: Vec2| [a.x, a.y, b.y].map(f64::to_bits);
        let uprights: rustc_hash::FxHashSet<_> =
            outline.windows(2).filter(is_upright).map(|side| key(side[0], side[1])).collect();
        for border in outline
            .chunk_by(|&a, &b| a.x != b.x || !uprights.contains(&key(b, a)))
            .filter(|border| border.len() > 1)
        {
            self.line(border.to_vec(), if shape.kind == Kind::Solid { 1.0 } else { 1.5 }, ink, 1.0);
        }
    }

    pub fn nodes(&mut self, terrain: &Terrain, atlas: &Atlas) {
        let unit = self.unit;
        for node in terrain
            .nodes_in(self.view)
            .filter(|node| node.length() > SPECK * unit || terrain.nodes.len() < MOST_EDGES)
        {
            self.node(atlas, node.id(), 3.5, atlas.ink(node.id()), 1.0);
        }
    }

    pub fn node(&mut self, atlas: &Atlas, node: NodeId, width: f32, ink: Ink, alpha: f32) {
        atlas.surface(node).iter().for_each(|line| self.line(line.clone(), width, ink, alpha));
    }

    /// Each under the middle of what is in view of its node.
    pub fn node_numbers(&mut self, terrain: &Terrain, atlas: &Atlas) {
        let unit = self.unit;
        for node in terrain
            .nodes_in(self.view)
            .filter(|node| node.length() > if terrain.nodes.len() < 100 { 10.0 } else { 30.0 } * unit)
        {
            let middle = (node.left().max(self.view.min.x) + node.right().min(self.view.max.x)) / 2.0;
            self.label(
                node.point_at(middle),
                -13.0 * terrain.world.down(),
                atlas.number(node.id()).to_string(),
                atlas.ink(node.id()),
            );
        }
    }

    /// `chosen` are drawn however crowded the view is.
    pub fn edges(
        &mut self,
        survey: &Survey,
        chosen: impl Iterator<Item = EdgeId>,
        emphasis: impl Fn(&Recording, &Verdict) -> Option<Emphasis>,
    ) {
        let (view, unit) = (self.view, self.unit);
        let few =
            chosen.chain(survey.broken().map(|(edge, _)| edge.id)).filter_map(|id| survey.edges.get(&id));
        let few = few.filter(|(_, verdict)| verdict.bounds.overlaps(&view)).take(MOST_EDGES);
        let visible: Vec<_> =
            survey.edges_in(view, MOST_EDGES).map_or_else(|| few.collect(), Iterator::collect);
        let visible = visible.into_iter();
        let mut shown: Vec<_> = visible
            .filter_map(|(recording, verdict)| Some((emphasis(recording, verdict)?, recording, verdict)))
            .collect();
        shown.retain(|(emphasis, _, verdict)| {
            *emphasis == Emphasis::Selected || verdict.bounds.size().distance(Vec2::ZERO) > 6.0 * unit
        });
        shown.sort_by_key(|(emphasis, _, verdict)| (*emphasis as u8, verdict.outcome.is_err()));
        for (emphasis, recording, verdict) in shown {
            self.edge(recording, verdict, emphasis);
        }
        self.placed_links(survey);
    }

    fn placed_links(&mut self, survey: &Survey) {
        let (ink, view) = (Ink::Edge(EdgeKind::Link), self.view);
        let middle = Vec2::new(0.0, -survey.terrain().profile().height / 2.0 * survey.terrain().world.down());
        let is_visible = |link: &&Edge| Bounds::between(link.from.position, link.to.position).overlaps(&view);
        for link in survey.placed_links().iter().filter(is_visible).take(MOST_EDGES) {
            let ends = [link.from, link.to].map(|end| end.position + middle);
            self.dashes(ends.to_vec(), 1.4, ink, 0.75);
            self.dot(ends[0], 3.5, ink, 1.0);
            self.arrow(&ends, 10.0, ink, 1.0);
            if !link.name.is_empty() {
                self.label(ends[0], 14.0, link.name.clone(), ink);
            }
        }
        for link in survey.loose_links.iter() {
            self.cross(link.at, Ink::Warning);
        }
    }

    fn edge(&mut self, recording: &Recording, verdict: &Verdict, emphasis: Emphasis) {
        let (width, alpha) = match emphasis {
            Emphasis::Faint => (1.2, 0.3),
            Emphasis::Normal => (1.4, 0.75),
            Emphasis::Hovered => (2.6, 1.0),
            Emphasis::Selected => (2.8, 1.0),
        };
        let ink = match &verdict.outcome {
            Err(_) => Ink::Broken,
            Ok(_) if !recording.enabled => Ink::Disabled,
            Ok(_) if emphasis == Emphasis::Selected => Ink::Selected,
            Ok(_) => Ink::Edge(verdict.kind),
        };
        let alpha = if verdict.outcome.is_err() { 1.0 } else { alpha };
        // Points closer than a few screen points add nothing.
        let mut points = verdict.path.clone();
        points.dedup_by(|next, kept| next.distance(*kept) < 4.0 * self.unit);
        points.extend(verdict.path.last().filter(|&end| Some(end) != points.last()));
        let dashed = !recording.enabled || matches!(verdict.kind, EdgeKind::Fall | EdgeKind::Drop);
        self.marks.push(Mark::Line { points, width, dashed, ink, alpha });
        self.dot(verdict.path[0], width + 1.4, ink, alpha);
        self.arrow(&verdict.path, f64::from(width) * 1.5 + 6.0, ink, alpha);
        if let Err(fault) = &verdict.outcome {
            self.cross(fault.at, Ink::Broken);
            if matches!(emphasis, Emphasis::Hovered | Emphasis::Selected) {
                self.label(fault.at, 20.0, fault.to_string(), Ink::Broken);
            }
        }
    }

    /// A head `size` screen points long at the end of `path`.
    pub fn arrow(&mut self, path: &[Vec2], size: f64, ink: Ink, alpha: f32) {
        let size = size * self.unit;
        let Some(&tip) = path.last() else { return };
        let Some(&tail) =
            path.iter().rev().find(|p| p.distance(tip) >= size).or(path.first()).filter(|&&p| p != tip)
        else {
            return;
        };
        let back = (tail - tip) * (size / tail.distance(tip));
        let wing = Vec2::new(back.y, -back.x) * 0.42;
        self.fill([tip, tip + back + wing, tip + back - wing], ink, alpha);
    }

    pub fn cross(&mut self, at: Vec2, ink: Ink) {
        for arm in [Vec2::new(5.0, 5.0), Vec2::new(5.0, -5.0)].map(|arm| arm * self.unit) {
            self.line(vec![at - arm, at + arm], 2.5, ink, 1.0);
        }
    }

    /// The take-offs from which `edge` still lands, as a bracket on its node.
    pub fn window(&mut self, terrain: &Terrain, edge: &Edge) {
        let ink = if edge.launch.width() >= terrain.gait().stride() { Ink::Good } else { Ink::Warning };
        let points =
            terrain.node(edge.from.node).points_between(edge.launch.window[0], edge.launch.window[1]);
        for end in [points[0], points[points.len() - 1]] {
            self.line(
                vec![end - Vec2::new(0.0, 8.0 * self.unit), end + Vec2::new(0.0, 8.0 * self.unit)],
                2.0,
                ink,
                1.0,
            );
        }
        self.line(points, 8.0, ink, 0.75);
    }

    /// The walks and `edges` that lead from `from` to `to`.
    pub fn route(&mut self, graph: &Graph, from: Vec2, edges: impl Iterator<Item = EdgeId>, to: Place) {
        let (terrain, mut points) = (&*graph.terrain, vec![from]);
        let walk_to = |points: &mut Vec<Vec2>, place: Place| {
            let node = terrain.node(place.node);
            let (from, to) = (node.confine(points[points.len() - 1].x), place.position.x);
            let leg = node.points_between(from.min(to), from.max(to));
            if from <= to { points.extend(leg) } else { points.extend(leg.into_iter().rev()) }
        };
        for (index, edge) in edges.filter_map(|id| graph.edge(id)).enumerate() {
            let path = edge.path(terrain);
            if index == 0 && terrain.node(edge.from.node).gap(from).is_none() {
                let nearest = (0..path.len())
                    .min_by(|&a, &b| path[a].distance(from).total_cmp(&path[b].distance(from)));
                points.extend(&path[nearest.unwrap_or(0)..]);
            } else {
                walk_to(&mut points, edge.from);
                points.extend(path);
            }
        }
        if to.node.index() < terrain.nodes.len() {
            walk_to(&mut points, to);
        }
        self.line(points, 2.5, Ink::Route, 0.9);
    }

    pub fn body(&mut self, world: &World, body: &Body, ink: Ink, alpha: f32) {
        let bounds = world.body_bounds(body.position());
        if !bounds.overlaps(&self.view) {
            return;
        }
        let (size, corners) = (bounds.size(), bounds.corners());
        self.fill(corners, ink, alpha * 0.9);
        if size.y > 8.0 * self.unit {
            self.line([&corners[..], &corners[..1]].concat(), 1.0, Ink::Background, alpha * 0.7);
            let ahead = if body.faces_left() { -size.x } else { size.x };
            for eye in [0.02, 0.3] {
                let at = bounds.centre() + Vec2::new(ahead * eye, -size.y * 0.24 * world.down());
                self.dot(at, (size.x * 0.09 / self.unit) as f32, Ink::Background, alpha);
            }
        }
    }

    /// A pennant on a pole.
    pub fn flag(&mut self, foot: Vec2, ink: Ink) {
        self.line(vec![foot, foot - Vec2::new(0.0, 26.0 * self.unit)], 1.5, ink, 1.0);
        self.emblem(foot, &[(0.0, -26.0), (14.0, -21.0), (0.0, -16.0)], ink, 1.0);
    }
}
