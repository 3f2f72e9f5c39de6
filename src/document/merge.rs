//! Joining what this run changed with what something else changed meanwhile.
//!
//! Each function takes three versions in one order: the common start, ours and theirs.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Content;
use crate::formats::{Level, LevelProfile, Meant, NodeNote, PlacedLink, Recording, Recordings};
use crate::nav::{EdgeId, Origin};
use crate::sim::{Item, Shape, Switch};

/// Whose change stands where both changed the same thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keep {
    Ours,
    Theirs,
}

pub(super) struct Merge {
    keep: Keep,
    /// What both changed, as in "the start".
    pub conflicts: Vec<String>,
    /// Our new edges that were saved under other ids meanwhile, or whose ids were taken, each with the id that it has now.
    pub renumbered: Vec<(EdgeId, EdgeId)>,
}

impl Merge {
    pub fn new(keep: Keep) -> Self {
        Self { keep, conflicts: Vec::new(), renumbered: Vec::new() }
    }

    /// A shared profile's numbers are left as ours are, since they have a file of their own.
    pub fn content(&mut self, versions: [&Content; 3]) -> Content {
        let levels = versions.map(|content| &content.level);
        let recordings = versions.map(|content| &content.recordings);
        Content {
            level: agreed(levels).cloned().unwrap_or_else(|| self.level(levels.map(Arc::as_ref)).into()),
            recordings: agreed(recordings)
                .cloned()
                .unwrap_or_else(|| self.recordings(recordings.map(Arc::as_ref)).into()),
        }
    }

    pub fn pick<T: PartialEq + Copy>(&mut self, what: &str, versions: [T; 3]) -> T {
        agreed(versions).unwrap_or_else(|| {
            self.conflicts.push(what.into());
            if self.keep == Keep::Ours { versions[1] } else { versions[2] }
        })
    }

    fn level(&mut self, levels: [&Level; 3]) -> Level {
        Level {
            shapes: self.list(levels.map(|level| &level.shapes[..]), |shape| shape.id, title_of_shape),
            source: self.pick("the import", levels.map(|level| &level.source)).clone(),
            start: self.pick("the start", levels.map(|level| level.start)),
            tick_rate: self.pick("the tick rate", levels.map(|level| level.tick_rate)),
            background: self.pick("the background", levels.map(|level| &level.background)).clone(),
            playtest: self.pick("the playtest", levels.map(|level| &level.playtest)).clone(),
            bake: self.pick("the bake's settings", levels.map(|level| &level.bake)).clone(),
            rooms: self.pick("the bounds", levels.map(|level| &level.rooms)).clone(),
            gates: self.list(
                levels.map(|level| &level.gates[..]),
                |gate| gate.name.clone(),
                |gate| format!("the gate {}", gate.name),
            ),
            switches: self.list(levels.map(|level| &level.switches[..]), title_of_switch, title_of_switch),
            items: self.list(levels.map(|level| &level.items[..]), title_of_item, title_of_item),
            meant: self.list(levels.map(|level| &level.meant[..]), Meant::to_string, Meant::to_string),
            links: self.list(levels.map(|level| &level.links[..]), PlacedLink::title, PlacedLink::title),
            nodes: self.list(levels.map(|level| &level.nodes[..]), title_of_note, title_of_note),
            profiles: self.profiles(levels.map(|level| &level.profiles[..])),
        }
    }

    /// Joins lists item by item, in their order and with our new items last. `key` tells which items are versions of
    /// one, and `title` names one in a conflict.
    fn list<T: Clone + PartialEq, K: Clone + Ord>(
        &mut self,
        lists: [&[T]; 3],
        key: impl Fn(&T) -> K,
        title: impl Fn(&T) -> String,
    ) -> Vec<T> {
        if let Some(list) = agreed(lists) {
            return list.to_vec();
        }
        // Items of one list that share a key are told apart by their order.
        let keyed = lists.map(|list| {
            let mut counts = BTreeMap::new();
            let numbered =
                |item| (key(item), *counts.entry(key(item)).and_modify(|count| *count += 1).or_insert(0));
            Vec::from_iter(list.iter().map(numbered).zip(list))
        });
        let [base, ours, theirs] = keyed.each_ref().map(|items| BTreeMap::from_iter(items.iter().cloned()));
        let only_theirs =
            keyed[2].iter().filter(|(key, _)| !base.contains_key(key) && !ours.contains_key(key));
        let only_theirs = Vec::from_iter(only_theirs.map(|(_, item)| *item));
        let not_theirs = keyed[1].iter().filter(|(key, item)| {
            !theirs.contains_key(key) && (base.contains_key(key) || !only_theirs.contains(item))
        });
        let mut merged = Vec::new();
        for (key, item) in keyed[2].iter().chain(not_theirs) {
            let versions = [&base, &ours, &theirs].map(|items| items.get(key).copied());
            let chosen =
                agreed(versions).unwrap_or_else(|| self.pick(&title(versions[0].unwrap_or(item)), versions));
            merged.extend(chosen.cloned());
        }
        merged
    }

    fn profiles(&mut self, lists: [&[LevelProfile]; 3]) -> Vec<LevelProfile> {
        let key = |entry: &LevelProfile| entry.file.clone().ok_or_else(|| entry.profile.name.clone());
        let keys = lists.map(|list| Vec::from_iter(list.iter().map(key)));
        let mut merged = Vec::new();
        for wanted in self.pick("the list of profiles", keys.each_ref()) {
            let entries = lists.map(|list| list.iter().find(|entry| key(entry) == *wanted));
            let entry = match wanted {
                Ok(_) => None,
                Err(name) => self.pick(&format!("the profile {name}"), entries),
            };
            merged.extend(entry.or(entries[1]).or(entries[2]).cloned());
        }
        // One side removed a profile that the other changed.
        for entry in lists[0].iter().filter(|entry| entry.file.is_none()) {
            let entries = lists.map(|list| list.iter().find(|other| key(other) == key(entry)));
            if merged.iter().all(|other| key(other) != key(entry)) {
                merged.extend(self.pick(&format!("the profile {}", entry.profile.name), entries).cloned());
            }
        }
        merged
    }

    fn recordings(&mut self, versions: [&Recordings; 3]) -> Recordings {
        let [base, ours, theirs] = versions;
        let mut merged = Recordings {
            edges: Vec::new(),
            rejected: ours.rejected.clone(),
            physics: ours.physics.max(theirs.physics),
            bakes: theirs.bakes.clone(),
        };
        merged.rejected.retain(|entry| theirs.rejected.contains(entry) || !base.rejected.contains(entry));
        let is_theirs_alone = |entry: &_| !base.rejected.contains(entry) && !ours.rejected.contains(entry);
        merged.rejected.extend(theirs.rejected.iter().filter(|entry| is_theirs_alone(entry)).cloned());
        for name in BTreeSet::from_iter(base.bakes.keys().chain(ours.bakes.keys())) {
            match ours.bakes.get(name) {
                mark if mark == base.bakes.get(name) => {}
                Some(&mark) => _ = merged.bakes.insert(name.clone(), mark),
                None => _ = merged.bakes.remove(name),
            }
        }

        for old in &base.edges {
            merged.edges.extend(self.edge(old, ours.get(old.id), theirs.get(old.id)));
        }
        let mut added: FxHashMap<u64, Vec<&Recording>> = FxHashMap::default();
        for edge in theirs.edges.iter().filter(|edge| base.get(edge.id).is_none()) {
            added.entry(edge.start.x.to_bits()).or_default().push(edge);
            merged.edges.push(edge.clone());
        }
        let mut displaced = Vec::new();
        for edge in ours.edges.iter().filter(|edge| base.get(edge.id).is_none()) {
            let is_twin =
                |other: &&&Recording| Recording { id: other.id, ..Recording::clone(edge) } == ***other;
            match added.get(&edge.start.x.to_bits()).into_iter().flatten().find(is_twin) {
                Some(twin) => self.renumbered.extend((twin.id != edge.id).then_some((edge.id, twin.id))),
                None if theirs.get(edge.id).is_some() => displaced.push(Recording::clone(edge)),
                None => merged.edges.push(edge.clone()),
            }
        }
        merged.edges.sort_by_key(|edge| edge.id);
        let old_ids = Vec::from_iter(displaced.iter().map(|edge| edge.id));
        self.renumbered.extend(old_ids.into_iter().zip(merged.add(displaced)));
        merged
    }

    /// What a bake did gives way to what a designer did, since it can be done again.
    fn edge(
        &mut self,
        base: &Arc<Recording>,
        ours: Option<&Arc<Recording>>,
        theirs: Option<&Arc<Recording>>,
    ) -> Option<Arc<Recording>> {
        if let Some(edge) = agreed([Some(base), ours, theirs]) {
            return edge.cloned();
        }
        let what = format!("edge {}", base.id);
        let (Some(ours), Some(theirs)) = (ours, theirs) else {
            return match base.origin {
                Origin::Baked => {
                    ours.or(theirs).filter(|edge| edge.origin != Origin::Baked || edge.has_notes())
                }
                _ => self.pick(&what, [Some(base), ours, theirs]),
            }
            .cloned();
        };
        let edges = [base, ours, theirs];
        let moves = edges.map(|edge| edge.without_notes());
        let chosen = match (agreed(moves.each_ref()), ours.origin, theirs.origin) {
            (Some(chosen), ..) => chosen,
            (None, _, Origin::Baked) => &moves[1],
            (None, Origin::Baked, _) => &moves[2],
            (None, ..) => self.pick(&what, moves.each_ref()),
        };
        Some(Arc::new(Recording {
            name: self.pick(&format!("the name of {what}"), edges.map(|edge| &edge.name)).clone(),
            extra_cost: self.pick(&format!("the cost of {what}"), edges.map(|edge| edge.extra_cost)),
            enabled: self.pick(&what, edges.map(|edge| edge.enabled)),
            ..chosen.clone()
        }))
    }
}

fn title_of_shape(shape: &Shape) -> String {
    match (shape.properties.name.as_str(), shape.bounds().min) {
        ("", corner) => format!("the shape at ({}, {})", corner.x, corner.y),
        (name, _) => format!("the shape \"{name}\""),
    }
}

fn title_of_switch(Switch { at, .. }: &Switch) -> String {
    format!("the switch at ({}, {})", at.x, at.y)
}

fn title_of_item(item: &Item) -> String {
    format!("the item \"{}\"", item.name)
}

fn title_of_note(note: &NodeNote) -> String {
    format!("the note at ({}, {})", note.at.x, note.at.y)
}

/// The version to have, unless both sides changed it and not alike.
fn agreed<T: PartialEq + Copy>([base, ours, theirs]: [T; 3]) -> Option<T> {
    if theirs == base || theirs == ours { Some(ours) } else { (ours == base).then_some(theirs) }
}
