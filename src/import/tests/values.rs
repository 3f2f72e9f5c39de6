//! Values that are null or of the wrong type, and LDtk's points.

use super::*;

fn tmj() -> Value {
    let object = json!({"id": 1, "name": "sill", "x": 0, "y": 16, "visible": true, "template": "t.tj",
        "polygon": [{"x": 0, "y": 0}, {"x": 9, "y": 0}, {"x": 9, "y": 9}],
        "properties": [{"name": "speed", "type": "float", "value": 30}]});
    json!({"tilewidth": 16, "tileheight": 16, "width": 2, "height": 1, "infinite": false, "properties": null,
        "tilesets": [{"firstgid": 1, "source": "s.tsj"}],
        "layers": [{"type": "objectgroup", "name": "o", "offsetx": 0, "objects": [object]}]})
}

/// A world with a map, its tileset and a template, in which `file` has `value` at `pointer`.
fn tiled_with(file: &str, pointer: &str, value: Value) -> Result<Map, Error> {
    let mut files = [
        ("w.world", json!({"maps": [{"fileName": "m.tmj", "x": 0, "y": 0}]})),
        ("m.tmj", tmj()),
        (
            "s.tsj",
            json!({"tilewidth": 16, "tileheight": 16, "margin": 0, "tiles": [{"id": 0, "objectgroup": {}}]}),
        ),
        ("t.tj", json!({"object": {"rotation": 0}})),
    ];
    let changed = files.iter_mut().find(|(name, _)| *name == file).unwrap();
    *changed.1.pointer_mut(pointer).unwrap() = value;
    let texts = files.map(|(name, content)| (name, format!("{content:#}")));
    load(&Vec::from_iter(texts.iter().map(|(name, text)| (*name, text.as_str()))), None)
}

#[test]
fn tiled_json_with_a_null_or_a_wrong_type_is_refused_with_its_file_line_and_key() {
    assert_eq!(boxes(&tiled_with("m.tmj", "/width", json!(3)).unwrap(), "layer:o"), [[0, 16, 9, 25]]);
    let of_object = "x y id name visible template polygon polygon/1/x properties/0/value".split(' ');
    let of_map = "width infinite tilesets tilesets/0/source layers/0/offsetx layers/0/objects layers/0/type"
        .split(' ');
    let in_map = of_object.map(|key| format!("layers/0/objects/0/{key}")).chain(of_map.map(String::from));
    let others = [
        ("w.world", "maps/0/x"),
        ("w.world", "maps/0/fileName"),
        ("s.tsj", "margin"),
        ("s.tsj", "tiles/0/objectgroup"),
        ("t.tj", "object/rotation"),
    ];
    for (file, pointer) in in_map.map(|it| ("m.tmj", it)).chain(others.map(|(file, it)| (file, it.into()))) {
        for value in [Value::Null, json!([7])] {
            let error = tiled_with(file, &format!("/{pointer}"), value.clone()).unwrap_err().to_string();
            let cause = format!("`{}` is {value}, but must be", pointer.rsplit('/').next().unwrap());
            assert!(error.contains(&format!("{file}:")) && error.contains(&cause), "{pointer}: {error}");
        }
    }
    let error = tiled_with("m.tmj", "/layers/0/objects/0/y", json!("77")).unwrap_err().to_string();
    let line = format!("{:#}", tmj()).lines().position(|line| line.contains("\"y\": 16")).unwrap() + 1;
    assert!(
        error.contains(&format!("m.tmj:{line}:")) && error.contains("\"sill\": `y` is \"77\""),
        "{error}"
    );
}

#[test]
fn tiled_xml_with_text_for_a_number_or_a_flag_is_refused() {
    for (object, expected) in [
        ("<object visible='null'/>", "m.tmx:6:1: `visible` is \"null\", but must be true or false"),
        ("<object>\n<polyline points='0,0 4'/></object>", "m.tmx:7:1: `y` is \"\""),
        (
            "<object><properties>\n<property name='speed' type='int' value='fast'/></properties></object>",
            "m.tmx:7:1: \"speed\": `value` is \"fast\", but must be a number",
        ),
    ] {
        let error = load(&[("m.tmx", &tmx("", &format!("<objectgroup>\n{object}</objectgroup>")))], None);
        assert!(error.as_ref().unwrap_err().to_string().contains(expected), "{expected}: {error:?}");
    }
}

/// A project whose one entity is placed in the cell (3, 5) of a layer that is offset by (5, -3), and names the cell (10, 5).
fn ldtk(pivot: [f64; 2], size: [i32; 2]) -> Value {
    let entity = json!({"__identifier": "MovingPlatform", "__pivot": pivot, "width": size[0], "height": size[1],
        "px": [(3.0 + pivot[0]) * 16.0, (5.0 + pivot[1]) * 16.0], "__tile": {"x": 0},
        "fieldInstances": [{"__identifier": "path", "__type": "Array<Point>", "__value": [{"cx": 10, "cy": 5}]},
            {"__identifier": "speed", "__type": "Float", "__value": null}]});
    let layer = json!({"__identifier": "Things", "__type": "Entities", "__cWid": 16, "__cHei": 9, "__gridSize": 16,
        "__pxTotalOffsetX": 5, "__pxTotalOffsetY": -3, "__opacity": 1, "__tilesetDefUid": null, "visible": true,
        "entityInstances": [entity]});
    json!({"defs": {}, "worldLayout": null, "levels": [{"identifier": "A", "bgRelPath": null, "layerInstances": [layer]}]})
}

#[test]
fn ldtk_points_lead_to_their_cells_whatever_the_pivot_and_the_size() {
    for pivot in [0.0, 0.5, 1.0].into_iter().flat_map(|x| [0.0, 0.5, 1.0].map(|y| [x, y])) {
        for size in [[16, 16], [48, 8], [32, 32]] {
            let map = load(&[("p.ldtk", &ldtk(pivot, size).to_string())], None).unwrap();
            let motion = solids(&map, "entity:MovingPlatform")[0].properties.motion.clone().unwrap();
            assert_eq!(motion.keys[1].1, Vec2::new(112.0, 0.0), "{pivot:?} {size:?}");
            let link = &imported(&map, "--link entity:MovingPlatform").links[0];
            assert_eq!(link.to, Vec2::new(168.0 + 5.0, 96.0 - 3.0), "{pivot:?} {size:?}");
        }
    }
}

#[test]
fn ldtk_takes_a_null_only_where_its_schema_allows_one() {
    for (pointer, value, expected) in [
        ("visible", Value::Null, "`visible` has an invalid type: null"),
        ("__opacity", Value::Null, "`__opacity` has an invalid type: null, expected a number"),
        ("entityInstances/0/width", Value::Null, "`width` has an invalid type: null"),
        ("entityInstances/0/px/1", Value::Null, "`px` has an invalid type: null"),
        ("entityInstances/0/__tile/x", json!("0"), "`x` has an invalid type: string"),
        (
            "entityInstances/0/fieldInstances/0/__value/0/cx",
            Value::Null,
            "MovingPlatform at 48, 80: `path` has",
        ),
        (
            "entityInstances/0/fieldInstances/1/__value",
            json!("fast"),
            "`speed` has \"fast\", but needs a number",
        ),
    ] {
        let mut project = ldtk([0.0, 0.0], [16, 16]);
        *project.pointer_mut(&format!("/levels/0/layerInstances/0/{pointer}")).unwrap() = value;
        let error = load(&[("p.ldtk", &format!("{project:#}"))], None).unwrap_err().to_string();
        assert!(error.contains("p.ldtk") && error.contains(expected), "{expected}: {error}");
    }
}
