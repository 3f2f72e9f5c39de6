//! A graph and its agents, as the editor and Visible Navigation show them. Lines and text keep their size at any zoom.

use std::collections::BTreeMap;

use godot::classes::CanvasItem;
use godot::prelude::*;
use hopgraph::{EdgeId, EdgeKind, Vec2};

use crate::agent::HopgraphAgent2D;
use crate::calls::{Dynamic, godots, singleton};
use crate::level::Level;

const NODE: Color = Color::from_rgb(0.3, 0.95, 0.55);
const UNREACHABLE: Color = Color::from_rgb(1.0, 0.35, 0.35);
const ROUTE: Color = Color::from_rgb(1.0, 0.9, 0.3);
const PLACES: Color = Color::from_rgba(1.0, 0.4, 0.9, 0.6);
const SHADOW: Color = Color::from_rgba(0.0, 0.0, 0.0, 0.75);

/// In pixels of the screen.
const NODE_WIDTH: f32 = 4.0;
const PLACES_WIDTH: f32 = 6.0;
const EDGE_WIDTH: f32 = 1.0;
const ARROW: f32 = 6.0;
const TEXT_SIZE: i32 = 14;

#[derive(Default)]
pub struct Drawing {
    /// How the editor showed the region when it was last drawn.
    pub view: Transform2D,
    /// The path of each edge, which takes a replay to find.
    paths: BTreeMap<EdgeId, Vec<Vec2>>,
    /// How many changes the level had been through when those were found.
    changes: u64,
}

impl Drawing {
    pub fn graph(&mut self, canvas: &mut Gd<CanvasItem>, level: &Level) {
        let (mut pen, graph) = (Pen::new(canvas), &level.graph);
        if std::mem::replace(&mut self.changes, level.changes) != level.changes {
            self.paths.clear();
        }
        // A change numbers the nodes afresh, so what the bake said of them no longer holds.
        let lost =
            |node: u32| level.kind.unreachable.iter().find(|(id, _)| *id == node && level.changes == 0);
        for edge in graph.edges() {
            let path = self.paths.entry(edge.id).or_insert_with(|| graph.path(edge));
            let colour =
                colour_of(edge.kind).with_alpha(if lost(edge.from.node.0).is_some() { 0.2 } else { 0.6 });
            pen.arrow(&Vec::from_iter(path.iter().map(|&point| level.outward(point))), colour);
        }
        for node in graph.nodes() {
            let middle = node.place(node.length() / 2.0);
            let shift = godots(graph.position(middle, &level.state) - middle.position);
            let points = Vec::from_iter(node.points().into_iter().map(|point| level.outward(point) + shift));
            pen.line(&points, SHADOW, NODE_WIDTH + 2.0);
            pen.line(&points, if lost(node.id().0).is_some() { UNREACHABLE } else { NODE }, NODE_WIDTH);
            if let Some((_, Some(reason))) = lost(node.id().0) {
                pen.label(level.outward(middle.position) + shift, reason, UNREACHABLE);
            }
        }
    }

    /// For each, the places that would satisfy its goal, its route, and its state over its head.
    pub fn agents(canvas: &mut Gd<CanvasItem>, agents: &mut [Gd<HopgraphAgent2D>]) {
        let mut pen = Pen::new(canvas);
        for agent in agents.iter_mut() {
            let mut agent = agent.bind_mut();
            for line in agent.goal_places() {
                pen.band(&line);
            }
            for line in agent.route_lines() {
                pen.line(&line, ROUTE, 3.0 * EDGE_WIDTH);
            }
        }
        for agent in agents.iter().map(Gd::bind) {
            let head =
                agent.get_feet_position() + Vector2::UP * agent.body.as_ref().map_or(0.0, |body| body.size.y);
            pen.label(head, &agent.get_state().to_string(), ROUTE);
        }
    }
}

/// An encounter's marker at the global `place`, with its name and the outline of any area.
pub fn marker(canvas: &mut Gd<CanvasItem>, place: Vector2, name: &str, area: Option<Rect2>) {
    let mut pen = Pen::new(canvas);
    if let Some(Rect2 { position, size }) = area {
        let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)];
        pen.line(&corners.map(|(x, y)| position + size * Vector2::new(x, y)), ROUTE, 2.0 * EDGE_WIDTH);
    }
    pen.canvas.draw_circle(place * pen.zoom, NODE_WIDTH, ROUTE);
    pen.label(place, name, ROUTE);
}

fn colour_of(kind: EdgeKind) -> Color {
    match kind {
        EdgeKind::Fall | EdgeKind::Drop => Color::from_rgb(1.0, 0.7, 0.35),
        EdgeKind::Walk | EdgeKind::Climb => NODE,
        EdgeKind::Link => Color::from_rgb(0.85, 0.55, 1.0),
        _ => Color::from_rgb(0.45, 0.8, 1.0),
    }
}

/// Takes global places, and draws in pixels of the screen.
struct Pen<'a> {
    canvas: &'a mut Gd<CanvasItem>,
    zoom: f32,
    /// The boxes of its labels so far.
    labels: Vec<Rect2>,
}

impl<'a> Pen<'a> {
    fn new(canvas: &'a mut Gd<CanvasItem>) -> Self {
        let zoom = canvas.get_viewport_transform().a.length().max(f32::EPSILON);
        let to_local = canvas.get_global_transform().affine_inverse();
        canvas.draw_set_transform_matrix(to_local.scaled_local(Vector2::ONE / zoom));
        Self { canvas, zoom, labels: Vec::new() }
    }

    fn line(&mut self, points: &[Vector2], colour: Color, width: f32) {
        let mut points = Vec::from_iter(points.iter().map(|&point| point * self.zoom));
        points.dedup_by(|a, b| a.distance_to(*b) < 0.5);
        if points.len() > 1 {
            self.canvas.draw_polyline_ex(&points.into(), colour).width(width).antialiased(true).done();
        }
    }

    /// A line of places, or a dot for a single one. It is drawn just above them, so that it hides no floor.
    fn band(&mut self, places: &[Vector2]) {
        let lift = Vector2::UP * (NODE_WIDTH + PLACES_WIDTH) / 2.0 / self.zoom;
        let points = Vec::from_iter(places.iter().map(|&place| place + lift));
        match points[..] {
            [first, ..] if points.iter().all(|point| point.distance_to(first) * self.zoom < PLACES_WIDTH) => {
                self.canvas.draw_circle(first * self.zoom, PLACES_WIDTH, PLACES);
            }
            _ => self.line(&points, PLACES, PLACES_WIDTH),
        }
    }

    fn arrow(&mut self, points: &[Vector2], colour: Color) {
        self.line(points, colour, EDGE_WIDTH);
        let Some((&tip, rest)) = points.split_last() else { return };
        if let Some(back) = rest.iter().rev().find_map(|&point| (point - tip).try_normalized()) {
            let [left, right] = [-0.5, 0.5].map(|angle| tip + back.rotated(angle) * ARROW / self.zoom);
            self.line(&[left, tip, right], colour, EDGE_WIDTH);
        }
    }

    /// Centred above `place`. One that would overprint another is left out.
    fn label(&mut self, place: Vector2, text: &str, colour: Color) {
        let Some(font) = singleton("ThemeDB").ask::<Option<Gd<Resource>>>("get_fallback_font", &[]) else {
            return;
        };
        let size: Vector2 = font.ask("get_string_size", vslice![text, 0, -1, TEXT_SIZE]);
        let around =
            Rect2::new(place * self.zoom - Vector2::new(size.x / 2.0, size.y + NODE_WIDTH + 2.0), size);
        if self.labels.iter().any(|other| other.intersects(around)) {
            return;
        }
        self.labels.push(around);
        self.canvas.draw_rect(around.grow_individual(3.0, 0.0, 3.0, 0.0), SHADOW);
        let baseline = around.position + Vector2::DOWN * font.ask::<f32>("get_ascent", vslice![TEXT_SIZE]);
        let colour = colour.lightened(0.35);
        font.ask::<()>(
            "draw_string",
            vslice![self.canvas.get_canvas_item(), baseline, text, 0, -1, TEXT_SIZE, colour],
        );
    }
}
