//! What only the tools need of a graph. A game does not link this folder.

mod edges;
mod nodes;
mod surface;

pub(crate) use super::edge::Condition;
pub(crate) use super::{Airspace, Zone, ZoneKind};
pub(crate) use surface::surface_under;
