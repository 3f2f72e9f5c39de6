//! The places that satisfy a goal.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::nav::graph::{NodeId, Place};
use crate::sim::Profile;

/// A place where a route may end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Destination {
    pub place: Place,
    /// What ending here costs, in ticks, such as for the climb that is still to come.
    pub ticks: f64,
}

/// The set of places that a goal has been resolved to. A route ends at whichever makes the whole of it cheapest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Destinations {
    /// Most goals have one place, and this takes no allocation.
    One(Destination),
    /// They are in order of node.
    Any(Arc<[Destination]>),
}

impl Destinations {
    /// The set of `place` alone, or the empty one.
    pub fn of(place: Option<Place>) -> Self {
        place.map_or_else(|| Self::Any(Arc::default()), |place| Self::One(place.into()))
    }

    /// The place on the node of `place` that is nearest to it.
    #[inline]
    pub fn nearest_on_node(&self, place: Place) -> Option<Place> {
        if let Self::One(only) = self {
            return (only.place.node == place.node).then_some(only.place);
        }
        let distance = |other: &Place| (other.position.x - place.position.x).abs();
        let places = on_node(self, place.node).iter().map(|destination| destination.place);
        places.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

/// Those of `all`, which are in order of node, that are on `node`.
#[inline]
pub(crate) fn on_node(all: &[Destination], node: NodeId) -> &[Destination] {
    let rest = &all[all.partition_point(|other| other.place.node < node)..];
    &rest[..rest.partition_point(|other| other.place.node == node)]
}

impl std::ops::Deref for Destinations {
    type Target = [Destination];

    #[inline]
    fn deref(&self) -> &[Destination] {
        match self {
            Self::One(only) => std::slice::from_ref(only),
            Self::Any(all) => all,
        }
    }
}

impl From<Place> for Destination {
    fn from(place: Place) -> Self {
        Self { place, ticks: 0.0 }
    }
}

/// A body at rest this near its goal has arrived, in px.
pub(crate) fn arrival_radius(profile: &Profile) -> f64 {
    2.0 * profile.fineness()
}
