//! What a rule has to go by, and what it answers.

use serde::{Deserialize, Serialize};

use super::tracker::Tracker;
use crate::nav::graph::{Columns, Graph, Place};
use crate::nav::route::goal::{Centre, Destinations, Fit};
use crate::nav::route::itinerary::Itinerary;
use crate::nav::route::planner::Planner;
use crate::nav::route::prices::Surcharge;
use crate::nav::route::standing::Standing;
use crate::sim::{LevelState, Vec2};

/// A body goes this share of its width into a band.
const DEPTH: f64 = 0.6;

pub(super) struct Scene<'a> {
    pub graph: &'a Graph,
    pub state: &'a LevelState,
    pub planner: &'a mut Planner,
    pub surcharges: &'a [Surcharge],
    pub habits: Habits,
    /// Whether others have left the body no room on its node where it wants to be.
    pub is_crowded_out: bool,
    /// Where the goal's points are in this very tick.
    pub points: &'a [Vec2],
    pub tracker: &'a mut Tracker,
    pub news: News,
}

/// What has happened since a rule last heeded it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum News {
    None,
    /// The goal's points have moved, or its distances have changed.
    Moved,
    /// The journey has no places, because the goal is new or the graph has changed.
    Lost,
}

/// What a game has set for one body, whatever its goal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Habits {
    /// How long it stays at a place of its patrol or its wandering, in seconds.
    pub pause: f64,
    /// The seed of its temperament.
    pub seed: Option<u64>,
    /// How far it keeps from others, in px; 0 if it pays them no heed.
    pub spacing: f64,
}

impl Default for Habits {
    fn default() -> Self {
        Self { pause: 0.75, seed: None, spacing: 0.0 }
    }
}

/// Where a body on foot is to go.
pub(crate) struct Choice {
    pub destinations: Destinations,
    /// The way to the only destination, if it is not for the planner to find.
    pub route: Option<Itinerary>,
    /// Whether a route that still leads to one of them is worth comparing with the rest.
    pub has_rivals: bool,
    /// Whether they satisfy the goal, and are not just the nearest to that.
    pub is_met: bool,
}

/// Where a flyer is to go.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hover {
    pub at: Vec2,
    pub is_met: bool,
}

/// The columns of a node where a body that makes room for others would rather stand, and those where it must not.
#[derive(Debug, Default)]
pub(crate) struct Zones {
    pub wanted: Columns,
    pub shunned: Columns,
    /// Where it is content to stay, once it is there.
    pub tolerated: Columns,
    /// By how many px a body that stays may be on the wrong side of those two.
    pub slack: f64,
}

impl Choice {
    pub fn any_of(destinations: Destinations) -> Self {
        Self { destinations, route: None, has_rivals: false, is_met: true }
    }

    /// The choice of a place on the node that the body is on.
    pub fn stay(place: Place) -> Self {
        Self { route: Some(Itinerary::default()), ..Self::any_of(Destinations::of(Some(place))) }
    }
}

impl Scene<'_> {
    /// Takes the news, for a rule that acts on it. With the planner's budget used up, a move has to wait.
    #[inline]
    pub fn heed(&mut self) -> News {
        if self.news == News::Moved && self.planner.is_spent() {
            return News::None;
        }
        std::mem::replace(&mut self.news, News::None)
    }

    pub fn centres(&mut self) -> Vec<Centre> {
        self.tracker.centres(self.graph, self.planner, self.state)
    }

    pub fn ticks(&self, seconds: f64) -> f64 {
        seconds * f64::from(self.graph.world().tick_rate())
    }

    /// How far into a band a body goes, in px, if it may come to rest `tolerance` px from where it means to.
    pub fn depth(&self, tolerance: f64) -> f64 {
        (DEPTH * self.graph.profile().width).max(1.5 * tolerance)
    }

    pub fn fit(&self, standing: Standing) -> Fit {
        Fit { inset: standing.inset, depth: self.depth(standing.tolerance) }
    }

    /// Where a body would come to rest if it stopped now.
    pub fn stop(&self, standing: Standing) -> Place {
        let node = self.graph.terrain.node(standing.place.node);
        let [left, right] = node.safe_span(standing.inset);
        node.place_at(standing.stop.clamp(left, right))
    }

    /// Whether a body that is `distance` px from where it has chosen to stay still keeps to that. One with a spacing may
    /// have had to stand aside, and any other has been moved.
    #[inline]
    pub fn keeps_its_place(&self, distance: f64, tolerance: f64) -> bool {
        self.habits.spacing > 0.0 || distance <= self.graph.profile().width + tolerance
    }

    /// How far `feet` are from the nearest of the goal's points, in px.
    #[inline]
    pub fn clearance(&self, feet: Vec2) -> f64 {
        self.points.iter().map(|point| point.distance(feet)).fold(f64::INFINITY, f64::min)
    }
}

/// Tells when a body has stood for long enough.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Pause {
    /// The tracker's age when the body came to rest.
    since: Option<u32>,
}

impl Pause {
    /// It starts again once it has said so.
    pub fn is_over(&mut self, scene: &Scene, has_stopped: bool, seconds: f64) -> bool {
        let now = scene.tracker.age;
        self.since = self.since.or(Some(now)).filter(|_| has_stopped && scene.news != News::Lost);
        self.since.take_if(|since| f64::from(now.wrapping_sub(*since)) >= scene.ticks(seconds)).is_some()
    }
}

/// Sixteen directions all round, each 1 long.
pub(super) fn compass() -> impl Iterator<Item = Vec2> + Clone {
    let quarter = [(1.0, 0.0), (1.0, 0.4), (1.0, 1.0), (0.4, 1.0)].map(|way| Vec2::from(way).unit());
    quarter.into_iter().flat_map(|Vec2 { x, y }| [(x, y), (-y, x), (-x, -y), (y, -x)].map(Vec2::from))
}
