//! What all behaviours share: the actors, their moves and blows, and the dice.

use std::sync::Arc;

use super::actor::{Activity, Actor, AgentId, Progress, Role};
use super::neighbours::Neighbours;
use super::range::Range;
use super::setup::Attack;
use crate::nav::{EdgeId, Goal, Graph};
use crate::sim::{Bounds, GateId, LevelState, Rng, Vec2, World};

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
pub(crate) struct PlayState {
    pub actors: Vec<Actor>,
    pub level: LevelState,
    pub rng: Rng,
    /// The number of ticks in a second.
    pub second: u32,
    /// What has happened in this tick.
    pub happenings: Vec<Happening>,
    pub controlled: Option<AgentId>,
    neighbours: Neighbours,
    /// Whether the game has moved anyone since those were noted.
    pub is_disturbed: bool,
}

impl std::ops::Index<AgentId> for PlayState {
    type Output = Actor;

    fn index(&self, id: AgentId) -> &Actor {
        &self.actors[id.0]
    }
}

impl std::ops::IndexMut<AgentId> for PlayState {
    fn index_mut(&mut self, id: AgentId) -> &mut Actor {
        &mut self.actors[id.0]
    }
}

impl PlayState {
    pub fn new(seed: u64, world: &World) -> Self {
        Self {
            actors: Vec::new(),
            level: world.start(),
            rng: Rng::new(seed),
            second: world.tick_rate(),
            happenings: Vec::new(),
            controlled: None,
            neighbours: Neighbours::default(),
            is_disturbed: false,
        }
    }

    /// Adds an agent that is absent.
    pub fn enlist(&mut self, role: Role, graph: &Arc<Graph>, health: u32, attack: &Attack) -> AgentId {
        let id = AgentId(self.actors.len());
        self.actors.push(Actor {
            id,
            role,
            activity: Activity::Absent,
            since: 0,
            body: graph.terrain.body_near(Vec2::ZERO, &self.level),
            progress: Progress::Stopped,
            new_goal: None,
            spacing: 0.0,
            has_appeared: false,
            graph: graph.clone(),
            health: 0,
            full_health: health,
            attack: attack.clone(),
            swing: None,
            footwork: 0,
            node: None,
        });
        id
    }

    /// Brings the agent into play, whole, on the standing position nearest to `at`.
    pub fn appear(&mut self, id: AgentId, at: Vec2, activity: Activity) {
        self.actors[id.0].appear(at, activity, &self.level);
    }

    /// Sends the agent to where it can strike `target`, whose feet are or will be at `point`.
    pub fn close_in(&mut self, id: AgentId, point: Vec2, target: Bounds) {
        self.actors[id.0].close_in(point, target, &self.level);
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
        self.neighbours.foe_in(&self.actors, &self[id], region)
    }

    /// Makes every actor a tick older, and takes those who have finished dying out of play.
    pub fn age(&mut self) {
        let dying = self.ticks(DYING);
        for actor in &mut self.actors {
            actor.since = actor.since.saturating_add(1);
            if actor.activity == Activity::Dying && actor.since >= dying {
                actor.enter(Activity::Absent);
            }
        }
    }

    /// Ends the tick in which the actors have moved, and notes where they now are.
    pub fn advance(&mut self) {
        self.level.advance();
        for actor in self.actors.iter_mut().filter(|actor| actor.activity != Activity::Absent) {
            actor.node = actor.graph.terrain.node_under(&actor.body, &self.level).or(actor.node);
        }
        self.note_places();
    }

    /// Notes where everyone is, for [`Self::foe_in`].
    pub fn note_places(&mut self) {
        self.neighbours.note(&self.actors);
        self.is_disturbed = false;
    }

    /// Advances every attack. `kill_chance` is for the attacks of a crowd, by its index.
    pub fn fight(&mut self, kill_chance: impl Fn(usize) -> f64) {
        for id in (0..self.actors.len()).map(AgentId) {
            let Actor { swing: Some(swing), attack, .. } = &mut self[id] else { continue };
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
        for actor in self
            .actors
            .iter_mut()
            .filter(|actor| actor.is_alive() && (actor.health == 0 || actor.body.is_dead()))
        {
            actor.health = 0;
            actor.swing = None;
            actor.set_goal(Goal::rest());
            actor.enter(Activity::Dying);
            self.happenings.push(Happening::Died(actor.id));
        }
    }
}
