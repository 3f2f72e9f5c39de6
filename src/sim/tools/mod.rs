//! What only the tools need of the physics. A game does not link this folder.

mod engines;
mod gates;
mod index;
mod item;
mod profiles;
mod shapes;
mod text;

pub(crate) mod scenery;

pub(crate) use super::areas::{AreaRule, MAX_AREA_COST};
pub(crate) use super::rooms::MAX_ROOMS;
pub(crate) use super::shape::ShapeId;
pub(crate) use engines::FirstTick;
pub(crate) use index::Index;
pub(crate) use item::{Grants, Item, ItemKind, MAX_ITEMS};
