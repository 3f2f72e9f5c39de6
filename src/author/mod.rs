//! Making edges and judging them: record, verify, repair, bake, and what can be reached.
//!
//! A game links the bake and what proves its edges. The rest is for the tools.

mod anchor;
mod bake;
mod conditions;
mod fault;
mod fleeting;
mod take_off_window;
mod traced_link;
mod verify;

#[cfg(feature = "tools")]
mod exhaustive;
#[cfg(feature = "tools")]
mod fit;
#[cfg(feature = "tools")]
mod links;
#[cfg(feature = "tools")]
mod moved;
#[cfg(feature = "tools")]
mod notes;
#[cfg(feature = "tools")]
mod obstacle;
#[cfg(feature = "tools")]
mod oracle;
#[cfg(feature = "tools")]
mod playtest;
#[cfg(feature = "tools")]
mod proven_graph;
#[cfg(feature = "tools")]
mod reach;
#[cfg(feature = "tools")]
mod rebake;
#[cfg(feature = "tools")]
mod record;
#[cfg(feature = "tools")]
mod repair;
#[cfg(feature = "tools")]
mod solids;
#[cfg(feature = "tools")]
mod trace;
#[cfg(feature = "tools")]
mod trip;

#[cfg(all(test, feature = "tools"))]
mod tests;

pub use bake::Baking;

#[cfg(feature = "editor")]
pub(crate) use {
    anchor::take_off,
    bake::{WhyNot, why_not},
    fit::Fit,
    notes::{middle_of, node_at, with_notes},
    trace::Attempts,
    verify::retargeted,
};
#[cfg(feature = "tools")]
pub(crate) use {
    bake::{Bake, Progress, bake_all},
    exhaustive::Comparison,
    fault::Fault,
    fit::fit,
    oracle::Coverage,
    playtest::Playtest,
    proven_graph::{Judged, ProvenGraph},
    reach::Reach,
    rebake::ReachChange,
    record::{Outcome, Recorder},
    repair::{change_of_platform, repair_all},
    trace::{Hints, Takes, Traced, attempts, record_trace},
    trip::{Trip, Trips},
    verify::{Verdict, verify},
};
