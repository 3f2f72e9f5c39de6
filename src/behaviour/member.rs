//! A member of a squad: a state machine of patrol, battle, dying and dead, with a tree in each living state.

use super::actor::{Activity, AgentId, Progress};
use super::ball::Ball;
use super::coordinator::{Order, Sighting, Task, Topic, Tuple};
use super::play_state::PlayState;
use super::setup::Team;
use super::space::Space;
use super::tree::Tree::{self, Leaf, Selector, Sequence};
use crate::nav::Goal;
use crate::sim::Vec2;

/// A foe within this share of sight starts a battle, and one beyond twice that ends it.
const ENGAGEMENT: f64 = 0.3;
/// A battle with no blow struck for this long is given up, for half as long, in seconds.
const PATIENCE: f64 = 4.0;
/// An escort keeps from the first to the second of these many times its width from the carrier.
const ESCORT: [f64; 2] = [1.2, 4.0];

#[derive(Clone, Copy)]
enum Step {
    HasBall,
    GoHome,
    KnowsEnemyCarrier,
    Ambush,
    KnowsOurCarrier,
    KnowsLooseBall,
    GoToBall,
    Search,
    FoeInRange,
    Strike,
    FoeOnSameNode,
    CloseIn,
}

const PATROL: Tree<Step> = Selector(&[
    Sequence("carry the ball home", &[Leaf(Step::HasBall), Leaf(Step::GoHome)]),
    Sequence(
        "stop the enemy carrier",
        &[
            Leaf(Step::KnowsEnemyCarrier),
            Selector(&[
                Sequence("ambush", &[Leaf(Step::Ambush)]),
                Sequence("pursue", &[Leaf(Step::GoToBall)]),
            ]),
        ],
    ),
    Sequence("escort our carrier", &[Leaf(Step::KnowsOurCarrier), Leaf(Step::GoToBall)]),
    Sequence("fetch the ball", &[Leaf(Step::KnowsLooseBall), Leaf(Step::GoToBall)]),
    Sequence("search", &[Leaf(Step::Search)]),
]);

const BATTLE: Tree<Step> = Selector(&[
    Sequence("strike", &[Leaf(Step::FoeInRange), Leaf(Step::Strike)]),
    Sequence("close in directly", &[Leaf(Step::FoeOnSameNode), Leaf(Step::CloseIn)]),
    Sequence("close in by route", &[Leaf(Step::CloseIn)]),
]);

#[derive(Debug)]
pub(super) struct Member {
    pub id: AgentId,
    foe: Option<AgentId>,
    /// Ticks of battle with no blow struck; below 0 while it stays out of battle.
    weariness: i64,
    /// What it last told the team about itself.
    pub is_present: bool,
    pub order: Option<Order>,
    /// The active branch of its tree.
    pub branch: Vec<&'static str>,
}

impl Member {
    pub fn new(id: AgentId) -> Self {
        Self { id, foe: None, weariness: 0, is_present: false, order: None, branch: Vec::new() }
    }

    pub fn think(&mut self, play_state: &mut PlayState, space: &mut Space<Tuple>, team: &Team, ball: Ball) {
        let id = self.id;
        if play_state.is_due(id, team.respawn) {
            play_state.appear(id, team.at, Activity::Patrolling);
        }
        let takes_orders = play_state[id].is_alive() && play_state.controlled != Some(id);
        if std::mem::replace(&mut self.is_present, takes_orders) != takes_orders {
            space.write(Tuple::Present(id, takes_orders));
        }
        if play_state[id].is_alive() {
            self.look(play_state, space, team, ball);
        }
        if !takes_orders {
            self.foe = None;
            self.branch.clear();
            return;
        }
        self.order = space.read(Topic::Order(id)).and_then(Tuple::order);
        if play_state[id].swing.is_some() {
            self.weariness = 0;
            return;
        }
        self.choose_foe(play_state, team, ball);
        play_state[id].enter(if self.foe.is_some() { Activity::Battling } else { Activity::Patrolling });
        let mut branch = std::mem::take(&mut self.branch);
        branch.clear();
        let tree = if self.foe.is_some() { &BATTLE } else { &PATROL };
        if !tree.tick(&mut |step| self.take(step, play_state, space, team, ball).is_some(), &mut branch) {
            play_state[id].set_goal(Goal::rest());
        }
        self.branch = branch;
    }

    /// Tells the team where the ball is, or that it is no longer where they think.
    fn look(&self, play_state: &PlayState, space: &mut Space<Tuple>, team: &Team, ball: Ball) {
        let (actor, known) = (&play_state[self.id], space.read(Topic::Ball).and_then(Tuple::sighting));
        let (at, sighting) = match ball {
            Ball::Loose(at) => (at, Sighting::Loose(at)),
            Ball::Carried(by) if actor.is_foe_of(&play_state[by]) => {
                (play_state[by].position(), Sighting::Theirs(play_state[by].chase_target(&play_state.level)))
            }
            Ball::Carried(by) => {
                (play_state[by].position(), Sighting::Ours(play_state[by].chase_target(&play_state.level)))
            }
        };
        let is_visible = at.distance(actor.position()) <= team.sight;
        let is_stale = match known {
            Some(Sighting::Loose(last) | Sighting::Theirs(last)) => {
                last.distance(actor.position()) <= team.sight / 2.0 || actor.progress == Progress::NoRoute
            }
            // A carrier reports on every tick, so this stands only if it no longer is one.
            Some(Sighting::Ours(_)) => !matches!(sighting, Sighting::Ours(_)),
            None => false,
        };
        if is_visible || is_stale {
            space.take_all(Topic::Ball);
        }
        if is_visible {
            space.write(Tuple::Ball(sighting));
        }
    }

    /// A carrier does not stop to fight. Others go for the enemy carrier before any other foe.
    fn choose_foe(&mut self, play_state: &PlayState, team: &Team, ball: Ball) {
        let (actor, reach, patience) =
            (&play_state[self.id], ENGAGEMENT * team.sight, i64::from(play_state.ticks(PATIENCE)));
        let is_near = |foe: &AgentId| {
            play_state[*foe].is_alive()
                && play_state[*foe].position().distance(actor.position()) <= 2.0 * reach
        };
        let carrier = if let Ball::Carried(by) = ball {
            Some(by).filter(|&by| actor.is_foe_of(&play_state[by]))
        } else {
            None
        };
        let nearest = || play_state.foe_in(self.id, actor.bounds().grown(reach, 0.0));
        self.weariness = if self.foe.is_some() || self.weariness < 0 { self.weariness + 1 } else { 0 };
        if self.weariness > patience {
            self.weariness = -patience / 2;
        }
        self.foe = carrier.filter(is_near).or(self.foe.filter(is_near)).or_else(nearest);
        self.foe.take_if(|_| self.weariness < 0 || ball == Ball::Carried(self.id));
    }

    /// Returns none if the step fails.
    fn take(
        &self,
        step: Step,
        play_state: &mut PlayState,
        space: &mut Space<Tuple>,
        team: &Team,
        ball: Ball,
    ) -> Option<()> {
        let (id, known, task) =
            (self.id, space.read(Topic::Ball).and_then(Tuple::sighting), self.order.map(|order| order.task));
        let holds = |condition: bool| condition.then_some(());
        let go = |play_state: &mut PlayState, point: Vec2| {
            play_state[id].set_goal(Goal::point(point));
            Some(())
        };
        let touch = |play_state: &mut PlayState, point: Vec2| {
            play_state[id].go_right_to(point);
            Some(())
        };
        match step {
            Step::HasBall => holds(ball == Ball::Carried(id)),
            Step::GoHome => touch(play_state, team.at),
            Step::KnowsEnemyCarrier => holds(matches!(known?, Sighting::Theirs(_))),
            Step::KnowsOurCarrier => holds(matches!(known?, Sighting::Ours(_))),
            Step::KnowsLooseBall => holds(matches!(known?, Sighting::Loose(_))),
            Step::Ambush => {
                if let Task::Ambush(at) = task? {
                    go(play_state, at)
                } else {
                    None
                }
            }
            Step::GoToBall => match known? {
                Sighting::Ours(at) if play_state[id].shares_node_with(at, &play_state.level) => {
                    let [near, far] = ESCORT.map(|widths| widths * play_state[id].graph.profile().width);
                    play_state[id].set_goal(Goal::reach([at], near..=far));
                    Some(())
                }
                Sighting::Ours(at) | Sighting::Theirs(at) => go(play_state, at),
                Sighting::Loose(at) => touch(play_state, at),
            },
            Step::Search => {
                let Task::Search(spot) = task? else { return None };
                if spot.distance(play_state[id].position()) <= team.sight / 2.0
                    || play_state[id].progress == Progress::NoRoute
                {
                    space.write(Tuple::Searched(spot));
                }
                go(play_state, spot)
            }
            Step::FoeInRange => holds(play_state[id].is_in_range(play_state[self.foe?].bounds())),
            Step::Strike => {
                let foe = play_state[self.foe?].bounds();
                play_state[id].engage(foe);
                Some(())
            }
            Step::FoeOnSameNode => {
                let point = play_state[self.foe?].chase_target(&play_state.level);
                holds(play_state[id].shares_node_with(point, &play_state.level))
            }
            Step::CloseIn => {
                let foe = &play_state[self.foe?];
                play_state.close_in(id, foe.chase_target(&play_state.level), foe.bounds());
                Some(())
            }
        }
    }
}
