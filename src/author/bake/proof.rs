//! Proves that a landing which a search has found makes an edge that a body can count on.

use super::FoundEdge;
use super::risk::starts_barely;
use super::setup::Setup;
use crate::author::anchor::as_proven;
use crate::author::conditions::has_window;
use crate::author::verify::{Verdict, verify, verify_untimed};
use crate::formats::Recording;
use crate::nav::{NodeId, Terrain};

/// With a margin, how many seconds a move has to save if a game's body might miss it.
pub(super) const RISK: f64 = 20.0;

/// To how many seconds a follower can time a take-off, and a pilot, for which there is a margin.
const PUNCTUALITY: [f64; 2] = [0.06, 0.25];

/// The edge that `recording` makes between `nodes`, if it is sound and allowed, and a follower can hit it with no snap.
pub(super) fn prove(
    setup: &Setup,
    recording: Recording,
    nodes: [NodeId; 2],
    price: f64,
) -> Option<FoundEdge> {
    timed(setup, audition(setup, recording, nodes, price)?)
}

/// The same with no timing yet. Among movers that is most of a proof's work, and few finds are kept.
pub(super) fn audition(
    setup: &Setup,
    recording: Recording,
    nodes: [NodeId; 2],
    price: f64,
) -> Option<FoundEdge> {
    let terrain = &*setup.terrain;
    let Verdict { outcome, path, .. } = verify_untimed(terrain, &recording);
    let edge = outcome.ok()?;
    // In a pit that is hardly wider than the body, there is no window to miss.
    let from = terrain.node(edge.from.node);
    let works_anywhere = edge.start_speed == 0.0 && edge.take_off_window.width() >= 0.95 * from.length();
    if [edge.from.node, edge.to.node] != nodes
        || !(edge.take_off_window.is_hittable(terrain.gait_on(from)) || works_anywhere)
        || !setup.settings.allows(edge.kind)
        || !(edge.conditions.is_empty() || has_window(terrain, &edge, &path, shortest_window(setup).into()))
    {
        return None;
    }
    let recording = as_proven(terrain, recording, &edge);
    let is_sound = |other: &Terrain| {
        verify_untimed(other, &recording).outcome.is_ok_and(|theirs| theirs.to.node == edge.to.node)
    };
    let suits_all = recording.is_tight || setup.others.iter().all(|(other, _)| is_sound(other));
    let price = price + if starts_barely(terrain, &edge) { setup.seconds(RISK) } else { 0.0 };
    suits_all.then(|| FoundEdge { recording: recording.into(), edge, price, drafts: Vec::new() })
}

/// `find` with its windows of phases, if one of them is long enough.
pub(super) fn timed(setup: &Setup, find: FoundEdge) -> Option<FoundEdge> {
    if find.edge.conditions.is_empty() {
        return Some(find);
    }
    let edge = verify(&setup.terrain, &find.recording).outcome.ok()?;
    let has_time = edge.timing().is_none_or(|timing| timing.longest_window() >= shortest_window(setup));
    has_time.then_some(FoundEdge { edge, ..find })
}

/// The fewest ticks in a row at which an edge has to work.
pub(super) fn shortest_window(setup: &Setup) -> u32 {
    setup.seconds(PUNCTUALITY[usize::from(setup.terrain.profile().has_margin())]).ceil() as u32
}
