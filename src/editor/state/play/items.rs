//! The designer's body as the player, who takes items, and the watching of a run.

use std::sync::Arc;

use super::Play;
use super::haul::Haul;
use crate::draw::gate_named;
use crate::editor::state::analysis::Findings;
use crate::sim::{Input, Runs};
use crate::solve::Game;

impl Play {
    /// The body is the player if it has the first profile. While it records it is not, since an edge has to work with no items.
    pub(super) fn keep_up_haul(&mut self, shown: &Findings) {
        let level = &shown.content.level;
        let is_player = shown.profile == 0
            && !self.recording
            && self.recorder.replaces.is_none()
            && !level.items.is_empty();
        if !is_player || self.haul.as_ref().is_some_and(|haul| !Arc::ptr_eq(&haul.game.level, level)) {
            self.put_items_back(shown);
        }
        if is_player && self.haul.is_none() {
            self.haul = Game::new(level.clone(), &level.profiles[0].profile).ok().map(Haul::new);
        }
    }

    /// The doors that its keys have opened are then as they start.
    pub(super) fn put_items_back(&mut self, shown: &Findings) {
        self.watched.clear();
        let (Some(Haul { game, inventory, .. }), gates) = (self.haul.take(), &shown.content.level.gates)
        else {
            return;
        };
        let opened = inventory
            .held
            .iter()
            .filter_map(|&item| gate_named(game.level.items[item].opens.as_ref()?, gates));
        for gate in opened {
            self.clock.state.set_open(gate, gates[usize::from(gate.0)].open);
        }
    }

    /// Starts the level afresh, and plays `inputs` until they end or a key is pressed. The `skipped` are played at once.
    pub fn watch(&mut self, shown: &Findings, inputs: &Runs, skipped: usize) {
        self.set_recording(false);
        self.put_items_back(shown);
        self.keep_up_haul(shown);
        if let Some(player) = self.haul.as_ref().and_then(|haul| haul.game.start()) {
            self.drop_at(player.body);
            (self.clock.state, self.playtest_run, self.paused) = (player.level, None, false);
            self.watched = inputs.iter().copied().collect();
            for _ in 0..skipped {
                self.tick(shown, Input::NONE);
            }
            self.news.clear();
        }
    }
}
