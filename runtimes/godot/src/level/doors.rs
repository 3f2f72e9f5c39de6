//! Follows a door or a bridge: how far it is from its place, and where else it has come to rest.

use godot::prelude::*;
use hopgraph::Vec2;

use super::{Level, Tracked};
use crate::manifest::Door;
use crate::scenery::Senses;
use crate::scenery::doors::{as_it_stands, solid_while};
use crate::spot::Spot;

/// A door that moves less than this in a tick is at rest, in px. Moving the whole level adds as much rounding.
const CREEP: f64 = 0.01;
/// A door counts where it is once it has been at rest for this many ticks.
const REST: u32 = 15;

#[derive(Default)]
pub(super) struct Leaf {
    tracked: Tracked,
    /// Whether it was switched on when it was last read, and its [`Spot::make`] then.
    read_as: Option<(bool, Variant)>,
    /// Whether all that stopped the kind still does.
    is_whole: bool,
    /// How far it was from its place on the last tick and is on this, in px. That is infinite unless it is on and whole.
    apart: Option<[f64; 2]>,
    rest: u32,
    /// Whether it has its gate open, on the first tick and on each on which that changes.
    pub news: Option<bool>,
}

impl Leaf {
    /// Whether it is on its way to where it is while its gate is open.
    pub fn is_opening(&self, door: &Door) -> bool {
        let Some([before, now]) = self.apart else { return false };
        let gain = if door.is_bridge { before - now } else { now - before };
        gain.is_finite() && gain > CREEP
    }

    /// Whether any of it is in its place.
    pub fn is_about(&self, door: &Door) -> bool {
        self.apart.is_some_and(|[_, now]| now < 2.0 * door.travel)
    }

    fn look(&mut self, root: &Gd<Node>, door: &Door, origin: Vec2, senses: Option<&Senses>) {
        let offset = self.tracked.offset(root, &door.anchor, origin).flatten();
        let has_moved = self.tracked.last.replace(offset).flatten().zip(offset);
        let has_moved = has_moved.is_some_and(|(before, now)| before.distance(now) > CREEP);
        let make = (offset.is_some(), self.tracked.spot.as_ref().map(Spot::make).unwrap_or_default());
        let has_changed = self.read_as.as_ref() != Some(&make);
        if has_changed {
            let sheet = self.node().map(|node| as_it_stands(root, node)).unwrap_or_default();
            self.is_whole = senses.is_none_or(|senses| sheet.seen_by(senses).stamp_count() >= door.stamps);
            self.read_as = Some(make);
        }
        self.rest = if has_moved || has_changed { 0 } else { self.rest.saturating_add(1) };
        let now = offset.filter(|_| self.is_whole).map_or(f64::INFINITY, |it| it.distance(Vec2::ZERO));
        let (before, is_open) =
            (self.apart.map(|[_, last]| last), |apart| door.is_away(apart) != door.is_bridge);
        self.news = Some(is_open(now)).filter(|&now| before.map(is_open) != Some(now));
        self.apart = Some([before.unwrap_or(now), now]);
    }

    fn has_just_settled_away(&self, door: &Door) -> bool {
        self.rest == REST
            && self.tracked.spot.is_some()
            && self.apart.is_some_and(|[_, now]| door.is_away(now))
    }

    fn node(&self) -> Option<Gd<Node2D>> {
        self.tracked.spot.as_ref()?.object()
    }
}

/// The group of the shapes that the door at `index` has away from its place. The region's groups count up from 1.
pub(super) fn group_of(index: usize) -> u32 {
    u32::MAX - index as u32
}

impl Level {
    /// Follows a door that is added in play, in place of any that had its address.
    pub fn add_door(&mut self, door: Door) {
        match self.kind.doors.iter().position(|it| it.anchor.address == door.anchor.address) {
            Some(index) => {
                let aside = std::mem::take(&mut self.kind.doors[index].aside);
                (self.kind.doors[index], self.leaves[index]) = (Door { aside, ..door }, Leaf::default());
            }
            None => {
                self.kind.doors.push(door);
                self.leaves.push(Leaf::default());
            }
        }
    }

    /// Looks at each door, and gives the graph the shapes of any that has come to rest where the graph does not have it.
    pub(super) fn track_doors(&mut self, root: &Gd<Node>) {
        let (senses, mut changes) = (self.kind.senses.as_ref(), Vec::new());
        for (index, (door, leaf)) in self.kind.doors.iter_mut().zip(&mut self.leaves).enumerate() {
            leaf.look(root, door, self.origin, senses);
            let Some(senses) = senses.filter(|_| leaf.has_just_settled_away(door)) else { continue };
            let sheet = leaf.node().map(|node| as_it_stands(root, node)).unwrap_or_default();
            let sheet = solid_while(!door.is_bridge, sheet);
            let view = sheet.seen_by(senses);
            if std::mem::replace(&mut door.aside.squares, view.squares()) != door.aside.squares {
                changes.push((group_of(index), view.shapes()));
            }
        }
        changes.into_iter().for_each(|(group, shapes)| self.stage(group, shapes, None));
    }
}
