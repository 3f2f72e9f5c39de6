//! Keeps each kind's graph in step with the tile layers, the marked nodes and the links of a running level.

mod arrivals;
mod cells;
pub mod doors;
mod generated;
mod links;
mod objects;
mod outline;
mod pace;
mod part;
mod roles;
mod sheet;
mod source;
mod tiles;
pub mod wiring;

use std::collections::{BTreeMap, BTreeSet};

use godot::classes::Engine;
use godot::prelude::*;

use crate::calls::Dynamic;
use crate::level::Levels;
use crate::link::HopgraphLink2D;
use crate::mark::Meaning;
use crate::region::origin_of;
use crate::spot::address;
use arrivals::Arrivals;
pub use generated::{Generating, Motion};
use links::Links;
pub use outline::Corners;
use pace::{Pace, allocations};
use part::{News, Part};
pub use roles::Senses;
#[cfg(feature = "bake")]
pub use roles::Sort;
#[cfg(feature = "bake")]
pub use sheet::Sheet;
pub use sheet::{Squares, entry_of};
use source::is_left_out;
#[cfg(feature = "bake")]
pub use source::whole_subtree;
pub use source::{Source, has_shapes};
#[cfg(feature = "bake")]
pub use tiles::names_of;

/// The editor's bake gives a level a second to build itself. What it found is missed only after this many.
const BUILDING: f64 = 1.25;

pub struct Scenery {
    root: Gd<Node>,
    arrivals: Arrivals,
    parts: Vec<Part>,
    /// The nodes of the parts.
    known: BTreeSet<InstanceId>,
    /// The group of each baked part whose node has not been met, by its address.
    awaited: BTreeMap<String, u32>,
    /// The addresses of what the bake has made movers or doors of.
    unfollowed: BTreeSet<String>,
    links: Links,
    pace: Pace,
    allocations: u64,
    /// For how many ticks it has run.
    age: u32,
}

/// Gives out the numbers of the groups of shapes, which are the same in every graph of a region.
#[derive(Default)]
pub struct Groups(u32);

impl Groups {
    pub fn add(&mut self) -> u32 {
        self.0 += 1;
        self.0
    }
}

impl Scenery {
    pub fn new(root: Gd<Node>, levels: &Levels, groups: &mut Groups) -> Self {
        let (mut awaited, mut unfollowed) = (BTreeMap::new(), BTreeSet::new());
        for level in levels {
            let level = &mut *level.borrow_mut();
            unfollowed.extend(level.kind.unfollowed.iter().cloned());
            for (address, part) in &level.kind.parts {
                let group = *awaited.entry(address.clone()).or_insert_with(|| groups.add());
                if let Err(cause) = level.graph.set_group(group, part.shapes.clone()) {
                    godot_error!(
                        "hopgraph: the bake of {address} does not fit its graph: {cause}. Bake again."
                    );
                }
            }
        }
        let (arrivals, links) = (Arrivals::new(&root), Links::new(levels));
        let (parts, known, pace) = Default::default();
        Self { root, arrivals, parts, known, awaited, unfollowed, links, pace, allocations: 0, age: 0 }
    }

    /// Stages all that has changed in each of the `levels`, and returns whether anything has.
    pub fn tick_parts(&mut self, levels: &Levels, groups: &mut Groups) -> bool {
        let (root, origin) = (self.root.clone(), origin_of(&self.root));
        let arrivals = self.arrivals.take(&root);
        let mut has_news = !arrivals.is_empty();
        arrivals.into_iter().for_each(|node| self.meet(node, levels, groups));
        self.age = self.age.saturating_add(1);
        let is_building = self.is_building();
        for group in self.awaited.extract_if(.., |_, _| !is_building).map(|(_, group)| group) {
            levels.iter().for_each(|level| level.borrow_mut().stage(group, Vec::new(), None));
        }
        let is_due = self.is_due_to_read_cells(levels);
        self.parts.retain_mut(|part| {
            let reads_cells = is_due && may_matter(part, levels);
            let is_building = is_building && part.has_baked_shapes(levels);
            let Some(news) = part.tick(&root, origin, reads_cells, is_building) else { return true };
            levels.iter().for_each(|level| part.tell(&news, &root, &mut level.borrow_mut()));
            has_news = true;
            if matches!(news, News::Gone) {
                self.known.remove(&part.source.node.instance_id_unchecked());
            }
            !matches!(news, News::Gone)
        });
        has_news
    }

    /// Call it once the graphs have the shapes of this tick, since a link needs ground. It returns whether any has changed.
    pub fn tick_links(&mut self, levels: &Levels, is_generated: bool) -> bool {
        // The editor's bake has said what is wrong with the links that the level starts with.
        self.links.tick(&self.root, levels, self.age > 1 || is_generated)
    }

    pub fn is_of(&self, root: Option<&Gd<Node>>) -> bool {
        root.is_some_and(|root| root.instance_id() == self.root.instance_id_unchecked())
    }

    /// Whether it knows of a change that it has yet to take up.
    pub fn is_pending(&self) -> bool {
        !self.awaited.is_empty() || self.parts.iter().any(Part::is_pending)
    }

    /// Whether the scene differs from what it last read. It reads every layer to tell.
    pub fn has_changed(&self, levels: &Levels) -> bool {
        let origin = origin_of(&self.root);
        let mut parts = self.parts.iter().filter(|part| may_matter(part, levels));
        !self.arrivals.is_empty()
            || self.links.has_lost_any(&self.root)
            || parts.any(|part| part.has_changed(&self.root, origin))
    }

    /// The groups of the tile layers.
    pub fn layers(&self) -> BTreeSet<u32> {
        self.parts.iter().filter(|part| part.is_layer()).map(|part| part.group).collect()
    }

    fn is_building(&self) -> bool {
        f64::from(self.age) < BUILDING * f64::from(Engine::singleton().get_physics_ticks_per_second())
    }

    fn is_due_to_read_cells(&mut self, levels: &Levels) -> bool {
        let cells =
            self.parts.iter().flat_map(|part| &part.source.tiles).map(|tiles| tiles.cell_count()).sum();
        let now = allocations();
        let is_asked = levels.iter().any(|level| level.borrow().looks.is_wanted);
        let is_due =
            self.pace.is_due(cells, std::mem::replace(&mut self.allocations, now) != now || is_asked);
        levels.iter().filter(|_| is_due).for_each(|level| level.borrow_mut().looks.note_one());
        is_due
    }

    fn meet(&mut self, node: Gd<Node>, levels: &Levels, groups: &mut Groups) {
        let node =
            if node.is_a("HopgraphMark2D") { node.get_parent().filter(has_shapes) } else { Some(node) };
        let Some(node) = node else { return };
        let address = address(&self.root, &node);
        if let Ok(link) = node.clone().try_cast::<HopgraphLink2D>() {
            // The bake knows better than a game which bodies are characters.
            if self.links.was_baked(&address) || !is_left_out(&self.root, &node, |_| false) {
                self.links.meet(link);
            }
            return;
        }
        // A bake that has no senses is from an earlier add-on, and does not say which shapes are whose.
        let can_follow = levels.iter().any(|level| level.borrow().kind.senses.is_some());
        if !can_follow || self.unfollowed.contains(&address) || self.known.contains(&node.instance_id()) {
            return;
        }
        let baked = self.awaited.remove(&address);
        if baked.is_some() || !is_left_out(&self.root, &node, |_| false) {
            self.known.insert(node.instance_id());
            let source = Source::read(&self.root, node.cast());
            let is_marked = |meaning| source.sheet.subject.is_marked(meaning);
            if baked.is_none() && (is_marked(Meaning::Switch) || is_marked(Meaning::Lift)) {
                godot_warn!(
                    "hopgraph: agents cannot work {address}, since it was not there when the level was baked."
                );
            }
            self.parts.push(Part::new(baked.unwrap_or_else(|| groups.add()), source, baked.map(|_| address)));
        }
    }
}

/// A layer that can only ever have pictures is not worth reading.
fn may_matter(part: &Part, levels: &Levels) -> bool {
    let subject = &part.source.sheet.subject;
    let is_heeded =
        || levels.iter().any(|it| it.borrow().kind.senses.iter().any(|it| it.heeds_pictures(subject)));
    part.source.tiles.as_ref().is_none_or(|tiles| {
        !part.source.node.is_instance_valid()
            || tiles.has_more_than_pictures()
            || tiles.has_other_tile_set()
            || is_heeded()
    })
}
