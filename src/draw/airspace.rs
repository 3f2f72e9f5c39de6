//! Describes where a flyer can be, and where it is going.

use super::{Ink, Scene};
use crate::nav::{Follower, Terrain};
use crate::sim::{Bounds, Vec2};

impl Scene {
    /// For a flyer, tints all that the middle of its body can get to.
    pub fn airspace(&mut self, terrain: &Terrain) {
        let (Some(airspace), height) = (&terrain.airspace, terrain.profile().height) else { return };
        let (lift, within) = (Vec2::new(0.0, -height / 2.0), self.view.overlap(airspace.mesh.extent));
        for cell in airspace.mesh.cells.iter().filter(|cell| cell.shape.bounds().overlaps(&within)) {
            let Bounds { min, max } = within;
            let part = cell.shape.slice(cell.shape.left.max(min.x), cell.shape.right.min(max.x));
            let corners =
                part.corners().map(|corner| Vec2::new(corner.x, corner.y.clamp(min.y, max.y)) + lift);
            self.fill(corners, Ink::Node(3), 0.07);
        }
    }

    /// The rest of a flyer's path.
    pub fn flight(&mut self, follower: &Follower, ink: Ink) {
        let points = Vec::from_iter([follower.body().position()].into_iter().chain(follower.waypoints()));
        if points.len() > 1 && !follower.state().has_stopped() {
            self.dashes(points, 2.0, ink, 0.9);
        }
    }
}
