//! The standing places that are within a band of distances from some points.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::destinations::{Destination, Destinations, arrival_radius};
use super::value::Band;
use crate::nav::graph::{Columns, Graph, Node, NodeId, Place};
use crate::sim::{Bounds, LevelState, StableHash, Vec2};

/// Sight is tried at every half of the body's width, but at no more places than this for one point.
const MOST_LOOKS: f64 = 2048.0;
/// How many times the stretch between a place that sees and one that does not is halved.
const HALVINGS: usize = 4;
/// How many times an empty band is widened, by twice as much each time.
const WIDENINGS: usize = 8;

/// A goal's point, or where it will come down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Centre {
    pub at: Vec2,
    /// The standing position nearest to it.
    pub place: Option<Place>,
    /// Where it is as its mover is drawn, if it rides one.
    pub aboard: Option<Vec2>,
}

/// How much room a body needs, in px.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fit {
    /// It keeps its centre this far from a brink.
    pub inset: f64,
    /// It goes this far into a band, so that the point can move a little before it has to.
    pub depth: f64,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Field {
    /// They are in order of node.
    patches: Vec<Patch>,
    /// Where a route that leads into the field first gets there.
    pub destinations: Destinations,
    /// Whether its places are in the band, and not just the nearest to that.
    pub is_met: bool,
}

/// What a field has of one node.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Patch {
    pub node: NodeId,
    pub columns: Columns,
    /// Those of them that are deep enough to go to.
    pub inner: Columns,
}

impl Field {
    pub fn new(graph: &Graph, state: &LevelState, centres: &[Centre], band: Band, fit: Fit) -> Self {
        Self::among((graph, state), centres, (band, fit), |_| true)
    }

    /// The same on the nodes that are `allowed`.
    pub fn among(
        (graph, state): (&Graph, &LevelState),
        centres: &[Centre],
        (band, fit): (Band, Fit),
        allowed: impl Fn(NodeId) -> bool,
    ) -> Self {
        let spans_in = |band: Band| {
            let mut spans: BTreeMap<NodeId, Vec<[f64; 2]>> = BTreeMap::new();
            for (node, columns) in
                centres.iter().flat_map(|centre| centre.band_on_nodes(graph, state, band, fit.inset))
            {
                spans.entry(node).or_default().extend(columns.spans());
            }
            spans.retain(|&node, _| allowed(node));
            spans
        };
        let mut spans = spans_in(band);
        let is_met = !spans.is_empty();
        // Failing that, a body gets as near as it can, though no nearer than it may.
        if !is_met && band.min > 0.0 {
            let wider =
                std::iter::successors(Some(graph.profile().width), |by| Some(2.0 * by)).take(WIDENINGS);
            let mut fields =
                wider.map(|by| spans_in(Band { max: band.max + by, needs_sight: false, ..band }));
            spans = fields.find(|spans| !spans.is_empty()).unwrap_or_default();
        } else if !is_met {
            for place in centres.iter().filter_map(|centre| centre.place) {
                spans.entry(place.node).or_default().push([place.position.x; 2]);
            }
        }
        let patch = |(node, spans)| {
            let columns = Columns::of(spans);
            Patch { node, inner: columns.shrunk(fit.depth), columns }
        };
        let patches = Vec::from_iter(spans.into_iter().map(patch));
        let destinations = patches.iter().flat_map(|patch| patch.entrances(graph)).map(Destination::from);
        Self { destinations: Destinations::Any(destinations.collect()), patches, is_met }
    }

    /// A hash of all that [`Self::new`] goes by.
    pub fn key(graph: &Graph, state: &LevelState, centres: &[Centre], band: Band, fit: Fit) -> u64 {
        let mut hash = StableHash::default();
        for word in [graph.layout, state.access_hash(), u64::from(band.needs_sight)] {
            hash.word(word);
        }
        for number in [band.min, band.max, fit.inset, fit.depth] {
            hash.number(number);
        }
        for centre in centres {
            hash.point(centre.at);
            hash.point(centre.aboard.unwrap_or(centre.at));
        }
        hash.finish()
    }

    pub fn patches(&self) -> &[Patch] {
        &self.patches
    }

    #[inline]
    pub fn patch(&self, node: NodeId) -> Option<&Patch> {
        self.patches.binary_search_by_key(&node, |patch| patch.node).ok().map(|index| &self.patches[index])
    }
}

impl Patch {
    /// The ends of its inner spans, and the landings within them.
    fn entrances(&self, graph: &Graph) -> Vec<Place> {
        let landings = graph.arriving(self.node).map(|(_, edge)| edge.to.position.x);
        let mut columns = Vec::from_iter(self.inner.spans().flatten());
        columns.extend(landings.filter(|&x| self.inner.holds(x, 0.0)));
        columns.sort_by(f64::total_cmp);
        columns.dedup();
        columns.into_iter().map(|x| graph.terrain.node(self.node).place_at(x)).collect()
    }
}

impl Centre {
    /// Where it is as `node` is drawn. It returns none for a mover that it does not ride, which is near only now and then.
    pub fn seen_from(&self, graph: &Graph, node: &Node) -> Option<Vec2> {
        let is_shared = |place: Place| graph.terrain.node(place.node).ground().part == node.ground().part;
        match node.motion() {
            None => Some(self.at),
            Some(_) => self.aboard.filter(|_| self.place.is_some_and(is_shared)),
        }
    }

    /// Each node on which a body can wait within `band` of it, with those columns.
    fn band_on_nodes(
        &self,
        graph: &Graph,
        state: &LevelState,
        band: Band,
        inset: f64,
    ) -> Vec<(NodeId, Columns)> {
        let terrain = &graph.terrain;
        let in_band = |node: &Node| {
            let centre = self.seen_from(graph, node)?;
            let columns = Columns::within(node, centre, band.max).and(&Columns::of([node.safe_span(inset)]));
            let too_near =
                if band.min > 0.0 { Columns::within(node, centre, band.min) } else { Columns::default() };
            Some((node.id(), columns.without(&too_near)))
        };
        let nodes = terrain.nodes_ever_in(Bounds::at(self.at).grown(band.max, band.max));
        let can_wait = |node: &&Node| node.is_safe() && terrain.is_there(node, state);
        let mut found = Vec::from_iter(nodes.filter(can_wait).filter_map(in_band));
        if band.needs_sight {
            let length: f64 = found.iter().map(|(_, columns)| columns.length()).sum();
            let pitch = (graph.profile().width / 2.0).max(length / MOST_LOOKS);
            for (id, columns) in &mut found {
                let sees = |x: f64| self.is_seen_from(graph, terrain.node(*id).place_at(x), state);
                *columns = Columns::of(columns.spans().flat_map(|span| spans_where(span, pitch, sees)));
            }
        }
        found.retain(|(_, columns)| !columns.is_empty());
        // A band that is too small for a body to fit into still has the point's own place.
        let own = self.place.filter(|&place| found.is_empty() && self.is_met_at(graph, place, band, state));
        found.extend(own.map(|place| (place.node, Columns::of([[place.position.x; 2]]))));
        found
    }

    fn is_met_at(&self, graph: &Graph, place: Place, band: Band, state: &LevelState) -> bool {
        let (profile, distance) = (graph.profile(), place.position.distance(self.aboard.unwrap_or(self.at)));
        let is_touching = band.max <= arrival_radius(profile);
        let reach = if is_touching { profile.width.max(profile.height) } else { band.max };
        (band.min..=reach).contains(&distance)
            && (!band.needs_sight || self.is_seen_from(graph, place, state))
    }

    fn is_seen_from(&self, graph: &Graph, place: Place, state: &LevelState) -> bool {
        let is_mover = graph.terrain.node(place.node).motion().is_some();
        let shift = self.aboard.filter(|_| is_mover).map_or(Vec2::ZERO, |aboard| self.at - aboard);
        graph.world().has_line_of_fire(place.position + shift, self.at, state)
    }
}

/// The parts of a span in which `holds` does, as far as can be told by trying it every `pitch` px.
fn spans_where([left, right]: [f64; 2], pitch: f64, holds: impl Fn(f64) -> bool) -> Vec<[f64; 2]> {
    let count = ((right - left) / pitch).ceil().max(1.0);
    let columns = (0..=count as usize).map(|index| left + (right - left) * (index as f64 / count));
    let samples = Vec::from_iter(columns.map(|x| (x, holds(x))));
    let border = |mut inside: f64, mut outside: f64| {
        for _ in 0..HALVINGS {
            let middle = (inside + outside) / 2.0;
            *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
        }
        inside
    };
    let part = |pair: &[(f64, bool)]| match [pair[0], pair[1]] {
        [(a, true), (b, true)] => Some([a, b]),
        [(a, true), (b, false)] => Some([a, border(a, b)]),
        [(a, false), (b, true)] => Some([border(b, a), b]),
        _ => None,
    };
    samples.windows(2).filter_map(part).collect()
}
