//! Routes by way of switches: to a lever, and on through its door while that is open.
//!
//! The search goes forward, over the landings of edges and the states of the gates. At first it takes each door that has a
//! switch to be open. It then searches again with the doors that the answer went through as they really are, until an
//! answer takes nothing on trust. So a lever that is of no use to the trip costs nothing.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::errand::{Errand, Way};
use super::query::RouteQuery;
use super::timetable::{EDGE_PENALTY, LANDING_STEPS, Progress};
use super::visits::Visits;
use crate::nav::graph::{Edge, NodeId, Throw, Touch};
use crate::sim::{Drive, GateId, GateSet, LevelState, Time, Trigger};

/// Every order of this many gates is tried. With more, it goes on from wherever the most of them are open.
const MOST_ORDERED: usize = 5;
/// It gives up after looking at this many stops, and this many more for each edge of the graph.
const MOST_STOPS: (usize, usize) = (10_000, 8);
/// A timed switch that runs a lift may be held down, for each of this many parts of the lift's period.
const HOLDS: u64 = 8;
/// A body means to be off ground that a timed gate takes away with this share of its time to spare, and this many
/// seconds besides.
const SPARE: (f64, f64) = (0.08, 0.2);

/// The gates that have a switch, and are not open for good.
pub(super) fn switchable(query: RouteQuery) -> GateSet {
    query.graph.world().switches.gates & !query.state.lasting_gates()
}

/// The level for a route that throws no switch and is in no hurry. The gates that are open for a while only are shut, but
/// for those that the body's own ground needs.
pub(super) fn settled<'a>(query: RouteQuery<'a>) -> Cow<'a, LevelState> {
    let ground = query.graph.terrain.node(query.from.node).ground();
    let needed = ground.needs.open | ground.drive().gate().into_iter().collect();
    let mut state = Cow::Borrowed(query.state);
    for gate in (switchable(query) & query.state.open & !needed).iter() {
        state.to_mut().set_open(gate, false);
    }
    state
}

/// The quickest way that throws no switch that `visits` have used up. The work is added to `steps`.
pub(super) fn quickest(query: RouteQuery, visits: &Visits, steps: &mut usize) -> Option<Way> {
    let mut heeded = switchable(query) & query.state.open;
    let mut stops_left = MOST_STOPS.0 + MOST_STOPS.1 * query.graph.edges().len();
    // Holding a switch down makes for many more stops, and is seldom needed.
    let mut may_hold = false;
    loop {
        let mut search = Search { may_hold, ..Search::new(query, heeded, visits) };
        let (before, found) = (stops_left, search.run(&mut stops_left));
        *steps += LANDING_STEPS * (before - stops_left);
        let Some(last) = found else {
            if may_hold || (heeded & query.graph.world().parts.driving).is_empty() {
                return None;
            }
            may_hold = true;
            continue;
        };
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
    /// With the ticks for which the switch is held down.
    throw: Option<(Throw, u64)>,
    /// The gates that the way here has taken to be open.
    trusted: GateSet,
}

/// What stops that can be compared share: the edge, the switch that is thrown there, and the heeded gates that are open.
type Key = (Option<u32>, Option<(u32, NodeId, u64)>, GateSet);

struct Search<'a> {
    query: RouteQuery<'a>,
    /// The gates that it goes by as they really are, and those that it takes to be open.
    heeded: GateSet,
    unheeded: GateSet,
    visits: &'a Visits,
    may_hold: bool,
    states: Vec<LevelState>,
    stops: Vec<Stop>,
    /// The stops that have been gone on from.
    done: BTreeMap<Key, Vec<usize>>,
    /// The bits of a positive number are in its order.
    frontier: BinaryHeap<Reverse<(usize, u64, usize)>>,
}

impl<'a> Search<'a> {
    fn new(query: RouteQuery<'a>, heeded: GateSet, visits: &'a Visits) -> Self {
        let mut search = Self {
            query,
            heeded,
            unheeded: switchable(query) & !heeded,
            visits,
            may_hold: false,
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
        self.time_at(stop).time_left(gate)
    }

    fn time_at(&self, stop: &Stop) -> Time<'_> {
        self.states[stop.state].time_at(stop.progress.clock + stop.progress.ticks as u64)
    }

    fn open_at(&self, stop: &Stop) -> GateSet {
        let has_shut = self.heeded.iter().filter(|&gate| self.time_left(stop, gate) == 0);
        self.states[stop.state].open & !GateSet::from_iter(has_shut)
    }

    /// Notes that it goes on from the stop at `index`, unless an earlier one in that place had as long at every gate.
    fn is_new(&mut self, index: usize) -> bool {
        let stop = self.stops[index];
        let is_new = !self.is_bettered(&stop);
        if is_new {
            self.done.entry(self.key(&stop)).or_default().push(index);
        }
        is_new
    }

    fn key(&self, stop: &Stop) -> Key {
        (
            stop.edge,
            stop.throw.map(|(throw, hold)| (throw.switch, throw.place.node, hold)),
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
            if matches!(throw.touch, Touch::Standing(_)) && self.is_in_place(&stop, throw) {
                self.walk_to_throw(Stop { before, edge: None, ..stop }, throw);
            }
        }
        let open = self.open_at(&stop);
        for (edge, node) in graph.onward(here.node, stop.edge.map(|edge| edge as usize), false) {
            let Some(landing) = self.take(Stop { before, throw: None, ..stop }, edge, open) else { continue };
            for throw in graph.throws_on(node) {
                if let Touch::InPassing { edge: by, ticks } = throw.touch
                    && by as usize == edge
                {
                    self.throw(landing, throw, [ticks.into(), 0]);
                }
            }
            if !self.is_bettered(&landing) {
                self.add(landing);
            }
        }
    }

    /// Whether the ground of `throw` is still, or a lift that is where it began.
    fn is_in_place(&self, stop: &Stop, throw: &Throw) -> bool {
        let terrain = &self.query.graph.terrain;
        let (node, time) = (terrain.node(throw.place.node), self.time_at(stop));
        let lift = node.ground().part.zip(node.motion());
        lift.is_none_or(|(part, motion)| {
            time.runs_for(Some(part)) == 0 && terrain.is_at_its_start(part, motion, time)
        })
    }

    /// Whether the body touches the switch of `throw` as it sets out, and `stop` comes straight after that.
    fn is_under_way(&self, stop: &Stop, throw: &Throw) -> bool {
        let RouteQuery { graph, from, state, .. } = self.query;
        stop.before == Some(0) && stop.edge.is_none() && Errand::new(graph, throw).is_done(from, state.clock)
    }

    fn walk_to_throw(&mut self, stop: Stop, throw: &Throw) {
        let (graph, Progress { at, ticks, cost, clock }) = (self.query.graph, stop.progress);
        let [from, to] = [at, throw.place].map(|place| place.position.x);
        let ticks = ticks + graph.terrain.walk_ticks(at.node, from, to);
        let cost = cost + graph.terrain.walk_cost(at.node, from, to) + EDGE_PENALTY;
        let (parts, trigger) =
            (&graph.world().parts, &graph.world().switches.triggers[throw.switch as usize]);
        let lifts = parts
            .iter()
            .filter_map(|rules| rules.part)
            .filter(|part| part.drive == Drive::Gate(trigger.gate));
        let period = trigger
            .for_ticks
            .filter(|_| self.may_hold)
            .and_then(|_| lifts.map(|part| u64::from(part.period)).max());
        let holds = period.into_iter().flat_map(|period| (1..=HOLDS).map(move |part| period * part / HOLDS));
        // A switch that the body has come to and still stands on is of no use, if its gate has stayed shut.
        let is_deaf = self.visits.count(throw.switch, clock) > 0
            && !self.query.state.is_open(trigger.gate)
            && self.is_under_way(&stop, throw);
        for hold in (!is_deaf).then_some(0).into_iter().chain(holds) {
            let progress =
                Progress { at: throw.place, ticks: ticks + hold as f64, cost: cost + hold as f64, clock };
            self.throw(Stop { progress, ..stop }, throw, [hold; 2]);
        }
    }

    /// The landing of the edge at `index`, if a body at `stop` is in time for it. The gates of `open` are open there.
    fn take(&self, stop: Stop, index: usize, open: GateSet) -> Option<Stop> {
        let (graph, state) = (self.query.graph, &self.states[stop.state]);
        let (edge, query) = (&graph.edges()[index], RouteQuery { state, ..self.query });
        let trusted = edge.needs().open & self.unheeded;
        // It waits for a timed gate that is in its way while open.
        let awaited = edge.needs().shut & self.heeded & open & !state.lasting_gates();
        let Progress { at, ticks, cost, .. } = stop.progress;
        let walk = graph.terrain.walk_ticks(at.node, at.position.x, edge.from.position.x);
        let wait = awaited.iter().map(|gate| self.time_left(&stop, gate) as f64 - walk).fold(0.0, f64::max);
        let delay = edge.delay_with(&graph.terrain, state, &((open | trusted) & !awaited));
        let ready = Progress { ticks: ticks + wait, cost: cost + wait, ..stop.progress };
        let mut progress = ready.after_paying(query, index, graph.extra_costs.ticks(index) + delay);
        (progress.ticks, progress.cost) = (progress.ticks + delay, progress.cost + EDGE_PENALTY);
        let is_in_time = |gate| {
            let left = state.time_at(progress.clock).time_left(gate) as f64;
            let since_the_throw = progress.ticks - (state.clock - progress.clock) as f64;
            progress.ticks + self.ticks_to_spare(edge, gate, since_the_throw) < left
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

    /// How long before `gate` shuts a body has to land by `edge`, if that is `ticks` after its last throw. A door that shuts in its face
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

    /// Adds `stop` with `throw` begun `ago` ticks before and held for `hold`, if that keeps a heeded gate open for longer.
    fn throw(&mut self, stop: Stop, throw: &Throw, [ago, hold]: [u64; 2]) {
        let trigger = self.query.graph.world().switches.triggers[throw.switch as usize];
        let trigger = Trigger { for_ticks: trigger.for_ticks.map(|ticks| ticks + hold as u32), ..trigger };
        let gives = trigger.for_ticks.map_or(u64::MAX, |ticks| u64::from(ticks).saturating_sub(ago));
        if self.heeded.has(trigger.gate)
            && gives > self.time_left(&stop, trigger.gate)
            && !self.visits.is_spent(throw.switch, stop.progress.clock)
        {
            let before = &self.states[stop.state];
            let mut state = before.at(self.time_at(&stop).clock.saturating_sub(ago).max(before.clock));
            state.throw(&trigger, state.clock);
            self.states.push(state);
            self.add(Stop { state: self.states.len() - 1, throw: Some((*throw, hold)), ..stop });
        }
    }

    fn way_to(&self, last: usize) -> Option<Way> {
        let indices = std::iter::successors(Some(last), |&index| self.stops[index].before);
        let (graph, mut stops) = (self.query.graph, Vec::from_iter(indices.map(|index| self.stops[index])));
        stops.reverse();
        let edges = Vec::from_iter(stops.iter().filter_map(|stop| stop.edge));
        // A switch that has answered the body goes on doing so until that has walked off it.
        let is_open = |throw: &Throw| {
            self.query.state.is_open(graph.world().switches.triggers[throw.switch as usize].gate)
        };
        for stop in &mut stops {
            stop.throw = stop
                .throw
                .filter(|(throw, hold)| !(*hold == 0 && is_open(throw) && self.is_under_way(stop, throw)));
        }
        let thrown = stops.iter().position(|stop| stop.throw.is_some()).unwrap_or(stops.len() - 1);
        let first_leg = stops[..=thrown].iter().filter(|stop| stop.edge.is_some()).count();
        let errand = stops[thrown].throw.map(|(throw, hold)| {
            let next = edges.get(first_leg).map(|&index| graph.ids[index as usize]);
            Errand {
                hold: (hold > 0).then_some((self.time_at(&stops[thrown]).clock, next)),
                ..Errand::new(graph, &throw)
            }
        });
        let progress = self.stops[last].progress;
        let cost = progress.total(self.query) - EDGE_PENALTY * (stops.len() - 1) as f64;
        Some(Way { edges, errand, first_leg, end: self.query.last_walk(progress.at)?.0, cost })
    }
}
