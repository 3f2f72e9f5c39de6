//! The pointer in Play mode: picking nodes, edges and agents, throwing switches and gates, and dragging a take-off.

use super::geometry::crosses;
use super::pick::{clicked, fixture_at, gate_at, hovered, pick, target};
use super::pointer::Pointer;
use super::toolbox::{Drag, Toolbox, canvas};
use crate::author::take_off;
use crate::draw::gate_named;
use crate::editor::action::{Action, Actions};
use crate::editor::state::fixture::Fixture;
use crate::editor::state::layout::Panel;
use crate::editor::state::selection::Selection;
use crate::editor::view::View;
use crate::formats::Recording;
use crate::sim::{Bounds, Switch, Trigger, Vec2};

pub(super) fn use_tool(view: &View, out: &mut Actions, tools: &mut Toolbox, pointer: &Pointer) {
    if let Some(action) = worked_at(view, pointer.at).filter(|_| tools.drag.is_none()) {
        out.push(Action::SetCursor(egui::CursorIcon::PointingHand));
        if pointer.clicked {
            return out.push(action);
        }
    }
    if let Some(playtest_run) = &view.play.playtest_run {
        if pointer.clicked {
            out.push(Action::Watch(playtest_run.agent_at(pointer.at, 2.0 * view.camera.reach())));
            out.push(Action::Show(Panel::Playtest));
        }
        return;
    }
    let picked = pick(view, pointer.at);
    out.0.extend(hovered(view, pointer.at, &picked).map(Action::Hover));
    if pointer.right_clicked {
        tools.target = Some(target(view, pointer.at, false));
    }
    if pointer.clicked {
        out.select(clicked(view.selection, picked, pointer.shift));
    }
    if drag_take_off(view, out, tools, pointer) {
        return;
    }
    if pointer.drag_started {
        tools.drag = Some(Drag::From(pointer.origin));
    }
    if let Some(Drag::From(from)) = tools.drag.as_ref().filter(|_| pointer.drag_stopped) {
        let area = Bounds::between(*from, pointer.at);
        let inside = view.shown.proven_graph().edges.values().filter(|(edge, v)| {
            view.shows_edge(edge, v) && v.bounds.overlaps(&area) && crosses(&v.path, area)
        });
        let kept = view.selection.edges.iter().copied().filter(|_| pointer.shift);
        out.select(Selection::of_edges(inside.map(|(edge, _)| edge.id).chain(kept)));
    }
}

/// What a click at `point` does to a switch or a gate, if one is there.
fn worked_at(view: &View, point: Vec2) -> Option<Action> {
    let level = view.document.level();
    let throw = |switch: &Switch| {
        let gate = gate_named(&switch.gate, &level.gates)?;
        Some(Action::Throw(Trigger { bounds: switch.bounds(), gate, for_ticks: switch.for_ticks }))
    };
    let thrown = match fixture_at(view, point) {
        Some((Fixture::Switch(index), _)) => throw(&level.switches[index]),
        _ => None,
    };
    thrown.or_else(|| gate_at(view, point).map(Action::SwitchGate))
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
    if let Some(place) = take_off(terrain, &edge).or_else(|| terrain.nearest(pointer.at)) {
        let node = terrain.node(place.node);
        let x = pointer.at.x - terrain.shift(node, verdict.state.time()).x;
        let start = node.take_off((x * 4.0).round() / 4.0).position.quantised();
        let edit = view.edge_edit("Move the take-off of", Recording { start, ..(*edge).clone() });
        out.preview(canvas(), edit);
    }
    true
}
