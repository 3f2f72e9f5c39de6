//! A frame of a GIF.

use rustc_hash::FxHashMap;
use tiny_skia::Pixmap;

use crate::sim::{Bounds, Vec2};

/// The last index of a palette is for what shows through.
const CLEAR: u8 = 255;

/// Only the part of `new` that differs from `old`, if there is one. Its commonest colours are exact, so
/// that a body leaves no trail where it has been.
pub(super) fn changes(old: Option<&Pixmap>, new: &Pixmap) -> gif::Frame<'static> {
    let width = new.width() as usize;
    let colour = |index: usize| {
        let pixel = new.pixels()[index];
        old.is_none_or(|old| old.pixels()[index] != pixel).then(|| [pixel.red(), pixel.green(), pixel.blue()])
    };
    let changed = (0..new.pixels().len()).filter(|&index| colour(index).is_some());
    let area = Bounds::around(changed.map(|index| Vec2::new((index % width) as f64, (index / width) as f64)));
    let Bounds { min, max } = if area.is_empty() { Bounds::at(Vec2::ZERO) } else { area };
    let indices = (min.y as usize..=max.y as usize)
        .flat_map(|y| (min.x as usize..=max.x as usize).map(move |x| y * width + x));
    let pixels: Vec<Option<[u8; 3]>> = indices.map(colour).collect();

    let mut counts: FxHashMap<[u8; 3], usize> = FxHashMap::default();
    for &colour in pixels.iter().flatten() {
        *counts.entry(colour).or_default() += 1;
    }
    let mut colours = Vec::from_iter(counts);
    colours.sort_by_key(|&(colour, count)| (std::cmp::Reverse(count), colour));
    let palette: Vec<[u8; 3]> =
        colours.iter().map(|entry| entry.0).chain(std::iter::repeat([0; 3])).take(256).collect();
    let nearest = |colour: [u8; 3]| {
        let distance = |&index: &u8| {
            (0..3).map(|k| u32::from(palette[usize::from(index)][k].abs_diff(colour[k])).pow(2)).sum::<u32>()
        };
        (0..CLEAR).min_by_key(distance).unwrap_or(0)
    };
    let places: FxHashMap<[u8; 3], u8> =
        colours.iter().map(|&(colour, _)| (colour, nearest(colour))).collect();
    gif::Frame {
        left: min.x as u16,
        top: min.y as u16,
        width: (max.x - min.x) as u16 + 1,
        height: (max.y - min.y) as u16 + 1,
        buffer: pixels.iter().map(|pixel| pixel.map_or(CLEAR, |colour| places[&colour])).collect(),
        palette: Some(palette.concat()),
        transparent: Some(CLEAR),
        dispose: gif::DisposalMethod::Keep,
        ..gif::Frame::default()
    }
}
