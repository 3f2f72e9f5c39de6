//! What the reader makes of the staged Godot 4 scenes. The places and motions are those that Godot 4.6.3 gives.

use super::stage::{self, MOVING, Stage, warned};
use super::*;
use crate::import::vocabulary::Likeness;

fn outlines(found: &Imported) -> Vec<Bounds> {
    found.left_out.iter().filter(|it| it.likeness == Likeness::Unmodelled).map(|it| it.bounds).collect()
}

#[test]
fn cubic_and_discrete_tracks_and_remote_transforms_move_as_in_godot_4() {
    let found = imported(&stage::motions().read(), "");
    let place = |name: &str, tick: u64| {
        let shape = found.shapes.iter().find(|shape| shape.properties.name == name).unwrap();
        shape.bounds().centre() + shape.properties.motion.as_ref().unwrap().offset(tick)
    };
    for (name, tick, x, y) in [
        ("Uneven", 80, 361.4, 82.8),
        ("Uneven", 222, 61.5, 186.9),
        ("Clamped", 22, 102.3, 199.3),
        ("Mirrored", 22, 106.7, 197.9),
        ("Mirrored", 222, 202.1, 71.3),
        ("Eased", 20, 114.8, 200.0),
        ("Stepped", 300, 260.0, 60.0),
        ("Backward", 80, 120.0, 90.0),
        ("Pulled", 80, 131.0, 185.8),
    ] {
        assert!(place(name, tick).distance(Vec2::new(x, y)) < 0.2, "{name}: {:?}", place(name, tick));
    }
    let still =
        Vec::from_iter(found.shapes.iter().filter(|shape| shape.properties.motion.is_none()).cloned());
    assert_eq!(
        boxes_of(&still, Kind::Solid),
        [[396, 16, 444, 24], [396, 116, 444, 124], [476, 296, 524, 304]]
    );
    assert!(found.left_out.is_empty() && found.warnings.is_empty(), "{:?}", found.warnings);
}

#[test]
fn bodies_are_where_godot_4_has_them() {
    let map = stage::places().read();
    let ledges = boxes(&map, "layer:Ledges");
    // As it is, flipped horizontally, and transposed.
    assert_eq!(
        [ledges[0], ledges[1], ledges[4]],
        [[3, 101, 51, 109], [61, 101, 109, 109], [385, 103, 393, 151]]
    );
    assert_eq!(boxes(&map, "layer:Wedges").len(), 8);
    assert_eq!(boxes(&map, "name:ByUid"), [[-8, 192, 40, 200]]);
    assert_eq!(boxes(&map, "name:Arena"), [[56, 216, 104, 224], [96, 186, 144, 194]]);
    assert_eq!(boxes(&map, "name:Body"), [[212, 184, 308, 200]]);
    assert_eq!(boxes(&map, "layer:Off"), [[436, 196, 484, 204], [496, 196, 544, 204]]);
    assert_eq!(boxes(&map, "name:EnemyDoor"), [[576, 196, 624, 204]]);
    assert_eq!(boxes(&map, "name:Orphan"), [[-8, 232, 40, 240]]);
    assert_eq!(map.doubts, ["the node Orphan is put under the root, as there is no parent Arena/OldShelf"]);
    assert!(warned(&imported(&map, "")).is_empty());
}

#[test]
fn the_level_is_in_the_viewport_that_has_the_player() {
    let mut stage = Stage::default();
    stage.body("Frame", "StaticBody2D", "");
    stage.node("Row", "CenterContainer", "");
    stage.node("Row/Pane", "SubViewportContainer", "");
    stage.node("Row/Pane/Screen", "SubViewport", "");
    stage.body("Row/Pane/Screen/Player", "CharacterBody2D", "");
    stage.body("Row/Pane/Screen/Floor", "StaticBody2D", "position = Vector2(0, 40)");
    let found = imported(&stage.read(), "");
    assert_eq!((boxes_of(&found.shapes, Kind::Solid), outlines(&found)), (vec![[-24, 36, 24, 44]], vec![]));
}

#[test]
fn what_is_not_modelled_is_named_with_its_cause_and_outlined() {
    let map = stage::unmodelled().read();
    let found = imported(&map, "");
    let causes = [
        ("Barge/Deck", "the script in level.tscn acts on Barge/Deck with `position`"),
        ("Blended", "the animation go of Blended/Tree"),
        ("Blinking", "`collision_layer`"),
        ("Bridge", "`enabled`"),
        ("Freed", "`queue_free`"),
        ("Manual", "`position`"),
        ("Near/Body", "left out with Near"),
        ("Once", "the animation go of Once/Animator acts on Once with `position`"),
        ("Rail/Car/Synced", "does not follow Rail/Car"),
        ("Row/Item/Body", "a container place Row/Item"),
        ("Shut", "Shut/Shape with `disabled`"),
        ("Stopped", "`position`"),
        ("Timed", "the signal timeout"),
        ("Turning", "turns or stretches"),
        ("TwoAxes", "only the last track"),
        ("Valve", "do not face up"),
        ("Whole", "`transform`"),
        ("Wider", "`scale`"),
    ];
    let (warned, outlines) = (warned(&found), outlines(&found));
    assert_eq!(Vec::from_iter(warned.keys().copied()), causes.map(|(path, _)| path));
    for (path, cause) in causes {
        assert!(warned[path].contains(cause), "{path}: {}", warned[path]);
    }
    assert_eq!(outlines.len(), causes.len());
    // A shape and a layer that are disabled for now have their outlines all the same.
    for [from, to] in [[(276.0, 296.0), (324.0, 304.0)], [(400.0, 300.0), (464.0, 316.0)]] {
        assert!(outlines.contains(&Bounds::between(from.into(), to.into())), "{from:?}");
    }
    let ruled = imported(&map, "--solid prop:collides --ignore name:Once --gate name:Blinking");
    assert_eq!(stage::warned(&ruled).len(), causes.len() - 2);
}

/// Whether a script with this `code` on the parent of a body called `Deck` makes the reader warn.
fn warns_of(code: &str) -> bool {
    let mut stage = Stage::default();
    let script = stage.script(&code.replace("; ", ";\t"));
    stage.node("Raft", "Node2D", &format!("{script}; cargo = NodePath(\"Deck\")"));
    stage.body("Raft/Deck", MOVING, "unique_name_in_owner = true");
    stage.node("Raft/Flag", "Sprite2D", "");
    warned(&imported(&stage.read(), "")).contains_key("Raft/Deck")
}

#[test]
fn a_script_is_warned_of_if_it_may_change_a_body() {
    for code in [
        "position.x += speed * delta",
        "if late: self.global_position = goal",
        "$Deck/Shape.shape.size.x = 16 * tiles",
        "$\"Deck/Shape\".set_deferred(\"disabled\", true)",
        "%Deck.set_collision_layer_value(1, false)",
        "get_node(\"Deck\").rotate(delta)",
        "func tip():\n\tdeck.rotation = 1\n@onready var deck: Node2D = $Deck as Node2D",
        "var box := $Deck/Shape.shape\nbox.set_size(size)",
        "cargo.position.y -= 1",
        "for child in get_children():\n\tchild.queue_free()",
        "timer.timeout.connect(queue_free)",
        "create_tween() \\\n\t.tween_property(\n\t\t$Deck, ^\"position:x\", 9, 1)",
        "$Tween.interpolate_property(self, 'position', from, to, 1)",
        "GetNode<Node2D>(\"Deck\").GlobalPosition += step;",
    ] {
        assert!(warns_of(code), "{code}");
    }
    for code in [
        "$Flag.position.y = sin(time)\n$Flag.queue_free()",
        "var position_before = position\nif position == goal or position.x <= 3: modulate.a = 0",
        "var spot = $Deck.position\nspot.x += 1\nvar _position = 1\n_position = 2",
        "func hurt(body):\n\tbody.position = start\n\tbody.get_node(\"Shape\").queue_free()",
        "# position = goal\nprint(\"queue_free()\", position.distance_to(goal))",
        "create_tween().tween_property($Deck, \"modulate:a\", 0, 1)",
        "var enabled = true\nenabled = false\nvar size = $Deck/Shape.shape.get_rect()",
    ] {
        assert!(!warns_of(code), "{code}");
    }
}

#[test]
fn no_script_is_too_odd_to_search() {
    for piece in ["a(", "$", "$\"é", "%%", "a.", "\"\"\"", "'\\", "a = a.owner\n", "x<é", "tween_property("]
    {
        assert!(!warns_of(&piece.repeat(5000)), "{piece}");
    }
}

#[test]
fn tiles_in_a_scene_that_is_called_a_moving_platform_are_outlined() {
    let tiles = fixture("godot4-stage/tiles.tres");
    let platform = format!(
        "[gd_scene format=3]\n[ext_resource type=\"TileSet\" path={tiles:?} id=\"1\"]\n\
         [node name=\"A\" type=\"TileMapLayer\"]\ntile_set = ExtResource(\"1\")\n\
         tile_map_data = PackedByteArray(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)"
    );
    let level = "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"moving_platform.tscn\" id=\"1\"]\n\
        [node name=\"Level\" type=\"Node2D\"]\n[node name=\"A\" parent=\".\" instance=ExtResource(\"1\")]";
    let found = imported(&load(&[("a.tscn", level), ("moving_platform.tscn", &platform)], None).unwrap(), "");
    assert_eq!(outlines(&found), [Bounds::between(Vec2::ZERO, Vec2::new(16.0, 16.0))]);
}
