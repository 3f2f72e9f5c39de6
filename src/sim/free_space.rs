//! What is left of a box when convex pieces, which may overlap, are taken out of it.

use super::{Bounds, EPSILON, Trapezoid, Vec2};

/// The top or the bottom of a piece.
#[derive(Clone, Copy)]
struct Rim {
    left: Vec2,
    right: Vec2,
    /// How many more pieces a point is in below it than above it.
    depth: i32,
}

impl Rim {
    fn y_at(&self, x: f64) -> f64 {
        if x == self.right.x {
            return self.right.y;
        }
        self.left.y + (self.right.y - self.left.y) * (x - self.left.x) / (self.right.x - self.left.x)
    }
}

/// The parts of `within` that are in none of `taken`, by their left sides and then from the top down. They meet only
/// at upright sides.
pub(crate) fn free_space(taken: impl IntoIterator<Item = Trapezoid>, within: Bounds) -> Vec<Trapezoid> {
    let mut rims = Vec::from_iter(rims_of(Trapezoid::rect(within), -1));
    rims.extend(
        taken.into_iter().filter(|piece| piece.left < piece.right).flat_map(|piece| rims_of(piece, 1)),
    );
    rims.sort_by(|a, b| a.left.x.total_cmp(&b.left.x));
    let mut columns = Vec::from_iter(rims.iter().flat_map(|rim| [rim.left.x, rim.right.x]));
    columns.retain(|&x| within.min.x < x && x <= within.max.x);
    columns.sort_by(f64::total_cmp);

    let (mut cells, mut open) = (Vec::new(), Vec::new());
    let (mut active, mut waiting) = (Vec::<Rim>::new(), rims.into_iter().peekable());
    let mut left = within.min.x;
    for column in columns {
        while left < column {
            active.retain(|rim| rim.right.x > left);
            while let Some(rim) = waiting.next_if(|rim| rim.left.x <= left) {
                active.extend(Some(rim).filter(|rim| rim.right.x > left));
            }
            let right = sort_until_a_crossing(&mut active, left, column);
            open = extend_or_add(&mut cells, &open, gaps(&active, left, right));
            left = right;
        }
    }
    cells
}

fn rims_of(piece: Trapezoid, depth: i32) -> [Rim; 2] {
    let [top_left, top_right, bottom_right, bottom_left] = piece.corners();
    [
        Rim { left: top_left, right: top_right, depth },
        Rim { left: bottom_left, right: bottom_right, depth: -depth },
    ]
}

/// Sorts `rims` from the top down, and returns how far toward `right` they stay in that order.
fn sort_until_a_crossing(rims: &mut [Rim], left: f64, mut right: f64) -> f64 {
    loop {
        let middle = left.midpoint(right);
        rims.sort_by(|a, b| a.y_at(middle).total_cmp(&b.y_at(middle)).then(b.depth.cmp(&a.depth)));
        let crossing = |pair: &[Rim]| {
            let [first, last] = [left, right].map(|x| pair[1].y_at(x) - pair[0].y_at(x));
            let x = left + (right - left) * first / (first - last);
            (first.min(last) < -EPSILON && left + EPSILON < x && x < right - EPSILON).then_some(x)
        };
        match rims.windows(2).filter_map(crossing).reduce(f64::min) {
            Some(x) => right = x,
            None => return right,
        }
    }
}

/// What is free between two columns, from the top down.
fn gaps(rims: &[Rim], left: f64, right: f64) -> impl Iterator<Item = Trapezoid> + '_ {
    let mut depth = 1;
    rims.windows(2).filter_map(move |pair| {
        depth += pair[0].depth;
        let [top, bottom] = [pair[0], pair[1]].map(|rim| [rim.y_at(left), rim.y_at(right)]);
        let height = (bottom[0] - top[0]).max(bottom[1] - top[1]);
        (depth == 0 && height > EPSILON).then_some(Trapezoid { left, right, top, bottom })
    })
}

/// Adds each of `gaps` to `cells`, or to the one of the `open` cells that it carries straight on from. Returns which
/// cells are open after that.
fn extend_or_add(
    cells: &mut Vec<Trapezoid>,
    open: &[usize],
    gaps: impl Iterator<Item = Trapezoid>,
) -> Vec<usize> {
    let (mut earlier, mut still_open) = (open.iter().copied().peekable(), Vec::with_capacity(open.len()));
    for gap in gaps {
        while earlier.next_if(|&index| cells[index].top[1] < gap.top[0] - EPSILON).is_some() {}
        match earlier.peek().and_then(|&index| Some((index, joined(cells[index], gap)?))) {
            Some((index, cell)) => {
                cells[index] = cell;
                still_open.push(index);
                earlier.next();
            }
            None => {
                still_open.push(cells.len());
                cells.push(gap);
            }
        }
    }
    still_open
}

/// Two neighbours as one, if neither the top nor the bottom bends or steps between them.
fn joined(a: Trapezoid, b: Trapezoid) -> Option<Trapezoid> {
    let whole = Trapezoid {
        left: a.left,
        right: b.right,
        top: [a.top[0], b.top[1]],
        bottom: [a.bottom[0], b.bottom[1]],
    };
    let (top, bottom) = whole.span_at(a.right);
    let misses = [a.top[1] - top, b.top[0] - top, a.bottom[1] - bottom, b.bottom[0] - bottom];
    (bottom - top > EPSILON && misses.iter().all(|miss| miss.abs() <= EPSILON)).then_some(whole)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Rng;
    use crate::sim::scenes::random_level;

    #[test]
    fn a_point_is_in_one_cell_unless_a_shape_has_it() {
        for seed in 0..100 {
            let mut rng = Rng::new(seed);
            let shapes = random_level(&mut rng);
            let within = Bounds::between(Vec2::new(-30.0, 20.0), Vec2::new(400.0, 400.0));
            let cells = free_space(shapes.iter().flat_map(|shape| shape.geometry.trapezoids()), within);
            for _ in 0..500 {
                let point = Vec2::new(rng.between(-50.0, 500.0), rng.between(-50.0, 420.0));
                let is_free =
                    within.contains(point) && !shapes.iter().any(|shape| shape.geometry.contains(point));
                let holding = cells.iter().filter(|cell| cell.contains(point, 0.0)).count();
                assert_eq!(holding, usize::from(is_free), "seed {seed}: {point:?}");
            }
        }
    }

    #[test]
    fn a_row_of_tiles_leaves_as_few_cells_as_one_block() {
        let tile = |x: i32| Bounds::between(Vec2::new(x.into(), 0.0), Vec2::new((x + 1).into(), 1.0));
        let cells = free_space((0..50).map(|x| Trapezoid::rect(tile(x))), tile(0).grown(100.0, 100.0));
        assert_eq!(cells.len(), 4);
    }
}
