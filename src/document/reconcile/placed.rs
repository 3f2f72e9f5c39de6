//! Putting a map's links, items and markers in place of those of its last import. Each is known by a hash.

use std::collections::BTreeSet;

use super::Merged;
use crate::behaviour::{MarkerId, Number, PlaytestSetup};
use crate::formats::{PlacedLink, write_item};
use crate::sim::{Item, StableHash};

impl Merged {
    /// Which of the level's `own` things stay, and which of the `fresh` are added, by their hashes.
    fn follow(&mut self, own: &[u32], fresh: &[u32], last: &BTreeSet<u32>, resets: bool) -> [Vec<bool>; 2] {
        let (has, gets) = (BTreeSet::from_iter(own), BTreeSet::from_iter(fresh));
        let is_held = |hash: &u32| !resets && last.contains(hash) && !has.contains(hash);
        self.held += fresh.iter().filter(|hash| is_held(hash)).count();
        self.made.others.extend(fresh);
        [
            own.iter().map(|hash| gets.contains(hash) || !last.contains(hash)).collect(),
            fresh.iter().map(|hash| !has.contains(hash) && !is_held(hash)).collect(),
        ]
    }

    pub(super) fn follow_links(&mut self, fresh: Vec<PlacedLink>, last: &BTreeSet<u32>, resets: bool) {
        let own = std::mem::take(&mut self.level.links);
        let hashes = |links: &[PlacedLink]| Vec::from_iter(links.iter().map(link_mark));
        let chosen = self.follow(&hashes(&own), &hashes(&fresh), last, resets).concat();
        let links = own.into_iter().chain(fresh).zip(chosen);
        self.level.links = links.filter_map(|(link, is_chosen)| is_chosen.then_some(link)).collect();
    }

    /// An item that the designer has changed stands for the map's of that name, unless this `resets`.
    pub(super) fn follow_items(&mut self, fresh: Vec<Item>, last: &BTreeSet<u32>, resets: bool) {
        let own = std::mem::take(&mut self.level.items);
        let [had, gets] = [&own, &fresh].map(|items| Vec::from_iter(items.iter().map(item_mark)));
        let [stays, comes] = self.follow(&had, &gets, last, resets);
        let [mut own, mut fresh] = [(own, stays), (fresh, comes)].map(|(items, chosen)| {
            Vec::from_iter(
                items.into_iter().zip(chosen).filter_map(|(item, is_chosen)| is_chosen.then_some(item)),
            )
        });
        let gets = BTreeSet::from_iter(gets);
        let changed = BTreeSet::from_iter(
            own.iter().filter(|item| !gets.contains(&item_mark(item))).map(|item| item.name.clone()),
        );
        if resets {
            let replaced = BTreeSet::from_iter(
                fresh.iter().map(|item| &item.name).filter(|&name| changed.contains(name)),
            );
            own.retain(|item| !replaced.contains(&item.name));
        }
        for Item { name, .. } in fresh.extract_if(.., |item| !resets && changed.contains(&item.name)) {
            self.held += 1;
            self.warnings.push(format!("the item \"{name}\" has changed in the map, but stays as it was changed here; --reset takes the map's"));
        }
        self.level.items = [own, fresh].concat();
    }

    pub(super) fn follow_markers(&mut self, mut fresh: PlaytestSetup, last: &BTreeSet<u32>, resets: bool) {
        let mut setup = std::mem::take(&mut self.level.playtest);
        let [stays, comes] = self.follow(&marker_marks(&mut setup), &marker_marks(&mut fresh), last, resets);
        let going = Vec::from_iter(setup.marker_ids().zip(stays).filter(|(_, stays)| !stays));
        for (marker_id, _) in going.into_iter().rev() {
            setup.remove(marker_id);
        }
        for (marker_id, _) in fresh.marker_ids().zip(comes).filter(|(_, comes)| *comes) {
            let (marker_kind, index) = setup.add(marker_id.0, fresh.at(marker_id));
            if marker_kind == crate::behaviour::MarkerKind::Island {
                setup.islands[index] = fresh.islands[marker_id.1].clone();
            }
        }
        self.level.playtest = setup;
    }
}

fn link_mark(link: &PlacedLink) -> u32 {
    let mut hash = StableHash::default();
    let gate = link.gate.as_ref().map(ToString::to_string).unwrap_or_default();
    hash.bytes(format!("link {} {} {} {gate}", link.name, link.ticks, link.both_ways).as_bytes());
    hash.point(link.from);
    hash.point(link.to);
    hash.finish() as u32
}

fn item_mark(item: &Item) -> u32 {
    let mut hash = StableHash::default();
    hash.bytes(format!("item {}", write_item(item)).as_bytes());
    hash.finish() as u32
}

fn marker_marks(setup: &mut PlaytestSetup) -> Vec<u32> {
    setup.marker_ids().map(|marker_id| marker_mark(setup, marker_id)).collect()
}

fn marker_mark(setup: &mut PlaytestSetup, marker_id: MarkerId) -> u32 {
    let mut hash = StableHash::default();
    hash.bytes(marker_id.0.label().as_bytes());
    if let Some(marker) = setup.marker(marker_id) {
        hash.point(*marker.at);
        hash.bytes(marker.profile.map_or(&[], |name| name.as_bytes()));
        for setting in marker.settings {
            hash.number(match setting.value {
                Number::Whole(value) => f64::from(*value),
                Number::Real(value) => *value,
            });
        }
    }
    hash.finish() as u32
}

pub(super) fn marks(links: &[PlacedLink], items: &[Item], setup: &mut PlaytestSetup) -> Vec<u32> {
    links.iter().map(link_mark).chain(items.iter().map(item_mark)).chain(marker_marks(setup)).collect()
}
