//! An edge as it is kept: anchored in the world, and not yet proven.

use crate::nav::{EdgeId, MAX_EDGE_TICKS, Origin};
use crate::sim::{Bounds, LAST_TICK, LevelState, QUANTA, Runs, Vec2, World};

/// What being tight adds to the cost of an edge.
const TIGHT_SECONDS: f64 = 2.0;

/// One edge: a start state, buttons, and where they should lead.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Recording {
    pub id: EdgeId,
    pub profile: String,
    pub origin: Origin,
    pub name: String,
    /// The feet on the last grounded tick. On a mover, this, `end` and `span` are as the level is drawn.
    pub start: Vec2,
    /// The speed along the ground at `start`, in px/s.
    pub speed: f64,
    pub inputs: Runs,
    /// Where it landed when it was made.
    pub end: Vec2,
    /// The bounds of the node that it landed on. Any node that overlaps them will do.
    pub span: Bounds,
    /// What the designer has added to the cost, in ticks.
    pub extra_cost: f64,
    pub enabled: bool,
    /// Whether it was kept although it fails the profile's margin.
    pub is_tight: bool,
    /// Empty, unless it is a link: then the feet after each tick, as they were in the game.
    pub path: Vec<Vec2>,
    pub when: When,
}

/// How a level that moves was at a take-off. It is where a proof starts to look, and no limit on the edge.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct When {
    pub clock: u64,
    /// The gates near it that were open.
    pub open: Vec<String>,
    /// The offsets of the movers that it starts and ends on. They tell apart platforms that are drawn in one place.
    pub offsets: [Option<Vec2>; 2],
}

impl When {
    pub fn state(&self, world: &World) -> LevelState {
        LevelState::new(self.clock, self.open.iter().filter_map(|name| world.gate(name)).collect())
    }
}

/// Checks keep NaN out. With this, two pointers to one recording compare equal at once.
impl Eq for Recording {}

impl Recording {
    /// An edge that has no id and no destination yet.
    pub fn draft(profile: &str, start: Vec2, speed: f64, inputs: Runs) -> Self {
        Self {
            id: EdgeId(0),
            profile: profile.into(),
            origin: Origin::Recorded,
            name: String::new(),
            start: start.quantised(),
            speed: (speed * QUANTA).round() / QUANTA + 0.0,
            inputs,
            end: start.quantised(),
            span: Bounds::at(start),
            extra_cost: 0.0,
            enabled: true,
            is_tight: false,
            path: Vec::new(),
            when: When::default(),
        }
    }

    /// The same edge, bound for `end` on a node whose bounds are `span`.
    pub fn ending(self, end: Vec2, span: Bounds) -> Self {
        let span = Bounds { min: span.min.rounded(10.0), max: span.max.rounded(10.0) };
        Self { end: end.rounded(10.0), span, ..self }
    }

    /// What it costs beyond the time that it takes, in ticks.
    pub fn surcharge(&self, tick_rate: u32) -> f64 {
        self.extra_cost + if self.is_tight { TIGHT_SECONDS * f64::from(tick_rate) } else { 0.0 }
    }

    pub fn is_link(&self) -> bool {
        !self.path.is_empty()
    }

    /// Says why this cannot be kept.
    pub fn check(&self) -> Result<(), String> {
        // A body reaches a little further than the shapes do.
        [self.start, self.end, self.span.min, self.span.max]
            .into_iter()
            .chain(self.path.iter().copied())
            .chain(self.when.offsets.into_iter().flatten())
            .try_for_each(|point| (point * 0.99).check())?;
        if !(1..=MAX_EDGE_TICKS).contains(&self.inputs.len()) {
            return Err(format!(
                "`inputs` must last from 1 to {MAX_EDGE_TICKS} ticks, not {}",
                self.inputs.len()
            ));
        }
        if self.when.clock > LAST_TICK {
            return Err(format!("`tick` is {}, but may be {LAST_TICK} at most", self.when.clock));
        }
        if self.is_link() && self.path.len() != self.inputs.len() {
            return Err(format!(
                "`path` has {} points, but `inputs` has {} ticks",
                self.path.len(),
                self.inputs.len()
            ));
        }
        for (key, value, min, max) in
            [("speed", self.speed, -1e5, 1e5), ("extra_cost", self.extra_cost, 0.0, 1e9)]
        {
            if !(min..=max).contains(&value) {
                return Err(format!("`{key}` is {value}, but must be from {min} to {max}"));
            }
        }
        Ok(())
    }
}
