//! Coins, keys, abilities and exits.

use super::effects::with_objects;
use super::switches::{boxed, gated};
use super::*;
use crate::formats::ItemRole;
use crate::import::role_by_name;
use crate::sim::{Item, ItemKind};

fn listed(items: &[Item]) -> Vec<(&str, ItemKind, Option<&str>)> {
    items.iter().map(|it| (it.name.as_str(), it.kind(), it.opens.as_deref())).collect()
}

#[test]
fn names_that_make_an_item_plain_are_told_from_those_that_only_mention_one() {
    let role = |name| role_by_name(name, &Profile::default()).map(|role| role.to_string());
    for (names, expected) in [
        ("Coin, gems, BigDiamond, collectable2", Some("coin")),
        ("RedKey, key_1, Keycard", Some("key")),
        ("Exit, goal_flag, LevelEnd, exit door, flag", Some("exit")),
        ("DoubleJump, double_jump_pickup", Some("air_jumps=1")),
        (
            "coin block, KeyDoor, exit sign, CoinCounter, keyboard, path end, dash trail, star background",
            None,
        ),
    ] {
        for name in names.split(", ") {
            assert_eq!(role(name).as_deref(), expected, "{name}");
        }
    }
}

#[test]
fn the_guess_takes_items_and_gives_each_key_its_own_door() {
    let map = with_objects(&[
        boxed("type='Coin'", 0, &[]),
        boxed("type='Coin'", 16, &[]),
        boxed("type='RedKey'", 32, &[]),
        boxed("type='BlueKey'", 48, &[]),
        boxed("id='7' type='RedDoor'", 64, &[]),
        boxed("id='8' type='BlueDoor'", 80, &[]),
        boxed("type='Goal'", 96, &[]),
        boxed("type='Goal'", 104, &[]),
    ]);
    let found = imported(&map, "");
    let expected = [
        ("Coin 4,24", ItemKind::Coin, None),
        ("Coin 20,24", ItemKind::Coin, None),
        ("RedKey", ItemKind::Key, Some("door 7")),
        ("BlueKey", ItemKind::Key, Some("door 8")),
        ("Goal", ItemKind::Exit, None),
    ];
    assert_eq!((listed(&found.items), gated(&found.shapes)), (expected.into(), vec!["door 7", "door 8"]));
    assert_eq!(found.items[4].size, Vec2::new(16.0, 16.0));
}

#[test]
fn rules_say_what_names_do_not_and_what_is_skipped_is_told() {
    let map = with_objects(&[
        boxed("name='a'", 0, &[]),
        boxed("name='b'", 16, &[]),
        boxed("name='c'", 32, &[]),
        boxed("type='Gem'", 48, &[]),
    ]);
    let found =
        imported(&map, "--item name:a@key:hatch --item name:b@air_jumps=2,dash_speed=300 --item name:c@key");
    assert_eq!(
        listed(&found.items),
        [("a", ItemKind::Key, Some("hatch")), ("b", ItemKind::Ability, None), ("c", ItemKind::Coin, None)]
    );
    assert_eq!(found.items[1].grants, [("air_jumps", 2.0), ("dash_speed", 300.0)].into());
    for words in
        ["keys that are tied to no imported door", "what looks like an item is skipped; --item class:Gem"]
    {
        assert!(
            found.warnings.iter().any(|warning| warning.contains(words)),
            "{words}: {:?}",
            found.warnings
        );
    }
    for text in ["coin", "exit", "key", "key:a:b", "air_jumps=1,dash_speed=2.5"] {
        assert_eq!(ItemRole::parse(text).unwrap().to_string(), text);
    }
    for (text, cause) in
        [("gem", "an item is coin"), ("air_jump=1", "`air_jumps`"), ("air_jumps=0.5", "whole number")]
    {
        assert!(ItemRole::parse(text).unwrap_err().contains(cause), "{text}");
    }
}

#[test]
fn a_scenes_door_stays_solid_and_its_area_is_the_exit() {
    let scene = r#"[gd_scene format=3]
[sub_resource type="RectangleShape2D" id="body"]
size = Vector2(32, 32)
[sub_resource type="RectangleShape2D" id="area"]
size = Vector2(8, 8)
[node name="Level" type="Node2D"]
[node name="Door" type="StaticBody2D" parent="."]
position = Vector2(300, 304)
[node name="Shape" type="CollisionShape2D" parent="Door"]
shape = SubResource("body")
[node name="Area2D" type="Area2D" parent="Door"]
[node name="Shape" type="CollisionShape2D" parent="Door/Area2D"]
position = Vector2(-22, 8)
shape = SubResource("area")
"#;
    let found = imported(
        &load(&[("level.tscn", scene)], None).unwrap(),
        "--solid prop:collides --item name:Door@exit",
    );
    assert_eq!(boxes_of(&found.shapes, Kind::Solid), [[284, 288, 316, 320]]);
    assert_eq!(
        Vec::from_iter(found.items.iter().map(|it| (it.at, it.exit))),
        [(Vec2::new(278.0, 312.0), true)]
    );
}
