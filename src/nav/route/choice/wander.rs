//! Strolling about a home, and never to a place with no way back.

use std::task::{Poll, ready};

use serde::{Deserialize, Serialize};

use super::scene::{Choice, Hover, News, Pause, Scene, Zones};
use crate::nav::graph::{Airspace, Columns, Node, Place, Terrain};
use crate::nav::route::flight::{Air, FlightSearch};
use crate::nav::route::goal::{Band, Destinations, Field};
use crate::nav::route::standing::{Hovering, Standing};
use crate::sim::{Bounds, Rng, StableHash, Vec2};

/// How many places are drawn for one that is worth going to.
const DRAWS: usize = 6;
/// What it counts for to draw a place in the air, in steps.
const DRAWING: usize = 40;
/// A stroll is worth it if it goes this many times the body's width.
const SHORTEST: f64 = 2.0;
/// A pause lasts from the first to the second share of what the game has set.
const PAUSES: (f64, f64) = (0.5, 1.5);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Wander {
    /// None until its first choice.
    rng: Option<Rng>,
    /// Where a body on foot is going.
    place: Option<Place>,
    pause: Pause,
    /// The share that this pause lasts.
    share: f64,
    /// How many more places a flyer may draw for the stroll that it is choosing.
    draws: usize,
    /// The place that it has drawn last, and the search for the way there.
    trial: Option<Box<(Vec2, FlightSearch)>>,
}

impl Wander {
    pub fn move_to(&mut self, terrain: &Terrain) {
        (self.place, self.trial) = (self.place.and_then(|place| terrain.place_again(place)), None);
    }

    pub fn on_foot(&mut self, scene: &mut Scene, radius: f64, standing: Standing) -> Option<Choice> {
        let goes_on = self.pause.is_over(scene, standing.has_stopped, self.share * scene.habits.pause);
        let news = scene.heed();
        if !goes_on && news == News::None {
            return None;
        }
        let (graph, state, centres, fit) = (scene.graph, scene.state, scene.centres(), scene.fit(standing));
        let band = Band { min: 0.0, max: radius, needs_sight: false };
        let field = scene.planner.memos.field(graph, state, &centres, band, fit);
        let components = scene.planner.memos.components(graph, state);
        let is_joined = |node| components.are_joined(node, standing.place.node);
        let holds = |place: &Place| {
            is_joined(place.node)
                && field.patch(place.node).is_some_and(|it| it.columns.holds(place.position.x, 0.0))
        };
        if goes_on || !self.place.as_ref().is_some_and(holds) {
            let home = centres.first()?;
            let spans = spans_of(&field, scene, |node| is_joined(node.id()));
            let rng = self.dice(scene, standing.place.position);
            let draws = Vec::from_iter((0..DRAWS).filter_map(|_| draw(&spans, rng)));
            let own = Vec::from_iter(spans.iter().copied().filter(|span| span.0.id() == standing.place.node));
            let instead = draw(&own, rng).or(draws.first().copied()).or(home.place);
            let is_worth_it = |&to: &Place| keeps_within(scene, [standing.place, to], (home.at, radius));
            self.place = draws.into_iter().find(is_worth_it).or(instead);
        }
        Some(Choice::any_of(Destinations::of(self.place)))
    }

    pub fn in_air(
        &mut self,
        scene: &mut Scene,
        airspace: &Airspace,
        radius: f64,
        body: Hovering,
        last: Option<Hover>,
    ) -> Poll<Hover> {
        if self.draws == 0 {
            let goes_on = self.pause.is_over(scene, body.has_stopped, self.share * scene.habits.pause);
            let news = scene.heed();
            if let Some(last) =
                last.filter(|last| !goes_on && (news == News::None || scene.clearance(last.at) <= radius))
            {
                return Poll::Ready(last);
            }
            self.dice(scene, body.feet);
            self.draws = 2 * DRAWS;
        }
        let home = scene.points.first().copied().unwrap_or(body.stop);
        let spot = ready!(self.next_spot(scene, airspace, (home, radius), body));
        self.draws = 0;
        Poll::Ready(Hover { at: spot.unwrap_or(home), is_met: true })
    }

    /// Draws places in the air until one is worth going to, by a way that keeps within `radius` of `home`.
    fn next_spot(
        &mut self,
        scene: &mut Scene,
        airspace: &Airspace,
        (home, radius): (Vec2, f64),
        body: Hovering,
    ) -> Poll<Option<Vec2>> {
        let (world, state, allowance) = (scene.graph.world(), scene.state, &mut scene.planner.allowance);
        let (air, from) =
            (Air { world, airspace, state }, airspace.nearest(body.feet, state).unwrap_or(body.feet));
        let within = Bounds::at(home)
            .grown(radius, radius)
            .overlap(airspace.mesh.extent.including(home).including(from));
        let is_in_range = |spot: &Vec2| {
            spot.distance(home) <= radius - body.tolerance
                && spot.distance(from) >= (SHORTEST * world.profile().width).min(radius / 2.0)
        };
        while self.draws > 0 {
            if self.trial.is_none() {
                allowance.take(DRAWING);
                let spot = self.rng.as_mut().and_then(|rng| airspace.random_spot(within, rng, state));
                self.trial =
                    spot.filter(is_in_range).map(|spot| Box::new((spot, FlightSearch::new(air, from, spot))));
            }
            if let Some((spot, search)) = self.trial.as_deref_mut() {
                let (spot, path) = (*spot, ready!(search.resume(air, allowance)));
                self.trial = None;
                if path.cost.is_some() && path.waypoints.iter().all(|it| it.at.distance(home) <= radius) {
                    return Poll::Ready(Some(spot));
                }
            }
            self.draws -= 1;
        }
        Poll::Ready(None)
    }

    /// Draws the length of the next pause, and lends its dice. Bodies that start apart stroll differently.
    fn dice(&mut self, scene: &Scene, feet: Vec2) -> &mut Rng {
        let rng = self.rng.get_or_insert_with(|| {
            let mut hash = StableHash::default();
            hash.word(scene.habits.seed.unwrap_or(0));
            hash.point(feet);
            Rng::new(hash.finish())
        });
        self.share = rng.between(PAUSES.0, PAUSES.1);
        rng
    }
}

type Span<'a> = (&'a Node, [f64; 2]);

/// The inner spans of `field` on the nodes that are `wanted`.
fn spans_of<'a>(field: &Field, scene: &Scene<'a>, wanted: impl Fn(&Node) -> bool) -> Vec<Span<'a>> {
    let nodes = field.patches().iter().map(|patch| (scene.graph.terrain.node(patch.node), &patch.inner));
    nodes
        .filter(|(node, _)| wanted(node))
        .flat_map(|(node, inner)| inner.spans().map(move |span| (node, span)))
        .collect()
}

/// A place on `spans`. Each px of them is as likely as the next, and a span that has no length counts as one.
fn draw(spans: &[Span], rng: &mut Rng) -> Option<Place> {
    let weight = |(_, [left, right]): &Span| right - left + 1.0;
    let mut left_over = rng.between(0.0, spans.iter().map(weight).sum());
    let &(node, [left, right]) = spans.iter().find(|span| {
        left_over -= weight(span);
        left_over <= 0.0
    })?;
    Some(node.place_at(rng.between(left, right)))
}

/// Whether a trip is long enough to make, and all its edges start and end within `radius` px of `home`.
fn keeps_within(scene: &mut Scene, [from, to]: [Place; 2], (home, radius): (Vec2, f64)) -> bool {
    let (graph, width) = (scene.graph, scene.graph.profile().width);
    let is_within = |place: Place| place.position.distance(home) <= radius.max(from.position.distance(home));
    from.position.distance(to.position) >= (SHORTEST * width).min(radius / 2.0)
        && !scene.planner.is_spent()
        && scene.planner.route_between(graph, from, to, scene.state).is_some_and(|route| {
            route
                .edges
                .iter()
                .filter_map(|&id| graph.edge(id))
                .all(|edge| is_within(edge.from) && is_within(edge.to))
        })
}

pub(super) fn zones(node: &Node, mut centres: impl Iterator<Item = Vec2>, radius: f64) -> Zones {
    let wanted = centres.next().map(|home| Columns::within(node, home, radius));
    Zones { wanted: wanted.unwrap_or_default(), ..Zones::default() }
}
