//! What a pilot has foreseen of its next edge, so that it need not play that through on every tick.

use super::cache::PilotGraph;
use crate::nav::graph::{Edge, EdgeId};

/// After foreseeing a failure, a pilot looks again in this many ticks.
const RETRY: u32 = 5;

/// An edge is hopeless when it has been found to fail for this many of its periods, and this many seconds besides.
const HOPELESS: (f64, f64) = (2.0, 3.0);

/// A wait that has not been noted for this many seconds is over.
const LONGEST_GAP: f64 = 15.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clearance {
    /// A pilot that is itself being foreseen looks no further. It sets out from this age.
    imagined_from: Option<u32>,
    cleared: Option<EdgeId>,
    /// The edge that has been found to fail, and the pilot's age at the first and the last time.
    vetoed: Option<(EdgeId, u32, u32)>,
    /// The same for any reason to wait that its windows did not give.
    awaited: Option<(EdgeId, u32, u32)>,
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
            .is_some_and(|(vetoed, _, last)| vetoed == edge && now.wrapping_sub(last) < RETRY)
            .then_some(false)
    }

    /// In how many ticks a forecast for `edge` should have the body set out, so as to be ready by then.
    pub fn lead(&self, edge: EdgeId) -> u32 {
        self.steps.filter(|steps| steps.0 == edge).map_or(0, |(_, steps)| steps)
    }

    pub fn note_steps(&mut self, edge: EdgeId, steps: u32) {
        self.steps = Some((edge, self.lead(edge).max(steps)));
    }

    /// Notes what was foreseen, and returns whether `edge` is hopeless.
    pub fn note(&mut self, graph: &PilotGraph, edge: &Edge, is_clear: bool, now: u32) -> bool {
        let first = self.vetoed.filter(|vetoed| vetoed.0 == edge.id).map_or(now, |(_, first, _)| first);
        (self.cleared, self.vetoed) =
            (is_clear.then_some(edge.id), (!is_clear).then_some((edge.id, first, now)));
        self.awaited.take_if(|_| is_clear);
        let period = f64::from(edge.conditions.patience());
        !is_clear
            && f64::from(now.wrapping_sub(first))
                > HOPELESS.0 * period + graph.cache.handling.ticks(HOPELESS.1)
    }

    /// Notes that it is no time for `edge`, and returns for how many ticks it has been so.
    pub fn waited(&mut self, graph: &PilotGraph, edge: EdgeId, now: u32) -> f64 {
        let goes_on = |&(awaited, _, last): &(EdgeId, u32, u32)| {
            awaited == edge && f64::from(now.wrapping_sub(last)) <= graph.cache.handling.ticks(LONGEST_GAP)
        };
        let first = self.awaited.filter(goes_on).map_or(now, |(_, first, _)| first);
        self.awaited = Some((edge, first, now));
        now.wrapping_sub(first).into()
    }

    /// Lets `edge` be tried whatever was foreseen.
    pub fn allow(&mut self, edge: EdgeId) {
        (self.cleared, self.vetoed) = (Some(edge), None);
    }

    /// The moment that was cleared has passed.
    pub fn withdraw(&mut self) {
        self.cleared = None;
    }
}
