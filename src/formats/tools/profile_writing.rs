//! Writes a profile over the file that a designer typed.

use super::retype::retype;
use crate::formats::profile::{read_profile, write_profile};
use crate::formats::syntax::Group;
use crate::sim::Profile;

/// The file `typed`, changed to hold `profile`.
pub(crate) fn write_profile_over(profile: &Profile, typed: &str) -> String {
    let old = read_profile(typed).map(|old| write_profile(&old)).unwrap_or_default();
    retype(typed, &old, &write_profile(profile), None, |text| read_profile(text).as_ref() == Ok(profile))
}

/// Whether the profile in `text` gives its name. One that does not is called `runner`.
pub(crate) fn has_name(text: &str) -> bool {
    Group::parse(text).is_some_and(|keys| keys.get("name").is_some())
}
