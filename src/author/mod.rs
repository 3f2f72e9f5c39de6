//! Making edges and judging them: record, verify, repair, bake, and what can be reached.
//!
//! A game links the bake, the fit, the drill, and what proves their edges. The rest is for the tools.

mod anchor;
mod bake;
mod conditions;
mod drill;
mod fault;
mod fit;
mod fleeting;
mod live;
mod slices;
mod take_off_window;
mod trace;
mod traced_link;
mod verify;

#[cfg(all(test, feature = "tools"))]
mod tests;
#[cfg(feature = "tools")]
mod tools;

pub use bake::Baking;
pub use drill::Drill;
pub use live::LiveGraph;
#[cfg(feature = "tools")]
pub(crate) use tools::*;
