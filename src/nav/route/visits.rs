//! How often a body has been to each switch, so that it gives up on a door that it cannot make in time.

use serde::{Deserialize, Serialize};

use crate::sim::World;

/// A body goes to one switch this many times for one trip.
const MOST_VISITS: u8 = 3;
/// It forgets its visits this many seconds after the last one's time has run out.
const MEMORY: u32 = 30;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Visits(Vec<Visit>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Visit {
    switch: u32,
    count: u8,
    /// The clock at which it is forgotten.
    until: u64,
}

impl Visits {
    /// The body has come to the switch at this index, at `clock`.
    pub fn note(&mut self, world: &World, switch: u32, clock: u64) {
        let ticks = world.switches.triggers.get(switch as usize).and_then(|it| it.for_ticks).unwrap_or(0);
        let count = self.count(switch, clock).saturating_add(1);
        self.0.retain(|visit| visit.switch != switch);
        self.0.push(Visit { switch, count, until: clock + u64::from(ticks + MEMORY * world.tick_rate()) });
    }

    pub fn is_spent(&self, switch: u32, clock: u64) -> bool {
        self.count(switch, clock) >= MOST_VISITS
    }

    /// Begins another trip.
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn count(&self, switch: u32, clock: u64) -> u8 {
        self.0
            .iter()
            .find(|visit| visit.switch == switch && clock < visit.until)
            .map_or(0, |visit| visit.count)
    }
}
