//! Levels, recordings, profiles and exports as text. Reading validates, so the types that come out
//! are known to be good.

mod cast;
mod error;
mod export;
mod export_file;
mod level;
mod limits;
mod profile;
mod recordings;
mod source;
mod text;

#[cfg(all(test, feature = "tools"))]
mod tests;

pub use error::Error;
pub use export::Export;

pub(crate) use cast::error_at_marker;
pub(crate) use export_file::{ExportFile, Syntax};
pub(crate) use level::{Background, Level, LevelProfile, TICK_RATES, read_shapes, write_shapes};
pub(crate) use limits::MAX_SEGMENTS;
pub(crate) use profile::{built_in_profile, built_in_profiles, read_profile, write_profile};
pub(crate) use recordings::{Recording, Recordings, Rejected};
pub(crate) use source::{Effect, Rule, Selector, Source, Term};
pub(crate) use text::{json_error, read_text, read_text_up_to, unknown};

/// The version of every file that this release writes, and the latest that it reads.
const VERSION: u32 = 1;
