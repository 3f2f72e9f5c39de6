//! Shapes as a level lists them. This is also what the clipboard holds.

use serde::Deserialize;

use super::Error;
use super::text::{from_ron, pair, quoted};
use super::version::{FIRST_VERSION, Format};
use crate::sim::{Geometry, Kind, Properties, Shape, Vec2};

/// A line each.
pub(crate) fn write_shapes<'a>(shapes: impl IntoIterator<Item = &'a Shape>, indent: &str) -> String {
    shapes.into_iter().map(|shape| format!("{indent}{},\n", write(shape))).collect()
}

/// Reads what [`write_shapes`] wrote.
pub(crate) fn read_shapes(text: &str) -> Result<Vec<Shape>, Error> {
    let shapes: Vec<CheckedShape> = from_ron(&format!("[{text}\n]"), Format::LEVEL)?;
    Ok(shapes.into_iter().map(|shape| shape.0).collect())
}

/// The lowest version of a level that can hold `shape`.
pub(super) fn version(shape: &Shape) -> u32 {
    if shape.properties == Properties::default() { FIRST_VERSION } else { 2 }
}

fn write(shape: &Shape) -> String {
    let list = |points: &[Vec2]| points.iter().map(|&point| pair(point)).collect::<Vec<_>>().join(", ");
    let mut text = match &shape.geometry {
        Geometry::Rect { x, y, w, h } => format!("Rect(x: {x}, y: {y}, w: {w}, h: {h}"),
        Geometry::Polygon(points) => format!("Polygon(points: [{}]", list(points)),
        Geometry::Line(points) => format!("Line(points: [{}]", list(points)),
    };
    if shape.kind != Kind::Solid {
        text += &format!(", kind: {:?}", shape.kind);
    }
    let Properties { name } = &shape.properties;
    if !name.is_empty() {
        text += &format!(", name: {}", quoted(name));
    }
    if shape.imported {
        text += ", imported: true";
    }
    text + ")"
}

/// A shape that is checked as it is read, so that an error has a place.
#[derive(Deserialize)]
#[serde(try_from = "ShapeEntry")]
pub(super) struct CheckedShape(pub Shape);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum ShapeEntry {
    Rect {
        x: f64,
        y: f64,
        w: f64,
        h: f64,
        #[serde(default)]
        kind: Kind,
        #[serde(default)]
        name: String,
        #[serde(default)]
        imported: bool,
    },
    Polygon {
        points: Vec<Vec2>,
        #[serde(default)]
        kind: Kind,
        #[serde(default)]
        name: String,
        #[serde(default)]
        imported: bool,
    },
    Line {
        points: Vec<Vec2>,
        #[serde(default)]
        kind: Kind,
        #[serde(default)]
        name: String,
        #[serde(default)]
        imported: bool,
    },
}

impl TryFrom<ShapeEntry> for CheckedShape {
    type Error = String;

    fn try_from(entry: ShapeEntry) -> Result<Self, String> {
        let (geometry, kind, name, imported) = match entry {
            ShapeEntry::Rect { x, y, w, h, kind, name, imported } => {
                (Geometry::Rect { x, y, w, h }, kind, name, imported)
            }
            ShapeEntry::Polygon { points, kind, name, imported } => {
                (Geometry::Polygon(points), kind, name, imported)
            }
            ShapeEntry::Line { points, kind, name, imported } => {
                (Geometry::Line(points), kind, name, imported)
            }
        };
        geometry.check()?;
        Ok(Self(Shape { imported, properties: Properties { name }, ..Shape::new(geometry, kind) }))
    }
}
