//! The physics: a box that runs, jumps and climbs among shapes.
//!
//! Recordings depend on every number made here, so the arithmetic is `f64` with `+ - * /` and
//! `sqrt` only, and no result depends on the order in which shapes are listed or visited.

mod air;
mod areas;
mod block;
mod body;
mod border;
mod cling;
mod cutting;
mod flying;
mod free_space;
mod gait;
mod geometry;
mod grid;
mod ground;
mod hash;
mod input;
mod ladder;
mod ledges;
mod parameter;
mod parts;
mod profile;
mod profile_check;
mod rise;
mod rng;
mod rooms;
mod saving;
mod shape;
mod sight;
mod space;
mod step;
mod tick;
mod trapezoid;
mod world;

#[cfg(test)]
pub(crate) mod scenes;
#[cfg(test)]
mod tests;
#[cfg(feature = "tools")]
mod tools;

pub use body::{Body, Events, Jump, Stance};
pub use geometry::Vec2;
pub use input::{Input, Runs, RunsError};
pub use parts::{Gate, GateId, LevelState, Switch};
pub use profile::Profile;
pub use shape::{Geometry, Kind, Shape};
pub use world::World;

pub(crate) use block::{Block, BlockKind, EPSILON, PROBE, SKIN};
pub(crate) use body::SavedBody;
pub(crate) use border::{Facet, TOUCH};
pub(crate) use flying::Wings;
pub(crate) use free_space::free_space;
pub(crate) use gait::{Gait, Pace};
pub(crate) use geometry::{Bounds, QUANTA, Side};
pub(crate) use grid::Grid;
pub(crate) use ground::Footing;
pub(crate) use hash::StableHash;
pub(crate) use parameter::{Group, PARAMETERS, Parameter, ParameterId};
pub(crate) use parts::*;
pub(crate) use rng::Rng;
pub(crate) use rooms::{Room, Rooms};
pub(crate) use saving::{non_empty, present, required, saved_layouts};
pub(crate) use shape::MAX_COORDINATE;
pub(crate) use space::{Arrangement, Live, Space};
#[cfg(all(test, feature = "tools"))]
pub(crate) use tick::TICKS_AMONG_PARTS;
#[cfg(feature = "tools")]
pub(crate) use tools::*;
pub(crate) use trapezoid::Trapezoid;

/// The latest version of the rules of [`World::step`]. Recordings and exports say which they need. A
/// later version only adds rules, so the buttons of every earlier one replay the same.
pub const PHYSICS_VERSION: u32 = 3;
