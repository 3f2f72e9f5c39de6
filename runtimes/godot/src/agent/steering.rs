//! A tick of an agent's pilot, and the signals that come of it.

use godot::prelude::*;
use hopgraph::{EdgeId, FollowerState, Seen, Stance};

use super::{HopgraphAgent2D, Target, routes};
use crate::level::Level;

impl HopgraphAgent2D {
    pub(super) fn steer(&mut self, mut seen: Seen, delta: f64) {
        let Some(shared) = self.level.clone() else { return };
        let (before, target, mut level) = (self.pilot.state(), self.target_position(), shared.borrow_mut());
        match target {
            Some(target) => self.pilot.set_target(level.inward(target)),
            None if before != FollowerState::Idle => self.pilot.clear_target(),
            None => {}
        }
        let Level { graph, planner, state, origin, .. } = &mut *level;
        seen.position = seen.position - *origin;
        if seen.stance == Stance::Ground {
            graph.world().tread(seen.position, state);
        }
        self.pilot.set_time_step(delta);
        let buttons = self.pilot.step_in(graph, planner, seen, state);
        let forced =
            self.pilot.forced().map(|gate| graph.world().gates()[usize::from(gate.0)].name.to_variant());
        let now = self.pilot.state();
        let news = match now {
            _ if !std::mem::take(&mut self.is_target_new) && now == before => None,
            FollowerState::Arrived => Some(("arrived", None)),
            FollowerState::NoRoute | FollowerState::Stuck => {
                Some(("gave_up", Some(now.label().to_variant())))
            }
            FollowerState::Idle if !before.has_stopped() && !matches!(self.aim, Target::Nowhere) => {
                Some(("gave_up", Some(now.label().to_variant())))
            }
            FollowerState::AtLink(id) => {
                Some(("link_reached", routes::describe(&level, id).map(|it| it.to_variant())))
            }
            _ => None,
        };
        self.ticks_in_state = if now == before { self.ticks_in_state + 1 } else { 0 };
        if let FollowerState::AtLink(id) = now {
            self.cross_link(&level, id);
        }
        drop(level);
        if target.is_some() || now != FollowerState::Idle || before != now {
            self.press(buttons);
        }
        if let Some(gate) = forced {
            self.emit("gate_forced", &[gate]);
        }
        if let Some((signal, argument)) = news {
            self.emit(signal, argument.as_slice());
        }
    }

    /// Puts the body at the link's far end once that is due, unless the game sees to it.
    fn cross_link(&mut self, level: &Level, id: EdgeId) {
        let is_heard = || !self.base().get_signal_connection_list("link_reached").is_empty();
        let due = level.graph.edge(id).filter(|edge| edge.inputs.len() == self.ticks_in_state && !is_heard());
        let (Some(edge), Some(body)) = (due, &mut self.body) else { return };
        let [from, to] =
            [edge.from, edge.to].map(|place| level.outward(level.graph.position(place, &level.state)));
        let (feet, mut node) = (body.outline.feet(), body.outline.node.clone());
        if feet.distance_to(from) <= body.size.x {
            let place = node.get_global_position() + to - feet;
            node.set_deferred("global_position", &place.to_variant());
        }
    }
}
