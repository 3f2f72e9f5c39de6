//! The player, and what stands in for them while nobody is at the keys.

use std::sync::Arc;

use super::actor::{Activity, AgentId, Role};
use super::island::Objective;
use super::play_state::PlayState;
use super::range::Range;
use super::setup;
use crate::nav::Graph;
use crate::sim::Vec2;

/// How long the stand-in rests between errands, in seconds.
const REST: f64 = 1.0;

#[derive(Debug)]
pub(super) struct Player {
    pub id: AgentId,
    start: Vec2,
    respawn: u32,
    range: Range,
    /// Where the stand-in is going, and the objective there.
    errand: Option<(Vec2, Option<usize>)>,
    waited: u32,
}

impl Player {
    pub fn new(
        settings: &setup::Player,
        graph: &Arc<Graph>,
        start: Vec2,
        play_state: &mut PlayState,
    ) -> Self {
        let id = play_state.enlist(Role::Player, graph, settings.health, &settings.attack);
        play_state.appear(id, start, Activity::Patrolling);
        Self {
            id,
            start,
            respawn: settings.respawn,
            range: Range::around(graph, start),
            errand: None,
            waited: 0,
        }
    }

    /// Finds its range again, in a level that has changed.
    pub fn survey(&mut self, graph: &Graph) {
        self.range = Range::around(graph, self.start);
    }

    pub fn think(&mut self, play_state: &mut PlayState, objectives: &[Objective]) {
        let id = self.id;
        if play_state.is_due(id, self.respawn) {
            play_state.appear(id, self.start, Activity::Patrolling);
            self.errand = None;
        }
        if !play_state[id].is_alive() || play_state.controlled == Some(id) || play_state[id].swing.is_some() {
            return;
        }
        let threat = play_state
            .foe_in(id, play_state[id].bounds().grown(play_state[id].attack.range, 0.0))
            .map(|foe| play_state[foe].bounds());
        if let Some(threat) = threat.filter(|&threat| play_state[id].is_in_range(threat)) {
            return play_state[id].engage(threat);
        }
        self.waited = if play_state[id].progress.has_stopped() { self.waited + 1 } else { 0 };
        let is_charging = |objective: &Objective| {
            !objective.is_charged() && play_state[id].bounds().overlaps(&objective.bounds())
        };
        if self.waited > play_state.ticks(REST) {
            self.errand
                .take_if(|(_, objective)| !objective.is_some_and(|index| is_charging(&objectives[index])));
        }
        let errand = self.errand.unwrap_or_else(|| self.next_errand(play_state, objectives));
        self.errand = Some(errand);
        play_state[id].go_right_to(errand.0);
    }

    fn next_errand(&mut self, play_state: &mut PlayState, objectives: &[Objective]) -> (Vec2, Option<usize>) {
        let graph = play_state[self.id].graph.clone();
        let is_open = |objective: &Objective| {
            !objective.is_charged() && self.range.holds(&graph, objective.at).is_some()
        };
        let open: Vec<usize> = (0..objectives.len()).filter(|&index| is_open(&objectives[index])).collect();
        self.waited = 0;
        match play_state.rng.pick(&open) {
            Some(&index) => (objectives[index].at, Some(index)),
            None => (play_state.spot(&graph, &self.range, self.start), None),
        }
    }
}
