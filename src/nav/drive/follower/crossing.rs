//! Taking an edge in a level that moves: when to go, and whether there is a way on from where it lands.
//!
//! All of it is played beforehand, from the body's actual state and time, and on past any ground that cannot be
//! waited on. So a follower leaves a safe place only with a proven way to the next. The search goes depth first, and is
//! plain data, so that it can stop after any tick and be saved.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::script::Script;
use super::trial::{Manner, Moment, Progress, Rest, Trial};
use crate::nav::graph::{Edge, EdgeId, EdgeKind, Graph, NodeId, Place};
use crate::nav::route::{Itinerary, Surcharge};
use crate::sim::LevelState;

/// The most ticks that are played for the planned edges, and as many again for a way round.
const MOST_TICKS: usize = 250_000;
/// After this many ticks for the planned edges, a way round gets every other one.
const HEAD_START: usize = 2000;
/// The most edges that a way to safety may have.
const LONGEST_ESCAPE: usize = 6;

/// A search for buttons, through ground that cannot be waited on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Crossing {
    /// What is left to try, the next one last, each with how many of `legs` lead to it.
    trials: Vec<(usize, Trial)>,
    /// The way to the latest landing.
    legs: Vec<ProvenLeg>,
    /// The search for a way round, which goes on beside this one.
    detour: Option<Box<Self>>,
    played: usize,
    /// Each edge and take-off that has been gone on from, with whether that was in an escape.
    taken: BTreeSet<(EdgeId, u64, bool)>,
    /// Each edge that a body has been hit while waiting for, with the clock. A later one would fare no better.
    hits: BTreeSet<(EdgeId, u64)>,
    /// The furthest edge of the route that has been tried, and how many were left with it.
    furthest: Option<(usize, EdgeId)>,
    /// Whether it takes off from crumbling ground without lining up, where that works.
    may_hurry: bool,
    has_succeeded: bool,
}

/// The buttons up to the landing of one edge, and what they were proven from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct ProvenLeg {
    pub start: Moment,
    pub script: Script,
}

/// A graph, with the edges that are closed to one body.
#[derive(Clone, Copy)]
pub(super) struct Ways<'a> {
    pub graph: &'a Graph,
    pub surcharges: &'a [Surcharge],
}

impl Crossing {
    /// Looks for a way along `route` to the next safe node on it, or if that is slow in coming, for another way there. The route ends
    /// at `end`.
    pub fn following(ways: Ways, start: Moment, route: &Itinerary, end: Place) -> Self {
        let (graph, mut crossing) = (ways.graph, Self::new());
        let edges = || route.iter().filter_map(|(_, index)| graph.edges().get(index as usize));
        let is_safe = |node: NodeId| graph.terrain.node(node).is_safe();
        let stretch = edges().next().zip(edges().find(|edge| is_safe(edge.to.node)));
        let stretch = stretch.filter(|(first, last)| first.id != last.id || !is_safe(first.from.node));
        crossing.follow(ways, &start, route, end);
        let detour = stretch.map(|(first, last)| {
            let mut detour = Box::new(Self::new());
            detour.escape(ways, &start, first.from.node, (&[], Some(last.to)));
            detour
        });
        Self { detour, ..crossing }
    }

    /// Looks for a way from `node` to any safe one.
    pub fn escaping(ways: Ways, start: Moment, node: NodeId) -> Self {
        let mut crossing = Self::new();
        crossing.escape(ways, &start, node, (&[], None));
        crossing
    }

    /// Goes on with a graph whose nodes have other numbers.
    pub fn move_to(&mut self, graph: &Graph) {
        self.trials.retain_mut(|(_, trial)| trial.move_to(&graph.terrain).is_some());
        self.detour.iter_mut().for_each(|detour| detour.move_to(graph));
    }

    /// The body and the level after taking `edge` as soon as can be, if there is time to. Unless it
    /// `may_hurry`, it lines up for the take-off, as a pilot has to.
    pub fn soonest_landing(graph: &Graph, start: Moment, edge: EdgeId, may_hurry: bool) -> Option<Moment> {
        let mut crossing = Self { may_hurry, ..Self::new() };
        crossing.add(&start, [Manner::Stroll, Manner::Take].map(|manner| (manner, edge)), &Rest::Nothing);
        crossing.advance(Ways { graph, surcharges: &[] }, &mut { usize::MAX })?.ok()?;
        Some(crossing.legs.first()?.script.outcome(&graph.terrain, start.0, &start.1))
    }

    fn new() -> Self {
        Self {
            trials: Vec::new(),
            legs: Vec::new(),
            detour: None,
            played: 0,
            taken: BTreeSet::new(),
            hits: BTreeSet::new(),
            furthest: None,
            may_hurry: true,
            has_succeeded: false,
        }
    }

    /// Plays about as many ticks as `allowance` has, and takes them off it. It returns none if that settles nothing. The
    /// error is the edge of the route that could not be taken.
    pub fn advance(&mut self, ways: Ways, allowance: &mut usize) -> Option<Result<(), Option<EdgeId>>> {
        while !self.has_succeeded {
            let (has_hope, played) = (self.has_hope(), self.played);
            let is_due = |detour: &&mut Box<Self>| {
                detour.has_hope() && (!has_hope || detour.played + HEAD_START < played)
            };
            let detour = self.detour.as_mut().filter(is_due);
            if detour.is_none() && !has_hope {
                return Some(Err(self.furthest.map(|(_, edge)| edge)));
            }
            if *allowance == 0 {
                return None;
            }
            let ticks = match detour {
                Some(detour) => detour.step(ways),
                None => self.step(ways),
            };
            *allowance = allowance.saturating_sub(ticks);
            if let Some(detour) = self.detour.take_if(|detour| detour.has_succeeded) {
                *self = *detour;
            }
        }
        Some(Ok(()))
    }

    fn has_hope(&self) -> bool {
        !self.trials.is_empty() && self.played < MOST_TICKS
    }

    /// Takes the next trial a step on, and returns the ticks that this took.
    fn step(&mut self, ways: Ways) -> usize {
        let Some((depth, trial)) = self.trials.last_mut() else { return 0 };
        let (depth, mut ticks) = (*depth, 1);
        match trial.step(ways.graph, self.may_hurry, &mut ticks) {
            Progress::Going => {}
            Progress::Hit(edge, clock) if self.hits.insert((edge, clock)) => {}
            Progress::Hit(..) | Progress::Failed => drop(self.trials.pop()),
            Progress::Landed { script, landing, node, key } => {
                let (start, rest) = (trial.start.clone(), trial.rest.clone());
                if key.is_none_or(|key| self.taken.insert(key)) {
                    self.legs.truncate(depth);
                    self.legs.push(ProvenLeg { start, script });
                    self.go_on(ways, &landing, node, &rest);
                }
            }
        }
        self.played += ticks;
        ticks
    }

    /// The way that it has found, an edge at a time.
    pub fn into_legs(self) -> Vec<ProvenLeg> {
        let mut legs: Vec<ProvenLeg> = Vec::new();
        for leg in self.legs {
            match legs.last_mut().filter(|walk| walk.script.edge.is_none()) {
                Some(walk) => walk.script = std::mem::take(&mut walk.script).followed_by(leg.script),
                None => legs.push(leg),
            }
        }
        legs
    }

    /// Adds the ways on from a `landing` on `node`, unless that is safe.
    fn go_on(&mut self, ways: Ways, landing: &Moment, node: NodeId, rest: &Rest) {
        match rest {
            Rest::Nothing => self.has_succeeded = true,
            _ if ways.graph.terrain.node(node).is_safe() => self.has_succeeded = true,
            Rest::Escape(passed, goal) => self.escape(ways, landing, node, (passed, *goal)),
            Rest::Route(route, end) if route.is_empty() => {
                let walk = Trial::walk(landing.clone(), *end, Rest::Escape(Vec::new(), None));
                self.trials.push((self.legs.len(), walk));
            }
            Rest::Route(route, end) => self.follow(ways, landing, route, *end),
        }
    }

    /// Adds the next edge of `route`, and the others to the same node.
    fn follow(&mut self, ways: Ways, start: &Moment, route: &Itinerary, end: Place) {
        let Some(((id, _), later)) = route.split_first() else { return };
        let Some(planned) = ways.graph.edge(id) else { return };
        self.furthest =
            Some(self.furthest.filter(|&(left, _)| left <= route.len()).unwrap_or((route.len(), id)));
        if planned.kind == EdgeKind::Link {
            // A link leads to a safe node, so it is enough to get to it.
            return self.add(start, [(Manner::Board, id)], &Rest::Nothing);
        }
        let is_beside = |edge: &&Edge| edge.stands_in_for(planned) && edge.id != id;
        let others =
            ways.from(planned.from.node, &start.1).filter(is_beside).map(|other| (Manner::Take, other.id));
        let own = [Manner::Stroll, Manner::Take].map(|manner| (manner, id));
        self.add(start, own.into_iter().chain(others), &Rest::Route(later.clone(), end));
    }

    /// Adds the edges from `node` that may lead to the safe node of `goal`, or with none to any, and not back to `passed`.
    fn escape(
        &mut self,
        ways: Ways,
        start: &Moment,
        node: NodeId,
        (passed, goal): (&[Place], Option<Place>),
    ) {
        let (terrain, (body, state)) = (&*ways.graph.terrain, start);
        let passed = [passed, &[terrain.node(node).place(terrain.node(node).length() / 2.0)]].concat();
        let x = terrain.pace_on(terrain.node(node), body, state.time()).x;
        let rank = |edge: &Edge| {
            let walk = terrain.walk_ticks(node, x, edge.from.position.x);
            let wait = edge.expected_wait(terrain, state.time().after(walk as u64));
            (!terrain.node(edge.to.node).is_safe(), (walk + wait + edge.cost).to_bits())
        };
        let is_astray =
            |node: NodeId| terrain.node(node).is_safe() && goal.is_some_and(|goal| goal.node != node);
        let leads_on = |edge: &&Edge| {
            passed.iter().all(|place| place.node != edge.to.node)
                && passed.len() <= LONGEST_ESCAPE
                && !is_astray(edge.to.node)
        };
        let mut edges = Vec::from_iter(ways.from(node, state).filter(leads_on));
        edges.sort_by_cached_key(|edge| rank(edge));
        self.add(start, edges.into_iter().map(|edge| (Manner::Take, edge.id)), &Rest::Escape(passed, goal));
    }

    /// Adds trials of these edges, to be made in this order and before any other.
    fn add(&mut self, start: &Moment, edges: impl IntoIterator<Item = (Manner, EdgeId)>, rest: &Rest) {
        let (first, depth) = (self.trials.len(), self.legs.len());
        let trial = |(manner, edge)| (depth, Trial::new(start.clone(), manner, edge, rest.clone()));
        self.trials.extend(edges.into_iter().map(trial));
        self.trials[first..].reverse();
    }
}

impl<'a> Ways<'a> {
    /// The edges from `node` that could be taken with the gates as they are.
    fn from(self, node: NodeId, state: &LevelState) -> impl Iterator<Item = &'a Edge> {
        let is_usable = move |&(index, edge): &(usize, &Edge)| {
            edge.kind != EdgeKind::Link
                && self.graph.is_open(index, state)
                && edge.needs().are_met(state.open)
                && Surcharge::on(self.surcharges, edge.id).is_finite()
        };
        self.graph.leaving(node).filter(is_usable).map(|(_, edge)| edge)
    }
}
