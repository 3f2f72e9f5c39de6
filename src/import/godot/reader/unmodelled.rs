//! Lists the bodies and tile maps that the game may have otherwise than the map does, each with its cause and outline.

use super::{Reader, is_special, tiles};
use crate::formats::Term;
use crate::import::files::Files;
use crate::import::godot::cells::{self, Physics};
use crate::import::godot::classes;
use crate::import::godot::roles::NodeUse;
use crate::import::godot::shapes;
use crate::import::godot::tree::NodeId;
use crate::import::map::Unmodelled;
use crate::import::traits::Traits;
use crate::import::vocabulary::{Likeness, Meaning, likeness, meaning};
use crate::sim::{Bounds, Vec2};

impl Reader<'_> {
    /// What the node has added to the map are the things from `first_thing` on.
    pub(super) fn note_unmodelled(
        &mut self,
        id: NodeId,
        role: NodeUse,
        first_thing: usize,
        files: &mut Files,
    ) {
        let node = &self.tree.nodes[id];
        let carried = match role {
            NodeUse::Level | NodeUse::Disabled => None,
            NodeUse::Carried(carrier) if classes::is_ground(node) => {
                Some(format!("it is left out with {}, which has no fixed place", self.tree.title(carrier)))
            }
            _ => return,
        };
        let found = match node.class() {
            // Its body answers for a shape.
            _ if shapes::is_shape(node) => None,
            "Area2D" if !is_special(&self.traits(id, true)) => None,
            _ if classes::is_tile_map(node) => self.unmodelled_tiles(id, carried, files),
            _ if classes::has_shapes(node) => self.unmodelled_body(id, carried),
            _ => self.touches.own(id).map(|cause| (cause.into(), self.origin(id))),
        };
        if let Some((cause, bounds)) = found {
            self.map.unmodelled.push(Unmodelled {
                warning: format!(
                    "{} is outlined, as it may differ in the game: {cause}",
                    self.tree.title(id)
                ),
                traits: if classes::is_tile_map(node) { self.tile_traits(id) } else { self.traits(id, true) },
                things: first_thing..self.map.things.len(),
                bounds,
            });
        }
    }

    fn origin(&self, id: NodeId) -> Bounds {
        Bounds::at(self.rig.frame(id, 0.0).origin)
    }

    /// The outline is around all its shapes, with any that are disabled for now.
    fn unmodelled_body(&self, id: NodeId, carried: Option<String>) -> Option<(String, Bounds)> {
        let (tree, node) = (self.tree, &self.tree.nodes[id]);
        if carried.is_some() && !self.meets(Physics::read(&node.entry, "").ok()?) {
            return None;
        }
        let own = || node.children.values().copied().filter(|&child| shapes::is_shape(&tree.nodes[child]));
        let touch = || {
            [id].into_iter().chain(own()).find_map(|id| self.touches.reaching(tree, id, self.rig.sources(id)))
        };
        let cause = carried.or_else(|| touch().map(String::from))?;
        let boxes = own().flat_map(|child| {
            let outlines = shapes::when_enabled(&tree.nodes[child]).unwrap_or_default().into_iter();
            outlines.filter_map(move |outline| {
                Some(self.rig.frame(child, 0.0).place(outline.geometry()?).bounds())
            })
        });
        Some((cause, boxes.reduce(Bounds::union).unwrap_or_else(|| self.origin(id))))
    }

    /// The outline is around the cells that bear on a route, with those of layers that are disabled for now.
    fn unmodelled_tiles(
        &self,
        id: NodeId,
        carried: Option<String>,
        files: &mut Files,
    ) -> Option<(String, Bounds)> {
        let (node, is_carried) = (&self.tree.nodes[id].entry, carried.is_some());
        let touch = || self.touches.reaching(self.tree, id, self.rig.sources(id)).map(String::from);
        let cause = carried.or_else(touch).or_else(|| self.moves_by_name(id))?;
        let set = node.resource("tile_set").ok()??;
        let (size, layers) = (tiles::cell_size(node, &set).ok()?, cells::all_layers(node).ok()?);
        if layers.iter().all(|layer| layer.cells.is_empty()) {
            // A script may fill it.
            let can_collide = !node.is_godot_4() || !set.starting("physics_layer_").is_empty();
            return self.touches.own(id).filter(|_| can_collide).map(|cause| (cause.into(), self.origin(id)));
        }
        let collides = !is_carried || node.flag("collision_enabled", true).ok()?;
        let is_named = matches!(meaning(self.tree.nodes[id].name), Some(Meaning::Special(_)));
        let counts = |(cell, _): &(cells::Cell, Vec<Vec2>)| {
            tiles::tile(node, &set, *cell, files).ok().flatten().is_some_and(|tile| match is_carried {
                true => collides && tile.shapes.iter().any(|shape| self.meets(shape.physics)),
                false => {
                    is_named
                        || !tile.shapes.is_empty()
                        || is_special(&Traits { terms: tile.terms, ..Traits::default() })
                }
            })
        };
        let places =
            layers.into_iter().flat_map(|layer| layer.cells).filter(counts).flat_map(|(_, places)| places);
        let around = places.map(|at| Bounds::between(at, at + Vec2::new(1.0, 1.0))).reduce(Bounds::union)?;
        let frame = self.rig.frame(id, 0.0);
        Some((
            cause,
            Bounds::around(around.corners().map(|at| frame.apply(Vec2::new(at.x * size.x, at.y * size.y)))),
        ))
    }

    /// A tile map that stands still in a scene that is called a moving platform. Tiles do not carry their scene's name,
    /// by which a body is outlined.
    fn moves_by_name(&self, id: NodeId) -> Option<String> {
        let scene = &self.tree.nodes[self.tree.owner(id)?];
        let names = [scene.name].into_iter().chain(scene.scene_names()).map(|name| Term::Name(name.into()));
        let is_mover = matches!(
            likeness(&Traits { terms: names.collect(), ..Traits::default() }),
            Some((Likeness::Mover, _))
        );
        (is_mover && self.rig.movement(id).periods.is_empty()).then(|| {
            format!("its scene {:.200} is named as a moving platform, but has no motion", scene.name)
        })
    }
}
