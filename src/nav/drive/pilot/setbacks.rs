//! What a pilot has learnt of how the game differs from its graph.

use std::collections::VecDeque;

use super::cache::PilotGraph;
use super::trouble::Trouble;
use crate::nav::graph::{Edge, EdgeId, NodeId, Place};
use crate::nav::route::{Barrier, Itinerary, Journey, Leg, detour};
use crate::sim::{LevelState, Side};

/// What an edge costs a pilot more after one miss, in seconds. Each further miss doubles it.
const MISS_SECONDS: f64 = 1.0;

/// After this many misses in a row a pilot gives an edge up.
pub(super) const MOST_MISSES: u8 = 5;

/// After this many setbacks in a row at one place, it looks for a way round.
pub(super) const MOST_SETBACKS: u8 = 3;

/// A pilot that has taken one edge this often on the way to one node is going round in circles.
const MOST_LAPS: usize = 8;

/// Circles of up to this many edges are noticed.
const LONGEST_LAP: usize = 32;

/// Once a place is this many seconds old, it is forgotten when the target moves to another node.
const MEMORY: f64 = 20.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Setbacks {
    /// The edges that it missed when it last tried them, and how many times in a row.
    misses: Vec<(EdgeId, u8)>,
    /// The last edge that it closed because it foresaw its death.
    deadly: Option<EdgeId>,
    spots: Vec<Spot>,
    /// The node that its journey leads to, and the latest edges that it has made since that was so.
    taken: (Option<NodeId>, VecDeque<EdgeId>),
    detour: Option<Box<Detour>>,
}

/// What happened to a body that walked along a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mishap {
    Blocked,
    Fell,
}

/// A place where a walk has gone wrong.
#[derive(Clone, Copy, Debug)]
struct Spot {
    place: Place,
    mishap: Mishap,
    barrier: Barrier,
    count: u8,
    /// The pilot's age when it last did, in ticks.
    when: u32,
}

#[derive(Clone, Debug)]
struct Detour {
    /// The node on which the rest of it begins, and where it ends.
    start: NodeId,
    end: Place,
    /// None if there is no way round.
    route: Option<Itinerary>,
}

impl Spot {
    fn bars(&self, from: Place, to: f64) -> bool {
        self.count >= MOST_SETBACKS && self.barrier.stops(from, to)
    }
}

impl Setbacks {
    /// Keeps the spots whose ground `graph` still has.
    pub fn move_to(&mut self, graph: &PilotGraph) {
        self.spots.retain_mut(|spot| {
            let place = graph.terrain.place_again(spot.place);
            place.inspect(|&place| (spot.place, spot.barrier.node) = (place, place.node)).is_some()
        });
    }

    pub fn misses_of(&self, edge: EdgeId) -> u8 {
        self.misses.iter().find(|&&(missed, _)| missed == edge).map_or(0, |&(_, misses)| misses)
    }

    pub fn note_success(&mut self, journey: &mut Journey, edge: EdgeId) {
        self.misses.retain(|&(missed, _)| missed != edge);
        journey.surcharges.retain(|surcharge| surcharge.edge != edge);
    }

    /// Counts `count` more misses of `edge`, and charges `journey` for them.
    pub fn note_misses(&mut self, graph: &PilotGraph, journey: &mut Journey, edge: EdgeId, count: u8) {
        let misses = (self.misses_of(edge) + count).min(MOST_MISSES);
        self.misses.retain(|&(missed, _)| missed != edge);
        self.misses.push((edge, misses));
        let seconds =
            if misses == MOST_MISSES { f64::INFINITY } else { MISS_SECONDS * f64::from(1 << (misses - 1)) };
        journey.charge(edge, graph.cache.handling.ticks(seconds));
        self.detour = None;
    }

    /// Judges an `edge` that has ended on its node, at `landing`. Returns whether it is a miss all the same, having
    /// led nowhere.
    pub fn note_landing(
        &mut self,
        graph: &PilotGraph,
        journey: &mut Journey,
        edge: &Edge,
        landing: Place,
    ) -> bool {
        let goal = journey.destination().map(|(end, _)| end.node);
        if goal.is_some() && std::mem::replace(&mut self.taken.0, goal) != goal {
            self.taken.1.clear();
        }
        self.taken.1.truncate(MOST_LAPS * LONGEST_LAP);
        self.taken.1.push_front(edge.id);
        let is_short = self.spots.iter().any(|spot| spot.bars(landing, edge.to.position.x));
        let is_lap = self.taken.1.iter().filter(|&&id| id == edge.id).count() >= MOST_LAPS;
        if is_short || is_lap {
            self.note_misses(graph, journey, edge.id, if is_lap { MOST_MISSES } else { 3 });
        }
        is_short || is_lap
    }

    /// The body has got there, or has been put elsewhere.
    #[inline]
    pub fn forget_laps(&mut self) {
        self.taken.1.clear();
    }

    pub fn note_deadly(&mut self, graph: &PilotGraph, journey: &mut Journey, edge: EdgeId) {
        self.note_misses(graph, journey, edge, MOST_MISSES);
        self.deadly = Some(edge);
    }

    /// Counts `count` more mishaps at `place` on the way toward `side`, and returns how many that makes.
    pub fn note_mishaps(
        &mut self,
        graph: &PilotGraph,
        (place, side): (Place, Side),
        mishap: Mishap,
        count: u8,
        now: u32,
    ) -> u8 {
        let (handling, x) = (&graph.cache.handling, place.position.x);
        let is_same = |spot: &mut Spot| {
            (spot.barrier.node, spot.barrier.side, spot.mishap) == (place.node, side, mishap)
                && (spot.place.position.x - x).abs() <= handling.size
        };
        let count = count
            + self.spots.extract_if(.., is_same).map(|spot| spot.count).max().unwrap_or(0).min(MOST_SETBACKS);
        let clear = if mishap == Mishap::Fell { handling.size + handling.gait.stride() } else { 0.0 };
        let barrier = Barrier {
            node: place.node,
            side,
            columns: [-clear, handling.radius].map(|by| x + by * side.sign()),
        };
        self.spots.push(Spot { place, mishap, barrier, count, when: now });
        self.detour = None;
        count
    }

    /// Forgets what has blocked the body at a place that it has now walked or hopped past.
    #[inline]
    pub fn pass(&mut self, from: Place, to: f64) {
        let count = self.spots.len();
        if count == 0 {
            return;
        }
        self.spots.retain(|spot| {
            let is_past = (to - spot.barrier.columns[1]) * spot.barrier.side.sign() > 0.0;
            !(spot.mishap == Mishap::Blocked && is_past && spot.barrier.stops(from, to))
        });
        self.detour.take_if(|_| self.spots.len() < count);
    }

    /// What to do at `here` in place of `leg`, which is the journey's; none if there is no way round.
    #[inline]
    pub fn divert<'a>(
        &mut self,
        (graph, level): (&'a PilotGraph, &LevelState),
        journey: &Journey,
        (here, now): (Place, u32),
        leg: Leg<'a>,
    ) -> Option<Leg<'a>> {
        let has_barriers = self.spots.iter().any(|spot| spot.count >= MOST_SETBACKS);
        let Some((end, is_goal)) = has_barriers.then(|| journey.destination()).flatten() else {
            return Some(leg);
        };
        if self.detour.as_ref().is_some_and(|detour| detour.end.node != end.node) {
            self.spots
                .retain(|spot| f64::from(now.wrapping_sub(spot.when)) < graph.cache.handling.ticks(MEMORY));
        }
        let barred = |from: Place, to: f64| self.spots.iter().any(|spot| spot.bars(from, to));
        let edge = |(_, index): (EdgeId, u32)| {
            graph.edges().get(index as usize).filter(|_| graph.is_open(index as usize, level))
        };
        let holds = |detour: &Detour| {
            let has_crossed = barred(detour.end, end.position.x) || barred(end, detour.end.position.x);
            let is_open =
                detour.route.as_ref().and_then(Itinerary::first).is_none_or(|hop| edge(hop).is_some());
            detour.start == here.node && detour.end.node == end.node && !has_crossed && is_open
        };
        let kept = self.detour.take().filter(|detour| holds(detour)).unwrap_or_else(|| {
            let route = detour((graph, level), [here, end], &journey.surcharges, barred);
            Box::new(Detour { start: here.node, end, route })
        });
        let next = self.detour.insert(kept).route.as_ref()?.first().and_then(edge);
        Some(next.map_or(Leg::WalkTo(end, is_goal), Leg::Take))
    }

    /// The edges of the way round that it is on, if it is on one.
    pub fn detour(&self) -> Option<&Itinerary> {
        self.detour.as_ref()?.route.as_ref()
    }

    /// Moves the way round past `edge`.
    pub fn set_off(&mut self, edge: &Edge) {
        let rest = self
            .detour()
            .filter(|route| route.first().is_some_and(|(id, _)| id == edge.id))
            .map(Itinerary::rest);
        self.detour = self
            .detour
            .take()
            .zip(rest)
            .map(|(old, rest)| Box::new(Detour { start: edge.to.node, route: Some(rest), ..*old }));
    }

    /// Makes it look for a way round again.
    pub fn lose_way(&mut self) {
        self.detour = None;
    }

    /// The side on which something blocks a body at `here`.
    pub fn blocker(&self, here: Place, reach: f64) -> Option<Side> {
        let is_beside = |spot: &&Spot| {
            spot.place.node == here.node && (spot.place.position.x - here.position.x).abs() <= reach
        };
        self.spots
            .iter()
            .filter(|spot| spot.mishap == Mishap::Blocked)
            .rfind(is_beside)
            .map(|spot| spot.barrier.side)
    }

    /// Why there is no way round.
    pub fn barrier_trouble(&self, graph: &PilotGraph, level: &LevelState) -> Option<Trouble> {
        let spot = self.spots.iter().rfind(|spot| spot.count >= MOST_SETBACKS)?;
        let at = graph.position(spot.place, level);
        Some(if spot.mishap == Mishap::Fell { Trouble::NoGround(at) } else { Trouble::Blocked(at) })
    }

    /// Why no edge leads on, if it has closed any.
    pub fn edge_trouble(&self, journey: &Journey) -> Option<Trouble> {
        let edge = journey.closed_edges().last()?;
        Some(if self.deadly == Some(edge) { Trouble::Deadly(edge) } else { Trouble::Missed(edge) })
    }
}
