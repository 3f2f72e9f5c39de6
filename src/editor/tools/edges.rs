//! Picking edges, dragging a take-off, and sending followers.

use super::geometry::{crosses, nearest_on};
use super::pointer::Pointer;
use super::toolbox::{Drag, Toolbox, canvas};
use crate::editor::action::{Action, Actions};
use crate::editor::state::layout::Tab;
use crate::editor::state::selection::Hovered;
use crate::editor::state::selection::Selection;
use crate::editor::state::selection::click_select;
use crate::editor::view::View;
use crate::formats::Recording;
use crate::nav::EdgeId;
use crate::sim::{Bounds, Vec2};

/// Where more edges than this pass the pointer, the view is too far out to pick one.
const MOST_NEAR: usize = 1000;

pub(super) fn use_tool(view: &View, out: &mut Actions, tools: &mut Toolbox, pointer: &Pointer) {
    if let Some(trial) = &view.play.trial {
        if pointer.clicked {
            out.push(Action::Watch(trial.agent_at(pointer.at, 2.0 * view.camera.reach())));
            out.push(Action::Show(Tab::Playtest));
        }
        return;
    }
    let hovered = edge_at(view, pointer.at);
    out.0.extend(hovered.map(Hovered::Edge).map(Action::Hover));
    if pointer.right_clicked {
        out.push(Action::SendFollowers(pointer.at));
    }
    if pointer.clicked {
        let mut selection = view.selection.clone();
        click_select(&mut selection.edges, hovered, pointer.shift);
        out.select(selection);
    }
    if drag_take_off(view, out, tools, pointer) {
        return;
    }
    if pointer.drag_started {
        tools.drag = Some(Drag::From(pointer.origin));
    }
    if let Some(Drag::From(from)) = tools.drag.as_ref().filter(|_| pointer.drag_stopped) {
        let area = Bounds::between(*from, pointer.at);
        let inside = view.shown.survey().edges.values().filter(|(edge, v)| {
            view.shows_edge(edge, v) && v.bounds.overlaps(&area) && crosses(&v.path, area)
        });
        let kept = view.selection.edges.iter().copied().filter(|_| pointer.shift);
        out.select(Selection::of_edges(inside.map(|(edge, _)| edge.id).chain(kept)));
    }
}

pub(super) fn edge_at(view: &View, point: Vec2) -> Option<EdgeId> {
    let reach = view.camera.reach();
    let near = view.shown.survey().edges_in(Bounds::at(point).grown(reach, reach), MOST_NEAR)?;
    let near = near.filter(|(edge, verdict)| view.shows_edge(edge, verdict));
    let hits =
        near.filter_map(|(edge, verdict)| Some((nearest_on(&verdict.path, point, reach)?.distance, edge.id)));
    hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|hit| hit.1)
}

/// Slides the selected edge's start along the ground. True while that is what the pointer is doing.
pub(super) fn drag_take_off(view: &View, out: &mut Actions, tools: &mut Toolbox, pointer: &Pointer) -> bool {
    let Some((edge, verdict)) = view.edge() else { return false };
    if verdict.path[0].distance(pointer.origin) <= 1.5 * view.camera.reach() && tools.drag.is_none() {
        out.push(Action::SetCursor(egui::CursorIcon::ResizeHorizontal));
        tools.drag = pointer.drag_started.then_some(Drag::TakeOff);
    }
    if !matches!(tools.drag, Some(Drag::TakeOff)) {
        return false;
    }
    let terrain = view.shown.terrain();
    if let Some(place) = terrain.place_by(edge.start).or_else(|| terrain.nearest(pointer.at)) {
        let start =
            terrain.node(place.node).take_off((pointer.at.x * 4.0).round() / 4.0).position.quantised();
        let edit = view.edge_edit("Move the take-off of", Recording { start, ..(*edge).clone() });
        out.preview(canvas(), edit);
    }
    true
}
