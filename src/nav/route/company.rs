//! Where the bodies that keep a spacing stand and walk.
//!
//! A body holds each of its entries, and the entry lapses when it lets go. So nothing has to be told when a body is
//! freed, and no body is ever looked for by name.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::nav::graph::NodeId;
use crate::sim::{Bounds, Side, Vec2};

/// Claims are filed in rows of this height, in px, and by this many parts of a px along them.
const ROW: f64 = 16.0;
const PARTS: f64 = 256.0;
/// No more bodies than this keep in line on one node, so that each has only so many to look at.
const LONGEST_LINE: usize = 48;
/// What has lapsed is cleared out when the entries have doubled, and grown by this many.
const SLACK: usize = 64;

/// A graph's layout, one of its nodes, and a side.
pub(super) type Lane = (u64, NodeId, Side);

#[derive(Debug, Default)]
pub(crate) struct Company {
    claims: BTreeMap<(i64, i64), Arc<Claim>>,
    /// Those who walk toward that side, in the order in which they came.
    lines: BTreeMap<Lane, Vec<Arc<Mark>>>,
    /// All who come at a target on that node from that side hold its entry.
    flanks: BTreeMap<Lane, Arc<()>>,
    /// How many entries the last clearing left.
    kept: usize,
}

/// A place where a body rests, or soon will.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    pub at: Vec2,
    /// How far others have to keep from the body, and how far that may be from the place, in px.
    pub spacing: f64,
    pub tolerance: f64,
}

/// How far along its line a body would come to rest, in px.
#[derive(Debug)]
pub(super) struct Mark(AtomicU64);

/// A body's hold on something that it shares. It is no part of the body's value: a copy holds nothing, and has to find
/// its own.
pub(crate) struct Hold<T>(pub Option<T>);

impl Claim {
    /// How far apart the places of two bodies have to be.
    pub fn gap(&self, other: &Self) -> f64 {
        self.spacing.max(other.spacing) + self.tolerance + other.tolerance
    }
}

impl Mark {
    #[inline]
    pub fn get(&self) -> f64 {
        f64::from_bits(self.0.load(Relaxed))
    }

    #[inline]
    pub fn set(&self, along: f64) {
        self.0.store(along.to_bits(), Relaxed);
    }
}

fn is_held<T>(entry: &Arc<T>) -> bool {
    Arc::strong_count(entry) > 1
}

fn key(at: Vec2) -> (i64, i64) {
    ((at.y / ROW).floor() as i64, (at.x * PARTS) as i64)
}

impl Company {
    /// The claims within `region`, and some that are beside it.
    pub(super) fn claims_in(&mut self, region: Bounds) -> Vec<Claim> {
        let ((top, left), (bottom, right)) = (key(region.min), key(region.max));
        let (mut found, mut lapsed, mut from) = (Vec::new(), Vec::new(), top);
        // It goes straight to the next row that has anything in it.
        while let Some((&(row, _), _)) =
            self.claims.range((from, i64::MIN)..).next().filter(|((row, _), _)| *row <= bottom)
        {
            for (&key, claim) in self.claims.range((row, left)..=(row, right)) {
                if is_held(claim) { found.push(**claim) } else { lapsed.push(key) }
            }
            let Some(next) = row.checked_add(1) else { break };
            from = next;
        }
        for key in lapsed {
            self.claims.remove(&key);
        }
        found
    }

    pub(super) fn claim(&mut self, claim: Claim) -> Arc<Claim> {
        self.tidy();
        let claim = Arc::new(claim);
        self.claims.insert(key(claim.at), claim.clone());
        claim
    }

    /// Joins the line in `lane`. If that is full, the mark is in no line.
    pub(super) fn join(&mut self, lane: Lane, along: f64) -> Arc<Mark> {
        self.tidy();
        let (line, mark) = (self.lines.entry(lane).or_default(), Arc::new(Mark(along.to_bits().into())));
        line.retain(is_held);
        line.extend((line.len() < LONGEST_LINE).then(|| mark.clone()));
        mark
    }

    /// How far ahead of `own` the next in its line is. Of two that are level, the one that came first is ahead.
    pub(super) fn headway(&self, lane: Lane, own: &Arc<Mark>) -> f64 {
        let (mut came_first, along, mut least) = (true, own.get(), f64::INFINITY);
        let line = self.lines.get(&lane).filter(|_| is_held(own));
        for other in line.into_iter().flatten() {
            let lead = other.get() - along;
            if Arc::ptr_eq(other, own) {
                came_first = false;
            } else if (lead > 0.0 || (lead == 0.0 && came_first)) && is_held(other) {
                least = least.min(lead);
            }
        }
        least
    }

    /// How many come at a target by `lane`.
    pub(super) fn count_on_flank(&self, lane: Lane) -> usize {
        self.flanks.get(&lane).map_or(0, |entry| Arc::strong_count(entry) - 1)
    }

    pub(super) fn take_flank(&mut self, lane: Lane) -> Arc<()> {
        self.tidy();
        self.flanks.entry(lane).or_default().clone()
    }

    fn count(&self) -> usize {
        self.claims.len() + self.lines.len() + self.flanks.len()
    }

    fn tidy(&mut self) {
        if self.count() > 2 * self.kept + SLACK {
            self.claims.retain(|_, claim| is_held(claim));
            self.lines.retain(|_, line| line.iter().any(is_held));
            self.flanks.retain(|_, flank| is_held(flank));
            self.kept = self.count();
        }
    }
}

impl<T> Default for Hold<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Clone for Hold<T> {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl<T> PartialEq for Hold<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> fmt::Debug for Hold<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Hold")
    }
}
