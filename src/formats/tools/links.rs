//! The `links` key of a level.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::writing::{list, pair};
use crate::formats::text::quoted;
use crate::nav::{EdgeId, MAX_EDGE_TICKS};
use crate::sim::{GateUse, StableHash, Vec2};

/// The ids of links are from here up, beyond those of recorded edges.
const FIRST_ID: u32 = 3_000_000_000;
const ID_PAIRS: u64 = 500_000_000;

/// The most ticks in one level's links, all told.
const MAX_TICKS: u64 = 1_000_000;

/// A way between two places that hopgraph does not simulate, for every profile.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlacedLink {
    #[serde(default)]
    pub name: String,
    pub from: Vec2,
    pub to: Vec2,
    /// 0 counts as 1.
    pub ticks: u32,
    #[serde(default)]
    pub both_ways: bool,
    /// It works while this gate is open; with `!`, while it is shut.
    pub gate: Option<GateUse>,
}

/// A link that is checked as it is read, so that an error has a place.
#[derive(Deserialize)]
#[serde(try_from = "PlacedLink")]
pub(super) struct CheckedLink(pub PlacedLink);

impl TryFrom<PlacedLink> for CheckedLink {
    type Error = String;
    fn try_from(link: PlacedLink) -> Result<Self, String> {
        link.check().map(|()| Self(link))
    }
}

impl PlacedLink {
    fn check(&self) -> Result<(), String> {
        self.from.check().and(self.to.check())?;
        if self.ticks as usize > MAX_EDGE_TICKS {
            return Err(format!("`ticks` is {}, but a link lasts {MAX_EDGE_TICKS} at most", self.ticks));
        }
        if self.from == self.to {
            return Err("a link's `from` and `to` are the same place".into());
        }
        Ok(())
    }

    /// What messages call it, as in `the link "portal"`.
    pub fn title(&self) -> String {
        if self.name.is_empty() {
            format!("the link from {}", pair(self.from))
        } else {
            format!("the link {}", quoted(&self.name))
        }
    }

    /// Whether `edge` is one of a level's links.
    pub fn has_id(edge: EdgeId) -> bool {
        edge.0 >= FIRST_ID
    }

    /// The id of each link's edge; the way back has the next one. It comes from the name, or with none
    /// from the ends, so that it lasts when other links come and go.
    pub fn ids(links: &[Self]) -> Vec<EdgeId> {
        let mut taken = BTreeSet::new();
        let mut ids = Vec::new();
        for link in links {
            let mut hash = StableHash::default();
            hash.bytes(link.name.as_bytes());
            if link.name.is_empty() || taken.contains(&(hash.finish() % ID_PAIRS)) {
                hash.point(link.from);
                hash.point(link.to);
            }
            if taken.contains(&(hash.finish() % ID_PAIRS)) {
                hash.word(ids.len() as u64);
            }
            let mut slot = hash.finish() % ID_PAIRS;
            while !taken.insert(slot) {
                slot = (slot + 1) % ID_PAIRS;
            }
            ids.push(EdgeId(FIRST_ID + 2 * slot as u32));
        }
        ids
    }
}

pub(super) fn check(links: &[PlacedLink]) -> Result<(), String> {
    links.iter().try_for_each(PlacedLink::check)?;
    match links.iter().map(|link| u64::from(link.ticks.max(1))).sum() {
        0..=MAX_TICKS => Ok(()),
        _ => Err(format!("the links pass the limit of {MAX_TICKS} ticks, all told")),
    }
}

pub(super) fn write(links: &[PlacedLink]) -> String {
    let line = |link: &PlacedLink| {
        let name =
            if link.name.is_empty() { String::new() } else { format!("name: {}, ", quoted(&link.name)) };
        let both_ways = if link.both_ways { ", both_ways: true" } else { "" };
        let gate =
            link.gate.as_ref().map_or(String::new(), |gate| format!(", gate: {}", quoted(&gate.to_string())));
        format!(
            "({name}from: {}, to: {}, ticks: {}{both_ways}{gate})",
            pair(link.from),
            pair(link.to),
            link.ticks
        )
    };
    list("links", links.iter().map(line))
}
