//! Solving the level that an add-on has made for the player.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::scene::OF_SCENE;
use crate::document::Document;
use crate::document::sign_off::{Finding, Topic, described, findings_by_number, verdict};
use crate::formats::{Error, ItemRole, Level, Meant};
use crate::import::role_by_name;
use crate::sim::Profile;
use crate::solve::{Game, solve};

/// Whether a level is signed off, and why.
#[derive(Clone, Debug)]
pub struct SignOff {
    /// Whether it has no fault that is not marked as meant.
    pub passes: bool,
    /// That, in a few words.
    pub verdict: String,
    /// A sentence for each thing that was not checked, and that may hide a fault.
    pub unchecked: Vec<String>,
    /// The findings, as `hopgraph solve` prints them.
    pub lines: Vec<String>,
}

pub(super) fn sign_off(document: &Document) -> Result<SignOff, Error> {
    let (level, stored_names) = with_names_of_nodes(document.level());
    let level = &Arc::new(level);
    let solution = solve(&Game::new(level.clone(), &level.profiles[0].profile)?, &AtomicBool::new(false))
        .unwrap_or_default();
    let mut findings = findings_by_number(level, &level.profiles[0].profile, &solution);
    // A mark is for the designer to type into the level's file.
    for mark in findings.iter_mut().flat_map(|finding| &mut finding.marks) {
        if let Meant::OutOfReach(name) = mark
            && let Some(stored) = stored_names.get(name)
        {
            name.clone_from(stored);
        }
    }
    let passes = !findings.iter().any(Finding::is_fault);
    let unchecked = findings.iter().filter(|it| it.topic == Topic::Unchecked).map(|it| it.words.clone());
    Ok(SignOff {
        passes,
        verdict: verdict(&findings),
        unchecked: unchecked.collect(),
        lines: described(&findings),
    })
}

/// The level with its items called as the game calls them, and the name that each of those has in the file. An item keeps
/// that name if one that was placed in the window has the other.
fn with_names_of_nodes(stored: &Level) -> (Level, BTreeMap<String, String>) {
    let (mut level, mut stored_names) = (stored.clone(), BTreeMap::new());
    let is_free = |name: &&str| stored.items.iter().all(|item| item.name != *name);
    for (item, was) in level.items.iter_mut().zip(&stored.items) {
        let Some(name) = was.name.strip_prefix(OF_SCENE).filter(is_free) else { continue };
        item.name = name.into();
        stored_names.insert(name.to_owned(), was.name.clone());
        let own = Meant::OutOfReach(was.name.clone());
        for mark in level.meant.iter_mut().filter(|mark| **mark == own) {
            *mark = Meant::OutOfReach(name.into());
        }
    }
    (level, stored_names)
}

/// `"Coin"`, `"Key"`, `"Ability"` or `"Exit"`, if a node's name makes that plain.
pub fn item_by_name(name: &str) -> Option<&'static str> {
    Some(match role_by_name(name, &Profile::default())? {
        ItemRole::Coin => "Coin",
        ItemRole::Key(_) => "Key",
        ItemRole::Ability(_) => "Ability",
        ItemRole::Exit => "Exit",
    })
}
