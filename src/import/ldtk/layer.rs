//! The cells, tiles and entities of one layer.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

use super::file::{Definitions, Entity, Layer, LayerDefinition, Tileset, point};
use crate::formats::{Error, Term};
use crate::import::files::beside;
use crate::import::frame::Frame;
use crate::import::map::{Map, Picture, PlacedPicture, Target, Thing};
use crate::import::traits::{Showing, ThingKind, Traits, text_of};
use crate::sim::{Bounds, Vec2};

pub(super) struct Reader<'a> {
    pub map: &'a mut Map,
    /// Of the project.
    path: &'a Path,
    defs: &'a Definitions,
    /// Places in the map's list of objects.
    by_iid: BTreeMap<String, usize>,
    /// Each from an object, under a key, to an iid.
    references: Vec<(usize, String, String)>,
}

/// A layer of a level, with what all in it share.
struct Placed<'a> {
    layer: &'a Layer,
    definition: &'a LayerDefinition,
    origin: Vec2,
    traits: Traits,
}

/// Its number, and as classes its name and its group's.
pub(super) fn value_terms(layer: &LayerDefinition, value: i64) -> Vec<Term> {
    let mut known = layer.int_grid_values.iter().zip(1..);
    let known = known.find(|(known, place)| known.value.unwrap_or(*place) == value).map(|(known, _)| known);
    let group = layer
        .int_grid_values_groups
        .iter()
        .find(|group| Some(group.uid) == known.and_then(|it| it.group_uid));
    let names =
        [known.and_then(|known| known.identifier.clone()), group.and_then(|group| group.identifier.clone())];
    [Term::Value(value)].into_iter().chain(names.into_iter().flatten().map(Term::Class)).collect()
}

impl<'a> Reader<'a> {
    pub fn new(map: &'a mut Map, path: &'a Path, defs: &'a Definitions) -> Self {
        Self { map, path, defs, by_iid: BTreeMap::new(), references: Vec::new() }
    }

    pub fn add(&mut self, layer: &Layer, origin: Vec2) -> Result<(), Error> {
        if layer.grid < 1.0 {
            return Err(Error::new(format!("the grid size is {}", layer.grid)));
        }
        let plain = LayerDefinition::default();
        let definition =
            self.defs.layers.iter().find(|known| known.uid == layer.layer_def_uid).unwrap_or(&plain);
        let showing = match layer.visible {
            _ if definition.parallax_factor_x != 0.0 || definition.parallax_factor_y != 0.0 => {
                Showing::Parallax
            }
            Some(false) => Showing::Hidden,
            _ => Showing::Plain,
        };
        let traits = Traits { layers: vec![layer.name.clone()], showing, ..Traits::default() };
        let placed = Placed { layer, definition, origin, traits };
        if layer.thing_kind == "IntGrid" {
            self.cells(&placed)?;
        }
        self.tiles(&placed)?;
        layer.entity_instances.iter().try_for_each(|entity| self.entity(&placed, entity))
    }

    pub fn find_targets(&mut self) {
        for (index, key, iid) in self.references.drain(..) {
            let found = self.by_iid.get(&iid).filter(|&&other| other != index);
            self.map.objects[index].targets.extend(found.map(|&other| (key, Target::Object(other))));
        }
    }

    /// Cuts each entity's id to the first part of its iid, where no other has that.
    pub fn shorten_ids(&mut self) {
        let mut by_start: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (iid, &index) in &self.by_iid {
            if let Some((start, _)) = iid.split_once('-') {
                by_start.entry(start).or_default().push(index);
            }
        }
        for (start, entities) in by_start {
            if let [index] = entities[..] {
                self.map.objects[index].id = Some(start.into());
            }
        }
    }

    fn cells(&mut self, &Placed { layer, definition, origin, ref traits }: &Placed) -> Result<(), Error> {
        let declared = self.map.count_cells(layer.columns, layer.rows).map_err(Error::new)?;
        let size = format!("{} by {} make {declared}", layer.columns, layer.rows);
        let values: Vec<(usize, i64)> = match &layer.int_grid {
            Some(old) if layer.int_grid_csv.is_empty() => {
                old.iter().map(|cell| (cell.coord_id, cell.v.saturating_add(1))).collect()
            }
            _ if layer.int_grid_csv.len() != declared => {
                return Err(Error::new(format!(
                    "`intGridCsv` has {} cells, but {size}",
                    layer.int_grid_csv.len()
                )));
            }
            _ => layer.int_grid_csv.iter().copied().enumerate().filter(|(_, value)| *value != 0).collect(),
        };
        let mut cells: BTreeMap<i64, Vec<Vec2>> = BTreeMap::new();
        for (index, value) in values.into_iter().filter(|(_, value)| *value != 0) {
            if index >= declared {
                return Err(Error::new(format!("`intGrid` has the cell {index}, but {size}")));
            }
            let cell = Vec2::new((index % layer.columns) as f64, (index / layer.columns) as f64);
            cells.entry(value).or_default().push(origin + cell * layer.grid);
        }
        for (value, places) in cells {
            let traits = Traits {
                thing_kind: ThingKind::Cell,
                terms: value_terms(definition, value),
                ..traits.clone()
            };
            self.map.add(Thing::boxed(traits, Frame::scaling(layer.grid, layer.grid), places))?;
        }
        Ok(())
    }

    fn tileset(&self, uid: Option<i64>) -> Option<&'a Tileset> {
        self.defs.tilesets.iter().find(|tileset| Some(tileset.uid) == uid)
    }

    fn picture(&self, tileset: Option<&Tileset>, corner: Vec2, size: Vec2) -> Option<Picture> {
        let image = beside(self.path, tileset?.rel_path.as_ref()?);
        Some(Picture { image, part: Some(Bounds::between(corner, corner + size)), key: None })
    }

    fn tiles(&mut self, &Placed { layer, definition, origin, ref traits }: &Placed) -> Result<(), Error> {
        let tileset = self.tileset(layer.tileset);
        let side =
            tileset.map(|tileset| tileset.tile_grid_size).filter(|&side| side >= 1.0).unwrap_or(layer.grid);
        // A tile that is not the size of a cell has its pivot on the cell's. A flip mirrors it there, a cell further on.
        let frame = |flips: u8| {
            let axis = |pivot: f64, is_flipped: bool| match is_flipped {
                false => (1.0, pivot * (layer.grid - side)),
                true if side == layer.grid => (-1.0, side),
                true => (-1.0, layer.grid + pivot * (layer.grid + side)),
            };
            let (x, y) = (
                axis(definition.tile_pivot_x, flips & 1 != 0),
                axis(definition.tile_pivot_y, flips & 2 != 0),
            );
            Frame { origin: Vec2::new(x.1, y.1), ..Frame::scaling(x.0, y.0) }
        };
        let mut tiles: BTreeMap<(i64, u8), (Option<Picture>, Vec<Vec2>)> = BTreeMap::new();
        for tile in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
            let picture = self.picture(tileset, tile.src, Vec2::new(side, side));
            tiles.entry((tile.t, tile.f)).or_insert((picture.clone(), Vec::new())).1.push(origin + tile.px);
            self.map.art.extend(picture.filter(|_| traits.showing == Showing::Plain).map(|picture| {
                PlacedPicture {
                    picture,
                    frame: frame(tile.f),
                    opacity: layer.opacity.unwrap_or(1.0) * tile.a.unwrap_or(1.0),
                    places: vec![origin + tile.px],
                }
            }));
        }
        let thing_kind = if layer.thing_kind == "IntGrid" { ThingKind::Paint } else { ThingKind::Tile };
        for ((id, flips), (picture, places)) in tiles {
            let tags = tileset
                .iter()
                .flat_map(|tileset| &tileset.enum_tags)
                .filter(|tag| tag.tile_ids.contains(&id));
            let own_id = u32::try_from(id).ok().map(|id| Term::Tile(id, id));
            let terms = tags.map(|tag| Term::Tag(tag.enum_value_id.clone())).chain(own_id).collect();
            let unit = Frame::scaling(side, side).then(frame(flips));
            self.map.add(Thing {
                picture,
                ..Thing::boxed(Traits { thing_kind, terms, ..traits.clone() }, unit, places)
            })?;
        }
        Ok(())
    }

    fn entity(
        &mut self,
        &Placed { layer, origin, ref traits, .. }: &Placed,
        entity: &Entity,
    ) -> Result<(), Error> {
        let definition = self.defs.entities.iter().find(|known| known.identifier == entity.name);
        let size = entity.width.zip(entity.height).or(definition.map(|known| (known.width, known.height)));
        let size =
            Vec2::from(size.ok_or_else(|| Error::new(format!("the entity {} has no size", entity.name)))?);
        let corner = origin + entity.px - Vec2::new(entity.pivot.x * size.x, entity.pivot.y * size.y);
        let cell_at = |cell: Vec2| {
            Bounds::between(cell * layer.grid, cell.map(|at| at + 1.0) * layer.grid).shifted(origin)
        };

        let mut traits = Traits { thing_kind: ThingKind::Sprite, ..traits.clone() };
        traits.terms.push(Term::Entity(entity.name.clone()));
        traits.terms.extend(entity.tags.iter().cloned().map(Term::Tag));
        let (index, mut targets) = (self.map.objects.len(), Vec::new());
        for field in &entity.field_instances {
            field.check().map_err(|cause| {
                Error::new(format!("the entity {} at {}, {}: {cause}", entity.name, entity.px.x, entity.px.y))
            })?;
            let items = field.items();
            let named = Vec::from_iter(items.iter().filter_map(point).map(cell_at));
            if !named.is_empty() {
                targets.push((
                    field.name.clone(),
                    Target::Cells { own: cell_at(entity.cell(layer.grid)), named },
                ));
            }
            let iids = items.iter().filter_map(|item| item["entityIid"].as_str());
            self.references.extend(iids.map(|iid| (index, field.name.clone(), iid.into())));
            if !field.value.is_null() && !items.iter().any(Value::is_object) {
                let text = if field.value == "" { "false".into() } else { text_of(&field.value) };
                traits.terms.push(Term::Prop(field.name.clone(), Some(text)));
            }
        }

        let tile = entity.tile.unwrap_or_default();
        let own = Vec2::new(tile.w, tile.h);
        let picture = self.picture(self.tileset(tile.tileset_uid), Vec2::new(tile.x, tile.y), own);
        if let Some(picture) = picture.filter(|_| traits.showing == Showing::Plain && own.x * own.y > 0.0) {
            let frame = Frame::scaling(size.x / own.x, size.y / own.y);
            self.map.art.push(PlacedPicture { picture, frame, opacity: 1.0, places: vec![corner] });
        }
        let first_thing = self.map.things.len();
        self.map.add(Thing::boxed(traits.clone(), Frame::scaling(size.x, size.y), vec![corner]))?;
        let id = Some(entity.iid.clone()).filter(|iid| !iid.is_empty());
        self.map.add_object(traits, id, Bounds::between(corner, corner + size), first_thing)?;
        self.map.objects[index].targets = targets;
        self.by_iid.insert(entity.iid.clone(), index);
        Ok(())
    }
}
