//! The coarse states that a search has been in.

use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use super::grain::{Grain, jump_height, jump_ticks};
use crate::nav::Terrain;
use crate::sim::{Input, Vec2};
use crate::solve::player::Player;

/// Up to this many blocks that crumble for good, it matters which they were, and beyond it about how many.
const NAMED_LOSSES: usize = 2;
/// A body that has this many ticks more of a countdown is better off.
const TIME_GAINED: u64 = 2;

#[derive(Debug)]
pub(super) struct Cells {
    pub per_px: Vec2,
    grain: Grain,
    /// How many shapes had crumbled for good before the search.
    lost: usize,
    /// These are only looked up, so their order decides nothing.
    best: FxHashMap<u64, Best>,
    forks_by_place: FxHashMap<u64, u32>,
}

/// The best that has been in a coarse state.
#[derive(Clone, Copy, Debug)]
struct Best {
    /// The `y` that it could rise to, in the profile's frame.
    peak: f64,
    time_left: u64,
    /// The air jumps and the dashes that it has used.
    spent: [u8; 2],
    branch: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Novelty {
    /// With how many other states the search has had at that place. It is 0 for one that gets there with more time.
    New(u32),
    /// This branch has been in the same coarse state.
    Own,
    /// Another has, and was no worse.
    Beaten,
}

impl Cells {
    pub fn new(terrain: &Terrain, grain: Grain, lost: usize) -> Self {
        let along = jump_ticks(terrain) * terrain.gait().stride();
        let per_px = Vec2::new(1.5 * grain.cells / along, grain.cells / jump_height(terrain));
        Self { per_px, grain, lost, best: FxHashMap::default(), forks_by_place: FxHashMap::default() }
    }

    #[inline]
    pub fn cell(&self, feet: Vec2) -> (i64, i64) {
        ((feet.x * self.per_px.x + 1e9) as i64, (feet.y * self.per_px.y + 1e9) as i64)
    }

    /// A hash of where the parts near `player` are in their periods; 0 if there are none.
    #[inline]
    pub fn beat(&self, player: &Player) -> u64 {
        let mut hash = FxHasher::default();
        for part in player.inventory.kit.layout().timed_near(player.body.position) {
            let (period, clock) = (u64::from(part.period), player.level.time().clock_of(Some(part)));
            hash.write_u64(1 + clock % period * u64::from(2 * self.grain.clocks).min(period) / period);
        }
        hash.finish()
    }

    /// Notes that `branch` has `player`. It `can_act` if it may push off anything or take hold, and last had footing at `beat`.
    pub fn visit(&mut self, player: &Player, can_act: bool, beat: u64, branch: u32) -> Novelty {
        let (world, body) = (&player.terrain().world, &player.body);
        let (profile, feet, velocity) =
            (world.profile(), world.flip(body.position), world.flip(body.velocity));
        let class = |speed: f64, top: f64| ((speed / top).clamp(-1.4, 1.4) * self.grain.speeds + 64.5) as u8;
        let (rise, spent) = (velocity.y.min(0.0), [body.air_jumps_used, body.air_dashes_used]);
        let mut hash = FxHasher::default();
        (self.cell(body.position), body.stance as u8, can_act, self.situation(player)).hash(&mut hash);
        let place = hash.finish() ^ u64::from(u16::from_le_bytes(spent));
        let motion = [
            class(velocity.x, profile.run_speed),
            class(velocity.y, profile.jump_speed.max(profile.fly_speed).max(1.0)),
            body.held.with(Input::JUMP, body.can_cut && rise < 0.0).bits(),
            u8::from(body.timers.coyote > 0),
        ];
        (u32::from_le_bytes(motion), beat).hash(&mut hash);
        let peak = feet.y - rise * rise / (2.0 * profile.gravity.abs());
        let now = Best { peak, time_left: time_left(player), spent, branch };
        let (can_rise, notch) = (rise < 0.0 || can_act || spent[0] < profile.air_jumps, 0.25 / self.per_px.y);
        let is_sooner = match self.best.entry(hash.finish()) {
            Entry::Vacant(entry) => {
                entry.insert(now);
                false
            }
            Entry::Occupied(entry) if entry.get().branch == branch => return Novelty::Own,
            Entry::Occupied(entry) => {
                let best = entry.into_mut();
                let is_sooner = now.time_left >= best.time_left + TIME_GAINED;
                let has_more = spent[0] < best.spent[0] || spent[1] < best.spent[1];
                if !(is_sooner || has_more || (can_rise && spent == best.spent && peak < best.peak - notch)) {
                    return Novelty::Beaten;
                }
                let spent = [spent[0].min(best.spent[0]), spent[1].min(best.spent[1])];
                let peak = if has_more { peak } else { peak.min(best.peak) };
                *best = Best { peak, time_left: now.time_left.max(best.time_left), spent, branch };
                is_sooner
            }
        };
        let forks = self.forks_by_place.entry(place).or_default();
        *forks += 1;
        Novelty::New(if is_sooner && beat == 0 { 0 } else { *forks - 1 })
    }

    /// A hash of what `player` has done to the level.
    #[inline]
    pub fn situation(&self, player: &Player) -> u64 {
        let mut hash = FxHasher::default();
        (
            player.inventory.held.iter().map(|&item| (item + 1).wrapping_pow(3)).fold(0, usize::wrapping_add),
            player.level.open,
        )
            .hash(&mut hash);
        if player.level.crumbling.len() > self.lost {
            let lost = player.level.crumbling[self.lost..].iter().filter(|it| it.back.is_none());
            match lost.clone().count() {
                count if count <= NAMED_LOSSES => lost.for_each(|it| hash.write_u32(it.shape)),
                count => hash.write_usize(!(count.ilog2() as usize)),
            }
        }
        hash.finish()
    }
}

/// The ticks that are left of the countdowns, and of the ground underfoot.
#[inline]
fn time_left(player: &Player) -> u64 {
    let level = &player.level;
    let timed_gates = player.inventory.kit.layout().timed_gates & level.open;
    let trodden = level.crumbling.last().filter(|_| player.body.on_ground());
    let of_gates = if timed_gates.is_empty() {
        0
    } else {
        timed_gates.iter().filter_map(|gate| level.shuts_in(gate)).sum()
    };
    of_gates + trodden.map_or(0, |it| it.gone.saturating_sub(level.clock))
}
