//! The cells of tile maps, and what a tile set says of each tile, in one form for both Godots.

use std::collections::BTreeMap;

use base64::Engine;

use super::entry::{Entry, Property};
use super::value::Value;
use crate::formats::{Error, Term};
use crate::import::frame::Frame;
use crate::import::map::Picture;
use crate::sim::{Geometry, Vec2};

/// Which tile a cell has, and how it is turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell {
    /// In Godot 3, the tile's id.
    pub source: u32,
    pub column: u16,
    pub row: u16,
    pub alternative: u16,
    /// Along the diagonal, horizontally and vertically.
    pub flips: [bool; 3],
}

/// A layer of a TileMap, or a whole TileMapLayer.
pub(super) struct Layer {
    /// None if it is the only one of its node.
    pub name: Option<String>,
    /// Each with its columns and rows.
    pub cells: BTreeMap<Cell, Vec<Vec2>>,
    pub z_index: f64,
    pub is_enabled: bool,
}

/// A tile as one cell has it, from that cell's top left corner.
pub(super) struct Tile {
    /// Its id, name and custom data.
    pub terms: Vec<Term>,
    /// From its picture's pixels.
    pub frame: Frame,
    pub size: Vec2,
    pub picture: Option<Picture>,
    pub shapes: Vec<TileShape>,
}

pub(super) struct TileShape {
    pub geometry: Geometry,
    pub physics: Physics,
}

/// How a shape collides.
#[derive(Clone, Copy)]
pub(super) struct Physics {
    pub layers: u32,
    pub mask: u32,
    /// For a one-way shape, the way in which it stops a body.
    pub one_way: Option<Vec2>,
    /// In px/s.
    pub belt: f64,
}

impl Physics {
    /// As the properties of `entry` that start with `prefix` have it.
    pub fn read(entry: &Entry, prefix: &str) -> Result<Self, Error> {
        let bits = |key| entry.number(&format!("{prefix}{key}"), 1.0).map(|bits| bits as i64 as u32);
        let belt = entry.vector("constant_linear_velocity", Vec2::ZERO)?.x;
        Ok(Self { layers: bits("collision_layer")?, mask: bits("collision_mask")?, one_way: None, belt })
    }
}

/// Of a cell, as the property `key` has it.
pub(super) fn size(entry: &Entry, key: &str, usual: f64) -> Result<Vec2, Error> {
    let sound = |value: &Value| value.vector().filter(|size| size.x >= 1.0 && size.y >= 1.0);
    entry.get(key).map_or(Ok(Vec2::new(usual, usual)), |own| own.read("a size of 1 px or more", sound))
}

/// Those that are enabled.
pub(super) fn layers(node: &Entry) -> Result<Vec<Layer>, Error> {
    Ok(all_layers(node)?.into_iter().filter(|layer| layer.is_enabled).collect())
}

pub(super) fn all_layers(node: &Entry) -> Result<Vec<Layer>, Error> {
    let is_enabled = !node.is_godot_4() || node.flag("enabled", true).unwrap_or(true);
    let only = |cells| Ok(vec![Layer { name: None, cells, z_index: 0.0, is_enabled }]);
    if node.class() == "TileMapLayer" {
        return node.get("tile_map_data").map_or(Ok(Vec::new()), |data| only(of_bytes(data)?));
    }
    if !node.is_godot_4() {
        let length = if node.number("format", 0.0)? >= 1.0 { 3 } else { 2 };
        return node.get("tile_data").map_or(Ok(Vec::new()), |data| only(of_words(data, length, cell_of_3)?));
    }
    let mut layers = Vec::new();
    let keys = node.starting("layer_").into_iter().filter_map(|own| {
        Some((own.key.strip_suffix("/tile_data")?["layer_".len()..].parse::<u32>().ok()?, own))
    });
    let all = BTreeMap::from_iter(keys);
    if node.get("tile_data").is_some() || (!all.is_empty() && node.number("format", 0.0)? < 2.0) {
        return Err(node.error("this TileMap has its cells as Godot 3 wrote them; save the scene in Godot 4"));
    }
    for (index, data) in &all {
        let key = |name| format!("layer_{index}/{name}");
        let name = node.text(&key("name")).filter(|name| !name.is_empty()).map(String::from);
        layers.push(Layer {
            name: name.or((all.len() > 1).then(|| format!("Layer {index}"))),
            cells: of_words(*data, 3, cell_of_4)?,
            z_index: node.number(&key("z_index"), 0.0)?,
            is_enabled: node.flag(&key("enabled"), true)?,
        });
    }
    Ok(layers)
}

type Cells = BTreeMap<Cell, Vec<Vec2>>;

fn halves(word: u32) -> [u16; 2] {
    [word as u16, (word >> 16) as u16]
}

fn cell_of_3(words: &[u32]) -> Cell {
    let [column, row] = halves(words.get(2).copied().unwrap_or_default());
    let flips = [31, 29, 30].map(|bit| words[1] >> bit & 1 == 1);
    Cell { source: words[1] & ((1 << 29) - 1), column, row, alternative: 0, flips }
}

fn cell_of_4(words: &[u32]) -> Cell {
    let ([source, column], [row, last]) = (halves(words[1]), halves(words[2]));
    Cell {
        source: source.into(),
        column,
        row,
        alternative: last & 0xfff,
        flips: [14, 12, 13].map(|bit| last >> bit & 1 == 1),
    }
}

/// A later cell in the same place wins.
fn grouped(words: &[u32], length: usize, cell: fn(&[u32]) -> Cell) -> Cells {
    let (by_place, mut cells) =
        (BTreeMap::from_iter(words.chunks(length).map(|own| (own[0], cell(own)))), Cells::new());
    for (place, cell) in by_place {
        let [x, y] = halves(place).map(|part| f64::from(part as i16));
        cells.entry(cell).or_default().push(Vec2::new(x, y));
    }
    cells
}

fn of_words(data: Property, length: usize, cell: fn(&[u32]) -> Cell) -> Result<Cells, Error> {
    let is_word = |number: &f64| number.fract() == 0.0 && number.abs() <= f64::from(u32::MAX);
    let whole = |numbers: &&[f64]| numbers.len().is_multiple_of(length) && numbers.iter().all(is_word);
    let numbers =
        data.read(&format!("{length} whole numbers for each cell"), |value| value.numbers().filter(whole))?;
    Ok(grouped(&Vec::from_iter(numbers.iter().map(|&number| number as i64 as u32)), length, cell))
}

fn of_bytes(data: Property) -> Result<Cells, Error> {
    let bytes = data.read("bytes, as numbers or in base64", |value| match value {
        Value::Text(text) => base64::engine::general_purpose::STANDARD.decode(text).ok(),
        _ => value
            .numbers()?
            .iter()
            .map(|&number| Some(number as u8).filter(|&byte| f64::from(byte) == number))
            .collect(),
    })?;
    match &bytes[..] {
        [] => Ok(Cells::new()),
        [0, 0, rest @ ..] if rest.len().is_multiple_of(12) => {
            let words = rest.chunks(4).map(|own| u32::from_le_bytes([own[0], own[1], own[2], own[3]]));
            Ok(grouped(&Vec::from_iter(words), 3, cell_of_4))
        }
        [0, 0, ..] | [_] => Err(data.error("must have 12 bytes for each cell, after 2 for its version")),
        _ => Err(data.error("is of a later version than 0, which is the one that is read")),
    }
}
