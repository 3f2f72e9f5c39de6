//! What each sort of rule makes.

use super::*;
use crate::import::toggled;
use crate::sim::Crumble;

pub(super) fn object(attributes: &str, properties: &[(&str, &str)]) -> String {
    let property = |(key, value): &(&str, &str)| format!("<property name='{key}' value='{value}'/>");
    format!(
        "<object {attributes}><properties>{}</properties></object>",
        String::from_iter(properties.iter().map(property))
    )
}

pub(super) fn with_objects(objects: &[String]) -> Map {
    drawn(
        &[("Ground", "........ ........ 55555555")],
        &format!("<objectgroup name='o'>{}</objectgroup>", objects.concat()),
    )
}

#[test]
fn tiles_are_selected_by_id_whatever_their_flips() {
    let map = load(&[("m", &tmx("", &layer("a", 5, &[5, 6 | 1 << 31, 7 | 1 << 29, 8, 6])))], None).unwrap();
    assert_eq!(boxes(&map, "tile:6-7"), [[16, 0, 48, 16], [64, 0, 80, 16]]);
    let is_defined = |text: &str| map.defines(&text.parse().unwrap());
    assert_eq!(
        ["tile:9", "class:spikes", "tile:10", "class:lava"].map(is_defined),
        [true, true, false, false]
    );
}

#[test]
fn clicking_a_tile_twice_gives_back_the_rules() {
    let map = drawn(&[("a", "5678")], "");
    let click = |rules: &[Rule], x: f64, kind| {
        toggled(rules, &map.tiles_at(Vec2::new(x, 8.0)).next().unwrap().traits, &Effect::Make(kind))
    };
    for (before, x, kind, after) in [
        ("--solid layer:a,tile:5-7", 24.0, Kind::Solid, "--solid layer:a,tile:5 --solid layer:a,tile:7"),
        ("--solid layer:a", 24.0, Kind::Solid, "--solid layer:a --ignore layer:a,tile:6"),
        ("--solid layer:a", 56.0, Kind::Ladder, "--solid layer:a --ladder layer:a,tile:8"),
    ] {
        let once = click(&rules(before), x, kind);
        assert_eq!([Rule::flags(&once), Rule::flags(&click(&once, x, kind))], [after, before]);
    }
}

#[test]
fn a_tile_takes_the_shape_that_a_rule_or_its_properties_give_and_flips_with_it() {
    let heights = "<tileset firstgid='20' tilewidth='16' tileheight='16' tilecount='1' columns='1'><image source='x.png'/>
        <tile id='0' class='Slope'><properties><property name='LeftTop' value='4'/><property name='RightTop' value='12'/></properties></tile></tileset>";
    let body = heights.to_owned() + &layer("Ground", 7, &[5, 0, 5 | 1 << 31, 0, 6, 0, 20]);
    let map = load(&[("m", &tmx("", &body))], None).unwrap();
    let shapes = imported(&map, "--shape tile:5@up --shape tile:6@top --shape class:Slope").shapes;
    let is_solid = |x, y| shapes.iter().any(|shape| shape.geometry.contains(Vec2::new(x, y)));
    let inside = [(14.0, 4.0), (34.0, 4.0), (72.0, 7.0), (97.0, 12.0), (111.0, 5.0)];
    let outside = [(2.0, 4.0), (46.0, 4.0), (72.0, 9.0), (97.0, 11.0), (111.0, 4.0)];
    assert!(inside.iter().all(|&(x, y)| is_solid(x, y)) && !outside.iter().any(|&(x, y)| is_solid(x, y)));
    assert!(flags(&map).ends_with("--shape layer:Ground,class:Slope"));
    assert!(imported(&map, "--solid layer:Ground").warnings[0].contains("--shape class:Slope"));
}

#[test]
fn a_ladder_opens_the_floors_that_it_passes_through_and_not_the_one_that_it_stands_in() {
    let floors = "..... 55555 ..... ..... 55555 ..... ..... 55555";
    let map =
        drawn(&[("Ground", floors), ("Ladders", "..... ..6.. ..6.. ..6.. ..6.. ..6.. ..6.. ..6..")], "");
    let shapes = imported(&map, "").shapes;
    assert_eq!(
        boxes_of(&shapes, Kind::Solid),
        [[0, 16, 32, 32], [0, 64, 32, 80], [0, 112, 80, 128], [48, 16, 80, 32], [48, 64, 80, 80]]
    );
    let graph = crate::Graph::bake(&shapes, &Profile::default(), 60).unwrap();
    let places = [16.0, 64.0, 112.0].map(|y| Vec2::new(8.0, y));
    assert_eq!(graph.nodes().len(), 3);
    for (from, to) in [(0, 1), (1, 2), (2, 0)] {
        assert!(crate::Planner::new().route(&graph, places[from], places[to]).is_some(), "{from} to {to}");
    }
}

#[test]
fn what_looks_special_is_listed_until_a_rule_makes_it_so() {
    let boxed = |class: &str, x: i32, properties| {
        object(&format!("type='{class}' x='{x}' width='8' height='8'"), properties)
    };
    let map = with_objects(&[
        boxed("Spring", 0, &[("speed", "500")]),
        boxed("Door", 16, &[("key", "red")]),
        boxed("CrumblingBlock", 32, &[]),
        boxed("Conveyor", 48, &[("speed", "40"), ("direction", "left")]),
        boxed("Ice", 64, &[]),
        boxed("Water", 80, &[]),
    ]);
    let plain = imported(&map, "--solid layer:Ground");
    assert_eq!((plain.left_out.len(), plain.warnings.len()), (6, 6));
    let mut suggested = Vec::from_iter(plain.left_out.into_iter().filter_map(|thing| thing.rule));
    suggested[4].effect = Effect::Ice(Some(0.5));
    let mut found = convert(&map, &suggested, 120).unwrap();
    found.shapes.sort_by_key(|shape| shape.bounds().min.x as i32);
    let [spring, door, block, belt, ice] =
        [0, 1, 2, 3, 4].map(|index| found.shapes[index].properties.clone());
    assert_eq!((spring.spring, door.gate), (Some(Vec2::new(0.0, -500.0)), Some("red".to_owned().into())));
    assert_eq!(
        (block.crumble, belt.surface.belt, ice.surface.grip),
        (Some(Crumble { after: 60, back: 360 }), -40.0, 0.5)
    );
    assert_eq!((found.shapes[5].kind, found.left_out.len()), (Kind::Area, 0));
    assert!(found.warnings.iter().any(|warning| warning.contains("no value for --crumble")));
}

#[test]
fn objects_become_links_and_markers() {
    let at = |id: i32, class: &str, properties| {
        object(&format!("id='{id}' type='{class}' x='{}' y='32'", 16 * id), properties)
    };
    let map = with_objects(&[
        at(1, "Portal", &[("target", "2")]),
        at(2, "Portal", &[("target", "1")]),
        at(3, "Portal", &[("target", "4")]),
        at(4, "Pad", &[]),
        at(5, "Portal", &[("map", "cave")]),
    ]);
    let found = imported(&map, "--solid layer:Ground --link class:Portal@12 --marker class:Pad@objective");
    let links =
        Vec::from_iter(found.links.iter().map(|link| (link.from.x, link.to.x, link.ticks, link.both_ways)));
    assert_eq!(links, [(16.0, 32.0, 12, true), (48.0, 64.0, 12, false)]);
    assert_eq!(found.markers.objectives[0].at, Vec2::new(64.0, 32.0));
    assert_eq!(found.warnings, ["layer \"o\": links that point at nothing in this level are skipped (1)"]);
}

#[test]
fn a_platform_goes_along_the_line_that_it_names_at_its_speed() {
    let map = with_objects(&[
        object("id='1' type='Platform' width='32' height='8'", &[("path", "2"), ("speed", "30")]),
        "<object id='2' x='16' y='4'><polyline points='0,0 60,0 60,-30'/></object>".into(),
    ]);
    let shapes = imported(&map, "--solid layer:o").shapes;
    let motion = shapes[0].properties.motion.as_ref().unwrap();
    assert_eq!((shapes.len(), motion.period()), (1, 360));
    assert_eq!(
        [60, 180, 240].map(|tick| motion.offset(tick)),
        [(30.0, 0.0), (60.0, -30.0), (60.0, 0.0)].map(Vec2::from)
    );
}

#[test]
fn a_world_joins_its_maps_by_list_or_by_pattern_and_gives_each_alone() {
    let map = tmx("width='2' height='1'", &layer("a", 2, &[1, 1]));
    let listed = json!({"type": "world", "maps": [{"fileName": "m_0.tmx", "x": 0, "y": 0}, {"fileName": "m_2.tmx", "x": 64, "y": 16}]});
    let matched = json!({"patterns": [{"regexp": "m_(\\d+)()\\.tmx", "multiplierX": 32, "multiplierY": 16}]});
    let read = |world: &Value, level| {
        load(&[("a.world", &world.to_string()), ("m_0.tmx", &map), ("m_2.tmx", &map)], level).unwrap()
    };
    let joined = read(&listed, None);
    assert_eq!((boxes(&joined, "layer:a"), joined.rooms.len()), (vec![[0, 0, 32, 16], [64, 16, 96, 32]], 2));
    assert_eq!(boxes(&read(&matched, None), "layer:a"), [[0, 0, 32, 16], [64, 0, 96, 16]]);
    assert_eq!(boxes(&read(&listed, Some(&joined.levels[1])), "layer:a"), [[0, 0, 32, 16]]);
}

#[test]
fn a_line_of_its_own_name_moves_a_platform_and_a_lost_one_is_listed() {
    let map = with_objects(&[
        object("name='p' type='Platform' width='32' height='8'", &[]),
        "<object name='p' x='16' y='4'><polyline points='0,0 60,0'/></object>".into(),
        object("type='Platform' y='16' width='32' height='8'", &[("path", "77")]),
    ]);
    let found = imported(&map, "--solid layer:o");
    assert_eq!(Vec::from_iter(found.shapes.iter().map(|shape| shape.swept().size().x)), [32.0, 92.0]);
    assert_eq!(Vec::from_iter(found.left_out.iter().map(|thing| thing.bounds.min.y)), [16.0]);
}

#[test]
fn an_ldtk_entity_goes_through_the_points_of_its_path_field() {
    let fields = json!([{"__identifier": "path", "__value": [{"cx": 4, "cy": 1}]}, {"__identifier": "speed", "__value": 48}]);
    let entity = json!({"__identifier": "Platform", "px": [16, 16], "width": 32, "height": 8, "fieldInstances": fields});
    let layer = json!({"__identifier": "Things", "__type": "Entities", "__cWid": 8, "__cHei": 4, "__gridSize": 16, "entityInstances": [entity]});
    let project = json!({"defs": {}, "levels": [{"identifier": "A", "layerInstances": [layer]}]});
    let shapes =
        imported(&load(&[("p.ldtk", &project.to_string())], None).unwrap(), "--solid entity:Platform").shapes;
    let there_and_back = [(0, Vec2::ZERO), (60, Vec2::new(48.0, 0.0)), (120, Vec2::ZERO)];
    assert_eq!(shapes[0].properties.motion.as_ref().unwrap().keys, there_and_back);
}
