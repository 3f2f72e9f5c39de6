//! A trace in a level that moves. It has no clock, so a mover may have been anywhere on its way.

use super::Takes;
use crate::nav::{Handling, Node, Terrain};
use crate::sim::{Bounds, ShapeRules, Time, Vec2, common_period};

/// How many clocks are looked at for a move, and how many of those that suit it are tried.
const LOOKS: u64 = 8000;
const MOST_CLOCKS: usize = 16;

/// Whether a body at `feet` may have met a shape with a rule that is `wanted`.
pub(in crate::author) fn is_near(
    terrain: &Terrain,
    feet: Vec2,
    wanted: impl Fn(&ShapeRules) -> bool,
) -> bool {
    let (world, slack) = (&terrain.world, terrain.profile().width / 4.0);
    let body = world.body_bounds(feet).grown(slack, slack);
    world
        .parts
        .iter()
        .any(|part| wanted(part) && world.parts.swept(part.layer.motion, part.bounds).overlaps(&body))
}

/// Whether `feet` are within `reach` px of where the mover `node` gets to.
pub(in crate::author) fn may_ride(terrain: &Terrain, node: &Node, feet: Vec2, reach: f64) -> bool {
    node.motion().is_some()
        && terrain.world.parts.swept(node.motion(), node.bounds()).grown(reach, reach).contains(feet)
}

/// The node that standing `feet` are on: still ground, or else a mover that comes by.
pub(in crate::author) fn node_under<'a>(
    terrain: &'a Terrain,
    feet: Vec2,
    handling: &Handling,
) -> Option<&'a Node> {
    let near = terrain.node_near(feet, handling.reach);
    if near.is_some_and(|node| node.distance_from(feet) <= handling.hover) {
        return near;
    }
    let mut passing = terrain.nodes_ever_in(Bounds::at(feet).grown(handling.hover, handling.hover));
    passing.find(|node| may_ride(terrain, node, feet, handling.hover)).or(near)
}

/// Some clocks at which a move of `ticks` could have led between the `ends`, each a node and the feet on it.
pub(in crate::author) fn clocks_for(terrain: &Terrain, ends: [(&Node, Vec2); 2], ticks: u64) -> Vec<u64> {
    if ends.iter().all(|(node, _)| node.motion().is_none()) {
        return vec![0];
    }
    let reach = Handling::new(terrain).reach;
    let period =
        ends.iter().map(|(node, _)| terrain.world.parts.period(node.ground().layer)).fold(1, common_period);
    let is_on = |(node, feet): (&Node, Vec2), clock| {
        node.distance_from(feet - terrain.shift(node, Time::in_step(clock))) <= reach
    };
    let all = Vec::from_iter(
        (0..period.min(LOOKS)).filter(|&clock| is_on(ends[0], clock) && is_on(ends[1], clock + ticks)),
    );
    let count = all.len().min(MOST_CLOCKS);
    (0..count).map(|index| all[index * all.len() / count]).collect()
}

impl Takes {
    /// The same takes, without the rows in which the body may have met anything but plain ground that is always there.
    pub fn on_plain_ground(&self, terrain: &Terrain) -> Self {
        self.without(|row| is_near(terrain, row.feet, |_| true))
    }
}
