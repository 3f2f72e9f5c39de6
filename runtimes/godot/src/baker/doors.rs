//! What a bake has seen of the doors and the bridges, and the gates and the pieces that it makes of them.

use std::collections::BTreeMap;

use godot::prelude::*;
use hopgraph::{Geometry, Vec2};
use serde_json::{Value, json};

use crate::manifest::{Anchor, BakedPart, Door};
use crate::mark::{Mark, Meaning};
use crate::scenery::doors::{as_it_stands, door_of, solid_while};
use crate::scenery::wiring::gate_of;
use crate::scenery::{Senses, Sheet, Source, has_shapes, whole_subtree};
use crate::spot::{address, find};

/// A door that a script takes further than this many times its length as the level starts has been placed, and not slid open.
const FARTHEST_SLIDE: f64 = 3.0;

/// By their addresses.
#[derive(Default)]
pub struct Doors(BTreeMap<String, History>);

#[derive(Default)]
struct History {
    /// Before any script had moved it, and once the level had built itself.
    drawn: Option<Sight>,
    start: Option<Sight>,
    /// After a touch of its switch, and after a second.
    touched: [Option<Sight>; 2],
}

/// A door at one moment.
#[derive(Default)]
struct Sight {
    /// As it would be if it were switched on, and as it is.
    whole: Sheet,
    solid: Sheet,
    anchor: Anchor,
}

impl Doors {
    /// Notes the doors under `root` that it has not seen before, as they are drawn.
    pub fn note_drawn(&mut self, root: &Gd<Node>) {
        let is_door =
            |node: &Gd<Node>| has_shapes(node) && Mark::of(node).is_some_and(|it| it.meaning.is_door());
        for node in whole_subtree(root).into_iter().filter(is_door) {
            let history = self.0.entry(address(root, &node)).or_default();
            history.drawn.get_or_insert_with(|| Sight::of(root, node.cast()));
        }
    }

    pub fn note_start(&mut self, root: &Gd<Node>, node: Gd<Node2D>) {
        let history = self.0.entry(address(root, &node.clone().upcast())).or_default();
        history.start = Some(Sight::of(root, node));
    }

    /// Notes the doors of `gate` after the first touch of a switch, or `again`. It returns whether any has changed.
    pub fn note_touched(&mut self, root: &Gd<Node>, gate: &str, again: bool) -> bool {
        let mut has_changed = false;
        for (address, History { start, touched, .. }) in &mut self.0 {
            let is_own = |it: &&Sight| it.whole.subject.mark.as_ref().is_some_and(|mark| mark.label == gate);
            let Some(start) = start.as_ref().filter(is_own) else { continue };
            let node = find(root, address).filter(has_shapes);
            let now = node.map(|node| Sight::of(root, node.cast())).unwrap_or_default();
            let last = touched[..=usize::from(again)].iter().flatten().last().unwrap_or(start);
            has_changed |= !now.solid.has_outlines_of(&last.solid);
            touched[usize::from(again)] = Some(now);
        }
        has_changed
    }

    /// Gives `scene` the gates and the pieces of the doors that stop a kind, and returns those doors.
    pub fn add_to(&self, scene: &mut Value, senses: &Senses, tick_rate: u32) -> Vec<Door> {
        let (mut doors, mut gates) = (Vec::new(), BTreeMap::new());
        for (address, history) in &self.0 {
            let Some(Places { home, away, is_bridge, starts_open }) = history.places(senses) else {
                continue;
            };
            let sheet = solid_while(is_bridge, home.whole.clone());
            let Some((mut door, mark)) =
                door_of(&sheet, home.anchor.clone(), senses).zip(sheet.subject.mark.as_ref())
            else {
                continue;
            };
            gates.entry(door.gate.clone()).or_insert_with(|| gate_of(mark, starts_open, tick_rate));
            if let Some(all) = scene["pieces"].as_array_mut() {
                all.extend(pieces(address, &sheet, senses));
            }
            if let Some(away) = away {
                let sheet = solid_while(!is_bridge, away.solid.clone());
                door.aside = BakedPart { squares: sheet.seen_by(senses).squares(), ..BakedPart::default() };
                door.slide = Some(away.anchor.drawn - home.anchor.drawn);
                scene["apart"][name_aside(&door)] = pieces(address, &sheet, senses).into();
            }
            doors.push(door);
        }
        scene["gates"] = gates.into_values().collect();
        doors
    }
}

/// What a scene calls the pieces of a door that is away from its place. No address has a colon.
pub fn name_aside(door: &Door) -> String {
    format!("{}:aside", door.anchor.address)
}

/// A door in its own place, and anywhere else that it has been seen to be solid.
struct Places<'a> {
    home: &'a Sight,
    away: Option<&'a Sight>,
    is_bridge: bool,
    starts_open: bool,
}

impl History {
    /// A switch opens its gate, whatever that does to a door. Where it does nothing, or goes to and fro, the mark decides.
    fn places(&self, senses: &Senses) -> Option<Places<'_>> {
        let solid = |sight: &Sight| sight.solid.seen_by(senses).squares();
        let (start, [touched, again]) = (self.start.as_ref()?, self.touched.each_ref().map(Option::as_ref));
        let is_marked_bridge = start.whole.subject.is_marked(Meaning::Bridge);
        let toggles = again.is_some_and(|again| solid(again) == solid(start));
        let is_as_drawn = |sight| self.drawn.as_ref().is_some_and(|drawn| solid(drawn) == solid(sight));
        let stamps = |sight: &Sight| sight.solid.seen_by(senses).stamp_count();
        let (home, other, is_bridge) = match touched.filter(|touched| solid(touched) != solid(start)) {
            None => (self.drawn_elsewhere(start, senses).unwrap_or(start), start, is_marked_bridge),
            Some(touched) if solid(start).is_empty() => (touched, start, is_marked_bridge || !toggles),
            Some(touched) if is_marked_bridge && stamps(touched) > stamps(start) => (touched, start, true),
            Some(touched) if toggles && is_as_drawn(touched) => (touched, start, is_marked_bridge),
            Some(touched) => (start, touched, false),
        };
        let starts_at_home = std::ptr::eq(home, start) && !solid(start).is_empty();
        let away = Some(other).filter(|&other| !std::ptr::eq(home, other) && !solid(other).is_empty());
        Some(Places { home, away, is_bridge, starts_open: starts_at_home == is_bridge })
    }

    /// The door as it is drawn, if a script has taken it out of that place by the `start`.
    fn drawn_elsewhere(&self, start: &Sight, senses: &Senses) -> Option<&Sight> {
        let drawn = self.drawn.as_ref()?;
        let door = door_of(&drawn.whole, drawn.anchor.clone(), senses)?;
        let apart = drawn.anchor.drawn.distance(start.anchor.drawn);
        let has_slid = door.is_away(apart) && apart <= FARTHEST_SLIDE * 2.0 * door.travel;
        (has_slid || start.whole.seen_by(senses).stamp_count() == 0).then_some(drawn)
    }
}

impl Sight {
    fn of(root: &Gd<Node>, node: Gd<Node2D>) -> Self {
        let source = Source::read(root, node.clone());
        Self { anchor: source.anchor(root), whole: source.sheet, solid: as_it_stands(root, node) }
    }
}

/// What a kind meets of `sheet`, as the pieces of a scene.
fn pieces(name: &str, sheet: &Sheet, senses: &Senses) -> Vec<Value> {
    let mut pieces = Vec::new();
    for batch in sheet.seen_by(senses).batches() {
        let kind = if batch.keys["kind"] == "one_way" { "OneWay" } else { "Solid" };
        for geometry in batch.geometries {
            let is_line = matches!(geometry, Geometry::Line(_));
            let points = match geometry {
                Geometry::Rect { x, y, w, h } => json!([[x, y], [x + w, y], [x + w, y + h], [x, y + h]]),
                Geometry::Line(points) | Geometry::Polygon(points) => json!(points),
                _ => continue,
            };
            pieces.push(json!({
                "name": name, "kind": kind, "gate": batch.keys["gate"], "belt": batch.keys["belt"],
                "points": points, "is_line": is_line, "places": [Vec2::ZERO],
            }));
        }
    }
    pieces
}
