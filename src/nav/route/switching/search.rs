//! One search forward, over the landings of edges and the states of the gates.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::tripped::Tripped;
use crate::nav::graph::{Edge, NodeId, Throw, Touch};
use crate::nav::route::errand::{Errand, Way};
use crate::nav::route::query::RouteQuery;
use crate::nav::route::timetable::{EDGE_PENALTY, Progress};
use crate::nav::route::visits::Visits;
use crate::sim::{Drive, GateId, GateSet, LevelState, Time, Trigger};

/// Every order of this many gates is tried. With more, it goes on from wherever the most of them are as it wants them.
const MOST_ORDERED: usize = 5;
/// A timed switch that runs a lift may be held down, for each of this many parts of the lift's period.
const HOLDS: u64 = 8;
/// A body means to be off ground that a timed gate takes away with this share of its time to spare, and this many
/// seconds besides.
const SPARE: (f64, f64) = (0.08, 0.2);

/// What one search takes as given.
#[derive(Clone, Copy)]
pub(super) struct Assumptions {
    /// The gates that it goes by as they really are, and those that it takes to be open.
    pub heeded: GateSet,
    pub unheeded: GateSet,
    /// The gates whose snares it reckons with.
    pub feared: GateSet,
    /// Whether a body may hold a switch down. That makes for many more stops, and is seldom needed.
    pub may_hold: bool,
}

/// A landing, or the place of a throw, with how the body came there.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    progress: Progress,
    /// The index of the level as the throws so far have left it.
    state: usize,
    /// The index of the gates that the way here has opened without meaning to.
    tripped: usize,
    /// The index of the stop before, and what was done since.
    before: Option<usize>,
    edge: Option<u32>,
    /// With the ticks for which the switch is held down.
    throw: Option<(Throw, u64)>,
    /// The gates that the way here has taken to be open.
    pub trusted: GateSet,
    /// The gates that it has taken to be shut after it has tripped them.
    pub snared: GateSet,
}

/// What stops that can be compared share: the edge, the switch that is thrown there, and the heeded gates that are open.
type Key = (Option<u32>, Option<(u32, NodeId, u64)>, GateSet);

pub(super) struct Search<'a> {
    query: RouteQuery<'a>,
    assumed: Assumptions,
    visits: &'a Visits,
    states: Vec<LevelState>,
    tripped: Vec<Tripped>,
    stops: Vec<Stop>,
    /// The stops that have been gone on from.
    done: BTreeMap<Key, Vec<usize>>,
    /// The bits of a positive number are in its order.
    frontier: BinaryHeap<Reverse<(usize, u64, usize)>>,
}

impl<'a> Search<'a> {
    pub fn new(query: RouteQuery<'a>, assumed: Assumptions, visits: &'a Visits) -> Self {
        let mut search = Self {
            query,
            assumed,
            visits,
            tripped: vec![Tripped::default()],
            states: vec![query.state.clone()],
            stops: Vec::new(),
            done: BTreeMap::new(),
            frontier: BinaryHeap::new(),
        };
        let progress = Progress { at: query.from, clock: query.state.clock, ticks: 0.0, cost: 0.0 };
        search.add(Stop {
            progress,
            state: 0,
            tripped: 0,
            before: None,
            edge: None,
            throw: None,
            trusted: GateSet::NONE,
            snared: GateSet::NONE,
        });
        search
    }

    /// The last stop of the best way.
    pub fn run(&mut self, stops_left: &mut usize) -> Option<Stop> {
        let mut best: Option<(f64, Stop)> = None;
        while let Some(Reverse((.., index))) = self.frontier.pop() {
            let progress = self.stops[index].progress;
            if best.is_some_and(|(cost, _)| cost <= progress.cost) {
                break;
            }
            if !self.is_new(index) {
                continue;
            }
            *stops_left = stops_left.checked_sub(1)?;
            if progress.total(self.query) < best.map_or(f64::INFINITY, |(cost, _)| cost)
                && let Some((end, _)) = self.query.last_walk(progress.at)
                && let Some(last) = self.walk(self.stops[index], [end.position.x; 2])
            {
                best = Some((progress.total(self.query), last));
            }
            self.go_on(index);
        }
        best.map(|(_, last)| last)
    }

    fn add(&mut self, stop: Stop) {
        let Assumptions { heeded, feared, .. } = self.assumed;
        let is_greedy = |gates: GateSet| gates.iter().count() > MOST_ORDERED;
        let mut amiss = if is_greedy(heeded) { heeded & !self.open_at(&stop) } else { GateSet::NONE };
        if is_greedy(feared) {
            amiss = amiss | (feared & self.tripped[stop.tripped].open_at(stop.progress.ticks));
        }
        self.frontier.push(Reverse((amiss.iter().count(), stop.progress.cost.to_bits(), self.stops.len())));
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
        let has_shut = self.assumed.heeded.iter().filter(|&gate| self.time_left(stop, gate) == 0);
        self.states[stop.state].open & !GateSet::from_iter(has_shut)
    }

    /// Notes that it goes on from the stop at `index`, unless an earlier one in that place was as well off at every gate.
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
            self.open_at(stop) & self.assumed.heeded,
        )
    }

    fn is_bettered(&self, stop: &Stop) -> bool {
        let is_as_good = |&other: &usize| {
            let (other, Assumptions { heeded, feared, .. }) = (&self.stops[other], self.assumed);
            heeded.iter().all(|gate| self.time_left(other, gate) >= self.time_left(stop, gate))
                && self.tripped[other.tripped].is_as_good(
                    &self.tripped[stop.tripped],
                    feared,
                    stop.progress.ticks,
                )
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

    /// `stop` with the snares that a body touches as it walks from there to each of `columns`.
    fn walk(&mut self, stop: Stop, columns: [f64; 2]) -> Option<Stop> {
        let (graph, Progress { at, ticks, .. }) = (self.query.graph, stop.progress);
        self.trip(stop, |tripped| tripped.walk(graph, (at, ticks), columns))
    }

    /// `stop` with the snares that `touch` adds. It returns none if a feared one takes the ground from under the body.
    fn trip(&mut self, mut stop: Stop, touch: impl FnOnce(&mut Tripped)) -> Option<Stop> {
        let mut tripped = self.tripped[stop.tripped].clone();
        touch(&mut tripped);
        let ground = self.query.graph.terrain.node(stop.progress.at.node).ground();
        let lost = ground.needs.shut & tripped.open_at(stop.progress.ticks);
        if tripped != self.tripped[stop.tripped] {
            stop.tripped = self.tripped.len();
            self.tripped.push(tripped);
        }
        (lost & self.assumed.feared).is_empty().then_some(Stop { snared: stop.snared | lost, ..stop })
    }

    fn walk_to_throw(&mut self, stop: Stop, throw: &Throw) {
        let Some(stop) = self.walk(stop, [throw.place.position.x; 2]) else { return };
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
            .filter(|_| self.assumed.may_hold)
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
    fn take(&mut self, stop: Stop, index: usize, open: GateSet) -> Option<Stop> {
        let graph = self.query.graph;
        let window = graph.edges()[index].take_off_window;
        let stop = self.walk(stop, [window.run_up.rest_for(window.aim), window.aim])?;
        let landing = self.land(stop, index, open)?;
        self.trip(landing, |tripped| tripped.take(graph, index, landing.progress.ticks))
    }

    /// The same with no regard to the snares that it touches on the way.
    fn land(&self, stop: Stop, index: usize, open: GateSet) -> Option<Stop> {
        let (graph, state, tripped) =
            (self.query.graph, &self.states[stop.state], &self.tripped[stop.tripped]);
        let (edge, query) = (&graph.edges()[index], RouteQuery { state, ..self.query });
        let trusted = edge.needs().open & self.assumed.unheeded;
        // It waits for a timed gate that is in its way while open.
        let awaited = edge.needs().shut & self.assumed.heeded & open & !state.lasting_gates();
        let Progress { at, ticks, cost, .. } = stop.progress;
        let walk = graph.terrain.walk_ticks(at.node, at.position.x, edge.from.position.x);
        let wait = awaited.iter().map(|gate| self.time_left(&stop, gate) as f64 - walk).fold(0.0, f64::max);
        let wait = wait.max(tripped.shut_by(edge.needs().shut & self.assumed.feared) - ticks - walk);
        if wait.is_infinite() {
            return None;
        }
        let snared = edge.needs().shut & !self.assumed.feared & tripped.open_at(ticks + walk + wait);
        let delay = edge.delay_with(&graph.terrain, state, &((open | trusted) & !awaited));
        let ready = Progress { ticks: ticks + wait, cost: cost + wait, ..stop.progress };
        let mut progress = ready.after_paying(query, index, graph.extra_costs.ticks(index) + delay);
        (progress.ticks, progress.cost) = (progress.ticks + delay, progress.cost + EDGE_PENALTY);
        let is_in_time = |gate| {
            let left = state.time_at(progress.clock).time_left(gate) as f64;
            let since_the_throw = progress.ticks - (state.clock - progress.clock) as f64;
            progress.ticks + self.ticks_to_spare(edge, gate, since_the_throw) < left
        };
        let is_open = progress.cost.is_finite()
            && (edge.needs().open & self.assumed.heeded & open).iter().all(is_in_time);
        is_open.then_some(Stop {
            progress,
            edge: Some(index as u32),
            trusted: stop.trusted | trusted,
            snared: stop.snared | snared,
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
        if self.assumed.heeded.has(trigger.gate)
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

    pub fn way_to(&self, last: Stop) -> Option<Way> {
        let backward = std::iter::successors(Some(last), |stop| Some(self.stops[stop.before?]));
        let (graph, mut stops) = (self.query.graph, Vec::from_iter(backward));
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
        let progress = last.progress;
        let cost = progress.total(self.query) - EDGE_PENALTY * (stops.len() - 1) as f64;
        Some(Way { edges, errand, first_leg, end: self.query.last_walk(progress.at)?.0, cost })
    }
}
