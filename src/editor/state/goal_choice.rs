//! The goal that a designer has picked for a follower.

use crate::nav::Goal;
use crate::sim::Vec2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GoalKind {
    #[default]
    GoTo,
    Reach,
    Flee,
    Patrol,
    Wander,
}

/// It keeps the numbers of every kind, so that trying another loses none. Distances are in px.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GoalChoice {
    pub kind: GoalKind,
    pub range: [f64; 2],
    pub in_sight: bool,
    pub flee_distance: f64,
    pub wander_radius: f64,
}

impl GoalKind {
    pub const ALL: [Self; 5] = [Self::GoTo, Self::Reach, Self::Flee, Self::Patrol, Self::Wander];

    /// Its name, and what it does.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::GoTo => ["Go to", "Goes right up to you, or to the place that you send it to"],
            Self::Reach => ["Reach", "Keeps within a range of distances, as an archer or a companion does"],
            Self::Flee => ["Flee", "Gets away, without running past"],
            Self::Patrol => ["Patrol", "Visits the places that you send it to, in turn"],
            Self::Wander => ["Wander", "Strolls about, and never where there is no way back"],
        }
    }
}

impl GoalChoice {
    /// The numbers that suit a body of this `height`.
    pub fn for_height(height: f64) -> Self {
        let [near, far, flee_distance, wander_radius] = [3.0, 6.0, 8.0, 6.0].map(|heights| heights * height);
        Self { kind: GoalKind::GoTo, range: [near, far], in_sight: false, flee_distance, wander_radius }
    }

    /// The goal that is about `point`. A patrol has the places of `round` instead.
    pub fn goal(self, point: Vec2, round: &[Vec2]) -> Goal {
        match self.kind {
            GoalKind::GoTo => Goal::point(point),
            GoalKind::Reach if self.in_sight => {
                Goal::reach([point], self.range[0]..=self.range[1]).in_sight()
            }
            GoalKind::Reach => Goal::reach([point], self.range[0]..=self.range[1]),
            GoalKind::Flee => Goal::flee([point], self.flee_distance),
            GoalKind::Patrol => Goal::patrol(round.iter().copied()),
            GoalKind::Wander => Goal::wander(point, self.wander_radius),
        }
    }
}
