//! What a new bake has done to the ways from the start.
//!
//! The edges of the last bake no longer work once the level or the profile has changed. But they worked then, and
//! each says where it starts, how long it takes and which platform it lands on, which is enough to time the old ways.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use crate::author::ProvenGraph;
use crate::formats::{Level, Recording, Recordings};
use crate::nav::{Edge, Node, NodeId, Origin, Terrain};
use crate::sim::{Bounds, Index, Vec2};

/// A node is much further away if the way there takes this many times as long, and this many seconds besides.
const DETOUR: (f64, f64) = (1.25, 1.0);

/// How far a span may be from its node's box by rounding, in px.
const ROUNDING: f64 = 0.25;

/// Nodes that the level marks as of no interest are left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ReachChange {
    pub lost: Vec<NodeId>,
    pub gained: Vec<NodeId>,
    /// The places that are now further away, the worst first.
    pub further: Vec<Detour>,
}

/// A place, with the seconds that it took from the start, and that it takes now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Detour {
    pub node: NodeId,
    pub before: f64,
    pub after: f64,
}

/// A place on a platform.
#[derive(Clone, Copy)]
struct Spot {
    platform: usize,
    x: f64,
}

struct Hop {
    from: Spot,
    to: Spot,
    ticks: f64,
}

impl ReachChange {
    /// `before` are the recordings that the bake was merged into, and `after` is the result. A first bake changes nothing.
    pub fn new(level: &Level, before: &Recordings, after: &ProvenGraph) -> Self {
        let terrain = after.terrain();
        // A baked edge that is kept for its notes, though it is broken, was broken before too.
        let is_leftover = |edge: &Recording| {
            after
                .edges
                .get(&edge.id)
                .is_some_and(|(kept, verdict)| **kept == *edge && verdict.outcome.is_err())
        };
        let baked = before.of(after.name()).map(|edge| &**edge).filter(|edge| edge.origin == Origin::Baked);
        let baked = Vec::from_iter(baked.filter(|edge| edge.enabled && !is_leftover(edge)));
        let was_baked = !baked.is_empty() || before.bakes.contains_key(after.name());
        let Some(start) = terrain.start(level.start).filter(|_| was_baked) else { return Self::default() };

        let platforms = Platforms::new(terrain, &baked);
        let others = after.graph.edges().iter().filter(|edge| edge.origin != Origin::Baked);
        let mut old_hops = Vec::from_iter(baked.iter().filter_map(|edge| platforms.hop_as_baked(edge)));
        old_hops.extend(others.map(|edge| hop(edge, |node| platforms.of_node[node.index()])));
        let new_hops = Vec::from_iter(after.graph.edges().iter().map(|edge| hop(edge, NodeId::index)));
        let from = |platform| Spot { platform, x: start.position.x };
        let old_landings = landings(terrain, &old_hops, from(platforms.of_node[start.node.index()]));
        let new_landings = landings(terrain, &new_hops, from(start.node.index()));

        let mut change = Self::default();
        let matters =
            |node: &&Node| !after.notes.get(&node.id()).is_some_and(|&index| level.nodes[index].ignored);
        for node in terrain.nodes.iter().filter(matters) {
            let index = node.id().index();
            let old = seconds_to(terrain, node, old_landings.get(&platforms.of_node[index]));
            match (old, seconds_to(terrain, node, new_landings.get(&index))) {
                (Some(_), None) => change.lost.push(node.id()),
                (None, Some(_)) => change.gained.push(node.id()),
                (Some(before), Some(after)) if after >= DETOUR.0 * before + DETOUR.1 => {
                    change.further.push(Detour { node: node.id(), before, after });
                }
                _ => {}
            }
        }
        change.further.sort_by(|a, b| (b.after - b.before).total_cmp(&(a.after - a.before)));
        change
    }
}

fn hop(edge: &Edge, platform: impl Fn(NodeId) -> usize) -> Hop {
    let [from, to] = [edge.from, edge.to].map(|end| Spot { platform: platform(end.node), x: end.position.x });
    Hop { from, to, ticks: edge.inputs.len() as f64 }
}

/// The platforms of the last bake. One that is still a node has that node's index, and the others follow.
struct Platforms<'a> {
    terrain: &'a Terrain,
    /// The spans that are no node's box now, each with its index.
    changed: Index<(usize, Bounds)>,
    /// Whether each node's box is a span.
    is_unchanged: Vec<bool>,
    /// The platform that each node was, or was a part of.
    of_node: Vec<usize>,
}

impl<'a> Platforms<'a> {
    fn new(terrain: &'a Terrain, baked: &[&Recording]) -> Self {
        let bits = |span: Bounds| [span.min.x, span.min.y, span.max.x, span.max.y].map(f64::to_bits);
        let spans = BTreeMap::from_iter(baked.iter().map(|edge| (bits(edge.span), edge.span)));
        let (mut is_unchanged, mut changed) = (vec![false; terrain.nodes.len()], Vec::new());
        for span in spans.into_values() {
            match terrain
                .nodes_in(with_rounding(span))
                .find(|node| node.bounds().corner_distance(span) <= ROUNDING)
            {
                Some(node) => is_unchanged[node.id().index()] = true,
                None => changed.push((terrain.nodes.len() + changed.len(), span)),
            }
        }
        let index = Index::new(changed.iter().map(|&entry| (with_rounding(entry.1), entry)).collect());
        let mut platforms = Self { terrain, changed: index, is_unchanged, of_node: Vec::new() };
        platforms.of_node = terrain.nodes.iter().map(|node| platforms.forerunner(node)).collect();
        platforms.follow_moves(&changed, baked);
        platforms
    }

    fn changed_in(&self, region: Bounds) -> impl Iterator<Item = (usize, Bounds)> {
        self.changed.within(region, usize::MAX).into_iter().flatten().copied()
    }

    /// The platform that was where `node` is.
    fn forerunner(&self, node: &Node) -> usize {
        let (own, bounds) = (node.id().index(), node.bounds());
        let spans = self.changed_in(bounds).filter(|_| !self.is_unchanged[own]);
        spans
            .min_by(|a, b| a.1.corner_distance(bounds).total_cmp(&b.1.corner_distance(bounds)))
            .map_or(own, |(index, _)| index)
    }

    /// A span that has no node now has been moved, if there is a new node that is near it or of its size.
    fn follow_moves(&mut self, changed: &[(usize, Bounds)], baked: &[&Recording]) {
        let (terrain, profile) = (self.terrain, self.terrain.profile());
        let taken_off_from = BTreeSet::from_iter(baked.iter().filter_map(|edge| {
            let place = terrain.place_by(edge.start)?;
            (place.position.distance(edge.start) <= ROUNDING).then_some(place.node)
        }));
        let is_new = |node: &&Node| {
            let index = node.id().index();
            self.of_node[index] == index && !self.is_unchanged[index] && !taken_off_from.contains(&node.id())
        };
        let mut new = Vec::from_iter(terrain.nodes.iter().filter(is_new));
        let filled = BTreeSet::from_iter(self.of_node.clone());
        for &(platform, span) in changed.iter().filter(|(platform, _)| !filled.contains(platform)) {
            let near = span.grown(profile.jump_distance(), profile.jump_height() + profile.height);
            let is_like =
                |bounds: Bounds| bounds.size().distance(span.size()) <= ROUNDING || bounds.overlaps(&near);
            let gap = |&place: &usize| new[place].bounds().corner_distance(span);
            let like = (0..new.len()).filter(|&place| is_like(new[place].bounds()));
            if let Some(place) = like.min_by(|a, b| gap(a).total_cmp(&gap(b))) {
                self.of_node[new.swap_remove(place).id().index()] = platform;
            }
        }
    }

    fn hop_as_baked(&self, edge: &Recording) -> Option<Hop> {
        let landing = self.changed_in(edge.span).find(|(_, span)| *span == edge.span).map(|(index, _)| index);
        Some(Hop {
            from: Spot { platform: self.under(edge.start)?, x: edge.start.x },
            to: Spot { platform: landing.or_else(|| self.under(edge.end))?, x: edge.end.x },
            ticks: edge.inputs.len() as f64,
        })
    }

    /// A platform that nothing landed on has no span, and is taken for the nearest node.
    fn under(&self, feet: Vec2) -> Option<usize> {
        let node = self.terrain.place_by(feet).map(|place| place.node.index());
        let around = self.changed_in(Bounds::at(feet)).min_by(|a, b| a.1.size().y.total_cmp(&b.1.size().y));
        let nearest = || Some(self.of_node[self.terrain.nearest(feet)?.node.index()]);
        node.filter(|&node| self.is_unchanged[node]).or(around.map(|(index, _)| index)).or_else(nearest)
    }
}

fn with_rounding(span: Bounds) -> Bounds {
    span.grown(ROUNDING, ROUNDING)
}

/// For each platform that `hops` lead to from `start`, the x of each landing there and the ticks until then.
fn landings(terrain: &Terrain, hops: &[Hop], start: Spot) -> BTreeMap<usize, Vec<(f64, f64)>> {
    let mut leaving: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (index, hop) in hops.iter().enumerate() {
        leaving.entry(hop.from.platform).or_default().push(index);
    }
    let (mut found, mut soonest) = (BTreeMap::<usize, Vec<_>>::new(), vec![f64::INFINITY; hops.len()]);
    // The bits of numbers that are not negative are in the order of the numbers.
    let mut waiting = BinaryHeap::from([Reverse((0.0_f64.to_bits(), None::<usize>))]);
    while let Some(Reverse((bits, by))) = waiting.pop() {
        let (ticks, here) = (f64::from_bits(bits), by.map_or(start, |index| hops[index].to));
        if by.is_some_and(|index| ticks > soonest[index]) {
            continue;
        }
        found.entry(here.platform).or_default().push((here.x, ticks));
        for &index in leaving.get(&here.platform).into_iter().flatten() {
            let landing =
                ticks + (hops[index].from.x - here.x).abs() / terrain.gait().stride() + hops[index].ticks;
            if landing < soonest[index] {
                soonest[index] = landing;
                waiting.push(Reverse((landing.to_bits(), Some(index))));
            }
        }
    }
    found
}

/// The seconds to the middle of `node`, by the best of the `landings` on its platform.
fn seconds_to(terrain: &Terrain, node: &Node, landings: Option<&Vec<(f64, f64)>>) -> Option<f64> {
    let middle = node.bounds().centre().x;
    let ticks = landings?.iter().map(|(x, ticks)| ticks + (middle - x).abs() / terrain.gait().stride());
    Some(ticks.reduce(f64::min)? / f64::from(terrain.world.tick_rate()))
}
