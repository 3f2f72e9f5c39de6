//! A tile layer made from the rectangles of a hopgraph export.

use std::ops::Range;

use hopgraph::{Geometry, Kind, Shape};
use macroquad::math::{Rect, Vec2};
use macroquad_platformer::{Tile, World};

/// The side of a tile, in px.
pub const TILE: f32 = 8.0;
/// How far below the lowest tile a body dies, in px.
const DEATH_DEPTH: f32 = 64.0;
/// macroquad-platformer's actors collide with the layer that has this tag.
const SOLID_TAG: u8 = 1;

pub struct Level {
    pub blocks: Vec<Block>,
    /// Row by row.
    tiles: Vec<Tile>,
    columns: usize,
    death_y: f32,
}

/// A rectangle of whole tiles.
pub struct Block {
    pub area: Rect,
    pub kind: Kind,
}

impl Level {
    pub fn new(shapes: &[Shape]) -> Result<Self, String> {
        let mut blocks = Vec::new();
        for (index, shape) in shapes.iter().enumerate() {
            blocks.push(Block::new(shape).map_err(|cause| format!("shape {} {cause}", index + 1))?);
        }
        let columns = blocks.iter().map(|block| block.columns().end).max().unwrap_or(1);
        let rows = blocks.iter().map(|block| block.rows().end).max().unwrap_or(1);

        let mut tiles = vec![Tile::Empty; columns * rows];
        for (kind, tile) in [(Kind::OneWay, Tile::JumpThrough), (Kind::Solid, Tile::Solid)] {
            for block in blocks.iter().filter(|block| block.kind == kind) {
                for row in block.rows() {
                    tiles[row * columns..][block.columns()].fill(tile);
                }
            }
        }
        Ok(Self { blocks, tiles, columns, death_y: rows as f32 * TILE + DEATH_DEPTH })
    }

    /// A world with these tiles and no actors.
    pub fn world(&self) -> World {
        let mut world = World::new();
        world.add_static_tiled_layer(self.tiles.clone(), TILE, TILE, self.columns, SOLID_TAG);
        world
    }

    /// Whether a body there is in a hazard, or has fallen out.
    pub fn kills(&self, body: Rect) -> bool {
        // `Rect::overlaps` counts sides that only touch.
        let inside = Rect::new(body.x + 0.5, body.y + 0.5, body.w - 1.0, body.h - 1.0);
        let is_hurt =
            self.blocks.iter().any(|block| block.kind == Kind::Hazard && block.area.overlaps(&inside));
        is_hurt || body.bottom() > self.death_y
    }
}

impl Block {
    fn new(shape: &Shape) -> Result<Self, String> {
        let Geometry::Rect { x, y, w, h } = shape.geometry else {
            return Err("is not a rectangle, and this game has only tiles".into());
        };
        if shape.kind == Kind::Ladder {
            return Err("is a ladder, and this game has no climbing".into());
        }
        let area = Rect::new(x as f32, y as f32, w as f32, h as f32);
        if area.point().min_element() < 0.0 {
            return Err("is left of or above (0, 0), where the tiles start".into());
        }
        if area.point() % TILE != Vec2::ZERO || area.size() % TILE != Vec2::ZERO {
            return Err(format!("is not on the grid of {TILE} px tiles"));
        }
        Ok(Self { area, kind: shape.kind })
    }

    fn columns(&self) -> Range<usize> {
        (self.area.left() / TILE) as usize..(self.area.right() / TILE) as usize
    }

    fn rows(&self) -> Range<usize> {
        (self.area.top() / TILE) as usize..(self.area.bottom() / TILE) as usize
    }
}
