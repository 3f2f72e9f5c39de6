//! A goal, as a game gives it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::target::Target;
use crate::nav::graph::Graph;
use crate::sim::{LevelState, Side, Vec2, World};

/// Any greater distance counts as this, in px. No level is as large, and JSON has no infinity.
const FURTHEST: f64 = 1e9;

/// What a [`Follower`](crate::Follower) or a [`Pilot`](crate::Pilot) is to do. Distances are between feet, in px.
///
/// ```
/// use hopgraph::{Export, Follower, FollowerState, Goal, Planner};
///
/// let graph = Export::load("examples/mill.graph.json")?.graph("runner")?;
/// let (mut archer, mut planner) = (Follower::new(&graph, (72.0, 432.0)), Planner::new());
/// let player = (620.0, 200.0);
/// for _ in 0..1000 {
///     archer.set_goal(Goal::reach([player], 80.0..=160.0).in_sight());
///     archer.step(&graph, &mut planner);
/// }
/// assert_eq!(archer.state(), FollowerState::Arrived);
/// assert!((80.0..=160.0).contains(&archer.body().position().distance(player.into())));
/// # Ok::<(), hopgraph::Error>(())
/// ```
///
/// A goal is cheap to set on every tick, with its points where they now are. A point that is no number is left out,
/// and a goal with no point means rest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    pub(crate) rule: Rule,
    points: Points,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Rule {
    Plain(Target),
    Reach(Band),
    Flee { distance: f64 },
    Patrol,
    Wander { radius: f64 },
}

/// The places that are from `min` to `max` px from a point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Band {
    pub min: f64,
    pub max: f64,
    pub needs_sight: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Points {
    /// Most goals have one point, and this takes no allocation.
    One(Vec2),
    Any(Option<Arc<[Vec2]>>),
}

impl Goal {
    /// Come to rest, as with `clear_target`.
    pub fn rest() -> Self {
        Self::plain(Target::REST)
    }

    /// Go to the standing position nearest to `point`, as with `set_target`.
    #[inline]
    pub fn point(point: impl Into<Vec2>) -> Self {
        Self::plain(Target::Point(point.into()))
    }

    /// Go to the quickest place whose distance from any of `points` is within `range`, and face that point. With a
    /// range of `0.0..=0.0` it goes to whichever point is the nearest by route.
    ///
    /// A body stays where it is for as long as that is in range. It ends in
    /// [`NoRoute`](crate::FollowerState::NoRoute) if it can get to no such place.
    #[inline]
    pub fn reach(points: impl IntoIterator<Item: Into<Vec2>>, range: RangeInclusive<f64>) -> Self {
        let (min, max) = (distance(*range.start()), distance(*range.end()));
        Self::new(Rule::Reach(Band { min: min.min(max), max, needs_sight: false }), points)
    }

    /// The same goal of [`Self::reach`], but only at places where no solid is between the body's centre and the same
    /// height above the point. It changes no other goal.
    #[must_use]
    #[inline]
    pub fn in_sight(mut self) -> Self {
        if let Rule::Reach(band) = &mut self.rule {
            band.needs_sight = true;
        }
        self
    }

    /// Get at least `distance` px from all of `threats`, or as far as can be, without passing them. It prefers the
    /// places that they would reach late, and that have a way out.
    #[inline]
    pub fn flee(threats: impl IntoIterator<Item: Into<Vec2>>, distance: f64) -> Self {
        Self::new(Rule::Flee { distance: self::distance(distance) }, threats)
    }

    /// Go to each of `points` in turn, for ever, with a pause at each.
    pub fn patrol(points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self::new(Rule::Patrol, points)
    }

    /// Stroll between places within `radius` px of `home`, with a pause at each, and never to one with no way back.
    pub fn wander(home: impl Into<Vec2>, radius: f64) -> Self {
        Self::new(Rule::Wander { radius: distance(radius) }, [home])
    }

    /// Come to rest, and turn to `side`.
    pub(crate) fn face(side: Option<Side>) -> Self {
        Self::plain(Target::Rest { facing: side })
    }

    /// Go to `point` itself if it is on something that the body can climb.
    pub(crate) fn climb(point: Vec2) -> Self {
        Self::plain(Target::Climb(point))
    }

    #[inline]
    pub(crate) fn plain(target: Target) -> Self {
        Self { rule: Rule::Plain(target), points: Points::Any(None) }
    }

    #[inline]
    fn new(rule: Rule, points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        let mut points = points.into_iter().map(Into::into).filter(|point: &Vec2| point.is_finite());
        match [points.next(), points.next()] {
            [None, _] => Self::rest(),
            [Some(only), None] => Self { rule, points: Points::One(only) },
            [Some(first), Some(second)] => {
                Self { rule, points: Points::Any(Some([first, second].into_iter().chain(points).collect())) }
            }
        }
    }

    #[inline]
    pub(crate) fn points(&self) -> &[Vec2] {
        match &self.points {
            Points::One(only) => std::slice::from_ref(only),
            Points::Any(all) => all.as_deref().unwrap_or_default(),
        }
    }

    /// Whether a body at `feet` is at the distance that it asks for. Any place will do for a goal that asks for none.
    pub(crate) fn is_met_at(&self, graph: &Graph, feet: Vec2, state: &LevelState) -> bool {
        let mut distances = self.points().iter().map(|point| point.distance(feet));
        match self.rule {
            Rule::Reach(band) => band.holds(graph.world(), feet, self.points(), state),
            Rule::Flee { distance } => distances.all(|other| other >= distance),
            Rule::Wander { radius } => distances.all(|other| other <= radius),
            Rule::Plain(_) | Rule::Patrol => true,
        }
    }
}

impl Band {
    /// The band with `px` more at each border that it has.
    pub fn widened(self, px: f64) -> Self {
        Self { min: if self.min > 0.0 { self.min - px } else { 0.0 }, max: self.max + px, ..self }
    }

    /// Whether `feet` are in the band of any of `points`.
    pub fn holds(self, world: &World, feet: Vec2, points: &[Vec2], state: &LevelState) -> bool {
        points.iter().any(|&point| {
            (self.min..=self.max).contains(&point.distance(feet))
                && (!self.needs_sight || world.has_line_of_fire(feet, point, state))
        })
    }

    /// Whether any line of fire that it needs is also there from `px` to each side of `feet`, above and below.
    pub fn has_room(
        self,
        world: &World,
        (feet, px): (Vec2, f64),
        points: &[Vec2],
        state: &LevelState,
    ) -> bool {
        let around = [(px, 0.0), (-px, 0.0), (0.0, px), (0.0, -px)].map(|by| feet + Vec2::from(by));
        let is_seen = |&point: &Vec2| around.iter().all(|&feet| world.has_line_of_fire(feet, point, state));
        !self.needs_sight || points.iter().any(is_seen)
    }
}

/// What is no number, or less than 0, counts as 0.
#[inline]
fn distance(px: f64) -> f64 {
    if px > 0.0 { px.min(FURTHEST) } else { 0.0 }
}
