//! Getting within a band of distances from a point, and staying put for as long as that holds.

use std::sync::Arc;
use std::task::{Poll, ready};

use serde::{Deserialize, Serialize};

use super::approach::Approach;
use super::scene::{Choice, Hover, News, Scene, Zones};
use super::tracker::{RESTLESS, Tracker};
use crate::nav::graph::{Airspace, Columns, Graph, Node, NodeId, Place};
use crate::nav::route::goal::{Band, Destinations, Field};
use crate::nav::route::standing::{Hovering, Standing};
use crate::sim::Vec2;

/// After points that keep moving, it goes this share of the way into the band, or this many times its width if that is
/// less. So it stops and starts less often.
const FOLLOWING: (f64, f64) = (0.4, 4.0);
/// A body that finds no room on its node goes to another, if that takes no more than this many seconds.
const MOVING_ON: f64 = 6.0;
/// While several points move, it looks for a quicker one this often, in seconds.
const RIVALRY: f64 = 0.5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Reach {
    field: Option<Arc<Field>>,
    /// Where it stays, if it does.
    stay: Option<Place>,
    /// Whether a flyer does.
    hovers: bool,
    /// A flyer's search for where to go, while that is under way.
    approach: Option<Box<Approach>>,
    /// The tracker's age when it last compared the points.
    compared: u32,
    /// The same when they last moved.
    moved: Option<u32>,
    /// The nodes on which it has found no room since then.
    full: Vec<NodeId>,
    /// Whether it has found no way on from the last of those.
    is_last_resort: bool,
}

impl Reach {
    #[inline]
    pub fn on_foot(&mut self, scene: &mut Scene, band: Band, standing: Standing) -> Option<Choice> {
        let mut news = scene.heed();
        if news != News::None {
            self.take_new_field(scene, band, standing);
        } else if self.moves_on(scene, standing) {
            news = News::Moved;
        }
        let field = self.field.as_ref()?;
        let stay = self.place_to_stay(scene, field, standing);
        let has_changed = std::mem::replace(&mut self.stay, stay) != stay;
        if !has_changed && news == News::None {
            return None;
        }
        let is_due = f64::from(scene.tracker.age.wrapping_sub(self.compared)) >= scene.ticks(RIVALRY);
        let has_rivals = has_changed || (is_due && scene.points.len() > 1);
        if has_rivals {
            self.compared = scene.tracker.age;
        }
        let choice = stay.map_or_else(|| Choice::any_of(self.with_room(field)), Choice::stay);
        Some(Choice { has_rivals, is_met: field.is_met, ..choice })
    }

    fn take_new_field(&mut self, scene: &mut Scene, band: Band, standing: Standing) {
        let (centres, mut fit, now) = (scene.centres(), scene.fit(standing), scene.tracker.age);
        if self
            .moved
            .replace(now)
            .is_some_and(|then| f64::from(now.wrapping_sub(then)) < scene.ticks(RESTLESS))
        {
            fit.depth = (FOLLOWING.0 * (band.max - band.min))
                .min(FOLLOWING.1 * scene.graph.profile().width)
                .max(fit.depth);
        }
        let (graph, state, here) = (scene.graph, scene.state, standing.place);
        let mut field = scene.planner.memos.field(graph, state, &centres, band, fit);
        // The nearest that it can get to a place that no route leads to may be too near to the point.
        if band.min > 0.0 && field.patch(here.node).is_none() {
            let components = scene.planner.memos.components(graph, state);
            let is_joined = |node| components.are_joined(here.node, node);
            if !field.patches().iter().any(|patch| is_joined(patch.node))
                && scene.planner.route_to_any(graph, here, &field.destinations, state).is_none()
            {
                field = Arc::new(Field::among((graph, state), &centres, (band, fit), is_joined));
            }
        }
        self.field = Some(field);
        self.full.clear();
        self.is_last_resort = false;
    }

    /// Whether a body that has been crowded out of the band on its node now makes for another.
    #[inline]
    fn moves_on(&mut self, scene: &mut Scene, standing: Standing) -> bool {
        let is_free_to =
            scene.is_crowded_out && !self.is_last_resort && !self.full.contains(&standing.place.node);
        let is_free_to = is_free_to && slack(scene.graph, scene.tracker) == 0.0;
        let Some(field) = self.field.as_ref().filter(|_| is_free_to).cloned() else { return false };
        self.full.push(standing.place.node);
        let others = self.with_room(&field);
        let route = (!others.is_empty())
            .then(|| scene.planner.route_to_any(scene.graph, standing.place, &others, scene.state));
        self.is_last_resort = route.flatten().is_none_or(|route| route.cost > scene.ticks(MOVING_ON));
        if self.is_last_resort {
            self.full.pop();
        }
        !self.is_last_resort
    }

    fn with_room(&self, field: &Field) -> Destinations {
        if self.full.is_empty() {
            return field.destinations.clone();
        }
        Destinations::Any(
            field.destinations.iter().filter(|end| !self.full.contains(&end.place.node)).copied().collect(),
        )
    }

    #[inline]
    fn place_to_stay(&self, scene: &Scene, field: &Field, standing: Standing) -> Option<Place> {
        let node = scene.graph.terrain.node(standing.place.node);
        let is_at = |place: &Place| {
            place.node == node.id()
                && scene.keeps_its_place((place.position.x - standing.stop).abs(), standing.tolerance)
        };
        let kept = self.stay.filter(is_at);
        if field.destinations.is_empty() && node.is_safe() {
            return kept.or(Some(scene.stop(standing)));
        }
        let patch = field.patch(node.id()).filter(|_| !self.full.contains(&node.id()))?;
        let column = || match patch.inner.nearest(standing.stop) {
            _ if standing.has_stopped && patch.columns.holds(standing.stop, 0.0) => Some(standing.stop),
            nearest => nearest.filter(|x| (x - standing.stop).abs() <= standing.tolerance),
        };
        kept.filter(|place| patch.columns.holds(place.position.x, slack(scene.graph, scene.tracker)))
            .or_else(|| column().map(|x| node.place_at(x)))
    }

    pub fn zones(&self, node: &Node, centres: impl Iterator<Item = Vec2>, band: Band, slack: f64) -> Zones {
        let patch = self.field.as_ref().and_then(|field| field.patch(node.id()));
        let too_near =
            centres.filter(|_| band.min > 0.0).map(|centre| Columns::within(node, centre, band.min));
        Zones {
            wanted: patch.map(|patch| patch.inner.clone()).unwrap_or_default(),
            tolerated: patch.map(|patch| patch.columns.clone()).unwrap_or_default(),
            slack,
            shunned: Columns::of(too_near.flat_map(|columns| Vec::from_iter(columns.spans()))),
        }
    }

    pub fn in_air(
        &mut self,
        scene: &mut Scene,
        airspace: &Airspace,
        band: Band,
        body: Hovering,
        last: Option<Hover>,
    ) -> Poll<Hover> {
        // News waits for a search that is under way, which points that keep moving would otherwise never let finish.
        let news = if self.approach.is_some() { News::None } else { scene.heed() };
        let (graph, state) = (scene.graph, scene.state);
        let depth = scene.depth(body.tolerance).min((band.max - band.min) / 2.0);
        let holds = |spot: Vec2, by: f64| {
            band.widened(by).holds(graph.world(), spot, scene.points, state)
                && airspace.is_safe(spot, 0.0, state)
        };
        let is_near = |last: &Hover| scene.keeps_its_place(last.at.distance(body.stop), body.tolerance);
        if let Some(last) = last
            .filter(|last| self.hovers && is_near(last) && holds(last.at, slack(scene.graph, scene.tracker)))
        {
            return Poll::Ready(last);
        }
        let has_room = || band.has_room(graph.world(), (body.stop, body.tolerance), scene.points, state);
        let may_stop =
            if body.has_stopped { holds(body.stop, 0.0) } else { holds(body.stop, -depth) && has_room() };
        let has_left = std::mem::replace(&mut self.hovers, may_stop);
        let is_kept = |last: &Hover| !has_left && (news == News::None || holds(last.at, -depth / 2.0));
        let hover = match last.filter(|_| self.approach.is_none()) {
            _ if may_stop => Hover { at: body.stop, is_met: true },
            Some(last) if is_kept(&last) => last,
            _ => {
                let begin = || Box::new(Approach::new(scene, airspace, (band, depth), body));
                ready!(self.approach.get_or_insert_with(begin).resume(scene, airspace, body))
            }
        };
        self.approach = None;
        Poll::Ready(hover)
    }
}

/// How far out of range a body that stays may be, in px.
#[inline]
pub(super) fn slack(graph: &Graph, tracker: &Tracker) -> f64 {
    if tracker.is_restless(graph) { graph.profile().width } else { 0.0 }
}
