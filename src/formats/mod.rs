//! Levels, recordings, profiles and exports as text. Reading validates, so the types that come out
//! are known to be good.
//!
//! A game links what reads exports and profiles. The rest is for the tools.

mod airspace;
mod encounter;
mod error;
mod export;
mod export_file;
mod gates;
mod generated;
mod keys;
mod lenient;
mod limits;
mod profile;
mod recording;
mod syntax;
mod text;
mod trace_log;
mod trace_row;
mod version;

#[cfg(all(test, feature = "tools"))]
mod tests;
#[cfg(feature = "tools")]
mod tools;

pub use error::Error;
pub use export::Export;
pub use trace_log::TraceLog;

pub(crate) use gates::{check as check_gates, check_lifts, check_switches};
pub(crate) use generated::GeneratedLevel;
pub(crate) use limits::{TICK_RATES, check_size, check_tick_rate};
pub(crate) use recording::{Recording, When};
pub(crate) use text::read_text;
#[cfg(feature = "tools")]
pub(crate) use tools::*;
pub(crate) use trace_row::{Purpose, Row, write_drill_trace};
