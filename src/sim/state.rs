//! All that changes about a level while it is played.

use serde::{Deserialize, Serialize};

use super::{Crumble, GateId, GateSet, Rng};

/// A clock stops here, which is over four million years at 60 ticks a second.
pub(crate) const LAST_TICK: u64 = 1 << 53;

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
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelState {
    #[serde(deserialize_with = "bounded")]
    pub(crate) clock: u64,
    pub(crate) open: GateSet,
    pub(crate) trodden: Vec<Trodden>,
}

/// A crumbling shape that has been stood on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Trodden {
    /// Its index in the level.
    pub shape: u32,
    /// The first clock at which it is gone, and the first at which it is back, if it comes back.
    pub gone: u64,
    pub back: Option<u64>,
}

fn bounded<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    Ok(u64::deserialize(deserializer)?.min(LAST_TICK))
}

impl LevelState {
    /// With nothing crumbled.
    pub(crate) const fn new(clock: u64, open: GateSet) -> Self {
        Self { clock, open, trodden: Vec::new() }
    }

    /// How many ticks have passed. A step takes a body from this clock to the next.
    pub fn clock(&self) -> u64 {
        self.clock
    }

    /// Setting it back restores all that has crumbled.
    pub fn set_clock(&mut self, clock: u64) {
        let is_rewound = clock < self.clock;
        self.trodden.retain(|trodden| !is_rewound && trodden.back.is_none_or(|back| clock < back));
        self.clock = clock.min(LAST_TICK);
    }

    /// Ends a tick. Call it after every body has had its step.
    #[inline]
    pub fn advance(&mut self) {
        if self.trodden.is_empty() {
            self.clock = (self.clock + 1).min(LAST_TICK);
        } else {
            self.set_clock(self.clock + 1);
        }
    }

    /// Whether the gate is open.
    pub fn is_open(&self, gate: GateId) -> bool {
        self.open.has(gate)
    }

    /// Opens or shuts a gate. Followers that it concerns route again, and no others are held up.
    pub fn set_open(&mut self, gate: GateId, open: bool) {
        self.open = self.open.with(gate, open);
    }

    pub(crate) fn at(&self, clock: u64) -> Self {
        let mut state = self.clone();
        state.set_clock(clock);
        state
    }

    /// The same with the crumbling `shapes` gone for good.
    pub(crate) fn without(&self, shapes: impl IntoIterator<Item = u32>) -> Self {
        let lost = shapes.into_iter().map(|shape| Trodden { shape, gone: 0, back: None });
        Self { trodden: lost.chain(self.trodden.iter().copied()).collect(), ..*self }
    }

    /// Makes it `ticks` longer ago that each shape was stood on, but for the first `kept`.
    pub(crate) fn backdate(&mut self, kept: usize, ticks: u64) {
        for trodden in &mut self.trodden[kept..] {
            trodden.gone = trodden.gone.saturating_sub(ticks);
            trodden.back = trodden.back.map(|back| back.saturating_sub(ticks));
        }
    }

    pub(crate) fn trodden(&self, shape: u32) -> Option<&Trodden> {
        self.trodden.iter().find(|trodden| trodden.shape == shape)
    }

    #[inline]
    pub(crate) fn has_crumbled(&self, shape: u32, clock: u64) -> bool {
        self.trodden(shape).is_some_and(|it| it.gone <= clock && it.back.is_none_or(|back| clock < back))
    }

    /// The shapes that have crumbled and will not come back.
    pub(crate) fn lost(&self) -> impl Iterator<Item = u32> + '_ {
        self.trodden.iter().filter(|it| it.back.is_none() && it.gone <= self.clock).map(|it| it.shape)
    }

    /// A hash of all that decides which edges can be taken at some time. It is 0 while nothing has happened.
    #[inline]
    pub(crate) fn access_hash(&self) -> u64 {
        if self.open.is_empty() && self.trodden.is_empty() {
            return 0;
        }
        let gates = self.open.iter().map(|gate| u64::from(gate.0) + 1);
        gates.chain(self.lost().map(|shape| (u64::from(shape) + 1) << 32)).fold(0, mix)
    }

    /// A hash of `clock`, and of what has been stood on and when.
    pub(super) fn placement_hash(&self, clock: u64) -> u64 {
        self.trodden.iter().map(|it| it.gone ^ u64::from(it.shape) << 40).fold(mix(0, clock), mix)
    }

    /// A body stands on `shape` at `clock`.
    pub(super) fn tread(&mut self, shape: u32, crumble: Crumble, clock: u64) {
        self.trodden.retain(|it| it.shape != shape || it.back.is_none_or(|back| clock < back));
        if self.trodden(shape).is_none() {
            let gone = clock + u64::from(crumble.after);
            let back = (crumble.back > 0).then(|| gone + u64::from(crumble.back));
            self.trodden.push(Trodden { shape, gone, back });
        }
    }
}

fn mix(hash: u64, word: u64) -> u64 {
    Rng::new(hash ^ word).bits()
}
