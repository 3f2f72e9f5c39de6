//! Recordings as text.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Deserialize;

use super::retype::{Lineage, retype};
use super::syntax::{Group, blanked};
use super::text::{error_at_key, find_key, from_ron, pair, quoted};
use super::version::{FIRST_VERSION, Format, check_physics};
use super::{Error, Recording, Recordings, Rejected, bake_mark};
use crate::nav::{EdgeId, Origin};
use crate::sim::{Bounds, Vec2};

/// Leaves room to count on without overflow.
const MAX_ID: u32 = 2_000_000_000;

/// The most ticks in one file's edges, all told.
const MAX_TICKS: usize = 50_000_000;

/// An edge whose id an earlier one in the file has too, as when two git branches each added an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clash {
    pub written: EdgeId,
    /// What it goes by instead.
    pub given: EdgeId,
}

impl Recordings {
    pub fn read(text: &str) -> Result<Self, Error> {
        Self::read_with_clashes(text).map(|(recordings, _)| recordings)
    }

    pub fn read_with_clashes(text: &str) -> Result<(Self, Vec<Clash>), Error> {
        let mut recordings = Self::read_as_listed(&with_one_next_id(text))?;
        let mut clashes = Vec::new();
        for (given, edge) in recordings.distinct_ids().into_iter().zip(&mut recordings.edges) {
            if given != edge.id {
                clashes.push(Clash { written: edge.id, given });
                Arc::make_mut(edge).id = given;
                recordings.next_id = given.0 + 1;
            }
        }
        recordings.edges.sort_by_key(|edge| edge.id);
        Ok((recordings, clashes))
    }

    /// With the edges in the file's order, and with its ids even where they clash.
    fn read_as_listed(text: &str) -> Result<Self, Error> {
        let file: RecordingsFile = from_ron(text, Format::RECORDINGS)?;
        Format::RECORDINGS.check(text, file.version)?;
        check_physics(text, file.physics)?;
        let (mut ticks, mut edges) = (0, Vec::new());
        for (index, entry) in file.edges.into_iter().enumerate() {
            let id = entry.id;
            let fail = |cause| {
                Error::new(format!("edge {id}: {cause}"))
                    .at_offset(text, find_key(text, "id").nth(index).unwrap_or(0))
            };
            let recording = entry.into_recording().map_err(fail)?;
            ticks += recording.inputs.len();
            if ticks > MAX_TICKS {
                return Err(fail(format!("the edges up to here pass the limit of {MAX_TICKS} ticks")));
            }
            edges.push(Arc::new(recording));
        }
        if let Some(cause) = file.rejected.iter().find_map(|r| r.start.check().and(r.end.check()).err()) {
            return Err(error_at_key(text, "rejected", cause));
        }
        let next_id = edges.iter().map(|edge| edge.id.0 + 1).fold(file.next_id.clamp(1, MAX_ID), u32::max);
        Ok(Self {
            edges,
            next_id,
            rejected: file.rejected,
            physics: file.physics,
            bakes: bake_mark::read(text),
        })
    }

    /// For each edge its own id, or a new one if an earlier edge has that.
    fn distinct_ids(&self) -> Vec<EdgeId> {
        let (mut seen, mut next, mut ids) = (BTreeSet::new(), self.next_id, Vec::new());
        for edge in &self.edges {
            if seen.insert(edge.id) {
                ids.push(edge.id);
            } else {
                ids.push(EdgeId(next));
                next += 1;
            }
        }
        ids
    }

    /// An edge a line, so that a change to one is a change of one line.
    pub fn write(&self) -> String {
        self.write_edges() + &bake_mark::write(&self.bakes)
    }

    /// The file `typed`, changed to hold these recordings. Comments follow edges by their ids.
    pub fn write_over(&self, typed: &str) -> String {
        let (typed, new) = (bake_mark::without(&with_one_next_id(typed)), self.write_edges());
        let old = Self::read_as_listed(&typed).unwrap_or_default();
        let places: BTreeMap<EdgeId, usize> = old.distinct_ids().into_iter().zip(0..).collect();
        let origins: Vec<Option<usize>> =
            self.edges.iter().map(|edge| places.get(&edge.id).copied()).collect();
        let is_right = |text: &str| Self::read_as_listed(text).is_ok_and(|read| read.write_edges() == new);
        retype(&typed, &old.write_edges(), &new, Some(Lineage { key: "edges", origins: &origins }), is_right)
            + &bake_mark::write(&self.bakes)
    }

    fn write_edges(&self) -> String {
        let mut text = format!(
            "(\n    version: {FIRST_VERSION},\n    physics: {},\n    next_id: {},\n    edges: [\n",
            self.physics, self.next_id
        );
        text.extend(self.edges.iter().map(|edge| format!("        {},\n", edge.line())));
        text += "    ],\n";
        if !self.rejected.is_empty() {
            let line = |r: &Rejected| {
                format!(
                    "        (profile: {}, start: {}, end: {}),\n",
                    quoted(&r.profile),
                    pair(r.start),
                    pair(r.end)
                )
            };
            text +=
                &format!("    rejected: [\n{}    ],\n", self.rejected.iter().map(line).collect::<String>());
        }
        text + ")\n"
    }
}

/// A merge that keeps both sides may give `next_id` twice. The highest stands.
fn with_one_next_id(text: &str) -> Cow<'_, str> {
    let lowest = || {
        find_key(text, "next_id").nth(1)?;
        let keys = Group::parse(text)?;
        let given: Vec<_> = keys.items.iter().filter(|item| item.key == Some("next_id")).collect();
        let lowest =
            given.iter().min_by_key(|item| item.value.parse::<u32>().ok()).filter(|_| given.len() == 2)?;
        Some(blanked(text, lowest))
    };
    lowest().map_or(text.into(), Cow::Owned)
}

impl Recording {
    /// As the file has it.
    pub fn line(&self) -> String {
        let optional = [
            (self.origin == Origin::Baked).then(|| "origin: baked, ".to_owned()),
            (!self.name.is_empty()).then(|| format!("name: {}, ", quoted(&self.name))),
            (!self.enabled).then(|| "disabled: true, ".to_owned()),
            (self.extra_cost != 0.0).then(|| format!("extra_cost: {}, ", self.extra_cost)),
        ];
        format!(
            "(id: {}, profile: {}, {}start: {}, speed: {}, inputs: \"{}\", end: {}, span: ({}, {}))",
            self.id,
            quoted(&self.profile),
            optional.into_iter().flatten().collect::<String>(),
            pair(self.start),
            self.speed,
            self.inputs,
            pair(self.end),
            pair(self.span.min),
            pair(self.span.max),
        )
    }
}

#[derive(Deserialize)]
#[serde(rename = "Recordings", deny_unknown_fields)]
struct RecordingsFile {
    version: u32,
    physics: u32,
    #[serde(default)]
    next_id: u32,
    edges: Vec<Entry>,
    #[serde(default)]
    rejected: Vec<Rejected>,
}

#[derive(Deserialize)]
#[serde(rename = "Edge", deny_unknown_fields)]
struct Entry {
    id: EdgeId,
    profile: String,
    #[serde(default)]
    origin: Origin,
    #[serde(default)]
    name: String,
    #[serde(default)]
    disabled: bool,
    #[serde(default)]
    extra_cost: f64,
    start: Vec2,
    speed: f64,
    /// Still text, so that a file cannot ask for more memory than the limits allow.
    inputs: String,
    end: Vec2,
    span: (Vec2, Vec2),
}

impl Entry {
    fn into_recording(self) -> Result<Recording, String> {
        let Self { id, profile, origin, name, disabled, extra_cost, start, speed, inputs, end, span } = self;
        if id.0 > MAX_ID {
            return Err(format!("ids go up to {MAX_ID}"));
        }
        let inputs = inputs.parse().map_err(|error| format!("in `inputs`, {error}"))?;
        let span = Bounds::between(span.0, span.1);
        let recording = Recording {
            id,
            profile,
            origin,
            name,
            start,
            speed,
            inputs,
            end,
            span,
            extra_cost,
            enabled: !disabled,
        };
        recording.check().map(|()| recording)
    }
}
