//! Which nodes deserve a closer search: those near by that the quick one found no good way to.

use super::prune::Chains;
use super::setup::Setup;
use super::take_offs::flight_range;
use crate::nav::{Node, NodeId, Terrain};
use crate::sim::{Bounds, Side, Vec2};

/// A way that takes longer than this is worth trying to better, in seconds.
const ROUNDABOUT: f64 = 8.0;

/// How many heights a way across is looked for at.
const HEIGHTS: u32 = 8;

/// The nodes that `node` might have an edge to, and that `chains` reach slowly or not at all.
pub(super) fn doubts(setup: &Setup, node: &Node, chains: &mut Chains) -> Vec<NodeId> {
    slower_than(ROUNDABOUT, setup, node, chains)
}

/// The same, where slowly is in more than `seconds`.
pub(super) fn slower_than(seconds: f64, setup: &Setup, node: &Node, chains: &mut Chains) -> Vec<NodeId> {
    let terrain = &*setup.terrain;
    let near = terrain
        .nodes_in(neighbourhood(terrain, node))
        .filter(|other| other.id() != node.id() && other.motion().is_none() && node.motion().is_none());
    let mut nodes: Vec<NodeId> = near.map(Node::id).collect();
    let crossing = node.length() / terrain.gait().stride();
    chains.strike_reached(
        node.place(node.length() / 2.0),
        setup.seconds(seconds) + crossing / 2.0,
        &mut nodes,
    );
    nodes.retain(|&other| has_opening(terrain, node, terrain.node(other)));
    nodes
}

/// The bounds around all that a jump from `node` could get to before it has fallen far.
fn neighbourhood(terrain: &Terrain, node: &Node) -> Bounds {
    let (profile, down) = (terrain.profile(), terrain.world.down());
    let rise = terrain.world.greatest_rise() + profile.step_height + 1.0;
    let [above, below] = [-rise, 2.0 * rise].map(|by| Vec2::new(0.0, by * down));
    let Bounds { min, max } = node.bounds();
    Bounds::around([min + above, max + above, min + below, max + below])
        .grown(1.5 * flight_range(terrain), 0.0)
}

/// Whether there is room to go up from `from`, across, and down onto `to`.
fn has_opening(terrain: &Terrain, from: &Node, to: &Node) -> bool {
    let (world, profile) = (&terrain.world, terrain.profile());
    let (up, rise) = (Vec2::new(0.0, -world.down()), terrain.world.greatest_rise());
    let ends = |node: &Node| Side::BOTH.map(|side| node.point_at(node.limit(side)));
    // Just past an end, from where a body could steer onto it or has walked off it.
    let beside =
        |node: &Node| Side::BOTH.map(|side| node.point_at(node.limit(side)) + Vec2::new(side.sign(), 0.0));
    let starts = ends(to).into_iter().chain(beside(to)).map(|end| from.point_at(from.confine(end.x)));
    starts.chain(ends(from)).chain(beside(from)).any(|start| {
        let nearest = to.nearest(start).position;
        ends(to).into_iter().chain([nearest]).any(|end| {
            let climb = (end - start).y * up.y;
            let (start, end) = (start + up * 0.1, end + up * 0.1);
            let lowest = climb.max(0.0);
            let heights =
                (0..=HEIGHTS).map(|k| lowest + (rise - lowest).max(0.0) * f64::from(k) / f64::from(HEIGHTS));
            climb <= rise + profile.step_height + 1.0
                && (end.x - start.x).abs() <= 1.5 * flight_range(terrain)
                && heights.chain([climb.min(0.0)]).any(|height| {
                    let corners = [start, start + up * height, Vec2::new(end.x, start.y) + up * height, end];
                    corners
                        .windows(2)
                        .all(|leg| world.first_hit(leg[0], leg[1]).is_none_or(|(_, is_hazard)| is_hazard))
                })
        })
    })
}
