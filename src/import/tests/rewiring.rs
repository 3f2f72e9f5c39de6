//! Importing doors and switches again, after changes in the level and in the map.

use super::effects::with_objects;
use super::switches::{boxed, gated, listed};
use super::*;
use crate::author::{ProvenGraph, bake_all};
use crate::document::Edit;
use crate::sim::{Gate, Switch};

/// A map with a lever and its door.
#[derive(Clone, Copy)]
struct Plan {
    lever: i32,
    seconds: &'static str,
    door: i32,
    /// Further attributes of the door.
    name: &'static str,
}

const FIRST: Plan = Plan { lever: 0, seconds: "1", door: 64, name: "" };

impl Plan {
    fn document(self) -> Document {
        let mut document = Document::new(Content::default());
        self.import(&mut document, false);
        document
    }

    /// The level goes through its text. Returns the warnings about switches.
    fn import(self, document: &mut Document, resets: bool) -> Vec<String> {
        let lever = boxed("type='Lever'", self.lever, &[("door", "7"), ("duration", self.seconds)]);
        let door = boxed(&format!("id='7' type='Door' {}", self.name), self.door, &[]);
        let link = Link { path: "m".into(), level: None, map: with_objects(&[lever, door]) };
        let (edit, remarks) =
            link.import(document, Request { resets, ..Request::again(link.guess().rules) }).unwrap();
        document.apply(&edit).unwrap();
        let level = Level::read_alone(&document.level().write()).unwrap();
        *document = Document::new(Content { level: level.into(), ..document.content().clone() });
        remarks.warnings.into_iter().filter(|it| it.contains("switch")).collect()
    }
}

fn edit(document: &mut Document, change: impl FnOnce(&mut Vec<Switch>)) {
    let mut switches = document.level().switches.clone();
    change(&mut switches);
    document.apply(&Edit::SetSwitches("Change switches", switches)).unwrap();
}

/// With a second switch for the door, which the designer has placed.
fn with_own_switch() -> Document {
    let mut document = FIRST.document();
    edit(&mut document, |all| {
        all.push(Switch { at: Vec2::new(44.0, 24.0), for_ticks: None, ..all[0].clone() })
    });
    document
}

fn assert_all_on(document: &Document, gate: &str) {
    let level = document.level();
    assert_eq!(listed(&level.switches), [(0, gate, Some(60)), (40, gate, None)]);
    assert_eq!((gated(&level.shapes), level.gates.len()), (vec![gate], 1));
}

#[test]
fn a_door_that_moves_keeps_its_gate_and_the_designers_switch() {
    let mut document = with_own_switch();
    assert!(Plan { door: 112, ..FIRST }.import(&mut document, false).is_empty());
    assert_all_on(&document, "door 7");

    document.apply(&Edit::SetGate(0, Gate { name: "hatch".into(), ..Gate::default() })).unwrap();
    for door in [64, 112] {
        assert!(Plan { door, ..FIRST }.import(&mut document, false).is_empty());
        assert_all_on(&document, "hatch");
    }
    FIRST.import(&mut document, true);
    assert_all_on(&document, "door 7");
}

#[test]
fn a_gate_that_the_map_renames_keeps_its_switches_its_settings_and_its_bake() {
    let mut document = with_own_switch();
    let gate = Gate { force_ticks: Some(9), ..document.level().gates[0].clone() };
    document.apply(&Edit::SetGate(0, gate)).unwrap();
    let recordings = bake_all(document.level()).into();
    document = Document::new(Content { recordings, ..document.content().clone() });
    Plan { name: "name='north'", ..FIRST }.import(&mut document, false);
    assert_all_on(&document, "north");
    assert_eq!(document.level().gates[0].force_ticks, Some(9));
    assert!(document.is_baked(&ProvenGraph::all(document.level(), document.recordings())[0]));

    // A door that is both renamed and moved away is another door.
    let warnings = Plan { door: 112, ..FIRST }.import(&mut document, false);
    assert!(warnings.len() == 1 && warnings[0].contains("(44, 24) opens the gate \"north\""), "{warnings:?}");
}

#[test]
fn an_edited_switch_is_never_doubled() {
    type Change = fn(&mut Vec<Switch>);
    let (moved, timed) = (Plan { lever: 32, ..FIRST }, Plan { seconds: "2", ..FIRST });
    let (retime, shift, erase): (Change, Change, Change) =
        (|all| all[0].for_ticks = Some(7), |all| all[0].at.x += 20.0, Vec::clear);
    for (change, plan, expected, is_warned) in [
        (retime, moved, Some((32, 7)), false),
        (retime, timed, Some((0, 7)), true),
        (shift, FIRST, Some((20, 60)), false),
        (shift, moved, Some((20, 60)), true),
        (shift, timed, Some((20, 60)), true),
        (erase, moved, None, true),
    ] {
        let mut document = FIRST.document();
        edit(&mut document, change);
        assert_eq!(plan.import(&mut document, false).len(), usize::from(is_warned), "{expected:?}");
        plan.import(&mut document, false);
        let expected = Vec::from_iter(expected.map(|(x, ticks)| (x, "door 7", Some(ticks))));
        assert_eq!(listed(&document.level().switches), expected);
        plan.import(&mut document, true);
        assert_eq!(document.level().switches, plan.document().level().switches);
    }
}
