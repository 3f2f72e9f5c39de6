//! Makes a big graph quick to search, by nested dissection.
//!
//! The edge ends are halved into districts, and those again, down to small leaves. A passage is an edge, or a walk from
//! one leaf into another. It belongs to the smallest district that has both of its ends, and passages are ranked
//! by their districts from the leaves up. Each district has a table of the costs between its own passages and those
//! across its border, by way of passages that rank below both. So a route is found from the tables above its two
//! ends, and a change of price concerns only the tables above its edge.

pub(super) mod build;
mod cache;
mod descent;
mod districts;
mod scratch;
mod search;
mod split;
mod sums;
mod table;
pub(super) mod tables;

pub(crate) use build::prepared;
pub(crate) use cache::{ADDITIONS, HierarchyCache};
pub(crate) use search::FarSearch;
