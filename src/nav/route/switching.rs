//! Routes by way of switches: to a lever, and on through its door while that is open.
//!
//! The search goes forward, over the landings of edges and the states of the gates. At first it takes each door that has a
//! switch to be open. It then searches again with the doors that the answer went through as they really are, until an
//! answer takes nothing on trust. So a lever that is of no use to the trip costs nothing.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::itinerary::Itinerary;
use super::query::RouteQuery;
use super::timetable::{EDGE_PENALTY, LANDING_STEPS, Progress};
use crate::nav::graph::{Edge, NodeId, Place, Throw, Touch};
use crate::sim::{Drive, GateId, GateSet, LevelState};

/// Every order of this many gates is tried. With more, it goes on from wherever the most of them are open.
const MOST_ORDERED: usize = 5;
/// It gives up after looking at this many stops, and this many more for each edge of the graph.
const MOST_STOPS: (usize, usize) = (10_000, 8);
/// A body means to be off ground that a timed gate takes away with this share of its time to spare, and this many
/// seconds besides.
const SPARE: (f64, f64) = (0.08, 0.2);

/// The quickest way to a destination, if a body may throw switches.
#[derive(Clone, Debug)]
pub(super) struct Way {
    pub edges: Vec<u32>,
    /// The first switch to throw, and after how many of the edges that is done.
    pub errand: Option<(Throw, usize)>,
    pub end: Place,
    /// The cost in ticks.
    pub cost: f64,
}

impl Way {
    /// Its edges as far as the first switch.
    pub fn first_leg(&self, query: RouteQuery) -> Itinerary {
        let edges = &self.edges[..self.errand.map_or(self.edges.len(), |(_, count)| count)];
        Itinerary::from_last(edges.iter().rev().map(|&index| (query.graph.ids[index as usize], index)))
    }
}

/// The gates that have a switch, and are not open for good.
pub(super) fn switchable(query: RouteQuery) -> GateSet {
    query.graph.world().switches.gates & !query.state.lasting_gates()
}

/// The level for a route that throws no switch and is in no hurry. The gates that are open for a while only are shut, but
/// for those that the body's own ground needs.
pub(super) fn settled<'a>(query: RouteQuery<'a>) -> Cow<'a, LevelState> {
    let needed = query.graph.terrain.node(query.from.node).ground().needs.open;
    let mut state = Cow::Borrowed(query.state);
    for gate in (switchable(query) & query.state.open & !needed).iter() {
        state.to_mut().set_open(gate, false);
    }
    state
}

/// The quickest way that throws no switch for which `is_spent` holds. The work is added to `steps`.
pub(super) fn quickest(
    query: RouteQuery,
    is_spent: &dyn Fn(&Throw) -> bool,
    steps: &mut usize,
) -> Option<Way> {
    let mut heeded = switchable(query) & query.state.open;
    let mut stops_left = MOST_STOPS.0 + MOST_STOPS.1 * query.graph.edges().len();
    loop {
        let mut search = Search::new(query, heeded, is_spent);
        let (before, found) = (stops_left, search.run(&mut stops_left));
        *steps += LANDING_STEPS * (before - stops_left);
        let last = found?;
        if search.stops[last].trusted.is_empty() {
            return search.way_to(last);
        }
        heeded = heeded | search.stops[last].trusted;
    }
}

/// A landing, or the place of a throw, with how the body came there.
#[derive(Clone, Copy)]
struct Stop {
    progress: Progress,
    /// The index of the level as the throws so far have left it.
    state: usize,
    /// The index of the stop before, and what was done since.
    before: Option<usize>,
    edge: Option<u32>,
    throw: Option<Throw>,
    /// The gates that the way here has taken to be open.
    trusted: GateSet,
}

/// What stops that can be compared share: the edge, the switch that is thrown there, and the heeded gates that are open.
type Key = (Option<u32>, Option<(u32, NodeId)>, GateSet);

struct Search<'a> {
    query: RouteQuery<'a>,
    /// The gates that it goes by as they really are, and those that it takes to be open.
    heeded: GateSet,
    unheeded: GateSet,
    is_spent: &'a dyn Fn(&Throw) -> bool,
    states: Vec<LevelState>,
    stops: Vec<Stop>,
    /// The stops that have been gone on from.
    done: BTreeMap<Key, Vec<usize>>,
    /// The bits of a positive number are in its order.
    frontier: BinaryHeap<Reverse<(usize, u64, usize)>>,
}

impl<'a> Search<'a> {
    fn new(query: RouteQuery<'a>, heeded: GateSet, is_spent: &'a dyn Fn(&Throw) -> bool) -> Self {
        let mut search = Self {
            query,
            heeded,
            unheeded: switchable(query) & !heeded,
            is_spent,
            states: vec![query.state.clone()],
            stops: Vec::new(),
            done: BTreeMap::new(),
            frontier: BinaryHeap::new(),
        };
        let progress = Progress { at: query.from, clock: query.state.clock, ticks: 0.0, cost: 0.0 };
        search.add(Stop {
            progress,
            state: 0,
            before: None,
            edge: None,
            throw: None,
            trusted: GateSet::NONE,
        });
        search
    }

    /// The index of the last stop of the best way.
    fn run(&mut self, stops_left: &mut usize) -> Option<usize> {
        let mut best: Option<(f64, usize)> = None;
        while let Some(Reverse((.., index))) = self.frontier.pop() {
            let progress = self.stops[index].progress;
            if best.is_some_and(|(cost, _)| cost <= progress.cost) {
                break;
            }
            if !self.is_new(index) {
                continue;
            }
            *stops_left = stops_left.checked_sub(1)?;
            if progress.total(self.query) < best.map_or(f64::INFINITY, |(cost, _)| cost) {
                best = Some((progress.total(self.query), index));
            }
            self.go_on(index);
        }
        best.map(|(_, index)| index)
    }

    fn add(&mut self, stop: Stop) {
        let is_greedy = self.heeded.iter().count() > MOST_ORDERED;
        let shut = if is_greedy { (self.heeded & !self.open_at(&stop)).iter().count() } else { 0 };
        self.frontier.push(Reverse((shut, stop.progress.cost.to_bits(), self.stops.len())));
        self.stops.push(stop);
    }

    /// For how many ticks from `stop` on the gate is open.
    fn time_left(&self, stop: &Stop, gate: GateId) -> u64 {
        self.states[stop.state].time_at(stop.progress.clock + stop.progress.ticks as u64).time_left(gate)
    }

    fn open_at(&self, stop: &Stop) -> GateSet {
        let has_shut = self.heeded.iter().filter(|&gate| self.time_left(stop, gate) == 0);
        self.states[stop.state].open & !GateSet::from_iter(has_shut)
    }

    /// Notes that it goes on from the stop at `index`, unless an earlier one in that place had as long at every gate.
    fn is_new(&mut self, index: usize) -> bool {
        let key = self.key(&self.stops[index]);
        let is_new = !self.is_bettered(&self.stops[index]);
        self.done.entry(key).or_default().extend(is_new.then_some(index));
        is_new
    }

    fn key(&self, stop: &Stop) -> Key {
        (
            stop.edge,
            stop.throw.map(|throw| (throw.switch, throw.place.node)),
            self.open_at(stop) & self.heeded,
        )
    }

    fn is_bettered(&self, stop: &Stop) -> bool {
        let is_as_good = |&other: &usize| {
            self.heeded
                .iter()
                .all(|gate| self.time_left(&self.stops[other], gate) >= self.time_left(stop, gate))
        };
        self.done.get(&self.key(stop)).is_some_and(|others| others.iter().any(is_as_good))
    }

    fn go_on(&mut self, index: usize) {
        let (graph, stop) = (self.query.graph, self.stops[index]);
        let (here, before) = (stop.progress.at, Some(index));
        for throw in graph.throws_on(here.node) {
            if let Touch::Standing(_) = throw.touch {
                let [from, to] = [here, throw.place].map(|place| place.position.x);
                let progress = Progress {
                    at: throw.place,
                    ticks: stop.progress.ticks + graph.terrain.walk_ticks(here.node, from, to),
                    cost: stop.progress.cost + graph.terrain.walk_cost(here.node, from, to) + EDGE_PENALTY,
                    ..stop.progress
                };
                self.throw(Stop { progress, before, edge: None, ..stop }, throw, 0);
            }
        }
        let open = self.open_at(&stop);
        for (edge, node) in graph.onward(here.node, stop.edge.map(|edge| edge as usize), false) {
            let Some(landing) = self.take(Stop { before, throw: None, ..stop }, edge, open) else { continue };
            for throw in graph.throws_on(node) {
                if let Touch::InPassing { edge: by, ticks } = throw.touch
                    && by as usize == edge
                {
                    self.throw(landing, throw, ticks);
                }
            }
            if !self.is_bettered(&landing) {
                self.add(landing);
            }
        }
    }

    /// The landing of the edge at `index`, if a body at `stop` is in time for it. The gates of `open` are open there.
    fn take(&self, stop: Stop, index: usize, open: GateSet) -> Option<Stop> {
        let (graph, state) = (self.query.graph, &self.states[stop.state]);
        let (edge, query) = (&graph.edges()[index], RouteQuery { state, ..self.query });
        let trusted = edge.needs().open & self.unheeded;
        let delay = edge.delay_with(&graph.terrain, state, &(open | trusted));
        let mut progress = stop.progress.after_paying(query, index, graph.extra_costs.ticks(index) + delay);
        (progress.ticks, progress.cost) = (progress.ticks + delay, progress.cost + EDGE_PENALTY);
        let is_in_time = |gate| {
            let left = state.time_at(progress.clock).time_left(gate) as f64;
            progress.ticks + self.ticks_to_spare(edge, gate, progress.ticks) < left
        };
        let is_open =
            progress.cost.is_finite() && (edge.needs().open & self.heeded & open).iter().all(is_in_time);
        is_open.then_some(Stop {
            progress,
            edge: Some(index as u32),
            trusted: stop.trusted | trusted,
            ..stop
        })
    }

    /// How long before `gate` shuts a body has to land by `edge`, if that is `ticks` away. A door that shuts in its face
    /// does no harm, so there it counts on the time for which it goes on touching the switch.
    fn ticks_to_spare(&self, edge: &Edge, gate: GateId, ticks: f64) -> f64 {
        let terrain = &self.query.graph.terrain;
        let holds_it_up = [edge.from, edge.to].iter().any(|end| {
            let ground = terrain.node(end.node).ground();
            ground.layer.gate == Some((gate, true)) || ground.drive() == Drive::Gate(gate)
        });
        if holds_it_up {
            terrain.gait().ticks_to_restart()
                + SPARE.0 * ticks
                + SPARE.1 * f64::from(terrain.world.tick_rate())
        } else {
            -2.0 * terrain.profile().width / terrain.gait().stride()
        }
    }

    /// Adds `stop` with `throw` made `ticks` before, if that keeps a heeded gate open for longer.
    fn throw(&mut self, stop: Stop, throw: &Throw, ticks: u32) {
        let trigger = &self.query.graph.world().switches.triggers[throw.switch as usize];
        let gives = trigger.for_ticks.map_or(u64::MAX, |own| own.saturating_sub(ticks).into());
        if self.heeded.has(trigger.gate)
            && gives > self.time_left(&stop, trigger.gate)
            && !(self.is_spent)(throw)
        {
            let clock = stop.progress.clock + stop.progress.ticks as u64;
            let mut state = self.states[stop.state].clone();
            state.throw(trigger, clock.saturating_sub(ticks.into()).max(state.clock));
            self.states.push(state);
            self.add(Stop { state: self.states.len() - 1, throw: Some(*throw), ..stop });
        }
    }

    fn way_to(&self, last: usize) -> Option<Way> {
        let mut stops = Vec::from_iter(std::iter::successors(Some(last), |&index| self.stops[index].before));
        stops.reverse();
        let (mut edges, mut errand, progress) = (Vec::new(), None, self.stops[last].progress);
        for Stop { edge, throw, .. } in stops.iter().map(|&index| self.stops[index]) {
            edges.extend(edge);
            errand = errand.or(throw.map(|throw| (throw, edges.len())));
        }
        let (end, _) = self.query.last_walk(progress.at)?;
        Some(Way {
            edges,
            errand,
            end,
            cost: progress.total(self.query) - EDGE_PENALTY * (stops.len() - 1) as f64,
        })
    }
}
