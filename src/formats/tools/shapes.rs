//! Shapes as a level lists them. This is also what the clipboard holds.

use serde::Deserialize;

use super::writing::pair;
use crate::formats::Error;
use crate::formats::text::{from_ron, quoted};
use crate::formats::version::{FIRST_VERSION, Format};
use crate::sim::{Crumble, Cycle, GateUse, Geometry, Kind, Motion, Properties, Shape, Starts, Surface, Vec2};

/// Writes each shape on a line of its own.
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
    match shape.properties.starts() {
        Some(_) => 3,
        None if shape.properties == Properties::default() && shape.kind != Kind::Area => FIRST_VERSION,
        None => 2,
    }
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
    text += &write_properties(&shape.properties);
    if shape.imported {
        text += ", imported: true";
    }
    text + ")"
}

/// Writes each key that is set, after a comma.
fn write_properties(properties: &Properties) -> String {
    let Properties { name, motion, gate, cycle, crumble, spring, surface } = properties;
    let motion = motion.as_ref().map(|Motion { keys, phase, starts }| {
        let keys = Vec::from_iter(keys.iter().map(|&(tick, offset)| format!("({tick}, {})", pair(offset))));
        let timing = match starts {
            Starts::Always => format!("phase: {phase}"),
            Starts::Ridden => "starts: Ridden".into(),
            Starts::Gate(name) => format!("phase: {phase}, starts: Gate({})", quoted(name)),
        };
        format!("motion: (keys: [{}], {timing})", keys.join(", "))
    });
    let keys = [
        (!name.is_empty()).then(|| format!("name: {}", quoted(name))),
        motion,
        gate.as_ref().map(|gate| format!("gate: {}", quoted(&gate.to_string()))),
        cycle.map(|Cycle { on, off, phase }| format!("cycle: (on: {on}, off: {off}, phase: {phase})")),
        crumble.map(|Crumble { after, back }| format!("crumble: (after: {after}, back: {back})")),
        spring.map(|velocity| format!("spring: {}", pair(velocity))),
        (surface.grip != Surface::PLAIN.grip).then(|| format!("grip: {}", surface.grip)),
        (surface.belt != Surface::PLAIN.belt).then(|| format!("belt: {}", surface.belt)),
    ];
    keys.into_iter().flatten().map(|key| format!(", {key}")).collect()
}

/// A shape that is checked as it is read, so that an error has a place.
#[derive(Deserialize)]
#[serde(try_from = "ShapeEntry")]
pub(super) struct CheckedShape(pub Shape);

/// Gives every outline the same further keys. `serde(flatten)` would lose the places of errors.
macro_rules! shape_entry {
    ($($variant:ident { $($key:ident: $type:ty),* } => $geometry:expr,)*) => {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        enum ShapeEntry {
            $($variant {
                $($key: $type,)*
                #[serde(default)]
                kind: Kind,
                #[serde(default)]
                name: String,
                motion: Option<Motion>,
                gate: Option<GateUse>,
                cycle: Option<Cycle>,
                crumble: Option<Crumble>,
                spring: Option<Vec2>,
                grip: Option<f64>,
                belt: Option<f64>,
                #[serde(default)]
                imported: bool,
            },)*
        }

        impl From<ShapeEntry> for Shape {
            fn from(entry: ShapeEntry) -> Self {
                match entry {
                    $(ShapeEntry::$variant {
                        $($key,)* kind, name, motion, gate, cycle, crumble, spring, grip, belt, imported
                    } => {
                        let surface = Surface::new(grip, belt);
                        let properties = Properties { name, motion, gate, cycle, crumble, spring, surface };
                        Self { imported, properties, ..Self::new($geometry, kind) }
                    })*
                }
            }
        }
    };
}

shape_entry! {
    Rect { x: f64, y: f64, w: f64, h: f64 } => Geometry::Rect { x, y, w, h },
    Polygon { points: Vec<Vec2> } => Geometry::Polygon(points),
    Line { points: Vec<Vec2> } => Geometry::Line(points),
}

impl TryFrom<ShapeEntry> for CheckedShape {
    type Error = String;

    fn try_from(entry: ShapeEntry) -> Result<Self, String> {
        let shape = Shape::from(entry);
        shape.check().map(|()| Self(shape))
    }
}
