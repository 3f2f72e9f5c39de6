//! Mends a broken edge with the smallest change that reaches the same destination.

use rayon::prelude::*;

use super::moved::Moves;
use crate::author::ProvenGraph;
use crate::author::anchor::{self, as_proven, destinations};
use crate::author::bake::{Setup, edges_between};
use crate::author::fault::{Cause, Fault};
use crate::author::verify::verify;
use crate::formats::Recording;
use crate::nav::{EdgeId, NodeId, Place, Replay, Terrain};
use crate::sim::{Input, Runs, Side, Vec2};

/// How many whole proofs are tried. Most candidates fail a plain replay before that.
const PROOFS: usize = 200;

/// The `chosen` ones of a proven graph's broken edges that can be mended. Each goes along with its platforms, and
/// gets the smallest change that works, or failing that is searched for again.
pub(crate) fn repair_all(proven_graph: &ProvenGraph, chosen: impl Fn(EdgeId) -> bool) -> Vec<Recording> {
    // An edge that a body has no time to get to lacks another edge before it, and no change of its own mends that.
    let is_wanted = |(edge, fault): &(&Recording, Fault)| chosen(edge.id) && fault.cause != Cause::OutOfTime;
    let broken: Vec<&Recording> = proven_graph.broken().filter(is_wanted).map(|(edge, _)| edge).collect();
    if broken.is_empty() {
        return Vec::new();
    }
    let (terrain, moves) = (proven_graph.terrain(), Moves::new(proven_graph));
    let setup = Setup::new(
        proven_graph.graph.terrain.clone(),
        proven_graph.shapes(),
        proven_graph.settings().clone(),
    );
    let mend = |edge: &&Recording| {
        let edge = Recording { path: Vec::new(), ..moves.carry(terrain, edge) };
        repair(terrain, &edge).or_else(|| search_again(&setup, &edge))
    };
    broken.par_iter().filter_map(mend).collect()
}

/// `recording` as the nearest move that a new search finds between its nodes.
fn search_again(setup: &Setup, recording: &Recording) -> Option<Recording> {
    let (from, to) = ends(&setup.terrain, recording)?;
    let apart = |edge: &Recording| edge.start.distance(recording.start) + edge.end.distance(recording.end);
    let nearest =
        edges_between(setup, from.node, to).into_iter().min_by(|a, b| apart(a).total_cmp(&apart(b)))?;
    Some(Recording { id: recording.id, origin: recording.origin, ..nearest.with_notes_of(recording) })
}

/// How far a take-off may be moved, in px.
fn reach(terrain: &Terrain) -> f64 {
    let profile = terrain.profile();
    profile.jump_distance().max(profile.jump_height()).max(16.0 * terrain.gait().stride())
}

/// Where `recording` would start now, and the node that it is bound for.
fn ends(terrain: &Terrain, recording: &Recording) -> Option<(Place, NodeId)> {
    let profile = terrain.profile();
    let anchor = anchor::take_off(terrain, recording).or_else(|| terrain.nearest(recording.start))?;
    let came_back = recording.span.grown(0.1, 0.5).contains(recording.start);
    let distance = |id| terrain.node(id).nearest(recording.end).position.distance(recording.end);
    let others = destinations(terrain, recording, anchor.node)
        .into_iter()
        .filter(|&to| came_back || to != anchor.node);
    let to = others.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))?;
    // Ground that is further below than this is some other surface.
    let is_near = anchor.position.distance(recording.start) <= reach(terrain)
        && (anchor.position.y - recording.start.y).abs() <= profile.height.max(profile.jump_height() / 2.0);
    is_near.then_some((anchor, to))
}

/// Says how `mended` starts or ends on another platform than the `broken` edge that it was, if it does.
/// A platform that was moved cannot be told from one that stands in for it.
pub(crate) fn change_of_platform(
    terrain: &Terrain,
    broken: &Recording,
    mended: &Recording,
    number: impl Fn(NodeId) -> NodeId,
) -> Option<String> {
    let profile = terrain.profile();
    let elsewhere = |verb: &str, old: Vec2, new: Vec2| {
        let node = terrain.node(terrain.nearest(new)?.node);
        let by = node.point_at(node.confine(old.x)) - old;
        let way = if by.y.abs() > profile.step_height.max(1.0) {
            format!("{:.0} px {}", by.y.abs(), if by.y > 0.0 { "lower" } else { "higher" })
        } else {
            format!("{:.0} px to the {}", by.x.abs(), if by.x > 0.0 { "right" } else { "left" })
        };
        let is_far = by.y.abs() > profile.step_height.max(1.0) || by.x.abs() > profile.width;
        is_far.then(|| format!("{verb} node {}, {way}", number(node.id())))
    };
    let take_off = elsewhere("takes off from", broken.start, mended.start);
    let is_same_landing = mended.span.overlaps(&broken.span.grown(0.1, 0.5));
    let landing = elsewhere("lands on", broken.end, mended.end).filter(|_| !is_same_landing);
    let changes: Vec<String> = take_off.into_iter().chain(landing).collect();
    (!changes.is_empty())
        .then(|| format!("moved to another platform, or with its own: it now {}", changes.join(", and ")))
}

/// `recording` with its take-off moved and its timing changed as little as will make it sound; none
/// if no such change does. A stride of take-off weighs as much as a tick of timing.
pub(in crate::author) fn repair(terrain: &Terrain, recording: &Recording) -> Option<Recording> {
    let (anchor, to) = ends(terrain, recording)?;
    let (node, reach, state) =
        (terrain.node(anchor.node), reach(terrain), anchor::state_at(terrain, recording, anchor));
    let gait = terrain.gait_on(node);
    let spacing = (gait.stride() / 2.0).max(reach / 100.0);
    let steps = (reach / spacing) as i32;
    let mut columns: Vec<f64> = (-steps..=steps)
        .map(|step| node.take_off(anchor.position.x + f64::from(step) * spacing).position.x)
        .collect();
    columns.dedup();
    let speed = gait.start_speed(recording.speed);
    let onward = Side::of(recording.end.x - recording.start.x).map_or(0.0, Side::sign);
    let mut speeds = vec![speed, onward * gait.top_speed, 0.0];
    speeds.dedup();
    let timings = retimings(&recording.inputs, terrain.world.tick_rate() as usize / 3);

    let mut changes = Vec::new();
    for (&x, &new_speed) in columns.iter().flat_map(|x| speeds.iter().map(move |speed| (x, speed))) {
        let moved =
            (x - anchor.position.x).abs() / gait.stride() + 12.0 * (new_speed - speed).abs() / gait.top_speed;
        changes.extend(timings.iter().map(|(ticks, inputs)| (moved + *ticks as f64, x, new_speed, inputs)));
    }
    changes.sort_by(|a, b| a.0.total_cmp(&b.0));
    // A very long edge gets fewer tries, so that a repair always ends in about a second.
    changes.truncate(4_000_000 / recording.inputs.len().max(40));

    let lands = |&&(_, x, speed, inputs): &&(f64, f64, f64, &Runs)| {
        let replay = Replay::new(inputs, anchor.node, to, recording.end.x - recording.start.x);
        replay.trial(terrain, terrain.body_at(node.place_at(x), speed, &state), &state).is_some()
    };
    let mut fragile = None;
    for &(_, x, speed, inputs) in changes.iter().filter(lands).take(PROOFS) {
        let draft = Recording::draft("", node.point_at(x), speed, inputs.clone());
        let changed =
            Recording { start: draft.start, speed: draft.speed, inputs: draft.inputs, ..recording.clone() };
        let Ok(edge) = verify(terrain, &changed).outcome else { continue };
        if edge.take_off_window.is_hittable(gait) {
            return Some(as_proven(terrain, changed, &edge));
        }
        fragile = fragile.or(Some(as_proven(terrain, changed, &edge)));
    }
    fragile
}

/// `inputs` as they are and with one change of timing, each with the ticks that it changes.
fn retimings(inputs: &[Input], most: usize) -> Vec<(usize, Runs)> {
    let mut all = vec![(0, Runs::from(inputs.to_vec()))];
    let changes = (1..inputs.len()).filter(|&tick| inputs[tick] != inputs[tick - 1]).take(12);
    let direction = Input::toward(inputs[0].side());
    for ticks in 1..=most {
        let mut add = |parts: [&[Input]; 3]| all.push((ticks, parts.concat().into()));
        for at in changes.clone() {
            let (earlier, later) = (at.saturating_sub(ticks), (at + ticks).min(inputs.len()));
            // The change of buttons comes sooner or later, with the rest in place or following it.
            add([&inputs[..earlier], &vec![inputs[at]; at - earlier], &inputs[at..]]);
            add([&inputs[..at], &vec![inputs[at - 1]; later - at], &inputs[later..]]);
            add([&inputs[..earlier], &[], &inputs[at..]]);
            add([&inputs[..at], &vec![inputs[at - 1]; ticks], &inputs[at..]]);
        }
        // Running on into coyote time, letting go of Jump, and braking or waiting longer at the end.
        add([&vec![direction; ticks], inputs, &[]]);
        let (kept, last) = (inputs.len().saturating_sub(2 * ticks), inputs[inputs.len() - 1]);
        let without =
            |buttons| inputs[kept..].iter().map(|input| input.with(buttons, false)).collect::<Vec<_>>();
        add([&inputs[..kept], &without(Input::JUMP), &[]]);
        add([&inputs[..kept], &without(Input::LEFT | Input::RIGHT), &[]]);
        add([inputs, &vec![last; ticks * ticks], &[]]);
    }
    let mut seen = rustc_hash::FxHashSet::default();
    all.retain(|(_, inputs)| seen.insert(inputs.clone()));
    all
}
