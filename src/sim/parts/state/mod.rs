//! All that changes about a level while it is played.

mod gates;
mod saved;

use serde::{Deserialize, Serialize};

use super::gate_clock::GateClock;
use crate::sim::{Crumble, GateSet, LAST_TICK, Lead, Rng, Time};

/// The clock, the gates and what has crumbled. Get one from [`World::start`](crate::World::start), share it
/// among all the bodies of a level, whatever their profiles, and [`advance`](Self::advance) it once a tick.
///
/// ```
/// use hopgraph::{Export, Follower, FollowerState, Planner};
///
/// let graph = Export::load("examples/ferry.graph.json")?.graph("runner")?;
/// let (mut state, mut planner) = (graph.world().start(), Planner::new());
/// let mut enemy = Follower::new(&graph, (40.0, 320.0));
/// enemy.set_target((920.0, 320.0));
/// for _ in 0..2000 {
///     let tick = enemy.step_in(&graph, &mut planner, &mut state);
///     if let Some(gate) = tick.forced {
///         state.set_open(gate, true);
///     }
///     state.advance();
/// }
/// assert_eq!(enemy.state(), FollowerState::Arrived);
/// # Ok::<(), hopgraph::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LevelState {
    /// The ticks since `epoch`. All that is reckoned with ticks goes by this, and so has room to add to it.
    pub(crate) clock: u64,
    /// It is 0 unless a game has set a clock that leaves no such room.
    pub(crate) epoch: u64,
    /// The parts that are not in step with the level, in order.
    pub(crate) leads: Vec<Lead>,
    pub(crate) open: GateSet,
    /// The gates that have changed since the level began, in order.
    pub(crate) gate_clocks: Vec<GateClock>,
    pub(crate) crumbling: Vec<Crumbling>,
}

/// A crumbling shape that has been stood on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Trodden")]
pub(crate) struct Crumbling {
    /// The shape's index in the level.
    pub shape: u32,
    /// The first clock at which it is gone, and the first at which it is back, if it comes back.
    pub gone: u64,
    pub back: Option<u64>,
}

impl LevelState {
    /// A state with every part in step, and nothing crumbled.
    pub(crate) const fn new(clock: u64, open: GateSet) -> Self {
        Self { clock, epoch: 0, leads: Vec::new(), open, gate_clocks: Vec::new(), crumbling: Vec::new() }
    }

    /// How many ticks have passed. A step takes a body from this clock to the next.
    pub fn clock(&self) -> u64 {
        self.epoch.saturating_add(self.clock)
    }

    /// Setting it back restores all that has crumbled, shuts the gates that were open for a while only, and puts every
    /// part in step with it.
    pub fn set_clock(&mut self, clock: u64) {
        if let Some(since) = clock.checked_sub(self.epoch).filter(|&since| since <= LAST_TICK / 2) {
            return self.move_to(since);
        }
        // There are ticks before the new clock too, so that setting it back a little keeps the epoch.
        let since = if clock <= LAST_TICK / 2 { clock } else { LAST_TICK / 4 };
        let (before, epoch) = (self.epoch, clock - since);
        if clock < self.clock() {
            *self = Self::new(0, self.lasting_gates());
        }
        let recounted = |clock: u64| before.saturating_add(clock).saturating_sub(epoch);
        for crumbling in &mut self.crumbling {
            (crumbling.gone, crumbling.back) = (recounted(crumbling.gone), crumbling.back.map(recounted));
        }
        for it in &mut self.gate_clocks {
            *it = it.recounted(epoch.saturating_sub(before), self.open.has(it.gate));
        }
        (self.epoch, self.clock) = (epoch, 0);
        self.move_to(since);
    }

    /// The same with a clock that is counted from the epoch.
    pub(crate) fn move_to(&mut self, clock: u64) {
        if clock < self.clock {
            *self = Self { epoch: self.epoch, ..Self::new(0, self.lasting_gates()) };
        }
        self.crumbling.retain(|crumbling| crumbling.back.is_none_or(|back| clock < back));
        self.clock = clock.min(LAST_TICK);
        self.shut_overdue_gates();
    }

    /// Ends a tick. Call it after every body has had its step.
    #[inline]
    pub fn advance(&mut self) {
        if self.crumbling.is_empty() && self.gate_clocks.is_empty() {
            self.clock = (self.clock + 1).min(LAST_TICK);
        } else {
            self.move_to(self.clock + 1);
        }
    }

    #[inline]
    pub(crate) fn time(&self) -> Time<'_> {
        self.time_at(self.clock)
    }

    /// The moment at which the level's clock is `clock`, if each part keeps its lead.
    #[inline]
    pub(crate) fn time_at(&self, clock: u64) -> Time<'_> {
        Time {
            clock,
            epoch: self.epoch,
            leads: &self.leads,
            open: &self.open,
            gate_clocks: &self.gate_clocks,
        }
    }

    pub(crate) fn at(&self, clock: u64) -> Self {
        let mut state = self.clone();
        state.move_to(clock);
        state
    }

    /// The same with the crumbling `shapes` gone for good.
    pub(crate) fn without(&self, shapes: impl IntoIterator<Item = u32>) -> Self {
        let lost = shapes.into_iter().map(|shape| Crumbling { shape, gone: 0, back: None });
        Self { crumbling: lost.chain(self.crumbling.iter().copied()).collect(), ..self.clone() }
    }

    /// Makes it `ticks` longer ago that each shape was stood on, but for the first `kept`.
    pub(crate) fn backdate(&mut self, kept: usize, ticks: u64) {
        for crumbling in &mut self.crumbling[kept..] {
            crumbling.gone = crumbling.gone.saturating_sub(ticks);
            crumbling.back = crumbling.back.map(|back| back.saturating_sub(ticks));
        }
    }

    pub(crate) fn crumbling(&self, shape: u32) -> Option<&Crumbling> {
        self.crumbling.iter().find(|crumbling| crumbling.shape == shape)
    }

    #[inline]
    pub(crate) fn has_crumbled(&self, shape: u32, clock: u64) -> bool {
        self.crumbling(shape).is_some_and(|it| it.gone <= clock && it.back.is_none_or(|back| clock < back))
    }

    /// The shapes that have crumbled and will not come back.
    pub(crate) fn lost(&self) -> impl Iterator<Item = u32> + '_ {
        self.crumbling.iter().filter(|it| it.back.is_none() && it.gone <= self.clock).map(|it| it.shape)
    }

    /// A hash of all that decides which edges can be taken at some time, but for where lifts have stopped. It is 0
    /// while nothing has happened.
    #[inline]
    pub(crate) fn access_hash(&self) -> u64 {
        if self.open.is_empty() && self.crumbling.is_empty() && self.leads.is_empty() {
            return 0;
        }
        let gates = self.open.iter().map(|gate| u64::from(gate.0) + 1);
        gates.chain(self.lost().map(|shape| (u64::from(shape) + 1) << 32)).fold(self.leads_hash(0), mix)
    }

    /// A hash of the clocks, with the level's at `clock`, and of what has been stood on and when. Lifts run by the
    /// gates of `driving`.
    pub(in crate::sim) fn placement_hash(&self, clock: u64, driving: &GateSet) -> u64 {
        let time = self.time_at(clock);
        let lifts = self.gate_clocks.iter().filter(|it| driving.has(it.gate));
        self.crumbling
            .iter()
            .map(|it| it.gone ^ u64::from(it.shape) << 40)
            .chain(lifts.map(|it| time.ticks_open(it.gate) ^ time.time_left(it.gate).rotate_left(32)))
            .fold(self.leads_hash(mix(0, self.epoch.wrapping_add(clock))), mix)
    }

    fn leads_hash(&self, seed: u64) -> u64 {
        self.leads.iter().map(|lead| !(u64::from(lead.part) << 32 | u64::from(lead.ticks))).fold(seed, mix)
    }

    /// A body stands on `shape` at `clock`.
    pub(in crate::sim) fn start_crumbling(&mut self, shape: u32, crumble: Crumble, clock: u64) {
        self.crumbling.retain(|it| it.shape != shape || it.back.is_none_or(|back| clock < back));
        if self.crumbling(shape).is_none() {
            let gone = clock + u64::from(crumble.after);
            let back = (crumble.back > 0).then(|| gone + u64::from(crumble.back));
            self.crumbling.push(Crumbling { shape, gone, back });
        }
    }
}

fn mix(hash: u64, word: u64) -> u64 {
    Rng::new(hash ^ word).bits()
}
