//! What a pilot keeps when its graph or the level's state changes.

use super::cache::PilotGraph;
use super::drift::Drift;
use super::setbacks::Setbacks;
use super::walk::Walk;
use super::watchdog::Objective;
use super::{Phase, Pilot};
use crate::sim::LevelState;

impl Pilot {
    pub(super) fn adapt_to(&mut self, graph: &PilotGraph, level: &LevelState) {
        let is_new_layout = self.journey.graph.layout != graph.layout;
        self.setbacks.lose_way();
        self.journey.move_to(graph, level);
        if !is_new_layout {
            return;
        }
        let again = |place| graph.terrain.place_again(place);
        let walk_again = |walk: Walk| Some(walk.at(again(walk.place)?));
        let phase = match &self.phase {
            Phase::Walking(walk) => walk_again(*walk).map(Phase::Walking),
            Phase::Forcing(walk, ticks) => walk_again(*walk).map(|walk| Phase::Forcing(walk, *ticks)),
            Phase::TakingEdge(attempt) => attempt.on(graph).map(Phase::TakingEdge),
            Phase::Riding(ride) => graph.edge(ride.link).map(|_| Phase::Riding(*ride)),
            Phase::Adrift(_) => None,
        };
        self.objective = self.objective.and_then(|it| Some(Objective { place: again(it.place)?, ..it }));
        self.last_place = self.last_place.and_then(again);
        if phase.is_none() || !self.journey.has_plan() {
            (self.landed, self.slip) = (None, None);
            self.setbacks = Setbacks::default();
            self.journey.surcharges.clear();
        }
        if phase.is_none() {
            (self.objective, self.last_place) = (None, None);
        }
        self.setbacks.move_to(graph);
        self.phase = phase.unwrap_or_else(|| Phase::Adrift(Drift::new(graph.profile().air_jumps, None)));
    }
}
