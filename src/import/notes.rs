//! Remarks on what an import skips or approximates, counted by layer.

use std::collections::{BTreeMap, BTreeSet};

use super::map::Thing;
use super::traits::Traits;
use crate::formats::Leniency;

/// More than these are only counted.
const MOST: usize = 100;

#[derive(Default)]
pub(super) struct Notes {
    counts: BTreeMap<(String, String), usize>,
    /// The ways in which the level may let the player go where the game does not.
    pub leniencies: BTreeSet<Leniency>,
}

impl Notes {
    pub fn add(&mut self, thing: &Thing, what: &str) {
        self.count(&thing.traits, what, thing.places.len());
    }

    pub fn count(&mut self, traits: &Traits, what: &str, count: usize) {
        *self.counts.entry((traits.layer().into(), what.into())).or_default() += count;
    }

    /// Notes it if there are any `unread` times or speeds, since the level then keeps another time than the map.
    pub fn lacks_times(&mut self, unread: &[String]) {
        self.leniencies.extend((!unread.is_empty()).then_some(Leniency::UnreadTime));
    }

    pub fn warnings(self) -> Vec<String> {
        let rest = self.counts.len().saturating_sub(MOST);
        let warning = |((layer, what), count): ((String, String), usize)| match layer.as_str() {
            "" => format!("{what} ({count})"),
            _ => format!("layer \"{layer}\": {what} ({count})"),
        };
        self.counts
            .into_iter()
            .take(MOST)
            .map(warning)
            .chain((rest > 0).then(|| format!("and {rest} more remarks")))
            .collect()
    }
}
