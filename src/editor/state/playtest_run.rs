//! A playtest in the window.

use std::sync::Arc;

use super::analysis::Findings;
use crate::author::Playtest;
use crate::behaviour::{Actor, AgentId, Happening, Problem, Role};
use crate::draw::{Ink, ink_of};
use crate::nav::{Follower, Graph};
use crate::sim::{Input, Vec2};

pub struct PlaytestRun {
    pub playtest: Playtest,
    /// The agent whose mind is shown.
    pub watched: Option<AgentId>,
    /// What it was started on. After an edit it starts again.
    graph: Arc<Graph>,
}

impl PlaytestRun {
    pub fn new(findings: &Findings, seed: u64) -> Result<Self, Vec<Problem>> {
        let level = &findings.content.level;
        let playtest = Playtest::new(&level.playtest, level.start, &findings.proven_graphs, seed)?;
        Ok(Self { playtest, watched: None, graph: findings.proven_graphs[0].graph.clone() })
    }

    /// Plays one tick, and returns what is worth saying about it. Any button takes over the player.
    pub fn tick(&mut self, input: Input, attack: bool) -> Vec<(String, Ink)> {
        let encounter = &mut self.playtest.encounter;
        if encounter.taken_over().is_none() && (input != Input::NONE || attack) {
            encounter.take_over(encounter.player());
        }
        self.playtest.step(input, attack).into_iter().filter_map(|happening| self.news(happening)).collect()
    }

    fn news(&self, happening: Happening) -> Option<(String, Ink)> {
        match happening {
            Happening::Stuck(id) => Some((format!("Agent {id} is stuck"), Ink::Broken)),
            Happening::Forced(id, gate) => {
                let name = &self.graph.world().gates().get(usize::from(gate.0))?.name;
                Some((format!("Agent {id} forced `{name}`"), Ink::Warning))
            }
            Happening::Captured(island) => Some((format!("Island {} is captured", island + 1), Ink::Good)),
            Happening::Elected(id) | Happening::Scored(id) => match self.agent(Some(id))?.role {
                role @ Role::Crowd(crowd) => {
                    Some((format!("Crowd {} elected agent {id}", crowd + 1), ink_of(role)))
                }
                role @ Role::Squad(team) => Some((format!("Team {} scores", team + 1), ink_of(role))),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn follower(&self, actor: &Actor) -> &Follower {
        self.playtest.encounter.agents()[actor.id.0].follower()
    }

    pub fn agent(&self, id: Option<AgentId>) -> Option<&Actor> {
        self.playtest.encounter.cast.play_state.actors.get(id?.0)
    }

    /// The nearest agent within `reach` of `point`.
    pub fn agent_at(&self, point: Vec2, reach: f64) -> Option<AgentId> {
        let distance = |agent: &&Actor| agent.bounds().centre().distance(point);
        let near = self
            .playtest
            .encounter
            .cast
            .play_state
            .actors
            .iter()
            .filter(|agent| agent.is_alive() && agent.bounds().grown(reach, reach).contains(point));
        near.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|agent| agent.id)
    }

    pub fn is_current(&self, shown: &Findings) -> bool {
        Arc::ptr_eq(&self.graph, &shown.proven_graphs[0].graph)
    }
}
