//! Edges and markers follow a profile to a new name, also when that was given in a shared file.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Content;
use crate::author::ProvenGraph;
use crate::formats::{BakeMark, Level, Recordings, SharedName, built_in_profile};
use crate::sim::Profile;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Rename {
    pub old: String,
    pub new: String,
}

/// What the level's shared profiles are called now.
pub(super) fn shared_names(level: &Level) -> Vec<SharedName> {
    let named =
        level.profiles.iter().filter_map(|entry| Some((entry.file.clone()?, entry.profile.name.clone())));
    named.map(|(file, profile)| SharedName { file, profile }).collect()
}

/// The shared profiles of `level` that were called otherwise when `recordings` were saved with the names `saved`.
pub(super) fn renames(level: &Level, recordings: &Recordings, saved: &[SharedName]) -> Vec<Rename> {
    let mut renames: Vec<Rename> = Vec::new();
    for entry in &level.profiles {
        let Some(file) = &entry.file else { continue };
        let old = match saved.iter().rfind(|name| name.file == *file) {
            Some(name) => Some(name.profile.clone()),
            None => former_name(level, recordings, &entry.profile),
        };
        let is_free =
            |old: &String| *old != entry.profile.name && renames.iter().all(|other| other.old != *old);
        renames.extend(old.filter(is_free).map(|old| Rename { old, new: entry.profile.name.clone() }));
    }
    renames
}

/// For recordings that do not say what `profile` was called, and have no edge under its name. It is the one name that
/// is not in use, and whose edges were baked on this profile's numbers, or else mostly work for it.
fn former_name(level: &Level, recordings: &Recordings, profile: &Profile) -> Option<String> {
    if recordings.of(&profile.name).next().is_some() {
        return None;
    }
    let is_baked_on = |name: &str, numbers: &Profile| {
        let movement = BakeMark::new(&[], &[], numbers, level.tick_rate, &level.bake).movement;
        recordings.bakes.get(name).is_some_and(|mark| mark.movement == movement)
    };
    let mostly_work = |name: &str| {
        let as_before =
            ProvenGraph::new(level, &Profile { name: name.into(), ..profile.clone() }, recordings, None);
        2 * as_before.broken_count() < as_before.edges.len()
    };
    let suits = |name: &&str| {
        let is_built_in = built_in_profile(name).is_some_and(|built_in| is_baked_on(name, &built_in));
        is_baked_on(name, profile) || (!is_built_in && mostly_work(name))
    };
    let names = BTreeSet::from_iter(recordings.edges.iter().map(|edge| edge.profile.as_str()));
    let unused = names.into_iter().filter(|name| level.profiles().all(|own| own.name != *name));
    match Vec::from_iter(unused.filter(suits))[..] {
        [name] => Some(name.into()),
        _ => None,
    }
}

/// Makes all of `renames` at once, so that two profiles may swap names.
pub(super) fn rename(content: &mut Content, renames: &[Rename]) {
    if renames.is_empty() {
        return;
    }
    let follow = |name: &mut String| {
        if let Some(rename) = renames.iter().find(|rename| rename.old == *name) {
            name.clone_from(&rename.new);
        }
    };
    let Recordings { edges, rejected, bakes, .. } = Arc::make_mut(&mut content.recordings);
    for edge in edges.iter_mut().filter(|edge| renames.iter().any(|rename| rename.old == edge.profile)) {
        follow(&mut Arc::make_mut(edge).profile);
    }
    for entry in rejected {
        follow(&mut entry.profile);
    }
    let marks = Vec::from_iter(
        renames.iter().filter_map(|rename| Some((rename.new.clone(), bakes.remove(&rename.old)?))),
    );
    bakes.extend(marks);
    Arc::make_mut(&mut content.level).playtest.rename_profiles(follow);
}
