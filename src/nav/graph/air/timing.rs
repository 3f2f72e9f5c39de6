//! When a zone that moves or blinks is in a flyer's way.

use std::ops::Range;

use super::zone::Zone;
use crate::sim::{LevelState, Vec2, World};

/// A zone is followed through no more turns of its motion and its cycle than this. What comes later counts as in the way.
const MOST_TURNS: usize = 256;

/// The answer of [`Zone::next_meeting`].
pub(crate) struct Forecast {
    /// The clocks for which it is in the way, if it is. Another meeting may follow at once.
    pub meeting: Option<Range<u64>>,
    /// How many turns of the zone's motion and cycle were looked at.
    pub turns: usize,
}

impl Zone {
    /// How far it is from where it is drawn when the level's clock is at `clock`.
    #[inline]
    pub fn shift(&self, world: &World, state: &LevelState, clock: u64) -> Vec2 {
        world.parts.offset(self.layer.motion, state.time_at(clock).clock_of(self.part))
    }

    /// Whether its cycle has it there at any of `clocks`.
    #[inline]
    pub fn is_on_during(&self, state: &LevelState, clocks: Range<u64>) -> bool {
        self.layer.cycle.is_none_or(|cycle| {
            let own = state.time_at(clocks.start).clock_of(self.part);
            cycle.is_on(own)
                || (cycle.on > 0 && u64::from(cycle.ticks_to_switch(own)) < clocks.end - clocks.start)
        })
    }

    /// The first time that begins within `clocks` at which it comes nearer than `gap` px to the line between `ends`.
    pub fn next_meeting(
        &self,
        (world, state): (&World, &LevelState),
        ends: [Vec2; 2],
        gap: f64,
        clocks: Range<u64>,
    ) -> Forecast {
        let last = clocks.end.min(clocks.start.saturating_add(world.parts.period(self.layer)));
        let (mut clock, mut turns) = (clocks.start, 0);
        while clock < last {
            turns += 1;
            if turns > MOST_TURNS {
                return Forecast { meeting: Some(clock..clock + 1), turns };
            }
            let time = state.time_at(clock);
            let (own, runs_for) =
                (time.clock_of(self.part), time.runs_for(self.part).try_into().unwrap_or(u32::MAX));
            let is_on = self.layer.cycle.is_none_or(|cycle| cycle.is_on(own));
            let to_switch = self.layer.cycle.map(|cycle| cycle.ticks_to_switch(own));
            let to_key =
                self.layer.motion.filter(|_| is_on).map(|id| world.parts.motion(id).ticks_to_key(own));
            let steady = if runs_for == 0 {
                u32::MAX
            } else {
                to_switch.into_iter().chain(to_key).fold(runs_for, u32::min)
            };
            if is_on {
                let shifts =
                    [clock, clock + u64::from(steady - 1)].map(|clock| self.shift(world, state, clock));
                if let Some((enter, leave)) = self.passing(shifts, ends, gap) {
                    let ticks = f64::from(steady - 1);
                    let meeting = clock + (enter * ticks) as u64..clock + (leave * ticks).ceil() as u64 + 1;
                    return Forecast { meeting: (meeting.start < last).then_some(meeting), turns };
                }
            }
            clock += u64::from(steady);
        }
        Forecast { meeting: None, turns }
    }
}
