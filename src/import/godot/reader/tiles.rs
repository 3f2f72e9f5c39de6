//! Turns tile maps into a map's things and art.

use std::sync::Arc;

use super::{MOST_VARIABLES, Reader};
use crate::formats::{Error, Term};
use crate::import::files::Files;
use crate::import::frame::Frame;
use crate::import::godot::cells::{self, Cell, Tile};
use crate::import::godot::entry::Entry;
use crate::import::godot::tree::NodeId;
use crate::import::godot::{tile_set_3, tile_set_4};
use crate::import::map::{PlacedPicture, Thing};
use crate::import::merge;
use crate::import::traits::{Showing, ThingKind, Traits};
use crate::import::travel::Travel;
use crate::sim::Vec2;

impl Reader<'_> {
    pub(super) fn add_tiles(&mut self, id: NodeId, files: &mut Files) -> Result<(), Error> {
        let node = &self.tree.nodes[id].entry;
        let layers = cells::layers(node)?;
        let Some(set) = node.resource("tile_set")? else {
            if layers.iter().any(|layer| !layer.cells.is_empty()) {
                self.map.warn(format!("{} has cells, but no tile set", self.tree.nodes[id].name));
            }
            return Ok(());
        };
        let size = cell_size(node, &set)?;
        if node.flag("compatibility_mode", false)? {
            self.map.doubts.push(format!(
                "{} is in compatibility mode, in which tiles may lie elsewhere",
                self.tree.nodes[id].name
            ));
        }
        let (frame, depth, collides) =
            (self.rig.frame(id, 0.0), self.depth(id)?, node.flag("collision_enabled", true)?);
        let showing = if depth.is_some() { Showing::Plain } else { Showing::Hidden };
        let shared = Traits { showing, ..self.tile_traits(id) };
        let (travel, mut counts) = (self.travel(id, Vec2::ZERO, false), (0, 0));
        for layer in layers {
            let mut traits = shared.clone();
            traits.layers.extend(layer.name);
            self.map.define(&traits.layers, []);
            for (cell, places) in layer.cells {
                self.map.count_cells(places.len(), 1).map_err(|cause| node.error(cause))?;
                let Some(mut tile) = tile(node, &set, cell, files)? else {
                    if !node.is_godot_4() || tile_set_4::scene(&set, cell)?.is_none() {
                        self.map.warn(format!(
                            "layer \"{}\": cells whose tiles are not in the tile set are skipped",
                            traits.layer()
                        ));
                    }
                    continue;
                };
                tile.shapes.retain(|_| collides);
                counts = (counts.0 + places.len() * tile.shapes.len().min(1), counts.1 + places.len());
                let places = Vec::from_iter(
                    places.into_iter().map(|at| frame.x * (at.x * size.x) + frame.y * (at.y * size.y)),
                );
                if let Some((picture, depth)) = tile.picture.clone().zip(depth) {
                    self.art.push((
                        depth + layer.z_index,
                        PlacedPicture {
                            picture,
                            frame: tile.frame.then(frame),
                            opacity: 1.0,
                            places: places.clone(),
                        },
                    ));
                }
                self.add_tile(id, tile, traits.clone(), frame, places, travel.as_ref())?;
            }
        }
        let side = size.y * frame.y.distance(Vec2::ZERO);
        if self.grid.is_none_or(|(most, _)| counts > most) && counts.1 > 0 && (1.0..1e5).contains(&side) {
            self.grid = Some((counts, side));
        }
        Ok(())
    }

    /// What all the tiles of a tile map share.
    pub(super) fn tile_traits(&self, id: NodeId) -> Traits {
        let mut traits =
            Traits { thing_kind: ThingKind::Tile, layers: self.tree.path(id), ..Traits::default() };
        traits.layers.extend((id == 0).then(|| self.tree.nodes[id].name.into()));
        for group in self.tree.nodes[id].groups().take(MOST_VARIABLES) {
            traits.set(Term::Tag(group.into()));
        }
        traits
    }

    fn add_tile(
        &mut self,
        id: NodeId,
        tile: Tile,
        mut traits: Traits,
        frame: Frame,
        places: Vec<Vec2>,
        travel: Option<&Arc<Travel>>,
    ) -> Result<(), Error> {
        for term in tile.terms {
            traits.set(term);
        }
        let unit = Frame::scaling(tile.size.x, tile.size.y).then(tile.frame).then(frame);
        let whole = |traits| Thing {
            picture: tile.picture.clone(),
            travel: travel.cloned(),
            ..Thing::boxed(traits, unit, places.clone())
        };
        if tile.shapes.is_empty() {
            return self.map.add(whole(traits));
        }
        traits.set(Term::HasShapes);
        for shape in tile.shapes {
            let (mut traits, mut physics) = (traits.clone(), shape.physics);
            physics.one_way = physics.one_way.map(|way| frame.x * way.x + frame.y * way.y);
            self.describe(id, &mut traits, physics, false);
            self.map.add(Thing { geometry: merge::boxed(frame.place(&shape.geometry)), ..whole(traits) })?;
        }
        Ok(())
    }
}

pub(super) fn cell_size(node: &Entry, set: &Entry) -> Result<Vec2, Error> {
    if node.is_godot_4() { tile_set_4::cell_size(set) } else { tile_set_3::cell_size(node) }
}

/// None if the `set` of the tile map `node` has no such tile.
pub(super) fn tile(node: &Entry, set: &Entry, cell: Cell, files: &mut Files) -> Result<Option<Tile>, Error> {
    if node.is_godot_4() { tile_set_4::tile(set, cell) } else { tile_set_3::tile(node, set, cell, files) }
}
