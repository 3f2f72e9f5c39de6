//! How much a list of shapes may ask of the machine.

use std::ops::RangeInclusive;

use crate::sim::{Bounds, Geometry, Grid, Kind, Profile, Shape};

/// The numbers of ticks that a second may have.
pub(crate) const TICK_RATES: RangeInclusive<u32> = 10..=480;
/// The most segments in all the shapes of a level, a rectangle counting as four.
pub(crate) const MAX_SEGMENTS: usize = 1_000_000;
/// The most segments in the shapes that move, or come and go.
const MAX_CHANGING: usize = 20_000;
/// Finding nodes takes time for each pair of segments that a body could touch at once.
const MAX_PAIRS: usize = 200_000_000;
/// One-way segments are followed through their joints, and so each counts as this many.
const ONE_WAY: usize = 8;

pub(crate) fn check_tick_rate(rate: u32) -> Result<(), String> {
    let (min, max) = TICK_RATES.into_inner();
    if TICK_RATES.contains(&rate) {
        Ok(())
    } else {
        Err(format!("`tick_rate` is {rate}, but must be from {min} to {max}"))
    }
}

/// Says why these shapes are too many, or too crowded, for these profiles.
pub(crate) fn check_size<'a>(
    shapes: &[Shape],
    profiles: impl Iterator<Item = &'a Profile>,
) -> Result<(), String> {
    let (count, size) = profiles
        .fold((0, 64.0), |(count, size), profile| (count + 1, profile.width.max(profile.height).max(size)));
    let segments: usize = shapes.iter().map(|shape| shape.geometry.corner_count()).sum();
    let limit = MAX_SEGMENTS.min(2 * MAX_SEGMENTS / count.max(1));
    if segments > limit {
        return Err(format!(
            "the shapes have {segments} segments, and with this many profiles the limit is {limit}"
        ));
    }
    let changing = shapes.iter().filter(|shape| shape.properties.is_dynamic());
    let changing: usize = changing.map(|shape| shape.geometry.corner_count()).sum();
    if changing > MAX_CHANGING {
        return Err(format!(
            "the shapes that move, or come and go, have {changing} segments, and the limit is {MAX_CHANGING}"
        ));
    }
    let weight = |shape: &Shape| if matches!(shape.kind, Kind::OneWay | Kind::Ladder) { ONE_WAY } else { 1 };
    let pieces = |shape: &Shape| match shape.geometry {
        Geometry::Rect { .. } => vec![shape.bounds()],
        _ => shape.geometry.outline().windows(2).map(|side| Bounds::between(side[0], side[1])).collect(),
    };
    let boxes: Vec<Bounds> = shapes.iter().flat_map(|shape| pieces(shape).repeat(weight(shape))).collect();
    match (boxes.len().saturating_pow(2) > MAX_PAIRS).then(|| Grid::new(&boxes, size).crowding()) {
        Some((pairs, at)) if pairs > MAX_PAIRS => Err(format!(
            "the shapes are piled too densely, most of all near ({:.0}, {:.0}): the limit is {MAX_PAIRS} pairs of neighbouring segments",
            at.x, at.y
        )),
        _ => Ok(()),
    }
}
