//! Profile files, and the profiles that are built in.

use serde::Deserialize;

use super::Error;
use super::text::{from_ron, quoted};
use crate::sim::{PARAMETERS, Profile};

/// Levels name these without giving their values, so the values never change.
const BUILT_IN: [&str; 2] =
    [include_str!("../../assets/profiles/brute.ron"), include_str!("../../assets/profiles/acrobat.ron")];

pub(crate) fn built_in_profiles() -> Vec<Profile> {
    [Profile::default()]
        .into_iter()
        .chain(BUILT_IN.iter().filter_map(|text| read_profile(text).ok()))
        .collect()
}

pub(crate) fn built_in_profile(name: &str) -> Option<Profile> {
    built_in_profiles().into_iter().find(|profile| profile.name == name)
}

/// A profile that is checked as it is read, so that an error has a place.
#[derive(Deserialize)]
#[serde(try_from = "Profile")]
pub(super) struct Checked(pub Profile);

impl TryFrom<Profile> for Checked {
    type Error = String;
    fn try_from(profile: Profile) -> Result<Self, String> {
        profile.check().map(|()| Self(profile))
    }
}

pub(crate) fn read_profile(text: &str) -> Result<Profile, Error> {
    from_ron(text, "a profile").map(|Checked(profile)| profile)
}

pub(crate) fn write_profile(profile: &Profile) -> String {
    format!("(\n{})\n", keys(profile, "    "))
}

/// The name and every number that differs from `runner`'s, a line each.
pub(super) fn keys(profile: &Profile, indent: &str) -> String {
    let runner = Profile::default();
    let changed = PARAMETERS.iter().filter(|p| (p.get)(profile) != (p.get)(&runner));
    let numbers: String = changed.map(|p| format!("{indent}{}: {},\n", p.key, (p.get)(profile))).collect();
    format!("{indent}name: {},\n{numbers}", quoted(&profile.name))
}
