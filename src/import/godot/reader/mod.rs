//! Turns the nodes of a scene into a map's things and art.

mod bodies;
mod tiles;
mod unmodelled;

use crate::import::godot::classes;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::cells::Physics;
use super::project::Project;
use super::rig::Rig;
use super::roles::{NodeUse, thing_of};
use super::touches::{Reach, Touches};
use super::tree::{NodeId, Tree};
use super::value::Value;
use super::{BELT, COLLIDES, ONE_WAY, journey, pictures};
use crate::formats::{Error, Term};
use crate::import::files::Files;
use crate::import::map::{MAX_STAMPS, Map, PlacedPicture, Target, Thing};
use crate::import::traits::Traits;
use crate::import::travel::Travel;
use crate::import::vocabulary::{Likeness, Meaning, is_like, own_meanings};
use crate::sim::{Bounds, Kind, Vec2};

/// The most variables that are read from a node's script and metadata.
const MOST_VARIABLES: usize = 32;

pub(super) struct Reader<'a> {
    pub map: Map,
    tree: &'a Tree<'a>,
    rig: &'a Rig,
    touches: Touches,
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
    pub fn new(
        tree: &'a Tree<'a>,
        rig: &'a Rig,
        touches: Touches,
        project: &'a Project,
        player: Option<Physics>,
    ) -> Self {
        Self {
            map: Map::default(),
            tree,
            rig,
            touches,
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
    pub fn read(&mut self, roles: &[NodeUse], usual_tile: f64, files: &mut Files) -> Result<(), Error> {
        for (id, &role) in roles.iter().enumerate() {
            let (node, first_thing) = (&self.tree.nodes[id], self.map.things.len());
            match (role, node.class()) {
                (NodeUse::Aside | NodeUse::Carried(_) | NodeUse::Disabled, _) => {}
                (NodeUse::Actor, _) if self.tree.is_disabled(id) => {}
                (NodeUse::Actor, _) | (_, "Marker2D" | "Position2D") => self.add_point(id)?,
                (_, "TileMap" | "TileMapLayer") => self.add_tiles(id, files)?,
                (_, "Sprite" | "Sprite2D") => self.add_sprite(id)?,
                _ if classes::has_shapes(node) => self.add_body(id)?,
                _ => {}
            }
            self.note_unmodelled(id, role, first_thing, files);
        }
        self.map.tile_size = self.grid.map_or(usual_tile, |(_, size)| size);
        self.art.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.map.art = self.art.drain(..).map(|(_, stamp)| stamp).collect();
        self.close_boundaries();
        self.note_sensors();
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

    /// Has each node that looks like a switch point at those that it sends one of `signals` to, with the method as the
    /// key. Call it after `read`.
    pub fn tie_switches(&mut self, signals: &[(NodeId, NodeId, String)]) {
        for (from, to, method) in signals {
            if let (Some(&switch), Some(&other)) = (self.objects.get(from), self.objects.get(to))
                && switch != other
                && is_like(&self.map.objects[switch].traits, Likeness::Switch)
            {
                self.map.objects[switch].targets.push((method.clone(), Target::Object(other)));
            }
        }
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

    /// Whether the player collides with a shape.
    fn meets(&self, physics: Physics) -> bool {
        // In Godot 3 it is enough that either scans for the other.
        let is_either = !self.tree.nodes[0].entry.is_godot_4();
        self.player.map_or(physics.layers != 0 || is_either && physics.mask != 0, |player| {
            player.mask & physics.layers != 0 || is_either && player.layers & physics.mask != 0
        })
    }

    /// Says in `traits` how a shape of the node `id` collides.
    fn describe(&mut self, id: NodeId, traits: &mut Traits, physics: Physics, is_area: bool) {
        let numbers = (1..=32).filter(|number| physics.layers >> (number - 1) & 1 == 1);
        let names = numbers
            .flat_map(|number| [Some(number.to_string()), self.project.layer_name(number).map(String::from)]);
        traits.set_property("on_layer", Vec::from_iter(names.flatten()).join(","));
        if is_area || !self.meets(physics) {
            return;
        }
        if physics.one_way.is_some_and(|way| way.y <= way.x.abs()) {
            return self.touches.add(id, Reach::Own, "one-way shapes that do not face up are skipped");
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

    /// How the point `own` of a node travels. What moves in a way that a level cannot hold stands still, and is touched.
    fn travel(&mut self, id: NodeId, own: Vec2, may_turn: bool) -> Option<Arc<Travel>> {
        let travel =
            self.journeys.of(id, own, may_turn).inspect_err(|&cause| self.touches.add(id, Reach::Own, cause));
        travel.ok().flatten().map(Arc::new)
    }

    fn add_object(&mut self, id: NodeId, traits: Traits, first_thing: usize) -> Result<(), Error> {
        let around = self.map.things[first_thing..].iter().flat_map(Thing::boxes).reduce(Bounds::union);
        for id in [id].into_iter().chain(thing_of(self.tree, id)) {
            self.objects.entry(id).or_insert(self.map.objects.len());
        }
        let bounds = around.unwrap_or(Bounds::at(self.rig.frame(id, 0.0).origin));
        // No two children of a node have one name.
        let parent = traits.layers.join("/");
        self.map.add_object(traits, Some(parent), bounds, first_thing)
    }

    fn add_point(&mut self, id: NodeId) -> Result<(), Error> {
        let mut traits = self.traits(id, false);
        if self.tree.nodes[id].class() == "RigidBody2D" {
            traits.set_property("body", "dynamic");
        }
        self.add_object(id, traits, self.map.things.len())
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
}

/// Whether its names make it a hazard or a ladder.
fn is_special(traits: &Traits) -> bool {
    own_meanings(traits).any(|(meaning, _)| matches!(meaning, Meaning::Special(Kind::Hazard | Kind::Ladder)))
}
