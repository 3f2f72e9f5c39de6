//! Which versions of each file and of the physics this release reads.
//!
//! A later version only adds, so a reader takes every version up to its latest, and a writer gives the
//! lowest that the content needs.

use super::Error;
use super::keys::error_at_key;
use crate::sim::PHYSICS_VERSION;

/// The first version of every file and of the physics.
pub(super) const FIRST_VERSION: u32 = 1;

/// A kind of file.
#[derive(Clone, Copy)]
pub(super) struct Format {
    /// What messages call the file, as in "a level".
    pub name: &'static str,
    pub latest: u32,
}

impl Format {
    pub const PROFILE: Self = Self { name: "a profile", latest: 3 };
    pub const EXPORT: Self = Self { name: "an export", latest: 3 };

    pub fn check(self, text: &str, version: u32) -> Result<(), Error> {
        check(text, "version", "version", version, self.latest)
    }
}

pub(super) fn check_physics(text: &str, physics: u32) -> Result<(), Error> {
    check(text, "physics", "physics version", physics, PHYSICS_VERSION)
}

fn check(text: &str, key: &str, what: &str, found: u32, latest: u32) -> Result<(), Error> {
    let cause = if found < FIRST_VERSION {
        format!("there is no {what} {found}; the first is {FIRST_VERSION}")
    } else if found > latest {
        format!("{what} {found} is from a later hopgraph, and this one reads up to {latest}; upgrade it")
    } else {
        return Ok(());
    };
    Err(error_at_key(text, key, cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_version_up_to_the_latest_is_read() {
        let read = [0, 1, 2, 3, 4].map(|found| check("", "physics", "physics version", found, 3).is_ok());
        assert_eq!(read, [false, true, true, true, false]);
    }
}
