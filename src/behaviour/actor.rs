//! An agent as behaviours see it: its side, its health, its attack and how it is getting on. It has no driver.

use std::fmt;
use std::sync::Arc;

use super::hug::hug_target_in;
use super::setup::Attack;
use crate::nav::{EdgeId, Goal, Graph, Node, NodeId};
use crate::sim::{Body, Bounds, LevelState, Side, Vec2};

/// A fighter that has found no good place in this many seconds strikes from any.
const FOOTWORK: f64 = 1.5;

/// An agent's index in [`Encounter::agents`](crate::Encounter::agents).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AgentId(pub usize);

impl fmt::Display for AgentId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Whose side an [`Agent`](crate::Agent) is on. A number is an index among the level's spawners, crowds or teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The player. While nobody has taken it over, it roams, charges objectives and hits back.
    Player,
    /// A guard of this spawner.
    Guard(usize),
    /// A member of this crowd.
    Crowd(usize),
    /// A member of this team.
    Squad(usize),
}

/// The state that an [`Agent`](crate::Agent) is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// Out of play: dead, or a guard in its spawner's pool. It is not drawn.
    Absent,
    /// A guard that is appearing, and cannot yet act or be hit.
    Emerging,
    /// Going about its business.
    Patrolling,
    /// A guard that is after the player or an objective.
    Chasing,
    /// A guard or a crowd member that has something in reach.
    Attacking,
    /// The leader of a crowd.
    Leading,
    /// A crowd member on its leader's route.
    Following,
    /// A crowd member with no leader.
    Voting,
    /// A squad member that has picked a foe.
    Battling,
    /// Killed, and soon to be absent.
    Dying,
}

/// A guard, a member of a crowd or a squad, or the player. Behaviours give it goals, and whatever drives it reports
/// its body and its progress.
#[derive(Clone, Debug)]
pub(crate) struct Actor {
    pub id: AgentId,
    pub role: Role,
    pub activity: Activity,
    /// For how many ticks it has been in that state.
    pub(super) since: u32,
    pub graph: Arc<Graph>,
    pub body: Body,
    pub progress: Progress,
    /// The goal that it has been given since its driver last looked.
    pub new_goal: Option<Goal>,
    /// How far it keeps from others for that goal, in px.
    pub spacing: f64,
    /// Whether it has come into play since its driver last looked, so that the driver has to start afresh.
    pub has_appeared: bool,
    pub health: u32,
    pub full_health: u32,
    pub(super) attack: Attack,
    pub(super) swing: Option<Swing>,
    /// For how many ticks it has been on the move to a place to strike from.
    pub(super) footwork: u32,
    /// The node that it last stood on.
    pub(super) node: Option<NodeId>,
}

/// How an actor is getting on with its goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Progress {
    Underway,
    OnEdge(EdgeId),
    /// It is as near as it can get, and no route leads on.
    NoRoute,
    /// It has arrived, is stuck or has no goal.
    Stopped,
}

impl Progress {
    pub fn has_stopped(self) -> bool {
        matches!(self, Self::NoRoute | Self::Stopped)
    }
}

/// An attack under way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Swing {
    /// Fixed as it starts.
    pub side: Side,
    pub ticks: u32,
}

impl Actor {
    /// How far an attack has wound up, from 0 to 1 on the tick that it lands; none at other times.
    pub fn wind_up(&self) -> Option<f64> {
        self.swing
            .filter(|swing| swing.ticks <= self.attack.wind_up)
            .map(|swing| f64::from(swing.ticks) / f64::from(self.attack.wind_up))
    }

    pub fn position(&self) -> Vec2 {
        self.body.position()
    }

    pub fn bounds(&self) -> Bounds {
        self.graph.world().body_bounds(self.position())
    }

    /// Whether it can act and be hit.
    pub fn is_alive(&self) -> bool {
        !matches!(self.activity, Activity::Absent | Activity::Emerging | Activity::Dying)
    }

    /// It keeps clear of others on its way and at the end.
    pub(super) fn set_goal(&mut self, goal: Goal) {
        (self.new_goal, self.spacing) = (Some(goal), self.graph.profile().width);
    }

    /// Goes to something that it has to touch, whoever else is there.
    pub(super) fn go_right_to(&mut self, point: Vec2) {
        (self.new_goal, self.spacing) = (Some(Goal::point(point)), 0.0);
    }

    /// Whether it stands on the node that is nearest to `point`.
    pub(super) fn shares_node_with(&self, point: Vec2, level: &LevelState) -> bool {
        self.graph.nearest_in(point, level).map(|place| place.node) == self.node
    }

    /// Goes to where it can strike `target`, whose feet are or will be at `point`.
    pub(super) fn close_in(&mut self, point: Vec2, target: Bounds, level: &LevelState) {
        self.footwork = if self.progress.has_stopped() { 0 } else { self.footwork.saturating_add(1) };
        let touching = (self.graph.profile().width + target.size().x) / 2.0;
        let furthest = touching + self.attack.range;
        self.set_goal(if self.graph.profile().flies() {
            // A blow goes sideways.
            let aside = Vec2::new((touching + furthest) / 2.0, 0.0);
            Goal::reach([point - aside, point + aside], 0.0..=0.0)
        } else if self.shares_node_with(point, level) && self.attack.range > 0.0 {
            Goal::reach([point], touching..=furthest)
        } else {
            // Another node may be as near, with a floor in the way of the blow.
            Goal::point(point)
        });
    }

    pub(super) fn enter(&mut self, activity: Activity) {
        if std::mem::replace(&mut self.activity, activity) != activity {
            self.since = 0;
        }
    }

    /// Brings it into play, whole, on the standing position nearest to `at`.
    pub(super) fn appear(&mut self, at: Vec2, activity: Activity, level: &LevelState) {
        self.body = self.graph.terrain.body_near(at, level);
        self.progress = Progress::Stopped;
        self.new_goal = None;
        self.has_appeared = true;
        self.health = self.full_health;
        self.swing = None;
        self.node = self.graph.terrain.node_under(&self.body, level);
        self.enter(activity);
    }

    /// Moves it to the graph of a level that has changed, whose nodes have other ids.
    pub(super) fn set_graph(&mut self, graph: Arc<Graph>, level: &LevelState) {
        (self.graph, self.node) = (graph, None);
        self.observe(self.body, level);
    }

    /// Takes up where a game's own physics has put it, which may be a little off the nodes.
    pub fn observe(&mut self, body: Body, level: &LevelState) {
        let reach = self.graph.profile().width;
        let node = body.on_ground().then(|| self.graph.terrain.node_near_now(body.position(), reach, level));
        (self.body, self.node) = (body, node.flatten().map(Node::id).or(self.node));
    }

    /// What a blow covers, from the middle of the body out: the blow under way, or one struck now.
    pub fn reach(&self) -> Bounds {
        let (own, side) = (self.bounds(), self.swing.map_or(self.body.facing, |swing| swing.side));
        let far = own.centre().x + side.sign() * (own.size().x / 2.0 + self.attack.range);
        Bounds::between(Vec2::new(own.centre().x, own.min.y), Vec2::new(far, own.max.y))
    }

    /// Whether it could stay where it is.
    pub(super) fn is_steady(&self) -> bool {
        self.body.on_ground() || self.graph.profile().flies()
    }

    /// Whether it has got to its place to strike from, or has looked for one for long enough.
    pub(super) fn is_placed(&self) -> bool {
        self.progress.has_stopped()
            || f64::from(self.footwork) > FOOTWORK * f64::from(self.graph.world().tick_rate())
    }

    /// Whether a blow could land on `target` from here, facing whichever way it takes. One that is inside its target
    /// steps back first, if it can.
    pub(super) fn is_in_range(&self, target: Bounds) -> bool {
        let is_placed = !self.bounds().overlaps(&target) || self.is_placed();
        self.is_steady() && is_placed && self.bounds().grown(self.attack.range, 0.0).overlaps(&target)
    }

    /// Stops, turns to `target`, and attacks once it faces it.
    pub(super) fn engage(&mut self, target: Bounds) {
        let is_ahead = self.swing.is_some() || self.reach().overlaps(&target);
        self.set_goal(Goal::face(Side::of(target.centre().x - self.position().x).filter(|_| !is_ahead)));
        if is_ahead {
            self.strike();
        }
    }

    pub fn strike(&mut self) {
        self.footwork = 0;
        self.swing.get_or_insert(Swing { side: self.body.facing, ticks: 0 });
    }

    pub(super) fn is_foe_of(&self, other: &Self) -> bool {
        match (self.role, other.role) {
            (Role::Player, Role::Guard(_)) | (Role::Guard(_), Role::Player) => true,
            (Role::Crowd(own), Role::Crowd(theirs)) | (Role::Squad(own), Role::Squad(theirs)) => {
                own != theirs
            }
            _ => false,
        }
    }

    /// Where to send those who chase it.
    pub(super) fn chase_target(&self, level: &LevelState) -> Vec2 {
        let edge = if let Progress::OnEdge(id) = self.progress { self.graph.edge(id) } else { None };
        edge.map(|edge| self.graph.position(edge.to, level))
            .or_else(|| hug_target_in(self.graph.world(), &self.body, level))
            .unwrap_or(self.position())
    }
}
