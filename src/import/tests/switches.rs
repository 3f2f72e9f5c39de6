//! Switches, and lifts that wait.

use super::effects::{object, with_objects};
use super::*;
use crate::document::Edit;
use crate::sim::{Starts, Switch};

pub(super) fn boxed(attributes: &str, x: i32, properties: &[(&str, &str)]) -> String {
    object(&format!("{attributes} x='{x}' y='16' width='8' height='16'"), properties)
}

pub(super) fn referring(attributes: &str, key: &str, id: u32) -> String {
    let property = format!("<property name='{key}' type='object' value='{id}'/>");
    format!("<object {attributes} y='16' width='8' height='16'><properties>{property}</properties></object>")
}

/// A lift called `name` at `x`, and its path of 60 px, which starts `ahead` px to the left of it.
pub(super) fn lift(name: &str, x: i32, ahead: i32, properties: &[(&str, &str)]) -> String {
    let attributes = format!("name='{name}' type='Lift' x='{x}' y='0' width='8' height='4'");
    let path =
        format!("<object name='{name}' x='{}' y='2'><polyline points='0,0 60,0'/></object>", x + 4 - ahead);
    object(&attributes, &[&[("speed", "60")], properties].concat()) + &path
}

/// The left side, the gate and the time of each.
pub(super) fn listed(switches: &[Switch]) -> Vec<(i32, &str, Option<u32>)> {
    switches.iter().map(|it| (it.bounds().min.x as i32, it.gate.as_str(), it.for_ticks)).collect()
}

pub(super) fn gated(shapes: &[Shape]) -> Vec<&str> {
    let mut names =
        Vec::from_iter(shapes.iter().flat_map(|it| it.properties.gate_names()).map(String::as_str));
    names.sort_unstable();
    names
}

#[test]
fn a_switch_finds_its_door_by_a_reference_either_way_a_name_or_a_channel() {
    let map = with_objects(&[
        boxed("id='1' type='Door' name='east'", 100, &[]),
        referring("type='Lever' x='0'", "door", 1),
        referring("type='Door' name='west' x='108'", "worked_by", 2),
        boxed("id='2' type='Lever'", 8, &[("duration", "2.5")]),
        boxed("type='Door' name='north'", 116, &[]),
        boxed("type='Lever'", 16, &[("opens", "north"), ("ticks", "77")]),
        boxed("type='Door'", 124, &[("channel", "red")]),
        boxed("type='Lever'", 24, &[("channel", "Red"), ("time", "1500")]),
    ]);
    assert_eq!(flags(&map), "--solid layer:Ground --gate class:Door --switch class:Lever");
    let found = imported(&map, "");
    assert_eq!(
        listed(&found.switches),
        [(0, "east", None), (8, "west", Some(150)), (16, "north", Some(77)), (24, "red", Some(90))]
    );
    assert_eq!((found.switches[0].size, gated(&found.shapes).len()), (Vec2::new(8.0, 16.0), 4));
    assert!(
        found.left_out.is_empty() && found.warnings.len() == 1 && found.warnings[0].contains("milliseconds")
    );
}

#[test]
fn the_guess_makes_no_gate_of_an_exit_and_leaves_a_loose_lever_listed() {
    let map = with_objects(&[
        boxed("type='Door' name='exit'", 100, &[]),
        boxed("type='Door'", 108, &[("channel", "a")]),
        boxed("type='PressurePlate'", 0, &[("channel", "a")]),
        boxed("type='Lever'", 8, &[]),
    ]);
    let found = imported(&map, "");
    assert_eq!((listed(&found.switches), gated(&found.shapes)), (vec![(0, "a", None)], vec!["a"]));
    assert!(matches!(&found.items[..], [exit] if exit.exit));
    let suggested = Vec::from_iter(found.left_out.into_iter().filter_map(|thing| thing.rule));
    assert_eq!(Rule::flags(&suggested), "--switch class:Lever");
    let loose = imported(&map, "--gate class:Door --switch class:Lever");
    assert!(loose.switches.is_empty() && loose.warnings.iter().any(|it| it.contains("SEL@GATE")));
}

#[test]
fn a_rule_gives_the_gate_and_the_time_to_points_and_tiles() {
    let map = drawn(
        &[("a", "5.6")],
        "<objectgroup name='o'><object name='p' x='60' y='8'><point/></object></objectgroup>",
    );
    let found = imported(&map, "--gate tile:5@hatch --switch tile:6@hatch:90 --switch name:p@trap");
    assert_eq!(listed(&found.switches), [(56, "trap", None), (32, "hatch", Some(90))]);
    assert_eq!(found.shapes.len(), 1);
    assert!(
        found.warnings[0].contains("the gate \"trap\", which nothing imported has"),
        "{:?}",
        found.warnings
    );
}

#[test]
fn values_are_written_as_they_are_read_and_bad_ones_are_refused() {
    let (switch, starts) = (Effect::Switch(None, None), Effect::Starts(None));
    for (text, gate, ticks) in [
        ("door 16,32", Some("door 16,32"), None),
        ("240", None, Some(240)),
        ("1:", Some("1"), None),
        ("a:b:5", Some("a:b"), Some(5)),
        ("a:5:", Some("a:5"), None),
    ] {
        let effect = switch.with_value(text).unwrap();
        assert_eq!(
            (&effect, effect.value()),
            (&Effect::Switch(gate.map(String::from), ticks), Some(text.into()))
        );
    }
    for text in ["ridden", "always", "gate:a:b"] {
        assert_eq!(starts.with_value(text).unwrap().value().unwrap(), text);
    }
    for (effect, text, cause) in [
        (&switch, "a:0", "from 1 to"),
        (&switch, "a:2.5", "whole ticks"),
        (&switch, "!a", "cannot start with"),
        (&starts, "power", "gate:NAME"),
        (&starts, "gate:", "1 to 64"),
    ] {
        assert!(effect.with_value(text).unwrap_err().contains(cause), "{text}");
    }
}

#[test]
fn lifts_start_as_the_map_or_a_rule_says() {
    let map = with_objects(&[
        lift("ferry", 0, 0, &[]),
        lift("hoist", 200, 0, &[]),
        lift("cage", 400, 20, &[("start_on_touch", "true")]),
        boxed("type='Button'", 8, &[("activates", "hoist")]),
    ]);
    let motion = |found: &Imported, name: &str| {
        found.shapes.iter().find(|it| it.properties.name == name).unwrap().properties.motion.clone().unwrap()
    };
    let found = imported(&map, "");
    assert_eq!(
        ["ferry", "hoist", "cage"].map(|name| motion(&found, name).starts),
        [Starts::Always, Starts::Gate("hoist".into()), Starts::Ridden]
    );
    assert_eq!(listed(&found.switches), [(8, "hoist", None)]);
    // It rests where the map has it, a third of the way along its path.
    let always = imported(&map, "--starts class:Lift@always");
    let (ridden, running) = (motion(&found, "cage"), motion(&always, "cage"));
    assert_eq!((ridden.phase, running.phase, ridden.period()), (0, 20, 120));
    assert!((0..120).all(|tick| ridden.offset(tick).distance(running.offset(tick)) < 0.01));

    let found = imported(&map, "--starts name:ferry@gate:power --starts class:Button");
    assert_eq!(motion(&found, "ferry").starts, Starts::Gate("power".into()));
    assert!(found.warnings.iter().any(|it| it.contains("what does not move")));
}

#[test]
fn an_ldtk_entity_works_all_that_it_refers_to() {
    let entity = |name: &str, x: i32, fields: Value| {
        json!({"__identifier": name, "iid": format!("i{x}"), "__pivot": [0, 0], "px": [x, 0], "width": 8, "height": 8,
            "fieldInstances": fields})
    };
    let targets = json!([{"__identifier": "targets", "__type": "Array<EntityRef>",
        "__value": [{"entityIid": "i16"}, {"entityIid": "i24"}]}]);
    let entities =
        [entity("Button", 0, targets), entity("Door", 16, json!([])), entity("Door", 24, json!([]))];
    let layer = json!({"__identifier": "Things", "__type": "Entities", "__cWid": 4, "__cHei": 1, "__gridSize": 8,
        "layerDefUid": 1, "entityInstances": entities});
    let level = json!({"identifier": "A", "worldX": 0, "worldY": 0, "pxWid": 32, "pxHei": 8, "layerInstances": [layer]});
    let project = json!({"defs": {"layers": [], "tilesets": []}, "levels": [level]}).to_string();
    let found = imported(&load(&[("p.ldtk", &project)], None).unwrap(), "");
    assert_eq!(listed(&found.switches), [(0, "door i16", None), (0, "door i24", None)]);
}

#[test]
fn a_godot_node_works_what_it_exports_or_signals() {
    let node = |name: &str, class: &str, x: i32, more: &str| {
        format!(
            "[node name=\"{name}\" type=\"{class}\" parent=\".\"]\nposition = Vector2({x}, 0)\n{more}\n\
            [node name=\"Shape\" type=\"CollisionShape2D\" parent=\"{name}\"]\nshape = SubResource(\"box\")\n"
        )
    };
    let scene = [
        "[gd_scene format=3]\n[sub_resource type=\"RectangleShape2D\" id=\"box\"]\nsize = Vector2(8, 8)\n"
            .into(),
        "[node name=\"Level\" type=\"Node2D\"]\n".into(),
        node("RedDoor", "StaticBody2D", 100, ""),
        node("Gate", "StaticBody2D", 200, ""),
        node("Lever", "Area2D", 4, "door = NodePath(\"../RedDoor\")\nopen_time = 2.0"),
        node("PressurePlate", "Area2D", 24, ""),
        "[connection signal=\"body_entered\" from=\"PressurePlate\" to=\"Gate\" method=\"open\"]\n".into(),
    ];
    let found = imported(&load(&[("a.tscn", &scene.concat())], None).unwrap(), "");
    assert_eq!(listed(&found.switches), [(0, "RedDoor", Some(120)), (20, "Gate", None)]);
    assert_eq!(gated(&found.shapes), ["Gate", "RedDoor"]);
}

#[test]
fn importing_again_keeps_the_designers_switches_and_doubles_none() {
    let import = |document: &mut Document, x: i32, time: &str, resets: bool| {
        let lever = boxed("type='Lever'", x, &[("gate", "red"), ("duration", time)]);
        let map = with_objects(&[lever, boxed("type='Door'", 100, &[("gate", "red")])]);
        let link = Link { path: "m".into(), level: None, map };
        let (edit, _) =
            link.import(document, Request { resets, ..Request::again(link.guess().rules) }).unwrap();
        document.apply(&edit).unwrap();
        let level = Level::read_alone(&document.level().write()).unwrap();
        *document = Document::new(Content { level: level.into(), ..Content::default() });
        document.level().switches.clone()
    };
    let mut document = Document::new(Content::default());
    let mut switches = import(&mut document, 0, "1", false);
    switches.push(Switch { at: Vec2::new(54.0, 24.0), for_ticks: None, ..switches[0].clone() });
    document.apply(&Edit::SetSwitches("Add switch", switches)).unwrap();
    let own = (50, "red", None);
    assert_eq!(listed(&import(&mut document, 0, "1", false)), [(0, "red", Some(60)), own]);
    let mut switches = import(&mut document, 16, "1", false);
    assert_eq!(listed(&switches), [(16, "red", Some(60)), own]);

    switches[0].for_ticks = Some(7);
    document.apply(&Edit::SetSwitches("Change switch", switches)).unwrap();
    for time in ["1", "2"] {
        assert_eq!(listed(&import(&mut document, 16, time, false)), [(16, "red", Some(7)), own]);
    }
    assert_eq!(listed(&import(&mut document, 16, "2", true)), [(16, "red", Some(120)), own]);
}

#[test]
fn doors_of_one_name_keep_their_own_levers_and_a_channel_may_be_0() {
    let map = with_objects(&[
        boxed("id='1' type='Door' name='Door'", 100, &[]),
        boxed("id='2' type='Door' name='Door'", 116, &[]),
        referring("type='Lever' x='0'", "door", 1),
        referring("type='Lever' x='16'", "door", 2),
        boxed("type='Door'", 132, &[("channel", "0")]),
        boxed("type='Lever'", 32, &[("channel", "0")]),
    ]);
    let found = imported(&map, "");
    assert_eq!(listed(&found.switches), [(0, "Door 1", None), (16, "Door 2", None), (32, "0", None)]);
    assert_eq!(gated(&found.shapes), ["0", "Door 1", "Door 2"]);
}
