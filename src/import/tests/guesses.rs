//! Guessed rules, and the doubts about them.

use super::*;

const HILLS: &str = "........ ........ .....55. ........ 55..5555 55555555";
const PLAYER: &str = "<objectgroup><object name='Player' x='4' y='32' width='10' height='32'/></objectgroup>";

#[test]
fn rules_are_guessed_from_the_usual_names() {
    let objects = |name: &str, class: &str| {
        format!(
            r#"<objectgroup name="{name}"><object width="9" height="9"/><object type="{class}" width="9" height="9"/></objectgroup>"#
        )
    };
    for (body, expected) in [
        (
            layer("GROUND", 2, &[1, 2]) + &layer("Ground deco", 1, &[2]),
            "--solid layer:GROUND --hazard layer:GROUND,class:Spikes",
        ),
        (layer("Ground", 2, &[3, 4]) + &layer("Background", 1, &[3]), "--solid layer:Ground,prop:Collides"),
        (
            layer("walls", 1, &[1]) + &objects("Collision", "Platform"),
            "--solid layer:Collision --one-way class:Platform",
        ),
        (
            layer("Platforms", 1, &[1]) + &layer("One Way", 1, &[1]) + &layer("vines", 1, &[1]),
            "--solid layer:Platforms --one-way \"layer:One Way\" --ladder layer:vines",
        ),
        (
            layer("sky", 2, &[1, 1]) + &layer("a", 1, &[1]) + &objects("b", "MovingPlatform"),
            "--solid layer:a",
        ),
        (layer("art", 1, &[1]) + &objects("b", "Wall"), "--solid layer:b"),
    ] {
        assert_eq!(flags(&load(&[("m", &tmx("", &body))], None).unwrap()), expected);
    }
}

#[test]
fn with_no_names_the_layer_that_can_be_played_wins_in_any_order_and_is_doubted() {
    let mut layers = [
        ("a", HILLS),
        ("b", "66666666 66666666 66666666 66666666 66666666 66666666"),
        ("c", "........ .....7.. ........ .7..7..7 ..7..... ........"),
    ];
    for _ in 0..3 {
        layers.rotate_left(1);
        let guess = guess(&drawn(&layers, PLAYER));
        assert_eq!(Rule::flags(&guess.rules), "--solid layer:a");
        assert!(!guess.doubts.is_empty() && !guess.others.is_empty());
    }
}

#[test]
fn a_name_that_the_evidence_bears_out_is_sure_and_one_that_it_does_not_is_doubted() {
    assert_eq!(guess(&drawn(&[("Ground", HILLS)], PLAYER)).doubts, [""; 0]);
    let pit = "........ ........ ........ ........ ...55555 ...55555";
    let doubts = guess(&drawn(&[("Ground", pit)], PLAYER)).doubts;
    assert_eq!(doubts, ["with layer:Ground solid, the player starts over nothing"]);
    let flowers = "........ ........ ........ ..7..7.. 55555555 55555555";
    assert!(guess(&drawn(&[("Ground", flowers)], "")).doubts[0].contains("collide by id: tile:7"));
}

#[test]
fn of_two_layers_of_shapes_the_one_that_follows_the_art_is_solid() {
    let shapes = |name: &str, y: i32| {
        format!("<objectgroup name='{name}'><object y='{y}' width='128' height='16'/></objectgroup>")
    };
    let art = [("Background", "........ ........ ........ ........ 55555555 55555555")];
    assert_eq!(flags(&drawn(&art, &(shapes("a", 32) + &shapes("b", 64)))), "--solid layer:b");
    assert_eq!(flags(&drawn(&art, &(shapes("a", 64) + &shapes("b", 32)))), "--solid layer:a");
}

#[test]
fn a_word_for_a_kind_counts_as_a_value_unless_it_names_something_else() {
    let object = |key: &str, value: &str| {
        format!(
            "<object width='16' height='16'><properties><property name='{key}' value='{value}'/></properties></object>"
        )
    };
    let objects = [object("role", "ladder"), object("effect", "kill"), object("sound", "death")].concat();
    let map = drawn(&[("Ground", HILLS)], &format!("<objectgroup name='o'>{objects}</objectgroup>"));
    assert_eq!(flags(&map), "--solid layer:Ground --ladder prop:role=ladder --hazard prop:effect=kill");
}

#[test]
fn unnamed_values_go_by_how_they_lie_and_are_doubted() {
    let cells = "000000 033020 000020 000020 111111 111111".replace(' ', "");
    let layer = json!({"__identifier": "Collisions", "__type": "IntGrid", "__cWid": 6, "__cHei": 6, "__gridSize": 16,
        "intGridCsv": Vec::from_iter(cells.chars().map(|cell| cell.to_digit(10)))});
    let project = json!({"defs": {}, "levels": [{"identifier": "A", "pxWid": 96, "pxHei": 96, "layerInstances": [layer]}]});
    let guess = guess(&load(&[("p.ldtk", &project.to_string())], None).unwrap());
    assert_eq!(
        Rule::flags(&guess.rules),
        "--solid layer:Collisions,value:1 --one-way layer:Collisions,value:3 --ladder layer:Collisions,value:2"
    );
    assert_eq!((guess.doubts.len(), guess.others[0].len()), (2, 3));
}

#[test]
fn the_profile_has_the_players_size_and_jumps_to_match() {
    let small = drawn(&[("Ground", HILLS)], PLAYER).profile();
    assert_eq!((small.width, small.height, small.jump_speed), (10.0, 32.0, Profile::default().jump_speed));
    let large =
        drawn(&[("Ground", HILLS)], &PLAYER.replace("width='10' height='32'", "width='30' height='64'"))
            .profile();
    assert_eq!((large.height, large.jump_height()), (64.0, 2.0 * Profile::default().jump_height()));
}

#[test]
fn objects_that_are_called_something_else_are_left_out_or_doubted() {
    let object = |name: &str, x: i32| {
        format!("<object type='Boundary' name='{name}' x='{x}' y='64' width='60' height='16'/>")
    };
    let read = |other: &str| {
        let objects =
            format!("<objectgroup name='o'>{}{}</objectgroup>", object("Ground", 0), object(other, 64));
        guess(&drawn(&[("Sky", "........ ........ ........ ........ ........")], &objects))
    };
    assert!(Rule::flags(&read("Checkpoint").rules).ends_with("--ignore name:Checkpoint"));
    assert!(read("Wall").doubts.is_empty() && read("Turnabout").doubts[0].contains("name:Turnabout"));
}

#[test]
fn platforms_beside_other_ground_are_one_way_only_if_they_are_thin() {
    let read = |platforms| {
        guess(&drawn(&[("Ground", "...... ...... ...... ...... 555555"), ("Platforms", platforms)], ""))
    };
    let [thin, thick] =
        ["...... .66... ...... ...... ......", "...... .66... .66... .66... ......"].map(read);
    assert!(Rule::flags(&thin.rules).ends_with("--one-way layer:Platforms") && thin.doubts.len() == 1);
    assert!(Rule::flags(&thick.rules).ends_with("--solid layer:Platforms") && thick.doubts.is_empty());
}

#[test]
fn a_reading_that_leaves_out_much_of_its_ground_layer_is_doubted_or_not_chosen() {
    // Tile 3 is marked as colliding, tile 4 as not colliding, and tile 5 has no mark.
    let part = "............ .555...555.. ............ ............ 333333333333";
    let most = ".555.555.555 ............ ............ 33..55555555";
    for name in ["Ground", "Collision"] {
        let partial = guess(&drawn(&[(name, part)], ""));
        assert_eq!(Rule::flags(&partial.rules), "--solid prop:Collides");
        assert_eq!(
            partial.doubts,
            [format!("layer:{name} has ground that is left out: 33 % of the level's surface")]
        );
        assert_eq!(Rule::flags(&partial.others[0]), format!("--solid layer:{name}"));
        assert_eq!(flags(&drawn(&[(name, most)], "")), format!("--solid layer:{name}"));
    }
}

#[test]
fn filling_decoration_and_tiles_marked_as_not_colliding_are_not_missed() {
    for ground in [
        "........ ........ 33333333 55555555 55555555",
        "........ .5.55.5. 33333333",
        "........ .444.44. ........ ........ 33333333",
    ] {
        let guess = guess(&drawn(&[("Ground", ground)], ""));
        assert_eq!(
            (Rule::flags(&guess.rules), guess.doubts),
            ("--solid prop:Collides".into(), Vec::new()),
            "{ground}"
        );
    }
}

#[test]
fn grid_values_that_are_left_out_beside_a_wall_are_doubted() {
    let cells = "00000000 02220220 00000000 00000000 11111111".replace(' ', "");
    let layer = json!({"__identifier": "Main", "__type": "IntGrid", "__cWid": 8, "__cHei": 5, "__gridSize": 16, "layerDefUid": 1,
        "intGridCsv": Vec::from_iter(cells.chars().map(|cell| cell.to_digit(10)))});
    let values = json!([{"value": 1, "identifier": "wall"}, {"value": 2, "identifier": "timber"}]);
    let project = json!({"defs": {"layers": [{"uid": 1, "intGridValues": values}]},
        "levels": [{"identifier": "A", "pxWid": 128, "pxHei": 80, "layerInstances": [layer]}]});
    let doubts = guess(&load(&[("p.ldtk", &project.to_string())], None).unwrap()).doubts;
    assert_eq!(doubts, ["layer:Main has ground that is left out: 38 % of the level's surface"]);
}

#[test]
fn ground_tiles_are_missed_only_if_the_collision_shapes_do_not_follow_them() {
    let ground = [("Ground", "........ ........ .555.... ........ 55555555")];
    let read = |shapes: &str| {
        guess(&drawn(&ground, &format!("<objectgroup name='Collision'>{shapes}</objectgroup>")))
    };
    assert_eq!(read("<object y='64' width='128' height='16'/>").doubts, [""; 0]);
    let doubts = read("<object y='16' width='128' height='8'/>").doubts;
    assert!(doubts.iter().any(|doubt| doubt.contains("has ground that is left out")), "{doubts:?}");
}

#[test]
fn the_only_layer_that_could_be_ground_is_sure_whatever_it_is_called() {
    let sky = "66666666 66666666 66666666 66666666 66666666 66666666";
    for name in ["Tile Layer 1", "Obstacles"] {
        let guess = guess(&drawn(&[("Sky", sky), (name, HILLS)], PLAYER));
        assert!(Rule::flags(&guess.rules).contains(name) && guess.doubts.is_empty(), "{guess:?}");
    }
}

#[test]
fn marks_narrow_a_collision_layer_and_platforms_alone_are_the_ground() {
    assert_eq!(flags(&drawn(&[("Collision", "....5. 333333")], "")), "--solid prop:Collides");
    let objects =
        "<objectgroup name='o'><object name='platform' y='16' width='96' height='16'/></objectgroup>";
    assert!(!flags(&drawn(&[("Sky", "...... ......")], objects)).contains("one-way"));
}
