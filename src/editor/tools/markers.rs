//! Placing, moving and removing the markers of a playtest.

use super::pointer::Pointer;
use super::snap::{grounded, snapped};
use super::toolbox::{Drag, Toolbox, canvas};
use crate::behaviour::{Cast, Slot, Sort};
use crate::document::Edit;
use crate::editor::action::{Action, Actions};
use crate::editor::state::layout::Panel;
use crate::editor::state::selection::Selection;
use crate::editor::view::View;
use crate::sim::{Bounds, Vec2};

fn edit(verb: &str, (sort, _): Slot, cast: Cast) -> Edit {
    Edit::SetPlaytest(format!("{verb} {}", sort.label()), Box::new(cast))
}

/// A click places a marker. An island is dragged out from corner to corner.
pub(super) fn place(view: &View, out: &mut Actions, tools: &mut Toolbox, pointer: &Pointer, sort: Sort) {
    if pointer.drag_started && sort == Sort::Island {
        tools.drag = Some(Drag::From(snapped(view, pointer.origin, pointer.ctrl, &Default::default())));
    }
    if !(pointer.clicked || pointer.drag_stopped) {
        return;
    }
    let (mut cast, aim, terrain) = (view.document.level().playtest.clone(), tools.aim, view.shown.terrain());
    let slot = cast
        .add(sort, if matches!(sort, Sort::Island | Sort::Spawner) { aim } else { grounded(terrain, aim) });
    if let Some(profile) =
        cast.marker(slot).and_then(|marker| marker.profile).filter(|_| view.shown.profile > 0)
    {
        *profile = view.shown.survey().name().into();
    }
    if let Some(Drag::From(from)) = tools.drag {
        span(&mut cast, slot.1, Bounds::between(from, aim));
    }
    out.apply_then(edit("Add", slot, cast), selecting(slot));
}

fn span(cast: &mut Cast, island: usize, area: Bounds) {
    let island = &mut cast.islands[island];
    (island.at, island.width, island.height) = (area.min, area.size().x.max(1.0), area.size().y.max(1.0));
}

/// Selects and drags markers. True if the pointer's action was about one.
pub(super) fn use_tool(view: &View, out: &mut Actions, tools: &mut Toolbox, pointer: &Pointer) -> bool {
    let (cast, reach) = (&view.document.level().playtest, view.camera.reach());
    if let (Some(Drag::Marker { resizes }), Some(slot)) = (&tools.drag, view.selection.marker) {
        let (mut cast, aim) = (cast.clone(), tools.aim);
        if *resizes {
            let corner = cast.at(slot);
            span(
                &mut cast,
                slot.1,
                Bounds::between(corner, Vec2::new(aim.x.max(corner.x), aim.y.max(corner.y))),
            );
        } else if let Some(marker) = cast.marker(slot) {
            *marker.at = aim;
        }
        out.preview(canvas(), edit("Move", slot, cast));
        return true;
    }
    let is_corner = |&(sort, index): &Slot| {
        sort == Sort::Island && cast.islands[index].bounds().max.distance(pointer.origin) <= reach
    };
    let corner = view.selection.marker.filter(is_corner);
    let hit = corner
        .or_else(|| cast.slots().filter(|&slot| cast.at(slot).distance(pointer.origin) <= reach).last());
    if pointer.clicked || pointer.drag_started {
        out.0.extend(hit.into_iter().flat_map(selecting));
        tools.drag = hit.filter(|_| pointer.drag_started).map(|_| Drag::Marker { resizes: corner.is_some() });
    }
    hit.is_some() && matches!(tools.drag, None | Some(Drag::Marker { .. }))
}

fn selecting(slot: Slot) -> [Action; 2] {
    [Action::Select(Selection { marker: Some(slot), ..Selection::default() }), Action::Show(Panel::Inspector)]
}

/// False if none is selected.
pub(super) fn delete(view: &View, out: &mut Actions) -> bool {
    let Some(slot) = view.selection.marker else { return false };
    let mut cast = view.document.level().playtest.clone();
    cast.remove(slot);
    out.push(Action::CancelTool);
    out.apply_then(edit("Delete", slot, cast), [Action::Select(Selection::default())]);
    true
}
