//! Recordings as text.

use std::sync::Arc;

use serde::Deserialize;

use super::clash::{Clash, resolve};
use super::retype::{Lineage, retype};
use super::untangle::untangled;
use super::writing::pair;
use super::{bake_mark, edge_line};
use crate::formats::keys::{error_at_key, find_key};
use crate::formats::text::{from_ron, quoted};
use crate::formats::version::{FIRST_VERSION, Format, check_physics};
use crate::formats::{Error, Recording, Recordings, Rejected, When};

/// The most ticks in one file's edges, all told.
const MAX_TICKS: usize = 50_000_000;

/// The recordings, and what their file says besides.
#[derive(Clone, Debug, Default)]
pub(crate) struct RecordingsFile {
    pub recordings: Recordings,
    pub shared: Vec<SharedName>,
    /// Files from before version 3 count their ids up, and this is above every id that such a file has had.
    pub next_id: Option<u32>,
}

/// What the profile in a shared file was called when the edges were saved, so that they follow it to a new name.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SharedName {
    /// Relative to the level.
    pub file: String,
    pub profile: String,
}

impl Recordings {
    pub fn read(text: &str) -> Result<Self, Error> {
        RecordingsFile::read(text).map(|(file, _)| file.recordings)
    }

    /// An edge a line, so that a change to one is a change of one line.
    pub fn write(&self) -> String {
        RecordingsFile::new(self, Vec::new()).write()
    }
}

impl RecordingsFile {
    pub fn new(recordings: &Recordings, shared: Vec<SharedName>) -> Self {
        Self { recordings: recordings.clone(), shared, next_id: None }
    }

    pub fn read(text: &str) -> Result<(Self, Vec<Clash>), Error> {
        let mut file = Self::read_as_listed(&untangled(text))?;
        let resolved = resolve(&file.recordings.edges);
        file.recordings.edges = resolved.edges.into_values().collect();
        Ok((file, resolved.clashes))
    }

    /// With the edges in the file's order, and with its ids even where they clash.
    fn read_as_listed(text: &str) -> Result<Self, Error> {
        let file: Written = from_ron(text, Format::RECORDINGS)?;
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
        let mut bakes = bake_mark::read_comments(text);
        bakes.extend(file.baked.into_iter().map(|bake_mark::Entry(name, mark)| (name, mark)));
        let recordings = Recordings { edges, rejected: file.rejected, physics: file.physics, bakes };
        Ok(Self { recordings, shared: file.shared, next_id: file.next_id })
    }

    /// The file `typed`, changed to hold this. Comments follow edges by their ids.
    pub fn write_over(&self, typed: &str) -> String {
        let (typed, new) = (bake_mark::without_comments(&untangled(typed)), self.write());
        let old = Self::read_as_listed(&typed).unwrap_or_default();
        let places = resolve(&old.recordings.edges).places;
        let origins = Vec::from_iter(self.recordings.edges.iter().map(|edge| places.get(&edge.id).copied()));
        let is_right = |text: &str| Self::read_as_listed(text).is_ok_and(|read| read.write() == new);
        retype(&typed, &old.write(), &new, Some(Lineage { key: "edges", origins: &origins }), is_right)
    }

    pub fn write(&self) -> String {
        let Recordings { edges, rejected, physics, bakes } = &self.recordings;
        let mut text = format!("(\n    version: {},\n    physics: {physics},\n", self.version());
        text.extend(self.next_id.map(|id| format!("    next_id: {id},\n")));
        let rejection = |Rejected { profile, start, end }: &Rejected| {
            format!("(profile: {}, start: {}, end: {})", quoted(profile), pair(*start), pair(*end))
        };
        let name = |SharedName { file, profile }: &SharedName| {
            format!("(file: {}, profile: {})", quoted(file), quoted(profile))
        };
        let lists: [(&str, Vec<String>); 4] = [
            ("edges", edges.iter().map(|edge| edge.line()).collect()),
            ("rejected", rejected.iter().map(rejection).collect()),
            ("baked", bakes.iter().map(bake_mark::line).collect()),
            ("shared", self.shared.iter().map(name).collect()),
        ];
        for (key, lines) in lists.into_iter().filter(|(key, lines)| *key == "edges" || !lines.is_empty()) {
            let lines = String::from_iter(lines.iter().map(|line| format!("        {line},\n")));
            text += &format!("    {key}: [\n{lines}    ],\n");
        }
        text + ")\n"
    }

    /// The lowest that can hold it.
    fn version(&self) -> u32 {
        let is_later = |edge: &Arc<Recording>| edge.is_link() || edge.when != When::default();
        if !self.recordings.bakes.is_empty()
            || !self.shared.is_empty()
            || self.recordings.edges.iter().any(|edge| edge.is_tight)
        {
            3
        } else if self.recordings.edges.iter().any(is_later) {
            2
        } else {
            FIRST_VERSION
        }
    }
}

#[derive(Deserialize)]
#[serde(rename = "Recordings", deny_unknown_fields)]
struct Written {
    version: u32,
    physics: u32,
    next_id: Option<u32>,
    edges: Vec<edge_line::Entry>,
    #[serde(default)]
    rejected: Vec<Rejected>,
    #[serde(default)]
    baked: Vec<bake_mark::Entry>,
    #[serde(default)]
    shared: Vec<SharedName>,
}
