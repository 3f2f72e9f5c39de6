//! What a game asks an agent about its trip, by the names that `NavigationAgent2D` has for the same.

use godot::prelude::*;
use hopgraph::{EdgeId, FollowerState, Pilot, Preview};

use super::HopgraphAgent2D;
use crate::level::Level;

#[godot_api(secondary)]
impl HopgraphAgent2D {
    /// Whether a route leads to the target, as the gates are now.
    #[func]
    fn is_target_reachable(&mut self) -> bool {
        self.preview(|_, _| ()).is_some() || crate::region::is_baking()
    }

    /// Whether it has come to rest at its target.
    #[func]
    fn is_target_reached(&self) -> bool {
        self.doing() == FollowerState::Arrived
    }

    /// Whether it has stopped: at its target, short of it, or for want of one.
    #[func]
    fn is_navigation_finished(&self) -> bool {
        self.doing().has_stopped()
    }

    /// The straight distance from the feet to the target, in px; infinite with no target.
    #[func]
    fn distance_to_target(&mut self) -> f32 {
        self.target_position().map_or(f32::INFINITY, |target| target.distance_to(self.get_feet_position()))
    }

    /// How long the trip from here would take, in seconds, with its waits; infinite with no route.
    #[func]
    fn get_route_time(&mut self) -> f64 {
        let seconds =
            |level: &Level, trip: Preview| trip.route.cost / f64::from(level.graph.world().tick_rate());
        self.preview(seconds).unwrap_or(f64::INFINITY)
    }

    /// The jumps, falls and other edges between here and the target, in order. Each has an `id`, a `name`, a `kind` such as
    /// `"jump"`, the global places `from` and `to`, and its length in `ticks`.
    #[func]
    fn get_route(&mut self) -> Array<VarDictionary> {
        let edges = |level: &Level, trip: Preview| {
            trip.route.edges.iter().filter_map(|&id| describe(level, id)).collect()
        };
        self.preview(edges).unwrap_or_default()
    }

    /// The line that the feet will follow, in global coordinates; empty with no route.
    #[func]
    pub(crate) fn get_current_navigation_path(&mut self) -> PackedVector2Array {
        self.preview(|level, trip| trip.points.into_iter().map(|point| level.outward(point)).collect())
            .unwrap_or_default()
    }

    /// Where the feet will stop, in global coordinates; with no route, where they are.
    #[func]
    fn get_final_position(&mut self) -> Vector2 {
        self.get_current_navigation_path()
            .as_slice()
            .last()
            .copied()
            .unwrap_or_else(|| self.get_feet_position())
    }
}

impl HopgraphAgent2D {
    /// It answers as soon as the target is set, so a game need not wait for a tick.
    fn preview<T>(&mut self, read: impl FnOnce(&Level, Preview) -> T) -> Option<T> {
        if self.level.is_none() && self.base().is_inside_tree() {
            self.find_level();
        }
        let (target, mut level) = (self.target_position()?, self.level.as_ref()?.borrow_mut());
        let mut ends = [self.get_feet_position(), target].map(|point| level.inward(point));
        let Level { graph, planner, state, .. } = &mut *level;
        // In the middle of a jump, the rest of the trip starts where that lands.
        if let FollowerState::OnEdge(id) = self.pilot.state() {
            ends[0] = graph.edge(id).map_or(ends[0], |edge| graph.position(edge.to, state));
        }
        Pilot::preview(graph, planner, ends, state).map(|trip| read(&level, trip))
    }
}

pub(super) fn describe(level: &Level, id: EdgeId) -> Option<VarDictionary> {
    let edge = level.graph.edge(id)?;
    let [from, to] =
        [edge.from, edge.to].map(|place| level.outward(level.graph.position(place, &level.state)));
    let name = edge.name.strip_prefix("./").unwrap_or(&edge.name);
    Some(vdict! {
        "id" => id.0, "name" => name, "kind" => edge.kind.label(), "from" => from, "to" => to,
        "ticks" => edge.inputs.len() as i64,
    })
}
