//! Levels, recordings, profiles and exports as text. Reading validates, so the types that come out
//! are known to be good.
//!
//! A game links what reads exports and profiles. The rest is for the tools.

mod airspace;
mod bake_settings;
mod error;
mod export;
mod export_file;
mod gates;
mod keys;
mod lenient;
mod limits;
mod profile;
mod recording;
mod syntax;
mod text;
mod trace_log;
mod version;

#[cfg(feature = "tools")]
mod bake_mark;
#[cfg(feature = "tools")]
mod clash;
#[cfg(feature = "tools")]
mod edge_line;
#[cfg(feature = "tools")]
mod export_writing;
#[cfg(feature = "tools")]
mod import_mark;
#[cfg(feature = "tools")]
mod level;
#[cfg(feature = "tools")]
mod links;
#[cfg(feature = "tools")]
mod notes;
#[cfg(feature = "tools")]
mod profile_writing;
#[cfg(feature = "tools")]
mod recordings;
#[cfg(feature = "tools")]
mod recordings_file;
#[cfg(feature = "tools")]
mod retype;
#[cfg(feature = "tools")]
mod rooms;
#[cfg(feature = "tools")]
mod rule;
#[cfg(feature = "tools")]
mod selector;
#[cfg(feature = "tools")]
mod setup;
#[cfg(feature = "tools")]
mod shapes;
#[cfg(feature = "tools")]
mod shell;
#[cfg(feature = "tools")]
mod source;
#[cfg(feature = "tools")]
mod trace;
#[cfg(feature = "tools")]
mod untangle;

#[cfg(all(test, feature = "tools"))]
mod tests;

pub use error::Error;
pub use export::Export;
pub use trace_log::TraceLog;

pub(crate) use bake_settings::{BakeSettings, BakeStyle};
pub(crate) use gates::check as check_gates;
pub(crate) use limits::{TICK_RATES, check_size, check_tick_rate};
pub(crate) use recording::{Recording, When};
pub(crate) use text::read_text;

#[cfg(feature = "editor")]
pub(crate) use shapes::{read_shapes, write_shapes};
#[cfg(feature = "tools")]
pub(crate) use {
    bake_mark::BakeMark,
    clash::Clash,
    export_file::ExportFile,
    export_writing::Syntax,
    gates::unknown_gate,
    import_mark::{ImportMark, ShapeMark},
    level::{Background, Level, LevelProfile},
    limits::MAX_SEGMENTS,
    links::PlacedLink,
    notes::NodeNote,
    profile::{built_in_profile, built_in_profiles, read_profile},
    profile_writing::{has_name, write_profile, write_profile_over},
    recordings::{Recordings, Rejected},
    recordings_file::{RecordingsFile, SharedName},
    rule::{Effect, Form, Rule},
    selector::{Selector, Term},
    setup::error_at_marker,
    shell::{shell_flag, shell_word},
    source::Source,
    text::{conflict_marker, decode, json_error, read_text_up_to, unknown},
    trace::{Row, Trace},
    version::latest_versions,
};
