//! Placing, moving and resizing switches and items.

use std::collections::BTreeSet;

use super::geometry::nearest_of;
use super::pick::fixture_at;
use super::pointer::Pointer;
use super::snap::snapped;
use super::toolbox::{Drag, Toolbox, canvas};
use crate::document::{Edit, unused_gate_name};
use crate::draw::{Ink, Scene};
use crate::editor::action::{Action, Actions};
use crate::editor::state::fixture::{Fixture, MOVE, RESIZE, unused_item_name};
use crate::editor::state::layout::Panel;
use crate::editor::state::mode::{Mode, Tool};
use crate::editor::state::selection::Selection;
use crate::editor::view::View;
use crate::sim::{Bounds, Geometry, Item, ItemKind, Switch, Vec2};

/// A click places a switch or a coin, and a drag gives its box.
pub(super) fn place(view: &View, out: &mut Actions, tools: &mut Toolbox, pointer: &Pointer) {
    if pointer.drag_started {
        tools.drag = Some(Drag::From(snapped(view, pointer.origin, pointer.ctrl, &BTreeSet::new())));
    }
    if pointer.clicked || pointer.drag_stopped {
        let bounds = planned(tools);
        let (at, size) = (bounds.centre(), bounds.size());
        match view.tool {
            Tool::Item => add_items(view, out, vec![Item { size, ..Item::coin("coin 1", at) }]),
            _ => add_switches(
                view,
                out,
                vec![Switch { at, size, gate: likeliest_gate(view, at), for_ticks: None }],
            ),
        }
    }
}

/// The box that is being dragged out, or else one of the usual size that stands on the aim, as a lever on a floor does.
fn planned(tools: &Toolbox) -> Bounds {
    let half = Switch::SIZE * 0.5;
    match tools.drag {
        Some(Drag::From(from)) if from.x != tools.aim.x && from.y != tools.aim.y => {
            Bounds::between(from, tools.aim)
        }
        Some(Drag::From(from)) if from.x != tools.aim.x => {
            Bounds::between(from, tools.aim - Vec2::new(0.0, Switch::SIZE.y))
        }
        _ => Bounds::at(tools.aim - Vec2::new(0.0, half.y)).grown(half.x, half.y),
    }
}

/// The gate of the nearest door or lift, or else the level's first, or else a new one.
pub fn likeliest_gate(view: &View, at: Vec2) -> String {
    let level = view.document.level();
    let worked = level.shapes.iter().filter_map(|shape| {
        Some((shape.properties.gate_names().next()?, shape.bounds().centre().distance(at)))
    });
    let nearest = worked.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(name, _)| name);
    nearest.or(level.gates.first().map(|gate| &gate.name)).cloned().unwrap_or_else(|| unused_gate_name(level))
}

/// Adds `new` to the level, and selects the last.
pub(super) fn add_switches(view: &View, out: &mut Actions, new: Vec<Switch>) {
    let switches = [view.document.level().switches.clone(), new].concat();
    let then = selecting(Fixture::Switch(switches.len() - 1));
    out.apply_then(Edit::SetSwitches("Add switch", switches), then);
}

/// The same for items, each of which gets a name of its own.
pub(super) fn add_items(view: &View, out: &mut Actions, new: Vec<Item>) {
    let mut items = view.document.level().items.clone();
    for item in new {
        items.push(Item { name: unused_item_name(&items, &item.name), ..item });
    }
    let then = selecting(Fixture::Item(items.len() - 1));
    out.apply_then(Edit::SetItems("Add item", items), then);
}

fn selecting(fixture: Fixture) -> [Action; 2] {
    [Action::Select(Selection::of_fixture(fixture)), Action::Show(Panel::Inspector)]
}

/// Drags a switch or an item, or a corner of the selected one. True while that is what the pointer is doing.
pub(super) fn drag(view: &View, out: &mut Actions, tools: &mut Toolbox, pointer: &Pointer) -> bool {
    if pointer.drag_started {
        tools.drag = grasp(view, pointer.origin).or(tools.drag.take());
    }
    let snap = |point| snapped(view, point, pointer.ctrl, &BTreeSet::new());
    let (fixture, verb, bounds) = match tools.drag {
        Some(Drag::Fixture(fixture, before)) => {
            // Its foot is what snaps, so that it comes to stand on a floor.
            let foot = Vec2::new(before.centre().x, before.max.y);
            (fixture, MOVE, before.shifted(snap(foot + (pointer.at - pointer.origin)) - foot))
        }
        Some(Drag::FixtureCorner(fixture, fixed)) => {
            (fixture, RESIZE, Bounds::between(fixed, snap(pointer.at)))
        }
        _ => return false,
    };
    if pointer.drag_started {
        out.0.extend(selecting(fixture));
    }
    // On the frame of the release, the pointer no longer tells where it went down.
    if !pointer.drag_stopped && bounds.size().x.min(bounds.size().y) > 0.0 {
        let edit = fixture
            .boxed(view.document.level(), verb, |at, size| (*at, *size) = (bounds.centre(), bounds.size()));
        out.preview(canvas(), edit);
    }
    true
}

/// What a drag from `point` takes hold of. In a small box, the middle wins over the corners.
fn grasp(view: &View, point: Vec2) -> Option<Drag> {
    let corner = view.selected_fixture().and_then(|(fixture, bounds)| {
        let corners = bounds.corners();
        let nearest = nearest_of(&[&corners[..], &[bounds.centre()]].concat(), point, view.camera.reach())?;
        corners.get(nearest).map(|&corner| Drag::FixtureCorner(fixture, bounds.centre() * 2.0 - corner))
    });
    corner.or_else(|| fixture_at(view, point).map(|(fixture, bounds)| Drag::Fixture(fixture, bounds)))
}

pub(super) fn describe(view: &View, tools: &Toolbox, scene: &mut Scene) {
    if let Some((_, bounds)) = view.selected_fixture() {
        scene.line(Geometry::rect(bounds).outline(), 1.5, Ink::Selected, 1.0);
        for corner in bounds
            .corners()
            .into_iter()
            .filter(|_| view.tool == Tool::Select && bounds.size().length() > 2.0 * view.camera.reach())
        {
            scene.dot(corner, 2.5, Ink::Selected, 1.0);
        }
    }
    match view.tool {
        _ if view.mode == Mode::Play || view.cursor.is_none() => {}
        Tool::Switch => scene.lever(planned(tools), Ink::Selected, false),
        Tool::Item => scene.item(ItemKind::Coin, planned(tools), Ink::Selected, 0.6),
        _ => {}
    }
}
