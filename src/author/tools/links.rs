//! Setting links down on one profile's nodes. Nothing proves a link, but it needs ground at both ends.

use std::fmt;

use crate::author::anchor::link_end;
use crate::formats::PlacedLink;
use crate::nav::{Edge, EdgeId, Terrain};
use crate::sim::{Needs, Vec2};

/// One of a level's links that a profile cannot use.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LooseLink {
    /// The link's index in the level's list.
    pub index: usize,
    title: String,
    /// The end that has no ground.
    pub at: Vec2,
}

impl fmt::Display for LooseLink {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} has no ground at ({:.0}, {:.0})", self.title, self.at.x, self.at.y)
    }
}

/// A flyer takes none.
pub(crate) fn place_links(terrain: &Terrain, links: &[PlacedLink]) -> (Vec<Edge>, Vec<LooseLink>) {
    let (mut edges, mut loose) = (Vec::new(), Vec::new());
    if terrain.airspace.is_some() {
        return (edges, loose);
    }
    for (index, (link, id)) in links.iter().zip(PlacedLink::ids(links)).enumerate() {
        let gate =
            link.gate.as_ref().and_then(|gate| Some((terrain.world.gate(&gate.name)?, gate.is_negated)));
        let needs = gate.map_or(Needs::NONE, |(gate, is_negated)| Needs::of(gate, !is_negated));
        let edge = |id, ends| Edge {
            id,
            name: link.name.clone(),
            ..Edge::straight_link(terrain, ends, link.ticks.max(1)).needing(terrain, needs)
        };
        match [link.from, link.to].map(|end| link_end(terrain, end)) {
            [Some(from), Some(to)] => {
                edges.push(edge(id, [from, to]));
                edges.extend(link.both_ways.then(|| edge(EdgeId(id.0 + 1), [to, from])));
            }
            [None, _] => loose.push(LooseLink { index, title: link.title(), at: link.from }),
            [_, None] => loose.push(LooseLink { index, title: link.title(), at: link.to }),
        }
    }
    (edges, loose)
}
