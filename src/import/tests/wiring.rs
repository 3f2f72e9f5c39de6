//! What ties a switch to a door or a lift, and what it does to that.

use super::effects::with_objects;
use super::switches::{boxed, lift, listed, referring};
use super::*;
use crate::sim::Starts;

type Keys<'a> = &'a [(&'a str, &'a str)];

/// The gate of each door from left to right, as a level writes it.
fn doors(found: &Imported) -> Vec<String> {
    let door = |it: &Shape| Some((it.bounds().min.x as i32, it.properties.gate.as_ref()?.to_string()));
    let mut doors = Vec::from_iter(found.shapes.iter().filter_map(door));
    doors.sort();
    doors.into_iter().map(|(_, gate)| gate).collect()
}

fn starts(found: &Imported) -> Vec<Starts> {
    found.shapes.iter().filter_map(|it| Some(it.properties.motion.as_ref()?.starts.clone())).collect()
}

fn warns(found: &Imported, words: &str) -> bool {
    found.warnings.iter().any(|it| it.contains(words))
}

#[test]
fn levers_find_their_doors_by_target_names_colours_and_plain_ids() {
    // The doors have the ids 1 and 2, and the levers 3 and 4.
    for (door_key, door_values, lever_key, lever_values, gates) in [
        ("targetname", ["a", "b"], "target", ["b", "a"], ["b", "a"]),
        ("colour", ["red", "blue"], "color", ["Blue", "Red"], ["door 2", "door 1"]),
        ("color", ["#ffff0000", "#ff0000ff"], "color", ["#ff0000ff", "#ffff0000"], ["door 2", "door 1"]),
        ("note", ["", ""], "door", ["2", "1"], ["door 2", "door 1"]),
        ("lever", ["4", "3"], "note", ["", ""], ["door 2", "door 1"]),
        // Numbers that both ends have are no ids, and a colour gives way to anything else.
        ("targetname", ["2", "1"], "target", ["1", "2"], ["1", "2"]),
        ("door_id", ["2", "1"], "door_id", ["1", "2"], ["1", "2"]),
        ("number", ["2", "1"], "door_id", ["1", "2"], ["door 2", "door 1"]),
        ("color", ["red", "red"], "opens", ["2", "1"], ["door 2", "door 1"]),
    ] {
        let colour: Keys = if lever_key == "opens" { &[("color", "red")] } else { &[] };
        let map = with_objects(&[
            boxed("id='1' type='Door'", 100, &[(door_key, door_values[0])]),
            boxed("id='2' type='Door'", 116, &[(door_key, door_values[1])]),
            boxed("id='3' type='Lever'", 0, &[&[(lever_key, lever_values[0])], colour].concat()),
            boxed("id='4' type='Lever'", 16, &[&[(lever_key, lever_values[1])], colour].concat()),
        ]);
        let found = imported(&map, "");
        assert_eq!(listed(&found.switches), [(0, gates[0], None), (16, gates[1], None)], "{door_key}");
        assert_eq!(doors(&found), [gates[1], gates[0]], "{door_key}");
    }
    let map = with_objects(&[
        boxed("id='1' type='RedDoor'", 100, &[]),
        boxed("id='2' type='BlueDoor'", 116, &[]),
        boxed("type='BlueSwitch'", 0, &[("uses", "1"), ("id", "1")]),
    ]);
    assert_eq!(listed(&imported(&map, "").switches), [(0, "door 2", None)]);
}

#[test]
fn a_door_that_a_lever_closes_is_solid_while_its_gate_is_open() {
    let import = |door: Keys, levers: &[Keys]| {
        let levers = (0..).zip(levers).map(|(index, keys)| boxed("type='Lever'", 16 * index, keys));
        let objects = Vec::from_iter(levers.chain([boxed("type='Door' name='a'", 100, door)]));
        imported(&with_objects(&objects), "")
    };
    let target = ("target", "a");
    let cases: [(Keys, Keys, &str); 7] = [
        (&[], &[target, ("action", "close")], "!a"),
        (&[], &[("closes", "a")], "!a"),
        (&[], &[target, ("closes", "true")], "!a"),
        (&[("startsOpen", "true")], &[target], "!a"),
        (&[("state", "Open")], &[("activates", "a")], "!a"),
        (&[("can_open", "true")], &[target, ("auto_close", "true"), ("closes", "false")], "a"),
        (&[("open", "false")], &[("deactivates", "a")], "a"),
    ];
    for (door, lever, gate) in cases {
        let found = import(door, &[lever]);
        assert_eq!(
            (doors(&found), listed(&found.switches)),
            (vec![gate.into()], vec![(0, "a", None)]),
            "{lever:?}"
        );
        assert_eq!(found.warnings, [""; 0]);
    }
    let both = import(&[], &[&[("closes", "a")], &[("opens", "a")]]);
    assert_eq!((doors(&both), listed(&both.switches)), (vec!["a".into()], vec![(16, "a", None)]));
    assert!(warns(&both, "back as it began"));
    for lever in [[target, ("mode", "toggle")], [("opens", "a"), ("closes", "a")]] {
        let found = import(&[], &[&lever]);
        assert!(doors(&found) == ["a"] && found.switches.len() == 1 && warns(&found, "toggle"));
    }
}

#[test]
fn a_lift_waits_as_its_properties_say_or_is_reported() {
    for (key, value, expected, is_reported) in [
        ("waitForPlayer", "true", Starts::Ridden, false),
        ("waitForPlayer", "false", Starts::Always, false),
        ("activation", "touch", Starts::Ridden, false),
        ("player_activated", "1", Starts::Ridden, false),
        ("killOnTouch", "true", Starts::Always, false),
        ("wait", "1", Starts::Always, false),
        ("autostart", "false", Starts::Always, true),
        ("waitForSignal", "true", Starts::Always, true),
    ] {
        let found = imported(&with_objects(&[lift("a", 0, 0, &[(key, value)])]), "");
        assert_eq!((starts(&found), warns(&found, key)), (vec![expected], is_reported), "{key}");
    }
    let with_lever = |keys: Keys, lever_key| {
        imported(&with_objects(&[lift("a", 0, 0, keys), boxed("type='Lever'", 80, &[(lever_key, "a")])]), "")
    };
    let powered = [Starts::Gate("a".into())];
    let found = with_lever(&[("autostart", "false")], "target");
    assert!(starts(&found) == powered && found.warnings.is_empty());
    let found = with_lever(&[("waitForPlayer", "true")], "target");
    assert!(starts(&found) == powered && warns(&found, "both a switch and a rider"));
    let found = with_lever(&[], "stops");
    assert!(starts(&found) == [Starts::Always] && found.switches.is_empty() && warns(&found, "cannot stop"));
}

#[test]
fn guessed_rules_follow_later_changes_to_what_starts_a_lift() {
    let lever = referring("type='Lever' x='80'", "target", 7);
    let map = |keys: Keys, more: &str| {
        with_objects(&[lift("a", 0, 0, keys).replacen("<object ", "<object id='7' ", 1), more.into()])
    };
    let maps = [
        (map(&[("start_on_touch", "true")], ""), Starts::Ridden),
        (map(&[("start_on_touch", "false")], ""), Starts::Always),
        (map(&[], ""), Starts::Always),
    ];
    for first in maps.iter().map(|it| &it.0).chain([&map(&[], &lever)]) {
        for (later, expected) in &maps {
            assert_eq!(
                starts(&convert(later, &guess(first).rules, 60).unwrap()),
                std::slice::from_ref(expected)
            );
        }
    }
}

#[test]
fn ldtk_references_tie_levers_to_doors_and_lifts_and_leave_an_exit() {
    let iid = |x: i32| format!("{x:08}-66b0-11ec-9cd7-35c28e76b04b");
    let entity = |name: &str, x: i32, fields: &[Value]| {
        json!({"__identifier": name, "iid": iid(x), "__pivot": [0, 0], "px": [x, 0], "width": 8, "height": 8,
            "fieldInstances": fields})
    };
    let field =
        |key: &str, sort: &str, value: Value| json!({"__identifier": key, "__type": sort, "__value": value});
    let one = |key: &str, x: i32| field(key, "EntityRef", json!({"entityIid": iid(x)}));
    let path = |x: i32| field("path", "Array<Point>", json!([{"cx": x / 8, "cy": 6}]));
    let many = json!([{"entityIid": iid(72)}, null, {"entityIid": iid(96)}, {"entityIid": iid(999)}]);
    let entities = [
        entity("Lever", 0, &[one("target", 64)]),
        entity("LiftButton", 16, &[field("targets", "Array<EntityRef>", many)]),
        entity("Lever", 32, &[]),
        entity("Lever", 48, &[field("target", "EntityRef", Value::Null)]),
        entity("Door", 64, &[]),
        entity("Door", 72, &[]),
        entity("Door", 80, &[]),
        entity("Elevator", 96, &[path(96)]),
        entity("Elevator", 112, &[one("linkedTo", 32), path(112)]),
    ];
    let layer = json!({"__identifier": "Things", "__type": "Entities", "__cWid": 16, "__cHei": 8, "__gridSize": 8,
        "layerDefUid": 1, "entityInstances": entities});
    let level = json!({"identifier": "A", "worldX": 0, "worldY": 0, "pxWid": 128, "pxHei": 64, "layerInstances": [layer]});
    let project = json!({"defs": {"layers": [], "tilesets": []}, "levels": [level]}).to_string();
    let found = imported(&load(&[("p.ldtk", &project)], None).unwrap(), "");
    assert_eq!(
        Vec::from_iter(listed(&found.switches).into_iter().map(|(x, gate, _)| (x, gate))),
        [(0, "door 00000064"), (16, "door 00000072"), (16, "lift 00000096"), (32, "lift 00000112")]
    );
    assert_eq!(doors(&found), ["door 00000064", "door 00000072"]);
    let motions = Vec::from_iter(found.shapes.iter().filter_map(|it| it.properties.motion.as_ref()));
    assert!(motions.len() == 2 && motions.iter().all(|it| it.starts.gate().is_some()));
    assert!(
        motions.iter().flat_map(|it| &it.keys).all(|key| key.1.x == 0.0),
        "a lever is no stop on the way"
    );
    assert_eq!(Vec::from_iter(found.left_out.iter().map(|it| it.bounds.min.x)), [48.0, 80.0]);
}

#[test]
fn the_maps_of_a_world_do_not_share_gates_by_their_ids() {
    let objects = boxed("id='1' type='Door'", 100, &[]) + &referring("type='Lever' x='0'", "door", 1);
    let map = tmx("width='8' height='3'", &format!("<objectgroup name='o'>{objects}</objectgroup>"));
    let world =
        r#"{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 128, "y": 0}]}"#;
    let map = load(&[("w.world", world), ("a.tmx", &map), ("b.tmx", &map)], None).unwrap();
    assert_eq!(listed(&imported(&map, "").switches), [(0, "door a/1", None), (128, "door b/1", None)]);
}

#[test]
fn a_list_of_doors_may_have_spaces() {
    let map = with_objects(&[
        boxed("type='Lever'", 0, &[("targets", "north, south")]),
        boxed("type='Door' name='north'", 100, &[]),
        boxed("type='Door' name='south'", 116, &[]),
    ]);
    assert_eq!(listed(&imported(&map, "").switches), [(0, "north", None), (0, "south", None)]);
}

#[test]
fn the_lever_or_its_door_says_how_long_that_is_open() {
    let cases: [(Keys, Keys, Option<u32>); 10] = [
        (&[("duration", "3s")], &[], Some(180)),
        (&[("duration", "50 ms")], &[], Some(3)),
        (&[("momentary", "true")], &[("timer", "2")], Some(120)),
        (&[], &[("closeAfter", "3")], Some(180)),
        (&[], &[("close_delay", "2"), ("auto_close_delay", "2")], Some(120)),
        (&[], &[("slide_time", "0.5")], None),
        (&[("wait", "3")], &[("duration", "1")], Some(180)),
        (&[("wait", "-1")], &[], None),
        (&[("momentary", "true")], &[], Some(1)),
        (&[("hold", "false")], &[], None),
    ];
    for (lever, door, ticks) in cases {
        let lever = boxed("type='Lever'", 0, &[&[("target", "a")], lever].concat());
        let found = imported(&with_objects(&[lever, boxed("type='Door' name='a'", 100, door)]), "");
        assert_eq!(listed(&found.switches), [(0, "a", ticks)], "{door:?}");
    }
    let red = ("channel", "red");
    let doors = [boxed("type='Door'", 100, &[red]), boxed("type='Door'", 116, &[red, ("timer", "3")])];
    let found = imported(&with_objects(&[&doors[..], &[boxed("type='Lever'", 0, &[red])]].concat()), "");
    assert!(listed(&found.switches) == [(0, "red", Some(180))] && warns(&found, "one time"));
}

#[test]
fn a_door_stays_put_until_it_opens_and_says_if_it_needs_every_lever() {
    let lever = |x| boxed("type='Lever'", x, &[("target", "a")]);
    let door = lift("a", 100, 0, &[("requireAll", "true")]).replace("'Lift'", "'Door'");
    let found =
        imported(&with_objects(&[lever(0), lever(16), door]), "--gate class:Door --switch class:Lever");
    assert_eq!((doors(&found), starts(&found)), (vec!["a".into()], vec![]));
    assert!(warns(&found, "all of its switches"));
}
