//! Where a flyer's feet can be, as convex cells that meet at upright doors.

use std::collections::BTreeMap;

use super::tree::{CellTree, Leaf};
use crate::sim::{Bounds, EPSILON, Grid, Trapezoid, Vec2};

/// A point this near to a cell is in it, in px. It is less than the gap between a body and a wall.
pub(crate) const SLACK: f64 = 1.0 / 1024.0;

#[derive(Debug)]
pub(crate) struct Mesh {
    pub cells: Vec<Cell>,
    pub corners: Vec<Corner>,
    grid: Grid,
    tree: CellTree,
    /// The bounds of all that is in the way.
    pub extent: Bounds,
    /// The size of the body, in px.
    pub size: f64,
}

#[derive(Debug)]
pub(crate) struct Cell {
    pub shape: Trapezoid,
    /// The cells that it opens into on the left and on the right, from the top down.
    pub doors: [Vec<u32>; 2],
    /// The corners that are in it.
    pub corners: Vec<u32>,
    /// The same for all the cells that lead to each other.
    pub region: u32,
}

/// A point that a shortest path may bend round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Corner {
    pub at: Vec2,
    /// Away from what it is a corner of. Its length is the cosine of half the corner's angle.
    pub out: Vec2,
}

impl Corner {
    /// `arms` lead from it along the two sides, and have a length of 1.
    pub fn new(at: Vec2, arms: [Vec2; 2]) -> Self {
        Self { at, out: (arms[0] + arms[1]) * -0.5 }
    }

    /// Whether the line through it and `other` only touches what it is a corner of.
    #[inline]
    pub fn is_tangent_toward(&self, other: Vec2) -> bool {
        let (way, cosine) = (other - self.at, self.out.length());
        way.dot(self.out).abs() <= cosine * (cosine * way.length() + SLACK)
    }
}

impl Mesh {
    /// `shapes` are as [`crate::sim::free_space`] gives them. Those of `more` corners that are in it are added to its own.
    pub fn new(
        shapes: Vec<Trapezoid>,
        extent: Bounds,
        size: f64,
        more: impl Iterator<Item = Corner>,
    ) -> Self {
        // The cells round a level are vast, and a grid gives its outer squares all that lies beyond them.
        let near = |point: Vec2| {
            Vec2::new(point.x.clamp(extent.min.x, extent.max.x), point.y.clamp(extent.min.y, extent.max.y))
        };
        let boxes = shapes
            .iter()
            .map(Trapezoid::bounds)
            .map(|bounds| Bounds::between(near(bounds.min), near(bounds.max)));
        let grid = Grid::new(&Vec::from_iter(boxes), 2.0 * size);
        let cells = shapes.into_iter().map(|shape| Cell {
            shape,
            doors: Default::default(),
            corners: Vec::new(),
            region: u32::MAX,
        });
        let mut mesh = Self {
            cells: cells.collect(),
            corners: Vec::new(),
            grid,
            tree: CellTree::default(),
            extent,
            size,
        };
        for corner in mesh.open_doors().into_iter().chain(more) {
            let holding = mesh.cells_at(corner.at);
            for &cell in &holding {
                mesh.cells[cell].corners.push(mesh.corners.len() as u32);
            }
            mesh.corners.extend((!holding.is_empty()).then_some(corner));
        }
        mesh.number_regions();
        let leaf = |(cell, Cell { shape, region, .. }): (u32, &Cell)| Leaf {
            cell,
            region: *region,
            bounds: shape.bounds(),
        };
        mesh.tree = CellTree::new((0..).zip(&mesh.cells).map(leaf).collect());
        mesh
    }

    /// Returns the corners at their ends.
    fn open_doors(&mut self) -> Vec<Corner> {
        let mut starting: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
        for (index, cell) in self.cells.iter().enumerate() {
            starting.entry((cell.shape.left + 0.0).to_bits()).or_default().push(index);
        }
        let mut corners = Vec::new();
        for index in 0..self.cells.len() {
            let left = self.cells[index].shape;
            let Some(column) = starting.get(&(left.right + 0.0).to_bits()) else { continue };
            let first = column.partition_point(|&other| self.cells[other].shape.bottom[0] <= left.top[1]);
            for &other in &column[first..] {
                let right = self.cells[other].shape;
                if right.top[0] >= left.bottom[1] {
                    break;
                }
                if left.bottom[1].min(right.bottom[0]) - left.top[1].max(right.top[0]) > EPSILON {
                    self.cells[index].doors[1].push(other as u32);
                    self.cells[other].doors[0].push(index as u32);
                    corners.extend(door_post(left, right, |cell| cell.top, 1.0));
                    corners.extend(door_post(left, right, |cell| cell.bottom, -1.0));
                }
            }
        }
        corners
    }

    fn number_regions(&mut self) {
        for first in 0..self.cells.len() as u32 {
            let mut waiting = vec![first];
            while let Some(index) = waiting.pop() {
                let cell = &mut self.cells[index as usize];
                if cell.region == u32::MAX {
                    cell.region = first;
                    waiting.extend(cell.doors.iter().flatten());
                }
            }
        }
    }

    /// The indices of the cells that hold `point`, in order.
    pub fn cells_at(&self, point: Vec2) -> Vec<usize> {
        let mut found = self.grid.near(&Bounds::at(point).grown(SLACK, SLACK));
        found.retain(|&index| self.cells[index].shape.contains(point, SLACK));
        found
    }

    /// The cells that overlap `region`, in order.
    pub fn cells_in(&self, region: Bounds) -> impl Iterator<Item = &Cell> {
        let near = self.grid.near(&region).into_iter().map(|index| &self.cells[index]);
        near.filter(move |cell| cell.shape.bounds().overlaps(&region))
    }

    /// The region that holds `point`; none if that is in no cell.
    #[inline]
    pub fn region_at(&self, point: Vec2) -> Option<u32> {
        let mut region = None;
        self.grid.visit(&Bounds::at(point).grown(SLACK, SLACK), |index| {
            if region.is_none() && self.cells[index].shape.contains(point, SLACK) {
                region = Some(self.cells[index].region);
            }
        });
        region
    }

    /// The point of any cell, or of one in `region`, that is nearest to `point`.
    pub fn nearest(&self, point: Vec2, region: Option<u32>) -> Option<Vec2> {
        if self.region_at(point).is_some_and(|own| region.is_none_or(|region| region == own)) {
            return Some(point);
        }
        let nearest_in = |cell: usize| {
            let corners = self.cells[cell].shape.corners();
            let [first, rest @ ..] =
                [0, 1, 2, 3].map(|side| point.nearest_on_segment(corners[side], corners[(side + 1) % 4]));
            rest.into_iter().fold(first, |a, b| if b.distance(point) < a.distance(point) { b } else { a })
        };
        self.tree.nearest(point, region, |cell| nearest_in(cell).distance(point)).map(nearest_in)
    }

    /// Whether all of the straight way from one point to the other is in it.
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        let mut sees = false;
        self.grid.visit(&Bounds::at(from).grown(SLACK, SLACK), |index| {
            sees = sees || (self.cells[index].shape.contains(from, SLACK) && self.leads(index, from, to));
        });
        sees
    }

    fn leads(&self, first: usize, from: Vec2, to: Vec2) -> bool {
        let (mut cell, is_rightward) = (&self.cells[first], to.x > from.x);
        while !cell.shape.contains(to, SLACK) {
            let x = if is_rightward { cell.shape.right } else { cell.shape.left };
            if (to.x - x) * (to.x - from.x) <= 0.0 {
                return false;
            }
            let door = Vec2::new(x, from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x));
            let mut beyond =
                cell.doors[usize::from(is_rightward)].iter().map(|&next| &self.cells[next as usize]);
            match beyond.find(|next| next.shape.contains(door, SLACK)) {
                Some(next) if cell.shape.contains(door, SLACK) => cell = next,
                _ => return false,
            }
        }
        true
    }
}

/// The corner at the top or the bottom of the door between two cells, if one sticks out there. `rim` says which, and
/// `inward` is the sign of the way from it into the door.
fn door_post(
    left: Trapezoid,
    right: Trapezoid,
    rim: fn(&Trapezoid) -> [f64; 2],
    inward: f64,
) -> Option<Corner> {
    let ([left_far, left_near], [right_near, right_far]) = (rim(&left), rim(&right));
    let (step, wall) = ((right_near - left_near) * inward, Vec2::new(0.0, -inward));
    let arms = [
        if step > SLACK { wall } else { Vec2::new(left.left - left.right, left_far - left_near).unit() },
        if step < -SLACK { wall } else { Vec2::new(right.right - right.left, right_far - right_near).unit() },
    ];
    let corner = Corner::new(Vec2::new(left.right, if step > 0.0 { right_near } else { left_near }), arms);
    (corner.out.y * inward > EPSILON).then_some(corner)
}
