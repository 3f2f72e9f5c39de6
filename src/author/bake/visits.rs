//! The coarse states that a search has been in.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::nav::Terrain;
use crate::sim::{Body, LevelState, Vec2};

#[derive(Debug)]
pub(super) struct Visits {
    cells_per_px: Vec2,
    /// It is only looked up, so its order decides nothing.
    visited: FxHashMap<(u64, u64), Visit>,
}

/// The best that has been in a coarse state.
#[derive(Clone, Copy, Debug)]
struct Visit {
    /// The `y` that it could rise to, in the profile's frame.
    peak: f64,
    branch: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Novelty {
    New,
    /// This branch has been in the same coarse state.
    Own,
    /// Another has, and was no worse.
    Beaten,
}

impl Visits {
    pub fn new(cells_per_px: Vec2) -> Self {
        Self { cells_per_px, visited: FxHashMap::default() }
    }

    /// Notes that `branch` has `body`, which `may_cling` if it has just met something that it can hold. Only
    /// branches with the same `schedule` compete.
    pub fn visit(
        &mut self,
        terrain: &Terrain,
        (body, state): (&Body, &LevelState),
        may_cling: bool,
        schedule: u64,
        branch: u32,
    ) -> Novelty {
        let (profile, world) = (terrain.profile(), &terrain.world);
        let (feet, velocity) = (world.flip(body.position), world.flip(body.velocity));
        let cell = |value: f64| (value + 1e6) as u64;
        let speed_class = |speed: f64, unit: f64| ((speed / unit).clamp(-2.0, 2.0) + 2.5) as u64;
        let rise = if velocity.y < 0.0 { velocity.y } else { 0.0 };
        let parts = [
            (cell(feet.x * self.cells_per_px.x), 20),
            (cell(feet.y * self.cells_per_px.y), 20),
            (speed_class(velocity.x, profile.run_speed * 0.7), 3),
            (speed_class(velocity.y, profile.jump_speed.max(1.0) * 0.6), 3),
            (body.stance as u64, 3),
            (body.held.side().map_or(2, |side| side as u64), 2),
            (u64::from(body.can_cut && rise < 0.0), 1),
            (u64::from(body.timers.coyote > 0 || world.can_wall_jump(body, state)), 1),
            (u64::from(may_cling || world.touches_ladder(body.position, state)), 1),
            (u64::from(body.air_jumps_used), 4),
            (u64::from(body.air_dashes_used), 3),
        ];
        let key = parts.into_iter().fold(0, |key: u64, (part, bits)| key << bits | part & ((1 << bits) - 1));
        // Falling, what counts is the height alone.
        let visit = Visit { peak: feet.y - rise * rise / (2.0 * profile.gravity.abs()), branch };
        let can_rise = rise < 0.0 || body.air_jumps_used < profile.air_jumps;
        match self.visited.entry((key, schedule)) {
            Entry::Occupied(known) if known.get().branch == branch => Novelty::Own,
            Entry::Occupied(known)
                if !can_rise || visit.peak > known.get().peak - 0.25 / self.cells_per_px.y =>
            {
                Novelty::Beaten
            }
            entry => {
                entry.insert_entry(visit);
                Novelty::New
            }
        }
    }
}
