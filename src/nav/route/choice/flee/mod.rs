//! Getting away: when a body stays, when it runs, and when it thinks again.

mod in_air;
mod refuge;

use std::task::{Poll, ready};

use serde::{Deserialize, Serialize};

use super::scene::{Choice, Hover, News, Scene, Zones};
use crate::nav::graph::{Airspace, Columns, Graph, Node, Place};
use crate::nav::route::goal::Destinations;
use crate::nav::route::itinerary::Itinerary;
use crate::nav::route::standing::{Hovering, Standing};
use crate::sim::Vec2;
use in_air::Escape;
use refuge::{BERTH, Refuge, recedes};

/// A body runs on until it is this share further than it has to be, or its width if that is more.
const MARGIN: f64 = 0.15;
/// It thinks again once a threat has moved by this share of its distance, or has come to rest.
const SHIFT: f64 = 0.4;
/// One that has had to stay on a mover looks for a way off this often, in seconds.
const RIDING: f64 = 0.5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Flee {
    course: Course,
    /// Where the threats were when it last chose where to run.
    threats: Vec<Vec2>,
    /// The tracker's age then.
    age: u32,
    /// A flyer's search for where to go, while that is under way.
    escape: Option<Box<Escape>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Course {
    #[default]
    Undecided,
    /// It is far enough away.
    Safe(Place),
    /// It makes for this place, or is cornered there.
    Running { refuge: Place, may_go_on: bool },
}

impl Flee {
    /// `route` is the rest of the one that it gave, if that still holds.
    #[inline]
    pub fn on_foot(
        &mut self,
        scene: &mut Scene,
        distance: f64,
        standing: Standing,
        route: Option<&Itinerary>,
    ) -> Option<Choice> {
        if let Some(place) = self.place_to_stay(scene, distance, standing) {
            let is_lost = scene.heed() == News::Lost;
            let was = std::mem::replace(&mut self.course, Course::Safe(place));
            return (was != self.course || is_lost).then(|| Choice::stay(place));
        }
        if route.is_some_and(|route| self.keeps_its_course(scene, distance, standing, route)) {
            return None;
        }
        self.note_threats(scene);
        let is_running = matches!(self.course, Course::Running { .. }) && !standing.has_stopped;
        let Some(Refuge { place, route, may_go_on }) =
            refuge::find(scene, distance + standing.tolerance, standing, is_running)
        else {
            let safe = scene
                .graph
                .terrain
                .nearest_safe(scene.graph.position(standing.place, scene.state), scene.state);
            self.course = Course::Running { refuge: safe.unwrap_or(standing.place), may_go_on: false };
            return Some(Choice::any_of(Destinations::of(safe)));
        };
        self.course = Course::Running { refuge: place, may_go_on };
        Some(Choice { route: Some(route), ..Choice::stay(place) })
    }

    #[inline]
    fn place_to_stay(&self, scene: &Scene, distance: f64, standing: Standing) -> Option<Place> {
        let (graph, node) = (scene.graph, scene.graph.terrain.node(standing.place.node));
        let is_far = |place: Place, margin: f64| {
            // A mover would bring it back.
            node.is_safe()
                && node.motion().is_none()
                && scene.clearance(graph.position(place, scene.state))
                    >= distance + margin.max(standing.tolerance)
        };
        let is_kept = |place: Place| {
            place.node == node.id()
                && scene.keeps_its_place((place.position.x - standing.stop).abs(), standing.tolerance)
        };
        let margin = match self.course {
            Course::Safe(place) if is_kept(place) && is_far(place, 0.0) => return Some(place),
            Course::Running { .. } => margin(graph, distance),
            Course::Undecided | Course::Safe(_) => 0.0,
        };
        let is_worth_a_look =
            is_far(standing.place, margin - (standing.stop - standing.place.position.x).abs());
        is_worth_a_look
            .then(|| scene.stop(standing))
            .filter(|&stop| is_at(graph, standing, stop) && is_far(stop, margin))
    }

    #[inline]
    fn keeps_its_course(&self, scene: &Scene, distance: f64, standing: Standing, route: &Itinerary) -> bool {
        let (graph, Course::Running { refuge, may_go_on }) = (scene.graph, self.course) else { return false };
        let now = |place: Place| graph.position(place, scene.state);
        let (feet, is_there) = (now(standing.place), route.is_empty() && is_at(graph, standing, refuge));
        let leads_away = || {
            let next = route.first().and_then(|(_, index)| graph.edges().get(index as usize));
            let [via, to] = next.map_or([refuge; 2], |edge| [edge.from, edge.to]).map(now);
            scene.clearance(now(refuge)) >= scene.clearance(feet)
                && [[feet, via], [via, to]].into_iter().all(|line| recedes(scene.points, distance, line))
        };
        match scene.news {
            News::Lost => false,
            // A route is not changed halfway over ground that cannot be waited on.
            _ if !graph.terrain.node(standing.place.node).is_safe() => true,
            _ if is_there && may_go_on => false,
            _ if is_there && graph.terrain.node(refuge.node).motion().is_some() => {
                f64::from(scene.tracker.age.wrapping_sub(self.age)) < scene.ticks(RIDING)
            }
            _ => !self.has_shifted(scene, feet) || (!is_there && leads_away()),
        }
    }

    /// Where a flyer goes. `last` is where it was going.
    pub fn in_air(
        &mut self,
        scene: &mut Scene,
        airspace: &Airspace,
        distance: f64,
        body: Hovering,
        last: Option<Hover>,
    ) -> Poll<Hover> {
        let is_far = |spot: Vec2, margin: f64| {
            scene.clearance(spot) >= distance + margin && airspace.is_safe(spot, 0.0, scene.state)
        };
        let is_running = !self.threats.is_empty();
        let extra = if is_running { margin(scene.graph, distance) } else { 0.0 };
        let is_kept = |last: Hover| scene.keeps_its_place(last.at.distance(body.stop), body.tolerance);
        // It gets to a place that was far enough when it chose, and no longer is.
        let is_overtaken = |last: Hover| {
            last.at.distance(body.stop) <= scene.graph.profile().width
                && self.threats.iter().all(|threat| threat.distance(last.at) >= distance)
                && scene.clearance(last.at) < distance
        };
        let hover = match last.filter(|_| scene.news != News::Lost && self.escape.is_none()) {
            Some(last) if !is_running && is_kept(last) && is_far(last.at, body.tolerance) => last,
            _ if is_far(body.stop, extra.max(body.tolerance)) => {
                self.threats.clear();
                scene.news = News::None;
                Hover { at: body.stop, is_met: true }
            }
            Some(last) if is_running && !self.has_shifted(scene, body.feet) && !is_overtaken(last) => last,
            _ => {
                if self.escape.is_none() {
                    self.note_threats(scene);
                }
                let distances = (distance, margin(scene.graph, distance));
                let begin = || Box::new(Escape::new(scene, airspace, distances, body, last));
                let refuge = ready!(self.escape.get_or_insert_with(begin).resume(scene, airspace));
                Hover { at: refuge.unwrap_or(body.stop), is_met: true }
            }
        };
        self.escape = None;
        Poll::Ready(hover)
    }

    /// Whether the threats have moved enough since it last chose, for a body at `feet` to think again.
    #[inline]
    fn has_shifted(&self, scene: &Scene, feet: Vec2) -> bool {
        let has_moved = |(now, then): (&Vec2, &Vec2)| now.distance(*then) >= SHIFT * now.distance(feet);
        scene.news != News::None
            && !scene.planner.is_spent()
            && (!scene.tracker.is_stirring(scene.graph)
                || scene.points.len() != self.threats.len()
                || scene.points.iter().zip(&self.threats).any(has_moved))
    }

    fn note_threats(&mut self, scene: &mut Scene) {
        scene.points.clone_into(&mut self.threats);
        self.age = scene.tracker.age;
        // It looks only a short way while they move, and so has to look again once they are at rest.
        scene.news = if scene.tracker.is_stirring(scene.graph) { News::Moved } else { News::None };
    }
}

fn is_at(graph: &Graph, standing: Standing, place: Place) -> bool {
    place.node == standing.place.node
        && (place.position.x - standing.stop).abs() <= graph.profile().width + standing.tolerance
}

/// How much further than `distance` a body runs, in px.
fn margin(graph: &Graph, distance: f64) -> f64 {
    (MARGIN * distance).max(graph.profile().width)
}

/// A body that makes room keeps to its own side of each threat that is by its node.
pub(super) fn zones(
    graph: &Graph,
    node: &Node,
    centres: impl Iterator<Item = Vec2>,
    (distance, end): (f64, f64),
) -> Zones {
    let (mut near, mut beyond) = (Vec::new(), Vec::new());
    for centre in centres {
        near.extend(Columns::within(node, centre, distance + graph.profile().width / 2.0).spans());
        let berth =
            Columns::within(node, centre, BERTH.0 * graph.profile().width.max(graph.profile().height));
        beyond.extend(berth.spans().map(|[left, right]| {
            if end < centre.x { [left.max(end), f64::INFINITY] } else { [f64::NEG_INFINITY, right.min(end)] }
        }));
    }
    Zones {
        wanted: Columns::of([node.safe_span(0.0)]).without(&Columns::of(near)),
        shunned: Columns::of(beyond),
        ..Zones::default()
    }
}
