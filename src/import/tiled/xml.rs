//! Rewrites Tiled's XML into the shape of its JSON, with the attributes left as text.

use roxmltree::Node;
use serde_json::{Map, Value, json};

use crate::formats::Error;

/// How deep elements may nest.
const MAX_DEPTH: usize = 64;
/// Elements, points and properties in one file. Parsed, each takes most of a kilobyte.
pub(super) const MAX_ELEMENTS: usize = 800_000;
/// The key under which an element has its byte offset.
pub(super) const OFFSET: &str = "@";

pub(super) fn too_many() -> Error {
    Error::new(format!("has more elements and points than the limit of {MAX_ELEMENTS}"))
}

pub(super) fn to_json(text: &str) -> Result<Value, Error> {
    // The parser recurses, so depth is checked first.
    let mut depth = 0_usize;
    for (offset, _) in text.match_indices('<') {
        let tag = text[offset + 1..].split(['<']).next().unwrap_or_default();
        let is_open = !tag.starts_with(['/', '!', '?']) && !tag.trim_end().ends_with("/>");
        depth = (depth + usize::from(is_open)).saturating_sub(usize::from(tag.starts_with('/')));
        if depth > MAX_DEPTH {
            return Err(Error::new(format!("elements nest deeper than the limit of {MAX_DEPTH}"))
                .at_offset(text, offset));
        }
    }
    // Old versions of Tiled name a DTD, which is not fetched.
    let options = roxmltree::ParsingOptions {
        allow_dtd: !text.contains("<!ENTITY"),
        nodes_limit: 4_000_000,
        ..Default::default()
    };
    let document = roxmltree::Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
            Error::new("the file ends too soon: it is cut off").at_offset(text, text.trim_end().len())
        }
        _ => {
            let (at, message) = (error.pos(), error.to_string());
            Error::new(format!("bad XML: {}", message.replace(&format!(" at {at}"), "")))
                .at(at.row as usize, at.col as usize)
        }
    })?;
    let weight = |node: Node| match node
        .parent()
        .is_some_and(|parent| parent.has_tag_name("data") || parent.has_tag_name("chunk"))
    {
        true => usize::from(node.has_tag_name("chunk")),
        false => {
            usize::from(node.is_element())
                + node.attribute("points").map_or(0, |points| points.split_whitespace().count())
        }
    };
    if document.descendants().map(weight).sum::<usize>() > MAX_ELEMENTS {
        return Err(too_many());
    }
    let mut root = convert(document.root_element());
    root["root"] = document.root_element().tag_name().name().into();
    Ok(root)
}

fn convert(node: Node) -> Value {
    let mut fields: Map<String, Value> =
        node.attributes().map(|a| (a.name().into(), a.value().into())).collect();
    fields.insert(OFFSET.into(), node.range().start.into());
    for child in node.children().filter(Node::is_element) {
        let name = child.tag_name().name();
        let mut set = |key: &str, value: Value| _ = fields.insert(key.into(), value);
        match name {
            "properties" => set("properties", properties(child)),
            "ellipse" | "point" | "capsule" | "text" => set(name, true.into()),
            "polygon" | "polyline" => {
                let point = |pair: &str| {
                    let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
                    json!({OFFSET: child.range().start, "x": x, "y": y})
                };
                set(
                    name,
                    child.attribute("points").unwrap_or_default().split_whitespace().map(point).collect(),
                );
            }
            "image" => {
                for (own, key) in [
                    ("source", "image"),
                    ("width", "imagewidth"),
                    ("height", "imageheight"),
                    ("trans", "transparentcolor"),
                ] {
                    if let Some(value) = child.attribute(own) {
                        set(key, value.into());
                    }
                }
            }
            "data" => {
                for key in ["encoding", "compression"] {
                    set(key, child.attribute(key).into());
                }
                let chunks: Vec<Value> =
                    child.children().filter(|chunk| chunk.has_tag_name("chunk")).map(chunk).collect();
                if chunks.is_empty() { set("data", cells(child)) } else { set("chunks", chunks.into()) }
            }
            "tileoffset" => set(name, convert(child)),
            "objectgroup" if node.has_tag_name("tile") => set(name, convert(child)),
            "object" | "tileset" if node.has_tag_name("template") => set(name, convert(child)),
            "layer" | "objectgroup" | "imagelayer" | "group" => {
                let mut layer = convert(child);
                layer["type"] = if name == "layer" { "tilelayer" } else { name }.into();
                push(&mut fields, "layers", layer);
            }
            "tileset" | "tile" | "object" => push(&mut fields, &format!("{name}s"), convert(child)),
            _ => {}
        }
    }
    fields.into()
}

fn push(fields: &mut Map<String, Value>, key: &str, value: Value) {
    if let Value::Array(list) = fields.entry(key).or_insert(json!([])) {
        list.push(value);
    }
}

fn chunk(node: Node) -> Value {
    let mut fields: Map<String, Value> =
        node.attributes().map(|a| (a.name().into(), a.value().into())).collect();
    fields.insert(OFFSET.into(), node.range().start.into());
    fields.insert("data".into(), cells(node));
    fields.into()
}

/// Encoded cells are left as text. With no encoding, each is a `<tile>`.
fn cells(node: Node) -> Value {
    let tiles: Vec<Value> = node
        .children()
        .filter(|tile| tile.has_tag_name("tile"))
        .map(|tile| tile.attribute("gid").unwrap_or("0").into())
        .collect();
    if tiles.is_empty() {
        node.children().filter(Node::is_text).filter_map(|text| text.text()).collect::<String>().into()
    } else {
        tiles.into()
    }
}

fn properties(node: Node) -> Value {
    let property = |node: Node| {
        let text = |key| node.attribute(key).unwrap_or_default();
        json!({OFFSET: node.range().start, "name": text("name"), "type": text("type"), "propertytype": text("propertytype"), "value": value(node)})
    };
    node.children().filter(|child| child.has_tag_name("property")).map(property).collect()
}

/// Of a property, a member of a class, or an item of a list.
fn value(node: Node) -> Value {
    let members =
        node.children().filter(|child| child.has_tag_name("properties")).flat_map(|list| list.children());
    let members: Map<String, Value> = members
        .filter(|member| member.has_tag_name("property"))
        .map(|member| (member.attribute("name").unwrap_or_default().into(), value(member)))
        .collect();
    match node.attribute("type") {
        Some("list") => node.children().filter(|child| child.has_tag_name("item")).map(value).collect(),
        own if own == Some("class") || !members.is_empty() => members.into(),
        _ => node.attribute("value").or(node.text()).unwrap_or_default().into(),
    }
}
