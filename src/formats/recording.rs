//! An edge as it is kept: anchored in the world, and not yet proven.

use crate::nav::{EdgeId, Origin};
#[cfg(feature = "tools")]
use crate::nav::{MAX_EDGE_TICKS, PATH_PARTS};
use crate::sim::{Bounds, LevelState, QUANTA, Runs, Vec2, World};
#[cfg(feature = "tools")]
use crate::sim::{Input, LAST_TICK};

/// One edge: a start state, buttons, and where they should lead.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Recording {
    pub id: EdgeId,
    pub profile: String,
    pub origin: Origin,
    pub name: String,
    /// The feet on the last grounded tick. On a mover, this, `end` and `span` are as the level is drawn.
    pub start: Vec2,
    /// Along the ground at `start`, in px/s.
    pub speed: f64,
    pub inputs: Runs,
    /// Where it landed when it was made.
    pub end: Vec2,
    /// The bounds of the node that it landed on. Any node that overlaps them will do.
    pub span: Bounds,
    /// In ticks.
    pub extra_cost: f64,
    pub enabled: bool,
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
            path: Vec::new(),
            when: When::default(),
        }
    }

    /// The same edge, bound for `end` on a node whose bounds are `span`.
    pub fn ending(self, end: Vec2, span: Bounds) -> Self {
        let span = Bounds { min: span.min.rounded(10.0), max: span.max.rounded(10.0) };
        Self { end: end.rounded(10.0), span, ..self }
    }

    /// The edge after its surroundings have been moved, or flipped left to right, by `f`.
    #[cfg(feature = "tools")]
    pub fn carried(&self, f: impl Fn(Vec2) -> Vec2) -> Self {
        let path = self.path.iter().map(|&point| f(point).rounded(PATH_PARTS)).collect();
        let mut moved = Self { start: f(self.start).quantised(), path, ..self.clone() };
        if f(self.start + Vec2::new(1.0, 0.0)).x < f(self.start).x {
            moved.speed = 0.0 - self.speed;
            moved.when.offsets = self.when.offsets.map(|offset| offset.map(|by| Vec2::new(0.0 - by.x, by.y)));
            moved.inputs = self.inputs.iter().map(|input| input.swapped(Input::LEFT, Input::RIGHT)).collect();
        }
        moved.ending(f(self.end), Bounds::between(f(self.span.min), f(self.span.max)))
    }

    /// Whether the node that it landed on had these bounds, but for rounding.
    #[cfg(feature = "tools")]
    pub fn has_span(&self, bounds: Bounds) -> bool {
        self.span.min.distance(bounds.min).max(self.span.max.distance(bounds.max)) <= 0.25
    }

    pub fn is_link(&self) -> bool {
        !self.path.is_empty()
    }

    /// Whether a designer has named it, disabled it or given it a cost.
    #[cfg(feature = "tools")]
    pub fn has_notes(&self) -> bool {
        !self.name.is_empty() || !self.enabled || self.extra_cost != 0.0
    }

    #[cfg(feature = "tools")]
    pub fn with_notes_of(&self, other: &Self) -> Self {
        Self {
            name: other.name.clone(),
            enabled: other.enabled,
            extra_cost: other.extra_cost,
            ..self.clone()
        }
    }

    #[cfg(feature = "tools")]
    pub fn without_notes(&self) -> Self {
        Self { name: String::new(), enabled: true, extra_cost: 0.0, ..self.clone() }
    }

    /// Says why this cannot be kept.
    #[cfg(feature = "tools")]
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
