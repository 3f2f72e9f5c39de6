//! What is at a point of the canvas.

use super::geometry::{is_on, nearest_on};
use crate::draw::{gate_of, link_line};
use crate::editor::state::fixture::Fixture;
use crate::editor::state::mode::Mode;
use crate::editor::state::selection::{Hovered, Selection};
use crate::editor::view::View;
use crate::nav::{EdgeId, Node};
use crate::sim::{Bounds, GateId, Shape, Vec2};

/// Where more edges than this pass the pointer, the view is too far out to pick one.
const MOST_NEAR: usize = 1000;

/// What a context menu is about.
#[derive(Clone)]
pub struct Target {
    pub at: Vec2,
    /// What is there, or all that is selected if it is a part of that.
    pub selection: Selection,
    /// Whether it is the chosen vertex.
    pub is_vertex: bool,
}

/// What a click at `point` would select. In Edit mode switches, items, links and shapes come first, and in Play mode nodes.
pub(super) fn pick(view: &View, point: Vec2) -> Selection {
    let link = || link_at(view, point).map(Selection::of_link);
    let first = match view.mode {
        Mode::Edit => fixture_at(view, point)
            .map(|(fixture, _)| Selection::of_fixture(fixture))
            .or_else(link)
            .or_else(|| shape_at(view, point).map(|shape| Selection::of_shapes([shape.id]))),
        Mode::Play => node_at(view, point).map(Selection::of_node).or_else(link),
    };
    first.unwrap_or_else(|| Selection::of_edges(edge_at(view, point)))
}

/// What lights up with the pointer at `point`, if `picked` is what is there.
pub(super) fn hovered(view: &View, point: Vec2, picked: &Selection) -> Option<Hovered> {
    let node = node_at(view, point).map(|node| Hovered::Node(node.id()));
    node.or(picked.edges.first().map(|&edge| Hovered::Edge(edge)))
}

/// The selection after a click on `picked`. With Shift, shapes and edges are added or taken away.
pub(super) fn clicked(selection: &Selection, picked: Selection, shift: bool) -> Selection {
    if !shift || picked.node.is_some() || picked.link.is_some() || picked.fixture.is_some() {
        return picked;
    }
    Selection {
        shapes: &selection.shapes ^ &picked.shapes,
        edges: &selection.edges ^ &picked.edges,
        ..Selection::default()
    }
}

pub(super) fn target(view: &View, at: Vec2, is_vertex: bool) -> Target {
    let (picked, own) = (pick(view, at), view.selection);
    let is_part =
        is_vertex || !picked.shapes.is_disjoint(&own.shapes) || !picked.edges.is_disjoint(&own.edges);
    Target { at, selection: if is_part { own.clone() } else { picked }, is_vertex }
}

pub fn node_at<'a>(view: &View<'a>, point: Vec2) -> Option<&'a Node> {
    let (terrain, reach) = (view.shown.terrain(), view.camera.reach());
    let around = reach + terrain.profile().width.max(terrain.profile().height);
    let distance = |node: &Node, shift: Vec2| {
        let lines = view.shown.atlas().surface(node.id()).iter();
        lines.filter_map(|line| Some(nearest_on(line, point - shift, reach)?.distance)).reduce(f64::min)
    };
    let hits = terrain
        .nodes_now(Bounds::at(point).grown(around, around), view.level_state())
        .filter_map(|(node, shift)| Some((distance(node, shift)?, node)));
    hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, node)| node)
}

/// One of the selected node's comes before any other, since those are the ones that stand out.
fn edge_at(view: &View, point: Vec2) -> Option<EdgeId> {
    let (reach, node) = (view.camera.reach(), view.selected_node().map(Node::id));
    let mut best: Option<((bool, f64), EdgeId)> = None;
    for (edge, verdict) in
        view.shown.proven_graph().edges_in(Bounds::at(point).grown(reach, reach), MOST_NEAR)?
    {
        let is_lit = verdict
            .outcome
            .as_ref()
            .is_ok_and(|edge| [Some(edge.from.node), Some(edge.to.node)].contains(&node));
        let Some(hit) = nearest_on(&verdict.path, point, reach) else { continue };
        let rank = (!is_lit, hit.distance);
        if (is_lit || view.shows_edge(edge, verdict)) && best.is_none_or(|(best, _)| rank < best) {
            best = Some((rank, edge.id));
        }
    }
    best.map(|(_, edge)| edge)
}

fn link_at(view: &View, point: Vec2) -> Option<usize> {
    let mut lines =
        view.document.level().links.iter().map(|link| link_line(view.shown.terrain(), [link.from, link.to]));
    lines.rposition(|line| nearest_on(&line, point, view.camera.reach()).is_some())
}

/// The smallest switch or item under `point`, with its box.
pub(super) fn fixture_at(view: &View, point: Vec2) -> Option<(Fixture, Bounds)> {
    let (reach, area) = (view.camera.reach() / 2.0, |bounds: Bounds| bounds.size().x * bounds.size().y);
    let under =
        Fixture::all(view.document.level()).filter(|(_, bounds)| bounds.grown(reach, reach).contains(point));
    under.rev().min_by(|a, b| area(a.1).total_cmp(&area(b.1)))
}

/// The smallest of the shapes under `point` that are neither hidden nor locked.
pub(super) fn shape_at<'a>(view: &View<'a>, point: Vec2) -> Option<&'a Shape> {
    let reach = view.camera.reach() / 2.0;
    let area = |shape: &Shape| {
        if shape.geometry.is_closed() { shape.bounds().size().x * shape.bounds().size().y } else { 0.0 }
    };
    let near = view.shapes.within(Bounds::at(point).grown(reach, reach));
    // A mover is picked where it is, and where it is drawn.
    let is_under = |shape: &Shape| {
        [point, point - view.offset_of(shape)].into_iter().any(|point| is_on(&shape.geometry, point, reach))
    };
    let under = near.filter(|shape| !view.locks.covers(shape.id) && is_under(shape));
    under.min_by(|a, b| area(a).total_cmp(&area(b)).then(b.id.cmp(&a.id)))
}

/// The gate of a shape under `point`, whether that is there or not.
pub(super) fn gate_at(view: &View, point: Vec2) -> Option<GateId> {
    let reach = view.camera.reach() / 2.0;
    let near = view.shapes.within(Bounds::at(point).grown(reach, reach));
    let mut under = near.filter(|shape| {
        !view.locks.hidden.contains(&shape.id) && is_on(&shape.geometry, point - view.offset_of(shape), reach)
    });
    under.find_map(|shape| gate_of(shape, &view.document.level().gates))
}
