//! What a pilot has foreseen of its next edge, so that it need not play that through on every tick.

use crate::nav::graph::EdgeId;

/// After foreseeing a failure, a pilot looks again in this many ticks.
const RETRY: u32 = 5;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clearance {
    /// A pilot that is itself being foreseen looks no further. It sets out from this age.
    imagined_from: Option<u32>,
    cleared: Option<EdgeId>,
    /// The edge that has been found to fail, and the pilot's age then.
    vetoed: Option<(EdgeId, u32)>,
    /// An edge, and the most further steps that a forecast for it has taken.
    steps: Option<(EdgeId, u32)>,
}

impl Clearance {
    /// That of a pilot which is being foreseen, and stands by until the age `start`.
    pub fn imagined(start: u32) -> Self {
        Self { imagined_from: Some(start), ..Self::default() }
    }

    pub fn is_imagined(&self) -> bool {
        self.imagined_from.is_some()
    }

    /// Whether `edge` is clear; none if it is time to look.
    #[inline]
    pub fn known(&self, edge: EdgeId, now: u32) -> Option<bool> {
        if let Some(start) = self.imagined_from {
            return Some(start.wrapping_sub(now).cast_signed() <= 0);
        }
        if self.cleared == Some(edge) {
            return Some(true);
        }
        self.vetoed
            .is_some_and(|(vetoed, last)| vetoed == edge && now.wrapping_sub(last) < RETRY)
            .then_some(false)
    }

    /// In how many ticks a forecast for `edge` should have the body set out, so as to be ready by then.
    pub fn lead(&self, edge: EdgeId) -> u32 {
        self.steps.filter(|steps| steps.0 == edge).map_or(0, |(_, steps)| steps)
    }

    pub fn note_steps(&mut self, edge: EdgeId, steps: u32) {
        self.steps = Some((edge, self.lead(edge).max(steps)));
    }

    pub fn note(&mut self, edge: EdgeId, is_clear: bool, now: u32) {
        (self.cleared, self.vetoed) = (is_clear.then_some(edge), (!is_clear).then_some((edge, now)));
    }

    /// The moment that was cleared has passed.
    pub fn withdraw(&mut self) {
        self.cleared = None;
    }
}
