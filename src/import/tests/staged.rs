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

/// Why a door in the group `doors` is outlined, if it is. The scripts are those of a coin beside it, of the door, and of the
/// autoloads `Game` and `Hud`, of which the second is a scene.
fn door_warning([coin, door, game, hud]: [&str; 4]) -> Option<String> {
    let level = r#"[gd_scene format=3]
        [ext_resource type="Script" path="res://coin.gd" id="coin"]
        [ext_resource type="Script" path="res://door.gd" id="door"]
        [sub_resource type="RectangleShape2D" id="box"]
        [node name="Level" type="Node2D"]
        [node name="Coin" type="Area2D" parent="." groups=["coins"]]
        script = ExtResource("coin")
        opens = "doors"
        [node name="Keep" type="Node2D" parent="."]
        [node name="Slab" type="StaticBody2D" parent="Keep" groups=["doors"]]
        script = ExtResource("door")
        [node name="Shape" type="CollisionShape2D" parent="Keep/Slab"]
        shape = SubResource("box")"#;
    let hud_scene = r#"[gd_scene format=3]
        [ext_resource type="Script" path="res://hud.gd" id="hud"]
        [node name="Hud" type="CanvasLayer"]
        script = ExtResource("hud")"#;
    let files = [
        ("level.tscn", level),
        (
            "project.godot",
            "[autoload]\nGame=\"*res://game.gd\"\nHud=\"*res://hud.tscn\"\nLost=\"*res://lost.gd\"",
        ),
        ("hud.tscn", hud_scene),
        ("coin.gd", coin),
        ("door.gd", door),
        ("game.gd", game),
        ("hud.gd", hud),
    ];
    let found = imported(&load(&files, None).unwrap(), "--solid prop:collides");
    warned(&found).get("Keep/Slab").map(|cause| cause.to_string())
}

#[test]
fn a_script_is_followed_through_groups() {
    for code in [
        "get_tree().call_group(\"doors\", \"queue_free\")",
        "get_tree().call_group_flags(2, &\"doors\", \"set_deferred\", \"collision_layer\", 0)",
        "get_tree().set_group(\"doors\", \"position\", Vector2(0, 9))",
        "for door in get_tree().get_nodes_in_group(\"doors\"):\n\tdoor.get_node(\"Shape\").disabled = true",
        "get_tree().get_first_node_in_group(\"joined\").position.y -= 64",
        "const DOORS: StringName = &\"doors\"\nget_tree().get_nodes_in_group(DOORS).front().queue_free()",
        "@export var opens := \"\"\nget_tree().call_group(opens, \"queue_free\")",
        "for it in get_tree().get_nodes_in_group(\"doors\"):\n\tit.get_parent().remove_child(it)",
        "GetTree().CallGroup(\"doors\", \"queue_free\");",
        "get_node(\"/root/Level/Keep/Slab\").queue_free()",
        "get_tree().root.get_node(\"Level/Keep\").position.x = 9",
        "get_tree().current_scene.find_child(\"Slab\").queue_free()",
    ] {
        let cause = door_warning([code, "add_to_group(\"joined\")", "", ""]);
        assert!(cause.is_some_and(|it| it.starts_with("the script coin.gd acts on Keep")), "{code}");
    }
    for code in [
        "get_tree().call_group(\"coins\", \"queue_free\")",
        "get_tree().call_group(\"doors\", \"set_meta\", \"position\", 1)",
        "position = get_tree().get_first_node_in_group(\"doors\").position",
        "for it in get_tree().get_nodes_in_group(\"doors\"):\n\tit.modulate.a = 0\nfor it in sparks:\n\tit.queue_free()",
        "var body = get_tree().get_first_node_in_group(\"doors\")\nfunc hit(body):\n\tbody.queue_free()",
        "get_node(\"/root/Menu/Keep\").queue_free()",
        "get_parent().remove_child(self)",
    ] {
        assert_eq!(door_warning([code, "", "", ""]), None, "{code}");
    }
}

#[test]
fn a_script_is_followed_through_autoloads() {
    let by_group = "func open():\n\tget_tree().call_group(\"doors\", \"queue_free\")";
    let registry = "var all := []\nfunc enlist(id: int, door: Node2D):\n\tall.append(door)\n\
        func open():\n\tfor it in all:\n\t\tit.queue_free()";
    for (scripts, who) in [
        (["Game.open()", "", by_group, ""], "the autoload Game"),
        (["Hud.open()", "", "", by_group], "the autoload Hud"),
        (["", "", "get_tree().current_scene.get_node(\"Keep/Slab\").queue_free()", ""], "the autoload Game"),
        (["", "Game.door = self", "var door\nfunc open():\n\tdoor.queue_free()", ""], "the autoload Game"),
        (["", "Game.enlist(max(1, 2), self)", registry, ""], "the autoload Game"),
        (["Game.door.queue_free()", "$\"/root/Game\".door = self", "var door", ""], "the script coin.gd"),
        (
            ["Game.door.queue_free()", "Game.keep(self)", "func keep(it):\n\tdoor = it", ""],
            "the script coin.gd",
        ),
    ] {
        let cause = format!("{who} acts on Keep/Slab with `queue_free`");
        assert!(door_warning(scripts).is_some_and(|it| it.starts_with(&cause)), "{scripts:?}");
    }
    let ordinary = "var score := 0\nfunc add_score(points):\n\tscore += points\n\
        func collect(node):\n\tnode.queue_free()\n\
        func play_at(node):\n\t$Sound.position = node.position\n\t$Sound.play()\n\
        func restart():\n\tget_tree().current_scene.queue_free()\n\tget_tree().call_group(\"coins\", \"queue_free\")";
    let coin = "Game.add_score(1)\nGame.score += 1\nGame.collect(self)\nHud.queue_free()";
    assert_eq!(
        door_warning([coin, "Game.play_at(self)\nGame.door = self", ordinary, "position.y = 0"]),
        None
    );
}

#[test]
fn no_script_is_too_odd_to_search() {
    for piece in [
        "a(",
        "$",
        "$\"é",
        "%%",
        "a.",
        "\"\"\"",
        "'\\",
        "a = a.owner\n",
        "x<é",
        "tween_property(",
        "var a = \"",
        "func a(é,",
        "call_group(,",
    ] {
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
