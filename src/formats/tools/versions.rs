//! The versions of the files that only the tools read.

use crate::formats::version::Format;
use crate::sim::PHYSICS_VERSION;

impl Format {
    pub const LEVEL: Self = Self { name: "a level", latest: 3 };
    pub const RECORDINGS: Self = Self { name: "a recordings file", latest: 3 };
}

/// The latest version of each kind of file, and of the physics.
pub(crate) fn latest_versions() -> [(&'static str, u32); 5] {
    [
        ("levels", Format::LEVEL.latest),
        ("profiles", Format::PROFILE.latest),
        ("recordings", Format::RECORDINGS.latest),
        ("exports", Format::EXPORT.latest),
        ("physics", PHYSICS_VERSION),
    ]
}
