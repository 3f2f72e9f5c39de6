//! Gives followers of any profile a goal that chases one body.

use crate::behaviour::hug::hug_target_in;
use crate::nav::Goal;
use crate::sim::{Body, LevelState, Profile, Vec2, World};

/// A body that is chased, as its chasers need to know it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ChaseTarget {
    /// Where its feet are, unless it is dead.
    feet: Option<Vec2>,
    /// What [`hug_target_in`] gives.
    landing: Option<Vec2>,
    is_off_the_floor: bool,
}

impl ChaseTarget {
    pub fn of(world: &World, quarry: &Body, state: &LevelState) -> Self {
        Self {
            feet: Some(quarry.position).filter(|_| !quarry.is_dead()),
            landing: hug_target_in(world, quarry, state),
            is_off_the_floor: quarry.stance.is_climbing() || world.profile().flies(),
        }
    }

    /// The goal of a chaser with this `profile`. With none, the chaser keeps the goal that it has.
    pub fn goal(self, profile: &Profile) -> Option<Goal> {
        match self.feet {
            Some(point) if profile.flies() => Some(Goal::point(point)),
            Some(point) if self.is_off_the_floor => Some(Goal::climb(point)),
            _ => self.landing.map(Goal::point),
        }
    }
}
