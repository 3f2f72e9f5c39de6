//! A pilot off the nodes, after a miss, a knock, a hop or a spawn. It makes for the best ground that it can reach.

use super::cache::PilotGraph;
use super::flight::{Ending, Flight};
use super::seen::Observation;
use crate::nav::graph::{Node, Place};
use crate::sim::{Bounds, Input, Side, Stance, Vec2};

/// A flight is checked every this many ticks, and another is chosen if it no longer lands.
const LOOK_AGAIN: u32 = 6;

/// How many jumps' height below the body a landing is looked for, and how many nodes are tried.
const DEPTH: f64 = 6.0;
const NODES: usize = 6;

/// For how many seconds an air jump may be put off, which takes it further.
const DELAYS: [f64; 3] = [0.0, 0.2, 0.4];

/// What it counts for against a landing, in seconds: to be near a brink, and to need an air jump or luck.
const BRINK: f64 = 20.0;
const AIR_JUMP: f64 = 1.0;

/// A body that is held up off the nodes, and does not move, hops every this many seconds.
const HOP: f64 = 0.7;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Drift {
    flight: Option<Flight>,
    /// The way that it goes on over whatever holds it up.
    heading: Option<Side>,
    air_jumps: u8,
    /// Whether it left the ground on purpose, to get over something.
    pub is_hop: bool,
    ticks: u32,
    /// For how many ticks it has been held up by something that is no node, and for how many of those it has not moved.
    ticks_held: u32,
    ticks_still: u32,
}

impl Drift {
    pub fn new(air_jumps: u8, heading: Option<Side>) -> Self {
        Self { air_jumps, heading, ..Self::default() }
    }

    pub fn hop(flight: Flight, heading: Option<Side>) -> Self {
        Self { flight: Some(flight), is_hop: true, ..Self::new(flight.air_jumps, heading) }
    }

    /// Whether it has pressed Jump, and has yet to see the body rise.
    pub fn is_launching(&self) -> bool {
        self.flight.is_some_and(|flight| flight.is_launching())
    }

    /// Whether something holds the body up.
    pub fn is_held(&self, observed: &Observation) -> bool {
        let hangs = observed.moved == Vec2::ZERO && observed.velocity.y.abs() < 1.0 && self.ticks > 1;
        !self.is_launching() && (observed.stance != Stance::Air || hangs)
    }

    /// This tick's buttons. `remaining` gives the ticks that are left of the journey from a landing.
    pub fn advance(
        &mut self,
        graph: &PilotGraph,
        observed: &Observation,
        remaining: impl FnMut(Place) -> f64,
    ) -> Input {
        self.ticks += 1;
        if self.is_held(observed) {
            self.air_jumps = graph.profile().air_jumps;
            return self.clamber(graph, observed);
        }
        if self.ticks % LOOK_AGAIN == 1 && !self.is_launching() {
            let (body, level) = observed.body_ahead(graph);
            if self.flight.is_none_or(|flight| matches!(flight.try_out(graph, body, level), Ending::Fails(_)))
            {
                self.flight = best_flight(graph, observed, self.air_jumps, remaining);
            }
        }
        let Some(flight) = &mut self.flight else { return Input::NONE };
        let (before, input) = (flight.air_jumps, flight.buttons(graph, observed));
        self.air_jumps = self.air_jumps.saturating_sub(before - flight.air_jumps);
        input
    }

    /// Off a ladder, or off whatever the body stands on, toward the nearest node.
    fn clamber(&mut self, graph: &PilotGraph, observed: &Observation) -> Input {
        let handling = &graph.cache.handling;
        let Some(place) = graph.terrain.nearest_safe(observed.feet, observed.level) else {
            return Input::NONE;
        };
        let (node, is_still) =
            (graph.terrain.node(place.node), observed.moved.x == 0.0 && observed.moved.y == 0.0);
        let observed = &observed.on(graph, node);
        (self.ticks_held, self.ticks_still) =
            (self.ticks_held + 1, if is_still { self.ticks_still + 1 } else { 0 });
        let below = (place.position.y - observed.feet.y) * graph.world().down();
        let rounds = f64::from(self.ticks_held) / handling.ticks(HOP);
        if observed.stance == Stance::Ladder
            && below.abs() > handling.hover
            && (!is_still || rounds.fract() < 0.5)
        {
            return if below > 0.0 { Input::DOWN } else { Input::UP };
        }
        // With the node straight below, either way leads off the obstacle.
        let [left, right] = handling.landing_span(node);
        let side = Side::of(observed.feet.x.clamp(left, right) - observed.feet.x)
            .or(self.heading)
            .unwrap_or(Side::Right);
        self.heading = Some(side);
        if f64::from(self.ticks_still) > handling.ticks(HOP / 3.0) && !observed.is_pressing {
            let column = observed.feet.x + side.sign() * handling.range / 2.0;
            (self.flight, self.ticks_still) =
                (Some(Flight::hop(graph, place.node, column, self.air_jumps)), 0);
            // If that does not get it over, the other way may.
            self.heading = self.heading.map(|side| if rounds > 1.0 { side.opposite() } else { side });
        }
        Input::toward(Some(side))
    }
}

/// The flight that ends best for the journey, or else the one that misses its node by least.
fn best_flight(
    graph: &PilotGraph,
    observed: &Observation,
    air_jumps: u8,
    mut remaining: impl FnMut(Place) -> f64,
) -> Option<Flight> {
    let (terrain, handling, down) = (&*graph.terrain, &graph.cache.handling, graph.world().down());
    let (body, level) = observed.body_ahead(graph);
    let column = Bounds::between(
        body.position - Vec2::new(0.0, f64::from(1 + air_jumps) * handling.rise * down),
        body.position + Vec2::new(0.0, DEPTH * handling.rise * down),
    );
    // Ground overhead is harder to get to than ground below.
    let distance = |&(node, shift): &(&Node, Vec2)| {
        let by = node.nearest(body.position - shift).position + shift - body.position;
        by.x.abs() + by.y.abs() * if by.y * down < 0.0 { 2.0 } else { 0.3 }
    };
    let near = terrain.nodes_now(column.grown(2.0 * handling.range, 0.0), &level);
    let near = near.filter(|(node, _)| !terrain.has_crumbled(node, &level));
    let mut near = Vec::from_iter(near.map(|placed| (placed.0, distance(&placed))));
    near.sort_by(|a, b| a.1.total_cmp(&b.1));

    let delays =
        DELAYS.iter().filter(|_| air_jumps > 0).map(|&seconds| (air_jumps, handling.ticks(seconds) as u32));
    let ways = || [(0, 0)].into_iter().chain(delays.clone());
    let flights = near
        .iter()
        .take(NODES)
        .flat_map(|(node, _)| ways().map(|(jumps, delay)| Flight::onto(node.id(), jumps, delay)));
    let rank = |flight: Flight| match flight.try_out(graph, body, level.clone()) {
        Ending::Fails(nearest) => ((2, nearest), flight),
        Ending::Lands(place, ticks, body, level) => {
            let node = terrain.node(place.node);
            let [left, right] = node.safe_span(handling.footing + handling.inset / 2.0);
            let is_on_lip = (place.position.x.clamp(left, right) - place.position.x).abs() > handling.radius;
            let seconds = BRINK * f64::from(is_on_lip || !node.is_safe())
                + AIR_JUMP * f64::from(flight.air_jumps.min(1) + u8::from(place.node != flight.node));
            let class = i32::from(!terrain.has_landed(&body, place.node, &level));
            ((class, f64::from(ticks) + handling.ticks(seconds) + remaining(place)), flight)
        }
    };
    flights
        .map(rank)
        .min_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))
        .map(|(_, flight)| flight)
}
