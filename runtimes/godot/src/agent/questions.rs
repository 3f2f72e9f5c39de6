//! What a game asks an agent about the level, for a body of its kind. None of it changes where the agent is going.

use godot::global::randi;
use godot::prelude::*;
use hopgraph::{Pilot, Vec2};

use super::{HopgraphAgent2D, routes};
use crate::level::Level;

#[godot_api(secondary)]
impl HopgraphAgent2D {
    /// The places where it could wait, and that it can get to within `seconds`, the soonest first. Each has a global
    /// `position` and the `seconds` that the trip takes. They are about the body's width apart. The trips start at its feet,
    /// unless `from` is given.
    #[func]
    fn get_places_within(
        &mut self,
        seconds: f64,
        #[opt(default = Vector2::INF)] from: Vector2,
    ) -> Array<VarDictionary> {
        let places = self.ask_from(from, |level, from| {
            let places = level.planner.places_within(&level.graph, from, seconds, &level.state);
            let describe =
                |place: &hopgraph::Reached| vdict! { "position" => level.outward(place.position), "seconds" => place.seconds };
            Some(places.iter().map(describe).collect())
        });
        places.unwrap_or_default()
    }

    /// One of `get_places_within`, drawn with `randi()`, as a global `Vector2`; `null` if there is none.
    #[func]
    fn get_random_place(
        &mut self,
        #[opt(default = f64::INFINITY)] seconds: f64,
        #[opt(default = Vector2::INF)] from: Vector2,
    ) -> Variant {
        let place = self.ask_from(from, |level, from| {
            let place =
                level.planner.random_place(&level.graph, from, seconds, randi() as u64, &level.state)?;
            Some(level.outward(place.position).to_variant())
        });
        place.unwrap_or_default()
    }

    /// The global place nearest to `point` where its feet could stand, or for a flyer where it fits; `null` if there is
    /// none. No route need lead there.
    #[func]
    fn get_nearest_place(&mut self, point: Vector2) -> Variant {
        let place = self.ask_about([point], |level, [point]| {
            Some(level.outward(level.graph.nearest_spot(point, &level.state)?).to_variant())
        });
        place.unwrap_or_default()
    }

    /// Whether nothing that is solid to it is between two global points. One-way platforms hide nothing from a walker.
    #[func]
    fn has_line_of_sight(&mut self, from: Vector2, to: Vector2) -> bool {
        self.ask_about([from, to], |level, [from, to]| {
            Some(level.graph.world().is_in_sight(from, to, &level.state))
        })
        .unwrap_or(false)
    }

    /// The trip that it would make between two global places, if it set out now: its `seconds`, its `edges` as
    /// `get_route()` has them, and the `path` of the feet. It is empty if there is no route.
    #[func]
    fn get_route_between(&mut self, from: Vector2, to: Vector2) -> VarDictionary {
        let route = self.ask_about([from, to], |level, ends| {
            let trip = Pilot::preview(&level.graph, &mut level.planner, ends, &level.state)?;
            Some(vdict! {
                "seconds" => routes::seconds_of(level, &trip),
                "edges" => &routes::edges_of(level, &trip),
                "path" => &routes::path_of(level, &trip),
            })
        });
        route.unwrap_or_default()
    }
}

impl HopgraphAgent2D {
    /// There is no answer without a graph, or about a point that is no number.
    fn ask_about<T, const N: usize>(
        &mut self,
        points: [Vector2; N],
        answer: impl FnOnce(&mut Level, [Vec2; N]) -> Option<T>,
    ) -> Option<T> {
        let shared = self.level_now().filter(|_| points.iter().all(|point| point.is_finite()))?;
        let mut level = shared.borrow_mut();
        let points = points.map(|point| level.inward(point));
        answer(&mut level, points)
    }

    /// `Vector2.INF` stands for the feet.
    fn ask_from<T>(
        &mut self,
        from: Vector2,
        answer: impl FnOnce(&mut Level, Vec2) -> Option<T>,
    ) -> Option<T> {
        let from = if from == Vector2::INF { self.get_feet_position() } else { from };
        self.ask_about([from], |level, [from]| answer(level, from))
    }
}
