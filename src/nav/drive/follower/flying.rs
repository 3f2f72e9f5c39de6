//! A follower whose body flies.

use super::Follower;
use crate::nav::drive::flyer::{FlightPlan, FlyingBody, Steered};
use crate::nav::drive::status::{FollowerState, Tick};
use crate::nav::graph::{Airspace, Graph};
use crate::nav::route::Planner;
use crate::sim::{Input, LevelState, Vec2};

impl Follower {
    pub(super) fn fly(
        &mut self,
        graph: &Graph,
        airspace: &Airspace,
        planner: &mut Planner,
        state: &mut LevelState,
    ) -> Tick {
        let (world, body, before) = (graph.world(), self.body, self.state);
        let flyer = self.flyer.get_or_insert_default();
        let Steered { mut input, state: doing, forced } = if body.is_dead() {
            Steered { input: Input::NONE, state: FollowerState::Dead, forced: None }
        } else {
            flyer.fly(
                (graph, airspace),
                planner,
                state,
                (&mut self.journey, before),
                FlyingBody {
                    feet: body.position,
                    velocity: body.velocity,
                    faces: Some(body.facing),
                    late: 0,
                },
            )
        };
        if doing == FollowerState::Idle {
            input = Input::toward(self.journey.facing_at_rest().filter(|&side| side != body.facing));
        }
        let events = world.step_in(&mut self.body, input, state);
        self.state = match doing {
            _ if self.body.is_dead() => FollowerState::Dead,
            FollowerState::Arrived | FollowerState::NoRoute
                if body.velocity != Vec2::ZERO && !before.has_stopped() =>
            {
                FollowerState::Flying
            }
            doing => doing,
        };
        let arrived = self.state == FollowerState::Arrived && before != self.state;
        Tick { input, events, began_edge: None, arrived, forced }
    }

    pub(super) fn flight_plan(&self) -> Option<&FlightPlan> {
        self.flyer.as_ref()?.plan()
    }

    /// The places that a flyer has yet to pass, in order.
    pub(crate) fn waypoints(&self) -> impl Iterator<Item = Vec2> + '_ {
        self.flight_plan()
            .into_iter()
            .flat_map(|plan| plan.waypoints.iter().rev().map(|waypoint| waypoint.at))
    }
}
