//! Writes profiles, in files of their own and in levels.

use super::retype::retype;
use crate::formats::profile::read_profile;
use crate::formats::syntax::Group;
use crate::formats::text::quoted;
use crate::formats::version::FIRST_VERSION;
use crate::sim::{PARAMETERS, Profile};

pub(crate) fn write_profile(profile: &Profile) -> String {
    let version = match profile.version() {
        FIRST_VERSION => String::new(),
        later => format!("    version: {later},\n"),
    };
    format!("(\n{version}{})\n", keys(profile, "    "))
}

/// The file `typed`, changed to hold `profile`.
pub(crate) fn write_profile_over(profile: &Profile, typed: &str) -> String {
    let old = read_profile(typed).map(|old| write_profile(&old)).unwrap_or_default();
    retype(typed, &old, &write_profile(profile), None, |text| read_profile(text).as_ref() == Ok(profile))
}

/// Whether the profile in `text` gives its name. One that does not is called `runner`.
pub(crate) fn has_name(text: &str) -> bool {
    Group::parse(text).is_some_and(|keys| keys.get("name").is_some())
}

/// The name and every key that differs from `runner`'s, a line each.
pub(super) fn keys(profile: &Profile, indent: &str) -> String {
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
