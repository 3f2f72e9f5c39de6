//! Puts a bake in place of the last one, keeping ids and all that a designer did.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::author::bake::{Bake, FoundEdge};
use crate::author::tools::record::are_alike;
use crate::author::verify;
use crate::formats::{BakeMark, Recording, Recordings};
use crate::nav::{Edge, Node, NodeId, Origin, Terrain};
use crate::sim::{Bounds, Runs, Vec2};

/// Of several edges between two nodes, two are the same move if their ends are, all told, no more than
/// this many seconds' run apart.
const SAME_MOVE: f64 = 1.5;

/// What being of another kind counts for against that, in seconds.
const OTHER_KIND: f64 = 0.75;

impl Bake {
    /// Replaces this profile's baked edges in `recordings`. One that is still the same move keeps its id
    /// and its notes, and one with notes stays even if it was not found again. None is added where the
    /// designer has made or deleted one like it.
    pub fn merge_into(&self, recordings: &mut Recordings) {
        let (terrain, profile) = (&*self.setup.terrain, self.profile());
        self.adopt_retyped(recordings);
        let found = self.wanted(recordings);
        let is_ours = |edge: &mut Arc<Recording>| edge.profile == profile && edge.origin == Origin::Baked;
        let old: Vec<Arc<Recording>> = recordings.edges.extract_if(.., is_ours).collect();
        let (mut is_replaced, mut new) = (vec![false; old.len()], Vec::new());
        for (FoundEdge { recording, .. }, forerunner) in found.iter().zip(forerunners(terrain, &old, &found))
        {
            let recording = Recording::clone(recording);
            let Some(index) = forerunner else {
                new.push(recording);
                continue;
            };
            recordings
                .edges
                .push(Arc::new(Recording { id: old[index].id, ..recording.with_notes_of(&old[index]) }));
            is_replaced[index] = true;
        }
        let lost =
            old.into_iter().zip(is_replaced).filter(|(edge, is_replaced)| !is_replaced && edge.has_notes());
        recordings.edges.extend(lost.map(|(edge, _)| edge));
        recordings.edges.sort_by_key(|edge| edge.id);
        recordings.add(new);
        let mark = BakeMark::new(&self.shapes, &terrain.world, &self.setup.settings);
        recordings.bakes.insert(profile.into(), mark);
    }

    /// Makes a recorded edge of each baked one that the designer has typed over. On a level that has not changed, nothing
    /// else changes where or when an edge lands.
    fn adopt_retyped(&self, recordings: &mut Recordings) {
        let (terrain, profile) = (&*self.setup.terrain, self.profile());
        let mark = recordings.bakes.get(profile);
        if !mark.is_some_and(|mark| mark.is_for(&self.shapes, &terrain.world, &self.setup.settings)) {
            return;
        }
        let found = FxHashSet::from_iter(self.edges.iter().map(|find| key(&find.recording)));
        let is_other = |edge: &&mut Arc<Recording>| {
            edge.profile == profile && edge.origin == Origin::Baked && !found.contains(&key(edge))
        };
        for recording in recordings.edges.iter_mut().filter(is_other) {
            if verify(terrain, recording).outcome.is_ok_and(|edge| !recording.lands_as_made(&edge)) {
                Arc::make_mut(recording).origin = Origin::Recorded;
            }
        }
    }

    /// The edges that the designer has neither made nor deleted.
    fn wanted(&self, recordings: &Recordings) -> Vec<&FoundEdge> {
        let (terrain, profile) = (&*self.setup.terrain, self.profile());
        let mut theirs: FxHashMap<NodeId, Vec<Edge>> = FxHashMap::default();
        for recording in recordings.of(profile).filter(|edge| edge.origin == Origin::Recorded) {
            // A link or a fragile one does not stand in the way of an edge that followers can rely on.
            if let Ok(edge) = verify(terrain, recording).outcome
                && !recording.is_link()
                && (!recording.enabled
                    || edge.take_off_window.is_hittable(terrain.gait_on(terrain.node(edge.from.node))))
            {
                theirs.entry(edge.from.node).or_default().push(edge);
            }
        }
        let mut rejected: FxHashMap<NodeId, Vec<_>> = FxHashMap::default();
        for entry in recordings.rejected.iter().filter(|entry| entry.profile == profile) {
            if let Some((from, to)) = terrain.nearest(entry.start).zip(terrain.nearest(entry.end)) {
                rejected.entry(from.node).or_default().push([from, to]);
            }
        }
        let is_wanted = |FoundEdge { edge, .. }: &&FoundEdge| {
            let mut made = theirs.get(&edge.from.node).into_iter().flatten();
            let mut deleted = rejected.get(&edge.from.node).into_iter().flatten();
            !made.any(|other| are_alike(terrain, other, edge))
                && !deleted.any(|&ends| edge.does_the_job_of(terrain, ends))
        };
        self.edges.iter().filter(is_wanted).collect()
    }
}

/// The same for edges that start alike and have the same buttons.
fn key(edge: &Recording) -> ([u64; 3], Runs) {
    ([edge.start.x, edge.start.y, edge.speed].map(f64::to_bits), edge.inputs.clone())
}

/// For each of `new`, the index of the one of `old` that is the same move. None is given twice.
fn forerunners(terrain: &Terrain, old: &[Arc<Recording>], new: &[&FoundEdge]) -> Vec<Option<usize>> {
    let mut exact: FxHashMap<_, usize> = old.iter().map(|edge| key(edge)).zip(0..).collect();
    let ends = anchored(terrain, old);
    // The same buttons may lead to another node now.
    let mut found: Vec<Option<usize>> = Vec::new();
    for FoundEdge { recording, edge, .. } in new {
        let same = exact.remove(&key(recording));
        found.push(same.filter(|&index| ends[index][1].contains(&edge.to.node)));
    }

    // What is left on each side, by the nodes that it joins.
    let mut is_taken = vec![false; old.len()];
    let mut left: BTreeMap<[NodeId; 2], [Vec<usize>; 2]> = BTreeMap::new();
    for (index, FoundEdge { edge, .. }) in new.iter().enumerate() {
        match found[index] {
            Some(taken) => is_taken[taken] = true,
            None => left.entry([edge.from.node, edge.to.node]).or_default()[1].push(index),
        }
    }
    for (index, [starts, landings]) in ends.iter().enumerate().filter(|(index, _)| !is_taken[*index]) {
        for pair in starts.iter().flat_map(|&from| landings.iter().map(move |&to| [from, to])) {
            if let Some([olds, _]) = left.get_mut(&pair) {
                olds.push(index);
            }
        }
    }

    let mut pairs: Vec<(f64, usize, usize)> = Vec::new();
    for [olds, news] in left.into_values() {
        for &from in &olds {
            let kind = verify(terrain, &old[from]).kind;
            for &to in &news {
                let edge = &new[to].edge;
                let apart = (old[from].start.x - edge.from.position.x).abs()
                    + (old[from].end.x - edge.to.position.x).abs();
                let unlikeness =
                    apart / terrain.gait().top_speed + if kind == edge.kind { 0.0 } else { OTHER_KIND };
                if unlikeness <= SAME_MOVE || (olds.len(), news.len()) == (1, 1) {
                    pairs.push((unlikeness, from, to));
                }
            }
        }
    }
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2))));
    for (_, from, to) in pairs {
        if found[to].is_none() && !is_taken[from] {
            found[to] = Some(from);
            is_taken[from] = true;
        }
    }
    found
}

/// The nodes that each edge's take-off and landing may be on now that platforms have moved. There are
/// several where nodes are a step apart, or meet at a fork.
fn anchored(terrain: &Terrain, edges: &[Arc<Recording>]) -> Vec<[Vec<NodeId>; 2]> {
    let profile = terrain.profile();
    let points = || edges.iter().map(|edge| [edge.start, edge.end]);
    // A node that edges still stand on was there before, and so is not a platform that came from afar.
    let unmoved: FxHashSet<NodeId> =
        points().flatten().filter_map(|point| Some(terrain.place_by(point)?.node)).collect();
    let nodes = |point: Vec2| {
        let Some(nearest) = terrain.nearest(point) else { return Vec::new() };
        let radius = nearest.position.distance(point) + profile.step_height.max(profile.width / 4.0);
        let is_near = |node: &&Node| {
            let reach =
                profile.height + if unmoved.contains(&node.id()) { 0.0 } else { profile.jump_height() };
            node.nearest(point).position.distance(point) <= radius.min(reach)
        };
        terrain.nodes_in(Bounds::at(point).grown(radius, radius)).filter(is_near).map(Node::id).collect()
    };
    points().map(|ends| ends.map(nodes)).collect()
}
