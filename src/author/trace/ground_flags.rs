//! Mending a game's word on whether the body stands, by where the body is.

use super::moving;
use crate::formats::Row;
use crate::nav::{Handling, Terrain};

/// A body that rests on whole pixels touches the floor again within this many ticks.
const LONGEST_FLICKER: usize = 8;

/// A flag stays up for at most this many ticks of a jump.
const LONGEST_LAG: usize = 12;

/// A flag flickers if it drops on one in this many of the ticks in which the body stands.
const FLICKERING: usize = 16;

pub(super) fn mend(takes: &mut [Vec<Row>], terrain: &Terrain) {
    let mut drops = 0;
    for take in &mut *takes {
        mend_idle_climbs(take, terrain);
        mend_false_flags(take, terrain);
        drops += mend_dropped_flags(take, terrain, false);
    }
    let flickers = FLICKERING * drops > takes.iter().flatten().filter(|row| row.on_ground).count();
    for take in takes {
        if flickers {
            mend_dropped_flags(take, terrain, true);
        }
        mend_stale_flags(take, terrain);
    }
}

/// Some games say that a body climbs whenever it is in front of a ladder, though it stands at the foot.
fn mend_idle_climbs(take: &mut [Row], terrain: &Terrain) {
    let hover = Handling::new(terrain).hover;
    for index in 1..take.len() {
        let [before, row] = [take[index - 1], take[index]];
        let is_idle = row.climbing && row.feet.y == before.feet.y && row.input.vertical() == 0.0;
        if is_idle && terrain.node_near(row.feet, hover / 2.0).is_some() {
            (take[index].climbing, take[index].on_ground) = (false, true);
        }
    }
}

/// A touch of a wall may raise the flag in mid-air.
fn mend_false_flags(take: &mut [Row], terrain: &Terrain) {
    let Handling { hover, reach, .. } = Handling::new(terrain);
    for index in 1..take.len().saturating_sub(1) {
        let [before, row, after] = [take[index - 1], take[index], take[index + 1]];
        let is_passing = (row.feet.y - before.feet.y) * (after.feet.y - row.feet.y) > hover * hover / 100.0;
        if row.on_ground && !before.on_ground && is_passing && terrain.node_near(row.feet, reach).is_none() {
            take[index].on_ground = moving::is_near(terrain, row.feet, |_| true);
        }
    }
}

/// A flag may flicker while the body stands, or drop at the press of Jump, before the body has risen. One that is
/// known to flicker is not believed before a fall either. It returns how often the flag came back.
fn mend_dropped_flags(take: &mut [Row], terrain: &Terrain, flickers: bool) -> usize {
    let (down, hover, mut drops_mended) = (terrain.world.down(), Handling::new(terrain).hover, 0);
    for index in 1..take.len() {
        let before = take[index - 1];
        let drops = before.on_ground && !take[index].on_ground;
        let Some(node) = drops.then(|| terrain.node_near(before.feet, hover)).flatten() else { continue };
        let depth = |row: &Row| (row.feet.y - node.height_at(row.feet.x)) * down;
        let has_risen = |row: &Row| depth(row) < depth(&before) - hover / 20.0;
        let stays = |row: &&Row| {
            !(row.on_ground || row.climbing || has_risen(row)) && node.distance_from(row.feet) <= hover
        };
        let end = index + take[index..].iter().take(LONGEST_FLICKER).take_while(stays).count();
        let is_back = take.get(end).is_some_and(|next| next.on_ground);
        let has_stayed = is_back || take.get(end).is_some_and(has_risen);
        let level =
            take[index..end].iter().take_while(|row| depth(row) < depth(&before) + hover / 20.0).count();
        // Whole pixels hide the first tick of a fall.
        let is_rounded = take
            .get(end)
            .is_none_or(|next| ((next.feet.y - before.feet.y).fract().abs() - 0.5).abs() > 0.499);
        let stood = match (has_stayed, flickers) {
            (true, _) => end - index,
            (false, true) => level.saturating_sub(usize::from(is_rounded)),
            (false, false) => 0,
        };
        let is_over_it = |row: &&mut Row| node.confine(row.feet.x) == row.feet.x;
        take[index..index + stood].iter_mut().take_while(is_over_it).for_each(|row| row.on_ground = true);
        drops_mended += usize::from(is_back);
    }
    drops_mended
}

/// Many engines find out a tick late that a body has left the ground or come to it, and some games keep the flag up for
/// their coyote time.
fn mend_stale_flags(take: &mut [Row], terrain: &Terrain) {
    let (down, reach) = (terrain.world.down(), Handling::new(terrain).reach);
    for index in 1..take.len().saturating_sub(1) {
        let [before, row, after] = [take[index - 1], take[index], take[index + 1]];
        let (sunk, sinks) = ((row.feet.y - before.feet.y) * down, (after.feet.y - row.feet.y) * down);
        if row.on_ground && sunk < 0.0 && sinks < 0.0 && !row.climbing {
            let node = terrain.node_near(before.feet, reach);
            let ground_sunk = node
                .map_or(0.0, |node| (node.point_at(row.feet.x).y - node.point_at(before.feet.x).y) * down);
            let lag = if moving::is_near(terrain, row.feet, |_| true) { 3 } else { LONGEST_LAG };
            let leaves = take[index + 1..].iter().take(lag).any(|next| !next.on_ground);
            take[index].on_ground = !(leaves && sunk - ground_sunk < sinks / 2.0);
        } else if !row.on_ground && after.on_ground && sunk > 0.0 && sinks.abs() < sunk / 100.0 {
            take[index].on_ground = true;
        }
    }
}
