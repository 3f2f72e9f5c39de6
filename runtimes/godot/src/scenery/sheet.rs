//! All the outlines of one node as plain data, and the shapes that those are to a kind of agent.

use std::collections::BTreeMap;

use hopgraph::{Geometry, Kind, Shape, Vec2};
use serde_json::{Value, json};

use super::cells::Cell;
use super::outline::{Corners, Outline, around, join_columns, join_rows, rect};
use super::roles::{Senses, Subject};

/// A level is compared with its bake in squares of this size, in px.
const SQUARE: f64 = 256.0;
/// An outline counts for this many squares each way at most, which bounds the work for an endless boundary.
const MOST_SQUARES: usize = 64;

/// For each square that has any outline, a hash of those. The key is the column and the row, as JSON needs it in a string.
pub type Squares = BTreeMap<String, u32>;

/// A body or an area has one stamp, and a tile layer one for each cell.
#[derive(Clone, Default)]
pub struct Sheet {
    pub subject: Subject,
    palette: Vec<Vec<Outline>>,
    /// Each is an index in the palette, and the place to which those outlines are moved.
    pub stamps: BTreeMap<Cell, (usize, Vec2)>,
}

/// Outlines that have the same keys.
pub struct Batch {
    /// As an export has them.
    pub keys: Value,
    /// A shape with those keys.
    sample: Shape,
    pub geometries: Vec<Geometry>,
}

impl Sheet {
    pub fn new(subject: Subject) -> Self {
        Self { subject, ..Self::default() }
    }

    pub fn palette_index(&mut self, outlines: Vec<Outline>) -> usize {
        self.palette.iter().position(|known| *known == outlines).unwrap_or_else(|| {
            self.palette.push(outlines);
            self.palette.len() - 1
        })
    }

    /// Round all of its outlines.
    pub fn bounds(&self) -> Corners {
        let placed = self.stamps.values().flat_map(|&(index, place)| {
            self.palette[index].iter().flat_map(Outline::bounds).map(move |corner| corner + place)
        });
        around(placed)
    }

    #[cfg(feature = "bake")]
    pub fn has_outlines_of(&self, other: &Self) -> bool {
        let [own, others] = [self, other]
            .map(|sheet| sheet.stamps.values().map(|&(index, place)| (&sheet.palette[index], place)));
        own.eq(others)
    }

    pub fn seen_by<'a>(&'a self, senses: &Senses) -> View<'a> {
        let mut batches: Vec<Batch> = Vec::new();
        let mut entry = |outline: &'a Outline| {
            let keys = senses.keys(&self.subject, outline)?;
            // An outline that has no area, or crosses itself, stops nothing in Godot either.
            let sample = entry_of(&keys, &outline.geometry(Vec2::ZERO)).to_string().parse().ok()?;
            let batch = batches.iter().position(|batch| batch.keys == keys).unwrap_or_else(|| {
                batches.push(Batch { keys, sample, geometries: Vec::new() });
                batches.len() - 1
            });
            Some(Entry { outline, bounds: outline.bounds(), is_box: outline.is_box(), batch })
        };
        let palette = self.palette.iter().map(|own| own.iter().filter_map(&mut entry).collect()).collect();
        View { sheet: self, palette, batches }
    }
}

/// A sheet as one kind of agent meets it.
pub struct View<'a> {
    sheet: &'a Sheet,
    /// Parallel to the sheet's, with the outlines that the kind notices.
    palette: Vec<Vec<Entry<'a>>>,
    batches: Vec<Batch>,
}

struct Entry<'a> {
    outline: &'a Outline,
    bounds: Corners,
    is_box: bool,
    batch: usize,
}

impl View<'_> {
    pub fn batches(mut self) -> Vec<Batch> {
        let mut boxes = vec![Vec::new(); self.batches.len()];
        for &(index, place) in self.sheet.stamps.values() {
            for entry in &self.palette[index] {
                match entry.is_box {
                    true => boxes[entry.batch].push(entry.bounds.map(|corner| corner + place)),
                    false => self.batches[entry.batch].geometries.push(entry.outline.geometry(place)),
                }
            }
        }
        for (batch, mut boxes) in self.batches.iter_mut().zip(boxes) {
            join_rows(&mut boxes);
            // Each row of one-way tiles is a platform of its own.
            if batch.sample.kind != Kind::OneWay {
                join_columns(&mut boxes);
            }
            batch.geometries.extend(boxes.into_iter().map(rect));
        }
        self.batches
    }

    pub fn shapes(self) -> Vec<Shape> {
        let shapes = |Batch { sample, geometries, .. }| {
            geometries.into_iter().map(move |geometry| {
                let mut shape = Shape::clone(&sample);
                shape.geometry = geometry;
                shape
            })
        };
        self.batches().into_iter().flat_map(shapes).collect()
    }

    /// How many of the stamps the kind notices.
    pub fn stamp_count(&self) -> usize {
        self.sheet.stamps.values().filter(|&&(index, _)| !self.palette[index].is_empty()).count()
    }

    /// A few boxes that cover all that the kind notices of these stamps.
    pub fn boxes_round(&self, stamps: &[(usize, Vec2)]) -> Vec<Corners> {
        let mut boxes: BTreeMap<_, Corners> = BTreeMap::new();
        for &(index, place) in stamps {
            for own in self.palette[index].iter().map(|entry| entry.bounds.map(|corner| corner + place)) {
                let all = boxes.entry(square_of(own[0])).or_insert(own);
                *all = around([*all, own].into_iter().flatten());
            }
        }
        boxes.into_values().collect()
    }

    pub fn squares(&self) -> Squares {
        let mut squares: BTreeMap<(i32, i32), u32> = BTreeMap::new();
        for &(index, place) in self.sheet.stamps.values() {
            for entry in &self.palette[index] {
                let hash = hash(&self.batches[entry.batch], entry.outline, place);
                let [first, last] = entry.bounds.map(|corner| square_of(corner + place));
                for column in (first.0..=last.0).take(MOST_SQUARES) {
                    for row in (first.1..=last.1).take(MOST_SQUARES) {
                        let sum = squares.entry((column, row)).or_default();
                        *sum = sum.wrapping_add(hash);
                    }
                }
            }
        }
        squares.into_iter().map(|((column, row), hash)| (format!("{column} {row}"), hash)).collect()
    }
}

/// The squares in which two states of a sheet differ.
pub fn differences(one: &Squares, other: &Squares) -> Vec<Corners> {
    let only_other = other.keys().filter(|key| !one.contains_key(*key));
    let keys = one.keys().filter(|key| one.get(*key) != other.get(*key)).chain(only_other);
    let corners = |key: &String| {
        let (column, row) = key.split_once(' ')?;
        let min = Vec2::new(column.parse().ok()?, row.parse().ok()?) * SQUARE;
        Some([min, min + Vec2::new(SQUARE, SQUARE)])
    };
    keys.filter_map(corners).collect()
}

/// A shape as an export has it.
pub fn entry_of(keys: &Value, geometry: &Geometry) -> Value {
    let mut entry = keys.clone();
    match geometry {
        Geometry::Rect { x, y, w, h } => entry["rect"] = json!([x, y, w, h]),
        Geometry::Line(points) => entry["line"] = json!(points),
        Geometry::Polygon(points) => entry["polygon"] = json!(points),
        _ => {}
    }
    entry
}

fn square_of(point: Vec2) -> (i32, i32) {
    ((point.x / SQUARE).floor() as i32, (point.y / SQUARE).floor() as i32)
}

/// It is stored in a bake, and so has to be the same on every system and in every release.
fn hash(batch: &Batch, outline: &Outline, place: Vec2) -> u32 {
    let points = outline.points.iter().map(|&point| point + place);
    // An area's name has its cost.
    let name = batch.keys["name"].as_str().filter(|_| batch.sample.kind == Kind::Area).unwrap_or_default();
    let words =
        [batch.sample.kind as u64, outline.belt.to_bits()].into_iter().chain(name.bytes().map(u64::from));
    let words = words.chain(points.flat_map(|point| [point.x.to_bits(), point.y.to_bits()]));
    let mix = |hash: u64, word: u64| {
        let product = (hash ^ word ^ (word >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        product ^ (product >> 29)
    };
    (words.fold(1, mix) >> 32) as u32
}
