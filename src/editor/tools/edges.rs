//! Picking edges, dragging a take-off, and sending followers.

use super::{Drag, Pointer, click_select};
use crate::editor::app::App;
use crate::editor::panels::Tab;
use crate::formats::Recording;
use crate::nav::EdgeId;
use crate::sim::{Bounds, Vec2};

/// Where more edges than this pass the pointer, the view is too far out to pick one.
const MOST_NEAR: usize = 1000;

pub(super) fn use_tool(app: &mut App, pointer: &Pointer) {
    if let Some(trial) = &mut app.play.trial {
        if pointer.clicked {
            (trial.watched, app.panels.tab) =
                (trial.agent_at(pointer.at, 2.0 * app.camera.reach()), Tab::Playtest);
        }
        return;
    }
    app.hovered = edge_at(app, pointer.at);
    if pointer.right_clicked {
        app.play.send_followers(app.analysis.shown(), pointer.at);
    }
    if pointer.clicked {
        click_select(&mut app.selection.edges, app.hovered, pointer.shift);
    }
    if drag_take_off(app, pointer) {
        return;
    }
    if pointer.drag_started {
        app.tools.drag = Some(Drag::From(pointer.origin));
    }
    if let Some(Drag::From(from)) = app.tools.drag.as_ref().filter(|_| pointer.drag_stopped) {
        let area = Bounds::between(*from, pointer.at);
        let inside = app
            .analysis
            .shown()
            .survey()
            .edges
            .values()
            .filter(|(edge, v)| app.shows_edge(edge, v) && v.path.iter().any(|&p| area.contains(p)));
        let kept = app.selection.edges.iter().copied().filter(|_| pointer.shift);
        app.selection.edges = inside.map(|(edge, _)| edge.id).chain(kept).collect();
    }
}

pub(super) fn edge_at(app: &App, point: Vec2) -> Option<EdgeId> {
    let reach = app.camera.reach();
    let near = app.analysis.shown().survey().edges_in(Bounds::at(point).grown(reach, reach), MOST_NEAR)?;
    let near = near.filter(|(edge, verdict)| app.shows_edge(edge, verdict));
    let distances = near.map(|(edge, verdict)| (point.distance_to_path(&verdict.path), edge.id));
    distances.filter(|hit| hit.0 <= reach).min_by(|a, b| a.0.total_cmp(&b.0)).map(|hit| hit.1)
}

/// Slides the selected edge's start along the ground. True while that is what the pointer is doing.
pub(super) fn drag_take_off(app: &mut App, pointer: &Pointer) -> bool {
    let Some((edge, verdict)) = app.edge() else { return false };
    if verdict.path[0].distance(pointer.origin) <= 1.5 * app.camera.reach() && app.tools.drag.is_none() {
        app.ctx.set_cursor_icon(egui::CursorIcon::ResizeHorizontal);
        app.tools.drag = pointer.drag_started.then_some(Drag::TakeOff);
    }
    if !matches!(app.tools.drag, Some(Drag::TakeOff)) {
        return false;
    }
    let terrain = app.analysis.shown().terrain();
    if let Some(place) = terrain.place_by(edge.start).or_else(|| terrain.nearest(pointer.at)) {
        let start =
            terrain.node(place.node).take_off((pointer.at.x * 4.0).round() / 4.0).position.quantised();
        let edit = app.edge_edit("Move the take-off of", Recording { start, ..(*edge).clone() });
        app.preview_drag(&edit);
    }
    true
}
