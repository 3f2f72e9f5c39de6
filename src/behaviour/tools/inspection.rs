//! What the window and the commands are told about a playtest that is under way.

use crate::behaviour::actor::{Activity, AgentId, Role};
use crate::behaviour::ball::Ball;
use crate::behaviour::cast::Cast;
use crate::behaviour::coordinator::{Order, Task};
use crate::behaviour::crowd::{Crowd, Motive, Rule};
use crate::behaviour::guard::{Garrison, Quarry};
use crate::behaviour::island::Objective;
use crate::behaviour::member::Member;
use crate::sim::StableHash;

impl Cast {
    pub fn carrier(&self) -> Option<AgentId> {
        if let Ball::Carried(by) = self.director.as_ref()?.ball { Some(by) } else { None }
    }

    pub fn is_leader(&self, id: AgentId) -> bool {
        self.crowds.iter().any(|crowd| crowd.leader() == Some(id))
    }

    /// Why an agent does what it does: its quarry, its leader's goal scores, or its active branch and order.
    pub fn explain(&self, id: AgentId) -> Vec<String> {
        match self.play_state[id].role {
            _ if self.play_state.controlled == Some(id) => vec!["You have the keys".into()],
            Role::Player => vec!["Stands in for you".into()],
            Role::Guard(_) => self.garrison.explain(id),
            Role::Crowd(crowd) => self.crowds[crowd].explain(id),
            Role::Squad(team) => {
                let members = self.director.iter().flat_map(|director| &director.squads[team].members);
                members.filter(|member| member.id == id).flat_map(|member| member.explain()).collect()
            }
        }
    }

    /// A hash of the whole state of play.
    pub fn hash(&self) -> String {
        let mut hash = StableHash::default();
        hash.word(self.play_state.rng.clone().bits());
        for agent in &self.play_state.actors {
            for point in [agent.position(), agent.body.velocity()] {
                hash.point(point);
            }
            hash.word(u64::from(agent.health) << 8 | agent.activity as u64);
        }
        for charge in self.objectives.iter().map(Objective::charge) {
            hash.number(charge);
        }
        for score in self.scores() {
            hash.word(score.into());
        }
        hash.hex()
    }
}

impl Garrison {
    pub fn island_of(&self, id: AgentId) -> Option<usize> {
        Some(self.guard(id)?.post.as_ref()?.0)
    }

    pub fn explain(&self, id: AgentId) -> Vec<String> {
        let quarry = self.guard(id).and_then(|guard| guard.quarry).map(|quarry| match quarry {
            Quarry::Player => "After the player".into(),
            Quarry::Objective(index) => format!("After objective {}", index + 1),
        });
        self.island_of(id)
            .map(|island| format!("Guards island {}", island + 1))
            .into_iter()
            .chain(quarry)
            .collect()
    }
}

impl Crowd {
    pub fn explain(&self, id: AgentId) -> Vec<String> {
        let score = |motive: Motive| {
            let name = ["Explore", "Idle", "Watch the player"][motive as usize];
            format!(
                "{name}: {:.2}{}",
                self.scores[motive as usize],
                if motive == self.motive { " (chosen)" } else { "" }
            )
        };
        match &self.rule {
            Rule::Leader(leader) if *leader == id => Motive::ALL.map(score).into(),
            Rule::Leader(leader) => [format!("Follows agent {leader}, whose goals are")]
                .into_iter()
                .chain(Motive::ALL.map(score))
                .collect(),
            Rule::Election(ticks_left, ballots) => {
                let votes = ballots.values().filter(|&&choice| choice == Some(id)).count();
                vec![
                    format!("Election: {ticks_left} ticks left"),
                    format!("Has {votes} of {} votes", ballots.len()),
                ]
            }
        }
    }

    pub fn leader(&self) -> Option<AgentId> {
        if let Rule::Leader(leader) = self.rule { Some(leader) } else { None }
    }
}

impl Member {
    pub fn explain(&self) -> Vec<String> {
        let order = self.order.filter(|_| self.is_present).map(|Order { group, task }| match task {
            Task::Search(at) => format!("Search group {}: to ({:.0}, {:.0})", group + 1, at.x, at.y),
            Task::Pursue => format!("Attack group {}: pursue", group + 1),
            Task::Ambush(_) => format!("Attack group {}: ambush", group + 1),
        });
        (!self.branch.is_empty())
            .then(|| format!("Branch: {}", self.branch.join(" > ")))
            .into_iter()
            .chain(order)
            .collect()
    }
}

impl Activity {
    pub(crate) fn label(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}
