//! The Bake button of an engine's add-on. The add-on reports what the running game has, and plays a drill; this keeps
//! the level's files, bakes and exports, and for the player solves.

mod baking;
mod scene;
mod sign_off;
mod unreachable;

#[cfg(test)]
mod tests;

pub use crate::document::write_atomically;
pub use crate::import::{Watch, kind_by_name};
pub use baking::{Baked, SceneBake, Step};
pub use scene::Scene;
pub use sign_off::{SignOff, item_by_name};
