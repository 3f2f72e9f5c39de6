//! Turns bodies and areas into a map's things.

use super::{Reader, is_special};
use crate::formats::{Error, Term};
use crate::import::godot::COLLIDES;
use crate::import::godot::cells::Physics;
use crate::import::godot::roles::thing_of;
use crate::import::godot::shapes::{self, CIRCLES, Outline};
use crate::import::godot::tree::NodeId;
use crate::import::map::Thing;
use crate::sim::{Bounds, Vec2};

/// How far beyond all else an endless boundary is kept, in tiles.
const BOUNDARY_DEPTH: f64 = 4.0;

impl Reader<'_> {
    pub(super) fn add_body(&mut self, id: NodeId) -> Result<(), Error> {
        let (tree, first_thing) = (self.tree, self.map.things.len());
        let (node, mut shared) = (&tree.nodes[id], self.traits(id, true));
        let is_area = node.class() == "Area2D";
        // The area around a door is no door.
        let has_body = |whole: NodeId| tree.under(whole).any(|id| tree.nodes[id].class().ends_with("Body2D"));
        if is_area && !is_special(&shared) && thing_of(tree, id).is_some_and(has_body) {
            shared = self.traits(id, false);
        }
        for &child in node.children.values() {
            let frame = self.rig.frame(child, 0.0);
            for outline in shapes::of_node(&tree.nodes[child])? {
                let mut traits = shared.clone();
                let entry = &tree.nodes[child].entry;
                let way = entry.vector("one_way_collision_direction", (0.0, 1.0))?;
                let one_way =
                    entry.flag("one_way_collision", false)?.then_some(frame.x * way.x + frame.y * way.y);
                self.describe(
                    child,
                    &mut traits,
                    Physics { one_way, ..Physics::read(&node.entry, "")? },
                    is_area,
                );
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
                let travel = self.travel(child, middle, may_turn);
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

    /// Tells each body where its areas are: those under it, or in the small scene that it is a part of.
    pub(super) fn note_sensors(&mut self) {
        let tree = self.tree;
        for (&id, &index) in
            self.objects.iter().filter(|&(&id, _)| tree.nodes[id].class().ends_with("Body2D"))
        {
            let areas =
                tree.under(thing_of(tree, id).unwrap_or(id)).filter(|&id| tree.nodes[id].class() == "Area2D");
            let areas = areas
                .filter_map(|id| Some(&self.map.objects[*self.objects.get(&id)?]))
                .filter(|it| !it.things.is_empty());
            self.map.objects[index].sensor = areas.map(|area| area.bounds).reduce(Bounds::union);
        }
    }

    /// Cuts each endless boundary to a little more than the level.
    pub(super) fn close_boundaries(&mut self) {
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
}
