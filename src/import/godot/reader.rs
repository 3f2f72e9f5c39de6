//! Turns the nodes of a scene into a map's things and art.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::cells::{self, Physics, Tile};
use super::project::Project;
use super::rig::Rig;
use super::roles::{self, NodeUse, thing_of};
use super::shapes::{self, CIRCLES, Outline};
use super::tree::{NodeId, Tree};
use super::value::Value;
use super::{BELT, COLLIDES, ONE_WAY, journey, pictures, tile_set_3, tile_set_4};
use crate::formats::{Error, Term};
use crate::import::files::Files;
use crate::import::frame::Frame;
use crate::import::map::{MAX_STAMPS, Map, PlacedPicture, Target, Thing};
use crate::import::merge;
use crate::import::traits::{Showing, ThingKind, Traits};
use crate::import::travel::Travel;
use crate::import::vocabulary::{Meaning, own_meanings};
use crate::sim::{Bounds, Kind, Vec2};

/// How far beyond all else an endless boundary is kept, in tiles.
const BOUNDARY_DEPTH: f64 = 4.0;
/// The most variables that are read from a node's script and metadata.
const MOST_VARIABLES: usize = 32;

pub(super) struct Reader<'a> {
    pub map: Map,
    tree: &'a Tree<'a>,
    rig: &'a Rig,
    project: &'a Project,
    /// The player's physics. With none, every layer collides.
    player: Option<Physics>,
    journeys: journey::Sampler<'a>,
    /// The pictures, each with its depth.
    art: Vec<(f64, PlacedPicture)>,
    /// Each boundary is a place in the map's list of things, a point on the line, and the way out.
    boundaries: Vec<(usize, Vec2, Vec2)>,
    /// Places in the map's list of objects.
    objects: BTreeMap<NodeId, usize>,
    /// The physics layers of all that collides.
    pub layer_sets: BTreeSet<u32>,
    /// The height of a cell, from the tile map with the most that collide.
    grid: Option<((usize, usize), f64)>,
}

impl<'a> Reader<'a> {
    pub fn new(tree: &'a Tree<'a>, rig: &'a Rig, project: &'a Project, player: Option<Physics>) -> Self {
        Self {
            map: Map::default(),
            tree,
            rig,
            project,
            player,
            journeys: journey::Sampler::new(rig, project.tick_rate()),
            art: Vec::new(),
            boundaries: Vec::new(),
            objects: BTreeMap::new(),
            layer_sets: BTreeSet::new(),
            grid: None,
        }
    }

    /// `usual_tile` is the size of a tile in a scene that has none.
    pub fn read(&mut self, usual_tile: f64, files: &mut Files) -> Result<(), Error> {
        for (id, role) in roles::all(self.tree, self.rig).into_iter().enumerate() {
            let node = &self.tree.nodes[id];
            match (role, node.class()) {
                (NodeUse::Aside, _) => {}
                (NodeUse::Actor, _) | (_, "Marker2D" | "Position2D") => self.add_point(id)?,
                (_, "TileMap" | "TileMapLayer") => self.add_tiles(id, files)?,
                (_, "Sprite" | "Sprite2D") => self.add_sprite(id)?,
                (_, class) if class == "Area2D" || class.ends_with("Body2D") => self.add_body(id)?,
                _ => {}
            }
        }
        self.map.tile_size = self.grid.map_or(usual_tile, |(_, size)| size);
        self.art.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.map.art = self.art.drain(..).map(|(_, stamp)| stamp).collect();
        self.close_boundaries();
        for (&id, &index) in &self.objects {
            for own in self.tree.nodes[id].entry.starting("").into_iter().rev().take(MOST_VARIABLES) {
                let target = if let Value::Path(path) = own.value { self.tree.find(id, path) } else { None };
                let found =
                    target.and_then(|target| self.objects.get(&target)).filter(|&&other| other != index);
                self.map.objects[index]
                    .targets
                    .extend(found.map(|&other| (own.key.to_owned(), Target::Object(other))));
            }
        }
        Ok(())
    }

    /// A node's own names and variables, and if it `shares` them, those of the small scene that it is a part of.
    fn traits(&self, id: NodeId, shares: bool) -> Traits {
        let (tree, whole) = (self.tree, thing_of(self.tree, id).filter(|&whole| shares || whole == id));
        let outer = tree.nodes[thing_of(tree, id).unwrap_or(id)].parent;
        let mut traits =
            Traits { layers: outer.map(|parent| tree.path(parent)).unwrap_or_default(), ..Traits::default() };
        traits.set(Term::Class(tree.nodes[id].class().into()));
        for node in whole.filter(|&whole| whole != id).into_iter().chain([id]).map(|id| &tree.nodes[id]) {
            traits.set(Term::Name(node.name.into()));
            for name in node.scene_names().filter(|_| whole.is_some()) {
                traits.set(Term::Entity(name.into()));
            }
            for group in node.groups().take(MOST_VARIABLES) {
                traits.set(Term::Tag(group.into()));
            }
            let is_variable = |key: &str| {
                !["collision_", "z_", "motion/", "_", "layer_", "cell_"]
                    .iter()
                    .any(|start| key.starts_with(start))
            };
            for own in
                node.entry.starting("").into_iter().filter(|own| is_variable(own.key)).take(MOST_VARIABLES)
            {
                if let Some(value) = own.value.plain() {
                    traits.set_property(own.key.trim_start_matches("metadata/"), value);
                }
            }
        }
        traits
    }

    /// Says in `traits` how a shape collides.
    fn describe(&mut self, traits: &mut Traits, physics: Physics, is_area: bool) {
        let numbers = (1..=32).filter(|number| physics.layers >> (number - 1) & 1 == 1);
        let names = numbers
            .flat_map(|number| [Some(number.to_string()), self.project.layer_name(number).map(String::from)]);
        traits.set_property("on_layer", Vec::from_iter(names.flatten()).join(","));
        // In Godot 3 it is enough that either scans for the other.
        let is_either = !self.tree.nodes[0].entry.is_godot_4();
        let meets = self.player.map_or(physics.layers != 0 || is_either && physics.mask != 0, |player| {
            player.mask & physics.layers != 0 || is_either && player.layers & physics.mask != 0
        });
        if is_area || !meets {
            return;
        }
        if physics.one_way.is_some_and(|way| way.y <= way.x.abs()) {
            return self
                .map
                .warn(format!("{}: one-way shapes that do not face up are skipped", traits.title()));
        }
        self.layer_sets.insert(physics.layers);
        traits.set_property(COLLIDES, true);
        if physics.one_way.is_some() {
            traits.set_property(ONE_WAY, true);
        }
        if physics.belt != 0.0 {
            traits.set_property(BELT, physics.belt);
        }
    }

    /// How the point `own` of a node travels. What moves in a way that a level cannot hold is marked in `traits`.
    fn travel(&mut self, id: NodeId, own: Vec2, may_turn: bool, traits: &mut Traits) -> Option<Arc<Travel>> {
        match self.journeys.of(id, own, may_turn) {
            Ok(travel) => travel.map(Arc::new),
            Err(cause) => {
                traits.set_property("moving", true);
                self.map.warn(format!(
                    "{} {cause}",
                    self.tree.path(thing_of(self.tree, id).unwrap_or(id)).join("/")
                ));
                None
            }
        }
    }

    fn add_object(&mut self, id: NodeId, traits: Traits, first_thing: usize) -> Result<(), Error> {
        let around = self.map.things[first_thing..].iter().flat_map(Thing::boxes).reduce(Bounds::union);
        for id in [id].into_iter().chain(thing_of(self.tree, id)) {
            self.objects.entry(id).or_insert(self.map.objects.len());
        }
        self.map.add_object(traits, around.unwrap_or(Bounds::at(self.rig.frame(id, 0.0).origin)), first_thing)
    }

    fn add_point(&mut self, id: NodeId) -> Result<(), Error> {
        let mut traits = self.traits(id, false);
        if self.tree.nodes[id].class() == "RigidBody2D" {
            traits.set_property("body", "dynamic");
        }
        self.add_object(id, traits, self.map.things.len())
    }

    fn add_body(&mut self, id: NodeId) -> Result<(), Error> {
        let (tree, first_thing) = (self.tree, self.map.things.len());
        let (node, mut shared) = (&tree.nodes[id], self.traits(id, true));
        let is_area = node.class() == "Area2D";
        let hurts = own_meanings(&shared)
            .any(|(meaning, _)| matches!(meaning, Meaning::Special(Kind::Hazard | Kind::Ladder)));
        // The area around a door is no door.
        let has_body = |whole: NodeId| tree.under(whole).any(|id| tree.nodes[id].class().ends_with("Body2D"));
        if is_area && !hurts && thing_of(tree, id).is_some_and(has_body) {
            shared = self.traits(id, false);
        }
        for &child in node.children.values() {
            let frame = self.rig.frame(child, 0.0);
            for outline in shapes::of_node(&tree.nodes[child])? {
                let mut traits = shared.clone();
                let one_way = tree.nodes[child].entry.flag("one_way_collision", false)?.then_some(frame.y);
                self.describe(&mut traits, Physics { one_way, ..Physics::read(&node.entry, "")? }, is_area);
                if (hurts || !is_area) && self.rig.movement(child).blinks {
                    self.map.warn(format!(
                        "{}: an animation switches it off and on, but it is always there; give it a `cycle`",
                        traits.title()
                    ));
                }
                let (geometry, approximates) = match outline {
                    Outline::Exact(geometry) => (geometry, None),
                    Outline::Rounded(geometry, what) => (geometry, Some(what)),
                    Outline::Boundary(point, normal) => {
                        let (at, along) = (frame.apply(point), frame.x * -normal.y + frame.y * normal.x);
                        let out = Vec2::new(along.y, -along.x) * frame.x.cross(frame.y).signum();
                        self.boundaries.push((self.map.things.len(), at, out));
                        (shapes::behind(point, normal, Bounds::at(point)), None)
                    }
                };
                let (middle, may_turn) = (geometry.bounds().centre(), approximates == Some(CIRCLES));
                let travel = match is_area && !hurts {
                    true => self.journeys.of(child, middle, true).ok().flatten().map(Arc::new),
                    false => self.travel(child, middle, may_turn, &mut traits),
                };
                let approximates = approximates.filter(|_| !is_area);
                self.map.add(Thing {
                    approximates,
                    travel,
                    ..Thing::new(traits, frame.place(&geometry), vec![Vec2::ZERO])
                })?;
            }
        }
        self.add_object(id, shared, first_thing)
    }

    /// Cuts each endless boundary to a little more than the level.
    fn close_boundaries(&mut self) {
        let depth = BOUNDARY_DEPTH * self.map.tile_size;
        let is_ground = |thing: &&Thing| thing.traits.has(&Term::Prop(COLLIDES.into(), None));
        let ground = self.map.things.iter().filter(is_ground).flat_map(Thing::boxes);
        let all = ground
            .chain(self.map.objects.iter().map(|object| object.bounds))
            .fold(Bounds::EMPTY, Bounds::union);
        for &(index, point, normal) in &self.boundaries {
            self.map.things[index].geometry = shapes::behind(point, normal, all.grown(depth, depth));
        }
    }

    /// A node's drawing depth; none if it is hidden, or drawn on the screen and not in the level.
    fn depth(&self, id: NodeId) -> Result<Option<f64>, Error> {
        let mut depth = 0.0;
        for entry in self.tree.upward(id).map(|id| &self.tree.nodes[id].entry) {
            if !entry.flag("visible", true)? || entry.class() == "CanvasLayer" {
                return Ok(None);
            }
            depth += entry.number("z_index", 0.0)?;
        }
        Ok(Some(depth))
    }

    fn add_sprite(&mut self, id: NodeId) -> Result<(), Error> {
        let is_still = self.art.len() < MAX_STAMPS && self.rig.movement(id).periods.is_empty();
        if let Some(depth) = self.depth(id)?.filter(|_| is_still)
            && let Some((picture, frame)) = pictures::sprite(&self.tree.nodes[id].entry)?
        {
            self.art.push((
                depth,
                PlacedPicture {
                    picture,
                    frame: frame.then(self.rig.frame(id, 0.0)),
                    opacity: 1.0,
                    places: vec![Vec2::ZERO],
                },
            ));
        }
        Ok(())
    }

    fn add_tiles(&mut self, id: NodeId, files: &mut Files) -> Result<(), Error> {
        let node = &self.tree.nodes[id].entry;
        let layers = cells::layers(node)?;
        let Some(set) = node.resource("tile_set")? else {
            if layers.iter().any(|layer| !layer.cells.is_empty()) {
                self.map.warn(format!("{} has cells, but no tile set", self.tree.nodes[id].name));
            }
            return Ok(());
        };
        let size = if node.is_godot_4() { tile_set_4::cell_size(&set) } else { tile_set_3::cell_size(node) }?;
        if node.flag("compatibility_mode", false)? {
            self.map.doubts.push(format!(
                "{} is in compatibility mode, in which tiles may lie elsewhere",
                self.tree.nodes[id].name
            ));
        }
        let (frame, depth, collides) =
            (self.rig.frame(id, 0.0), self.depth(id)?, node.flag("collision_enabled", true)?);
        let mut shared =
            Traits { thing_kind: ThingKind::Tile, layers: self.tree.path(id), ..Traits::default() };
        shared.layers.extend((id == 0).then(|| self.tree.nodes[id].name.into()));
        shared.showing = if depth.is_some() { Showing::Plain } else { Showing::Hidden };
        for group in self.tree.nodes[id].groups().take(MOST_VARIABLES) {
            shared.set(Term::Tag(group.into()));
        }
        let (travel, mut counts) = (self.travel(id, Vec2::ZERO, false, &mut shared), (0, 0));
        for layer in layers {
            let mut traits = shared.clone();
            traits.layers.extend(layer.name);
            self.map.define(&traits.layers, []);
            for (cell, places) in layer.cells {
                self.map.count_cells(places.len(), 1).map_err(|cause| node.error(cause))?;
                let found = if node.is_godot_4() {
                    tile_set_4::tile(&set, cell)
                } else {
                    tile_set_3::tile(node, &set, cell, files)
                }?;
                let Some(mut tile) = found else {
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
                self.add_tile(tile, traits.clone(), frame, places, travel.as_ref())?;
            }
        }
        let side = size.y * frame.y.distance(Vec2::ZERO);
        if self.grid.is_none_or(|(most, _)| counts > most) && counts.1 > 0 && (1.0..1e5).contains(&side) {
            self.grid = Some((counts, side));
        }
        Ok(())
    }

    fn add_tile(
        &mut self,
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
            self.describe(&mut traits, physics, false);
            self.map.add(Thing { geometry: merge::boxed(frame.place(&shape.geometry)), ..whole(traits) })?;
        }
        Ok(())
    }
}
