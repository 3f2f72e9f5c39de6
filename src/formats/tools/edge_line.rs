//! One edge as a line of a recordings file.

use serde::Deserialize;

use super::writing::pair;
use crate::formats::text::quoted;
use crate::formats::{Recording, When};
use crate::nav::{EdgeId, Origin};
use crate::sim::{Bounds, Vec2};

/// The ids of a level's links lie above this.
const MAX_ID: u32 = 2_000_000_000;

impl Recording {
    /// The same for edges that differ in nothing but their ids.
    pub fn line_without_id(&self) -> String {
        Self { id: EdgeId(0), ..self.clone() }.line()
    }

    /// As the file has it.
    pub fn line(&self) -> String {
        let When { clock, open, offsets } = &self.when;
        let optional = [
            (self.origin == Origin::Baked).then(|| "origin: baked, ".to_owned()),
            (!self.name.is_empty()).then(|| format!("name: {}, ", quoted(&self.name))),
            self.is_tight.then(|| "tight: true, ".to_owned()),
            (!self.enabled).then(|| "disabled: true, ".to_owned()),
            (self.extra_cost != 0.0).then(|| format!("extra_cost: {}, ", self.extra_cost)),
            (*clock > 0).then(|| format!("tick: {clock}, ")),
            (!open.is_empty()).then(|| format!("open: {open:?}, ")),
            offsets[0].map(|by| format!("start_offset: {}, ", pair(by))),
            offsets[1].map(|by| format!("end_offset: {}, ", pair(by))),
        ];
        let points: Vec<String> = self.path.iter().map(|&point| pair(point)).collect();
        let path = if self.is_link() { format!(", path: [{}]", points.join(", ")) } else { String::new() };
        format!(
            "(id: {}, profile: {}, {}start: {}, speed: {}, inputs: \"{}\", end: {}, span: ({}, {}){path})",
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
#[serde(rename = "Edge", deny_unknown_fields)]
pub(super) struct Entry {
    pub id: EdgeId,
    profile: String,
    #[serde(default)]
    origin: Origin,
    #[serde(default)]
    name: String,
    #[serde(default)]
    tight: bool,
    #[serde(default)]
    disabled: bool,
    #[serde(default)]
    extra_cost: f64,
    #[serde(default)]
    tick: u64,
    #[serde(default)]
    open: Vec<String>,
    start_offset: Option<Vec2>,
    end_offset: Option<Vec2>,
    start: Vec2,
    speed: f64,
    /// Still text, so that a file cannot ask for more memory than the limits allow.
    inputs: String,
    end: Vec2,
    span: (Vec2, Vec2),
    #[serde(default)]
    path: Vec<Vec2>,
}

impl Entry {
    pub fn into_recording(self) -> Result<Recording, String> {
        let when = When { clock: self.tick, open: self.open, offsets: [self.start_offset, self.end_offset] };
        let Self {
            id,
            profile,
            origin,
            name,
            tight,
            disabled,
            extra_cost,
            start,
            speed,
            inputs,
            end,
            span,
            path,
            ..
        } = self;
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
            is_tight: tight,
            path,
            when,
        };
        recording.check().map(|()| recording)
    }
}
