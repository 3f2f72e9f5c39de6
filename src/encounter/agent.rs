//! An actor of a playtest, with the follower that moves it.

use std::sync::Arc;

use super::watchdog::Watchdog;
use crate::behaviour::{Activity, Actor, AgentId, Happening, Progress, Role};
use crate::nav::{Follower, FollowerState, Graph, Planner};
use crate::sim::{Body, LevelState, Profile};

/// A guard, a member of a crowd or a squad, or the player.
#[derive(Clone, Debug)]
pub struct Agent {
    follower: Follower,
    watchdog: Watchdog,
    // The rest is the actor's, as of the last step.
    id: AgentId,
    role: Role,
    activity: Activity,
    health: u32,
    wind_up: Option<f64>,
    graph: Arc<Graph>,
}

impl Agent {
    /// The agent's number in its encounter.
    pub fn id(&self) -> AgentId {
        self.id
    }

    /// Whose side it is on.
    pub fn role(&self) -> Role {
        self.role
    }

    /// The state that it is in.
    pub fn activity(&self) -> Activity {
        self.activity
    }

    /// What moves it, with its body and its route.
    pub fn follower(&self) -> &Follower {
        &self.follower
    }

    /// The agent's size and movement.
    pub fn profile(&self) -> &Profile {
        self.graph.profile()
    }

    /// The damage that it can still take.
    pub fn health(&self) -> u32 {
        self.health
    }

    /// How far an attack has wound up, from 0 to 1 on the tick that it lands; none at other times.
    pub fn wind_up(&self) -> Option<f64> {
        self.wind_up
    }

    pub(super) fn new(actor: &Actor, level: &LevelState) -> Self {
        Self {
            follower: Follower::with_body(&actor.graph, actor.body, level),
            watchdog: Watchdog::default(),
            id: actor.id,
            role: actor.role,
            activity: actor.activity,
            health: actor.health,
            wind_up: actor.wind_up(),
            graph: actor.graph.clone(),
        }
    }

    /// Takes up what behaviours have decided for `actor`.
    #[inline]
    pub(super) fn take_orders(&mut self, actor: &mut Actor, level: &LevelState) {
        if actor.has_appeared {
            self.appear(actor, level);
        }
        if let Some(goal) = actor.new_goal.take() {
            self.follower.set_goal(goal);
        }
    }

    #[cold]
    fn appear(&mut self, actor: &mut Actor, level: &LevelState) {
        actor.has_appeared = false;
        *self = Self::new(actor, level);
    }

    /// Takes up what has befallen `actor` too.
    #[inline]
    pub(super) fn catch_up(&mut self, actor: &mut Actor, level: &LevelState) {
        self.take_orders(actor, level);
        self.activity = actor.activity;
        self.health = actor.health;
        self.wind_up = actor.wind_up();
    }

    /// Moves `actor` for a tick, and notes what comes of it in `happenings`.
    #[inline]
    pub(super) fn drive(
        &mut self,
        actor: &mut Actor,
        planner: &mut Planner,
        level: &mut LevelState,
        happenings: &mut Vec<Happening>,
    ) {
        let tick = self.follower.step_in(&actor.graph, planner, level);
        if let Some(gate) = tick.forced {
            level.set_open(gate, true);
            happenings.push(Happening::Forced(self.id, gate));
        }
        happenings.extend(tick.began_edge.map(|edge| Happening::TookEdge(self.id, edge)));
        if self.watchdog.has_overrun(&self.follower, &actor.graph, level) {
            happenings.push(Happening::Stuck(self.id));
        }
        actor.body = *self.follower.body();
        actor.progress = match self.follower.state() {
            FollowerState::OnEdge(id) => Progress::OnEdge(id),
            FollowerState::NoRoute => Progress::NoRoute,
            state if state.has_stopped() => Progress::Stopped,
            _ => Progress::Underway,
        };
    }

    pub(super) fn set_body(&mut self, actor: &mut Actor, body: Body) {
        actor.body = body;
        self.follower.set_body(body);
    }

    /// Drops its goal, since a person has the buttons.
    pub(super) fn stand_down(&mut self) {
        self.follower.clear_target();
        self.watchdog = Watchdog::default();
    }
}
