//! Finds the gap that keeps a body out of the most floor, by flooding a grid with the body and with a smaller box.
//!
//! Gravity plays no part. A cell is solid only if solids fill it, so an opening never seems smaller than it is.

use super::{Axis, Clearance, Opening};
use crate::sim::{Bounds, Trapezoid, Vec2};

/// A larger level gets larger cells.
const MAX_CELLS: f64 = 1_000_000.0;
/// Solids that cover the level more times over than this are too slow to draw on the grid.
const MAX_OVERDRAW: f64 = 16.0;
/// Along a side of the body.
const MAX_BODY_CELLS: f64 = 32.0;
/// Less floor than this behind a gap is a nook: as a share of all, and in tiles.
const NOOK_SHARE: f64 = 0.15;
const NOOK_TILES: f64 = 3.0;

/// The gap, and the share of the floor that lies behind it.
pub(super) fn find(
    clearance: &Clearance,
    solids: &[Trapezoid],
    rooms: &[Bounds],
    start: Vec2,
    tile: f64,
) -> Option<(Opening, f64)> {
    let grid = Grid::new(solids, rooms, clearance.body, tile)?;
    // Where tiles are small beside the body, a gap of one tile is a crack too.
    let third = clearance.body * (1.0 / 3.0);
    let least = Vec2::new(clearance.least.x.max(third.x), clearance.least.y.max(third.y));
    let (body, probe) = (grid.cells_for(clearance.body), grid.cells_for(least));
    let nearest = |cells: &mut dyn Iterator<Item = usize>| {
        cells.min_by(|&a, &b| grid.centre(a).distance(start).total_cmp(&grid.centre(b).distance(start)))
    };
    let (mut for_probe, mut for_body) = (grid.fitting(probe), grid.fitting(body));
    let first = nearest(&mut (0..for_probe.len()).filter(|&cell| for_probe[cell]))?;
    let all = grid.flood(first, &mut for_probe);
    let body_start = nearest(&mut all.iter().copied().filter(|&cell| for_body[cell]));
    let swept = grid.swept(&body_start.map(|cell| grid.flood(cell, &mut for_body)).unwrap_or_default(), body);

    let mut beyond = vec![false; swept.len()];
    for &cell in &all {
        beyond[cell] = !swept[cell];
    }
    let floor =
        |cells: &[usize]| cells.iter().filter(|&&cell| grid.solid[cell + grid.columns]).count() as f64;
    // Each part is flooded from its cell that is nearest the start, which is at the gap.
    let parts = all.iter().map(|&cell| grid.flood(cell, &mut beyond)).filter(|part| !part.is_empty());
    let (lost, part) = parts.map(|part| (floor(&part), part)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    if lost < NOOK_SHARE * floor(&all) || lost * grid.side < NOOK_TILES * tile {
        return None;
    }
    let opening = |cell: &usize| {
        [Axis::Width, Axis::Height].into_iter().find_map(|axis| clearance.opening(grid.centre(*cell), axis))
    };
    Some((part.iter().take(16 * body[0] * body[1]).find_map(opening)?, lost / floor(&all)))
}

/// Cells row by row. A box is at the cell that holds the middle of its bottom.
struct Grid {
    origin: Vec2,
    side: f64,
    columns: usize,
    solid: Vec<bool>,
    in_room: Vec<bool>,
}

impl Grid {
    /// It has a margin around the rooms, so a box in one never leaves it. None if it would be too slow to flood
    /// with cells no larger than tiles.
    fn new(solids: &[Trapezoid], rooms: &[Bounds], body: Vec2, tile: f64) -> Option<Self> {
        let extent =
            rooms.iter().copied().reduce(Bounds::union)?.grown(body.x + 2.0 * tile, body.y + 2.0 * tile);
        let area = |bounds: Bounds| bounds.size().x * bounds.size().y;
        if solids.iter().map(|piece| area(piece.bounds())).sum::<f64>() > MAX_OVERDRAW * area(extent) {
            return None;
        }
        let side = [tile / 4.0, tile / 2.0, tile].into_iter().find(|side| {
            area(extent) <= MAX_CELLS * side * side && body.x.max(body.y) <= MAX_BODY_CELLS * side
        })?;
        let origin = extent.min.map(|at| (at / tile).floor() * tile);
        let size = (extent.max - origin).map(|length| (length / side).ceil());
        let (columns, empty) = (size.x as usize, vec![false; (size.x * size.y) as usize]);
        let mut grid = Self { origin, side, columns, solid: empty.clone(), in_room: empty };
        grid.solid = grid.filled(solids.iter().copied());
        grid.in_room = grid.filled(rooms.iter().copied().map(Trapezoid::rect));
        Some(grid)
    }

    /// The cells that lie wholly in one of `pieces`.
    fn filled(&self, pieces: impl Iterator<Item = Trapezoid>) -> Vec<bool> {
        let (mut cells, rows) = (vec![false; self.solid.len()], self.solid.len() / self.columns);
        let between = |from: f64, to: f64, most: usize| {
            (from / self.side).ceil() as usize..((to / self.side) as usize).min(most)
        };
        for piece in pieces {
            for column in between(piece.left - self.origin.x, piece.right - self.origin.x, self.columns) {
                let [left, right] =
                    [column, column + 1].map(|edge| piece.span_at(self.origin.x + edge as f64 * self.side));
                for row in
                    between(left.0.max(right.0) - self.origin.y, left.1.min(right.1) - self.origin.y, rows)
                {
                    cells[row * self.columns + column] = true;
                }
            }
        }
        cells
    }

    fn centre(&self, cell: usize) -> Vec2 {
        self.origin
            + Vec2::new((cell % self.columns) as f64 + 0.5, (cell / self.columns) as f64 + 0.5) * self.side
    }

    /// The columns and rows that a box of `size` needs.
    fn cells_for(&self, size: Vec2) -> [usize; 2] {
        [size.x, size.y].map(|length| (length / self.side).ceil() as usize)
    }

    /// The cells in a room at which a box of `size` is clear of solids.
    fn fitting(&self, size: [usize; 2]) -> Vec<bool> {
        let blocked = self.spread(self.solid.clone(), [(size[0] - 1) / 2, size[0] / 2], [0, size[1] - 1]);
        blocked
            .into_iter()
            .zip(&self.in_room)
            .map(|(is_blocked, &is_in_room)| is_in_room && !is_blocked)
            .collect()
    }

    /// The cells that a box of `size` covers from any of `places`.
    fn swept(&self, places: &[usize], size: [usize; 2]) -> Vec<bool> {
        let mut cells = vec![false; self.solid.len()];
        for &place in places {
            cells[place] = true;
        }
        self.spread(cells, [size[0] / 2, (size[0] - 1) / 2], [size[1] - 1, 0])
    }

    /// Grows what is set in `cells` by so many to the left and the right, and up and down.
    fn spread(&self, mut cells: Vec<bool>, across: [usize; 2], upright: [usize; 2]) -> Vec<bool> {
        for (stride, [back, on]) in [(1, across), (self.columns, upright)] {
            for _ in 0..back {
                (stride..cells.len()).for_each(|cell| cells[cell - stride] |= cells[cell]);
            }
            for _ in 0..on {
                (stride..cells.len()).rev().for_each(|cell| cells[cell] |= cells[cell - stride]);
            }
        }
        cells
    }

    /// Takes from `open`, which are all in rooms, the cells that are joined to `first`. The nearest come first.
    fn flood(&self, first: usize, open: &mut [bool]) -> Vec<usize> {
        let (mut found, mut done) = (Vec::from_iter(std::mem::take(&mut open[first]).then_some(first)), 0);
        while let Some(&cell) = found.get(done) {
            let around = [cell - 1, cell + 1, cell - self.columns, cell + self.columns];
            found.extend(around.into_iter().filter(|&next| std::mem::take(&mut open[next])));
            done += 1;
        }
        found
    }
}
