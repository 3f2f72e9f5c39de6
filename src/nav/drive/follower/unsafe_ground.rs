//! What a follower does on ground that cannot be waited on.

use super::Follower;
use super::lookahead::Answer;
use super::on_node::OnNode;
use super::phase::Phase;
use crate::nav::route::Leg;
use crate::sim::Input;

/// For how many ticks at a time it makes sure that it can stand on ground that cannot be waited on.
const STAY: u32 = 8;

impl Follower {
    /// Returns `input`, and commits to an escape if the body could not still get away after holding that.
    pub(super) fn linger(&mut self, here: &OnNode, input: Input, leg: Leg) -> Input {
        if self.lookahead.stands_by() {
            return input;
        }
        let (OnNode { graph, node, .. }, mut body, mut state) = (*here, self.body, here.state.clone());
        let ticks = if input == Input::NONE && body.at_rest() && here.gait.belt == 0.0 { STAY } else { 1 };
        for _ in 0..ticks {
            graph.world().play(&mut body, input, &mut state);
        }
        let may_stay = !matches!(leg, Leg::Rest)
            && graph.terrain.has_landed(&body, node.id(), &state)
            && !self.lookahead.is_busy()
            && self.lookahead.proves_escape(here, (body, state));
        if !may_stay {
            self.escape(here);
        }
        if self.lookahead.stands_by() {
            return Input::toward(here.brake());
        }
        if !self.script.is_running() {
            self.enter(Phase::Walking);
            self.steady = ticks - 1;
        }
        input
    }

    /// Commits to the first edge of a way to safe ground, if there is one.
    pub(super) fn escape(&mut self, here: &OnNode) {
        if let Answer::Go(script) = self.lookahead.ask(here, self.body, &[], None) {
            self.journey.lose_way();
            self.script = script;
            self.enter(Phase::Waiting);
        }
    }
}
