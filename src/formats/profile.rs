//! Profile files, and the profiles that are built in.

use serde::Deserialize;

use super::Error;
use super::keys::error_at_key;
use super::syntax::{Group, blanked};
use super::text::{from_ron, quoted, unknown};
use super::version::{FIRST_VERSION, Format};
use crate::sim::{PARAMETERS, Profile};

/// The keys of a profile that are no numbers, but for its name.
pub(super) const AREA_KEYS: [&str; 3] = ["area_costs", "closed_areas", "only_in"];

/// Levels name these without giving their values, so the values never change.
const BUILT_IN: [&str; 4] = [
    include_str!("../../assets/profiles/brute.ron"),
    include_str!("../../assets/profiles/acrobat.ron"),
    include_str!("../../assets/profiles/spider.ron"),
    include_str!("../../assets/profiles/bat.ron"),
];

pub(crate) fn built_in_profiles() -> Vec<Profile> {
    [Profile::default()]
        .into_iter()
        .chain(BUILT_IN.iter().filter_map(|text| read_profile(text).ok()))
        .collect()
}

pub(crate) fn built_in_profile(name: &str) -> Option<Profile> {
    built_in_profiles().into_iter().find(|profile| profile.name == name)
}

/// The name of a built-in profile, or the text of a profile file.
impl std::str::FromStr for Profile {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.contains('(') {
            return read_profile(text.trim_start_matches('\u{feff}'));
        }
        built_in_profile(text).ok_or_else(|| Error::new(unknown_built_in(text)))
    }
}

/// The text of a profile file.
impl std::fmt::Display for Profile {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&write_profile(self))
    }
}

pub(super) fn unknown_built_in(name: &str) -> String {
    let known = built_in_profiles();
    unknown("built-in profile", name, &Vec::from_iter(known.iter().map(|profile| profile.name.as_str())))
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

/// A file may give its `version`, which is no key of the profile itself.
pub(crate) fn read_profile(text: &str) -> Result<Profile, Error> {
    let keys = Group::parse(text);
    let Some(version) = keys.as_ref().and_then(|keys| keys.get("version")) else {
        return from_ron(text, Format::PROFILE).map(|Checked(profile)| profile);
    };
    let number = version.value.parse().map_err(|_| {
        error_at_key(text, "version", format!("`version` needs a whole number, not {:.60}", version.value))
    })?;
    Format::PROFILE.check(text, number)?;
    from_ron(&blanked(text, version), Format::PROFILE).map(|Checked(profile)| profile)
}

pub(crate) fn write_profile(profile: &Profile) -> String {
    let version = match profile.version() {
        FIRST_VERSION => String::new(),
        later => format!("    version: {later},\n"),
    };
    format!("(\n{version}{})\n", profile_keys(profile, "    "))
}

/// The name and every key that differs from `runner`'s, a line each.
pub(super) fn profile_keys(profile: &Profile, indent: &str) -> String {
    let changed = PARAMETERS.iter().filter(|parameter| parameter.is_set(profile));
    let numbers: String = changed.map(|p| format!("{indent}{}: {},\n", p.key, p.text(profile))).collect();
    let costs = profile.area_costs.iter().map(|(name, cost)| format!("{}: {cost}", quoted(name)));
    let lists = [
        ("area_costs", ['{', '}'], Vec::from_iter(costs)),
        ("closed_areas", ['[', ']'], profile.closed_areas.iter().map(|name| quoted(name)).collect()),
        ("only_in", ['[', ']'], profile.only_in.iter().map(|name| quoted(name)).collect()),
    ];
    let areas: String = lists
        .iter()
        .filter(|(.., items)| !items.is_empty())
        .map(|(key, [open, close], items)| format!("{indent}{key}: {open}{}{close},\n", items.join(", ")))
        .collect();
    format!("{indent}name: {},\n{numbers}{areas}", quoted(&profile.name))
}
