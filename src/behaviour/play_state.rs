//! What all behaviours share: the agents, their moves and blows, and the dice.

use std::sync::Arc;

use super::agent::{Activity, Agent, AgentId, Role};
use super::neighbours::Neighbours;
use super::range::Range;
use super::setup::Attack;
use super::watchdog::Watchdog;
use crate::nav::{EdgeId, Follower, Goal, Graph, Planner};
use crate::sim::{Bounds, Forcing, GateId, Input, LevelState, Rng, Vec2, World};

/// How long dying takes, in seconds.
const DYING: f64 = 0.5;

/// Something that happened in a tick of an [`Encounter`](crate::Encounter).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Happening {
    /// The agent began this edge.
    TookEdge(AgentId, EdgeId),
    /// The agent has overrun the expected time of its route.
    Stuck(AgentId),
    /// The agent's attack reached the tick on which it lands, whether or not anything was there.
    Struck(AgentId),
    /// The first agent's attack hit the second.
    Hit(AgentId, AgentId),
    /// The agent was killed.
    Died(AgentId),
    /// The player charged the objective with this index.
    Charged(usize),
    /// A guard knocked out the objective with this index.
    Drained(usize),
    /// The player captured the island with this index.
    Captured(usize),
    /// The first agent voted for the second.
    Voted(AgentId, AgentId),
    /// The agent now leads its crowd.
    Elected(AgentId),
    /// The agent picked up the ball.
    TookBall(AgentId),
    /// The agent carried the ball to its goal.
    Scored(AgentId),
    /// The agent forced this gate, which is now open.
    Forced(AgentId, GateId),
}

#[derive(Debug)]
pub(super) struct PlayState {
    pub agents: Vec<Agent>,
    pub level: LevelState,
    pub rng: Rng,
    /// Ticks a second.
    pub second: u32,
    /// Of this tick.
    pub happenings: Vec<Happening>,
    pub controlled: Option<AgentId>,
    /// By the agent that is controlled.
    forcing: Forcing,
    /// One for each side, so that one side's searches do not push out another's.
    planners: Vec<(Role, Planner)>,
    neighbours: Neighbours,
    /// Whether the game has moved anyone since those were noted.
    pub is_disturbed: bool,
}

impl std::ops::Index<AgentId> for PlayState {
    type Output = Agent;

    fn index(&self, id: AgentId) -> &Agent {
        &self.agents[id.0]
    }
}

impl std::ops::IndexMut<AgentId> for PlayState {
    fn index_mut(&mut self, id: AgentId) -> &mut Agent {
        &mut self.agents[id.0]
    }
}

impl PlayState {
    pub fn new(seed: u64, world: &World) -> Self {
        Self {
            agents: Vec::new(),
            level: world.start(),
            rng: Rng::new(seed),
            second: world.tick_rate(),
            happenings: Vec::new(),
            controlled: None,
            forcing: Forcing::default(),
            planners: Vec::new(),
            neighbours: Neighbours::default(),
            is_disturbed: false,
        }
    }

    /// Adds an agent that is absent.
    pub fn enlist(&mut self, role: Role, graph: &Arc<Graph>, health: u32, attack: &Attack) -> AgentId {
        let id = AgentId(self.agents.len());
        self.agents.push(Agent {
            id,
            role,
            activity: Activity::Absent,
            since: 0,
            follower: Follower::new(graph, Vec2::ZERO),
            graph: graph.clone(),
            health: 0,
            full_health: health,
            attack: attack.clone(),
            swing: None,
            watchdog: Watchdog::default(),
            node: None,
        });
        if self.planners.last().is_none_or(|(last, _)| *last != role) {
            self.planners.push((role, Planner::new()));
        }
        id
    }

    /// Brings the agent into play, whole, on the standing position nearest to `at`.
    pub fn appear(&mut self, id: AgentId, at: Vec2, activity: Activity) {
        self.agents[id.0].appear(at, activity, &self.level);
    }

    pub fn ticks(&self, seconds: f64) -> u32 {
        (seconds * f64::from(self.second)) as u32
    }

    /// Whether the agent has been absent for `ticks`.
    pub fn is_due(&self, id: AgentId, ticks: u32) -> bool {
        self[id].activity == Activity::Absent && self[id].since >= ticks
    }

    /// Somewhere in `range`, or else at `home`.
    pub fn spot(&mut self, graph: &Graph, range: &Range, home: Vec2) -> Vec2 {
        range.spot(graph, &mut self.rng, &self.level).unwrap_or(home)
    }

    /// The nearest living foe of the agent whose box overlaps `region`.
    pub fn foe_in(&self, id: AgentId, region: Bounds) -> Option<AgentId> {
        self.neighbours.foe_in(&self.agents, &self[id], region)
    }

    /// Moves every agent that is present. `input` is for the one that is controlled.
    pub fn travel(&mut self, input: Input) {
        let dying = self.ticks(DYING);
        let mut planners = self.planners.iter_mut().peekable();
        for agent in &mut self.agents {
            agent.since = agent.since.saturating_add(1);
            if agent.activity == Activity::Dying && agent.since >= dying {
                agent.enter(Activity::Absent);
            }
            planners.next_if(|(role, _)| *role != agent.role);
            let Some((_, planner)) = planners.peek_mut().filter(|_| agent.activity != Activity::Absent)
            else {
                continue;
            };
            if self.controlled == Some(agent.id) && agent.is_alive() {
                let mut body = *agent.body();
                agent.graph.world().step_in(&mut body, input, &mut self.level);
                let forced = self.forcing.watch(agent.graph.world(), &body, input, &mut self.level);
                self.happenings.extend(forced.map(|gate| Happening::Forced(agent.id, gate)));
                agent.follower.set_body(body);
                agent.follower.clear_target();
                agent.watchdog = Watchdog::default();
            } else {
                let tick = agent.follower.step_in(&agent.graph, planner, &mut self.level);
                if let Some(gate) = tick.forced {
                    self.level.set_open(gate, true);
                    self.happenings.push(Happening::Forced(agent.id, gate));
                }
                self.happenings.extend(tick.began_edge.map(|edge| Happening::TookEdge(agent.id, edge)));
                self.happenings.extend(
                    agent
                        .watchdog
                        .barks(&agent.follower, &agent.graph, &self.level)
                        .then_some(Happening::Stuck(agent.id)),
                );
            }
        }
        self.level.advance();
        for agent in self.agents.iter_mut().filter(|agent| agent.activity != Activity::Absent) {
            agent.node = agent.graph.terrain.node_under(agent.body(), &self.level).or(agent.node);
        }
        self.note_places();
    }

    /// Notes where everyone is, for [`Self::foe_in`].
    pub fn note_places(&mut self) {
        self.neighbours.note(&self.agents);
        self.is_disturbed = false;
    }

    /// Advances every attack. `kill_chance` is for the attacks of a crowd, by its index.
    pub fn fight(&mut self, kill_chance: impl Fn(usize) -> f64) {
        for id in (0..self.agents.len()).map(AgentId) {
            let Agent { swing: Some(swing), attack, .. } = &mut self[id] else { continue };
            swing.ticks += 1;
            let (lands, damage) = (swing.ticks == attack.wind_up, attack.damage);
            if swing.ticks > attack.wind_up + attack.recovery {
                self[id].swing = None;
            }
            if lands {
                self.happenings.push(Happening::Struck(id));
                let Some(foe) = self.foe_in(id, self[id].reach()) else { continue };
                self.happenings.push(Happening::Hit(id, foe));
                let damage = match self[id].role {
                    Role::Crowd(crowd) => u32::from(self.rng.chance(kill_chance(crowd))),
                    _ => damage,
                };
                self[foe].health = self[foe].health.saturating_sub(damage);
            }
        }
        // Blows that land on the same tick all count, whoever is first in the list.
        for agent in self
            .agents
            .iter_mut()
            .filter(|agent| agent.is_alive() && (agent.health == 0 || agent.body().is_dead()))
        {
            agent.health = 0;
            agent.swing = None;
            agent.follower.set_goal(Goal::REST);
            agent.enter(Activity::Dying);
            self.happenings.push(Happening::Died(agent.id));
        }
    }

    #[cfg(test)]
    pub fn searches_made(&self) -> u64 {
        self.planners
            .iter()
            .filter(|(role, _)| *role != Role::Player)
            .map(|(_, planner)| planner.searches_made)
            .sum()
    }
}
