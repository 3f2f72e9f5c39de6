//! Places where a floor is cut in two only because a body is taken for a box, as where a slope passes under a corner. A body
//! with a round head or round feet may walk through.

use super::controls::Controls;
use crate::formats::Purpose;
use crate::nav::{Node, NodeId, Terrain};
use crate::sim::{Input, Side};

/// A body has this many seconds to get through, besides twice the time that the way takes at its top speed, and as
/// many to land.
const PATIENCE: f64 = 0.5;

/// A way through one, toward `side`.
pub(super) struct Pinch {
    from: NodeId,
    pub to: NodeId,
    side: Side,
}

impl Pinch {
    /// Those that lead on from the node `from`. A real wall keeps the nodes on its two sides a body's width apart.
    pub fn all_from(terrain: &Terrain, from: NodeId) -> Vec<Self> {
        let (node, width) = (terrain.node(from), terrain.profile().width);
        let end = |node: &Node, side| node.point_at(node.limit(side));
        let is_firm = |node: &Node| node.is_safe() && node.motion().is_none();
        let mut pinches = Vec::new();
        for side in Side::BOTH.into_iter().filter(|&side| is_firm(node) && node.has_wall(side)) {
            let faces = |other: &&Node| {
                let gap = end(other, side.opposite()) - end(node, side);
                is_firm(other)
                    && other.has_wall(side.opposite())
                    && (0.0..width).contains(&(gap.x * side.sign()))
                    && gap.y.abs() < width
            };
            let beyond = terrain.nodes_in(node.bounds().grown(width, width)).filter(faces);
            pinches.extend(beyond.map(|other| Self { from, to: other.id(), side }));
        }
        pinches
    }

    /// Begins a take, in which the body walks at it until it is a little way beyond.
    pub async fn walk(&self, controls: &mut Controls, terrain: &Terrain) {
        let ([from, to], sign) = ([self.from, self.to].map(|id| terrain.node(id)), self.side.sign());
        let width = terrain.profile().width;
        let start = from.confine(from.limit(self.side) - sign * width / 2.0);
        let end = to.confine(to.limit(self.side.opposite()) + sign * width / 4.0);
        controls.begin(from.point_at(start), Purpose::Scouting).await;
        let most = (2.0 * (end - start).abs() / terrain.gait().stride()) as usize + controls.ticks(PATIENCE);
        controls
            .hold_until(Input::toward(Some(self.side)), most, |it| (it.feet().x - end) * sign >= 0.0)
            .await;
        // A body that runs down a slope may have left the ground.
        controls.hold_until(Input::NONE, controls.ticks(PATIENCE), Controls::stands).await;
    }
}
