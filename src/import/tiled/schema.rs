//! The type that each key of a Tiled file must have, so that a wrong one is never taken for a missing one.
//!
//! Numbers are checked where they are read, since their ranges differ.

use serde_json::Value;

use crate::import::traits::text_of;

/// A key of `owner` whose value is not what is `wanted`.
pub(super) struct Fault<'a> {
    pub owner: &'a Value,
    pub key: &'a str,
    pub wanted: &'static str,
}

/// Looks through `element` and all the elements in it.
pub(super) fn first_fault(element: &Value) -> Option<Fault<'_>> {
    element.as_object()?.iter().find_map(|(key, value)| {
        let (wanted, fits) = expectation(key, value)?;
        if !fits {
            return Some(Fault { owner: element, key, wanted });
        }
        match (key.as_str(), value) {
            ("data", _) | ("properties", Value::Object(_)) => None,
            ("properties", Value::Array(entries)) => entries.iter().find_map(property_fault),
            ("tiles", Value::Object(tiles)) => tiles.values().find_map(first_fault),
            (_, Value::Array(items)) => items.iter().find_map(first_fault),
            _ => first_fault(value),
        }
    })
}

/// What the value of `key` must be, and whether `value` is that. A key that is not read may be anything.
fn expectation(key: &str, value: &Value) -> Option<(&'static str, bool)> {
    let is_list_of = |fits: fn(&Value) -> bool| value.as_array().is_some_and(|items| items.iter().all(fits));
    // JSON before Tiled 1.2 keeps tiles by their ids.
    let is_by_id = || {
        value
            .as_object()
            .is_some_and(|tiles| tiles.iter().all(|(id, tile)| id.parse::<u32>().is_ok() && tile.is_object()))
    };
    Some(match key {
        "name" | "type" | "class" | "source" | "template" | "image" | "orientation" | "renderorder"
        | "draworder" | "objectalignment" | "tilerendersize" | "fillmode" | "fileName" | "regexp" => {
            ("text", value.is_string())
        }
        // Nothing is lost if one of these is null, and exporters write them so.
        "encoding" | "compression" | "transparentcolor" => ("text", value.is_string() || value.is_null()),
        "properties" => {
            ("a list of properties", is_list_of(Value::is_object) || value.is_object() || value.is_null())
        }
        "visible" | "infinite" | "ellipse" | "point" | "capsule" | "repeatx" | "repeaty" => {
            ("true or false", is_flag(value))
        }
        "layers" | "objects" | "tilesets" | "chunks" | "maps" | "patterns" => {
            ("a list of objects", is_list_of(Value::is_object))
        }
        "tiles" | "tileproperties" => ("a list of tiles", is_list_of(Value::is_object) || is_by_id()),
        "polygon" | "polyline" => (
            "a list of points with `x` and `y`",
            is_list_of(|point| point.get("x").and(point.get("y")).is_some()),
        ),
        "object" | "tileset" | "objectgroup" | "tileoffset" => ("an object", value.is_object()),
        "data" => ("a list of tiles, or text", value.is_array() || value.is_string()),
        _ => return None,
    })
}

fn is_flag(value: &Value) -> bool {
    !value.is_array() && ["true", "false", "1", "0"].contains(&text_of(value).to_lowercase().as_str())
}

/// A property's value must be of the type that it states. Empty text stands for one that is not set.
fn property_fault(property: &Value) -> Option<Fault<'_>> {
    let value = &property["value"];
    let is_number =
        value.is_number() || value.as_str().is_some_and(|text| text.trim().parse::<f64>().is_ok());
    let (key, wanted) = match property["type"].as_str() {
        _ if !property["name"].is_string() => ("name", "text"),
        _ if value == "" => return None,
        Some("int" | "float" | "object") if !is_number => ("value", "a number"),
        Some("bool") if !is_flag(value) => ("value", "true or false"),
        _ if property.get("value").is_some_and(Value::is_null) => ("value", "of the property's type"),
        _ => return None,
    };
    Some(Fault { owner: property, key, wanted })
}
