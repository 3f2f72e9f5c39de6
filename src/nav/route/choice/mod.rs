//! The goals that choose their own places. Each rule has a module, with what it does on foot and in the air.

mod approach;
mod flee;
mod patrol;
mod reach;
mod scene;
mod tracker;
mod wander;

pub(super) use scene::{Choice, Habits, Hover, Zones};

use std::task::Poll;

use serde::{Deserialize, Serialize};

use super::goal::{Centre, Goal, Rule};
use super::itinerary::Itinerary;
use super::planner::Planner;
use super::prices::Surcharge;
use super::standing::{Hovering, Standing};
use crate::nav::graph::{Airspace, Graph, Node, Place};
use crate::sim::{LevelState, Vec2};
use flee::Flee;
use patrol::Patrol;
use reach::Reach;
use scene::{News, Scene};
use tracker::Tracker;
use wander::Wander;

/// A goal, and how far a body has got with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Chooser {
    goal: Goal,
    tracker: Tracker,
    progress: Progress,
    /// What has happened since the rule last heeded it.
    news: News,
    /// Whether the places that it has chosen satisfy the goal, and are not just the nearest to that.
    pub is_met: bool,
    /// Where a flyer has been sent.
    hover: Option<Vec2>,
    /// Whether it is still working out where to send a flyer next.
    pub is_choosing: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Progress {
    Reach(Reach),
    Flee(Flee),
    Patrol(Patrol),
    Wander(Wander),
}

/// What a chooser is lent for one decision.
pub(super) struct Means<'a> {
    pub graph: &'a Graph,
    pub state: &'a LevelState,
    pub planner: &'a mut Planner,
    pub surcharges: &'a [Surcharge],
    pub habits: Habits,
    pub is_crowded_out: bool,
}

impl Chooser {
    /// Returns none for a plain goal.
    pub fn new(goal: Goal) -> Option<Self> {
        let progress = match goal.rule {
            Rule::Plain(_) => return None,
            Rule::Reach(_) => Progress::Reach(Reach::default()),
            Rule::Flee { .. } => Progress::Flee(Flee::default()),
            Rule::Patrol => Progress::Patrol(Patrol::default()),
            Rule::Wander { .. } => Progress::Wander(Wander::default()),
        };
        Some(Self {
            goal,
            tracker: Tracker::default(),
            progress,
            news: News::Lost,
            is_met: true,
            hover: None,
            is_choosing: false,
        })
    }

    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// Whether it can carry on with `goal` from where it has got to.
    #[inline]
    pub fn is_for(&self, goal: &Goal) -> bool {
        std::mem::discriminant(&self.goal.rule) == std::mem::discriminant(&goal.rule)
    }

    #[inline]
    pub fn set_goal(&mut self, goal: Goal) {
        if self.goal.rule != goal.rule {
            self.news = self.news.max(News::Moved);
        }
        self.goal = goal;
    }

    /// Forgets the places of another graph.
    pub fn move_to_new_layout(&mut self, graph: &Graph) {
        self.tracker.forget();
        match &mut self.progress {
            Progress::Reach(reach) => *reach = Reach::default(),
            Progress::Flee(flee) => *flee = Flee::default(),
            Progress::Wander(wander) => wander.move_to(&graph.terrain),
            Progress::Patrol(_) => {}
        }
    }

    /// Its next decision has to give a choice, since the journey has lost the last.
    pub fn start_afresh(&mut self) {
        self.news = News::Lost;
    }

    /// Follows the goal's points for one tick, for a body at `feet`.
    #[inline]
    pub fn watch(&mut self, graph: &Graph, state: &LevelState, feet: Vec2) {
        if self.tracker.watch(graph, state, &self.goal, feet) {
            self.news = self.news.max(News::Moved);
        }
    }

    /// Returns a choice if a body on a node has to change its places. `route` is its own, if that still holds.
    #[inline]
    pub fn choose(&mut self, means: Means, standing: Standing, route: Option<&Itinerary>) -> Option<Choice> {
        let (rule, (mut scene, progress)) = (self.goal.rule, self.scene(means));
        let choice = match (progress, rule) {
            (Progress::Reach(reach), Rule::Reach(band)) => reach.on_foot(&mut scene, band, standing),
            (Progress::Flee(flee), Rule::Flee { distance }) => {
                flee.on_foot(&mut scene, distance, standing, route)
            }
            (Progress::Wander(wander), Rule::Wander { radius }) => {
                wander.on_foot(&mut scene, radius, standing)
            }
            (Progress::Patrol(patrol), _) => patrol.on_foot(&mut scene, standing),
            _ => None,
        };
        self.news = scene.news;
        choice.inspect(|choice| self.is_met = choice.is_met)
    }

    /// Where a flyer has to go. It keeps to the last place for as long as the next takes to work out.
    pub fn choose_in_air(&mut self, means: Means, airspace: &Airspace, body: Hovering) -> Option<Vec2> {
        let (rule, last) = (self.goal.rule, self.hover.map(|at| Hover { at, is_met: self.is_met }));
        let (mut scene, progress) = self.scene(means);
        let hover = match (progress, rule) {
            (Progress::Reach(reach), Rule::Reach(band)) => {
                reach.in_air(&mut scene, airspace, band, body, last)
            }
            (Progress::Flee(flee), Rule::Flee { distance }) => {
                flee.in_air(&mut scene, airspace, distance, body, last)
            }
            (Progress::Wander(wander), Rule::Wander { radius }) => {
                wander.in_air(&mut scene, airspace, radius, body, last)
            }
            (Progress::Patrol(patrol), _) => Poll::Ready(patrol.in_air(&mut scene, body)),
            _ => return None,
        };
        (self.news, self.is_choosing) = (scene.news, hover.is_pending());
        if let Poll::Ready(hover) = hover {
            (self.hover, self.is_met) = (Some(hover.at), hover.is_met);
        }
        self.hover
    }

    #[inline]
    fn scene<'a>(&'a mut self, means: Means<'a>) -> (Scene<'a>, &'a mut Progress) {
        let Means { graph, state, planner, surcharges, habits, is_crowded_out } = means;
        let (points, tracker) = (self.goal.points(), &mut self.tracker);
        (
            Scene {
                graph,
                state,
                planner,
                surcharges,
                habits,
                is_crowded_out,
                points,
                tracker,
                news: self.news,
            },
            &mut self.progress,
        )
    }

    /// Where on `node` a body that has to make room for others should stand, in place of at the column `end`.
    pub fn zones(&self, graph: &Graph, node: &Node, end: f64) -> Zones {
        let centres = self.tracker.known_centres().filter_map(|centre| centre.seen_from(graph, node));
        match (&self.progress, self.goal.rule) {
            (Progress::Reach(reach), Rule::Reach(band)) => {
                reach.zones(node, centres, band, self.slack(graph))
            }
            (_, Rule::Flee { distance }) => flee::zones(graph, node, centres, (distance, end)),
            (_, Rule::Wander { radius }) => wander::zones(node, centres, radius),
            _ => Zones::default(),
        }
    }

    /// How far out of range a body that stays may be, in px.
    pub fn slack(&self, graph: &Graph) -> f64 {
        reach::slack(graph, &self.tracker)
    }

    /// Whether a flyer that has to make room for others would still do as it is asked at `spot`, give or take `slack` px. It
    /// returns none if that is too near to one of the points.
    pub fn is_met_at(
        &self,
        (graph, state): (&Graph, &LevelState),
        spot: Vec2,
        tolerance: f64,
        slack: f64,
    ) -> Option<bool> {
        let points = self.goal.points();
        let Rule::Reach(band) = self.goal.rule else { return Some(self.goal.is_met_at(graph, spot, state)) };
        let is_clear = points.iter().all(|point| point.distance(spot) >= band.widened(slack - tolerance).min);
        is_clear.then(|| band.max == 0.0 || band.widened(slack).holds(graph.world(), spot, points, state))
    }

    /// The point that a body at `feet` has come for, if its goal is to reach one.
    pub fn foe(&self, feet: Vec2) -> Option<Vec2> {
        let points = self.goal.points().iter().filter(|_| matches!(self.progress, Progress::Reach(_)));
        points.copied().min_by(|a, b| a.distance(feet).total_cmp(&b.distance(feet)))
    }

    /// Where the point stands that a route to `end` comes at, if its goal is to reach one.
    pub fn focus(&self, end: Place) -> Option<Place> {
        let distance = |centre: &Centre| centre.at.distance(end.position);
        let centres = self.tracker.known_centres().filter(|_| matches!(self.progress, Progress::Reach(_)));
        centres.min_by(|a, b| distance(a).total_cmp(&distance(b)))?.place
    }

    /// Whether its choices come with their routes, which no other may replace.
    pub fn has_own_routes(&self) -> bool {
        matches!(self.progress, Progress::Flee(_))
    }
}
