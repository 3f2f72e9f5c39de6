//! What can be seen from a point of the mesh, a cell at a time.

use serde::{Deserialize, Serialize};

use super::mesh::{Corner, Mesh, SLACK};
use crate::sim::Vec2;

/// A view is this much wider than the turns that it has to hold, as a slope, so that a straight way on is in it.
const STRAIGHT_ON: f64 = 1e-6;

/// The lines of sight from an eye that get into one cell. Each method has to be given the same eye.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct View {
    cell: u32,
    is_rightward: bool,
    /// The least and the most that a line falls for each px.
    slopes: [f64; 2],
}

impl View {
    /// The views to the left and to the right from within `cell`.
    pub fn all_round(cell: usize) -> [Self; 2] {
        [false, true].map(|is_rightward| Self {
            cell: cell as u32,
            is_rightward,
            slopes: [f64::MIN, f64::MAX],
        })
    }

    pub fn cell(&self) -> usize {
        self.cell as usize
    }

    /// The part of a view from `corner` that turns toward it, for a path that came there along `heading`.
    pub fn round(mut self, corner: &Corner, heading: Vec2) -> Option<Self> {
        let (inward, across) = (corner.out.cross(heading), self.away(1.0));
        if inward == 0.0 {
            return Some(self);
        } else if heading.x.abs() <= SLACK {
            return (inward * heading.y * across <= 0.0).then_some(self);
        }
        let slope = across * heading.y / heading.x;
        let leeway = STRAIGHT_ON * (1.0 + slope * slope);
        if inward * heading.x > 0.0 {
            self.slopes[0] = slope - leeway;
        } else {
            self.slopes[1] = slope + leeway;
        }
        Some(self)
    }

    /// Whether it takes in `point`, which is in its cell.
    #[inline]
    pub fn holds(&self, eye: Vec2, point: Vec2) -> bool {
        let run = self.away(point.x - eye.x);
        (self.slopes[0] * run - SLACK..=self.slopes[1] * run + SLACK).contains(&(point.y - eye.y))
    }

    /// What is left of it in each of the next cells.
    #[inline]
    pub fn beyond(self, mesh: &Mesh, eye: Vec2) -> impl Iterator<Item = Self> {
        let (cell, side) = (&mesh.cells[self.cell()], usize::from(self.is_rightward));
        let run = self.away(if self.is_rightward { cell.shape.right } else { cell.shape.left } - eye.x);
        cell.doors[side].iter().filter_map(move |&index| {
            let next = &mesh.cells[index as usize].shape;
            let top = cell.shape.top[side].max(next.top[1 - side]) - eye.y;
            let bottom = cell.shape.bottom[side].min(next.bottom[1 - side]) - eye.y;
            let slopes = if run > 0.0 {
                [self.slopes[0].max(top / run), self.slopes[1].min(bottom / run)]
            } else {
                return None;
            };
            (slopes[0] < slopes[1]).then_some(Self { cell: index, slopes, ..self })
        })
    }

    /// The length of the shortest way from `eye` to `to` through the door by which it came into its cell, in px.
    #[inline]
    pub fn shortest_way(&self, mesh: &Mesh, eye: Vec2, to: Vec2) -> f64 {
        let shape = &mesh.cells[self.cell()].shape;
        let x = if self.is_rightward { shape.left } else { shape.right };
        let (near, far) = ((x - eye.x).abs(), (to.x - x).abs());
        let slope = ((to.y - eye.y) / (near + far)).max(self.slopes[0]).min(self.slopes[1]);
        let door = Vec2::new(x, eye.y + slope * near);
        eye.distance(door) + door.distance(to)
    }

    #[inline]
    fn away(&self, rightward: f64) -> f64 {
        if self.is_rightward { rightward } else { -rightward }
    }
}
