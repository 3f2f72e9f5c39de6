//! Taking an edge in a level that moves: when to go, and whether there is a way on from where it lands.
//!
//! All of it is played beforehand, from the body's actual state and time, and on past any ground that cannot be
//! waited on. So a follower leaves a safe place only with a proven way to the next.

use std::collections::BTreeSet;

use super::dodge::Trail;
use super::line_up;
use super::script::Script;
use crate::nav::graph::{Edge, EdgeId, EdgeKind, Graph, Node, NodeId, Place, overtime};
use crate::nav::route::{Itinerary, Surcharge, arrival_radius};
use crate::sim::{Body, Input, LevelState, Pace, Time, common_period};

/// The most ticks that are played for one answer.
const MOST_TICKS: usize = 400_000;
/// The longest wait for several edges' windows to fall right together, in seconds.
const LONGEST_WAIT: u64 = 300;
/// How long lining up may take once nothing is left to wait for, in seconds.
const LINE_UP: u64 = 8;
/// A take-off beside the proven one may work this many ticks outside the edge's windows.
const PHASE_SLACK: u64 = 4;
/// After a landing that led nowhere, the next take-off is this many ticks later at least.
pub(super) const RETRY: u64 = 4;
/// The same in a search for a way round, which has many more edges to try.
const DETOUR_RETRY: u64 = 16;
/// The most edges that a way to safety may have.
const LONGEST_ESCAPE: usize = 6;
/// How many failures in an edge's window are answered with a shuffle.
const SHUFFLES: u8 = 2;

/// A search for buttons, through ground that cannot be waited on.
pub(super) struct Crossing<'a> {
    graph: &'a Graph,
    surcharges: &'a [Surcharge],
    ticks_left: usize,
    /// Each edge and take-off that has led nowhere, with whether that was in an escape.
    dead_ends: BTreeSet<(EdgeId, u64, bool)>,
    /// The fewest edges that were left of the route at a failure.
    least_left: usize,
    /// Whether it takes off from crumbling ground without lining up, where that works.
    may_hurry: bool,
}

/// What has to be done after an edge.
#[derive(Clone, Copy)]
enum Rest<'a> {
    /// These edges, and the walk to this place.
    Route(&'a Itinerary, Place),
    /// Any way that passes none of these, to that safe node or with none to any.
    Escape(&'a [NodeId], Option<NodeId>),
    /// Nothing, wherever it lands.
    Nothing,
}

impl<'a> Crossing<'a> {
    pub fn new(graph: &'a Graph, surcharges: &'a [Surcharge]) -> Self {
        Self {
            graph,
            surcharges,
            ticks_left: MOST_TICKS,
            dead_ends: BTreeSet::new(),
            least_left: usize::MAX,
            may_hurry: true,
        }
    }

    /// One that lines up for each take-off, as a pilot has to.
    pub fn unhurried(self) -> Self {
        Self { may_hurry: false, ..self }
    }

    /// The buttons of the next edge of `route`, or of the first of another way to the next safe node on it. The route
    /// ends at `end`. The error is the edge of it that could not be taken.
    pub fn follow(
        &mut self,
        body: Body,
        state: &LevelState,
        route: &Itinerary,
        end: Place,
    ) -> Result<Script, Option<EdgeId>> {
        let graph = self.graph;
        let script = self.next_of(body, state, route, end).or_else(|| {
            let edges = || route.iter().filter_map(|(_, index)| graph.edges().get(index as usize));
            let is_safe = |node: NodeId| graph.terrain.node(node).is_safe();
            let (first, last) = (edges().next()?, edges().find(|edge| is_safe(edge.to.node))?);
            let is_one_hop = first.id == last.id && is_safe(first.from.node);
            self.dead_ends.clear();
            self.ticks_left = if is_one_hop { 0 } else { MOST_TICKS };
            self.escape_past(body, state, first.from.node, (&[], Some(last.to.node)))
        });
        let passed = route.len().saturating_sub(self.least_left.max(1));
        script.ok_or_else(|| route.iter().nth(passed).map(|(id, _)| id))
    }

    /// The buttons of the first edge of a way from `node` to a safe one.
    pub fn escape(&mut self, body: Body, state: &LevelState, node: NodeId) -> Option<Script> {
        self.escape_past(body, state, node, (&[], None))
    }

    /// The body and the level after taking `edge` as soon as can be, if there is time to.
    pub fn soonest_landing(
        &mut self,
        body: Body,
        state: &LevelState,
        edge: &Edge,
    ) -> Option<(Body, LevelState)> {
        let script = self
            .stroll(body, state, edge, Rest::Nothing)
            .or_else(|| self.take(body, state, edge, Rest::Nothing))?;
        Some(script.outcome(&self.graph.terrain, body, state))
    }

    fn next_of(&mut self, body: Body, state: &LevelState, route: &Itinerary, end: Place) -> Option<Script> {
        let (graph, ((_, index), later)) = (self.graph, route.split_first()?);
        self.least_left = self.least_left.min(route.len());
        let planned = graph.edges().get(index as usize)?;
        if planned.kind == EdgeKind::Link {
            return self.take_link(body, state, planned);
        }
        let is_beside = |edge: &&Edge| edge.to.node == planned.to.node && edge.id != planned.id;
        let others = Vec::from_iter(self.usable(planned.from.node, state).filter(is_beside));
        let rest = Rest::Route(later, end);
        self.stroll(body, state, planned, rest).or_else(|| {
            [planned].into_iter().chain(others).find_map(|edge| self.take(body, state, edge, rest))
        })
    }

    fn escape_past(
        &mut self,
        body: Body,
        state: &LevelState,
        node: NodeId,
        (passed, goal): (&[NodeId], Option<NodeId>),
    ) -> Option<Script> {
        let (terrain, passed) = (&*self.graph.terrain, [passed, &[node]].concat());
        let x = terrain.pace_on(terrain.node(node), &body, state.time()).x;
        let rank = |edge: &Edge| {
            let walk = terrain.walk_ticks(node, x, edge.from.position.x);
            let wait = edge
                .timing()
                .map_or(0.0, |timing| timing.expected_wait(edge.clock(state.time().after(walk as u64))));
            (!terrain.node(edge.to.node).is_safe(), (walk + wait + edge.cost).to_bits())
        };
        let is_astray = |node: NodeId| terrain.node(node).is_safe() && goal.is_some_and(|goal| goal != node);
        let leads_on = |edge: &&Edge| {
            !passed.contains(&edge.to.node) && passed.len() <= LONGEST_ESCAPE && !is_astray(edge.to.node)
        };
        let mut edges = Vec::from_iter(self.usable(node, state).filter(leads_on));
        edges.sort_by_key(|edge| rank(edge));
        edges.into_iter().find_map(|edge| self.take(body, state, edge, Rest::Escape(&passed, goal)))
    }

    /// The edges from `node` that could be taken with the gates as they are.
    fn usable(&self, node: NodeId, state: &LevelState) -> impl Iterator<Item = &'a Edge> {
        let graph = self.graph;
        let is_usable = move |&(index, edge): &(usize, &Edge)| {
            edge.kind != EdgeKind::Link
                && graph.is_open(index, state)
                && edge.needs().are_met(state.open)
                && Surcharge::on(self.surcharges, edge.id).is_finite()
        };
        graph.leaving(node).filter(is_usable).map(|(_, edge)| edge)
    }

    /// Whether a body that has landed on `node` can go on to safety.
    fn can_go_on(&mut self, body: Body, state: &LevelState, node: &Node, rest: Rest) -> bool {
        match rest {
            Rest::Nothing => true,
            _ if node.is_safe() => true,
            Rest::Escape(passed, goal) => self.escape_past(body, state, node.id(), (passed, goal)).is_some(),
            Rest::Route(route, end) if route.is_empty() => self
                .walk(body, state, end)
                .is_some_and(|(body, state, _)| self.escape(body, &state, node.id()).is_some()),
            Rest::Route(route, end) => self.next_of(body, state, route, end).is_some(),
        }
    }

    /// Where a walk to `end` leaves a body and the level, and its buttons, unless the ground gives way first.
    fn walk(&mut self, mut body: Body, state: &LevelState, end: Place) -> Option<(Body, LevelState, Script)> {
        let (terrain, mut state, mut script) = (&*self.graph.terrain, state.clone(), Script::default());
        let (node, radius) = (terrain.node(end.node), arrival_radius(terrain.profile()));
        loop {
            let pace = terrain.pace_on(node, &body, state.time());
            let held = line_up::steer_to(terrain.gait_on(node), node, pace, end.position, radius);
            if body.at_rest() && (held.is_none() || (pace.x - end.position.x).abs() <= radius) {
                return Some((body, state, script));
            }
            self.play_on(node, &mut body, &mut state, Input::toward(held), &mut script)?;
        }
    }

    /// A link leads to a safe node, so it is enough to get to it.
    fn take_link(&mut self, body: Body, state: &LevelState, link: &Edge) -> Option<Script> {
        let (.., mut script) = self.walk(body, state, link.from)?;
        script.edge = Some((link.id, script.inputs.len()));
        script.inputs.extend(link.inputs.iter());
        Some(script)
    }

    /// Plays a tick and adds it to `script`. It returns none if that takes the body off `node`, or no more may be
    /// played.
    fn play_on(
        &mut self,
        node: &Node,
        body: &mut Body,
        state: &mut LevelState,
        input: Input,
        script: &mut Script,
    ) -> Option<()> {
        self.ticks_left = self.ticks_left.checked_sub(1)?;
        self.graph.world().play(body, input, state);
        script.inputs.push(input);
        (body.on_ground() && self.graph.terrain.gap(node, body.position, state).is_some()).then_some(())
    }

    /// The buttons that go straight on through a walk edge with no run-up, slowly enough to stop at a goal just past it.
    fn stroll(&mut self, mut body: Body, state: &LevelState, edge: &Edge, rest: Rest) -> Option<Script> {
        let is_steady =
            edge.kind == EdgeKind::Walk && edge.inputs.iter().all(|&input| input == edge.inputs[0]);
        let way = edge.inputs[0].side().filter(|_| is_steady)?;
        let (terrain, aim) = (&*self.graph.terrain, edge.take_off_window.aim);
        let [from, to] = [edge.from, edge.to].map(|end| terrain.node(end.node));
        let (gait, is_short_of) = (terrain.gait_on(from), |x: f64, mark: f64| (mark - x) * way.sign() > 0.0);
        let overshoots = |mut pace: Pace| {
            let Rest::Route(route, end) = rest else { return false };
            if !route.is_empty() {
                return false;
            }
            while is_short_of(pace.x, aim) && pace.speed * way.sign() > 0.0 {
                pace = gait.next(pace, gait.brake(pace.speed));
            }
            let slide = terrain.gait_on(to).braking_point(Pace { x: edge.to.position.x, ..pace });
            pace.speed * way.sign() > 0.0 && is_short_of(end.position.x, slide)
        };
        let (mut state, mut script) = (state.clone(), Script::default());
        loop {
            let pace = terrain.pace_on(from, &body, state.time());
            let pushed = gait.next(pace, Some(way));
            if !is_short_of(pushed.x, aim) {
                break;
            }
            let held = if overshoots(pushed) { gait.brake(pace.speed) } else { Some(way) };
            self.play_on(from, &mut body, &mut state, Input::toward(held), &mut script)?;
        }
        script.edge = Some((edge.id, script.inputs.len()));
        for _ in 0..edge.inputs.len() + overtime(terrain) {
            let pace = terrain.pace_on(from, &body, state.time());
            let coasts =
                pace.speed * way.sign() > gait.first_gain() && overshoots(gait.next(pace, Some(way)));
            let input = if coasts { Input::NONE } else { edge.inputs[0] };
            terrain.world.play(&mut body, input, &mut state);
            script.inputs.push(input);
            if !body.on_ground() || terrain.node_under(&body, &state) == Some(to.id()) {
                break;
            }
        }
        (terrain.has_landed(&body, to.id(), &state) && self.can_go_on(body, &state, to, rest))
            .then_some(script)
    }

    /// The buttons that walk to `edge`, wait, and take it at the first time from which `rest` can be done.
    fn take(&mut self, mut body: Body, state: &LevelState, edge: &Edge, rest: Rest) -> Option<Script> {
        let (terrain, take_off_window, run_up) =
            (&*self.graph.terrain, &edge.take_off_window, &edge.take_off_window.run_up);
        let node = terrain.node(edge.from.node);
        let gait = terrain.gait_on(node);
        let (window, start) =
            (line_up::comfortable(gait, take_off_window), run_up.rest_for(take_off_window.aim));
        let walk = terrain.walk_ticks(node.id(), terrain.pace_on(node, &body, state.time()).x, start);
        // Where there is no time to spare, any part of the window will do.
        let hurries = self.may_hurry && node.ground().layer.crumbles;
        let zone = if hurries { window.map(|x| run_up.rest_for(x)) } else { [start; 2] };
        let retry = if matches!(rest, Rest::Escape(_, Some(_))) { DETOUR_RETRY } else { RETRY };
        // What it stands on as it sets out will crumble, and has to be waited for too.
        let mut crumbling = state.clone();
        terrain.world.tread(body.position, &mut crumbling);
        let deadline = state.clock + 2 * walk as u64 + self.patience(edge, &crumbling, rest);

        let (mut state, mut script, mut attempt) = (state.clone(), Script::default(), Script::default());
        let (mut earliest, mut shuffles, mut trail) = (0, 0, Trail::default());
        while state.clock <= deadline {
            let pace = terrain.pace_on(node, &body, state.time());
            let held = line_up::steer(gait, node, pace, zone);
            let is_settled = held.is_none() && body.at_rest() && gait.belt == 0.0;
            let hold = line_up::ticks_to_window(gait, pace, take_off_window, window)
                .or(is_settled.then_some(run_up.hold as usize))
                .or((hurries && (take_off_window.ends[0]..=take_off_window.ends[1]).contains(&pace.x))
                    .then_some(0));
            let take_off = hold.map(|hold| (hold, state.clock + hold as u64 + u64::from(run_up.coast)));
            if let Some((hold, take_off)) =
                take_off.filter(|&(_, clock)| clock >= earliest && may_be_open(edge, state.time_at(clock)))
            {
                earliest = take_off + 1;
                attempt.clear();
                self.ticks_left = self.ticks_left.saturating_sub(hold + edge.inputs.len());
                let mut landing = line_up::commit(terrain, (body, &state), edge, hold, &mut attempt);
                if landing.is_none()
                    && is_settled
                    && shuffles < SHUFFLES
                    && is_well_open(edge, state.time_at(take_off))
                {
                    shuffles += 1;
                    landing = line_up::shuffle_and_commit(terrain, (body, &state), edge, &mut attempt);
                }
                if let Some((body, state)) = landing {
                    let key = (edge.id, take_off / retry, matches!(rest, Rest::Escape(..)));
                    if !self.dead_ends.contains(&key)
                        && self.can_go_on(body, &state, terrain.node(edge.to.node), rest)
                    {
                        return Some(script.followed_by(attempt));
                    }
                    self.dead_ends.insert(key);
                    earliest = take_off + retry;
                }
            }
            if node.ground().is_swept {
                trail.note(body, &state, script.inputs.len());
            }
            if self.play_on(node, &mut body, &mut state, Input::toward(held), &mut script).is_none() {
                (body, state) = trail.hop(terrain, node, state.clock, &mut script, &mut self.ticks_left)?;
            }
        }
        None
    }

    /// For how many ticks it is worth waiting at `edge`: until all that matters is as it was.
    fn patience(&self, edge: &Edge, state: &LevelState, rest: Rest) -> u64 {
        let (terrain, second) = (&*self.graph.terrain, u64::from(self.graph.world().tick_rate()));
        let period = |edge: &Edge| edge.timing().map_or(1, |timing| u64::from(timing.patience()));
        let mut together = period(edge);
        let mut last = edge;
        let route = if let Rest::Route(route, _) = rest { Some(route) } else { None };
        let mut later = route.into_iter().flat_map(Itinerary::iter);
        while !terrain.node(last.to.node).is_safe() {
            together = common_period(
                together,
                terrain.world.parts.period(terrain.node(last.to.node).ground().layer),
            );
            let Some(next) = later.next().and_then(|(_, index)| self.graph.edges().get(index as usize))
            else {
                break;
            };
            together = common_period(together, period(next));
            last = next;
        }
        let restored = state.crumbling.iter().filter_map(|crumbling| crumbling.back).max().unwrap_or(0);
        together.min(LONGEST_WAIT * second).max(period(edge))
            + restored.saturating_sub(state.clock)
            + LINE_UP * second
    }
}

fn may_be_open(edge: &Edge, take_off: Time) -> bool {
    edge.timing().filter(|timing| !timing.is_sample).is_none_or(|timing| {
        u64::from(timing.wait(edge.clock(take_off) + u64::from(timing.period) * PHASE_SLACK - PHASE_SLACK))
            <= 2 * PHASE_SLACK
    })
}

/// Whether the edge is open at `take_off` and has been for a while, so that a failure is not for want of time.
fn is_well_open(edge: &Edge, take_off: Time) -> bool {
    edge.timing().is_none_or(|timing| {
        u64::from(timing.time_left(edge.clock(take_off).saturating_sub(PHASE_SLACK))) > 2 * PHASE_SLACK
    })
}
