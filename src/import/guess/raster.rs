//! A map as a grid of cells, which is quick to judge.

use std::collections::VecDeque;

use crate::formats::Selector;
use crate::import::map::{Map, Thing};
use crate::import::traits::ThingKind;
use crate::sim::{Bounds, Geometry, Vec2};

/// A larger map gets larger cells.
const MAX_CELLS: f64 = 400_000.0;
/// The cells of all things together. Things beyond it cover none.
const MAX_COVERED: usize = 8_000_000;
/// A polygon with more corners counts as its outline.
const MAX_CORNERS: usize = 64;
/// What a generous jump has to spend, and what a cell upward and a cell sideways cost.
const JUMP: u8 = 14;
const RISE: u8 = 2;
const DRIFT: u8 = 1;

pub(super) struct Raster<'a> {
    map: &'a Map,
    origin: Vec2,
    side: f64,
    pub columns: usize,
    /// For each cell, whether it is in a room.
    pub inside: Mask,
    /// For each thing of the map, the cells that it covers.
    covered: Vec<Vec<u32>>,
}

/// A flag for each cell, row by row.
pub(super) type Mask = Vec<bool>;

pub(super) fn count(mask: &[bool]) -> usize {
    mask.iter().filter(|&&is_set| is_set).count()
}

impl<'a> Raster<'a> {
    pub fn new(map: &'a Map) -> Self {
        let is_sound = |bounds: &Bounds| bounds.check().is_ok();
        let mut rooms = Vec::from_iter(map.rooms.iter().copied().filter(is_sound));
        if rooms.is_empty() {
            let all = map.things.iter().flat_map(Thing::boxes).filter(is_sound).reduce(Bounds::union);
            let Bounds { min, max } = all.unwrap_or(Bounds::at(Vec2::ZERO));
            rooms.push(Bounds::between(min - Vec2::new(0.0, 2.0 * map.tile_size), max));
        }
        let extent = rooms.iter().copied().fold(Bounds::EMPTY, Bounds::union);
        let mut side = map.tile_size.clamp(1.0, 1e6);
        while (extent.size().x / side + 1.0) * (extent.size().y / side + 2.0) > MAX_CELLS {
            side *= 2.0;
        }
        let origin = extent.min.map(|at| (at / side).floor() * side);
        let size = (extent.max - origin).map(|size| (size / side).ceil().max(1.0));
        // One more row holds the floors that lie just under a room.
        let (columns, rows) = (size.x as usize, size.y as usize + 1);
        let mut raster =
            Self { map, origin, side, columns, inside: vec![false; columns * rows], covered: Vec::new() };
        let mut left = MAX_COVERED;
        for room in rooms {
            for cell in Vec::from_iter(raster.centres_in(room).take(left)) {
                raster.inside[cell] = true;
                left -= 1;
            }
        }
        for thing in &map.things {
            let mut cells = Vec::new();
            for &place in &thing.places {
                if cells.len() < left && thing.traits.thing_kind != ThingKind::Path {
                    raster.cover(thing, place, &mut cells);
                }
            }
            left = left.saturating_sub(cells.len());
            raster.covered.push(cells);
        }
        raster
    }

    pub fn cell(&self, point: Vec2) -> Option<usize> {
        let at = (point - self.origin) * (1.0 / self.side);
        let is_within = (0.0..self.columns as f64).contains(&at.x)
            && (0.0..(self.inside.len() / self.columns) as f64).contains(&at.y);
        is_within.then(|| at.y as usize * self.columns + at.x as usize)
    }

    fn centre(&self, cell: usize) -> Vec2 {
        self.origin
            + Vec2::new((cell % self.columns) as f64 + 0.5, (cell / self.columns) as f64 + 0.5) * self.side
    }

    fn centres_in(&self, bounds: Bounds) -> impl Iterator<Item = usize> + use<> {
        let [min, max] =
            [bounds.min, bounds.max].map(|corner| (corner - self.origin).map(|at| (at / self.side).round()));
        let (columns, rows) = (self.columns, self.inside.len() / self.columns);
        let across = min.x as usize..(max.x as usize).min(columns);
        (min.y as usize..(max.y as usize).min(rows))
            .flat_map(move |row| across.clone().map(move |column| row * columns + column))
    }

    fn cover(&self, thing: &Thing, place: Vec2, cells: &mut Vec<u32>) {
        let (geometry, mut bounds) = (&thing.geometry, thing.geometry.bounds().shifted(place));
        let is_boxy =
            matches!(geometry, Geometry::Rect { .. }) || thing.traits.thing_kind != ThingKind::Object;
        if bounds.size().x.max(bounds.size().y) <= self.side {
            cells.extend(self.cell(bounds.centre()).map(|cell| cell as u32));
        } else if is_boxy {
            bounds.max = Vec2::new(
                bounds.max.x.max(bounds.min.x + self.side),
                bounds.max.y.max(bounds.min.y + self.side),
            );
            cells.extend(self.centres_in(bounds).map(|cell| cell as u32));
        } else if geometry.is_closed()
            && geometry.corner_count() <= MAX_CORNERS
            && bounds.size().x * bounds.size().y < 1e4 * self.side * self.side
        {
            cells.extend(
                self.centres_in(bounds)
                    .filter(|&cell| geometry.contains(self.centre(cell) - place))
                    .map(|cell| cell as u32),
            );
        } else {
            for leg in geometry.outline().windows(2) {
                let steps = (leg[0].distance(leg[1]) / self.side).ceil().min(1000.0);
                let point = |step| {
                    place
                        + leg[0]
                        + (leg[1] - leg[0]) * ((f64::from(step) + 0.5) / steps)
                        + Vec2::new(0.0, self.side / 2.0)
                };
                cells.extend(
                    (0..steps as u32).filter_map(|step| self.cell(point(step))).map(|cell| cell as u32),
                );
            }
        }
    }

    pub fn mask(&self, is_wanted: impl Fn(&Thing) -> bool) -> Mask {
        let mut mask = vec![false; self.inside.len()];
        let wanted = self.map.things.iter().enumerate().filter(|(_, thing)| is_wanted(thing));
        for &cell in wanted.flat_map(|(index, _)| &self.covered[index]) {
            mask[cell as usize] = true;
        }
        mask
    }

    pub fn selected(&self, selectors: &[Selector]) -> Mask {
        self.mask(|thing| thing.traits.matches_any(selectors))
    }

    pub fn above(&self, cell: usize) -> Option<usize> {
        cell.checked_sub(self.columns)
    }

    pub fn below(&self, cell: usize) -> Option<usize> {
        Some(cell + self.columns).filter(|&below| below < self.inside.len())
    }

    pub fn beside(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let column = cell % self.columns;
        (column > 0).then(|| cell - 1).into_iter().chain((column + 1 < self.columns).then_some(cell + 1))
    }

    /// The cells in a room that are free, and have `solid` or `carrying` under them.
    pub fn stands(&self, solid: &[bool], carrying: &[bool]) -> Mask {
        let is_stand = |cell: usize| {
            self.inside[cell]
                && !solid[cell]
                && self.below(cell).is_some_and(|below| solid[below] || carrying[below])
        };
        (0..solid.len()).map(is_stand).collect()
    }

    /// The cells that generous jumps get to from `start`.
    pub fn reached(&self, start: usize, solid: &[bool], stands: &[bool]) -> Mask {
        let mut best: Vec<Option<u8>> = vec![None; solid.len()];
        let mut pending = VecDeque::from([(start, JUMP)]);
        while let Some((cell, left)) = pending.pop_front() {
            let left = if stands[cell] { JUMP } else { left };
            if solid[cell] || !self.inside[cell] || best[cell] >= Some(left) {
                continue;
            }
            best[cell] = Some(left);
            pending.extend(self.above(cell).zip(left.checked_sub(RISE)));
            pending.extend(self.beside(cell).filter_map(|next| Some((next, left.checked_sub(DRIFT)?))));
            pending.extend(self.below(cell).map(|next| (next, DRIFT)));
        }
        best.iter().map(Option::is_some).collect()
    }
}
