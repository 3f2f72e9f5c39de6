//! A number and a colour for each node, which stay with it through edits.

use std::collections::BTreeMap;

use super::Ink;
use crate::nav::{NodeId, Terrain};
use crate::sim::{Bounds, Index, Vec2};

/// How many nodes that are gone are remembered, for undo to bring back.
const REMEMBERED: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tag {
    /// The node's number, which is its id until an edit puts the nodes in another order.
    pub number: NodeId,
    pub colour: usize,
}

#[derive(Debug, Default)]
pub(super) struct Tags {
    /// The tag of each node.
    pub tags: Vec<Tag>,
    /// The tags of nodes that are gone, the latest first.
    gone: Vec<(Bounds, Tag)>,
    next_number: u32,
}

impl Tags {
    /// A node has the tag of the `earlier` one that it is, or was before it was moved or reshaped.
    pub fn new(terrain: &Terrain, earlier: Option<(&Terrain, &Self)>) -> Self {
        let mut heirs = Heirs { terrain, tags: vec![None; terrain.nodes.len()], gone: Vec::new() };
        let mut next_number = 0;
        if let Some((old, before)) = earlier {
            heirs.inherit(old, before);
            next_number = before.next_number;
        }
        for index in 0..terrain.nodes.len() {
            if heirs.tags[index].is_none() {
                heirs.tags[index] =
                    Some(Tag { number: NodeId(next_number), colour: heirs.new_colour(index) });
                next_number += 1;
            }
        }
        let gone = heirs.gone.into_iter().flatten().take(REMEMBERED).collect();
        Self { tags: heirs.tags.into_iter().flatten().collect(), gone, next_number }
    }
}

struct Heirs<'a> {
    terrain: &'a Terrain,
    tags: Vec<Option<Tag>>,
    /// Each is taken out as a node inherits it.
    gone: Vec<Option<(Bounds, Tag)>>,
}

impl Heirs<'_> {
    fn inherit(&mut self, old: &Terrain, before: &Tags) {
        for (node, &tag) in old.nodes.iter().zip(&before.tags) {
            match self.terrain.twin_of(node) {
                Some(twin) => self.tags[twin.index()] = Some(tag),
                None => self.gone.push(Some((node.bounds(), tag))),
            }
        }
        let just_gone = self.gone.len();
        self.gone.extend(before.gone.iter().copied().map(Some));
        let ends = |bounds: Bounds| [bounds.min, bounds.max];
        self.inherit_alike(0..self.gone.len(), ends);
        // Another width changes every length, and then equal lengths mean nothing.
        if old.profile().width == self.terrain.profile().width {
            self.inherit_alike(0..just_gone, |bounds| [bounds.size(), Vec2::ZERO]);
        }
        self.inherit_nearest(0..just_gone);
        // What is left was changed beyond knowing, if as many nodes have come as have gone.
        self.inherit_alike(0..just_gone, |_| [Vec2::ZERO; 2]);
        self.inherit_nearest(just_gone..self.gone.len());
    }

    /// Pairs, in order, the nodes and those `among` the gone that have the same `key`, where they are as many.
    fn inherit_alike(&mut self, among: std::ops::Range<usize>, key: impl Fn(Bounds) -> [Vec2; 2]) {
        let key = |bounds| key(bounds).map(|point| [point.x, point.y].map(|v| (v * 16.0).round() as i64));
        let mut alike: BTreeMap<_, (Vec<usize>, Vec<usize>)> = BTreeMap::new();
        for index in among {
            if let Some((bounds, _)) = self.gone[index] {
                alike.entry(key(bounds)).or_default().0.push(index);
            }
        }
        for (index, node) in
            self.terrain.nodes.iter().enumerate().filter(|&(index, _)| self.tags[index].is_none())
        {
            alike.entry(key(node.bounds())).or_default().1.push(index);
        }
        for (gone, nodes) in alike.into_values().filter(|(gone, nodes)| gone.len() == nodes.len()) {
            for (index, node) in gone.into_iter().zip(nodes) {
                self.tags[node] = self.gone[index].take().map(|(_, tag)| tag);
            }
        }
    }

    /// Pairs the nodes with those `among` the gone that were about there, the likest first.
    fn inherit_nearest(&mut self, among: std::ops::Range<usize>) {
        let places = Index::new(
            among.filter_map(|index| Some((self.gone[index]?.0, (self.gone[index]?.0, index)))).collect(),
        );
        let (profile, mut pairs) = (self.terrain.profile(), Vec::new());
        for node in self.terrain.nodes.iter().filter(|node| self.tags[node.id().index()].is_none()) {
            let own = node.bounds();
            for (old, index) in places
                .within(own.grown(profile.width, 3.0 * profile.height), usize::MAX)
                .into_iter()
                .flatten()
            {
                pairs.push((
                    own.min.distance(old.min) + own.max.distance(old.max),
                    node.id().index(),
                    *index,
                ));
            }
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, node, index) in pairs {
            if self.tags[node].is_none() {
                self.tags[node] = self.gone[index].take().map(|(_, tag)| tag);
            }
        }
    }

    /// The colour whose nearest use so far is furthest from the node.
    fn new_colour(&self, index: usize) -> usize {
        let (profile, own) = (self.terrain.profile(), self.terrain.nodes[index].bounds());
        let reach = 2.0 * profile.jump_distance().max(4.0 * profile.height);
        let mut nearest = [f64::INFINITY; Ink::NODE_COLOURS];
        for other in self.terrain.nodes_in(own.grown(reach, reach)) {
            let Some(Tag { colour, .. }) = self.tags[other.id().index()] else { continue };
            let both = own.union(other.bounds()).size() - own.size() - other.bounds().size();
            nearest[colour] = nearest[colour].min(both.map(|gap| gap.max(0.0)).distance(Vec2::ZERO));
        }
        let in_turn = (0..Ink::NODE_COLOURS).rev().map(|k| (k + index) % Ink::NODE_COLOURS);
        in_turn.max_by(|&a, &b| nearest[a].total_cmp(&nearest[b])).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::scenes::solid;
    use crate::sim::{Profile, Shape};

    fn grid() -> Vec<Shape> {
        (0..100).map(|k| solid(k / 10 * 120, k % 10 * 90, 50, 8)).collect()
    }

    #[test]
    fn neighbours_differ_in_colour_and_numbers_start_as_ids() {
        let terrain = Terrain::new(&grid(), &Profile::default(), 60);
        let tags = Tags::new(&terrain, None).tags;
        for (node, tag) in terrain.nodes.iter().zip(&tags) {
            let mut neighbours =
                terrain.nodes_in(node.bounds().grown(70.0, 91.0)).filter(|other| other.id() != node.id());
            assert!(
                tag.number == node.id()
                    && neighbours.all(|other| tags[other.id().index()].colour != tag.colour)
            );
        }
    }

    #[test]
    fn each_platform_keeps_its_tag_through_edits_and_undo() {
        let edits: [fn(&mut Vec<Shape>, &mut Profile); 7] = [
            |shapes, _| shapes[3] = solid(2000, 7, 50, 8),
            |shapes, _| shapes[40] = solid(460, 16, 90, 8),
            |shapes, _| shapes.push(solid(-500, 0, 50, 8)),
            |shapes, _| shapes[7].kind = crate::sim::Kind::Hazard,
            |shapes, _| shapes[7].kind = crate::sim::Kind::Solid,
            |shapes, _| {
                *shapes = shapes
                    .iter()
                    .map(|shape| shape.reshaped(shape.geometry.mapped(|p| p + Vec2::new(33.0, 47.0))))
                    .collect()
            },
            |_, profile| profile.width = 20.0,
        ];
        let (mut shapes, mut profile) = (grid(), Profile::default());
        let mut terrain = Terrain::new(&shapes, &profile, 60);
        let mut tags = Tags::new(&terrain, None);
        let first = tags.tags.clone();
        for (step, edit) in edits.into_iter().enumerate() {
            edit(&mut shapes, &mut profile);
            let after = Terrain::new(&shapes, &profile, 60);
            tags = Tags::new(&after, Some((&terrain, &tags)));
            terrain = after;
            for (index, shape) in shapes.iter().enumerate() {
                let Some(node) = terrain.node_near(shape.bounds().min, 1.0) else { continue };
                let tag = tags.tags[node.id().index()];
                assert!(
                    tag.number.index() == index && first.get(index).is_none_or(|first| *first == tag),
                    "{step}: {index}"
                );
            }
        }
    }
}
