//! What only the tools need of a graph. A game does not link this folder.

mod edges;
mod nodes;
mod surface;

pub(crate) use super::{Airspace, Condition, Nature, PATH_PARTS, Zone};
pub(crate) use surface::surface_under;
