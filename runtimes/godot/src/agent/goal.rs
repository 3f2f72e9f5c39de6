//! An agent's properties as the goal and the habits of a pilot.

use godot::prelude::*;
use hopgraph::{Goal, Pilot};

use super::{HopgraphAgent2D, Target};
use crate::level::Level;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GoalKind {
    GoTo,
    Reach,
    Flee,
    Patrol,
    Wander,
}

impl GoalKind {
    /// As the Inspector lists them.
    pub const NAMES: &str = "Go To,Reach,Flee,Patrol,Wander";

    pub fn of(number: i32) -> Option<Self> {
        [Self::GoTo, Self::Reach, Self::Flee, Self::Patrol, Self::Wander]
            .into_iter()
            .find(|&kind| kind as i32 == number)
    }
}

impl HopgraphAgent2D {
    pub(super) fn goal_kind(&self) -> GoalKind {
        GoalKind::of(self.goal).unwrap_or(GoalKind::GoTo)
    }

    /// Whether the property of this name counts, with the others as they are.
    pub(super) fn uses(&self, property: &str) -> bool {
        let kind = self.goal_kind();
        match property {
            "min_distance" | "max_distance" | "in_sight" => kind == GoalKind::Reach,
            "flee_distance" => kind == GoalKind::Flee,
            "wander_radius" => kind == GoalKind::Wander,
            "pause" => matches!(kind, GoalKind::Patrol | GoalKind::Wander),
            "temperament_seed" => self.temperament,
            _ => true,
        }
    }

    fn has_target(&self) -> bool {
        !matches!(self.aim, Target::Nowhere) || !self.target_group.is_empty()
    }

    /// Whether it has been given something to do, even if the nodes for that have gone.
    pub(super) fn has_goal(&self) -> bool {
        self.leader.is_none() && (self.has_target() || self.goal_kind() == GoalKind::Wander)
    }

    /// Its goal with the targets where they are now; none if there is nowhere to go. A level's graph is in global px,
    /// however the level is scaled, so distances go in as they are.
    pub(super) fn current_goal(&mut self, level: &Level) -> Option<Goal> {
        let (kind, in_sight) = (self.goal_kind(), self.in_sight);
        let [min, max, safe, radius] =
            [self.min_distance, self.max_distance, self.flee_distance, self.wander_radius].map(f64::from);
        if kind == GoalKind::Wander && !self.has_target() {
            return Some(Goal::wander(self.points.home?, radius));
        }
        let places = self.find_points();
        let (first, points) =
            (level.inward(*places.first()?), places.iter().map(|&place| level.inward(place)));
        Some(match kind {
            GoalKind::GoTo if places.len() == 1 => Goal::point(first),
            GoalKind::GoTo => Goal::reach(points, 0.0..=0.0),
            GoalKind::Reach if in_sight => Goal::reach(points, min..=max).in_sight(),
            GoalKind::Reach => Goal::reach(points, min..=max),
            GoalKind::Flee => Goal::flee(points, safe),
            GoalKind::Patrol => Goal::patrol(points),
            GoalKind::Wander => Goal::wander(first, radius),
        })
    }

    pub(super) fn set_habits(&mut self) {
        let seed =
            if self.temperament_seed == 0 { self.own_seed.into() } else { self.temperament_seed as u64 };
        self.pilot.set_temperament(self.temperament.then_some(seed));
        self.pilot.set_spacing(self.spacing.into());
        self.pilot.set_pause(self.pause);
    }

    /// Lines through the global places that would satisfy its goal, for drawing.
    pub(crate) fn goal_places(&self) -> Vec<Vec<Vector2>> {
        let Some((level, goal)) = self.level.as_ref().zip(self.read_pilot(|pilot| Some(pilot.goal()))) else {
            return Vec::new();
        };
        let mut level = level.borrow_mut();
        let feet = level.inward(self.get_feet_position());
        let Level { graph, planner, state, .. } = &mut *level;
        let lines = planner.places_for(graph, &goal, feet, state);
        lines.into_iter().map(|line| line.into_iter().map(|point| level.outward(point)).collect()).collect()
    }

    /// The way that it is going, for drawing. A goal that chooses its own places shows only the edges ahead.
    pub(crate) fn route_lines(&mut self) -> Vec<Vec<Vector2>> {
        if self.goal_kind() == GoalKind::GoTo && self.leader.is_none() {
            return vec![self.get_current_navigation_path().to_vec()];
        }
        let Some(level) = self.level.as_ref().map(|level| level.borrow()) else { return Vec::new() };
        let ids = self.read_pilot(|pilot: &Pilot| Some(Vec::from_iter(pilot.route()))).unwrap_or_default();
        let paths = ids.into_iter().filter_map(|id| level.graph.edge(id)).map(|edge| level.graph.path(edge));
        paths.map(|path| path.into_iter().map(|point| level.outward(point)).collect()).collect()
    }
}
