//! What the last import made, by which the next one tells what a designer has changed or erased since.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::leniency::Leniency;
use crate::formats::text::quoted;
use crate::sim::{Bounds, Kind, Shape, StableHash, Switch, Vec2};

/// Before version 3, the mark was a comment that starts with this.
const COMMENT: &str = "// hopgraph map ";

/// A level's `last_import`: a list with a word for each thing.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub(crate) struct ImportMark {
    pub shapes: Vec<ShapeMark>,
    pub switches: Vec<Switch>,
    /// Hashes of the bounds, of each link, of each item and of each playtest marker.
    pub others: Vec<u32>,
    /// Hashes of the kinds of thing that the map had, imported or not. It is empty if an earlier release wrote the mark.
    pub kinds: BTreeSet<u32>,
    /// Hashes of the selectors that matched nothing.
    pub idle: BTreeSet<u32>,
    pub leniencies: BTreeSet<Leniency>,
    /// What the things looked like that it did not import, such as "spring".
    pub left_out: BTreeSet<String>,
}

/// Enough of a shape to know it again, as it is or a little changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ShapeMark {
    /// A hash of its kind and outline.
    pub outline: u32,
    /// A hash of its motion, gate and the like; 0 if it has none.
    pub rules: u32,
    pub kind: Kind,
    /// The shape's bounds, in whole px.
    pub bounds: Bounds,
}

impl ShapeMark {
    pub fn new(shape: &Shape) -> Self {
        let (mut outline, mut rules) = (StableHash::default(), StableHash::default());
        outline.bytes(&[shape.kind as u8, u8::from(shape.geometry.is_closed())]);
        for vertex in shape.geometry.vertices() {
            outline.point(vertex + Vec2::ZERO);
        }
        shape.properties.hash(&mut rules);
        let Bounds { min, max } = shape.bounds();
        Self {
            outline: outline.finish() as u32,
            rules: shape.properties.first_rule().map_or(0, |_| rules.finish() as u32),
            kind: shape.kind,
            bounds: Bounds { min: min.map(f64::floor) + Vec2::ZERO, max: max.map(f64::ceil) + Vec2::ZERO },
        }
    }

    fn write(&self) -> String {
        let Bounds { min, max } = self.bounds;
        format!(
            "{:x},{:x},{},{},{},{},{}",
            self.outline, self.rules, self.kind as u8, min.x, min.y, max.x, max.y
        )
    }

    fn parse(fields: &[&str]) -> Option<Self> {
        let [outline, rules, kind, left, top, right, bottom] = fields else { return None };
        let point =
            |x: &str, y: &str| Some(Vec2::new(x.parse::<i32>().ok()?.into(), y.parse::<i32>().ok()?.into()));
        Some(Self {
            outline: u32::from_str_radix(outline, 16).ok()?,
            rules: u32::from_str_radix(rules, 16).ok()?,
            kind: *Kind::ALL.get(kind.parse::<usize>().ok()?)?,
            bounds: Bounds::between(point(left, top)?, point(right, bottom)?),
        })
    }
}

/// The gate comes last, since its name may have commas. A time of 0 is for good.
fn write_switch(Switch { at, size, gate, for_ticks }: &Switch) -> String {
    format!("switch,{},{},{},{},{},{gate}", at.x, at.y, size.x, size.y, for_ticks.unwrap_or(0))
}

fn parse_switch(fields: &[&str]) -> Option<Switch> {
    let [x, y, width, height, ticks, gate @ ..] = fields else { return None };
    let pair = |x: &str, y: &str| Some(Vec2::new(x.parse().ok()?, y.parse().ok()?));
    let for_ticks = Some(ticks.parse::<u32>().ok()?).filter(|&ticks| ticks > 0);
    let switch = Switch { at: pair(x, y)?, size: pair(width, height)?, gate: gate.join(","), for_ticks };
    switch.check().is_ok().then_some(switch)
}

fn write_hashes(label: &str, hashes: &BTreeSet<u32>) -> Option<String> {
    let fields = String::from_iter(hashes.iter().map(|hash| format!(",{hash:x}")));
    (!hashes.is_empty()).then(|| format!("{label}{fields}"))
}

fn parse_hashes(fields: &[&str]) -> Option<Vec<u32>> {
    fields.iter().map(|field| u32::from_str_radix(field, 16).ok()).collect()
}

impl TryFrom<Vec<String>> for ImportMark {
    type Error = String;

    fn try_from(words: Vec<String>) -> Result<Self, String> {
        let mut mark = Self::default();
        for word in words {
            let added = match Vec::from_iter(word.split(','))[..] {
                [other] => u32::from_str_radix(other, 16).ok().map(|hash| mark.others.push(hash)),
                ["kinds", ref fields @ ..] => parse_hashes(fields).map(|hashes| mark.kinds.extend(hashes)),
                ["idle", ref fields @ ..] => parse_hashes(fields).map(|hashes| mark.idle.extend(hashes)),
                ["lenient", key] => Leniency::ALL
                    .into_iter()
                    .find(|it| it.key() == key)
                    .map(|it| _ = mark.leniencies.insert(it)),
                ["left_out", likeness] => Some(_ = mark.left_out.insert(likeness.into())),
                ["switch", ref fields @ ..] => parse_switch(fields).map(|switch| mark.switches.push(switch)),
                ref fields => ShapeMark::parse(fields).map(|shape| mark.shapes.push(shape)),
            };
            added.ok_or_else(|| {
                format!("`last_import` has {word:?}, which no import wrote; delete that line")
            })?;
        }
        Ok(mark)
    }
}

impl ImportMark {
    /// Whether this import has gone without some sort of thing that the `last` did not.
    pub fn lacks_more_than(&self, last: &Self) -> bool {
        !self.leniencies.is_subset(&last.leniencies) || !self.left_out.is_subset(&last.left_out)
    }

    /// The key with its list.
    pub(super) fn write(&self) -> String {
        let others = self.others.iter().map(|hash| format!("{hash:x}"));
        let words = others
            .chain(write_hashes("kinds", &self.kinds))
            .chain(write_hashes("idle", &self.idle))
            .chain(self.leniencies.iter().map(|it| format!("lenient,{}", it.key())))
            .chain(self.left_out.iter().map(|likeness| format!("left_out,{likeness}")))
            .chain(self.switches.iter().map(write_switch))
            .chain(self.shapes.iter().map(ShapeMark::write));
        let lines = String::from_iter(words.map(|word| format!("        {},\n", quoted(&word))));
        format!("    last_import: [\n{lines}    ],\n")
    }

    /// Returns none if `text` has no comment with a whole mark for the map with this `hash`.
    pub(super) fn read_comment(text: &str, hash: &str) -> Option<Self> {
        let (_, words) = text.lines().rev().find_map(split).filter(|(marked, _)| *marked == hash)?;
        Vec::from_iter(words.split_whitespace().map(String::from)).try_into().ok()
    }

    pub(super) fn without_comment(text: &str) -> String {
        text.split_inclusive('\n').filter(|line| split(line).is_none()).collect()
    }
}

/// The map's hash, and the rest.
fn split(line: &str) -> Option<(&str, &str)> {
    line.trim().strip_prefix(COMMENT)?.split_once(" gave:")
}
