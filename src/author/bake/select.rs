//! Keeps few of the many landings that a search finds: fast, forgiving, and well spread.

use super::explore::{Exploration, Landing};
use crate::author::verify::{as_proven, verify};
use crate::formats::Recording;
use crate::nav::{Edge, Origin, Place, Terrain};

/// A second edge between two nodes has to save this much on the first, in seconds.
pub(super) const WORTHWHILE: f64 = 1.0;

/// What a change of buttons counts for against an edge, in seconds.
const FUSS: f64 = 0.07;

/// A window this many strides wide is as forgiving as need be.
const WIDE: f64 = 3.0;

/// What having no window counts for against an edge, in seconds.
const FRAGILITY: f64 = 0.4;

/// How many similar landings are proven, at most, in search of a wide window.
const AUDITIONS: usize = 4;

/// How many landings on one node may fail their proof before the rest are given up.
const FAILURES: usize = 40;

struct Candidate<'a> {
    landing: &'a Landing,
    from: f64,
    cost: f64,
    score: f64,
}

pub(super) fn select(terrain: &Terrain, exploration: &Exploration) -> Vec<(Recording, Edge)> {
    let second = f64::from(terrain.world.tick_rate());
    let mut candidates: Vec<Candidate> = (exploration.landings.iter())
        .map(|landing| {
            let take_off = &exploration.take_offs[landing.take_off];
            let cost = f64::from(landing.end.ticks) + take_off.run_up;
            // Ground covered in the air need not be walked, so it counts for the edge, in part.
            let covered = (landing.to.position.x - take_off.position.x).abs() / terrain.gait().stride();
            let score = cost - 0.5 * covered + FUSS * second * f64::from(landing.changes);
            Candidate { landing, from: take_off.position.x, cost, score }
        })
        .collect();
    candidates.sort_by(|a, b| a.landing.to.node.cmp(&b.landing.to.node).then(a.score.total_cmp(&b.score)));
    let groups = candidates.chunk_by(|a, b| a.landing.to.node == b.landing.to.node);
    groups.flat_map(|group| spread(terrain, exploration, group)).collect()
}

/// The edges to keep of `candidates`, which all land on one node and are in order of score.
fn spread(terrain: &Terrain, exploration: &Exploration, candidates: &[Candidate]) -> Vec<(Recording, Edge)> {
    let (second, stride) = (f64::from(terrain.world.tick_rate()), terrain.gait().stride());
    let detour = |c: &Candidate, from: f64, to: f64| {
        ((c.from - from).abs() + (c.landing.to.position.x - to).abs()) / stride
    };
    let mut kept: Vec<(Recording, Edge)> = Vec::new();
    let (mut tried, mut failures) = (vec![false; candidates.len()], 0);
    for (index, lead) in candidates.iter().enumerate() {
        let serves = |(_, edge): &(Recording, Edge)| {
            detour(lead, edge.from.position.x, edge.to.position.x) + edge.cost
                <= lead.cost + WORTHWHILE * second
        };
        if tried[index] || failures >= FAILURES || kept.iter().any(serves) {
            continue;
        }
        let similar = |other: &Candidate| {
            detour(other, lead.from, lead.landing.to.position.x) <= WORTHWHILE * second / 2.0
        };
        let mut best: Option<(f64, (Recording, Edge))> = None;
        let mut auditions = 0;
        for (other, candidate) in candidates.iter().enumerate().skip(index).filter(|(_, c)| similar(c)) {
            if auditions == AUDITIONS || best.as_ref().is_some_and(|(score, _)| *score <= candidate.score) {
                break;
            }
            if std::mem::replace(&mut tried[other], true) {
                continue;
            }
            auditions += 1;
            let Some(made) = prove(terrain, exploration, candidate.landing) else {
                failures += 1;
                continue;
            };
            let score = candidate.score
                + FRAGILITY * second * (1.0 - made.1.launch.width() / (WIDE * stride)).max(0.0);
            if best.as_ref().is_none_or(|(best, _)| score < *best) {
                best = Some((score, made));
            }
        }
        kept.extend(best.map(|(_, made)| made));
    }
    kept.sort_by(|a, b| a.0.start.x.total_cmp(&b.0.start.x));
    kept
}

/// The edge that `landing` makes, if it is sound and a follower can hit it with no snap.
fn prove(terrain: &Terrain, exploration: &Exploration, landing: &Landing) -> Option<(Recording, Edge)> {
    let take_off = &exploration.take_offs[landing.take_off];
    let draft = Recording::draft(
        &terrain.profile().name,
        take_off.position,
        take_off.speed,
        exploration.inputs(landing.end),
    );
    let recording = Recording { origin: Origin::Baked, ..draft }
        .ending(landing.to.position, terrain.node(landing.to.node).bounds());
    let edge = verify(terrain, &recording).outcome.ok()?;
    (edge.to.node == landing.to.node && edge.launch.is_hittable(terrain.gait()))
        .then(|| (as_proven(terrain, recording, &edge), edge))
}

/// Whether `edge` would stand in for one between `from` and `to`.
pub(super) fn stands_in(terrain: &Terrain, from: Place, to: Place, edge: &Edge) -> bool {
    let apart = (from.position.x - edge.from.position.x).abs() + (to.position.x - edge.to.position.x).abs();
    (from.node, to.node) == (edge.from.node, edge.to.node)
        && apart <= WORTHWHILE / 2.0 * terrain.gait().top_speed
}
