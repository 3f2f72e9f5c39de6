//! A tick of an agent's pilot, and the signals that come of it.

use std::cell::RefCell;

use godot::prelude::*;
use hopgraph::{EdgeId, FollowerState, GateId, Input, Seen};

use super::{GoalKind, HopgraphAgent2D, routes};
use crate::level::Level;

/// An agent that has been left with no route, and is on the move again, looks for one this often, in ticks.
const LOOK_TICKS: u32 = 30;

pub(super) struct Progress {
    pub state: FollowerState,
    /// For how many ticks it has been in that state.
    ticks: usize,
    /// Whether the game knows that it has no route. It goes on pacing below a leader who is out of its reach, and each
    /// of those stops is no news.
    pub has_told_no_route: bool,
    ticks_to_look: u32,
    /// How often the region had read its tiles when the pilot found no route, until the game is told of that.
    doubted_at: Option<u64>,
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            state: FollowerState::Idle,
            ticks: 0,
            has_told_no_route: false,
            ticks_to_look: 0,
            doubted_at: None,
        }
    }
}

/// What a pilot has come up with in a tick.
pub struct Steered {
    pub buttons: Option<Input>,
    pub state: FollowerState,
    pub forced: Option<GateId>,
}

impl HopgraphAgent2D {
    pub(super) fn steer(&mut self, mut seen: Seen, delta: f64) {
        let Some(shared) = self.level.clone() else { return };
        if shared.borrow().is_distorted {
            let state = if self.has_goal() { FollowerState::NoRoute } else { FollowerState::Idle };
            let buttons = (self.has_goal() || self.progress.state != state).then_some(Input::NONE);
            return self.act(&shared, Steered { buttons, state, forced: None });
        }
        self.look_for_lost_route();
        let (before, mut level) = (self.pilot.state(), shared.borrow_mut());
        seen.position = seen.position - level.origin;
        self.points.home.get_or_insert(seen.position);
        let goal = self.current_goal(&level);
        let has_goal = goal.is_some();
        match goal {
            Some(goal) => self.pilot.set_goal(goal),
            None if before != FollowerState::Idle => self.pilot.clear_target(),
            None => {}
        }
        self.set_habits();
        self.pilot.set_time_step(delta);
        self.body.iter().for_each(|body| level.meet(&body.outline.node, seen));
        level.end_vain_wait(&self.pilot);
        let pull = self
            .body
            .as_ref()
            .and_then(|body| level.pull_again(&body.outline.node, seen, &self.pilot, delta));
        let wait = || (!self.is_target_new && level.holds_up(seen, &self.pilot)).then_some(Input::NONE);
        if let Some(buttons) = pull.or_else(wait) {
            drop(level);
            return self.press(buttons);
        }
        let Level { graph, planner, company, state, .. } = &mut *level;
        let buttons = match self.spacing > 0.0 {
            true => self.pilot.step_in(graph, &mut company.borrow_mut(), seen, state),
            false => self.pilot.step_in(graph, planner, seen, state),
        };
        let state = self.settled_state(&mut level);
        drop(level);
        // An agent with nothing to do leaves the buttons to `hold`.
        let is_busy = has_goal || buttons != Input::NONE || [before, state] != [FollowerState::Idle; 2];
        let buttons = is_busy.then_some(buttons);
        self.act(&shared, Steered { buttons, state, forced: self.pilot.forced() });
    }

    /// The pilot's state, but that it is still planning while the route that it lacks may be in a change which the graph has
    /// yet to catch up with.
    fn settled_state(&mut self, level: &mut Level) -> FollowerState {
        let (state, progress) = (self.pilot.state(), &mut self.progress);
        if state != FollowerState::NoRoute || (progress.state == state && !self.is_target_new) {
            progress.doubted_at = None;
            return state;
        }
        let has_looked = *progress.doubted_at.get_or_insert(level.looks.count) != level.looks.count;
        level.looks.is_wanted |= !has_looked;
        if has_looked && !level.is_behind { state } else { FollowerState::Planning }
    }

    /// Presses the buttons, and tells the game what has changed.
    pub(super) fn act(&mut self, level: &RefCell<Level>, Steered { buttons, state, forced }: Steered) {
        let level = level.borrow();
        let gate = forced.and_then(|gate| level.graph.world().gates().get(usize::from(gate.0)));
        let forced = gate.map(|gate| gate.name.to_variant());
        let news = self.news(&level, state);
        if let FollowerState::AtLink(id) = state {
            self.cross_link(&level, id);
        }
        drop(level);
        if let Some(buttons) = buttons {
            self.press(buttons);
        }
        if let Some(gate) = forced {
            self.emit("gate_forced", &[gate]);
        }
        if let Some((signal, argument)) = news {
            self.emit(signal, argument.as_slice());
        }
    }

    /// Takes up the state that it is in `now`, and returns the signal for that, with any argument.
    fn news(&mut self, level: &Level, now: FollowerState) -> Option<(&'static str, Option<Variant>)> {
        let before = std::mem::replace(&mut self.progress.state, now);
        let is_new = self.take_new_order();
        self.progress.ticks = if now == before { self.progress.ticks + 1 } else { 0 };
        self.progress.has_told_no_route &=
            !is_new && !matches!(now, FollowerState::Arrived | FollowerState::Idle);
        let gave_up = || Some(("gave_up", Some(now.label().to_variant())));
        match now {
            _ if !is_new && now == before => None,
            FollowerState::Arrived => Some(("arrived", None)),
            FollowerState::NoRoute if self.progress.has_told_no_route => None,
            FollowerState::NoRoute => {
                self.progress.has_told_no_route = self.goal_kind() != GoalKind::GoTo;
                gave_up()
            }
            FollowerState::Stuck => gave_up(),
            FollowerState::Idle if !before.has_stopped() && self.has_goal() => gave_up(),
            FollowerState::AtLink(id) => {
                Some(("link_reached", routes::describe(level, id).map(|it| it.to_variant())))
            }
            _ => None,
        }
    }

    /// Once there is a way to its leader again, it is news to be left behind, even if it has not caught up meanwhile.
    fn look_for_lost_route(&mut self) {
        let progress = &mut self.progress;
        if progress.has_told_no_route && !progress.state.has_stopped() {
            progress.ticks_to_look = (progress.ticks_to_look + 1) % LOOK_TICKS;
            if progress.ticks_to_look == 0
                && self.goal_kind() == GoalKind::Reach
                && self.is_target_reachable()
            {
                self.progress.has_told_no_route = false;
            }
        }
    }

    /// Puts the body at the link's far end once that is due, unless the game sees to it.
    fn cross_link(&mut self, level: &Level, id: EdgeId) {
        let is_heard = || !self.base().get_signal_connection_list("link_reached").is_empty();
        let due = level.graph.edge(id).filter(|edge| edge.inputs.len() == self.progress.ticks && !is_heard());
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
