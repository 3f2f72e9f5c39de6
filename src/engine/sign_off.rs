//! Solving the level that an add-on has made for the player.

use std::sync::atomic::AtomicBool;

use crate::document::Document;
use crate::document::sign_off::{Finding, described, findings_by_number, verdict};
use crate::formats::{Error, ItemRole};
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
    /// The findings, as `hopgraph solve` prints them.
    pub lines: Vec<String>,
}

pub(super) fn sign_off(document: &Document) -> Result<SignOff, Error> {
    let level = &document.content().level;
    let solution = solve(&Game::new(level.clone(), &level.profiles[0].profile)?, &AtomicBool::new(false))
        .unwrap_or_default();
    let findings = findings_by_number(level, &level.profiles[0].profile, &solution);
    let passes = !findings.iter().any(Finding::is_fault);
    Ok(SignOff { passes, verdict: verdict(&findings), lines: described(&findings) })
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
