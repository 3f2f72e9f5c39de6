//! A playtest in the window.

use std::sync::Arc;

use super::analysis::Findings;
use crate::author::Playtest;
use crate::behaviour::{Agent, AgentId, Happening, Role};
use crate::draw::Ink;
use crate::editor::app::App;
use crate::nav::Graph;
use crate::sim::{Input, Vec2};

pub struct Trial {
    pub playtest: Playtest,
    /// The agent whose mind is shown.
    pub watched: Option<AgentId>,
    /// What it was started on. After an edit it starts again.
    graph: Arc<Graph>,
}

impl Trial {
    pub fn agent(&self, id: Option<AgentId>) -> Option<&Agent> {
        self.playtest.encounter.agents().get(id?.0)
    }

    /// The nearest agent within `reach` of `point`.
    pub fn agent_at(&self, point: Vec2, reach: f64) -> Option<AgentId> {
        let distance = |agent: &&Agent| agent.bounds().centre().distance(point);
        let near = self
            .playtest
            .encounter
            .agents()
            .iter()
            .filter(|agent| agent.is_alive() && agent.bounds().grown(reach, reach).contains(point));
        near.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(Agent::id)
    }

    fn is_current(&self, shown: &Findings) -> bool {
        Arc::ptr_eq(&self.graph, &shown.surveys[0].graph)
    }
}

impl App {
    /// Starts the playtest afresh, or says why it cannot run.
    pub fn start_playtest(&mut self) {
        self.finish();
        let (level, graph) = (self.document.level(), self.analysis.shown().surveys[0].graph.clone());
        self.play.trial =
            match Playtest::new(&level.playtest, level.start, &self.analysis.shown().surveys, self.play.seed)
            {
                Ok(playtest) => Some(Trial { playtest, watched: None, graph }),
                Err(problems) => {
                    problems
                        .iter()
                        .take(3)
                        .for_each(|problem| self.say(format!("No playtest: {problem}"), Ink::Warning));
                    None
                }
            };
        self.play.set_recording(false);
    }

    pub fn tick_playtest(&mut self, input: Input) {
        if self.play.trial.as_ref().is_some_and(|trial| !trial.is_current(self.analysis.shown())) {
            self.start_playtest();
        }
        let attack = self.play.keyboard.take_attack();
        let Some(trial) = &mut self.play.trial else { return };
        let encounter = &mut trial.playtest.encounter;
        if encounter.taken_over().is_none() && (input != Input::NONE || attack) {
            encounter.take_over(encounter.player());
        }
        let happenings = trial.playtest.step(input, attack);
        let news = |happening| match happening {
            Happening::Stuck(id) => Some((format!("Agent {id} is stuck"), Ink::Broken)),
            Happening::Captured(island) => Some((format!("Island {} is captured", island + 1), Ink::Good)),
            Happening::Elected(id) | Happening::Scored(id) => match trial.agent(Some(id))?.role() {
                role @ Role::Crowd(crowd) => {
                    Some((format!("Crowd {} elected agent {id}", crowd + 1), crate::draw::ink_of(role)))
                }
                role @ Role::Squad(team) => {
                    Some((format!("Team {} scores", team + 1), crate::draw::ink_of(role)))
                }
                _ => None,
            },
            _ => None,
        };
        for (text, ink) in Vec::from_iter(happenings.into_iter().filter_map(news)) {
            self.say(text, ink);
        }
    }
}
