//! The edges that a body has yet to take. Bodies whose routes meet share the rest, so giving thousands of them routes
//! to one goal takes a step for each.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::nav::graph::EdgeId;

/// An edge's id, and its index in the graph.
pub(super) type Hop = (EdgeId, u32);

#[derive(Clone, Default)]
pub(crate) struct Itinerary(Option<Arc<Link>>);

struct Link {
    first: Hop,
    /// The number of edges from here to the end of the route.
    length: usize,
    rest: Itinerary,
}

impl Itinerary {
    /// The hops of `backward`, which has the last one first.
    pub fn from_last(backward: impl IntoIterator<Item = Hop>) -> Self {
        backward.into_iter().fold(Self::default(), Self::preceded_by)
    }

    pub fn preceded_by(self, first: Hop) -> Self {
        Self(Some(Arc::new(Link { first, length: self.len() + 1, rest: self })))
    }

    #[inline]
    pub fn split_first(&self) -> Option<(Hop, &Self)> {
        self.0.as_ref().map(|link| (link.first, &link.rest))
    }

    #[inline]
    pub fn first(&self) -> Option<Hop> {
        self.0.as_ref().map(|link| link.first)
    }

    /// The route without its first edge.
    pub fn rest(&self) -> Self {
        self.split_first().map(|(_, rest)| rest.clone()).unwrap_or_default()
    }

    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |link| link.length)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn clear(&mut self) {
        self.0 = None;
    }

    pub fn iter(&self) -> impl Iterator<Item = Hop> + '_ {
        std::iter::successors(self.split_first(), |(_, rest)| rest.split_first()).map(|(hop, _)| hop)
    }
}

/// Link by link, since a long one would overflow the stack.
impl Drop for Link {
    fn drop(&mut self) {
        let mut next = self.rest.0.take();
        while let Some(mut link) = next.and_then(Arc::into_inner) {
            next = link.rest.0.take();
        }
    }
}

impl PartialEq for Itinerary {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Serialize for Itinerary {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        Vec::from_iter(self.iter()).serialize(writer)
    }
}

impl<'de> Deserialize<'de> for Itinerary {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        Ok(Self::from_last(Vec::<Hop>::deserialize(reader)?.into_iter().rev()))
    }
}

impl fmt::Debug for Itinerary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

#[test]
fn a_very_long_one_is_dropped_and_leaves_what_another_shares() {
    let long = Itinerary::from_last((0..200_000).map(|index| (EdgeId(index), index)));
    let other = long.rest().preceded_by((EdgeId(7), 7));
    drop(long);
    assert_eq!(Vec::from_iter(other.iter().take(2)), [(EdgeId(7), 7), (EdgeId(199_998), 199_998)]);
    assert_eq!([other.len(), other.iter().count()], [200_000; 2]);
}
