//! What a driver tells its journey of the body, where a choice depends on more than its place.

use crate::nav::graph::Place;
use crate::sim::Vec2;

/// A body on a node.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Standing {
    pub place: Place,
    /// The column where it would come to rest if it stopped now.
    pub stop: f64,
    /// Whether its driver last said that it had stopped.
    pub has_stopped: bool,
    /// How far from a brink it keeps its centre, and how far from its place it may come to rest, in px.
    pub inset: f64,
    pub tolerance: f64,
}

/// A body that flies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hovering {
    pub feet: Vec2,
    /// Where it would come to rest if it stopped now.
    pub stop: Vec2,
    pub has_stopped: bool,
    /// How far from its place it may come to rest, in px.
    pub tolerance: f64,
}
