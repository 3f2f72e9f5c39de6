//! What a game asks an agent about the trip to its target, by the names that `NavigationAgent2D` has for the same.

use godot::prelude::*;
use hopgraph::{EdgeId, FollowerState, Pilot, Preview, Trouble};

use super::HopgraphAgent2D;
use crate::level::Level;

#[godot_api(secondary)]
impl HopgraphAgent2D {
    /// Whether a route leads to the target, as the gates are now. Like the other questions about the target, it is about the
    /// way to the target itself, whatever the `goal`. Of several, it means the nearest by route.
    #[func]
    pub(super) fn is_target_reachable(&mut self) -> bool {
        self.preview(|_, _| ()).is_some() || crate::region::is_baking()
    }

    /// Whether it has come to rest where its goal is met, and not behind others who fill its range.
    #[func]
    fn is_target_reached(&self) -> bool {
        self.doing() == FollowerState::Arrived
            && self.read_pilot(|pilot| Some(pilot.stands_back())) != Some(true)
    }

    /// Whether it has stopped: at its target, short of it, or for want of one.
    #[func]
    fn is_navigation_finished(&self) -> bool {
        self.doing().has_stopped()
    }

    /// The straight distance from the feet to the target, in px; infinite with no target.
    #[func]
    fn distance_to_target(&mut self) -> f32 {
        let feet = self.get_feet_position();
        self.find_points().iter().map(|point| point.distance_to(feet)).fold(f32::INFINITY, f32::min)
    }

    /// How long the trip from here would take, in seconds, with its waits; infinite with no route.
    #[func]
    fn get_route_time(&mut self) -> f64 {
        self.preview(seconds_of).unwrap_or(f64::INFINITY)
    }

    /// The jumps, falls and other edges between here and the target, in order. Each has an `id`, a `name`, a `kind` such as
    /// `"jump"`, the global places `from` and `to`, and its length in `ticks`.
    #[func]
    fn get_route(&mut self) -> Array<VarDictionary> {
        self.preview(edges_of).unwrap_or_default()
    }

    /// The line that the feet will follow, in global coordinates; empty with no route.
    #[func]
    pub(super) fn get_current_navigation_path(&mut self) -> PackedVector2Array {
        self.preview(path_of).unwrap_or_default()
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
    fn preview<T>(&mut self, read: impl FnOnce(&Level, &Preview) -> T) -> Option<T> {
        let shared = self.level_now()?;
        let mut level = shared.borrow_mut();
        let mut from = level.inward(self.get_feet_position());
        let targets = Vec::from_iter(self.find_points().iter().map(|&point| level.inward(point)));
        let Level { graph, planner, state, .. } = &mut *level;
        // In the middle of a jump, the rest of the trip starts where that lands.
        if let FollowerState::OnEdge(id) = self.progress.state {
            from = graph.edge(id).map_or(from, |edge| graph.position(edge.to, state));
        }
        let trips = targets.into_iter().filter_map(|to| Pilot::preview(graph, planner, [from, to], state));
        trips.min_by(|a, b| a.route.cost.total_cmp(&b.route.cost)).map(|trip| read(&level, &trip))
    }
}

pub(super) fn seconds_of(level: &Level, trip: &Preview) -> f64 {
    trip.route.cost / f64::from(level.graph.world().tick_rate())
}

pub(super) fn edges_of(level: &Level, trip: &Preview) -> Array<VarDictionary> {
    trip.route.edges.iter().filter_map(|&id| describe(level, id)).collect()
}

pub(super) fn path_of(level: &Level, trip: &Preview) -> PackedVector2Array {
    trip.points.iter().map(|&point| level.outward(point)).collect()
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

/// The sentence for `trouble`, with where any edge that it names is.
pub(super) fn explain(level: &Level, trouble: Trouble) -> String {
    let edge =
        if let Trouble::Missed(id) | Trouble::Deadly(id) = trouble { level.graph.edge(id) } else { None };
    let Some(edge) = edge else { return trouble.to_string() };
    let [from, to] = [edge.from, edge.to].map(|place| level.graph.position(place, &level.state));
    format!("{trouble}. That edge leads from ({:.0}, {:.0}) to ({:.0}, {:.0})", from.x, from.y, to.x, to.y)
}
