//! A level's edges as they are kept: anchored in the world, and not yet proven.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Deserialize;

use super::Error;
use super::text::{find_key, from_ron, pair, quoted};
use super::version::{FIRST_VERSION, Format, check_physics};
use crate::nav::{EdgeId, MAX_EDGE_TICKS, Origin};
use crate::sim::{Bounds, Input, Runs, Vec2};

/// Leaves room to count on without overflow.
const MAX_ID: u32 = 2_000_000_000;

/// The most ticks in one file's edges, all told.
const MAX_TICKS: usize = 50_000_000;

/// Every edge of a level, for every profile.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Recordings {
    /// In order of id.
    pub edges: Vec<Arc<Recording>>,
    /// Above every id ever given.
    pub next_id: u32,
    pub rejected: Vec<Rejected>,
    /// The lowest version of the physics that replays them all.
    pub physics: u32,
}

/// One edge: a start state, buttons, and where they should lead.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Recording {
    pub id: EdgeId,
    pub profile: String,
    pub origin: Origin,
    pub name: String,
    /// The feet on the last grounded tick.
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
}

/// Checks keep NaN out. With this, two pointers to one recording compare equal at once.
impl Eq for Recording {}

/// Where a baked edge was that the designer deleted, so that it is not baked again.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rejected {
    pub profile: String,
    pub start: Vec2,
    pub end: Vec2,
}

impl Default for Recordings {
    fn default() -> Self {
        Self { edges: Vec::new(), next_id: 1, rejected: Vec::new(), physics: FIRST_VERSION }
    }
}

impl Recordings {
    pub fn read(text: &str) -> Result<Self, Error> {
        let file: RecordingsFile = from_ron(text, Format::RECORDINGS)?;
        Format::RECORDINGS.check(text, file.version)?;
        check_physics(text, file.physics)?;
        let (mut ids, mut ticks, mut edges) = (BTreeSet::new(), 0, Vec::new());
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
            if !ids.insert(id) {
                return Err(fail("another edge has this id; give one of them a new one".into()));
            }
            edges.push(Arc::new(recording));
        }
        edges.sort_by_key(|edge| edge.id);
        if let Some(cause) = file.rejected.iter().find_map(|r| r.start.check().and(r.end.check()).err()) {
            return Err(super::text::error_at_key(text, "rejected", cause));
        }
        let next_id = file.next_id.min(MAX_ID).max(ids.last().map_or(1, |id| id.0 + 1));
        Ok(Self { edges, next_id, rejected: file.rejected, physics: file.physics })
    }

    /// An edge a line, so that a change to one is a change of one line.
    pub fn write(&self) -> String {
        let mut text = format!(
            "(\n    version: {FIRST_VERSION},\n    physics: {},\n    next_id: {},\n    edges: [\n",
            self.physics, self.next_id
        );
        text.extend(self.edges.iter().map(|edge| format!("        ({}),\n", edge.keys())));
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

    pub fn position(&self, id: EdgeId) -> Option<usize> {
        self.edges.binary_search_by_key(&id, |edge| edge.id).ok()
    }

    pub fn get(&self, id: EdgeId) -> Option<&Arc<Recording>> {
        self.position(id).map(|index| &self.edges[index])
    }

    pub fn of<'a>(&'a self, profile: &'a str) -> impl Iterator<Item = &'a Arc<Recording>> {
        self.edges.iter().filter(move |edge| edge.profile == profile)
    }

    /// Adds `recording` under a new id.
    pub fn add(&mut self, recording: Recording) -> EdgeId {
        let id = EdgeId(self.next_id);
        self.next_id += 1;
        self.edges.push(Arc::new(Recording { id, ..recording }));
        id
    }
}

impl Recording {
    /// An edge that has no id and no destination yet.
    pub fn draft(profile: &str, start: Vec2, speed: f64, inputs: Runs) -> Self {
        Self {
            id: EdgeId(0),
            profile: profile.into(),
            origin: Origin::Recorded,
            name: String::new(),
            start: start.quantised(),
            speed: (speed * 256.0).round() / 256.0 + 0.0,
            inputs,
            end: start.quantised(),
            span: Bounds::at(start),
            extra_cost: 0.0,
            enabled: true,
        }
    }

    /// The same edge, bound for `end` on a node whose bounds are `span`.
    pub fn ending(self, end: Vec2, span: Bounds) -> Self {
        let span = Bounds { min: span.min.rounded(10.0), max: span.max.rounded(10.0) };
        Self { end: end.rounded(10.0), span, ..self }
    }

    /// The edge after its surroundings have been moved, or flipped left to right, by `f`.
    pub fn carried(&self, f: impl Fn(Vec2) -> Vec2) -> Self {
        let mut moved = Self { start: f(self.start).quantised(), ..self.clone() };
        if f(self.start + Vec2::new(1.0, 0.0)).x < f(self.start).x {
            moved.speed = 0.0 - self.speed;
            moved.inputs = self.inputs.iter().map(|input| input.swapped(Input::LEFT, Input::RIGHT)).collect();
        }
        moved.ending(f(self.end), Bounds::between(f(self.span.min), f(self.span.max)))
    }

    /// Says why this cannot be kept.
    pub fn check(&self) -> Result<(), String> {
        // A body reaches a little further than the shapes do.
        [self.start, self.end, self.span.min, self.span.max]
            .into_iter()
            .try_for_each(|point| (point * 0.99).check())?;
        if !(1..=MAX_EDGE_TICKS).contains(&self.inputs.len()) {
            return Err(format!(
                "`inputs` must last from 1 to {MAX_EDGE_TICKS} ticks, not {}",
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

    fn keys(&self) -> String {
        let optional = [
            (self.origin == Origin::Baked).then(|| "origin: baked, ".to_owned()),
            (!self.name.is_empty()).then(|| format!("name: {}, ", quoted(&self.name))),
            (!self.enabled).then(|| "disabled: true, ".to_owned()),
            (self.extra_cost != 0.0).then(|| format!("extra_cost: {}, ", self.extra_cost)),
        ];
        format!(
            "id: {}, profile: {}, {}start: {}, speed: {}, inputs: \"{}\", end: {}, span: ({}, {})",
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
