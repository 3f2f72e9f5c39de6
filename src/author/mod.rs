//! Making edges and judging them: record, verify, repair, bake, and what can be reached.
//!
//! A game links the bake and what proves its edges. The rest is for the tools.

mod anchor;
mod bake;
mod fault;
mod launch;
mod links;
mod terms;
mod verify;

#[cfg(feature = "tools")]
mod exhaustive;
#[cfg(feature = "tools")]
mod fit;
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
mod reach;
#[cfg(feature = "tools")]
mod record;
#[cfg(feature = "tools")]
mod repair;
#[cfg(feature = "tools")]
mod survey;
#[cfg(feature = "tools")]
mod trace;
#[cfg(feature = "tools")]
mod trip;

#[cfg(all(test, feature = "tools"))]
mod tests;

pub use bake::Baking;

#[cfg(feature = "tools")]
pub(crate) use {
    anchor::take_off,
    bake::{Bake, Progress, WhyNot, bake_all, why_not},
    exhaustive::Comparison,
    fault::Fault,
    fit::{Fit, fit},
    notes::{middle_of, node_at, with_notes},
    oracle::Coverage,
    playtest::Playtest,
    reach::Reach,
    record::{Outcome, Recorder},
    repair::{change_of_platform, repair_all},
    survey::{Judged, Survey},
    trace::{Attempts, Hints, Takes, Traced, attempts, record_trace},
    trip::{Trip, Trips},
    verify::{Verdict, retargeted, verify},
};
