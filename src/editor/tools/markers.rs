//! Placing, moving and removing the markers of a playtest.

use super::{Drag, Pointer, Tool};
use crate::behaviour::{Cast, Slot, Sort};
use crate::document::Edit;
use crate::editor::app::App;
use crate::editor::panels::Tab;
use crate::sim::{Bounds, Vec2};

fn edit(verb: &str, (sort, _): Slot, cast: Cast) -> Edit {
    Edit::SetPlaytest(format!("{verb} {}", sort.label()), Box::new(cast))
}

/// A click places a marker. An island is dragged out from corner to corner.
pub(super) fn place(app: &mut App, pointer: &Pointer, sort: Sort) {
    if pointer.drag_started && sort == Sort::Island {
        app.tools.drag = Some(Drag::From(app.snapped(pointer.origin, pointer.ctrl, &Default::default())));
    }
    if !(pointer.clicked || pointer.drag_stopped) {
        return;
    }
    let (mut cast, aim, terrain) =
        (app.document.level().playtest.clone(), app.tools.aim, app.analysis.shown().terrain());
    let slot = cast
        .add(sort, if matches!(sort, Sort::Island | Sort::Spawner) { aim } else { grounded(terrain, aim) });
    if let Some(Drag::From(from)) = app.tools.drag {
        span(&mut cast, slot.1, Bounds::between(from, aim));
    }
    if app.apply(&edit("Add", slot, cast)) {
        app.select_marker(slot);
    }
}

/// `point` on the ground, if that is near.
fn grounded(terrain: &crate::nav::Terrain, point: Vec2) -> Vec2 {
    let ground = terrain.nearest(point).map(|place| place.position.rounded(1.0));
    ground.filter(|ground| ground.distance(point) <= 2.0 * terrain.profile().height).unwrap_or(point)
}

fn span(cast: &mut Cast, island: usize, area: Bounds) {
    let island = &mut cast.islands[island];
    (island.at, island.width, island.height) = (area.min, area.size().x.max(1.0), area.size().y.max(1.0));
}

/// Selects and drags markers. True if the pointer's action was about one.
pub(super) fn use_tool(app: &mut App, pointer: &Pointer) -> bool {
    let (cast, reach) = (&app.document.level().playtest, app.camera.reach());
    if let (Some(Drag::Marker { resizes }), Some(slot)) = (&app.tools.drag, app.selection.marker) {
        let (mut cast, aim) = (cast.clone(), app.tools.aim);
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
        app.preview_drag(&edit("Move", slot, cast));
        return true;
    }
    let is_corner = |&(sort, index): &Slot| {
        sort == Sort::Island && cast.islands[index].bounds().max.distance(pointer.origin) <= reach
    };
    let corner = app.selection.marker.filter(is_corner);
    let hit = corner
        .or_else(|| cast.slots().filter(|&slot| cast.at(slot).distance(pointer.origin) <= reach).last());
    if pointer.clicked || pointer.drag_started {
        app.selection.marker = None;
        hit.into_iter().for_each(|slot| app.select_marker(slot));
        app.tools.drag =
            hit.filter(|_| pointer.drag_started).map(|_| Drag::Marker { resizes: corner.is_some() });
    }
    hit.is_some() && matches!(app.tools.drag, None | Some(Drag::Marker { .. }))
}

impl App {
    pub fn select_marker(&mut self, slot: Slot) {
        (self.selection.marker, self.panels.tab) = (Some(slot), Tab::Playtest);
        (self.selection.shapes, self.selection.edges) = Default::default();
    }

    /// False if none is selected.
    pub fn delete_marker(&mut self) -> bool {
        let Some(slot) = self.selection.marker.take().filter(|_| self.selection.shapes.is_empty()) else {
            return false;
        };
        self.tools.cancel(&mut self.document);
        let mut cast = self.document.level().playtest.clone();
        cast.remove(slot);
        self.apply(&edit("Delete", slot, cast));
        true
    }

    pub fn is_placing(&self, sort: Sort) -> bool {
        self.mode == crate::editor::app::Mode::Edit && self.tools.tool == Tool::Marker(sort)
    }
}
