//! Making edges and judging them: record, verify, repair, bake, and what can be reached.

mod bake;
mod exhaustive;
mod fault;
mod launch;
mod playtest;
mod reach;
mod record;
mod repair;
mod survey;
mod trip;
mod verify;

#[cfg(test)]
mod tests;

pub(crate) use bake::{Bake, Progress, WhyNot, bake_all, why_not};
pub(crate) use exhaustive::Comparison;
pub(crate) use fault::Fault;
pub(crate) use playtest::Playtest;
pub(crate) use reach::Reach;
pub(crate) use record::{Outcome, Recorder};
pub(crate) use repair::{change_of_platform, repair_all};
pub(crate) use survey::{Judged, Survey};
pub(crate) use trip::{Trip, Trips};
pub(crate) use verify::{Verdict, retargeted, verify};
