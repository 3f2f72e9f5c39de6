//! Forms a team's groups and gives them orders. All that it knows or says goes through the tuple space.

use super::actor::AgentId;
use super::space::{Fact, Space, Subscription};
use crate::sim::{Rng, Vec2};

/// How many members search together.
const SEARCH_GROUP: usize = 2;

/// All that is said within a team.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tuple {
    /// A member is in play and takes orders, or no longer.
    Present(AgentId, bool),
    /// A member has been to the place that it was sent to search.
    Searched(Vec2),
    /// The latest that any member has seen of the ball.
    Ball(Sighting),
    Order(AgentId, Order),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sighting {
    Loose(Vec2),
    Ours(Vec2),
    Theirs(Vec2),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Order {
    pub group: usize,
    pub task: Task,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Task {
    Search(Vec2),
    /// Go after the enemy carrier.
    Pursue,
    /// Wait for the enemy carrier here.
    Ambush(Vec2),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Topic {
    Ball,
    Searched,
    Present(AgentId),
    Order(AgentId),
}

impl Fact for Tuple {
    type Topic = Topic;

    fn topic(&self) -> Topic {
        match *self {
            Self::Present(member, _) => Topic::Present(member),
            Self::Searched(_) => Topic::Searched,
            Self::Ball(_) => Topic::Ball,
            Self::Order(member, _) => Topic::Order(member),
        }
    }
}

impl Tuple {
    pub fn order(&self) -> Option<Order> {
        if let Self::Order(_, order) = *self { Some(order) } else { None }
    }

    pub fn sighting(&self) -> Option<Sighting> {
        if let Self::Ball(sighting) = *self { Some(sighting) } else { None }
    }
}

#[derive(Debug)]
pub(super) struct Coordinator {
    reports: Subscription,
    roster: Vec<AgentId>,
    /// Where the ball may be, and which of those places have not been given out since all last were.
    spots: Vec<Vec2>,
    unsearched: Vec<Vec2>,
    /// Where each search group is sent.
    searches: Vec<Vec2>,
    enemy_goal: Vec2,
    is_attacking: bool,
    rng: Rng,
}

impl Coordinator {
    pub fn new(space: &mut Space<Tuple>, spots: Vec<Vec2>, enemy_goal: Vec2, seed: u64) -> Self {
        let reports = space.notify(|tuple| matches!(tuple, Tuple::Present(..) | Tuple::Searched(_)));
        Self {
            reports,
            roster: Vec::new(),
            spots,
            unsearched: Vec::new(),
            searches: Vec::new(),
            enemy_goal,
            is_attacking: false,
            rng: Rng::new(seed),
        }
    }

    pub fn think(&mut self, space: &mut Space<Tuple>) {
        let news = space.news(self.reports);
        for &report in &news {
            space.take_all(report.topic());
            match report {
                Tuple::Present(member, is_present) => {
                    self.roster.retain(|&other| other != member);
                    space.take_all(Topic::Order(member));
                    self.roster.extend(is_present.then_some(member));
                }
                Tuple::Searched(spot) => {
                    if let Some(group) = self.searches.iter().position(|&search| search == spot) {
                        self.searches[group] = self.next_spot();
                    }
                }
                Tuple::Ball(_) | Tuple::Order(..) => {}
            }
        }
        let must_attack = matches!(space.read(Topic::Ball), Some(Tuple::Ball(Sighting::Theirs(_))));
        if std::mem::replace(&mut self.is_attacking, must_attack) != must_attack || !news.is_empty() {
            self.give_orders(space);
        }
    }

    fn give_orders(&mut self, space: &mut Space<Tuple>) {
        while self.searches.len() < self.roster.len().div_ceil(SEARCH_GROUP) {
            let spot = self.next_spot();
            self.searches.push(spot);
        }
        for (rank, &member) in self.roster.iter().enumerate() {
            let order = match self.is_attacking {
                // Those who came back into play last are furthest behind, and head the carrier off.
                true if rank >= 2 && 3 * rank >= 2 * self.roster.len() => {
                    Order { group: 1, task: Task::Ambush(self.enemy_goal) }
                }
                true => Order { group: 0, task: Task::Pursue },
                false => Order {
                    group: rank / SEARCH_GROUP,
                    task: Task::Search(self.searches[rank / SEARCH_GROUP]),
                },
            };
            space.take_all(Topic::Order(member));
            space.write(Tuple::Order(member, order));
        }
    }

    fn next_spot(&mut self) -> Vec2 {
        if self.unsearched.is_empty() {
            self.unsearched.clone_from(&self.spots);
        }
        self.unsearched.swap_remove(self.rng.below(self.unsearched.len()))
    }
}
